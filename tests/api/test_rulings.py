"""Rulings and substitutions over HTTP."""

import pytest

from tests.support.client import ok, refused, totals
from tests.support.notation import hand, ruling

HAND = "3/4 3/3 3/4 2/2"  # 62 and 50
FIRST = "/hands/1/rulings/1"
EVE = {"name": "Eve"}


@pytest.fixture
def played(api):
    return api.game(hands=[hand(HAND)])


@pytest.mark.parametrize(
    ("said", "after", "reason"),
    [
        ("renege side=1", [62, -50], None),
        ("tricks side=0 tricks=3", [-60, 50], None),
        ("set seat=2", [-60, 50], None),
        ("points side=1 points=-25", [62, 25], None),
        ("redeal", [0, 0], None),
        ("last_hand", [62, 50], "last_hand"),
        ("forfeit side=0", [62, 50], "forfeit"),
    ],
)
def test_a_ruling_is_scored_once_and_can_be_withdrawn(played, said, after, reason):
    ruled = ok(played.put(FIRST, ruling(said)))
    assert (totals(ruled), ruled.get("outcome", {}).get("reason")) == (after, reason)
    assert ok(played.put(FIRST, ruling(said))) == ruled
    assert ok(played.put(FIRST, ruled["hands"][0]["rulings"][0])) == ruled
    withdrawn = ok(played.delete(FIRST))
    assert (totals(withdrawn), withdrawn["status"]) == ([62, 50], "in_progress")
    assert ok(played.delete(FIRST)) == ok(played.put(FIRST, ruling(said))) == withdrawn
    assert totals(ok(played.undo())) == after


def test_two_phones_that_rule_differently_get_a_conflict_until_one_corrects(played):
    ok(played.put(FIRST, ruling("set side=0")))
    problem = refused(played.put(FIRST, ruling("set side=1")), 409, "hand_conflict")
    assert problem["hand"]["rulings"][0]["side"] == 0
    refused(played.put(f"{FIRST}?correct=true", ruling("set side=1")), 428, "precondition_required")
    assert totals(ok(played.correct(FIRST, ruling("set side=1")))) == [62, -50]


@pytest.mark.parametrize(
    ("path", "body", "status", "code"),
    [
        (FIRST, {"side": 1}, 400, "invalid_request"),
        (FIRST, {"kind": "points", "side": 0, "points": "5"}, 400, "invalid_request"),
        ("/hands/1/rulings/0", {"kind": "redeal"}, 404, "not_found"),
        ("/hands/1/rulings/2", {"kind": "redeal"}, 409, "out_of_sequence"),
        ("/hands/3/rulings/1", {"kind": "redeal"}, 409, "out_of_sequence"),
        (FIRST, {"kind": "set", "side": 0, "ends_hand": True}, 409, "hand_conflict"),
        (FIRST, {"kind": "renege"}, 422, "invalid_ruling"),
        (FIRST, {"kind": "renege", "seat": 4}, 422, "out_of_range"),
        (FIRST, {"kind": "points", "side": 0, "points": 10**30}, 422, "out_of_range"),
        (FIRST, {"kind": "redeal", "note": "x" * 501}, 422, "invalid_text"),
        ("/hands/1/substitutions/4", EVE, 404, "not_found"),
        ("/hands/1/substitutions/0", {"name": " "}, 422, "invalid_text"),
    ],
)
def test_a_bad_ruling_or_substitution_changes_nothing(played, path, body, status, code):
    refused(played.put(path, body), status, code)
    assert played.version == 1


def test_only_the_score_token_rules_or_substitutes(played):
    for token in (played.tokens["watch"], played.tokens["seats"][0]):
        refused(played.put(FIRST, ruling("forfeit side=1"), token=token), 403, "forbidden")
        refused(played.delete(FIRST, token=token), 403, "forbidden")
        refused(played.put("/hands/2/substitutions/0", EVE, token=token), 403, "forbidden")


def test_a_tournament_renege_stops_the_hand_and_a_second_set_loses(api):
    game = api.game(preset="tournament", hands=[hand("sides 6/8 6/5")])
    ok(game.put("/hands/2", hand("sides 5 7")))
    ended = ok(game.put("/hands/2/rulings/1", ruling("renege seat=3 ends_hand")))
    assert (totals(ended), ended["outcome"]) == ([112, -130], {"winner": 0, "reason": "sets"})
    assert ok(game.delete("/hands/2/rulings/1"))["next"]["hand"] == 2


def test_a_redeal_keeps_its_number_and_its_dealer(game):
    ok(game.put("/hands/1", hand("3 3")))
    step = ok(game.put(FIRST, ruling("redeal")))["next"]
    assert (step["hand"], step["dealer"], step["seat"]) == (2, 3, 0)
    refused(game.put("/hands/1", hand(HAND)), 409, "hand_conflict")


def test_a_hand_with_rulings_can_be_read_edited_and_put_back(played):
    ok(played.put(FIRST, ruling("points side=0 points=5")))
    ok(played.put("/hands/1/substitutions/1", EVE))
    copy = ok(played.get("/hands/1"))
    assert ok(played.put("/hands/1", copy))["version"] == 3
    copy["seats"][0]["bid"] = 4
    assert totals(ok(played.correct("/hands/1", copy))) == [71 + 5, 50]


@pytest.mark.parametrize(
    "extra", [{"rulings": [ruling("set side=0")]}, {"substitutions": [{"seat": 0, **EVE}]}]
)
def test_a_ruling_sent_inside_a_hand_is_refused_rather_than_lost(game, extra):
    problem = refused(game.put("/hands/1", hand(HAND, **extra)), 400, "invalid_request")
    assert "own route" in problem["detail"]


def test_a_substitute_is_seated_retried_corrected_and_withdrawn(played):
    path = "/hands/2/substitutions/1"
    seated = ok(played.put(path, EVE))
    assert seated["players"][1] == {"seat": 1, "name": "Ben", "substitute": "Eve"}
    assert (totals(seated), ok(played.put(path, EVE))) == ([62, 50], seated)
    refused(played.put(path, {"name": "Flo"}), 409, "hand_conflict")
    assert ok(played.correct(path, {"name": "Flo"}))["players"][1]["substitute"] == "Flo"
    assert "substitute" not in ok(played.delete(path))["players"][1]
    kinds = [event["kind"] for event in ok(played.get("/events?after=1"))["items"]]
    assert kinds == ["substitution_made", "substitution_corrected", "substitution_withdrawn"]


def queue(game, path, body, **more):
    write = {"method": "PUT", "path": game.path + path, "body": body}
    return ok(game.post("/batch", {"writes": [write]}, **more))


@pytest.mark.parametrize(
    ("path", "body"),
    [("bids/1", {"bid": 3}), ("rulings/1", ruling("last_hand")), ("substitutions/1", EVE)],
)
def test_a_queue_may_open_a_hand_after_the_ending_with_any_write(api, path, body):
    game = api.game(hands=[hand(HAND)], rules={"target": 60})
    refused(game.put(f"/hands/2/{path}", body), 409, "game_over")
    answer = queue(game, f"/hands/2/{path}", body)
    assert [played["status"] for played in answer["game"]["hands"]] == ["scored", "void"]


def test_only_the_scorers_queue_makes_an_ineligible_blind_bid_stand(api):
    game, blind = api.game(preset="pagat"), {"kind": "blind_nil"}
    [result] = queue(game, "/hands/1/bids/0", blind, token=game.tokens["seats"][0])["results"]
    assert result["problem"]["code"] == "blind_not_allowed"
    [warning] = queue(game, "/hands/1/bids/0", blind)["game"]["hands"][0]["warnings"]
    assert warning["code"] == "blind_not_allowed"
