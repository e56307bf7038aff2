"""A hand entered card by card, by the scorer and by players with their own links."""

from playwright.sync_api import expect

from tests.support.browser import TV
from tests.support.client import ok
from tests.support.pad import cards_played, enter_cards, enter_tricks, spoken

BENS_CARDS = "AS KS QS JS TS 9S 8S 7S 6S 5S 4S 9H 4H"


def shows_playable(device, cards):
    playable = device.page.locator(".held button[aria-disabled=false]")
    expect(playable).to_have_count(len(cards.split()))
    assert [card.get_attribute("aria-label") for card in playable.all()] == spoken(cards)


def test_a_hand_is_refereed_to_its_score_with_a_player_on_a_seat_link(phone, new_device, game):
    ben = new_device().open_game(game, "seat1")
    ben.tap("Cards", "Enter my cards", *spoken(BENS_CARDS), "Save the cards")
    expect(ben.page.get_by_role("group", name="Your cards").get_by_role("img")).to_have_count(13)
    phone.open_game(game).tap("Cards", "2")
    ben.tap("9")
    phone.sees("Cy to bid")
    phone.tap("1", "1", "ace of hearts")
    shows_playable(ben, "9H 4H")
    ben.check_accessible()
    ben.tap("4 of hearts")
    phone.sees("Cy to play, hearts led")
    phone.tap(*spoken("2H 3H"))
    ben.sees("Ada won trick 1, and leads")
    expect(phone.button("4 of hearts, played")).to_be_disabled()
    phone.check_accessible()
    # Ada takes the second trick too. Ben trumps the third, and then leads spades to the end.
    dis_cards = ["3S", "2S", "2C", "3D", "2D", "QH", "JH", "TH", "8H"]
    run = [f"{r}S {r}D {card} {r}C" for r, card in zip("KQJT98765", dis_cards, strict=True)]
    enter_tricks(game, 2, "KH 9H 5H 6H", "AC AS AD 3C", *run)
    ben.tap("4 of spades")
    phone.sees("Cy to play, spades led")
    phone.tap(*spoken("4D 7H 4C"))
    ben.shows_totals(-30, 101)
    phone.sees("Ada deals · Ben to bid")


def test_a_renege_is_announced_once_it_is_proved_and_its_penalty_scored(phone, new_device, game):
    game.play(1, "3 3 3 3")
    enter_tricks(game, 1, "AH 2D 2H 3H")
    television = new_device(viewport=TV).open_game(game, "watch", "/board")
    phone.open_game(game).tap(*spoken("KH 4H"))
    for device in (phone, television):
        device.sees("In trick 1 Ben did not follow a heart")
    phone.check_accessible()
    phone.tap("Apply the penalty", "Hand")
    phone.play("", "3 3 4")
    # Ben and Di took 7, and now needed 6 + 3.
    television.shows_totals(60, -60)


def test_a_mistaken_card_is_replaced_or_taken_back_and_an_illegal_one_can_stand(phone, game):
    game.play(1, "3 3 3 3")
    enter_cards(game, 1, BENS_CARDS)
    phone.open_game(game).tap(*spoken("AH AS"))
    phone.sees("Ben has one and must follow suit")
    phone.tap("It was really played", "Dismiss", *spoken("2H 3H"))
    phone.sees("Ben won trick 1")
    phone.tap("Forget cards", "Forget them", "Take back")
    phone.sees("Di to play")
    phone.tap("All tricks", *spoken("AS 4H"))
    expect(phone.page.get_by_role("dialog")).to_have_count(1)
    phone.tap("Close")
    expect(phone.button("ace of spades")).to_be_enabled()
    phone.all_sent()
    assert cards_played(game) == "AH 4H 2H"


def test_cards_tapped_with_no_signal_follow_the_turn_and_go_through_later(phone, api):
    game = api.game(preset="jokers")
    phone.open_game(game).context.route("**/v1/**", lambda route: route.abort())
    phone.tap("Cards", *spoken("AH 2S"), "little joker", "ace of spades")
    phone.page.reload()
    phone.sees("Cy won trick 1, and leads")
    phone.tap("3 of clubs")
    phone.context.unroute("**/v1/**")
    expect(phone.page.get_by_text("No signal")).to_have_count(0)
    phone.all_sent()
    assert cards_played(game) == "AH 2S LJ AS 3C"


def test_a_nil_bidder_passes_cards_and_the_lowest_club_leads(phone, new_device, api):
    game = api.game(rules={"nil_pass": 2, "first_lead": "lowest_club"})
    enter_cards(game, 1, BENS_CARDS)
    game.play(1, "3 nil 3 3")
    ben = new_device().open_game(game, "seat1")
    ben.tap(*spoken("AS KS"), "Pass them")
    ben.sees("Who leads the lowest club?")
    assert ok(game.get("/hands/1/cards/1"))["passed"] == ["AS", "KS"]
    phone.open_game(game).tap("Ada", "Cy", "2 of clubs")
    ben.sees("Di to play, clubs led")


def test_the_declarer_plays_the_dummys_cards(phone, api):
    game = api.game(3, variant="three_player_dummy")
    game.play(1, "7 5 5")
    ada = phone.open_game(game, "seat0")
    ada.tap("Cards", "ace of hearts")
    ada.sees("Ben to play")
    expect(ada.button("2 of hearts")).to_be_disabled()
    ada.tap("Enter the dummy", *spoken(BENS_CARDS), "Save the cards")
    ok(game.put("/hands/1/plays/2", {"seat": 1, "card": "2H"}))
    shows_playable(ada, "9H 4H")
    ada.tap("4 of hearts")
    ada.sees("Cy to play")
