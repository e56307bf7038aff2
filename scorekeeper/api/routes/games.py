"""A game as a whole."""

from flask import Response

from scorekeeper.api.answers import JSON, created, no_content, versioned
from scorekeeper.api.calls import backend, caller, if_match, read_body
from scorekeeper.api.edge.rates import count_creation
from scorekeeper.api.routing import Routes
from scorekeeper.api.schemas.game import CreatedGame, Game
from scorekeeper.api.schemas.game_input import GameChange, GameInput
from scorekeeper.api.writes import GAME, Write, game_write
from scorekeeper.game.amendments import amend, rescores
from scorekeeper.game.changes import Change
from scorekeeper.game.creation import new_game
from scorekeeper.game.document import render
from scorekeeper.service import games
from scorekeeper.service.access import Right, authorise, check_create_key
from scorekeeper.service.backend import now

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
    return created(games.create_game(backend(), *read_body(GameInput)), GAMES)


@routes.route("GET", GAME, answer=Game, token="any of the game's tokens", versioned=True)
def get_game(game_id: str) -> Response:
    """Read a game, with its ledger."""
    return versioned(games.read_document(backend(), game_id, caller()))


@game_write(
    routes, "PATCH", "", GameChange, example={"sides": [{"name": "Us"}]}, overwrites=rescores
)
def change_game(write: Write) -> Change | None:
    """Rename, abandon or resume a game, or correct its rules.

    Other rules or starting values rescore the game, and need `If-Match`. Rules by which a
    recorded hand could not have been played are 409.
    """
    return amend(write.game, write.body)


@routes.route("DELETE", GAME, status=204, token="the score token", versioned=True)
def delete_game(game_id: str) -> Response:
    """Erase a game and its history.

    A league's game needs the league's admin token.
    """
    authorise(backend(), game_id, caller(), Right.SCORE)
    games.delete_game(backend(), game_id, caller(), read_body(None)[1], if_match())
    return no_content()


@routes.route("POST", f"{GAME}/rematch", answer=CreatedGame, status=201, token="the score token")
def start_rematch(game_id: str) -> Response:
    """Start another game with the same table and rules, and the next dealer.

    Asked again, it answers the same game.
    """
    count_creation()
    authorise(backend(), game_id, caller(), Right.SCORE)
    return created(games.start_rematch(backend(), game_id, caller(), read_body(None)[1]), GAMES)


@routes.route(
    "POST", "/v1/score", body=GameInput, example={"players": _PLAYERS, "hands": [_HAND]},
    answer=Game, stores=False,
)  # fmt: skip
def score_game() -> Response:
    """Score a game without storing it.

    The answer's `id` is `unsaved`.
    """
    game = new_game("unsaved", read_body(GameInput)[0], now())
    return Response(render(game), content_type=JSON)
