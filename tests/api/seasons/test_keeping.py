"""Seasons in an export."""

import json
from copy import deepcopy
from functools import reduce
from operator import getitem
from random import Random

import pytest

from tests.support.client import Within, ok, refused
from tests.support.leagues import LeagueApi, restore, restored
from tests.support.seasons import SeasonApi, busy_season, score, whole_of

TRIALS = 80


def finished(season):
    for table in season.tables("status=disputed"):
        ok(table.admin.post("/settle"))
    for table in season.tables("status=in_progress"):
        ok(table.put("/result", score(500, 0)))
    season.play()
    return season.read()


@pytest.fixture(scope="module")
def original(api):
    return busy_season(api)


def test_a_restored_season_is_the_same_and_goes_on_apart_from_its_original(api, original):
    before = whole_of(original)
    copy = SeasonApi(restored(api, original.league.get("/export").data), original.created)
    assert whole_of(copy) == before
    table = copy.table("T3 T4")
    refused(table.get("", token=original.table("T3 T4").token), 401, "unauthorized")
    ok(Within(api, f"/v1/games/{table.read()['game_id']}", table.token).get(""))
    assert finished(copy)["champion"]["name"] == "T1"
    assert whole_of(original) == before


def first_stage(export):
    return export["seasons"][0]["season"]["stages"][0]


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda e: e["games"].pop(0), "a game is missing"),
        (lambda e: e["seasons"].append(e["seasons"][0]), "two seasons have its id"),
        (lambda e: e["seasons"][0].update(id="a/b"), "its id is unfit"),
        (lambda e: first_stage(e)["field"][0].append("t0"), "not on the roster"),
        (lambda e: first_stage(e)["fixtures"][0].update(round=10**9), "does not fit its stage"),
        (lambda e: first_stage(e)["fixtures"][0].update(starts_at="2026-01-01T00:00:00"), "offset"),
        (lambda e: first_stage(e)["plan"].update(name="Other"), "no stage called"),
    ],
)
def test_a_damaged_season_is_refused_with_the_cause(api, original, edit, cause):
    edit(export := original.league.get("/export").json)
    assert cause in refused(restore(api, json.dumps(export)), 422, "invalid_export")["detail"]


def places(node, path=()):
    for key in node if isinstance(node, dict) else range(len(node)):
        yield (*path, key)
        if isinstance(node[key], dict | list):
            yield from places(node[key], (*path, key))


@pytest.mark.slow
def test_an_edited_season_is_refused_or_else_works(api, original):
    export, random, answers = original.league.get("/export").json, Random(1), set()
    others = {int: [-1, 0, 2, 3, 10**12], str: ["", "\0", "swiss", original.league.named["A1"]]}
    for *parents, key in random.sample(list(places(export["seasons"][0])), TRIALS):
        damaged = deepcopy(export)
        parent = reduce(getitem, parents, damaged["seasons"][0])
        if choices := others.get(type(parent[key])):
            parent[key] = random.choice(choices)
        else:
            del parent[key]
        reply = restore(api, json.dumps(damaged))
        answers.add(reply.status_code)
        if reply.status_code == 201:
            season = SeasonApi(LeagueApi(api, reply.json), damaged["seasons"][0])
            late = {"entrant_id": season.league.add("teams", "T6")}
            uses = [season.get("/schedule.csv"), season.post("/stages/1/enter", late)]
            assert all(use.status_code < 500 for use in uses), (*parents, key)
    assert answers == {201, 422}
