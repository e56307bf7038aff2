import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import PATIENCE_MS, PLAIN_HOST, Device
from tests.support.databases import POSTGRES

# The first starts quickest.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
PROGRAM = next(filter(None, map(shutil.which, BROWSERS)), None)
UNWANTED = (
    # Chromium starts two more renderers for each window, which triples the cost of a device.
    "InitialWebUI,WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"
    "PreloadTopChromeWebUI,SpareRendererForSitePerProcess,"
    # Playwright turns these off, in a list that this one replaces.
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,PaintHolding,MediaRouter,"
    "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,LensOverlay,AimEnabled,PreconnectToSearch,"
    "OptimizationHints,NetworkTimeServiceQuerying"
)
ARGUMENTS = [
    f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1",
    "--no-proxy-server",
    "--disable-gpu",
    # A test's page is gone before the time spent on optimising its scripts is won back.
    "--js-flags=--single-threaded --no-turbofan --min-semi-space-size=16",
    f"--disable-features={UNWANTED}",
]


def pytest_collection_modifyitems(items):
    """Skipped by a mark, they take a line a file in the summary, rather than a line a test."""
    if POSTGRES:
        reason = "the browser tests run on SQLite only"
    elif PROGRAM is None:
        reason = f"the browser tests need one of {', '.join(BROWSERS)} on PATH"
    else:
        return
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.skip(reason))


@pytest.fixture(scope="session")
def browser():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=PROGRAM, args=ARGUMENTS)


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
