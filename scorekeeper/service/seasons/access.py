"""Finds a season or a fixture for a caller, and checks that their token opens it."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection

from scorekeeper.common.ids import FixtureId
from scorekeeper.common.refusal import Refusal
from scorekeeper.season.fixtures import Fixture, fixture_address, takes_part
from scorekeeper.season.old_pairings import pairings_of
from scorekeeper.season.season import OldPairing, StoredSeason
from scorekeeper.service.access import (
    Caller,
    Grant,
    Right,
    check_query_token,
    check_right,
    unauthorized,
)
from scorekeeper.service.backend import Backend
from scorekeeper.service.leagues.access import authorise_league
from scorekeeper.service.seasons.token_format import (
    ENTRANT,
    ENTRY,
    FIXTURE,
    SIGN_UP,
    Holder,
    claimed_kind,
    fixture_token,
    holder_of,
)
from scorekeeper.service.tokens import same_secret
from scorekeeper.store.leagues import LeagueRow, league_row
from scorekeeper.store.seasons import find_season

_CAN_ONLY = {
    ENTRANT: "An entrant's link can only follow the season, and play its own games.",
    ENTRY: "This link shows only its entry, until the organiser admits it.",
    SIGN_UP: "This link is only for signing up and checking in.",
}


class AuthorisedSeason(NamedTuple):
    row: LeagueRow
    grant: Grant
    stored: StoredSeason
    holder: Holder | None = None  # none for one of the league's own tokens


class AuthorisedFixture(NamedTuple):
    row: LeagueRow
    grant: Grant
    stored: StoredSeason
    fixture: Fixture


class AuthorisedPairings(NamedTuple):
    row: LeagueRow
    grant: Grant
    stored: StoredSeason
    pairings: list[OldPairing]


def require_season(stored: StoredSeason | None) -> StoredSeason:
    if stored is None:
        raise Refusal("not_found", "This league has no such season. It may have been deleted.")
    return stored


def is_season_token(caller: Caller) -> bool:
    """Say whether the token claims to be an entrant's, an entry's, or the one for sign-up."""
    return claimed_kind(caller.token) in _CAN_ONLY


def authorise_season(
    backend: Backend,
    connection: Connection,
    row: LeagueRow | None,
    season_id: str,
    caller: Caller,
    needed: Right,
    roles: Collection[str] = (ENTRANT,),
) -> AuthorisedSeason:
    """Admit a league's token with the right that is `needed`, or the season's own in `roles`."""
    if not is_season_token(caller):
        row, grant = authorise_league(backend, row, caller, needed)
        return AuthorisedSeason(
            row, grant, require_season(find_season(connection, row.id, season_id))
        )
    stored = find_season(connection, row.id, season_id) if row and not row.hidden else None
    holder = row and stored and holder_of(backend, connection, row.id, stored, caller.token)
    if not (row and stored and holder):
        raise unauthorized(caller, "season")
    check_query_token(caller, Right.SCORE)
    if holder.role not in roles:
        raise Refusal("forbidden", _CAN_ONLY[holder.role])
    return AuthorisedSeason(row, Grant(holder.role, Right.SCORE, season_id), stored, holder)


def precheck_season(
    backend: Backend,
    league_id: str,
    season_id: str,
    caller: Caller,
    needed: Right = Right.WATCH,
    roles: Collection[str] = (ENTRANT,),
) -> LeagueRow:
    """Check the token before a request is parsed. A write checks again under the league's lock."""
    with backend.database.reading() as connection:
        row = league_row(connection, league_id)
        if not is_season_token(caller):
            return authorise_league(backend, row, caller, needed)[0]
        return authorise_season(backend, connection, row, season_id, caller, needed, roles).row


def authorise_fixture(
    backend: Backend,
    connection: Connection,
    row: LeagueRow | None,
    fixture_id: FixtureId,
    caller: Caller,
    needed: Right,
) -> AuthorisedFixture:
    """Admit a league's token, the fixture's own, or an entrant's, which may only read others."""
    found, number = _season_of_fixture(backend, connection, row, fixture_id, caller, needed)
    fixture = found.stored.season.fixture(number)
    if found.grant.role == FIXTURE:
        if not (fixture and _is_token_of(backend, found, fixture, caller)):
            raise _not_this_table()
        _check_table_right(caller, found.grant, needed)
    if fixture is None:
        raise _no_fixture()
    if found.holder and needed > Right.WATCH and not takes_part(fixture, found.holder.entrant):
        detail = "This link is for a side that is not in this game. The draw may have changed."
        raise Refusal("forbidden", detail)
    return AuthorisedFixture(found.row, found.grant, found.stored, fixture)


def authorise_old_pairings(
    backend: Backend,
    connection: Connection,
    row: LeagueRow | None,
    fixture_id: FixtureId,
    caller: Caller,
    needed: Right,
) -> AuthorisedPairings:
    """Return a fixture's old pairings that were the caller's, newest first: at least one."""
    found, number = _season_of_fixture(backend, connection, row, fixture_id, caller, needed)
    pairings = pairings_of(found.stored.season, number)
    if found.grant.role == FIXTURE:
        pairings = [p for p in pairings if _is_token_of(backend, found, p.fixture, caller)]
        fixture = found.stored.season.fixture(number)
        if not (pairings or (fixture and _is_token_of(backend, found, fixture, caller))):
            raise _not_this_table()
        _check_table_right(caller, found.grant, needed)
    elif found.holder:
        pairings = [p for p in pairings if takes_part(p.fixture, found.holder.entrant)]
    if not pairings:
        detail = "The draw has not taken this game away, so report it in the usual way."
        raise Refusal("not_found", detail)
    return AuthorisedPairings(found.row, found.grant, found.stored, pairings)


def precheck_fixture(
    backend: Backend,
    league_id: str,
    fixture_id: FixtureId,
    caller: Caller,
    needed: Right,
    is_late: bool = False,
) -> None:
    """Check the token before a request is parsed. A write checks again under the league's lock."""
    authorise = authorise_old_pairings if is_late else authorise_fixture
    with backend.database.reading() as connection:
        authorise(
            backend, connection, league_row(connection, league_id), fixture_id, caller, needed
        )


def _season_of_fixture(
    backend: Backend,
    connection: Connection,
    row: LeagueRow | None,
    fixture_id: FixtureId,
    caller: Caller,
    needed: Right,
) -> tuple[AuthorisedSeason, int]:
    """Find a fixture's season and number. A table's token is left for the caller to check."""
    season_id, number = fixture_address(fixture_id)
    if is_season_token(caller):
        found = authorise_season(backend, connection, row, season_id, caller, needed)
        check_right(found.grant, needed)
        return found, number
    grant = Grant(FIXTURE, Right.SCORE, fixture_id)
    if claimed_kind(caller.token) != FIXTURE:
        row, grant = authorise_league(backend, row, caller, needed)
    stored = find_season(connection, row.id, season_id) if row and not row.hidden else None
    if not (row and stored):
        raise _not_this_table() if grant.role == FIXTURE else _no_fixture()
    return AuthorisedSeason(row, grant, stored), number


def _is_token_of(
    backend: Backend, found: AuthorisedSeason, fixture: Fixture, caller: Caller
) -> bool:
    return same_secret(caller.token, fixture_token(backend, found.row.id, found.stored.id, fixture))


def _check_table_right(caller: Caller, grant: Grant, needed: Right) -> None:
    check_query_token(caller, grant.right)
    check_right(grant, needed)


def _not_this_table() -> Refusal:
    detail = "That token does not open this table's game. Its pairing may have changed"
    return Refusal("unauthorized", f"{detail}: ask the organiser for the new one.")


def _no_fixture() -> Refusal:
    return Refusal("not_found", "This league has no such fixture. It may have been redrawn.")
