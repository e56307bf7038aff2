"""Which bids are legal, and whose turn it is to make one."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from scorekeeper.common.refusal import Path, Refusal
from scorekeeper.rules.compatibility import least_to_add
from scorekeeper.rules.hand import (
    BLIND,
    BLIND_KINDS,
    BLIND_NIL,
    KINDS,
    NIL,
    NIL_KINDS,
    PLAIN,
    Bid,
    Bids,
    Hand,
)
from scorekeeper.rules.house_rules import HouseRules
from scorekeeper.rules.partnerships import side_bid
from scorekeeper.rules.table import Table
from scorekeeper.rules.variants import Variant


class BidRange(NamedTuple):
    kind: str
    low: int
    high: int


def check_bids(table: Table, hand: Hand) -> None:
    """Refuse bids that are illegal, or that leave a later bidder with no legal bid."""
    for side, seats in enumerate(table.variant.sides):
        _check_side(table, side, hand.bids_of(seats), hand.side_bids[side])
    last = table.variant.side_of(hand.dealer)
    barred = _barred_contract(table, hand, last)
    if _is_bound_to(table, barred, hand.bids_of(table.variant.sides[last]), hand.side_bids[last]):
        detail = f"The bids may not add up to {table.tricks}, the tricks in the hand."
        if not all(hand.side_bids):
            detail += " That would leave the last bidder no other choice."
        raise Refusal("illegal_bid", detail, ("sides", last, "bid"))


def speaks_for_side(table: Table, bid: Bid) -> bool:
    """Say whether one partner's bid is the number for the whole side."""
    if not table.variant.has_partners or bid.is_nil:
        return False
    return bid.kind == BLIND or table.rules.bidding == "side"


def next_bidder(table: Table, hand: Hand) -> int | None:
    """Return the seat whose bid the hand waits for, or None once the bids are in."""
    if all(hand.seat_bids):
        return None
    for seat in table.bidding_order(hand.dealer):
        if not (hand.seat_bids[seat] or _has_bid(table, hand, table.variant.side_of(seat))):
            return seat
    return None


def _has_bid(table: Table, hand: Hand, side: int) -> bool:
    if table.rules.bid_style == "suicide" and not hand.nils_among(table.variant.sides[side]):
        return False
    return hand.side_bids[side] is not None


def behind_by(totals: Sequence[int], side: int) -> int:
    return max(totals) - totals[side]


def may_go_blind(rules: HouseRules, totals: Sequence[int], side: int) -> bool:
    return behind_by(totals, side) >= rules.blind_min_deficit


def allowed_bids(table: Table, hand: Hand, seat: int, totals: Sequence[int]) -> list[BidRange]:
    """List every bid that a seat may make. A barred total splits a kind into two ranges."""
    side = table.variant.side_of(seat)
    seats = table.variant.sides[side]
    bids, whole = hand.bids_of(seats), hand.side_bids[side]
    barred = _barred_contract(table, hand, side)
    ranges = _legal_ranges(table.variant, table.rules, seats.index(seat), bids, whole, barred)
    blind = may_go_blind(table.rules, totals, side)
    return [bids for bids in ranges if blind or bids.kind not in BLIND_KINDS]


@lru_cache(maxsize=4096)
def _legal_ranges(
    variant: Variant,
    rules: HouseRules,
    place: int,
    bids: Bids,
    whole: Bid | None,
    barred: int | None,
) -> tuple[BidRange, ...]:
    """Try every bid against the checks, so that a prompt cannot disagree with a refusal."""
    table = Table(variant, rules, ("",) * variant.people)
    ranges: list[BidRange] = []
    for kind in KINDS:
        for n in range(1 if kind in NIL_KINDS else table.tricks + 1):
            if _is_legal(table, place, Bid(kind, n), bids, whole, barred):
                goes_on = ranges and (ranges[-1].kind, ranges[-1].high) == (kind, n - 1)
                ranges.append(BidRange(kind, ranges.pop().low if goes_on else n, n))
    return tuple(ranges)


def _is_legal(
    table: Table, place: int, bid: Bid, bids: Bids, whole: Bid | None, barred: int | None
) -> bool:
    if not speaks_for_side(table, bid):
        bids = (*bids[:place], bid, *bids[place + 1 :])
    elif whole:
        return False
    else:
        whole = bid
    try:
        whole = side_bid(table, 0, bids, whole)
        _check_side(table, 0, bids, whole)
    except Refusal:
        return False
    return not _is_bound_to(table, barred, bids, whole)


def _barred_contract(table: Table, hand: Hand, side: int) -> int | None:
    """Return the contract with which a side would make the bids total the tricks, if barred."""
    if table.rules.bids_may_equal_tricks:
        return None
    left = table.tricks
    for other, seats in enumerate(table.variant.sides):
        if other != side:
            contract = _certain_contract(table, hand.bids_of(seats), hand.side_bids[other])
            if contract is None:
                return None
            left -= contract
    return left


def _is_bound_to(table: Table, contract: int | None, bids: Bids, whole: Bid | None) -> bool:
    return contract is not None and _certain_contract(table, bids, whole) == contract


def _certain_contract(table: Table, bids: Bids, whole: Bid | None) -> int | None:
    """Return a side's contract if it has been bid, or if the side has no other left to bid."""
    if whole:
        return whole.tricks
    if table.rules.nil_points and all(bid.is_nil for bid in bids if bid):
        return None
    least = sum(bid.tricks for bid in bids if bid) + least_to_add(table.rules, bids.count(None))
    return table.highest_bid if max(least, table.rules.min_side_bid) == table.highest_bid else None


def _check_side(table: Table, side: int, bids: Bids, whole: Bid | None) -> None:
    at: Path = ("sides", side, "bid")
    for seat, bid in zip(table.variant.sides[side], bids, strict=True):
        if bid:
            _check_kind(table.rules, bid, ("seats", seat, "bid"))
    known = [bid for bid in bids if bid]
    if table.rules.bid_style == "suicide":
        _check_suicide(table, known, whole, at)
    if whole and not whole.is_nil:
        _check_kind(table.rules, whole, at)
        _check_contract(table, whole, at)
    elif not whole and known:
        _check_room_for_partners(table, bids, at)


def _check_kind(rules: HouseRules, bid: Bid, at: Path) -> None:
    if bid.kind == PLAIN and bid.tricks:
        return
    banned = {
        NIL: not rules.nil_points,
        BLIND_NIL: not rules.blind_nil_points,
        BLIND: not rules.blind_min_bid,
    }
    if banned.get(bid.kind):
        what = "blind contracts" if bid.kind == BLIND else str(bid)
        raise Refusal("illegal_bid", f"This game is played without {what}.", at)
    if bid == Bid(PLAIN, 0) and not rules.plain_zero:
        or_nil = ", or nil" if rules.nil_points else ""
        raise Refusal("illegal_bid", f"A bid must be at least 1{or_nil}.", at)


def _check_contract(table: Table, contract: Bid, at: Path) -> None:
    _check_not_too_high(table, contract.tricks, at)
    least, who = table.rules.min_side_bid, "A side" if table.variant.has_partners else "A player"
    if contract.kind == BLIND and table.rules.blind_min_bid > least:
        least, who = table.rules.blind_min_bid, f"{who} going blind"
    if contract.tricks < least:
        detail = f"{who} must bid at least {least}; this one bid {contract.tricks}."
        raise Refusal("illegal_bid", detail, at)


def _check_suicide(table: Table, known: list[Bid], whole: Bid | None, at: Path) -> None:
    nils = sum(bid.is_nil for bid in known)
    if len(known) == 2 and nils != 1:
        did = "both did" if nils else "neither did"
        raise Refusal("illegal_bid", f"In suicide exactly one partner bids nil; {did}.", at)
    if known and not nils:
        # The partner will have to bid nil, so this bid is the whole contract.
        _check_contract(table, known[0], at)
        if whole not in (None, known[0]):
            detail = (
                f"In suicide the partner bids nil, so the side's bid is {known[0]}, not {whole}."
            )
            raise Refusal("illegal_bid", detail, at)


def _check_not_too_high(table: Table, tricks: int, at: Path) -> None:
    if tricks > table.highest_bid:
        detail = f"A side can bid at most {table.highest_bid}; this one bid {tricks}."
        raise Refusal("illegal_bid", detail, at)


def _check_room_for_partners(table: Table, bids: Bids, at: Path) -> None:
    so_far, waiting = sum(bid.tricks for bid in bids if bid), bids.count(None)
    _check_not_too_high(table, so_far, at)
    if so_far + least_to_add(table.rules, waiting) > table.highest_bid:
        detail = (
            f"A bid of {so_far} leaves {'a' if waiting > 1 else 'the'} partner no legal bid: "
            f"each must bid at least 1, and a side at most {table.highest_bid}."
        )
        raise Refusal("illegal_bid", detail, at)
