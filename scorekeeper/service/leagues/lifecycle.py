"""Creating a league, its charter and its tokens, following it, and deleting it."""

import time
from collections.abc import Collection, Sequence
from datetime import UTC, datetime

from msgspec import json
from msgspec.structs import asdict
from sqlalchemy import Connection

from scorekeeper.game.pages import Json
from scorekeeper.league.charter import Charter, CharterChange, amended
from scorekeeper.rules.refusal import Refusal, check_choice, check_range
from scorekeeper.rules.words import series
from scorekeeper.service.access import LEAGUE_RIGHTS, Caller, Grant, Right
from scorekeeper.service.backend import Backend, new_id
from scorekeeper.service.games import CREATOR, Created, Document
from scorekeeper.service.hub import access_topic
from scorekeeper.service.leagues.access import admit_to_league, open_league
from scorekeeper.service.leagues.staging import erase_hidden
from scorekeeper.service.leagues.views import forget
from scorekeeper.service.leagues.writing import LeagueWrite, league_write
from scorekeeper.service.preconditions import check_version
from scorekeeper.service.retries import Retry, repeated, unguessable
from scorekeeper.service.rotation import repeats_rotation
from scorekeeper.service.streams import Stream
from scorekeeper.service.tokens import generation, rotated
from scorekeeper.store import leagues as store
from scorekeeper.store.games import NEVER_ROTATED
from scorekeeper.store.leagues import LeagueRow

CREATIONS = "leagues"  # the scope of their idempotency keys
ROLES = {role.removeprefix("league_"): role for role in LEAGUE_RIGHTS}


def league_document(row: LeagueRow) -> Document:
    own = {"id": row.id, "version": row.version, **asdict(store.charter_of(row))}
    created_at = datetime.fromtimestamp(row.created_at, UTC)
    return Document(row.version, json.encode({**own, "created_at": created_at}))


def league_tokens(backend: Backend, league_id: str, generations: str) -> Json:
    return {name: backend.signer.token(league_id, ROLES[name], generations) for name in ROLES}


def create_league(
    backend: Backend, said: CharterChange, retry: Retry | None, simulated: bool = False
) -> Created:
    retry, league_id = unguessable(retry), new_id("l")
    charter = amended(Charter(simulated=simulated), said)
    with backend.database.writing() as connection:
        if earlier := repeated(connection, CREATIONS, CREATOR, retry, league_id):
            return created(backend, connection, earlier, is_new=False)
        store.insert_league(connection, league_id, charter, created_at=int(time.time()))
        write = creators_write(backend, connection, league_id)
        write.record("created", "The league was created.", after=charter)
        write.finish()
        return created(backend, connection, league_id)


def creators_write(
    backend: Backend, connection: Connection, league_id: str, role: str = CREATOR
) -> LeagueWrite:
    row = store.locked_league(connection, league_id)
    assert row
    return LeagueWrite(backend, connection, row, Grant(role, Right.ADMIN, league_id))


def created(
    backend: Backend, connection: Connection, league_id: str, is_new: bool = True
) -> Created:
    row = store.league_row(connection, league_id)
    if row is None or row.hidden:
        raise Refusal("not_found", "The league that this request created has been deleted since.")
    # Whoever repeats a creation may be the very person whom a rotation shut out.
    unrotated = row.generations == NEVER_ROTATED
    tokens = league_tokens(backend, league_id, row.generations) if unrotated else None
    return Created(league_id, league_document(row), tokens, is_new)


def amend_league(
    backend: Backend,
    league_id: str,
    caller: Caller,
    said: CharterChange,
    tags: Collection[str] | None,
    retry: Retry | None,
) -> Document:
    with league_write(backend, league_id, caller, Right.ADMIN) as write:
        old = write.charter
        if write.repeated(retry) is None and (new := amended(old, said)) != old:
            check_version(tags, write.row.version, False, "league")
            write.columns["charter"] = store.as_text(new)
            write.record("details_changed", "The league's details changed.", before=old, after=new)
    return league_document(open_league(backend, league_id, caller)[0])


def delete_league(
    backend: Backend, league_id: str, caller: Caller, tags: Collection[str] | None
) -> None:
    """It is gone at once. Its rows then go a few at a time, so that other writes need not wait."""
    with league_write(backend, league_id, caller, Right.ADMIN) as write:
        check_version(tags, write.row.version, False, "league")
        write.columns.update(hidden=True, stager=None, staged_at=int(time.time()))
        backend.database.announce(write.connection, access_topic(league_id))
    forget(backend, league_id)
    erase_hidden(backend, league_id)


def rotate_league_tokens(
    backend: Backend, league_id: str, caller: Caller, names: Sequence[str], retry: Retry
) -> Json:
    with backend.database.writing() as connection:
        row = store.locked_league(connection, league_id)
        if row and repeats_rotation(backend, connection, league_id, row.generations, caller, retry):
            return league_tokens(backend, league_id, row.generations)
        row, grant = admit_to_league(backend, row, caller, Right.ADMIN)
        names, own, generations = _checked(names), grant.role, row.generations
        roles = [ROLES[name] for name in names]
        # Only the request that replaces the caller's own token may be repeated with the old one.
        was = str(generation(generations, own)) if own in roles else ""
        if repeated(connection, league_id, own, retry, was) is None:
            write = LeagueWrite(backend, connection, row, grant)
            generations = write.columns["generations"] = rotated(generations, roles)
            write.record("tokens_rotated", f"Tokens were replaced: {series(names)}.")
            write.finish()
            backend.database.announce(connection, access_topic(league_id))
        return league_tokens(backend, league_id, generations)


def follow_league(backend: Backend, league_id: str, caller: Caller, seen: int | None) -> Stream:
    def current() -> Document | None:
        with backend.database.reading() as connection:
            row = store.league_row(connection, league_id)
        return league_document(row) if row and not row.hidden else None

    def check_token() -> None:
        open_league(backend, league_id, caller)

    check_token()
    return Stream(backend.hub, league_id, [], current, check_token, seen)


def _checked(names: Sequence[str]) -> list[str]:
    check_range("The number of roles", len(names), 1, len(ROLES), ("roles",))
    for at, name in enumerate(names):
        check_choice("A role", name, ROLES, ("roles", at))
    return sorted(set(names))
