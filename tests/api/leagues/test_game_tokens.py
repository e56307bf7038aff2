"""Replacing a league's tokens together with those of its games."""

import pytest

from scorekeeper.service.leagues import lifecycle, token_sweeps
from tests.support.client import GameApi, ok, refused


def renew(league, role, key="k", **more):
    return ok(league.post("/tokens", {"roles": [role], "games": True, **more}, key=key))


def working(game):
    """Which of the tokens that the game began with still open it: score, watch and a seat's."""
    tokens = (game.token, game.tokens["watch"], game.tokens["seats"][3])
    return [game.get("", token=token).status_code == 200 for token in tokens]


@pytest.fixture(params=["GAMES_AT_ONCE", "BYTES_AT_ONCE"])
def small_turns(monkeypatch, request):
    monkeypatch.setattr(token_sweeps, request.param, 1)
    monkeypatch.setattr(token_sweeps, "NUMBERS_AT_ONCE", 2)


def test_the_old_scorer_is_shut_out_of_every_game_and_its_rematches(api, league, small_turns):
    first, outside, brought = league.start(), api.game(), api.game()
    for _ in range(3):
        league.report("Aces 500, Kings 0")
    again = GameApi(api, ok(first.post("/rematch", {"carry_links": True}), 201))
    ok(league.post("/games", {"game_id": brought.id, "game_token": brought.token}), 201)
    renew(league, "score", games=False, key="first")
    assert all(working(first))
    tokens = renew(league, "score")
    assert not any(working(first) + working(again) + working(brought))
    assert all(working(outside))
    refused(again.post("/rematch"), 401, "unauthorized")
    fresh = ok(again.get("/tokens", token=tokens["score"]))["score"]
    later = GameApi(api, ok(again.post("/rematch", token=fresh), 201))
    assert renew(league, "score") == tokens
    assert all(working(later))
    assert league.games()[0]["id"] == later.id


def test_a_watcher_could_reach_only_the_games_watch_tokens(league):
    game = league.start()
    renew(league, "watch")
    assert working(game) == [True, False, True]


def test_what_a_crash_leaves_undone_is_finished_later(league, backend, small_turns, monkeypatch):
    old, new = league.start(), league.start()
    monkeypatch.setattr(lifecycle, "finish_sweep", lambda *_: None)
    renew(league, "score")
    renew(league, "watch", key="second")
    assert (all(working(old)), any(working(new))) == (True, False)
    ok(old.post("/rematch"), 201)
    assert len(league.games()) == 2
    token_sweeps.finish_sweeps(backend)
    assert not any(working(old))


def test_a_game_has_no_games(game):
    refused(
        game.post("/tokens", {"roles": ["watch"], "games": True}, key="k"), 400, "invalid_request"
    )
