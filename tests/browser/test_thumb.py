"""A second tap answers nothing, what matters is on screen, and nothing moves under the thumb."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import TV
from tests.support.card_sheet import DEAL, TRICKS
from tests.support.client import ok
from tests.support.pad import (
    SHORT,
    TALL,
    cards_played,
    enter_cards,
    enter_tricks,
    shows_whole,
    spoken,
    stays_put,
    tap_twice,
)


def bids(game):
    return [seat.get("bid") for seat in game.read()["hands"][-1]["seats"]]


def test_a_second_tap_does_not_land_on_the_next_question(new_device, game):
    phone = new_device(viewport=TALL, has_touch=True).open_game(game)
    phone.tap("Cards")
    tap_twice(phone, "3")
    phone.sees("Ben: bid?")
    tap_twice(phone, "3", apart_ms=300)  # meant twice
    phone.sees("Di: bid?")
    tap_twice(phone, "2")
    phone.tap("ace of hearts")
    phone.sees("Ben to play, hearts led")
    phone.all_sent()
    assert (bids(game), cards_played(game)) == ([3, 3, 3, 2], "AH")
    enter_tricks(game, 1, *TRICKS[:-1])
    phone.sees("Di won trick 12")
    phone.tap(*spoken("JS AS KS"))
    tap_twice(phone, "queen of spades")
    phone.shows_totals(62, 50)
    phone.tap("Hand", "3", "3", "3", "4")
    tap_twice(phone, "3")
    phone.sees("Cy: tricks?")
    phone.tap("4", "3")
    tap_twice(phone, "Score the hand")
    # Ada and Cy bid 7 and take 7; Ben and Di bid 6 and take 6.
    phone.shows_totals(62 + 70, 50 + 60)
    phone.sees("Cy: bid?")
    phone.all_sent()
    assert len(game.read()["hands"]) == 2
    ok(game.patch("", {"rules": {"target": 120}}, version=game.version))
    phone.sees("Ada & Cy won")
    phone.context.set_offline(True)  # so that the next game is there at once
    phone.sees("No signal")
    tap_twice(phone, "Rematch")
    phone.shows_totals(0, 0)
    phone.sees("Cy: bid?")


@pytest.mark.parametrize(("viewport", "scrolled"), [(TALL, 0), (SHORT, 23)])
def test_a_notice_and_its_ruling_are_in_sight_and_move_no_card(
    new_device, game, viewport, scrolled
):
    game.play(1, "3 3 3 3")
    enter_tricks(game, 1, "AH 2D 2H 3H")
    phone = new_device(viewport=viewport, has_touch=True).open_game(game)
    pane = phone.page.locator(".play")
    assert pane.evaluate("pane => pane.scrollHeight <= pane.clientHeight"), "it all fits"
    if scrolled:
        # Larger type, as a phone's settings can ask for, makes the pane scroll.
        phone.page.evaluate("document.documentElement.style.fontSize = '20px'")
        pane.evaluate("(pane, by) => pane.scrollBy(0, -by)", scrolled)
        assert pane.evaluate("pane => -pane.scrollTop") == scrolled
    phone.tap("king of hearts")
    with stays_put(phone, "5 of hearts"):
        phone.tap("4 of hearts")
        shows_whole(phone, "did not follow a heart")
        shows_whole(phone, "Penalty: three more tricks. Ben & Di must take 9, not 6.")
    with stays_put(phone, "5 of hearts"):
        tap_twice(phone, "Apply the penalty")
        shows_whole(phone, "Ben & Di must take 9. Renege (Ben): 3 more tricks needed")
    for tab in ("Ledger", "Hand"):
        phone.tap(tab)
        shows_whole(phone, "Ben & Di must take 9.")
    phone.all_sent()
    with stays_put(phone, "7"):
        phone.context.set_offline(True)
        phone.sees("No signal")
    phone.tap("Menu", "Make a ruling")
    phone.sees("Already recorded: Renege (Ben)")
    assert len(game.read()["hands"][0]["rulings"]) == 1


def test_a_ruling_asks_which_hand_shows_on_the_tv_and_asks_before_it_ends_the_game(new_device, api):
    game = api.game(rules={"target": 100, "misdeal": "no_spades"})
    game.play(1, "3 3 3 4", "3 3 3 4")
    phone = new_device(viewport=SHORT, has_touch=True).open_game(game)
    television = new_device(viewport=TV).open_game(game, "watch", "/board")
    phone.tap("Cards", "Misdeal")
    phone.field("Who claims it?").select_option(label="Cy")
    phone.tap("Throw it in")
    for device in (phone, television):
        shows_whole(device, "Hand 2 was thrown in. Misdeal claimed by Cy.")
    phone.tap("Menu", "Make a ruling", "Hand 3, about to be played")
    phone.field("What happened").select_option(label="Led a spade too early")
    phone.tap("Record the ruling", "3", "3", "2", "4")
    shows_whole(television, "Ada & Cy must take 10. Early spade lead (Ada)")
    phone.tap("Ledger", "Correct hand 1")
    phone.page.get_by_text("More for this hand").tap()
    phone.tap("Make a ruling on this hand")
    phone.field("Ruling").select_option("points")
    phone.field("Points").fill("40")
    phone.sees("Ada & Cy: +100, not +60. This ends the game")
    phone.tap("Record the ruling")
    expect(phone.page.get_by_role("dialog", name="End the game?")).to_contain_text("Ada & Cy")
    assert game.read()["status"] == "in_progress"
    phone.tap("End the game")
    television.sees("Ada & Cy won")


def test_contracts_the_dummys_cards_and_three_players_last_hand_are_shown(new_device, api):
    phone = new_device(viewport=SHORT, has_touch=True)
    game = api.game(rules={"bidding": "side"})
    ok(game.put("/hands/1", {"sides": [{"bid": 7}, {"bid": 5}]}))
    enter_tricks(game, 1, *TRICKS[:3])
    phone.open_game(game)
    expect(phone.page.locator(".place small")).to_have_text(["side 2 of 7", "side 1 of 5"] * 2)

    game = api.game(3, variant="three_player_dummy")
    game.play(1, "7 5 4")
    enter_cards(game, 3, DEAL[3])
    enter_tricks(game, 1, "3H 4H JH 5H")
    phone.open_game(game, "watch")
    shows_whole(phone, "Dummy:")
    expect(phone.page.locator(".notes")).to_contain_text("J 10 6 · ♥\ufe0e 10 6 ·")
    contracts = ["side 1 of 7", "side 0 of 5", "side 1 of 7", "side 0 of 4"]
    expect(phone.page.locator(".place small")).to_have_text(contracts)
    game.play(1, "- - -", "4 3 2 4")
    phone.tap("Ledger")
    phone.sees("Ada took 4 · The dummy took 4")

    game = api.game(3)
    game.play(1, "5 nil 7", "7 1 9")
    phone.open_game(game)
    shows_whole(phone, "Bid 7, took 9 · 2 bags")
    phone.tap("Ledger")
    expect(phone.page.locator(".ledger").get_by_text("Bid 5, took 7")).to_have_count(1)
