"""A server is told to stop, or loses one of its processes."""

import json
import os
import signal
from contextlib import closing, suppress

import pytest

from tests.support.client import ok, totals
from tests.support.phones import EVEN_HAND, follow, through
from tests.support.server import Server, command_with, until


def begin_write(connection, game, body):
    """Sends all but the body, and returns once the server has begun on the request."""
    connection.putrequest("PUT", f"{game.path}/hands/1")
    connection.putheader("Authorization", f"Bearer {game.token}")
    connection.putheader("Content-Length", len(body))
    connection.putheader("Expect", "100-continue")
    connection.endheaders()
    assert connection.sock.recv(100).startswith(b"HTTP/1.1 100")


@pytest.mark.parametrize("sign", [signal.SIGTERM, signal.SIGINT])
def test_a_stop_ends_streams_finishes_writes_and_waits_for_nothing_idle(shared_url, game, sign):
    # With so long allowed, only a server that does not wait it out can pass.
    patient, body = command_with("master.STOP_SECONDS = 600"), json.dumps(EVEN_HAND).encode()
    with (
        Server(shared_url, workers=1, command=patient) as server,
        closing(server.connect()) as idle,
        closing(server.connect()) as writing,
        follow(server, game) as stream,
    ):
        idle.connect()
        assert stream.next_event()["id"] == "1"
        begin_write(writing, game, body)
        server.process.send_signal(sign)
        assert stream.next_event() is None
        writing.send(body)
        assert writing.getresponse().status == 200
        assert server.process.wait(30) == 0
        assert "Traceback" not in server.output
    assert totals(game.read()) == [70, 60]


@pytest.mark.above_store
def test_a_request_that_never_ends_does_not_hold_up_a_stop(shared_url, game):
    with Server(shared_url, workers=1) as server, closing(server.connect()) as stuck:
        begin_write(stuck, game, b"never sent")
        server.process.terminate()
        assert server.process.wait(30) == 0
        assert "Traceback" not in server.output
    assert game.version == 1


def test_a_killed_worker_is_replaced_and_its_readers_catch_up(shared_url, game):
    def reconnected():
        with suppress(ConnectionError):
            return follow(server, game, headers={"Last-Event-ID": "1"})

    with Server(shared_url, workers=1) as server:
        with follow(server, game) as stream:
            assert stream.next_event()["id"] == "1"
            os.kill(*server.workers(), signal.SIGKILL)
            assert stream.next_event() is None
        ok(game.put("/hands/1", EVEN_HAND))
        with until(reconnected) as stream:
            assert stream.next_event()["id"] == "2"
            ok(through(server, game).put("/hands/2", EVEN_HAND))
            assert stream.next_event()["id"] == "3"
        [logged] = [line for line in server.output.splitlines() if "SIGKILL" in line]
        assert json.loads(logged)["level"] == "error"


@pytest.mark.above_store
def test_workers_do_not_outlive_a_killed_master(shared_url, game):
    with Server(shared_url, workers=1) as server, follow(server, game) as stream:
        assert stream.next_event()["id"] == "1"
        server.process.kill()
        assert stream.next_event() is None
