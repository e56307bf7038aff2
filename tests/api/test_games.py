import re

import pytest

from tests.support.client import GameApi, ok, players, refused, seats, totals


def test_a_new_game_waits_for_seat_0_to_bid(api):
    response = api.post("/v1/games", {"players": players()})
    game = ok(response, 201)
    assert response.headers["Location"] == f"/v1/games/{game['id']}"
    assert response.headers["Cache-Control"] == "no-store"
    assert (game["version"], game["status"], game["variant"]) == (1, "in_progress", "partners")
    assert [(s["name"], s["seats"]) for s in game["sides"]] == [
        ("Ada & Cy", [0, 2]),
        ("Ben & Di", [1, 3]),
    ]
    assert game["next"].items() >= {"hand": 1, "dealer": 3, "action": "bid", "seat": 0}.items()
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", game["played_at"])


def test_a_write_answers_with_the_game_as_a_read_does(game):
    written = game.put("/hands/1", seats("3 nil 3 5", "4 0 4 5"))
    assert written.data == game.get("", token=game.tokens["watch"]).data
    assert written.headers["ETag"] == '"2"'
    assert totals(written.json) == [60 + 2, 50 + 100]


def test_reaching_the_target_ends_the_game(api):
    game = api.game(sides=[{"starting_total": 450}, {"starting_total": 460}])
    ended = game.play(1, "3 3 3 3", "4 3 3 3")
    assert (totals(ended), ended["status"]) == ([511, 520], "finished")
    assert ended["outcome"] == {"winner": 1, "reason": "target"}
    assert "next" not in ended
    assert (
        "Ben & Di won"
        in refused(game.put("/hands/2", seats("3 3 3 3")), 409, "game_over")["detail"]
    )


def test_starting_values_that_would_have_ended_the_game_or_cost_a_penalty_are_refused(api):
    for side, field in (
        ({"starting_total": 500}, "starting_total"),
        ({"starting_bags": 10}, "starting_bags"),
    ):
        problem = refused(
            api.post("/v1/games", {"players": players(), "sides": [{}, side]}), 422, "out_of_range"
        )
        assert problem["errors"][0]["pointer"] == f"#/sides/1/{field}"


def test_renaming_needs_no_version_and_reaches_the_ledger(game):
    game.play(1, "3 nil 3 5", "4 0 4 5")
    renamed = ok(
        game.patch("", {"players": [{"seat": 1, "name": "Bea"}], "sides": [{"name": "Us"}]})
    )
    assert [side["name"] for side in renamed["sides"]] == ["Us", "Bea & Di"]
    assert "Bea's nil made" in [line["text"] for line in renamed["hands"][0]["sides"][1]["lines"]]


def test_starting_totals_are_changed_only_with_the_current_version(game):
    game.play(1, "3 3 3 3", "4 3 3 3")
    change = {"sides": [{"starting_total": 100}]}
    refused(game.patch("", change), 428, "precondition_required")
    refused(game.patch("", change, version=1), 412, "precondition_failed")
    assert totals(ok(game.patch("", change, version=2))) == [161, 60]


def test_a_game_can_be_read_and_patched_back_unchanged(game):
    before = game.play(1, "3 3 3 3", "4 3 3 3")
    assert ok(game.patch("", before)) == before


@pytest.mark.parametrize("name", ["total", "bags"])
def test_a_total_that_was_meant_as_a_starting_one_is_not_ignored(api, game, name):
    sides = {"sides": [{name: 7}, {}]}
    for response in (api.post("/v1/games", {"players": players(), **sides}), game.patch("", sides)):
        problem = refused(response, 400, "invalid_request")
        assert problem["errors"][0]["pointer"] == f"#/sides/0/{name}"
        assert f"starting_{name}" in problem["detail"]


def test_hands_that_are_patched_into_a_game_are_not_ignored(game):
    response = game.patch("", {"hands": [seats("3 3 3 3", "4 3 3 3")]})
    assert "their own route" in refused(response, 400, "invalid_request")["detail"]


def test_a_time_is_kept_in_utc_whole_seconds(game):
    changed = ok(game.patch("", {"played_at": "2026-03-01T14:30:00.75-05:00"}))
    assert changed["played_at"] == "2026-03-01T19:30:00Z"


def test_an_abandoned_game_takes_no_hand_until_it_is_resumed(game):
    assert ok(game.patch("", {"status": "abandoned"}))["status"] == "abandoned"
    refused(game.put("/hands/1", seats("3 3 3 3")), 409, "game_over")
    ok(game.patch("", {"status": "in_progress"}))
    assert game.play(1, "3 3 3 3")["hands"][0]["status"] == "playing"


def test_a_deleted_game_is_gone_with_its_history(game, backend):
    game.play(1, "3 3 3 3", "4 3 3 3")
    refused(game.delete("", version=1), 412, "precondition_failed")
    assert game.delete("").status_code == 204
    refused(game.get(""), 401, "unauthorized")
    with backend.database.reading() as connection:
        left = connection.exec_driver_sql(
            f"SELECT count(*) FROM events WHERE game_id = '{game.id}'"
        )
        assert left.scalar() == 0


def test_a_rematch_has_the_same_table_and_rules_and_the_next_dealer(api):
    game = api.game(rules={"target": 60}, sides=[{"name": "Us", "starting_total": 9}])
    game.play(1, "3 2 3 2", "4 3 3 3")
    again = ok(game.post("/rematch"), 201)
    assert again["id"] != game.id
    assert (again["rules"]["target"], again["sides"][0]["name"], totals(again)) == (
        60,
        "Us",
        [0, 0],
    )
    assert again["next"]["dealer"] == 0
    assert ok(game.post("/rematch")) == again
    GameApi(api, again).delete("")
    assert ok(game.post("/rematch"), 201)["id"] != again["id"]


def test_scoring_without_storing_gives_the_same_document(api):
    body = {
        "players": players(),
        "played_at": "2026-03-01T19:30:00Z",
        "hands": [seats("3 nil 3 5", "4 0 4 5"), seats("4 4 4 4")],
    }
    stored = ok(api.post("/v1/games", body), 201)
    del stored["tokens"]
    assert ok(api.post("/v1/score", body)) == {**stored, "id": "unsaved"}
    assert totals(stored) == [62, 150]


def test_a_bad_hand_in_a_new_game_is_pointed_at(api):
    body = {
        "players": players(),
        "hands": [seats("3 3 3 3", "4 3 3 3"), seats("3 3 3 3", "3 3 3 3")],
    }
    problem = refused(api.post("/v1/games", body), 422, "wrong_trick_total")
    assert problem["errors"] == [{"pointer": "#/hands/1/seats", "detail": "3 + 3 + 3 + 3 = 12"}]
