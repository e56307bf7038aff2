"""Corrections, striking out, forgotten hands and undo."""

import pytest
from msgspec.structs import replace

from scorekeeper.game.game import MAX_CHANGES
from tests.support.sheet import Sheet, refused

HAND = "3/4 3/3 3/4 2/2"  # 62 and 50
SET = "3/2 3/5 3/3 2/3"  # -60 and 53


def bids(sheet):
    hand = sheet.hand(1)
    return [seat.get("bid") for seat in hand["seats"]], [side.get("bid") for side in hand["sides"]]


def test_a_correction_rescores_the_bags_of_later_hands():
    sheet = Sheet("sides 4/7 6/6", "sides 4/10 3/3")
    assert (sheet.totals, sheet.bags) == ([89, 90], [9, 0])
    sheet.correct(1, "sides 3/7 6/6")
    assert (sheet.totals, sheet.bags) == ([34 + 46 - 100, 90], [0, 0])


def test_a_correction_keeps_the_rulings_and_the_dealer():
    sheet = Sheet()
    sheet.enter(1, SET, dealer=1)
    sheet.rule(1, 1, "points side=0 points=5")
    sheet.correct(1, HAND)
    assert (sheet.totals, sheet.hand(1)["dealer"]) == ([67, 50], 1)


def test_a_correction_to_what_is_there_changes_nothing():
    assert not Sheet(HAND).correct(1, HAND)
    assert not Sheet(HAND).correct_bid(1, 0, "3")


def test_a_correction_needs_a_hand_to_correct_and_something_to_put_there():
    with refused("not_found", "This game has no hand 2."):
        Sheet(HAND).correct(2, HAND)
    with refused("missing_bid", "neither bids nor tricks"):
        Sheet(HAND).correct(1, "")


def test_hands_after_a_new_ending_are_void_until_the_game_reopens():
    sheet = Sheet(SET, HAND, target=60 + 50)
    sheet.correct(1, "sides 11/11 2/2")
    assert (sheet.statuses, sheet.outcome) == (["scored", "void"], (0, "target"))
    sheet.correct(1, SET)
    assert (sheet.statuses, sheet.totals, sheet.outcome) == (["scored"] * 2, [2, 103], None)


def test_the_deal_moves_through_void_hands():
    sheet = Sheet(HAND, target=60)
    sheet.enter(2, HAND, stands=True)
    sheet.enter(3, HAND, stands=True)
    assert [hand["dealer"] for hand in sheet.document["hands"]] == [3, 0, 1]


def test_a_void_hand_still_takes_its_tricks():
    sheet = Sheet(SET, "3 3 3 2", target=60)
    sheet.correct(1, HAND)
    assert sheet.enter(2, HAND)
    assert sheet.statuses == ["scored", "void"]


def test_a_blind_bid_that_a_correction_makes_ineligible_stands_with_one_warning():
    sheet = Sheet(SET, "blind_nil/0 6/6 blind_nil/0 7/7", preset="pagat")
    sheet.correct(1, HAND)
    assert (sheet.totals, sheet.warnings(2)) == ([462, 180], ["blind_not_allowed"])
    assert sheet.correct(2, "blind_nil/0 7/6 blind_nil/0 6/7")


def test_striking_out_a_hand_that_bid_itself_leaves_the_next_as_played():
    sheet = Sheet("sides /7 /6", HAND, first_hand_bids_itself=True)
    sheet.strike_out(1)
    assert (sheet.totals, sheet.warnings(2)) == ([62, 50], ["hand_bids_itself"])


def test_a_hand_copied_from_an_answer_may_be_edited_by_seat():
    sheet = Sheet(HAND)
    copy = sheet.hand(1)
    copy["seats"][0].update(bid=4, tricks=5)
    copy["seats"][1].update(tricks=2)
    sheet.correct(1, copy)
    assert sheet.totals == [72, -50]


def test_a_copied_hand_whose_sides_were_edited_must_agree_with_its_seats():
    sheet = Sheet(HAND)
    copy = sheet.hand(1)
    copy["sides"][0].update(bid=7, tricks=9)
    with refused("seats_and_sides_disagree", at="sides/0/bid"):
        sheet.correct(1, copy)


def test_a_correction_reads_one_partners_number_as_the_sides():
    sheet = Sheet("2 3 3 3", bidding="side")
    sheet.correct(1, "2")
    assert bids(sheet) == ([None] * 4, [2, None])


@pytest.mark.parametrize(
    ("rules", "stored", "bid", "seats", "sides"),
    [
        ({}, "3 3 3 2", "4", [4, 3, 3, 2], [7, 5]),
        ({}, "sides 6 5", "nil", [0, None, None, None], [6, 5]),
        ({"bidding": "side"}, "3 - 3", "4", [None] * 4, [4, None]),
        ({"bidding": "side"}, "- - nil sides 6", "4", [None, None, 0, None], [4, None]),
        ({"blind_min_bid": 6}, "blind6", "4", [4, None, None, None], [None, None]),
    ],
)
def test_correcting_one_bid_keeps_the_rest(rules, stored, bid, seats, sides):
    sheet = Sheet(stored, **rules)
    sheet.correct_bid(1, 0, bid)
    assert bids(sheet) == (seats, sides)


def test_a_corrected_bid_can_change_the_declarer():
    sheet = Sheet("7/4 5/3 4/2 /4", variant="three_player_dummy")
    sheet.correct_bid(1, 0, "3")
    # Ben and the dummy took 7; Ada and Cy took 6.
    assert (sheet.hand(1)["declarer"], sheet.totals) == (1, [33, 52, 42])


def test_a_struck_out_hand_keeps_its_number_and_scores_nothing():
    sheet = Sheet(SET, HAND)
    assert sheet.strike_out(1)
    assert not sheet.strike_out(1)
    assert (sheet.statuses, sheet.totals) == (["deleted", "scored"], [62, 50])
    assert sheet.next["hand"] == 3


def test_a_retry_does_not_bring_a_struck_out_hand_back_but_a_correction_does():
    sheet = Sheet("3 3 3 2")
    sheet.strike_out(1)
    assert not sheet.enter(1, "3 3 3 2")
    with refused("hand_conflict", "Hand 1 was struck out. The next free number is 2."):
        sheet.enter(1, HAND)
    sheet.correct(1, HAND)
    assert sheet.totals == [62, 50]


def test_a_hand_cannot_come_back_with_a_ruling_that_the_rules_no_longer_allow():
    sheet = Sheet("sides 6 5; renege side=0 ends_hand", renege_penalty="set")
    sheet.strike_out(1)
    sheet.amend(rules={"renege_penalty": "three_tricks"})
    with refused("invalid_ruling", "A renege can end the hand only where"):
        sheet.correct(1, "sides 6 5")


def test_a_forgotten_hand_takes_the_next_number_and_an_earlier_place():
    sheet = Sheet(HAND, HAND, "3 3")
    sheet.enter(4, SET, played_after=1)
    hands = sheet.document["hands"]
    assert [hand["number"] for hand in hands] == [1, 4, 2, 3]
    assert [hand["sides"][0]["total_after"] for hand in hands[:3]] == [62, 2, 64]


def test_a_forgotten_hand_can_reopen_a_finished_game():
    sheet = Sheet(HAND, HAND, target=120)
    sheet.enter(3, "sides 6/5 1/8", played_after=0)
    assert (sheet.totals, sheet.outcome) == ([64, 117], None)


def test_a_forgotten_hand_must_follow_a_hand_that_exists():
    with refused("out_of_range", "There is no hand 5 for this one to follow.", "played_after"):
        Sheet(HAND).enter(2, HAND, played_after=5)


def test_a_correction_can_move_a_hand():
    sheet = Sheet("sides /7 /6", HAND, first_hand_bids_itself=True)
    sheet.correct(2, HAND, played_after=0)
    assert [hand["number"] for hand in sheet.document["hands"]] == [2, 1]
    assert (sheet.warnings(2), sheet.warnings(1)) == (["hand_bids_itself"], ["missing_bid"])


def test_each_undo_takes_back_the_latest_change_still_in_force():
    sheet = Sheet()
    sheet.enter(1, HAND)
    sheet.enter(2, SET)
    sheet.undo()
    sheet.enter(2, HAND)
    sheet.undo()
    assert sheet.totals == [62, 50]
    sheet.undo()
    assert (sheet.statuses, sheet.game.version, sheet.game.undoable) == ([], 7, 0)


def test_a_game_can_be_changed_only_so_often():
    sheet = Sheet()
    sheet.game = replace(sheet.game, version=MAX_CHANGES)
    with refused("limit_reached", "at most 100000 times"):
        sheet.enter(1, HAND)


def test_without_partners_a_copied_hand_may_be_edited_by_seat_or_by_side():
    sheet = Sheet("6/8 5/5", variant="two_player")
    copy = sheet.hand(1)
    copy["sides"][0].update(bid=7, tricks=7)
    copy["seats"][1].update(bid=4, tricks=6)
    sheet.correct(1, copy)
    assert sheet.totals == [70, 42]
    assert not sheet.correct(1, {**sheet.hand(1), "sides": []})


def test_correcting_only_the_dealer_or_the_place_keeps_the_bids_and_tricks():
    sheet = Sheet(HAND, "sides 6/5 5/8")
    assert sheet.correct(1, {}, dealer=1)
    assert not sheet.correct(1, {}, dealer=1)
    assert sheet.correct(2, {}, played_after=0)
    assert [(h["number"], h["dealer"]) for h in sheet.document["hands"]] == [(2, 0), (1, 1)]
    assert sheet.totals == [62 - 60, 50 + 53]


def test_a_corrected_dealer_can_change_which_of_two_equal_bidders_had_the_dummy():
    sheet = Sheet("6/4 6/3 4/2 /4", variant="three_player_dummy")
    assert sheet.totals == [62, -60, 41]
    sheet.correct(1, {}, dealer=0)
    assert sheet.totals == [60, 61, 42]


def test_the_redeals_bids_sent_to_the_hand_that_was_thrown_in_are_told_where_to_go():
    with refused("hand_conflict", "Hand 1 was thrown in. The next free number is 2."):
        Sheet("2 2 2 2", min_table_bid=10).enter(1, "3 3 3 3")


def test_a_copied_hand_that_was_bid_by_side_may_be_edited_by_side():
    sheet = Sheet("sides 6/7 5/6", bidding="side")
    copy = sheet.hand(1)
    copy["sides"][0].update(bid=7)
    sheet.correct(1, copy)
    assert sheet.totals == [70, 51]
