"""SQLite: one file, one writer at a time, and a poll in place of LISTEN."""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from sqlalchemy import Connection, Engine, bindparam, event, func, null, select

from scorekeeper.store.database import Database
from scorekeeper.store.prepared import Prepared, command
from scorekeeper.store.sqlite_writer import Writer, configure
from scorekeeper.store.tables import notices
from scorekeeper.store.usage import charge

POLL_EVERY = 0.02
NOTICES_KEPT = 1_000
# The timeout is for readers, who wait only while a crashed writer's log is recovered.
ENGINE_OPTIONS: dict[str, Any] = {
    "max_overflow": -1,
    "paramstyle": "named",
    "connect_args": {"timeout": 5},
}

# Given a null, SQLite takes the next id.
_ANNOUNCE = Prepared(
    notices.insert().values(id=null(), topic=bindparam("topic")).inline(), is_measured=False
)
_SINCE = select(notices).where(notices.c.id > bindparam("seen")).order_by(notices.c.id)
_SAVE_GAME = """
    UPDATE games
    SET version = :version, cache_format = :cache_format, document = :document, state = :state
    WHERE id = :game_id AND version = :version - 1 AND generations = :generations
      AND league_id IS NULL AND NOT EXISTS (
        SELECT 1 FROM idempotency_keys WHERE resource = :game_id AND role = :role AND key = :key
    )
"""
_SAVE_EVENT = """
    INSERT INTO events (game_id, version, at, role, change, gzipped_change)
    VALUES (:game_id, :version, :at, :role, :change, :gzipped_change)
"""
_SAVE_KEY = """
    INSERT INTO idempotency_keys (resource, role, key, fingerprint, result, at)
    VALUES (:game_id, :role, :key, :fingerprint, :result, :at)
"""


class SQLite(Database):
    BEGIN_SNAPSHOT = "BEGIN"
    IDLE_CONNECTIONS = 1

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        event.listen(engine, "connect", lambda driver, _: configure(driver))
        self._writer = Writer(engine)

    def writing(self) -> AbstractContextManager[Connection]:
        return self._writer.writing()

    def save_if_unchanged(self, values: dict[str, Any]) -> bool:
        def save(connection: Connection) -> bool:
            if not command(_SAVE_GAME, is_measured=False).run(connection, values).rowcount:
                return False
            command(_SAVE_EVENT, is_measured=False).run(connection, values)
            if values["key"] is not None:
                command(_SAVE_KEY, is_measured=False).run(connection, values)
            self.announce(connection, values["game_id"])
            return True

        charge(values)  # here, since another request may be the one that runs `save`
        return self._writer.write_with_others(save)

    @contextmanager
    def migrating(self) -> Iterator[Connection]:
        from filelock import FileLock  # slow to load, and a worker never migrates

        with FileLock(f"{self.engine.url.database}.lock"), self.engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL").close()
            # SQLite alters a table by dropping it, which must not cascade to the events.
            connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
            try:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                yield connection
                connection.exec_driver_sql("COMMIT")
            finally:
                connection.invalidate()

    def announce(self, connection: Connection, topic: str) -> None:
        number = _ANNOUNCE.run(connection, {"topic": topic}).lastrowid
        if number % NOTICES_KEPT == 0:
            connection.execute(notices.delete().where(notices.c.id < number - NOTICES_KEPT))

    def listen(self) -> Iterator[set[str] | None]:
        with self.engine.connect() as connection:
            seen = connection.scalar(select(func.max(notices.c.id))) or 0
            yield None
            while True:
                time.sleep(POLL_EVERY)
                rows = connection.execute(_SINCE, {"seen": seen}).all()
                missed = rows and rows[0].id != seen + 1
                seen = rows[-1].id if rows else seen
                yield None if missed else {row.topic for row in rows}

    def close(self) -> None:
        self._writer.disconnect()
        super().close()
