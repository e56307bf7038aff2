"""JSON that is too long to copy, such as a game with megabytes of hands.

Its one long list stays as the items that are already in memory, and is sent a piece at a time.
Many slow readers of such a game then share one copy of it.
"""

from collections.abc import Iterator, Sequence

from msgspec import Raw, json

from scorekeeper.common.pacing import pause

PIECE_BYTES = 256 * 1024
GAP = b"\0"  # JSON never holds this byte


class LongJson:
    """JSON text: `before`, then the `items` of a list with commas between them, then `after`."""

    def __init__(self, before: bytes, items: Sequence[Raw], after: bytes) -> None:
        self.before, self.items, self.after = before, items, after

    def __len__(self) -> int:
        between = sum(map(len, self.items)) + len(self.items) - 1
        return len(self.before) + between + len(self.after)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, LongJson) and vars(self) == vars(other)

    def __iter__(self) -> Iterator[bytes]:
        """Yield the text in pieces that cut no item, and let other requests run in between."""
        piece = bytearray(self.before)
        for position, item in enumerate(self.items):
            piece += b"," if position else b""
            piece += memoryview(item)
            if len(piece) >= PIECE_BYTES:
                yield bytes(piece)
                piece.clear()
                pause()
        yield bytes(piece) + self.after


Body = bytes | LongJson


def list_of(items: Sequence[Raw]) -> Sequence[Raw] | LongJson:
    """Return a list of rendered items, in a form that `encode` will not copy if it is long."""
    return items if sum(map(len, items)) <= PIECE_BYTES else LongJson(b"[", items, b"]")


def as_value(body: Body) -> Raw | LongJson:
    """Return rendered JSON in a form that `encode` takes as part of a larger value."""
    return Raw(body) if isinstance(body, bytes) else body


def encode(value: object) -> Body:
    """Encode a value, which may hold one `LongJson` anywhere."""
    found: list[LongJson] = []

    def leave_gap(inner: LongJson) -> Raw:
        found.append(inner)
        return Raw(GAP)

    text = json.encode(value, enc_hook=leave_gap)
    if not found:
        return text
    (inner,), (before, after) = found, text.split(GAP)
    return LongJson(before + inner.before, inner.items, inner.after + after)


def with_members(body: Body, **members: object) -> Body:
    """Add members to a rendered JSON object without parsing it."""
    more = b"," + json.encode(members)[1:]
    if isinstance(body, bytes):
        return body[:-1] + more
    return LongJson(body.before, body.items, body.after[:-1] + more)


def pieces_of(body: Body) -> Iterator[bytes]:
    """Yield any body in pieces of a bounded size, and let other requests run in between."""
    if isinstance(body, LongJson):
        yield from body
        return
    for start in range(0, len(body), PIECE_BYTES):
        yield body[start : start + PIECE_BYTES]
        pause()
