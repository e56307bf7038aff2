"""Proof by counting: can the unplayed cards be dealt so that everything said of them is true?

Each card that a seat has left is a place to fill, and what is known of the seat limits the cards
that may fill it. A deal fits if every place can be matched with a card of its own. The half of the
deck that two players never see, or a kitty's two cards, takes whatever is left over, so it needs
no places of its own.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, chain, islice, product
from math import prod
from operator import le
from typing import NamedTuple

from scorekeeper.referee.deal import Deal
from scorekeeper.referee.deck import Cards
from scorekeeper.referee.holdings import Holding, holding, seen_among
from scorekeeper.referee.tricks import Progress

# Bids of spades and unseen passes leave several ways to divide the seats' places. Past this many,
# a deal is taken to fit: that can delay a proof, and never accuses anybody.
MAX_TRIES = 200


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
    """Say whether the unplayed cards can be dealt so that every entry and claim is true."""
    deal = progress.deal
    if not deal.has_entries and all(claim.lacks for claim in claims):
        return _can_fill(_places_by_plays(progress, claims))
    rooms = _rooms(progress, claims)
    bids = {claim.seat: deal.spades_bid[claim.seat] for claim in claims if not claim.lacks}
    options = [list(_options(deal, group, rooms, bids)) for group in deal.groups]
    if prod(map(len, options)) > 1:
        # Most options fail whatever the other seats hold, and are dropped before they multiply.
        loose = [_divided([rooms[seat] for seat in group]) for group in deal.groups]
        if not _can_fill(chain(*loose)):
            return False
        if all(options) and _can_fill(chain(*(own[0] for own in options))):
            return True
        for at, own in enumerate(options):
            others = list(chain(*loose[:at], *loose[at + 1 :]))
            options[at] = [places for places in own if _can_fill(places + others)]
    tries = islice(product(*options), MAX_TRIES)
    return any(_can_fill(chain(*places)) for places in tries) or prod(map(len, options)) > MAX_TRIES


def irreconcilable(progress: Progress, claims: Sequence[Claim]) -> list[Claim]:
    """Cut claims that no deal fits down to some that cannot all be true, though fewer could."""
    needed = list(claims)
    for claim in reversed(claims):
        rest = [other for other in needed if other != claim]
        if not some_deal_fits(progress, rest):
            needed = rest
    return needed


def _places_by_plays(progress: Progress, claims: Collection[Claim]) -> list[Places]:
    """List the seats' places where, as in most hands, nothing is known but the cards played."""
    deal = progress.deal
    open_to = [deal.deck.rest(progress.gone)] * len(progress.played)
    for seat, lacks in claims:
        open_to[seat] &= ~lacks
    left = (deal.size - played.bit_count() for played in progress.played)
    return list(map(Places, left, open_to))


def _can_fill(places: Iterable[Places]) -> bool:
    """Say whether every place can be given a card of its own, by finding such a matching."""
    wanted: dict[Cards, int] = {}
    for number, open_to in places:
        if number < 0:
            return False
        if number:
            wanted[open_to] = wanted.get(open_to, 0) + number
    choosiest_first = sorted(wanted, key=int.bit_count)
    # If each has a card left whatever those before it took, there is no need to choose any.
    taken = accumulate(map(wanted.__getitem__, choosiest_first))
    if all(map(le, taken, map(int.bit_count, choosiest_first))):
        return True
    given, used = dict.fromkeys(wanted, 0), 0
    for open_to in choosiest_first:
        for _ in range(wanted[open_to]):
            card = _take_card(open_to, given, used, set())
            if not card:
                return False
            used |= card
    return True


def _take_card(open_to: Cards, given: dict[Cards, Cards], used: Cards, asked: set[Cards]) -> Cards:
    """Give these places one more card, moving others' aside. Return the card that is newly used."""
    if free := open_to & ~used:
        given[open_to] |= free & -free
        return free & -free
    asked.add(open_to)
    for other in given:
        theirs = 0 if other in asked else given[other] & open_to
        if theirs and (card := _take_card(other, given, used, asked)):
            given[other] ^= theirs & -theirs
            given[open_to] |= theirs & -theirs
            return card
    return 0


def _rooms(progress: Progress, claims: Collection[Claim]) -> list[Room]:
    deal, deck, seats = progress.deal, progress.deal.deck, range(len(progress.played))
    holdings = [holding(progress, seat) for seat in seats]
    # A card entered for too many seats says nothing of any: it stays private until it is played.
    doubtful = _entered_too_often(deal, holdings)
    holdings = [Holding(cards & ~doubtful, spare) for cards, spare in holdings]
    certain = [
        played | (0 if held.spare else held.cards)
        for played, held in zip(progress.played, holdings, strict=True)
    ]
    reach = _within_reach(deal, certain, doubtful)
    rooms = []
    for seat, held in enumerate(holdings):
        open_to = reach[seat]
        for claim in claims:
            if claim.seat == seat:
                open_to &= ~claim.lacks
        likely = deck.minus(held.cards, certain[seat])
        own = Places(max(0, likely.bit_count() - held.spare), deck.every_copy(likely) & open_to)
        spades = (certain[seat] & deck.spades).bit_count()
        rooms.append(Room(deal.size - certain[seat].bit_count(), open_to, spades, own))
    return rooms


def _within_reach(deal: Deal, certain: Sequence[Cards], doubtful: Cards) -> dict[int, Cards]:
    """Return, by seat, the cards that may fill its places. Here each bit is one physical card."""
    deck = deal.deck
    reserved: dict[int, Cards] = {}
    discarded = (entered.discarded & ~doubtful for entered in deal.entered)
    free = deck.rest(deck.total((*certain, *discarded)))
    for group in deal.groups:
        # Partners who swapped have these between them, though it is not known who has which.
        unplaced = deck.minus(
            seen_among(deal, group) & ~doubtful, deck.total(certain[seat] for seat in group)
        )
        was, free = free, deck.minus(free, unplaced)
        reserved |= dict.fromkeys(group, was ^ free)
    return {seat: cards | free for seat, cards in reserved.items()}


def _entered_too_often(deal: Deal, holdings: Sequence[Holding]) -> Cards:
    deck, entered, surplus = deal.deck, 0, 0
    for group in deal.groups:
        seen = seen_among(deal, group)
        surplus |= deck.overlap(seen, entered)
        entered = deck.plus(entered, seen)
        if len(group) > 1:
            surplus |= deck.overlap(*(holdings[seat].cards for seat in group))
    return deck.every_copy(surplus)


def _options(
    deal: Deal, group: Sequence[int], rooms: Sequence[Room], bids: Mapping[int, int | None]
) -> Iterator[list[Places]]:
    """List the ways to divide a group's places that meet its bids, whatever spades it swapped."""
    counts = [None if (n := bids.get(seat)) is None else range(n, n + 1) for seat in group]
    began_with = [counts]
    if len(group) > 1 and any(counts):
        dealt = [n or _spades_dealt(deal, seat) for n, seat in zip(counts, group, strict=True)]
        began_with = [
            [range(n.start + by, n.stop + by) for n, by in zip(dealt, (gain, -gain), strict=True)]
            for gain in sorted(_spades_gained(deal, group[0]), key=abs)
        ]
    for spades in began_with:
        ways = (_ways(rooms[s], n, deal.deck.spades) for s, n in zip(group, spades, strict=True))
        for places in product(*ways):
            yield list(chain(*places))


def _divided(rooms: Iterable[Room]) -> list[Places]:
    """Divide seats' places into those for their own entries and the rest, ignoring any bid."""
    return [
        places
        for room in rooms
        for places in (room.own, Places(room.places - room.own.number, room.open_to))
    ]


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
    """List the ways to divide a seat's places so that any filling of them meets every limit."""
    places, open_to, so_far, own = room
    if began_with is None:
        return [_divided([room])]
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
