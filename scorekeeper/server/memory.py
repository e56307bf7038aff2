"""Keeps a worker from holding on to the memory that one large request needed.

glibc keeps what is freed in the middle of its heap, and after the first large block it cuts later
ones from that heap too. With another C library, these functions do nothing.
"""

import ctypes
import time

LARGE_BLOCK_BYTES = 512 * 1024
LONG_REQUEST_SECONDS = 0.04
MIN_SECONDS_BETWEEN_TRIMS = 0.1
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from malloc.h

_libc = ctypes.CDLL(None)
_is_glibc = hasattr(_libc, "malloc_trim")
_next_trim = 0.0


def map_large_blocks() -> None:
    """Give each large block pages of its own, which go back to the system when it is freed."""
    if _is_glibc:
        _libc.mallopt(_M_MMAP_THRESHOLD, LARGE_BLOCK_BYTES)
        _libc.mallopt(_M_TRIM_THRESHOLD, 4 * LARGE_BLOCK_BYTES)


def trim_after_request(began: float) -> None:
    """Give the heap's free pages back to the system, if a request took long enough to use many."""
    global _next_trim
    ended = time.monotonic()
    if _is_glibc and ended - began > LONG_REQUEST_SECONDS and ended > _next_trim:
        _libc.malloc_trim(0)
        # However large the heap is, trimming takes at most a fiftieth of the worker's time.
        _next_trim = ended + max(MIN_SECONDS_BETWEEN_TRIMS, 50 * (time.monotonic() - ended))
