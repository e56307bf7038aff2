"""Every line of the ledger says why. The figures themselves are in the scoring vectors."""

import pytest

from tests.support.notation import settings
from tests.support.sheet import Sheet

STOP = "set side=0 ends_hand"


@pytest.mark.parametrize(
    ("table", "hand", "texts"),
    [
        ("", "sides 6/7 5/6", ["Bid 6, took 7", "1 bag"]),
        ("bag_limit=2", "sides 6/8 5/5", ["Bid 6, took 8", "2 bags", "Reached 2 bags"]),
        ("set_scoring=minus_short", "sides 6/4 5/9", ["Bid 6, took 4, 2 short"]),
        ("double_bid_sets", "sides 4/8 5/5", ["Bid 4, took 8: double the bid is a set"]),
        ("blind_min_bid=6", "sides blind6/6 5/7", ["Bid blind 6, took 6, at 20 a trick"]),
        ("ten_bid_set=100", "sides 10/9 4/4", ["Bid 10, took 9, at the flat sum for ten"]),
        ("boston_wins", "sides 13/13 1/0", ["Bid 13, took 13", "Boston: took all 13 tricks"]),
        (
            "double_nil=together",
            "nil/1 6/6 blind_nil/0 6/6",
            ["Ada's nil failed: took 1 trick", "Cy's blind nil fell with the partner's"],
        ),
        (
            "",
            "nil/0 4/4 4/5 4/4; renege seat=0",
            [
                "Bid 4, needed 7, took 5",
                "Ada's nil failed: reneged",
                "Renege (Ada): 3 more tricks needed",
            ],
        ),
        (
            "",
            f"nil 4 4 4; {STOP}",
            [
                "Bid 4, set by ruling",
                "Ada's nil was not played out",
                "Ruling: set, and play stopped",
            ],
        ),
        ("", "sides 6 5; set side=1 ends_hand", ["Bid 6, made by ruling"]),
        ("", "sides 6 5; redeal", ["Ruling: thrown in and redealt"]),
        (
            "preset=jokers",
            "sides /7 /6; tricks side=0 tricks=1",
            ["The hand bids itself: took 7, counted as 6 by ruling", "Ruling: 1 more trick needed"],
        ),
        (
            "preset=jokers",
            f"; {STOP}",
            ["The hand bids itself, and was not played out", "Ruling: set, and play stopped"],
        ),
    ],
)
def test_a_line_explains_its_points(table, hand, texts):
    assert Sheet(hand, **settings(table)).texts(1, 0) == texts
