import json
import sqlite3
import threading
from contextlib import closing

import pytest
from sqlalchemy import text

from tests.support.client import ok, seats, totals
from tests.support.server import Server, until

HAND = seats("3 3 3 3", "4 3 3 3")


@pytest.fixture
def url(new_database):
    return new_database()


@pytest.fixture
def own_game(make_api, url):
    game = make_api(url).game()
    ok(game.put("/hands/1", HAND, key="k"))
    return game


def execute(game, statement):
    with game.app.extensions["scorekeeper"].database.writing() as connection:
        connection.execute(text(statement))


def test_a_restored_backup_has_the_games_their_history_tokens_and_keys(
    command, url, own_game, new_database, make_api, tmp_path
):
    ok(own_game.undo())
    command(url, "backup", tmp_path / "saved.db")
    assert [path.name for path in tmp_path.glob("*saved*")] == ["saved.db"]
    assert (tmp_path / "saved.db").stat().st_mode & 0o077 == 0
    target = new_database(migrated=False)
    command(target, "restore", tmp_path / "saved.db")
    restored = make_api(target)
    for path in (own_game.path, f"{own_game.path}/events"):
        assert (
            restored.get(path, token=own_game.token).data
            == own_game.api.get(path, token=own_game.token).data
        )
    assert (
        ok(restored.put(f"{own_game.path}/hands/1", HAND, token=own_game.token, key="k"))["hands"]
        == []
    )
    assert "Verified 1 log." in command(target, "verify")


def test_a_sqlite_installation_moves_to_the_database_under_test(
    command, make_api, new_database, tmp_path
):
    old = f"sqlite:///{tmp_path}/old.db"
    command(old, "migrate")
    game = make_api(old).game(hands=[HAND] * 3, rules={"target": 0})
    for n in range(600):
        game.api.client.patch(
            game.path,
            json={"sides": [{"name": str(n)}]},
            headers={"Authorization": f"Bearer {game.token}"},
        )
    target = new_database()
    command(target, "restore", tmp_path / "old.db")
    moved = ok(make_api(target).put(f"{game.path}/hands/4", HAND, token=game.token))
    assert (moved["version"], totals(moved)) == (602, [4 * 61, 4 * 60])
    command(target, "verify")


def test_a_backup_taken_while_phones_write_is_of_one_moment(command, url, own_game, tmp_path):
    stop, acknowledged = threading.Event(), []

    def write(server):
        while not stop.is_set():
            body = {"sides": [{"name": str(len(acknowledged))}]}
            acknowledged.append(
                server.send("PATCH", own_game.path, body, own_game.token).json["version"]
            )

    with Server(url, workers=1) as server:
        writer = threading.Thread(target=write, args=[server])
        writer.start()
        try:
            before = until(lambda: acknowledged[5:])[-1]
            command(url, "backup", tmp_path / "saved.db")
        finally:
            stop.set()
            writer.join()
    command(f"sqlite:///{tmp_path}/saved.db", "verify")
    with closing(sqlite3.connect(tmp_path / "saved.db")) as saved:
        assert saved.execute("SELECT version FROM games").fetchone()[0] >= before


def test_neither_backup_nor_restore_overwrites_anything(command, url, own_game, tmp_path):
    command(url, "backup", tmp_path / "saved.db")
    assert "exists already" in command(url, "backup", tmp_path / "saved.db", fails=True)
    assert "is not empty" in command(url, "restore", tmp_path / "saved.db", fails=True)
    assert totals(own_game.read()) == [61, 60]


@pytest.mark.parametrize(
    "damage", [lambda b: b"", lambda b: b"Ada,Ben\n" * 99, lambda b: b[: len(b) // 2]]
)
def test_a_file_that_is_not_a_whole_backup_is_named(
    command, url, own_game, new_database, tmp_path, damage
):
    saved = tmp_path / "saved.db"
    command(url, "backup", saved)
    saved.write_bytes(damage(saved.read_bytes()))
    assert str(saved) in command(new_database(), "restore", saved, fails=True)


def test_verify_finds_a_cache_that_is_not_what_the_log_gives_and_can_repair_it(
    command, url, own_game
):
    execute(own_game, "UPDATE games SET document = state")
    assert f"{own_game.id}: its stored document" in command(url, "verify", fails=True)
    assert "rebuilt" in command(url, "verify", "--repair")
    assert totals(own_game.read()) == [61, 60]


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        ("DELETE FROM events WHERE version = 2", "missing"),
        ("UPDATE events SET change = '{'", "cannot be read"),
    ],
)
def test_verify_finds_a_damaged_log_and_never_repairs_from_it(command, url, own_game, damage, said):
    execute(own_game, damage)
    assert said in command(url, "verify", "--repair", fails=True)
    assert totals(own_game.read()) == [61, 60]


def test_the_operator_recovers_the_current_tokens(command, url, own_game):
    rotated = ok(own_game.post("/tokens", {"roles": ["score"]}, key="r"))
    assert json.loads(command(url, "tokens", own_game.id)) == rotated
    assert "Nothing here" in command(url, "tokens", "g\0", fails=True)


@pytest.mark.parametrize("arguments", [["migrate"], ["verify"], ["tokens", "g"]])
def test_a_database_from_a_newer_release_is_refused(command, url, own_game, arguments):
    execute(own_game, "UPDATE alembic_version SET version_num = '9999'")
    assert "newer release" in command(url, *arguments, fails=True)


def test_only_migrate_creates_a_database(command, tmp_path):
    url = f"sqlite:///{tmp_path}/new/typo.db"
    assert "no scorekeeper database" in command(url, "verify", fails=True)
    assert not (tmp_path / "new").exists()
    assert f"Data: {tmp_path}/new/typo.db" in command(url, "migrate")
    assert (tmp_path / "new/typo.db").stat().st_mode & 0o077 == 0
