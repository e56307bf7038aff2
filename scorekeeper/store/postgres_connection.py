"""One connection to PostgreSQL: its settings, its time limit, and whether a pooler carries it.

psycopg cooperates with gevent only if it is imported after gevent has patched the process.
"""

from typing import Any

import psycopg
from psycopg.pq import TransactionStatus
from sqlalchemy import exc

from scorekeeper.store import database

# The second frees a game that was locked by a server which then lost power.
_SETTINGS = """
    SET {scope} lock_timeout = '{wait}s';
    SET {scope} idle_in_transaction_session_timeout = '60s'
"""
_HAS_LZ4 = """
    EXISTS (SELECT FROM pg_settings
            WHERE name = 'default_toast_compression' AND 'lz4' = ANY(enumvals))
"""


class PostgresConnection(psycopg.Connection[Any]):
    # How many seconds a statement may go unanswered. With None it may take as long as it needs.
    answer_within: float | None = None
    # Behind a pooler, each transaction may run in another session of the database.
    is_pooled = False
    # The statements that each writing transaction must then begin with.
    local_settings = ""

    def configure(self) -> None:
        """Apply our settings to the session, or keep them for each transaction if it is pooled."""
        process, has_lz4 = self.execute(f"SELECT pg_backend_pid(), {_HAS_LZ4}").fetchall()[0]
        # A pooler greets its client with a made-up process id.
        self.is_pooled = process != self.info.backend_pid
        scope = "LOCAL" if self.is_pooled else "SESSION"
        settings = _SETTINGS.format(scope=scope, wait=database.MAX_WAIT_SECONDS)
        if has_lz4:  # every write compresses a document, which lz4 does several times faster
            settings += f"; SET {scope} default_toast_compression = lz4"
        if self.is_pooled:
            self.local_settings = settings
            self.prepare_threshold = None  # a prepared statement stays in one session
        else:
            self.execute(settings)
        self.commit()

    def check_still_open(self) -> None:
        """Raise DisconnectionError if a restart closed it. Unlike a ping, this sends nothing."""
        try:
            self.pgconn.consume_input()  # the server's farewell
            self.pgconn.consume_input()  # the end of the socket
        except psycopg.Error as error:
            raise exc.DisconnectionError from error

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        """Wait for an answer, and close the connection if none comes in time.

        A hung database still acknowledges packets and enforces no `statement_timeout`, so only
        the client can give up.
        """
        if timeout is not None:
            return super().wait(gen, interval, timeout)
        try:
            return super().wait(gen, interval, self.answer_within)
        except psycopg.OperationalError:
            if self.pgconn.transaction_status != TransactionStatus.ACTIVE:
                raise
            self.pgconn.finish()
            raise psycopg.OperationalError(
                f"the database did not answer within {self.answer_within} seconds"
            ) from None
