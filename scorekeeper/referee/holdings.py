"""What a seat is known to hold.

A holding is built only from what that seat may see: its own entries, the cards passed to it and
the cards on the table. So nothing that is said to a seat depends on another seat's cards.
"""

from collections.abc import Collection
from typing import NamedTuple

from scorekeeper.referee.deal import Deal
from scorekeeper.referee.deck import Cards
from scorekeeper.referee.tricks import Progress


class Holding(NamedTuple):
    """The seat began play with `cards`, less at most `spare` that it passed without saying which.

    Whatever else it began with is unknown.
    """

    cards: Cards
    spare: int = 0

    def surely_has(self, wanted: Cards) -> bool:
        return (self.cards & wanted).bit_count() > self.spare

    def unknown(self, size: int) -> int:
        """Count the other cards that it may have begun with."""
        return size - self.cards.bit_count() + self.spare


def at_first_lead(deal: Deal, seat: int) -> Holding:
    """Return what the seat's own entries, and the pass to it, say that it began play with."""
    deck, own, received = deal.deck, deal.entered[seat], deal.received(seat)
    dealt = own.dealt | own.kept
    if not deal.swaps[seat]:
        return Holding(dealt)
    if own.passed:
        # What it passed came from its own cards as far as it had them, or else was passed back.
        passed_back = deck.minus(own.passed, dealt)
        return Holding(deck.plus(deck.minus(dealt, own.passed), deck.minus(received, passed_back)))
    cards = deck.plus(dealt, received)
    return Holding(cards, cards.bit_count() - deal.size if dealt and received else deal.swaps[seat])


def holding(progress: Progress, seat: int) -> Holding:
    """Return what the seat began play with, in the light of the cards played.

    A card that others have played was passed on, or else entered by mistake.
    """
    deal, deck = progress.deal, progress.deal.deck
    cards, spare = began_with = at_first_lead(deal, seat)
    if not cards:
        return began_with
    if spare:
        passed = deck.overlap(cards, progress.played[deal.partner_of(seat)])
        spare = max(0, spare - passed.bit_count())
    return Holding(cards & deck.rest(deck.minus(progress.gone, progress.played[seat])), spare)


def still_held(progress: Progress, seat: int, played: Cards | None = None) -> Holding:
    """Return the seat's holding less what it has played, or less `played` if that is given."""
    cards, spare = began_with = holding(progress, seat)
    if not cards:
        return began_with
    played = progress.played[seat] if played is None else played
    return Holding(progress.deal.deck.minus(cards, played), spare)


def is_elsewhere(progress: Progress, seat: int, card: str, others: Collection[int]) -> bool:
    """Say whether these seats' entries put a card out of this one's reach. Only they may know."""
    deal, bit = progress.deal, progress.deal.deck.bit[card]
    if not (others and deal.has_entries) or still_held(progress, seat).cards & bit:
        return False
    taken = [progress.played[seat]]
    for group in deal.groups:
        if seat not in group:
            seen = seen_among(deal, [other for other in group if other in others])
            taken.append(seen | progress.played_by(group))
        elif deal.swaps[seat]:
            partner = deal.partner_of(seat)
            taken.append(certain_cards(progress, partner) if partner in others else 0)
    return not deal.deck.rest(deal.deck.total(taken)) & bit


def certain_cards(progress: Progress, seat: int) -> Cards:
    """Return the cards that the seat has played, or began play with beyond doubt."""
    cards, spare = holding(progress, seat)
    return progress.played[seat] | (0 if spare else cards)


def given_up(deal: Deal, seat: int) -> Cards:
    """Return the cards that the seat has seen and knows to be elsewhere."""
    own, received = deal.entered[seat], deal.received(seat)
    return own.discarded | (deal.deck.minus(own.passed, received) if received else 0)


def seen_by(deal: Deal, seat: int) -> Cards:
    own = deal.entered[seat]
    return own.dealt | own.passed | own.kept | own.discarded


def seen_among(deal: Deal, seats: Collection[int]) -> Cards:
    """Return the cards that some seats have between them, where a pass may have moved some."""
    seen = deal.deck.total(deal.entered[seat].dealt for seat in seats)
    for seat in seats:
        seen |= seen_by(deal, seat)
    return seen


def seen_by_strangers(deal: Deal, seat: int) -> Cards:
    return deal.deck.total(seen_among(deal, group) for group in deal.groups if seat not in group)


def strangers_to(deal: Deal, seat: int) -> list[int]:
    """List the seats that no card of this one's can have come from or gone to."""
    sharers = deal.sharers(seat)
    return [other for other in range(len(deal.order)) if other not in sharers]
