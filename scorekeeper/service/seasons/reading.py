"""Reading seasons and fixtures. A `row` is that of a league that has admitted the caller."""

from collections.abc import Iterator
from itertools import islice

from sqlalchemy import Connection

from scorekeeper.game.pages import Json, present
from scorekeeper.league.book import paced
from scorekeeper.league.history import Happening
from scorekeeper.season.documents import Documents
from scorekeeper.season.fixtures import Fixture
from scorekeeper.season.pages import fixture_address, fixture_id
from scorekeeper.season.selection import Position, Selection, position, selected
from scorekeeper.service.access import Caller, Right
from scorekeeper.service.backend import Backend
from scorekeeper.service.leagues.views import pause
from scorekeeper.service.seasons.access import admit_to_fixture, existing
from scorekeeper.service.seasons.tokens import fixture_token
from scorekeeper.store import leagues, seasons
from scorekeeper.store.leagues import LeagueRow


def read_season(backend: Backend, row: LeagueRow, season_id: str) -> Documents:
    with backend.database.snapshot() as connection:
        kept = existing(seasons.find_season(connection, row.id, season_id))
        return Documents(kept, leagues.load_roster(connection, row.id), _name(row))


def list_seasons(backend: Backend, row: LeagueRow, before: int, most: int) -> Json:
    items: list[Json] = []
    with backend.database.snapshot() as connection:
        roster, name = leagues.load_roster(connection, row.id), _name(row)
        for kept in seasons.seasons_before(connection, row.id, before):
            if len(items) == most:
                return present(items=items, next=str(kept.number + 1))
            items.append(Documents(kept, roster, name).summary())
            pause()
    return present(items=items)


def read_fixture(backend: Backend, league_id: str, fixture_id: str, caller: Caller) -> Json:
    with backend.database.snapshot() as connection:
        found = leagues.league_row(connection, league_id)
        row, _, kept, fixture = admit_to_fixture(
            backend, connection, found, fixture_id, caller, Right.WATCH
        )
        return Documents(kept, leagues.load_roster(connection, row.id), _name(row)).fixture(fixture)


def list_fixtures(
    backend: Backend, row: LeagueRow, only: Selection, start: Position, most: int, tokens: bool
) -> tuple[list[Json], Position | None]:
    """And where the next page starts. With `tokens`, only those that are played at a table."""
    with backend.database.snapshot() as connection:
        each = _fixtures(connection, row, only, start)
        found = list(islice((pair for pair in each if pair[1].is_game or not tokens), most + 1))
    pages = []
    for documents, fixture in paced(found[:most], pause):
        token = fixture_token(backend, row.id, documents.kept.id, fixture) if tokens else None
        pages.append(documents.fixture(fixture) | present(token=token))
    return pages, next((position(d.kept, fixture) for d, fixture in found[most:]), None)


def read_season_history(
    backend: Backend,
    row: LeagueRow,
    season_id: str,
    fixture: str | None,
    after: int,
    before: int,
    most: int,
    newest: bool,
) -> list[Happening]:
    about = {"season_id": season_id}
    if fixture:  # what is no fixture's id is never shown to the database
        about["fixture_id"] = fixture_id(*fixture_address(fixture))
    with backend.database.reading() as connection:
        existing(seasons.find_season(connection, row.id, season_id))
        return leagues.history_between(connection, row.id, after, before, most, newest, **about)


def _fixtures(
    connection: Connection, row: LeagueRow, only: Selection, start: Position
) -> Iterator[tuple[Documents, Fixture]]:
    roster = leagues.load_roster(connection, row.id)
    if only.season:
        meant = iter([existing(seasons.find_season(connection, row.id, only.season))])
    else:
        meant = seasons.all_seasons(connection, row.id, start[0])
    for kept in meant:
        documents, fixtures = Documents(kept, roster, _name(row)), selected(kept, only, roster)
        yield from ((documents, f) for f in fixtures if position(kept, f) >= start)
        pause()


def _name(row: LeagueRow) -> str:
    return leagues.charter_of(row).name
