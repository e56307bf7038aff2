import hmac

import pytest

from scorekeeper.store.tables import idempotency_keys
from tests.support.client import ok, players, refused, seats
from tests.support.contract import spec

HAND = seats("3 3 3 3", "4 3 3 3")
GAME_ROUTES = [
    (method.upper(), path.removeprefix("/v1/games/{game_id}"))
    for path, methods in spec()["paths"].items()
    for method in methods
    if path.startswith("/v1/games/{game_id}")
]


def filled(path):
    return "/".join("1" if part.startswith("{") else part for part in path.split("/"))


@pytest.mark.parametrize(("method", "path"), GAME_ROUTES)
def test_no_route_of_a_game_opens_without_its_own_token(api, game, method, path):
    for token in (
        None,
        "",
        "score_",
        "é_\\",
        api.game().token,
        game.token.replace("score", "watch"),
    ):
        response = game.send(method, filled(path), data="not json", token=token)
        refused(response, 401, "unauthorized")
        assert response.headers["WWW-Authenticate"] == "Bearer"


# Any token may make a short code, for its own rights: test_short_codes.py holds it to those.
WRITES = [(method, path) for method, path in GAME_ROUTES if method != "GET" and path != "/codes"]


@pytest.mark.parametrize(("method", "path"), WRITES)
def test_neither_a_watcher_nor_another_seat_can_write(game, method, path):
    tokens = [game.tokens["watch"]]
    if "{seat}" in path or not any(part in path for part in ("batch", "plays", "draws")):
        tokens.append(game.tokens["seats"][0])
    for token in tokens:
        refused(game.send(method, filled(path), data="not json", token=token), 403, "forbidden")


@pytest.mark.parametrize("unknown", ["gaaaaaaaaaaaaaaaa", "%00", "%F0%9F%82%A1", "x" * 999])
def test_an_unknown_game_looks_like_a_wrong_token(api, game, unknown):
    wrong = game.get("", token="score_0")
    assert api.get(f"/v1/games/{unknown}", token=game.token).json == wrong.json


def test_a_seat_enters_its_own_bid_but_cannot_correct_it(game):
    token = game.tokens["seats"][1]
    ok(game.put("/hands/1/bids/1", {"bid": 3}, token=token))
    refused(game.correct("/hands/1/bids/1", {"bid": 4}, token=token), 403, "forbidden")


def test_only_a_watch_token_may_go_in_the_address(game):
    ok(game.get(f"?token={game.tokens['watch']}", token=None))
    for token in (game.token, game.tokens["seats"][0]):
        refused(game.get(f"?token={token}", token=None), 401, "unauthorized")


def test_only_the_score_token_fetches_the_tokens(game):
    response = game.get("/tokens")
    assert (ok(response), response.headers["Cache-Control"]) == (game.tokens, "no-store")
    for token in (game.tokens["watch"], game.tokens["seats"][0]):
        refused(game.get("/tokens", token=token), 403, "forbidden")


def test_the_dummy_has_no_token(api):
    assert len(api.game(3, variant="three_player_dummy").tokens["seats"]) == 3


def test_rotation_replaces_only_the_named_tokens(game):
    old = game.tokens
    new = ok(game.post("/tokens", {"roles": ["watch", "seats[2]"]}, key="k"))
    assert new["score"] == old["score"]
    assert [a != b for a, b in zip(old["seats"], new["seats"], strict=True)] == [
        False,
        False,
        True,
        False,
    ]
    refused(game.get("", token=old["watch"]), 401, "unauthorized")
    assert ok(game.get("", token=new["watch"]))["version"] == 1
    assert ok(game.post("/tokens", {"roles": ["watch", "seats[2]"]}, key="k")) == new


def test_rotation_needs_a_key_and_known_roles(game):
    refused(game.post("/tokens", {"roles": ["score"]}), 400, "invalid_header")
    for roles in ([], ["admin"], ["seats[4]"]):
        refused(game.post("/tokens", {"roles": roles}, key="k"), 422, "out_of_range")


def test_the_old_token_may_repeat_its_rotation_and_nothing_else(game):
    ok(game.post("/tokens", {"roles": ["watch"]}, key="earlier"))
    new = ok(game.post("/tokens", {"roles": ["score"]}, key="k"))
    assert ok(game.post("/tokens", {"roles": ["score"]}, key="k")) == new
    for body, key in (
        ({"roles": ["score"]}, "other"),
        ({"roles": ["watch"]}, "k"),
        ({"roles": ["watch"]}, "earlier"),
    ):
        refused(game.post("/tokens", body, key=key), 401, "unauthorized")
    refused(game.get(""), 401, "unauthorized")
    ok(game.post("/tokens", {"roles": ["score"]}, key="next", token=new["score"]))
    refused(game.post("/tokens", {"roles": ["score"]}, key="k"), 401, "unauthorized")


@pytest.mark.parametrize(("seconds", "status"), [(540, 200), (601, 401)])
def test_the_old_token_has_ten_minutes(game, backend, seconds, status):
    ok(game.post("/tokens", {"roles": ["score"]}, key="k"))
    with backend.database.writing() as connection:
        aged = idempotency_keys.update().values(at=idempotency_keys.c.at - seconds)
        connection.execute(aged.where(idempotency_keys.c.resource == game.id))
    assert game.post("/tokens", {"roles": ["score"]}, key="k").status_code == status


def test_a_create_key_guards_creation_but_not_scoring(make_api):
    api, body = make_api(create_key="open sesame"), {"players": players()}
    for token in (None, "open"):
        refused(api.post("/v1/games", body, token=token), 401, "unauthorized")
    refused(api.post("/v1/games?token=open+sesame", body), 401, "unauthorized")
    ok(api.post("/v1/games", body, token="open sesame"), 201)
    ok(api.post("/v1/score", body))


def test_a_token_is_the_hmac_of_the_game_the_role_and_the_generation(make_api, api):
    secret = "a secret of sixteen letters"
    game = make_api(secret=secret).game()
    mac = hmac.new(secret.encode(), f"{game.id}\nscore\n0".encode(), "sha256").hexdigest()
    assert game.token == f"score_{mac[:32]}"
    refused(api.get(game.path, token=game.token), 401, "unauthorized")


def test_each_installation_makes_its_own_secret_and_keeps_it(make_api, new_database, api, game):
    assert ok(make_api().get(game.path, token=game.token))["id"] == game.id
    signers = [a.app.extensions["scorekeeper"].signer for a in (api, make_api(new_database()))]
    assert len({signer.derive("g", "score", 0) for signer in signers}) == 2


def test_a_replaced_token_gets_401_for_any_write_good_or_bad(game):
    old = [game.token, game.tokens["seats"][0]]
    new = ok(game.post("/tokens", {"roles": ["score", "seats[0]"]}, key="k"))
    for token in old:
        for path, body in (("/bids/0", {"bid": 3}), ("/bids/0", {"bod": 3}), ("/bids/1", [])):
            refused(game.put(f"/hands/1{path}", body, token=token), 401, "unauthorized")
    assert ok(game.put("/hands/1/bids/0", {"bid": 3}, token=new["score"]))["version"] == 2
