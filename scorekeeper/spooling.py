"""Keeps a large upload in a temporary file, where it can be sliced as if it were in memory."""

import hashlib
import io
import logging
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from tempfile import TemporaryFile
from typing import IO, Any
from weakref import finalize

from scorekeeper.common.pacing import paced
from scorekeeper.common.refusal import Refusal

MAX_IN_MEMORY = 1024 * 1024
PIECE_BYTES = 256 * 1024
log = logging.getLogger(__name__)


class Spooled:
    """The bytes of a temporary file, which is closed once nothing refers to them."""

    def __init__(self, pieces: Iterable[bytes]) -> None:
        with needing_disk():
            self._file = TemporaryFile(buffering=0)  # noqa: SIM115
        finalize(self, self._file.close)
        for piece in pieces:
            with needing_disk():
                while piece:
                    piece = piece[self._file.write(piece) :]

    def __len__(self) -> int:
        return self._file.tell()

    def __getitem__(self, part: slice) -> bytes:
        start, end, _ = part.indices(len(self))
        return os.pread(self._file.fileno(), max(0, end - start), start)


Data = bytes | Spooled


def spool(pieces: Iterable[bytes]) -> Data:
    """Join some pieces: in memory if they are small, and otherwise on disk."""
    first, rest = bytearray(), paced(pieces)
    for piece in rest:
        first += piece
        if len(first) > MAX_IN_MEMORY:
            return Spooled(chain([bytes(first)], rest))
    return bytes(first)


def in_pieces(data: Data, overlap: int = 0) -> Iterator[bytes]:
    """Yield the data a piece at a time, with pauses. Each goes `overlap` bytes into the next."""
    for start in paced(range(0, len(data), PIECE_BYTES)):
        yield data[start : start + PIECE_BYTES + overlap]


def count_in(data: Data, text: bytes) -> int:
    return sum(piece.count(text) for piece in in_pieces(data, len(text) - 1))


def digest_of(data: Data) -> str:
    digest = hashlib.sha256()
    for piece in in_pieces(data):
        digest.update(piece)
    return digest.hexdigest()


def open_data(data: Data) -> IO[bytes]:
    """Return a file that reads the data, from a position of its own."""
    return io.BytesIO(data) if isinstance(data, bytes) else io.BufferedReader(_Reader(data))


class _Reader(io.RawIOBase):
    def __init__(self, data: Spooled) -> None:
        self._data, self._at = data, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        self._at = max(0, offset + (0, self._at, len(self._data))[whence])
        return self._at

    def readinto(self, buffer: Any) -> int:
        piece = self._data[self._at : self._at + len(buffer)]
        buffer[: len(piece)] = piece
        self._at += len(piece)
        return len(piece)


@contextmanager
def needing_disk() -> Iterator[None]:
    """Refuse the request for now, if a temporary file cannot be made or written."""
    try:
        yield
    except OSError as error:
        log.warning("A temporary file cannot be written: %s", error)
        detail = "The server has no room for a temporary file just now. Send this again shortly."
        raise Refusal("unavailable", detail) from None
