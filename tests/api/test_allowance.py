"""SCOREKEEPER_DAILY_MEGABYTES bounds what one address can store."""

import time
from random import Random
from types import SimpleNamespace

import pytest

from scorekeeper.service import allowance
from tests.support.client import GameApi, ok, players, refused, totals
from tests.support.leagues import LeagueApi
from tests.support.phones import ENDLESS, EVEN_HAND

# Rows are compressed, so it takes notes of random text to make a game large.
NOTES = [
    {"kind": "points", "side": 0, "points": 1, "note": Random(n).randbytes(250).hex()}
    for n in range(200)
]
HANDS = [EVEN_HAND | {"rulings": NOTES[first : first + 20]} for first in range(0, 200, 20)]
LONG_GAME = {"players": players(), "rules": ENDLESS, "hands": HANDS}


@pytest.fixture
def workers(make_api, new_database):
    url = new_database()
    return [make_api(url, daily_megabytes=1, trusted_proxies=1) for _ in range(2)]


def create(api, address, body=LONG_GAME):
    return api.post("/v1/games", body, headers={"X-Forwarded-For": address})


def stored_bytes(api):
    query = """SELECT (SELECT sum(length(document) + length(state)) FROM games)
                    + (SELECT sum(length(change) + coalesce(length(gzipped_change), 0))
                       FROM events)"""
    with api.app.extensions["scorekeeper"].database.reading() as connection:
        return connection.exec_driver_sql(query).scalar() or 0


def test_an_address_is_stopped_on_every_worker_until_the_next_day(workers, monkeypatch):
    one, sizes = workers[0], [0]
    for number in range(100):
        answer = create(workers[number % 2], f"2001:db8::{number}")
        if answer.status_code != 201:
            break
        sizes.append(stored_bytes(one))
    assert "1 MB a day" in refused(answer, 429, "rate_limited")["detail"]
    assert 0 < int(answer.headers["Retry-After"]) <= 24 * 3600
    # Only the last request that was taken went past the limit, and the refused one stored nothing.
    assert sizes[-2] < 1_000_000 < sizes[-1] * 1.01
    assert stored_bytes(one) == sizes[-1]
    ok(create(one, "2001:db8:0:1::1", {"players": players()}), 201)

    tomorrow = time.time() + 24 * 3600
    monkeypatch.setattr(allowance, "time", SimpleNamespace(time=lambda: tomorrow))
    ok(create(one, "2001:db8::1", {"players": players()}), 201)


def test_every_kind_of_write_counts_and_reading_scoring_and_deleting_go_on(workers):
    api = workers[0]
    league, game = LeagueApi(api), GameApi(api, ok(api.post("/v1/games", LONG_GAME), 201))
    statuses = [game.put(f"/hands/{n}", EVEN_HAND).status_code for n in range(11, 40)]
    hands = 10 + statuses.index(429)
    writes = [{"method": "PUT", "path": f"{game.path}/hands/{hands + 1}", "body": EVEN_HAND}]
    for answer in (
        game.post("/batch", {"writes": writes}),  # as a whole, so that a phone keeps its queue
        league.post("/players", {"name": "Eve"}),
        league.post("/imports", data=b"Home,Away,Home score,Away score\nAces,Kings,500,300\n"),
    ):
        refused(answer, 429, "rate_limited")
    assert totals(game.read()) == [70 * hands + len(NOTES), 60 * hands]
    ok(api.post("/v1/score", {"players": players()}))
    assert [each.delete("").status_code for each in (game, league)] == [204, 204]
