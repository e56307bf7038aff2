"""A worker that follows a league change by change must agree with one that starts afresh."""

from random import Random

import pytest

from tests.support.client import seats
from tests.support.leagues import (
    FIRST_SIDE_WINS,
    SECOND_SIDE_WINS,
    LeagueApi,
    everything,
    final,
    restored,
)

PEOPLE = ("Ada", "Ben", "Cy", "Di", "Eve", "Flo", "Gus", "Hal", "Ivy")
QUESTIONS = ("/standings", "/standings?by=player&to=2025-01-05", "/ratings", "/ratings?by=team")


def any_change(rng, league, games):
    a, b, c, d = rng.sample(PEOPLE, 4)
    day = {"played_at": f"2025-01-0{rng.randint(1, 9)}T20:00:00Z"}
    game, hand = rng.choice(games), seats(*rng.choice([FIRST_SIDE_WINS, SECOND_SIDE_WINS]))
    any_game, tag = f"/games/{rng.choice(league.games())['id']}", {"headers": {"If-Match": "*"}}
    kind = rng.choice(["players", "teams"])
    one, other = rng.choices([*league.ids(kind).values(), "-"], k=2)
    pair, total = rng.sample(list(league.ids().values()), 2), rng.randint(0, 600)
    changes = [
        lambda: league.post("/games", final(f"{a}+{c} {total}, {b}+{d} 300", **day)),
        lambda: league.post("/games", final(f"{a}s {total}, {b}s 300", **day)),
        lambda: league.post("/games", final(f"{a}s forfeits, {b}s 300", **day)),
        lambda: league.patch(any_game, day, **tag),
        lambda: league.patch(any_game, {"sides": [{"final_total": total}]}, **tag),
        lambda: league.patch(any_game, {"players": [{"seat": 1, "name": a}]}, **tag),
        lambda: game.put(f"/hands/{len(game.read()['hands']) + 1}", hand),
        lambda: game.correct("/hands/1", hand),
        lambda: game.put("/hands/1/substitutions/2", {"name": a}),
        game.undo,
        lambda: league.post(f"/{kind}/{one}/merge", {"into": other}),
        lambda: league.patch(f"/{kind}/{one}", {"player_ids": pair}),
        lambda: league.patch(f"/{kind}/{one}", {"name": f"Renamed {total}"}),
        lambda: league.post("/teams", {"player_ids": pair}),
    ]
    return rng.choice(changes)()


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.slow
def test_any_changes_flow_through_to_every_table_and_survive_an_export(api, make_api, seed):
    rng, league = Random(seed), LeagueApi(api)
    games = [league.start(*rng.sample(PEOPLE, 4)) for _ in range(2)]
    for _ in range(50):
        assert any_change(rng, league, games).status_code < 500
        assert league.get(rng.choice(QUESTIONS)).status_code == 200
    fresh = LeagueApi(make_api(), league.created)
    assert [league.get(q).json for q in QUESTIONS] == [fresh.get(q).json for q in QUESTIONS]
    assert everything(restored(api, league.get("/export").data)) == everything(league)
