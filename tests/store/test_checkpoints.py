"""No checkpoint runs while anyone could commit, which rules out SQLite's WAL-reset bug."""

import sqlite3
from contextlib import closing
from functools import partial

import pytest

from scorekeeper.store.connect import file_url, open_database
from scorekeeper.store.migrate import migrate
from scorekeeper.store.sqlite_writer import MAX_LOG_BYTES

MEGABYTE = 2**20


def is_write_locked(path, connect=sqlite3.connect):
    with closing(connect(path, timeout=0)) as rival:
        try:
            rival.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return True
    return False


@pytest.fixture
def path(tmp_path):
    migrate(file_url(tmp_path / "scores.db"))
    return tmp_path / "scores.db"


def test_the_file_changes_only_in_checkpoints_under_the_write_lock(path, monkeypatch):
    locked = []

    class Watched(sqlite3.Connection):
        def execute(self, statement):
            if "wal_checkpoint" in statement:
                locked.append(is_write_locked(path))
            return super().execute(statement)

    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Watched))
    url, log = file_url(path), path.with_name("scores.db-wal")
    with closing(open_database(url)) as one, closing(open_database(url)) as other:
        for number in range(14):
            size, checkpoints = path.stat().st_size, len(locked)
            with (one, other)[number % 2].writing() as connection:
                row = f"'{number}', hex(randomblob({MEGABYTE // 2}))"
                connection.exec_driver_sql(f"INSERT INTO instance VALUES ({row})")
            assert (path.stat().st_size > size) == (len(locked) > checkpoints)
            assert log.stat().st_size < MAX_LOG_BYTES + 2 * MEGABYTE
    assert locked == [True] * 3
