"""A process's one SQLite writer. Writes that arrive together share a commit, and so an fsync.

The writer also runs every checkpoint, which copies the write-ahead log into the database. Before
SQLite 3.51.3, a checkpoint that starts while another connection commits can corrupt the database
(the "WAL-reset bug" of sqlite.org/wal.html). SQLite's own checkpoints run after the write lock is
released, so they are turned off, and ours run only while we hold that lock.
"""

import random
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection, Engine, exc

from scorekeeper.store.database import MAX_WAIT_SECONDS, Busy, cause
from scorekeeper.store.prepared import command

MAX_LOG_BYTES = 4 * 2**20


def configure(connection: sqlite3.Connection) -> None:
    """Apply the settings that every connection to the database needs."""
    for pragma in (
        "synchronous=FULL",
        "fullfsync=ON",
        "foreign_keys=ON",
        "wal_autocheckpoint=0",
        # The log is cut back to this when it starts afresh, so a longer one needs a checkpoint.
        f"journal_size_limit={MAX_LOG_BYTES}",
    ):
        connection.execute(f"PRAGMA {pragma}")


@dataclass
class _Commit:
    connection: Connection
    failure: BaseException | None = None


@dataclass(eq=False)
class _QueuedWrite:
    write: Callable[[Connection], bool]
    commit: _Commit | None = None  # once it has been run
    result: bool = False
    error: Exception | None = None


class Writer:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._log = Path(f"{engine.url.database}-wal")
        self._lock = threading.Lock()
        self._connection: Connection | None = None
        self._pending: _Commit | None = None
        self._queued: list[_QueuedWrite] = []

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """Run the block in a savepoint of the open transaction, and wait for its commit."""
        deadline = self._take_turn()
        commit = None
        try:
            commit = self._open_commit(deadline)
            with self._savepoint(commit):
                yield commit.connection
        finally:
            self._lock.release()
            # Even a refusal waits: it may rest on another write in the same commit.
            if commit:
                self._finish(commit)

    def write_with_others(self, write: Callable[[Connection], bool]) -> bool:
        """Run a write that only saves what was worked out before, and wait for its commit.

        Such writes gather in a queue, and the first to get its turn runs and commits them all.
        So no other worker waits for the database while this one works out further requests.
        """
        self._queued.append(queued := _QueuedWrite(write))
        try:
            time.sleep(1e-6)  # lets the writes that are ready join in
            deadline = self._take_turn()
            try:
                commit = queued.commit or self._run_queued(deadline)
                with suppress(exc.DBAPIError):  # the commit keeps it, for all who share it
                    self._commit(commit)
            finally:
                self._lock.release()
        finally:
            with suppress(ValueError):  # it is still queued only if it was given up
                self._queued.remove(queued)
        if queued.error:
            raise queued.error
        if commit.failure:
            raise Busy(cause(commit.failure))
        return queued.result

    def _run_queued(self, deadline: float) -> _Commit:
        """Run the queued writes, each in a savepoint, with no pause between them."""
        commit = self._open_commit(deadline)
        while self._queued and commit is self._pending:
            queued = self._queued.pop(0)
            queued.commit = commit
            try:
                with self._savepoint(commit):
                    queued.result = queued.write(commit.connection)
            except Exception as error:
                queued.error = error
        return commit

    def _take_turn(self) -> float:
        """Take this process's lock, and return by when the database's must be taken too."""
        deadline = time.monotonic() + MAX_WAIT_SECONDS
        if not self._lock.acquire(timeout=MAX_WAIT_SECONDS):
            raise Busy("another write in this process holds the database")
        return deadline

    def _open_commit(self, deadline: float) -> _Commit:
        self._pending = self._pending or _Commit(self._begin(deadline))
        return self._pending

    @contextmanager
    def _savepoint(self, commit: _Commit) -> Iterator[None]:
        self._run(commit, "SAVEPOINT write")
        try:
            yield
        except BaseException:
            self._run(commit, "ROLLBACK TO write")
            raise
        self._run(commit, "RELEASE write")

    def disconnect(self) -> None:
        """Close the connection, which rolls back whatever was not committed."""
        connection, self._connection, self._pending = self._connection, None, None
        if connection:
            connection.invalidate()
            connection.close()

    def _begin(self, deadline: float) -> Connection:
        """Take the write lock, and first make a checkpoint if one is due."""
        checkpointed = False
        while True:
            try:
                if self._connection is None:
                    self._connection = self._engine.connect()
                    # SQLite's own wait would block every greenlet of the worker.
                    self._connection.exec_driver_sql("PRAGMA busy_timeout=0").close()
                command("BEGIN IMMEDIATE").run(self._connection)
                if checkpointed or not self._is_log_long():
                    return self._connection
                self._checkpoint()
                checkpointed = True
                # Only a transaction that begins after the checkpoint starts the log afresh.
                command("ROLLBACK").run(self._connection)
                continue
            except exc.OperationalError as error:
                locked = getattr(error.orig, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
                if not locked or time.monotonic() > deadline:
                    self.disconnect()  # it may hold the lock, for all that it failed
                    raise
            time.sleep(random.uniform(0.001, 0.003))

    def _is_log_long(self) -> bool:
        try:
            return self._log.stat().st_size > MAX_LOG_BYTES
        except OSError:
            return False

    def _checkpoint(self) -> None:
        """Make a checkpoint through a second connection, while the first holds the write lock.

        If it fails, as on a full disk, the log keeps everything and the next write tries again.
        """
        path = str(self._engine.url.database)
        with suppress(sqlite3.Error), closing(sqlite3.connect(path, timeout=0)) as connection:
            configure(connection)
            connection.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def _finish(self, commit: _Commit) -> None:
        """Commit, unless another write that shares the commit has done so."""
        try:
            if commit is self._pending:
                time.sleep(1e-6)  # lets the writes that are ready join in
        finally:
            with self._lock:
                self._commit(commit)
        if commit.failure:
            raise Busy(cause(commit.failure))

    def _commit(self, commit: _Commit) -> None:
        if commit is self._pending:
            self._run(commit, "COMMIT")
            self._pending = None

    def _run(self, commit: _Commit, statement: str) -> None:
        """Run a statement that steers the transaction. If it fails, give up all of it."""
        try:
            command(statement).run(commit.connection)
        except BaseException as error:
            # A full disk ends the transaction itself; then that, not the rollback, is the cause.
            earlier = getattr(error, "orig", error).__context__
            commit.failure = earlier if isinstance(earlier, exc.DBAPIError) else error
            self.disconnect()
            raise
