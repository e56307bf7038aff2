"""Entering a hand: its shapes, its retries, and what contradicts it."""

import json

import pytest

from tests.support.sheet import Sheet, refused

HAND = "3/4 3/3 3/4 2/2"  # 62 and 50


def test_a_hand_by_side_scores_as_it_does_by_seat():
    assert Sheet(HAND).totals == Sheet("sides 6/8 5/5").totals == [62, 50]


def test_entries_may_name_their_seats_in_any_order():
    sheet = Sheet()
    sheet.enter(1, {"seats": [{"seat": 3, "bid": 2}, {"seat": 0, "bid": 4}]})
    assert [seat.get("bid") for seat in sheet.hand(1)["seats"]] == [4, None, None, 2]


def test_bids_open_a_hand_and_tricks_complete_it():
    sheet = Sheet("3 3 3")
    assert sheet.statuses == ["bidding"]
    sheet.bid(1, 3, "2")
    assert sheet.statuses == ["playing"]
    sheet.enter(1, "/4 /3 /4 /2")
    assert (sheet.statuses, sheet.totals) == (["scored"], [62, 50])


def test_bids_may_arrive_in_any_order():
    sheet = Sheet()
    sheet.bid(1, 2, "3")
    assert sheet.next["seat"] == 0


def test_a_bid_of_zero_is_nil():
    assert Sheet("0").hand(1)["seats"][0] == {"seat": 0, "kind": "nil", "bid": 0}


def test_a_bid_of_zero_is_plain_where_only_a_plain_zero_is_allowed():
    assert Sheet("0", nil_points=0, plain_zero=True).hand(1)["seats"][0]["kind"] == "plain"


def test_a_nil_for_a_whole_side_is_a_double_nil():
    assert Sheet("/0 - /0 sides nil/0 13/13").totals == [200, 130]


def test_a_side_that_gives_only_a_number_takes_its_kind_from_the_seats():
    assert Sheet("blind3/3 3/3 blind3/3 4/4 sides 6 7", blind_min_bid=6).totals == [120, 70]


def test_either_partner_may_give_the_sides_one_bid():
    sheet = Sheet(bidding="side")
    sheet.bid(1, 2, "5")
    assert sheet.hand(1)["sides"][0]["bid"] == 5
    assert not sheet.bid(1, 0, "5")
    with refused("hand_conflict", "Hand 1 already says that Ada & Cy bid 5."):
        sheet.bid(1, 0, "6")


def test_the_deal_moves_clockwise_from_the_last_seat():
    assert [hand["dealer"] for hand in Sheet(HAND, HAND, HAND).document["hands"]] == [3, 0, 1]


def test_a_hand_may_name_its_dealer():
    sheet = Sheet()
    sheet.enter(1, HAND, dealer=1)
    assert sheet.next["dealer"] == 2


@pytest.mark.parametrize("part", [HAND, "3 3", "/4", "sides 6/8", "sides - /5", ""])
def test_what_is_already_recorded_changes_nothing_even_after_the_end(part):
    sheet = Sheet(HAND, target=60)
    assert not sheet.enter(1, part)


def test_seats_may_be_filled_in_after_a_hand_was_scored_by_side():
    sheet = Sheet("sides 6/8 5/5", target=60)
    assert sheet.enter(1, HAND)
    assert sheet.totals == [62, 50]


@pytest.mark.parametrize(
    ("stored", "sent", "fields", "detail"),
    [
        (HAND, "4", {}, "Hand 1 already says that Ada bid 3."),
        (HAND, "/5 /2", {}, "Hand 1 already says that Ada took 4."),
        (HAND, "sides /9", {}, "Hand 1 already says that Ada & Cy took 8."),
        (HAND, HAND, {"dealer": 0}, "Hand 1 was dealt by Di."),
        (HAND, HAND, {"played_after": 0}, "Hand 1 is recorded at another place in the game."),
        ("sides 6 5", "4 - 3", {}, "The bid for Ada & Cy is 6 by side but 4 and 3 by seat."),
        ("sides 6/8 5/5", "nil/0", {}, "Hand 1 was scored without that nil."),
    ],
)
def test_a_contradiction_is_refused_and_carries_the_stored_hand(stored, sent, fields, detail):
    sheet = Sheet(stored)
    with refused("hand_conflict", detail) as caught:
        sheet.enter(1, sent, **fields)
    assert json.loads(bytes(caught.value.members["hand"])) == sheet.hand(1)


@pytest.mark.parametrize(
    ("sent", "code", "detail", "at"),
    [
        ("", "missing_bid", "This hand has neither bids nor tricks.", "seats"),
        ("14", "out_of_range", "A bid must be from 0 to 13, not 14.", "seats/0/bid"),
        ("3 3/-1", "out_of_range", "Tricks must be from 0 to 13, not -1.", "seats/1/tricks"),
        ("3 3 3 3 3", "out_of_range", "A seat of this game must be from 0 to 3", "seats/4"),
        ("nill", "out_of_range", 'not "nill". Did you mean "nil"?', "seats/0/kind"),
        ("nil3", "illegal_bid", "A nil is a bid of no tricks", "seats/0"),
        ("plain", "missing_bid", "A plain bid needs its number", "seats/0"),
        ("3 - 3 sides 7", "seats_and_sides_disagree", "7 by side but 3 and 3", "sides/0/bid"),
        ("8 sides 7", "seats_and_sides_disagree", "7 by side but 8 by seat", "sides/0/bid"),
        (f"{HAND} sides /7", "seats_and_sides_disagree", "7 by side but 4 and 4", "sides/0/tricks"),
        ("/9 sides 6/8 5/5", "seats_and_sides_disagree", "8 by side but 9", "sides/0/tricks"),
    ],
)
def test_a_report_that_cannot_be_read_is_refused(sent, code, detail, at):
    with refused(code, detail, at):
        Sheet().enter(1, sent)


def test_a_seat_cannot_be_listed_twice():
    with refused("listed_twice", "Seat 0 is listed twice.", "seats/1"):
        Sheet().enter(1, {"seats": [{"bid": 3}, {"seat": 0, "bid": 3}]})


def test_a_dealer_must_be_one_of_the_people():
    with refused("out_of_range", "from 0 to 2, not 3", "dealer"):
        Sheet(variant="three_player_dummy").enter(1, "5", dealer=3)


def test_a_refusal_points_where_the_report_had_the_entry():
    with refused("illegal_bid", at="sides/0/bid"):
        Sheet(min_side_bid=4).enter(1, {"sides": [{"side": 1, "bid": 3}]})
    with refused("illegal_bid", at="sides/0/kind"):
        body = {"seats": [{}, {"bid": 2}, {}, {"kind": "blind", "bid": 6}]}
        Sheet(blind_min_bid=6).enter(1, {**body, "sides": [{"side": 1, "bid": 8}]})
    with refused("missing_bid", at="sides"):
        Sheet().enter(1, "sides 6/8")


def test_a_single_bid_is_refused_at_its_own_fields():
    with refused("illegal_bid", "A side can bid at most 13; this one bid 14.", "bid"):
        Sheet("7").bid(1, 2, "7")
    with refused("missing_bid", 'Give a number as "bid"', ""):
        Sheet().bid(1, 0, {})
    with refused("not_found", "seats 0 to 2"):
        Sheet(variant="three_player_dummy").bid(1, 3, "3")


def test_hands_are_entered_in_sequence():
    with refused("out_of_sequence", "The next hand is 2, not 3."):
        Sheet(HAND).enter(3, HAND)
    with refused("out_of_sequence", "Hand 1 is not finished yet."):
        Sheet("3 3 3 2").enter(2, HAND)
    with refused("not_found", "Hands are numbered from 1."):
        Sheet().enter(0, HAND)


def test_a_finished_game_takes_no_new_hand():
    with refused("game_over", "The game is over: Ada & Cy won."):
        Sheet(HAND, target=60).enter(2, HAND)


def test_a_hand_that_stands_is_kept_after_the_end_as_void():
    sheet = Sheet(HAND, target=60)
    sheet.enter(2, HAND, stands=True)
    assert (sheet.statuses, sheet.totals) == (["scored", "void"], [62, 50])


def test_a_thrown_in_hand_takes_no_tricks():
    with refused("hand_conflict", "Hand 1 was thrown in. The next free number is 2."):
        Sheet("3 3 3 2; redeal").enter(1, HAND)


def test_a_game_has_at_most_500_hands():
    sheet = Sheet(*["sides 7/7 6/6"] * 500, target=0)
    with refused("limit_reached", "at most 500 hands"):
        sheet.enter(501, HAND)
