"""What a table or the admin sends about a fixture, and which fixtures a query asks for."""

from collections.abc import Callable
from typing import Any, ClassVar

from marshmallow import ValidationError

from scorekeeper.api.fields import (
    Body,
    Query,
    flag,
    integer,
    local_moment,
    many,
    moment,
    query_flag,
    query_integer,
    text,
    word,
)
from scorekeeper.api.schemas import fixture as shown
from scorekeeper.api.schemas.league import LongPageQuery
from scorekeeper.api.schemas.league_queries import PeriodQuery, check_scope, period_of
from scorekeeper.api.schemas.sheets import CsvQuery
from scorekeeper.common.refusal import check_choice
from scorekeeper.league.requests import LeagueGameRequest, SeatRequest, SideRequest
from scorekeeper.season.fixtures import STATUSES, Dispute
from scorekeeper.season.selection import Selection
from scorekeeper.season.views import CREDITS


class FixtureChange(Body):
    """Only what is given changes."""

    ignored = tuple(shown.Fixture().fields)

    table = integer()
    starts_at = local_moment("In place of its round's. Without an offset, in its stage's zone.")


class StartInput(Body):
    first_dealer = integer("A seat. By default the last, so that seat 0 bids first.")


class ScoreInput(Body):
    """Left unnamed, a side is the one at this position in the fixture."""

    makes = SideRequest
    # Not `total`: ignoring that would lose a score in silence.
    ignored = (
        "name",
        "players",
        "lineup",
        "seed",
        "from",
        "withdrawn",
        "entrant_ids",
        "credit",
        "wins",
    )

    position = integer(data_key="side")
    team_id = text("Whose score it is.")
    player_ids = many(text(), "Whose score it is, where that is no team.")
    final_total = integer(example=512)
    forfeit = flag("This side did not play. So may both.")


def _result(**values: Any) -> LeagueGameRequest:
    if "sides" not in values and "winner" not in values:
        raise ValidationError({"sides": ['is needed, unless there is a "winner".']})
    return LeagueGameRequest(**values)


class ResultInput(Body):
    makes: ClassVar[Callable[..., Any]] = _result

    sides = many(ScoreInput, "May be left out if only the `winner` is known.")
    winner = integer("If it is not the side with the higher total, or there are no totals.")
    played_at = moment("Now, by default.")
    note = text()


class SettlementInput(ResultInput):
    makes = staticmethod(lambda game=None, **values: (LeagueGameRequest(**values), game))

    game = integer("In a match: which game the score is for. By default, the latest.")
    sides = many(ScoreInput, "The true score. Left out, the recorded one stands.")


class DisputeInput(Body):
    makes = Dispute

    reason = text(load_default="", example="We had 410, not 310.")
    side = integer("Who disputes it.")


class LineupPlayerInput(Body):
    makes = SeatRequest

    name = text("Someone on the roster, or else someone who now joins it.", example="Ada")
    player_id = text()


class LineupInput(Body):
    players = many(LineupPlayerInput, "The whole side. Empty for its own players.", required=True)
    credit = word("For the admin, where partners rotate: whose result it is.", CREDITS)


class ResultQuery(Query):
    correct = query_flag("Replaces the result. Needs `If-Match`.", load_default=False)


class ScheduleQuery(PeriodQuery):
    stage = text("A stage's name or number.")
    group = text("A group's name.")
    round = query_integer("A round's number.")
    team = text("A team's id.")
    player = text("A player's id. Their teams' fixtures count too.")
    status = word("", STATUSES)


class ScheduleCsvQuery(ScheduleQuery, CsvQuery):
    pass


class FixturesQuery(ScheduleQuery, LongPageQuery):
    season = text("A season's id. By default, every season.")


def selection_of(query: dict[str, Any]) -> Selection:
    check_scope(query)
    given = {name: query[name] for name in Selection.__struct_fields__ if query.get(name, "") != ""}
    if "status" in given:
        check_choice("status", given["status"], STATUSES)
    return Selection(**given | period_of(query))
