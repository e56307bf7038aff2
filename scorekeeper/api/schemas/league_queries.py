"""Which games, and which table of them, a query asks for."""

import re
from datetime import UTC, date, datetime, time, tzinfo
from typing import Any

from scorekeeper.api.fields import Query, query_integer, text, word
from scorekeeper.api.responses import PageQuery
from scorekeeper.api.schemas.league import LongPageQuery
from scorekeeper.common.refusal import Refusal, check_choice
from scorekeeper.common.words import quoted
from scorekeeper.game.game import GAME_STATUSES
from scorekeeper.league.result_index import Filter
from scorekeeper.league.results import PLAYER, UNITS
from scorekeeper.league.standings import check_order
from scorekeeper.service.leagues.queries import StandingsRequest

_WHEN = "A day such as 2026-03-01, in UTC, or a time with its offset. It is included."
# A plus sign that was not escaped arrives as a space.
_LOST_PLUS = re.compile(r"(?<=:\d\d) (?=\d\d:?\d\d$)")


class PeriodQuery(Query):
    since = text(_WHEN, data_key="from")
    until = text(_WHEN, data_key="to")
    date = text("One day, in UTC, in place of `from` and `to`.")


class SpanQuery(PeriodQuery):
    season = text("A season's id.")
    stage = text("The name or number of a stage of that season.")
    group = text("The name of a group.")
    round = query_integer("The number of a round of that season.")


class GamesQuery(SpanQuery):
    player = text("A player's id: only the games that they played in.")
    team = text("A team's id: only the games that it played in.")
    status = word("", GAME_STATUSES)


class LeagueGamesQuery(GamesQuery, PageQuery):
    pass


class TableQuery(GamesQuery):
    by = word("By default `team`, or whatever a season's entrants are.", UNITS)
    tie_breaks = text("In place of the league's order, with commas: `win_rate,average_points`.")


class StandingsQuery(TableQuery, LongPageQuery):
    pass


class RatingHistoryQuery(GamesQuery, LongPageQuery):
    pass


class RatingsQuery(RatingHistoryQuery):
    by = word("", UNITS, load_default=PLAYER)


def check_scope(query: dict[str, Any]) -> None:
    season = query.get("season", "")
    if not season and (query.get("stage") or query.get("group")):
        raise Refusal("invalid_request", 'In the query, a "stage" or "group" needs its "season".')
    if not season.isprintable():
        raise Refusal("invalid_request", 'In the query, "season" must be the id of a season.')


def filter_of(query: dict[str, Any]) -> Filter:
    check_scope(query)
    given = {name: query[name] for name in Filter.__struct_fields__ if query.get(name, "") != ""}
    if "round" in given and "season" not in given:
        raise Refusal("invalid_request", 'In the query, a "round" needs its "season".')
    if "status" in given:
        check_choice("status", given["status"], GAME_STATUSES)
    return Filter(**given | period_of(query))


def period_of(query: dict[str, Any], zone: tzinfo = UTC) -> dict[str, Any]:
    """Return the `since` and `until` that the query gives, as times. Its days are in `zone`."""
    period = {}
    for name, parameter, of_day in (("since", "from", time.min), ("until", "to", time.max)):
        if query.get("date"):
            period[name] = _moment("date", query["date"], of_day, zone)
        elif query.get(name):
            period[name] = _moment(parameter, query[name], of_day, zone)
    return period


def question_of(query: dict[str, Any]) -> StandingsRequest:
    names = [name.strip() for name in query.get("tie_breaks", "").split(",") if name.strip()]
    try:
        order = check_order(names, ()) if names else None
    except Refusal as refusal:
        raise Refusal(refusal.code, refusal.detail) from None
    by = check_choice("by", query["by"], UNITS) if query.get("by") else None
    return StandingsRequest(by, filter_of(query), order)


def _moment(parameter: str, given: str, of_day: time, zone: tzinfo) -> datetime:
    try:
        if len(given) <= len("2026-03-01"):
            return datetime.combine(date.fromisoformat(given), of_day, zone).astimezone(UTC)
        moment = datetime.fromisoformat(_LOST_PLUS.sub("+", given.upper()))
        return moment.replace(tzinfo=moment.tzinfo or zone).astimezone(UTC)
    except (ValueError, OverflowError):
        detail = f'In the query, "{parameter}" must be a day such as 2026-03-01, or a time, not '
        raise Refusal("invalid_request", f"{detail}{quoted(given)}.") from None
