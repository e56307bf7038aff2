"""Reads a hand's card log as a hand in progress, and writes entries into it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import add
from typing import Literal, NamedTuple

from msgspec.structs import replace

from scorekeeper.referee.deal import Deal, Entered, deal_for, deck_of
from scorekeeper.referee.tricks import REMEMBERED, Progress, played_out
from scorekeeper.rules.hand import CardLog, Hand
from scorekeeper.rules.table import Table

Pile = Literal["dealt", "passed", "drawn"]
UNSEEN = "--"


class Draw(NamedTuple):
    kept: str
    discarded: str = UNSEEN


def plays_of(hand: Hand) -> list[tuple[int, str]]:
    """List the hand's plays, each a seat and a card."""
    text = hand.cards.plays if hand.cards else ""
    return list(zip(map(int, text[::3]), map(add, text[1::3], text[2::3]), strict=True))


def with_plays(hand: Hand, plays: Iterable[tuple[int, str]]) -> Hand:
    text = "".join(f"{seat}{card}" for seat, card in plays)
    return replace(hand, cards=replace(hand.cards or CardLog(), plays=text))


def pile_of(hand: Hand, pile: Pile, seat: int) -> list[str]:
    piles: tuple[str, ...] = getattr(hand.cards, pile, ())
    text = piles[seat] if piles else ""
    return [text[at : at + 2] for at in range(0, len(text), 2)]


def with_pile(hand: Hand, pile: Pile, seat: int, cards: Iterable[str]) -> Hand:
    """Replace one of a seat's piles. A hand left with no cards is a counted hand again."""
    piles = list(getattr(hand.cards, pile, ()) or ("",) * len(hand.seat_tricks))
    piles[seat] = "".join(cards)
    log = replace(hand.cards or CardLog(), **{pile: tuple(piles) if any(piles) else ()})
    return replace(hand, cards=None if log == CardLog() else log)


def draws_of(hand: Hand, seat: int) -> list[Draw]:
    cards = pile_of(hand, "drawn", seat)
    return list(map(Draw, cards[::2], cards[1::2]))


def with_draws(hand: Hand, seat: int, draws: Sequence[Draw]) -> Hand:
    return with_pile(hand, "drawn", seat, (card for draw in draws for card in draw))


def draw_numbers(hand: Hand) -> dict[int, int]:
    """Map the draft's entered turns to their seats. The non-dealer draws first."""
    if not (hand.cards and hand.cards.drawn):
        return {}
    turns = {
        2 * turn + (2 if seat == hand.dealer else 1): seat
        for seat in (0, 1)
        for turn in range(len(draws_of(hand, seat)))
    }
    return dict(sorted(turns.items()))


def drawer(hand: Hand, number: int) -> int:
    return (hand.dealer + number) % 2


def deal_of(table: Table, hand: Hand) -> Deal:
    """Return the hand's deal, with whatever cards the seats have entered."""
    log = replace(hand.cards, plays="") if hand.cards else CardLog()
    return _deal_before_play(table, replace(hand, cards=log))


@lru_cache(maxsize=REMEMBERED)
def _deal_before_play(table: Table, hand: Hand) -> Deal:
    if hand.cards == CardLog():
        return deal_for(table, hand, (Entered(),) * table.variant.seats)
    cards, entered = deck_of(table).set_of, []
    for seat in range(table.variant.seats):
        draws = draws_of(hand, seat)
        entered.append(
            Entered(
                cards(pile_of(hand, "dealt", seat)),
                cards(pile_of(hand, "passed", seat)),
                cards(draw.kept for draw in draws),
                cards(draw.discarded for draw in draws if draw.discarded != UNSEEN),
            )
        )
    return deal_for(table, hand, tuple(entered))


@lru_cache(maxsize=4)  # a write asks twice: to show the hand, and to say what is next
def progress_of(table: Table, hand: Hand) -> Progress:
    """Return the hand as its plays leave it."""
    return played_out(deal_of(table, hand), plays_of(hand))
