"""Creating a league, changing its settings and tokens, streaming it, and deleting it."""

import time
from collections.abc import Sequence
from datetime import UTC, datetime

from msgspec import json
from msgspec.structs import asdict
from sqlalchemy import Connection

from scorekeeper.common.json import Json
from scorekeeper.common.refusal import Refusal, check_choice, check_range
from scorekeeper.common.words import series
from scorekeeper.league.settings import LeagueSettings, LeagueSettingsChange, amend_settings
from scorekeeper.service.access import LEAGUE_RIGHTS, WATCH, Call, Caller, Right
from scorekeeper.service.backend import Backend, new_id
from scorekeeper.service.games.lifecycle import CREATOR, Created, Document
from scorekeeper.service.games.tokens import repeats_rotation, rotate_once
from scorekeeper.service.hub import access_topic
from scorekeeper.service.idempotency import Retry, earlier_result, require_random_key
from scorekeeper.service.leagues.access import authorise_league, precheck_league
from scorekeeper.service.leagues.cache import forget
from scorekeeper.service.leagues.staging import erase_hidden
from scorekeeper.service.leagues.token_sweeps import finish_sweep, start_sweep
from scorekeeper.service.leagues.write import (
    league_write,
    write_locked_league,
    write_without_token,
)
from scorekeeper.service.streams import Stream
from scorekeeper.store import leagues as store
from scorekeeper.store.games import NEVER_ROTATED
from scorekeeper.store.leagues import LeagueRow

CREATIONS = "leagues"  # the scope of their idempotency keys
ROLES = {role.removeprefix("league_"): role for role in LEAGUE_RIGHTS}


def league_document(row: LeagueRow) -> Document:
    own = {"id": row.id, "version": row.version, **asdict(store.league_settings(row))}
    created_at = datetime.fromtimestamp(row.created_at, UTC)
    return Document(row.version, json.encode({**own, "created_at": created_at}))


def league_tokens(backend: Backend, league_id: str, generations: str) -> Json:
    return {name: backend.signer.token(league_id, ROLES[name], generations) for name in ROLES}


def create_league(
    backend: Backend, request: LeagueSettingsChange, retry: Retry | None, simulated: bool = False
) -> Created:
    retry, league_id = require_random_key(retry), new_id("l")
    settings = amend_settings(LeagueSettings(simulated=simulated), request)
    with backend.database.writing() as connection:
        if earlier := earlier_result(connection, CREATIONS, CREATOR, retry, league_id):
            return creation_result(backend, connection, earlier, is_new=False)
        store.insert_league(connection, league_id, settings, created_at=int(time.time()))
        with write_without_token(backend, connection, league_id, CREATOR) as write:
            write.record("created", "The league was created.", after=settings)
        return creation_result(backend, connection, league_id)


def creation_result(
    backend: Backend, connection: Connection, league_id: str, is_new: bool = True
) -> Created:
    row = store.league_row(connection, league_id)
    if row is None or row.hidden:
        raise Refusal("not_found", "The league that this request created has been deleted since.")
    # Whoever repeats a creation may be the very person whom a rotation shut out.
    unrotated = row.generations == NEVER_ROTATED
    tokens = league_tokens(backend, league_id, row.generations) if unrotated else None
    return Created(league_id, league_document(row), tokens, is_new)


def amend_league(call: Call, request: LeagueSettingsChange) -> Document:
    """Change a league's name, rules or tie-breaks."""
    with league_write(call, Right.ADMIN) as write:
        old = write.settings
        if not write.is_retry() and (new := amend_settings(old, request)) != old:
            write.check_version(write.row.version, "league")
            write.columns["charter"] = store.as_text(new)
            write.record("details_changed", "The league's details changed.", before=old, after=new)
    return league_document(precheck_league(call.backend, call.league_id, call.caller)[0])


def delete_league(call: Call) -> None:
    """Hide a league at once, then erase its rows a few at a time so that no other write waits."""
    backend, league_id = call.backend, call.league_id
    with league_write(call, Right.ADMIN) as write:
        write.check_version(write.row.version, "league")
        write.columns.update(hidden=True, stager=None, staged_at=int(time.time()))
        backend.database.announce(write.connection, access_topic(league_id))
    forget(backend, league_id)
    erase_hidden(backend, league_id)


def rotate_league_tokens(
    backend: Backend,
    league_id: str,
    caller: Caller,
    names: Sequence[str],
    retry: Retry,
    with_games: bool,
) -> Json:
    """Replace a league's tokens and, `with_games`, those of its games that they could fetch."""
    tokens = _rotate(backend, league_id, caller, names, retry, with_games)
    finish_sweep(backend, league_id)
    return tokens


def _rotate(
    backend: Backend,
    league_id: str,
    caller: Caller,
    names: Sequence[str],
    retry: Retry,
    with_games: bool,
) -> Json:
    with backend.database.writing() as connection:
        row = store.locked_league(connection, league_id)
        if row and repeats_rotation(backend, connection, league_id, row.generations, caller, retry):
            return league_tokens(backend, league_id, row.generations)
        row, grant = authorise_league(backend, row, caller, Right.ADMIN)
        names = _checked(names)
        roles = [ROLES[name] for name in names]
        generations = rotate_once(
            backend, connection, league_id, row.generations, grant, roles, retry
        )
        if generations != row.generations:
            with write_locked_league(backend, connection, row, grant) as write:
                write.columns["generations"] = generations
                also = ", and those of the games" if with_games else ""
                write.record("tokens_rotated", f"Tokens were replaced: {series(names)}{also}.")
            if with_games:
                start_sweep(backend, connection, league_id, only_watch=names == [WATCH])
        return league_tokens(backend, league_id, generations)


def open_league_stream(
    backend: Backend, league_id: str, caller: Caller, seen: int | None
) -> Stream:
    def current() -> Document | None:
        with backend.database.reading() as connection:
            row = store.league_row(connection, league_id)
        return league_document(row) if row and not row.hidden else None

    def check_token() -> None:
        precheck_league(backend, league_id, caller)

    check_token()
    return Stream(backend.hub, league_id, [], current, check_token, seen)


def _checked(names: Sequence[str]) -> list[str]:
    check_range("The number of roles", len(names), 1, len(ROLES), ("roles",))
    for at, name in enumerate(names):
        check_choice("A role", name, ROLES, ("roles", at))
    return sorted(set(names))
