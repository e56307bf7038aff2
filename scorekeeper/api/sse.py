"""A stream, as Server-Sent Events."""

import socket
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from itertools import chain

import gevent
from flask import Response, request

from scorekeeper.api.fields import read_digits
from scorekeeper.api.responses import NO_STORE
from scorekeeper.common.long_json import PIECE_BYTES, pieces_of
from scorekeeper.service.streams import Stream

MEDIA_TYPE = "text/event-stream"
RECONNECT_MS = 2000
MAX_UNSENT_BYTES = 16_384
_READABLE = 1


def last_event_id() -> int | None:
    return read_digits(request.headers.get("Last-Event-ID", "").strip('" '))


def event_stream(name: str, stream: Stream) -> Response:
    # X-Accel-Buffering keeps nginx from holding events back.
    headers = {"Cache-Control": NO_STORE, "X-Accel-Buffering": "no"}
    response = Response(_events(name.encode(), stream), headers=headers, content_type=MEDIA_TYPE)
    cleanup = ExitStack()
    cleanup.callback(stream.close)
    response.call_on_close(cleanup.close)
    if connection := request.environ.get("gunicorn.socket"):
        _limit_backlog(connection)
        cleanup.callback(_on_hang_up(connection, stream.close))
    return response


def _limit_backlog(connection: socket.socket) -> None:
    """Limit what the kernel holds unsent for this reader.

    The kernel would queue megabytes of old versions for a slow reader, ahead of the newest.
    """
    if hasattr(socket, "TCP_NOTSENT_LOWAT"):
        with suppress(OSError):
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, MAX_UNSENT_BYTES)


def _on_hang_up(connection: socket.socket, act: Callable[[], None]) -> Callable[[], None]:
    """Call `act` when the reader hangs up, and return a function that stops watching.

    A reader sends nothing more, so a socket that becomes readable has hung up.
    """
    watcher = gevent.get_hub().loop.io(connection.fileno(), _READABLE)

    def hung_up() -> None:
        watcher.stop()
        gevent.spawn(act)

    watcher.start(hung_up)
    return watcher.close


def _events(name: bytes, stream: Stream) -> Iterator[bytes]:
    yield b"retry: %d\n\n" % RECONNECT_MS
    for message in stream:
        if message is None:
            yield b": heartbeat\n\n"
        else:
            event = b"changes" if message.is_partial else name
            head, data = b"event: %s\nid: %d\ndata: " % (event, message.version), message.json
            if isinstance(data, bytes) and len(data) <= PIECE_BYTES:
                yield b"%s%s\n\n" % (head, data)
            else:  # the server would copy the whole of it twice, and let nobody else run
                yield from chain([head], pieces_of(data), [b"\n\n"])
            yield b""  # the server keeps the last piece while it waits: a game for each stream
