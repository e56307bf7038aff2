"""The slips that people make, and what they are told when the API refuses."""

import re

from playwright.sync_api import expect

from tests.support.client import ok
from tests.support.league_pages import open_league, tap_game
from tests.support.leagues import LeagueApi


def test_a_double_tap_neither_shuts_a_menu_nor_confirms_an_erasure(phone, game):
    phone.open_game(game).double_tap("Menu")
    phone.double_tap("Erase the game")
    expect(phone.page.locator("dialog h2")).to_have_text("Erase the game?")
    phone.tap("Close", "3")
    phone.sees("Ben to bid")
    assert game.get("").status_code == 200


def test_a_double_tap_on_save_does_not_reach_the_page_beneath(phone, game):
    phone.open_game(game).context.set_offline(True)
    phone.sees("No signal")
    phone.tap("Menu", "Change the dealer")
    phone.field("Dealer").select_option(label="Ben")
    phone.double_tap("Save")
    phone.sees("Ben deals · Cy to bid")
    expect(phone.button("Hand")).to_have_attribute("aria-current", "true")


def test_a_double_tap_on_a_poor_signal_asks_once(phone, game):
    held = []
    phone.open_game(game).context.route("**/tokens", lambda route: held.append(route))
    with phone.page.expect_request("**/tokens"):
        phone.double_tap("Share")
    phone.tap("Ledger")
    assert len(held) == 1
    held[0].continue_()
    expect(phone.page.locator("dialog")).to_have_count(1)


def test_a_touch_outside_a_form_closes_it_only_until_it_is_begun(phone, api):
    open_league(phone, LeagueApi(api), view="roster").tap("Add players")
    phone.page.mouse.click(5, 5)
    expect(phone.page.locator("dialog")).to_have_count(0)
    phone.tap("Add players")
    phone.field("Names").fill("Ada\nBen")
    phone.page.mouse.click(5, 5)
    phone.tap("Add them")
    phone.sees("2 players")


def test_a_refusal_uses_the_words_of_the_form(phone, api):
    league = LeagueApi(api)
    for name in ("Aces", "Kings"):
        league.add("teams", name)
    open_league(phone, league, view="seasons").tap("Plan an event")
    phone.field("Name").fill("Cup")
    phone.field("Format").select_option("Swiss")
    phone.field("Rounds").fill("9")
    phone.tap("Draw it up")
    expect(phone.field("Rounds")).to_have_accessible_error_message(re.compile("use a round robin"))
    phone.field("Rounds").fill("")
    phone.tap("Draw it up")
    tap_game(phone, "Aces")
    phone.tap("Enter the result or a no-show", "Save the result")
    phone.sees("This side needs a “Final score”, unless it forfeited.")


def test_entries_for_a_locked_game_can_be_sent_once_it_is_unlocked(phone, api):
    league = LeagueApi(api)
    game = league.start()
    phone.open_game(game).context.set_offline(True)
    phone.play("3 3 3 4", "3 3 3")
    ok(league.patch(f"/games/{game.id}", {"locked": True}))
    phone.context.set_offline(False)
    phone.sees("An entry was refused")
    ok(league.patch(f"/games/{game.id}", {"locked": False}))
    phone.tap("Send it again")
    phone.shows_totals(60, 70)
