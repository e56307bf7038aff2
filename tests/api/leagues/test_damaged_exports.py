"""An export that was edited is refused whole, or else gives a league that works."""

import json
from copy import deepcopy
from functools import reduce
from operator import getitem
from random import Random

import pytest

from tests.support.client import refused
from tests.support.leagues import LeagueApi, busy_league, restore

TRIALS = 50
OTHERS = {
    int: [-1, 0, 1, 2, 3, 7, 10**12, 10**30],
    str: ["", "x", "\x00", "ZZ", "0AD0AD", "finished", "nil", "solo", "2025-01-01T00:00:00"],
    bool: [True, False],
}


@pytest.fixture(scope="module")
def export(api):
    return busy_league(api).get("/export").json


def paths(node, path=()):
    if isinstance(node, dict | list):
        for key in node if isinstance(node, dict) else range(len(node)):
            if key not in ("history", "rules", "figures"):
                yield (*path, key)
                yield from paths(node[key], (*path, key))


def edited(rng, export):
    export = deepcopy(export)
    *parents, key = path = rng.choice(list(paths(export)))
    parent = reduce(getitem, parents, export)
    if rng.random() < 0.3 or type(parent[key]) not in OTHERS:
        del parent[key]
    else:
        parent[key] = rng.choice(OTHERS[type(parent[key])])
    return export, path


def use(league):
    yield from (league.get(f"/{what}?by=player") for what in ("standings", "ratings", "export"))
    yield from (league.get(f"/players/{player}/stats") for player in league.ids().values())
    for game in league.games():
        yield league.patch(f"/games/{game['id']}", {"note": "Checked."})
        if game["source"] != "final_score":
            path, sent = f"/v1/games/{game['id']}", {"token": league.token}
            yield from (league.api.get(path + part, **sent) for part in ("/hands/1", "/events"))
            yield league.api.post(f"{path}/undo", headers={"If-Match": "*"}, **sent)


@pytest.mark.slow
def test_no_edit_makes_the_server_fail(api, export):
    rng, answers = Random(1), set()
    for _ in range(TRIALS):
        damaged, path = edited(rng, export)
        reply = restore(api, json.dumps(damaged))
        answers.add(reply.status_code)
        if reply.status_code == 201:
            assert all(r.status_code < 500 for r in use(LeagueApi(api, reply.json))), path
        else:
            assert reply.json["code"] == "invalid_export", path
    assert answers == {201, 422}


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda e: e["players"][0].update(merged_into=e["players"][0]["id"]), "leads nowhere"),
        (lambda e: e["players"][0].update(name="CY"), "two players have one name"),
        (lambda e: e["teams"][0].update(players=["p0"]), "an unknown player"),
        (lambda e: e["games"].reverse(), "out of order"),
        (lambda e: e["history"].reverse(), "out of order"),
        (lambda e: e["history"][0].update(season_id="\0"), "an id is unfit"),
        pytest.param(
            lambda e: e.update(games=[{}] * 250_001),
            "more than 250,000 items",
            marks=pytest.mark.slow,
        ),
        (lambda e: e.update(trophies=[]), "unknown field `trophies`"),
    ],
)
@pytest.mark.above_store
def test_a_refusal_names_the_damage(api, export, edit, cause):
    edit(damaged := deepcopy(export))
    assert cause in refused(restore(api, json.dumps(damaged)), 422, "invalid_export")["detail"]
