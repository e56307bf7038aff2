"""Remembers what large stored texts decode to, so that a write seldom decodes one under its lock.

The text is always fetched and compared, which takes a tenth of the time. So nothing here can be
out of date, whoever else has written, and whether or not that write was rolled back.
"""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")
MIN_CHARACTERS = 32 * 1024  # a shorter text is decoded in a few milliseconds


class Decoded(Generic[T]):
    """Keeps the latest texts, up to `max_characters` or else the last alone, with their values.

    A value is shared between requests, so it must never be changed.
    """

    def __init__(self, decode: Callable[[str], T], max_characters: int) -> None:
        self._decode, self._max_characters = decode, max_characters
        self._kept: dict[object, tuple[str, T]] = {}
        self._lock = threading.Lock()

    def value_of(self, key: object, text: str) -> T:
        """Decode the text that is now stored under a key, unless it is the same as last time."""
        if len(text) < MIN_CHARACTERS:
            return self._decode(text)
        with self._lock:
            found = self._kept.pop(key, None)
        if found is None or found[0] != text:
            found = None  # freed before its successor is built
            found = text, self._decode(text)
        with self._lock:
            self._kept[key] = found
            while len(self._kept) > 1 and self._characters() > self._max_characters:
                del self._kept[next(iter(self._kept))]
        return found[1]

    def passing_value_of(self, key: object, text: str) -> T:
        """Do as `value_of` does, but keep nothing new. This is for a pass over many texts."""
        found = self._kept.get(key)
        return found[1] if found and found[0] == text else self._decode(text)

    def forget(self, key: object) -> None:
        with self._lock:
            self._kept.pop(key, None)

    def _characters(self) -> int:
        return sum(len(text) for text, _ in self._kept.values())
