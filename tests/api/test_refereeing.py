"""Refereeing over HTTP: statuses, rights, retries and the offline batch."""

import pytest

from tests.support.card_sheet import DEAL, TRICKS
from tests.support.client import ok, refused, totals

H = "/hands/1"


@pytest.fixture
def game(api):
    game = api.game()
    game.play(1, "3 3 3 3")
    return game


def as_seat(game, seat):
    return {"token": game.tokens["seats"][seat]}


def play(game, k, seat, card, **more):
    return game.put(f"{H}/plays/{k}", {"seat": seat, "card": card}, **more)


def cards(text):
    return {"cards": text.split()}


def test_four_phones_enter_their_cards_and_play_the_hand_to_its_score(game):
    for seat in range(4):
        step = ok(game.put(f"{H}/cards/{seat}", cards(DEAL[seat]), **as_seat(game, seat)))["next"]
    for card in " ".join(TRICKS).split():
        phone = as_seat(game, step["seat"])
        assert card in ok(game.get(f"{H}/cards/{step['seat']}", **phone))["legal"]
        answer = ok(play(game, step["play"], step["seat"], card, **phone))
        step = answer["next"]
    assert (totals(answer), step["hand"]) == ([62, -60], 2)
    assert len(ok(game.get(H, token=game.tokens["watch"]))["tricks"]) == 13


def test_each_refusal_of_a_play_is_422_and_changes_nothing(game):
    for seat in (0, 1):
        ok(game.put(f"{H}/cards/{seat}", cards(DEAL[seat])))
    refused(play(game, 1, 0, "AS"), 422, "spades_not_broken")
    before = ok(play(game, 1, 0, "A♥"))
    refused(play(game, 2, 2, "5H"), 422, "out_of_turn")
    assert refused(play(game, 2, 1, "ah"), 422, "card_already_played")["play"] == 1
    refused(play(game, 2, 1, "LJ"), 422, "card_not_in_deck")
    refused(play(game, 2, 1, "5H"), 422, "card_not_held")
    problem = refused(play(game, 2, 1, "4C"), 422, "must_follow_suit")
    assert problem["errors"][0]["pointer"] == "#/card"
    assert game.read() == before


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("plays/1", {"seat": 0}),
        ("plays/1", {"seat": "0", "card": "AH"}),
        ("plays/1", {"seat": 0, "card": 14}),
        ("tricks/1", {"cards": "AH 2H 5H 6H"}),
        ("cards/0", {"cards": [None]}),
        ("passes/0", {"cards": ["AH"], "stands": True}),
        ("draws/1", {"seat": 0, "card": "AH"}),
    ],
)
def test_a_body_of_the_wrong_shape_is_400(game, path, body):
    refused(game.put(f"{H}/{path}", body), 400, "invalid_request")


@pytest.mark.parametrize("seat", [-1, 4, 10**30])
def test_a_seat_that_the_game_lacks_is_out_of_range(game, seat):
    refused(play(game, 1, seat, "AH"), 422, "out_of_range")


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("PUT", "plays/1", {"seat": 1, "card": "2H"}),
        ("PUT", "plays/1", {"seat": 0, "card": "AS", "stands": True}),
        ("PUT", "plays/1?correct=true", {"seat": 0, "card": "AH"}),
        ("DELETE", "plays/1", None),
        ("PUT", "tricks/1", cards(TRICKS[0])),
        ("GET", "cards/1", None),
        ("PUT", "cards/1", cards(DEAL[1])),
        ("PUT", "cards/1?correct=true", cards(DEAL[1])),
        ("PUT", "cards/3?correct=true", cards(DEAL[3])),
        ("PUT", "cards/0?correct=true", {**cards(DEAL[0]), "stands": True}),
        ("PUT", "passes/2?correct=true", cards("QS")),
        ("PUT", "draws/2?correct=true", {"seat": 1, "kept": "KS"}),
        ("DELETE", "cards/0", None),
        ("PUT", "passes/2", cards("QS")),
        ("PUT", "draws/2", {"seat": 1, "kept": "KS"}),
        ("PUT", "misdeals/1", {}),
    ],
)
def test_a_seat_acts_only_for_itself_and_a_watcher_not_at_all(game, method, path, body):
    for token in (game.tokens["seats"][0], game.tokens["watch"]):
        refused(game.send(method, f"{H}/{path}", body, token=token, version=2), 403, "forbidden")


def test_the_declarer_plays_the_dummy_whose_cards_all_may_see_after_the_lead(api):
    game = api.game(3, variant="three_player_dummy")
    game.play(1, "5 7 5")
    declarer, watcher = as_seat(game, 1), {"token": game.tokens["watch"]}
    refused(game.put(f"{H}/cards/3", cards(DEAL[3]), **declarer), 403, "forbidden")
    ok(play(game, 1, 0, "AH", **as_seat(game, 0)))
    refused(game.put(f"{H}/cards/3", cards(DEAL[3]), **as_seat(game, 0)), 403, "forbidden")
    ok(game.put(f"{H}/cards/3", cards(DEAL[3]), **declarer))
    ok(play(game, 2, 1, "2H", **declarer))
    ok(play(game, 3, 2, "5H", **as_seat(game, 2)))
    assert ok(game.get(f"{H}/cards/3", **watcher))["legal"] == ["JH", "TH", "6H"]
    refused(play(game, 4, 3, "6H", **as_seat(game, 2)), 403, "forbidden")
    ok(play(game, 4, 3, "6H", **declarer))
    ok(game.delete(f"{H}/plays/1", version=game.version))
    for phone in (declarer, watcher):
        refused(game.get(f"{H}/cards/3", **phone), 403, "forbidden")


def test_a_seats_cards_are_never_cached_and_never_opened_by_a_token_in_the_address(game):
    ok(game.put(f"{H}/cards/0", cards(DEAL[0])))
    response = game.get(f"{H}/cards/0", **as_seat(game, 0))
    assert (response.headers["Cache-Control"], response.headers.get("ETag")) == ("no-store", None)
    in_address = game.get(f"{H}/cards/0?token={game.tokens['seats'][0]}", token=None)
    refused(in_address, 401, "unauthorized")


def test_corrections_and_rewinds_need_the_version_and_can_be_undone(game):
    version = ok(game.put(f"{H}/tricks/1", cards("AH 3H 5H 6H")))["version"]
    fix = (f"{H}/plays/2?correct=true", {"seat": 1, "card": "2H"})
    refused(game.put(*fix), 428, "precondition_required")
    refused(game.delete(f"{H}/plays/2", version=version - 1), 412, "precondition_failed")
    ok(game.put(*fix, version=version))
    ok(game.correct(f"{H}/tricks/1", cards("AH 2H 5H TH")))
    assert ok(game.delete(f"{H}/plays/2", version=game.version))["next"]["play"] == 2
    for _ in range(3):
        ok(game.undo())
    assert [play["card"] for play in ok(game.get(H))["tricks"][0]["plays"]][1::2] == ["3H", "6H"]


def test_a_retry_with_its_key_does_not_replay_a_card_that_was_rewound(game):
    ok(play(game, 1, 0, "AH", key="tap"))
    ok(game.delete(f"{H}/plays/1", version=game.version))
    assert ok(play(game, 1, 0, "AH", key="tap"))["next"]["play"] == 1


def test_a_refereed_hand_can_be_read_edited_and_sent_back(game):
    ok(game.put(f"{H}/tricks/1", cards(TRICKS[0])))
    hand = ok(game.get(H))
    hand["seats"][0]["bid"] = 4
    answer = ok(game.correct(H, hand))
    assert (answer["hands"][0]["sides"][0]["needs"], answer["next"]["play"]) == (6, 5)


def test_passes_draws_and_misdeals_are_entered_corrected_and_taken_back(api):
    game = api.game(rules={"nil_pass": 1, "misdeal": "no_spades"})
    game.play(1, "nil 3 3 3")
    ok(game.put(f"{H}/cards/0", cards(DEAL[1])))
    ok(game.correct(f"{H}/cards/0", cards(DEAL[0])))
    ok(game.put(f"{H}/passes/0", cards("AS"), **as_seat(game, 0)))
    ok(game.correct(f"{H}/passes/0", cards("AH")))
    assert ok(game.get(f"{H}/cards/2", **as_seat(game, 2)))["received"] == ["AH"]
    for path in ("passes/0", "cards/0"):
        ok(game.delete(f"{H}/{path}", version=game.version))
    assert ok(game.put(f"{H}/misdeals/1"))["hands"][0]["status"] == "thrown_in"

    game = api.game(2)
    ok(game.put(f"{H}/draws/1", {"seat": 0, "kept": "AS"}, **as_seat(game, 0)))
    ok(game.correct(f"{H}/draws/1", {"seat": 0, "kept": "KS", "discarded": "AS"}))
    assert ok(game.get(f"{H}/cards/0"))["cards"] == ["KS"]
    assert ok(game.delete(f"{H}/draws/1", version=game.version))["next"]["action"] == "bid"


def test_a_hand_refereed_offline_is_sent_as_a_batch_where_no_renege_stands_unasked(game):
    def put(path, body):
        return {"method": "PUT", "path": f"{game.path}{H}/{path}", "body": body}

    writes = [put("cards/1", cards(DEAL[1])), put("plays/1", {"seat": 0, "card": "QH"})]
    writes += [put("plays/1?correct=true", {"seat": 0, "card": "AH"})]
    renege = put("plays/2", {"seat": 1, "card": "4C"})
    results = ok(game.post("/batch", {"base_version": 2, "writes": [*writes, renege]}))["results"]
    assert [result["status"] for result in results] == ["applied"] * 3 + ["refused"]
    tricks = [put(f"tricks/{t}", cards(text)) for t, text in enumerate(TRICKS, 1)]
    assert totals(ok(game.post("/batch", {"writes": tricks}))["game"]) == [62, -60]


def test_a_seat_cannot_add_a_nil_once_it_has_seen_a_card_played(api):
    game = api.game(rules={"bidding": "side"})
    for seat in (0, 1):
        ok(game.put(f"{H}/bids/{seat}", {"bid": 5}, **as_seat(game, seat)))
    ok(game.put(f"{H}/plays/1", {"seat": 0, "card": "AH"}))
    late = game.put(f"{H}/bids/2", {"kind": "nil"}, **as_seat(game, 2))
    assert "only the scorer can add a bid" in refused(late, 409, "hand_conflict")["detail"]
    ok(game.put(f"{H}/bids/1", {"bid": 5}, **as_seat(game, 1)))  # a retry
    assert ok(game.put(f"{H}/bids/2", {"kind": "nil"}))["hands"][0]["seats"][2]["kind"] == "nil"


def test_only_the_scorers_queue_opens_a_hand_while_another_is_unfinished(game):
    write = {"method": "PUT", "path": f"{game.path}/hands/2/cards/1", "body": cards(DEAL[1])}
    for token, status in ((game.tokens["seats"][1], "refused"), (game.token, "applied")):
        (result,) = ok(game.post("/batch", {"writes": [write]}, token=token))["results"]
        assert result["status"] == status


def test_a_watcher_is_told_which_tokens_see_a_seats_cards(game):
    problem = refused(game.get(f"{H}/cards/1", token=game.tokens["watch"]), 403, "forbidden")
    assert problem["detail"].endswith("the score token, or the seat's own.")


def test_a_seat_corrects_its_own_cards_and_pass_until_it_has_played(api):
    game = api.game(rules={"nil_pass": 1})
    ben = as_seat(game, 1)
    refused(game.correct(f"{H}/cards/1", cards(DEAL[1]), **ben), 403, "forbidden")
    ok(game.put(f"{H}/cards/1", cards(DEAL[2]), **ben))
    refused(
        game.correct(f"{H}/cards/1", cards(DEAL[1]), version=None, **ben),
        428,
        "precondition_required",
    )
    ok(game.correct(f"{H}/cards/1", cards(DEAL[1]), **ben))
    game.play(1, "3 nil 3 3")
    ok(game.put(f"{H}/passes/1", cards("KH"), **ben))
    ok(play(game, 1, 0, "AH"))
    ok(game.correct(f"{H}/passes/1", cards("KS"), **ben))
    ok(play(game, 2, 1, "KH", **ben))
    refused(game.correct(f"{H}/passes/1", cards("8S"), **ben), 403, "forbidden")
    ok(game.correct(f"{H}/passes/1", cards("8S")))
