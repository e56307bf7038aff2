"""A table's evening: the rematch, the series of rematches, and short codes."""

from flask import Response

from scorekeeper.api.game_writes import GAME
from scorekeeper.api.middleware import client_network, count_creation
from scorekeeper.api.request import backend, caller, read_body, read_lenient_body
from scorekeeper.api.responses import JSON, NO_STORE, answer, created, with_members
from scorekeeper.api.routes.games import ANY_TOKEN, GAMES
from scorekeeper.api.routes.leagues import LEAGUE, precheck_token
from scorekeeper.api.routing import Routes
from scorekeeper.api.schemas.evening import (
    CodeInput,
    FollowedGame,
    Joined,
    JoinInput,
    LeagueCodeInput,
    RematchInput,
    Series,
    ShortCode,
)
from scorekeeper.api.schemas.game import CreatedGame
from scorekeeper.common.ids import GameId
from scorekeeper.service import short_codes
from scorekeeper.service.access import Right, precheck_game
from scorekeeper.service.games import rematches

rematch_routes = Routes("Games")
code_routes = Routes("Codes")
_WATCH = {"role": "watch"}


@rematch_routes.route(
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


@rematch_routes.route(
    "GET", f"{GAME}/rematch", answer=FollowedGame, token="one of the game's own tokens"
)
def follow_rematch(game_id: GameId) -> Response:
    """Follow a game to its rematch, and get a token of the same role for it.

    It is 404 unless the rematch was asked for with `carry_links`, and 403 if that role's token has
    been replaced in the rematch. A seat that nobody took over gets the watch token.
    """
    document, access = rematches.follow_rematch(backend(), game_id, caller())
    body = with_members(document.json, **access)
    return Response(body, headers={"Cache-Control": NO_STORE}, content_type=JSON)


@rematch_routes.route("GET", f"{GAME}/series", answer=Series, token=ANY_TOKEN)
def get_series(game_id: GameId) -> Response:
    """Read the tally of a game and the games that it is a rematch of.

    An abandoned game counts for nobody, and a deleted one cuts the chain.
    """
    return answer(rematches.read_series(backend(), game_id, caller()))


@code_routes.route(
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


@code_routes.route(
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


@code_routes.route(
    "POST", "/v1/join", body=JoinInput, example={"code": "k7q m3x"}, answer=Joined, stores=False
)
def join() -> Response:
    """Trade a short code for a token.

    A wrong code and an expired one are both 404. After 100 wrong codes in 15 minutes from one
    address, or 5,000 in all, every try from that address, or from anyone, is 429.
    """
    code = read_body(JoinInput)[0]["code"]
    return answer(short_codes.join(backend(), code, client_network()), cache=NO_STORE)
