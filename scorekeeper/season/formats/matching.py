"""The cheapest way to put things in pairs."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import TypeVar

T = TypeVar("T")


def cheapest_pairs(things: Sequence[T], cost: Callable[[T, T], int | None]) -> list[tuple[T, T]]:
    """As many pairs as there can be, in the order given. A pair that costs None is not allowed."""
    import rustworkx  # only a worker that draws a round pays for it

    costs = [
        (first, second, price)
        for first, second in combinations(range(len(things)), 2)
        if (price := cost(things[first], things[second])) is not None
    ]
    ceiling = 1 + max((price for _, _, price in costs), default=0)
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list([(a, b, ceiling - price) for a, b, price in costs])
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return [(things[a], things[b]) for a, b in sorted(map(sorted, matched))]
