"""Pairs of entrants: counting them, and finding the cheapest way to pair everyone."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from typing import TypeVar

from scorekeeper.common.pacing import paced, pause

# Whoever is paired with nobody has a bye.
NOBODY = ""

Pair = tuple[str, str]
PairCounts = Counter[Pair]


def unordered(first: str, second: str) -> Pair:
    return (first, second) if first < second else (second, first)


def count_pairs(pairs: Iterable[Pair]) -> PairCounts:
    return Counter(unordered(*pair) for pair in pairs)


def evened(entrants: Iterable[str]) -> list[str]:
    listed = list(entrants)
    return listed + [NOBODY] * (len(listed) % 2)


T = TypeVar("T")


def cheapest_pairs(things: Sequence[T], cost: Callable[[T, T], int | None]) -> list[tuple[T, T]]:
    """Make as many pairs as there can be, as cheaply as possible. A cost of None forbids a pair."""
    import rustworkx  # only a worker that draws a round pays for it

    costs = [
        (first, second, price)
        for first, second in paced(combinations(range(len(things)), 2))
        if (price := cost(things[first], things[second])) is not None
    ]
    ceiling = 1 + max((price for _, _, price in costs), default=0)
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list([(a, b, ceiling - price) for a, b, price in costs])
    pause()
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return [(things[a], things[b]) for a, b in sorted(map(sorted, matched))]
