"""Importing a spreadsheet from a league's page, one week and then the next."""

from playwright.sync_api import expect

from tests.support.league_pages import open_league
from tests.support.leagues import LeagueApi

HEADER = "Nro,Päivä,Klo,Koti,Vieras,Tulos A,Tulos B,Muuta\n"
FIRST = "1,2025-03-14,7:30 PM,Aces,<b>Kings</b>,340,520,\n"
SECOND = "2,2025-03-21,7:30 PM,<b>Kings</b>,Jacks,410,505,\n"


def choose_file(device, text):
    file = {"name": "results.csv", "mimeType": "text/csv", "buffer": text.encode()}
    device.field("File").set_input_files(file)


def test_menus_change_the_games_and_are_remembered_for_next_weeks_file(api, new_device):
    league = LeagueApi(api)
    phone = open_league(new_device(timezone_id="America/Chicago"), league, view="import")
    winners = phone.page.locator(".matches .won bdi")
    choose_file(phone, HEADER + FIRST + ",,,,,340,520,")
    expect(winners).to_have_text(["<b>Kings</b>"])
    phone.sees("7:30")
    expect(phone.page.get_by_role("rowheader", name="3 Totals")).to_be_visible()

    phone.field("Column F, Tulos A").select_option("side 2 score")
    phone.sees("the columns must hold a score for each side")
    phone.field("Column G, Tulos B").select_option("side 1 score")
    expect(winners).to_have_text(["Aces"])
    phone.field("Column A, Nro").select_option("id")
    expect(phone.page.locator("[aria-busy=false]")).to_be_visible()
    phone.check_accessible()
    phone.tap("Import")
    phone.sees("Added 1 game and 2 teams")
    assert league.games()[0]["played_at"] == "2025-03-15T00:30:00Z"

    phone.page.reload()
    choose_file(phone, HEADER + FIRST.replace("340", "430") + SECOND)
    phone.sees("Read with your choices from last time")
    phone.tap("Correct that game")
    phone.sees("This would add 1 game and 1 team, and correct 1 game")
    expect(winners).to_have_text(["Aces", "<b>Kings</b>"])
    phone.tap("Import")
    phone.sees("corrected 1 game")
    assert [side["total"] for side in league.games()[-1]["sides"]] == [520, 430]

    choose_file(phone, "Round,Us,Them\n1,62,50\n2,122,121\n3,180,190")
    phone.tap("A row is the totals after a hand")
    phone.sees("This would add 1 game")
    phone.field("A row is").select_option("games")
    phone.sees("This would add 3 games")
    phone.tap("Start again")
    phone.sees("One question first")
