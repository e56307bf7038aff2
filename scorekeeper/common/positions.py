"""An entry of a list may name its seat or side; otherwise its position says."""

from collections.abc import Iterator, Sequence
from typing import Protocol, TypeVar

from scorekeeper.common.refusal import Path, Refusal, check_range


class Positioned(Protocol):
    @property
    def position(self) -> int | None: ...


P = TypeVar("P", bound=Positioned)


def position_of(entry: Positioned, index: int) -> int:
    """Return the seat or side that an entry names, or else its index in its list."""
    return index if entry.position is None else entry.position


def by_position(
    field: str, noun: str, entries: Sequence[P], count: int
) -> Iterator[tuple[int, P, Path]]:
    """Yield each entry with its seat or side and its path, refusing one that is listed twice."""
    seen = set()
    for index, entry in enumerate(entries):
        at = (field, index)
        position = check_range(
            f"A {noun} of this game", position_of(entry, index), 0, count - 1, at
        )
        if position in seen:
            raise Refusal("listed_twice", f"{noun.capitalize()} {position} is listed twice.", at)
        seen.add(position)
        yield position, entry, at
