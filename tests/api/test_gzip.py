"""Which answers are gzipped, and what their headers say."""

import gzip
import uuid

import pytest

from scorekeeper.api import responses
from scorekeeper.common import gzipped, pacing
from tests.support.client import ok, players, seats
from tests.support.contract import json_of
from tests.support.leagues import LeagueApi

GZIP = {"Accept-Encoding": "gzip, deflate, br"}


def is_gzipped(response):
    return response.content_encoding == "gzip"


def test_a_gzipped_answer_is_the_plain_one_with_the_same_etag(api, game):
    written = game.put("/hands/1", seats("3 3 3 3", "4 3 3 3"), headers=GZIP)
    assert gzip.decompress(written.data) == game.get("").data
    for path in ("", "?since=1", "/events", "/hands/1"):
        plain, small = game.get(path), game.get(path, headers=GZIP)
        assert (is_gzipped(small), is_gzipped(plain)) == (True, False)
        assert gzip.decompress(small.data) == plain.data
        assert small.content_length == len(small.data) < len(plain.data)
        assert small.headers.get("ETag") == plain.headers.get("ETag")
        for each in (plain, small):
            assert "Accept-Encoding" in each.headers.getlist("Vary")
    unchanged = game.get("", headers=GZIP | {"If-None-Match": written.headers["ETag"]})
    assert (unchanged.status_code, is_gzipped(unchanged)) == (304, False)
    assert "Accept-Encoding" in unchanged.headers.getlist("Vary")
    assert is_gzipped(api.post("/v1/score", {"players": players()}, headers=GZIP))


@pytest.mark.parametrize(
    ("header", "expected"),
    [("GZIP", True), ("*", True), ("br;q=1, gzip;q=0.5", True), ("gzip;q=0", False),
     ("gzip;q=0, *", False), ("identity", False), ("br", False), ("", False), (";;,=", False)],
)  # fmt: skip
def test_gzip_goes_only_to_a_client_that_takes_it(game, header, expected):
    answer = game.get("", headers={"Accept-Encoding": header})
    assert is_gzipped(answer) == expected
    assert json_of(answer)["id"] == game.id


def test_a_long_refusal_is_gzipped_and_a_short_answer_is_not(game):
    game.play(1, "3 3 3 3", "4 3 3 3")
    clash = game.put("/hands/1", seats("4 3 3 3"), headers=GZIP)
    assert (is_gzipped(clash), json_of(clash)["code"]) == (True, "hand_conflict")
    assert not is_gzipped(game.get("/hands/9", headers=GZIP))


def test_no_answer_with_a_token_or_a_code_is_gzipped(api, game):
    """`check_answer` also makes sure that every such answer, in any test, says no-store."""
    league, key = LeagueApi(api), str(uuid.uuid4())
    code = game.post("/codes", {"role": "watch"}, headers=GZIP)
    answers = [
        code,
        api.post("/v1/join", {"code": ok(code, 201)["code"]}, headers=GZIP),
        api.post("/v1/games", {"players": players()}, key=key, headers=GZIP),
        api.post("/v1/games", {"players": players()}, key=key, headers=GZIP),
        game.get("/tokens", headers=GZIP),
        game.post("/rematch", {"carry_links": True}, headers=GZIP),
        game.get("/rematch", headers=GZIP),
        league.get("/tokens", headers=GZIP),
    ]
    assert [(a.status_code < 300, is_gzipped(a)) for a in answers] == [(True, False)] * 8


def test_a_token_is_not_gzipped_even_if_its_route_forgets_to_say_so(game):
    body = b'{"padding":"%s","token":"%s"}' % (b"x" * 300, game.token.encode())
    assert responses.compress_if_accepted(body, "gzip") == (body, [responses.VARY])


def test_a_large_answer_is_gzipped_with_pauses_and_a_large_row_is_left_plain(monkeypatch):
    pauses, large = [], b"[%s0]" % (b"123456789," * 100_000)
    monkeypatch.setattr(pacing, "_step_aside", lambda: pauses.append(1))
    assert gzip.decompress(responses.compress_if_accepted(large, "gzip")[0]) == large
    assert len(pauses) >= len(large) // gzipped.PIECE_BYTES
    assert gzipped.pack(large) == gzipped.unpack(large) == large
