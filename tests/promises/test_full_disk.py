"""No file can grow. A limit on the size of files stands in for a full disk, and needs no root."""

import random
import resource
import subprocess
import uuid
from contextlib import contextmanager
from functools import partial

import pytest

from tests.support.client import GameApi, ok, players, totals
from tests.support.databases import POSTGRES
from tests.support.phones import ENDLESS, EVEN_HAND, Remote, together, unavailable, verified
from tests.support.postgres import WAL_SEGMENT
from tests.support.server import COMMAND, Server, environment

HANDS, TABLES, MOST_WRITES = 100, 4, 400
LONG_GAME = {"players": players(), "rules": ENDLESS, "hands": [EVEN_HAND] * HANDS}
BALLAST = """INSERT INTO games (id, version, generations, cache_format, document, state)
             VALUES ('ballast', 1, '', 0, %s, '')"""


@contextmanager
def postgres_full(cluster):
    """No limit can be below a segment of the log, so ballast takes up most of the room first."""
    import psycopg

    with psycopg.connect(cluster.url, autocommit=True) as admin:
        admin.execute(BALLAST, [random.Random(0).randbytes(WAL_SEGMENT * 8 // 10)])
    cluster.stop()
    cluster.start(largest_file=WAL_SEGMENT)
    yield
    cluster.stop()
    cluster.start()
    with psycopg.connect(cluster.url, autocommit=True) as admin:
        admin.execute("DELETE FROM games WHERE id = 'ballast'")


@contextmanager
def sqlite_full(server):
    (worker,) = server.workers()
    usual = resource.prlimit(worker, resource.RLIMIT_FSIZE)
    resource.prlimit(worker, resource.RLIMIT_FSIZE, (2**20, usual[1]))
    yield
    resource.prlimit(worker, resource.RLIMIT_FSIZE, usual)


@pytest.fixture
def disk(request, new_database):
    """A server, and a `with` block in which its database has little room left."""
    if POSTGRES:
        cluster = request.getfixturevalue("cluster")
        with Server(cluster.url, workers=1) as server:
            yield server, postgres_full(cluster)
        return
    if not hasattr(resource, "prlimit"):
        pytest.skip("needs Linux's prlimit")
    with Server(new_database(), workers=1) as server:
        yield server, sqlite_full(server)


def write_until_refused(api):
    """Returns the games that were acknowledged, and the key of the one that was not."""
    games = []
    for _ in range(MOST_WRITES):
        key = str(uuid.uuid4())
        answer = api.post("/v1/games", LONG_GAME, key=key)
        if answer.status_code != 201:
            unavailable(answer)
            return games, key
        games.append(GameApi(api, answer.json))
    pytest.fail("the disk never filled")


def play_until_refused(game):
    """Returns how many hands the game should have."""
    for number in range(HANDS + 1, 2 * HANDS):
        answer = game.put(f"/hands/{number}", EVEN_HAND)
        if answer.status_code != 200:
            unavailable(answer)
            return number - 1
    pytest.fail("there was always room for a hand")


def test_on_a_full_disk_writes_are_refused_whole_reads_go_on_and_space_is_the_cure(disk):
    server, nearly_full = disk
    api = Remote(server)
    playing = api.game(**LONG_GAME)
    with nearly_full:
        tables = together(TABLES, lambda _: write_until_refused(api))
        created = [game for games, _ in tables for game in games]
        hands = play_until_refused(playing)
        assert totals(playing.read()) == [70 * hands, 60 * hands]
        assert all(totals(game.read()) == [70 * HANDS, 60 * HANDS] for game in created)
    for _, key in tables:
        ok(api.post("/v1/games", LONG_GAME, key=key), 201)
    assert totals(ok(playing.put(f"/hands/{hands + 1}", EVEN_HAND)))[0] == 70 * (hands + 1)
    assert f"Verified {1 + len(created) + TABLES} logs." in verified(server.database_url)
    assert "Traceback" not in server.output


def test_a_backup_that_does_not_fit_says_so_and_leaves_no_file(new_database, make_api, tmp_path):
    url, folder, room = new_database(), tmp_path / "backups", 2**18
    api = make_api(url)
    for _ in range(20):
        api.game(**LONG_GAME)
    folder.mkdir()
    done = subprocess.run(
        [*COMMAND, "backup", folder / "saved.db"],
        env=environment(url),
        preexec_fn=partial(resource.setrlimit, resource.RLIMIT_FSIZE, (room, room)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, list(folder.iterdir())) == (1, [])
    assert f"Cannot write {folder / 'saved.db'}" in done.stderr
