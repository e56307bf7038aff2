"""A league's pages as its people use them. Each function takes a `Device`."""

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


def tap_game(device, *names):
    games = device.page.locator("button.match:visible")
    for name in names:
        games = games.filter(has_text=name)
    games.first.click()


def shows_order(device, *names, table="Standings"):
    rows = device.page.get_by_role("table", name=table, exact=True)
    expect(rows.locator("tbody .name")).to_have_text(list(names))
