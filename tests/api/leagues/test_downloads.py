import csv
import io
from xml.etree.ElementTree import fromstring

import pytest

from tests.support.client import ok, refused
from tests.support.leagues import FIRST_SIDE_WINS, LeagueApi

LEAGUE_FILES = ("/games.csv", "/standings.csv", "/players/{ada}/ratings.svg")


def table(response, separator=","):
    assert (response.status_code, response.content_type) == (200, "text/csv; charset=utf-8")
    assert response.data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(response.data.decode("utf-8-sig")), delimiter=separator))


def described(response):
    assert (response.status_code, response.mimetype) == (200, "image/svg+xml")
    assert response.headers["Content-Security-Policy"].startswith("default-src 'none'")
    return " ".join(fromstring(response.data).itertext())


def figures(league, by):
    names = ("wins", "losses", "points_for", "points_against", "forfeit_losses")
    return {row["name"]: [row.get(name) for name in names] for row in league.rows(f"by={by}")}


@pytest.fixture
def busy(league):
    """Seven results, of every kind, and a game still being played."""
    league.add("teams", "Aces", player_ids=[league.add("players", n) for n in ("Eve", "Flo")])
    league.report("=A1 500, 007 -40", note="@home; close", played_at="2025-03-04T00:00:00Z")
    league.report("Aces 500, 007 500", winner=1)
    league.report("Aces 500, 007 forfeits")
    league.report("Aces forfeits, =A1 forfeits")
    league.report("Ada+Di 310, Ben+Cy 505")
    league.report("Ada+ 300, Ben+ 20, Zoë+ 100")
    league.start().play(1, *FIRST_SIDE_WINS)
    league.start()
    return league


def test_a_score_sheet_is_a_download_that_a_link_can_fetch(game):
    game.play(1, "3 nil 3 5", "4 0 4 5")
    sheet = game.get(f"/export.csv?separator=semicolon&token={game.tokens['watch']}", token=None)
    [hand] = table(sheet, ";")
    assert (hand["Ada & Cy (side 1) total"], hand["Ben & Di (side 2) total"]) == ("62", "150")
    assert sheet.headers["Content-Disposition"].startswith('attachment; filename="spades-2')
    refused(game.get("/export.csv?separator=dot"), 422, "out_of_range")


def test_a_chart_has_the_totals_and_keeps_names_as_text(api):
    game = api.game(sides=[{"name": "<script>"}, {}])
    game.play(1, "3 nil 3 5", "4 0 4 5")
    assert "<script>: 0 then 62. Ben & Di: 0 then 150." in described(game.get("/chart.svg"))


@pytest.mark.parametrize("path", ["/export.csv", "/chart.svg", *LEAGUE_FILES])
def test_a_download_needs_a_token_and_is_sent_again_only_after_a_change(league, path):
    game = league.start()
    owner, path = league if path in LEAGUE_FILES else game, path.format(ada=league.ids()["Ada"])
    refused(owner.get(path, token=None), 401, "unauthorized")
    seen = {"If-None-Match": owner.get(path, token=owner.tokens["watch"]).headers["ETag"]}
    assert owner.get(path, headers=seen).status_code == 304
    game.play(1, *FIRST_SIDE_WINS)
    assert owner.get(path, headers=seen).status_code == 200


def test_a_rating_chart_is_of_a_player_or_a_team(busy):
    assert "Rating of Ada" in described(busy.get(f"/players/{busy.ids()['Ada']}/ratings.svg"))
    aces = described(busy.get(f"/teams/{busy.ids('teams')['Aces']}/ratings.svg"))
    assert "1 game, " in aces  # forfeits are not rated
    refused(busy.get("/players/nobody/ratings.svg"), 404, "not_found")


def test_the_standings_file_is_the_standings_with_names_kept_as_text(busy):
    lines = table(busy.get("/standings.csv"))
    assert [(line["Team"].lstrip("'"), int(line["Wins"])) for line in lines] == [
        (row["name"], row["wins"]) for row in busy.rows()
    ]
    assert {"'=A1", "'007"} <= {line["Team"] for line in lines}
    assert table(busy.get("/standings.csv?by=player&to=2025-12-31")) == []


def test_the_games_file_takes_the_filters_of_the_list(busy):
    [line] = table(busy.get("/games.csv?to=2025-12-31"))
    assert (line["Winner"], line["Score 2"], line["Note"]) == ("'=A1", "-40", "'@home; close")
    assert len(table(busy.get(f"/games.csv?player={busy.ids()['Zoë']}"))) == 1


@pytest.mark.parametrize("separator", ["comma", "semicolon"])
def test_the_games_file_gives_another_league_the_same_standings(api, busy, separator):
    other = LeagueApi(api)
    report = other.load(busy.get(f"/games.csv?separator={separator}").data)
    assert report["games_added"] == 7
    for by in ("team", "player"):
        assert figures(other, by) == figures(busy, by)
    first = other.games()[-1]
    assert (first["played_at"], first["note"]) == ("2025-03-04T00:00:00Z", "@home; close")


def test_a_leagues_own_file_adds_only_the_rows_that_were_added_to_it(busy):
    file = busy.get("/games.csv").text
    copied = file.splitlines()[1].replace("-40", "120")  # with the same Game ID
    report = busy.load(file + copied)
    assert (report["games_added"], report["games_skipped"], report["new_teams"]) == (1, 7, [])
    assert "already_in_league" in [warning["code"] for warning in report["warnings"]]


def test_the_standings_file_gives_another_league_the_roster(api, busy):
    report = LeagueApi(api).load(busy.get("/standings.csv").data)
    assert set(report["new_teams"]) == {"Aces", "=A1", "007"}
    assert set(report["new_players"]) == set(busy.ids())


def test_a_score_sheet_comes_back_under_its_own_rules_and_only_once(api):
    home, other = LeagueApi(api), LeagueApi(api, rules={"nil_points": 50})
    game = home.start("=Ada", "Ben", "Cy", "Di")
    played = game.play(1, "3 nil 3 5", "4 0 4 5")
    sheet = game.get("/export.csv").data
    assert [league.load(sheet)["games_added"] for league in (home, other, other)] == [0, 1, 0]
    back = ok(api.get(f"/v1/games/{other.games()[0]['id']}", token=other.token))
    for part in ("rules", "hands", "sides", "outcome", "played_at"):
        assert back[part] == played[part]
