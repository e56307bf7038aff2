"""Long loops that let a server attend to other requests."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

BETWEEN_PAUSES = 250

T = TypeVar("T")


def paced(items: Iterable[T], pause: Callable[[], None]) -> Iterator[T]:
    """Lets a server attend to others during a long loop."""
    for done, item in enumerate(items, 1):
        yield item
        if not done % BETWEEN_PAUSES:
            pause()
