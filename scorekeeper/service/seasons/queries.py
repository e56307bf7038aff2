"""Reading seasons and fixtures. A `row` is that of a league that has admitted the caller."""

from collections.abc import Iterator
from itertools import islice

from sqlalchemy import Connection

from scorekeeper.common.ids import FixtureId
from scorekeeper.common.json import Json, without_none
from scorekeeper.common.pacing import paced, pause
from scorekeeper.league.events import LeagueEvent
from scorekeeper.season.fixtures import Fixture
from scorekeeper.season.standings import Position, Selection, position, select_fixtures
from scorekeeper.season.views import SeasonView, fixture_address, fixture_id
from scorekeeper.service.access import Caller, Right
from scorekeeper.service.backend import Backend
from scorekeeper.service.seasons.access import authorise_fixture, require_season
from scorekeeper.service.seasons.tokens import fixture_token
from scorekeeper.store import leagues, seasons
from scorekeeper.store.leagues import LeagueRow


def read_season(backend: Backend, row: LeagueRow, season_id: str) -> SeasonView:
    with backend.database.snapshot() as connection:
        stored = require_season(seasons.find_season(connection, row.id, season_id))
        return SeasonView(stored, leagues.load_roster(connection, row.id), _name(row))


def list_seasons(backend: Backend, row: LeagueRow, before: int, most: int) -> Json:
    items: list[Json] = []
    with backend.database.snapshot() as connection:
        roster, name = leagues.load_roster(connection, row.id), _name(row)
        for stored in seasons.seasons_before(connection, row.id, before):
            if len(items) == most:
                return without_none(items=items, next=str(stored.number + 1))
            items.append(SeasonView(stored, roster, name).summary())
            pause()
    return without_none(items=items)


def read_fixture(backend: Backend, league_id: str, fixture_id: FixtureId, caller: Caller) -> Json:
    with backend.database.snapshot() as connection:
        found = leagues.league_row(connection, league_id)
        row, _, stored, fixture = authorise_fixture(
            backend, connection, found, fixture_id, caller, Right.WATCH
        )
        return SeasonView(stored, leagues.load_roster(connection, row.id), _name(row)).fixture(
            fixture
        )


def list_fixtures(
    backend: Backend, row: LeagueRow, only: Selection, start: Position, most: int, tokens: bool
) -> tuple[list[Json], Position | None]:
    """And where the next page starts. With `tokens`, only those that are played at a table."""
    with backend.database.snapshot() as connection:
        each = _fixtures(connection, row, only, start)
        found = list(islice((pair for pair in each if pair[1].is_game or not tokens), most + 1))
    views = []
    for season_view, fixture in paced(found[:most], pause):
        token = fixture_token(backend, row.id, season_view.stored.id, fixture) if tokens else None
        views.append(season_view.fixture(fixture) | without_none(token=token))
    return views, next((position(d.stored, fixture) for d, fixture in found[most:]), None)


def read_season_history(
    backend: Backend,
    row: LeagueRow,
    season_id: str,
    fixture: str | None,
    after: int,
    before: int,
    most: int,
    newest: bool,
) -> list[LeagueEvent]:
    about = {"season_id": season_id}
    if fixture:  # what is no fixture's id is never shown to the database
        about["fixture_id"] = fixture_id(*fixture_address(fixture))
    with backend.database.reading() as connection:
        require_season(seasons.find_season(connection, row.id, season_id))
        return leagues.history_between(connection, row.id, after, before, most, newest, **about)


def _fixtures(
    connection: Connection, row: LeagueRow, only: Selection, start: Position
) -> Iterator[tuple[SeasonView, Fixture]]:
    roster = leagues.load_roster(connection, row.id)
    if only.season:
        meant = iter([require_season(seasons.find_season(connection, row.id, only.season))])
    else:
        meant = seasons.all_seasons(connection, row.id, start[0])
    for stored in meant:
        season_view, fixtures = (
            SeasonView(stored, roster, _name(row)),
            select_fixtures(stored, only, roster),
        )
        yield from ((season_view, f) for f in fixtures if position(stored, f) >= start)
        pause()


def _name(row: LeagueRow) -> str:
    return leagues.league_settings(row).name
