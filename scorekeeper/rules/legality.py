"""Whether a hand could have been played: in itself, and at its place in the game."""

from collections.abc import Iterator

from scorekeeper.rules.bidding import behind_by, check_bids, may_go_blind
from scorekeeper.rules.hand import BLIND, BLIND_NIL, Hand
from scorekeeper.rules.refusal import Path, Refusal, relocated
from scorekeeper.rules.rulings import check_may_stop_play
from scorekeeper.rules.standing import Standing
from scorekeeper.rules.table import Table
from scorekeeper.rules.tricks import check_tricks

OBJECTIONS = ("blind_not_allowed", "hand_bids_itself", "missing_bid")


def check_hand(table: Table, hand: Hand) -> None:
    check_bids(table, hand)
    check_tricks(table, hand)
    for ruling in hand.rulings:
        with relocated(lambda _: ()):
            check_may_stop_play(table.rules, ruling)


def bids_itself(table: Table, before: Standing) -> bool:
    return table.rules.first_hand_bids_itself and not before.scored


def objections(table: Table, hand: Hand, before: Standing) -> Iterator[Refusal]:
    """Faults that depend on earlier hands.

    They refuse a new entry. A correction to an earlier hand can bring one about afterwards, and
    then it is only a warning: the hand was really played so.
    """
    if bids_itself(table, before):
        if hand.has_bids:
            yield Refusal("hand_bids_itself", "The first hand bids itself, so it has only tricks.")
    elif hand.has_tricks and not hand.has_bids:
        yield Refusal("missing_bid", "Only the first hand bids itself; this one needs bids.")
    for side, seats in enumerate(table.variant.sides):
        if may_go_blind(table.rules, before.totals, side):
            continue
        for at in _blind_bids(hand, side, seats):
            gap = behind_by(before.totals, side) or "not"
            was = "were" if len(seats) > 1 else "was"
            detail = (
                f"A side must be {table.rules.blind_min_deficit} behind to bid blind; "
                f"{table.side_name(side)} {was} {gap} behind."
            )
            yield Refusal("blind_not_allowed", detail, at)


def _blind_bids(hand: Hand, side: int, seats: tuple[int, ...]) -> Iterator[Path]:
    if (whole := hand.side_bids[side]) and whole.kind == BLIND:
        yield "sides", side, "kind"
    for seat, nil in hand.nils_among(seats).items():
        if nil.kind == BLIND_NIL:
            yield "seats", seat, "kind"


def new_objections(
    now: tuple[Table, Hand], was: tuple[Table, Hand], before: Standing
) -> list[Refusal]:
    def identity(objection: Refusal) -> tuple[object, ...]:
        return objection.code, *(fault.path for fault in objection.faults)

    old = {identity(objection) for objection in objections(*was, before)}
    return [objection for objection in objections(*now, before) if identity(objection) not in old]
