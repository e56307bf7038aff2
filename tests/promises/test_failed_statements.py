"""Whichever statement of a write fails, nothing is half done, and sending it again completes it."""

import time
import uuid
from itertools import count
from types import SimpleNamespace

import gevent
import pytest

from scorekeeper.store import sqlite_writer
from scorekeeper.store.games import locked_row
from tests.support.client import GameApi, ok, players, refused, seats, totals
from tests.support.databases import POSTGRES
from tests.support.faults import WAYS, Faults
from tests.support.leagues import FIRST_SIDE_WINS, LeagueApi
from tests.support.phones import EVEN_HAND, unavailable, verified

OTHER_HAND = seats("3 4 3 3", "3 4 3 3")  # 60 and 70
TRANSACTION = {"BEGIN", "COMMIT"} | (set() if POSTGRES else {"SAVEPOINT", "RELEASE"})
COUNTED = "SELECT (SELECT count(*) FROM games), (SELECT count(*) FROM events)"


class Bench:
    def __init__(self, api, watcher):
        """`watcher` has connections of its own, so it sees only what was committed."""
        self.api, self.watcher = api, watcher
        self.api.checked = self.watcher.checked = False
        self.faults = Faults(api.app.extensions["scorekeeper"].database.engine)

    def game(self):
        return self.api.game(hands=[EVEN_HAND])

    def rows(self):
        with self.watcher.app.extensions["scorekeeper"].database.reading() as connection:
            return tuple(connection.exec_driver_sql(COUNTED).one())

    def state(self, game, since):
        """What the game's first token sees, and how many games and events have been added."""
        seen = self.watcher.get(game.path, token=game.token)
        added = tuple(now - then for now, then in zip(self.rows(), since, strict=True))
        return totals(seen.json) if seen.status_code == 200 else seen.status_code, added


@pytest.fixture
def bench(make_api, new_database):
    url = new_database()
    return Bench(make_api(url), make_api(url))


def batch(game, key):
    writes = [
        {"method": "PUT", "path": f"{game.path}/hands/{n}", "body": EVEN_HAND} for n in (2, 3)
    ]
    return game.post("/batch", {"writes": writes}, key=key)


BEFORE = ([70, 60], (0, 0))
# How to send each write, and the states that it may leave; the last is the write done.
WRITES = {
    "hand": (lambda game, key: game.put("/hands/2", EVEN_HAND, key=key), [([140, 120], (0, 1))]),
    "correction": (
        lambda game, key: game.put("/hands/1?correct=true", OTHER_HAND, key=key, version=1),
        [([60, 70], (0, 1))],
    ),
    "batch": (batch, [([140, 120], (0, 1)), ([210, 180], (0, 2))]),
    "creation": (
        lambda game, key: game.api.post("/v1/games", {"players": players()}, key=key),
        [([70, 60], (1, 1))],
    ),
    "rematch": (lambda game, key: game.post("/rematch", key=key), [([70, 60], (1, 1))]),
    "rotation": (
        lambda game, key: game.post("/tokens", {"roles": ["score"]}, key=key),
        [(401, (0, 0))],
    ),
    "deletion": (lambda game, key: game.delete("", key=key), [(401, (-1, -1))]),
}


@pytest.mark.parametrize("write", WRITES)
def test_a_write_is_whole_or_absent_whichever_statement_fails(bench, write):
    send, states = WRITES[write]
    for way in WAYS:
        struck = set()
        for position in count():
            game, key, rows = bench.game(), str(uuid.uuid4()), bench.rows()
            with bench.faults.at(position, way):
                answer = send(game, key)
            if not bench.faults.struck:
                break
            struck.add(bench.faults.struck)
            unavailable(answer)
            left = bench.state(game, rows)
            assert left in (BEFORE, *states), (way, bench.faults.verbs)
            was_deleted = write == "deletion" and left != BEFORE
            assert send(game, key).status_code in ((401,) if was_deleted else (200, 201, 204))
            assert bench.state(game, rows) == states[-1], (way, bench.faults.verbs)
        assert answer.status_code < 300
        is_one_statement = POSTGRES and write == "hand"
        assert struck > ({"WITH"} if is_one_statement else TRANSACTION)


def test_an_undo_takes_back_one_change_whichever_statement_fails(bench):
    for way in WAYS:
        for position in count():
            game = bench.game()
            for number in (2, 3):
                ok(game.put(f"/hands/{number}", EVEN_HAND))
            with bench.faults.at(position, way):
                answer = game.post("/undo", key="undo", version=3)
            again = ok(game.post("/undo", key="undo", version=3))
            assert (again["version"], totals(again)) == (4, [140, 120])
            if not bench.faults.struck:
                break
            unavailable(answer)
    verified(bench.api.app.extensions["scorekeeper"].settings.database_url)


@pytest.mark.parametrize("way", WAYS)
def test_a_refusal_whose_statements_fail_leaves_the_game_free(bench, way):
    for position in count():
        game = bench.game()
        with bench.faults.at(position, way):
            answer = game.put("/hands/1", OTHER_HAND)
        assert totals(
            ok(bench.watcher.put(f"{game.path}/hands/2", EVEN_HAND, token=game.token))
        ) == [140, 120]
        if not bench.faults.struck:
            break
        unavailable(answer)
    refused(answer, 409, "hand_conflict")


@pytest.mark.parametrize("way", WAYS)
def test_a_game_and_its_league_agree_whichever_statement_fails(bench, way):
    league = LeagueApi(bench.api)
    watched = LeagueApi(bench.watcher, league.created)
    for position in count():
        game = league.start()
        with bench.faults.at(position, way):
            answer = game.put("/hands/1", seats(*FIRST_SIDE_WINS))
        finished = "outcome" in ok(bench.watcher.get(game.path, token=game.token))
        assert sum(row["wins"] for row in watched.rows("by=player")) == 2 * (position + finished)
        game.play(1, *FIRST_SIDE_WINS)
        if not bench.faults.struck:
            break
        unavailable(answer)
    assert f"Ada {position + 1}-0" in watched.records("by=player")


def test_a_write_that_waits_too_long_for_a_lock_is_refused_whole(make_api, game, monkeypatch):
    monkeypatch.setattr(
        f"scorekeeper.store.{'database' if POSTGRES else 'sqlite_writer'}.MAX_WAIT_SECONDS", 1
    )
    waiting = GameApi(make_api(), game.created)
    with game.app.extensions["scorekeeper"].database.writing() as connection:
        locked_row(connection, game.id)
        unavailable(waiting.put("/hands/1", EVEN_HAND))
        assert waiting.version == 1
    assert totals(ok(waiting.put("/hands/1", EVEN_HAND))) == [70, 60]


def sharing_a_commit(monkeypatch, *sends):
    """The writes arrive together, and take turns wherever the writer pauses, as in a worker."""
    with monkeypatch.context() as patch:
        clock = SimpleNamespace(monotonic=time.monotonic, sleep=gevent.sleep)
        patch.setattr(sqlite_writer, "time", clock)
        patch.setattr(time, "sleep", lambda _seconds: None)
        return [sent.get() for sent in [gevent.spawn(send) for send in sends]]


@pytest.mark.skipif(bool(POSTGRES), reason="only on SQLite do writes share a commit")
@pytest.mark.parametrize("way", WAYS)
def test_writes_that_share_a_commit_are_answered_by_what_it_kept(bench, monkeypatch, way):
    for position in count():
        one, other = bench.game(), bench.game()
        entries = [(one, EVEN_HAND), (one, OTHER_HAND), (other, EVEN_HAND)]
        sends = [lambda game=game, hand=hand: game.put("/hands/2", hand) for game, hand in entries]
        with bench.faults.at(position, way):
            answers = sharing_a_commit(monkeypatch, *sends)
        for (game, hand), answer in zip(entries, answers, strict=True):
            stored = totals(ok(bench.watcher.get(game.path, token=game.token)))
            mine, theirs = [140, 120], [130, 130]
            if hand is OTHER_HAND:
                mine, theirs = theirs, mine
            if answer.status_code == 503:
                assert stored in ([70, 60], mine, theirs)
            else:
                assert (answer.status_code, stored) in ((200, mine), (409, theirs))
        if not bench.faults.struck:
            break
    assert [answer.status_code for answer in answers] == [200, 409, 200]
    # The second is overtaken, and is then refused under the lock.
    assert [bench.faults.verbs.count(verb) for verb in ("SAVEPOINT", "COMMIT")] == [4, 2]
