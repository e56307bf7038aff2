"""Gives each request an id, a client address, its limits, CORS headers and a log line.

All but the daily limit is plain WSGI, because Flask's hooks cost more. Each worker counts rates for
itself. Tokens are never cookies, so by default any origin may call.
"""

import random
import re
import time
from collections.abc import Callable, Collection, Iterable
from contextlib import ExitStack
from functools import lru_cache
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response, current_app, g, request

from scorekeeper.api.logs import Served
from scorekeeper.api.problems import REQUEST_ID, problem_response
from scorekeeper.common.refusal import RETRY_AFTER, Refusal, rate_limited
from scorekeeper.config import Settings
from scorekeeper.service.allowance import Allowance, AllowanceSpent
from scorekeeper.service.slow_work import begin_turn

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
        # A page's file must not vary by origin, or a copy that was fetched ahead is not used.
        if environ["PATH_INFO"].startswith("/static/"):
            return []
        origin = environ.get("HTTP_ORIGIN")
        allowed = "*" if "*" in self._origins else origin
        if not origin or allowed not in self._origins:
            return _VARY
        more = _PREFLIGHT if environ["REQUEST_METHOD"] == "OPTIONS" else _EXPOSED
        return [("Access-Control-Allow-Origin", str(allowed)), *more, *_VARY]


CREATIONS = "scorekeeper.creations"
WINDOW_SECONDS = 60


class Rate:
    def __init__(self, most: int, noun: str) -> None:
        self._most, self._noun = most, noun
        self._counts: dict[str, int] = {}
        self._ends = 0.0

    def count(self, address: str) -> None:
        if not self._most:
            return
        now = time.monotonic()
        if now >= self._ends:
            self._counts, self._ends = {}, now + WINDOW_SECONDS
        count = self._counts[address] = self._counts.get(address, 0) + 1
        if count > self._most:
            wait = int(self._ends - now) + 1
            detail = f"One address may make {self._most} {self._noun} a minute. Wait {wait} s."
            raise rate_limited(detail, wait)


def count_creation() -> None:
    current_app.extensions[CREATIONS].count(client_network())


_FIT_ID = re.compile(r"[\w.-]{1,64}", re.ASCII)
_WITH_PORT = re.compile(r"\[(.+)\](?::\d+)?|([\d.]+):\d+")
_NEVER_LIMITED = ("/healthz", "/readyz")
Observer = Callable[[Served], None]


def client_network() -> str:
    """Name the current request's client, as every limit counts it."""
    return network_of(request.remote_addr or "")


@lru_cache(maxsize=1024)
def network_of(text: str) -> str:
    """Return an address without its port or, for IPv6, its /64: one household has all of those."""
    if with_port := _WITH_PORT.fullmatch(text):  # as some proxies forward it
        text = with_port[1] or with_port[2]
    try:
        address = ip_address(text)
    except ValueError:
        return text
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)


class Middleware:
    def __init__(self, app: WSGIApplication, settings: Settings, observers: list[Observer]) -> None:
        self._app, self._observers = app, observers
        self._proxies = settings.trusted_proxies
        self._cors = Cors(settings.cors_origins)
        self._rate = Rate(settings.rate_limit, "requests")

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        began = time.perf_counter()
        # Under gevent, a connection that always has a request waiting would starve the others.
        time.sleep(1e-6)
        begin_turn()
        request_id = environ[REQUEST_ID] = _request_id(environ)
        if self._proxies:
            environ["REMOTE_ADDR"] = _forwarded_address(environ, self._proxies)
        added = [("X-Request-Id", request_id), ("X-Content-Type-Options", "nosniff")]
        added += self._cors.headers(environ)

        def start(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            served = Served(environ, request_id, status[:3], time.perf_counter() - began)
            for observe in self._observers:
                observe(served)
            return start_response(status, headers + added, exc_info)

        try:
            if environ.get("PATH_INFO") not in _NEVER_LIMITED:
                self._rate.count(network_of(environ.get("REMOTE_ADDR", "")))
        except Refusal as refusal:
            return problem_response(refusal)(environ, start)
        return self._app(environ, start)


def _request_id(environ: WSGIEnvironment) -> str:
    given: str = environ.get("HTTP_X_REQUEST_ID", "")
    return given if given and _FIT_ID.fullmatch(given) else f"{random.getrandbits(64):016x}"


def _forwarded_address(environ: WSGIEnvironment, proxies: int) -> str:
    """Return the client's address, as the trusted proxies report it.

    Each proxy appends the address that it saw. Whatever is before those, a client wrote.
    """
    hops: list[str] = environ.get("HTTP_X_FORWARDED_FOR", "").split(",")
    seen = hops[-proxies].strip()[:64] if len(hops) >= proxies else ""
    return seen or str(environ.get("REMOTE_ADDR", ""))


# Reading and deleting are always allowed.
_CHARGED_METHODS = ("POST", "PUT", "PATCH")


def charge_requests(app: Flask, allowance: Allowance) -> None:
    """Add the hooks that charge each request's writes to its address's daily limit."""

    @app.before_request
    def begin() -> None:
        if request.method in _CHARGED_METHODS:
            g.charging = ExitStack()
            g.charging.enter_context(allowance.charging(client_network()))

    @app.teardown_request
    def end(_error: BaseException | None) -> None:
        if charging := g.pop("charging", None):
            charging.close()

    @app.errorhandler(AllowanceSpent)
    def refuse(spent: AllowanceSpent) -> Response:
        refusal = Refusal("rate_limited", f"{spent} The count starts again at midnight UTC.")
        refusal.members[RETRY_AFTER] = spent.seconds_left
        return problem_response(refusal)
