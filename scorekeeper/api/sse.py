"""A stream, as Server-Sent Events."""

from collections.abc import Iterator
from contextlib import ExitStack

import gevent
from flask import Response, request

from scorekeeper.api.answers import NO_STORE
from scorekeeper.service.streams import Stream

MEDIA_TYPE = "text/event-stream"
RECONNECT_MS = 2000


def last_event_id() -> int | None:
    seen = request.headers.get("Last-Event-ID", "").strip('" ')
    return int(seen) if seen.isascii() and seen.isdigit() and len(seen) < 10 else None


def event_stream(name: str, stream: Stream) -> Response:
    # X-Accel-Buffering keeps nginx from holding events back.
    headers = {"Cache-Control": NO_STORE, "X-Accel-Buffering": "no"}
    response = Response(_events(name.encode(), stream), headers=headers, content_type=MEDIA_TYPE)
    cleanup = ExitStack()
    cleanup.callback(stream.close)
    response.call_on_close(cleanup.close)
    if connection := request.environ.get("gunicorn.socket"):
        # A reader sends nothing more, so a readable socket is one that hung up.
        hang_up = gevent.get_hub().loop.io(connection.fileno(), 1)
        cleanup.callback(hang_up.close)

        def on_hang_up() -> None:
            hang_up.stop()
            gevent.spawn(stream.close)

        hang_up.start(on_hang_up)
    return response


def _events(name: bytes, stream: Stream) -> Iterator[bytes]:
    yield b"retry: %d\n\n" % RECONNECT_MS
    for document in stream:
        if document is None:
            yield b": heartbeat\n\n"
        else:
            yield b"event: %s\nid: %d\ndata: %s\n\n" % (name, document.version, document.json)
