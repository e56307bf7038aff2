"""A PostgreSQL that keeps its connections open, and answers nothing."""

from contextlib import nullcontext

import pytest

from tests.hosting.programs import pgbouncer
from tests.support.client import ok, totals
from tests.support.phones import EVEN_HAND, Remote, follow, together, unavailable
from tests.support.server import Server, command_with

IMPATIENT = command_with(
    "master.patch_for_gevent(); from scorekeeper.store import database;"
    "database.MAX_WAIT_SECONDS = 1; database.MAX_SILENCE_SECONDS = 2"
)


@pytest.mark.parametrize("reached", [nullcontext, pgbouncer], ids=["directly", "through a pooler"])
def test_requests_answer_503_while_it_hangs_and_succeed_afterwards(cluster, reached):
    with (
        reached(cluster.url) as url,
        Server(f"{url}?connect_timeout=2", workers=1, command=IMPATIENT) as server,
    ):
        game = Remote(server).game()
        requests = [
            lambda: game.api.get("/readyz"),
            lambda: game.get(""),
            lambda: game.put("/hands/1", EVEN_HAND, key="k"),
        ]
        with follow(server, game) as stream:
            assert stream.next_event()["id"] == "1"
            with cluster.hung():
                # More than the pool holds, so some wait for a connection and some open one.
                for answer in together(15, lambda number: requests[number % 3]()):
                    unavailable(answer)
                ok(game.api.get("/healthz"))
            *_, played = [ok(request()) for request in requests]
            assert (played["version"], totals(played)) == (2, [70, 60])
            assert stream.next_event()["data"] == played
        assert server.errors() == []
