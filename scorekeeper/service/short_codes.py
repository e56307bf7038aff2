"""Short codes: six characters that stand for a game's or a league's token for a quarter of an hour.

A code is easy to guess beside a token, so wrong ones are counted, in the database that every
worker shares.
"""

import secrets
import unicodedata
from datetime import UTC, datetime
from typing import NamedTuple

from sqlalchemy import Connection

from scorekeeper.common.ids import GameId
from scorekeeper.common.json import Json
from scorekeeper.common.refusal import Refusal, check_choice, check_range, rate_limited
from scorekeeper.service.access import (
    LEAGUE_RIGHTS,
    SCORE,
    SEAT,
    SEAT_ROLES,
    WATCH,
    Caller,
    Grant,
    Right,
    authorise_game,
    check_right,
    role_view,
)
from scorekeeper.service.backend import Backend, new_id, now
from scorekeeper.service.games.loading import load_game
from scorekeeper.service.idempotency import Retry, earlier_result
from scorekeeper.service.leagues.access import authorise_league
from scorekeeper.service.tokens import generation
from scorekeeper.store import games, leagues
from scorekeeper.store import short_codes as store
from scorekeeper.store.short_codes import CodeRow

ALPHABET = "23456789ACDEFHJKMNPQRTVWXY"
CODE_LENGTH = 6
CODE_MINUTES = 15
MAX_LIVE_CODES = 200  # that one role has made for one game or league
MAX_WRONG_FROM_ADDRESS = 100
MAX_WRONG_IN_ALL = 5_000
_LIFE = CODE_MINUTES * 60
# A letter that no code has is read as the one that it looks like.
_LOOK_ALIKES = str.maketrans("BGSUZ", "865V2")
_RIGHTS = {WATCH: Right.WATCH, SEAT: Right.SEAT, SCORE: Right.SCORE}


class CodeRequest(NamedTuple):
    role: str
    seat: int | None = None


def new_game_code(
    backend: Backend, game_id: GameId, caller: Caller, request: CodeRequest, retry: Retry | None
) -> Json:
    """Make a code for one of a game's tokens, which can do no more than the caller's."""
    role, seat = check_choice("The role", request.role, _RIGHTS, ("role",)), request.seat
    if (role == SEAT) != (seat is not None):
        detail = '"seat" is needed with the role seat, and goes with no other.'
        raise Refusal("invalid_request", detail, ("seat",))
    with backend.database.writing() as connection:
        row = games.whole_row(connection, game_id)
        row, grant = authorise_game(backend, connection, row, caller, Right.WATCH)
        check_right(grant, _RIGHTS[role], seat)
        if seat is not None:
            last = len(load_game(backend, connection, row).record.setup.players) - 1
            role = SEAT_ROLES[check_range("The seat", seat, 0, last, ("seat",))]
        return _new_code(backend, connection, row, role, caller, grant, retry)


def new_league_code(
    backend: Backend, league_id: str, caller: Caller, request: CodeRequest, retry: Retry | None
) -> Json:
    """Make a code for a league's watch or score token."""
    role = "league_" + check_choice("The role", request.role, (WATCH, SCORE), ("role",))
    with backend.database.writing() as connection:
        row = leagues.league_row(connection, league_id)
        row, grant = authorise_league(backend, row, caller, LEAGUE_RIGHTS[role])
        return _new_code(backend, connection, row, role, caller, grant, retry)


def join(backend: Backend, typed: str, address: str) -> Json:
    """Trade a code for its token. `address` is the network that wrong tries count against."""
    address = backend.signer.derive(address, "address", 0)  # so that none is stored
    moment = int(now().timestamp())
    # Whoever is past a limit is turned away without taking the write lock.
    with backend.database.reading() as connection:
        _check_wrong_codes(connection, address, moment)
    with backend.database.writing() as connection:
        store.lock_codes(connection)
        _check_wrong_codes(connection, address, moment)
        code = store.find_code(connection, _read_code(typed))
        if code and code.expires_at > moment and (access := _redeem(backend, connection, code)):
            return access
        store.add_wrong(connection, new_id("w"), address, moment, moment - _LIFE)
    detail = f"That code is wrong, or more than {CODE_MINUTES} minutes old. Ask for a new one."
    raise Refusal("not_found", detail)


def _new_code(
    backend: Backend,
    connection: Connection,
    row: games.GameRow | leagues.LeagueRow,
    role: str,
    caller: Caller,
    grant: Grant,
    retry: Retry | None,
) -> Json:
    store.lock_codes(connection)
    moment, code = int(now().timestamp()), _unused_code(connection)
    result = f"{code} {moment + _LIFE}"
    if (earlier := earlier_result(connection, row.id, grant.role, retry, result)) is None:
        live = store.count_codes(connection, row.id, grant.role, moment)
        if live.earliest and live.total >= MAX_LIVE_CODES:
            detail = f"This link has made {MAX_LIVE_CODES} codes that still work. Use one of those."
            raise rate_limited(detail, live.earliest - moment)
        seal = backend.signer.seal(caller.token, result)
        current = generation(row.generations, role)
        made = CodeRow(code, row.id, role, current, grant.role, seal, moment + _LIFE)
        store.add_code(connection, made, moment)
    code, expires_at = (earlier or result).split()
    return {"code": code, "expires_at": datetime.fromtimestamp(int(expires_at), UTC)}


def _unused_code(connection: Connection) -> str:
    while True:
        code = "".join(secrets.choice(ALPHABET) for _ in range(CODE_LENGTH))
        if store.find_code(connection, code) is None:
            return code


def _read_code(typed: str) -> str:
    """Return a code as it is stored, or an empty string for what cannot be one."""
    plain = unicodedata.normalize("NFKC", typed[:100]).upper().translate(_LOOK_ALIKES)
    code = "".join(filter(str.isalnum, plain))
    return code if set(code) <= set(ALPHABET) else ""


def _redeem(backend: Backend, connection: Connection, code: CodeRow) -> Json | None:
    """Return a code's token, unless that or its maker's token has stopped working."""
    maker = Caller(backend.signer.unseal(code.maker_seal, f"{code.code} {code.expires_at}"))
    row: games.GameRow | leagues.LeagueRow
    try:
        if code.role in LEAGUE_RIGHTS:
            league = leagues.league_row(connection, code.resource)
            field, (row, _) = "league_id", authorise_league(backend, league, maker, Right.WATCH)
        else:
            game = games.head_row(connection, GameId(code.resource))
            field, (row, _) = (
                "game_id",
                authorise_game(backend, connection, game, maker, Right.WATCH),
            )
    except Refusal:
        return None
    if generation(row.generations, code.role) != code.generation:
        return None
    token = backend.signer.token(row.id, code.role, row.generations)
    return {field: row.id, **role_view(code.role), "token": token}


def _check_wrong_codes(connection: Connection, address: str, moment: int) -> None:
    for whose, most, where in (
        (address, MAX_WRONG_FROM_ADDRESS, "from this network"),
        (None, MAX_WRONG_IN_ALL, "on this server"),
    ):
        wrong = store.count_wrong(connection, moment - _LIFE, whose)
        if wrong.earliest and wrong.total >= most:
            detail = f"Too many wrong codes were tried {where}. Use a link or a QR code, or wait."
            raise rate_limited(detail, wrong.earliest + _LIFE - moment)
