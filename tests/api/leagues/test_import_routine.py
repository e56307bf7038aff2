"""A league's imports from week to week: codes, corrections, schedules and restored copies."""

import json
from pathlib import Path

import pytest
from sqlalchemy import text

from scorekeeper.service.leagues.imports import CORRECTIONS_AT_ONCE
from scorekeeper.service.leagues.staging import Stager
from tests.sheets.files import fingerprint
from tests.sheets.test_hand_sheets import BY_SEAT, HAND
from tests.support.client import ok, refused
from tests.support.leagues import LeagueApi, busy_league, restored

CASES = Path(__file__).parents[2] / "sheets" / "cases"
EXPECTED = [json.loads(line) for line in (CASES / "expected.jsonl").read_text().splitlines()]
WITH_IDS = "ID,Date,Home,Away,Home score,Away score\n"
FIRST, SECOND = "1,2025-03-14,Aces,Kings,340,520\n", "2,2025-03-21,Kings,Aces,505,410\n"
ROSTER = "Code,Team,Player 1,Player 2\nN1,Aces,Ada,Cy\nN2,Kings,Ben,Di"
CODED = "Date,Home,Away,Score\n2025-03-14,N1,N2,520-340"
SCHEDULE = "Spring\nWeek,Date,Time,Table,Home,Away\n1,2025-03-14,7:30 PM,4,Aces,Kings\n"


def counts(report):
    return report["games_added"], report["games_skipped"], report["games_corrected"]


@pytest.mark.parametrize("case", EXPECTED, ids=lambda case: case["files"][-1])
@pytest.mark.above_store
def test_a_sheet_in_a_shape_that_people_keep_gives_its_games(league, case):
    for name in case["files"]:
        sent = league.post("/imports", data=(file := (CASES / name).read_bytes()))
        if sent.status_code != 200 and case["may_ask"]:
            question = refused(sent, 422, "ambiguous_file")
            league.load(file, f"{question['parameter']}={question['choices'][0]}")
        else:
            ok(sent)
    games = league.games()
    found = {
        "scores": sorted(sorted(side.get("total", 0) for side in game["sides"]) for game in games),
        "player_wins": {row["name"]: row["wins"] for row in league.rows("by=player")},
        "team_wins": {row["name"]: row["wins"] for row in league.rows("by=team")},
        "teams": len(league.ids("teams")),
        "last_day": max((game["played_at"][:10] for game in games), default=None),
    }
    for field in found.keys() & case.keys():
        assert found[field] == (sorted(case[field]) if field == "scores" else case[field])


def test_every_column_has_a_role_and_every_row_a_fate(league):
    league.load(WITH_IDS + FIRST)
    header = "Spring\n" + WITH_IDS.replace("\n", ",Gap,Venue\n")
    rows = FIRST.strip() + ",180\n" + SECOND.strip() + ",95\n3,,Aces,Jacks,,\nTotal,,,,845,930"
    report = league.load(header + rows, "dry_run=true")
    assert [
        (column["role"], column.get("reason")) for column in report["reading"]["columns"][4:]
    ] == [
        ("side 1 score", None),
        ("side 2 score", None),
        ("unused", "the margin"),
        ("unused", None),
    ]
    fates = ["title", "header", "skipped", "game", "unplayed", "summary"]
    assert [row["fate"] for row in report["reading"]["first_rows"]] == fates
    assert [(each["fate"], each["rows"]) for each in report["fates"]] == [
        (fate, str(row)) for row, fate in enumerate(fates, 1)
    ]


def test_a_question_comes_with_the_rows_that_it_is_about(league):
    sent = league.post("/imports", data="Round,Us,Them\n1,62,50\n2,122,121")
    reading = refused(sent, 422, "ambiguous_file")["reading"]
    assert [column["role"] for column in reading["columns"]][1:] == ["side 1 score", "side 2 score"]
    assert reading["first_rows"][1] == {"row": 2, "cells": ["1", "62", "50"]}


@pytest.mark.parametrize("files", [(ROSTER, CODED), (CODED, ROSTER)])
def test_results_may_call_a_team_by_its_code(league, files):
    for file in (*files, *files):
        league.load(file)
    assert (list(league.ids("teams")), league.records()) == (
        ["Aces", "Kings"],
        ["Aces 1-0", "Kings 0-1"],
    )


def test_a_code_may_pass_to_another_team_without_its_games(league):
    for file in (CODED, ROSTER, ROSTER.replace("N1", "X").replace("N2", "N1").replace("X", "N2")):
        league.load(file)
    league.load(CODED.replace("14", "21") + "\n2025-03-28,N1,N2,500-0")
    assert league.records() == ["Kings 2-1", "Aces 1-2"]


def test_a_code_cannot_take_over_a_team_of_other_players(league):
    league.load("Team,Player 1,Player 2\nN2,Eve,Fay")
    assert refused(league.post("/imports", data=ROSTER), 422, "invalid_row")["row"] == 3


def test_a_row_that_changed_under_its_id_is_asked_about_and_then_corrected(league):
    league.load(WITH_IDS + FIRST)
    [before], file = league.games(), WITH_IDS + FIRST.replace("340,520", "520,340") + SECOND
    question = refused(league.post("/imports", data=file), 422, "ambiguous_file")
    assert (question["parameter"], question["choices"], question["row"]) == (
        "changed_rows",
        ["update", "add"],
        2,
    )
    assert counts(league.load(file, "changed_rows=update&dry_run=true")) == (1, 0, 1)
    assert league.games() == [before]
    report = league.load(file, "changed_rows=update", key="k")
    assert (counts(report), report["fates"][1]["fate"]) == ((1, 0, 1), "corrected")
    assert league.load(file, "changed_rows=update", key="k")["games_corrected"] == 1
    assert ok(league.get(f"/games/{before['id']}"))["sides"][0]["total"] == 520
    assert league.history()[-1]["text"].startswith("A game was corrected")
    assert (counts(league.load(file)), league.records()) == ((0, 2, 0), ["Aces 1-1", "Kings 1-1"])


def test_a_changed_row_may_be_another_game(league):
    league.load(WITH_IDS + FIRST)
    file = WITH_IDS + SECOND.replace("2,", "1,", 1)
    assert counts(league.load(file, "changed_rows=add")) == (1, 0, 0)
    assert counts(league.load(file)) == (0, 1, 0)


def test_rows_that_were_only_renumbered_have_not_changed(league):
    league.load(WITH_IDS + FIRST)
    assert counts(league.load(WITH_IDS + "1" + SECOND[1:] + "2" + FIRST[1:])) == (1, 1, 0)


def test_each_nights_file_may_number_its_games_from_one(league):
    header = WITH_IDS.replace("ID", "Game")
    league.load(header + FIRST)
    assert counts(league.load(header + "1" + SECOND[1:])) == (1, 0, 0)
    changed = header + FIRST.replace("340", "430")
    assert counts(league.load(changed, "changed_rows=update")) == (0, 0, 1)


def test_a_changed_winner_is_a_correction_and_a_deleted_game_takes_none(league):
    file = "ID,Home,Away,Score,Winner\n1,Aces,Kings,500-500,Aces\n2,Aces,Kings,,Aces"
    league.load(file)
    assert counts(league.load(file.replace("0,Aces", "0,Kings"), "changed_rows=update")) == (
        0,
        1,
        1,
    )
    ok(league.delete(f"/games/{league.games()[0]['id']}"), 204)
    assert league.records() == ["Kings 1-0", "Aces 0-1"]
    assert counts(league.load("ID,Home,Away,Score\n2,Aces,Kings,510-20")) == (1, 0, 0)


def test_many_rows_are_corrected_a_few_at_a_time(league):
    def file(score):
        rows = (f"{n},,Aces,Kings,{score + n},500\n" for n in range(2 * CORRECTIONS_AT_ONCE + 1))
        return WITH_IDS + "".join(rows)

    league.load(file(100))
    league.load(file(600), "changed_rows=update")
    assert league.records() == ["Aces 21-0", "Kings 0-21"]


def test_a_game_of_hands_is_corrected_by_replacing_it(api):
    league = LeagueApi(api, rules={"target": 100})
    file = f"Game,Date,{BY_SEAT}\n1,2025-03-14,{HAND}"
    league.load(file)
    file = file.replace(HAND, "5,5,3,4,nil,0,3,4")
    assert counts(league.load(file, "changed_rows=update")) == (0, 0, 1)
    assert league.records() == ["Ada & Cy 1-0", "Ben & Di 0-1"]
    assert counts(league.load(file)) == (0, 1, 0)


def store_as_first_release(league, *fingerprints):
    with league.app.extensions["scorekeeper"].database.writing() as connection:
        for number, stored in enumerate(fingerprints, 1):
            statement = (
                "UPDATE league_games SET fingerprint = :f WHERE league_id = :l AND number = :n"
            )
            connection.execute(text(statement), {"f": stored, "l": league.id, "n": number})


def test_a_row_that_the_first_release_imported_is_still_known(league):
    """It did not read a "Start time", and kept no id."""
    file = "ID,Start time,Team 1,Team 2,Score 1,Score 2\n1,3/14/25 21:01:02,Aces,Kings,520,340"
    league.load(file)
    store_as_first_release(league, fingerprint(b'["",[["aces"],["kings"]]]', b"[520,340]"))
    assert counts(league.load(file, "time_zone=Pacific/Auckland")) == (0, 1, 0)


def test_a_row_that_the_first_release_imported_can_be_corrected(league):
    league.load(WITH_IDS + FIRST)
    stored = fingerprint(b'["2025-03-14",[["aces"],["kings"]]]', b"[340,520]")
    store_as_first_release(league, stored)
    file = WITH_IDS + FIRST.replace("340", "430")
    refused(league.post("/imports", data=file), 422, "ambiguous_file")
    assert counts(league.load(file, "changed_rows=update")) == (0, 0, 1)


def test_a_leagues_games_add_nothing_to_its_restored_copy(api):
    league = busy_league(api)
    copy = restored(api, league.get("/export").data)
    scored = next(
        game for game in league.games() if game["source"] == "scored" and "outcome" in game
    )
    sheet = api.get(f"/v1/games/{scored['id']}/export.csv", token=league.token).data
    for file in (league.get("/games.csv").data, sheet):
        report = copy.load(file, "time_zone=America/Chicago")
        assert (report["games_added"], report["games_skipped"] > 0) == (0, True)


def test_winners_without_scores_count_as_wins_and_come_back_from_an_export(api, league):
    league.load("Date,Winners,Losers\n2025-03-14,Aces,Kings")
    other = LeagueApi(api)
    other.load(league.get("/games.csv").data)
    for each in (league, other):
        [game] = each.games()
        assert (game["outcome"]["reason"], "total" in game["sides"][0]) == ("declared", False)
        assert each.records() == ["Aces 1-0", "Kings 0-1"]


def fixtures(league, season_id):
    return ok(league.get(f"/fixtures?season={season_id}"))["items"]


def test_a_schedule_becomes_a_manual_stage_and_grows_with_its_file(league):
    before = league.read()
    preview = league.load(SCHEDULE, "dry_run=true")
    assert (preview["fixtures_added"], "season_id" in preview, league.read()) == (1, False, before)
    report = league.load(SCHEDULE, "time_zone=America/Chicago", key="k")
    assert league.load(SCHEDULE, "time_zone=America/Chicago", key="k") == report
    season = ok(league.get(f"/seasons/{report['season_id']}"))
    assert (season["name"], season["stages"][0]["format"]) == ("Spring", "manual")
    [fixture] = fixtures(league, season["id"])
    assert (fixture["round"], fixture["table"]) == (1, 4)
    assert fixture["starts_at"] in ("2025-03-15T00:30:00Z", "2025-03-14T19:30:00-05:00")
    grown = league.load(SCHEDULE + "2,2025-03-21,,,Ada & Cy,Aces", "time_zone=America/Chicago")
    assert (grown["season_id"], grown["fixtures_added"], grown["games_skipped"]) == (
        season["id"],
        1,
        1,
    )
    assert league.load(SCHEDULE.replace("2025", "2026"))["season_id"] != season["id"]


def test_a_schedule_goes_into_the_season_that_is_named(league):
    body = {"name": "Cup", "stages": [{"name": "Open", "format": "open"}]}
    season = ok(league.post("/seasons", body), 201)
    file = "Home,Away,Home score,Away score\nAces,Kings,,"
    assert "rows=schedule" in league.load(file, "rows=games")["warnings"][-1]["text"]
    league.load(file, f"season={season['id']}")
    assert [side["name"] for side in fixtures(league, season["id"])[0]["sides"]] == [
        "Aces",
        "Kings",
    ]
    refused(league.post("/imports?season=s_x", data=SCHEDULE), 404, "not_found")


RESULTS = "ID,Date,Home,Away,Score\n"
MEETINGS = "Date,Home,Away\n2025-03-14,Aces,Kings\n2025-03-21,Aces,Jacks\n2025-03-28,Kings,Aces\n"


def totals(league, season_id):
    return [[side.get("total") for side in each["sides"]] for each in fixtures(league, season_id)]


def test_results_settle_the_fixtures_of_the_season_that_is_named(league):
    season = league.load(MEETINGS)["season_id"]
    file = RESULTS + "1,2024-03-14,Aces,Kings,501-1\n"  # last year's
    file += "2,2025-03-14,Kings,Aces,340-520\n3,2025-03-14,Aces,Kings,502-2\n"  # and a friendly
    file += "4,2025-03-25,Aces,Jacks,410-505\n"  # played late
    offer = league.load(file)["warnings"][-1]
    assert (offer["code"], offer["choice"]) == ("fixtures_waiting", season)
    assert league.load(file, f"season={season}&dry_run=true")["fixtures_settled"] == 2
    assert totals(league, season) == [[None, None]] * 3

    report = league.load(file, f"season={season}")
    assert (report["games_added"], report["fixtures_settled"]) == (0, 2)
    assert totals(league, season) == [[520, 340], [410, 505], [None, None]]
    assert league.records(f"season={season}") == ["Jacks 1-0", "Aces 1-1", "Kings 0-1"]

    grown = file.replace("340-520", "530-520") + "5,2025-03-28,Kings,Aces,500-90"
    report = league.load(grown, f"season={season}&changed_rows=update", key="k")
    assert league.load(grown, f"season={season}&changed_rows=update", key="k") == report
    assert totals(league, season) == [[520, 530], [410, 505], [500, 90]]
    assert len(league.games()) == 5


@pytest.mark.parametrize(
    ("header", "sides"), [("Home,Away", "Ada & Cy,Ben & Di"), ("Player 1,Player 2", "Ada,Ben")]
)
def test_more_fixtures_of_people_are_settled_than_one_transaction_takes(league, header, sides):
    rows = [f"2025-03-{day:02},{sides}" for day in range(1, CORRECTIONS_AT_ONCE + 3)]
    season = league.load("\n".join([f"Date,{header}", *rows]), "rows=schedule")["season_id"]
    file = "\n".join([f"Date,{header},Score", *(f"{row},520-340" for row in rows)])
    assert league.load(file, f"season={season}")["fixtures_settled"] == len(rows)
    assert totals(league, season) == [[520, 340]] * len(rows)


def test_a_game_of_hands_settles_a_fixture_that_it_faces_and_keeps_it_when_corrected(api):
    league = LeagueApi(api, rules={"target": 100})
    season = league.load("Home,Away\nKings,Aces\nAces,Kings")["season_id"]
    file = "Game,Date,Team,Bid,Tricks,Team,Bid,Tricks\n7,2025-03-14,Aces,10,10,Kings,3,3"
    assert league.load(file, f"season={season}")["fixtures_settled"] == 1
    assert totals(league, season) == [[None, None], [100, 30]]
    ok(league.patch(f"/games/{league.games()[0]['id']}", {"locked": True, "note": "Checked"}))
    league.load(file.replace("10,10,Kings,3,3", "11,11,Kings,2,2"), "changed_rows=update")
    assert [(game["locked"], game["note"]) for game in league.games()] == [(True, "Checked")]
    assert totals(league, season) == [[None, None], [110, 20]]
    assert league.records(f"season={season}") == league.records() == ["Aces 1-0", "Kings 0-1"]


def test_a_correction_that_reverses_a_game_of_hands_is_refused_and_leaves_its_fixture(api):
    league = LeagueApi(api, rules={"target": 100})
    season = league.load("Home,Away\nAces,Kings")["season_id"]
    header = "Game,Date,Team,Bid,Tricks,Team,Bid,Tricks\n7,2025-03-14,"
    league.load(header + "Aces,10,10,Kings,3,3", f"season={season}")
    sent = league.post("/imports?changed_rows=update", data=header + "Kings,2,2,Aces,11,11")
    problem = refused(sent, 422, "invalid_row")
    assert (problem["row"], "Put Aces first" in problem["detail"]) == (2, True)
    assert totals(league, season) == [[100, 30]]


def test_a_fixture_is_turned_to_face_a_game_of_hands(api):
    league, schedule = LeagueApi(api, rules={"target": 100}), "Home,Away\nKings,Aces"
    season = league.load(schedule)["season_id"]
    file = "Game,Date,Team,Bid,Tricks,Team,Bid,Tricks\n7,2025-03-14,Aces,10,10,Kings,3,3"
    assert league.load(file, f"season={season}")["fixtures_settled"] == 1
    assert league.records(f"season={season}") == ["Aces 1-0", "Kings 0-1"]
    assert league.load(schedule, f"season={season}")["fixtures_added"] == 0
    assert totals(league, season) == [[100, 30]]


def test_a_match_takes_games_from_week_to_week_until_it_is_won(league):
    plan = {"name": "Cup", "stages": [{"name": "Cup", "format": "manual", "best_of": 3}]}
    season = ok(league.post("/seasons", plan), 201)["id"]
    league.load("Home,Away\nAces,Kings\nAces,Jacks", f"season={season}")
    file = RESULTS + "1,2025-03-14,Aces,Kings,520-340\n2,2025-03-14,Kings,Aces,505-410\n"
    report = league.load(file + "3,2025-03-14,Aces,Jacks,2-1", f"season={season}")
    assert (report["fixtures_settled"], report["warnings"][-1]["code"]) == (1, "fixtures_left")
    file += "4,2025-03-21,Aces,Kings,530-200\n5,2025-03-21,Aces,Kings,100-500"  # and a friendly
    assert league.load(file, f"season={season}")["fixtures_settled"] == 1
    match, untouched = fixtures(league, season)
    assert (match["status"], [side["wins"] for side in match["sides"]]) == ("finished", [2, 1])
    assert untouched["status"] == "scheduled"


def test_a_bad_fixture_is_refused_at_its_row_and_keeps_the_schedule_out(league):
    sent = league.post("/imports", data=SCHEDULE + "2,,,,Aces,aces")
    assert (refused(sent, 422, "invalid_row")["row"], league.ids("teams")) == (4, {})


def test_games_of_five_and_six_come_back_from_a_leagues_export(api, league):
    for score in ("A+C+E 500, B+D+F 90", "A+D 1, B+E 500, C+F 3", "A+ 1, B+ 2, C+ 3, D+ 4, E+ 500"):
        league.report(score)
    other = LeagueApi(api)
    assert other.load(league.get("/games.csv").data)["games_added"] == 3
    assert other.records("by=player") == league.records("by=player")
    assert other.records() == league.records()


def test_a_player_who_joins_during_an_import_is_kept_and_not_doubled(league, monkeypatch):
    flush = Stager.flush

    def join_first(stager):
        monkeypatch.setattr(Stager, "flush", flush)
        for name in ("Zo\u00eb", "Ada"):
            ok(league.post("/players", json={"name": name}), 201)
        flush(stager)

    monkeypatch.setattr(Stager, "flush", join_first)
    league.load('Team,Player 1,Player 2\nAces,Ada,"Cy ""\\ \U0001f0a1"')
    assert sorted(league.ids("players")) == ["Ada", 'Cy "\\ \U0001f0a1', "Zo\u00eb"]


@pytest.mark.parametrize(
    "results",
    [
        "Date,Home,Away,Score\n2025-03-14,Nil & Void,Bags & Brags,520-340",
        "Date,Match,Score\n2025-03-14,Nil & Void vs Bags & Brags,520-340",
    ],
)
def test_a_team_of_the_league_is_not_split_at_the_and_in_its_name(league, results):
    league.load("Team,Player 1,Player 2\nNil & Void,Ada,Cy\nBags & Brags,Ben,Di")
    report = league.load(results)
    assert (report["players_added"], report["teams_added"], report["warnings"]) == (0, 0, [])
    assert league.records("by=team") == ["Nil & Void 1-0", "Bags & Brags 0-1"]


def test_a_file_that_gains_its_dates_adds_only_its_new_games(league):
    league.load("Week,Home,Away,Score\n1,Aces,Kings,520-340")
    dated = "Week,Date,Home,Away,Score\n1,2025-03-14,Aces,Kings,520-340\n"
    report = league.load(dated + "2,2025-03-21,Aces,Kings,520-340")
    assert (report["games_added"], report["games_skipped"]) == (1, 1)
