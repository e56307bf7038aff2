"""Finding a season or a fixture, for a caller who may see it."""

from typing import NamedTuple

from sqlalchemy import Connection

from scorekeeper.common.ids import FixtureId
from scorekeeper.common.refusal import Refusal
from scorekeeper.season.fixtures import Fixture
from scorekeeper.season.season import StoredSeason
from scorekeeper.service.access import Caller, Grant, Right, check_query_token, check_right
from scorekeeper.service.backend import Backend
from scorekeeper.service.leagues.access import authorise_league
from scorekeeper.service.seasons.tokens import FIXTURE, fixture_token
from scorekeeper.service.tokens import claimed_role, same_secret
from scorekeeper.store.leagues import LeagueRow, league_row
from scorekeeper.store.seasons import find_fixture


class AuthorisedFixture(NamedTuple):
    row: LeagueRow
    grant: Grant
    stored: StoredSeason
    fixture: Fixture


def require_season(stored: StoredSeason | None) -> StoredSeason:
    if stored is None:
        raise Refusal("not_found", "This league has no such season. It may have been deleted.")
    return stored


def authorise_fixture(
    backend: Backend,
    connection: Connection,
    row: LeagueRow | None,
    fixture_id: FixtureId,
    caller: Caller,
    needed: Right,
) -> AuthorisedFixture:
    stored, fixture = None, None
    if row and not row.hidden:
        stored, fixture = find_fixture(connection, row.id, fixture_id)
    if claimed_role(caller.token) != FIXTURE:
        row, grant = authorise_league(backend, row, caller, needed)
        if not (stored and fixture):
            raise Refusal("not_found", "This league has no such fixture. It may have been redrawn.")
        return AuthorisedFixture(row, grant, stored, fixture)
    own = row and stored and fixture and fixture_token(backend, row.id, stored.id, fixture)
    if not (row and stored and fixture and same_secret(caller.token, str(own))):
        detail = "That token does not open this fixture. Its pairing may have changed"
        raise Refusal("unauthorized", f"{detail}: ask the organiser for the new one.")
    grant = Grant(FIXTURE, Right.SCORE, fixture_id)
    check_query_token(caller, grant.right)
    check_right(grant, needed)
    return AuthorisedFixture(row, grant, stored, fixture)


def precheck_fixture(
    backend: Backend, league_id: str, fixture_id: FixtureId, caller: Caller, needed: Right
) -> Grant:
    """Before the request is parsed. A write checks again under the league's lock."""
    with backend.database.reading() as connection:
        row = league_row(connection, league_id)
        return authorise_fixture(backend, connection, row, fixture_id, caller, needed).grant
