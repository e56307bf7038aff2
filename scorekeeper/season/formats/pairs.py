"""The words that the formats share."""

from collections import Counter
from collections.abc import Iterable

# Whoever is paired with nobody has a bye.
NOBODY = ""

Pair = tuple[str, str]
Tally = Counter[Pair]


def unordered(first: str, second: str) -> Pair:
    return (first, second) if first < second else (second, first)


def tally(pairs: Iterable[Pair]) -> Tally:
    return Counter(unordered(*pair) for pair in pairs)


def evened(entrants: Iterable[str]) -> list[str]:
    listed = list(entrants)
    return listed + [NOBODY] * (len(listed) % 2)
