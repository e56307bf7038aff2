"""A whole league, out to a file and in from one. Neither is held in memory if it is large."""

import codecs
import sys
from contextlib import ExitStack
from tempfile import TemporaryFile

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
from scorekeeper.common.refusal import Refusal
from scorekeeper.config import Settings, variable
from scorekeeper.service.access import check_create_key
from scorekeeper.service.leagues import archives
from scorekeeper.spooling import Data, digest_of, needing_disk, spool

routes = Routes("Leagues")
MEGABYTE = 1024 * 1024
DEFAULT_LIMIT = Settings.restore_limit * MEGABYTE


@routes.route("GET", f"{LEAGUE}/export", answer=JSON, token=ADMIN_TOKEN)
def export_league(league_id: str) -> Response:
    """Export the whole league, with every game's history, as a file to restore.

    It has no tokens. Treat it as opaque: its inner layout is the stored one, not the API's.
    """
    with needing_disk(), ExitStack() as stack:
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
    data = _receive()
    first = len(codecs.BOM_UTF8) if data[:3] == codecs.BOM_UTF8 else 0
    export = JsonPart(lambda start, end: data[start:end], first, len(data))
    retry = read_retry(digest_of(data))
    return created(archives.restore_league(backend(), export, retry), LEAGUES)


def _receive() -> Data:
    limit = backend().settings.restore_limit * MEGABYTE or sys.maxsize
    try:
        data = spool(body_pieces(request, limit))
    except Refusal as refusal:
        if refusal.code == "too_large":
            refusal.detail += f" Whoever runs this server can raise {variable('restore_limit')}."
        raise
    if not data:
        raise Refusal("invalid_json", "This request needs an export as its body, and has none.")
    return data
