"""What people send about a game as a whole."""

from typing import Any

from marshmallow import ValidationError, pre_load

from scorekeeper.api.fields import Body, integer, many, moment, one, text, word
from scorekeeper.api.schemas import game as shown
from scorekeeper.api.schemas.hand_input import PlayedHandInput
from scorekeeper.api.schemas.house_rules import RulesInput
from scorekeeper.game import requests
from scorekeeper.game.ledger import ABANDONED, IN_PROGRESS
from scorekeeper.rules.house_rules import MOST_HANDS
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.variants import VARIANTS


class PlayerChange(Body):
    makes = requests.PlayerDetails
    ignored = tuple(shown.Player().fields)

    place = integer("Left out, the entry's position in the list says.", data_key="seat")
    name = text()


class PlayerInput(PlayerChange):
    name = text(required=True, example="Ada")


class SideDetailsInput(Body):
    makes = requests.SideDetails
    ignored = tuple(shown.Side().fields)

    place = integer("Left out, the entry's position in the list says.", data_key="side")
    name = text("Empty, the side is named after its players.")
    starting_total = integer("To carry on a game that was begun on paper.")
    starting_bags = integer()

    @pre_load
    def _refuse_what_would_be_lost(self, data: dict[str, Any], **_: Any) -> dict[str, Any]:
        """Outside a copy, a total is not an echo to ignore: someone means to start from it."""
        for name in ("total", "bags"):
            if data.get(name) and not {"seats", f"starting_{name}"} & {*data}:
                raise ValidationError(f'is read-only. Did you mean "starting_{name}"?', name)
        return data


class _Details(Body):
    ignored = tuple(shown.CreatedGame().fields)

    sides = many(SideDetailsInput)
    rules = one(RulesInput)
    played_at = moment("Now, by default. Without an offset it is UTC.")


class GameInput(_Details):
    makes = requests.NewGame

    players = many(PlayerInput, "Two to four, clockwise.", required=True)
    variant = word("By default, the usual one for that many players.", VARIANTS)
    preset = word("", PRESETS)
    first_dealer = integer("By default the last player, so that seat 0 bids first.")
    hands = many(PlayedHandInput, "Hands already played.", MOST_HANDS)


class GameChange(_Details):
    """Only what is given changes."""

    makes = requests.Amendment

    players = many(PlayerChange)
    status = word("", (ABANDONED, IN_PROGRESS))
    variant = text("Read-only. Another value is refused.")
    preset = text("Read-only. Another value is refused: correct `rules` instead.")
    first_dealer = integer("Read-only. Another value is refused: give a hand its `dealer` instead.")

    @pre_load
    def _refuse_what_would_be_lost(self, data: dict[str, Any], **_: Any) -> dict[str, Any]:
        """Outside a copy, hands are not an echo to ignore: someone means to record them."""
        if data.get("hands") and not {"id", "version"} & {*data}:
            raise ValidationError("are recorded by their own route, .../hands/{n}.", "hands")
        return data


class RotationInput(Body):
    roles = many(
        text(),
        "The tokens to replace, by their names in the answer, such as `watch`; "
        "`seats[2]` is one seat's.",
        required=True,
    )
