"""Recording, correcting and rewinding plays. Each returns None if nothing changes."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.common.refusal import Path, Refusal, check_range, relocated
from scorekeeper.common.words import printable
from scorekeeper.game.events import Change, as_splice
from scorekeeper.game.game import Game
from scorekeeper.game.hand_target import HandTarget, target_for
from scorekeeper.game.refereeing.consistency import check_counts, check_plays
from scorekeeper.game.refereeing.permissions import (
    check_bids_are_in,
    check_card_count,
    check_not_struck_out,
    check_takes_cards,
    target_to_correct,
)
from scorekeeper.game.requests import PlayReport, Sender, TrickReport
from scorekeeper.referee.holdings import certain_cards, is_elsewhere
from scorekeeper.referee.legality import CARD, MAY_STAND, not_held, objection
from scorekeeper.referee.log import deal_of, plays_of, progress_of, with_plays
from scorekeeper.referee.tricks import Progress, played_out
from scorekeeper.rules.cards import card_name, read_card
from scorekeeper.rules.hand import Hand, blank_hand
from scorekeeper.rules.partnerships import added_up


class Run(NamedTuple):
    """Cards said to have been played in turn, from play `first` on."""

    first: int
    seat: int | None  # of the first card
    cards: list[str]
    stands: bool
    at: Callable[[int, Path], Path]  # where the request had the card at this position


def record_play(
    game: Game, number: int, k: int, request: PlayReport, sender: Sender
) -> Change | None:
    """Record the hand's k-th card."""
    if request.swap_with is not None:
        detail = 'A swap changes what is recorded, so "swap_with" needs ?correct=true.'
        raise Refusal("out_of_range", detail, ("swap_with",))
    target = target_for(game, number, stands=sender.queued)
    hand = _recorded(target, _one_card(target, k, request), sender)
    return (
        as_splice(target.change("card_played", hand, seat=request.seat, play=k)) if hand else None
    )


def correct_play(game: Game, number: int, k: int, request: PlayReport) -> Change | None:
    """Replace one card or, with `swap_with`, make it change places with that play's."""
    target = target_to_correct(game, number)
    run = _one_card(target, k, request)
    other = request.swap_with
    hand = _corrected(target, run) if other is None else _swapped(target, run, other)
    return (
        as_splice(target.change("play_corrected", hand, seat=request.seat, play=k))
        if hand
        else None
    )


def record_trick(
    game: Game, number: int, t: int, request: TrickReport, sender: Sender
) -> Change | None:
    target = target_for(game, number, stands=sender.queued)
    hand = _recorded(target, _whole_trick(target, t, request), sender)
    return as_splice(target.change("trick_recorded", hand, trick=t)) if hand else None


def correct_trick(game: Game, number: int, t: int, request: TrickReport) -> Change | None:
    target = target_to_correct(game, number)
    hand = _corrected(target, _whole_trick(target, t, request))
    return as_splice(target.change("trick_corrected", hand, trick=t)) if hand else None


def rewind(game: Game, number: int, k: int) -> Change | None:
    """Take back play k and all after it, and with them the hand's counts."""
    target = target_to_correct(game, number)
    plays = plays_of(target.hand)
    if k == len(plays) + 1 and target.hand.cards:
        return None
    _check_was_played(target, k)
    hand = with_plays(_uncounted(target), plays[: k - 1])
    return as_splice(target.change("plays_rewound", hand, play=k))


def _one_card(target: HandTarget, k: int, request: PlayReport) -> Run:
    table = target.table
    seats = table.variant.seats
    _check_number("play", k, table.tricks * seats)
    check_range("A seat", request.seat, 0, seats - 1, ("seat",))
    return Run(
        k, request.seat, [read_card(request.card, CARD)], request.stands, lambda _, path: path
    )


def _whole_trick(target: HandTarget, t: int, request: TrickReport) -> Run:
    def at(position: int, path: Path) -> Path:
        return ("cards", position) if path == CARD else ("leader",)

    seats = target.table.variant.seats
    _check_number("trick", t, target.table.tricks)
    if request.leader is not None:
        check_range("The leader's seat", request.leader, 0, seats - 1, ("leader",))
    check_card_count(request.cards, seats, "A trick")
    cards = [read_card(text, ("cards", position)) for position, text in enumerate(request.cards)]
    return Run((t - 1) * seats + 1, request.leader, cards, request.stands, at)


def _check_number(noun: str, number: int, most: int) -> None:
    if not 1 <= number <= most:
        raise Refusal("not_found", f"A hand has {noun}s 1 to {most}, not {printable(number)}.")


def _check_was_played(target: HandTarget, k: int) -> None:
    if not 1 <= k <= len(plays_of(target.hand)):
        raise Refusal("not_found", f"Hand {target.hand.number} has no play {printable(k)}.")


def _recorded(target: HandTarget, run: Run, sender: Sender) -> Hand | None:
    plays = plays_of(target.hand)
    stored = plays[run.first - 1 : run.first - 1 + len(run.cards)]
    for position, ((seat, card), reported) in enumerate(zip(stored, run.cards, strict=False)):
        if card != reported or (not position and run.seat not in (None, seat)):
            check_not_struck_out(target)
            raise _other_play(target, run.first + position)
    if len(stored) == len(run.cards):
        return None
    check_takes_cards(target, sender)
    check_bids_are_in(target)
    if run.first > (following := len(plays) + 1):
        trick = (following - 1) // target.table.variant.seats + 1
        detail = (
            f"The next card of hand {target.hand.number} is play {following}, in trick {trick}."
        )
        raise Refusal("out_of_sequence", detail)
    progress = _after_run(target, run, sender)
    hand = with_plays(target.hand, ((play.seat, play.card) for play in progress.plays))
    return _counted(target, hand, progress)


def _corrected(target: HandTarget, run: Run) -> Hand | None:
    _check_was_played(target, run.first)
    stored = plays_of(target.hand)
    if run.first - 1 + len(run.cards) > len(stored):
        check_takes_cards(target, Sender(queued=True))
    plays = [(play.seat, play.card) for play in _after_run(target, run, Sender()).plays]
    return _replayed(target, plays + stored[len(plays) :], run.stands)


def _swapped(target: HandTarget, run: Run, other: int) -> Hand | None:
    """Exchange two plays' cards at once, since either change alone would play one card twice."""
    _check_was_played(target, run.first)
    plays = plays_of(target.hand)
    check_range("The play to swap with", other, 1, len(plays), ("swap_with",))
    (seat, wrong), (other_seat, card) = plays[run.first - 1], plays[other - 1]
    if (seat, wrong) == (run.seat, run.cards[0]):
        return None
    for k, is_as_said in ((run.first, seat == run.seat), (other, card == run.cards[0])):
        if not is_as_said:
            raise _other_play(target, k)
    plays[run.first - 1], plays[other - 1] = (seat, card), (other_seat, wrong)
    return _replayed(target, plays, run.stands)


def _other_play(target: HandTarget, k: int) -> Refusal:
    """Refuse a request that says something else of play k than the record does."""
    seat, card = plays_of(target.hand)[k - 1]
    whose = f"{target.table.name(seat)}'s {card_name(card)}"
    conflict = target.conflict(f"Play {k} of hand {target.hand.number} was {whose}.")
    conflict.members["play"] = k
    return conflict


def _replayed(target: HandTarget, plays: list[tuple[int, str]], stands: bool) -> Hand | None:
    """Check corrected plays from the first, and count the hand again if they finish it."""
    hand = with_plays(target.hand, plays)
    if hand == target.hand:
        return None
    check_plays(target, target.table, hand, stands)
    progress = progress_of(target.table, hand)
    hand = _counted(target, hand, progress)
    check_counts(target, hand, progress)
    return hand


def _after_run(target: HandTarget, run: Run, sender: Sender) -> Progress:
    stored = plays_of(target.hand)
    progress = played_out(deal_of(target.table, target.hand), stored[: run.first - 1])
    for position, card in enumerate(run.cards):
        seat = progress.turn if position or run.seat is None else run.seat
        if seat is None:
            seat = stored[0][0] if stored else _holder_of_lowest_club(progress)
        is_stored = stored[len(progress.plays) :][:1] == [(seat, card)]
        with relocated(partial(run.at, position)):
            _check_play(progress, seat, card, run.stands or is_stored, sender)
        progress = progress.after(seat, card)
    return progress


def _holder_of_lowest_club(progress: Progress) -> int:
    """Return the seat that is known to hold every copy of the lowest club."""
    deck = progress.deal.deck
    for seat in progress.deal.order:
        if not deck.rest(certain_cards(progress, seat)) & deck.bit[deck.lowest_club]:
            return seat
    detail = 'The lowest club leads, so say who held it, as "leader".'
    raise Refusal("missing_leader", detail, ("leader",))


def _check_play(progress: Progress, seat: int, card: str, stands: bool, sender: Sender) -> None:
    refusal, deal = objection(progress, seat, card), progress.deal
    if refusal and not (stands and refusal.code in MAY_STAND):
        raise refusal
    dummy = range(deal.table.variant.dummy_seat, len(deal.order)) if progress.plays else ()
    if not stands and is_elsewhere(progress, seat, card, deal.order if sender.sees_all else dummy):
        raise not_held(deal, seat, CARD)


def _uncounted(target: HandTarget) -> Hand:
    blank = blank_hand(target.table.variant, target.hand.number, target.hand.dealer)
    return replace(target.hand, seat_tricks=blank.seat_tricks, side_tricks=blank.side_tricks)


def _counted(target: HandTarget, hand: Hand, progress: Progress) -> Hand:
    """Fill in the hand's counts once its last card is played."""
    if not progress.is_over:
        return hand
    return added_up(
        target.table, replace(_uncounted(target), seat_tricks=progress.won, cards=hand.cards)
    )
