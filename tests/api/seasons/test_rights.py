"""What a table may no longer do, once the admin or the draw has had the last word."""

from tests.support.client import ok, refused
from tests.support.leagues import FIRST_SIDE_WINS, restored
from tests.support.seasons import SeasonApi, score


def test_a_new_pairings_token_does_not_open_the_game_of_the_old_one(api, club, cup, table):
    cup.play("round=1")
    old_game = cup.table("T1 T2").start()
    ok(table.correct(table.win("T4")))
    ok(cup.post("/resolve", {"resolution": "replay"}))
    final = cup.table("T4 T2")
    for token in (old_game.token, final.token):
        refused(old_game.get("", token=token), 401, "unauthorized")
    ok(final.start().get(""))

    copy = SeasonApi(restored(api, club.get("/export").data), cup.created).table("T4 T2")
    (kept,), current = copy.listed["set_aside_game_ids"], copy.listed["game_id"]
    refused(api.get(f"/v1/games/{kept}", token=copy.token), 401, "unauthorized")
    ok(api.get(f"/v1/games/{current}", token=copy.token))


def test_a_phone_that_comes_back_can_still_save_its_hands(table):
    game = table.start()
    ok(table.won_by("T4"))
    game.play(1, *FIRST_SIDE_WINS)
    assert table.read()["outcome"] == {"winner": 1, "reason": "final_score"}


def test_a_table_cannot_hold_a_locked_game_out_of_the_standings(club, table):
    ok(club.patch(f"/games/{ok(table.won_by('T1'))['game_id']}", {"locked": True}))
    refused(table.post("/dispute"), 403, "game_locked")
    assert club.records() == ["T1 1-0", "T4 0-1"]
    assert ok(table.admin.post("/dispute"))["status"] == "disputed"


def test_a_score_that_takes_the_place_of_a_locked_game_is_locked(club, table):
    table.start().play(1, *FIRST_SIDE_WINS)
    ok(table.post("/dispute"))
    ok(table.admin.post("/settle"))
    ok(table.correct(score(90, 120)))
    refused(table.correct(score(500, 0), token=club.tokens["score"]), 403, "game_locked")
