import copy
import io
import json
import random
import socket

import gevent
import pytest

from tests.support.client import Api, ok, players, refused, seats
from tests.support.contract import spec

MEGABYTE = 1024 * 1024


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "has none"),
        (b'{"bid": 3', "line 1, column 10"),
        (b"{'bid': 3}", "double quotes"),
        (b'{"bid": 3, "bid": 4}', '"bid" is given twice'),
        (b'{"bid": NaN}', "NaN is not a JSON number"),
        (b'{"bid": ' + b"9" * 5000 + b"}", "more than 100 digits"),
        (b'{"kind": "\xe9"}', "byte 11 is not UTF-8"),
        (b"[" * 100_000, "nested more than 32 deep"),
        (b'{"seat": ' + b"[" * 40 + b"]" * 40 + b"}", "nested more than 32 deep"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unusable_json_is_refused_with_its_cause(game, body, cause):
    assert cause in refused(game.put("/hands/1/bids/0", data=body), 400, "invalid_json")["detail"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-8"])
@pytest.mark.parametrize("content_type", [None, "application/x-www-form-urlencoded"])
def test_json_is_read_however_it_was_saved_and_labelled(game, encoding, content_type):
    body = '{\r\n"sides": [{"name": "Zoë"}]}\r\n'.encode(encoding)
    assert ok(game.patch("", data=body, content_type=content_type))["sides"][0]["name"] == "Zoë"


@pytest.mark.parametrize(
    ("body", "pointer", "detail"),
    [
        ([], "#", "The body must be a JSON object."),
        ({"seats": {}}, "#/seats", '"seats" must be a list.'),
        ({"seats": [3]}, "#/seats/0", '"seats[0]" must be a JSON object.'),
        *(
            ({"seats": [{"bid": value}]}, "#/seats/0/bid", '"seats[0].bid" must be a whole number.')
            for value in (True, 3.5, "3", [3])
        ),
        ({"dealer": None}, "#/dealer", '"dealer" cannot be null. Leave it out instead.'),
        ({"stands": 1}, "#/stands", '"stands" must be true or false.'),
        ({"seats": [{"kind": 0}]}, "#/seats/0/kind", '"seats[0].kind" must be text, in quotes.'),
        (
            {"seats": [{"trick": 3}]},
            "#/seats/0/trick",
            '"seats[0].trick" is not a known field. Did you mean "tricks"?',
        ),
        ({"a/~\ud800": 1}, "#/a~1~0%5Cud800", '"a/~\\ud800" is not a known field.'),
        ({"_schema": 1}, "#/_schema", '"_schema" is not a known field.'),
    ],
)
def test_a_wrong_shape_is_refused_with_its_place(game, body, pointer, detail):
    problem = refused(game.put("/hands/1", body), 400, "invalid_request")
    assert (problem["errors"], problem["detail"]) == (
        [{"pointer": pointer, "detail": detail}],
        detail,
    )


def test_a_whole_number_may_be_written_as_a_float(game):
    assert ok(game.put("/hands/1/bids/0", {"bid": 3.0}))["hands"][0]["seats"][0]["bid"] == 3


@pytest.mark.parametrize("bid", [-1, 14, 2**63, 10**99, 1e300])
def test_an_impossible_bid_is_out_of_range(game, bid):
    problem = refused(game.put("/hands/1/bids/0", {"bid": bid}), 422, "out_of_range")
    assert problem["errors"][0]["pointer"] == "#/bid"


@pytest.mark.parametrize("name", ["", " \u200b", "a\0b", "a\ud800", "a\nb", "a" * 81])
def test_an_unusable_name_is_refused(api, name):
    response = api.post("/v1/games", {"players": [{"name": "Ada"}, {"name": name}]})
    assert refused(response, 422, "invalid_text")["errors"][0]["pointer"] == "#/players/1/name"


@pytest.mark.parametrize(
    "name",
    ["王" * 80, "👩‍👩‍👧‍👦" * 80, "क्षि" * 40, "Robert'); DROP TABLE games;--", '<b>"{0}"%s\\'],
    ids=range(5),
)
def test_a_name_in_any_script_is_kept_as_typed(api, name):
    game = api.game(players=[{"name": name}, {"name": "Ben"}])
    assert game.play(1, "nil 5", "0 13")["players"][0]["name"] == name
    assert ok(game.get("/events"))["items"][0]["after"]["players"][0]["name"] == name


def test_a_body_of_a_megabyte_is_taken_and_a_longer_one_refused_before_the_token(game):
    body = b'{"bid": 3}'.ljust(MEGABYTE)
    ok(game.put("/hands/1/bids/0", data=body))
    refused(game.put("/hands/1/bids/0", data=body + b" ", token=None), 413, "too_large")


def test_a_chunked_body_is_held_to_the_same_limit(server):
    for size, status in ((MEGABYTE, 200), (MEGABYTE + 1, 413)):
        connection = server.connect()
        body = io.BytesIO(json.dumps({"players": players()}).encode().ljust(size))
        connection.request("POST", "/v1/score", body)
        assert connection.getresponse().status == status
        connection.close()


@pytest.mark.above_store
def test_a_refusal_reaches_a_client_that_sends_all_of_its_body_and_keeps_no_connection(server):
    reply = server.send("POST", "/v1/score", b" " * 30 * MEGABYTE, headers={"Connection": "close"})
    refused(reply, 413, "too_large")


@pytest.mark.above_store
def test_a_short_request_overtakes_one_whose_long_list_is_being_checked(api, monkeypatch):
    monkeypatch.setattr("time.sleep", gevent.sleep)  # as in a worker
    body = {"players": players(), "hands": [{"seats": [{"bid": "3"}]}] * 500}
    long = gevent.spawn(api.post, "/v1/score", body)
    ok(api.get("/healthz"))
    ok(api.get("/healthz"))
    assert not long.ready()
    refused(long.get(), 400, "invalid_request")


@pytest.mark.slow
@pytest.mark.above_store
def test_a_flood_of_faults_gets_a_short_answer(api):
    hand = {"seats": [dict.fromkeys("abcdefghijkl", 0)] * 20}
    response = api.post("/v1/score", {"players": players(), "hands": [hand] * 400})
    assert len(refused(response, 400, "invalid_request")["errors"]) == 20
    too_many = api.post("/v1/score", {"players": players(), "hands": [{}] * 501})
    assert "at most 500" in refused(too_many, 422, "limit_reached")["detail"]


def test_an_unknown_route_or_method_is_a_problem_too(api, game):
    problem = refused(api.get("/v1//games/"), 404, "not_found")
    assert ok(api.get(problem["type"]))["status"] == 404
    response = game.post("/hands/1")
    refused(response, 405, "method_not_allowed")
    assert response.headers["Allow"] == "DELETE, GET, HEAD, OPTIONS, PUT"


def test_a_flag_in_the_query_is_true_or_false(game):
    refused(game.put("/hands/1?correct=banana", seats("3 3 3 3")), 400, "invalid_request")
    ok(game.put("/hands/1?correct=false&utm_source=x", seats("3 3 3 3")))


@pytest.mark.parametrize(
    ("request_bytes", "code"),
    [
        (b"HELLO\r\n\r\n", "bad_request"),
        (b"GET /" + b"a" * 5000 + b" HTTP/1.1\r\nHost: a\r\n\r\n", "address_too_long"),
        (b"GET / HTTP/1.1\r\nHost: a\r\nA: " + b"a" * 9000 + b"\r\n\r\n", "headers_too_large"),
        (
            b"POST /v1/score HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n",
            "bad_request",
        ),
        (b"POST /v1/score HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\n{}", "bad_request"),
    ],
    ids=range(5),
)
def test_broken_http_is_answered_with_a_problem(server, request_bytes, code):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        connection.sendall(request_bytes)
        connection.shutdown(socket.SHUT_WR)
        head, _, body = connection.makefile("rb").read().partition(b"\r\n\r\n")
    assert b"application/problem+json" in head
    assert json.loads(body)["code"] == code


ODD_VALUES = (
    None,
    True,
    -1,
    0,
    4,
    99,
    2**64,
    -(10**30),
    0.5,
    "",
    "\0",
    "\ud800",
    "nil",
    "0001-01-01T00:00:00+14:00",
    [],
    {},
    [{}],
    [[]],
    [None],
)


def _places(value):
    for key in range(len(value)) if isinstance(value, list) else list(value):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from _places(value[key])


def _game_writes():
    for path, methods in spec()["paths"].items():
        for method, operation in methods.items():
            body = operation.get("requestBody", {}).get("content", {}).get("application/json")
            if body and path.startswith(("/v1/games", "/v1/score")):
                names = spec()["components"]["schemas"][body["schema"]["$ref"].rpartition("/")[2]]
                yield pytest.param(
                    method.upper(),
                    path,
                    body["example"],
                    [*names["properties"]],
                    id=operation["operationId"],
                )


@pytest.mark.parametrize(("method", "path", "example", "names"), list(_game_writes()))
@pytest.mark.slow
def test_no_mangled_request_gives_a_500_or_changes_a_game_that_refused_it(
    api, method, path, example, names
):
    rng, api = random.Random(path), Api(api.app, checked=False)
    for _ in range(6):
        game = api.game(hands=[seats("3 3 3 3", "4 3 3 3"), seats("3 3 3 3")])
        before = game.read()
        for _ in range(15):
            body = copy.deepcopy(example)
            holder, key = rng.choice([*_places(body), *((body, name) for name in names)])
            holder[key] = rng.choice(ODD_VALUES)
            parts = (
                str(rng.choice((0, 1, 2, 2, 3, 999))) if "{" in p else p
                for p in path.replace("{game_id}", game.id).split("/")
            )
            address = "/".join(parts) + rng.choice(("", "?correct=true"))
            response = api.send(method, address, body, token=game.token, version="*")
            assert response.status_code < 500, (address, body)
            after = game.read()
            assert after == before or response.status_code in (200, 201)
            before = after
