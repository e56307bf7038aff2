"""What the table decides: rulings and substitutions."""

from scorekeeper.api.routes.hands import HAND
from scorekeeper.api.routing import Routes
from scorekeeper.api.schemas.hand_input import RulingInput, SubstituteInput
from scorekeeper.api.writes import Write, game_write
from scorekeeper.game import rulings, substitutions
from scorekeeper.game.changes import Change

routes = Routes("Rulings")
RULING = f"{HAND}/rulings/<number:ruling>"
SUBSTITUTION = f"{HAND}/substitutions/<number:seat>"


@game_write(
    routes, "PUT", RULING, RulingInput, example={"kind": "renege", "side": 1}, correctable=True
)
def put_ruling(write: Write, hand: int, ruling: int) -> Change | None:
    """Record or correct a ruling.

    Between hands, a ruling belongs to the next one.
    """
    if write.correct:
        return rulings.correct_ruling(write.game, hand, ruling, write.body)
    return rulings.make_ruling(write.game, hand, ruling, write.body, write.stands)


@game_write(routes, "DELETE", RULING)
def withdraw_ruling(write: Write, hand: int, ruling: int) -> Change | None:
    """Withdraw a ruling.

    It keeps its number.
    """
    return rulings.withdraw_ruling(write.game, hand, ruling)


@game_write(routes, "PUT", SUBSTITUTION, SubstituteInput, example={"name": "Eve"}, correctable=True)
def put_substitution(write: Write, hand: int, seat: int) -> Change | None:
    """Seat someone else, from this hand on."""
    if write.correct:
        return substitutions.correct_substitution(write.game, hand, seat, write.body["name"])
    return substitutions.substitute(write.game, hand, seat, write.body["name"], write.stands)


@game_write(routes, "DELETE", SUBSTITUTION)
def withdraw_substitution(write: Write, hand: int, seat: int) -> Change | None:
    """Withdraw a substitution."""
    return substitutions.withdraw_substitution(write.game, hand, seat)
