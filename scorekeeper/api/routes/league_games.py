"""A league's games."""

from datetime import UTC, datetime, timedelta

from flask import Response, request

from scorekeeper.api.request import backend, caller, read_query
from scorekeeper.api.responses import (
    NO_STORE,
    answer,
    cursor_numbers,
    no_content,
    page_size,
    with_etag,
)
from scorekeeper.api.routes.leagues import (
    ADMIN_TOKEN,
    ANY_TOKEN,
    LEAGUE,
    SCORE_TOKEN,
    added,
    precheck_token,
    read_call,
)
from scorekeeper.api.routing import Routes
from scorekeeper.api.schemas.league_game import (
    LeagueGame,
    LeagueGameChange,
    LeagueGameInput,
    LeagueGameList,
)
from scorekeeper.api.schemas.league_queries import LeagueGamesQuery, filter_of
from scorekeeper.common.ids import GameId
from scorekeeper.common.json import without_none
from scorekeeper.league.result_index import Order
from scorekeeper.service.access import Right
from scorekeeper.service.leagues import games, queries

routes = Routes("League games")
GAMES = f"{LEAGUE}/games"
GAME = f"{GAMES}/<id:game_id>"
_CURSOR_EPOCH = datetime(1800, 1, 1, tzinfo=UTC)
_FINAL_SCORE = {
    "sides": [{"name": "Aces", "final_total": 512}, {"name": "Kings", "final_total": 340}]
}


@routes.route(
    "POST", GAMES, body=LeagueGameInput, example=_FINAL_SCORE, answer=LeagueGame, status=201,
    token=SCORE_TOKEN,
)  # fmt: skip
def add_league_game(league_id: str) -> Response:
    """Start a game, report a final score, or bring in a game from outside.

    A game with hands is scored under `/v1/games`, with its own tokens or the league's.
    """
    call, (body, outside) = read_call(league_id, Right.SCORE, LeagueGameInput)
    made = games.submit_game(call, body, outside)
    return added(made, request.path, NO_STORE)


@routes.route("GET", GAMES, query=LeagueGamesQuery, answer=LeagueGameList, token=ANY_TOKEN)
def list_league_games(league_id: str) -> Response:
    """List a league's games, newest first."""
    row, query = precheck_token(league_id), read_query(LeagueGamesQuery)
    before = _read_cursor(query["cursor"]) if "cursor" in query else None
    only, most = filter_of(query), page_size(query)
    items, last = queries.list_games(backend(), row, only, before, most)
    return answer(without_none(items=items, next=last and _cursor(*last)))


@routes.route("GET", GAME, answer=LeagueGame, token=ANY_TOKEN)
def get_league_game(league_id: str, game_id: GameId) -> Response:
    """Read one of a league's games."""
    return with_etag(queries.read_league_game(backend(), league_id, caller(), game_id))


@routes.route(
    "PATCH", GAME, body=LeagueGameChange, example={"note": "Played at Ada's."}, answer=LeagueGame,
    token=SCORE_TOKEN, versioned=True,
)  # fmt: skip
def change_league_game(league_id: str, game_id: GameId) -> Response:
    """Correct a final score, or who played a game and when; or lock it.

    All but the note and the lock need `If-Match`.
    """
    call, (body, locked) = read_call(league_id, Right.SCORE, LeagueGameChange)
    return with_etag(games.correct_game(call, game_id, body, locked))


@routes.route("DELETE", GAME, status=204, token=ADMIN_TOKEN, versioned=True)
def delete_league_game(league_id: str, game_id: GameId) -> Response:
    """Take a game out of its league.

    It is erased, unless it was brought in. The league's history keeps its score.
    """
    call, _ = read_call(league_id, Right.ADMIN, None)
    games.remove_game(call, game_id)
    return no_content()


def _cursor(played_at: datetime, number: int) -> str:
    return f"{(played_at - _CURSOR_EPOCH) // timedelta(seconds=1)}_{number}"


def _read_cursor(cursor: str) -> Order:
    seconds, number = cursor_numbers(cursor, (11, 9))
    return _CURSOR_EPOCH + timedelta(seconds=seconds), number
