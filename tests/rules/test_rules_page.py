"""docs/rules.md leaves nothing out, and its examples are right."""

import pytest

from scorekeeper.game.hand_view import WARNINGS
from scorekeeper.rules.endings import ENDINGS
from scorekeeper.rules.house_rules import ENDING, RULES, SCORING
from scorekeeper.rules.lines import REASONS
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.rulings import RULING_KINDS
from scorekeeper.rules.variants import VARIANTS
from scripts.rules_tables import tables
from tests.support import examples
from tests.support.sheet import Sheet


def test_every_rule_preset_variant_and_ruling_has_a_row():
    names = [*RULES, *PRESETS, *VARIANTS, *RULING_KINDS]
    assert [name for name in names if f"\n| `{name}` |" not in examples.PAGE] == []


def test_every_ending_warning_and_kind_of_line_is_named():
    names = [*ENDINGS, *WARNINGS, *REASONS]
    assert [name for name in names if f"`{name}`" not in examples.PAGE] == []


def test_the_generated_tables_are_current():
    for name, table in tables().items():
        assert f"<!-- generated: {name} -->\n{table}\n" in examples.PAGE, "run `make generate`"


def test_every_rule_of_scoring_or_ending_and_every_ruling_has_an_example():
    bodies = [example.values[0] for example in examples.SCORES + examples.ENDINGS]
    needed = {name for name, rule in RULES.items() if rule.group in (SCORING, ENDING)}
    assert needed <= {name for body in bodies for name in body["rules"]}
    hands = [hand for body in bodies for hand in body["hands"]]
    assert {r["kind"] for hand in hands for r in hand.get("rulings", ())} == set(RULING_KINDS)


@pytest.mark.parametrize(("body", "lines", "after"), examples.SCORES)
def test_a_worked_example_scores_as_printed(body, lines, after):
    side = Sheet(body=body).hand(1)["sides"][0]
    assert [line["points"] for line in side["lines"]] == lines
    assert [side["total_after"], side["bags_after"]] == after


@pytest.mark.parametrize(("body", "outcome"), examples.ENDINGS)
def test_a_worked_example_ends_as_printed(body, outcome):
    assert Sheet(body=body).document["outcome"] == outcome
