"""Cards, written rank then suit, and the deck that a table plays with."""

from collections.abc import Collection

from scorekeeper.common.refusal import Path, Refusal
from scorekeeper.common.words import quoted

RANKS = "23456789TJQKA"
SUITS = "CDHS"
JOKERS = ("BJ", "LJ")
PACK = tuple(rank + suit for suit in SUITS for rank in RANKS)

# Phones put a variation selector after a suit symbol.
_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f")


def read_card(text: str, *at: Path) -> str:
    card = "".join(text.split()).translate(_SYMBOLS).upper().replace("10", "T")
    if card not in PACK and card not in JOKERS:
        detail = (
            f"{quoted(text)} is not a card. Write rank then suit, as in AS, TH or 2C; "
            "the jokers are BJ and LJ."
        )
        raise Refusal("unknown_card", detail, *at)
    return card


def deck(top_trumps: Collection[str], removed: Collection[str]) -> tuple[str, ...]:
    """Clubs first, lowest first. A joker is in the deck only as a top trump."""
    jokers = (joker for joker in JOKERS if joker in top_trumps)
    return tuple(card for card in (*PACK, *jokers) if card not in removed)
