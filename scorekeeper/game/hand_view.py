"""One hand, as the API shows it."""

from collections.abc import Iterator

from scorekeeper.common.json import Json, without_none
from scorekeeper.rules.game_state import GameState
from scorekeeper.rules.hand import Bid, Hand
from scorekeeper.rules.legality import OBJECTIONS, objections
from scorekeeper.rules.partnerships import declarer
from scorekeeper.rules.rulings import describe
from scorekeeper.rules.settlement import DELETED, VOID, Settlement, short_of_table_minimum
from scorekeeper.rules.table import Table

WARNINGS = (*OBJECTIONS, "under_table_minimum", "offence_not_shown")


def hand_view(table: Table, hand: Hand, before: GameState, settled: Settlement) -> Json:
    """Show a hand with its status, its scores and its warnings."""
    view = reported_view(table, hand)
    view["status"] = settled.status
    for side, score in enumerate(settled.scores):
        view["sides"][side].update(
            points=score.points,
            bags_taken=score.bags_taken,
            total_after=settled.after.totals[side],
            bags_after=score.bags_after,
            lines=score.lines,
        )
    if settled.status not in (DELETED, VOID) and (found := list(_warnings(table, hand, before))):
        view["warnings"] = found
    return view


def reported_view(table: Table, hand: Hand) -> Json:
    """Show what was reported of a hand, without what it scored."""
    return without_none(
        number=hand.number,
        dealer=hand.dealer,
        declarer=declarer(table.variant, hand),
        played_after=hand.played_after,
        seats=_entries("seat", zip(hand.seat_bids, hand.seat_tricks, strict=True)),
        sides=_entries("side", zip(hand.side_bids, hand.side_tricks, strict=True)),
        rulings=list(_rulings(table, hand)) or None,
        substitutions=hand.substitutions or None,
    )


def _entries(noun: str, reported: Iterator[tuple[Bid | None, int | None]]) -> list[Json]:
    entries = []
    for place, (bid, tricks) in enumerate(reported):
        entry: Json = {noun: place, "kind": bid.kind, "bid": bid.tricks} if bid else {noun: place}
        if tricks is not None:
            entry["tricks"] = tricks
        entries.append(entry)
    return entries


def _rulings(table: Table, hand: Hand) -> Iterator[Json]:
    for number, ruling in enumerate(hand.rulings, 1):
        yield without_none(
            number=number,
            kind=ruling.kind,
            side=ruling.side,
            seat=ruling.seat,
            tricks=ruling.tricks,
            points=ruling.points,
            ends_hand=ruling.ends_hand,
            note=ruling.note,
            offence=ruling.offence,
            play=ruling.play,
            name=ruling.name,
            made=ruling.made,
            withdrawn=ruling.withdrawn,
            text=describe(table, ruling),
        )


def _warnings(table: Table, hand: Hand, before: GameState) -> Iterator[Json]:
    # Partners who both went blind share one warning.
    codes = {objection.detail: objection.code for objection in objections(table, hand, before)}
    for detail, code in codes.items():
        yield {"code": code, "text": f"{detail} The hand stands as played."}
    if short := short_of_table_minimum(table, hand):
        least = table.rules.min_table_bid
        text = f"The table must bid {least} and bid {least - short}, so the hand is thrown in."
        yield {"code": "under_table_minimum", "text": text}
