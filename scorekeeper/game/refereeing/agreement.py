"""Keeps a hand's bids, dealer, counts and rules in agreement with its cards."""

from msgspec.structs import replace

from scorekeeper.game.slots import Slot
from scorekeeper.referee.deal import cards_to_pass, deck_of
from scorekeeper.referee.irregularities import bid_belied_by_entries, irregularities
from scorekeeper.referee.legality import MAY_STAND, objections
from scorekeeper.referee.log import UNSEEN, deal_of, pile_of, plays_of, progress_of
from scorekeeper.referee.tricks import Progress
from scorekeeper.rules.bidding import next_bidder
from scorekeeper.rules.hand import Hand
from scorekeeper.rules.partnerships import partnerships
from scorekeeper.rules.refusal import Refusal
from scorekeeper.rules.table import Table
from scorekeeper.rules.words import count


def check_agrees_with_cards(slot: Slot, hand: Hand, stands: bool = False) -> None:
    """`hand` is about to take the slot. With `stands`, a fault that can happen is let through."""
    if not hand.cards:
        return
    table = slot.table
    _check_piles(slot, table, hand)
    check_plays(slot, table, hand, stands)
    check_counts(slot, hand, progress_of(table, hand))
    if not stands:
        changed = (s for s, bid in enumerate(hand.seat_bids) if bid != slot.hand.seat_bids[s])
        for seat in changed:
            check_bid(table, hand, seat)


def check_rules_agree_with_cards(slot: Slot, table: Table) -> None:
    hand = slot.hand
    if not hand.cards:
        return
    _check_piles(slot, table, hand)
    check_plays(slot, table, hand, stands=False)
    progress = progress_of(table, hand)
    check_counts(slot, hand, progress)
    old = {(f.kind, f.seat, f.play) for f in irregularities(progress_of(slot.table, hand))}
    for fault in irregularities(progress):
        if (fault.kind, fault.seat, fault.play) not in old:
            raise slot.conflict(fault.text)


def with_tricks_won(slot: Slot, hand: Hand) -> Hand:
    """A correction of a hand that was played to the last card need not repeat the counts."""
    table = slot.table
    if len(plays_of(hand)) != table.tricks * table.variant.seats:
        return hand
    _check_piles(slot, table, hand)
    progress = progress_of(table, hand)
    pairs = zip(hand.seat_tricks, progress.won, strict=True)
    hand = replace(hand, seat_tricks=tuple(won if said is None else said for said, won in pairs))
    check_counts(slot, hand, progress)
    return hand


def check_bid(table: Table, hand: Hand, seat: int) -> None:
    if bid_belied_by_entries(deal_of(table, hand), seat):
        style = table.rules.bid_style
        detail = (
            f"In {style} a bid is the number of spades dealt{', or nil' * (style == 'whiz')}. "
            f"{table.name(seat)}'s bid and cards disagree."
        )
        raise Refusal("illegal_bid", detail, ())


def check_plays(slot: Slot, table: Table, hand: Hand, stands: bool) -> None:
    plays = plays_of(hand)
    if not plays:
        return
    _check_bids_remain(slot, table, hand)
    stood = objections(deal_of(slot.table, slot.hand), plays_of(slot.hand))
    excused = {(number, refusal.code) for number, refusal in stood}
    for number, refusal in objections(deal_of(table, hand), plays):
        if refusal.code in MAY_STAND and (stands or (number, refusal.code) in excused):
            continue
        (seat, card), trick = plays[number - 1], (number - 1) // table.variant.seats + 1
        conflict = slot.conflict(
            f"Play {number}, {table.name(seat)}'s {card} in trick {trick}, would no longer fit. "
            f"{refusal.detail}"
        )
        conflict.members["play"] = number
        raise conflict


def _check_bids_remain(slot: Slot, table: Table, hand: Hand) -> None:
    seat = next_bidder(table, hand)
    # A hand that bid itself may gain its bids one by one, if a correction has moved it.
    unbid = not hand.has_bids or next_bidder(table, slot.hand) is not None
    if seat is not None and not (unbid and table.rules.first_hand_bids_itself):
        detail = f"Cards have been played in hand {hand.number}, so {table.name(seat)} needs a bid."
        raise slot.conflict(detail)


def _check_piles(slot: Slot, table: Table, hand: Hand) -> None:
    deck = {UNSEEN, *deck_of(table).cards}
    for seat in range(table.variant.seats):
        dealt, passed = pile_of(hand, "dealt", seat), pile_of(hand, "passed", seat)
        played = [card for player, card in plays_of(hand) if player == seat]
        in_deck = deck.issuperset(dealt + passed + played + pile_of(hand, "drawn", seat))
        if not in_deck or len(dealt) not in (0, table.tricks):
            raise slot.conflict(f"The cards entered for {table.name(seat)} are of another deck.")
        if len(passed) not in (0, owed := cards_to_pass(table, hand, seat)):
            raise slot.conflict(
                f"{table.name(seat)} passed {count(len(passed), 'card')}, but would have had "
                f"{owed or 'none'} to pass. Delete that pass first."
            )


def check_counts(slot: Slot, hand: Hand, progress: Progress) -> None:
    table, won = progress.deal.table, progress.won

    def too_few(name: str, least: int, said: int) -> Refusal:
        detail = f"By the cards played, {name} took {least} of the tricks, so {said} is too few."
        return slot.conflict(f"{detail} If a play is wrong, correct or rewind it first.")

    if progress.is_over and not hand.has_tricks:
        raise slot.conflict(f"Hand {hand.number} would have been over already.")
    for seat, said in enumerate(hand.seat_tricks):
        if said is not None and said < won[seat]:
            raise too_few(table.name(seat), won[seat], said)
    for side, seats in enumerate(partnerships(table.variant, hand)):
        least = sum(hand.seat_tricks[seat] or won[seat] for seat in seats)
        if (said := hand.side_tricks[side]) is not None and said < least:
            raise too_few(" & ".join(map(table.name, seats)), least, said)
