"""CORS. Tokens are never cookies, so by default any origin may call."""

from collections.abc import Collection
from wsgiref.types import WSGIEnvironment

_EXPOSED = [
    (
        "Access-Control-Expose-Headers",
        "ETag, Location, Retry-After, X-Request-Id, Content-Disposition",
    )
]
_PREFLIGHT = [
    ("Access-Control-Allow-Methods", "GET, HEAD, POST, PUT, PATCH, DELETE"),
    (
        "Access-Control-Allow-Headers",
        "Authorization, Cache-Control, Content-Type, Idempotency-Key, If-Match, If-None-Match, "
        "Last-Event-ID, X-Request-Id",
    ),
    ("Access-Control-Max-Age", "86400"),
]
_VARY = [("Vary", "Origin")]


class Cors:
    def __init__(self, origins: Collection[str]) -> None:
        self._origins = origins

    def headers(self, environ: WSGIEnvironment) -> list[tuple[str, str]]:
        origin = environ.get("HTTP_ORIGIN")
        allowed = "*" if "*" in self._origins else origin
        if not origin or allowed not in self._origins:
            return _VARY
        more = _PREFLIGHT if environ["REQUEST_METHOD"] == "OPTIONS" else _EXPOSED
        return [("Access-Control-Allow-Origin", str(allowed)), *more, *_VARY]
