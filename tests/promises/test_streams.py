"""Following a game or a league live. `api` writes from another process than the server's."""

from contextlib import ExitStack, closing

import pytest

from scorekeeper.service import streams
from tests.support.client import ok, refused, totals
from tests.support.leagues import FIRST_SIDE_WINS, LeagueApi
from tests.support.phones import EVEN_HAND, admitted, follow, rename, through, together, unavailable
from tests.support.server import Server, until


def versions_until(last, stream):
    seen = [int(stream.next_event()["id"])]
    while seen[-1] < last:
        seen.append(int(stream.next_event()["id"]))
    return seen


def test_a_write_on_one_worker_reaches_the_streams_of_every_worker(server, game):
    with ExitStack() as stack:
        # The kernel shares out connections by a hash, so 20 all but surely reach both workers.
        phones = [stack.enter_context(follow(server, game)) for _ in range(20)]
        assert {phone.next_event()["id"] for phone in phones} == {"1"}
        for number in (1, 2, 3):
            written = ok(through(server, game).put(f"/hands/{number}", EVEN_HAND))
            assert [phone.next_event()["data"] for phone in phones] == [written] * 20


def test_streams_opened_amid_writes_never_go_back_and_reach_the_last(server, game):
    def act(phone):
        if phone % 2:
            return [rename(through(server, game), f"Us {phone} {n}") for n in range(5)]
        with follow(server, game) as stream:
            return versions_until(1 + 8 * 5, stream)

    for versions in together(16, act):
        assert versions == sorted(set(versions))


def test_a_new_stream_starts_no_earlier_than_a_write_just_acknowledged(server, game):
    with follow(server, game), follow(server, game), follow(server, game):
        for number in range(10):
            version = rename(game, f"Us {number}")
            with follow(server, game) as stream:
                assert stream.next_event()["id"] == str(version)


@pytest.mark.parametrize("seen", ["1", "99", "", "-3", "soon", "9" * 40])
def test_a_reader_that_missed_something_gets_the_newest_at_once(server, game, seen):
    for number in (1, 2):
        ok(game.put(f"/hands/{number}", EVEN_HAND))
    with follow(server, game, headers={"Last-Event-ID": seen}) as stream:
        event = stream.next_event()
    assert (event["id"], totals(event["data"])) == ("3", [140, 120])


def test_a_reader_that_is_up_to_date_gets_only_heartbeats_until_a_change(game, monkeypatch):
    monkeypatch.setattr(streams, "HEARTBEAT_SECONDS", 0.01)
    headers = {"Authorization": f"Bearer {game.token}", "Last-Event-ID": "1"}
    with closing(game.api.client.get(f"{game.path}/stream", headers=headers)) as answer:
        sent = answer.iter_encoded()
        assert [next(sent) for _ in range(3)] == [b"retry: 2000\n\n", *[b": heartbeat\n\n"] * 2]
        ok(game.put("/hands/1", EVEN_HAND))
        assert until(lambda: next(sent).removeprefix(b": heartbeat\n\n")).startswith(
            b"event: game\nid: 2\n"
        )


def test_streams_hold_no_connection_but_the_one_listener(make_api):
    api = make_api()
    pool = api.app.extensions["scorekeeper"].database.engine.pool
    game = api.game()
    game.read()
    held_when_idle = pool.checkedout()
    with ExitStack() as stack:
        for _ in range(30):
            answer = api.client.get(f"{game.path}/stream?token={game.tokens['watch']}")
            sent = stack.enter_context(closing(answer)).iter_encoded()
            assert [next(sent)[:5] for _ in range(2)] == [b"retry", b"event"]
        assert pool.checkedout() <= held_when_idle + 1
    until(lambda: pool.checkedout() == held_when_idle)


def test_past_the_limit_a_stream_is_refused_and_all_else_is_served(shared_url, game):
    with Server(shared_url, workers=1, max_streams=3) as server, ExitStack() as stack:
        remote = through(server, game)
        for _ in range(5):  # none of these may keep a place
            assert remote.send("HEAD", "/stream").status_code in (200, 503)
            refused(remote.get("/stream", token="wrong"), 401, "unauthorized")
        phones = [stack.enter_context(until(lambda: admitted(server, game))) for _ in range(3)]
        assert {phone.next_event()["id"] for phone in phones} == {"1"}
        unavailable(remote.get("/stream"), "too_many_streams")
        ok(remote.put("/hands/1", EVEN_HAND))
        assert {phone.next_event()["id"] for phone in phones} == {"2"}
        phones[0].close()
        with until(lambda: admitted(server, game)) as next_in_line:
            assert next_in_line.next_event()["id"] == "2"


def test_deleting_a_game_closes_its_streams_alone(server, api):
    deleted, kept = api.game(), api.game()
    with follow(server, deleted) as ending, follow(server, kept) as lasting:
        assert ending.next_event()["id"] == lasting.next_event()["id"] == "1"
        ok(deleted.delete(""), 204)
        assert ending.next_event() is None
        ok(kept.put("/hands/1", EVEN_HAND))
        assert lasting.next_event()["id"] == "2"
    refused(through(server, deleted).get("/stream"), 401, "unauthorized")


def test_rotating_a_seats_token_closes_that_seats_stream_alone(server, game):
    first, second = game.tokens["seats"][:2]
    with follow(server, game, first) as ending, follow(server, game, second) as lasting:
        assert ending.next_event()["id"] == lasting.next_event()["id"] == "1"
        ok(game.post("/tokens", {"roles": ["seats[0]"]}, key="k"))
        ok(game.put("/hands/1", EVEN_HAND))
        assert lasting.next_event()["id"] == "2"
        assert ending.next_event() is None


def test_a_game_that_ends_reaches_its_leagues_stream(server, api):
    league = LeagueApi(api)
    game = league.start()
    with follow(server, league) as stream:
        before = int(stream.next_event()["id"])
        game.play(1, *FIRST_SIDE_WINS)
        assert before < versions_until(league.version, stream)[-1]


def test_rotating_a_leagues_token_closes_its_streams_of_the_league_and_its_games(server, api):
    league = LeagueApi(api)
    game = league.start()
    with (
        follow(server, league) as of_league,
        follow(server, game, league.tokens["watch"]) as of_game,
        follow(server, game) as by_own_token,
    ):
        assert all(stream.next_event() for stream in (of_league, of_game, by_own_token))
        ok(league.post("/tokens", {"roles": ["watch"]}, key="k"))
        assert of_league.next_event() is of_game.next_event() is None
        game.play(1, *FIRST_SIDE_WINS)
        assert by_own_token.next_event()["id"] == "2"


def test_deleting_a_league_closes_its_streams_and_those_of_its_games(server, api):
    league = LeagueApi(api)
    game = league.start()
    with follow(server, league) as of_league, follow(server, game) as of_game:
        assert all(stream.next_event() for stream in (of_league, of_game))
        ok(league.delete(""), 204)
        assert of_league.next_event() is of_game.next_event() is None
