"""Five and six players, and a table's own bonuses, through every part of the API."""

import csv
import io
from uuid import uuid4
from xml.etree import ElementTree

import pytest

from tests.support import notation
from tests.support.client import GameApi, ok
from tests.support.leagues import LeagueApi, final, restored

BEMO = [{"name": 'Bemo; "big"=1', "made": 60, "missed": 40}]
HANDS = {
    "variant=five_player": "2/3 2/2 nil/0 3/2 3/3",
    "variant=six_player_pairs": "3/4 2/2 nil/1 3/3 4/3 4/4",
    "variant=six_player_trios": "nil/0 3/3 nil/2 3/3 5/6 3/3",
    "variant=six_player_trios bidding=side identical_cards=earlier": "sides 8/9 8/8",
    "variant=six_player_solo decks=1": "1/2 1/1 2/1 nil/0 2/2 1/2",
    "kitty=dealer top_trumps=BJ,LJ renege_penalty=give_three_tricks": "sides 6/7 7/6;renege side=0",
}


def new_game(api, settings):
    body = notation.game(HANDS[settings], **notation.settings(settings), bonuses=BEMO, max_hands=1)
    bonus = {"kind": "bonus", "name": BEMO[0]["name"], "side": 1, "made": False}
    body["hands"][0].setdefault("rulings", []).append(bonus)
    return ok(api.post("/v1/games", body), 201)


def test_the_sixth_seat_has_a_token_that_bids_for_it_alone(api):
    created = ok(api.post("/v1/games", notation.game(variant="six_player_pairs")), 201)
    path, tokens = f"/v1/games/{created['id']}/hands/1/bids", created["tokens"]["seats"]
    assert len(set(tokens)) == 6
    assert api.put(f"{path}/4", {"bid": 2}, token=tokens[5]).status_code == 403
    assert ok(api.put(f"{path}/5", {"bid": 2}, token=tokens[5]))["hands"][0]["seats"][5]["bid"] == 2
    renewed = ok(GameApi(api, created).post("/tokens", {"roles": ["seats[5]"]}, key=str(uuid4())))
    assert renewed["seats"][5] != tokens[5]
    assert api.put(f"{path}/5", {"bid": 2}, token=tokens[5]).status_code == 401


def test_a_chart_tells_six_lines_apart(api):
    chart = GameApi(api, new_game(api, "variant=six_player_solo decks=1")).get("/chart.svg")
    paths = ElementTree.fromstring(chart.data).iter("{http://www.w3.org/2000/svg}path")
    lines = {(p.get("stroke"), p.get("stroke-dasharray")) for p in paths if p.get("stroke-width")}
    assert len({colour for colour, _ in lines}) == len({dashes for _, dashes in lines}) == 6


@pytest.mark.parametrize("settings", HANDS)
def test_a_score_sheet_comes_back_as_the_same_game(api, settings):
    created, league = new_game(api, settings), LeagueApi(api)
    league.load(GameApi(api, created).get("/export.csv").data)
    [listed] = league.games()
    imported = ok(api.get(f"/v1/games/{listed['id']}", token=league.tokens["admin"]))
    for field in ("variant", "rules", "players", "sides", "hands", "outcome"):
        assert imported.get(field) == created.get(field), field


def test_a_league_counts_five_and_six_and_its_exports_come_back(api):
    league = LeagueApi(api)
    league.report("Ada+ 500, Ben+ 400, Cy+ 300, Di+ 200, Ed+ 100")
    league.report("Ada+Di 100, Ben+Ed 510, Cy+Flo 90")
    league.report("Ada+Cy+Ed 520, Ben+Di+Flo 300")
    ok(
        league.post("/games", {"sides": final("Ed & Cy & Ada 200, Ben & Di & Flo 500")["sides"]}),
        201,
    )
    wins = {row["name"]: (row["wins"], row["losses"]) for row in league.rows("by=player")}
    assert wins == {
        "Ada": (2, 2), "Ben": (2, 2), "Cy": (1, 3), "Di": (1, 3), "Ed": (2, 2), "Flo": (1, 2),
    }  # fmt: skip
    assert "Ada & Cy & Ed 1-1" in league.records("by=team")
    sheet = league.get("/games.csv").data
    assert "Team 2 Player 3" in next(csv.reader(io.StringIO(sheet.decode("utf-8-sig"))))
    other = LeagueApi(api)
    other.load(sheet)
    assert other.records("by=player") == league.records("by=player")


def test_teams_of_three_sit_down_as_trios_under_the_leagues_rules(api):
    league = LeagueApi(api, rules={"bonuses": [{"name": "Bemo", "made": 60}], "decks": 1})
    players = [league.add("players", name) for name in notation.NAMES]
    teams = [league.add("teams", name, player_ids=players[at::2]) for at, name in enumerate("AB")]
    body = {"variant": "six_player_trios", "sides": [{"team_id": team} for team in teams]}
    by_team = ok(league.post("/games", body), 201)
    by_player = ok(
        league.post("/games", {"sides": [{"player_ids": players[at::2]} for at in (0, 1)]}), 201
    )
    for game in (by_team, by_player):
        assert [player["name"] for player in game["players"]] == list(notation.NAMES)
        assert (game["variant"], game["tricks_per_hand"]) == ("six_player_trios", 8)
        assert game["rules"]["bonuses"] == [{"name": "Bemo", "made": 60, "missed": 0}]


def test_statistics_count_a_double_nil_as_two_nils_and_a_failed_nil_as_no_missed_contract(api):
    league = LeagueApi(api)
    rules = {"double_nil_points": 300, "failed_nil_is_set": True, "max_hands": 2}
    hands = [notation.hand(hand) for hand in ("nil/0 5/6 nil/0 6/7", "nil/1 4/4 4/4 4/4")]
    league.start(rules=rules, hands=hands)
    ada, cy = league.stats("Ada"), league.stats("Cy")
    assert [(s["nils"]["made"], s["nils"]["failed"]) for s in (ada, cy)] == [(1, 1), (1, 0)]
    assert ada["contracts"]["set"] == 0


def test_a_leagues_export_keeps_two_decks_and_a_bonus(api):
    league = LeagueApi(api, rules={"bonuses": BEMO})
    game = league.start(*notation.NAMES, hands=[notation.hand("3 3 3 3 2 2")])
    ok(game.put("/hands/1/tricks/1", {"cards": ["5H", "KH", "5H", "2H", "KH", "9H"]}))
    before = ok(
        game.put("/hands/1/rulings/1", {"kind": "bonus", "name": BEMO[0]["name"], "side": 2})
    )
    copy = restored(api, league.get("/export").data)
    after = ok(api.get(f"/v1/games/{copy.games()[0]['id']}", token=copy.tokens["admin"]))
    assert [side["total"] for side in after["sides"]] == [0, 0, 60]
    assert all(after[field] == before[field] for field in ("rules", "hands", "next"))
