"""PostgreSQL behind PgBouncer in transaction mode."""

import psycopg
import pytest

from tests.hosting.programs import pgbouncer
from tests.promises.hall import Hall
from tests.support.client import GameApi, ok, totals
from tests.support.databases import POSTGRES
from tests.support.leagues import LeagueApi, busy_league
from tests.support.phones import EVEN_HAND, Remote, follow, unavailable
from tests.support.server import Server

pytestmark = pytest.mark.skipif(
    not POSTGRES, reason="is about PostgreSQL, and TEST_POSTGRES_URL is not set"
)


def test_a_server_migrates_writes_and_streams_through_a_pooler(new_database, make_api):
    url, hall = new_database(migrated=False), Hall(8)
    with pgbouncer(url) as pooled, Server(pooled, rate_limit="off") as server:
        game = Remote(server).game()
        direct = GameApi(make_api(url), game.created)
        with follow(server, game) as stream, hall.playing(server):
            assert stream.next_event()["id"] == "1"
            for number, writer in enumerate((game, direct, game), 1):
                played = ok(writer.put(f"/hands/{number}", EVEN_HAND))
                assert stream.next_event()["data"] == played
            hall.wait_for("acknowledged", 10)
            ok(game.post("/tokens", {"roles": ["watch"]}, key="k"))
            assert stream.next_event() is None
        assert hall.total("turned_away") == 0
        hall.check_kept_once(server, other_games=1)
        assert server.errors() == []


def test_no_request_needs_a_second_session_while_it_holds_one(shared_url, api, make_api):
    """Enough such requests at once would take every session of the pooler, and wait for ever."""
    game, league = api.game(), LeagueApi(api)
    with pgbouncer(shared_url, sessions=1) as pooled:
        # Each app is new, and so has yet to read the secret.
        ok(GameApi(make_api(pooled), game.created).put("/hands/1", EVEN_HAND))
        assert LeagueApi(make_api(pooled), league.created).rows() == []
        assert busy_league(make_api(pooled)).get("/export").json


def test_a_notice_arrives_when_it_commits_even_after_a_later_one(new_database, make_api):
    url = new_database()
    with pgbouncer(url) as pooled:
        writer, reader = (make_api(u).app.extensions["scorekeeper"].database for u in (url, pooled))
        batches = reader.listen()
        assert next(batches) is None
        with writer.writing() as slow:
            writer.announce(slow, "slow")
            with writer.writing() as quick:
                writer.announce(quick, "quick")
            assert [next(batches), next(batches)] == [{"quick"}, set()]
        assert [next(batches), next(batches)] == [{"slow"}, set()]


def test_a_wait_for_a_lock_still_ends_and_no_setting_leaks_to_other_clients(
    shared_url, make_api, monkeypatch, caplog
):
    monkeypatch.setattr("scorekeeper.store.database.MAX_WAIT_SECONDS", 0.2)
    with pgbouncer(shared_url) as pooled:
        game = make_api(pooled).game()
        with psycopg.connect(shared_url) as holder:
            holder.execute("SELECT FROM games WHERE id = %s FOR UPDATE", [game.id])
            unavailable(game.put("/hands/1", EVEN_HAND))
        assert "lock timeout" in caplog.text
        assert totals(ok(game.put("/hands/1", EVEN_HAND))) == [70, 60]
        with psycopg.connect(pooled, autocommit=True) as other:
            assert {other.execute("SHOW lock_timeout").fetchone() for _ in range(4)} == {("0",)}


def test_a_league_is_backed_up_through_a_pooler(new_database, make_api, command, tmp_path):
    with pgbouncer(new_database()) as pooled:
        LeagueApi(make_api(pooled)).start()
        command(pooled, "backup", tmp_path / "saved.db")
    assert "Verified 2 logs." in command(f"sqlite:///{tmp_path}/saved.db", "verify")
