import csv
import os
from collections import Counter
from datetime import date, timedelta
from pathlib import Path
from random import Random

import pytest

from scorekeeper.service.leagues.staging import ROWS_AT_ONCE
from tests.sheets.files import CLEAN, HEADER, workbook
from tests.sheets.test_hand_sheets import BY_SEAT, HAND
from tests.support.client import ok, refused
from tests.support.leagues import LeagueApi

# A real league's file of the same shape as `made_up_season`. It is not ours to hand out.
REAL_SEASON = os.environ.get("TEST_REAL_SEASON")
RECORDS = ["Café 2-0", "Zoë 0-1", "Jokers 0-1"]


def counts(report):
    return report["games_added"], report["games_skipped"]


def warned(report):
    return {warning["code"]: warning for warning in report["warnings"]}


@pytest.mark.parametrize("kind", ["text/csv", "application/x-www-form-urlencoded", "image/png"])
def test_a_file_becomes_games_whatever_its_content_type(league, kind):
    report = ok(league.post("/imports", data=CLEAN, content_type=kind))
    assert (counts(report), report["warnings"]) == ((2, 0), [])
    assert report["new_teams"] == ["Café", "Jokers", "Zoë"]
    assert league.records() == RECORDS
    assert league.history()[-1]["text"] == "An import added 2 games, 0 players and 3 teams."


def test_a_file_wrapped_in_a_form_is_told_how_to_come(league):
    part = 'Content-Disposition: form-data; name="file"; filename="games.csv"'
    body = f"--edge\r\n{part}\r\n\r\n{CLEAN}\r\n--edge--\r\n"
    sent = league.post("/imports", data=body, content_type="multipart/form-data; boundary=edge")
    assert "--data-binary" in refused(sent, 422, "unreadable_file")["detail"]


def test_a_workbook_is_the_same_games_as_its_csv(league):
    file = workbook(Games=csv.reader(CLEAN.splitlines()))
    assert league.load(file)["reading"]["sheet"] == "Games"
    assert counts(league.load(CLEAN)) == (0, 2)


def test_a_dry_run_shows_how_the_file_is_read_and_changes_nothing(league):
    before = league.read()
    preview = league.load(CLEAN, "dry_run=true")
    assert (league.read(), league.games(), league.ids("teams")) == (before, [], {})
    assert preview["reading"]["columns"][3] == {
        "column": "D", "heading": "Score 1", "role": "side 1 score", "read_as": "side 1 score",
    }  # fmt: skip
    assert preview["sample"][0]["sides"][1] == {"name": "Jokers", "total": -140}
    assert league.load(CLEAN) == {**preview, "dry_run": False}


@pytest.mark.parametrize(
    "query", ["dryrun=true", "dry-run=true", "preview=1", "dry_run=maybe", "dry_run"]
)
def test_a_misspelt_dry_run_does_not_import(league, query):
    refused(league.post(f"/imports?{query}", data=CLEAN), 400, "invalid_request")
    assert league.games() == []


@pytest.mark.parametrize("name", ["separator", "date_order", "sides", "preset", "encoding"])
def test_a_parameter_takes_only_its_choices(league, name):
    refused(league.post(f"/imports?{name}=x", data=CLEAN), 422, "out_of_range")


def test_only_the_admin_imports(league):
    for query in ("", "?dry_run=true"):
        sent = league.post(f"/imports{query}", data=CLEAN, token=league.tokens["score"])
        refused(sent, 403, "forbidden")
    refused(league.post("/imports", data=CLEAN, token=None), 401, "unauthorized")


def test_a_grown_file_adds_only_its_new_rows(league):
    league.load(CLEAN)
    version = league.version
    assert (counts(league.load(CLEAN)), league.version) == ((0, 2), version)
    report = league.load(CLEAN + CLEAN.splitlines()[1])
    assert (counts(report), list(warned(report))) == ((1, 2), ["result_repeated"])


def test_a_row_that_was_corrected_in_the_file_is_pointed_out(league):
    league.load(CLEAN)
    report = league.load(CLEAN.replace("980", "890"), "dry_run=true")
    assert (counts(report), warned(report)["possible_corrections"]["rows"]) == ((1, 1), [3])


def test_a_deleted_game_does_not_come_back(league):
    league.load(CLEAN)
    gone = league.delete(
        f"/games/{league.games()[0]['id']}", version=league.games()[0].get("version")
    )
    assert gone.status_code == 204
    assert counts(league.load(CLEAN)) == (0, 2)


def test_a_retry_gets_the_first_answer_and_its_key_serves_no_other_file(league):
    first = league.load(CLEAN, key="k")
    assert league.load(CLEAN, key="k") == first
    other = league.post("/imports", data=HEADER + ",A,B,5,0", key="k")
    refused(other, 422, "idempotency_key_reused")
    assert league.records() == RECORDS


@pytest.mark.parametrize(("last", "column"), [(",A,B,5,x", "E"), (",A,a,5,0", None)])
def test_one_bad_row_keeps_the_whole_file_out(league, last, column):
    good, before = 2 * ROWS_AT_ONCE + 1, league.read()
    sent = league.post("/imports", data=HEADER + ",A,B,5,0\n" * good + last)
    problem = refused(sent, 422, "invalid_row")
    assert (problem["row"], problem.get("column")) == (good + 2, column)
    assert (league.read(), league.games(), league.ids("teams")) == (before, [], {})
    assert counts(league.load(HEADER + ",A,B,5,0")) == (1, 0)


def test_an_ambiguous_file_names_the_parameter_that_settles_it(league):
    file = HEADER + "3/4/2025,A,B,5,0"
    problem = refused(league.post("/imports", data=file), 422, "ambiguous_file")
    assert (problem["parameter"], problem["choices"]) == ("date_order", ["dmy", "mdy"])
    league.load(file, "date_order=dmy")
    assert league.games()[0]["played_at"] == "2025-04-03T12:00:00Z"


@pytest.mark.parametrize(("line", "times"), [(b"x", 20 * 2**20 + 1), (b",A,B,5,0\n", 200_001)])
@pytest.mark.slow
def test_a_file_past_a_limit_is_refused(league, line, times):
    refused(league.post("/imports", data=HEADER.encode() + line * times), 413, "too_large")


def test_names_are_found_on_the_roster_and_near_misses_pointed_out(league):
    report = league.load("Team,Player 1,Player 2\nThe Jokers,Ada,Cy")
    assert (report["kind"], report["new_players"]) == ("roster", ["Ada", "Cy"])
    report = league.load(HEADER + ",the  JOKERS,Kings,5,0\n,Jokres,Kings,5,0")
    assert report["new_teams"] == ["Kings", "Jokres"]
    assert '"The Jokers" and "Jokres"' in warned(report)["similar_names"]["text"]
    assert league.records("by=player") == ["Ada 1-0", "Cy 1-0"]


def test_a_footnote_mark_makes_no_new_team_unless_the_league_has_that_name(league):
    league.load("Team\nAces\nStars\nStars*")
    report = league.load(HEADER + ",Aces*,Stars*,520,340")
    assert [side["name"] for side in report["sample"][0]["sides"]] == ["Aces", "Stars*"]
    assert (report["new_teams"], warned(report)["marks_ignored"]["rows"]) == ([], [2])


def test_hands_are_scored_by_the_leagues_rules_unless_a_preset_is_named(api):
    file = f"{BY_SEAT}\n{HAND}"
    own, other = (LeagueApi(api, rules={"target": 150}) for _ in range(2))
    own.load(file)
    assert own.records() == ["Ben & Di 1-0", "Ada & Cy 0-1"]
    assert "game_unfinished" in warned(other.load(file, "preset=standard"))
    assert other.games()[0]["status"] == "in_progress"


def made_up_season():
    """269 games of 30 teams, with doubled headings, negative scores and 65 forfeits as 1-0."""
    chance, lines = Random(1), ["ID,Date,Home,Away,Home,Away"]
    teams = [f"{division}{number}" for division in "ABCDEF" for number in range(1, 6)]
    forfeits = chance.sample(range(1, 270), 65)
    for number in range(1, 270):
        played = [chance.randrange(500, 620), chance.randrange(-150, 500)]
        scores = chance.sample([1, 0] if number in forfeits else played, 2)
        day = date(2022, 10, 24) + timedelta(weeks=number // 15)
        lines.append(",".join(map(str, [number, day, *chance.sample(teams, 2), *scores])))
    return "\r\n".join(lines).encode()


@pytest.mark.parametrize("query", ["", "forfeit_score=1-0"])
def test_a_whole_season_imports_untouched_and_only_once(league, query):
    season = Path(REAL_SEASON).read_bytes() if REAL_SEASON else made_up_season()
    tally = Counter()
    for _, _, home, away, *scores in list(csv.reader(season.decode().splitlines()))[1:]:
        first, second = map(int, scores)
        for team, ours, theirs in ((home, first, second), (away, second, first)):
            tally[team, "wins" if ours > theirs else "losses"] += 1
            if not (query and {ours, theirs} == {0, 1}):
                tally.update({(team, "points_for"): ours, (team, "points_against"): theirs})
    report = league.load(season, query)
    assert (counts(report), report["forfeits"]) == ((269, 0), 65 if query else 0)
    rows, figures = league.rows(), ("wins", "losses", "points_for", "points_against")
    assert {(row["name"], f): row[f] for row in rows for f in figures} == {
        (team, f): tally[team, f] for team, _ in tally for f in figures
    }
    records = [(-row["wins"], row["losses"]) for row in rows]
    assert (len(rows), records) == (30, sorted(records))
    assert counts(league.load(season, query)) == (0, 269)
    assert league.rows() == rows
