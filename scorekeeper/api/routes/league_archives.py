"""A whole league, out to a file and in from one. Both pass through a temporary file."""

import codecs
import hashlib
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from tempfile import TemporaryFile
from typing import IO

from flask import Response, request
from werkzeug.wsgi import FileWrapper

from scorekeeper.api.middleware import count_creation
from scorekeeper.api.request import backend, body_pieces, caller, read_retry
from scorekeeper.api.responses import JSON, NO_STORE, created
from scorekeeper.api.routes.games import CREATE_KEY
from scorekeeper.api.routes.leagues import ADMIN_TOKEN, LEAGUE, LEAGUES
from scorekeeper.api.routing import Routes
from scorekeeper.api.schemas.league import CreatedLeague
from scorekeeper.common.json_parts import JsonPart
from scorekeeper.common.pacing import pause
from scorekeeper.common.refusal import Refusal
from scorekeeper.config import Settings, variable
from scorekeeper.service.access import check_create_key
from scorekeeper.service.leagues import archives

routes = Routes("Leagues")
log = logging.getLogger(__name__)
MEGABYTE = 1024 * 1024
DEFAULT_LIMIT = Settings.restore_limit * MEGABYTE


@routes.route("GET", f"{LEAGUE}/export", answer=JSON, token=ADMIN_TOKEN)
def export_league(league_id: str) -> Response:
    """Export the whole league, with every game's history, as a file to restore.

    It has no tokens. Treat it as opaque: its inner layout is the stored one, not the API's.
    """
    with _needing_disk(), ExitStack() as stack:
        file = stack.enter_context(TemporaryFile())
        archives.export_league(backend(), league_id, caller(), file)
        file.flush()
        stack.pop_all()  # the response closes it
    headers = {
        "Content-Length": str(file.tell()),
        "Content-Disposition": f'attachment; filename="league-{league_id}.json"',
        "Cache-Control": NO_STORE,
    }
    file.seek(0)
    return Response(FileWrapper(file, 65_536), headers=headers, content_type=JSON)


@routes.route(
    "POST", f"{LEAGUES}/restore", body=JSON, body_limit=DEFAULT_LIMIT, reads_body=True,
    answer=CreatedLeague, status=201, token=CREATE_KEY,
)  # fmt: skip
def restore_league() -> Response:
    """Make a new league from an export, whole or not at all.

    It has a new id and new tokens, as do its games that have hands. Players and teams keep their
    ids. An `Idempotency-Key` here must be a random UUID.
    """
    count_creation()
    check_create_key(backend(), caller())
    with _needing_disk(), TemporaryFile() as file:
        retry = read_retry(_receive(file))

        def read(start: int, end: int) -> bytes:
            return os.pread(file.fileno(), end - start, start)

        first = len(codecs.BOM_UTF8) if read(0, 3) == codecs.BOM_UTF8 else 0
        export = JsonPart(read, first, file.tell())
        return created(archives.restore_league(backend(), export, retry), LEAGUES)


@contextmanager
def _needing_disk() -> Iterator[None]:
    """Answer 503 if the temporary file cannot be made or written."""
    try:
        yield
    except OSError as error:
        log.warning("A temporary file cannot be written: %s", error)
        detail = "The server has no room for a temporary file just now. Send this again shortly."
        raise Refusal("unavailable", detail) from None


def _receive(file: IO[bytes]) -> str:
    """Copy the body to a file, and return its digest."""
    digest = hashlib.sha256()
    try:
        for piece in body_pieces(
            request, backend().settings.restore_limit * MEGABYTE or sys.maxsize
        ):
            digest.update(piece)
            file.write(piece)
            pause()
    except Refusal as refusal:
        if refusal.code == "too_large":
            refusal.detail += f" Whoever runs this server can raise {variable('restore_limit')}."
        raise
    if not file.tell():
        raise Refusal("invalid_json", "This request needs an export as its body, and has none.")
    file.flush()
    return digest.hexdigest()
