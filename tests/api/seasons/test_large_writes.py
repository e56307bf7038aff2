"""What takes long in a large season is done while no lock is held."""

import uuid

import pytest

from scorekeeper.season.formats import long_searches, rotating_partners
from scorekeeper.service.leagues import token_sweeps
from scorekeeper.service.seasons import admin, clock, retagging, write
from scorekeeper.service.verify import league_fault
from scorekeeper.store import games, leagues, seasons
from scorekeeper.store.remembered import Remembered
from tests.support.client import ok
from tests.support.leagues import FIRST_SIDE_WINS, restore
from tests.support.locks import watch_calls, watch_lock
from tests.support.seasons import Club, score


@pytest.fixture
def searched(backend, monkeypatch):
    """Makes every search long, and notes of each round that is seated whether a lock was held."""
    is_locked, notes, seat = watch_lock(backend, monkeypatch), [], rotating_partners.next_round

    def next_round(*args):
        notes.append(is_locked())
        while meanwhile:
            meanwhile.pop()()
        return seat(*args)

    meanwhile = []
    monkeypatch.setattr(long_searches, "QUICK_STEPS", 0)
    monkeypatch.setattr(rotating_partners, "next_round", next_round)
    return notes, meanwhile


@pytest.mark.parametrize("with_open_play", [False, True])
def test_a_redraw_holds_no_lock_and_is_not_repeated_for_a_result_that_comes_meanwhile(
    api, searched, with_open_play
):
    notes, meanwhile = searched
    club = Club(api, players=13)
    stages = [
        {"name": name, "format": "rotating_partners", "rounds": n}
        for name, n in (("A", 4), ("B", 3))
    ]
    free = {"name": "Free", "format": "open", "by": "player", "closed": True}
    season = club.season(*[free] * with_open_play, *stages)
    table = season.tables("round=1&stage=A")[0]
    meanwhile.append(lambda: ok(table.put("/result", score(500, 300))))
    ok(season.post("/withdraw", {"entrant_id": club.named["P1"]}))  # who sits out round 1
    assert notes == [False] * 5  # every round but the first, of each stage
    assert table.read()["status"] == "finished"
    assert season.fixtures(f"player={club.named['P1']}") == []


@pytest.fixture
def many_games(monkeypatch):
    """Makes six games too many to retag in one transaction."""
    for module in (write, admin):
        monkeypatch.setattr(module, "MAX_TAGGED_UNDER_LOCK", 1)
    monkeypatch.setattr(retagging, "GAMES_AT_ONCE", 4)


def test_many_games_follow_a_renamed_stage_and_a_deleted_season(club, season, many_games):
    season.play()
    ok(season.patch("/stages/1", {"name": "Weeks"}))
    assert {game["stage"] for game in club.games()} == {"Weeks"}
    assert season.delete("", version=season.version).status_code == 204
    assert not any("stage" in game or game["set_aside"] for game in club.games())
    assert club.records()[0] == "T1 3-0"


def test_the_many_games_of_a_deleted_season_come_to_count_in_closed_open_play(
    club, season, backend, many_games
):
    season.play()
    always = {"starts_at": "2020-01-01T00:00:00Z", "ends_at": "2099-01-01T00:00:00Z"}
    other = club.season({"name": "Open", "format": "open", "closed": True, **always})
    assert "champion" not in other.read()
    assert season.delete("", version=season.version).status_code == 204
    assert other.read()["champion"]["name"] == "T1"
    assert league_fault(backend, club.id) == ("", False)


def test_retagging_is_finished_after_a_crash_and_never_decides_what_counts(
    club, season, backend, many_games, monkeypatch
):
    monkeypatch.setattr(admin, "finish_retagging", lambda *_: None)
    season.play()
    disputed = season.fixtures(f"team={club.named['T1']}")[0]["id"]
    ok(club.post(f"/fixtures/{disputed}/dispute"))
    ok(season.patch("/stages/1", {"name": "Weeks"}))
    assert "Weeks" not in {game["stage"] for game in club.games()}
    assert league_fault(backend, club.id) == ("", False)
    assert club.get("/export").data.count(b'"stage":"Weeks"') >= 6
    assert {game["stage"] for game in club.games()} == {"Weeks"}
    assert "T1 2-0" in club.records()

    assert season.delete("", version=season.version).status_code == 204
    assert club.records()[0] == "T1 3-0"
    retagging.finish_retagging(backend)
    assert not any("stage" in game or game["disputed"] for game in club.games())


def test_a_large_season_is_drawn_outside_the_lock_and_keeps_a_result_that_comes_meanwhile(
    club, season, backend, monkeypatch
):
    monkeypatch.setattr(write, "MAX_DRAWN_UNDER_LOCK", 0)
    monkeypatch.setattr("scorekeeper.season.encoding.MAX_DECODED_AT_ONCE", 0)
    for name in ("MAX_PLAIN_BYTES", "MIN_REMEMBERED_CHARACTERS"):
        monkeypatch.setattr(seasons, name, 0)
    is_locked, notes, apply_update = watch_lock(backend, monkeypatch), [], write.apply_update
    first, second = season.tables("round=1")
    meanwhile = [lambda: ok(second.put("/result", score(200, 510)))]

    def interrupted(*args):
        notes.append(is_locked())
        while meanwhile:
            meanwhile.pop()()
        return apply_update(*args)

    monkeypatch.setattr(write, "apply_update", interrupted)
    ok(first.put("/result", score(500, 300)))
    assert notes == [False] * 3  # the first, the second, and the first again
    totals = [[side["total"] for side in table.read()["sides"]] for table in (first, second)]
    assert totals == [[500, 300], [200, 510]]
    assert "the season Spring" in club.delete(f"/teams/{club.named['T1']}").json["detail"]
    assert league_fault(backend, club.id) == ("", False)


def test_a_remembered_roster_takes_no_name_from_a_write_that_was_refused(club, monkeypatch):
    monkeypatch.setattr(leagues, "MIN_REMEMBERED_CHARACTERS", 0)
    sides = [{"name": "Newcomers", "final_total": total} for total in (500, 300)]
    assert club.post("/games", {"sides": sides}).status_code == 422
    assert "Newcomers" not in club.get("/teams").text
    ok(club.post("/teams", {"name": "Newcomers"}), 201)
    assert "Newcomers" in club.get("/teams").text


def test_a_remembered_roster_follows_this_workers_changes_and_anothers(club, monkeypatch):
    def teams():
        return [team["name"] for team in ok(club.get("/teams"))["items"]]

    monkeypatch.setattr(leagues, "MIN_REMEMBERED_CHARACTERS", 0)
    before = teams()
    typo, late = club.add("teams", "Typo"), club.add("teams", "Late")
    ok(club.patch(f"/teams/{late}", {"name": "Later"}))
    assert club.delete(f"/teams/{typo}").status_code == 204
    assert teams() == [*before, "Later"]
    with monkeypatch.context() as another_worker:
        another_worker.setattr(leagues, "_rosters", Remembered(0))
        ok(club.patch(f"/teams/{late}", {"name": "Latest"}))
    assert teams() == [*before, "Latest"]


def test_a_large_season_is_decoded_before_the_lock_is_taken(club, season, backend, monkeypatch):
    table = season.tables()[0]
    monkeypatch.setattr(seasons, "MIN_REMEMBERED_CHARACTERS", 0)
    locked = watch_calls(backend, monkeypatch, seasons, "_decode")
    ok(table.admin.put("/result", score(500, 300)))
    ok(season.patch("", {"name": "Autumn"}))
    assert season.delete("", version=season.created["version"] + 2).status_code == 204
    assert locked == [False] * 3


def test_time_is_counted_once_at_each_table_whose_game_is_replayed_outside_the_lock(
    club, season, monkeypatch
):
    monkeypatch.setattr(clock, "TABLES_AT_ONCE", 1)
    monkeypatch.setattr(games, "MAX_CACHED_BYTES", -1)
    for table in season.tables()[:3]:
        table.start()
    ok(season.post("/call_time", {}))
    told = [event["text"] for event in season.history() if event["kind"] == "time_called"]
    assert told == ["Time was called at 3 tables."]


def test_tables_that_an_older_release_gave_out_differently_are_no_fault(api, backend, monkeypatch):
    club = Club(api, teams=4, partners=True, rules={"target": 100})
    season = club.one_stage("single_elimination")
    with monkeypatch.context() as older_release:
        older_release.setattr("scorekeeper.season.tables._held_up", lambda stage: set())
        reopened = season.table("T1 T4").start()
        reopened.play(1, *FIRST_SIDE_WINS)
        ok(season.table("T2 T3").won_by("T2"))
        season.tables("round=2")[0].start()
        reopened.token = club.token
        ok(reopened.undo())
    assert league_fault(backend, club.id) == ("", False)


def test_a_game_that_was_set_aside_follows_its_renamed_stage(api, club, season, backend):
    table = season.table("T1 T2")
    ok(table.won_by("T1"))
    ok(table.admin.delete("/result", version=table.admin.version))
    ok(season.patch("/stages/1", {"name": "Weeks"}))
    assert [game["stage"] for game in club.games()] == ["Weeks"]
    assert league_fault(backend, club.id) == ("", False)
    ok(restore(api, club.get("/export").data), 201)


@pytest.mark.parametrize("limit", ["GAMES_AT_ONCE", "BYTES_AT_ONCE"])
def test_an_entrants_games_get_new_tokens_a_few_at_a_time(club, season, monkeypatch, limit):
    monkeypatch.setattr(token_sweeps, limit, 2)
    started = [table.start() for table in season.tables()]
    ok(season.post("/tokens", {"entrant_ids": club.of("T1")}))
    statuses = [game.get("", token=game.tokens["score"]).status_code for game in started]
    assert statuses == [401 if "T1" in table.names else 200 for table in season.tables()]


def test_an_entrants_games_get_new_tokens_exactly_once_though_the_work_breaks_off(api, monkeypatch):
    monkeypatch.setattr(token_sweeps, "GAMES_AT_ONCE", 1)
    club, key = Club(api, teams=4, partners=True, rules={"target": 100}), str(uuid.uuid4())
    season = club.one_stage("round_robin")
    started = [table.start() for table in season.tables() if "T1" in table.names]

    def rotate():
        ok(season.post("/tokens", {"entrant_ids": club.of("T1")}, key=key))

    with monkeypatch.context() as crash:
        crash.setattr(token_sweeps, "finish_sweep", lambda *_: None)
        rotate()
    started[0].token = club.token
    started[0].play(1, *FIRST_SIDE_WINS)  # so the games are in another order at the retry
    rotate()
    assert [game.get("", token=game.tokens["score"]).status_code for game in started] == [401] * 3
    fresh = [ok(game.get("/tokens", token=club.token))["score"] for game in started]
    rotate()
    for game, token in zip(started, fresh, strict=True):
        ok(game.get("", token=token))
