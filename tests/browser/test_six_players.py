"""Six players, two decks and a table's own bonus, on a phone 360 px wide."""

from playwright.sync_api import expect

from tests.support.pad import NARROW, table_of_six

BEMO = {"name": "Bemo", "made": 60, "missed": 40}
_OVERFLOWING = """() => [...document.querySelectorAll(".total, .sheet button, .keypad button")]
    .filter((part) => part.scrollWidth > part.clientWidth).map((part) => part.textContent)"""


def test_six_players_are_scored_with_a_bonus(new_device, api):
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
