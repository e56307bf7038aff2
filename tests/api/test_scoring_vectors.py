"""Figures that were worked out elsewhere, scored over HTTP."""

import json
import os
from pathlib import Path

import pytest

from tests.support import examples, notation
from tests.support.client import ok, refused
from tests.support.vectors import each, trimmed

# A file of hands from other scorers' tests and from rule pages. It is not ours to hand out.
PUBLISHED = os.environ.get("TEST_PUBLISHED_SCORES")


@each("games")
@pytest.mark.above_store
def test_a_vector_scores_as_published(api, vector):
    answer = ok(api.post("/v1/score", vector["request"]))
    assert trimmed(answer, vector["expected"]) == vector["expected"]


@each("refusals")
@pytest.mark.above_store
def test_a_vector_is_refused_as_published(api, vector):
    assert refused(api.post("/v1/score", vector["request"]), **vector["expected"])["errors"]


@pytest.mark.parametrize(("body", "lines", "after"), examples.SCORES)
@pytest.mark.above_store
def test_a_worked_example_scores_as_printed_in_a_stored_game(api, body, lines, after):
    [hand] = body["hands"]
    game = api.game(**{**body, "hands": []})
    ok(game.put("/hands/1", {field: hand[field] for field in hand if field != "rulings"}))
    for number, ruling in enumerate(hand.get("rulings", ()), 1):
        ok(game.put(f"/hands/1/rulings/{number}", ruling))
    stored = game.read()
    assert [line["points"] for line in stored["hands"][0]["sides"][0]["lines"]] == lines
    assert [stored["sides"][0]["total"], stored["sides"][0]["bags"]] == after


@pytest.mark.skipif(not PUBLISHED, reason="TEST_PUBLISHED_SCORES names no file of hands")
def test_hands_that_others_have_published_score_the_same(api):
    rows = [json.loads(line) for line in Path(PUBLISHED).read_bytes().splitlines()]
    assert len(rows) >= 48
    for row in rows:
        hand = " ".join(map("{}/{}".format, row["bids"], row["tricks"]))
        body = notation.game(hand, start=[(0, bags) for bags in row["bags_before"]], **row["rules"])
        sides = ok(api.post("/v1/score", body))["hands"][0]["sides"]
        for side, points in zip(sides, row["points"], strict=True):
            assert points is None or side["points"] == points, row
