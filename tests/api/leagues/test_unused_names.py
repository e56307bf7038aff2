"""Deleting a name that nothing uses, and a team with players meeting one without."""

import json

from tests.support.client import GameApi, ok, refused
from tests.support.leagues import FIRST_SIDE_WINS, restored


def unused(league, kind="players"):
    return [member["name"] for member in ok(league.get(f"/{kind}?unused=true"))["items"]]


def test_an_unused_name_is_deleted_and_the_league_still_exports(api, league):
    ids = {name: league.add("players", name) for name in ("Ada", "Zed", "Cy")}
    team = league.add("teams", "Aces", player_ids=[ids["Ada"]])
    assert (unused(league), unused(league, "teams")) == (["Zed", "Cy"], ["Aces"])
    refused(league.delete(f"/players/{ids['Zed']}", token=league.tokens["score"]), 403, "forbidden")
    for _ in range(2):
        assert league.delete(f"/players/{ids['Zed']}", key="once").status_code == 204
    refused(league.get(f"/players/{ids['Zed']}"), 404, "not_found")
    problem = refused(league.delete(f"/players/{ids['Ada']}"), 409, "in_use")
    assert "the team Aces" in problem["detail"]
    assert league.delete(f"/teams/{team}").status_code == 204
    league.add("players", "Zed")
    assert unused(league) == ["Ada", "Cy", "Zed"]
    assert list(restored(api, league.get("/export").data).ids()) == ["Ada", "Cy", "Zed"]


def test_a_name_in_a_game_a_season_or_a_merge_stays(league):
    league.report("Aces 500, Kings 300")
    teams = league.ids("teams") | {name: league.add("teams", name) for name in "ABCD"}
    stage = {"name": "Cup", "format": "swiss", "entrants": [teams["A"], teams["B"]]}
    ok(league.post("/seasons", {"name": "Spring", "stages": [stage]}), 201)
    ok(league.post(f"/teams/{teams['C']}/merge", {"into": teams["D"]}))
    assert unused(league, "teams") == []
    for name, where in (("Aces", "the game"), ("A", "Spring"), ("C", "merge"), ("D", "merge")):
        assert where in refused(league.delete(f"/teams/{teams[name]}"), 409, "in_use")["detail"]


def test_a_typo_that_was_put_right_is_unused_and_an_undo_brings_it_back(api, league):
    game = league.start("Ada", "Ben", "Cy", "Di")
    for name in ("Aad", "Ada"):
        ok(game.patch("", {"players": [{"name": name}]}, version=game.version))
    assert unused(league) == ["Aad"]
    refused(league.delete(f"/players/{league.ids()['Ben']}"), 409, "in_use")
    typo = league.ids()["Aad"]
    assert league.delete(f"/players/{typo}").status_code == 204
    export = league.get("/export")
    assert typo not in json.dumps(export.json["games"])
    restored(api, export.data)
    ok(game.undo())
    assert ok(league.get(f"/games/{game.id}"))["players"][0]["player_id"] == league.ids()["Aad"]


def test_a_team_with_players_meets_one_without(league):
    pair = [league.add("players", name) for name in ("Ada", "Cy")]
    teams = league.add("teams", "Aces", player_ids=pair), league.add("teams", "Kings")
    body = {"sides": [{"team_id": team} for team in teams], "rules": {"target": 100}}
    game = GameApi(league.api, ok(league.post("/games", body | {"teams_alone": True}), 201))
    assert [seat["name"] for seat in game.created["players"]] == ["Ada", "Kings 1", "Cy", "Kings 2"]
    game.play(1, *FIRST_SIDE_WINS)
    body["sides"][1]["player_ids"] = pair[:1]
    body["sides"][0] = {"player_ids": pair}
    refused(league.post("/games", body | {"teams_alone": True}), 422, "side_not_named")
    assert league.records() == ["Aces 1-0", "Kings 0-1"]
    assert (list(league.ids()), league.records("by=player")) == (
        ["Ada", "Cy"],
        ["Ada 1-0", "Cy 1-0"],
    )
