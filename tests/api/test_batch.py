import pytest

from tests.support.client import ok, refused, seats, totals

HAND = seats("3 3 3 3", "4 3 3 3")  # 61 and 60
OTHER = seats("3 3 3 3", "3 4 3 3")  # 60 and 61


def put(game, path, body, **more):
    return {"method": "PUT", "path": game.path + path, "body": body, **more}


def send(game, *writes, base=None, **more):
    body = {"writes": writes, **({} if base is None else {"base_version": base})}
    answer = ok(game.post("/batch", body, **more))
    fates = [
        result.get("problem", {}).get("code", result["status"]) for result in answer["results"]
    ]
    return fates, answer["game"]


def test_each_write_commits_alone_and_after_a_refusal_the_rest_are_skipped(game):
    wrong = seats("3 3 3 3", "3 3 3 3")
    writes = [
        put(game, f"/hands/{n}", body) for n, body in ((1, HAND), (1, HAND), (2, wrong), (3, HAND))
    ]
    fates, after = send(game, *writes)
    assert fates == ["applied", "unchanged", "wrong_trick_total", "skipped"]
    assert (after, totals(after)) == (game.read(), [61, 60])


def test_a_correction_is_not_stale_for_changes_to_other_hands_or_the_batchs_own(game):
    base = game.play(1, "3 3 3 3", "4 3 3 3")["version"]
    game.play(2, "3 3 3 3", "4 3 3 3")
    fates, after = send(
        game,
        put(game, "/hands/3", HAND),
        put(game, "/hands/3?correct=true", OTHER),
        put(game, "/hands/1?correct=true", OTHER),
        base=base,
    )
    assert (fates, totals(after)) == (["applied"] * 3, [60 + 61 + 60, 61 + 60 + 61])


def test_a_correction_is_stale_if_someone_else_changed_that_hand(game):
    base = game.play(1, "3 3 3 3")["version"]
    game.play(1, "", "4 3 3 3")
    correction = put(game, "/hands/1?correct=true", OTHER)
    assert send(game, correction, base=base)[0] == ["precondition_failed"]
    assert send(game, correction, base=10**30)[0] == ["precondition_failed"]
    assert send(game, correction)[0] == ["precondition_required"]


def test_a_queued_undo_never_takes_back_someone_elses_change(game):
    undo = {"method": "POST", "path": f"{game.path}/undo"}
    assert send(game, put(game, "/hands/1", HAND), undo, base=1)[1]["hands"] == []
    game.play(1, "3 3 3 3")
    assert send(game, undo, base=3)[0] == ["precondition_failed"]


def test_a_hand_played_offline_past_the_end_is_kept_as_void(api):
    game = api.game(rules={"target": 50})
    _, after = send(game, put(game, "/hands/1", HAND), put(game, "/hands/2", HAND))
    assert [hand["status"] for hand in after["hands"]] == ["scored", "void"]


def test_a_batch_sent_again_with_its_key_changes_nothing(game):
    writes = put(game, "/hands/1", HAND), put(game, "/hands/1?correct=true", OTHER)
    _, first = send(game, *writes, base=1, key="k")
    assert send(game, *writes, base=1, key="k") == (["unchanged"] * 2, first)
    refused(game.post("/batch", {"writes": []}, key="k"), 422, "idempotency_key_reused")


def test_a_write_whose_answer_was_lost_counts_as_the_batchs_own(game):
    ok(game.put("/hands/1", HAND, key="lost"))
    writes = (
        put(game, "/hands/1", HAND, idempotency_key="lost"),
        put(game, "/hands/1?correct=true", OTHER),
    )
    assert send(game, *writes, base=1)[0] == ["unchanged", "applied"]


def test_a_seat_may_queue_only_its_own_writes(game):
    bids = [put(game, f"/hands/1/bids/{seat}", {"bid": 3}) for seat in (1, 2)]
    assert send(game, *bids, token=game.tokens["seats"][1])[0] == ["applied", "forbidden"]


@pytest.mark.parametrize(
    ("method", "path"),
    [
        ("PUT", "{other}/hands/1"),
        ("DELETE", "{own}"),
        ("GET", "{own}"),
        ("POST", "{own}/batch"),
        ("POST", "{own}/tokens"),
        ("PUT", "\ud800"),
    ],
    ids=range(6),
)
def test_a_batch_holds_only_writes_inside_its_own_game(api, game, method, path):
    write = {
        "method": method,
        "path": path.format(own=game.path, other=api.game().path),
        "body": HAND,
    }
    assert send(game, write)[0] == ["not_found"]


def test_a_path_without_its_game_is_shown_the_whole_form(game):
    writes = [{"method": "PUT", "path": "/hands/1", "body": HAND}]
    [result] = ok(game.post("/batch", {"writes": writes}))["results"]
    assert f"{game.path}/hands/1" in result["problem"]["detail"]
