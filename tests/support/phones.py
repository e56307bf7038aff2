"""Phones that talk to a real server, alone or all at once."""

import ctypes
import socket
import struct
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.client import Api, GameApi, ok, refused, seats
from tests.support.server import run_command

# Each side bids what it takes, 7 and 6, so a hand adds 70 and 60 and no bags.
EVEN_HAND = seats("4 3 3 3", "4 3 3 3")
ENDLESS = {"target": 1_000_000}
SO_ATTACH_FILTER = 26


class Remote(Api):
    """The test client's manner, over a socket."""

    def __init__(self, server):
        self.server, self.app = server, None

    def send(self, method, path, json=None, token=None, key=None, version=None, headers=()):
        given = {"Idempotency-Key": key, "If-Match": version and f'"{version}"', **dict(headers)}
        given = {name: value for name, value in given.items() if value}
        return self.server.send(method, path, json, token, given)


def through(server, game):
    return GameApi(Remote(server), game.created)


def rename(game, name):
    """A change that can be made any number of times. Returns the version."""
    return ok(game.patch("", {"sides": [{"name": name}]}))["version"]


def follow(server, resource, token=None, headers=()):
    bearer = f"Bearer {token or resource.tokens['watch']}"
    return server.stream(f"{resource.path}/stream", dict(headers, Authorization=bearer))


def admitted(server, game):
    """A stream, or None if the server has no place for one."""
    stream = follow(server, game)
    if stream.response.status == 503:
        return stream.close()
    return stream


def lose_signal(connection):
    """The kernel drops every packet for this socket, so the server's are never acknowledged."""
    if not hasattr(socket, "TCP_USER_TIMEOUT"):
        pytest.skip("needs Linux's socket filters")
    keep_nothing = ctypes.create_string_buffer(struct.pack("HBBI", 0x06, 0, 0, 0))
    program = struct.pack("HP", 1, ctypes.addressof(keep_nothing))
    try:
        connection.setsockopt(socket.SOL_SOCKET, SO_ATTACH_FILTER, program)
    except OSError as error:
        pytest.skip(f"cannot filter a socket here: {error}")


def together(count, act):
    """`act(0)` to `act(count - 1)`, each in a thread, released at one moment."""
    start = threading.Barrier(count)

    def when_all_are_ready(number):
        start.wait()
        return act(number)

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(when_all_are_ready, range(count)))


def history(game):
    page = ok(game.get("/events"))
    items = page["items"]
    while "next" in page:
        page = ok(game.get(f"/events?cursor={page['next']}"))
        items += page["items"]
    return items


def unavailable(response, code="unavailable"):
    refused(response, 503, code)
    assert int(response.headers["Retry-After"]) > 0


def verified(database_url):
    done = run_command(database_url, "verify")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
