"""Nothing that a release offered may break. tests/released/ keeps each release's spec."""

import pytest

from scorekeeper.bundled import OPENAPI
from tests.support.compatibility import breaks
from tests.support.contract import read_spec
from tests.support.server import ROOT

RELEASED = sorted(ROOT.glob("tests/released/*/openapi.yaml"))
SPEC = read_spec(OPENAPI)
GET_GAME = "paths /v1/games/{game_id} get"


def test_the_spec_breaks_no_release():
    assert RELEASED
    assert [found for path in RELEASED for found in breaks(read_spec(path), SPEC)] == []


def edited(place, value):
    """A copy of the spec with `value` at `place`; None removes what is there."""
    node = spec = read_spec(OPENAPI)
    *steps, last = place.replace("schemas", "components schemas").split()
    for step in steps:
        node = node[step]
    if value is None:
        del node[last]
    else:
        node[last] = value
    return spec


@pytest.mark.parametrize(
    ("place", "value", "said"),
    [
        (GET_GAME, None, "is gone"),
        (f"{GET_GAME} operationId", "read_game", "another operationId"),
        (f"{GET_GAME} security", [{"token": []}], "same tokens"),
        ("paths /v1/rules get security", [{"token": []}], "same tokens"),
        (f"{GET_GAME} responses 200 headers", None, "lost ETag"),
        ("paths /v1/games post responses 201", None, "the answer 201"),
        ("components parameters If-Match required", True, "needs the header's If-Match"),
        ("schemas Side properties bags", None, "sides[].bags is gone"),
        ("schemas Side properties total type", "string", "another type"),
        ("schemas Outcome required", ["winner"], "reason is no longer always there"),
        ("schemas GameInput required", ["players", "variant"], "variant is needed"),
        ("schemas RulesInput properties target maximum", 400, "target takes less"),
    ],
)
def test_a_break_is_found(place, value, said):
    assert any(said in found for found in breaks(SPEC, edited(place, value)))


@pytest.mark.parametrize(
    ("place", "value"),
    [
        ("paths /v1/more", {"get": {}}),
        ("schemas Side properties streak", {"type": "integer"}),
        ("schemas GameInput properties venue", {"type": "string"}),
        ("schemas GameInput required", []),
        ("schemas RulesInput properties target maximum", 10**9),
    ],
)
def test_an_addition_is_no_break(place, value):
    assert breaks(SPEC, edited(place, value)) == []
