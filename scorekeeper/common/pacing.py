"""Lets a server attend to other requests during a long loop.

A worker runs one request at a time until that request waits for something. The pure packages have
no clock, so they call `pause`, and the service says with `use_pause` what that does.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

_step_aside: Callable[[], None] | None = None


def use_pause(step_aside: Callable[[], None]) -> None:
    """Set what `pause` does in this process."""
    global _step_aside
    _step_aside = step_aside


def pause() -> None:
    """Give other requests a turn, if one is due. It is cheap, so call it freely."""
    if _step_aside:
        _step_aside()


def paced(items: Iterable[T]) -> Iterator[T]:
    """Yield the items, giving other requests their turns in between."""
    for item in items:
        yield item
        pause()
