"""Figures that other Spades scorers and rule pages give, for cases that the vectors lack."""

import pytest

from tests.support.notation import settings
from tests.support.sheet import Sheet

POOLED = "failed_nil_tricks=help_partner"


@pytest.mark.parametrize(
    ("rules", "bags", "hand", "points"),
    [
        # open_spiel
        (POOLED, 9, "3/4 3/2 3/5 2/2", -37),
        # mawil583/Spades-Calculator
        (POOLED, 0, "nil/1 3/6 1/0 3/6", -90),
        (POOLED, 0, "2/1 3/6 blind_nil/0 3/6", 180),
        (POOLED, 0, "2/1 3/6 blind_nil/1 3/5", -180),
        (POOLED, 0, "2/0 3/6 blind_nil/1 3/6", -220),
        (POOLED, 0, "blind_nil/0 3/6 blind_nil/1 3/6", 1),
        # wlim33/rust-spades
        (f"{POOLED} double_nil=together", 0, "nil/0 6/10 6/3 4/0", 40),
        (f"{POOLED} double_nil=together", 0, "nil/1 6/7 6/5 7/0", -40),
        # Antonelli-Tech-Solutions/spades
        (f"{POOLED} nil_points=50", 0, "nil/3 3/3 5/5 3/2", 3),
        (f"{POOLED} nil_points=50", 0, "nil/0 3/7 nil/0 3/6", 100),
        # pagat.com
        ("", 7, "3/5 3/2 2/4 3/2", -46),
    ],
)
def test_side_0_scores_what_the_source_gives(rules, bags, hand, points):
    assert Sheet(hand, start=[(0, bags)], **settings(rules)).totals[0] == points
