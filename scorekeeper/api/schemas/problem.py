"""A refusal."""

from scorekeeper.api.fields import Answer, integer, many, one, text
from scorekeeper.api.schemas.fixture import Fixture
from scorekeeper.api.schemas.hand import Hand
from scorekeeper.api.schemas.sheets import ImportReading


class FieldError(Answer):
    pointer = text("A JSON pointer into the request.", required=True, example="#/seats")
    detail = text(required=True, example="4 + 0 + 4 + 4 = 12")


class Problem(Answer):
    """RFC 9457. A refused write changes nothing."""

    type = text(required=True, example="/problems/wrong_trick_total")
    title = text(required=True, example="Tricks do not add up")
    status = integer(required=True, example=422)
    code = text("Stable. `type` leads to its meaning.", required=True, example="wrong_trick_total")
    detail = text(
        "Fit to read aloud.", required=True, example="That makes 12 tricks, but this hand has 13."
    )
    errors = many(FieldError)
    retry_after = integer("With `rate_limited`: the seconds to wait.")
    hand = one(Hand, "With `hand_conflict`: the hand as it is recorded.")
    fixture = one(Fixture, "With `result_conflict`: the fixture as it is recorded.")
    play = integer("The recorded play that a card repeats, contradicts or would upset.")
    player_id = text("With `name_taken`: the player who has the name.")
    team_id = text("With `name_taken`: the team that has the name.")
    game_id = text("With `cannot_merge`: a game that both were in.")
    row = integer("Of an imported file: the row at fault, counted from 1.")
    column = text("Of an imported file: the letter of the column at fault.")
    parameter = text("Of an import: the query parameter that says how to read the file.")
    choices = many(text(), "With `ambiguous_file`: the values that `parameter` could take.")
    reading = one(ImportReading, "Of an import: how the file was being read.")


class ProblemType(Answer):
    code = text(required=True)
    status = integer(required=True)
    title = text(required=True)
    description = text(required=True)
