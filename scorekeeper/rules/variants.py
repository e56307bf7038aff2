"""Who sits where and plays with whom. A variant is data."""

from msgspec import Struct

from scorekeeper.common.refusal import Refusal, check_choice, check_range


class Variant(Struct, frozen=True, cache_hash=True):
    name: str
    title: str
    people: int
    sides: tuple[tuple[int, ...], ...]
    seats: int  # one more than the people, where there is a dummy
    piles: int  # the deck is dealt into this many; two players discard two of four
    deck_sizes: tuple[int, ...] = (52,)

    @property
    def has_partners(self) -> bool:
        return len(self.sides) < self.people

    @property
    def has_dummy(self) -> bool:
        return self.seats > self.people

    def side_of(self, seat: int) -> int:
        return seat % len(self.sides)

    def left_of(self, seat: int) -> int:
        return (seat + 1) % self.people

    def from_left_of(self, dealer: int) -> list[int]:
        return [(dealer + step + 1) % self.people for step in range(self.people)]


_THREE = ((0,), (1,), (2,))

# The first variant for a number of people is its default.
VARIANTS = {
    variant.name: variant
    for variant in (
        Variant("partners", "Partners", 4, ((0, 2), (1, 3)), seats=4, piles=4),
        Variant("solo", "Four players, each alone", 4, (*_THREE, (3,)), seats=4, piles=4),
        Variant("two_player", "Two players", 2, ((0,), (1,)), seats=2, piles=4),
        Variant("three_player", "Three players", 3, _THREE, seats=3, piles=3, deck_sizes=(51, 54)),
        Variant("three_player_dummy", "Three players and a dummy", 3, _THREE, seats=4, piles=4),
    )
}


def choose_variant(name: str | None, people: int) -> Variant:
    check_range("The number of players", people, 2, 4, ("players",))
    if name is None:
        return next(variant for variant in VARIANTS.values() if variant.people == people)
    variant = VARIANTS[check_choice("The variant", name, VARIANTS, ("variant",))]
    if variant.people != people:
        detail = f"The {name} variant needs {variant.people} players, but {people} were named."
        raise Refusal("wrong_player_count", detail, ("players",), ("variant",))
    return variant
