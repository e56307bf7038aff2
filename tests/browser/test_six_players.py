"""Six players, two decks and a table's own bonus, on a phone 360 px wide."""

from playwright.sync_api import expect

from tests.support.client import ok
from tests.support.pad import NARROW, cards_played, shows_whole, spoken, table_of_six

BEMO = {"name": "Bemo", "made": 60, "missed": 40}
_OVERFLOWING = """() => [...document.querySelectorAll(".total, .sheet button, .keypad button")]
    .filter((part) => part.scrollWidth > part.clientWidth).map((part) => part.textContent)"""


def test_six_players_are_scored_with_a_bonus_and_refereed_with_two_decks(new_device, api):
    game = table_of_six(api, variant="six_player_solo", rules={"bonuses": [BEMO]})
    phone = new_device(viewport=NARROW, has_touch=True).open_game(game)
    phone.play("3 2 Nil 4 2 5", "3 4 1 2 3")
    phone.tap("Menu", "Make a ruling", "Hand 1, just scored")
    phone.field("Ruling").select_option("bonus")
    phone.field("Side").select_option(label="Benedict")
    phone.field("They made it").uncheck()
    phone.sees("Benedict: −18, not +22.")  # noqa: RUF001
    phone.tap("Record the ruling")
    phone.shows_totals(30, 22 - 40, -99, -40, 21, -50)
    for tile in phone.page.locator(".total").all():
        expect(tile).to_be_in_viewport(ratio=1)
    assert phone.page.evaluate(_OVERFLOWING) == []
    phone.check_accessible()
    game.play(2, "3 3 3 3 3 2")
    ok(game.put("/hands/2/tricks/1", {"cards": ["AH", "3D", "3H", "4H", "5H", "6H"]}))
    phone.tap("Cards")
    phone.sees("Benedict won trick 1")
    for tap in ("king of hearts", "7 of hearts", "Apply the penalty"):
        phone.tap(tap)
        phone.all_sent()
        expect(phone.page.locator(".trick")).to_be_in_viewport(ratio=0.99)
    shows_whole(phone, "Christine must take 6.")

    game = table_of_six(api, variant="six_player_trios", rules={"bidding": "side"})
    phone.open_game(game).tap("Cards", "Edmund nil", "8", "7", *spoken("AH 2H AH"))
    shows_whole(phone, "Alexandros to play, hearts led")
    expect(phone.button("ace of hearts, played")).to_be_disabled()
    expect(phone.button("2 of hearts")).to_have_accessible_description("1 left")
    expect(phone.page.locator(".place.best")).to_contain_text("Christine")

    cards = "KH KH QH AS AS KS KS QS QS JS JS TS TS 9S 9S 8S 8S"
    ok(game.put("/hands/1/cards/3", {"cards": cards.replace("KH KH", "KH JH").split()}))
    phone.all_sent()
    phone.open_game(game, "seat3").tap("Change my cards", *spoken("JH JH KH"), "Save the cards")
    kings = phone.page.locator(".held").get_by_role("button", name="king of hearts", exact=True)
    expect(kings).to_have_count(2)
    kings.last.tap()
    expect(kings).to_have_count(1)
    phone.all_sent()
    assert cards_played(game) == "AH 2H AH KH"
