"""gunicorn's gevent worker, with timeouts, problem documents, housekeeping and a quick stop.

Importing this module must not load the app, so its modules are imported inside the methods.
"""

import gc
import logging
import socket
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any

import gevent
from gunicorn import util
from gunicorn.http import errors, wsgi
from gunicorn.workers.ggevent import GeventWorker

from scorekeeper.server.master import patch_worker
from scorekeeper.server.memory import map_large_blocks, trim_after_request

STALLED_SECONDS = 60  # for a client to send or take more of a body
# New objects between collections. At Python's 700, nearly every write would pay for one.
GC_THRESHOLD = 5_000
JOBS_AFTER_SECONDS = 0.1  # so that a request that is waiting for the start goes first
MAX_JOINED_BYTES = 65_536  # of a body that is sent in one piece with its headers
log = logging.getLogger(__name__)


class _Response(wsgi.Response):  # type: ignore[misc]
    """Sends a small answer in one piece. gunicorn would give its headers a packet of their own."""

    headers_sent: bool

    def write(self, body: bytes) -> None:
        is_whole = self.response_length == len(body) <= MAX_JOINED_BYTES
        if self.headers_sent or self._omits_body or not is_whole:
            super().write(body)
            return
        lines = [*self.default_headers(), *(f"{name}: {text}\r\n" for name, text in self.headers)]
        whole = "".join(lines).encode("latin-1") + b"\r\n" + body
        self.headers_sent, self.sent = True, len(body)
        self.sock.sendall(whole)


def _trim_gunicorn(settings: Any) -> None:
    """Have gunicorn use `_Response`, and not work out for each request what stays the same."""
    environ, date_of = wsgi.base_environ(settings), lru_cache(maxsize=1)(util.http_date)
    wsgi.Response = _Response
    wsgi.base_environ = lambda _settings: environ.copy()
    util.http_date = lambda: date_of(int(time.time()))


class Worker(GeventWorker):  # type: ignore[misc]
    in_flight = 0

    def patch(self) -> None:
        """Patch what the master left alone, and wrap the listening sockets.

        gunicorn would patch everything again, which registers gevent's fork hooks twice.
        """
        patch_worker()
        self.sockets: list[Any] = [socket.socket(fileno=s.sock.detach()) for s in self.sockets]

    def run(self) -> None:
        self.backend = self.wsgi.extensions["scorekeeper"]
        # A debugging aid, which would keep a copy of a stack for each connection.
        gevent.config.track_greenlet_tree = False
        # What is loaded by now stays for good. Looking through it would only lengthen each pause.
        gc.freeze()
        gc.set_threshold(GC_THRESHOLD)
        map_large_blocks()
        _trim_gunicorn(self.cfg)
        self._start_jobs()
        super().run()

    def handle(self, listener: Any, client: socket.socket, addr: Any) -> None:
        """Serve one connection until it closes."""
        if hasattr(socket, "TCP_USER_TIMEOUT"):
            # Or Linux would go on sending heartbeats to a vanished phone for a quarter of an hour.
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, STALLED_SECONDS * 1000)
        super().handle(listener, client, addr)

    @contextmanager
    def timeout_ctx(self) -> Iterator[None]:
        """Surround the wait for a request. A connection that breaks meanwhile is just closed."""
        with suppress(OSError), super().timeout_ctx():
            yield

    def handle_request(self, listener: Any, req: Any, client: socket.socket, addr: Any) -> None:
        """Serve one request, and raise StopIteration to have gunicorn close the connection."""
        client.settimeout(STALLED_SECONDS)
        self.in_flight += 1
        began, closing = time.monotonic(), False
        try:
            super().handle_request(listener, req, client, addr)
        except StopIteration:
            closing = True
        except OSError:  # the client stalled or vanished
            raise StopIteration from None
        finally:
            self.in_flight -= 1
            trim_after_request(began)
        if not self._discard_unread(req.body) or closing:
            raise StopIteration
        client.settimeout(None)  # between requests, only the keep-alive time runs

    def _discard_unread(self, body: Any) -> bool:
        """Read and drop the rest of the body, and return whether its end was reached.

        gunicorn would take a refused upload a kilobyte at a time, and let nobody else run. Or it
        would close on it, and the sender would get a reset in place of the refusal.
        """
        if getattr(body.reader, "length", None) == 0:  # as nearly always
            return True
        deadline = time.monotonic() + STALLED_SECONDS
        with suppress(OSError, errors.ParseException):
            while not body.failed and time.monotonic() < deadline:
                if not body.read(65_536):
                    return True
                time.sleep(1e-6)
        return False

    def handle_error(self, req: Any, client: socket.socket, addr: Any, exc: BaseException) -> None:
        """Answer a request that never reached the app with a problem document.

        gunicorn would answer in HTML, and log the request line, which may hold a token.
        """
        from scorekeeper.api.problems import problem_response
        from scorekeeper.common.refusal import Refusal

        if isinstance(exc, errors.LimitRequestLine):
            most = self.cfg.limit_request_line
            refusal = Refusal("address_too_long", f"A request line can have at most {most} bytes.")
        elif isinstance(exc, errors.LimitRequestHeaders):
            most, size = self.cfg.limit_request_fields, self.cfg.limit_request_field_size
            detail = f"A request can have at most {most} headers, of {size} bytes each."
            refusal = Refusal("headers_too_large", detail)
        elif type(exc).__module__ == errors.__name__:
            refusal = Refusal("bad_request", f"That is not valid HTTP: {type(exc).__name__}.")
        else:
            log.error("A request failed", exc_info=exc)
            refusal = Refusal("internal_error", "The server failed. That is our fault.")
        answer = problem_response(refusal)
        head = f"HTTP/1.1 {answer.status}\r\nConnection: close\r\n{answer.headers}"
        with suppress(OSError):
            client.sendall(head.encode() + answer.get_data())

    def handle_exit(self, sig: int, frame: Any) -> None:
        super().handle_exit(sig, frame)
        gevent.spawn(self._stop)

    # Ctrl-C too lets the requests in flight finish.
    handle_quit = handle_exit

    def _stop(self) -> None:
        """End the streams, let the requests in flight finish, and exit.

        gunicorn would wait for every stream and idle connection, until it killed the worker.
        """
        if hasattr(self, "backend"):
            self.backend.hub.close()
            deadline = time.monotonic() + self.cfg.graceful_timeout - 1
            while self.in_flight and time.monotonic() < deadline:
                time.sleep(0.02)
            if not self.in_flight:
                self.backend.close()
        sys.exit(0)

    def _start_jobs(self) -> None:
        from scorekeeper.service.startup import JOBS, keep_running

        for job in JOBS:
            gevent.spawn_later(JOBS_AFTER_SECONDS, keep_running, job, self.backend)
