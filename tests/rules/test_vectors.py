"""The published scoring vectors hold, and leave nothing out."""

from scorekeeper.rules.endings import ENDINGS
from scorekeeper.rules.house_rules import DEFAULTS, RULES
from scorekeeper.rules.lines import REASONS
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.rule_types import Choice
from scorekeeper.rules.rulings import RULING_KINDS
from scorekeeper.rules.variants import VARIANTS
from tests.support.sheet import Sheet, refused
from tests.support.vectors import VECTORS, each, trimmed

REQUESTS = [vector["request"] for vector in VECTORS["games"]]
LEDGERS = [vector["expected"] for vector in VECTORS["games"]]


@each("games")
def test_a_game_scores_as_published(vector):
    document = Sheet(body=vector["request"]).document
    assert trimmed(document, vector["expected"]) == vector["expected"]


@each("refusals")
def test_a_request_is_refused_as_published(vector):
    with refused(vector["expected"]["code"]):
        Sheet(body=vector["request"])


def test_every_rule_has_a_vector_and_so_has_each_of_its_choices():
    for name, rule in RULES.items():
        asked = [request["rules"][name] for request in REQUESTS if name in request.get("rules", ())]
        assert asked, name
        if isinstance(rule, Choice):
            assert {getattr(DEFAULTS, name), *asked} == set(rule.phrases), name


def test_every_preset_variant_and_ruling_has_a_vector():
    assert {request.get("preset", "standard") for request in REQUESTS} == set(PRESETS)
    assert {request.get("variant", "partners") for request in REQUESTS} == set(VARIANTS)
    hands = [hand for request in REQUESTS for hand in request["hands"]]
    assert {r["kind"] for hand in hands for r in hand.get("rulings", ())} == set(RULING_KINDS)


def test_every_ending_and_kind_of_line_has_a_vector():
    assert {game["outcome"]["reason"] for game in LEDGERS if "outcome" in game} == set(ENDINGS)
    sides = [side for game in LEDGERS for hand in game["hands"] for side in hand.get("sides", ())]
    assert {line["reason"] for side in sides for line in side["lines"]} == set(REASONS)
