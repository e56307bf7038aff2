"""One table's evening, with a scorer's phone, a player's phone and a TV."""

from playwright.sync_api import expect

from tests.support.browser import TV
from tests.support.client import NAMES
from tests.support.pad import SHORT


def short_code(scorer, link):
    scorer.tap("Share")
    scorer.field("A link for").select_option(label=link)
    scorer.tap("Show a short code")
    code = scorer.page.locator(".short-code").inner_text()
    scorer.tap("Close", "Close")
    return code


def join(device, code):
    device.field("Have a code?").fill(code.lower())
    device.tap("Join")


def test_the_tv_and_a_seat_follow_an_evening_that_ends_as_a_league(new_device):
    scorer, ben = (new_device(viewport=SHORT, has_touch=True) for _ in range(2))
    tv = new_device(viewport=TV)
    scorer.open("/").field("Length").select_option("3")
    for seat, name in enumerate(NAMES, 1):
        scorer.field(f"Player {seat}").fill(name)
    scorer.page.get_by_text("House rules").tap()
    scorer.field("Target").fill("100")
    scorer.tap("Start the game")
    join(tv.open("/"), short_code(scorer, "Watching"))
    tv.sees("Best of 3")
    join(ben.open("/"), "222 222")
    ben.sees("That code is wrong")
    assert "404" in ben.faults.pop()
    join(ben, short_code(scorer, "Ben's seat"))
    expect(ben.page.locator(".holder")).to_have_text("Ben")

    # Ada and Cy bid ten and make it. Bids go from the dealer's left, and tricks side by side.
    scorer.play("5 2 5 2", "5 5 1")
    scorer.sees("Best of 3: Ada & Cy lead 1\N{EN DASH}0")
    scorer.tap("Rematch")
    for device in (scorer, ben, tv):
        device.shows_totals(0, 0)
    scorer.play("2 5 2 5", "5 5 1")
    for device in (scorer, ben, tv):
        device.sees("Ada & Cy won the best of 3, 2\N{EN DASH}0")
    scorer.check_accessible()

    scorer.tap("Change the table", "Change partners")
    expect(scorer.field("Player 4")).to_have_value("Ben")
    expect(scorer.button("Start the rematch")).to_be_in_viewport(ratio=1)
    scorer.check_accessible()
    scorer.tap("Start the rematch")
    ben.sees("Cy & Ben")
    expect(ben.page.locator(".holder")).to_have_text("Ben")
    # Cy deals from the second seat, so Di bids first.
    scorer.play("2 5 2 5", "1 2 5")
    tv.sees("Wins in 3 games: Cy 3 · Ada 2 · Ben 1 · Di 0")
    tv.check_accessible()

    scorer.tap("Add to a league")
    scorer.check_accessible()
    scorer.tap("Add 3 games")
    scorer.sees("3 games.")
    scorer.sees("Keep my link")
    scorer.page.go_back()
    scorer.tap("Rematch")
    tv.shows_totals(0, 0)
    scorer.play("2 5 2 5", "5 5 1")
    scorer.page.get_by_role("link", name="Back to the league").first.tap()
    scorer.sees("4 games.")
