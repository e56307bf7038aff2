"""A room full of people, each with their own phone, and a night that does not go to plan."""

import re

from playwright.sync_api import expect

from tests.support.client import ok
from tests.support.league_pages import (
    follow,
    open_league,
    save_result,
    scan,
    shows_order,
    submit,
    tap_game,
    type_totals,
    wake,
)
from tests.support.leagues import LeagueApi
from tests.support.seasons import Club, names

BIG_SCREEN = {"width": 1920, "height": 1080}
MARKUP = "<img src=x>"


def test_a_night_from_the_door_to_a_best_of_three_final(api, new_device, phone):
    league = LeagueApi(api)
    desk = open_league(new_device(), league, view="seasons")
    desk.tap("Plan an event")
    plan = {"Format": "Knockout", "Tables in the room": "1", "Each meeting is": "Best of three"}
    submit(desk, "Draw it up", Name="Cup night", **plan)
    desk.tap("Places and closing")
    submit(desk, "Save", Places="2")
    for name, here in (("Kings", False), (MARKUP, True)):
        desk.tap("Add a team")
        desk.field("They are here").set_checked(here)
        submit(desk, "Save", **{"Team name": name, "Note": "Paid"})

    # The third team is on the waiting list, and gets the place of the one that has not come.
    scan(desk, phone, "Sign up").field("Player 1").fill("Cy")
    phone.field("Player 2").fill("Adda")
    phone.field("Note for the organiser").fill("555 0100")
    phone.tap("Join the waiting list")
    phone.sees("You are number 1 on the waiting list")
    desk.sees("555 0100")
    desk.tap("Change Adda & Cy", "Change the name or note")
    submit(desk, "Save", **{"Player 2": "Ada"})
    desk.sees("Ada & Cy")
    desk.check_accessible()
    desk.tap("Draw from those here")
    submit(desk, "Make the draw")
    desk.tap("Organise", "Start the clock")
    submit(desk, "Start it", Minutes="20")
    desk.tap("Big screen")
    screen = scan(desk, new_device(viewport=BIG_SCREEN), "The big screen")
    assert league.token not in screen.page.url
    desk.tap("Close")

    expect(wake(phone).page.locator(".where")).to_have_text("Table 1")
    expect(phone.page.get_by_role("timer")).to_have_text(re.compile(r"(20|19):\d\d"))
    phone.check_accessible()
    phone.tap("Report game 1")
    save_result(phone, {"Ada & Cy": 5200, MARKUP: 310}, wait=False)
    phone.sees("5200 is an unlikely final score in a game to 500")
    phone.tap("Change it")
    save_result(phone, {"Ada & Cy": 520, MARKUP: 310})
    ours = screen.page.locator(".table .score-line", has_text="Ada & Cy")
    expect(ours.locator(".wins")).to_have_text("Games won: 1")

    # The second game is kept on the pad. Each side bids 4; one takes 2 tricks, the other 11.
    phone.tap("Start scoring game 2")
    phone.play("2 2 2 2", "1 1 6")
    expect(wake(screen).page.locator(".table .total")).to_have_text(["\N{MINUS SIGN}40", "47"])
    desk.tap("Pause")
    screen.sees("Round 1: paused")
    screen.check_accessible()
    expect(screen.page.locator("img")).to_have_count(0)

    # Nobody remembers how it ended, only who won.
    follow(phone, "Back to my games")
    phone.tap("Report game 2")
    phone.page.get_by_text("A tie, another winner, or no score").click()
    submit(phone, "Save the result", Winner="Ada & Cy")
    phone.sees("You won the event")
    expect(screen.page.locator(".champion p")).to_have_text("Ada & Cy")


def test_no_game_is_lost_when_a_player_leaves_a_rotating_night(api, new_device, phone):
    club = Club(api, players=10)
    season = club.one_stage("rotating_partners", rounds=3)
    first, second = season.tables("round=1&status=scheduled")
    leaver, partner = second.names[0].split(" & ")
    desk = open_league(new_device(), club, view="season", id=season.id)

    # By default a late entry moves nobody in this round.
    desk.tap("Organise", "Take a late entry")
    desk.field("Name").fill("Zoe")
    desk.tap("Enter them")
    desk.sees("Nobody who is playing now is moved")
    submit(desk, "Make the change")
    assert [names(f) for f in season.fixtures("round=1&status=scheduled")] == [
        first.names,
        second.names,
    ]

    # A substitute at table 1 is shown, and the organiser gives her the result.
    away = first.names[0].split(" & ")[0]
    tap_game(desk, first.names[0])
    desk.tap("Seat a substitute")
    desk.field("The result counts for").first.select_option("Whoever plays")
    submit(desk, "Save", **{"Player 1": "Eve"})
    desk.sees(f"for {first.names[0]}")

    # Table 2 is typing its score when the organiser sends one of its players home at once.
    follow(desk, "Cards")
    scan(desk, phone, f"{partner}$").tap("Report the final score")
    follow(desk, "Back to the event")
    desk.tap("Organise", "Withdraw a player")
    desk.field("Who").select_option(leaver)
    desk.field("When").select_option("Now, without playing in this round")
    desk.tap("Withdraw them")
    desk.sees("may be under way")
    desk.check_accessible()
    desk.tap("Go back")
    desk.sees("Nothing was changed")
    assert season.read()["withdrawn"] == []
    ok(first.put("/result", {"sides": [{"final_total": 500}, {"final_total": 100}]}))
    desk.tap("Withdraw them")
    submit(desk, "Make the change")
    save_result(phone, dict(zip(second.names, (510, 320), strict=True)))
    phone.sees("Your score is kept")
    phone.tap("Close")

    desk.tap("Count it")
    expect(desk.button("Count it")).to_have_count(0)
    wins = {row["name"]: row["wins"] for row in standings(club, season)}
    assert [wins[name] for name in (leaver, partner, "Eve", away)] == [1, 1, 1, 0]


def standings(league, season):
    return ok(league.get(f"/standings?season={season.id}"))["rows"]


def test_an_organisers_own_schedule_with_a_clash_of_tables_and_a_dispute(api, phone):
    club = Club(api, teams=4)
    season = club.one_stage("manual")
    open_league(phone, club, view="season", id=season.id)
    for table, (first, second) in enumerate((("T1", "T2"), ("T3", "T4")), 1):
        phone.tap("Add a game")
        submit(phone, "Add it", Who=first, Against=second, Table=str(table))
    tap_game(phone, "T3")
    phone.tap("Change the table or time")
    submit(phone, "Save", Table="1")
    phone.sees("That table is taken")
    phone.tap("Choose another")
    submit(phone, "Save", Table="3")
    phone.tap("Download", "Subscribe in a calendar")
    subscribe = phone.page.get_by_role("link", name="Subscribe on this device")
    expect(subscribe).to_have_attribute("href", re.compile(f"^webcal://.*{club.tokens['watch']}"))
    phone.tap("Close")

    table = season.table("T1 T2")
    ok(table.won_by("T1"))
    ok(table.post("/dispute", {"reason": "It was the other way round"}))
    follow(phone, "Games")
    tap_game(phone, "Disputed")
    phone.tap("Settle it with another score")
    type_totals(phone, 300, 500)
    submit(phone, "Save the result")
    follow(phone, "Standings")
    shows_order(phone, "T2", "T1")
