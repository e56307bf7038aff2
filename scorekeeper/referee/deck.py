"""The deck that a table plays with: each card's suit and strength, and sets of its cards."""

from collections.abc import Iterable
from functools import lru_cache

from scorekeeper.rules.cards import SUIT_NAMES, deck

SPADES = "S"
FACES = "JQK"

# A set of cards, as bits: every play is checked against many such sets. With two decks a set can
# hold a card twice, and a higher bit stands for the second copy. So `&` and `|` give the lesser and
# the greater number of each card, while `Deck.plus` and `Deck.minus` add and take away.
Cards = int


class Deck:
    """The cards in play, and the arithmetic of sets of them."""

    def __init__(
        self, top_trumps: tuple[str, ...], removed: tuple[str, ...], copies: int = 1
    ) -> None:
        plain = [card for card in deck(top_trumps, removed) if card not in top_trumps]
        # Spades first and high before low, so the stronger of two cards has the lower bit.
        self.cards = (*top_trumps, *reversed(plain))
        self.copies = copies
        self.bit = {card: 1 << place for place, card in enumerate(self.cards)}
        self.suit = {card: SPADES if card in top_trumps else card[1] for card in self.cards}
        self._kinds = len(self.cards)
        self._firsts = (1 << self._kinds) - 1
        self.whole = self.every_copy(self._firsts) if copies > 1 else self._firsts
        self.of_suit = {
            suit: self.set_of(card for card in self.cards * copies if self.suit[card] == suit)
            for suit in SUIT_NAMES
        }
        self.spades = self.of_suit[SPADES]
        self.faces = self.set_of(card for card in self.cards * copies if card[0] in FACES)
        self.lowest_club = plain[0]

    def set_of(self, cards: Iterable[str]) -> Cards:
        return self.total(map(self.bit.__getitem__, cards))

    def listed(self, cards: Cards) -> list[str]:
        """List a set's cards from the strongest down, with two copies side by side."""
        found, firsts = [], cards & self._firsts
        while firsts:
            strongest = firsts & -firsts
            copies = 2 if cards & strongest << self._kinds else 1
            found += [self.cards[strongest.bit_length() - 1]] * copies
            firsts ^= strongest
        return found

    def plus(self, one: Cards, other: Cards) -> Cards:
        """Add two sets, up to as many copies of a card as the deck has."""
        return one | other | (one & other) << self._kinds & self.whole

    def total(self, sets: Iterable[Cards]) -> Cards:
        found = 0
        for cards in sets:
            found = self.plus(found, cards) if found & cards else found | cards
        return found

    def minus(self, cards: Cards, taken: Cards) -> Cards:
        """Take away the copies that are in `taken`, as far as `cards` has them."""
        if cards <= self._firsts:
            return cards & ~taken
        left = cards & ~taken
        # A second copy that has lost its first becomes the first.
        seconds = left >> self._kinds
        return left & self._firsts | seconds | (seconds & left) << self._kinds

    def rest(self, cards: Cards) -> Cards:
        """Return the deck without these cards."""
        return self.minus(self.whole, cards)

    def overlap(self, one: Cards, other: Cards) -> Cards:
        """Return the cards of which two sets together have more copies than the deck."""
        return self.minus(one, self.rest(other))

    def every_copy(self, cards: Cards) -> Cards:
        """Return all of the deck's copies of these cards."""
        return cards | (cards & self._firsts) << self._kinds if self.copies > 1 else cards

    def beats(self, card: str, best: str) -> bool:
        """Say whether a card is stronger, in a trick, than the best one so far."""
        return self.suit[card] in (SPADES, self.suit[best]) and self.bit[card] < self.bit[best]


deck_for = lru_cache(maxsize=64)(Deck)
