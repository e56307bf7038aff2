"""PostgreSQL: row locks, and LISTEN for changes, or a poll where a pooler rules LISTEN out."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psycopg
from sqlalchemy import Connection, Engine, NullPool, create_engine, event, exc, text

from scorekeeper.store.database import MAX_SILENCE_SECONDS, MAX_WAIT_SECONDS, Busy, Database, cause
from scorekeeper.store.postgres_connection import PostgresConnection
from scorekeeper.store.prepared import command
from scorekeeper.store.usage import charge

CHANNEL = "scorekeeper"
MIGRATION_LOCK = 0x5C0DE
POLL_SECONDS = 0.05
NOTICE_KEPT_SECONDS = 120
PRUNE_EVERY_SECONDS = 10
ENGINE_OPTIONS: dict[str, Any] = {
    "pool_size": 8,
    "max_overflow": 2,
    "pool_timeout": MAX_WAIT_SECONDS,
}
# So that a database host that vanishes is noticed. The URL's own query overrides these.
URL_DEFAULTS = {
    "connect_timeout": "5",
    "keepalives_idle": "15",
    "keepalives_interval": "5",
    "tcp_user_timeout": "20000",
    "client_encoding": "utf8",
    "application_name": "scorekeeper",
}

_NOW = "CAST(extract(epoch FROM clock_timestamp()) AS bigint)"
# Every writer does both, since any other server or command may be on the other side of a pooler.
_ANNOUNCE = f"""
    WITH kept AS (
        INSERT INTO transaction_notices (transaction_id, topic, at)
        VALUES (txid_current(), :topic, {_NOW}) ON CONFLICT DO NOTHING
    )
    SELECT pg_notify('{CHANNEL}', :topic)
"""
# One statement is one round trip, and a transaction by itself. It waits for no game's lock, since
# behind a pooler nothing would limit the wait.
_SAVE_IF_UNCHANGED = f"""
    WITH saved AS (
        UPDATE games
        SET version = :version, cache_format = :cache_format, document = :document, state = :state
        WHERE id = (
            SELECT id FROM games
            WHERE id = :game_id AND version = :version - 1 AND generations = :generations
              AND league_id IS NULL
            FOR NO KEY UPDATE SKIP LOCKED
        )
        RETURNING id
    ), logged AS (
        INSERT INTO events (game_id, version, at, role, change, gzipped_change)
        SELECT id, :version, :at, :role, :change, :gzipped_change FROM saved
    ), keyed AS (
        INSERT INTO idempotency_keys (resource, role, key, fingerprint, result, at)
        SELECT id, :role, :key, :fingerprint, :result, :at FROM saved
        WHERE CAST(:key AS text) IS NOT NULL
    ), kept AS (
        INSERT INTO transaction_notices (transaction_id, topic, at)
        SELECT txid_current(), id, {_NOW} FROM saved
    )
    SELECT pg_notify('{CHANNEL}', id) FROM saved
"""
# The second is how a changed row shows where the default isolation is above READ COMMITTED.
_OVERTAKEN = (psycopg.errors.UniqueViolation, psycopg.errors.SerializationFailure)
_PRUNE = f"""
    DELETE FROM transaction_notices WHERE ctid = ANY(ARRAY(
        SELECT ctid FROM transaction_notices WHERE at < {_NOW} - {NOTICE_KEPT_SECONDS}
        FOR UPDATE SKIP LOCKED
    ))
"""
# Ids do not follow the order of commits. So this asks for the transactions that are visible now,
# and that had not begun or had not ended at the last poll.
_POLL = text("""
    SELECT CAST(txid_current_snapshot() AS text), ARRAY(
        SELECT topic FROM transaction_notices
        WHERE transaction_id >= txid_snapshot_xmax(CAST(:last AS txid_snapshot))
              AND transaction_id < txid_snapshot_xmax(txid_current_snapshot())
           OR transaction_id = ANY(ARRAY(SELECT txid_snapshot_xip(CAST(:last AS txid_snapshot))))
    )
""")


class PostgreSQL(Database):
    BEGIN_SNAPSHOT = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
    IDLE_CONNECTIONS = ENGINE_OPTIONS["pool_size"]

    def __init__(self, engine: Engine, serving: bool) -> None:
        """Set up the engine. A server gives up on a silent database, while a command waits."""
        super().__init__(engine)
        self._answer_within = MAX_SILENCE_SECONDS if serving else None
        self._prune_at = 0.0
        self._writers: set[int] = set()  # the threads, or greenlets, that are in a transaction
        event.listen(engine, "do_connect", self._open)
        event.listen(engine, "connect", lambda driver, _: driver.configure())
        event.listen(engine, "checkout", lambda driver, *_: driver.check_still_open())

    def _open(self, _dialect: object, _record: object, args: Any, options: Any) -> Any:
        connection = PostgresConnection.connect(*args, **options)
        connection.answer_within = self._answer_within
        return connection

    def _is_open(self, connection: Connection) -> bool:
        try:
            _driver(connection).check_still_open()
        except exc.DisconnectionError:
            return False
        return True

    def reading_aside(self) -> Connection:
        engine = create_engine(self.engine.url, poolclass=NullPool)
        event.listen(engine, "do_connect", self._open)
        return engine.connect()

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        self.before_transaction()
        with super().snapshot() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        self.before_transaction()
        with self.reading() as connection:
            self._writers.add(writer := threading.get_ident())
            try:
                command("BEGIN ISOLATION LEVEL READ COMMITTED").run(connection)
                if settings := _driver(connection).local_settings:
                    connection.exec_driver_sql(settings)
                yield connection
                command("COMMIT").run(connection)
            finally:
                self._writers.discard(writer)

    def is_another_writing(self) -> bool:
        return bool(self._writers) and threading.get_ident() not in self._writers

    def save_if_unchanged(self, values: dict[str, Any]) -> bool:
        charge(values)
        try:
            with self.reading() as connection:
                self._prune_if_due(connection)
                return bool(command(_SAVE_IF_UNCHANGED).run(connection, values).rowcount)
        except exc.DBAPIError as error:
            if isinstance(error.orig, _OVERTAKEN):
                return False
            raise

    @contextmanager
    def migrating(self) -> Iterator[Connection]:
        with self.writing() as connection:
            connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({MIGRATION_LOCK})")
            yield connection

    def announce(self, connection: Connection, topic: str) -> None:
        command(_ANNOUNCE).run(connection, {"topic": topic})
        self._prune_if_due(connection)

    def _prune_if_due(self, connection: Connection) -> None:
        if time.monotonic() >= self._prune_at:
            self._prune_at = time.monotonic() + PRUNE_EVERY_SECONDS
            command(_PRUNE).run(connection)

    def listen(self) -> Iterator[set[str] | None]:
        with self._connect() as connection:
            yield from (_poll if _driver(connection).is_pooled else _listen)(connection)


def _driver(connection: Connection) -> PostgresConnection:
    driver = connection.connection.dbapi_connection
    assert isinstance(driver, PostgresConnection)
    return driver


def _listen(connection: Connection) -> Iterator[set[str] | None]:
    try:
        connection.exec_driver_sql(f"LISTEN {CHANNEL}")
        driver = _driver(connection)
        yield None
        while True:
            yield {notice.payload for notice in driver.notifies(timeout=1, stop_after=1)}
    except psycopg.Error as error:
        raise Busy(cause(error)) from error
    finally:
        connection.invalidate()


def _poll(connection: Connection) -> Iterator[set[str] | None]:
    last = connection.scalar(text("SELECT CAST(txid_current_snapshot() AS text)"))
    polled_at = time.time()
    yield None
    while True:
        time.sleep(POLL_SECONDS)
        last, topics = connection.execute(_POLL, {"last": last}).one()
        gap, polled_at = time.time() - polled_at, time.time()
        # After a long pause, some notices may have been pruned unread.
        yield None if gap > NOTICE_KEPT_SECONDS / 4 else set(topics)
