"""Calling time, and setting a season's clock."""

from scorekeeper.api.fields import (
    Body,
    flag,
    integer,
    number,
    text,
)
from scorekeeper.api.schemas.season import Clock

_STAGE = "A stage's name or number."


class TimeCallInput(Body):
    stage = text(f"{_STAGE} By default, every stage.", example="Cup")
    round = integer("By default, every round.")


class ClockInput(Body):
    minutes = number("It may be a fraction.", required=True, example=25)
    stage = text(f"{_STAGE} By default, the one being played.")
    round = integer("By default, the one being played.")
    paused = flag("Sets it without starting it.")


class ClockChange(Body):
    ignored = tuple(Clock().fields.keys() - {"minutes"})

    paused = flag()
    add_minutes = number("With a minus, takes time away.")
