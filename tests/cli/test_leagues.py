import json

import pytest
from sqlalchemy import text

from tests.support.client import ok
from tests.support.leagues import FIRST_SIDE_WINS, LeagueApi, busy_league, everything


@pytest.fixture
def url(new_database):
    return new_database()


@pytest.fixture
def league(make_api, url):
    league = LeagueApi(make_api(url))
    league.start().play(1, *FIRST_SIDE_WINS)
    return league


def execute(league, statement):
    with league.app.extensions["scorekeeper"].database.writing() as connection:
        connection.execute(text(statement))


def test_the_demo_is_labelled_and_its_last_game_is_still_going(command, new_database, make_api):
    url = new_database(migrated=False)
    made = [json.loads(command(url, "demo", "--games", 8)) for _ in range(2)]
    first, second = (LeagueApi(make_api(url), each) for each in made)
    assert first.created["page"] == f"/league#league={first.id}&admin={first.token}"
    assert first.read()["simulated"]
    assert "simulated" in first.read()["name"]
    assert [game["status"] for game in first.games()] == ["in_progress", *["finished"] * 7]
    assert {game["note"] for game in first.games()} == {"Simulated."}
    assert first.records() == second.records()
    command(url, "verify")


def test_a_backup_keeps_a_league_and_its_tokens(command, url, make_api, new_database, tmp_path):
    league, target = busy_league(make_api(url)), new_database(migrated=False)
    command(url, "backup", tmp_path / "saved.db")
    command(target, "restore", tmp_path / "saved.db")
    moved = LeagueApi(make_api(target), league.created)
    assert (everything(moved), moved.history()) == (everything(league), league.history())
    assert "Verified 3 logs." in command(target, "verify")


def test_the_operator_recovers_a_leagues_current_tokens(command, url, league):
    current = ok(league.post("/tokens", {"roles": ["admin"]}, key="k"))
    assert json.loads(command(url, "tokens", league.id)) == current
    league.delete("", token=current["admin"])
    assert "Nothing here" in command(url, "tokens", league.id, fails=True)


def test_a_result_that_differs_from_its_hands_is_found_and_rebuilt(command, url, league):
    execute(
        league, """UPDATE league_games SET entry = replace(entry, '"total"\\:100', '"total"\\:7')"""
    )
    assert league.rows()[0]["points_for"] == 7
    assert f"{league.id}: its stored result of g" in command(url, "verify", fails=True)
    assert "rebuilt" in command(url, "verify", "--repair")
    assert (league.rows()[0]["points_for"], league.history()[-1]["role"]) == (100, "operator")
    command(url, "verify")


@pytest.mark.parametrize(
    "damage", ["UPDATE games SET league_id = NULL", "DELETE FROM league_members"]
)
def test_a_league_with_parts_missing_fails_to_verify(command, url, league, damage):
    execute(league, damage)
    assert "do not fit together" in command(url, "verify", "--repair", fails=True)
