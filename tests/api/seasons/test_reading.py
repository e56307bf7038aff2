"""Fixtures, standings and the schedule, by season, stage and group."""

import csv
import io
from datetime import UTC, datetime, timedelta

import pytest
from icalendar import Calendar

from tests.support.client import ok, refused
from tests.support.leagues import FIRST_SIDE_WINS
from tests.support.seasons import Club, score

# The clocks in Chicago go forward on 8 March 2026, between the first two rounds.
WEEKLY = {
    "starts_at": "2026-03-03T19:00",
    "minutes_between_rounds": 10080,
    "time_zone": "America/Chicago",
}


@pytest.fixture(scope="module")
def played(api):
    """East is T1, T4 and T5; West is T2, T3 and T6. T1 beats T2 in the final."""
    club = Club(api, teams=6, partners=True)
    weeks = {"groups": [{"name": "East"}, {"name": "West"}], "bye_points": 7}
    final = {"qualify": {"from": "Weeks", "per_group": 1}}
    season = club.season(
        {"name": "Weeks", "format": "round_robin", **weeks},
        {"name": "Final", "format": "single_elimination", **final},
    )
    season.play()
    club.report("T6 500, T1 0", played_at="2025-01-01T00:00Z")
    return season


def events(season, query=""):
    reply = season.get(f"/schedule.ics?token={season.league.tokens['watch']}&{query}", token=None)
    assert reply.mimetype == "text/calendar"
    return Calendar.from_ical(reply.data).walk("vevent")


def sheet(season, query=""):
    reply = season.get(f"/schedule.csv?{query}")
    return list(csv.DictReader(io.StringIO(reply.data.decode("utf-8-sig"))))


def test_standings_by_season_stage_and_group(played):
    assert played.records()[:2] == ["T1 3-0", "T2 2-1"]
    assert played.records("stage=Weeks")[:2] == ["T1 2-0", "T2 2-0"]
    assert played.records("stage=1&group=west") == ["T2 2-0", "T3 1-1", "T6 0-2"]
    assert played.records("group=West") == played.records("stage=Weeks&group=West")
    assert (
        played.records("stage=Final")
        == played.records("stage=Final&tie_breaks=wins")
        == ["T1 1-0", "T2 0-1"]
    )
    assert played.records("stage=Final&to=2025-06-01") == ["T1 0-0", "T2 0-0"]
    top = played.league.rows(f"season={played.id}")[0]
    assert (top["byes"], top["points_for"]) == (1, 3 * 500 + 7)


def test_games_statistics_and_spreadsheets_take_the_same_filters(played):
    club, only = played.league, f"season={played.id}"
    counts = [len(club.games(q)) for q in ("", only, f"{only}&stage=Final", f"{only}&group=East")]
    assert counts == [8, 7, 1, 3]
    assert ok(club.get(f"/teams/{club.named['T1']}/stats?{only}"))["losses"] == 0
    assert club.get(f"/games.csv?{only}&stage=Final").text.count("\n") == 2
    assert club.get(f"/standings.csv?{only}&group=East").text.count("\n") == 4


@pytest.mark.parametrize("path", ["/standings", "/games", "/fixtures"])
def test_an_unknown_season_stage_or_group_is_refused(played, path):
    club, only = played.league, f"season={played.id}"
    refused(club.get(f"{path}?season=s0"), 404, "not_found")
    assert '"Weeks"' in refused(club.get(f"{path}?{only}&stage=weaks"), 404, "not_found")["detail"]
    assert '"East"' in refused(club.get(f"{path}?{only}&group=Easts"), 404, "not_found")["detail"]
    for query in ("stage=Weeks", "season=%00"):
        refused(club.get(f"{path}?{query}"), 400, "invalid_request")


def test_fixtures_by_team_player_round_and_status(played):
    t1, a1 = played.league.of("T1 A1")
    assert len(played.fixtures(f"team={t1}")) == 4
    assert played.fixtures(f"team={t1}") == played.fixtures(f"player={a1}")
    assert [f["status"] for f in played.fixtures("stage=Weeks&round=1")] == ["finished"] * 2 + [
        "bye"
    ] * 2
    assert len(played.tables()) == 7
    refused(played.league.get("/fixtures?status=done"), 422, "out_of_range")


def test_fixtures_page_across_seasons_in_the_order_of_the_schedule(club, season, cup):
    seen, cursor = [], ""
    while cursor is not None:
        page = ok(club.get(f"/fixtures?limit=4{cursor and f'&cursor={cursor}'}"))
        seen, cursor = seen + page["items"], page.get("next")
    assert seen == season.fixtures() + cup.fixtures()
    assert [(f["round"], f["table"]) for f in seen[:3]] == [(1, 1), (1, 2), (2, 1)]
    refused(club.get("/fixtures?cursor=4"), 400, "invalid_request")


def test_a_seasons_history_is_its_own_and_says_who_did_what(club, season, cup, table):
    ok(table.won_by("T1"))
    ok(table.correct(table.win("T4"), token=club.tokens["score"]))
    (latest,) = ok(cup.get(f"/events?fixture={table.id}&newest=true&limit=1"))["items"]
    assert (latest["role"], latest["kind"]) == ("league_score", "result_corrected")
    assert latest["text"].endswith("T4 beat T1 500 to 300. Before that, T1 beat T4 500 to 300.")
    assert [event["kind"] for event in season.history()] == [
        "season_created",
        "stage_drawn",
        "round_ready",
    ]
    assert cup.history("fixture=%25") == cup.history("fixture=%00") == []


def test_the_sheet_has_local_times_and_results_and_keeps_names_as_text(club):
    ok(club.patch(f"/teams/{club.named['T1']}", {"name": '=1+1, "x"'}))
    season = club.one_stage("single_elimination", **WEEKLY)
    ok(season.table("T2 T3").put("/result", score("forfeit", None)))
    first, second, final = sheet(season)
    assert (first["Team 1"], first["Status"]) == ('\'=1+1, "x"', "scheduled")
    assert (second["Score 1"], second["Score 2"], second["Winner"]) == ("forfeit", "", "T3")
    assert [(r["Date"], r["Time"]) for r in (first, final)] == [
        ("2026-03-03", "19:00"),
        ("2026-03-10", "19:00"),
    ]


def test_the_sheet_shows_byes_and_needs_no_times(played):
    bye = sheet(played, "status=bye&group=East")[0]
    assert (bye["Group"], bye["Date"], bye["Team 2"], bye["Status"]) == ("East", "", "", "bye")
    assert events(played) == []


def test_the_calendar_keeps_its_events_through_results_moves_and_withdrawals(club):
    name = "Kings; END:VEVENT, é" + "é" * 50
    ok(club.patch(f"/teams/{club.named['T1']}", {"name": name}))
    season = club.one_stage("round_robin", game_minutes=90, **WEEKLY)
    before = events(season, f"team={club.named['T1']}")
    starts = [datetime(2026, 3, day, hour, tzinfo=UTC) for day, hour in ((4, 1), (11, 0), (18, 0))]
    assert [event.start for event in before] == starts
    assert {event.duration for event in before} == {timedelta(minutes=90)}
    assert all(name in event["summary"] for event in before)
    ok(season.tables(f"team={club.named['T1']}")[0].put("/result", score(500, 300)))
    ok(season.post("/withdraw", {"entrant_id": club.named["T1"]}))
    after = events(season, f"team={club.named['T1']}")
    assert [event["uid"] for event in after] == [event["uid"] for event in before]
    assert [event["status"] for event in after] == ["CONFIRMED", "CANCELLED", "CANCELLED"]
    assert after[1]["sequence"] > before[1]["sequence"]
    assert "500 to 300" in after[0]["description"]


def test_a_change_to_a_season_alone_moves_the_leagues_version(season):
    tag = {"If-None-Match": season.get("/schedule.ics").headers["ETag"]}
    assert season.get("/schedule.ics", headers=tag).status_code == 304
    ok(season.tables()[0].admin.patch("", {"table": 9}))
    assert season.get("/schedule.ics", headers=tag).status_code == 200


def test_a_game_and_its_fixture_use_the_same_words(club, cup, table):
    game = table.start()
    game.play(1, *FIRST_SIDE_WINS)
    listed, fixture = ok(club.get(f"/games/{game.id}")), table.read()
    assert (listed["season_id"], listed["fixture_id"]) == (cup.id, table.id)
    assert listed["outcome"] == fixture["outcome"] == {"winner": 0, "reason": "target"}
    assert [side["forfeit"] for side in listed["sides"] + fixture["sides"]] == [False] * 4
