"""A season as a whole: making it, reading it, its history and its schedule."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from flask import Response, request
from marshmallow import Schema

from scorekeeper.api.request import backend, body_bytes, caller, read_query
from scorekeeper.api.responses import (
    PageQuery,
    answer,
    no_content,
    numbered_cursor,
    page_size,
    versioned,
    with_etag,
)
from scorekeeper.api.routes.leagues import (
    ADMIN_TOKEN,
    ANY_TOKEN,
    LEAGUE,
    READER_TOKEN,
    added,
    history_page,
    precheck_reader,
    precheck_token,
    read_call,
)
from scorekeeper.api.routes.sheets import CSV, csv_file
from scorekeeper.api.routing import Routes
from scorekeeper.api.schemas.fixture_input import ScheduleCsvQuery, ScheduleQuery, selection_of
from scorekeeper.api.schemas.league import LeagueEventList, LeagueEventsQuery
from scorekeeper.api.schemas.season import Season, SeasonList
from scorekeeper.api.schemas.season_input import DryRunQuery, SeasonChange, SeasonInput
from scorekeeper.common.pacing import paced
from scorekeeper.common.refusal import Refusal
from scorekeeper.season.fixtures import Fixture
from scorekeeper.season.selection import select_fixtures
from scorekeeper.season.views import SeasonView
from scorekeeper.service.access import Call, Right
from scorekeeper.service.backend import now
from scorekeeper.service.games.lifecycle import Document
from scorekeeper.service.leagues.queries import read_league_history
from scorekeeper.service.seasons import admin, queries
from scorekeeper.sheets.writing.schedule import schedule_calendar, schedule_sheet
from scorekeeper.store.leagues import LeagueRow

routes = Routes("Seasons")
SEASONS = f"{LEAGUE}/seasons"
SEASON = f"{SEASONS}/<id:season_id>"
CALENDAR = "text/calendar"
_PAST_THE_NEWEST = "999999999"
_SPRING = {
    "name": "Spring",
    "stages": [
        {"name": "Weeks", "format": "round_robin"},
        {"name": "Finals", "format": "single_elimination", "qualify": {"from": "Weeks", "top": 4}},
    ],
}


def refuse_dry_run() -> None:
    """Refuse `dry_run` on a write that has none, which would otherwise be carried out."""
    if read_query(DryRunQuery)["dry_run"]:
        raise Refusal("invalid_request", 'This request has no "dry_run", so nothing was done.')


def season_call(
    league_id: str, schema: type[Schema] | None, is_optional: bool = False
) -> tuple[Call, Any]:
    """Check the admin's token for a write that has no dry run, and then read the request."""
    is_left_out = is_optional and not body_bytes().strip()
    call, body = read_call(league_id, Right.ADMIN, None if is_left_out else schema)
    refuse_dry_run()
    return call, {} if is_left_out else body


@routes.route(
    "POST", SEASONS, body=SeasonInput, example=_SPRING, answer=Season, status=201, token=ADMIN_TOKEN
)
def create_season(league_id: str) -> Response:
    """Plan a season or a tournament night, and draw its fixtures."""
    call, body = season_call(league_id, SeasonInput)
    made = admin.create_season(call, body["name"], body["stages"])
    return added(made, request.path)


@routes.route("GET", SEASONS, query=PageQuery, answer=SeasonList, token=ANY_TOKEN)
def list_seasons(league_id: str) -> Response:
    """List a league's seasons, newest first."""
    row, query = precheck_token(league_id), read_query(PageQuery)
    before = numbered_cursor(query.get("cursor", _PAST_THE_NEWEST))
    return answer(queries.list_seasons(backend(), row, before, page_size(query)))


@routes.route("GET", SEASON, answer=Season, token=READER_TOKEN)
def get_season(league_id: str, season_id: str) -> Response:
    """Read a season: its stages, its champion, and what needs the admin's attention."""
    return with_etag(queries.read_as(backend(), league_id, season_id, caller())[0].whole())


@routes.route(
    "PATCH", SEASON, body=SeasonChange, example={"name": "Spring 2026"}, answer=Season,
    token=ADMIN_TOKEN, versioned=True,
)  # fmt: skip
def rename_season(league_id: str, season_id: str) -> Response:
    """Rename a season. Its stages have routes of their own."""
    call, body = season_call(league_id, SeasonChange)
    return with_etag(admin.change_season(call, season_id, partial(admin.rename, **body)).view)


@routes.route("DELETE", SEASON, status=204, token=ADMIN_TOKEN, versioned=True)
def delete_season(league_id: str, season_id: str) -> Response:
    """Delete a season and its fixtures.

    Its games stay in the league. Once any has started, this needs `If-Match`.
    """
    admin.delete_season(season_call(league_id, None)[0], season_id)
    return no_content()


@routes.route(
    "GET", f"{SEASON}/events", query=LeagueEventsQuery, answer=LeagueEventList, token=ANY_TOKEN
)
def list_season_events(league_id: str, season_id: str) -> Response:
    """List a season's changes: what, when, and by which role."""
    row, query = precheck_token(league_id), read_query(LeagueEventsQuery)
    queries.read_season(backend(), row, season_id)  # refuses one that does not exist
    read = partial(read_league_history, backend(), row.id, season_id, query.get("fixture"))
    return history_page(row, query, read)


@routes.route(
    "GET", f"{SEASON}/schedule.csv", query=ScheduleCsvQuery, answer=CSV, token=READER_TOKEN,
    versioned=True,
)  # fmt: skip
def export_schedule(league_id: str, season_id: str) -> Response:
    """Download the schedule, with the results so far."""
    row, query = precheck_reader(league_id, season_id), read_query(ScheduleCsvQuery)
    season_view, fixtures = _schedule(row, season_id, query)
    name = f"{season_view.stored.season.name} schedule"
    return csv_file(row.version, name, schedule_sheet(season_view, fixtures), query)


@routes.route(
    "GET", f"{SEASON}/schedule.ics", query=ScheduleQuery, answer=CALENDAR, token=READER_TOKEN,
    versioned=True,
)  # fmt: skip
def get_schedule_calendar(league_id: str, season_id: str) -> Response:
    """Subscribe to the schedule, as iCalendar.

    It has the games that have a time. Give a calendar app the watch token as `?token=`.
    """
    row, query = precheck_reader(league_id, season_id), read_query(ScheduleQuery)
    calendar = schedule_calendar(league_id, *_schedule(row, season_id, query), now())
    response = versioned(Document(row.version, calendar))
    response.mimetype = CALENDAR
    return response


def _schedule(
    row: LeagueRow, season_id: str, query: dict[str, Any]
) -> tuple[SeasonView, Iterator[Fixture]]:
    only = selection_of(query | {"season": season_id})
    season_view = queries.read_season(backend(), row, season_id)
    return season_view, paced(select_fixtures(season_view.stored, only, season_view.roster))
