"""Finding damage in a SQLite file."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

_COLUMNS = """
    SELECT tables.name, columns.name
    FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
    WHERE tables.type = 'table' AND columns.type IN ('TEXT', 'BLOB')
"""
_CORRUPT = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Damaged(Exception):
    """The file is damaged. The message says where."""


def check_structure(path: Path, indexes: bool = True) -> None:
    """Raise `Damaged` unless every page is sound and, if asked, every index fits its table."""
    check = "integrity_check" if indexes else "quick_check"
    with _reading(path) as connection:
        (found,) = connection.execute(f"PRAGMA {check}(1)").fetchone()
    if found != "ok":
        raise Damaged(found.splitlines()[-1])


def check_values(path: Path) -> None:
    """Raise `Damaged` if part of a stored value has been wiped.

    SQLite's own check passes a file in which the last page of a long value is all zeros.
    Nothing that we store holds a long run of them.
    """
    with _reading(path) as connection:
        for table, column in connection.execute(_COLUMNS).fetchall():
            wiped = f'SELECT 1 FROM "{table}" WHERE instr(CAST("{column}" AS BLOB), zeroblob(400))'
            if connection.execute(wiped).fetchone():
                raise Damaged(f"part of a value in {table}.{column} is wiped")


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(path)) as connection:
            yield connection
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF in _CORRUPT:
            raise Damaged(str(error)) from None
        raise
