"""Rematches: starting one, following a game to it, and the tally of a series."""

from flask import Response

from scorekeeper.api.game_writes import GAME
from scorekeeper.api.middleware import count_creation
from scorekeeper.api.request import backend, caller, read_lenient_body
from scorekeeper.api.responses import JSON, NO_STORE, answer, created
from scorekeeper.api.routes.games import ANY_TOKEN, GAMES
from scorekeeper.api.routing import Routes
from scorekeeper.api.schemas.game import CreatedGame
from scorekeeper.api.schemas.rematch import (
    FollowedGame,
    RematchInput,
    Series,
)
from scorekeeper.common.ids import GameId
from scorekeeper.common.long_json import with_members
from scorekeeper.service.access import Right, precheck_game
from scorekeeper.service.games import rematches

routes = Routes("Games")


@routes.route(
    "POST", f"{GAME}/rematch", body=RematchInput, body_optional=True,
    example={"carry_links": True}, answer=CreatedGame, status=201, token="the score token",
)  # fmt: skip
def start_rematch(game_id: GameId) -> Response:
    """Start another game with the next dealer, and by default the same table and rules.

    Asked again, it answers the same game, or 409 if that has other players or rules than those
    given. In a league, changing the players or the rules needs one of the league's tokens.
    """
    count_creation()
    precheck_game(backend(), game_id, caller(), Right.SCORE)
    request, retry = read_lenient_body(RematchInput)
    return created(rematches.start_rematch(backend(), game_id, caller(), request, retry), GAMES)


@routes.route("GET", f"{GAME}/rematch", answer=FollowedGame, token="one of the game's own tokens")
def follow_rematch(game_id: GameId) -> Response:
    """Follow a game to its rematch, and get a token of the same role for it.

    It is 404 unless the rematch was asked for with `carry_links`, and 403 if that role's token has
    been replaced in the rematch. A seat that nobody took over gets the watch token.
    """
    document, access = rematches.follow_rematch(backend(), game_id, caller())
    body = with_members(document.json, **access)
    return Response(body, headers={"Cache-Control": NO_STORE}, content_type=JSON)


@routes.route("GET", f"{GAME}/series", answer=Series, token=ANY_TOKEN)
def get_series(game_id: GameId) -> Response:
    """Read the tally of a game and the games that it is a rematch of.

    An abandoned game counts for nobody, and a deleted one cuts the chain.
    """
    return answer(rematches.read_series(backend(), game_id, caller()))
