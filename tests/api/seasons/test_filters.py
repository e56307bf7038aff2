"""A filter that one route takes, its neighbours take too."""

import pytest

from tests.support.client import ok, refused
from tests.support.seasons import Club, score


@pytest.fixture
def weeks(api):
    """Round 1 on 1 March: T1 and T2 win. Round 2 on 8 March: T3 beats T1. April: a free game."""
    club = Club(api, teams=4, partners=True)
    season = club.one_stage(
        "round_robin", starts_at="2026-03-01T19:00Z", minutes_between_rounds=10080
    )
    for who, winner, day in (("T1 T4", "T1", "01"), ("T2 T3", "T2", "01"), ("T1 T3", "T3", "08")):
        table = season.table(who)
        assert table.listed["starts_at"].startswith(f"2026-03-{day}")
        ok(table.put("/result", {**table.win(winner), "played_at": f"2026-03-{day}T20:00Z"}))
    free = [{"name": "T4", "final_total": 500}, {"name": "T2", "final_total": 0}]
    ok(club.post("/games", {"sides": free, "played_at": "2026-04-01T20:00Z"}), 201)
    return season


def test_every_table_of_games_takes_every_filter(weeks):
    club, t1, t4 = weeks.league, weeks.league.named["T1"], weeks.league.named["T4"]
    for query, games, of_t1 in (
        ("", 4, 2),
        (f"season={weeks.id}", 3, 2),
        (f"season={weeks.id}&round=1", 2, 1),
        (f"season={weeks.id}&stage=Main&round=2", 1, 1),
        (f"season={weeks.id}&round=0", 0, 0),
        (f"season={weeks.id}&team={t4}", 1, 1),
        (f"player={club.named['A4']}", 2, 1),
        ("from=2026-03-02", 2, 1),
        ("date=2026-03-01", 2, 1),
        ("status=in_progress", 0, 0),
    ):
        assert len(ok(club.get(f"/games?{query}"))["items"]) == games, query
        assert ok(club.get(f"/standings?{query}"))["games"] == games, query
        rated = ok(club.get(f"/ratings?by=team&{query}"))["rows"]
        assert sum(row["games"] for row in rated) == 2 * games, query
        assert len(ok(club.get(f"/teams/{t1}/ratings?{query}"))["items"]) == of_t1, query
        assert ok(club.get(f"/teams/{t1}/stats?{query}"))["games"] == of_t1, query
    refused(club.get("/standings?round=1"), 400, "invalid_request")
    charts = (club.get(f"/teams/{t1}/ratings.svg?{query}").data for query in ("", "to=2026-03-02"))
    assert len(set(charts)) == 2


def test_a_seasons_ratings_follow_a_correction(weeks):
    def best():
        query = f"/ratings?by=team&season={weeks.id}&round=2"
        return ok(weeks.league.get(query))["rows"][0]["name"]

    assert best() == "T3"
    table = weeks.table("T1 T3")
    ok(table.correct(table.win("T1")))
    assert best() == "T1"


def test_fixtures_take_a_period_and_the_history_takes_a_season(weeks):
    assert {f["round"] for f in weeks.fixtures("from=2026-03-08")} == {2, 3}
    assert {f["round"] for f in weeks.fixtures("date=2026-03-08")} == {2}
    whole = ok(weeks.league.get(f"/events?limit=1000&season={weeks.id}"))["items"]
    assert whole == weeks.history()
    table = weeks.table("T1 T3")
    own = ok(weeks.league.get(f"/events?fixture={table.id}"))["items"]
    assert [event["kind"] for event in own] == ["result_reported"]


def test_a_table_may_report_only_who_won(weeks):
    table = weeks.table("T2 T4")
    refused(table.put("/result", {}), 400, "invalid_request")
    refused(table.put("/result", score(None, None)), 422, "missing_total")
    won = table.names.index("T4")
    for _ in range(2):
        fixture = ok(table.put("/result", {"winner": won}))
    assert fixture["outcome"] == {"winner": won, "reason": "declared"}
    assert not any("total" in side for side in fixture["sides"])
    assert weeks.history()[-1]["text"].endswith("T4 beat T2.")
    assert "T4 1-1" in weeks.records()
