"""Remembers large rosters, seasons and games, so that a write seldom decodes one under its lock.

Each value is kept with a stamp that is stored in its row, and that no other state of the value can
have: a random number, or the stored text itself. Every use fetches the stamp and compares it. So
nothing here can be out of date, whoever else has written, and whether or not that was rolled back.
"""

import threading
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")


class _Kept(NamedTuple, Generic[T]):
    stamp: object
    value: T
    weight: int


class Remembered(Generic[T]):
    """Keeps the values that were used last, up to `max_weight`, or else the last one alone.

    A value is shared between requests, so it must never be changed.
    """

    def __init__(self, max_weight: int) -> None:
        self._max_weight = max_weight
        self._kept: dict[object, _Kept[T]] = {}
        self._lock = threading.Lock()

    def latest(self, key: object) -> tuple[object, T] | tuple[None, None]:
        """Return the stamp and the value that are kept under a key, which may be out of date."""
        with self._lock:
            if (found := self._kept.pop(key, None)) is None:
                return None, None
            self._kept[key] = found  # last in order, as the latest used
        return found.stamp, found.value

    def find(self, key: object, stamp: object) -> T | None:
        """Return the value that is kept under a key, if it has this stamp."""
        known, value = self.latest(key)
        return value if known == stamp else None

    def make_room(self, key: object, weight: int) -> None:
        """Drop what a new value will displace. Do so first, so that the two are not both held."""
        with self._lock:
            self._kept.pop(key, None)
            while self._kept and self._weight() + weight > self._max_weight:
                del self._kept[next(iter(self._kept))]

    def keep(self, key: object, stamp: object, value: T, weight: int) -> None:
        self.make_room(key, weight)
        with self._lock:
            self._kept[key] = _Kept(stamp, value, weight)

    def forget(self, key: object) -> None:
        with self._lock:
            self._kept.pop(key, None)

    def _weight(self) -> int:
        return sum(kept.weight for kept in self._kept.values())
