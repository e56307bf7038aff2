"""The score pad, from the first name to the rematch. Totals are worked out from docs/rules.md."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import TV
from tests.support.client import NAMES, ok, totals

MARKUP = "<img src=x onerror=alert(1)>"


def start(phone, *names):
    for seat, name in enumerate(names, 1):
        phone.field(f"Player {seat}").fill(name)
    phone.tap("Start the game")


def test_a_whole_game_is_played_on_a_phone_over_plain_http(phone):
    phone.open("/")
    assert phone.page.evaluate("[isSecureContext, !!crypto.randomUUID]") == [False, False]
    phone.field("Player 1").wait_for()
    phone.check_accessible()
    start(phone, *NAMES)
    phone.sees("Di deals · Ada to bid")
    # Bids go round the table from the dealer's left; tricks go side by side.
    phone.play("3 Nil 3 5", "4 4 0")
    phone.shows_totals(62, 150)
    phone.sees("2 of 10 bags")
    phone.sees("Ada deals · Ben to bid")
    phone.check_accessible()
    phone.tap("Blind nil")
    phone.play("3 6 4", "3 3 0")
    phone.shows_totals(62 - 70, 150 + 200 + 61)
    phone.play("2 5 2 4", "2 2 4")
    phone.shows_totals(-8 + 40, 411 + 90)
    phone.sees("Ben & Di won")
    phone.tap("Ledger")
    phone.sees("Bid 7, took 6")
    expect(phone.page.get_by_role("img", name="Totals over 3 hands")).to_be_visible()
    phone.check_accessible()
    phone.tap("Hand", "Rematch")
    phone.sees("Cy deals · Di to bid")
    phone.shows_totals(0, 0)
    phone.page.get_by_label("All games").click()
    expect(phone.page.locator(".recent a")).to_have_count(2)
    expect(phone.field("Player 2")).to_have_value("Ben")


def test_a_refused_table_keeps_what_was_typed_and_shows_the_field_at_fault(phone):
    phone.open("/").field("Game").select_option("two_player")
    phone.page.get_by_text("House rules").click()
    phone.field("Target").fill("250")
    start(phone, "Ada", "x" * 81)
    expect(phone.field("Player 2")).to_have_accessible_error_message(
        "A name can have at most 80 characters."
    )
    start(phone, "Ada", "Ben")
    phone.sees("Two players: game to 250")


def test_a_correction_rescores_the_later_hands_and_can_be_undone(phone, game):
    game.play(1, "3 3 3 4", "3 3 3 4")
    game.play(2, "3 3 3 4", "3 3 3 4")
    phone.open_game(game).tap("Ledger", "Correct hand 1", "Ada, tricks: 3", "4", "Save")
    phone.sees("That makes 14 tricks, but this hand has 13.")
    phone.check_accessible()
    phone.tap("Di, tricks: 4", "3", "Save")
    phone.shows_totals(61 + 60, -70 + 70)
    phone.tap("Undo")
    phone.sees("Hand 1 was corrected: Ada's tricks went from 3 to 4; Di's tricks went from 4 to 3.")
    phone.tap("Undo")
    phone.shows_totals(120, 140)


def test_a_bid_that_the_rules_forbid_is_not_offered_out_of_turn(phone, api):
    game = api.game(preset="pagat")
    phone.open_game(game).tap("Ben, bid: none yet")
    expect(phone.button("Nil")).to_be_visible()
    expect(phone.button("Blind nil")).to_have_count(0)
    assert game.version == 1


def test_a_mistyped_bid_is_changed_and_a_ruling_is_scored(phone, game):
    phone.open_game(game).tap("9", "Ada, bid: 9", "3", "3", "3", "4", "Menu", "Make a ruling")
    phone.field("Ruling").select_option("points")
    phone.field("Points").fill("-25")
    phone.tap("Record the ruling", "Count by side", "6", "Score the hand")
    phone.shows_totals(60 - 25, 70)


@pytest.mark.parametrize(
    ("count", "table", "bids", "tricks", "expected"),
    [
        (4, {"variant": "solo"}, "3 Nil 4 5", "4 0 3", [31, 100, -40, 51]),
        (2, {}, "6 8", "7", [61, -80]),
        (3, {}, "5 6 7", "5 6", [50, 60, -70]),
        # With both jokers and no card removed, three players have 18 tricks.
        (3, {"rules": {"top_trumps": ["BJ", "LJ"], "removed_cards": []}}, "5 6 7", "5 6",
         [50, 60, 70]),
        # Ben declares, and takes 4 + 4 with the dummy; the defenders take 2 + 3.
        (3, {"variant": "three_player_dummy"}, "5 7 6", "2 4 3", [50, 71, -60]),
        (4, {"preset": "tournament"}, "6 7", "7", [61, -70]),
        (4, {"preset": "suicide"}, "6 Nil Nil 6", "7 0 0", [161, 160]),
        (4, {"rules": {"plain_zero": True}}, "0 3 4 5", "1 4 3", [41, 80]),
        (4, {"rules": {"blind_min_bid": 6}}, "Blind 7 3 3", "4 3 3", [140, 60]),
    ],
)  # fmt: skip
def test_every_kind_of_table_is_playable(phone, api, count, table, bids, tricks, expected):
    phone.open_game(api.game(count, **table)).play(bids, tricks)
    phone.shows_totals(*expected)


def test_a_first_hand_that_bids_itself_asks_only_for_tricks(phone, api):
    phone.open_game(api.game(preset="jokers")).play("", "8")
    phone.shows_totals(80, 50)
    phone.sees("Ben & Di to bid")
    expect(phone.button("3")).to_be_disabled()  # below the board


def test_a_nil_is_declared_beside_a_sides_bid(phone, api):
    phone.open_game(api.game(rules={"bidding": "side"})).tap("Cy nil", "5", "7")
    phone.play("", "6 0")
    phone.shows_totals(151, 70)


def test_with_no_signal_suicide_still_offers_a_side_only_one_nil(phone, api):
    game = api.game(preset="suicide", rules={"bidding": "side"})
    phone.open_game(game).context.set_offline(True)
    phone.tap("Ada nil")
    expect(phone.button("Ada & Cy, bid: Ada nil")).to_be_visible()
    expect(phone.button("Cy nil")).to_have_count(0)


def test_a_hand_bid_below_the_tables_minimum_is_thrown_in(phone, api):
    phone.open_game(api.game(rules={"min_table_bid": 10})).tap("2", "2", "2")
    phone.sees("6 of 13 bid")
    phone.tap("3")
    phone.sees("Hand 1: Thrown in")
    phone.sees("Di deals · Ada to bid")


def test_a_hand_is_entered_with_the_keyboard_alone(phone, api):
    game = api.game(2)
    phone.open_game(game).button("6").focus()
    for key in ("Enter", "Tab", "Enter", "Shift+Tab", "Enter"):
        phone.page.keyboard.press(key)
    phone.button("Score the hand").press("Enter")
    phone.shows_totals(60, 70)
    phone.all_sent()
    assert totals(game.read()) == [60, 70]


def test_a_name_that_looks_like_markup_stays_text_everywhere(phone, new_device):
    start(phone.open("/"), MARKUP, "Ben", "Cy", "Di")
    phone.play("Nil 4 5 4", "0 5 4")
    phone.shows_totals(150, 80)
    television = new_device(viewport=TV)
    television.page.goto(phone.page.url.replace("/pad", "/board"))
    screens = [["Cards"], ["Ledger"], ["Correct hand 1"], ["Close", "Share"]]
    for taps in screens:
        phone.tap(*taps)
        phone.sees(MARKUP)
        assert phone.page.locator("img").count() == 0
    for device in (phone.open("/"), television):
        device.sees(MARKUP)
        assert device.page.locator("img").count() == 0
        assert device.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_menu_renames_reseats_rescores_exports_and_erases(phone, game):
    game.play(1, "3 3 3 3", "4 3 3 3")
    phone.open_game(game).tap("Menu", "Change names")
    phone.field("Player 1").fill("Ann")
    phone.tap("Save", "Menu", "Seat a substitute")
    phone.field("Name").fill("Eve")
    phone.tap("Save", "Menu", "Change the dealer")
    phone.field("Dealer").select_option(label="Di")
    phone.tap("Save", "Menu", "Correct the house rules")
    phone.field("Points for a bag").fill("5")
    phone.tap("Save and rescore")
    phone.shows_totals(65, 60)
    phone.sees("Di deals · Eve to bid")
    phone.all_sent()
    assert game.read()["sides"][0]["name"] == "Ann & Cy"
    with phone.page.expect_download() as saved:
        phone.tap("Menu", "Download the score sheet")
    assert "Ann" in saved.value.path().read_text(encoding="utf-8")
    phone.tap("Menu", "Erase the game", "Erase it")
    phone.sees("New game")
    assert game.get("").status_code == 401


def test_a_hand_is_struck_out_and_a_forgotten_one_is_put_in_its_place(phone, game):
    game.play(1, "3 3 3 4", "3 3 3 4")
    phone.open_game(game).tap("Ledger", "Correct hand 1")
    phone.page.get_by_text("More for this hand").click()
    phone.tap("Add a forgotten hand before this one", "2", "4", "2", "5", "2", "2", "4", "Save")
    phone.shows_totals(40 + 60, 90 + 70)
    phone.all_sent()
    assert [hand["number"] for hand in ok(game.get(""))["hands"]] == [2, 1]
    phone.tap("Correct hand 2")
    phone.page.get_by_text("More for this hand").click()
    phone.tap("Strike out this hand", "Strike it out")
    phone.shows_totals(40, 90)
