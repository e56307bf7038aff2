"""Recording, correcting and rewinding plays. None means that it is so already."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.game.changes import Change, spliced
from scorekeeper.game.ledger import Game
from scorekeeper.game.refereeing.agreement import check_counts, check_plays
from scorekeeper.game.refereeing.requests import PlayReport, Sender, TrickReport
from scorekeeper.game.refereeing.slots import (
    check_bids_are_in,
    check_card_count,
    check_not_struck_out,
    check_takes_cards,
    slot_to_correct,
)
from scorekeeper.game.slots import Slot, slot_for
from scorekeeper.referee.holdings import holding, is_elsewhere
from scorekeeper.referee.legality import CARD, MAY_STAND, not_held, objection
from scorekeeper.referee.log import deal_of, plays_of, progress_of, with_plays
from scorekeeper.referee.tricks import Progress, played_out
from scorekeeper.rules.cards import read_card
from scorekeeper.rules.hand import Hand, blank_hand
from scorekeeper.rules.partnerships import added_up
from scorekeeper.rules.refusal import Path, Refusal, check_range, relocated
from scorekeeper.rules.words import printable


class Run(NamedTuple):
    """Cards said to have been played in turn, from play `first` on."""

    first: int
    seat: int | None  # of the first card
    cards: list[str]
    stands: bool
    at: Callable[[int, Path], Path]  # where the request had the card at this position


def record_play(game: Game, number: int, k: int, said: PlayReport, sender: Sender) -> Change | None:
    slot = slot_for(game, number, stands=sender.queued)
    hand = _recorded(slot, _one_card(slot, k, said), sender)
    return spliced(slot.change("card_played", hand, seat=said.seat, play=k)) if hand else None


def correct_play(game: Game, number: int, k: int, said: PlayReport) -> Change | None:
    slot = slot_to_correct(game, number)
    hand = _corrected(slot, _one_card(slot, k, said))
    return spliced(slot.change("play_corrected", hand, seat=said.seat, play=k)) if hand else None


def record_trick(
    game: Game, number: int, t: int, said: TrickReport, sender: Sender
) -> Change | None:
    slot = slot_for(game, number, stands=sender.queued)
    hand = _recorded(slot, _whole_trick(slot, t, said), sender)
    return spliced(slot.change("trick_recorded", hand, trick=t)) if hand else None


def correct_trick(game: Game, number: int, t: int, said: TrickReport) -> Change | None:
    slot = slot_to_correct(game, number)
    hand = _corrected(slot, _whole_trick(slot, t, said))
    return spliced(slot.change("trick_corrected", hand, trick=t)) if hand else None


def rewind(game: Game, number: int, k: int) -> Change | None:
    """Takes back play k and all after it, and with them the hand's counts."""
    slot = slot_to_correct(game, number)
    plays = plays_of(slot.hand)
    if k == len(plays) + 1 and slot.hand.cards:
        return None
    _check_was_played(slot, k)
    hand = with_plays(_uncounted(slot), plays[: k - 1])
    return spliced(slot.change("plays_rewound", hand, play=k))


def _one_card(slot: Slot, k: int, said: PlayReport) -> Run:
    seats = slot.table.variant.seats
    _check_number("play", k, slot.table.tricks * seats)
    check_range("A seat", said.seat, 0, seats - 1, ("seat",))
    return Run(k, said.seat, [read_card(said.card, CARD)], said.stands, lambda _, path: path)


def _whole_trick(slot: Slot, t: int, said: TrickReport) -> Run:
    def at(position: int, path: Path) -> Path:
        return ("cards", position) if path == CARD else ("leader",)

    seats = slot.table.variant.seats
    _check_number("trick", t, slot.table.tricks)
    if said.leader is not None:
        check_range("The leader's seat", said.leader, 0, seats - 1, ("leader",))
    check_card_count(said.cards, seats, "A trick")
    cards = [read_card(text, ("cards", position)) for position, text in enumerate(said.cards)]
    return Run((t - 1) * seats + 1, said.leader, cards, said.stands, at)


def _check_number(noun: str, number: int, most: int) -> None:
    if not 1 <= number <= most:
        raise Refusal("not_found", f"A hand has {noun}s 1 to {most}, not {printable(number)}.")


def _check_was_played(slot: Slot, k: int) -> None:
    if not 1 <= k <= len(plays_of(slot.hand)):
        raise Refusal("not_found", f"Hand {slot.hand.number} has no play {printable(k)}.")


def _recorded(slot: Slot, run: Run, sender: Sender) -> Hand | None:
    stored = plays_of(slot.hand)[run.first - 1 : run.first - 1 + len(run.cards)]
    for position, ((seat, card), said) in enumerate(zip(stored, run.cards, strict=False)):
        if card != said or (not position and run.seat not in (None, seat)):
            check_not_struck_out(slot)
            k, name = run.first + position, slot.table.name(seat)
            conflict = slot.conflict(f"Play {k} of hand {slot.hand.number} was {name}'s {card}.")
            conflict.members["play"] = k
            raise conflict
    if len(stored) == len(run.cards):
        return None
    check_takes_cards(slot, sender)
    check_bids_are_in(slot)
    if run.first > (following := len(plays_of(slot.hand)) + 1):
        trick = (following - 1) // slot.table.variant.seats + 1
        detail = f"The next card of hand {slot.hand.number} is play {following}, in trick {trick}."
        raise Refusal("out_of_sequence", detail)
    progress = _after_run(slot, run, sender)
    hand = with_plays(slot.hand, ((play.seat, play.card) for play in progress.plays))
    return _counted(slot, hand, progress)


def _corrected(slot: Slot, run: Run) -> Hand | None:
    _check_was_played(slot, run.first)
    stored = plays_of(slot.hand)
    if run.first - 1 + len(run.cards) > len(stored):
        check_takes_cards(slot, Sender(queued=True))
    plays = [(play.seat, play.card) for play in _after_run(slot, run, Sender()).plays]
    hand = with_plays(slot.hand, plays + stored[len(plays) :])
    if hand == slot.hand:
        return None
    check_plays(slot, slot.table, hand, run.stands)
    progress = progress_of(slot.table, hand)
    hand = _counted(slot, hand, progress)
    check_counts(slot, hand, progress)
    return hand


def _after_run(slot: Slot, run: Run, sender: Sender) -> Progress:
    stored = plays_of(slot.hand)
    progress = played_out(deal_of(slot.table, slot.hand), stored[: run.first - 1])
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
    deal = progress.deal
    for seat in deal.order:
        if holding(progress, seat).surely_has(deal.deck.bit[deal.deck.lowest_club]):
            return seat
    detail = 'The lowest club leads, so say who held it, as "leader".'
    raise Refusal("missing_leader", detail, ("leader",))


def _check_play(progress: Progress, seat: int, card: str, stands: bool, sender: Sender) -> None:
    refusal, deal = objection(progress, seat, card), progress.deal
    if refusal and not (stands and refusal.code in MAY_STAND):
        raise refusal
    dummy = range(deal.table.variant.people, len(deal.order)) if progress.plays else ()
    if not stands and is_elsewhere(progress, seat, card, deal.order if sender.sees_all else dummy):
        raise not_held(deal, seat, CARD)


def _uncounted(slot: Slot) -> Hand:
    blank = blank_hand(slot.table.variant, slot.hand.number, slot.hand.dealer)
    return replace(slot.hand, seat_tricks=blank.seat_tricks, side_tricks=blank.side_tricks)


def _counted(slot: Slot, hand: Hand, progress: Progress) -> Hand:
    """The last card scores the hand."""
    if not progress.is_over:
        return hand
    return added_up(
        slot.table, replace(_uncounted(slot), seat_tricks=progress.won, cards=hand.cards)
    )
