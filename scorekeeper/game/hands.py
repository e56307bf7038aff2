"""Recording, correcting and striking out hands. Each returns None if nothing changes."""

from functools import partial

from msgspec.structs import replace

from scorekeeper.common.refusal import Refusal, relocated
from scorekeeper.game.events import Change
from scorekeeper.game.game import Game
from scorekeeper.game.hand_reports import (
    check_numbers,
    completed,
    in_report,
    merge_report,
    read_report,
    without_stale_sides,
)
from scorekeeper.game.hand_target import (
    HandTarget,
    check_not_abandoned,
    game_over,
    index_after,
    recorded_target,
    target_for,
)
from scorekeeper.game.refereeing.consistency import check_agrees_with_cards, with_tricks_won
from scorekeeper.game.requests import Report, SeatReport
from scorekeeper.rules.hand import BLIND, PLAIN, Hand
from scorekeeper.rules.legality import check_hand, new_objections
from scorekeeper.rules.rulings import play_stopped
from scorekeeper.rules.settlement import DELETED, SCORED, THROWN_IN, VOID


def record_hand(game: Game, number: int, report: Report) -> Change | None:
    """Record a new hand, or fill in the gaps of a recorded one."""
    target = target_for(game, number, report.played_after, report.stands)
    try:
        hand = filled_in(target, report)
    except Refusal as refusal:
        if refusal.code == "hand_conflict":
            _check_not_given_up(target)  # most likely these are the bids of the redeal
        raise
    if hand == target.hand and not target.is_new:
        return None
    check_not_empty(hand, report)
    _check_takes_more(target, hand, report)
    check_legal(target, hand, report)
    return target.change("hand_recorded", hand)


def correct_hand(game: Game, number: int, report: Report) -> Change | None:
    """Replace a hand's bids and tricks, or only its dealer or its place."""
    target = recorded_target(game, number)
    table, stored = target.table, target.hand
    if _only_places(report):
        reported = _placed(target, report)
    elif report.status is None:
        # Read as if for the first time: the bids that it replaces must not colour it.
        reported = read_report(
            table, report, replace(stored, seat_bids=(None,) * table.variant.seats)
        )
    else:
        reported = without_stale_sides(table, read_report(table, report, stored), stored)
    return _corrected(target, reported, report, "hand_corrected")


def record_bid(
    game: Game, number: int, seat: int, bid: SeatReport, stands: bool = False
) -> Change | None:
    with relocated(lambda path: path[2:]):
        change = record_hand(game, number, replace(_one_bid(game, seat, bid), stands=stands))
    return change and replace(change, kind="bid_recorded", seat=seat)


def correct_bid(game: Game, number: int, seat: int, bid: SeatReport) -> Change | None:
    """Replace one seat's bid, and keep the rest of the hand."""
    target = recorded_target(game, number)
    with relocated(lambda path: path[2:]):
        report = _one_bid(game, seat, bid)
        hand = _with_bid_replaced(target, seat, read_report(target.table, report, target.hand))
        change = _corrected(target, hand, report, "bid_corrected")
    return change and replace(change, seat=seat)


def strike_out(game: Game, number: int) -> Change | None:
    target = recorded_target(game, number)
    if target.hand.deleted:
        return None
    return target.change("hand_deleted", replace(target.hand, deleted=True))


def check_seat(game: Game, seat: int) -> None:
    people = len(game.record.setup.players)
    if seat >= people:
        raise Refusal("not_found", f"The players of this game sit in seats 0 to {people - 1}.")


def _only_places(report: Report) -> bool:
    says_where = report.dealer is not None or report.played_after is not None
    return says_where and not (report.seats or report.sides)


def _placed(target: HandTarget, report: Report) -> Hand:
    """Change only the dealer or the hand's place, and keep its bids and tricks."""
    reported = read_report(target.table, report, target.hand)
    hand = replace(target.hand, dealer=reported.dealer, played_after=reported.played_after)
    # In the dummy game the dealer settles a tie for declarer, so the seats are added up again.
    return hand if None in hand.seat_tricks else replace(hand, side_tricks=reported.side_tricks)


def _one_bid(game: Game, seat: int, bid: SeatReport) -> Report:
    check_seat(game, seat)
    if bid.kind is None and bid.bid is None:
        raise Refusal("missing_bid", 'Give a number as "bid", or a "kind" such as nil.', ())
    return Report(seats=[SeatReport(seat, bid.kind, bid.bid)])


def _with_bid_replaced(target: HandTarget, seat: int, reported: Hand) -> Hand:
    stored, variant = target.hand, target.table.variant
    side = variant.side_of(seat)
    seats, own, whole = variant.sides[side], reported.seat_bids[seat], reported.side_bids[side]
    seat_bids, side_bids = list(stored.seat_bids), list(stored.side_bids)
    if whole:
        for partner in set(seats) - set(stored.nils_among(seats)):
            seat_bids[partner] = None
    was_blind = (was := side_bids[side]) and was.kind == BLIND
    if whole or all(stored.bids_of(seats)) or (was_blind and own and own.kind == PLAIN):
        side_bids[side] = whole
    seat_bids[seat] = own
    # In the dummy game a new bid can mean new partnerships, so the seats are added up again.
    side_tricks = stored.side_tricks if None in stored.seat_tricks else reported.side_tricks
    return replace(
        stored, seat_bids=tuple(seat_bids), side_bids=tuple(side_bids), side_tricks=side_tricks
    )


def check_not_empty(hand: Hand, report: Report) -> None:
    if not (hand.has_bids or hand.has_tricks or report.dealer is not None):
        raise Refusal("missing_bid", "This hand has neither bids nor tricks.", ("seats",))


def filled_in(target: HandTarget, report: Report) -> Hand:
    """Return the target's hand with a report merged in and its sides added up."""
    table = target.table
    reported = read_report(table, report, target.hand)
    hand = merge_report(target, reported)
    check_numbers(table, report)
    with relocated(partial(in_report, table, report)):
        try:
            return completed(table, hand)
        except Refusal as refusal:
            if refusal.code != "seats_and_sides_disagree":
                raise
            completed(table, reported)  # raises, if the report disagrees with itself
            raise target.conflict(
                f"That does not fit hand {hand.number}. {refusal.detail}"
            ) from None


def _check_not_given_up(target: HandTarget) -> None:
    if target.status in (DELETED, THROWN_IN):
        fate = "struck out" if target.hand.deleted else "thrown in"
        number, following = target.hand.number, target.game.record.next_number
        raise target.conflict(f"Hand {number} was {fate}. The next free number is {following}.")


def _check_takes_more(target: HandTarget, hand: Hand, report: Report) -> None:
    stored, number = target.hand, hand.number
    _check_not_given_up(target)
    seats = tuple(range(len(hand.seat_bids)))
    late_nil = hand.nils_among(seats) != stored.nils_among(seats)
    if target.status == SCORED and stored.has_bids and late_nil:
        raise target.conflict(f"Hand {number} was scored without that nil.")
    if report.stands or target.status == SCORED:
        return
    check_not_abandoned(target.game)
    if target.status == VOID and target.before.winner is None:
        raise game_over(target.game)  # by a forfeit in this very hand


def check_legal(target: HandTarget, hand: Hand, report: Report) -> None:
    """Refuse a hand that could not have been played at the target's place in the game."""
    table = target.table
    if hand.has_tricks and play_stopped(hand):
        raise target.conflict(f"A ruling stopped hand {hand.number}, so it has no tricks.")
    with relocated(partial(in_report, table, report)):
        check_hand(table, hand)
        if not report.stands:
            for objection in new_objections((table, hand), (table, target.hand), target.before):
                raise objection
        check_agrees_with_cards(target, hand, report.stands)


def _corrected(target: HandTarget, reported: Hand, report: Report, kind: str) -> Change | None:
    check_numbers(target.table, report)
    with relocated(partial(in_report, target.table, report)):
        hand = replace(completed(target.table, with_tricks_won(target, reported)), deleted=False)
    if hand == target.hand:
        return None
    check_not_empty(hand, report)
    index = target.index
    if hand.played_after is not None and hand.played_after != target.hand.played_after:
        others = [other.number for other in target.game.record.hands if other is not target.hand]
        index = index_after(others, hand.played_after)
        # It was really played, so whatever its new place makes of it is a warning.
        report = replace(report, stands=True)
    check_legal(target, hand, report)
    return target.change(kind, hand, index)
