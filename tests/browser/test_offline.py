"""The pad as an app that needs no signal: a whole evening, clashes, and new releases."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from scorekeeper.web import assets, bundles
from scorekeeper.web.pages import PAGES
from tests.support.browser import TOUCH_PHONE
from tests.support.client import ok, seats, totals
from tests.support.flaky_proxy import FlakyProxy
from tests.support.phones import Remote
from tests.support.ports import lasting_port
from tests.support.server import ROOT, Server, until

FIRST_RELEASE = "4eb36d9"
SAVED_GAMES = """() => JSON.parse(localStorage["scorekeeper.games"])
    .map((id) => JSON.parse(localStorage[`scorekeeper.game.${id}`]))"""


def wait_for_worker(device):
    until(lambda: device.page.evaluate("navigator.serviceWorker.controller?.state === 'activated'"))


def kept_builds(device):
    return [name.removeprefix("scorekeeper-") for name in device.page.evaluate("caches.keys()")]


def test_an_evening_with_no_signal_reaches_the_server_once(new_device, server, api):
    with FlakyProxy(server.port) as proxy:
        phone = new_device(host="localhost", port=proxy.port, **TOUCH_PHONE).open("/")
        phone.sees("Start the game")
        wait_for_worker(phone)
        proxy.state = "down"
        phone.page.reload()
        for seat, name in enumerate(("Ada", "Ben", "Cy", "Di"), 1):
            phone.field(f"Player {seat}").fill(name)
        phone.page.get_by_text("House rules").tap()
        phone.field("Target").fill("150")
        phone.tap("Start the game")
        phone.play("3 3 3 4", "4 3 3")
        phone.shows_totals(61, -70)
        phone.sees("No signal. 5 entries saved here, not sent yet.")
        expect(phone.page.get_by_text("Don't reload")).to_have_count(0)
        phone.tap("Ledger", "Correct hand 1", "Ada, tricks: 4", "3", "Di, tricks: 3", "4", "Save")
        phone.shows_totals(60, 70)
        phone.tap("Correct hand 1")
        phone.page.get_by_text("More for this hand").tap()
        phone.tap("Add a forgotten hand before this one", *"2222", *"333", "Save")
        phone.shows_totals(42 + 60, 43 + 70)
        phone.tap("Hand", "9", "Undo")
        phone.sees("Ben bid 9 in hand 3")
        phone.tap("Undo")
        phone.page.reload()
        phone.play("3 3 3 3", "3 4 3")
        phone.sees("Ben & Di won")
        phone.tap("Rematch")
        phone.play("3 3 3 3", "4 3 3")
        phone.shows_totals(61, 60)
        proxy.state = "up"
        expect(phone.page.get_by_text("No signal")).to_have_count(0)
        saved = phone.page.evaluate(SAVED_GAMES)
        assert len(saved) == 2
        rematch = phone.page.url.partition("#game=")[2].partition("&")[0]
        found = {
            kept["game"]["id"] == rematch: totals(
                ok(
                    api.send(
                        "GET", f"/v1/games/{kept['game']['id']}", token=kept["tokens"]["score"]
                    )
                )
            )
            for kept in saved
        }
        assert found == {False: [102 + 61, 113 + 60], True: [61, 60]}


def test_clashes_are_settled_field_by_field_or_as_different_hands(phone, game):
    phone.open_game(game).context.set_offline(True)
    phone.play("3 3 3 4", "3 3 3")
    phone.sees("Don't reload")
    ok(game.put("/hands/1/bids/1", {"bid": 2}))
    ok(game.put("/hands/1/bids/2", {"bid": 1}))
    phone.context.set_offline(False)
    phone.tap("Ben's bid: 2, recorded", "Cy's bid: 3, this phone")
    phone.check_accessible()
    phone.tap("Save these choices")
    until(lambda: totals(game.read()) == [60, 61])
    phone.all_sent()

    phone.context.set_offline(True)
    phone.play("4 2 4 2", "2 3 4")
    ok(game.put("/hands/2", seats("5 1 1 5", "5 1 2 5")))
    phone.context.set_offline(False)
    phone.tap("These are different hands", "This phone's hand")
    phone.shows_totals(60 + 41 + 61, 61 + 80 + 60)
    until(lambda: len(game.read()["hands"]) == 3)
    assert [hand["seats"][0]["bid"] for hand in game.read()["hands"]] == [3, 2, 5]


def test_no_export_hides_one_of_the_browsers_own_names(new_device):
    """A page's modules are served as one script, in which their exports are shared."""
    names = {
        n for page in PAGES.values() for n in bundles.exported_names(page.script, assets.source)
    }
    page = new_device(host="localhost").open("/").page
    # An element's id is a name in `window` too, but no script uses it so.
    hidden = "(names) => names.filter((name) => name in window && !document.getElementById(name))"
    assert page.evaluate(hidden, list(names)) == []


def test_a_new_build_replaces_the_kept_one_and_a_502_does_not(new_device, server, game):
    with FlakyProxy(server.port) as proxy:
        phone = new_device(host="localhost", port=proxy.port).open_game(game)
        wait_for_worker(phone)
        proxy.state = "502"
        for bid in "34":
            phone.page.reload()
            phone.tap(bid)
        phone.sees("No signal. 2 entries saved")
        assert kept_builds(phone) == [assets.build()]
        proxy.show_build(assets.build(), "nextbuild0")
        proxy.state = "up"
        phone.page.reload()
        expect(phone.page.locator("html")).to_have_attribute("data-build", "nextbuild0")
        until(lambda: kept_builds(phone) == ["nextbuild0"])
        proxy.state = "down"
        phone.page.reload()
        phone.sees("Cy to bid")
        phone.faults[:] = [fault for fault in phone.faults if not _is_failed_fetch(fault)]


def _is_failed_fetch(fault):
    return "502" in fault or "when fetching the script" in fault


def test_a_phone_that_holds_the_first_release_upgrades_with_nothing_lost(
    new_device, new_database, tmp_path
):
    packed = subprocess.run(["git", "archive", FIRST_RELEASE], cwd=ROOT, capture_output=True)
    if packed.returncode:
        pytest.skip("needs the repository's history")
    subprocess.run(["tar", "x", "-C", tmp_path], input=packed.stdout, check=True)
    # Python puts the working directory first in its path.
    released = ("env", "-C", str(tmp_path), sys.executable, "-m", "scorekeeper")
    database, port = new_database(migrated=False), lasting_port()
    with Server(database, workers=1, port=port, command=released) as old:
        game = Remote(old).game()
        phone = new_device(host="localhost", port=port).open_game(game)
        phone.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        phone.play("3 3 3 4", "3 3 3")
        phone.shows_totals(60, 70)
    phone.play("4 2 4 2", "2 3 4")
    phone.tap("Ledger", "Correct hand 1", "Ada, bid: 3", "2", "Save")
    phone.sees("6 entries saved; totals will catch up")
    link = phone.page.url
    phone.page.goto("about:blank")
    with Server(database, workers=1, port=port):
        # The new pages arrive before the queue can go, so it is they that must send it.
        phone.context.route("**/v1/**", lambda route: route.abort())
        phone.page.goto(link)
        phone.sees("6 entries saved here")
        phone.shows_totals(51 + 41, 70 + 80)
        phone.context.unroute("**/v1/**")
        expect(phone.page.get_by_text("No signal")).to_have_count(0)
        phone.all_sent()
        assert totals(game.read()) == [92, 150]
        until(lambda: phone.page.evaluate("caches.match('/pad', {ignoreVary: true}).then(Boolean)"))
    phone.page.reload()
    phone.shows_totals(92, 150)


def test_a_rematch_that_another_phone_made_first_is_joined_when_a_person_says_so(phone, api):
    game = api.game(rules={"target": 50})
    game.play(1, "3 3 3 4", "3 3 3 4")
    phone.open_game(game).context.set_offline(True)
    phone.tap("Rematch")
    phone.play("3 3 3 3", "4 3 3")
    theirs = game.post("/rematch", {"carry_links": True, "played_at": "2026-01-01T00:00:00Z"}).json
    phone.context.set_offline(False)
    phone.sees("Another phone has started a rematch too")
    phone.tap("It is the same game")
    phone.page.wait_for_url(f"**#game={theirs['id']}&score=*")
    read = {"path": f"/v1/games/{theirs['id']}", "token": theirs["tokens"]["score"]}
    until(lambda: totals(ok(api.send("GET", **read))) == [61, 60])


def test_a_rematch_says_that_it_waits_for_an_earlier_clash_and_then_for_the_key(phone, api):
    def ask_for_the_key(route):
        if route.request.headers.get("authorization") == "Bearer sesame":
            return route.continue_(headers={"Content-Type": "application/json"})
        refusal = {"status": 401, "code": "unauthorized", "detail": "This server needs its key."}
        return route.fulfill(status=401, json=refusal)

    game = api.game(rules={"target": 50})
    phone.open_game(game).context.set_offline(True)
    phone.play("3 3 3 4", "3 3 3")
    phone.tap("Rematch", "5")
    ok(game.put("/hands/1/bids/1", {"bid": 2}))
    phone.context.set_offline(False)
    phone.sees("once an earlier game has been put right")
    phone.page.get_by_role("link", name="Open it").click()
    phone.tap("Use this phone's")
    until(lambda: totals(game.read()) == [60, 70])
    ok(game.post("/rematch", {"carry_links": True, "played_at": "2026-01-01T00:00:00Z"}), 201)
    phone.context.route("**/v1/games", ask_for_the_key)
    phone.tap("Go to the next game", "It is another game", "Enter the key")
    phone.field("Key").fill("sesame")
    phone.tap("Send the game")
    phone.page.wait_for_url(lambda url: "unsent" not in url)
    phone.all_sent()
    game_id, token = (part.partition("=")[2] for part in phone.page.url.split("&"))
    made = ok(api.send("GET", f"/v1/games/{game_id}", token=token))
    assert made["hands"][0]["seats"][1]["bid"] == 5
    phone.faults[:] = [fault for fault in phone.faults if "401" not in fault]
