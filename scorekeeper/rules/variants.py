"""Who sits where and plays with whom. A variant is data."""

from typing import Any

from msgspec import Struct

from scorekeeper.common.refusal import Refusal, check_choice, check_range


class Variant(Struct, frozen=True, cache_hash=True):
    """The shape of a table. Partners sit evenly apart, so the sides take turns round it."""

    name: str
    title: str
    people: int
    sides: tuple[tuple[int, ...], ...]  # the seats of each
    seats: int  # one more than the people, where there is a dummy
    piles: int  # the deck is dealt into this many; two players discard two of four
    deck_sizes: tuple[int, ...] = (52,)
    decks: int = 1  # the most that may be shuffled together, which is also the default

    @property
    def has_partners(self) -> bool:
        return len(self.sides) < self.people

    @property
    def has_dummy(self) -> bool:
        return self.seats > self.people

    @property
    def dummy_seat(self) -> int:
        """The seat after the people's. Where there is no dummy, no card goes to it."""
        return self.people

    @property
    def side_size(self) -> int:
        return len(self.sides[0])

    def side_of(self, seat: int) -> int:
        return seat % len(self.sides)

    def partners_of(self, seat: int) -> tuple[int, ...]:
        """Return the other seats of a person's side."""
        return tuple(other for other in self.sides[self.side_of(seat)] if other != seat)

    def partner_of(self, seat: int) -> int:
        """Return the seat opposite, which is the partner's where people play in pairs."""
        return (seat + self.people // 2) % self.people

    def left_of(self, seat: int) -> int:
        return (seat + 1) % self.people

    def bidding_order(self, dealer: int, by_side: bool = False) -> list[int]:
        """List the people from the dealer's left. `by_side` puts each side's seats together."""
        order = [(dealer + step + 1) % self.people for step in range(self.people)]
        sides = len(self.sides)
        return [seat for turn in range(sides) for seat in order[turn::sides]] if by_side else order


def _variant(name: str, title: str, people: int, sides: int, **deal: Any) -> Variant:
    seating = tuple(tuple(range(side, people, sides)) for side in range(sides))
    return Variant(name, title, people, seating, **{"seats": people, "piles": people, **deal})


_FOR_SIX = {"decks": 2, "deck_sizes": (48, 54, 90, 96, 102, 108)}

# The first variant for a number of people is its default.
VARIANTS = {
    variant.name: variant
    for variant in (
        _variant("partners", "Partners", people=4, sides=2),
        _variant("solo", "Four players, each alone", people=4, sides=4),
        _variant("two_player", "Two players", people=2, sides=2, piles=4),
        _variant("three_player", "Three players", people=3, sides=3, deck_sizes=(51, 54)),
        _variant("three_player_dummy", "Three players and a dummy", 3, 3, seats=4, piles=4),
        _variant("five_player", "Five players", people=5, sides=5, deck_sizes=(45, 50)),
        _variant("six_player_pairs", "Six players, in pairs", people=6, sides=3, **_FOR_SIX),
        _variant("six_player_trios", "Six players, in threes", people=6, sides=2, **_FOR_SIX),
        _variant("six_player_solo", "Six players, each alone", people=6, sides=6, **_FOR_SIX),
    )
}
MAX_SEATS = max(variant.seats for variant in VARIANTS.values())
MAX_SIDES = max(len(variant.sides) for variant in VARIANTS.values())
MAX_SIDE_SIZE = max(variant.side_size for variant in VARIANTS.values())


def choose_variant(name: str | None, people: int) -> Variant:
    """Return the named variant, or the usual one for that many people."""
    check_range("The number of players", people, 2, MAX_SEATS, ("players",))
    if name is None:
        return next(variant for variant in VARIANTS.values() if variant.people == people)
    variant = VARIANTS[check_choice("The variant", name, VARIANTS, ("variant",))]
    if variant.people != people:
        detail = f"The {name} variant needs {variant.people} players, but {people} were named."
        raise Refusal("wrong_player_count", detail, ("players",), ("variant",))
    return variant
