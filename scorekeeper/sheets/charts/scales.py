"""From values to places on the page."""

import math
from collections.abc import Sequence
from typing import NamedTuple

Point = tuple[float, float]


class Scale(NamedTuple):
    low: float
    high: float
    start: float
    end: float

    def at(self, value: float) -> float:
        share = (value - self.low) / (self.high - self.low)
        return round(self.start + share * (self.end - self.start), 1)


def round_step(span: float, most_steps: int) -> int:
    """The least of 1, 2, 5, 10, 20... that covers the span in so many steps."""
    rough = max(span / most_steps, 1)
    power = int(10 ** math.floor(math.log10(rough)))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)


def ticks_around(low: float, high: float) -> range:
    step = round_step(high - low, 7)
    first = math.floor(low / step)
    return range(first * step, max(math.ceil(high / step), first + 1) * step + 1, step)


def thinned(values: Sequence[float], most: int) -> list[Point]:
    """About `most` points at the most, with every peak and trough and both ends among them."""
    size, kept = math.ceil(len(values) * 2 / most), {0, len(values) - 1}
    for start in range(0, len(values), size):
        run = range(start, min(start + size, len(values)))
        kept |= {min(run, key=values.__getitem__), max(run, key=values.__getitem__)}
    return [(at, values[at]) for at in sorted(kept)]


def spread(places: Sequence[float], gap: float, limit: float) -> list[float]:
    """Moves labels apart, keeping their order and keeping them above `limit`."""
    order, moved = sorted(range(len(places)), key=places.__getitem__), list(places)
    for rank, at in enumerate(order):
        least = moved[order[rank - 1]] + gap if rank else -math.inf
        moved[at] = min(max(moved[at], least), limit - gap * (len(order) - 1 - rank))
    return moved
