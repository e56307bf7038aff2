"""Gives each request an id, a client address, a rate check, CORS headers and a log line."""

import random
import re
import time
from collections.abc import Callable, Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from scorekeeper.api.edge.cors import Cors
from scorekeeper.api.edge.logs import Served
from scorekeeper.api.edge.rates import Rate
from scorekeeper.api.problems import REQUEST_ID, problem_response
from scorekeeper.config import Settings
from scorekeeper.rules.refusal import Refusal

_FIT_ID = re.compile(r"[\w.-]{1,64}", re.ASCII)
_NEVER_LIMITED = ("/healthz", "/readyz")
Observer = Callable[[Served], None]


class Edge:
    def __init__(self, app: WSGIApplication, settings: Settings, observers: list[Observer]) -> None:
        self._app, self._observers = app, observers
        self._proxies = settings.trusted_proxies
        self._cors = Cors(settings.cors_origins)
        self._rate = Rate(settings.rate_limit, "requests")

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        began = time.perf_counter()
        # Under gevent, a connection that always has a request waiting would starve the others.
        time.sleep(1e-6)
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
                self._rate.count(environ.get("REMOTE_ADDR", ""))
        except Refusal as refusal:
            return problem_response(refusal)(environ, start)
        return self._app(environ, start)


def _request_id(environ: WSGIEnvironment) -> str:
    given: str = environ.get("HTTP_X_REQUEST_ID", "")
    return given if given and _FIT_ID.fullmatch(given) else f"{random.getrandbits(64):016x}"


def _forwarded_address(environ: WSGIEnvironment, proxies: int) -> str:
    """Each proxy appends the address that it saw. Whatever is before those, a client wrote."""
    hops: list[str] = environ.get("HTTP_X_FORWARDED_FOR", "").split(",")
    seen = hops[-proxies].strip()[:64] if len(hops) >= proxies else ""
    return seen or str(environ.get("REMOTE_ADDR", ""))
