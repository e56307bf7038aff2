"""What a token lets its holder do with a league."""

from typing import NamedTuple

from scorekeeper.common.refusal import Refusal
from scorekeeper.service.access import (
    Caller,
    Grant,
    Right,
    check_query_token,
    check_right,
    league_grant,
    unauthorized,
)
from scorekeeper.service.backend import Backend
from scorekeeper.store.leagues import LeagueRow, league_row


class AuthorisedLeague(NamedTuple):
    row: LeagueRow
    grant: Grant


def authorise_league(
    backend: Backend, row: LeagueRow | None, caller: Caller, needed: Right
) -> AuthorisedLeague:
    grant = row and league_grant(backend, row, caller.token)
    if not row or not grant:
        raise unauthorized(caller, "league")
    check_query_token(caller, grant.right)
    check_right(grant, needed)
    return AuthorisedLeague(row, grant)


def precheck_league(
    backend: Backend, league_id: str, caller: Caller, needed: Right = Right.WATCH
) -> AuthorisedLeague:
    """Check a token for a read, or before a write is parsed. That checks again under its lock."""
    with backend.database.reading() as connection:
        return authorise_league(backend, league_row(connection, league_id), caller, needed)


def league_deleted() -> Refusal:
    return Refusal("unauthorized", "This league has just been deleted.")
