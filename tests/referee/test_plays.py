"""Playing a hand, whether or not anybody's cards are known."""

import pytest

from scorekeeper.game.requests import Sender
from tests.support.card_sheet import DEAL, SEAT, TRICKS, WINNERS, CardSheet, swapped
from tests.support.sheet import Sheet, refused

BIDS = "3 3 3 3"


@pytest.mark.parametrize("known", [(), (1,), (0, 2), (0, 1, 2, 3)])
def test_the_last_card_scores_the_hand_as_its_counts_would(known):
    sheet = CardSheet(BIDS)
    for seat in known:
        sheet.dealt(seat)
    sheet.play(" ".join(TRICKS))
    assert sheet.totals == Sheet("3/4 3/3 3/4 3/2").totals == [62, -60]
    assert tuple(trick["winner"] for trick in sheet.view["tricks"]) == WINNERS
    assert (sheet.view["spades_broken_in_trick"], sheet.irregularities) == (10, [])
    assert (sheet.next["hand"], sheet.next["action"]) == (2, "bid")


def test_a_game_mixes_counted_and_refereed_hands():
    sheet = CardSheet(*["3/3 3/3 3/4 3/3"] * 4, BIDS)
    sheet.number = 5
    sheet.tricks(*TRICKS).enter(6, "3/3 3/3 3/4 3/3")
    assert sheet.totals == [5 * 61 + 62, 5 * 60 - 60]
    assert [hand["number"] for hand in sheet.document["hands"] if "refereed" in hand] == [5]


def test_the_game_shows_the_turn_the_trick_on_the_table_and_the_one_before():
    sheet = CardSheet(BIDS).play("AH 2H 5H 6H 3H KH")
    step = sheet.next
    assert (step["action"], step["seat"], step["play"]) == ("play", 2, 7)
    assert step["trick"] == {
        "number": 2,
        "leader": 0,
        "suit": "H",
        "plays": [{"play": 5, "seat": 0, "card": "3H"}, {"play": 6, "seat": 1, "card": "KH"}],
        "winning": 1,
    }
    assert (step["last_trick"]["winner"], step["spades_broken"]) == (0, False)


def test_a_finished_hand_leaves_no_card_in_the_game():
    sheet = CardSheet(BIDS).dealt().tricks(*TRICKS)
    assert not any(f'"{card}"' in str(sheet.document).replace("'", '"') for card in DEAL[0].split())


@pytest.mark.parametrize(("rule", "needs"), [("bags", 2), ("help_partner", 1)])
def test_a_nil_fails_with_its_first_trick_which_helps_only_if_the_rules_say(rule, needs):
    sheet = CardSheet("3 nil 3 2", failed_nil_tricks=rule).tricks(TRICKS[0])
    assert "nil_failed_in_trick" not in sheet.hand(1)["seats"][1]
    hand = sheet.tricks(TRICKS[1]).hand(1)
    assert hand["seats"][1]["nil_failed_in_trick"] == 2
    assert [(side["won"], side["needs"]) for side in hand["sides"]] == [(1, 5), (1, needs)]


def test_a_ruling_adds_to_the_tricks_that_a_side_needs():
    sheet = CardSheet("3 nil 3 nil; renege side=0").tricks(TRICKS[0])
    assert [side.get("needs") for side in sheet.hand(1)["sides"]] == [6 + 3 - 1, None]


def test_a_card_out_of_turn_played_twice_or_not_in_the_deck_is_refused():
    sheet = CardSheet(BIDS).play("AH")
    with refused("out_of_turn", "It is Ben's turn, not Cy's", "seat"):
        sheet.put(2, 2, "5H")
    with refused("card_already_played", "by Ada in trick 1.", "card") as caught:
        sheet.put(2, 1, "ah", stands=True)
    assert caught.value.members["play"] == 1
    with refused("card_not_in_deck", "no big joker"):
        sheet.put(2, 1, "BJ", stands=True)
    with refused("unknown_card"):
        sheet.put(2, 1, "1H")
    with refused("out_of_range", at="seat"):
        sheet.put(2, 4, "2H")


def test_plays_are_addressed_by_number():
    sheet = CardSheet(BIDS).play("TH")
    assert not sheet.put(1, 0, "10♥")
    for seat, card in ((0, "9H"), (1, "TH")):
        with refused("hand_conflict", "Play 1 of hand 1 was Ada's 10 of hearts"):
            sheet.put(1, seat, card)
    with refused("out_of_sequence", "is play 2"):
        sheet.put(3, 2, "2H")
    for k in (0, 53):
        with refused("not_found", "plays 1 to 52"):
            sheet.put(k, 0, "2H")


def test_cards_wait_for_the_bids_unless_the_hand_bids_itself():
    with refused("out_of_sequence", "no bid from Di"):
        CardSheet("3 3 3").put(1, 0, "AH")
    sheet = CardSheet(first_hand_bids_itself=True).play(" ".join(TRICKS))
    assert sheet.totals == [80, 50]


@pytest.mark.parametrize(
    ("hand", "code", "saying"),
    [
        ("3/4 3/3 3/4 3/2", "hand_conflict", "is finished"),
        (f"{BIDS}; redeal", "hand_conflict", "thrown in"),
        (f"{BIDS}; set side=0 ends_hand", "hand_conflict", "A ruling stopped"),
        (f"{BIDS}; forfeit side=0", "game_over", "Ben & Di won"),
    ],
)
def test_a_hand_that_is_over_takes_no_card(hand, code, saying):
    with refused(code, saying):
        CardSheet(hand).put(1, 0, "AH")


def test_an_abandoned_game_takes_cards_only_from_an_offline_queue():
    sheet = CardSheet(BIDS)
    sheet.amend(status="abandoned")
    with refused("game_over", "abandoned"):
        sheet.put(1, 0, "AH")
    assert sheet.put(1, 0, "AH", Sender(queued=True))


def test_a_known_seat_is_told_its_legal_cards_in_its_turn():
    sheet = CardSheet(BIDS).dealt(0, 1)
    assert " ".join(sheet.cards(0)["legal"]) == "AH 7H 3H AD 7D 3D AC 9C 5C"
    assert sheet.cards(1)["legal"] == []
    sheet.play("AH")
    assert sheet.cards(1)["legal"] == ["KH", "8H", "4H", "2H"]
    assert (len(sheet.cards(0)["cards"]), sheet.cards(0)["complete"]) == (12, True)
    with refused("not_found", "No cards are entered for Cy"):
        sheet.cards(2)


def test_a_known_seats_illegal_play_is_refused_unless_it_stands():
    sheet = CardSheet(BIDS).dealt(0, 1)
    with refused("spades_not_broken", "Ada has another suit"):
        sheet.play("AS")
    with refused("card_not_held"):
        sheet.play("QH", stands=True)
    sheet.play("AS", stands=True)
    with refused("must_follow_suit", "A spade was led, and Ben has one"):
        sheet.play("2H")
    sheet.play("2H", stands=True)
    assert sheet.faults == [("early_spade_lead", 0, 1, 1), ("renege", 1, 1, 1)]


def test_only_the_scorer_is_told_that_a_card_is_in_another_hand():
    sheet = CardSheet(BIDS).dealt(1)
    with refused("card_not_held", "Ada does not hold that card"):
        sheet.play("KH")
    sheet.play("KH", by=SEAT)
    assert sheet.faults == [("card_claimed_twice", 0, 1, 1)]


def test_a_seat_that_entered_one_wrong_card_may_play_the_right_one_once_that_shows():
    sheet = CardSheet(BIDS).dealt(0)
    sheet.holds(1, swapped(DEAL[1], "2H", "AH"), SEAT)
    assert (sheet.irregularities, "AH" in sheet.cards(1)["cards"]) == ([], True)
    sheet.play("AH")
    assert not sheet.cards(1)["complete"]
    sheet.play(" ".join(TRICKS)[3:])
    assert sheet.faults == [("card_claimed_twice", 0, 1, 1)]


def test_a_whole_trick_is_taken_whole_or_not_at_all():
    sheet = CardSheet(BIDS).play("AH")
    with refused("card_already_played", at="cards/3"):
        sheet.trick(1, "AH 2H 5H 2H")
    with refused("wrong_card_count", "A trick is 4 cards, not 3"):
        sheet.trick(1, "AH 2H 5H")
    with refused("hand_conflict", "Ada's ace of hearts"):
        sheet.trick(1, "KH 2H 5H 6H")
    with refused("out_of_sequence", "in trick 1"):
        sheet.trick(2, TRICKS[1])
    assert sheet.trick(1, TRICKS[0])
    assert not sheet.trick(1, TRICKS[0], leader=0)
    with refused("out_of_turn", at="leader"):
        sheet.trick(2, TRICKS[1], leader=1)
    assert sheet.next["play"] == 5


@pytest.mark.parametrize("typed", ["10h", "T♥\ufe0f", "10\u00a0♡", " th\r\n"])
def test_a_card_is_understood_as_people_type_it(typed):
    sheet = CardSheet(BIDS)
    sheet.put(1, 0, typed)
    assert sheet.next["trick"]["plays"][0]["card"] == "TH"
