"""Cuts a sheet of bids and tricks into games, and reads the cells that hold more than a number."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from msgspec import MsgspecError, json

from scorekeeper.common.refusal import suggestion
from scorekeeper.common.words import quoted
from scorekeeper.league.roster import name_key
from scorekeeper.rules.house_rules import MAX_HANDS, RULES
from scorekeeper.rules.settlement import STATUSES
from scorekeeper.rules.variants import MAX_SEATS
from scorekeeper.sheets.escaping import unescape_cell
from scorekeeper.sheets.reading.cells import as_bid, as_number, as_play, is_sheet_error
from scorekeeper.sheets.reading.description import (
    NAME_FIELDS,
    PLAY_FIELDS,
    START,
    Description,
    Role,
    seat,
    side,
)
from scorekeeper.sheets.reading.errors import Column, invalid
from scorekeeper.sheets.reading.options import ADJACENT
from scorekeeper.sheets.reading.readers.reading import Reading
from scorekeeper.sheets.reading.rows import Row
from scorekeeper.sheets.reading.sums import MAX_HAND_TRICKS, Sums, has_summary_label

Item = TypeVar("Item")
_TITLE = re.compile(r"(?:game|match|parti[a-z]+|juego|spiel|jogo)\W{0,3}\d+\W?", re.IGNORECASE)
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}


class HandRows:
    def __init__(self, reading: Reading, description: Description) -> None:
        self._reading = reading
        self.hand = description.column("hand") or description.column("round")
        self._game, self._id = description.column("game"), description.export_id_column
        self._game = self._game or self._id
        self._plays = description.columns(*PLAY_FIELDS)
        self._status, self._date = description.column("status"), description.column("date")
        # With nothing else to tell games apart by, a new date does.
        parting = self._game or (None if self.hand else self._date)
        self._names = description.columns(*NAME_FIELDS)
        self._labels = [parting, description.column("week"), *self._names]
        self._sums = Sums()

    def is_start(self, row: Row) -> bool:
        return row(self.hand).casefold() == START.casefold()

    def games(self, rows: Iterable[Row]) -> Iterator[list[Row]]:
        game: list[Row] = []
        is_titled = False
        for row in rows:
            if fate := self._other_fate(row):
                if game and fate == "ignored":
                    self._check_same_players(row)
                is_titled |= bool(_TITLE.fullmatch(" ".join(row.filled)))
                self._reading.pass_over(row, fate)
                continue
            if game and (is_titled or self._starts_game(game, row)):
                yield game
                game = []
            if not game:
                self._sums.start_section()
            is_titled = False
            self._check_follows(game, row)
            self._sums.add([as_number(row(column)) for column in self._plays])
            self._reading.fates[row.number] = "hand"
            game.append(row)
        if game:
            yield game

    def _other_fate(self, row: Row) -> str | None:
        if self.is_start(row) or self._is_exported(row):
            return None
        figures = [as_number(row(c)) for c in self._plays] if self._number(row) is None else []
        is_large = sum(filter(None, figures)) > 2 * MAX_HAND_TRICKS
        if has_summary_label(row, self._names) or (is_large and self._sums.is_sum(figures, 2)):
            return "summary"
        written = [text for column in self._plays if (text := row(column))]
        has_figures = any(char.isdigit() for cell in row.cells for char in cell)
        is_played = written and has_figures and len(row.filled) > 1
        return None if is_played or any(map(is_sheet_error, written)) else "ignored"

    def _check_same_players(self, row: Row) -> None:
        """Refuse a second header with other names, whose hands would go to the first's players."""
        written = [(column, text) for column in self._plays if (text := row(column))]
        words = [
            column
            for column, text in written
            if text[0].isalpha()
            and text.casefold() not in column.heading.casefold()
            and not (as_bid(text) or as_play(text))
        ]
        if words and len(written) > 1:
            cause = (
                "This looks like a header for other players. Give their games a file of their own, "
                'or name the players in columns: "Player 1, Bid 1, Tricks 1".'
            )
            raise invalid(cause, row.number, words[0])

    def _is_exported(self, row: Row) -> bool:
        """Say whether the row is from our export, whose hands are in order however numbered."""
        return read_status(row, self._status) is not None

    def _starts_game(self, game: list[Row], row: Row) -> bool:
        if any(row(c) and name_key(row(c)) != name_key(game[0](c)) for c in self._labels):
            return True
        if self.is_start(row) or self.is_start(game[-1]):
            return self.is_start(row)
        if self._is_exported(row):
            return bool(row(self._date)) and (not row(self._game) or self._game == self._id)
        # Game 1 of one night may follow game 1 of another.
        is_same = row(self._game) and row(self._date) in ("", game[0](self._date))
        return self._number(row) == 1 and not is_same

    def _number(self, row: Row) -> int | None:
        return as_number(row(self.hand).casefold().removeprefix("hand").strip(" #."))

    def _check_follows(self, game: list[Row], row: Row) -> None:
        if len(game) > MAX_HANDS:
            cause = f'A game can have at most {MAX_HANDS} hands. Part games with a "Game" column.'
            raise invalid(cause, row.number)
        if not row(self.hand) or self.is_start(row) or self._is_exported(row):
            return
        expected = len(game) + 1 - bool(game and self.is_start(game[0]))
        if self._number(row) != expected:
            place = f"Hand {expected} should come here" if game else "A game begins here, at hand 1"
            cause = (
                f"{place}, not {quoted(row(self.hand))}. "
                "Keep each game's rows together and in order."
            )
            raise invalid(cause, row.number, self.hand)


def join_rows(reading: Reading) -> tuple[Description, Iterator[Row]]:
    """Turn a row for each player or side into a row for each hand, with its own description."""
    description = reading.description
    name = description.column("player", "players") or description.column("team")
    label = description.column("side") or (description.column("team") if name else None)
    label = None if label == name else label
    width = len(description.roles)

    def hands(rows: Iterable[Row], is_final: bool) -> Iterator[list[Row]]:
        hand: list[Row] = []
        keys = description.columns("game", "hand", "round", "date")
        for row in rows:
            if has_summary_label(row) or not (row(name) and len(row.filled) > 1):
                if is_final:
                    reading.pass_over(row)
                continue
            is_twice = any(name_key(row(name)) == name_key(other(name)) for other in hand)
            is_next = hand and any(name_key(row(k)) not in ("", name_key(hand[0](k))) for k in keys)
            if is_twice or is_next:
                yield hand
                hand = []
            hand.append(row)
            if len(hand) > MAX_SEATS:
                raise invalid(f"A hand has at most {MAX_SEATS} players.", row.number)
        yield from [hand] if hand else ()

    size = len(next(hands(description.below_header(reading.grid.rows()), False), [Row(0, [])] * 2))
    owner = seat if description.column("player") else side
    roles = {column: role for column, role in description.roles.items() if not role.owner}
    for at in range(size):
        own = {c: r for c, r in description.roles.items() if r.owner and c != label}
        roles |= {
            c._replace(offset=at * width): Role(r.field, owner(at + 1)) for c, r in own.items()
        }
    if label and description.roles[label].field == "team" and size > 3:
        roles |= {label._replace(offset=at * width): Role("team", side(at + 1)) for at in (0, 1)}

    def joined() -> Iterator[Row]:
        order: list[str] = []
        for hand in hands(reading.rows(), True):
            if len(hand) == 1:
                raise invalid(
                    "A hand needs a row for each of its players or sides.", hand[0].number
                )
            if len(hand) != size:
                cause = f"This hand has {len(hand)} rows, but the first has {size}."
                raise invalid(cause, hand[0].number)
            names = [name_key(row(name)) for row in hand]
            if sorted(names) != sorted(order):
                order = [name_key(row(name)) for row in _seated(hand, label, reading)]
            seats = [hand[names.index(key)] for key in order]
            cells = [cell for row in seats for cell in (row.cells + [""] * width)[:width]]
            for column in (column for column, role in roles.items() if not role.owner):
                cells[column.position] = next(filter(None, (row(column) for row in hand)), "")
            for row in hand:
                reading.fates[row.number] = "hand"
            yield Row(hand[0].number, cells)

    return replace(description, roles=roles, names={}), joined()


def _seated(hand: list[Row], label: Column | None, reading: Reading) -> list[Row]:
    """Put a hand's rows in the order of the seats, where partners do not sit together."""
    labels = dict.fromkeys(name_key(row(label)) for row in hand)
    sides = [[row for row in hand if name_key(row(label)) == key] for key in labels]
    if len(sides) > 1 and len(set(map(len, sides))) == 1:
        return [row for turn in zip(*sides, strict=True) for row in turn]
    if len(hand) > 3 and reading.options.partners is None:
        warning = (
            "Players were read in the order of their seats, so the first and third are partners. "
            "If partners follow one another, import with partners=adjacent."
        )
        reading.warnings.add("partners_assumed", warning, parameter="partners")
    return hand[::2] + hand[1::2] if reading.options.partners == ADJACENT else hand


def read_rules(row: Row, column: Column | None) -> dict[str, Any]:
    """Read house rules that are written like "target=300; top_trumps=BJ LJ"."""
    rules: dict[str, Any] = {}
    for setting in filter(str.strip, row(column).split(";")):
        name, _, text = (part.strip() for part in setting.partition("="))
        if name not in RULES:
            cause = f'{quoted(name)} is not a house rule; write them like "target=300; floor=-200".'
            raise invalid(cause + suggestion(name, RULES), row.number, column)
        rules[name] = _rule_value(RULES[name].type, text)
        if rules[name] is None:
            raise invalid(f"{name} cannot be {quoted(text)}.", row.number, column)
    return rules


def _rule_value(kind: str, text: str) -> object:
    values = {"integer": as_number(text), "boolean": _TRUTHS.get(text.lower())}
    if kind in (every := values | {"choice": text, "cards": text.split()}):
        return every[kind]
    with suppress(MsgspecError, RecursionError):  # a list of bonuses
        return json.decode(text or "[]", type=list[dict[str, str | int]])
    return None


def read_status(row: Row, column: Column | None) -> str | None:
    """Return a hand's status as our export writes it, or None for any other text."""
    status = row(column).casefold().replace(" ", "_")
    return status if status in STATUSES else None


def read_list(row: Row, column: Column | None, kind: type[list[Item]]) -> list[Item]:
    if not (text := row(column)):
        return []
    try:
        return json.decode(unescape_cell(text), type=kind)
    except (MsgspecError, RecursionError):
        cause = "This must be a list in JSON, as in an exported score sheet."
        raise invalid(cause, row.number, column) from None
