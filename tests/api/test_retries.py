import uuid

import pytest

from scorekeeper.service.idempotency import expire_old_keys
from scorekeeper.store.tables import idempotency_keys
from tests.support.client import ok, players, refused, seats

HAND = seats("3 nil 3 5", "4 0 4 5")
OTHER = seats("3 nil 3 5", "4 0 5 4")


@pytest.mark.parametrize(
    "again",
    [HAND, seats("3 nil 3 5"), seats("", "4 - - 5"), {"sides": [{"bid": 6, "tricks": 8}]}],
)
def test_what_is_recorded_or_part_of_it_changes_nothing_even_after_the_end(api, again):
    game = api.game(rules={"target": 100})
    ended = ok(game.put("/hands/1", HAND))
    assert ended["status"] == "finished"
    assert ok(game.put("/hands/1", again, version=1)) == ended


def test_a_contradiction_is_refused_with_the_stored_hand(game):
    stored = ok(game.put("/hands/1", HAND))["hands"][0]
    problem = refused(game.put("/hands/1", OTHER), 409, "hand_conflict")
    assert (problem["hand"], problem["detail"]) == (stored, "Hand 1 already says that Cy took 4.")


def test_a_correction_needs_the_current_version_unless_it_is_made_already(game):
    ok(game.put("/hands/1", HAND))
    refused(game.put("/hands/1?correct=true", OTHER), 428, "precondition_required")
    refused(game.put("/hands/1?correct=true", OTHER, version=1), 412, "precondition_failed")
    corrected = ok(game.put("/hands/1?correct=true", OTHER, version=2))
    assert ok(game.put("/hands/1?correct=true", OTHER, version=2)) == corrected


def test_a_stale_version_outranks_a_clash_and_a_broken_rule(game):
    ok(game.put("/hands/1", HAND))
    for path, body in (("/hands/1", OTHER), ("/hands/2", seats("14 1 1 1")), ("/hands/9", HAND)):
        refused(game.put(path, body, version=1), 412, "precondition_failed")


def test_an_if_match_that_is_no_version_is_not_blamed_on_a_change(game):
    response = game.put("/hands/1", HAND, headers={"If-Match": "undefined"})
    assert "must be the game's version" in refused(response, 412, "precondition_failed")["detail"]


@pytest.mark.parametrize("header", ['"1"', 'W/"1"', '"1-gzip"', "1", '"9", "1"', "*"])
def test_if_match_and_if_none_match_take_the_forms_that_clients_send(game, header):
    unchanged = game.get("", headers={"If-None-Match": header})
    assert (unchanged.status_code, unchanged.data, unchanged.headers["ETag"]) == (304, b"", '"1"')
    assert ok(game.put("/hands/1", HAND, headers={"If-Match": header}))["version"] == 2


def test_an_old_etag_gets_the_game(game):
    ok(game.put("/hands/1", HAND))
    assert ok(game.get("", headers={"If-None-Match": '"1"'}))["version"] == 2


def test_a_known_key_is_never_applied_again_even_after_an_undo(game):
    ok(game.put("/hands/1", HAND, key="k"))
    undone = ok(game.undo())
    assert ok(game.put("/hands/1", HAND, key='"k"')) == undone


def test_a_key_that_changed_nothing_is_known_too(game):
    ok(game.put("/hands/1", HAND))
    ok(game.put("/hands/1", HAND, key="second phone"))
    undone = ok(game.undo())
    assert ok(game.put("/hands/1", HAND, key="second phone")) == undone


def test_a_retried_undo_undoes_once(game):
    game.play(1, "3 3 3 3")
    game.play(1, "", "4 3 3 3")
    once = ok(game.post("/undo", version=3, key="k"))
    assert ok(game.post("/undo", version=3, key="k")) == once


def test_a_key_is_for_one_request_however_it_is_serialised(game):
    ok(game.put("/hands/1/bids/0", data='{"kind":"plain","bid":3}', key="k"))
    ok(game.undo())
    assert (
        ok(game.put("/hands/1/bids/0", data='{ "bid": 3, "kind": "plain" }', key="k"))["hands"]
        == []
    )
    refused(game.put("/hands/1/bids/0", {"bid": 4}, key="k"), 422, "idempotency_key_reused")
    refused(game.delete("", key="k"), 422, "idempotency_key_reused")


def test_keys_are_scoped_to_the_game_and_the_role(api):
    for game in (api.game(), api.game()):
        for seat in (0, 1):
            ok(
                game.put(
                    f"/hands/1/bids/{seat}", {"bid": 3}, token=game.tokens["seats"][seat], key="1"
                )
            )
        assert game.version == 3


def test_a_refused_write_does_not_use_up_its_key(game):
    refused(game.put("/hands/1", seats("3 3 3 3", "3 3 3 3"), key="k"), 422, "wrong_trick_total")
    assert ok(game.put("/hands/1", HAND, key="k"))["version"] == 2


@pytest.mark.parametrize("key", ["", "k" * 256, "clé"])
def test_an_unfit_key_is_refused(game, key):
    refused(game.put("/hands/1", HAND, key=key), 400, "invalid_header")


@pytest.mark.parametrize(("days", "applied_again"), [(29, False), (31, True)])
def test_a_key_is_kept_for_30_days(game, backend, days, applied_again):
    ok(game.put("/hands/1", HAND, key="k"))
    ok(game.undo())
    with backend.database.writing() as connection:
        aged = idempotency_keys.update().values(at=idempotency_keys.c.at - days * 86400)
        connection.execute(aged.where(idempotency_keys.c.resource == game.id))
    expire_old_keys(backend)
    assert bool(ok(game.put("/hands/1", HAND, key="k"))["hands"]) == applied_again


def test_a_retried_creation_is_the_same_game_with_its_tokens_until_they_are_rotated(api):
    key, body = str(uuid.uuid4()), {"players": players()}
    first = ok(api.post("/v1/games", body, key=key), 201)
    assert ok(api.post("/v1/games", body, key=key.upper())) == first
    refused(api.post("/v1/games", {"players": players(2)}, key=key), 422, "idempotency_key_reused")
    path, token = f"/v1/games/{first['id']}", first.pop("tokens")["score"]
    ok(api.post(f"{path}/tokens", {"roles": ["watch"]}, token=token, key="r"))
    assert ok(api.post("/v1/games", body, key=key)) == first
    api.delete(path, token=token)
    refused(api.post("/v1/games", body, key=key), 404, "not_found")


@pytest.mark.parametrize(
    "key", ["1", str(uuid.UUID(int=0)), str(uuid.uuid5(uuid.NAMESPACE_DNS, "a"))]
)
def test_a_creation_key_that_could_be_guessed_is_refused(api, key):
    refused(api.post("/v1/games", {"players": players()}, key=key), 400, "invalid_header")
