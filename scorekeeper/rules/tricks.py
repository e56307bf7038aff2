"""Whether the reported trick counts can be a whole hand's."""

from scorekeeper.rules.bidding import next_bidder
from scorekeeper.rules.hand import Hand
from scorekeeper.rules.partnerships import partnerships
from scorekeeper.rules.refusal import Fault, Refusal
from scorekeeper.rules.table import Table
from scorekeeper.rules.words import count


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
