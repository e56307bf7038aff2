import gzip
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select

from scorekeeper.store.games import game_of, update_game, whole_row, wrong_column
from scorekeeper.store.tables import events, games
from tests.support.client import ok, seats, totals
from tests.support.faults import Faults
from tests.support.leagues import LeagueApi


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
    game.read()  # the first also opens a connection
    with statements() as sent:
        ok(game.get(""))
    assert len(sent) == 1


def test_a_write_does_not_read_the_log(game, statements):
    game.play(1, "3 3 3 3", "4 3 3 3")
    with statements() as sent:
        game.play(2, "3 3 3 3", "4 3 3 3")
    assert not any("FROM events" in statement for statement in sent)
    assert sum(statement.startswith("SELECT") for statement in sent) == 1


@pytest.fixture
def overtaken(game, monkeypatch):
    """Make something happen after the next write is decided, and before it is saved."""
    database = game.app.extensions["scorekeeper"].database
    save = database.save_if_unchanged

    def arrange(happen):
        def save_late(values):
            monkeypatch.setattr(database, "save_if_unchanged", save)
            with ThreadPoolExecutor(1) as thread:
                thread.submit(happen).result()
            return save(values)

        monkeypatch.setattr(database, "save_if_unchanged", save_late)

    return arrange


def test_a_write_that_another_overtakes_is_decided_again(game, overtaken):
    overtaken(lambda: ok(game.put("/hands/1/bids/0", {"bid": 4})))
    after = ok(game.put("/hands/1/bids/1", {"bid": 2}))
    assert [seat.get("bid") for seat in after["hands"][0]["seats"]] == [4, 2, None, None]
    assert (after["version"], game.read()) == (3, after)


def test_a_write_whose_token_is_replaced_meanwhile_is_refused(game, overtaken):
    overtaken(lambda: ok(game.post("/tokens", {"roles": ["seats[0]"]}, key="rotation")))
    answer = game.put("/hands/1/bids/0", {"bid": 4}, token=game.tokens["seats"][0])
    assert (answer.status_code, game.read()["hands"]) == (401, [])


def test_a_write_whose_key_is_taken_meanwhile_is_refused(game, overtaken):
    ok(game.put("/hands/1/bids/0", {"bid": 4}))
    overtaken(lambda: ok(game.put("/hands/1/bids/0", {"bid": 4}, key="k")))  # changes nothing
    answer = game.put("/hands/1/bids/1", {"bid": 2}, key="k")
    assert (answer.json["code"], game.read()["version"]) == ("idempotency_key_reused", 2)


def test_a_write_to_a_game_that_joins_a_league_meanwhile_reaches_the_league(game, overtaken):
    league = LeagueApi(game.api)
    overtaken(
        lambda: ok(league.post("/games", {"game_id": game.id, "game_token": game.token}), 201)
    )
    game.play(1, "3 3 3 3", "4 3 3 3")
    [listed] = league.games()
    assert [side["total"] for side in listed["sides"]] == [61, 60]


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


def test_new_rows_are_ordinary_gzip_and_plain_rows_are_read_beside_them(game, backend):
    before = game.play(1, "3 3 3 3", "4 3 3 3")
    with backend.database.writing() as connection:
        row = whole_row(connection, game.id)
        plain = {name: gzip.decompress(getattr(row, name)) for name in ("document", "state")}
        update_game(connection, game.id, **plain)
        second = (events.c.game_id == game.id) & (events.c.version == 2)
        change = gzip.decompress(connection.scalar(select(events.c.gzipped_change).where(second)))
        connection.execute(
            events.update().where(second).values(change=change.decode(), gzipped_change=None)
        )
        assert wrong_column(whole_row(connection, game.id), game_of(connection, row)) is None
    assert game.read() == before == json.loads(plain["document"])
    assert ok(game.undo())["hands"] == []
    assert len(ok(game.get("/events"))["items"]) == 3


def test_verify_finds_one_wrong_bit_in_a_gzipped_value(make_api, new_database, command):
    url = new_database()
    game = make_api(url).game()

    def flip_a_bit(column):
        with game.app.extensions["scorekeeper"].database.writing() as connection:
            value = bytearray(connection.scalar(select(column)))
            value[40] ^= 1
            connection.execute(column.table.update().values({column: bytes(value)}))

    flip_a_bit(games.c.document)
    assert "its stored document" in command(url, "verify", fails=True)
    assert "rebuilt" in command(url, "verify", "--repair")
    flip_a_bit(events.c.gzipped_change)
    assert "an event cannot be read" in command(url, "verify", "--repair", fails=True)
