"""Short codes: making one for a game or a league, and trading one for a token."""

from flask import Response

from scorekeeper.api.game_writes import GAME
from scorekeeper.api.middleware import client_network
from scorekeeper.api.request import backend, caller, read_body
from scorekeeper.api.responses import NO_STORE, answer
from scorekeeper.api.routes.leagues import LEAGUE, precheck_token
from scorekeeper.api.routing import Routes
from scorekeeper.api.schemas.short_code import (
    CodeInput,
    Joined,
    JoinInput,
    LeagueCodeInput,
    ShortCode,
)
from scorekeeper.common.ids import GameId
from scorekeeper.service import short_codes
from scorekeeper.service.access import Right, precheck_game

routes = Routes("Codes")
_WATCH = {"role": "watch"}


@routes.route(
    "POST", f"{GAME}/codes", body=CodeInput, example=_WATCH, answer=ShortCode, status=201,
    token="any of the game's tokens, for no more rights than it has",
)  # fmt: skip
def create_game_code(game_id: GameId) -> Response:
    """Make a short code to watch a game, score it or take a seat.

    It works any number of times for 15 minutes. Replacing its role's token, or the caller's,
    ends it.
    """
    precheck_game(backend(), game_id, caller(), Right.WATCH)
    code = short_codes.new_game_code(backend(), game_id, caller(), *read_body(CodeInput))
    return answer(code, 201, NO_STORE)


@routes.route(
    "POST", f"{LEAGUE}/codes", body=LeagueCodeInput, example=_WATCH, answer=ShortCode, status=201,
    token="any of the league's tokens, for no more rights than it has",
)  # fmt: skip
def create_league_code(league_id: str) -> Response:
    """Make a short code to watch a league or score in it.

    It works any number of times for 15 minutes. Replacing its role's token, or the caller's,
    ends it.
    """
    precheck_token(league_id)
    code = short_codes.new_league_code(backend(), league_id, caller(), *read_body(LeagueCodeInput))
    return answer(code, 201, NO_STORE)


@routes.route(
    "POST", "/v1/join", body=JoinInput, example={"code": "k7q m3x"}, answer=Joined, stores=False
)
def join() -> Response:
    """Trade a short code for a token.

    A wrong code and an expired one are both 404. After 100 wrong codes in 15 minutes from one
    address, or 5,000 in all, every try from that address, or from anyone, is 429.
    """
    code = read_body(JoinInput)[0]["code"]
    return answer(short_codes.join(backend(), code, client_network()), cache=NO_STORE)
