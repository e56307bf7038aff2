"""Saves memory where thousands of decoded records repeat the same few values."""

from collections.abc import Hashable
from typing import TypeVar

H = TypeVar("H", bound=Hashable)
MAX_KNOWN = 20_000


class Sharing:
    """Called with a value, it returns the first equal one that it was given.

    Give it only values that never change, and of which equal ones are alike in every way. Two
    moments with different offsets are equal, for example, and so are 1 and True.
    """

    def __init__(self) -> None:
        self._known: dict[Hashable, Hashable] = {}

    def __call__(self, value: H) -> H:
        if len(self._known) >= MAX_KNOWN:  # most of them are used only once
            self._known.clear()
        return self._known.setdefault(value, value)  # type: ignore[return-value]
