"""A league's leaders and its recap. Each has the league's version as its ETag."""

from datetime import UTC, tzinfo
from typing import Any

from flask import Response
from msgspec.structs import replace

from scorekeeper.api.request import backend, read_query
from scorekeeper.api.responses import versioned
from scorekeeper.api.routes.leagues import ANY_TOKEN, LEAGUE, precheck_token
from scorekeeper.api.routing import Routes
from scorekeeper.api.schemas.highlights import LeadersQuery, LeagueLeaders, Recap, RecapQuery
from scorekeeper.api.schemas.league_queries import filter_of, period_of
from scorekeeper.common.refusal import Refusal, check_choice, check_range
from scorekeeper.common.words import quoted
from scorekeeper.league.leaders import MAX_ROWS
from scorekeeper.league.results import UNITS
from scorekeeper.service.leagues import highlights
from scorekeeper.service.leagues.write import MAX_GAMES
from scorekeeper.sheets.reading.options import find_zone

routes = Routes("Leaders and recap")


@routes.route(
    "GET",
    f"{LEAGUE}/leaders",
    query=LeadersQuery,
    answer=LeagueLeaders,
    token=ANY_TOKEN,
    versioned=True,
)
def get_leaders(league_id: str) -> Response:
    """Read who leads in each statistic, for a night, a season or all time."""
    row, query = precheck_token(league_id), read_query(LeadersQuery)
    top, least = check_range("top", query["top"], 1, MAX_ROWS), query.get("min_games")
    if least is not None:
        check_range("min_games", least, 1, MAX_GAMES)
    only, by = filter_of(query), _unit(query)
    return versioned(highlights.read_leaders(backend(), row, only, by, top, least))


@routes.route(
    "GET", f"{LEAGUE}/recap", query=RecapQuery, answer=Recap, token=ANY_TOKEN, versioned=True
)
def get_recap(league_id: str) -> Response:
    """Read a period's results, moves in the standings, leaders and next fixtures.

    `text` has the same in words, ready to paste into a chat.
    """
    row, query = precheck_token(league_id), read_query(RecapQuery)
    zone = _zone(query.get("time_zone"))
    only = replace(filter_of(query), **period_of(query, zone))
    return versioned(highlights.read_recap(backend(), row, only, _unit(query), zone))


def _unit(query: dict[str, Any]) -> str | None:
    return check_choice("by", query["by"], UNITS) if query.get("by") else None


def _zone(name: str | None) -> tzinfo:
    zone = find_zone(name) if name else UTC
    if zone is None:
        detail = f'"time_zone" must be a name such as Europe/London, not {quoted(name)}.'
        raise Refusal("out_of_range", detail)
    return zone
