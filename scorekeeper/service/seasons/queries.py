"""Reading seasons and fixtures. A `row` is that of a league that the caller may read."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from sqlalchemy import Connection

from scorekeeper.common.ids import FixtureId
from scorekeeper.common.json import Json, without_none
from scorekeeper.common.pacing import paced, pause
from scorekeeper.common.refusal import Refusal
from scorekeeper.season.clock import clock_view, require_clock
from scorekeeper.season.fixtures import Fixture
from scorekeeper.season.season import StoredSeason
from scorekeeper.season.selection import Position, Selection, position, select_fixtures
from scorekeeper.season.views import SeasonView
from scorekeeper.service.access import Caller, Right
from scorekeeper.service.backend import Backend, now
from scorekeeper.service.seasons.access import authorise_fixture, authorise_season, require_season
from scorekeeper.service.seasons.token_format import ENTRANT, Holder, fixture_token
from scorekeeper.store import league_games, leagues, seasons
from scorekeeper.store.leagues import LeagueRow


def season_view_of(connection: Connection, row: LeagueRow, stored: StoredSeason) -> SeasonView:
    return SeasonView(stored, leagues.load_roster(connection, row.id), leagues.league_settings(row))


def note_locks(connection: Connection, row: LeagueRow, fixtures: Sequence[Json]) -> None:
    """Add `locked` to the JSON of each fixture whose game its league has locked."""
    by_game = {view["game_id"]: view for view in fixtures if "game_id" in view}
    for league_game in paced(league_games.games_by_id(connection, row, list(by_game))):
        if league_game.locked:
            by_game[league_game.id]["locked"] = True


def read_season(backend: Backend, row: LeagueRow, season_id: str) -> SeasonView:
    with backend.database.snapshot() as connection:
        stored = require_season(seasons.find_season(connection, row.id, season_id))
        return season_view_of(connection, row, stored)


def read_as(
    backend: Backend,
    league_id: str,
    season_id: str,
    caller: Caller,
    needed: Right = Right.WATCH,
    roles: Collection[str] = (ENTRANT,),
) -> tuple[SeasonView, Holder | None]:
    """Read a season for whoever `authorise_season` admits, and say who they are."""
    with backend.database.snapshot() as connection:
        row = leagues.league_row(connection, league_id)
        found = authorise_season(backend, connection, row, season_id, caller, needed, roles)
        return season_view_of(connection, found.row, found.stored), found.holder


def read_clock(backend: Backend, league_id: str, season_id: str, caller: Caller) -> Json:
    season = read_as(backend, league_id, season_id, caller)[0].season
    return clock_view(season, require_clock(season), now())


def read_own_entrant(backend: Backend, league_id: str, season_id: str, caller: Caller) -> Json:
    with backend.database.snapshot() as connection:
        found = leagues.league_row(connection, league_id)
        row, _, stored, holder = authorise_season(
            backend, connection, found, season_id, caller, Right.WATCH
        )
        if holder is None:
            raise Refusal("forbidden", "This is for an entrant's own token, not the league's.")
        view = season_view_of(connection, row, stored).entrant(holder.entrant)
        note_locks(connection, row, view["fixtures"])
        return view


def list_seasons(backend: Backend, row: LeagueRow, before: int, most: int) -> Json:
    items: list[Json] = []
    with backend.database.snapshot() as connection:
        roster, settings = leagues.load_roster(connection, row.id), leagues.league_settings(row)
        for stored in seasons.seasons_before(connection, row.id, before):
            if len(items) == most:
                return without_none(items=items, next=str(stored.number + 1))
            items.append(SeasonView(stored, roster, settings).summary())
            pause()
    return without_none(items=items)


def read_fixture(backend: Backend, league_id: str, fixture_id: FixtureId, caller: Caller) -> Json:
    with backend.database.snapshot() as connection:
        found = leagues.league_row(connection, league_id)
        row, _, stored, fixture = authorise_fixture(
            backend, connection, found, fixture_id, caller, Right.WATCH
        )
        view = season_view_of(connection, row, stored).fixture(fixture)
        note_locks(connection, row, [view])
        return view


def list_fixtures(
    backend: Backend, row: LeagueRow, only: Selection, start: Position, most: int, tokens: bool
) -> tuple[list[Json], Position | None]:
    """Return a page of fixtures, and where the next starts. With `tokens`, byes are left out."""
    with backend.database.snapshot() as connection:
        each = _fixtures(connection, row, only, start)
        found = list(islice((pair for pair in each if pair[1].is_game or not tokens), most + 1))
    views = []
    for season_view, fixture in paced(found[:most]):
        token = fixture_token(backend, row.id, season_view.stored.id, fixture) if tokens else None
        views.append(season_view.fixture(fixture) | without_none(token=token))
    with backend.database.reading() as connection:
        note_locks(connection, row, views)
    return views, next((position(d.stored, fixture) for d, fixture in found[most:]), None)


def _fixtures(
    connection: Connection, row: LeagueRow, only: Selection, start: Position
) -> Iterator[tuple[SeasonView, Fixture]]:
    roster = leagues.load_roster(connection, row.id)
    if only.season:
        meant = iter([require_season(seasons.find_season(connection, row.id, only.season))])
    else:
        meant = seasons.all_seasons(connection, row.id, start[0])
    for stored in meant:
        season_view = SeasonView(stored, roster, leagues.league_settings(row))
        fixtures = select_fixtures(stored, only, roster)
        yield from ((season_view, f) for f in fixtures if position(stored, f) >= start)
        pause()
