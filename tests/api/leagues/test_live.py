"""A league on a real server with two workers: its stream, and requests that race."""

from concurrent.futures import ThreadPoolExecutor

from tests.support.client import ok, seats
from tests.support.leagues import FIRST_SIDE_WINS, final


def follow(server, league):
    return server.stream(f"{league.path}/stream?token={league.tokens['watch']}")


def at_once(server, league, requests):
    """Each request is a method, a path, a body and perhaps headers."""

    def send(method, path, body, headers=()):
        whole = path if path.startswith("/v1") else league.path + path
        return server.send(method, whole, body, league.token, headers)

    with ThreadPoolExecutor(8) as pool:
        return list(pool.map(lambda request: send(*request), requests))


def statuses(replies):
    return sorted(reply.status_code for reply in replies)


def test_the_stream_tells_of_results_live_totals_and_the_roster(server, league):
    game = league.start(rules={"target": 500})
    changes = (
        lambda: league.report("Aces 500, Kings 100"),
        lambda: game.play(1, *FIRST_SIDE_WINS),
        lambda: league.add("players", "Eve"),
    )
    with follow(server, league) as stream:
        assert stream.next_event() == {"event": "league", "id": "2", "data": league.read()}
        for version, change in enumerate(changes, 3):
            change()
            assert stream.next_event()["data"]["version"] == version


def test_a_bid_alone_leaves_the_standings_current(league):
    game = league.start()
    known = {"If-None-Match": league.get("/standings").headers["ETag"]}
    game.play(1, FIRST_SIDE_WINS[0])
    assert league.get("/standings", headers=known).status_code == 304
    game.play(1, *FIRST_SIDE_WINS)
    assert league.get("/standings", headers=known).status_code == 200


def test_rotation_ends_the_streams_of_the_league_and_of_its_games(server, league):
    of_game = f"{league.start().path}/stream?token={league.tokens['watch']}"
    with follow(server, league) as first, server.stream(of_game) as second:
        assert first.next_event()
        assert second.next_event()
        ok(league.post("/tokens", {"roles": ["watch"]}, key="k"))
        assert (first.next_event(), second.next_event()) == (None, None)


def test_deletion_ends_the_stream(server, league):
    with follow(server, league) as stream:
        assert stream.next_event()
        league.delete("")
        assert stream.next_event() is None


def test_results_that_race_are_all_counted_once_by_every_worker(server, league):
    games = [league.start() for _ in range(8)]
    requests = []
    for game in games:
        requests += [("PUT", f"{game.path}/hands/1", seats(*FIRST_SIDE_WINS))] * 2
        report = ("POST", "/games", final("Aces 500, Kings 100"), {"Idempotency-Key": game.id})
        requests += [report, report, ("GET", "/standings", None), ("GET", "/ratings", None)]
    assert statuses(at_once(server, league, requests)) == [200] * 40 + [201] * 8
    for reply in at_once(server, league, [("GET", "/standings", None)] * 8):
        assert [(row["wins"], row["losses"]) for row in reply.json["rows"]] == [
            *[(8, 0)] * 2,
            *[(0, 8)] * 2,
        ]
    assert len(ok(league.get("/teams"))["items"]) == 2
    assert [event["version"] for event in league.history()] == list(range(1, 26))


def test_of_corrections_that_race_one_wins(server, league):
    path = f"/games/{league.report('Aces 500, Kings 100')['id']}"
    bodies = [{"sides": [{"final_total": total}]} for total in range(501, 507)]
    replies = at_once(server, league, [("PATCH", path, b, {"If-Match": '"1"'}) for b in bodies])
    assert statuses(replies) == [200] + [412] * 5
    (winner,) = (reply.json for reply in replies if reply.status_code == 200)
    assert league.rows()[0]["points_for"] == winner["sides"][0]["total"]


def test_two_who_are_merged_into_each_other_at_once_become_one(server, league):
    a, b = (league.add("players", name) for name in "ab")
    merges = [("POST", f"/players/{x}/merge", {"into": y}) for x, y in ((a, b), (b, a))]
    assert statuses(at_once(server, league, merges)) == [200, 200]
    assert len(league.ids()) == 1


def test_a_league_deleted_while_its_games_are_scored_leaves_none(server, league):
    games = [league.start() for _ in range(6)]
    requests = [("PUT", f"{game.path}/hands/1", seats(*FIRST_SIDE_WINS)) for game in games]
    requests.insert(3, ("DELETE", "", None))
    assert set(statuses(at_once(server, league, requests))) <= {200, 204, 401}
    assert {game.get("").status_code for game in games} == {401}
