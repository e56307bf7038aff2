"""The recipes in deploy/, each in front of a real server."""

import json

import pytest

from tests.hosting.programs import caddy, nginx
from tests.support.client import ok, players, totals
from tests.support.phones import EVEN_HAND, Remote
from tests.support.ports import lasting_port
from tests.support.server import Server, until

pytestmark = pytest.mark.parametrize("recipe", [caddy, nginx])


@pytest.fixture(scope="module")
def upstream(tmp_path_factory):
    url = f"sqlite:///{tmp_path_factory.mktemp('upstream')}/scores.db"
    with Server(url, workers=1, trusted_proxies=1, metrics="on") as server:
        yield server


@pytest.mark.above_store
def test_a_game_a_stream_and_a_large_upload_pass_through(recipe, upstream, tmp_path):
    with recipe(upstream.port, tmp_path) as proxy:
        game = Remote(proxy).game()
        with proxy.stream(f"{game.path}/stream?token={game.tokens['watch']}") as stream:
            assert stream.next_event()["id"] == "1"
            ok(game.put("/hands/1", EVEN_HAND))
            assert totals(stream.next_event()["data"]) == [70, 60]

        league = ok(proxy.send("POST", "/v1/leagues", {"name": "Tuesdays"}), 201)
        token = league["tokens"]["admin"]
        export = proxy.send("GET", f"/v1/leagues/{league['id']}/export", token=token).text
        padded = export.encode() + b" " * 3_000_000  # nginx's own limit is a megabyte
        assert ok(proxy.send("POST", "/v1/leagues/restore", padded), 201)["name"] == "Tuesdays"

        assert upstream.send("GET", "/metrics").status_code == 200
        assert proxy.send("GET", "/metrics").status_code == 404

        claimed = {"X-Forwarded-For": "192.0.2.1", "X-Request-Id": recipe.__name__}
        ok(proxy.send("POST", "/v1/score", {"players": players()}, headers=claimed))
        [line] = [line for line in upstream.output.splitlines() if f'"{recipe.__name__}"' in line]
        assert json.loads(line)["address"] == proxy.address
    assert upstream.errors() == []


def test_a_token_in_a_query_stays_out_of_the_log_even_if_the_server_is_down(recipe, tmp_path):
    with recipe(lasting_port(), tmp_path) as proxy:
        assert proxy.send("GET", "/v1/games/g1/stream?token=hunter2").status_code == 502
        until(lambda: "/v1/games/g1/stream" in proxy.log.read_text())
        assert "hunter2" not in proxy.log.read_text()
