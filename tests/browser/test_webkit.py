"""The pad in WebKit, the engine of every browser on an iPhone."""

import json
import os
import shutil
import signal
import subprocess
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

import pytest

from tests.support.browser import ALL_SENT
from tests.support.client import totals
from tests.support.databases import POSTGRES
from tests.support.flaky_proxy import FlakyProxy
from tests.support.ports import lasting_port
from tests.support.server import until

MINI_BROWSER = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
PATIENCE = 90

pytestmark = [
    pytest.mark.skipif(bool(POSTGRES), reason="the browser tests run on SQLite only"),
    pytest.mark.skipif(
        not (MINI_BROWSER and shutil.which("WebKitWebDriver") and shutil.which("Xvfb")),
        reason="the WebKit tests need Debian's webkit2gtk-driver and xvfb",
    ),
]


@contextmanager
def running(*command, **options):
    """Run a program, and afterwards end it with all that it started."""
    options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL} | options
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


@pytest.fixture
def desktop(tmp_path):
    """The environment of a screen and a browser profile that nothing else uses."""
    with running("Xvfb", "-displayfd", "1", "-nolisten", "tcp", stdout=subprocess.PIPE) as screen:
        yield {
            "PATH": os.environ["PATH"],
            "HOME": str(tmp_path),
            "DISPLAY": f":{int(screen.stdout.readline())}",
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }


@pytest.fixture
def proxy(server):
    with FlakyProxy(server.port) as proxy:
        yield proxy


class WebKit:
    """The few WebDriver commands that the test needs."""

    def __init__(self, port):
        self.port, self.path = port, "/session"
        options = {"binary": str(MINI_BROWSER), "args": ["--automation"]}
        wanted = {"capabilities": {"alwaysMatch": {"webkitgtk:browserOptions": options}}}
        self.path += "/" + until(lambda: self._start(wanted), PATIENCE)["sessionId"]

    def _start(self, wanted):
        with suppress(ConnectionRefusedError):
            return self.command("", wanted)

    def command(self, path, body):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        connection.request("POST", self.path + path, json.dumps(body))
        with connection.getresponse() as response:
            value = json.load(response)["value"]
        connection.close()
        assert response.status == 200, value
        return value

    def run(self, script, *arguments):
        return self.command("/execute/sync", {"script": script, "args": arguments})

    def tap(self, *names):
        script = """
            const place = document.querySelector("dialog[open]:last-of-type") ?? document;
            const button = [...place.querySelectorAll("button:enabled")].find(
                (each) => (each.ariaLabel ?? each.textContent) === arguments[0]);
            button?.click();
            return Boolean(button);"""
        for name in names:
            until(lambda name=name: self.run(script, name), PATIENCE)

    def sees(self, text):
        until(lambda: text in self.run("return document.body.innerText"), PATIENCE)

    def shows_totals(self, *wanted):
        script = "return [...document.querySelectorAll('.totals .points')].map((n) => +n.innerText)"
        until(lambda: self.run(script) == list(wanted), PATIENCE)


def pad_link(proxy, game):
    return f"http://localhost:{proxy.port}/pad#game={game.id}&score={game.token}"


def test_a_game_is_played_to_its_end_through_a_spell_with_no_signal(api, proxy, desktop):
    game, port = api.game(rules={"target": 100}), lasting_port()
    with running("WebKitWebDriver", f"--port={port}", env=desktop):
        phone = WebKit(port)
        phone.command("/url", {"url": pad_link(proxy, game)})
        phone.tap(*"3334333", "Score the hand")
        until(lambda: totals(game.read()) == [60, 70], PATIENCE)
        until(lambda: phone.run(f"return ({ALL_SENT})()"), PATIENCE)
        proxy.state = "down"
        phone.tap(*"4242234", "Score the hand")
        phone.sees("No signal. 5 entries saved")
        phone.sees("Ben & Di won")
        phone.shows_totals(60 + 41, 70 + 80)
        assert totals(game.read()) == [60, 70]
        proxy.state = "up"
        until(lambda: totals(game.read()) == [101, 150], PATIENCE)


def test_the_worker_opens_the_pad_with_the_server_out_of_reach(game, proxy, desktop):
    """Automation keeps no cache, so a plain browser is watched through what it asks for."""
    link, stream = pad_link(proxy, game), f"/v1/games/{game.id}/stream"
    home = Path(desktop["HOME"])

    def has_stored_the_pad():
        # The worker stores a page after its files, and the pad after the home page.
        records = [path for path in home.rglob("CacheStorage/**/*") if path.is_file()]
        with suppress(FileNotFoundError):
            return any(b"<title>Score pad" in path.read_bytes() for path in records)

    def has_stored_the_worker():
        return any(home.rglob("Scripts/**/*/*/*"))

    with running(MINI_BROWSER, link, env=desktop):
        until(lambda: has_stored_the_pad() and has_stored_the_worker(), PATIENCE)
    for cache in home.rglob("WebKitCache"):
        shutil.rmtree(cache)
    for state in ("down", "502"):
        proxy.state, proxy.asked = state, []
        with running(MINI_BROWSER, link, env=desktop):
            # Only the pad's own script asks for this.
            until(lambda: proxy.was_asked(stream), PATIENCE)
