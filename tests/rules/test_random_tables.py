"""Properties of seeded random games, over every variant, house rule and ruling."""

import pytest

from scorekeeper.rules.endings import ENDINGS
from scorekeeper.rules.house_rules import RULES
from scorekeeper.rules.lines import REASONS
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.rulings import RULING_KINDS
from scorekeeper.rules.variants import VARIANTS
from tests.support.naive import NaiveGame
from tests.support.sheet import Sheet
from tests.support.tables import VALUES, random_games

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def games():
    """Playing them shows that every prompt offers a bid, and that the bid is accepted."""
    return [(sheet.document, body) for sheet, body in random_games()]


def scores(document):
    return [side for hand in document["hands"] for side in hand["sides"] if "lines" in side]


def test_a_naive_scorer_agrees(games):
    for document, body in games:
        naive, outcome = NaiveGame(body, document["tricks_per_hand"]), document.get("outcome")
        ours = [(side["total"], side["bags"], side["sets"]) for side in document["sides"]]
        assert ours == [(side.total, side.bags, sum(side.history)) for side in naive.sides], body
        assert [hand["status"] for hand in document["hands"]] == naive.statuses, body
        assert (outcome and (outcome["winner"], outcome["reason"])) == naive.outcome, body
        assert outcome or document["next"]["dealer"] == naive.dealer, body


def test_lines_sum_to_points_and_points_to_totals(games):
    for document, _ in games:
        totals = [side["starting_total"] for side in document["sides"]]
        for score in scores(document):
            assert score["points"] == sum(line["points"] for line in score["lines"])
            totals[score["side"]] += score["points"]
            assert score["total_after"] == totals[score["side"]]
        assert totals == [side["total"] for side in document["sides"]]


def test_every_bag_is_still_held_or_was_paid_for(games):
    for document, _ in games:
        rules, held = document["rules"], [side["starting_bags"] for side in document["sides"]]
        for score in scores(document):
            penalties = [line["reason"] for line in score["lines"]].count("bag_penalty")
            left = held[score["side"]] + score["bags_taken"] - penalties * rules["bag_limit"]
            assert left >= 0
            assert score["bags_after"] == (left if rules["bags_carry_over"] or not penalties else 0)
            assert score["bags_after"] < rules["bag_limit"] or not rules["bag_limit"]
            held[score["side"]] = score["bags_after"]


def test_a_game_sent_whole_or_copied_equals_one_kept_bid_by_bid(games):
    for document, body in games[:200]:
        assert Sheet(body=body).document == {**document, "version": 1}, body
        assert Sheet(body=document).document == {**document, "version": 1}, body


def test_the_games_try_every_variant_preset_rule_and_ruling(games):
    bodies = [body for _, body in games]
    assert {body["variant"] for body in bodies} == set(VARIANTS)
    assert {body["preset"] for body in bodies} == set(PRESETS)
    assert {name for body in bodies for name in body["rules"]} == set(VALUES) == set(RULES)
    rulings = [ruling for body in bodies for hand in body["hands"] for ruling in hand["rulings"]]
    assert {ruling["kind"] for ruling in rulings} == set(RULING_KINDS)
    assert any(ruling.get("withdrawn") for ruling in rulings)


def test_the_games_reach_the_rare_states(games):
    documents = [document for document, _ in games]
    assert {d["outcome"]["reason"] for d in documents if "outcome" in d} == set(ENDINGS)
    assert any(d["tricks_per_hand"] == 18 for d in documents)
    assert any(len(d["hands"]) > d["rules"]["max_hands"] > 0 and "outcome" in d for d in documents)
    reasons = [[line["reason"] for line in s["lines"]] for d in documents for s in scores(d)]
    assert {reason for side in reasons for reason in side} == set(REASONS)
    assert any(side.count("bag_penalty") > 1 for side in reasons)
    assert any(side.count("nil_failed") == 2 for side in reasons)
    assert any({"contract_set", "nil_failed", "bags"} <= set(side) for side in reasons)
