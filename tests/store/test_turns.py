"""How a long request and the connections to PostgreSQL leave room for other requests."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from scorekeeper.service import slow_work
from scorekeeper.store.database import MAX_KEPT_BUFFER_BYTES, note_size


class Clock:
    now = 100.0

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


@pytest.mark.parametrize(
    ("turn", "write_lasts", "rest"), [(8, 0, 0), (8, 3, 3), (8, 1_000, 8), (500, 1_000, 20)]
)
def test_a_long_request_rests_for_a_write_as_long_as_its_own_turn_lasted(
    monkeypatch, turn, write_lasts, rest
):
    monkeypatch.setattr(slow_work, "time", clock := Clock())
    monkeypatch.setattr(slow_work, "_turn_ends", 0.0)
    slow_work.begin_turn(slow_work.LATER_TURN_SECONDS)
    clock.sleep(turn / 1000)
    paused = clock.now
    slow_work.take_turns(lambda: clock.now < paused + write_lasts / 1000)
    assert clock.now - paused == pytest.approx(rest / 1000, abs=1e-4)


def test_a_write_to_postgresql_is_seen_by_every_request_but_its_own(backend):
    database = backend.database
    with ThreadPoolExecutor(1) as other:
        with database.writing() as connection:
            assert not database.is_another_writing()
            is_seen = other.submit(database.is_another_writing).result()
            assert is_seen == (connection.dialect.name == "postgresql")
        assert not other.submit(database.is_another_writing).result()


@pytest.mark.parametrize("lend", ["reading", "snapshot", "writing"])
def test_a_connection_to_postgresql_is_closed_once_it_has_carried_a_large_value(backend, lend):
    for size in (MAX_KEPT_BUFFER_BYTES, MAX_KEPT_BUFFER_BYTES + 1):
        with getattr(backend.database, lend)() as connection:
            driver, name = connection.connection.dbapi_connection, connection.dialect.name
            note_size(connection, size)
        is_closed = getattr(driver, "closed", False)
        assert is_closed == (name == "postgresql" and size > MAX_KEPT_BUFFER_BYTES)
