"""The home page: starting quickly, and getting back in."""

from urllib.parse import parse_qsl

from playwright.sync_api import expect

from tests.support.browser import TOUCH_PHONE, TV
from tests.support.client import NAMES, GameApi, ok
from tests.support.leagues import FIRST_SIDE_WINS, LeagueApi


def game_on(phone, api):
    """The game that a phone is scoring, to carry on with through the API."""
    link = dict(parse_qsl(phone.page.url.partition("#")[2]))
    return GameApi(api, {"id": link["game"], "tokens": link})


def test_a_table_finds_saves_and_resets_its_rules_and_keeps_its_names(new_device):
    phone = new_device(**TOUCH_PHONE).open("/")
    for seat, name in enumerate(NAMES, 1):
        phone.field(f"Player {seat}").fill(name)
    phone.page.get_by_text("House rules").tap()
    expect(phone.page.locator(".rules label").first).to_have_text("Target")
    phone.field("Target").fill("300")
    phone.field("Find a rule").fill("Pass nils")
    expect(phone.field("Target")).to_be_hidden()
    phone.field("Pass after a nil").fill("1")
    phone.sees("Standard, with 2 changes: Target 300 · Pass after a nil 1")
    phone.check_accessible()
    # Two players cannot pass, and have no place for Cy and Di. Neither is forgotten.
    phone.field("Game").select_option("two_player")
    phone.sees("Standard, with 1 change: Target 300")
    phone.field("Game").select_option("partners")
    phone.sees("with 2 changes")
    expect(phone.field("Player 4")).to_have_value("Di")
    phone.tap("Save these rules")
    phone.field("Name").fill("<b>Gran's</b>")
    phone.tap("Save", "Start the game")
    phone.sees("game to 300")
    phone.open("/").sees("Standard, with 2 changes")
    phone.tap("Reset the rules")
    phone.sees("The base game.")
    phone.page.get_by_text("House rules").tap()
    phone.field("Top trumps").fill("bj, 10d")
    phone.sees("Top trumps: big joker, 10 of diamonds")
    phone.field("Rules").select_option(label="<b>Gran's</b>")
    phone.sees("Standard, with 2 changes")


def test_links_show_their_present_state_and_move_to_a_new_phone(api, new_device):
    old, new = new_device(**TOUCH_PHONE), new_device(**TOUCH_PHONE)
    league, finished, renewed = LeagueApi(api), api.game(rules={"target": 100}), api.game()
    old.open_game(finished, "seat1").open("/").open_game(renewed)
    old.open(f"/league#league={league.id}&admin={league.token}").sees("Fridays")
    finished.play(1, *FIRST_SIDE_WINS)
    ok(renewed.post("/tokens", {"roles": ["score"]}, key="k"))
    ok(league.patch("", {"name": "Saturdays"}))
    old.open("/")
    for news in ("Ada & Cy won", "This link no longer works", "Saturdays", "No games yet"):
        old.sees(news)
    old.check_accessible()
    old.tap("Keep my link", "Close")
    old.page.reload()
    old.tap("Move to another phone")
    old.check_accessible()
    new.page.goto(old.scan("QR code: Move to another phone"))
    new.sees("1 league and 1 game came to this phone. 1 link no longer works.")
    assert new.page.url == f"{new.origin}/"
    new.tap("Keep my link", "Copy link")
    new.sees("Copied")
    new.page.reload()
    new.sees("Organiser · No games yet")
    expect(new.button("Keep my link")).to_have_count(0)
    new.page.get_by_role("link", name="Ada & Cy won").tap()
    expect(new.page.locator(".holder")).to_have_text("Ben")


def test_six_players_start_with_a_bonus_of_their_own_and_fit_the_tv(api, new_device):
    phone, tv = new_device(**TOUCH_PHONE).open("/"), new_device(viewport=TV)
    phone.field("Game").select_option("six_player_solo")
    for seat, name in enumerate([*NAMES, "Evangeline Montgomery", "Flo"], 1):
        phone.field(f"Player {seat}").fill(name)
    phone.page.get_by_text("House rules").tap()
    phone.field("Find a rule").fill("own bonuses")
    phone.tap("Add a bonus")
    for label, text in (("Bonus", "Bemo"), ("Wins", "60"), ("Loses", "50")):
        phone.field(label).fill(text)
    phone.check_accessible()
    phone.tap("Start the game")
    phone.sees("Bemo wins 60 or costs 50")
    game = game_on(phone, api)
    game.play(1, "3 3 nil 3 3 9", "3 3 1 3 4 3")
    ok(game.put("/hands/2/rulings/1", {"kind": "bonus", "name": "Bemo", "side": 4, "made": True}))
    code = ok(game.post("/codes", {"role": "watch"}), 201)["code"]
    tv.open("/board").field("Have a code?").fill(code)
    tv.page.keyboard.press("Enter")
    tv.shows_totals(30, 30, -99, 30, 31 + 60, -90)
    expect(tv.page.locator(".notes")).to_contain_text("Bemo")
    tv.check_accessible()
    assert tv.page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_house_rules_cannot_be_typed_in_while_another_games_rules_are_on_their_way(phone):
    phone.open("/").page.get_by_text("House rules").click()
    expect(search := phone.field("Find a rule")).to_be_visible()
    phone.context.route("**/v1/rules?*", lambda route: None)  # never answered
    with phone.stopped_clock():
        phone.field("Game").select_option("six_player_solo")
        expect(search).to_be_hidden()
    expect(search).to_be_visible()  # with the list that the phone has
