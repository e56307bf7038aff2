import json

import pytest

from tests.support.client import ok, players, refused
from tests.support.server import Server, until

ORIGIN = {"Origin": "https://app.example"}


def names(header):
    return {name.strip().lower() for name in header.split(",")}


def test_another_origin_may_send_and_read_the_headers_that_retries_need(game):
    asked = {**ORIGIN, "Access-Control-Request-Method": "PUT"}
    preflight = game.send("OPTIONS", "/hands/1", token=None, headers=asked)
    assert (preflight.status_code, preflight.headers["Access-Control-Allow-Origin"]) == (200, "*")
    assert {"put", "patch", "delete"} <= names(preflight.headers["Access-Control-Allow-Methods"])
    needed = {
        "authorization",
        "content-type",
        "idempotency-key",
        "if-match",
        "if-none-match",
        "last-event-id",
    }
    assert needed <= names(preflight.headers["Access-Control-Allow-Headers"])
    for response in (game.get("", headers=ORIGIN), game.get("", headers=ORIGIN, token=None)):
        assert response.headers["Access-Control-Allow-Origin"] == "*"
        assert {"etag", "retry-after"} <= names(response.headers["Access-Control-Expose-Headers"])


def test_origins_can_be_limited(make_api):
    api = make_api(cors_origins=("https://app.example",))
    answers = [api.get("/healthz", headers=h) for h in (ORIGIN, {"Origin": "https://b.example"})]
    assert [a.headers.get("Access-Control-Allow-Origin") for a in answers] == [
        "https://app.example",
        None,
    ]


def test_past_its_rate_an_address_waits_and_others_do_not(make_api):
    api = make_api(rate_limit=2)
    assert [api.get("/v1/presets").status_code for _ in range(2)] == [200, 200]
    response = api.get("/v1/presets", headers={"X-Forwarded-For": "203.0.113.9"})
    refused(response, 429, "rate_limited")
    assert 1 <= int(response.headers["Retry-After"]) <= 61
    ok(api.get("/v1/presets", environ_base={"REMOTE_ADDR": "203.0.113.9"}))
    ok(api.get("/healthz"))


def test_creation_has_a_rate_of_its_own(make_api):
    api = make_api(rate_limit=100, create_limit=1)
    game = api.game()
    refused(api.post("/v1/games", {"players": players()}), 429, "rate_limited")
    assert game.version == 1


def test_behind_a_trusted_proxy_the_address_is_the_one_that_the_proxy_saw(make_api):
    api = make_api(rate_limit=1, trusted_proxies=1)
    chains = ("203.0.113.1", "203.0.113.2", "198.51.100.7, 203.0.113.1")
    statuses = [api.get("/v1/presets", headers={"X-Forwarded-For": c}).status_code for c in chains]
    assert statuses == [200, 200, 429]


@pytest.mark.parametrize(
    "addresses",
    [
        ("203.0.113.1:40001", "203.0.113.2:40001", "203.0.113.1:40002"),
        ("2001:db8:0:1::1", "2001:db8:0:2::1", "[2001:db8:0:1::2]:40002"),
    ],
)
@pytest.mark.parametrize("limits", [{"rate_limit": 1}, {"rate_limit": 100, "create_limit": 1}])
def test_a_client_is_counted_as_one_from_any_port_or_address_of_its_64(make_api, limits, addresses):
    api, body = make_api(trusted_proxies=1, **limits), {"players": players()}
    answers = [api.post("/v1/games", body, headers={"X-Forwarded-For": a}) for a in addresses]
    assert [answer.status_code for answer in answers] == [201, 201, 429]


def test_a_hall_of_100_phones_polling_each_second_stays_far_inside_the_default_rate():
    from scorekeeper.config import Settings

    assert Settings.rate_limit >= 4 * 100 * 60
    assert Settings.create_limit >= 4 * 100


def test_each_request_is_logged_as_json_with_its_id_and_no_token(server, game):
    watch = game.tokens["watch"]
    server.send("GET", f"/v1/games/{game.token}%0A%FF", headers={"X-Request-Id": "a b"})
    server.send("GET", f"{game.path}?token={watch} x".replace(" ", "%20"), token=game.token)
    reply = server.send("GET", f"{game.path}?token={watch}", headers={"X-Request-Id": game.id})
    assert reply.headers["X-Request-Id"] == game.id
    lines = until(lambda: [line for line in server.output.splitlines() if f'"{game.id}"' in line])
    entry = json.loads(lines[0])
    assert (
        entry.items()
        >= {"method": "GET", "path": game.path, "status": 200, "address": "127.0.0.1"}.items()
    )
    assert game.token not in server.output
    assert watch not in server.output


@pytest.mark.slow
def test_metrics_are_off_unless_asked_for_and_sum_over_the_workers(api, shared_url):
    refused(api.get("/metrics"), 404, "not_found")
    with Server(shared_url, metrics="on") as server:
        for _ in range(10):
            server.send("GET", "/v1/presets")
        text = server.send("GET", "/metrics").text
        server.process.terminate()
        server.process.wait(30)
    assert 'scorekeeper_requests_total{operation="list_presets",status="200"} 10.0' in text


def test_a_server_is_ready_only_with_this_releases_schema(api, make_api, new_database):
    assert ok(api.get("/readyz")) == {"status": "ok"}
    unmigrated = make_api(new_database(migrated=False))
    ok(unmigrated.get("/healthz"))
    assert "missing" in refused(unmigrated.get("/readyz"), 503, "unavailable")["detail"]
