"""A process's one SQLite writer. Writes that arrive together share a commit, and so an fsync."""

import random
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from sqlalchemy import Connection, Engine, exc

from scorekeeper.store.database import MAX_WAIT_SECONDS, Busy, cause
from scorekeeper.store.prepared import command


@dataclass
class _Commit:
    connection: Connection
    failure: BaseException | None = None


class Writer:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._lock = threading.Lock()
        self._connection: Connection | None = None
        self._pending: _Commit | None = None

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        deadline = time.monotonic() + MAX_WAIT_SECONDS
        if not self._lock.acquire(timeout=MAX_WAIT_SECONDS):
            raise Busy("another write in this process holds the database")
        commit = None
        try:
            commit = self._pending = self._pending or _Commit(self._begin(deadline))
            self._run(commit, "SAVEPOINT write")
            try:
                yield commit.connection
            except BaseException:
                self._run(commit, "ROLLBACK TO write")
                raise
            self._run(commit, "RELEASE write")
        finally:
            self._lock.release()
            # Even a refusal waits: it may rest on another write in the same commit.
            if commit:
                self._finish(commit)

    def disconnect(self) -> None:
        """Also rolls back whatever was not committed."""
        connection, self._connection, self._pending = self._connection, None, None
        if connection:
            connection.invalidate()
            connection.close()

    def _begin(self, deadline: float) -> Connection:
        while True:
            try:
                if self._connection is None:
                    self._connection = self._engine.connect()
                    # SQLite's own wait would block every greenlet of the worker.
                    self._connection.exec_driver_sql("PRAGMA busy_timeout=0").close()
                command("BEGIN IMMEDIATE").run(self._connection)
                return self._connection
            except exc.OperationalError as error:
                locked = getattr(error.orig, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
                if not locked or time.monotonic() > deadline:
                    self.disconnect()  # it may hold the lock, for all that it failed
                    raise
            time.sleep(random.uniform(0.001, 0.003))

    def _finish(self, commit: _Commit) -> None:
        try:
            if commit is self._pending:
                time.sleep(1e-6)  # lets the writes that are ready join in
        finally:
            with self._lock:
                if commit is self._pending:
                    self._run(commit, "COMMIT")
                    self._pending = None
        if commit.failure:
            raise Busy(cause(commit.failure))

    def _run(self, commit: _Commit, statement: str) -> None:
        """If one of these fails, the whole transaction is in doubt, and so is given up."""
        try:
            command(statement).run(commit.connection)
        except BaseException as error:
            # A full disk ends the transaction itself; then that, not the rollback, is the cause.
            earlier = getattr(error, "orig", error).__context__
            commit.failure = earlier if isinstance(earlier, exc.DBAPIError) else error
            self.disconnect()
            raise
