"""Tables, the clock, fixtures made by hand, and random draws."""

from datetime import timedelta

import pytest

from scorekeeper.service.backend import now
from scorekeeper.service.seasons import clock
from tests.support.client import ok, refused
from tests.support.leagues import FIRST_SIDE_WINS, restored
from tests.support.seasons import Club, SeasonApi, names
from tests.support.server import until


def seated(season):
    found = (f for f in season.fixtures() if f["status"] in ("scheduled", "in_progress"))
    return {f["table"]: " ".join(sorted(names(f))) for f in found if not f.get("waiting_for_table")}


def time_calls(game):
    return sum(len(hand.get("rulings", ())) for hand in game.read()["hands"])


def test_a_table_is_freed_by_its_result_even_a_disputed_one(api):
    season = Club(api, teams=8).one_stage("single_elimination", tables=2, first_table=5)
    assert seated(season) == {5: "T1 T8", 6: "T4 T5"}
    ok(season.table("T4 T5").won_by("T4"))
    ok(season.table("T4 T5").post("/dispute"))
    assert seated(season) == {5: "T1 T8", 6: "T2 T7"}
    assert names(season.fixtures("round=2")[1]) == [
        "Winner of Quarter-final, table 6",
        "Winner of T3 v T6",
    ]
    waiting = season.table("T3 T6")
    assert waiting.listed["waiting_for_table"]
    assert "table" not in waiting.listed
    ok(waiting.won_by("T3"))
    ok(season.table("T2 T7").won_by("T2"))
    assert seated(season) == {5: "T1 T8", 6: "T2 T3"}
    ok(season.patch("/stages/1", {"tables": 0}))
    assert seated(season) == {5: "T1 T8", 6: "T2 T3"}


def test_nobody_is_called_to_a_table_while_playing_at_another_or_without_one(club):
    season = club.one_stage("round_robin", tables=3)
    assert seated(season) == {1: "T1 T4", 2: "T2 T3"}
    ok(season.table("T1 T4").won_by("T1"))
    assert seated(season) == {2: "T2 T3"}
    season.table("T1 T2").start()
    ok(season.table("T2 T3").won_by("T2"))
    assert seated(season) == {1: "T1 T2", 2: "T3 T4"}


def test_a_move_onto_a_table_that_is_taken_warns(club):
    times = {"starts_at": "2026-03-01T19:00Z", "minutes_between_rounds": 30}
    season = club.one_stage("round_robin", **times)
    one, other = season.tables("round=1")
    (warning,) = ok(other.admin.patch("", {"table": 1}))["warnings"]
    assert warning["fixture_id"] == one.id
    assert season.notices() == ["table_taken"]
    (warning,) = ok(other.admin.patch("", {"starts_at": "2026-03-01T19:30Z"}))["warnings"]
    assert warning["fixture_id"] == season.tables("round=2")[0].id
    assert "warnings" not in ok(other.admin.patch("", {"table": 3}))
    assert season.notices() == []


@pytest.mark.parametrize(
    "plan",
    [{"format": "swiss"}, {"format": "single_elimination"}, {"format": "swiss", "tables": 2}],
)
def test_without_times_a_move_warns_of_a_game_in_the_same_round(club, plan):
    season = club.season({"name": "Main", **plan})
    one, other = season.tables("round=1")
    moved = ok(other.admin.patch("", {"table": 1}))
    assert len(moved["warnings"]) == 1
    assert moved.get("waiting_for_table", False) == ("tables" in plan)
    ok(one.won_by(one.names[0]))
    assert (list(seated(season)), season.notices()) == ([1], [])


def test_a_fixture_goes_back_to_its_own_table_if_that_is_free(club):
    season = club.one_stage("swiss", tables=2)
    one, other = season.tables("round=1")
    ok(other.won_by(other.names[0]))
    ok(one.admin.patch("", {"table": 9}))
    assert ok(other.admin.delete("/result", version=other.version))["table"] == 2
    assert list(seated(season)) == [2, 9]


def test_time_is_called_for_one_round_alone(api):
    cup = Club(api, teams=6).one_stage("single_elimination")
    ok(cup.table("T4 T5").won_by("T4"))
    quarter, semi = cup.table("T3 T6"), cup.table("T1 T4")
    assert quarter.listed["table"] != semi.listed["table"]
    games = quarter.start(), semi.start()
    refused(cup.post("/call_time", {"stage": "Mian"}), 422, "out_of_range")
    refused(cup.post("/call_time", {"stage": "Main", "round": 9}), 422, "out_of_range")
    called = ok(cup.post("/call_time", {"stage": "main", "round": 1, "why": "late"}))["items"]
    assert ([f["id"] for f in called], list(map(time_calls, games))) == ([quarter.id], [1, 0])
    ok(cup.post("/call_time", data="not JSON"))
    assert list(map(time_calls, games)) == [1, 1]


def test_a_large_hall_is_told_a_few_tables_at_a_time(season, monkeypatch):
    monkeypatch.setattr(clock, "TABLES_AT_ONCE", 1)
    games = [table.start() for table in season.tables("round=1")]
    for _ in range(2):
        ok(season.post("/call_time", key="k", version=season.version))
    assert list(map(time_calls, games)) == [1, 1]
    assert [e["text"] for e in season.history() if e["kind"] == "time_called"] == [
        "Time was called at 2 tables."
    ]


def test_a_clock_is_paused_given_time_and_calls_time_once(api, backend, season, monkeypatch):
    refused(season.get("/clock"), 404, "not_found")
    for minutes in (0, -1, 1441):
        refused(season.put("/clock", {"minutes": minutes}), 422, "out_of_range")
    game, later = season.tables("round=1")[0].start(), season.tables("round=3")[0].start()
    started, passed = now(), timedelta()
    monkeypatch.setattr(clock, "now", lambda: started + passed)
    monkeypatch.setattr(clock, "TABLES_AT_ONCE", 1)
    assert (
        ok(season.put("/clock", {"minutes": 20, "stage": "1", "round": 1}))["seconds_left"] == 1200
    )
    passed = timedelta(minutes=5)
    for _ in range(2):
        assert ok(season.patch("/clock", {"paused": True}))["seconds_left"] == 900
    passed = timedelta(hours=1)
    clock.call_time_where_due(backend)
    assert season.read()["clock"] == {
        "stage": "Main",
        "round": 1,
        "minutes": 20,
        "status": "paused",
        "seconds_left": 900,
    }
    assert ok(season.patch("/clock", {"paused": False, "add_minutes": -5}))["seconds_left"] == 600
    copy = SeasonApi(restored(api, season.league.get("/export").data), season.created)
    passed += timedelta(seconds=599)
    clock.call_time_where_due(backend)
    assert time_calls(game) == 0
    passed += timedelta(seconds=1)
    clock.call_time_where_due(backend)
    assert (time_calls(game), time_calls(later)) == (1, 0)
    assert ok(season.get("/clock"))["status"] == copy.read()["clock"]["status"] == "ended"
    ok(game.undo())
    clock.call_time_where_due(backend)
    assert time_calls(game) == 0
    refused(season.patch("/clock", {"add_minutes": 5}), 409, "clock_ended")
    for _ in range(2):
        assert season.delete("/clock").status_code == 204
    assert "clock" not in season.read()


@pytest.mark.slow
def test_the_server_calls_time_by_itself(server, cup, table):
    game = table.start()
    assert ok(cup.put("/clock", {"minutes": 0.01}))["round"] == 1
    until(lambda: cup.read()["clock"]["status"] == "ended")
    assert time_calls(game) == 1
    assert cup.history()[-1]["role"] == "clock"
    assert game.play(1, "3 3 3 3", "4 3 3 3")["outcome"]["reason"] == "last_hand"


def test_a_manual_stage_has_the_fixtures_that_it_is_given(club):
    final = {
        "name": "Final",
        "format": "single_elimination",
        "qualify": {"from": "Weeks", "top": 2},
    }
    season = club.season(
        {"name": "Weeks", "format": "manual", "time_zone": "America/Chicago"}, final
    )
    refused(season.put("/clock", {"minutes": 5}), 409, "stage_not_open")

    def add(who, stage=1, key=None, **more):
        return season.post(f"/stages/{stage}/fixtures", {"entrants": club.of(who), **more}, key=key)

    first = ok(add("T1 T2", key="k", table=4, starts_at="2026-03-03T19:00"), 201)
    assert ok(add("T1 T2", key="k", table=4, starts_at="2026-03-03T19:00")) == first
    assert (first["round"], first["table"], first["starts_at"]) == (1, 4, "2026-03-04T01:00:00Z")
    assert ok(add("T3 T1"), 201)["round"] == 2
    assert ok(add("T2", round=2), 201)["status"] == "bye"
    refused(add("T1 T4", round=2), 422, "listed_twice")
    refused(add("T1 T1"), 422, "listed_twice")
    refused(add("T1 T2 T3"), 422, "out_of_range")
    refused(add("T1 T2", stage=2), 422, "impossible_plan")
    mistake = ok(add("T4 T3"), 201)
    assert club.delete(f"/fixtures/{mistake['id']}").status_code == 204
    assert [entrant["name"] for entrant in season.read()["stages"][0]["field"]] == [
        "T1",
        "T2",
        "T3",
    ]
    season.play()
    refused(club.delete(f"/fixtures/{first['id']}"), 409, "fixture_started")
    assert season.read()["champion"]["name"] == "T1"
    ok(season.post("/withdraw", {"entrant_id": club.named["T3"]}))
    refused(add("T3 T2"), 422, "impossible_plan")
    ok(season.patch("/stages/1", {"closed": True}))
    refused(add("T1 T2"), 409, "stage_not_open")


def test_a_manual_stage_keeps_to_the_limit_of_fixtures(club, monkeypatch):
    monkeypatch.setattr("scorekeeper.season.manual_stage.MAX_FIXTURES", 1)
    season, body = club.one_stage("manual"), {"entrants": club.of("T1 T2")}
    ok(season.post("/stages/1/fixtures", body), 201)
    refused(season.post("/stages/1/fixtures", body), 422, "limit_reached")


def test_a_random_draw_is_made_once_and_kept_as_the_seeds(api):
    club = Club(api, teams=15)
    season, other = (club.one_stage("single_elimination", shuffle=True) for _ in range(2))
    seeds = season.created["stages"][0]["seeds"]
    assert sorted(seeds) == sorted(club.named.values())
    assert seeds != list(club.named.values())
    assert seeds != other.created["stages"][0]["seeds"]
    assert (
        ok(season.patch("/stages/1", {"shuffle": True, "name": "Cup"}))["stages"][0]["seeds"]
        == seeds
    )
    preview = ok(season.patch("/stages/1?dry_run=true", {"seeds": []}))["stages"][0]["seeds"]
    assert ok(season.patch("/stages/1", {"seeds": []}))["stages"][0]["seeds"] == preview != seeds
    late = club.add("teams", "T16")
    assert ok(season.post("/stages/1/enter", {"entrant_id": late}))["stages"][0]["seeds"] == [
        *preview,
        late,
    ]
    season.tables()[0].start().play(1, *FIRST_SIDE_WINS)
    refused(season.patch("/stages/1", {"seeds": []}), 409, "fixture_started")
    group = {"name": "A", "entrants": seeds}
    body = {"name": "B", "format": "round_robin", "groups": [group], "shuffle": True}
    refused(season.post("/stages", body), 422, "impossible_plan")
