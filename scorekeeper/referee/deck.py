"""The deck that a table plays with: each card's suit and strength, and sets of its cards."""

from collections.abc import Iterable
from functools import lru_cache

from scorekeeper.rules.cards import SUIT_NAMES, deck

SPADES = "S"
FACES = "JQK"

# A set of cards, one bit each. Every play is checked against many such sets.
Cards = int


class Deck:
    def __init__(self, top_trumps: tuple[str, ...], removed: tuple[str, ...]) -> None:
        plain = [card for card in deck(top_trumps, removed) if card not in top_trumps]
        # Spades first and high before low, so the stronger of two cards has the lower bit.
        self.cards = (*top_trumps, *reversed(plain))
        self.bit = {card: 1 << place for place, card in enumerate(self.cards)}
        self.suit = {card: SPADES if card in top_trumps else card[1] for card in self.cards}
        self.whole = self.set_of(self.cards)
        self.of_suit = {
            suit: self.set_of(card for card in self.cards if self.suit[card] == suit)
            for suit in SUIT_NAMES
        }
        self.spades = self.of_suit[SPADES]
        self.faces = self.set_of(card for card in self.cards if card[0] in FACES)
        self.lowest_club = plain[0]

    def set_of(self, cards: Iterable[str]) -> Cards:
        found = 0
        for card in cards:
            found |= self.bit[card]
        return found

    def listed(self, cards: Cards) -> list[str]:
        found = []
        while cards:
            strongest = cards & -cards
            found.append(self.cards[strongest.bit_length() - 1])
            cards ^= strongest
        return found

    def beats(self, card: str, best: str) -> bool:
        """Whether a card takes the lead in a trick from the best one so far."""
        return self.suit[card] in (SPADES, self.suit[best]) and self.bit[card] < self.bit[best]


deck_for = lru_cache(maxsize=64)(Deck)
