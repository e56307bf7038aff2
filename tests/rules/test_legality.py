"""Bids and trick counts that could not have happened, and the words that refuse them."""

import pytest

from tests.support.notation import settings
from tests.support.sheet import Sheet, refused

DUMMY = "variant=three_player_dummy"


@pytest.mark.parametrize(
    ("table", "bids", "detail"),
    [
        ("", "7 3 7", "A side can bid at most 13; this one bid 14."),
        ("", "plain0", "A bid must be at least 1, or nil."),
        ("nil_points=0", "plain0", "A bid must be at least 1."),
        ("nil_points=0", "0", "This game is played without nil."),
        ("blind_nil_points=0", "blind_nil", "This game is played without blind nil."),
        ("", "blind6", "This game is played without blind contracts."),
        ("nil_points=0", "13", "A bid of 13 leaves the partner no legal bid"),
        ("min_side_bid=4", "1 3 2", "A side must bid at least 4; this one bid 3."),
        ("min_side_bid=4", "nil 3 3", "A side must bid at least 4; this one bid 3."),
        ("min_side_bid=4 variant=solo", "3", "A player must bid at least 4; this one bid 3."),
        ("blind_min_bid=6", "blind5", "A side going blind must bid at least 6; this one bid 5."),
        ("blind_min_bid=6", "blind6 3 2", "A blind contract is the whole side's bid"),
        ("preset=suicide", "3 nil 3", "exactly one partner bids nil; neither did."),
        ("preset=suicide", "nil 3 nil", "exactly one partner bids nil; both did."),
        ("preset=suicide min_side_bid=4", "3", "A side must bid at least 4; this one bid 3."),
        ("preset=suicide", "3 sides 5", "so the side's bid is 3, not 5."),
        (DUMMY, "nil", "This game is played without nil."),
        (DUMMY, "5 5 5 5", "The dummy does not bid"),
    ],
)
def test_an_illegal_bid_is_refused_in_the_tables_words(table, bids, detail):
    with refused("illegal_bid", detail):
        Sheet(**settings(table)).enter(1, bids)


def test_a_blind_bid_needs_the_deficit():
    with refused("blind_not_allowed", "100 behind to bid blind; Ada & Cy were 99 behind."):
        Sheet(preset="pagat", start=[0, 99]).enter(1, "blind_nil")
    with refused("blind_not_allowed", "Ben was not behind.", "seats/1/kind"):
        Sheet(preset="pagat", variant="two_player", blind_min_bid=6).enter(1, "3 blind6")


def test_a_refused_blind_nil_is_pointed_at_the_partner_who_bid_it():
    with refused("blind_not_allowed", at="seats/0/kind"):
        Sheet(preset="pagat").enter(1, "blind_nil 3 3 3")


def test_only_the_first_scored_hand_bids_itself():
    with refused("hand_bids_itself", "The first hand bids itself, so it has only tricks."):
        Sheet("; redeal", preset="jokers").enter(2, "sides 6 5")
    with refused("missing_bid", "Only the first hand bids itself; this one needs bids."):
        Sheet("sides /7 /6", preset="jokers").enter(2, "sides /7 /6")


@pytest.mark.parametrize(
    ("table", "hand", "code", "detail"),
    [
        ("", "3/4 3/0 3/4 3/4", "wrong_trick_total", "That makes 12 tricks, but this hand has 13."),
        ("", "sides 6/8 5/6", "wrong_trick_total", "That makes 14 tricks"),
        ("variant=three_player", "4/4 4/4 4/5", "wrong_trick_total", "this hand has 17."),
        (DUMMY, "sides 7/7 5/6 5/5", "wrong_trick_total", "the same count, not 6 and 5."),
        (DUMMY, "7/4 5/3 4/2", "missing_tricks", "The tricks that the dummy took are missing."),
        (DUMMY, "7/4 5/3 /2 /4", "missing_bid", "there is no bid from Cy."),
        ("", "3/4 3/3 3/4 2", "missing_tricks", "The tricks that Di took are missing."),
        ("", "nil sides 6/8 5/5", "missing_tricks", "Ada bid nil, so that seat's own tricks"),
        ("", "/4 /3 /4 /2", "missing_bid", "there is no bid from Ada."),
        ("preset=suicide", "sides 6/8 5/5", "missing_bid", "one of Ada & Cy must bid nil"),
    ],
)
def test_tricks_must_be_those_of_a_whole_hand(table, hand, code, detail):
    with refused(code, detail):
        Sheet(**settings(table)).enter(1, hand)


def test_a_wrong_total_shows_its_working():
    with refused("wrong_trick_total", at="seats") as caught:
        Sheet().enter(1, "3/4 nil/0 3/4 5/4")
    assert caught.value.faults[0].detail == "4 + 0 + 4 + 4 = 12"


def test_a_hand_under_the_table_minimum_is_thrown_in_with_a_warning():
    sheet = Sheet("2 2 2", min_table_bid=10)
    assert sheet.statuses == ["bidding"]
    sheet.bid(1, 3, "3")
    [warning] = sheet.hand(1)["warnings"]
    assert warning["text"] == "The table must bid 10 and bid 9, so the hand is thrown in."
    assert (sheet.statuses, sheet.next["hand"], sheet.next["dealer"]) == (["thrown_in"], 2, 3)


def test_a_nils_missing_count_is_not_blamed_on_the_sides():
    sheet = Sheet("nil sides 6 5")
    with refused("missing_tricks", "own tricks are needed", "seats"):
        sheet.enter(1, "sides /8 /5")


def test_a_side_that_may_not_go_blind_may_still_bid_nil():
    assert Sheet("nil/0 3/3 5/6 4/4", blind_min_deficit=100).totals == [100 + 51, 70]
