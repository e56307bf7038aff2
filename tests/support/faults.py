"""Makes a chosen SQL statement fail. It sits in the driver, beneath all of our code."""

import math
import sqlite3
from contextlib import contextmanager
from functools import partial

from sqlalchemy import event

# The statement does not run; it takes the transaction down with it; it runs, but seems not to.
WAYS = REFUSED, FATAL, UNHEARD = ("refused", "fatal", "unheard")
_NO_SPACE = "DO $$ BEGIN RAISE 'No space left on device' USING ERRCODE = 'disk_full'; END $$"


class Faults:
    """Attach it before the engine's first connection."""

    def __init__(self, engine):
        self.sent, self.struck = [], None
        self._position = self._way = None
        on_sqlite = engine.dialect.name == "sqlite"
        self._fail = _fail_on_sqlite if on_sqlite else _fail_on_postgres
        if on_sqlite:
            options = _sqlite_options(self)
            event.listen(engine, "do_connect", lambda *given: given[-1].update(options))
        else:
            event.listen(engine, "connect", partial(_use_faulty_cursors, self), insert=True)

    @contextmanager
    def at(self, position, way):
        """Afterwards `struck` is the first word of the statement, or None if there were fewer."""
        self.sent, self.struck, self._position, self._way = [], None, position, way
        try:
            yield
        finally:
            self._position = None

    @property
    def verbs(self):
        return [statement.split()[0].upper() for statement in self.sent]

    @contextmanager
    def watching(self):
        """Nothing fails. Yields the list of the statements that are sent."""
        with self.at(math.inf, None):
            yield self.sent

    def execute(self, cursor, statement, run):
        if self._position is None:
            return run()
        self.sent.append(statement)
        if len(self.sent) != self._position + 1:
            return run()
        self.struck, self._position = self.verbs[-1], None
        if self._way == UNHEARD:
            run()
        return self._fail(cursor, self._way)


def _fail_on_sqlite(cursor, way):
    if way == FATAL:
        cursor.connection.rollback()  # as SQLite may do itself, when the disk is full
    raise sqlite3.OperationalError("disk I/O error")


def _fail_on_postgres(cursor, way):
    import psycopg

    statement = _NO_SPACE if way == REFUSED else "SELECT pg_terminate_backend(pg_backend_pid())"
    psycopg.Cursor(cursor.connection).execute(statement)
    raise AssertionError(f"{statement} did not fail")


def _cursor_class(base, faults):
    class Cursor(base):
        def execute(self, statement, *values, **options):
            run = partial(super().execute, statement, *values, **options)
            return faults.execute(self, statement, run)

        def executemany(self, statement, *values, **options):
            run = partial(super().executemany, statement, *values, **options)
            return faults.execute(self, statement, run)

    return Cursor


def _sqlite_options(faults):
    cursor_class = _cursor_class(sqlite3.Cursor, faults)

    class Connection(sqlite3.Connection):
        def cursor(self):
            return super().cursor(cursor_class)

        def execute(self, *given):
            return self.cursor().execute(*given)

    return {"factory": Connection}


def _use_faulty_cursors(faults, connection, _record):
    connection.cursor_factory = _cursor_class(connection.cursor_factory, faults)
