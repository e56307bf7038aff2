"""A seeded night on which anything may be sent. The season and its league must go on agreeing."""

from random import Random

import pytest

from scorekeeper.service.verify import league_fault
from tests.support.client import Api, Within, ok, seats
from tests.support.leagues import FIRST_SIDE_WINS, SECOND_SIDE_WINS, restored
from tests.support.seasons import Club, SeasonApi, score, whole_of

FORMATS = ("rotating_partners", "round_robin", "swiss", "single_elimination", "double_elimination")
ANY = {"version": "*"}


def mishap(season, entrants, random):
    table, who = random.choice(season.tables() or [None]), {"entrant_id": random.choice(entrants)}
    ready, stage = random.choice(season.tables("status=scheduled") or [table]), random.randint(1, 2)
    if table is None:
        return season.post("/reinstate", who)
    game_id, club = table.listed.get("game_id"), season.league
    game = Within(club.api, f"/v1/games/{game_id}", club.token)
    result = score(*random.sample([500, 300, "forfeit"], 2))
    hand = seats(*random.choice((FIRST_SIDE_WINS, SECOND_SIDE_WINS)))
    swap = {"round": ready.listed["round"], "entrants": random.sample(entrants, 2)}
    steps = [
        lambda: season.post("/withdraw", {**who, "redraw": random.random() < 0.5}),
        lambda: season.post("/reinstate", who),
        lambda: season.post(f"/stages/{stage}/enter", who),
        lambda: season.post(f"/stages/{stage}/swap", swap),
        lambda: season.patch(f"/stages/{stage}", {"closed": random.random() < 0.3}),
        lambda: season.post("/resolve", {"resolution": random.choice(("keep", "replay"))}),
        lambda: season.post("/call_time"),
        lambda: ready.put("/lineups/0", {"players": [{"name": "Eve"}, {"name": "P1"}]}),
        lambda: table.post("/dispute"),
        lambda: table.admin.post("/settle", random.choice((result, {}))),
        lambda: table.admin.delete("/result", **ANY),
        lambda: table.correct(result),
        lambda: club.delete(f"/games/{game_id}"),
        lambda: game.post("/undo", **ANY),
        *[lambda: game.put("/hands/1", hand), lambda: ready.post("/start")] * 3,
        *[lambda: ready.put("/result", result)] * 10,
    ]
    return random.choice(steps)()


@pytest.mark.parametrize("seed", range(len(FORMATS)))
@pytest.mark.slow
def test_a_game_counts_in_the_league_exactly_when_it_is_a_fixtures_result(api, backend, seed):
    api, random, format = Api(api.app, checked=False), Random(seed), FORMATS[seed % len(FORMATS)]
    alone = format == FORMATS[0]
    club = Club(api, teams=0 if alone else 6, players=6 if alone else 0, rules={"target": 100})
    entrants, qualify = [*club.named.values()], {"from": "First", "top": 4}
    season = club.season(
        {"name": "First", "format": format, "entrants": entrants[:5]},
        {
            "name": "Second",
            "format": format if alone else random.choice(FORMATS[1:]),
            "qualify": qualify,
        },
    )
    for _ in range(50):
        assert mishap(season, entrants, random).status_code < 500
        results = season.fixtures("status=finished")
        assert ok(club.get("/standings"))["games"] == len(results)
    assert league_fault(backend, club.id) == ("", False)
    copy = SeasonApi(restored(api, club.get("/export").data), season.created)
    assert whole_of(copy) == whole_of(season)
