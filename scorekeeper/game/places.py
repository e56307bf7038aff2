"""An entry of a list may name its seat or side; otherwise its position says."""

from collections.abc import Iterator, Sequence
from typing import Protocol, TypeVar

from scorekeeper.rules.refusal import Path, Refusal, check_range


class Placed(Protocol):
    @property
    def place(self) -> int | None: ...


P = TypeVar("P", bound=Placed)


def place_of(entry: Placed, position: int) -> int:
    return position if entry.place is None else entry.place


def by_place(
    field: str, noun: str, entries: Sequence[P], places: int
) -> Iterator[tuple[int, P, Path]]:
    seen = set()
    for position, entry in enumerate(entries):
        at = (field, position)
        place = check_range(f"A {noun} of this game", place_of(entry, position), 0, places - 1, at)
        if place in seen:
            raise Refusal("listed_twice", f"{noun.capitalize()} {place} is listed twice.", at)
        seen.add(place)
        yield place, entry, at
