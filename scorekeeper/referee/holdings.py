"""What a seat is known to hold.

A holding is built only from what that seat may see: its own entries, the cards passed to it and
the cards on the table. So nothing that is said to a seat depends on another seat's cards.
"""

from collections.abc import Iterable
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
        """How many other cards it may have begun with."""
        return size - self.cards.bit_count() + self.spare


def at_first_lead(deal: Deal, seat: int) -> Holding:
    own, received = deal.entered[seat], deal.received(seat)
    dealt = own.dealt | own.kept
    if own.passed or not deal.swaps[seat]:
        # A card that was dealt, passed and then passed back is held after all.
        return Holding((dealt | received) & ~own.passed | dealt & received)
    if dealt and received:
        return Holding(dealt | received, (received & ~dealt).bit_count())
    return Holding(dealt | received, deal.swaps[seat])


def holding(progress: Progress, seat: int) -> Holding:
    """A card that somebody else has played was passed on, or else entered by mistake."""
    deal = progress.deal
    cards, spare = at_first_lead(deal, seat)
    if spare:
        spare = max(0, spare - (cards & progress.played[deal.partner_of(seat)]).bit_count())
    return Holding(cards & ~(progress.gone ^ progress.played[seat]), spare)


def is_elsewhere(progress: Progress, seat: int, card: str, others: Iterable[int]) -> bool:
    """Whether these seats' entries put a card out of this one's reach. That is theirs to know."""
    deal, bit = progress.deal, progress.deal.deck.bit[card]
    if holding(progress, seat).cards & bit:
        return False
    strangers = strangers_to(deal, seat)
    return any(
        seen_by(deal, other) & bit
        if other in strangers
        else holding(progress, other).surely_has(bit)
        for other in others
    )


def given_up(deal: Deal, seat: int) -> Cards:
    """Cards that the seat has seen and knows that it does not hold."""
    own, received = deal.entered[seat], deal.received(seat)
    return own.discarded | (own.passed & ~received if received else 0)


def seen_by(deal: Deal, seat: int) -> Cards:
    own = deal.entered[seat]
    return own.dealt | own.passed | own.kept | own.discarded


def strangers_to(deal: Deal, seat: int) -> list[int]:
    """The seats with which this one can have no card in common."""
    friends = (seat, deal.partner_of(seat)) if deal.swaps[seat] else (seat,)
    return [other for other in range(len(deal.order)) if other not in friends]
