"""A season as a whole: making it, reading it, its history and its schedule."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from flask import Response, request
from marshmallow import Schema

from scorekeeper.api.answers import answer, no_content, tagged, versioned
from scorekeeper.api.calls import backend, caller, if_match, read_body, read_query
from scorekeeper.api.paging import PageQuery, numbered_cursor, page_size
from scorekeeper.api.routes.leagues import (
    ADMIN_TOKEN,
    ANY_TOKEN,
    LEAGUE,
    added,
    check_token,
    history_page,
)
from scorekeeper.api.routes.sheets import CSV, csv_file
from scorekeeper.api.routing import Routes
from scorekeeper.api.schemas.fixture_input import ScheduleCsvQuery, ScheduleQuery, selection_of
from scorekeeper.api.schemas.league import LeagueEventList
from scorekeeper.api.schemas.season import Season, SeasonEventsQuery, SeasonList
from scorekeeper.api.schemas.season_input import SeasonChange, SeasonInput
from scorekeeper.league.book import paced
from scorekeeper.season.documents import Documents
from scorekeeper.season.fixtures import Fixture
from scorekeeper.season.selection import selected
from scorekeeper.service.access import Right
from scorekeeper.service.backend import now
from scorekeeper.service.games import Document
from scorekeeper.service.leagues.views import pause
from scorekeeper.service.seasons import decisions, organising, reading
from scorekeeper.service.seasons.organising import Call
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


def season_call(league_id: str, season_id: str, body: type[Schema] | None) -> tuple[Call, Any]:
    check_token(league_id, Right.ADMIN)
    said, retry = read_body(body)
    return Call(backend(), league_id, season_id, caller(), if_match(), retry), said


@routes.route(
    "POST", SEASONS, body=SeasonInput, example=_SPRING, answer=Season, status=201, token=ADMIN_TOKEN
)
def create_season(league_id: str) -> Response:
    """Plan a season or a tournament night, and draw its fixtures."""
    check_token(league_id, Right.ADMIN)
    said, retry = read_body(SeasonInput)
    plan = said["name"], said["stages"]
    made = organising.create_season(backend(), league_id, caller(), *plan, retry)
    return added(made, request.path)


@routes.route("GET", SEASONS, query=PageQuery, answer=SeasonList, token=ANY_TOKEN)
def list_seasons(league_id: str) -> Response:
    """List a league's seasons, newest first."""
    row, query = check_token(league_id), read_query(PageQuery)
    before = numbered_cursor(query.get("cursor", _PAST_THE_NEWEST))
    return answer(reading.list_seasons(backend(), row, before, page_size(query)))


@routes.route("GET", SEASON, answer=Season, token=ANY_TOKEN)
def get_season(league_id: str, season_id: str) -> Response:
    """Read a season: its stages, its champion, and what needs the admin's attention."""
    return tagged(reading.read_season(backend(), check_token(league_id), season_id).season())


@routes.route(
    "PATCH", SEASON, body=SeasonChange, example={"name": "Spring 2026"}, answer=Season,
    token=ADMIN_TOKEN, versioned=True,
)  # fmt: skip
def rename_season(league_id: str, season_id: str) -> Response:
    """Rename a season. Its stages have routes of their own."""
    call, said = season_call(league_id, season_id, SeasonChange)
    return tagged(organising.change_season(call, partial(decisions.rename, **said)).page)


@routes.route("DELETE", SEASON, status=204, token=ADMIN_TOKEN, versioned=True)
def delete_season(league_id: str, season_id: str) -> Response:
    """Delete a season and its fixtures.

    Its games stay in the league. Once any has started, this needs `If-Match`.
    """
    organising.delete_season(season_call(league_id, season_id, None)[0])
    return no_content()


@routes.route(
    "GET", f"{SEASON}/events", query=SeasonEventsQuery, answer=LeagueEventList, token=ANY_TOKEN
)
def list_season_events(league_id: str, season_id: str) -> Response:
    """List a season's changes: what, when, and by which role."""
    row, query = check_token(league_id), read_query(SeasonEventsQuery)
    read = partial(reading.read_season_history, backend(), row, season_id, query.get("fixture"))
    return history_page(row, query, read)


@routes.route(
    "GET", f"{SEASON}/schedule.csv", query=ScheduleCsvQuery, answer=CSV, token=ANY_TOKEN,
    versioned=True,
)  # fmt: skip
def export_schedule(league_id: str, season_id: str) -> Response:
    """Download the schedule, with the results so far."""
    row, query = check_token(league_id), read_query(ScheduleCsvQuery)
    documents, fixtures = _schedule(row, season_id, query)
    name = f"{documents.kept.season.name} schedule"
    return csv_file(row.version, name, schedule_sheet(documents, fixtures), query)


@routes.route(
    "GET", f"{SEASON}/schedule.ics", query=ScheduleQuery, answer=CALENDAR, token=ANY_TOKEN,
    versioned=True,
)  # fmt: skip
def get_schedule_calendar(league_id: str, season_id: str) -> Response:
    """Subscribe to the schedule, as iCalendar.

    It has the games that have a time. Give a calendar app the watch token as `?token=`.
    """
    row, query = check_token(league_id), read_query(ScheduleQuery)
    calendar = schedule_calendar(league_id, *_schedule(row, season_id, query), now())
    response = versioned(Document(row.version, calendar))
    response.mimetype = CALENDAR
    return response


def _schedule(
    row: LeagueRow, season_id: str, query: dict[str, Any]
) -> tuple[Documents, Iterator[Fixture]]:
    only = selection_of(query | {"season": season_id})
    documents = reading.read_season(backend(), row, season_id)
    return documents, paced(selected(documents.kept, only, documents.roster), pause)
