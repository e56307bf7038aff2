"""Imports on a real server."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import text

from scorekeeper.service.leagues import staging
from scorekeeper.service.leagues.staging import ABANDONED_AFTER, sweep_abandoned
from scorekeeper.store import leagues
from tests.sheets.files import CLEAN, workbook
from tests.sheets.test_hand_sheets import BY_SEAT, HAND
from tests.support.client import ok, players, refused
from tests.support.leagues import LeagueApi
from tests.support.manual import run_page
from tests.support.server import Server, until


def test_the_examples_print_what_the_page_shows(server, tmp_path):
    assert any(run_page("docs/spreadsheets.md", server, tmp_path))


def test_a_worker_can_open_a_workbook(server, api):
    league, file = LeagueApi(api), workbook(Roster=[["Name"], ["Ada"]])
    report = ok(server.send("POST", f"{league.path}/imports", file, league.token))
    assert report["new_players"] == ["Ada"]


def test_an_oversize_file_is_refused_and_its_connection_serves_on(server, api):
    league = LeagueApi(api)
    headers = {"Authorization": f"Bearer {league.token}"}
    with closing(server.connect()) as connection:
        for file, status in ((b"x" * (20 * 2**20 + 1), 413), (CLEAN.encode(), 200)):
            connection.request("POST", f"{league.path}/imports", file, headers)
            with connection.getresponse() as response:
                assert (response.status, response.will_close) == (status, False), response.read()
                response.read()


@pytest.mark.slow
def test_a_long_import_lets_others_in_and_if_killed_leaves_nothing(new_database, make_api):
    league = LeagueApi(make_api(url := new_database()))
    backend, before = league.app.extensions["scorekeeper"], league.read()
    file = (f"Hand,{BY_SEAT}\n" + f"1,{HAND}\n" * 50_000).encode()

    def stored(table):
        with backend.database.reading() as connection:
            return connection.scalar(text(f"SELECT count(*) FROM {table}"))

    with ThreadPoolExecutor() as pool, Server(url, workers=1) as server:
        sending = pool.submit(server.send, "POST", f"{league.path}/imports", file, league.token)
        until(lambda: stored("league_games"))
        ok(server.send("POST", "/v1/games", {"players": players()}), 201)
        refused(league.post("/imports", data=CLEAN), 409, "league_busy")
        assert not sending.done()
    assert (league.read(), league.games(), league.ids()) == (before, [], {})

    league.report("Aces 500, Kings 0")
    with backend.database.writing() as connection:
        connection.execute(
            text(f"UPDATE leagues SET staged_at = staged_at - {ABANDONED_AFTER + 1}")
        )
    sweep_abandoned(backend)
    assert [stored(table) for table in ("league_games", "games", "league_members")] == [1, 1, 2]
    assert league.load(CLEAN)["games_added"] == 2
    assert len(league.games()) == 3


def test_a_retry_is_told_to_wait_for_its_first_try_and_takes_over_if_that_died(api, monkeypatch):
    league = LeagueApi(api)
    backend, stagers = league.app.extensions["scorekeeper"], []
    with monkeypatch.context() as patch:
        patch.setattr(staging.Stager, "flush", lambda stager: stagers.append(stager.id))
        league.load(CLEAN.splitlines()[0])

    def first_try_was_alive(seconds_ago):
        with backend.database.writing() as connection:
            when = int(time.time()) - seconds_ago
            leagues.update_league(connection, league.id, stager=stagers[0], staged_at=when)

    monkeypatch.setattr(staging, "MAX_WAIT_SECONDS", 0)
    first_try_was_alive(0)
    waiting = league.post("/imports", data=CLEAN.splitlines()[0])
    refused(waiting, 503, "unavailable")
    assert "Retry-After" in waiting.headers
    first_try_was_alive(staging.STALLED_AFTER + 1)
    assert league.load(CLEAN)["games_added"] == 2
