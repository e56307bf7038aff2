"""What goes wrong on the night."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.client import ok, refused, seats
from tests.support.leagues import FIRST_SIDE_WINS
from tests.support.seasons import Club, names, score


def rows(season, query=""):
    return {row["name"]: row for row in season.league.rows(f"season={season.id}&{query}")}


def test_a_no_show_is_a_win_with_the_stages_points_and_a_double_forfeit_two_losses(club):
    season = club.one_stage("swiss", forfeit_points=250)
    ok(season.table("T1 T3").put("/result", score(None, "forfeit")))
    neither = ok(season.table("T2 T4").put("/result", score("forfeit", "forfeit")))
    assert neither["outcome"] == {"reason": "double_forfeit"}
    assert sorted(season.records()) == ["T1 1-0", "T2 0-1", "T3 0-1", "T4 0-1"]
    assert rows(season)["T1"]["points_for"] == 250
    assert "average_points" not in rows(season)["T1"]
    assert len(season.fixtures("round=2")) == 2


@pytest.mark.parametrize("by_hand", [True, False])
def test_a_substitutes_game_counts_for_the_team_and_in_their_own_statistics(
    club, cup, table, by_hand
):
    lineup = {"players": [{"name": "Eve"}, {"player_id": club.named["B1"]}]}
    page = ok(table.put("/lineups/0", lineup))
    assert [player["name"] for player in page["sides"][0]["players"]] == ["Eve", "B1"]
    table.start().play(1, *FIRST_SIDE_WINS) if by_hand else ok(table.won_by("T1"))
    assert rows(cup)["T1"]["wins"] == club.stats("Eve")["wins"] == 1
    assert club.stats("A1")["games"] == 0
    assert cup.records("by=player") == ["B1 1-0", "Eve 1-0", "A4 0-1", "B4 0-1"]
    assert [f["id"] for f in cup.fixtures(f"player={club.ids()['Eve']}")] == [table.id]
    assert ok(table.put("/lineups/0", lineup))["sides"][0]["name"] == "T1"
    refused(table.put("/lineups/0", {"players": []}), 409, "fixture_started")


def test_a_lineup_is_a_whole_side_of_people_who_are_not_its_opponents(club, table):
    def put(side, *players):
        return table.put(f"/lineups/{side}", {"players": [{"name": name} for name in players]})

    refused(put(0, "Eve"), 422, "wrong_player_count")
    refused(put(0, "Eve", "eve"), 422, "listed_twice")
    refused(put(0, "Eve", "A4"), 422, "listed_twice")
    refused(put(2, "Eve", "Flo"), 404, "not_found")
    assert "Eve" not in club.ids()
    ok(put(0, "Eve", "Flo"))
    assert "lineup" not in ok(put(0))["sides"][0]


def test_with_rotating_partners_the_player_who_was_drawn_is_credited(api):
    club = Club(api, players=4, rules={"target": 100})
    season = club.one_stage("rotating_partners")
    table = season.tables()[0]
    absent, partner = table.read()["sides"][0]["players"]
    ok(table.put("/lineups/0", {"players": [{"name": "Eve"}, partner]}))
    game = table.start()
    game.play(1, *FIRST_SIDE_WINS)
    assert rows(season)[absent["name"]]["wins"] == club.stats("Eve")["wins"] == 1
    assert "Eve" not in rows(season)
    one, two, *_ = (player["name"] for player in game.read()["players"])
    refused(game.patch("", {"players": [{"name": two}, {"name": one}]}), 409, "in_season")


def test_a_late_entry_meets_everyone_and_nothing_played_moves(club, season):
    season.play("round=1")
    played = [(f["id"], f["game_id"]) for f in season.fixtures("status=finished")]
    late = {"entrant_id": club.add("teams", "T5")}
    assert ok(season.post("/stages/1/enter", late)) == ok(season.post("/stages/1/enter", late))
    assert [(f["id"], f["game_id"]) for f in season.fixtures("status=finished")] == played
    season.play()
    assert season.records() == ["T1 4-0", "T2 3-1", "T3 2-2", "T4 1-3", "T5 0-4"]


def test_a_withdrawal_keeps_what_was_played_and_forfeits_the_rest_until_taken_back(club, season):
    ok(season.table("T1 T4").won_by("T1"))
    t1 = {"entrant_id": club.named["T1"]}
    assert ok(season.post("/withdraw", t1))["withdrawn"] == [{**t1, "name": "T1"}]
    assert len(season.fixtures("status=walkover")) == 2
    assert (rows(season)["T1"]["wins"], rows(season)["T1"]["forfeit_losses"]) == (1, 2)
    refused(season.table("T1 T2").post("/start"), 409, "fixture_not_playable")
    ok(season.post("/reinstate", t1))
    assert season.records()[0] == "T1 1-0"
    refused(season.post("/withdraw", {"entrant_id": "nobody"}), 422, "not_on_roster")


def test_a_swap_changes_both_tokens_and_a_retry_does_not_swap_back(club, cup, table):
    swap = {"round": 1, "entrants": club.of("T3 T4")}
    for _ in range(2):
        ok(cup.post("/stages/1/swap", swap, key="k"))
    assert cup.pairs("round=1") == {"T1 T3", "T2 T4"}
    assert "pairing may have changed" in refused(table.won_by("T1"), 401, "unauthorized")["detail"]
    cup.table("T1 T3").start()
    refused(cup.post("/stages/1/swap", swap), 409, "fixture_started")


def test_time_is_called_at_every_table_whether_in_a_hand_or_between_two(api):
    season = Club(api, teams=6, partners=True).one_stage("swiss")
    bidding, between, on_paper = season.tables()
    first, second = bidding.start(), between.start()
    first.play(1, FIRST_SIDE_WINS[0])
    second.play(1, *FIRST_SIDE_WINS)
    for _ in range(2):
        assert [f["id"] for f in ok(season.post("/call_time"))["items"]] == [bidding.id, between.id]
    ended = first.play(1, *FIRST_SIDE_WINS), second.play(2, "3 3 3 3", "3 3 3 4")
    assert [game["outcome"] for game in ended] == [{"winner": 0, "reason": "last_hand"}] * 2
    assert (len(season.fixtures("status=finished")), on_paper.read()["status"]) == (2, "scheduled")
    calls = [event["text"] for event in season.history() if event["kind"] == "time_called"]
    assert calls == ["Time was called at 2 tables."]


def test_a_correction_redraws_a_swiss_round_that_has_not_started(club):
    season = club.one_stage("swiss")
    season.play("round=1")
    assert season.pairs("round=2") == {"T1 T2", "T3 T4"}
    stale, first = season.table("T1 T2"), season.table("T1 T3")
    ok(first.correct(first.win("T3")))
    assert (season.pairs("round=2"), season.notices()) == ({"T2 T3", "T1 T4"}, [])
    refused(stale.won_by("T1"), 401, "unauthorized")
    assert "fixture_redrawn" in [event["kind"] for event in season.history()]


def test_a_corrected_hand_after_the_final_is_a_clash_that_the_admin_may_keep(cup, table):
    game = table.start()
    game.play(1, *FIRST_SIDE_WINS)
    cup.play()
    ok(game.correct("/hands/1", seats("2 5 2 5", "1 5 2 5")))
    final = cup.fixtures("round=2")[0]
    assert (names(final), final["clash"]["reason"]) == (["T1", "T2"], "other_sides")
    assert "champion" not in cup.read()
    keep = {"resolution": "keep", "fixture_ids": [final["id"]]}
    refused(cup.post("/resolve", {**keep, "fixture_ids": ["x"]}), 422, "out_of_range")
    assert ok(cup.post("/resolve", keep))["champion"]["name"] == "T1"


def test_a_fixture_that_the_draw_no_longer_needs_goes_with_its_result(api):
    club = Club(api, teams=2)
    season = club.one_stage("swiss", entrants=club.of("T1 T2"))
    ok(season.post("/stages", {"name": "More", "format": "round_robin", "rounds": 2}), 201)
    last = season.tables("stage=More")[-1]
    game_id = ok(last.won_by("T1"))["game_id"]
    refused(season.patch("/stages/2", {"rounds": 1}), 409, "fixture_started")
    assert ok(last.admin.delete("/result", version=last.version))["set_aside_game_ids"] == [game_id]
    ok(season.patch("/stages/2", {"rounds": 1}))
    refused(last.admin.get(""), 404, "not_found")
    assert ok(club.get(f"/games/{game_id}"))["set_aside"]
    assert club.delete(f"/games/{game_id}").status_code == 204


def test_a_fixture_can_move_to_another_table_and_time(table):
    moved = ok(
        table.admin.patch("", {**table.read(), "table": 9, "starts_at": "2026-03-01T20:00Z"})
    )
    assert (moved["table"], moved["starts_at"]) == (9, "2026-03-01T20:00:00Z")
    assert ok(table.admin.patch("", {"table": 9}, version=1)) == moved
    refused(table.admin.patch("", {"table": 8}, version=1), 412, "precondition_failed")


def test_tables_that_report_at_once_are_all_recorded_and_the_next_round_drawn_once(api, server):
    season = Club(api, teams=16).one_stage("swiss")

    def report(table):
        return server.send("PUT", f"{table.path}/result", score(500, 300), table.token).status_code

    with ThreadPoolExecutor(16) as pool:
        assert set(pool.map(report, season.tables() * 2)) == {200}
    assert Counter(f["status"] for f in season.fixtures()) == {"finished": 8, "scheduled": 8}
    assert Counter(e["kind"] for e in season.history()) == {
        "round_ready": 2,
        "season_created": 1,
        "stage_drawn": 2,
        "result_reported": 8,
    }
    assert len(season.league.games()) == 8


def test_a_time_without_an_offset_is_in_the_stages_zone(club):
    table = club.one_stage("swiss", time_zone="Asia/Tokyo").tables()[0]
    assert (
        ok(table.admin.patch("", {"starts_at": "2026-03-01T19:00"}))["starts_at"]
        == "2026-03-01T10:00:00Z"
    )


def test_the_admin_is_told_of_games_that_would_hold_up_the_stage(season):
    forgotten, dropped = season.tables("round=1")
    assert season.notices() == []
    ok(dropped.start().patch("", {"status": "abandoned"}))
    assert [notice["fixture_id"] for notice in season.read()["notices"]] == [dropped.id]
    season.play("round=2")
    assert [notice["fixture_id"] for notice in season.read()["notices"]] == [
        forgotten.id,
        dropped.id,
    ]
    assert ok(season.patch("/stages/1", {"closed": True}))["status"] == "finished"
    assert "left_behind" not in season.notices()


def test_a_table_that_is_set_aside_after_a_player_has_left_is_cancelled(api):
    club = Club(api, players=4)
    season = club.one_stage("rotating_partners")
    table = season.tables()[0]
    game = table.start()
    ok(season.post("/withdraw", {"entrant_id": club.named["P1"]}))
    page = ok(table.admin.delete("/result", version=table.version))
    assert (page["status"], page["set_aside_game_ids"], season.fixtures()) == (
        "cancelled",
        [game.id],
        [],
    )
    assert ok(club.get(f"/games/{game.id}"))["set_aside"]
