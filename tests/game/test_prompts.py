"""What the game tells an app so that it can ask for the next thing."""

import pytest

from tests.support.sheet import Sheet

NILS = {"nil": (0, 0), "blind_nil": (0, 0)}


def allowed(sheet):
    return {bids["kind"]: (bids["min"], bids["max"]) for bids in sheet.next["allowed_bids"]}


@pytest.mark.parametrize(
    ("rules", "so_far", "expected"),
    [
        ({}, "-", {"plain": (1, 13), **NILS}),
        ({}, "9 3", {"plain": (1, 4), **NILS}),
        ({}, "13 3", NILS),
        ({"nil_points": 0, "blind_nil_points": 0}, "-", {"plain": (1, 12)}),
        ({"plain_zero": True}, "-", {"plain": (0, 13), **NILS}),
        ({"min_side_bid": 4}, "1 3", {"plain": (3, 12)}),
        ({"min_side_bid": 4}, "nil 3", {"plain": (4, 13), **NILS}),
        ({"blind_min_bid": 6}, "-", {"plain": (1, 13), **NILS, "blind": (6, 13)}),
        ({"blind_min_bid": 6}, "3 3", {"plain": (1, 10), **NILS}),
        ({"preset": "tournament"}, "-", {"plain": (4, 13)}),
        ({"preset": "suicide"}, "4 nil", {"nil": (0, 0)}),
        ({"preset": "suicide"}, "nil 4", {"plain": (1, 13)}),
        ({"preset": "suicide", "bidding": "side"}, "sides 5", {"nil": (0, 0)}),
        ({"variant": "three_player"}, "-", {"plain": (1, 17), **NILS}),
        ({"variant": "three_player_dummy"}, "-", {"plain": (1, 13)}),
    ],
)
def test_the_bids_allowed_follow_the_rules_and_the_partners_bid(rules, so_far, expected):
    sheet = Sheet(**rules)
    sheet.enter(1, so_far, dealer=sheet.next["dealer"])
    assert allowed(sheet) == expected


def test_only_a_side_far_enough_behind_may_go_blind():
    assert Sheet(preset="pagat", start=[0, 99]).next["may_go_blind"] == []
    sheet = Sheet(preset="pagat", start=[0, 100])
    assert sheet.next["may_go_blind"] == [0, 2]
    sheet.bid(1, 0, "3")
    assert sheet.next["may_go_blind"] == [2]
    assert "blind_nil" not in allowed(sheet)


def test_nobody_may_go_blind_where_no_blind_bid_exists():
    assert Sheet(preset="tournament").next["may_go_blind"] == []


def test_with_one_bid_a_side_the_dealers_side_bids_last():
    sheet = Sheet("nil", bidding="side")
    assert (sheet.next["seat"], sheet.next["side"]) == (2, 0)
    sheet.bid(1, 2, "5")
    assert (sheet.next["seat"], sheet.next["side"]) == (1, 1)


def test_a_hand_that_bids_itself_asks_only_for_tricks():
    assert Sheet(preset="jokers").next == {
        "hand": 1,
        "dealer": 3,
        "action": "tricks",
        "leader": 0,
        "bids_itself": True,
    }


def test_a_side_knows_how_many_bags_are_left_before_a_penalty():
    assert Sheet(start=[(0, 7)]).document["sides"][0]["bags_until_penalty"] == 3
    assert "bags_until_penalty" not in Sheet(bag_limit=0).document["sides"][0]


def test_a_forfeit_that_leaves_the_others_level_makes_the_open_hand_a_tie_break():
    sheet = Sheet(variant="three_player")
    sheet.rule(1, 1, "forfeit side=2")
    assert (sheet.next["hand"], sheet.next["tie_break"]) == (1, True)
    sheet.enter(1, "4/4 5/5 8/8")
    assert sheet.outcome == (1, "forfeit")
