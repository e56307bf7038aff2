"""The statements that nearly every request runs.

Core takes longer to execute one of these than SQLite does. So they are compiled once, and then go
straight to the driver. Their values and columns must be of types that need no conversion.
"""

from functools import cache
from typing import Any

from sqlalchemy import ClauseElement, Connection, Dialect, exc, text

from scorekeeper.store.usage import measure


class Prepared:
    """A compiled statement. It fails as `connection.execute` would."""

    def __init__(self, statement: ClauseElement, is_measured: bool = True) -> None:
        """Keep a statement. Turn `is_measured` off if the caller charges for what it writes."""
        self._statement, self._is_measured = statement, is_measured
        self._texts: dict[str, str] = {}

    def run(self, connection: Connection, values: dict[str, Any] | None = None) -> Any:
        """Run the statement, and return the driver's cursor."""
        return self._execute(connection, _new_cursor(connection), values)

    def rows(self, connection: Connection, values: dict[str, Any]) -> list[Any]:
        """Run a query, and return all of its rows."""
        if connection.dialect.name == "sqlite":
            return self.run(connection, values).fetchall()  # type: ignore[no-any-return]
        # A psycopg cursor that runs the same query again keeps its converters.
        cursors = connection.info
        cursor: Any = cursors.get(self) or cursors.setdefault(self, _new_cursor(connection))
        rows: list[Any] = self._execute(connection, cursor, values).fetchall()
        cursor.pgresult.clear()  # or the cursor would hold on to a document of any size
        return rows

    def _execute(self, connection: Connection, cursor: Any, values: dict[str, Any] | None) -> Any:
        dialect = connection.dialect
        sql = self._texts.get(dialect.name) or self._compile(dialect)
        if self._is_measured:
            measure(sql, values)
        try:
            return cursor.execute(sql, values or ())
        except dialect.loaded_dbapi.Error as error:
            raise _translated(connection, sql, error) from error

    def _compile(self, dialect: Dialect) -> str:
        sql = self._texts[dialect.name] = str(self._statement.compile(dialect=dialect))
        return sql


def _new_cursor(connection: Connection) -> Any:
    dialect = connection.dialect
    driver: Any = connection.connection.dbapi_connection
    try:
        # In binary, PostgreSQL need not send a document as hexadecimal.
        return driver.cursor() if dialect.name == "sqlite" else driver.cursor(binary=True)
    except dialect.loaded_dbapi.Error as error:
        raise _translated(connection, "", error) from error


def _translated(connection: Connection, sql: str, error: Any) -> Exception:
    """Return a driver's error as SQLAlchemy's, after giving up a connection that it has broken."""
    dialect = connection.dialect
    if dialect.is_disconnect(error, connection.connection.dbapi_connection, None):
        connection.invalidate()
    translated: Exception = exc.DBAPIError.instance(sql, None, error, dialect.loaded_dbapi.Error)
    return translated


@cache
def command(sql: str, is_measured: bool = True) -> Prepared:
    """Return the prepared form of this SQL text."""
    return Prepared(text(sql), is_measured)
