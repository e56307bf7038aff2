"""A release that corrects a score corrects everything that was worked out from it."""

from scorekeeper.rules import scoring
from scorekeeper.store import leagues
from tests.support.client import GameApi, ok, totals
from tests.support.leagues import LeagueApi
from tests.support.seasons import Club


def test_a_corrected_score_reaches_the_standings_and_the_champion(
    new_database, make_api, command, monkeypatch
):
    url = new_database()
    api = make_api(url)
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(scoring, "PER_TRICK", 1)
        club = Club(api, teams=2, partners=True, rules={"max_hands": 1})
        season = club.one_stage("single_elimination")
        game = GameApi(api, ok(season.tables()[0].post("/start"), 201))
        assert totals(game.play(1, "3 2 3 1", "3 4 3 3")) == [6, 7]  # 6; and 3 with 4 bags
    assert "scores differently" not in command(url, "migrate")
    assert (club.records(), season.read()["champion"]["name"]) == (["T2 1-0", "T1 0-1"], "T2")

    monkeypatch.setattr(scoring, "SCORING_VERSION", scoring.SCORING_VERSION + 1)
    assert "scores differently" in command(url, "migrate")
    assert totals(game.read()) == [60, 34]
    assert (club.records(), season.read()["champion"]["name"]) == (["T1 1-0", "T2 0-1"], "T1")
    assert club.history()[-1]["role"] == "operator"
    assert "scores differently" not in command(url, "migrate")
    command(url, "verify")


def test_a_damaged_league_is_named_and_stops_no_upgrade(
    new_database, make_api, command, monkeypatch
):
    url = new_database()
    league = LeagueApi(api := make_api(url))
    league.report("Aces 500, Kings 0")
    with api.app.extensions["scorekeeper"].database.writing() as connection:
        connection.execute(leagues.league_members.delete())
    monkeypatch.setattr(scoring, "SCORING_VERSION", scoring.SCORING_VERSION + 1)
    assert f"{league.id}: its results could not be worked out again" in command(url, "migrate")
