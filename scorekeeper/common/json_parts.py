"""Splits a large JSON file into its parts without decoding it, a little at a time.

A decoder reads a whole file in one step, during which a worker serves nobody, and tiny items take
many times their own size to hold. Here each part is found, counted and decoded on its own.
"""

from collections.abc import Callable, Iterator
from functools import cache
from typing import TYPE_CHECKING, TypeVar

from msgspec import DecodeError, json

from scorekeeper.common.pacing import paced, pause

if TYPE_CHECKING:
    import regex

MAX_PART_BYTES = 64 * 1024 * 1024
MAX_TOKENS = 200_000  # strings, commas and opening brackets in a part that is decoded whole
MAX_DEPTH = 64
WINDOW_BYTES = 32 * 1024  # which takes a few milliseconds to search
T = TypeVar("T")

_TEXT = rb'(?:[^"\\]++|\\.)*+'
_STRING = rb'"%s"' % _TEXT


def _whole_values(depth: int, stop_at: bytes = b"") -> bytes:
    """Return a pattern for anything up to a bracket that does not close within `depth` levels."""
    nested = rb"|[\[{]%s[\]}]" % _whole_values(depth - 1) if depth else b""
    return rb'(?:[^"\[\]{}%s]++|%s%s)*+' % (stop_at, _STRING, nested)


_TO_COMMA, _TO_BRACKET, _TO_QUOTE = _whole_values(10, b","), _whole_values(10), _TEXT
_TOKEN, _NAME = rb"%s|[,\[{]" % _STRING, rb"\s*+(%s)\s*+:" % _STRING


@cache
def _compiled(pattern: bytes) -> "regex.Pattern[bytes]":
    import regex  # only a worker that restores a league pays for it

    return regex.compile(pattern, regex.DOTALL)


class JsonPart:
    """One JSON value, between two offsets of a file. `read(start, end)` returns its bytes."""

    __slots__ = ("_end", "_read", "_start")

    def __init__(self, read: Callable[[int, int], bytes], start: int, end: int) -> None:
        self._read, self._start, self._end = read, start, end

    @property
    def size(self) -> int:
        return self._end - self._start

    def decode(self, kind: type[T], max_tokens: int = MAX_TOKENS) -> T:
        """Decode the part, if it is small enough to hold."""
        if self.size > MAX_PART_BYTES:
            raise DecodeError(f"it has more than {MAX_PART_BYTES:,} bytes")
        data = self._read(self._start, self._end)
        for number, _ in enumerate(
            paced(_compiled(_TOKEN).finditer(data)) if len(data) > max_tokens else ()
        ):
            if number == max_tokens:
                raise DecodeError(f"it has more than {max_tokens:,} values")
        return json.decode(data, type=kind)

    def items(self, most: int | None = None) -> Iterator["JsonPart"]:
        """Yield the items of a list, and refuse it as soon as it has more than `most`."""
        for number, (start, end) in enumerate(self._pieces(b"[", b"]", "a list")):
            if number == most:
                raise DecodeError(f"it has more than {most:,} items")
            yield JsonPart(self._read, start, end)

    def members(self, most: int = 100) -> dict[str, "JsonPart"]:
        """Return the members of an object, by name."""
        found = {}
        for number, (start, end) in enumerate(self._pieces(b"{", b"}", "an object")):
            name = _compiled(_NAME).match(self._read(start, min(end, start + 1024)))
            if not name or number == most:
                raise DecodeError(f"it has a field with no name, or more than {most} fields")
            found[json.decode(name[1], type=str)] = JsonPart(self._read, start + name.end(), end)
        return found

    def _pieces(self, opener: bytes, closer: bytes, what: str) -> Iterator[tuple[int, int]]:
        """Yield the offsets of what lies between the outer brackets and their commas."""
        first = start = self._skip_space(self._start) + 1
        if start > self._end or self._read(start - 1, start) != opener:
            raise DecodeError(f"its JSON is malformed, or is not {what}")
        for at, mark in self._outer_marks(start):
            is_empty = mark == closer and start == first and self._skip_space(start) == at
            if not is_empty:
                yield start, at
            start = at + 1
            if mark != b",":
                if mark != closer or self._skip_space(start) < self._end:
                    raise DecodeError(f"its JSON is malformed at byte {start:,}")
                return
        raise DecodeError("its JSON is truncated")

    def _outer_marks(self, at: int) -> Iterator[tuple[int, bytes]]:
        """Yield each comma and closing bracket that is in no string and no inner value."""
        depth, in_string, window, offset = 0, False, b"", at
        while at < self._end:
            # Two bytes are always in sight, so that an escape is never cut in half.
            if at + 2 > offset + len(window):
                window, offset = self._read(at, min(self._end, at + WINDOW_BYTES)), at
            pause()
            skip = _TO_QUOTE if in_string else _TO_BRACKET if depth else _TO_COMMA
            skipped = _compiled(skip).match(window, at - offset)
            assert skipped, "each pattern matches nothing at least"
            at, mark = offset + skipped.end(), window[skipped.end() : skipped.end() + 1]
            if not mark or (mark == b"\\" and at + 1 < self._end):
                continue
            if mark == b'"':
                in_string = not in_string
            elif mark in b"[{":
                if (depth := depth + 1) > MAX_DEPTH:
                    raise DecodeError(f"it is nested more than {MAX_DEPTH} deep")
            elif depth:
                depth -= 1
            else:
                yield at, mark
            at += 1

    def _skip_space(self, at: int) -> int:
        """Return the offset of the next byte that is not white space."""
        while window := self._read(at, min(self._end, at + 256)):
            rest = window.lstrip()
            at += len(window) - len(rest)
            if rest:
                break
            pause()
        return at
