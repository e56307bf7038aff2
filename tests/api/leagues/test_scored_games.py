import pytest

from tests.support.client import GameApi, ok, players, refused, seats
from tests.support.leagues import FIRST_SIDE_WINS, SECOND_SIDE_WINS, LeagueApi


def test_a_game_counts_once_it_is_finished(league):
    game = league.start()
    game.play(1, "3 3 3 3", "4 3 3 3")
    assert league.rows() == []
    assert [side["total"] for side in league.games("status=in_progress")[0]["sides"]] == [61, 60]
    game.play(2, *FIRST_SIDE_WINS)
    assert league.records() == ["Ada & Cy 1-0", "Ben & Di 0-1"]
    assert league.records("by=player") == ["Ada 1-0", "Cy 1-0", "Ben 0-1", "Di 0-1"]


def test_a_corrected_hand_reaches_standings_ratings_and_statistics(league):
    game = league.start()
    game.play(1, *FIRST_SIDE_WINS)

    def shown():
        best = ok(league.get("/ratings"))["rows"][0]["name"]
        return league.records()[0], best, league.stats("Ben")["contracts"]["set"]

    assert shown() == ("Ada & Cy 1-0", "Ada", 1)
    ok(game.correct("/hands/1", seats(*SECOND_SIDE_WINS)))
    assert shown() == ("Ben & Di 1-0", "Ben", 0)
    ok(game.undo())
    assert shown() == ("Ada & Cy 1-0", "Ada", 1)
    ok(game.undo())
    assert league.rows() == ok(league.get("/ratings"))["rows"] == []
    kinds = [event["kind"].removeprefix("game_") for event in league.history()]
    assert kinds == ["created", "added", "finished", "corrected", "corrected", "reopened"]


@pytest.mark.parametrize(
    ("variant", "bids", "tricks"),
    [
        ("solo", "10 1 1 1", "10 1 1 1"),
        ("two_player", "10 3", "10 3"),
        ("three_player", "10 4 3", "10 4 3"),
        ("three_player_dummy", "10 1 1", "5 1 2 5"),
    ],
)
def test_every_variant_has_standings(league, variant, bids, tricks):
    names = ("Ada", "Ben", "Cy", "Di")[: len(bids.split())]
    league.start(*names, variant=variant).play(1, bids, tricks)
    for by in ("team", "player"):
        assert league.records(f"by={by}")[0] == "Ada 1-0"
        assert [row["losses"] for row in league.rows(f"by={by}")[1:]] == [1] * (len(names) - 1)
    assert ok(league.get("/ratings"))["rows"][0]["name"] == "Ada"


def test_teams_alone_say_who_sits_down(league):
    ada, ben, cy, di = (league.add("players", name) for name in ("Ada", "Ben", "Cy", "Di"))
    aces, kings = league.add("teams", "Aces", player_ids=[ada, cy]), league.add("teams", "Kings")
    body = {"sides": [{"team_id": aces}, {"team_id": kings}]}
    refused(league.post("/games", body), 422, "side_not_named")
    body["sides"][1]["player_ids"] = [ben, di]
    created = ok(league.post("/games", body), 201)
    assert [player["player_id"] for player in created["players"]] == [ada, ben, cy, di]
    assert [s["name"] for s in GameApi(league.api, created).read()["sides"]] == ["Aces", "Kings"]


def test_a_game_takes_the_leagues_rules_unless_it_names_a_preset(api):
    league = LeagueApi(api, rules={"target": 300, "bag_limit": 5, "double_nil": "together"})

    def rules(count=4, **fields):
        game = ok(league.post("/games", {"players": players(count), **fields}), 201)
        return game["rules"]["target"], game["rules"]["bag_limit"]

    assert rules() == rules(2) == (300, 5)
    assert rules(rules={"target": 200}) == (200, 5)
    assert rules(preset="standard") == (500, 10)


def test_league_tokens_open_the_leagues_games_and_no_other(api, league):
    game, outside = league.start(), api.game()
    hand = seats("3 3 3 3")
    ok(api.get(f"{game.path}?token={league.tokens['watch']}"))
    refused(game.put("/hands/1", hand, token=league.tokens["watch"]), 403, "forbidden")
    ok(game.put("/hands/1", hand, token=league.tokens["score"]))
    assert ok(game.get("/events"))["items"][-1]["role"] == "league_score"
    refused(outside.get("", token=league.token), 401, "unauthorized")
    refused(game.get("", token=LeagueApi(api).token), 401, "unauthorized")
    refused(league.get("", token=game.token), 401, "unauthorized")


def test_only_the_admin_changes_a_league_games_rules_by_any_road(league):
    game, rules = league.start(), {"rules": {"target": 50}}
    refused(game.patch("", rules), 403, "forbidden")
    refused(game.patch("", rules, token=league.tokens["score"], version=1), 403, "forbidden")
    batch = {"base_version": 1, "writes": [{"method": "PATCH", "path": game.path, "body": rules}]}
    assert ok(game.post("/batch", batch))["game"]["version"] == 1
    ok(game.patch("", rules, token=league.token, version=1))
    refused(game.undo(), 403, "forbidden")


def test_only_the_admin_deletes_a_league_game(league):
    game = league.start()
    game.play(1, *FIRST_SIDE_WINS)
    assert league.rows()
    for token in (game.token, league.tokens["score"]):
        refused(game.delete("", token=token), 403, "forbidden")
    ok(game.delete("", token=league.token), 204)
    assert league.rows() == league.games() == []
    assert league.history()[-1]["text"] == "A game was deleted: Ada & Cy 100, Ben & Di -40."


def test_a_locked_game_yields_only_to_the_admin(league):
    game, path = league.start(), "/games/{}"
    game.play(1, *FIRST_SIDE_WINS)
    path, score = path.format(game.id), league.tokens["score"]
    refused(league.patch(path, {"locked": True}, token=score), 403, "forbidden")
    assert ok(league.patch(path, {"locked": True}))["locked"]
    game.play(1, *FIRST_SIDE_WINS)  # a late retry is still no fault
    refused(game.undo(), 403, "game_locked")
    refused(league.patch(path, {"note": "No"}, token=score), 403, "game_locked")
    ok(game.undo(token=league.token))
    ok(league.patch(path, {"locked": False}))
    game.play(1, *SECOND_SIDE_WINS)


def test_a_substitutes_game_counts_for_the_team_and_for_the_substitute(league):
    game = league.start()
    ok(game.put("/hands/1/substitutions/0", {"name": "Eve"}))
    game.play(1, *FIRST_SIDE_WINS)
    assert league.records()[0] == "Ada & Cy 1-0"
    assert league.records("by=player") == ["Cy 1-0", "Eve 1-0", "Ben 0-1", "Di 0-1"]
    assert (league.stats("Eve")["bags"]["hands"], league.stats("Ada")["games"]) == (1, 0)


def test_nobody_substitutes_against_their_own_side(league):
    game = league.start()
    refused(game.put("/hands/1/substitutions/0", {"name": "ben"}), 422, "listed_twice")
    refused(game.patch("", {"players": [{"name": "CY"}]}), 422, "listed_twice")
    assert game.version == 1


def test_a_name_corrected_at_the_table_moves_the_result(league):
    ada = league.add("players", "Ada")
    game = league.start("Adda", "Ben", "Cy", "Di")
    game.play(1, *FIRST_SIDE_WINS)
    ok(game.patch("", {"players": [{"name": "ada"}]}))
    assert league.rows("by=player")[0]["player_id"] == ada


def test_the_league_can_correct_who_played_but_not_the_score(league):
    game, eve = league.start(), league.add("players", "Eve")
    game.play(1, *FIRST_SIDE_WINS)
    path, aces = f"/games/{game.id}", league.add("teams", "Aces")
    page = ok(league.get(path))
    assert ok(league.patch(path, page)) == page
    change = {"players": [{"seat": 1, "player_id": eve}], "sides": [{"team_id": aces}]}
    refused(league.patch(path, change), 428, "precondition_required")
    assert game.version == 2
    ok(league.patch(path, change, version=2))
    assert league.records() == ["Aces 1-0", "Di & Eve 0-1"]
    assert [side["name"] for side in game.read()["sides"]] == ["Aces", "Eve & Di"]
    for body in (
        {"winner": 1},
        {"sides": [{"final_total": 5}]},
        {"sides": [{"player_ids": [eve]}]},
    ):
        refused(league.patch(path, body, version=3), 422, "scored_by_hand")


def test_a_forfeit_ruling_is_a_forfeit(league):
    ok(league.start().put("/hands/1/rulings/1", {"kind": "forfeit", "side": 0}))
    assert (league.records()[0], league.rows()[0]["forfeit_wins"]) == ("Ben & Di 1-0", 1)
    assert ok(league.get("/ratings"))["rows"] == []


def test_a_rematch_stays_in_the_league_with_the_same_people(league):
    game = league.start()
    ok(league.patch(f"/players/{league.ids()['Ada']}", {"name": "Ada L"}))
    GameApi(league.api, ok(game.post("/rematch"), 201)).play(1, *FIRST_SIDE_WINS)
    assert (league.records()[0], len(league.ids())) == ("Ada L & Cy 1-0", 4)


def test_a_game_is_brought_in_with_its_score_token_and_let_go_again(api, league):
    game, eve = api.game(rules={"target": 100}), league.add("players", "Eve")
    game.play(1, *FIRST_SIDE_WINS)
    body = {"game_id": game.id, "game_token": game.token, "players": [{"player_id": eve}]}
    for wrong in ({"game_token": game.tokens["watch"]}, {"game_id": "g\0"}):
        refused(league.post("/games", body | wrong), 422, "wrong_game_token")
    assert ok(league.post("/games", body), 201)["source"] == "brought_in"
    ok(league.post("/games", body), 200)
    assert league.records() == ["Cy & Eve 1-0", "Ben & Di 0-1"]
    refused(LeagueApi(api).post("/games", body), 409, "in_another_league")
    ok(game.post("/rematch"), 201)
    ok(league.delete(f"/games/{game.id}"), 204)
    assert (league.games(), game.read()["status"]) == ([], "finished")
    refused(game.get("", token=league.token), 401, "unauthorized")
    ok(league.post("/games", body), 201)
    assert len(league.rows()) == 2


def test_a_retry_starts_no_second_game(league):
    first = ok(league.post("/games", {"players": players()}, key="k"), 201)
    assert ok(league.post("/games", {"players": players()}, key="k"), 200) == first
    refused(league.post("/games", {"players": players(2)}, key="k"), 422, "idempotency_key_reused")
    assert len(league.games()) == 1


def test_a_refused_game_adds_nobody_to_the_roster(league):
    body = {"players": players(), "hands": [seats("3 3 3 3", "3 3 3 3")]}
    refused(league.post("/games", body), 422, "wrong_trick_total")
    assert (league.ids(), league.version) == ({}, 1)
