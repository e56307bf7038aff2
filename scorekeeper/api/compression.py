"""Decides whether an answer is sent gzipped.

An answer that holds a secret never is. Someone who can put text beside the secret, such as a
player's name, could otherwise guess it from the answer's length.
"""

import re
from functools import lru_cache

from werkzeug.http import parse_accept_header

from scorekeeper.common.gzipped import gzip_with_pauses, is_gzipped, unpack

MIN_GZIPPED_BYTES = 256
_TOKEN = re.compile(rb'_[0-9a-f]{32}"')
VARY = ("Vary", "Accept-Encoding")
_PLAIN, _GZIPPED = [VARY], [VARY, ("Content-Encoding", "gzip")]


def encode(body: bytes, accept_encoding: str) -> tuple[bytes, list[tuple[str, str]]]:
    """Return a body as it is to be sent, and the headers that say how.

    A game comes gzipped from its row, and then needs no work. It holds no token. Any other body
    is searched for one, in case its route forgot to mark it `no-store`.
    """
    if not _accepts_gzip(accept_encoding):
        return unpack(body), _PLAIN
    if is_gzipped(body):
        return body, _GZIPPED
    if len(body) < MIN_GZIPPED_BYTES or _TOKEN.search(body):
        return body, _PLAIN
    return gzip_with_pauses(body), _GZIPPED


@lru_cache(maxsize=32)
def _accepts_gzip(header: str) -> bool:
    return parse_accept_header(header).quality("gzip") > 0
