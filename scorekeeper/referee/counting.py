"""Proof by counting: can the unplayed cards be dealt so that everything said of them is true?

Each card that a seat has left is a place to fill, and what is known of the seat limits the cards
that may fill it. By Hall's theorem the places can all be filled unless some of them together
outnumber the cards open to them. The half of the deck that two players never see takes whatever
is left over, so it needs no places of its own.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, product
from typing import NamedTuple

from scorekeeper.referee.deal import Deal
from scorekeeper.referee.deck import Cards
from scorekeeper.referee.holdings import Holding, holding, seen_by, strangers_to
from scorekeeper.referee.tricks import Progress


class Claim(NamedTuple):
    """Taken on trust: the seat has none of `lacks` left or, if that is empty, bid its spades."""

    seat: int
    lacks: Cards = 0


class Places(NamedTuple):
    number: int
    open_to: Cards


class Room(NamedTuple):
    """The cards of a seat that are neither played nor known for certain."""

    places: int
    open_to: Cards
    spades_so_far: int  # among the cards that are played or certain
    own: Places  # so many of the places must be filled from its own entries


def some_deal_fits(progress: Progress, claims: Collection[Claim]) -> bool:
    rooms = _rooms(progress, claims)
    return any(
        _can_fill(chain.from_iterable(places))
        for spades in _spade_counts(progress.deal, claims)
        for places in product(*map(_ways, rooms, spades, [progress.deal.deck.spades] * len(rooms)))
    )


def irreconcilable(progress: Progress, claims: Sequence[Claim]) -> list[Claim]:
    """Cuts claims that no deal fits down to some that cannot all be true, though fewer could."""
    needed = list(claims)
    for claim in reversed(claims):
        rest = [other for other in needed if other != claim]
        if not some_deal_fits(progress, rest):
            needed = rest
    return needed


def _can_fill(places: Iterable[Places]) -> bool:
    wanted: Counter[Cards] = Counter()
    for number, open_to in places:
        if number < 0:
            return False
        if number:
            wanted[open_to] += number
    # For each union of cards, the most places that are open to nothing else.
    unions = {0: 0}
    for open_to, number in wanted.items():
        for union, taken in list(unions.items()):
            unions[union | open_to] = max(unions.get(union | open_to, 0), taken + number)
    return all(taken <= union.bit_count() for union, taken in unions.items())


def _rooms(progress: Progress, claims: Collection[Claim]) -> list[Room]:
    deal, seats = progress.deal, range(len(progress.played))
    holdings = [holding(progress, seat) for seat in seats]
    # A card entered for two seats says nothing of either: it stays private until it is played.
    doubtful = _entered_twice(deal, holdings)
    holdings = [Holding(cards & ~doubtful, spare) for cards, spare in holdings]
    free = deal.deck.whole & ~progress.gone
    for seat, held in enumerate(holdings):
        free &= ~(deal.entered[seat].discarded & ~doubtful | (0 if held.spare else held.cards))
    rooms = []
    for seat, held in enumerate(holdings):
        open_to = free
        for other in strangers_to(deal, seat):
            open_to &= ~seen_by(deal, other) | doubtful
        for claim in claims:
            if claim.seat == seat:
                open_to &= ~claim.lacks
        certain = progress.played[seat] | (0 if held.spare else held.cards)
        own = Places(max(0, (held.cards & ~certain).bit_count() - held.spare), held.cards & open_to)
        spades = (certain & deal.deck.spades).bit_count()
        rooms.append(Room(deal.size - certain.bit_count(), open_to, spades, own))
    return rooms


def _entered_twice(deal: Deal, holdings: Sequence[Holding]) -> Cards:
    twice = 0
    for seat, held in enumerate(holdings):
        for other in strangers_to(deal, seat):
            twice |= seen_by(deal, seat) & seen_by(deal, other)
        if deal.swaps[seat]:
            twice |= held.cards & holdings[deal.partner_of(seat)].cards
    return twice


def _spade_counts(deal: Deal, claims: Collection[Claim]) -> Iterator[list[range | None]]:
    """Each way that the bids and passes leave for how many spades the seats began play with."""
    seats = range(len(deal.order))
    bid = {claim.seat: deal.spades_bid[claim.seat] for claim in claims if not claim.lacks}
    swapping = [
        s
        for s in seats[: len(seats) // 2]
        if deal.swaps[s] and {s, deal.partner_of(s)} & bid.keys()
    ]
    for gains in product(*(_spades_gained(deal, seat) for seat in swapping)):
        counts = [None if (n := bid.get(seat)) is None else range(n, n + 1) for seat in seats]
        for first, gain in zip(swapping, gains, strict=True):
            for seat, gained in ((first, gain), (deal.partner_of(first), -gain)):
                dealt = counts[seat] or _spades_dealt(deal, seat)
                counts[seat] = range(dealt.start + gained, dealt.stop + gained)
        yield counts


def _spades_gained(deal: Deal, seat: int) -> set[int]:
    def spades_passed(passed: Cards) -> Iterable[int]:
        return [(passed & deal.deck.spades).bit_count()] if passed else range(deal.swaps[seat] + 1)

    given, received = spades_passed(deal.entered[seat].passed), spades_passed(deal.received(seat))
    return {got - gave for got, gave in product(received, given)}


def _spades_dealt(deal: Deal, seat: int) -> range:
    dealt = deal.entered[seat].dealt
    spades = (dealt & deal.deck.spades).bit_count()
    return range(spades, spades + 1) if dealt else range(deal.size + 1)


def _ways(room: Room, began_with: range | None, spades: Cards) -> list[list[Places]]:
    """The seat's places, divided so that any filling meets every limit; each such division."""
    places, open_to, so_far, own = room
    if began_with is None:
        return [[own, Places(places - own.number, open_to)]]
    least, most = max(0, began_with.start - so_far), min(places, began_with.stop - 1 - so_far)
    if not own.number:
        others = Places(places - most, open_to & ~spades)
        return [[Places(least, open_to & spades), others, Places(most - least, open_to)]]
    return [
        [
            Places(own_spades, own.open_to & spades),
            Places(own.number - own_spades, own.open_to & ~spades),
            Places(left - own_spades, open_to & spades),
            Places(places - left - own.number + own_spades, open_to & ~spades),
        ]
        for left in range(least, most + 1)
        for own_spades in range(max(0, left - places + own.number), min(left, own.number) + 1)
    ]
