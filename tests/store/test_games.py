import pytest

from scorekeeper.store.games import update_game
from tests.support.client import ok, seats, totals
from tests.support.faults import Faults


@pytest.fixture
def watched(make_api):
    api = make_api()
    return api, Faults(api.app.extensions["scorekeeper"].database.engine)


@pytest.fixture
def game(watched):
    return watched[0].game()


@pytest.fixture
def statements(watched):
    return watched[1].watching


def test_a_read_is_one_query(game, statements):
    game.play(1, "3 3 3 3", "4 3 3 3")
    with statements() as sent:
        ok(game.get(""))
    assert len(sent) == 1


def test_a_write_does_not_read_the_log(game, statements):
    game.play(1, "3 3 3 3", "4 3 3 3")
    with statements() as sent:
        game.play(2, "3 3 3 3", "4 3 3 3")
    assert [s.split()[0] for s in sent if "events" in s] == ["INSERT"]


@pytest.fixture
def cached_by_another_release(game, backend):
    before = game.play(1, "3 3 3 3", "4 3 3 3")
    with backend.database.writing() as connection:
        update_game(connection, game.id, cache_format=0, state=b"?", document=b"?")
    return before


def test_a_stale_cache_is_rebuilt_once_by_a_read(game, statements, cached_by_another_release):
    assert game.read() == cached_by_another_release
    with statements() as sent:
        game.read()
    assert len(sent) == 1


def test_a_stale_cache_is_rebuilt_by_a_write(game, cached_by_another_release):
    assert totals(ok(game.put("/hands/2", seats("3 3 3 3", "4 3 3 3")))) == [122, 120]
