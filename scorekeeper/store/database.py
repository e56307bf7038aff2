"""What the service needs of a database, whichever it is."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, ClassVar

from sqlalchemy import Connection, Engine, NullPool, create_engine, exc

MAX_WAIT_SECONDS = 10  # for a lock or a connection
MAX_SILENCE_SECONDS = MAX_WAIT_SECONDS + 2  # for PostgreSQL to answer a server's statement
MAX_KEPT_BUFFER_BYTES = 1024 * 1024
_GROWN = "has grown"


class Busy(Exception):
    """A write waited too long, or the commit that it shared failed."""


# Faults that are not ours and may pass: a restart, a full disk, a lock held too long.
UNAVAILABLE = (Busy, exc.OperationalError, exc.InterfaceError, exc.InternalError, exc.TimeoutError)


def cause(error: BaseException) -> str:
    """Return the driver's own message, without the statement and its parameters."""
    return " ".join(str(getattr(error, "orig", None) or error).split())


def log_setback(log: logging.Logger, what: str, error: Exception) -> None:
    """Log why background work must wait: as an error with its traceback, if the fault is ours."""
    is_our_fault = not isinstance(error, UNAVAILABLE)
    level = logging.ERROR if is_our_fault else logging.WARNING
    log.log(level, "%s must wait: %s", what, cause(error), exc_info=is_our_fault)


def note_size(connection: Connection, size: int) -> None:
    """Note that a value of this many bytes passes through a connection.

    PostgreSQL's driver grows a connection's buffers to fit, and never shrinks them. So one that has
    carried a large value is closed after use.
    """
    if size > MAX_KEPT_BUFFER_BYTES and connection.dialect.name == "postgresql":
        connection.info[_GROWN] = True


class Database(ABC):
    """Hands out connections for reading and writing, and carries notices of changes.

    The engine is in autocommit, so a read is one round trip. A transaction sends its own BEGIN.
    """

    BEGIN_SNAPSHOT: ClassVar[str]
    IDLE_CONNECTIONS: ClassVar[int]  # the most that are kept ready

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        # PostgreSQL calls this before each transaction. It is the last chance to read aside: a
        # pooler may have no second session for a caller that holds one.
        self.before_transaction: Callable[[], object] = lambda: None
        # Kept here, since going through the pool takes as long as a read.
        self._idle: list[Connection] = []
        self._waiting: list[None] = []  # an entry for each caller that waits for the pool

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Lend a connection for reads that need not agree with one another."""
        connection = self._connect()
        try:
            yield connection
        except BaseException:
            self._drop_if_grown(connection)
            connection.close()  # the pool rolls back whatever was begun
            raise
        self._drop_if_grown(connection)
        if self._waiting or connection.invalidated or len(self._idle) >= self.IDLE_CONNECTIONS:
            connection.close()
        else:
            self._idle.append(connection)

    def _connect(self) -> Connection:
        """Take an idle connection, or else one from the pool. Closing it returns it to the pool."""
        while True:
            try:
                connection = self._idle.pop()
            except IndexError:
                break
            if self._is_open(connection):
                return connection
            connection.invalidate()
            connection.close()
        self._waiting.append(None)
        try:
            return self.engine.connect()
        finally:
            self._waiting.pop()

    def _is_open(self, connection: Connection) -> bool:
        """Say whether a connection that has been idle can still be used."""
        return True

    def reading_aside(self) -> Connection:
        """Open a connection outside the pool, for a caller that already holds one.

        If every holder asked the pool for a second, they would all wait for each other.
        """
        return create_engine(self.engine.url, poolclass=NullPool).connect()

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """Lend a connection whose reads all see the database at one moment."""
        with self._connect() as connection:
            connection.exec_driver_sql(self.BEGIN_SNAPSHOT)
            try:
                yield connection
            finally:
                self._drop_if_grown(connection)

    def _drop_if_grown(self, connection: Connection) -> None:
        """Have a connection closed for good, if `note_size` has marked it."""
        if not connection.invalidated and connection.info.pop(_GROWN, False):
            connection.invalidate()

    def is_another_writing(self) -> bool:
        """Say whether another request, and not this one, has a write that waits on the network."""
        return False

    @abstractmethod
    def writing(self) -> AbstractContextManager[Connection]:
        """Run the block in a transaction that is durable when it ends. Never nest two."""

    @abstractmethod
    def save_if_unchanged(self, values: dict[str, Any]) -> bool:
        """Save and announce a game's next version, whole and durably, or return False.

        `values` are those of `games.next_version`. Nothing is saved if the game has since changed,
        joined a league or had a token replaced, or if the idempotency key has been taken.
        """

    @abstractmethod
    def migrating(self) -> AbstractContextManager[Connection]:
        """Open a transaction, after waiting for any other migration to finish."""

    @abstractmethod
    def announce(self, connection: Connection, topic: str) -> None:
        """Tell every server's listeners of the topic, if and when the transaction commits."""

    @abstractmethod
    def listen(self) -> Iterator[set[str] | None]:
        """Yield batches of announced topics, at least one a second, even if empty.

        None means that some may have been missed, and is always the first.
        """

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()
        self.engine.dispose()
