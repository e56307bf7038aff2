import pytest

from tests.support.client import ok, refused
from tests.support.leagues import final


def names(league, path):
    return [member["name"] for member in ok(league.get(path))["items"]]


@pytest.mark.parametrize("again", ["renée o'neil", " Renée  O\u2019Neil ", "Rene\u0301eO'Neil"])
def test_a_name_is_taken_however_it_is_typed(league, again):
    first = league.add("players", "Renée O'Neil")
    assert (
        refused(league.post("/players", {"name": again}), 409, "name_taken")["player_id"] == first
    )


@pytest.mark.parametrize("name", ["", "  ", "\u200b", "a\x00", "x" * 500])
def test_an_unusable_name_is_refused(league, name):
    refused(league.post("/players", {"name": name}), 422, "invalid_text")


def test_a_rename_follows_every_result_and_frees_the_old_name(league):
    league.report("Ada+Cy 500, Ben+Di 100")
    ada = f"/players/{league.ids()['Ada']}"
    refused(league.patch(ada, {"name": "ben"}), 409, "name_taken")
    ok(league.patch(ada, {"name": "ADA"}))
    ok(league.patch(ada, {**ok(league.get(ada)), "name": "Zoe"}))
    assert league.history()[-1]["text"] == "ADA is now called Zoe."
    league.report("Ada+Cy 0, Ben+Di 500")
    assert league.records() == ["Cy & Zoe 1-0", "Ben & Di 1-1", "Ada & Cy 0-1"]


def test_the_retired_keep_their_results_and_start_no_game(league):
    league.report("Aces 500, Kings 100")
    aces = f"/teams/{league.ids('teams')['Aces']}"
    ok(league.patch(aces, {"retired": True}))
    assert (names(league, "/teams?retired=true"), names(league, "/teams?retired=false")) == (
        ["Aces"],
        ["Kings"],
    )
    assert league.records() == ["Aces 1-0", "Kings 0-1"]
    refused(league.post("/games", final("Aces 500, Kings 100")), 409, "retired")
    ok(league.patch(aces, {"retired": False}))
    league.report("Aces 500, Kings 100")


def test_a_pair_that_becomes_a_team_brings_its_games_along(league):
    league.report("Ada+Cy 500, Ben+Di 100")
    pair = league.rows()[0]["player_ids"]
    team = league.add("teams", player_ids=pair)
    assert (league.rows()[0]["team_id"], league.stats("Ada & Cy", "teams")["wins"]) == (team, 1)
    refused(league.post("/teams", {"player_ids": pair[::-1]}), 409, "name_taken")
    league.add("teams", player_ids=league.rows()[1]["player_ids"])
    ok(league.patch(f"/teams/{team}", {"name": "Aces"}))
    assert league.records() == ["Aces 1-0", "Ben & Di 0-1"]
    assert ok(league.patch(f"/teams/{team}", {"name": ""}))["name"] == "Ada & Cy"


def test_a_pair_typed_as_the_standings_show_it_is_that_pair(league):
    league.report("Ada+Cy 500, Ben+Di 100")
    league.report("cy&ada 500, Ben & Jerry 100")
    assert league.records() == ["Ada & Cy 2-0", "Ben & Di 0-1", "Ben & Jerry 0-1"]
    assert (list(league.ids("teams")), league.stats("Ada")["wins"]) == (["Ben & Jerry"], 2)


def test_a_teams_new_player_does_not_inherit_the_old_ones_games(league):
    ada, cy, eve = (league.add("players", name) for name in ("Ada", "Cy", "Eve"))
    aces = league.add("teams", "Aces", player_ids=[ada, cy])
    league.report("Aces 500, Kings 100")
    ok(league.patch(f"/teams/{aces}", {"player_ids": [ada, eve]}))
    league.report("Aces 100, Kings 500")
    assert league.records("by=player") == ["Cy 1-0", "Ada 1-1", "Eve 0-1"]


def test_a_pair_listed_by_two_teams_is_never_on_both_sides(league):
    four = [league.add("players", name) for name in ("Ada", "Cy", "Ben", "Di")]
    league.add("teams", "Family", player_ids=four)
    league.report("Ada+Cy 500, Ben+Di 100")
    assert league.records() == ["Family 1-0", "Ben & Di 0-1"]


def test_an_unsound_team_is_refused(league):
    ada = league.add("players", "Ada")
    refused(league.post("/teams", {}), 422, "invalid_text")
    refused(league.post("/teams", {"name": "A", "player_ids": [ada, ada]}), 422, "listed_twice")
    refused(league.post("/teams", {"name": "A", "player_ids": ["p0"]}), 422, "not_on_roster")
    refused(league.post("/teams", {"name": "A", "player_ids": [ada] * 21}), 422, "out_of_range")
    refused(league.get(f"/teams/{ada}"), 404, "not_found")
    assert names(league, "/teams") == []


def test_a_retry_adds_one_player(league):
    first = ok(league.post("/players", {"name": "Ada"}, key="k"), 201)
    assert ok(league.post("/players", {"name": "Ada"}, key="k")) == first
    refused(league.post("/players", {"name": "Ben"}, key="k"), 422, "idempotency_key_reused")


def test_the_roster_comes_in_pages_in_the_order_of_joining(league):
    for name in "CAB":
        league.add("players", name)
    first = ok(league.get("/players?limit=2"))
    assert [player["name"] for player in first["items"]] == ["C", "A"]
    assert names(league, f"/players?limit=2&cursor={first['next']}") == ["B"]
