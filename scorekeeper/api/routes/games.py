"""A game as a whole: making and reading it, its tokens, its history and its stream."""

from collections.abc import Callable

from flask import Response

from scorekeeper.api import sse
from scorekeeper.api.game_writes import GAME, Write, game_write
from scorekeeper.api.middleware import count_creation
from scorekeeper.api.request import backend, caller, if_match, read_body, read_query
from scorekeeper.api.responses import (
    NO_STORE,
    PRIVATE,
    answer,
    created,
    game_answer,
    json_response,
    no_content,
    numbered_cursor,
    page_size,
    read_since,
)
from scorekeeper.api.routing import Routes
from scorekeeper.api.schemas.game import (
    CreatedGame,
    Game,
    GameChange,
    GameInput,
    GameTokens,
    RotationInput,
)
from scorekeeper.api.schemas.history import EventList, EventsQuery
from scorekeeper.common.ids import GameId
from scorekeeper.common.json import Json, without_none
from scorekeeper.common.refusal import Refusal
from scorekeeper.game.events import Change
from scorekeeper.game.setup import new_game, rescores
from scorekeeper.game.views import render_to_send
from scorekeeper.service.access import Right, check_create_key, precheck_game
from scorekeeper.service.backend import now
from scorekeeper.service.games import lifecycle, tokens
from scorekeeper.service.games.lifecycle import read_game, read_history
from scorekeeper.service.games.write import amend_game, undo_latest
from scorekeeper.service.idempotency import Retry
from scorekeeper.service.streams import open_game_stream

routes = Routes("Games")
GAMES = "/v1/games"
CREATE_KEY = "no token, unless the server has a create key"
_PLAYERS = [{"name": name} for name in ("Ada", "Ben", "Cy", "Di")]
_HAND = {"sides": [{"bid": 6, "tricks": 8}, {"bid": 5, "tricks": 5}]}


@routes.route(
    "POST", GAMES, body=GameInput, example={"players": _PLAYERS, "rules": {"target": 300}},
    answer=CreatedGame, status=201, token=CREATE_KEY,
)  # fmt: skip
def create_game() -> Response:
    """Start a game.

    Keep the tokens: there are no accounts. An `Idempotency-Key` here must be a random UUID.
    """
    count_creation()
    check_create_key(backend(), caller())
    return created(lifecycle.create_game(backend(), *read_body(GameInput)), GAMES)


@routes.route(
    "GET", GAME, answer=Game, token="any of the game's tokens", versioned=True, since=True
)
def get_game(game_id: GameId) -> Response:
    """Read a game, with its ledger."""
    return game_answer(game_id, lifecycle.read_document(backend(), game_id, caller()))


@game_write(
    routes, "PATCH", "", GameChange, example={"sides": [{"name": "Us"}]}, overwrites=rescores
)
def change_game(write: Write) -> Change | None:
    """Rename, abandon or resume a game, or correct its rules.

    Other rules or starting values rescore the game, and need `If-Match`. Rules by which a
    recorded hand could not have been played are 409.
    """
    return amend_game(write.game, write.body)


@routes.route("DELETE", GAME, status=204, token="the score token", versioned=True)
def delete_game(game_id: GameId) -> Response:
    """Erase a game and its history.

    A league's game needs the league's admin token.
    """
    precheck_game(backend(), game_id, caller(), Right.SCORE)
    lifecycle.delete_game(backend(), game_id, caller(), read_body(None)[1], if_match())
    return no_content()


@routes.route(
    "POST", "/v1/score", body=GameInput, example={"players": _PLAYERS, "hands": [_HAND]},
    answer=Game, stores=False,
)  # fmt: skip
def score_game() -> Response:
    """Score a game without storing it.

    The answer's `id` is `unsaved`.
    """
    game = new_game(GameId("unsaved"), read_body(GameInput)[0], now())
    return json_response(render_to_send(game), 200, PRIVATE)


token_routes = Routes("Games")


@token_routes.route("GET", f"{GAME}/tokens", answer=GameTokens, token="the score token")
def get_game_tokens(game_id: GameId) -> Response:
    """Fetch a game's tokens again."""
    return answer(tokens.read_tokens(backend(), game_id, caller()), cache=NO_STORE)


@token_routes.route(
    "POST", f"{GAME}/tokens", body=RotationInput, example={"roles": ["watch"]}, answer=GameTokens,
    token="the score token",
)  # fmt: skip
def rotate_game_tokens(game_id: GameId) -> Response:
    """Replace tokens, and close their streams.

    Needs an `Idempotency-Key`. If the answer is lost, the old token may repeat this one request
    for ten minutes.
    """
    body, retry = read_rotation(lambda: precheck_game(backend(), game_id, caller(), Right.SCORE))
    roles = body["roles"]
    if "games" in body:
        precheck_game(backend(), game_id, caller(), Right.SCORE)
        raise Refusal("invalid_request", '"games" goes only with a league\'s tokens.', ("games",))
    return answer(tokens.rotate_tokens(backend(), game_id, caller(), roles, retry), cache=NO_STORE)


def read_rotation(check_token: Callable[[], object]) -> tuple[Json, Retry]:
    """Read a request to replace tokens.

    A token that was just replaced may repeat a valid request, so the token is checked here only if
    the request is invalid.
    """
    try:
        body, retry = read_body(RotationInput)
        if retry is None:
            detail = "Replacing tokens needs an Idempotency-Key, in case the answer is lost."
            raise Refusal("invalid_header", detail)
    except Refusal:
        check_token()
        raise
    return body, retry


history_routes = Routes("History")
ANY_TOKEN = "any of the game's tokens"


@history_routes.route("GET", f"{GAME}/events", query=EventsQuery, answer=EventList, token=ANY_TOKEN)
def list_events(game_id: GameId) -> Response:
    """List a game's changes: what, when, and by which role."""
    game, _ = read_game(backend(), game_id, caller())
    query = read_query(EventsQuery)
    after = max(query["after"], numbered_cursor(query.get("cursor", "0")))
    items = read_history(backend(), game, after, page_size(query))
    last = items[-1]["version"] if items else game.version
    return answer(without_none(items=items, next=str(last) if last < game.version else None))


@history_routes.route("GET", f"{GAME}/stream", answer=sse.MEDIA_TYPE, token=ANY_TOKEN, since=True)
def stream_game(game_id: GameId) -> Response:
    """Follow a game, as Server-Sent Events.

    Each event is named `game`; its id is the version, and its data the whole game. The first comes
    at once, unless `Last-Event-ID` is the current version. A slow reader skips to the newest.

    With `since`, an event may instead be named `changes`. Its data is then a `GameChanges`,
    relative to the event before, or at first to `Last-Event-ID` or else to `since`.
    """
    stream = open_game_stream(backend(), game_id, caller(), sse.last_event_id(), read_since())
    return sse.event_stream("game", stream)


@game_write(history_routes, "POST", "/undo", overwrites=True)
def undo(write: Write) -> Change:
    """Take back the latest change that is not yet undone.

    Needs `If-Match`.
    """
    return undo_latest(write.locked)
