"""A poor signal, and several phones."""

from uuid import uuid4

from playwright.sync_api import expect

from tests.support.browser import TV
from tests.support.client import ok, totals
from tests.support.ports import lasting_port
from tests.support.server import Server


def test_entries_made_with_no_signal_survive_a_reload_and_go_through_later(phone, game):
    phone.open_game(game).play("3 3 3 4", "3 3 3")
    phone.shows_totals(60, 70)
    phone.all_sent()
    # The page itself can still be fetched: with no service worker, a reload needs that much.
    phone.context.route("**/v1/**", lambda route: route.abort())
    phone.play("4 2 4 2", "2 3 4")
    phone.tap("Nil")
    phone.sees("No signal. 6 entries saved")
    phone.page.reload()
    phone.sees("Ben deals · Di to bid")
    phone.shows_totals(60 + 41, 70 + 80)
    phone.play("4 5 4", "5 0 4")
    assert totals(game.read()) == [60, 70]
    phone.context.unroute("**/v1/**")
    phone.shows_totals(60 + 41 + 150, 70 + 80 + 80)
    expect(phone.page.get_by_text("No signal")).to_have_count(0)


def test_with_the_server_out_of_reach_the_pad_opens_from_the_cache(new_device, game, shared_url):
    with Server(shared_url, workers=1, port=lasting_port()) as laptop:
        plain = new_device(port=laptop.port).open_game(game)
        secure = new_device(host="localhost", port=laptop.port).open_game(game)
        secure.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    plain.tap("3", "4")
    link = plain.page.url
    plain.page.close()
    plain.page = plain.context.new_page()
    plain.page.goto(link)
    plain.sees("Cy to bid")
    secure.page.reload()
    secure.sees("No signal")
    secure.sees("Ada to bid")
    with Server(shared_url, workers=1, port=laptop.port):
        secure.sees("Cy to bid")


def test_a_page_cached_before_an_upgrade_renews_itself_once(phone, game):
    def upgraded(route):
        route.fulfill(headers={"Scorekeeper-Build": "newer"}, body="")

    phone.context.route(
        "**/pad", lambda r: upgraded(r) if r.request.resource_type == "fetch" else r.continue_()
    )
    phone.open_game(game)
    phone.page.wait_for_function(
        "() => performance.getEntriesByType('navigation')[0].type === 'reload'"
    )
    phone.play("3 3 3 4", "3 3 3")
    phone.shows_totals(60, 70)


def test_an_entry_whose_answer_was_lost_is_not_applied_again_after_an_undo(phone, game):
    def lose_answer(route):
        sent = route.request
        ok(game.put("/hands/1/bids/0", sent.post_data_json, key=sent.headers["idempotency-key"]))
        ok(game.undo())
        route.abort()

    phone.open_game(game).context.route("**/bids/0*", lose_answer)
    with phone.page.expect_response("**/batch"):
        phone.tap("3")
    phone.sees("Ada to bid")
    assert game.read()["hands"] == []


def test_entries_go_through_after_the_pad_was_left(phone, game):
    phone.open_game(game).context.route("**/v1/games/**", lambda route: route.abort())
    phone.play("3 3 3 4", "3 3 3")
    phone.page.get_by_label("All games").click()
    phone.sees("5 entries not yet sent: Ada & Cy v Ben & Di")
    phone.context.unroute("**/v1/games/**")
    expect(phone.page.locator(".recent strong")).to_have_text(["60", "70"])
    expect(phone.page.get_by_text("not yet sent")).to_have_count(0)


def test_entries_outlast_a_renewed_link_and_go_through_with_the_new_one(phone, game):
    phone.open_game(game).context.set_offline(True)
    phone.play("3 3 3 4", "3 3 3")
    renewed = ok(game.post("/tokens", {"roles": ["score"]}, key=str(uuid4())))["score"]
    phone.context.set_offline(False)
    phone.sees("This phone keeps 5 entries")
    phone.open(f"/pad#game={game.id}&score={renewed}").shows_totals(60, 70)


def test_another_servers_refusal_is_no_signal_rather_than_a_dead_link(phone, game):
    def stranger(route):
        route.fulfill(status=401, json={"message": "Sign in to this Wi-Fi"})

    phone.open_game(game).context.route("**/v1/**", stranger)
    phone.page.reload()
    phone.play("3 3 3 4", "3 3 3")
    phone.sees("No signal. 5 entries saved")
    phone.context.unroute("**/v1/**")
    phone.shows_totals(60, 70)


def clash(phone, game):
    phone.open_game(game).context.set_offline(True)
    phone.play("3 3 3 4", "4 3 3")
    phone.tap("5")
    game.play(1, "3 3 3 4", "3 3 3 4")
    phone.context.set_offline(False)
    phone.sees("Two phones disagree about hand 1")
    phone.sees("Ada bid 3, took 4")
    phone.sees("Ada bid 3, took 3")


def test_a_clash_is_settled_for_this_phone_and_its_later_entries_follow(phone, game):
    clash(phone, game)
    phone.check_accessible()
    phone.tap("Use this phone's")
    phone.shows_totals(61, -70)
    phone.sees("Cy to bid")


def test_a_clash_is_settled_for_the_record_and_its_later_entries_follow(phone, game):
    clash(phone, game)
    with phone.page.expect_response("**/batch"):
        phone.tap("Keep what is recorded")
    phone.shows_totals(60, 70)
    phone.all_sent()
    assert game.read()["hands"][1]["seats"][1]["bid"] == 5


def test_a_correction_never_overwrites_one_that_it_has_not_seen(phone, game):
    game.play(1, "3 3 3 4", "3 3 3 4")
    phone.open_game(game).tap("Ledger", "Correct hand 1", "Ada, bid: 3", "2")
    ok(game.correct("/hands/1/bids/0", {"bid": 1}))
    phone.shows_totals(42, 70)
    phone.tap("Save")
    phone.sees("Two phones disagree about hand 1")
    assert totals(game.read()) == [42, 70]


def test_a_scoreboard_and_a_seat_follow_live_from_shared_links(phone, new_device, game):
    phone.open_game(game).tap("Share")
    links = {}
    for label in ("The scoreboard", "Ben's seat", "Scoring"):
        phone.field("A link for").select_option(label=label)
        links[label] = phone.scan(f"QR code: {label}")
    assert links["Scoring"] == phone.page.url
    phone.tap("Copy link")
    phone.sees("Copied")
    phone.check_accessible()
    television, ben = new_device(viewport=TV), new_device()
    television.page.goto(links["The scoreboard"])
    ben.page.goto(links["Ben's seat"])
    phone.tap("Close", "3")
    television.sees("Bid: Ada 3")
    ben.tap("Nil")
    phone.sees("Cy to bid")
    expect(ben.button("Cy, bid: none yet")).to_be_disabled()
    phone.play("3 5", "4 4 0")
    television.shows_totals(62, 150)
    television.check_accessible()
    assert television.scan("QR code to watch").endswith(f"&watch={game.tokens['watch']}")
    asked = " ".join(phone.addresses + television.addresses + ben.addresses)
    assert not [t for t in (game.token, game.tokens["watch"], *game.tokens["seats"]) if t in asked]
    phone.tap("Share", "Renew all links", "Renew them")
    ben.sees("This link no longer works")
    phone.tap("4")
    phone.sees("Cy to bid")
