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
    # The next test checks a closed operation and a refusal, which are drawn alike everywhere.
    reader.check_accessible(skipping=[".opblock:not(.is-open)", ".response ~ .response"])
    reader.tap("Execute")
    expect(reader.page.locator(".live-responses-table")).to_contain_text('"status": "in_progress"')
    assert all(address.startswith((reader.origin, "data:")) for address in reader.addresses)


def one_of_each_method():
    """The spec, with an operation of each method, and each with its success and one refusal."""
    spec = read_spec(OPENAPI)
    wanted = {
        "/v1/games": ["post"],
        GAME: ["patch", "delete"],
        f"{GAME}/hands/{{hand}}": ["get", "put"],
    }
    paths = {path: {m: spec["paths"][path][m] for m in methods} for path, methods in wanted.items()}
    for operation in (each for path in paths.values() for each in path.values()):
        success, *_, refusal = operation["responses"].items()
        operation["responses"] = dict([success, refusal])
    return spec | {"paths": paths, "tags": []}


def test_each_kind_of_operation_is_accessible_when_open(new_device):
    """Swagger UI colours an operation by its method, and checking them all takes minutes."""
    reader = new_device(viewport=TV)
    reader.context.route("**/openapi.yaml", lambda route: route.fulfill(json=one_of_each_method()))
    reader.open("/docs")
    for method in ("get", "put", "patch", "delete"):
        operation = reader.page.locator(f".opblock-{method}")
        operation.locator(".opblock-summary-control").click()
        expect(operation.locator(".responses-table")).to_be_visible()
    reader.check_accessible()
