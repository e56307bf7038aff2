"""Lets a long search for pairings run while no lock is held.

Pairing a large field can take seconds. The service first draws without allowing long searches. If
one is needed, it lets go of its lock, draws there, and runs its write again, which finds the
answers waiting. An answer depends only on who is to be paired, so it is still good if other
results have come in meanwhile.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar, TypeVarTuple

T = TypeVar("T")
Args = TypeVarTuple("Args")
QUICK_STEPS = 5_000  # pairs to weigh: a few hundredths of a second


class LongSearch(Exception):
    """A search would take too long to make under a lock."""


class Searches:
    """The answers that one request has found so far."""

    def __init__(self) -> None:
        self._found: list[tuple[object, Any]] = []
        self._steps_left: int | None = None
        self.were_long = False

    @contextmanager
    def in_use(self, may_be_long: bool) -> Iterator[None]:
        """Keep the answers of the searches that are made in this block, and use those it has."""
        self._steps_left = None if may_be_long else QUICK_STEPS
        token = _CURRENT.set(self)
        try:
            yield
        finally:
            _CURRENT.reset(token)

    def answer(self, steps: int, find: Callable[[*Args], T], *args: *Args) -> T:
        question = (find, args)
        for asked, found in self._found:
            if asked == question:
                known: T = found
                return known
        if self._steps_left is not None:
            self._steps_left -= steps
            if self._steps_left < 0:
                self.were_long = True
                raise LongSearch
        self._found.append((question, new := find(*args)))
        return new


_CURRENT: ContextVar[Searches | None] = ContextVar("searches", default=None)


def search(steps: int, find: Callable[[*Args], T], *args: *Args) -> T:
    """Return `find(*args)`, which weighs about `steps` pairs and must not change its arguments."""
    searches = _CURRENT.get()
    return searches.answer(steps, find, *args) if searches else find(*args)
