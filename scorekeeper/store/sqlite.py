"""SQLite: one file, one writer at a time, and a poll in place of LISTEN."""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from sqlalchemy import Connection, Engine, bindparam, event, func, null, select

from scorekeeper.store.database import Database
from scorekeeper.store.prepared import Prepared
from scorekeeper.store.sqlite_writer import Writer, configure
from scorekeeper.store.tables import notices

POLL_EVERY = 0.02
NOTICES_KEPT = 1_000
# The timeout is for readers, who wait only while a crashed writer's log is recovered.
ENGINE_OPTIONS: dict[str, Any] = {
    "max_overflow": -1,
    "paramstyle": "named",
    "connect_args": {"timeout": 5},
}

# Given a null, SQLite takes the next id.
_ANNOUNCE = Prepared(notices.insert().values(id=null(), topic=bindparam("topic")).inline())
_SINCE = select(notices).where(notices.c.id > bindparam("seen")).order_by(notices.c.id)


class SQLite(Database):
    BEGIN_SNAPSHOT = "BEGIN"

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        event.listen(engine, "connect", lambda driver, _: configure(driver))
        self._writer = Writer(engine)
        self._readers: list[Connection] = []

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Lend a reader. An idle one is kept here, since the pool takes longer than a read."""
        try:
            connection = self._readers.pop()
        except IndexError:
            connection = self.engine.connect()
        try:
            yield connection
        finally:
            if connection.invalidated or self._readers:
                connection.close()
            else:
                self._readers.append(connection)

    def writing(self) -> AbstractContextManager[Connection]:
        return self._writer.writing()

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
        while self._readers:
            self._readers.pop().close()
        super().close()
