"""An organiser connects a chat, reads the leaders and the recap, and saves pictures."""

import re
import struct

from playwright.sync_api import expect

from tests.support.league_pages import follow, open_league, submit
from tests.support.leagues import FIRST_SIDE_WINS, LeagueApi
from tests.support.receiver import SECRET_PATH, Receiver
from tests.support.server import Server

# Stands in for a phone's share sheet.
SHARE_SHEET = """
    navigator.canShare = () => true;
    navigator.share = async ({ files }) => { window.shared = files.map(f => [f.name, f.type]); };
"""


def downloaded_size(device):
    expect(device.page.locator("canvas")).to_be_visible()
    with device.page.expect_download() as download:
        device.tap("Download")
    picture = download.value.path().read_bytes()
    assert picture.startswith(b"\x89PNG")
    return struct.unpack(">II", picture[16:24])


def test_a_channel_is_added_tested_given_up_and_started_again(new_device, new_database, make_api):
    url = new_database()
    league = LeagueApi(make_api(url))
    with Receiver() as chat, Server(url, workers=1, webhook_hosts=chat.host) as server:
        phone = open_league(new_device(port=server.port), league, view="more")
        follow(phone, "Post to Discord or Slack")
        phone.tap("Add a channel")
        phone.field("Webhook address").fill("not an address")
        phone.tap("Add it")
        phone.sees("An address starts with https://")
        submit(phone, "Add it", **{"Webhook address": chat.url})
        secret = phone.field("Signing secret").input_value()
        phone.tap("Close", "Send a test")
        phone.sees("Delivered")
        assert chat.received[0].verified(secret)["type"] == "webhook.test"
        chat.replies = [410]
        league.report("Aces 500, Kings 320")
        phone.sees("has been given up. It answered 410")
        phone.check_accessible()
        assert SECRET_PATH not in phone.page.content()
        phone.button("Send again").first.click()
        expect(phone.page.get_by_text(re.compile("^Delivered"))).to_have_count(2)
        assert chat.texts()[1:] == ["Aces beat Kings 500 to 320."] * 2
        phone.tap("Remove", "Remove it")
        phone.sees("Results can post themselves")
        phone.page.close()


def test_leaders_a_recap_and_pictures(api, phone):
    league = LeagueApi(api)
    league.report("Ada+Cy 100, Ben+Di 500", played_at="2020-01-01T20:00Z")
    game = league.start()
    game.play(1, "3 2 3 2", "2 4 3 4")
    game.play(2, "nil 3 7 3", "0 2 8 3")
    phone.context.add_init_script(SHARE_SHEET)
    phone.open_game(game).tap("Picture")
    expect(phone.page.get_by_role("img", name="Ada & Cy won: Ada & Cy 111")).to_be_visible()
    assert downloaded_size(phone)[0] == 1080
    phone.tap("Send")
    assert phone.page.evaluate("shared") == [["Ada & Cy v Ben & Di.png", "image/png"]]
    follow(phone, "Back to the game")
    phone.shows_totals(111, -16)

    open_league(phone, league, "watch").tap("Picture")
    assert downloaded_size(phone)[0] == 1080
    phone.tap("Close")
    follow(phone, "Leaders")
    phone.sees("won from 104 behind")
    phone.check_accessible()
    follow(phone, "Standings", "Recap")
    phone.sees("Ada & Cy beat Ben & Di 111 to -16")
    assert "500 to 100" not in phone.field("Recap").input_value()
    league.start().play(1, *FIRST_SIDE_WINS)
    phone.sees("Ada & Cy beat Ben & Di 100 to -40")
    phone.tap("Copy")
    phone.sees("Copied")
