"""Compressing with gzip, for stored values and for answers.

A stored value is either plain or one ordinary gzip member, which any gzip tool can read. Its first
two bytes say which, since neither JSON nor our MessagePack can begin with gzip's.
"""

import zlib
from collections.abc import Iterable, Iterator

from scorekeeper.common.pacing import paced

# The quickest level. It makes a game a sixth of its size, in a third of the usual level's time.
LEVEL = 1
PIECE_BYTES = 65_536
# A write compresses under its lock, where it cannot pause. This much takes a few milliseconds.
MAX_PACKED_BYTES = 512 * 1024
_GZIP_FORMAT = 16 + zlib.MAX_WBITS


def is_gzipped(value: bytes) -> bool:
    return value[:2] == b"\x1f\x8b"


def pack(plain: bytes) -> bytes:
    """Return a value as it is stored: gzipped, unless that saves nothing or would take long."""
    if len(plain) > MAX_PACKED_BYTES:
        return plain
    return min(plain, zlib.compress(plain, LEVEL, _GZIP_FORMAT), key=len)


def unpack(value: bytes) -> bytes:
    """Return the plain form of a value. A damaged one raises `zlib.error`."""
    return zlib.decompress(value, _GZIP_FORMAT) if is_gzipped(value) else value


def gzip_with_pauses(plain: bytes) -> bytes:
    """Compress a value of any size, and let other requests run meanwhile."""
    return b"".join(gzip_pieces([plain]))


def gzip_pieces(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """Compress a value that comes in pieces, and let other requests run meanwhile."""
    compressor = zlib.compressobj(LEVEL, wbits=_GZIP_FORMAT)
    for piece in pieces:
        for start in paced(range(0, len(piece), PIECE_BYTES)):
            yield compressor.compress(piece[start : start + PIECE_BYTES])
    yield compressor.flush()


def unpack_with_pauses(gzipped: bytes) -> bytearray:
    """Decompress a value of any size, without a second copy, and let other requests run."""
    decompressor, plain, step = zlib.decompressobj(_GZIP_FORMAT), bytearray(), PIECE_BYTES // 16
    for at in paced(range(0, len(gzipped), step)):
        plain += decompressor.decompress(gzipped[at : at + step])
    return plain
