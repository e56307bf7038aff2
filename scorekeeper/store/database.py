"""What the service needs of a database, whichever it is."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import ClassVar

from sqlalchemy import Connection, Engine, NullPool, create_engine, exc

MAX_WAIT_SECONDS = 10  # seconds, for a lock or a connection


class Busy(Exception):
    """A write waited too long, or the commit that it shared failed."""


# Faults that are not ours and may pass: a restart, a full disk, a lock held too long.
UNAVAILABLE = (Busy, exc.OperationalError, exc.InterfaceError, exc.InternalError, exc.TimeoutError)


def cause(error: BaseException) -> str:
    """The driver's words, without the statement and its parameters."""
    return " ".join(str(getattr(error, "orig", None) or error).split())


class Database(ABC):
    """The engine is in autocommit, so that a read is one round trip. Transactions say BEGIN."""

    BEGIN_SNAPSHOT: ClassVar[str]

    def __init__(self, engine: Engine) -> None:
        self.engine = engine

    def reading(self) -> AbstractContextManager[Connection]:
        """For statements that need not agree with one another."""
        return self.engine.connect()

    def reading_aside(self) -> Connection:
        """Outside the pool: callers who each held one and asked for another would all wait."""
        return create_engine(self.engine.url, poolclass=NullPool).connect()

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """For reads that must all see one moment."""
        with self.engine.connect() as connection:
            connection.exec_driver_sql(self.BEGIN_SNAPSHOT)
            yield connection

    @abstractmethod
    def writing(self) -> AbstractContextManager[Connection]:
        """All or nothing, and durable once the block is left. Never nest one in another."""

    @abstractmethod
    def migrating(self) -> AbstractContextManager[Connection]:
        """A transaction that waits for any other migration to finish."""

    @abstractmethod
    def announce(self, connection: Connection, topic: str) -> None:
        """Tells every server's listeners, if and when the transaction commits."""

    @abstractmethod
    def listen(self) -> Iterator[set[str] | None]:
        """Batches of announced topics, at least one a second, even if empty.

        None means that some may have been missed, and is always the first.
        """

    def close(self) -> None:
        self.engine.dispose()
