import pytest
from sqlalchemy import text

from scorekeeper.service.leagues.staging import sweep_abandoned
from tests.support.client import ok, refused
from tests.support.leagues import LeagueApi


def test_the_organiser_reorders_the_standings(league):
    for score in ("A 500, B 0", "A 500, B 0", "B 500, A 0", "C 500, B 0"):
        league.report(score)
    assert league.records() == ["A 2-1", "C 1-0", "B 1-3"]
    by_rate = league.records("tie_breaks=win_rate")
    ok(league.patch("", {**league.read(), "tie_breaks": ["win_rate"]}))
    assert league.records() == by_rate == ["C 1-0", "A 2-1", "B 1-3"]


def test_standings_come_in_pages_that_keep_their_ranks(league):
    for score in ("A 500, B 0", "C 500, D 0"):
        league.report(score)
    following = ok(league.get("/standings?limit=1"))["next"]
    rest = league.rows(f"cursor={following}")
    assert [(row["rank"], row["name"]) for row in rest] == [(1, "C"), (3, "B"), (3, "D")]


@pytest.mark.parametrize(
    "change",
    [
        {"name": " "},
        {"preset": "no such"},
        {"rules": {"target": -5}},
        {"tie_breaks": []},
        {"tie_breaks": ["wins", "wins"]},
    ],
)
def test_unsound_details_are_refused_and_change_nothing(league, change):
    before = league.read()
    ok(league.patch("", change), 422)
    assert league.read() == before


def test_a_stale_change_of_details_is_refused(league):
    league.add("players", "Ada")
    refused(league.patch("", {"name": "Mondays"}, version=1), 412, "precondition_failed")


def test_games_are_listed_for_one_date(league):
    moments = ("02-28T23:59:59", "03-01T00:00:00", "03-01T23:59:59", "03-02T00:00:00")
    ids = [league.report("A 5, B 0", played_at=f"2025-{moment}Z")["id"] for moment in moments]
    assert [game["id"] for game in league.games("date=2025-03-01")] == [ids[2], ids[1]]
    refused(league.get("/games?date=March"), 400, "invalid_request")


def test_the_history_pages_from_either_end(league):
    for name in "abc":
        league.add("players", name)

    def versions(query):
        first = ok(league.get(f"/events?limit=2&{query}"))
        second = ok(league.get(f"/events?{query}&cursor={first['next']}"))
        return [event["version"] for event in first["items"] + second["items"]]

    assert (versions("after=1"), versions("newest=true")) == ([2, 3, 4], [4, 3, 2, 1])


def test_what_a_crash_left_of_a_deleted_league_is_swept_up(make_api, new_database):
    api = make_api(new_database())
    doomed, kept, backend = LeagueApi(api), LeagueApi(api), api.app.extensions["scorekeeper"]
    games = [doomed.start().id, kept.start().id]
    with backend.database.writing() as connection:
        connection.execute(text(f"UPDATE leagues SET hidden = true WHERE id = '{doomed.id}'"))
    sweep_abandoned(backend)
    with backend.database.reading() as connection:
        left = connection.scalars(text("SELECT id FROM leagues UNION SELECT id FROM games"))
        assert set(left) == {kept.id, games[1]}
