"""Making, correcting and withdrawing rulings and substitutions."""

import pytest

from scorekeeper.game.rulings import correct_substitution, substitute, withdraw_substitution
from tests.support.sheet import Sheet, refused

HAND = "3/4 3/3 3/4 2/2"  # 62 and 50


def test_a_ruling_between_hands_belongs_to_the_next():
    sheet = Sheet(HAND)
    sheet.rule(2, 1, "last_hand")
    assert (sheet.statuses, sheet.outcome) == (["scored", "bidding"], None)
    sheet.enter(2, HAND)
    assert sheet.outcome == (0, "last_hand")


def test_a_ruling_shows_as_its_own_line_with_its_note():
    sheet = Sheet(HAND)
    sheet.rule(1, 1, {"kind": "points", "seat": 3, "points": -25, "note": " Table talk\nagain "})
    assert sheet.hand(1)["sides"][1]["lines"][-1] == {
        "reason": "ruling",
        "points": -25,
        "text": "Ruling (Di): -25 to the score. Table talk\nagain",
        "seat": 3,
        "ruling": 1,
    }


def test_a_ruling_or_part_of_it_sent_again_changes_nothing_even_once_withdrawn():
    sheet = Sheet(f"{HAND}; renege seat=2")
    assert not sheet.rule(1, 1, "renege side=0")
    sheet.withdraw(1, 1)
    assert not sheet.rule(1, 1, "renege seat=2")


def test_another_ruling_under_the_same_number_is_a_conflict():
    with refused("hand_conflict", 'is already "Renege: 3 more tricks needed"'):
        Sheet(f"{HAND}; renege side=0").rule(1, 1, "renege side=1")


def test_rulings_are_numbered_in_sequence_up_to_twenty():
    with refused("out_of_sequence", "The next ruling of hand 1 is 1, not 2."):
        Sheet(HAND).rule(1, 2, "redeal")
    with refused("not_found", "Hand 1 has no ruling 1."):
        Sheet(HAND).withdraw(1, 1)
    with refused("limit_reached", "at most 20 rulings"):
        Sheet(HAND + "; last_hand" * 20).rule(1, 21, "redeal")


@pytest.mark.parametrize(
    "ruling",
    [
        "renege side=0",
        "tricks side=0 tricks=3",
        "set side=0",
        "points side=0 points=10",
        "redeal",
        "last_hand",
        "forfeit side=0",
    ],
)
def test_every_ruling_can_be_withdrawn(ruling):
    sheet = Sheet(f"{HAND}; {ruling}")
    assert (sheet.totals, sheet.outcome) != ([62, 50], None)
    assert sheet.withdraw(1, 1)
    assert not sheet.withdraw(1, 1)
    assert (sheet.totals, sheet.outcome) == ([62, 50], None)


def test_a_ruling_can_be_corrected():
    sheet = Sheet(f"{HAND}; set side=0")
    assert not sheet.correct_ruling(1, 1, "set side=0")
    sheet.correct_ruling(1, 1, "set side=1")
    assert sheet.totals == [62, -50]


@pytest.mark.parametrize(
    ("ruling", "code", "detail", "at"),
    [
        ("reneg side=0", "out_of_range", 'Did you mean "renege"?', "kind"),
        ("renege", "invalid_ruling", 'A renege ruling needs "side".', "side"),
        ("tricks side=0", "invalid_ruling", 'A tricks ruling needs "tricks".', "tricks"),
        ("redeal side=0", "invalid_ruling", 'A redeal ruling takes no "side".', "side"),
        ("set side=2", "out_of_range", "from 0 to 1, not 2", "side"),
        ("set side=0 seat=1", "invalid_ruling", "Ben is not on side 0.", "seat"),
        ("renege side=0 ends_hand", "invalid_ruling", 'renege_penalty is "set"', "ends_hand"),
    ],
)
def test_a_malformed_ruling_is_refused(ruling, code, detail, at):
    with refused(code, detail, at):
        Sheet().rule(1, 1, ruling)


def test_a_hand_has_tricks_or_is_stopped_but_not_both():
    with refused("hand_conflict", "Hand 1 was played out, so a ruling cannot stop it."):
        Sheet(HAND).rule(1, 1, "set side=0 ends_hand")
    sheet = Sheet("3 3 3 2; set side=0 ends_hand")
    with refused("hand_conflict", "A ruling stopped hand 1, so it has no tricks."):
        sheet.enter(1, HAND)
    sheet.withdraw(1, 1)
    assert sheet.next["action"] == "tricks"


def test_a_stopped_hand_is_scored_once_its_bids_are_in():
    sheet = Sheet("3 3 3; set side=0 ends_hand")
    assert sheet.statuses == ["bidding"]
    sheet.bid(1, 3, "2")
    assert sheet.totals == [-60, 50]


def test_a_struck_out_hand_takes_no_ruling():
    sheet = Sheet(HAND)
    sheet.strike_out(1)
    with refused("hand_conflict", "Hand 1 was struck out"):
        sheet.rule(1, 1, "forfeit side=0")


def test_a_hand_cut_short_by_a_forfeit_takes_no_more():
    with refused("game_over", "Ben & Di won"):
        Sheet("3 3; forfeit side=0").enter(1, HAND)


def test_a_substitute_sits_from_that_hand_on_and_keeps_the_seats_score():
    nil = "nil/0 3/3 4/4 6/6"
    sheet = Sheet(nil, nil, nil)
    sheet.write(substitute, 2, 0, "Eve")
    assert [sheet.texts(n, 0)[1] for n in (1, 2, 3)] == ["Ada's nil made", *["Eve's nil made"] * 2]
    assert sheet.document["players"][0] == {"seat": 0, "name": "Ada", "substitute": "Eve"}
    assert sheet.totals == [420, 270]


def test_a_player_can_take_the_seat_back():
    sheet = Sheet(HAND)
    sheet.write(substitute, 1, 0, "Eve")
    sheet.write(substitute, 2, 0, "Ada")
    assert sheet.document["players"][0] == {"seat": 0, "name": "Ada"}
    assert len(sheet.game.state.substitutes) == 1


def test_a_substitution_is_retried_corrected_and_withdrawn_like_a_ruling():
    sheet = Sheet()
    sheet.write(substitute, 1, 0, "Eve")
    assert not sheet.write(substitute, 1, 0, "Eve")
    with refused("hand_conflict", "Eve already takes seat 0 from hand 1."):
        sheet.write(substitute, 1, 0, "Flo")
    sheet.write(correct_substitution, 1, 0, "Flo")
    assert sheet.hand(1)["substitutions"] == [{"seat": 0, "name": "Flo"}]
    sheet.write(withdraw_substitution, 1, 0)
    assert "substitutions" not in sheet.hand(1)


def test_a_lone_nil_is_made_when_a_ruling_against_another_stops_the_hand():
    assert Sheet("nil 3 4 5; set side=1 ends_hand", variant="solo").totals == [100, -30, 40, 50]
