"""A whole league, out to a file and in from one. Both pass through a temporary file."""

import codecs
import hashlib
from contextlib import ExitStack
from mmap import ACCESS_READ, mmap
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
from scorekeeper.common.refusal import Refusal
from scorekeeper.service.access import check_create_key
from scorekeeper.service.leagues import archives

routes = Routes("Leagues")
MAX_EXPORT_BYTES = 512 * 1024 * 1024


@routes.route("GET", f"{LEAGUE}/export", answer=JSON, token=ADMIN_TOKEN)
def export_league(league_id: str) -> Response:
    """Export the whole league, with every game's history, as a file to restore.

    It has no tokens. Treat it as opaque: its inner layout is the stored one, not the API's.
    """
    with ExitStack() as stack:
        file = stack.enter_context(TemporaryFile())
        archives.export_league(backend(), league_id, caller(), file)
        stack.pop_all()  # the response closes it
    headers = {
        "Content-Length": str(file.tell()),
        "Content-Disposition": f'attachment; filename="league-{league_id}.json"',
        "Cache-Control": NO_STORE,
    }
    file.seek(0)
    return Response(FileWrapper(file, 65_536), headers=headers, content_type=JSON)


@routes.route(
    "POST", f"{LEAGUES}/restore", body=JSON, body_limit=MAX_EXPORT_BYTES, reads_body=True,
    answer=CreatedLeague, status=201, token=CREATE_KEY,
)  # fmt: skip
def restore_league() -> Response:
    """Make a new league from an export, whole or not at all.

    It has a new id and new tokens, as do its games that have hands. Players and teams keep their
    ids. An `Idempotency-Key` here must be a random UUID.
    """
    count_creation()
    check_create_key(backend(), caller())
    with TemporaryFile() as file:
        retry = read_retry(_receive(file))
        # Not closed here: it goes when the last part that was read from it does.
        export = memoryview(mmap(file.fileno(), 0, access=ACCESS_READ))
    if bytes(export[:3]) == codecs.BOM_UTF8:
        export = export[3:]
    return created(archives.restore_league(backend(), export, retry), LEAGUES)


def _receive(file: IO[bytes]) -> str:
    """Returns the body's digest."""
    digest = hashlib.sha256()
    for piece in body_pieces(request, MAX_EXPORT_BYTES):
        digest.update(piece)
        file.write(piece)
    if not file.tell():
        raise Refusal("invalid_json", "This request needs an export as its body, and has none.")
    file.flush()
    return digest.hexdigest()
