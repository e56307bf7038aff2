"""A league's pages as its people use them. Each function takes a `Device`."""

import re

from playwright.sync_api import expect


def open_league(device, league, role="admin", **place):
    fields = "".join(f"&{name}={value}" for name, value in place.items())
    return device.open(f"/league#league={league.id}&{role}={league.tokens[role]}{fields}")


def follow(device, *names):
    for name in names:
        device.page.get_by_role("link", name=name, exact=True).first.click()


def submit(device, action, **fields):
    """Fills in the open dialog by its labels, and waits for it to be accepted."""
    for label, value in fields.items():
        control = device.page.locator("dialog").get_by_label(label, exact=True)
        is_choice = control.evaluate("control => control.tagName") == "SELECT"
        (control.select_option if is_choice else control.fill)(value)
    dialog = device.button(action).locator("xpath=ancestor::dialog").element_handle()
    device.tap(action)
    dialog.wait_for_element_state("hidden")


def type_totals(device, *totals):
    """A total for each side, in order; or "forfeits"."""
    for at, total in enumerate(totals):
        if total == "forfeits":
            device.field("Forfeited").nth(at).check()
        else:
            device.field("Final score").nth(at).fill(str(total))


def save_result(device, scores, wait=True):
    """Types each side's total, from a dict by name, and saves. `wait` is for it to be accepted."""
    expect(sides := device.page.locator("dialog legend")).to_have_count(2)
    type_totals(device, *(scores[name] for name in sides.all_text_contents()))
    if wait:
        submit(device, "Save the result")
    else:
        device.tap("Save the result")


def scan(shown_on, device, pattern):
    """Opens on `device` the QR code whose label starts with the pattern."""
    link = shown_on.scan(re.compile(f"QR code: ({pattern})"))
    return device.open(link.removeprefix(device.origin))


def wake(device):
    """Has a page that polls look now, as it does when a phone is picked up."""
    device.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    return device


def tap_game(device, *names):
    games = device.page.locator("button.match:visible")
    for name in names:
        games = games.filter(has_text=name)
    games.first.click()


def shows_order(device, *names, table="Standings"):
    rows = device.page.get_by_role("table", name=table, exact=True)
    expect(rows.locator("tbody .name")).to_have_text(list(names))
