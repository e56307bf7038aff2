"""Making seasons and changing their stages."""

import pytest

from tests.support.client import ok, refused
from tests.support.seasons import Club

WEEKS = {"name": "Weeks", "format": "round_robin"}
FINAL = {"name": "Final", "format": "single_elimination", "qualify": {"from": "Weeks", "top": 2}}


def groups(*lists):
    return {"groups": [{"name": name, "entrants": e} for name, e in zip("XY", lists, strict=True)]}


@pytest.mark.parametrize(
    ("plan", "code", "pointer", "cause"),
    [
        (lambda t: {"entrants": t[:1]}, "too_few_entrants", "entrants", "has 1 team"),
        (lambda t: groups(t[:2], t[1:]), "listed_twice", "groups/1/entrants/0", "both X and Y"),
        (lambda t: {"qualify": FINAL["qualify"]}, "impossible_plan", "qualify/from", "from itself"),
        (lambda t: {"entrants": [*t, "t0"]}, "not_on_roster", "entrants/4", '"t0"'),
        (lambda t: {"format": "swis"}, "out_of_range", "format", 'mean "swiss"'),
        (lambda t: {"preset": "mine"}, "out_of_range", "preset", '"mine"'),
        (lambda t: {"rules": {"target": -5}}, "out_of_range", "rules/target", "-5"),
        (lambda t: {"time_zone": "Chicago"}, "out_of_range", "time_zone", "not a time zone"),
    ],
)
def test_an_impossible_plan_is_refused_with_its_cause(club, plan, code, pointer, cause):
    body = {"name": "Spring", "stages": [WEEKS | plan(club.of("T1 T2 T3 T4"))]}
    problem = refused(club.post("/seasons", body), 422, code)
    assert problem["errors"][0]["pointer"] == f"#/stages/0/{pointer}"
    assert cause in problem["detail"]
    assert ok(club.get("/seasons")) == {"items": []}


def test_a_creation_that_is_retried_makes_one_season_and_the_list_pages_newest_first(club):
    body = {"name": "First", "stages": [WEEKS]}
    made = club.post("/seasons", body, key="k")
    assert made.headers["Location"] == f"{club.path}/seasons/{ok(made, 201)['id']}"
    assert ok(club.post("/seasons", body, key="k")) == made.json
    club.season(WEEKS, name="Second")
    page = ok(club.get("/seasons?limit=1"))
    rest = ok(club.get(f"/seasons?limit=1&cursor={page['next']}"))
    assert [s["name"] for s in page["items"] + rest["items"]] == ["Second", "First"]
    assert "next" not in rest


def test_a_season_and_a_stage_can_be_sent_back_as_they_were_read(club):
    season = club.season(WEEKS | {"groups": [{"name": "X"}, {"name": "Y"}]}, FINAL)
    page = season.read()
    assert ok(season.patch("", page)) == page
    for stage in page["stages"]:
        assert ok(season.patch(f"/stages/{stage['number']}", stage)) == page
    refused(season.patch("", {"name": "May"}, version=9), 412, "precondition_failed")
    assert ok(season.patch("", {"name": "May"}, version=page["version"]))["name"] == "May"


def test_stages_can_be_added_changed_and_removed(club):
    season = club.season(WEEKS)
    ok(season.post("/stages", FINAL, key="k"), 201)
    assert len(ok(season.post("/stages", FINAL, key="k"))["stages"]) == 2
    assert ok(season.patch("/stages/1", {"rounds": 1}))["stages"][0]["rounds_planned"] == 1
    assert ok(season.patch("/stages/1", {"rounds": 0}))["stages"][0]["rounds_planned"] == 3
    refused(season.patch("/stages/1", {"rules": {"target": -5}}), 422, "out_of_range")
    refused(season.patch("/stages/3", {}), 404, "not_found")
    ok(season.patch("/stages/2", {"seeds": club.of("T4 T3")}))
    assert season.pairs("stage=2") == {"T3 T4"}
    assert len(ok(season.delete("/stages/2"))["stages"]) == 1


def test_games_follow_a_stages_new_name(club, season):
    season.play("round=1")
    ok(season.patch("/stages/1", {"name": "Weeks"}))
    assert [game["stage"] for game in club.games(f"season={season.id}&stage=weeks")] == [
        "Weeks"
    ] * 2


def test_closing_a_stage_early_sends_its_leaders_on(club):
    season = club.season(WEEKS, FINAL)
    season.play("stage=Weeks&round=1")
    ok(season.patch("/stages/1", {"closed": True}))
    assert len(season.fixtures("status=cancelled")) == 4
    assert season.pairs("stage=Final") == {"T1 T2"}


def test_open_play_counts_any_game_in_its_time_and_a_late_one_redraws_the_final(club):
    season = club.season(WEEKS | {"format": "open", "starts_at": "2025-01-01T00:00Z"}, FINAL)
    club.report("T4 500, T1 0", played_at="2024-12-31T23:00Z")
    first = club.report("T1 500, T3 100", played_at="2025-02-01T19:00Z")
    club.report("T2 500, T4 300", played_at="2025-02-01T19:00Z")
    ok(season.patch("/stages/1", {"closed": True}))
    assert season.pairs("stage=Final") == {"T1 T2"}
    assert len(club.games(f"season={season.id}")) == 2
    ok(club.patch(f"/games/{first['id']}", {"sides": [{"final_total": 0}]}, version=1))
    assert season.pairs("stage=Final") == {"T2 T3"}
    sheet = "Date,Team 1,Team 2,Score 1,Score 2\n2025-03-01,T4,T2,500,0\n2025-03-02,T4,T2,500,0\n"
    ok(club.post("/imports", data=sheet))
    assert season.pairs("stage=Final") == {"T3 T4"}
    club.report("T1 500, T4 0", played_at="2999-01-01T00:00Z")
    assert season.records("stage=Weeks") == ["T4 2-1", "T3 1-0", "T2 1-2", "T1 0-1"]


def test_deleting_a_season_keeps_its_games_and_ends_its_tokens(club, cup, table):
    ok(table.won_by("T1"))
    refused(cup.delete(""), 428, "precondition_required")
    seen = cup.version
    assert [cup.delete("", version=seen, key="k").status_code for _ in range(2)] == [204, 204]
    assert (club.records(), "season" in club.games()[0]) == (["T1 1-0", "T4 0-1"], False)
    refused(cup.get(""), 404, "not_found")
    refused(table.get(""), 401, "unauthorized")


def test_a_merged_duplicate_gives_its_place_to_the_survivor_unless_both_have_one(api):
    club = Club(api, teams=4)
    season = club.one_stage("round_robin", entrants=club.of("T1 T2 T3"))
    t2, t3, t4 = club.of("T2 T3 T4")
    refused(club.post(f"/teams/{t2}/merge", {"into": t3}), 409, "in_season")
    table = season.table("T1 T3")
    ok(table.won_by("T3"))
    ok(club.post(f"/teams/{t3}/merge", {"into": t4}))
    assert season.records() == ["T4 1-0", "T2 0-0", "T1 0-1"]
    assert ok(table.correct(table.win("T1")))["status"] == "finished"


def test_undoing_a_merge_gives_the_duplicate_its_places_and_results_back(api):
    club = Club(api, teams=4)
    t1, t2, t3, t4 = club.of("T1 T2 T3 T4")
    season = club.one_stage("round_robin", entrants=[t1, t2])
    season.play()
    ok(club.post(f"/teams/{t1}/merge", {"into": t3}))
    ok(club.post(f"/teams/{t3}/merge", {"into": t4}))
    assert season.records() == club.records() == ["T4 1-0", "T2 0-1"]
    for undone, winner in ((t3, "T3"), (t1, "T1")):
        ok(club.delete(f"/teams/{undone}/merge"))
        assert season.records() == club.records() == [f"{winner} 1-0", "T2 0-1"]
        assert season.read()["champion"]["name"] == winner
