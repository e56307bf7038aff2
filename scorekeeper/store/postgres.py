"""PostgreSQL: row locks, and LISTEN for changes.

psycopg cooperates with gevent only if it is imported after gevent has patched the process, so
nothing that the gunicorn master runs may import this module.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psycopg
from sqlalchemy import Connection, Engine, event, exc

from scorekeeper.store.database import MAX_WAIT_SECONDS, Busy, Database, cause
from scorekeeper.store.prepared import command

CHANNEL = "scorekeeper"
MIGRATION_LOCK = 0x5C0DE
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


class PostgreSQL(Database):
    BEGIN_SNAPSHOT = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        event.listen(engine, "connect", _configure)
        event.listen(engine, "checkout", _check_still_open)

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        with self.engine.connect() as connection:
            command("BEGIN ISOLATION LEVEL READ COMMITTED").run(connection)
            yield connection
            command("COMMIT").run(connection)

    @contextmanager
    def migrating(self) -> Iterator[Connection]:
        with self.writing() as connection:
            connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({MIGRATION_LOCK})")
            yield connection

    def announce(self, connection: Connection, topic: str) -> None:
        command(f"SELECT pg_notify('{CHANNEL}', :topic)").run(connection, {"topic": topic})

    def listen(self) -> Iterator[set[str] | None]:
        with self.engine.connect() as connection:
            try:
                connection.exec_driver_sql(f"LISTEN {CHANNEL}")
                driver: Any = connection.connection.driver_connection
                yield None
                while True:
                    yield {notice.payload for notice in driver.notifies(timeout=1, stop_after=1)}
            except psycopg.Error as error:
                raise Busy(cause(error)) from error
            finally:
                connection.invalidate()


def _configure(connection: psycopg.Connection[Any], _record: object) -> None:
    # The second frees a game that was locked by a server which then lost power.
    connection.execute(
        f"SET lock_timeout = '{MAX_WAIT_SECONDS}s'; SET idle_in_transaction_session_timeout = '60s'"
    )
    # Every write compresses a document, which lz4 does several times faster, where it is built in.
    connection.execute(
        "SELECT set_config(name, 'lz4', false) FROM pg_settings "
        "WHERE name = 'default_toast_compression' AND 'lz4' = ANY(enumvals)"
    )
    connection.commit()


def _check_still_open(connection: psycopg.Connection[Any], *_: object) -> None:
    """Finds a connection that a restart closed, without the round trip of a ping."""
    try:
        connection.pgconn.consume_input()  # the server's farewell
        connection.pgconn.consume_input()  # the end of the socket
    except psycopg.Error as error:
        raise exc.DisconnectionError from error
