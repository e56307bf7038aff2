from tests.support.client import ok, refused
from tests.support.leagues import FIRST_SIDE_WINS, LeagueApi


def merge(league, duplicate, survivor, kind="players"):
    ids = league.ids(kind)
    return league.post(f"/{kind}/{ids[duplicate]}/merge", {"into": ids[survivor]})


def figures(league):
    ratings = [(r["name"], r["mu"], r["games"]) for r in ok(league.get("/ratings"))["rows"]]
    return league.records(), league.records("by=player"), ratings, league.stats("Ada")["contracts"]


def test_after_a_merge_all_is_as_if_the_name_had_been_typed_right(api, league):
    right = LeagueApi(api)
    for each, name in ((league, "Adda"), (right, "Ada")):
        each.report("Ada+Cy 100, Ben+Di 500", played_at="2025-01-01T00:00:00Z")
        each.start(name, "Ben", "Cy", "Di").play(1, *FIRST_SIDE_WINS)
    assert figures(league) != figures(right)
    ok(merge(league, "Adda", "Ada"))
    assert figures(league) == figures(right)


def test_a_duplicates_id_and_name_lead_to_the_survivor_until_it_is_undone(league):
    league.report("Adda+ 500, Ben+ 100")
    ada, adda = league.add("players", "Ada"), league.ids()["Adda"]
    for _ in range(2):
        assert ok(league.post(f"/players/{adda}/merge", {"into": ada}))["id"] == ada
    league.report("adda+ 100, Ben+ 500")
    assert ok(league.get(f"/players/{adda}"))["name"] == "Ada"
    assert len(league.games(f"player={adda}")) == 2
    assert ok(league.get("/players?merged=true"))["items"][0]["merged_into"] == ada
    ok(league.delete(f"/players/{adda}/merge"))
    assert league.records("by=player") == ["Adda 1-0", "Ben 1-1", "Ada 0-1"]


def test_a_merge_is_not_undone_onto_a_name_that_someone_has_taken(league):
    adda, _ = (league.add("players", name) for name in ("Adda", "Ada"))
    ok(merge(league, "Adda", "Ada"))
    newcomer = league.add("players", "Adda")
    problem = refused(league.delete(f"/players/{adda}/merge"), 409, "name_taken")
    assert problem["player_id"] == newcomer


def test_two_who_were_in_one_game_are_not_one_person(league):
    game = league.report("Ada+Cy 500, Ben+Di 100")
    for other in ("Ben", "Cy"):
        assert refused(merge(league, other, "Ada"), 409, "cannot_merge")["game_id"] == game["id"]
    refused(merge(league, "Ada", "Ada"), 409, "cannot_merge")


def test_merges_chain(league):
    for name in ("Acse", "Aecs", "Aces"):
        league.report(f"{name} 500, Kings 100")
    ok(merge(league, "Acse", "Aecs", "teams"))
    ok(merge(league, "Aecs", "Aces", "teams"))
    assert league.records() == ["Aces 3-0", "Kings 0-3"]


def test_a_merged_team_keeps_the_games_that_its_pair_gave_it(league):
    league.report("Ada+Cy 500, Ben+Di 100")
    league.report("Acse 500, Kings 100")
    league.report("Aces 500, Kings 100")
    pair = [league.ids()[name] for name in ("Ada", "Cy")]
    ok(league.patch(f"/teams/{league.ids('teams')['Acse']}", {"player_ids": pair}))
    assert (league.records()[0], league.stats("Ada")["wins"]) == ("Acse 2-0", 2)
    ok(merge(league, "Acse", "Aces", "teams"))
    assert (league.records()[0], league.stats("Ada")["wins"]) == ("Aces 3-0", 2)


def test_a_live_game_goes_on_after_its_player_is_merged(league):
    game = league.start("Adda", "Ben", "Cy", "Di")
    ada = league.add("players", "Ada")
    ok(merge(league, "Adda", "Ada"))
    game.play(1, *FIRST_SIDE_WINS)
    assert league.records()[0] == "Ada & Cy 1-0"
    assert ok(league.get(f"/games/{game.id}"))["players"][0]["player_id"] == ada
