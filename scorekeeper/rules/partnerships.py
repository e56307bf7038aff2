"""How seats add up to sides."""

from msgspec.structs import replace

from scorekeeper.common.refusal import Refusal
from scorekeeper.common.words import series
from scorekeeper.rules.hand import NIL, Bid, Bids, Counts, Hand
from scorekeeper.rules.table import Table
from scorekeeper.rules.variants import Variant


def declarer(variant: Variant, hand: Hand) -> int | None:
    """Return the dummy game's highest bidder, the earlier on a tie, once everyone has bid."""
    if not variant.has_dummy:
        return None
    order = variant.bidding_order(hand.dealer)
    bids = {seat: bid.tricks for seat in order if (bid := hand.seat_bids[seat])}
    return max(bids, key=bids.__getitem__) if len(bids) == len(order) else None


def partnerships(variant: Variant, hand: Hand) -> tuple[tuple[int, ...], ...]:
    """List, for each side, the seats whose tricks count for it in this hand."""
    chosen = declarer(variant, hand)
    if chosen is None:
        return variant.sides
    people = range(variant.people)
    defenders = tuple(seat for seat in people if seat != chosen)
    return tuple((seat, variant.dummy_seat) if seat == chosen else defenders for seat in people)


def added_up(table: Table, hand: Hand) -> Hand:
    """Fill in what the seats imply of the sides, or refuse where the two disagree."""
    variant = table.variant
    side_bids = tuple(
        side_bid(table, side, hand.bids_of(seats), hand.side_bids[side])
        for side, seats in enumerate(variant.sides)
    )
    if variant.has_dummy and not all(side_bids):
        return replace(hand, side_bids=side_bids)
    side_tricks = tuple(
        _side_tricks(table, side, tuple(hand.seat_tricks[s] for s in seats), hand.side_tricks[side])
        for side, seats in enumerate(partnerships(variant, hand))
    )
    return replace(hand, side_bids=side_bids, side_tricks=side_tricks)


def side_bid(table: Table, side: int, seats: Bids, given: Bid | None) -> Bid | None:
    """Return a side's contract, from its seats' bids and any that was given for the side."""
    known = [bid for bid in seats if bid]
    kinds = {bid.kind for bid in known if not bid.is_nil}
    total = sum(bid.tricks for bid in known)
    if len(kinds) > 1:
        detail = "A blind contract is the whole side's bid, so neither partner can bid by sight."
        raise Refusal("illegal_bid", detail, ("sides", side, "kind"))
    if len(known) == len(seats):
        no_contract = known[0].kind if len(set(known)) == 1 else NIL
        implied = Bid(kinds.pop() if kinds else no_contract, total)
        if given in (None, implied):
            return implied
    elif given is None or (total <= given.tricks and kinds <= {given.kind}):
        return given
    detail = f"The bid for {table.side_name(side)} is {given} by side but {series(known)} by seat."
    raise Refusal("seats_and_sides_disagree", detail, ("sides", side, "bid"))


def _side_tricks(table: Table, side: int, seats: Counts, given: int | None) -> int | None:
    known = [tricks for tricks in seats if tricks is not None]
    if len(known) == len(seats):
        if given in (None, sum(known)):
            return sum(known)
    elif given is None or sum(known) <= given:
        return given
    detail = (
        f"The tricks for {table.side_name(side)} are {given} by side but {series(known)} by seat."
    )
    raise Refusal("seats_and_sides_disagree", detail, ("sides", side, "tricks"))
