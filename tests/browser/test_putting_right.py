"""Every entry can be put right from the pad, which speaks in people's words."""

from playwright.sync_api import expect

from tests.support.card_sheet import TRICKS
from tests.support.client import ok, seats, totals
from tests.support.pad import (
    SHORT,
    TALL,
    cards_played,
    enter_tricks,
    shows_whole,
    spoken,
    tap_twice,
)


def test_cards_are_corrected_from_an_open_list_and_their_penalties_follow(new_device, game):
    game.play(1, "3 3 3 3")
    enter_tricks(game, 1, "AH 2C 5H 6H", "AD 3C 5D 6D", "KH 4H 7H 8H", "KD 4D 7D 8D")
    phone = new_device(viewport=SHORT, has_touch=True).open_game(game)
    phone.tap("1 more")
    notices = phone.page.get_by_role("dialog").locator(".irregularity")
    notices.last.get_by_role("button", name="Apply the penalty").tap()
    expect(notices).to_have_count(1)
    expect(notices).to_contain_text(
        "In trick 1 Ben did not follow a heart, but played the 4 of hearts"
    )
    phone.all_sent()
    phone.tap("Check the cards")
    enter_tricks(game, 5, "AC 4C 5C 6C")
    expect(phone.button("6 of clubs")).to_be_attached()
    phone.tap(*spoken("3C 3D"))
    expect(phone.page.get_by_role("dialog", name="In place of")).to_have_count(0)
    phone.tap(*spoken("2C 2H"))
    expect(phone.page.get_by_role("dialog", name="In place of")).to_have_count(0)
    phone.tap("Close", "Close")
    shows_whole(phone, "The cards no longer show the offence")
    phone.tap("Withdraw the penalty")
    expect(phone.page.locator(".notes, .irregularity")).to_have_count(0)
    phone.all_sent()
    assert game.read()["hands"][0]["rulings"][0]["withdrawn"]


def test_a_finished_hand_is_corrected_without_losing_its_score(new_device, game):
    game.play(1, "3 3 3 3")
    enter_tricks(game, 1, *TRICKS[:-1], "JS KS AS QS")
    game.play(2, "3 3 3 4", "3 3 3 4")
    phone = new_device(viewport=TALL, has_touch=True).open_game(game)
    phone.shows_totals(61 + 60, 60 + 70)
    phone.tap("Ledger", "Correct hand 1")
    phone.page.get_by_text("More for this hand").tap()
    phone.tap("Check the cards", "king of spades", "ace of spades, played")
    phone.tap("Swap it with Ben's ace of spades in trick 13")
    phone.shows_totals(62 + 60, -60 + 70)
    phone.all_sent()
    assert cards_played(game).endswith("JS AS KS QS")
    expect(phone.page.get_by_role("dialog")).to_have_count(1)
    phone.tap("Close", "Correct hand 2", "Count by side", "Ada & Cy, tricks: 6", "7")
    phone.tap("Count by player")
    expect(phone.button("Save")).to_be_disabled()
    phone.tap("Count by side", "Ben & Di, tricks: 7", "6", "Save")
    # Ada and Cy bid 6 and took 7, and Ben and Di bid 7 and took 6.
    phone.shows_totals(62 + 61, -60 - 70)
    phone.all_sent()
    ok(game.delete("/hands/2", version=game.version))
    phone.sees("Struck out")
    phone.tap("Correct hand 2")
    expect(phone.button("Save")).to_have_count(0)
    assert totals(game.read()) == [62, -60]
    phone.tap("Restore the hand")
    phone.shows_totals(62 + 61, -60 - 70)
    phone.all_sent()
    phone.context.route("**/v1/**", lambda route: None)  # a signal too poor to answer
    phone.tap("Correct hand 2")
    phone.page.get_by_text("More for this hand").tap()
    phone.tap("Add a forgotten hand before this one", "1", "2", "3", "4", "3", "4", "2")
    tap_twice(phone, "Save", apart_ms=600)
    expect(phone.page.locator(".hand")).to_have_count(3)


def test_hands_history_and_names_are_in_peoples_words(new_device, api):
    names = ["Alexandria Smith", "Alexandria Stone", "Cy", "Di"]
    game = api.game(players=[{"name": name} for name in names], rules={"target": 200})
    game.play(1, "3 3 3 3", "4 3 3 3")
    game.play(2, "3 3 3 3", "4 3 3 3")
    ok(game.put("/hands/3", {**seats("2 3 2 3", "3 3 4 3"), "played_after": 1}))
    phone = new_device(viewport=SHORT, has_touch=True).open_game(game)
    for letters in ("mith", "tone"):
        assert phone.page.locator(".sheet").get_by_text(letters).bounding_box()["width"] >= 14
    phone.tap("Ledger")
    expect(phone.page.locator(".hand h2")).to_have_text(["Hand 3", "Hand 2", "Hand 1"])
    phone.tap("Correct hand 2")
    phone.page.get_by_text("More for this hand").tap()
    phone.tap("Make a ruling on this hand")
    ok(game.delete("/hands/3", version=game.version))
    phone.sees("Struck out")
    phone.tap("Record the ruling")
    phone.sees("Hand 2 was struck out, so a ruling there would not count.")
    ok(game.undo())
    phone.tap("Close")
    expect(phone.page.get_by_text("Struck out")).to_have_count(0)
    phone.tap("Undo")
    phone.sees("Hand 2: it was added as a forgotten hand; Alexandria Smith bid 2 and took 3;")
    phone.tap("Close", "Hand", "Menu", "Seat a substitute")
    phone.field("Name").fill("cy")
    phone.tap("Save")
    phone.sees("Two players are called cy.")
    phone.field("Name").fill("Ev")
    phone.tap("Save")
    phone.sees("Ev & Cy")
    phone.tap("Menu", "Change names")
    phone.field("In Alexandria Smith's seat from hand 4").fill("Eve")
    phone.tap("Save")
    phone.sees("Eve & Cy")
    game.play(4, "4 5 4 4", "4 3 4 2")
    expect(phone.page.locator(".outcome h2")).to_have_text("Eve & Cy won")
    phone.tap("Menu", "History")
    phone.sees("Hand 4 was corrected: the substitute Ev was renamed Eve.")
    expect(phone.open("/").page.locator(".recent .line bdi").first).to_have_text("Eve & Cy")
