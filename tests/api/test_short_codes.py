"""Short codes for games and leagues, and the limits on wrong ones."""

import re
from datetime import datetime, timedelta

import pytest
from sqlalchemy import select

from scorekeeper.service import short_codes
from scorekeeper.store.tables import short_codes as stored
from tests.support.client import ok, refused
from tests.support.leagues import LeagueApi


def code_for(resource, role, token=None, **more):
    made = resource.post("/codes", {"role": role, **more}, token=token or resource.token)
    return ok(made, 201)["code"]


def join(api, code, address="192.0.2.1"):
    return api.post("/v1/join", {"code": code}, environ_base={"REMOTE_ADDR": address})


@pytest.fixture
def later(monkeypatch):
    """Stops the codes' clock, and returns the function that moves it on."""
    moment = [short_codes.now()]
    monkeypatch.setattr(short_codes, "now", lambda: moment[-1])
    return lambda **span: moment.append(moment[-1] + timedelta(**span))


def test_a_code_gives_its_token_to_many_for_fifteen_minutes(api, game, later):
    made = ok(game.post("/codes", {"role": "seat", "seat": 2}, key="k"), 201)
    code = made["code"]
    assert re.fullmatch("[2-9A-Z]{6}", code)
    assert datetime.fromisoformat(made["expires_at"]) == short_codes.now() + timedelta(minutes=15)
    assert game.post("/codes", {"role": "seat", "seat": 2}, key="k").json == made
    later(seconds=899)
    for typed in (code, f" {code[:3].lower()} {code[3:]}\n", "-".join(code)):
        joined = ok(join(api, typed))
        assert joined == {"game_id": game.id, "role": "seat", "seat": 2, "token": joined["token"]}
        assert joined["token"] == game.tokens["seats"][2]
    later(seconds=1)
    wrong = (code, "222222", "", "\0", "\ud800", "é" * 999)
    assert len({str(refused(join(api, typed), 404, "not_found")) for typed in wrong}) == 1


def test_no_two_characters_of_a_code_look_alike_and_the_other_one_is_understood(
    api, game, monkeypatch
):
    assert not set(short_codes.ALPHABET) & set("01OILBGSUZ")
    characters = iter("8652VA")
    monkeypatch.setattr(short_codes.secrets, "choice", lambda _: next(characters))
    code_for(game, "watch")
    assert ok(join(api, "bgs zua"))["token"] == game.tokens["watch"]


def test_a_code_gives_no_more_than_its_maker_has(api, game):
    watch, seat = game.tokens["watch"], game.tokens["seats"][1]
    for token, body in (
        (watch, {"role": "score"}),
        (watch, {"role": "seat", "seat": 0}),
        (seat, {"role": "score"}),
        (seat, {"role": "seat", "seat": 0}),
    ):
        refused(game.post("/codes", body, token=token), 403, "forbidden")
    assert ok(join(api, code_for(game, "seat", seat, seat=1)))["token"] == seat
    assert ok(join(api, code_for(game, "watch", seat)))["token"] == watch
    for body in ({"role": "seat"}, {"role": "watch", "seat": 0}):
        refused(game.post("/codes", body), 400, "invalid_request")
    for body in ({"role": "admin"}, {"role": "seat", "seat": 4}):
        refused(game.post("/codes", body), 422, "out_of_range")


def test_a_leagues_code_watches_or_scores_and_never_organises(api):
    league = LeagueApi(api)
    for role in ("watch", "score"):
        expected = {"league_id": league.id, "role": role, "token": league.tokens[role]}
        assert ok(join(api, code_for(league, role))) == expected
    refused(league.post("/codes", {"role": "admin"}), 422, "out_of_range")
    refused(
        league.post("/codes", {"role": "score"}, token=league.tokens["watch"]), 403, "forbidden"
    )
    code = code_for(league, "watch")
    ok(league.delete(""), 204)
    refused(join(api, code), 404, "not_found")


def test_a_code_ends_with_its_roles_token_or_its_makers(api, backend):
    league = LeagueApi(api)
    game = league.start()
    codes = {
        "role": code_for(game, "watch"),
        "maker": code_for(game, "score", league.tokens["score"]),
        "neither": code_for(game, "score"),
    }
    with backend.database.reading() as connection:
        rows = str(connection.execute(select(stored)).all())
    assert not any(
        t in rows or t.encode().hex() in rows for t in (game.token, league.tokens["score"])
    )
    ok(game.post("/tokens", {"roles": ["watch"]}, key="k"))
    ok(league.post("/tokens", {"roles": ["score"]}, key="k"))
    statuses = {why: join(api, code).status_code for why, code in codes.items()}
    assert statuses == {"role": 404, "maker": 404, "neither": 200}


def test_one_role_cannot_use_up_anothers_codes(game, monkeypatch, later):
    monkeypatch.setattr(short_codes, "MAX_LIVE_CODES", 1)
    watch = game.tokens["watch"]
    code_for(game, "watch", watch)
    refused(game.post("/codes", {"role": "watch"}, token=watch), 429, "rate_limited")
    code_for(game, "watch")
    later(minutes=15)
    code_for(game, "watch", watch)


def test_wrong_codes_are_counted_by_network_and_in_all_across_workers(
    make_api, new_database, monkeypatch, later
):
    assert (short_codes.MAX_WRONG_FROM_ADDRESS, short_codes.MAX_WRONG_IN_ALL) == (100, 5_000)
    monkeypatch.setattr(short_codes, "MAX_WRONG_FROM_ADDRESS", 2)
    monkeypatch.setattr(short_codes, "MAX_WRONG_IN_ALL", 5)
    url = new_database()
    one, other = make_api(url), make_api(url)
    game = one.game()
    code = code_for(game, "watch")
    for first, second in (
        ("2001:db8::1", "[2001:db8::ffff]:443"),
        ("192.0.2.7:5000", "::ffff:192.0.2.7"),
    ):
        for _ in range(3):
            ok(join(one, code, first))
        refused(join(one, "wrong", first), 404, "not_found")
        refused(join(other, "wrong", second), 404, "not_found")
        later(minutes=1)
        limited = join(one, code, second)
        refused(limited, 429, "rate_limited")
        assert limited.headers["Retry-After"] == str(14 * 60)
        ok(join(one, code, "2001:db8:0:1::1"))
    refused(join(one, "wrong", ""), 404, "not_found")
    refused(join(other, code, "192.0.2.99"), 429, "rate_limited")
    game.read()
    later(minutes=13)
    ok(join(one, code_for(game, "watch"), "2001:db8::1"))
