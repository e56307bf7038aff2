"""A tournament night, run from the pages alone."""

from playwright.sync_api import expect

from tests.support.browser import TV
from tests.support.client import ok
from tests.support.league_pages import (
    follow,
    open_league,
    save_result,
    scan,
    shows_order,
    submit,
    tap_game,
)
from tests.support.leagues import LeagueApi

TEAMS = "Aces: Ada and Cy\nJacks: Ben & Di\nKings: Eve, Flo\nQueens: Gus, Hal"
# The stronger of two teams always wins by the difference between these.
SCORES = {"Aces": 540, "Jacks": 420, "Kings": 310, "Queens": 200}


def enter_result(organiser, *teams, scores=SCORES):
    tap_game(organiser, *teams)
    organiser.tap("Enter the result or a no-show")
    save_result(organiser, scores)


def test_a_night_from_a_new_league_to_its_champion(new_device, phone):
    organiser = new_device(viewport=TV).open("/")
    organiser.tap("New league")
    organiser.field("Name").fill("Thursday club")
    organiser.tap("Create the league")
    follow(organiser, "Roster")
    organiser.tap("Add teams")
    submit(organiser, "Add them", Names=TEAMS)
    follow(organiser, "Events")
    organiser.tap("Plan an event")
    organiser.field("Then playoffs").select_option("Knockout")
    organiser.page.get_by_text("Who plays").click()
    organiser.check_accessible()
    submit(organiser, "Draw it up", **{"Name": "Cup night", "For the top": "2"})

    # One table reports its own score, wrongly, and the losers dispute it.
    follow(organiser, "Cards", "For each table")
    scan(organiser, phone, ".*Aces.* v|.* v Aces").tap("Report the final score")
    opponents = set(phone.page.locator("dialog legend").all_text_contents()) - {"Aces"}
    save_result(phone, SCORES | {"Aces": 54})
    phone.tap("Dispute the result")
    submit(phone, "Dispute it", **{"Who disputes it": "Aces", "What is wrong": "We had 540"})
    phone.sees("until the organiser settles it")
    phone.check_accessible()
    follow(organiser, "Back to the event")
    organiser.tap("Settle it")
    organiser.sees("Disputed by Aces: “We had 540”")
    organiser.tap("Settle it with another score")
    save_result(organiser, SCORES)
    organiser.check_accessible()

    enter_result(organiser, *SCORES.keys() - opponents - {"Aces"})
    for number in (2, 3):
        expect(organiser.field("Round")).to_have_value(str(number))
        enter_result(organiser, "Table 1")
        enter_result(organiser, "Table 2")
    follow(organiser, "Round robin")
    shows_order(organiser, "Aces", "Jacks", "Kings", "Queens")

    # The final is kept on the pad, and time is called during its first hand.
    follow(organiser, "Playoffs")
    organiser.sees("Knockout · 2 teams")
    follow(organiser, "Cards", "For each table")
    scan(organiser, phone, ".*Aces v Jacks").tap("Start scoring")
    phone.tap("2", "5", "2", "5")
    follow(organiser, "Back to the event")
    organiser.tap("Organise", "Call time", "Call time")
    organiser.sees("The last hand is on at 1 table")
    organiser.tap("Close")
    phone.play("", "1 2 5")
    phone.shows_totals(-40, 100)
    expect(organiser.page.locator(".champion .name")).to_have_text("Jacks")
    organiser.check_accessible()
    follow(phone, "Back to the table")
    phone.sees("The result is in")
    phone.tap("Open the score pad")
    phone.shows_totals(-40, 100)

    organiser.open("/")
    expect(organiser.page.get_by_role("link", name="Thursday club Organiser")).to_be_visible()


def test_the_mishaps_of_a_knockout(api, phone):
    league = LeagueApi(api)
    teams = [league.add("teams", name) for name in SCORES]
    stage = {"name": "Cup", "format": "single_elimination", "entrants": teams[:3]}
    season = ok(league.post("/seasons", {"name": "Cup night", "stages": [stage]}), 201)
    open_league(phone, league, view="season", id=season["id"])
    phone.tap("Organise", "Take a late entry")
    phone.field("Who").select_option("Queens")
    phone.tap("Enter them")
    submit(phone, "Make the change")
    enter_result(phone, "Aces", "Queens", scores={"Aces": "forfeits", "Queens": ""})
    enter_result(phone, "Jacks", "Kings")
    enter_result(phone, "Queens", "Jacks")
    expect(champion := phone.page.locator(".champion .name")).to_have_text("Jacks")

    # Kings had really won the semi-final, so the final was between the wrong teams.
    tap_game(phone, "Jacks", "Kings")
    phone.tap("Correct the result")
    save_result(phone, SCORES | {"Kings": 510})
    phone.sees("it should now be Queens v Kings")
    expect(champion).to_have_count(0)
    phone.check_accessible()
    phone.tap("Set it aside and redraw")
    expect(phone.button("Keep it as played")).to_have_count(0)
    phone.tap("Organise", "Withdraw a team")
    phone.field("Who").select_option("Queens")
    phone.field("When").select_option("Now, without playing in this round")
    phone.tap("Withdraw them")
    submit(phone, "Make the change")
    expect(champion).to_have_text("Kings")


def test_a_bracket_puts_each_game_beside_the_one_that_it_leads_to(api, phone):
    league = LeagueApi(api)
    for name in "ABCDEF":
        league.add("teams", name)
    stage = {"name": "Cup", "format": "single_elimination"}
    season = ok(league.post("/seasons", {"name": "Cup night", "stages": [stage]}), 201)
    open_league(phone, league, "watch", view="season", id=season["id"])
    # Seeds 1 (a bye) and 4 v 5 make one half; 2 (a bye) and 3 v 6 the other.
    first_round = phone.page.locator(".bracket-round").first
    expect(first_round.locator("bdi")).to_have_text(list("ADEBCF"))


def test_open_play_starts_when_it_is_planned_and_a_setting_can_be_emptied(api, phone):
    league = LeagueApi(api)
    league.report("Aces 500, Kings 300", played_at="2020-01-01T19:00:00Z")
    open_league(phone, league, view="seasons").tap("Plan an event")
    submit(phone, "Draw it up", Name="Winter", Format="Open play")
    phone.tap("Organise", "Add a stage")
    submit(phone, "Add it", Name="Extra", Format="Round robin", Entrants="The roster", Rounds="3")
    phone.sees("Results in: 0 of 1")
    expect(rounds := phone.field("Round").locator("option")).to_have_count(3)
    phone.tap("Organise", "Change this stage")
    phone.field("Rounds").fill("")
    phone.tap("Save")
    submit(phone, "Make the change")
    expect(rounds).to_have_count(1)
    league.report("Kings 500, Aces 300")
    follow(phone, "Open play")
    phone.sees("1 game. Ordered by")
    shows_order(phone, "Kings", "Aces")
