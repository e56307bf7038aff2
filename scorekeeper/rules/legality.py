"""Whether a hand could have been played: in itself, and at its place in the game."""

from collections.abc import Iterator

from scorekeeper.common.refusal import Fault, Path, Refusal, relocated
from scorekeeper.common.words import count
from scorekeeper.rules.bidding import behind_by, check_bids, may_go_blind, next_bidder
from scorekeeper.rules.game_state import GameState
from scorekeeper.rules.hand import BLIND, BLIND_NIL, Hand
from scorekeeper.rules.partnerships import partnerships
from scorekeeper.rules.rulings import check_fits_rules
from scorekeeper.rules.table import Table


def check_tricks(table: Table, hand: Hand) -> None:
    if not hand.has_tricks:
        return
    _check_bids_are_in(table, hand)
    _check_counts_are_in(table, hand)
    _check_total(table, hand)


def _check_bids_are_in(table: Table, hand: Hand) -> None:
    if table.rules.first_hand_bids_itself and not hand.has_bids:
        return
    seat = next_bidder(table, hand)
    if seat is None:
        return
    side = table.variant.side_of(seat)
    if hand.side_bids[side]:
        detail = f"In suicide one of {table.side_name(side)} must bid nil; say which."
    else:
        detail = f"The tricks cannot be scored yet: there is no bid from {table.name(seat)}."
    raise Refusal("missing_bid", detail, ("seats", seat, "bid"))


def _check_counts_are_in(table: Table, hand: Hand) -> None:
    for side, seats in enumerate(partnerships(table.variant, hand)):
        nils = hand.nils_among(seats)
        for seat in seats:
            if hand.seat_tricks[seat] is not None:
                continue
            if hand.side_tricks[side] is None:
                detail = f"The tricks that {table.name(seat)} took are missing."
            elif seat in nils:
                detail = f"{table.name(seat)} bid nil, so that seat's own tricks are needed."
            else:
                continue
            raise Refusal("missing_tricks", detail, ("seats", seat, "tricks"))


def _check_total(table: Table, hand: Hand) -> None:
    # The dummy game's two defenders are separate sides that share one count.
    shared: dict[tuple[int, ...], int | None] = {}
    for side, seats in enumerate(partnerships(table.variant, hand)):
        if shared.setdefault(seats, hand.side_tricks[side]) != hand.side_tricks[side]:
            detail = (
                "The defenders take their tricks together, so both give the same count, "
                f"not {shared[seats]} and {hand.side_tricks[side]}."
            )
            raise Refusal("wrong_trick_total", detail, ("sides", side, "tricks"))
    by_seat = None not in hand.seat_tricks
    counts = [tricks or 0 for tricks in (hand.seat_tricks if by_seat else shared.values())]
    if sum(counts) != table.tricks:
        working = f"{' + '.join(map(str, counts))} = {sum(counts)}"
        raise Refusal(
            "wrong_trick_total",
            f"That makes {count(sum(counts), 'trick')}, but this hand has {table.tricks}.",
            faults=[Fault(("seats" if by_seat else "sides",), working)],
        )


OBJECTIONS = ("blind_not_allowed", "hand_bids_itself", "missing_bid")


def check_hand(table: Table, hand: Hand) -> None:
    check_bids(table, hand)
    check_tricks(table, hand)
    for ruling in hand.rulings:
        with relocated(lambda _: ()):
            check_fits_rules(table.rules, ruling)


def bids_itself(table: Table, before: GameState) -> bool:
    return table.rules.first_hand_bids_itself and not before.scored


def objections(table: Table, hand: Hand, before: GameState) -> Iterator[Refusal]:
    """List a hand's faults that depend on earlier hands.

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
    now: tuple[Table, Hand], was: tuple[Table, Hand], before: GameState
) -> list[Refusal]:
    """List the objections to a changed hand that did not already hold before the change."""

    def identity(objection: Refusal) -> tuple[object, ...]:
        return objection.code, *(fault.path for fault in objection.faults)

    found = list(objections(*now, before))
    old = set(map(identity, objections(*was, before))) if found else ()
    return [objection for objection in found if identity(objection) not in old]
