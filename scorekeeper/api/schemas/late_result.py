"""A pairing that a draw has ended, and the admin's decision on a score sent for it."""

from scorekeeper.api.fields import (
    Answer,
    Body,
    integer,
    many,
    one,
    text,
    word,
)
from scorekeeper.api.schemas.fixture import FixtureSide, UsualTotals
from scorekeeper.season.old_pairings import LATE_RESOLUTIONS
from scorekeeper.season.season import LATE_STATUSES


class OldPairing(Answer):
    """A fixture as it was before a draw ended it, with any score that its table has sent."""

    fixture_id = text(required=True)
    league_name = text(required=True)
    season_id = text(required=True)
    season_name = text(required=True)
    stage = text(required=True)
    round = integer(required=True)
    table = integer()
    title = text("In a knockout.")
    target = integer("What its game is played to, if anything.")
    usual_totals = one(UsualTotals, required=True)
    sides = many(FixtureSide, required=True)
    status = word("Of its score.", LATE_STATUSES, required=True)
    number = integer("Of its late result, for the admin to decide on.")
    winner = integer("A side.")


class LateResultResolution(Body):
    resolution = word("", LATE_RESOLUTIONS, required=True)
