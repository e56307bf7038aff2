import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import PATIENCE_MS, PLAIN_HOST, Device
from tests.support.databases import POSTGRES

BROWSERS = ("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="session")
def browser():
    if POSTGRES:
        pytest.skip("the browser tests run on SQLite only")
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if program is None:
        pytest.skip(f"the browser tests need one of {', '.join(BROWSERS)} on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        arguments = [f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1", "--no-proxy-server"]
        yield playwright.chromium.launch(executable_path=program, args=arguments)


@pytest.fixture
def new_device(browser, server):
    """Makes browsers that share nothing. A test fails if any of them met a fault."""
    made = []

    def make(host=PLAIN_HOST, port=server.port, **options):
        made.append(Device(browser, f"http://{host}:{port}", **options))
        return made[-1]

    yield make
    faults = [fault for device in made for fault in device.faults]
    for device in made:
        device.context.close()
    assert not faults


@pytest.fixture
def phone(new_device):
    return new_device()
