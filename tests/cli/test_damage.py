"""A SQLite file with a page of zeros, as a failing disk leaves it."""

import sqlite3
from contextlib import closing

import pytest

from scorekeeper.store.sqlite_checks import Damaged, check_structure, check_values
from tests.support.leagues import busy_league
from tests.support.phones import ENDLESS, EVEN_HAND

PAGE = 4096


@pytest.fixture
def path(command, make_api, tmp_path):
    """A database with no unused page."""
    live, path = tmp_path / "live.db", tmp_path / "scores.db"
    command(f"sqlite:///{live}", "migrate")
    api = make_api(f"sqlite:///{live}")
    busy_league(api)
    api.game(rules=ENDLESS, hands=[EVEN_HAND] * 60)
    with closing(sqlite3.connect(live)) as connection:
        connection.execute(f"PRAGMA page_size={PAGE}")
        connection.execute("VACUUM INTO ?", [str(path)])
    return path


def with_each_page_zeroed(path):
    whole = path.read_bytes()
    for start in range(0, len(whole), PAGE):
        path.write_bytes(whole[:start] + bytes(PAGE) + whole[start + PAGE :])
        yield start // PAGE + 1
    path.write_bytes(whole)


def failed_check(path):
    for check in (check_structure, check_values):
        try:
            check(path)
        except Damaged:
            return check
    return None


def test_whichever_page_is_lost_verify_and_backup_fail_and_earlier_backups_stay(
    command, path, tmp_path
):
    url, folder, tried = f"sqlite:///{path}", tmp_path / "backups", set()
    folder.mkdir()
    command(url, "backup", folder / "monday.db")
    monday = (folder / "monday.db").read_bytes()
    for page in with_each_page_zeroed(path):
        check = failed_check(path)
        assert check, page
        # The commands are run on the first pages, which hold the schema, and on each kind of harm.
        if page < 4 or (check not in tried and page > 30):
            tried.update([check] * (page > 30))
            for arguments in (["verify"], ["backup", folder / "tuesday.db"]):
                output = command(url, *arguments, fails=True)
                assert str(path) in output
                assert page < 4 or "is damaged" in output
    assert tried == {check_structure, check_values}
    assert {file.name: file.read_bytes() for file in folder.iterdir()} == {"monday.db": monday}
    command(url, "verify")


def test_a_wiped_cache_can_be_repaired_and_then_backed_up(command, path, tmp_path):
    url = f"sqlite:///{path}"
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE games SET state = zeroblob(4000) WHERE league_id IS NULL")
    assert "games.state is wiped" in command(url, "backup", tmp_path / "saved.db", fails=True)
    assert "rebuilt" in command(url, "verify", "--repair")
    command(url, "backup", tmp_path / "saved.db")
