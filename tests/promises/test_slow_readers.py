"""Phones that stop reading a stream, or lose their signal without a word."""

from itertools import count

import pytest

from tests.support.phones import ENDLESS, EVEN_HAND, admitted, follow, lose_signal, rename
from tests.support.server import Server, command_with, until


@pytest.fixture
def long_game(api):
    """A few events of it fill a socket's buffers."""
    return api.game(rules=ENDLESS, hands=[EVEN_HAND] * 100)


@pytest.fixture(scope="module")
def impatient(shared_url):
    command = command_with("worker.STALLED_SECONDS = 2")
    with Server(shared_url, workers=1, command=command, max_streams=1, rate_limit=0) as server:
        yield server


@pytest.mark.above_store
def test_a_slow_reader_delays_nobody_and_skips_to_the_newest(server, long_game):
    changes = 30
    with follow(server, long_game) as slow, follow(server, long_game) as quick:
        assert quick.next_event()["id"] == "1"
        for number in range(changes):
            newest = rename(long_game, f"Us {number}")
            assert quick.next_event()["id"] == str(newest)
        stale = list(iter(lambda: int(slow.next_event()["id"]), newest))
    assert len(stale) < changes / 3


@pytest.mark.above_store
def test_a_reader_that_takes_nothing_loses_its_place(impatient, long_game):
    names = count()

    def place_after_a_change():
        rename(long_game, f"Us {next(names)}")
        return admitted(impatient, long_game)

    with until(lambda: admitted(impatient, long_game)), until(place_after_a_change) as other:
        assert other.next_event()["id"] == str(long_game.version)
    assert "Traceback" not in impatient.output


@pytest.mark.above_store
def test_a_reader_that_vanishes_loses_its_place(impatient, game):
    with until(lambda: admitted(impatient, game)) as vanished:
        assert vanished.next_event()["id"] == "1"
        lose_signal(vanished.socket)
        rename(game, "Us")  # a heartbeat would do as well, but later
        with until(lambda: admitted(impatient, game)) as other:
            assert other.next_event()["id"] == "2"
    assert "Traceback" not in impatient.output
