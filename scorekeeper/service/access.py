"""Who is asking, and what their token lets them do with a game."""

from collections.abc import Collection
from enum import IntEnum
from typing import NamedTuple

from msgspec import Struct
from sqlalchemy import Connection

from scorekeeper.common.ids import GameId
from scorekeeper.common.json import Json
from scorekeeper.common.refusal import Refusal
from scorekeeper.league.league_game import BROUGHT_IN
from scorekeeper.rules.variants import MAX_SEATS
from scorekeeper.service.backend import Backend
from scorekeeper.service.idempotency import Retry
from scorekeeper.service.seasons.token_format import SEASON_ROLES, claimed_kind, table_of_game
from scorekeeper.service.tokens import claimed_role, same_secret
from scorekeeper.store.games import NEVER_ROTATED, GameRow, head_row
from scorekeeper.store.league_games import find_game
from scorekeeper.store.leagues import LeagueRow, league_row


class Right(IntEnum):
    WATCH = 1
    SEAT = 2
    SCORE = 3
    ADMIN = 4  # of a league


class Caller(Struct, frozen=True):
    token: str
    in_query: bool = False


class Call(NamedTuple):
    """Who is writing to which league, with the headers that guard the write."""

    backend: Backend
    league_id: str
    caller: Caller
    if_match: Collection[str] | None = None  # its entity tags, or None without the header
    retry: Retry | None = None


class Grant(Struct, frozen=True):
    role: str  # as the history shows it
    right: Right
    issuer: str  # the resource whose rotation can revoke the token
    seat: int | None = None
    season: str | None = None  # of a table's or an entrant's token, which a change there can end


SCORE, WATCH, SEAT = "score", "watch", "seat"
SEAT_ROLES = tuple(f"seat{seat}" for seat in range(MAX_SEATS))
_OWN_ROLES = frozenset((SCORE, WATCH, *SEAT_ROLES))
LEAGUE_RIGHTS = {
    "league_admin": Right.ADMIN,
    "league_score": Right.SCORE,
    "league_watch": Right.WATCH,
}


def role_view(role: str) -> Json:
    """Name a token's role as an answer does: `seat2` is the role `seat`, with `seat` 2."""
    if role in SEAT_ROLES:
        return {"role": SEAT, "seat": SEAT_ROLES.index(role)}
    return {"role": role.removeprefix("league_")}


def unauthorized(caller: Caller, what: str = "game") -> Refusal:
    """Build the 401. An unknown id gets the same, so that nobody can probe for ids."""
    if not caller.token:
        return Refusal("unauthorized", 'This needs a token, sent as "Authorization: Bearer".')
    return Refusal(
        "unauthorized",
        f"That token does not open this {what}. It may have been replaced, or the {what} deleted.",
    )


def check_query_token(caller: Caller, right: Right) -> None:
    if caller.in_query and right != Right.WATCH:
        detail = 'Only a watch token may go in the address. Send this as "Authorization: Bearer".'
        raise Refusal("unauthorized", detail)


def authorise_game(
    backend: Backend, connection: Connection, row: GameRow | None, caller: Caller, needed: Right
) -> tuple[GameRow, Grant]:
    grant = row and _grant(backend, connection, row, caller.token)
    if not row or not grant:
        raise unauthorized(caller)
    check_query_token(caller, grant.right)
    check_right(grant, needed)
    return row, grant


def precheck_game(backend: Backend, game_id: GameId, caller: Caller, needed: Right) -> Grant:
    """Check a token before the request is parsed. A write checks again under the game's lock."""
    with backend.database.reading() as connection:
        return authorise_game(backend, connection, head_row(connection, game_id), caller, needed)[1]


def presumed_grant(backend: Backend, game_id: GameId, caller: Caller) -> Grant | None:
    """Return the grant of a token that the game was created with, without asking the database.

    It can stand in for a precheck, but it authorises nothing: the token may have been replaced.
    """
    role = claimed_role(caller.token)
    if caller.in_query or role not in (SCORE, *SEAT_ROLES):
        return None
    was_issued = backend.signer.accepts(caller.token, game_id, NEVER_ROTATED)
    return _own_grant(game_id, role) if was_issued else None


def check_right(grant: Grant, needed: Right, seat: int | None = None) -> None:
    if grant.right < needed == Right.ADMIN:
        raise Refusal("forbidden", "Only the league's admin token can do that.")
    if grant.right < needed:
        has = "only watch" if grant.seat is None else f"act only for seat {grant.seat}"
        or_seat = ", or the seat's own" if needed == Right.SEAT and seat is not None else ""
        raise Refusal("forbidden", f"This token can {has}. That needs the score token{or_seat}.")
    if grant.seat is not None and seat not in (None, grant.seat):
        raise Refusal("forbidden", f"This token is for seat {grant.seat}, not seat {seat}.")


def check_create_key(backend: Backend, caller: Caller) -> None:
    key = backend.settings.create_key
    if key and (caller.in_query or not same_secret(caller.token, key)):
        detail = 'To create anything here, send this server\'s key as "Authorization: Bearer".'
        raise Refusal("unauthorized", detail)


def is_league_grant(grant: Grant) -> bool:
    """Say whether a grant is for the whole league, rather than for one table or one game."""
    return grant.role in LEAGUE_RIGHTS or grant.right >= Right.ADMIN


def league_grant(backend: Backend, row: LeagueRow, token: str) -> Grant | None:
    role = claimed_role(token)
    if role not in LEAGUE_RIGHTS or row.hidden:
        return None
    is_valid = backend.signer.accepts(token, row.id, row.generations)
    return Grant(role, LEAGUE_RIGHTS[role], row.id) if is_valid else None


def unless_hidden(connection: Connection, row: GameRow | None) -> GameRow | None:
    """Return a game's row, unless it is being restored or erased with its league.

    A game that was brought in outlives its league.
    """
    if not (row and row.in_hidden_league):
        return row
    league = league_row(connection, row.league_id or "")
    league_game = league and find_game(connection, league, row.id)
    outlives = league_game.source == BROUGHT_IN if league_game else league is None
    return row if outlives else None


def _grant(backend: Backend, connection: Connection, row: GameRow, token: str) -> Grant | None:
    role = claimed_role(token)
    if role in LEAGUE_RIGHTS:
        league = league_row(connection, row.league_id) if row.league_id else None
        return league and league_grant(backend, league, token)
    if role not in _OWN_ROLES and claimed_kind(token) in SEASON_ROLES:
        table = table_of_game(backend, connection, row, token)
        return Grant(table[0], Right.SCORE, row.id, season=table[1]) if table else None
    if not backend.signer.accepts(token, row.id, row.generations):
        return None
    if not unless_hidden(connection, row):
        return None
    return _own_grant(row.id, role)


def _own_grant(game_id: GameId, role: str) -> Grant:
    if role in SEAT_ROLES:
        return Grant(role, Right.SEAT, game_id, SEAT_ROLES.index(role))
    return Grant(role, Right.SCORE if role == SCORE else Right.WATCH, game_id)
