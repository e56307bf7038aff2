from playwright.sync_api import expect

from scorekeeper.bundled import OPENAPI
from tests.support.browser import TV
from tests.support.contract import read_spec

GAME = "/v1/games/{game_id}"


def test_the_reference_renders_openapi_3_1_and_can_call_the_api(new_device):
    reader = new_device(viewport=TV).open("/docs")
    reader.sees("OAS 3.1")
    reader.page.get_by_text("Start a game", exact=True).click()
    reader.tap("Try it out")
    reader.check_accessible()
    reader.tap("Execute")
    expect(reader.page.locator(".live-responses-table")).to_contain_text('"status": "in_progress"')
    assert all(address.startswith((reader.origin, "data:")) for address in reader.addresses)


def test_each_kind_of_operation_is_accessible_when_open(new_device):
    """Swagger UI colours an operation by its method, and checking them all takes minutes."""
    spec = read_spec(OPENAPI)
    paths = {path: spec["paths"][path] for path in (GAME, f"{GAME}/hands/{{hand}}")}
    reader = new_device(viewport=TV)
    reader.context.route(
        "**/openapi.yaml", lambda route: route.fulfill(json=spec | {"paths": paths})
    )
    reader.open("/docs")
    for method in ("get", "put", "patch", "delete"):
        operation = reader.page.locator(f".opblock-{method}").first
        operation.locator(".opblock-summary-control").click()
        expect(operation.locator(".responses-table")).to_be_visible()
    reader.check_accessible(skipping=[".opblock:not(.is-open)"])
