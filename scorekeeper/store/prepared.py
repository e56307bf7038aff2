"""The statements that nearly every request runs.

Core takes longer to execute one of these than SQLite does. So they are compiled once, and then go
straight to the driver. Their values and columns must be of types that need no conversion.
"""

from functools import cache
from typing import Any

from sqlalchemy import ClauseElement, Connection, Dialect, exc, text

from scorekeeper.store.usage import measure


class Prepared:
    def __init__(self, statement: ClauseElement) -> None:
        self._statement = statement
        self._texts: dict[str, str] = {}

    def run(self, connection: Connection, values: dict[str, Any] | None = None) -> Any:
        """Return the driver's cursor after running it. It fails as `connection.execute` would."""
        dialect = connection.dialect
        sql = self._texts.get(dialect.name) or self._compile(dialect)
        measure(sql, values)
        driver: Any = connection.connection.dbapi_connection
        try:
            # In binary, PostgreSQL need not send a document as hexadecimal.
            cursor = driver.cursor() if dialect.name == "sqlite" else driver.cursor(binary=True)
            return cursor.execute(sql, values or ())
        except dialect.loaded_dbapi.Error as error:
            if dialect.is_disconnect(error, driver, None):
                connection.invalidate()
            raise exc.DBAPIError.instance(sql, None, error, dialect.loaded_dbapi.Error) from error

    def _compile(self, dialect: Dialect) -> str:
        sql = self._texts[dialect.name] = str(self._statement.compile(dialect=dialect))
        return sql


@cache
def command(sql: str) -> Prepared:
    """Return the prepared form of this SQL text."""
    return Prepared(text(sql))
