"""Cards, written rank then suit, and the deck that a table plays with."""

from collections.abc import Collection

from scorekeeper.common.refusal import Path, Refusal
from scorekeeper.common.words import quoted

RANKS = "23456789TJQKA"
SUITS = "CDHS"
JOKERS = ("BJ", "LJ")
PACK = tuple(rank + suit for suit in SUITS for rank in RANKS)
SUIT_NAMES = {"S": "spade", "H": "heart", "D": "diamond", "C": "club"}

_RANK_NAMES = {"A": "ace", "K": "king", "Q": "queen", "J": "jack", "T": "10"}
_JOKER_NAMES = {"BJ": "big joker", "LJ": "little joker"}
# Phones put a variation selector after a suit symbol.
_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f")


def read_card(text: str, *at: Path) -> str:
    """Read a card as people type it, such as "10h" or "A♠", and return its two letters."""
    card = "".join(text.split()).translate(_SYMBOLS).upper().replace("10", "T")
    if card not in PACK and card not in JOKERS:
        detail = (
            f"{quoted(text)} is not a card. Write rank then suit, as in AS, TH or 2C; "
            "the jokers are BJ and LJ."
        )
        raise Refusal("unknown_card", detail, *at)
    return card


def card_name(card: str) -> str:
    """Name a card as people do: "5 of diamonds"."""
    if card in JOKERS:
        return _JOKER_NAMES[card]
    return f"{_RANK_NAMES.get(card[0], card[0])} of {SUIT_NAMES[card[1]]}s"


def deck(top_trumps: Collection[str], removed: Collection[str]) -> tuple[str, ...]:
    """List one deck's cards, clubs first and lowest first. Jokers are in it only as top trumps."""
    jokers = (joker for joker in JOKERS if joker in top_trumps)
    return tuple(card for card in (*PACK, *jokers) if card not in removed)
