"""Making, checking and restoring backups. One is a SQLite file, whatever the database is."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sqlalchemy import URL, Connection, Table, func, select, tuple_

from scorekeeper.config import SetupError
from scorekeeper.store import migrate
from scorekeeper.store.connect import file_of, file_url, location, open_database
from scorekeeper.store.database import UNAVAILABLE, cause
from scorekeeper.store.sqlite_checks import Damaged, check_structure, check_values
from scorekeeper.store.tables import TABLES, daily_usage, instance, notices, transaction_notices

ROWS_AT_ONCE = 500
# Called with how much is done, and how much there is.
Progress = Callable[[int, int], None]
_KEPT = [table for table in TABLES if table not in (notices, transaction_notices, daily_usage)]


def back_up(source: URL, path: Path, progress: Progress) -> None:
    """Copy one moment of the database to a new file, while servers go on writing.

    The file appears only once it is whole and has been checked.
    """
    if path.exists():
        raise SetupError(f"{path} exists already. Name a new file.")
    if not path.parent.is_dir():
        raise SetupError(f"There is no folder {path.parent}.")
    migrate.stored_revision(source)
    try:
        with naming_damage(location(source), "No backup was made. Keep your earlier ones."):
            _write_backup(source, path, progress)
    except (sqlite3.Error, *UNAVAILABLE) as error:
        # Most often it is the backup's disk that is full, and the database is well.
        raise SetupError(f"Cannot write {path} from {location(source)}: {cause(error)}") from None


def _write_backup(source: URL, path: Path, progress: Progress) -> None:
    with TemporaryDirectory(dir=path.parent, prefix=".backup-") as folder:
        partial = Path(folder, "partial.db")
        if original := file_of(source):
            _copy_file(original, partial, progress)
        else:
            migrate.check_current(source)
            _copy_rows(source, file_url(partial), progress)
        check_structure(partial)
        check_values(partial)
        with closing(sqlite3.connect(partial)) as copy:
            copy.execute("PRAGMA journal_mode=DELETE")  # one file, fit for read-only storage
        partial.replace(path)


def restore(path: Path, target: URL, progress: Progress) -> None:
    """Load a backup into an empty database. An older one is migrated, in a copy."""
    migrate.stored_revision(file_url(path))
    with TemporaryDirectory() as folder:
        current = Path(folder, "current.db")
        _copy_file(path, current, lambda done, total: None)
        with naming_damage(str(path), "Nothing was restored."):
            check_structure(current, indexes=False)  # restoring makes them afresh
        migrate.migrate(file_url(current))
        _copy_rows(file_url(current), target, progress)


@contextmanager
def naming_damage(where: str, advice: str) -> Iterator[None]:
    """Turn `Damaged` into a message for the operator."""
    try:
        yield
    except Damaged as damage:
        raise SetupError(f"{where} is damaged: {damage}. {advice}") from None


def _copy_file(source: Path, target: Path, progress: Progress) -> None:
    target.touch(mode=0o600)
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        # Without an open read, SQLite would start again whenever a server writes.
        old.execute("BEGIN")
        old.execute("SELECT count(*) FROM sqlite_master").fetchall()
        old.backup(new, pages=1000, progress=lambda _, left, total: progress(total - left, total))


def _copy_rows(source: URL, target: URL, progress: Progress) -> None:
    migrate.migrate(target)
    with (
        closing(open_database(source)) as old,
        closing(open_database(target)) as new,
        old.snapshot() as reader,
        new.writing() as writer,
    ):
        if any(_count(writer, table) for table in _KEPT if table is not instance):
            raise SetupError(f"{location(target)} is not empty. Restore into a new database.")
        writer.execute(instance.delete())
        done, total = 0, sum(_count(reader, table) for table in _KEPT)
        for table in _KEPT:
            for rows in _pages(reader, table):
                writer.execute(table.insert(), rows)
                done += len(rows)
                progress(done, total)


def _pages(connection: Connection, table: Table) -> Iterator[list[dict[str, Any]]]:
    key = list(table.primary_key)
    query = first = select(table).order_by(*key).limit(ROWS_AT_ONCE)
    while rows := [row._asdict() for row in connection.execute(query)]:
        yield rows
        query = first.where(tuple_(*key) > tuple(rows[-1][column.name] for column in key))


def _count(connection: Connection, table: Table) -> int:
    return connection.execute(select(func.count()).select_from(table)).scalar_one()
