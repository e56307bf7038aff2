"""A game's changes: reading them, following them, and taking them back."""

from flask import Response

from scorekeeper.api import sse
from scorekeeper.api.answers import answer
from scorekeeper.api.calls import backend, caller, read_query
from scorekeeper.api.paging import numbered_cursor, page_size
from scorekeeper.api.routing import Routes
from scorekeeper.api.schemas.history import EventList, EventsQuery
from scorekeeper.api.writes import GAME, Write, game_write
from scorekeeper.game.changes import Change
from scorekeeper.game.pages import present
from scorekeeper.service import edits
from scorekeeper.service.games import read_game, read_history
from scorekeeper.service.streams import follow_game

routes = Routes("History")
ANY_TOKEN = "any of the game's tokens"


@routes.route("GET", f"{GAME}/events", query=EventsQuery, answer=EventList, token=ANY_TOKEN)
def list_events(game_id: str) -> Response:
    """List a game's changes: what, when, and by which role."""
    game, _ = read_game(backend(), game_id, caller())
    query = read_query(EventsQuery)
    after = max(query["after"], numbered_cursor(query.get("cursor", "0")))
    items = read_history(backend(), game, after, page_size(query))
    last = items[-1]["version"] if items else game.version
    return answer(present(items=items, next=str(last) if last < game.version else None))


@routes.route("GET", f"{GAME}/stream", answer=sse.MEDIA_TYPE, token=ANY_TOKEN)
def stream_game(game_id: str) -> Response:
    """Follow a game, as Server-Sent Events.

    Each event is named `game`; its id is the version, and its data the whole game. The first comes
    at once, unless `Last-Event-ID` is the current version. A slow reader skips to the newest.
    """
    return sse.event_stream("game", follow_game(backend(), game_id, caller(), sse.last_event_id()))


@game_write(routes, "POST", "/undo", overwrites=True)
def undo(write: Write) -> Change:
    """Take back the latest change that is not yet undone.

    Needs `If-Match`.
    """
    return edits.undo(write.locked)
