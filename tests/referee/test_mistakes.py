"""Corrections, rewinds and claims; and that no change can leave a hand at odds with its cards."""

import pytest

from scorekeeper.referee.legality import objections
from scorekeeper.referee.log import deal_of
from scorekeeper.rules.cards import PACK
from tests.support.card_sheet import DEAL, SEAT, TRICKS, CardSheet, swapped
from tests.support.sheet import refused

BIDS = "3 3 3 3"


def test_a_mistapped_card_is_corrected_alone_several_plays_later():
    sheet = CardSheet(BIDS).tricks("AH 2C 5H 6H", *TRICKS[1:3])
    assert sheet.faults == [("renege", 1, 1, 2)]
    assert sheet.correct_play(2, 1, "2H")
    assert not sheet.correct_play(2, 1, "2H")
    assert (sheet.faults, sheet.next["play"]) == ([], 13)


@pytest.mark.parametrize(
    ("card", "play", "saying"),
    [("2S", 5, "It is Ben's turn"), ("KH", 6, "The king of hearts was already played")],
)
def test_a_correction_that_upsets_a_later_play_names_it(card, play, saying):
    sheet = CardSheet(BIDS).tricks(*TRICKS[:3])
    with refused("hand_conflict", saying) as caught:
        sheet.correct_play(2, 1, card)
    assert caught.value.members["play"] == play


def test_a_correction_that_makes_a_later_play_illegal_needs_to_stand():
    sheet = CardSheet(BIDS).dealt(0).tricks("AH 2H 5H 6H", "7H 4H QH 6S", "2C AC 4C 3C").play("AS")
    with refused(
        "hand_conflict", "ace of spades that Ada played in trick 4 would no longer fit. Sp"
    ):
        sheet.correct_trick(2, "7H 4H 9H TH")
    sheet.correct_trick(2, "7H 4H 9H TH", stands=True)
    assert sheet.faults == [("early_spade_lead", 0, 4, 4)]
    assert sheet.correct_trick(2, "7H 8H 9H TH"), "what stood once goes on standing"


def test_the_corrected_card_is_checked_like_any_play():
    sheet = CardSheet(BIDS).dealt().tricks(*TRICKS[:2])
    with refused("must_follow_suit", at="card"):
        sheet.correct_play(2, 1, "4C")
    with refused("not_found", "no play 9"):
        sheet.correct_play(9, 1, "4H")


def test_a_corrected_trick_may_complete_the_one_on_the_table():
    sheet = CardSheet(BIDS).play("KH 2H")
    sheet.correct_trick(1, TRICKS[0])
    assert sheet.next["play"] == 5


def test_correcting_the_last_trick_rescores_the_hand():
    sheet = CardSheet("3 3", variant="two_player")
    hearts, clubs = ([rank + suit for rank in "AKQJT98765432"] for suit in "HC")
    sheet.tricks(*map(" ".join, zip(hearts, clubs, strict=True)))
    assert sheet.totals == [30 + 10 - 100, -30]
    sheet.correct_play(26, 1, "2S")
    assert sheet.totals == [39, -30]


def test_a_rewind_reopens_a_finished_hand_and_an_undo_closes_it_again():
    sheet = CardSheet(BIDS).tricks(*TRICKS)
    assert sheet.rewind(50)
    assert not sheet.rewind(50)
    assert (sheet.totals, sheet.next["play"]) == ([0, 0], 50)
    with refused("not_found"):
        sheet.rewind(51)
    sheet.undo()
    assert sheet.totals == [62, -60]
    sheet.rewind(1)
    assert (sheet.next["action"], sheet.next["play"], sheet.view["tricks"]) == ("play", 1, [])


@pytest.mark.parametrize("claim", ["/10 /1 /2 /0", "sides /12 /1"])
def test_counts_no_lower_than_the_tricks_won_finish_the_hand(claim):
    sheet = CardSheet(BIDS).tricks(*TRICKS[:3]).play("2D")
    sheet.enter(1, claim)
    assert (sheet.totals, len(sheet.view["tricks"])) == ([66, -60], 4)
    assert not sheet.put(13, 2, "2D")
    with refused("hand_conflict", "is finished"):
        sheet.put(14, 3, "6D")


@pytest.mark.parametrize(
    ("claim", "saying"),
    [
        ("/11 /0 /2 /0", "Ben took 1 of the tricks, so 0 is too few"),
        ("sides /13 /0", "Ben & Di took 1"),
        ("/2 sides /2 /11", "Ada & Cy took 3"),
    ],
)
def test_a_claim_cannot_take_away_a_trick_already_won(claim, saying):
    with refused("hand_conflict", saying):
        CardSheet(BIDS).tricks(*TRICKS[:3]).enter(1, claim)


def test_a_corrected_card_must_fit_a_claim():
    sheet = CardSheet(BIDS).tricks(TRICKS[0])
    sheet.enter(1, "/7 /0 /3 /3")
    with refused("hand_conflict", "Ben took 1"):
        sheet.correct_play(2, 1, "2S")


def test_bids_can_be_corrected_under_the_cards_but_counts_cannot():
    sheet = CardSheet(BIDS).tricks(*TRICKS)
    sheet.correct(1, "4 2 4 3")
    assert sheet.totals == [80, 50]
    sheet.correct(1, "sides 7/8 5/5")
    assert sheet.totals == [71, 50]
    for counts in ("3/5 3/3 3/3 3/2", "sides 7/7 5/6"):
        with refused("hand_conflict", "too few"):
            sheet.correct(1, counts)


def test_a_correction_cannot_change_whose_turn_it_was_or_drop_a_bid():
    sheet = CardSheet(BIDS).play("AH")
    with refused("hand_conflict", "ace of hearts that Ada played in trick 1 would no longer fit"):
        sheet.correct(1, BIDS, dealer=0)
    with refused("hand_conflict", "Di needs a bid"):
        sheet.correct(1, "3 3 3")
    sheet = CardSheet("7 5 5", variant="three_player_dummy").tricks(TRICKS[0])
    assert sheet.correct_bid(1, 1, "6")
    with refused("hand_conflict", "The 5 of hearts that the dummy played"):
        sheet.correct_bid(1, 1, "8")


@pytest.mark.parametrize(
    ("rules", "saying"),
    [
        ({"top_trumps": ["BJ"], "removed_cards": ["2H"]}, "Ben are of another deck"),
        ({"top_trumps": ["2H"]}, "in trick 2 would no longer fit"),
        ({"first_lead": "lowest_club"}, "in trick 1 would no longer fit"),
        ({"lead_spades": "once_broken"}, "led a spade before spades were broken"),
    ],
)
def test_rules_cannot_be_changed_to_ones_that_the_cards_break(rules, saying):
    sheet = CardSheet(BIDS, lead_spades="any_time").tricks(TRICKS[0], "AS 4S 5S 6S").play("AD")
    with refused("hand_conflict", saying):
        sheet.amend(rules=rules)
    assert sheet.amend(rules={"target": 300})


def test_a_fault_that_is_already_shown_does_not_hold_up_a_change_of_rules():
    sheet = CardSheet(BIDS).tricks(TRICKS[0], "AS 4S 5S 6S").play("AD")
    assert sheet.amend(rules={"target": 300})
    assert sheet.amend(rules={"lead_spades": "any_time"})
    assert sheet.faults == []


def test_a_struck_out_hand_shows_no_cards_and_comes_back_only_if_they_still_fit():
    sheet = CardSheet(BIDS).dealt().tricks(*TRICKS)
    sheet.strike_out(1)
    sheet.amend(rules={"top_trumps": ["BJ"], "removed_cards": ["2H"]})
    assert sheet.view["tricks"] == []
    for attempt in (lambda: sheet.rewind(1), lambda: sheet.put(1, 0, "KH")):
        with refused("hand_conflict", "struck out"):
            attempt()
    with refused("not_found", "struck out"):
        sheet.cards(0)
    with refused("hand_conflict", "another deck"):
        sheet.correct(1, BIDS)
    sheet.undo()
    sheet.correct(1, BIDS)
    assert sheet.totals == [62, -60]


def test_a_seats_cards_are_checked_in_themselves_and_against_the_table():
    sheet = CardSheet(BIDS).dealt(2).play("AH 2H")
    with refused("listed_twice", "Card 13 of the list is the same as card 1", "cards/12"):
        sheet.holds(1, swapped(DEAL[1], "2H", "KS"))
    with refused("card_not_in_deck", "no big joker", "cards/0"):
        sheet.holds(1, swapped(DEAL[1], "KS", "BJ"))
    with refused("card_already_played", at="cards/0"):
        sheet.holds(1, swapped(DEAL[1], "KS", "AH"), SEAT)
    with refused("hand_conflict", "The 2 of hearts that Ben played"):
        sheet.holds(1, swapped(DEAL[1], "2H", "JH"), SEAT)
    with refused("card_dealt_twice", "entered for Cy", "cards/0"):
        sheet.holds(1, swapped(DEAL[1], "KS", "QS"))


def test_two_seats_cards_can_be_put_right_one_after_the_other_or_forgotten():
    sheet = CardSheet().dealt(0, 1)
    assert not sheet.holds(0, " ".join(reversed(DEAL[0].split())))
    with refused("hand_conflict", "Ada was dealt other cards"):
        sheet.holds(0, swapped(DEAL[0], "AS", "KS"))
    assert sheet.correct_cards(0, swapped(DEAL[0], "AS", "KS"))
    assert sheet.correct_cards(1, swapped(DEAL[1], "KS", "AS"))
    assert not sheet.correct_cards(1, swapped(DEAL[1], "KS", "AS"))
    assert [sheet.forget_cards(seat) for seat in (0, 0, 1)] == [True, False, True]
    assert "refereed" not in sheet.hand(1)


def test_a_smaller_deck_is_refused_if_it_would_have_ended_the_hand_already():
    sheet = CardSheet("5 5 5", variant="three_player", top_trumps=["BJ", "LJ"], removed_cards=[])
    sheet.play(" ".join(card for card in PACK if card != "2C"))
    with refused("hand_conflict", "Hand 1 would have been over already."):
        sheet.amend(rules={"top_trumps": [], "removed_cards": ["2C"]})


def test_a_bid_that_the_cards_belie_is_taken_only_if_it_stands():
    sheet = CardSheet(preset="whiz").dealt(0)  # four spades
    with refused("illegal_bid", "Ada's bid and cards disagree"):
        sheet.enter(1, BIDS)
    sheet.enter(1, BIDS, stands=True)
    assert sheet.faults == [("wrong_bid", 0, None, None)]


def test_nothing_is_judged_after_a_play_that_cannot_have_happened():
    sheet = CardSheet(BIDS)
    deal = deal_of(sheet.game.table_at(0), sheet.game.record.hands[0])
    found = objections(deal, [(0, "AH"), (1, "AH"), (0, "BJ")])
    assert [(number, refusal.code) for number, refusal in found] == [(2, "card_already_played")]
