"""Recording, correcting and striking out hands. None means that it is so already."""

from functools import partial

from msgspec.structs import replace

from scorekeeper.game.changes import Change
from scorekeeper.game.ledger import Game
from scorekeeper.game.merging import merged
from scorekeeper.game.reading import (
    check_numbers,
    completed,
    in_report,
    read_report,
    without_stale_sides,
)
from scorekeeper.game.refereeing.agreement import check_agrees_with_cards, with_tricks_won
from scorekeeper.game.requests import Entry, Report
from scorekeeper.game.slots import (
    Slot,
    check_not_abandoned,
    game_over,
    index_after,
    recorded_slot,
    slot_for,
)
from scorekeeper.rules.hand import BLIND, PLAIN, Hand
from scorekeeper.rules.legality import check_hand, new_objections
from scorekeeper.rules.refusal import Refusal, relocated
from scorekeeper.rules.rulings import play_stopped
from scorekeeper.rules.settlement import DELETED, SCORED, THROWN_IN, VOID


def record_hand(game: Game, number: int, report: Report) -> Change | None:
    slot = slot_for(game, number, report.played_after, report.stands)
    try:
        hand = filled_in(slot, report)
    except Refusal as refusal:
        if refusal.code == "hand_conflict":
            _check_not_given_up(slot)  # most likely these are the bids of the redeal
        raise
    if hand == slot.hand and not slot.is_new:
        return None
    check_not_empty(hand, report)
    _check_takes_more(slot, hand, report)
    check_legal(slot, hand, report)
    return slot.change("hand_recorded", hand)


def correct_hand(game: Game, number: int, report: Report) -> Change | None:
    slot = recorded_slot(game, number)
    table, stored = slot.table, slot.hand
    if _only_places(report):
        said = _placed(slot, report)
    elif report.status is None:
        # Read as if for the first time: the bids that it replaces must not colour it.
        said = read_report(table, report, replace(stored, seat_bids=(None,) * table.variant.seats))
    else:
        said = without_stale_sides(table, read_report(table, report, stored), stored)
    return _corrected(slot, said, report, "hand_corrected")


def record_bid(
    game: Game, number: int, seat: int, bid: Entry, stands: bool = False
) -> Change | None:
    with relocated(lambda path: path[2:]):
        change = record_hand(game, number, replace(_one_bid(game, seat, bid), stands=stands))
    return change and replace(change, kind="bid_recorded", seat=seat)


def correct_bid(game: Game, number: int, seat: int, bid: Entry) -> Change | None:
    """Replaces one seat's bid, and keeps the rest of the hand."""
    slot = recorded_slot(game, number)
    with relocated(lambda path: path[2:]):
        report = _one_bid(game, seat, bid)
        hand = _with_bid_replaced(slot, seat, read_report(slot.table, report, slot.hand))
        change = _corrected(slot, hand, report, "bid_corrected")
    return change and replace(change, seat=seat)


def strike_out(game: Game, number: int) -> Change | None:
    slot = recorded_slot(game, number)
    if slot.hand.deleted:
        return None
    return slot.change("hand_deleted", replace(slot.hand, deleted=True))


def check_seat(game: Game, seat: int) -> None:
    people = len(game.record.setup.players)
    if seat >= people:
        raise Refusal("not_found", f"The players of this game sit in seats 0 to {people - 1}.")


def _only_places(report: Report) -> bool:
    says_where = report.dealer is not None or report.played_after is not None
    return says_where and not (report.seats or report.sides)


def _placed(slot: Slot, report: Report) -> Hand:
    """Whoever corrects only the dealer, or the hand's place, does not mean to lose its score."""
    said = read_report(slot.table, report, slot.hand)
    hand = replace(slot.hand, dealer=said.dealer, played_after=said.played_after)
    # In the dummy game the dealer settles a tie for declarer, so the seats are added up again.
    return hand if None in hand.seat_tricks else replace(hand, side_tricks=said.side_tricks)


def _one_bid(game: Game, seat: int, bid: Entry) -> Report:
    check_seat(game, seat)
    if bid.kind is None and bid.bid is None:
        raise Refusal("missing_bid", 'Give a number as "bid", or a "kind" such as nil.', ())
    return Report(seats=[Entry(seat, bid.kind, bid.bid)])


def _with_bid_replaced(slot: Slot, seat: int, said: Hand) -> Hand:
    stored, variant = slot.hand, slot.table.variant
    side = variant.side_of(seat)
    seats, own, whole = variant.sides[side], said.seat_bids[seat], said.side_bids[side]
    seat_bids, side_bids = list(stored.seat_bids), list(stored.side_bids)
    if whole:
        for partner in set(seats) - set(stored.nils_among(seats)):
            seat_bids[partner] = None
    was_blind = (was := side_bids[side]) and was.kind == BLIND
    if whole or all(stored.bids_of(seats)) or (was_blind and own and own.kind == PLAIN):
        side_bids[side] = whole
    seat_bids[seat] = own
    # In the dummy game a new bid can mean new partnerships, so the seats are added up again.
    side_tricks = stored.side_tricks if None in stored.seat_tricks else said.side_tricks
    return replace(
        stored, seat_bids=tuple(seat_bids), side_bids=tuple(side_bids), side_tricks=side_tricks
    )


def check_not_empty(hand: Hand, report: Report) -> None:
    if not (hand.has_bids or hand.has_tricks or report.dealer is not None):
        raise Refusal("missing_bid", "This hand has neither bids nor tricks.", ("seats",))


def filled_in(slot: Slot, report: Report) -> Hand:
    table = slot.table
    said = read_report(table, report, slot.hand)
    hand = merged(slot, said)
    check_numbers(table, report)
    with relocated(partial(in_report, table, report)):
        try:
            return completed(table, hand)
        except Refusal as refusal:
            if refusal.code != "seats_and_sides_disagree":
                raise
            completed(table, said)  # raises, if the report disagrees with itself
            raise slot.conflict(f"That does not fit hand {hand.number}. {refusal.detail}") from None


def _check_not_given_up(slot: Slot) -> None:
    if slot.status in (DELETED, THROWN_IN):
        fate = "struck out" if slot.hand.deleted else "thrown in"
        number, following = slot.hand.number, slot.game.record.next_number
        raise slot.conflict(f"Hand {number} was {fate}. The next free number is {following}.")


def _check_takes_more(slot: Slot, hand: Hand, report: Report) -> None:
    stored, number = slot.hand, hand.number
    _check_not_given_up(slot)
    seats = tuple(range(len(hand.seat_bids)))
    late_nil = hand.nils_among(seats) != stored.nils_among(seats)
    if slot.status == SCORED and stored.has_bids and late_nil:
        raise slot.conflict(f"Hand {number} was scored without that nil.")
    if report.stands or slot.status == SCORED:
        return
    check_not_abandoned(slot.game)
    if slot.status == VOID and slot.before.winner is None:
        raise game_over(slot.game)  # by a forfeit in this very hand


def check_legal(slot: Slot, hand: Hand, report: Report) -> None:
    table = slot.table
    if hand.has_tricks and play_stopped(hand):
        raise slot.conflict(f"A ruling stopped hand {hand.number}, so it has no tricks.")
    with relocated(partial(in_report, table, report)):
        check_hand(table, hand)
        if not report.stands:
            for objection in new_objections((table, hand), (table, slot.hand), slot.before):
                raise objection
        check_agrees_with_cards(slot, hand, report.stands)


def _corrected(slot: Slot, said: Hand, report: Report, kind: str) -> Change | None:
    check_numbers(slot.table, report)
    with relocated(partial(in_report, slot.table, report)):
        hand = replace(completed(slot.table, with_tricks_won(slot, said)), deleted=False)
    if hand == slot.hand:
        return None
    check_not_empty(hand, report)
    index = slot.index
    if hand.played_after is not None and hand.played_after != slot.hand.played_after:
        others = [other.number for other in slot.game.record.hands if other is not slot.hand]
        index = index_after(others, hand.played_after)
        # It was really played, so whatever its new place makes of it is a warning.
        report = replace(report, stands=True)
    check_legal(slot, hand, report)
    return slot.change(kind, hand, index)
