"""Refereeing six players with two decks, and four with a kitty."""

import pytest

from scorekeeper.referee.deck import Deck
from tests.support.card_sheet import DEAL, SEAT, CardSheet, swapped
from tests.support.sheet import refused

ADA = "AS AS KS 9S AH AH 7H 3H AD 7D 3D AC 9C 5C 5C 4C 3C"
BEN = "QS QS JS 8S KH KH 8H 4H KD 8D 4D KC 8C 6C 6C 4C 3C"
DI = "TS TS 7S 6S QH QH 9H 5H QD 9D 5D QC QC JC JC 7C 7C"


def six(bids="3 3 3 3 2 2", **rules):
    return CardSheet(bids, **{"variant": "six_player_pairs", **rules})


def test_sets_of_two_decks_add_and_subtract_like_counts():
    deck = Deck((), (), copies=2)
    for one in range(3):
        for other in range(3):
            a, b = deck.set_of(["KH"] * one + ["2C"]), deck.set_of(["KH"] * other)
            assert deck.listed(deck.plus(a, b)) == ["KH"] * min(2, one + other) + ["2C"]
            assert deck.listed(deck.minus(a, b)) == ["KH"] * (one - other) + ["2C"]
            assert deck.listed(deck.overlap(a, b)) == ["KH"] * (one + other - 2)


@pytest.mark.parametrize(("rule", "winner"), [("later", 4), ("earlier", 1)])
def test_of_two_identical_cards_the_rules_say_which_wins(rule, winner):
    sheet = six(identical_cards=rule).tricks("5H KH 5H 2H KH 9H")
    assert sheet.next["last_trick"]["winner"] == winner


def test_a_card_is_played_twice_and_no_more():
    sheet = six().play("AH 2H AH")
    with refused("card_already_played", "by Ada in trick 1 and by Cy in trick 1"):
        sheet.play("AH")
    with refused("card_not_in_deck", "no 2 of clubs"):
        sheet.play("2C")


def test_a_seat_that_holds_both_copies_still_has_one_after_playing_the_other():
    sheet = six()
    sheet.holds(0, ADA)
    assert sheet.cards(0)["cards"] == ADA.split()
    assert sheet.cards(0)["legal"] == [
        "AH",
        "7H",
        "3H",
        "AD",
        "7D",
        "3D",
        "AC",
        "9C",
        "5C",
        "4C",
        "3C",
    ]
    sheet.tricks("AH 2H 2H 4H 4H 5H")
    assert sheet.cards(0)["cards"].count("AH") == 1
    sheet.tricks("AH 5H 6H 6H 8H 8H")
    assert "AH" not in sheet.cards(0)["cards"]
    assert sheet.faults == []


def test_another_seat_may_play_the_copy_that_is_not_entered():
    sheet = six()
    sheet.holds(0, ADA)
    sheet.play("3H 7H")
    assert "7H" in sheet.cards(0)["cards"]
    for card in ("7H", "AH"):
        with refused("card_not_held"):
            sheet.play(card)
    sheet.play("7H", by=SEAT)
    assert sheet.faults == [("card_claimed_twice", 2, 1, 1)]


def test_a_card_is_dealt_twice_and_no_more():
    sheet = six()
    with refused("listed_twice", "Card 3 of the list is the same as cards 1 and 2", "cards/2"):
        sheet.holds(0, swapped(ADA, "KS", "AS"))
    sheet.holds(0, ADA)
    sheet.holds(1, BEN)
    for card in ("3C", "AS"):
        with refused("card_dealt_twice", "entered for Ada", "cards/3"):
            sheet.holds(3, swapped(DI, "6S", card))
    assert sheet.holds(3, swapped(DI, "6S", "KS"))


def test_the_same_cards_with_other_copies_are_other_cards():
    sheet = six()
    sheet.holds(0, ADA)
    with refused("hand_conflict", "was dealt other cards"):
        sheet.holds(0, swapped(ADA, "AS AS KS", "AS KS KS"))
    assert sheet.correct_cards(0, swapped(ADA, "AS AS KS", "AS KS KS"))


def test_playing_the_twin_of_ones_own_card_proves_a_renege():
    sheet = six().tricks("AH 9H 2H 2H 3H 3H", "AH 2D 4H 4H 5H 5H", "KH 9H 6H 6H 7H 7H")
    assert sheet.faults == [("renege", 1, 2, 3)]


def test_a_pass_goes_to_the_seat_opposite_and_moves_one_copy():
    sheet = six("nil 3 3 5 2 2", nil_pass=2)
    sheet.holds(0, ADA)
    sheet.holds(3, DI)
    assert [(p["seat"], p["to"]) for p in sheet.view["passes"]] == [(0, 3), (3, 0)]
    with refused("card_not_held"):
        sheet.passes(0, "KS KS")
    sheet.passes(0, "AS KS")
    sheet.passes(3, "7C 7C")
    assert sheet.cards(0)["cards"] == swapped(swapped(ADA, "AS KS ", ""), "9C", "9C 7C 7C").split()
    assert sheet.cards(3)["cards"][:3] == ["AS", "KS", "TS"]


def test_either_holder_of_the_lowest_club_may_lead_so_a_trick_must_say_which():
    sheet = six(first_lead="lowest_club")
    sheet.holds(0, ADA)
    with refused("missing_leader"):
        sheet.trick(1, "3C 8C 8C 9C TC TC")
    assert sheet.trick(1, "3C 8C 8C TC TC 3C", leader=1)


def test_a_trio_with_more_spades_than_it_may_bid_is_not_accused():
    sheet = six("13 3 4 3 nil 2", variant="six_player_trios", bid_style="mirror")
    assert sheet.holds(4, ADA)
    with refused("illegal_bid", "number of spades"):
        sheet.holds(1, BEN)
    assert sheet.faults == []


def test_one_deck_cannot_take_over_a_hand_with_two_copies_of_a_card():
    sheet = six("nil 1 1 1 1 1", nil_pass=2)
    sheet.passes(0, "AS AS")
    with refused("hand_conflict", "of another deck"):
        sheet.amend(rules={"decks": 1})


def test_with_a_kitty_a_seat_enters_the_thirteen_that_it_kept():
    sheet = CardSheet("3 3 3 2", kitty="dealer", top_trumps=["BJ", "LJ"])
    with refused("wrong_card_count", "13 cards, not 15"):
        sheet.holds(3, f"{DEAL[3]} BJ LJ")
    assert sheet.holds(3, swapped(DEAL[3], "6C 2C", "BJ LJ"))


@pytest.mark.parametrize(
    ("bids", "rules", "leader"),
    [
        ("2 4 4 3", {}, 1),
        ("nil 3 5 5", {}, 2),
        ("sides 5 7", {"bidding": "side"}, 1),
        ("- nil sides 5 7", {"bidding": "side"}, 3),
        ("3 5 3 nil", {"bidding": "side"}, 0),
    ],
)
def test_the_highest_bidder_leads_and_the_earlier_of_equals(bids, rules, leader):
    assert CardSheet(bids, first_lead="highest_bidder", **rules).next["leader"] == leader


def test_tricks_given_for_a_renege_change_what_each_side_still_needs():
    sheet = CardSheet("3 3 3 2", renege_penalty="give_three_tricks").tricks("AH 2H 5H 6H")
    sheet.rule(1, 1, "renege side=0")
    assert [side["needs"] for side in sheet.view["sides"]] == [8, 4]
