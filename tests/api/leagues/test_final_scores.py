import pytest

from tests.support.client import ok, players, refused
from tests.support.leagues import final


def test_a_final_score_creates_its_teams_whatever_their_case_or_spacing(league):
    game = league.report("Aces High 512, Kings -40")
    assert game["outcome"] == {"winner": 0, "reason": "final_score"}
    league.report("kings 500, ACES  HIGH 499")
    assert [(row["name"], row["points_for"], row.get("tie_break")) for row in league.rows()] == [
        ("Aces High", 1011, "Above Kings on point difference: +551 against -551."),
        ("Kings", 460, None),
    ]


def test_forfeits_are_wins_and_losses(league):
    single = ok(
        league.post("/games", {"sides": [{"name": "A"}, {"name": "B", "forfeit": True}]}), 201
    )
    assert single["outcome"] == {"winner": 0, "reason": "forfeit"}
    assert league.report("A forfeits, B forfeits")["outcome"] == {"reason": "double_forfeit"}
    assert league.records() == ["A 1-1", "B 0-2"]
    assert league.history()[-1]["text"] == "A result was entered: A v B, forfeited by A and B."


def test_a_named_winner_settles_a_tie_and_survives_other_corrections(league):
    game = league.report("A 500, B 500", winner=1)
    ok(league.patch(f"/games/{game['id']}", {"played_at": "2020-01-01T00:00:00Z"}, version=1))
    assert league.records() == ["B 1-0", "A 0-1"]


def test_a_score_is_corrected_by_reading_editing_and_sending_it_back(league):
    path = f"/games/{league.report('Ada+Cy 500, Ben+Di 320')['id']}"
    page, score = ok(league.get(path)), league.tokens["score"]
    assert league.records()[0] == "Ada & Cy 1-0"
    assert ok(league.patch(path, page)) == page
    page["sides"][1]["final_total"] = 520
    refused(league.patch(path, page), 428, "precondition_required")
    refused(league.patch(path, page, version=7), 412, "precondition_failed")
    assert ok(league.patch(path, page, version=1, token=score))["version"] == 2
    assert ok(league.patch(path, page, version=1))["version"] == 2
    assert league.records()[0] == "Ben & Di 1-0"
    event = league.history()[-1]
    totals = [event[when]["sides"][1]["total"] for when in ("before", "after")]
    assert (event["role"], totals) == ("league_score", [320, 520])


def test_correcting_a_team_corrects_the_players_that_it_implied(league):
    ada, ben = league.add("players", "Ada"), league.add("players", "Ben")
    league.add("teams", "A", player_ids=[ada])
    other = league.add("teams", "B", player_ids=[ben])
    path = f"/games/{league.report('A 500, C 0')['id']}"
    assert league.records("by=player") == ["Ada 1-0"]
    ok(league.patch(path, {"sides": [{"team_id": other}]}, version=1))
    assert league.records("by=player") == ["Ben 1-0"]


def test_only_the_admin_deletes_a_final_score(league):
    path = f"/games/{league.report('A 500, B 0')['id']}"
    assert league.rows()
    refused(league.delete(path, token=league.tokens["score"]), 403, "forbidden")
    refused(league.delete(path, version=2), 412, "precondition_failed")
    for _ in range(2):
        ok(league.delete(path, key="k"), 204)
    refused(league.get(path), 404, "not_found")
    assert league.rows() == []


def test_four_players_on_four_sides_each_play_alone(league):
    league.report("Ada+ 100, Ben+ 300, Cy+ 200, Di+ 0")
    assert league.records("by=player") == ["Ben 1-0", "Cy 0-1", "Ada 0-1", "Di 0-1"]


TOTALS = [{"final_total": 500}, {"final_total": 0}]


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        (final("A 500, B 500"), 422, "no_winner"),
        (final("A forfeits, B 0", winner=0), 422, "no_winner"),
        (final("A 500, B 0", winner=2), 422, "out_of_range"),
        (final("A 500, a 0"), 422, "listed_twice"),
        (final("Ada+Cy 500, Ben+ada 0"), 422, "listed_twice"),
        (final("A 500"), 422, "out_of_range"),
        (final("A 99999999, B 0"), 422, "out_of_range"),
        (final("A\0 500, B 0"), 422, "invalid_text"),
        (final("A 500, B 0", note="\ud800"), 422, "invalid_text"),
        (final("A 500, B 0", played_at="0001-01-01T00:00:00+10:00"), 422, "out_of_range"),
        (final("A 500, B 0", variant="solo"), 422, "wrong_player_count"),
        (final("A 500, B 0", hands=[]), 400, "invalid_request"),
        (final("A 500, B 0", season="s"), 400, "invalid_request"),
        ({"sides": [{"name": "A", "final_total": 5}, {"name": "B"}]}, 422, "missing_total"),
        ({"sides": TOTALS}, 422, "side_not_named"),
        ({"sides": TOTALS, "players": [{}, {}]}, 422, "side_not_named"),
        ({"sides": TOTALS, "players": players(3)}, 422, "wrong_player_count"),
        ({"sides": [{"team_id": "t", **side} for side in TOTALS]}, 422, "not_on_roster"),
        ({"sides": [{"total": 500}, {"total": 0}], "players": players()}, 400, "invalid_request"),
        ({"game_id": "g"}, 400, "invalid_request"),
        ({"game_id": "g", "game_token": "t", "sides": TOTALS}, 400, "invalid_request"),
        ({}, 422, "side_not_named"),
    ],
)
def test_an_unsound_result_is_refused_and_changes_nothing(league, body, status, code):
    assert refused(league.post("/games", body), status, code)["errors"]
    assert league.version == 1


def test_games_are_filtered_and_paged_newest_first(league):
    for day, score in ((2, "A 2, B 0"), (1, "A 1, C 0"), (2, "Ada+ 3, Ben+ 0"), (3, "B 4, C 0")):
        league.report(score, played_at=f"2026-03-0{day}T23:30:00Z")

    def found(query):
        return [game["sides"][0]["total"] for game in league.games(query)]

    assert found("") == [4, 3, 2, 1]
    assert found(f"team={league.ids('teams')['A']}") == [2, 1]
    assert found(f"player={league.ids()['Ben']}") == [3]
    assert found("from=2026-03-02&to=2026-03-02") == [3, 2]
    assert found("to=2026-03-02T01:00:00+01:00") == [1]
    assert found("status=abandoned") == []
    cursor = ok(league.get("/games?limit=2"))["next"]
    league.report("A 5, B 0")
    assert found(f"cursor={cursor}") == [2, 1]
    assert league.records("from=2026-03-03&to=2026-03-03") == ["B 1-0", "C 0-1"]


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/games?from=3/4/2026", 400),
        ("/games?to=9999-12-31T23:59:59-10:00", 400),
        ("/games?cursor=x", 400),
        ("/games?status=done", 422),
        ("/games?player=%00", 404),
        ("/standings?by=pair", 422),
        ("/standings?tie_breaks=luck", 422),
        ("/standings?limit=0", 422),
        ("/ratings?by=pair", 422),
        ("/players/nobody/stats", 404),
    ],
)
def test_an_unsound_query_is_refused(league, path, status):
    assert league.get(path).status_code == status
