"""Reads a report of bids and tricks as a hand, and compares it with the recorded one."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from scorekeeper.common.positions import by_position, position_of
from scorekeeper.common.refusal import Path, Refusal, check_choice, check_range, relocated
from scorekeeper.game.hand_target import HandTarget
from scorekeeper.game.requests import Report, SeatReport
from scorekeeper.rules.bidding import speaks_for_side
from scorekeeper.rules.hand import KINDS, NIL, NIL_KINDS, PLAIN, Bid, Hand
from scorekeeper.rules.partnerships import added_up, side_bid
from scorekeeper.rules.table import Table


def read_report(table: Table, report: Report, stored: Hand) -> Hand:
    """Return the stored hand with only the bids and tricks that the report gives."""
    variant = table.variant
    seat_bids: list[Bid | None] = [None] * variant.seats
    seat_tricks: list[int | None] = [None] * variant.seats
    for seat, entry, at in by_position("seats", "seat", report.seats, variant.seats):
        seat_bids[seat], seat_tricks[seat] = _read_bid(table, entry, at), entry.tricks
        if seat_bids[seat] and seat >= variant.people:
            raise Refusal("illegal_bid", "The dummy does not bid; it has only tricks.", at)
    side_bids: list[Bid | None] = [None] * len(variant.sides)
    side_tricks: list[int | None] = [None] * len(variant.sides)
    for side, entry, at in by_position("sides", "side", report.sides, len(variant.sides)):
        side_bids[side], side_tricks[side] = _read_bid(table, entry, at), entry.tricks
        bids = tuple(seat_bids[seat] for seat in variant.sides[side])
        if entry.kind is None and entry.bid is not None and all(bids):
            with relocated(partial(in_report, table, report)):
                implied = side_bid(table, side, bids, None)
            if implied and implied.tricks == entry.bid:
                side_bids[side] = implied
    for side, seats in enumerate(variant.sides):
        numbers = [(seat, bid) for seat in seats if (bid := seat_bids[seat]) and not bid.is_nil]
        if len(numbers) == 1 and not (side_bids[side] or all(seat_bids[seat] for seat in seats)):
            [(seat, bid)] = numbers
            if bid != stored.seat_bids[seat] and speaks_for_side(table, bid):
                side_bids[side], seat_bids[seat] = bid, None
    return replace(
        stored,
        seat_bids=tuple(seat_bids),
        side_bids=tuple(side_bids),
        seat_tricks=tuple(seat_tricks),
        side_tricks=tuple(side_tricks),
        dealer=stored.dealer if report.dealer is None else report.dealer,
        played_after=stored.played_after if report.played_after is None else report.played_after,
    )


def _read_bid(table: Table, entry: SeatReport, at: Path) -> Bid | None:
    if entry.kind is None:
        if entry.bid is None:
            return None
        can_be_nil = table.rules.nil_points or not table.rules.plain_zero
        return Bid(NIL if entry.bid == 0 and can_be_nil else PLAIN, entry.bid)
    check_choice("A bid's kind", entry.kind, KINDS, (*at, "kind"))
    if entry.kind in NIL_KINDS:
        if entry.bid:
            raise Refusal("illegal_bid", "A nil is a bid of no tricks, so its bid is 0.", at)
        return Bid(entry.kind, 0)
    if entry.bid is None:
        raise Refusal("missing_bid", f'A {entry.kind} bid needs its number, as "bid".', at)
    return Bid(entry.kind, entry.bid)


def check_numbers(table: Table, report: Report) -> None:
    """Refuse a bid, a count of tricks or a dealer that is out of range."""
    most = table.tricks
    for field, entries in (("seats", report.seats), ("sides", report.sides)):
        for position, entry in enumerate(entries):
            if entry.bid is not None:
                check_range("A bid", entry.bid, 0, most, (field, position, "bid"))
            if entry.tricks is not None:
                check_range("Tricks", entry.tricks, 0, most, (field, position, "tricks"))
    if report.dealer is not None:
        check_range("The dealer's seat", report.dealer, 0, table.variant.people - 1, ("dealer",))


def completed(table: Table, hand: Hand) -> Hand:
    """Fill in seats from sides and sides from seats, or refuse where they disagree."""
    variant = table.variant
    bids, tricks = list(hand.seat_bids), list(hand.seat_tricks)
    for side, seats in enumerate(variant.sides):
        whole = hand.side_bids[side]
        for seat in seats:
            if whole and (whole.is_nil or len(seats) == 1):
                bids[seat] = bids[seat] or whole
            if tricks[seat] is None and len(seats) == 1 and not variant.has_dummy:
                tricks[seat] = hand.side_tricks[side]
    return added_up(table, replace(hand, seat_bids=tuple(bids), seat_tricks=tuple(tricks)))


def without_stale_sides(table: Table, reported: Hand, stored: Hand) -> Hand:
    """Drop the half of a copied hand that was not edited, since a copy says things twice.

    An untouched sum gives way to its seats, and an untouched seat to its side of one.
    """
    variant = table.variant
    seat_bids, side_bids = list(reported.seat_bids), list(reported.side_bids)
    seat_tricks, side_tricks = list(reported.seat_tricks), list(reported.side_tricks)
    for side, seats in enumerate(variant.sides):
        if side_bids[side] == stored.side_bids[side]:
            if all(reported.bids_of(seats)):
                side_bids[side] = None
        elif len(seats) == 1 and seat_bids[side] == stored.seat_bids[side]:
            seat_bids[side] = side_bids[side] or seat_bids[side]
        if side_tricks[side] == stored.side_tricks[side]:
            if None not in reported.seat_tricks:
                side_tricks[side] = None
        elif len(variant.sides) == variant.seats and seat_tricks[side] == stored.seat_tricks[side]:
            seat_tricks[side] = seat_tricks[side] if side_tricks[side] is None else None
    return replace(
        reported,
        seat_bids=tuple(seat_bids),
        side_bids=tuple(side_bids),
        seat_tricks=tuple(seat_tricks),
        side_tricks=tuple(side_tricks),
    )


def in_report(table: Table, report: Report, path: Path) -> Path:
    """Turn a path that names a seat or side by number into its place in the report."""
    if len(path) < 2 or not isinstance(place := path[1], int):
        return path
    variant = table.variant
    if path[0] == "seats":
        candidates = [("seats", place), ("sides", variant.side_of(place))]
    else:
        candidates = [("sides", place), *(("seats", seat) for seat in variant.sides[place][::-1])]
    for field, wanted in candidates:
        for position, entry in enumerate(report.seats if field == "seats" else report.sides):
            if position_of(entry, position) == wanted:
                # A side's count is no answer to the want of one seat's own.
                wants_seat = field != path[0] and path[-1] == "tricks" and entry.tricks is not None
                return (path[0],) if wants_seat else (field, position, *path[2:])
    return ("seats",) if report.seats or not report.sides else ("sides",)


T = TypeVar("T")


def merge_report(target: HandTarget, reported: Hand) -> Hand:
    """Fill the stored hand's gaps from a report, or refuse where the two contradict."""
    stored, table = target.hand, target.table
    if reported.dealer != stored.dealer and not target.is_new:
        raise target.conflict(f"Hand {stored.number} was dealt by {table.name(stored.dealer)}.")
    if reported.played_after != stored.played_after:
        raise target.conflict(f"Hand {stored.number} is recorded at another place in the game.")

    def merge(
        old: tuple[T | None, ...], new: tuple[T | None, ...], who: Callable[[int], str], did: str
    ) -> tuple[T | None, ...]:
        if old.count(None) == len(old):
            return new
        pairs = list(zip(old, new, strict=True))
        for place, (was, now) in enumerate(pairs):
            if was is not None and now is not None and was != now:
                raise target.conflict(
                    f"Hand {stored.number} already says that {who(place)} {did} {was}."
                )
        return tuple(now if was is None else was for was, now in pairs)

    return replace(
        reported,
        seat_bids=merge(stored.seat_bids, reported.seat_bids, table.name, "bid"),
        side_bids=merge(stored.side_bids, reported.side_bids, table.side_name, "bid"),
        seat_tricks=merge(stored.seat_tricks, reported.seat_tricks, table.name, "took"),
        side_tricks=merge(stored.side_tricks, reported.side_tricks, table.side_name, "took"),
    )
