"""Keeps a hand's bids, dealer, counts and rules in agreement with its cards."""

from collections import Counter

from msgspec.structs import replace

from scorekeeper.common.refusal import Refusal
from scorekeeper.common.words import count
from scorekeeper.game.hand_target import HandTarget
from scorekeeper.referee.deal import cards_to_pass, deck_of
from scorekeeper.referee.irregularities import bid_belied_by_entries, irregularities
from scorekeeper.referee.legality import MAY_STAND, objections
from scorekeeper.referee.log import UNSEEN, deal_of, pile_of, plays_of, progress_of
from scorekeeper.referee.tricks import Progress
from scorekeeper.rules.bidding import next_bidder
from scorekeeper.rules.cards import card_name
from scorekeeper.rules.hand import Hand
from scorekeeper.rules.partnerships import partnerships
from scorekeeper.rules.table import Table


def check_agrees_with_cards(target: HandTarget, hand: Hand, stands: bool = False) -> None:
    """Refuse a changed hand that its cards contradict. `stands` lets a real fault through."""
    if not hand.cards:
        return
    table = target.table
    _check_piles(target, table, hand)
    check_plays(target, table, hand, stands)
    check_counts(target, hand, progress_of(table, hand))
    if not stands:
        changed = (s for s, bid in enumerate(hand.seat_bids) if bid != target.hand.seat_bids[s])
        for seat in changed:
            check_bid(table, hand, seat)


def check_rules_agree_with_cards(target: HandTarget, table: Table) -> None:
    """Refuse new rules by which a hand's cards do not fit, or show a new irregularity."""
    hand = target.hand
    if not hand.cards:
        return
    _check_piles(target, table, hand)
    check_plays(target, table, hand, stands=False)
    progress = progress_of(table, hand)
    check_counts(target, hand, progress)
    old = {(f.kind, f.seat, f.play) for f in irregularities(progress_of(target.table, hand))}
    for fault in irregularities(progress):
        if (fault.kind, fault.seat, fault.play) not in old:
            raise target.conflict(fault.text)


def with_tricks_won(target: HandTarget, hand: Hand) -> Hand:
    """Fill in a corrected hand's counts from its cards, if it was played to the last one."""
    table = target.table
    if len(plays_of(hand)) != table.tricks * table.variant.seats:
        return hand
    _check_piles(target, table, hand)
    progress = progress_of(table, hand)
    pairs = zip(hand.seat_tricks, progress.won, strict=True)
    hand = replace(
        hand, seat_tricks=tuple(won if reported is None else reported for reported, won in pairs)
    )
    check_counts(target, hand, progress)
    return hand


def check_bid(table: Table, hand: Hand, seat: int) -> None:
    if bid_belied_by_entries(deal_of(table, hand), seat):
        style = table.rules.bid_style
        detail = (
            f"In {style} a bid is the number of spades dealt{', or nil' * (style == 'whiz')}. "
            f"{table.name(seat)}'s bid and cards disagree."
        )
        raise Refusal("illegal_bid", detail, ())


def check_plays(target: HandTarget, table: Table, hand: Hand, stands: bool) -> None:
    """Refuse a change after which a recorded play could not have been made."""
    plays = plays_of(hand)
    if not plays:
        return
    _check_bids_remain(target, table, hand)
    stood = objections(deal_of(target.table, target.hand), plays_of(target.hand))
    excused = {(number, refusal.code) for number, refusal in stood}
    for number, refusal in objections(deal_of(table, hand), plays):
        if refusal.code in MAY_STAND and (stands or (number, refusal.code) in excused):
            continue
        (seat, card), trick = plays[number - 1], (number - 1) // table.variant.seats + 1
        conflict = target.conflict(
            f"The {card_name(card)} that {table.name(seat)} played in trick {trick} "
            f"would no longer fit. {refusal.detail}"
        )
        conflict.members["play"] = number
        raise conflict


def _check_bids_remain(target: HandTarget, table: Table, hand: Hand) -> None:
    seat = next_bidder(table, hand)
    # A hand that bid itself may gain its bids one by one, if a correction has moved it.
    unbid = not hand.has_bids or next_bidder(table, target.hand) is not None
    if seat is not None and not (unbid and table.rules.first_hand_bids_itself):
        detail = f"Cards have been played in hand {hand.number}, so {table.name(seat)} needs a bid."
        raise target.conflict(detail)


def _check_piles(target: HandTarget, table: Table, hand: Hand) -> None:
    deck = {UNSEEN, *deck_of(table).cards}
    for seat in range(table.variant.seats):
        dealt, passed = pile_of(hand, "dealt", seat), pile_of(hand, "passed", seat)
        played = [card for player, card in plays_of(hand) if player == seat]
        in_deck = deck.issuperset(dealt + passed + played + pile_of(hand, "drawn", seat))
        in_deck &= all(
            n <= table.rules.decks for pile in (dealt, passed) for n in Counter(pile).values()
        )
        if not in_deck or len(dealt) not in (0, table.tricks):
            raise target.conflict(f"The cards entered for {table.name(seat)} are of another deck.")
        if len(passed) not in (0, owed := cards_to_pass(table, hand, seat)):
            raise target.conflict(
                f"{table.name(seat)} passed {count(len(passed), 'card')}, but would have had "
                f"{owed or 'none'} to pass. Delete that pass first."
            )


def check_counts(target: HandTarget, hand: Hand, progress: Progress) -> None:
    """Refuse counts of tricks that are lower than the cards played have won."""
    table, won = progress.deal.table, progress.won

    def too_few(name: str, least: int, given: int) -> Refusal:
        detail = f"By the cards played, {name} took {least} of the tricks, so {given} is too few."
        return target.conflict(f"{detail} If a play is wrong, correct or rewind it first.")

    if progress.is_over and not hand.has_tricks:
        raise target.conflict(f"Hand {hand.number} would have been over already.")
    for seat, reported in enumerate(hand.seat_tricks):
        if reported is not None and reported < won[seat]:
            raise too_few(table.name(seat), won[seat], reported)
    for side, seats in enumerate(partnerships(table.variant, hand)):
        least = sum(hand.seat_tricks[seat] or won[seat] for seat in seats)
        if (reported := hand.side_tricks[side]) is not None and reported < least:
            raise too_few(" & ".join(map(table.name, seats)), least, reported)
