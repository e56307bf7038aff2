"""What a table can do with its fixture's token, and what the admin does about its result."""

import pytest

from tests.support.client import GameApi, ok, refused, seats
from tests.support.leagues import FIRST_SIDE_WINS, SECOND_SIDE_WINS
from tests.support.seasons import Club, names, score


def finalists(cup):
    return names(cup.fixtures("round=2")[0])


def test_a_fixture_tells_its_table_who_sits_there(table):
    page = table.read()
    assert (page["league_name"], page["season_name"], page["table"]) == ("Fridays", "Spring", 1)
    assert [[p["name"] for p in side["players"]] for side in page["sides"]] == [
        ["A1", "B1"],
        ["A4", "B4"],
    ]


def test_a_token_opens_its_own_fixture_and_game_and_nothing_else(club, cup, table):
    other, free = cup.table("T2 T3"), club.start()
    game, others_game = table.start(), other.start()
    assert game.read()["id"] == game.id
    for shut in (other, others_game, free, club, cup):
        refused(shut.get("", token=table.token), 401, "unauthorized")
    refused(other.put("/result", score(1, 0), token=table.token), 401, "unauthorized")
    refused(table.get(f"?token={table.token}", token=None), 401, "unauthorized")
    for method, path in (
        ("PATCH", ""),
        ("DELETE", "/result"),
        ("POST", "/settle"),
        ("POST", "/token"),
    ):
        refused(table.send(method, path, {}), 403, "forbidden")
    refused(game.patch("", {"rules": {"target": 50}}, version=1), 403, "forbidden")
    refused(game.delete(""), 403, "forbidden")


def test_the_leagues_other_tokens_have_their_own_rights(club, cup, table):
    watch, scorer = club.tokens["watch"], club.tokens["score"]
    ok(table.get("", token=watch))
    refused(table.put("/result", score(500, 0), token=watch), 403, "forbidden")
    ok(table.put("/result", score(500, 0), token=scorer))
    refused(club.get("/fixtures/tokens", token=scorer), 403, "forbidden")
    refused(cup.post("/call_time", token=scorer), 403, "forbidden")


@pytest.mark.parametrize("unknown", ["x", "-1", "{season}-0", "{season}-01", "{season}-99"])
def test_an_unknown_fixture_is_not_found_but_only_the_league_is_told_so(club, cup, table, unknown):
    path = f"/fixtures/{unknown.format(season=cup.id)}"
    refused(club.get(path), 404, "not_found")
    refused(club.get(path, token=table.token), 401, "unauthorized")


def test_a_second_phone_gets_the_same_game_which_feeds_the_next_round(cup, table):
    game = table.start(first_dealer=0)
    assert [player["name"] for player in game.read()["players"]] == ["A1", "A4", "B1", "B4"]
    assert (ok(table.post("/start"))["id"], game.read()["first_dealer"]) == (game.id, 0)
    assert table.read()["status"] == "in_progress"
    game.play(1, *SECOND_SIDE_WINS)
    assert finalists(cup)[0] == "T4"
    assert ok(game.get("/events"))["items"][-1]["role"] == "fixture"
    ok(game.undo())
    assert finalists(cup)[0].startswith("Winner of")


def test_a_stages_rules_go_over_the_leagues_unless_it_names_a_preset(club):
    own = club.one_stage("swiss", rules={"bag_limit": 5}).tables()[0].start().read()["rules"]
    preset = club.one_stage("swiss", preset="standard").tables()[0].start().read()["rules"]
    assert (own["target"], own["bag_limit"], preset["target"]) == (100, 5, 500)


def test_teams_that_list_no_players_can_still_be_scored_by_hand(api):
    club = Club(api, teams=2, rules={"target": 100})
    ok(club.patch(f"/teams/{club.named['T1']}", {"player_ids": [club.add("players", "Ada")]}))
    season = club.one_stage("single_elimination")
    page = season.tables()[0].start().play(1, *FIRST_SIDE_WINS)
    assert [player["name"] for player in page["players"]] == ["Ada", "T2 1", "T1 2", "T2 2"]
    assert (season.read()["champion"]["name"], [*club.ids()]) == ("T1", ["Ada"])


def test_players_and_unnamed_pairs_can_be_entrants(api):
    club = Club(api, players=4)
    singles = club.one_stage("single_elimination", by="player")
    assert len(singles.table("P1 P4").start().read()["players"]) == 2
    first, second = "+".join(club.of("P1 P2")), "+".join(club.of("P3 P4"))
    pairs = club.one_stage("single_elimination", entrants=[first, second])
    assert ok(pairs.post("/withdraw", {"entrant_id": first}))["champion"]["name"] == "P3 & P4"


def test_the_same_score_again_changes_nothing_and_another_is_a_conflict(club, table):
    first = ok(table.put("/result", score(500, 300)))
    assert ok(table.put("/result", score(500, 300), version=1)) == first
    assert ok(table.put("/result", score(500, None))) == first
    problem = refused(table.put("/result", score(300, 500)), 409, "result_conflict")
    assert "T1 beat T4 500 to 300" in problem["detail"]
    assert problem["fixture"] == first
    refused(table.post("/start"), 409, "result_conflict")
    assert club.records() == ["T1 1-0", "T4 0-1"]


def test_a_score_may_say_whose_it_is(club, table):
    t1, t2, t4, a1 = club.of("T1 T2 T4 A1")
    for stranger in ({"team_id": t2}, {"team_id": t4, "side": 0}, {"player_ids": club.of("A2")}):
        refused(table.put("/result", {"sides": [stranger]}), 422, "not_in_fixture")
    refused(table.put("/result", {"sides": [{"team_id": t1}] * 2}), 422, "listed_twice")
    sides = [{"team_id": t4, "final_total": 510}, {"player_ids": [a1], "final_total": 200}]
    assert [side["total"] for side in ok(table.put("/result", {"sides": sides}))["sides"]] == [
        200,
        510,
    ]


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        (None, 400, "invalid_json"),
        ({"sides": [{"total": 500}, {"total": 3}]}, 400, "invalid_request"),
        ({"sides": []}, 422, "missing_total"),
        (score(500, None), 422, "missing_total"),
        (score(400, 400), 422, "no_winner"),
        (score(10**12, 0), 422, "out_of_range"),
        ({"sides": [{"final_total": 1}] * 3}, 422, "out_of_range"),
    ],
)
def test_a_bad_score_is_refused_and_leaves_nothing(club, table, body, status, code):
    refused(table.put("/result", body), status, code)
    assert (table.read()["status"], club.games()) == ("scheduled", [])


def test_a_fixture_without_its_sides_cannot_be_played(cup):
    final = cup.tables("round=2")[0]
    refused(final.post("/start"), 409, "fixture_not_playable")
    refused(final.put("/result", score(500, 0)), 409, "fixture_not_playable")
    refused(final.post("/dispute"), 409, "no_result")


def test_a_correction_needs_the_version_and_more_than_the_tables_token(club, cup, table):
    ok(table.put("/result", score("forfeit", None)))
    fix, seen = score(500, 300), table.version
    refused(table.put("/result?correct=true", fix, version=seen), 403, "forbidden")
    refused(table.correct(fix, version=None), 428, "precondition_required")
    refused(table.correct(fix, version=seen - 1), 412, "precondition_failed")
    assert ok(table.correct(fix))["outcome"] == {"winner": 0, "reason": "final_score"}
    assert (finalists(cup)[0], len(club.games())) == ("T1", 1)


def test_a_game_finished_on_paper_keeps_its_hands_but_counts_once(club, table):
    game = table.start()
    game.play(1, "3 3 3 3", "3 3 3 4")
    assert ok(table.put("/result", score(90, 120)))["set_aside_game_ids"] == [game.id]
    assert game.play(2, *FIRST_SIDE_WINS)["status"] == "finished"
    assert club.records() == ["T4 1-0", "T1 0-1"]
    assert club.delete(f"/games/{game.id}").status_code == 204
    assert "set_aside" not in table.read()


def test_a_dispute_holds_a_result_out_until_it_is_upheld_for_good(club, cup, table):
    game = table.start()
    game.play(1, *FIRST_SIDE_WINS)
    disputed = ok(table.post("/dispute", {"side": 1, "reason": "They reneged."}))
    assert ok(table.post("/dispute")) == disputed
    assert (club.records(), club.games()[0]["disputed"]) == ([], True)
    assert finalists(cup)[0].startswith("Winner of")
    refused(table.admin.post("/settle", version=1), 412, "precondition_failed")
    settled = ok(table.admin.post("/settle"))
    assert ok(table.admin.post("/settle")) == settled
    assert (club.records(), finalists(cup)[0]) == (["T1 1-0", "T4 0-1"], "T1")
    refused(table.post("/dispute"), 409, "result_settled")
    refused(game.correct("/hands/1", seats(*SECOND_SIDE_WINS)), 403, "game_locked")
    refused(table.correct(score(0, 100), token=club.tokens["score"]), 403, "game_locked")
    refused(table.admin.post("/settle", score(0, 100)), 409, "no_dispute")


def test_the_admins_correction_settles_a_dispute_and_a_scorers_does_not(club, table):
    ok(table.put("/result", score(500, 300)))
    ok(table.post("/dispute"))
    assert ok(table.correct(score(500, 310), token=club.tokens["score"]))["status"] == "disputed"
    assert ok(table.correct(score(500, 510)))["settled"]
    assert club.records() == ["T4 1-0", "T1 0-1"]


def test_a_result_that_is_set_aside_is_played_again_and_a_late_retry_does_not_return(club, table):
    ok(table.put("/result", score(500, 300), key="k"))
    refused(table.admin.delete("/result"), 428, "precondition_required")
    cleared = ok(table.admin.delete("/result", version=table.version))
    assert ok(table.admin.delete("/result")) == cleared
    assert ok(table.put("/result", score(500, 300), key="k"))["status"] == "scheduled"
    assert (club.records(), len(club.games())) == ([], 1)
    ok(table.post("/start", key="s"), 201)
    ok(table.admin.delete("/result", version=table.version))
    refused(table.post("/start", key="s"), 404, "not_found")


def test_two_tables_may_use_one_key(cup, table):
    for each in (table, cup.table("T2 T3")):
        assert ok(each.put("/result", score(500, 300), key="1"))["status"] == "finished"
    refused(table.put("/result", score(500, 301), key="1"), 422, "idempotency_key_reused")


def test_the_leagues_own_routes_reach_the_fixture_but_cannot_change_its_sides(club, cup, table):
    path = f"/games/{ok(table.put('/result', score(500, 300)))['game_id']}"
    for side in ({"team_id": club.named["T2"]}, {"team_id": "", "player_ids": club.of("A1 B1")}):
        refused(club.patch(path, {"sides": [side]}, version=1), 409, "in_season")
    ok(club.patch(path, score(200, 300), version=1))
    assert finalists(cup)[0] == "T4"
    assert club.delete(path).status_code == 204
    assert table.read()["status"] == "scheduled"


def test_a_rematch_is_no_part_of_the_league(club, table):
    game = table.start()
    game.play(1, *FIRST_SIDE_WINS)
    GameApi(club.api, ok(game.post("/rematch"), 201)).play(1, *FIRST_SIDE_WINS)
    assert club.records() == ["T1 1-0", "T4 0-1"]


def test_a_games_own_token_can_tell_that_it_is_a_fixtures(club, table):
    game = table.start()
    token = ok(game.get("/tokens"))["score"]
    assert ok(game.get("/series", token=token))["in_fixture"] is True
    assert "in_fixture" not in ok(club.start().get("/series"))


def test_a_new_token_shuts_out_the_old_one_and_the_games_tokens_that_it_fetched(table):
    game = table.start()
    new = ok(table.admin.post("/token", key="k"))["token"]
    assert ok(table.admin.post("/token", key="k"))["token"] == new
    for token in (table.token, game.tokens["score"], game.tokens["seats"][0]):
        refused(game.get("", token=token), 401, "unauthorized")
    for token in (new, game.tokens["watch"]):
        ok(game.get("", token=token))


def test_a_correction_or_a_settlement_may_change_only_the_time_or_the_note(club, table):
    path = f"/games/{ok(table.won_by('T1'))['game_id']}"
    earlier = {**table.win("T1"), "played_at": "2025-03-01T19:00:00Z"}
    refused(table.correct(earlier, version=None), 428, "precondition_required")
    ok(table.correct(earlier))
    ok(table.correct(earlier, version=None))
    ok(table.post("/dispute"))
    ok(table.admin.post("/settle", {"note": "The card says so."}))
    game = ok(club.get(path))
    assert (game["played_at"], game["note"]) == (earlier["played_at"], "The card says so.")
    assert club.records(f"season={table.listed['season_id']}&to=2025-03-01")[0] == "T1 1-0"
