"""Two decks, a barred total and what is at stake, on a narrow phone and on the TV."""

from playwright.sync_api import expect

from tests.support.browser import TV
from tests.support.pad import NARROW, cards_played, enter_cards, shows_whole, spoken, table_of_six

BENS_CARDS = "AS AS KS 9S AH AH 7H 3H AD 7D 3D AC 9C 5C 5C 4C 3C"


def test_three_pairs_bid_around_the_total_and_play_two_decks(new_device, api):
    rules = {"bids_may_equal_tricks": False, "first_lead": "highest_bidder"}
    sides = [{"starting_total": 430}, {"starting_bags": 8}]
    game = table_of_six(api, rules=rules, sides=sides)
    phone = new_device(viewport=NARROW, has_touch=True).open_game(game)
    tv = new_device(viewport=TV).open_game(game, "watch", "/board")
    for screen in (phone, tv):
        screen.sees("Alexandria & Alexandros go out with a made 7")
        screen.sees("Two more bags cost Benedict & Edmund 100")
    for name in phone.page.locator(".totals .name").all():
        assert name.evaluate(
            "n => n.scrollWidth <= n.clientWidth && n.scrollHeight < n.clientHeight + 3"
        )
    shows_whole(phone, "Christine & Christopher")

    phone.tap("2", "5", "2", "2", "2")
    expect(phone.button("4")).to_be_disabled()
    phone.tap("5")
    phone.all_sent()
    tv.sees("Benedict leads")
    enter_cards(game, 1, BENS_CARDS)

    phone.tap("Cards", *spoken("7H KH 2H KH 2H 7H"))
    tv.sees("Edmund to play")
    expect(phone.button("king of hearts, played")).to_be_disabled()
    phone.all_sent()
    assert cards_played(game) == "7H KH 2H KH 2H 7H"
    phone.check_accessible()
