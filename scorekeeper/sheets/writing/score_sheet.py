"""A game's score sheet: one row a hand, and all that is needed to score it again."""

from collections.abc import Iterator

from msgspec import json
from msgspec.structs import asdict

from scorekeeper.common.pacing import paced
from scorekeeper.game.game import Game
from scorekeeper.game.record import Setup
from scorekeeper.league.roster import name_key
from scorekeeper.rules.hand import PLAIN, Bid, Hand
from scorekeeper.rules.presets import inherited_rules
from scorekeeper.rules.rule_types import Bonus
from scorekeeper.rules.settlement import Settlement, settle
from scorekeeper.sheets.reading.description import GAME_ID, START
from scorekeeper.sheets.reading.rows import MAX_CELL_LENGTH
from scorekeeper.sheets.writing.csv_text import Cell

Line = dict[str, Cell]  # by heading
_ABOUT_THE_HAND = ("Status", "Explanation", "Rulings", "Substitutions")


def score_sheet(game: Game) -> Iterator[list[Cell]]:
    """Yield a header, a row for any starting totals, and a row for each hand."""
    setup = game.record.setup
    lines = [_hand(game, index, hand) for index, hand in enumerate(paced(game.record.hands))]
    if not lines or any(side.starting_total or side.starting_bags for side in setup.sides):
        lines.insert(0, _start(setup))
    details = _details(setup) | {GAME_ID: game.id}
    lines[0] |= details
    headings = ["Hand", "Dealer", *_figure_headings(setup), *_ABOUT_THE_HAND, *details]
    yield list(headings)
    for line in lines:
        yield [line.get(heading) for heading in headings]


def _seat(setup: Setup, seat: int) -> str:
    return f"{(*setup.players, 'Dummy')[seat]} (seat {seat + 1})"


def _side(setup: Setup, side: int) -> str:
    return f"{setup.side_name(side)} (side {side + 1})"


def _figure_headings(setup: Setup) -> Iterator[str]:
    variant = setup.table().variant
    for seat in range(variant.seats):
        if seat < variant.people:
            yield f"{_seat(setup, seat)} bid"
        yield f"{_seat(setup, seat)} tricks"
    shared = ("bid", "tricks") if variant.has_partners else ("tricks",) * variant.has_dummy
    for side in range(len(variant.sides)):
        for figure in (*shared, "points", "total", "bags"):
            yield f"{_side(setup, side)} {figure}"


def _start(setup: Setup) -> Line:
    line: Line = {"Hand": START, "Dealer": _dealer(setup, setup.first_dealer)}
    for at, side in enumerate(setup.sides):
        line[f"{_side(setup, at)} total"] = side.starting_total
        line[f"{_side(setup, at)} bags"] = side.starting_bags
    return line


def _hand(game: Game, index: int, hand: Hand) -> Line:
    setup = game.record.setup
    settled = settle(game.table_at(index), hand, game.before(index))
    line: Line = {
        "Hand": hand.number,
        "Dealer": _dealer(setup, hand.dealer),
        "Status": settled.status.replace("_", " "),
        "Explanation": _explanation(setup, settled),
        "Rulings": json.encode(hand.rulings).decode() if hand.rulings else None,
        "Substitutions": json.encode(hand.substitutions).decode() if hand.substitutions else None,
    }
    for label, bids, tricks in (
        (_seat, hand.seat_bids, hand.seat_tricks),
        (_side, hand.side_bids, hand.side_tricks),
    ):
        for at, (bid, taken) in enumerate(zip(bids, tricks, strict=True)):
            line |= {f"{label(setup, at)} bid": _bid(bid), f"{label(setup, at)} tricks": taken}
    for at, score in enumerate(settled.scores):
        line[f"{_side(setup, at)} points"] = score.points
        line[f"{_side(setup, at)} total"] = settled.after.totals[at]
        line[f"{_side(setup, at)} bags"] = score.bags_after
    return line


def _dealer(setup: Setup, seat: int) -> str:
    keys = [name_key(name) for name in setup.players]
    return setup.players[seat] if keys.count(keys[seat]) == 1 else _seat(setup, seat)


def _bid(bid: Bid | None) -> Cell:
    if bid is None:
        return None
    # A 0 would be read as nil.
    return (bid.tricks or "zero") if bid.kind == PLAIN else str(bid)


def _explanation(setup: Setup, settled: Settlement) -> str:
    whole = " | ".join(
        f"{setup.side_name(side)}: "
        + "; ".join(f"{line.text} ({line.points:+})" for line in score.lines)
        for side, score in enumerate(settled.scores)
        if score.lines
    )
    return whole[: MAX_CELL_LENGTH // 2]


def _details(setup: Setup) -> Line:
    inherited = asdict(inherited_rules(setup.table().variant, setup.preset))
    own = {name: value for name, value in asdict(setup.rules).items() if value != inherited[name]}
    return {
        "Date (UTC)": setup.played_at,
        "Variant": setup.variant,
        "Preset": setup.preset,
        "Rules": "; ".join(f"{name}={_value(value)}" for name, value in own.items()),
    }


def _value(value: object) -> str:
    if isinstance(value, tuple) and value and isinstance(value[0], Bonus):
        # A semicolon would end the setting.
        return json.encode(value).decode().replace(";", "\\u003b")
    return " ".join(value) if isinstance(value, tuple) else str(value).lower()
