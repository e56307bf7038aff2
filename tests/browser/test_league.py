"""A league's own pages: its games, standings, roster, statistics and files."""

import csv
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser import TV
from tests.support.client import GameApi, ok, refused
from tests.support.league_pages import (
    follow,
    open_league,
    shows_order,
    submit,
    tap_game,
    type_totals,
)
from tests.support.leagues import LeagueApi

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def league(api):
    return LeagueApi(api, rules={"target": 100})


def seat(device, *names):
    for number, name in enumerate(names, 1):
        device.field(f"Player {number}").fill(name)


def test_games_reach_the_standings_of_a_watcher_live(league, phone, new_device):
    wall = open_league(new_device(viewport=TV), league, "watch", by="team")
    wall.sees("No games yet")
    open_league(phone, league, "score").page.get_by_role("button", name="Start a game").click()
    seat(phone, "Ada", "Ben", "Cy", "Di")
    phone.tap("Open the score pad")
    phone.play("5 2 5 2", "5 5 1")
    shows_order(wall, "Ada & Cy", "Ben & Di")

    follow(phone, "Back to the league")
    phone.tap("Enter a score")
    seat(phone, "Ben", "Ada", "Di", "Cy")
    type_totals(phone, 500, 500)
    phone.tap("Save the score")
    phone.sees("The game is tied at 500")
    phone.page.get_by_text("A tie, another winner, or no score").click()
    submit(phone, "Save the score", Winner="Side 1")
    wall.sees("Above Ben & Di on point difference")

    follow(phone, "Games")
    tap_game(phone, "500")
    phone.tap("Correct it")
    type_totals(phone, 500, 300)
    submit(phone, "Save")
    # A win each. Ben and Di lost by 140 and won by 200.
    shows_order(wall, "Ben & Di", "Ada & Cy")
    wall.sees("Above Ada & Cy on point difference")
    expect(wall.button("Enter a score")).to_have_count(0)
    wall.check_accessible()
    assert not [at for at in phone.addresses if league.tokens["score"] in at.partition("#")[0]]


def test_a_name_that_is_markup_stays_text_as_the_roster_is_tidied(league, phone):
    league.report(f"{MARKUP}+Cy 500, Ben+Di 300")
    league.report("Benn+Di 510, Ada+Cy 200")
    open_league(phone, league, view="roster").tap("Change Benn", "Merge into another player")
    submit(phone, "Merge them", **{"The one that stays": "Ben"})
    phone.tap("Change Di", "Rename")
    submit(phone, "Save", Name="Diana")
    phone.tap("Change Ada", "Retire, keeping every result")
    phone.sees("1 retired")
    assert (league.stats("Ben")["wins"], league.stats("Diana")["losses"]) == (1, 1)

    follow(phone, MARKUP)
    expect(phone.page.get_by_role("heading", name=MARKUP)).to_be_visible()
    expect(phone.page.locator(".headlines .big").first).to_have_text("1\N{EN DASH}0")
    expect(phone.page.get_by_role("img", name="Rating after each of 1 game")).to_be_visible()
    phone.check_accessible()
    for view in ("Games", "Standings", "Ratings"):
        follow(phone, view)
        expect(phone.page.get_by_role("heading", name=MARKUP)).to_have_count(0)
        phone.sees(MARKUP)
        expect(phone.page.locator("img")).to_have_count(0)


def test_a_roster_is_read_as_typed_and_a_team_needs_no_players(league, phone):
    open_league(phone, league, view="roster").tap("Add teams")
    submit(phone, "Add them", Names="Aces: Ada and Cy\nEve & Flo\nKings")
    phone.tap("Add players")
    submit(phone, "Add them", Names="Ada, Ben, Zed")
    phone.sees("6 players")
    phone.tap("Change Zed", "Delete this name")
    submit(phone, "Delete it")
    phone.sees("5 players")

    follow(phone, "Games")
    phone.tap("Enter a score")
    for at, team in enumerate(("Aces", "Kings")):
        phone.field("Team").nth(at).select_option(team)
    type_totals(phone, 90, 1200)
    phone.tap("Save the score")
    phone.sees("1200 is an unlikely final score in a game to 100")
    submit(phone, "Yes, it is right")
    phone.tap("Start a game")
    for at, team in enumerate(("Eve & Flo", "Kings")):
        phone.field("Team").nth(at).select_option(team)
    phone.tap("Open the score pad")
    phone.shows_totals(0, 0)
    assert (league.stats("Ada")["losses"], league.stats("Ben")["games"]) == (1, 0)


def test_an_import_asks_what_is_unclear_and_adds_nothing_until_accepted(league, phone):
    rows = "Date,Home,Away,Home score,Away score\n3/4/2025,Aces,Kings,510,320\n"
    rows += "5/4/2025,Kings,Jacks,1,0\n"
    file = {"name": "results.csv", "mimeType": "text/csv", "buffer": rows.encode()}
    open_league(phone, league, view="import").field("File").set_input_files(file)
    phone.tap("Day, month, year", "Count 1-0 as a forfeit")
    phone.sees("Reading 1 game as forfeited")
    phone.sees("This would add 2 games and 3 teams")
    phone.check_accessible()
    assert league.games() == []

    phone.tap("Import")
    phone.sees("Added 2 games and 3 teams")
    read = [(game["played_at"][:10], game["outcome"]["reason"]) for game in league.games()]
    assert read == [("2025-04-05", "forfeit"), ("2025-04-03", "final_score")]

    follow(phone, "See the standings")
    shows_order(phone, "Aces", "Kings", "Jacks")
    with phone.page.expect_download() as download:
        phone.tap("Download")
    _, *saved = csv.reader(Path(download.value.path()).read_text("utf-8-sig").splitlines())
    assert [row[1] for row in saved] == ["Aces", "Kings", "Jacks"]


def test_a_backup_is_restored_and_a_renewed_link_locks_out_its_holder(league, phone, new_device):
    league.report("Aces 500, Kings 300")
    players = [{"name": name} for name in ("Ada", "Ben")]
    started = GameApi(league.api, ok(league.post("/games", {"players": players}), 201))
    scorer = open_league(new_device(), league, "score")
    shows_order(scorer, "Aces", "Kings")
    open_league(phone, league, view="more").tap("Renew links")
    submit(phone, "Renew them")
    renewed = phone.field("Scoring").input_value()
    phone.tap("Close")
    scorer.sees("This link no longer works")
    refused(started.get(""), 401, "unauthorized")
    shows_order(scorer.open(renewed.removeprefix(scorer.origin)), "Aces", "Kings")

    with phone.page.expect_download() as download:
        phone.tap("Download a backup")
    ok(league.delete(""), 204)
    phone.open("/").tap("Restore one")
    phone.field("Backup file").set_input_files(download.value.path())
    phone.tap("Restore it")
    shows_order(phone, "Aces", "Kings")
