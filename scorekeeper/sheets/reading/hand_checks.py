"""Compares a hand-by-hand sheet with the game that it scores to."""

import re
from collections.abc import Mapping

from scorekeeper.common.refusal import Refusal
from scorekeeper.common.words import quoted
from scorekeeper.game.game import IN_PROGRESS, Game
from scorekeeper.league.roster import name_key
from scorekeeper.rules.settlement import OPEN, SCORED, VOID
from scorekeeper.sheets.reading.cells import as_number
from scorekeeper.sheets.reading.hand_columns import HandColumns, Owner
from scorekeeper.sheets.reading.header import SCORE_FIELDS
from scorekeeper.sheets.reading.remarks import Column, Warnings, invalid
from scorekeeper.sheets.reading.rows import Row
from scorekeeper.sheets.shield import unshielded


def seat_named(text: str, names: list[str]) -> int | None:
    keys, key = list(map(name_key, names)), name_key(unshielded(text))
    if key in keys:
        return keys.index(key)
    numbered = re.search(r"\(seat ([1-4])\)$", text)
    return int(numbered[1]) - 1 if numbered else None


def placed(
    refusal: Refusal,
    first: Row,
    hands: list[Row],
    columns: HandColumns,
    extras: Mapping[str, Column | None],
) -> Refusal:
    """A refusal of the game, at the row and column that caused it."""
    cause = re.sub(r"^Hand \d+: ", "", refusal.detail)
    row, path = first, refusal.faults[0].path if refusal.faults else ()
    if len(path) > 1 and path[0] == "hands":
        row, path = hands[int(path[1])], path[2:]
    elif numbered := re.match(r"Hand (\d+): ", refusal.detail):
        row = hands[int(numbered[1]) - 1]
    match path:
        case ("seats" | "sides" as level, int(position), str(field), *_):
            owners = columns.seats if level == "seats" else list(columns.sides.values())
            column = owners[position].columns.get(field) if position < len(owners) else None
        case _:
            fields = [*path[:1], *(fault.path[0] for fault in refusal.faults if fault.path)]
            column = next((extras[field] for field in extras if field in fields), None)
    return invalid(cause, row.number, column)


def remark_on(
    game: Game, first: Row, hands: list[Row], columns: HandColumns, warnings: Warnings
) -> None:
    rules = f"the rules used ({game.record.setup.preset}, to {game.record.setup.rules.target})"
    for row, mark in zip(hands, game.hand_states, strict=True):
        if mark.status == VOID:
            remark = f"A hand comes after its game had ended by {rules}, and does not count."
            warnings.add("hands_after_the_end", remark, row.number, "preset")
        elif mark.status in OPEN and row is not hands[-1]:
            warnings.add("hand_incomplete", "A hand lacks bids or tricks.", row.number)
    if game.status == IN_PROGRESS:
        remark = f"A game has not ended by {rules}, so it is not in the standings."
        warnings.add("game_unfinished", remark, first.number, "preset")
    alone = len(game.state.totals) == len(columns.seats)
    for side, owner in [*columns.sides.items(), *enumerate(columns.seats if alone else ())]:
        _compare(game, hands, side, owner, warnings)


def _compare(game: Game, hands: list[Row], side: int, owner: Owner, warnings: Warnings) -> None:
    """A column of scores may hold each hand's points or the running total."""
    for column in filter(None, map(owner.columns.get, SCORE_FIELDS)):
        for at, (row, mark) in enumerate(zip(hands, game.hand_states, strict=True)):
            total, written = mark.after.totals[side], as_number(row(column))
            points = total - game.before(at).totals[side]
            if mark.status == SCORED and written not in (None, total, points):
                remark = (
                    f"The sheet has {written} under {quoted(column.heading)} where the bids and "
                    f"tricks score {points}, for a total of {total}. The bids and tricks count."
                )
                warnings.add("score_differs", remark, row.number, "preset")
                break
