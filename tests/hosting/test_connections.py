"""Connections that idle, stall or break off, as phones' connections do all evening."""

import socket
import struct
import time
from contextlib import closing

import pytest

from tests.support.client import ok
from tests.support.phones import EVEN_HAND, Remote, follow, lose_signal
from tests.support.server import Server, command_with

STALLED, IDLE = 1, 3


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    url = f"sqlite:///{tmp_path_factory.mktemp('impatient')}/scores.db"
    command = command_with(f"worker.STALLED_SECONDS = {STALLED}; master.IDLE_SECONDS = {IDLE}")
    with Server(url, workers=1, command=command, request_log="off") as server:
        yield server


def ask(connection):
    connection.request("GET", "/healthz")
    return connection.getresponse().read()


def test_an_idle_connection_outlasts_the_stall_timeout_and_nothing_is_logged(impatient):
    game = Remote(impatient).game()
    with (
        closing(impatient.connect()) as idle,
        closing(impatient.connect()) as unused,
        closing(impatient.connect()) as stalled,
        closing(impatient.connect()) as reset,
    ):
        unused.connect()
        stalled.request("POST", "/v1/score", b"{", {"Content-Length": "2"})
        reset.request("GET", "/openapi.yaml")
        reset.sock.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        reset.close()
        with follow(impatient, game) as stream:
            assert stream.next_event()["id"] == "1"
        ok(game.put("/hands/1", EVEN_HAND))

        assert ask(idle)
        time.sleep(STALLED * 1.3)
        assert ask(idle)
        assert stalled.getresponse().status == 400
        assert (unused.sock.recv(1), idle.sock.recv(1)) == (b"", b"")
    assert impatient.log() == []


def test_a_phone_that_vanishes_before_its_answer_arrives_is_not_logged(impatient):
    with closing(impatient.connect()) as vanished, closing(impatient.connect()) as clock:
        assert ask(vanished)
        lose_signal(vanished.sock)
        vanished.request("GET", "/healthz")
        assert ask(clock)
        assert clock.sock.recv(1) == b""  # by now the server has given up on the other
    assert impatient.log() == []
