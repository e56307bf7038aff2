import pytest

from tests.support.client import ok, refused, seats, totals

SIX_AND_FIVE = {"sides": [{"bid": 6, "tricks": 8}, {"bid": 5, "tricks": 5}]}


def test_every_point_has_a_line(game):
    sides = game.play(1, "3 nil 3 5", "4 0 4 5")["hands"][0]["sides"]
    assert [[(line["reason"], line["points"]) for line in side["lines"]] for side in sides] == [
        [("contract_made", 60), ("bags", 2)],
        [("contract_made", 50), ("nil_made", 100)],
    ]
    assert [side["points"] for side in sides] == [62, 150]


def test_a_hand_may_be_given_by_side(game):
    assert totals(ok(game.put("/hands/1", SIX_AND_FIVE))) == [62, 50]


def test_bids_open_a_hand_and_tricks_complete_it(game):
    opened = game.play(1, "3 2 3 3")
    assert (opened["hands"][0]["status"], opened["next"]["action"]) == ("playing", "tricks")
    scored = game.play(1, "", "4 2 4 3")
    assert totals(scored) == [62, 50]
    assert scored["next"].items() >= {"hand": 2, "dealer": 0, "action": "bid", "seat": 1}.items()


def test_single_bids_may_arrive_in_any_order(game):
    turns = [ok(game.put(f"/hands/1/bids/{seat}", {"bid": 3}))["next"] for seat in (2, 0, 1, 3)]
    assert [turn.get("seat", turn["action"]) for turn in turns] == [0, 1, 3, "tricks"]


def test_tricks_that_do_not_add_up_are_refused_with_the_sum(game):
    assert ok(game.put("/hands/1", seats("3 nil 3 5", "4 0 4 4")), 422) == {
        "type": "/problems/wrong_trick_total",
        "title": "Tricks do not add up",
        "status": 422,
        "code": "wrong_trick_total",
        "detail": "That makes 12 tricks, but this hand has 13.",
        "errors": [{"pointer": "#/seats", "detail": "4 + 0 + 4 + 4 = 12"}],
    }
    assert game.version == 1


def test_a_hand_cannot_be_skipped(game):
    refused(game.put("/hands/2", SIX_AND_FIVE), 409, "out_of_sequence")


@pytest.mark.parametrize("path", ["/hands/0", "/hands/-1", "/hands/x", "/hands/1/bids/4"])
def test_a_part_that_cannot_exist_is_not_found(game, path):
    body = {"bid": 3} if "bids" in path else SIX_AND_FIVE
    refused(game.put(path, body), 404, "not_found")


def test_a_correction_rescores_what_follows(api):
    game = api.game(sides=[{"starting_bags": 7}, {}])
    game.play(1, "3 2 3 3", "4 2 4 3")
    assert totals(game.play(2, "3 3 3 3", "4 3 3 3")) == [62 + 61 - 100, 110]
    corrected = ok(game.correct("/hands/1", seats("3 2 3 3", "3 3 3 4")))
    assert totals(corrected) == [60 + 61, 52 + 60]


def test_a_hand_can_be_read_edited_and_put_back(game):
    game.play(1, "3 2 3 3", "4 2 4 3")
    read = game.get("/hands/1")
    hand = ok(read)
    assert ok(game.put("/hands/1", hand))["version"] == 2
    hand["seats"][0]["tricks"], hand["seats"][1]["tricks"] = 3, 3
    sent = game.put("/hands/1?correct=true", hand, headers={"If-Match": read.headers["ETag"]})
    assert totals(ok(sent)) == [61, 51]


def test_hands_after_a_corrected_ending_are_void_until_the_game_reopens(api):
    game = api.game(rules={"target": 100})
    game.play(1, "3 3 3 3", "4 3 3 3")
    game.play(2, "1 1 1 1", "4 3 3 3")
    ended = ok(game.correct("/hands/1", seats("5 1 5 1", "5 2 5 1")))
    assert ([hand["status"] for hand in ended["hands"]], totals(ended)) == (
        ["scored", "void"],
        [100, 21],
    )
    assert totals(ok(game.undo())) == [61 + 25, 60 + 24]


def test_a_struck_out_hand_keeps_its_number(game):
    game.play(1, "3 3 3 3", "4 3 3 3")
    refused(game.delete("/hands/1"), 428, "precondition_required")
    struck = ok(game.delete("/hands/1", version=2))
    assert (struck["hands"][0]["status"], totals(struck), struck["next"]["hand"]) == (
        "deleted",
        [0, 0],
        2,
    )
    assert ok(game.delete("/hands/1", version=2)) == struck


def test_a_forgotten_hand_takes_the_next_number_and_its_true_place(game):
    game.play(1, "3 3 3 3", "4 3 3 3")
    game.play(2, "3 2 3 3", "4 2 4 3")
    hands = game.play(3, "2 4 2 4", "2 5 2 4", played_after=1)["hands"]
    assert [(hand["number"], hand["sides"][0]["total_after"]) for hand in hands] == [
        (1, 61),
        (3, 101),
        (2, 163),
    ]


def test_undo_walks_back_to_the_new_game(game):
    game.play(1, "3 3 3 3")
    game.play(1, "", "4 3 3 3")
    refused(game.post("/undo"), 428, "precondition_required")
    assert ok(game.undo())["hands"][0]["status"] == "playing"
    refused(game.post("/undo", version=3), 412, "precondition_failed")
    assert ok(game.undo()).items() >= {"version": 5, "hands": []}.items()
    refused(game.undo(), 409, "nothing_to_undo")


def test_the_history_says_what_changed_and_who_changed_it(game):
    ok(game.put("/hands/1/bids/2", {"bid": 3}, token=game.tokens["seats"][2]))
    ok(game.correct("/hands/1/bids/2", {"bid": 4}))
    ok(game.undo())
    events = ok(game.get("/events"))["items"]
    assert [(event["version"], event["kind"], event["role"]) for event in events] == [
        (1, "created", "creator"),
        (2, "bid_recorded", "seat2"),
        (3, "bid_corrected", "score"),
        (4, "undone", "score"),
    ]
    assert [events[2][when]["hands"][0]["seats"][2]["bid"] for when in ("before", "after")] == [
        3,
        4,
    ]


def test_the_history_comes_in_pages(game):
    for seat in range(4):
        ok(game.put(f"/hands/1/bids/{seat}", {"bid": 3}))
    first = ok(game.get("/events?after=1&limit=2"))
    second = ok(game.get(f"/events?after=1&limit=2&cursor={first['next']}"))
    assert [[event["version"] for event in page["items"]] for page in (first, second)] == [
        [2, 3],
        [4, 5],
    ]
    assert "next" not in second
    assert ok(game.get("/events?after=99")) == {"items": []}
    refused(game.get("/events?limit=1001"), 422, "out_of_range")
    for query in ("cursor=x", "after=-1", "limit=", "after=" + "9" * 30, "cursor=%C2%B2"):
        refused(game.get(f"/events?{query}"), 400, "invalid_request")


def test_a_game_can_have_500_hands_and_no_more(api):
    game = api.game(rules={"target": 0, "bag_limit": 0}, hands=[SIX_AND_FIVE] * 499)
    assert totals(ok(game.put("/hands/500", SIX_AND_FIVE))) == [62 * 500, 50 * 500]
    refused(game.put("/hands/501", SIX_AND_FIVE), 422, "limit_reached")
