"""The pages as people use them, in a real Chromium."""

import itertools
import re
from contextlib import contextmanager

from playwright.sync_api import Error, expect

# A name that Chromium is told is this machine. Like a phone's view of a laptop, it is not secure.
PLAIN_HOST = "table.test"
# Only a failing test waits this long, so a busy machine can be given plenty.
PATIENCE_MS = 60_000
PHONE = {"width": 390, "height": 750}
# A small phone whose taps are touches: `new_device(**TOUCH_PHONE)`.
TOUCH_PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True}
TV = {"width": 1280, "height": 720}
# Chromium logs every request that fails or is refused, which the pages expect and handle.
_HANDLED = re.compile(r"Failed to load resource: (net::ERR_|.* status of (401|403|409|412|422))")
ALL_SENT = "() => !Object.keys(localStorage).some(k => /outbox/.test(k))"
_SENDING = "form > button[aria-disabled]"
_CLICKS = itertools.count()


class Device:
    """One person's browser. Any script error or policy violation is kept in `faults`."""

    def __init__(self, browser, origin, viewport=PHONE, **options):
        self.origin, self.has_touch = origin, options.get("has_touch", False)
        self.context = browser.new_context(viewport=viewport, reduced_motion="reduce", **options)
        self.context.set_default_timeout(PATIENCE_MS)
        self.faults, self.addresses = [], []
        self.context.on("request", lambda request: self.addresses.append(request.url))
        self.context.on("weberror", lambda error: self.faults.append(error.error.stack))
        self.context.on("console", self._logged)
        self.context.on("dialog", self._interrupted)
        self.page = self.context.new_page()

    def _logged(self, message):
        if message.type == "error" and not _HANDLED.match(message.text):
            self.faults.append(message.text)

    def _interrupted(self, dialog):
        if dialog.type != "beforeunload":
            self.faults.append(f"A script opened {dialog.type}({dialog.message})")
        dialog.accept()

    def open(self, address):
        self.page.goto(self.origin + address)
        return self

    def button(self, name):
        """In the dialog, if one is open. One whose form is being sent is waited for."""
        dialog = f"dialog[open]:last-of-type:not(:has({_SENDING}))"
        reachable = self.page.locator(f"{dialog}, body:not(:has(dialog[open]))")
        return reachable.get_by_role("button", name=name, exact=True)

    def tap(self, *names):
        """Presses each button in turn: with a finger on a touch screen, or else with a click."""
        for name in names:
            if self.has_touch:
                self.button(name).tap()
            elif not self._click_if_ready(name):
                self.button(name).click()

    def _click_if_ready(self, name):
        """A new page may come before the click or because of it. The window's name tells which."""
        click = f"click {next(_CLICKS)}"
        try:
            return self.page.evaluate(_CLICK_IF_READY, [name, click, _SENDING])
        except Error:
            return self.page.wait_for_function("() => [window.name]").json_value() == [click]

    def double_tap(self, name):
        """On one spot, whatever is there by then. The page's clock waits, however busy we are."""
        self.button(name).hover()
        with self.stopped_clock():
            for count in (1, 2):
                self.page.mouse.down(click_count=count)
                self.page.mouse.up(click_count=count)

    @contextmanager
    def stopped_clock(self):
        self.page.clock.pause_at(self.page.evaluate("Date.now()") / 1000 + 60)
        yield
        self.page.clock.resume()

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def check_accessible(self, skipping=()):
        """No serious or critical axe-core finding in either theme, and nothing off the side."""
        from axe_playwright_python.base import AXE_SCRIPT

        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE_SCRIPT)
        for scheme, options in (("dark", {"runOnly": ["color-contrast"]}), ("light", {})):
            self.page.emulate_media(color_scheme=scheme)
            serious = self.page.evaluate(_SERIOUS_FINDINGS, [list(skipping), options])
            assert not serious, (scheme, serious)
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    def scan(self, name):
        """What a camera would read from the QR code with that label."""
        import zxingcpp

        code = self.page.get_by_role("img", name=name)
        side, grey = code.evaluate(_GREY_PIXELS)
        picture = memoryview(bytes(grey)).cast("B", (side, side))
        return zxingcpp.read_barcode(picture).text

    # The score pad

    def open_game(self, game, role="score", path="/pad"):
        seats = {f"seat{seat}": token for seat, token in enumerate(game.tokens["seats"])}
        token = (game.tokens | seats)[role]
        self.open(f"{path}#game={game.id}&{role}={token}")
        expect(self.page.locator(".totals")).to_be_attached()
        return self

    def play(self, bids, tricks):
        """`play("3 Nil 3 5", "4 0 4")`: the keys to tap; the last count fills itself in."""
        self.tap(*bids.split(), *tricks.split(), "Score the hand")

    def all_sent(self):
        """Waits until the pad has nothing left in its outbox."""
        self.page.wait_for_function(ALL_SENT)

    def shows_totals(self, *totals):
        written = [str(total).replace("-", "\N{MINUS SIGN}") for total in totals]
        expect(self.page.locator(".totals .points")).to_have_text(written)


# Playwright's click costs twice as much, so it is kept for a button that has to be waited for.
_CLICK_IF_READY = """async ([name, click, sending]) => {
    await new Promise(requestAnimationFrame);
    const reachable = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
    if (reachable !== document && reachable.querySelector(sending)) return false;
    const [button, another] = [...reachable.querySelectorAll("button:not([role])")].filter(
        (each) => (each.ariaLabel ?? each.textContent).trim() === name && each.checkVisibility());
    if (!button || another || button.matches(":disabled, [aria-disabled=true]")) return false;
    const { x, y, width, height } = button.getBoundingClientRect();
    if (!button.contains(document.elementFromPoint(x + width / 2, y + height / 2))) return false;
    window.name = click;
    button.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
    button.focus();
    button.click();
    return true;
}"""
# Sifted in the page: carrying all of axe-core's results out of it costs more than finding them.
_SERIOUS_FINDINGS = """async ([exclude, options]) => {
    await new Promise(requestAnimationFrame);
    const isSerious = ({ impact }) => ["serious", "critical"].includes(impact);
    const mild = axe._audit.rules.filter((rule) => rule.impact && !isSerious(rule));
    const rules = Object.fromEntries(mild.map(({ id }) => [id, { enabled: false }]));
    const brief = { resultTypes: ["violations"], preload: false, selectors: false, rules };
    const { violations } = await axe.run({ exclude }, { ...options, ...brief });
    return violations
        .filter(isSerious)
        .flatMap(({ id, nodes }) => nodes.map(node => [id, node.html, node.failureSummary]));
}"""
_GREY_PIXELS = """code => {
    const { x, y, width } = code.viewBox.baseVal, scale = 3, side = width * scale;
    const canvas = new OffscreenCanvas(side, side).getContext("2d");
    canvas.setTransform(scale, 0, 0, scale, -x * scale, -y * scale);
    canvas.fill(new Path2D(code.firstChild.getAttribute("d")));
    const { data } = canvas.getImageData(0, 0, side, side);
    return [side, Array.from({ length: side * side }, (_, at) => 255 - data[4 * at + 3])];
}"""
