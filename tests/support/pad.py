"""A thumb on the score pad of a small phone, and the cards that its tests play."""

from contextlib import contextmanager

from playwright.sync_api import expect

from scorekeeper.rules.cards import card_name
from tests.support.client import ok

TALL, SHORT = ({"width": 390, "height": height} for height in (720, 664))
NARROW = {"width": 360, "height": 664}
_IS_ON_TOP = """element => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const covers = (y) => element.contains(document.elementFromPoint((left + right) / 2, y));
    return covers(top + 2) && covers(bottom - 2);
}"""


def table_of_six(api, **fields):
    names = ("Alexandria", "Benedict", "Christine", "Alexandros", "Edmund", "Christopher")
    return api.game(players=[{"name": name} for name in names], **fields)


def spoken(cards):
    return [card_name(card) for card in cards.split()]


def enter_cards(game, seat, cards):
    ok(game.put(f"/hands/1/cards/{seat}", {"cards": cards.split()}))


def enter_tricks(game, first, *tricks):
    for number, cards in enumerate(tricks, first):
        ok(game.put(f"/hands/1/tricks/{number}", {"cards": cards.split()}))


def cards_played(game):
    tricks = ok(game.get("/hands/1"))["tricks"]
    return " ".join(play["card"] for trick in tricks for play in trick["plays"])


def tap_twice(device, name, apart_ms=150):
    """Touch one spot twice, whatever is there by then. The page's clock moves only between them."""
    page, button = device.page, device.button(name)
    button.tap(trial=True)
    box = button.bounding_box()
    with device.stopped_clock():
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.clock.run_for(apart_ms)
        page.touchscreen.tap(box["x"] + box["width"] / 2 + 4, box["y"] + box["height"] / 2 - 3)


def shows_whole(device, text):
    """The text is on screen from its top to its bottom, with nothing scrolled or laid over it."""
    found = device.page.get_by_text(text).filter(visible=True).first
    expect(found).to_be_in_viewport(ratio=0.99)
    expect(device.page.locator(".tap-cover")).to_have_count(0)
    assert found.evaluate(_IS_ON_TOP), text


@contextmanager
def stays_put(device, name):
    """A button is in the same place, and on screen, after the block as before it."""
    before = device.button(name).bounding_box()
    yield
    after = device.button(name).bounding_box()
    assert all(abs(after[edge] - before[edge]) < 1 for edge in before), (before, after)
    expect(device.button(name)).to_be_in_viewport(ratio=0.99)
