"""Matches of several games."""

import pytest

from tests.support.client import ok, refused, seats
from tests.support.leagues import FIRST_SIDE_WINS, SECOND_SIDE_WINS, restored
from tests.support.seasons import SeasonApi, score, whole_of

WIN, LOSS = score(120, 40), score(60, 110)


@pytest.fixture
def cup(club):
    return club.one_stage("single_elimination", best_of=3)


def report(table, *bodies):
    for number, body in enumerate(bodies, len(table.read()["games"]) + 1):
        fixture = ok(table.put(f"/games/{number}/result", body))
    return fixture


def correct(table, number, body):
    return table.admin.put(f"/games/{number}/result?correct=true", body, version=table.version)


def wins(fixture):
    return [side["wins"] for side in fixture["sides"]]


def test_a_match_mixes_the_pad_and_paper_and_ends_when_one_side_has_two(api, club, cup, table):
    first = ok(table.post("/start", key="k"), 201)
    assert ok(table.post("/start"))["id"] == first["id"]
    refused(table.put("/games/2/result", LOSS), 409, "out_of_sequence")
    ok(api.put(f"/v1/games/{first['id']}/hands/1", seats(*FIRST_SIDE_WINS), token=table.token))
    assert ok(table.post("/start", key="k"))["id"] == first["id"]
    assert (table.read()["status"], wins(table.read())) == ("in_progress", [1, 0])
    refused(table.put("/result", WIN), 422, "reported_by_game")
    refused(table.put("/games/3/result", WIN), 409, "out_of_sequence")
    refused(table.put("/games/4/result", WIN), 404, "not_found")
    refused(table.put("/games/2/result", score("forfeit", "forfeit")), 422, "no_winner")
    assert [side["total"] for side in report(table, LOSS)["sides"]] == [60, 110]
    refused(table.put("/games/2/result", WIN), 409, "result_conflict")
    last = table.start()
    last.play(1, *FIRST_SIDE_WINS)
    done = table.read()
    assert (done["status"], wins(done), done["outcome"]["winner"]) == ("finished", [2, 1], 0)
    assert [game["winner"] for game in done["games"]] == [0, 1, 0]
    assert done["game_id"] == last.id
    assert cup.history()[-1]["text"].endswith("Now T1 beat T4 2 games to 1.")
    assert cup.fixtures("round=2")[0]["sides"][0]["name"] == "T1"
    assert (cup.records()[0], club.records()) == ("T1 1-0", ["T1 2-1", "T4 1-2"])
    assert ok(club.get(f"/teams/{club.named['T1']}/stats?season={cup.id}"))["games"] == 3
    assert "T1,T4,2,1,T1,finished" in cup.get("/schedule.csv").text
    assert whole_of(SeasonApi(restored(api, club.get("/export").data), cup.created)) == whole_of(
        cup
    )


def test_a_correction_decides_the_match_again(club, cup, table):
    third = report(table, WIN, LOSS, WIN)["game_id"]
    fixture = ok(correct(table, 2, WIN))
    assert (wins(fixture), fixture["set_aside_game_ids"]) == ([2, 0], [third])
    assert club.records() == ["T1 2-0", "T4 0-2"]
    refused(table.put("/games/3/result", WIN), 409, "result_conflict")
    refused(table.post("/start"), 409, "result_conflict")
    assert "1 later game set aside, as not needed" in cup.history()[-1]["text"]
    assert club.delete(f"/games/{third}").status_code == 204
    fixture = ok(correct(table, 1, LOSS))
    assert (fixture["status"], wins(fixture)) == ("in_progress", [1, 1])
    assert "outcome" not in fixture
    assert cup.fixtures("round=2")[0]["sides"][0]["name"].startswith("Winner of")
    assert report(table, LOSS)["outcome"]["winner"] == 1


def test_a_surplus_game_comes_back_when_a_wrong_correction_is_put_right(api, club, cup, table):
    report(table, WIN, LOSS)
    third = table.start()
    ok(correct(table, 2, WIN))
    third.play(1, *SECOND_SIDE_WINS)  # its table has not heard, and plays on
    assert (wins(table.read()), club.records()) == ([2, 0], ["T1 2-0", "T4 0-2"])
    copy = SeasonApi(restored(api, club.get("/export").data), cup.created)
    for season in (cup, copy):
        fixture = ok(correct(season.table("T1 T4"), 2, LOSS))
        assert (wins(fixture), fixture["outcome"]["winner"]) == ([1, 2], 1)
        assert not fixture.get("set_aside_game_ids")
        assert season.league.records() == ["T4 2-1", "T1 1-2"]


def test_a_forfeit_that_a_correction_made_needless_does_not_come_back(table):
    report(table, WIN, LOSS)
    ok(table.put("/result", score("forfeit", None)))
    assert ok(correct(table, 2, WIN))["outcome"]["winner"] == 0
    assert ok(correct(table, 2, LOSS))["status"] == "in_progress"


@pytest.mark.parametrize("ruling", [None, {**LOSS, "game": 1}])
def test_settling_one_game_leaves_the_next_to_its_table(club, table, ruling):
    first = report(table, WIN)["game_id"]
    ok(table.post("/dispute"))
    second = table.start()
    assert not ok(table.admin.post("/settle", ruling)).get("settled")
    assert ok(club.get(f"/games/{first}"))["locked"]
    second.play(1, *FIRST_SIDE_WINS)
    assert ok(table.post("/dispute"))["status"] == "disputed"


def test_one_game_or_all_can_be_set_aside_or_deleted(club, table):
    games = [game["game_id"] for game in report(table, WIN, LOSS, WIN)["games"]]
    fixture = ok(table.admin.delete("/games/1/result", version=table.version))
    assert ([game["game_id"] for game in fixture["games"]], wins(fixture)) == (games[1:], [1, 1])
    assert ok(table.admin.delete("/games/3/result")) == fixture
    assert club.delete(f"/games/{games[2]}").status_code == 204
    assert wins(table.read()) == [0, 1]
    report(table, WIN)
    fixture = ok(table.admin.delete("/result", version=table.version))
    assert (fixture["status"], len(fixture["set_aside_game_ids"]), club.records()) == (
        "scheduled",
        3,
        [],
    )


def test_a_forfeit_ends_the_match_and_the_games_that_were_played_stand(club, cup, table):
    report(table, WIN)
    unfinished = table.start()
    for _ in range(2):
        fixture = ok(table.put("/result", score("forfeit", None)))
    assert fixture["outcome"] == {"winner": 1, "reason": "forfeit"}
    assert (wins(fixture), fixture["set_aside_game_ids"]) == ([1, 0], [unfinished.id])
    t4 = next(row for row in club.rows(f"season={cup.id}") if row["name"] == "T4")
    assert (t4["wins"], t4["forfeit_wins"], t4["points_for"], t4["game_difference"]) == (
        1,
        1,
        40,
        1,
    )
    assert ok(table.correct(score(None, "forfeit")))["outcome"]["winner"] == 0
    assert ok(correct(table, 2, LOSS))["status"] == "in_progress"
    report(table, WIN)
    refused(table.correct(score("forfeit", None)), 409, "result_conflict")


def test_a_dispute_holds_the_whole_match(club, table):
    refused(table.post("/dispute"), 409, "no_result")
    report(table, WIN)
    ok(table.post("/dispute"))
    assert report(table, WIN)["status"] == "disputed"
    assert club.records() == []
    fixture = ok(table.admin.post("/settle", LOSS | {"game": 1}))
    assert (fixture["status"], wins(fixture), fixture["locked"]) == ("in_progress", [1, 1], True)
    refused(table.post("/dispute"), 409, "result_settled")
    report(table, WIN)
    assert ok(table.post("/dispute"))["status"] == "disputed"


def test_standings_count_matches_and_can_part_them_by_game_difference(club):
    season = club.one_stage("round_robin", best_of=3, tie_breaks=["wins", "game_difference"])
    close, clear = season.table("T1 T4"), season.table("T2 T3")
    report(close, close.win("T1", (400, 0)), close.win("T4", (110, 100)), close.win("T1", (400, 0)))
    report(clear, clear.win("T2", (110, 100)), clear.win("T2", (110, 100)))
    top, second = club.rows(f"season={season.id}")[:2]
    assert top["tie_break"] == "Above T1 on game difference: +2 against +1."
    assert (second["played"], second["points_for"], second["average_points"]) == (1, 900, 300)


def test_only_the_final_is_a_match_if_the_stage_is_changed_before_it(club):
    cup = club.one_stage("single_elimination")
    cup.play("round=1")
    refused(cup.patch("/stages/1", {"best_of": 4}), 422, "out_of_range")
    ok(cup.patch("/stages/1", {"best_of": 5}))
    assert [fixture.get("best_of") for fixture in cup.fixtures()] == [None, None, 5]
    body = {"name": "Free", "format": "open", "best_of": 3}
    refused(cup.post("/stages", body), 422, "impossible_plan")
