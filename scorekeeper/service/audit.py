"""Replays every game's log, and compares it with what is stored for the game and its league."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import DecodeError
from sqlalchemy import Connection

from scorekeeper.service.backend import Backend
from scorekeeper.service.leagues.audit import league_fault, repair_league
from scorekeeper.store import games as store
from scorekeeper.store import leagues
from scorekeeper.store.events import events_after

GAMES_AT_ONCE = 100


class Finding(NamedTuple):
    id: str
    fault: str = ""  # empty: all is well
    repairable: bool = False  # the log is whole, and only its cache is wrong


def count_audited(backend: Backend) -> int:
    with backend.database.reading() as connection:
        return store.count_games(connection) + len(leagues.league_ids(connection))


def audit(backend: Backend) -> Iterator[Finding]:
    """Safe while servers write: each game or league is compared within one snapshot."""
    yield from _audit_games(backend)
    with backend.database.reading() as connection:
        league_ids = leagues.league_ids(connection)
    for league_id in league_ids:
        yield Finding(league_id, *league_fault(backend, league_id))


def _audit_games(backend: Backend) -> Iterator[Finding]:
    last = ""
    while True:
        with backend.database.snapshot() as connection:
            rows = store.rows_after(connection, last, GAMES_AT_ONCE)
            findings = [_compared(connection, row) for row in rows]
        if not rows:
            return
        yield from findings
        last = rows[-1].id


def repair(backend: Backend, resource_id: str) -> None:
    if not _repair_game(backend, resource_id):
        repair_league(backend, resource_id)


def _repair_game(backend: Backend, game_id: str) -> bool:
    with backend.database.writing() as connection:
        if row := store.locked_row(connection, game_id):
            store.save_game(connection, store.from_log(game_id, events_after(connection, game_id)))
    return row is not None


def _compared(connection: Connection, row: store.GameRow) -> Finding:
    try:
        log = events_after(connection, row.id)
    except DecodeError as error:
        return Finding(row.id, f"an event cannot be read: {error}")
    if [event.version for event in log] != list(range(1, max(row.version, len(log)) + 1)):
        return Finding(
            row.id, f"it is at version {row.version}, but events are missing from its log"
        )
    replayed = store.cache_of(store.from_log(row.id, log))
    # A cache of another format is never used: it is rebuilt first.
    for column in ("version", "document", "state") if store.is_fresh(row) else ("version",):
        if getattr(row, column) != replayed[column]:
            return Finding(row.id, f"its stored {column} is not what its log gives", True)
    return Finding(row.id)
