"""A game's tokens."""

from collections.abc import Callable

from flask import Response

from scorekeeper.api.answers import NO_STORE, answer
from scorekeeper.api.calls import backend, caller, read_body
from scorekeeper.api.routing import Routes
from scorekeeper.api.schemas.game import GameTokens
from scorekeeper.api.schemas.game_input import RotationInput
from scorekeeper.api.writes import GAME
from scorekeeper.rules.refusal import Refusal
from scorekeeper.service import rotation
from scorekeeper.service.access import Right, authorise
from scorekeeper.service.retries import Retry

routes = Routes("Games")


@routes.route("GET", f"{GAME}/tokens", answer=GameTokens, token="the score token")
def get_game_tokens(game_id: str) -> Response:
    """Fetch a game's tokens again."""
    return answer(rotation.read_tokens(backend(), game_id, caller()), cache=NO_STORE)


@routes.route(
    "POST", f"{GAME}/tokens", body=RotationInput, example={"roles": ["watch"]}, answer=GameTokens,
    token="the score token",
)  # fmt: skip
def rotate_game_tokens(game_id: str) -> Response:
    """Replace tokens, and close their streams.

    Needs an `Idempotency-Key`. If the answer is lost, the old token may repeat this one request
    for ten minutes.
    """
    roles, retry = read_rotation(lambda: authorise(backend(), game_id, caller(), Right.SCORE))
    return answer(
        rotation.rotate_tokens(backend(), game_id, caller(), roles, retry), cache=NO_STORE
    )


def read_rotation(check_token: Callable[[], object]) -> tuple[list[str], Retry]:
    """A token just replaced may repeat a sound request, so only an unsound one checks it here."""
    try:
        body, retry = read_body(RotationInput)
        if retry is None:
            detail = "Replacing tokens needs an Idempotency-Key, in case the answer is lost."
            raise Refusal("invalid_header", detail)
    except Refusal:
        check_token()
        raise
    return body["roles"], retry
