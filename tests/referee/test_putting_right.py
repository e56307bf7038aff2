"""Swapped cards, and the penalties that hang on a card that is corrected."""

import pytest

from scorekeeper.game.refereeing import plays
from scorekeeper.game.requests import PlayReport
from scorekeeper.referee.irregularities import OFFENCES
from scorekeeper.rules.rulings import OFFENCE_NAMES
from tests.support.card_sheet import SCORER, TRICKS, CardSheet
from tests.support.sheet import refused


def swap(sheet, k, seat, card, other):
    return sheet.write(plays.correct_play, 1, k, PlayReport(seat, card, swap_with=other))


def warnings(sheet):
    return [(warning["code"], warning["ruling"]) for warning in sheet.hand(1).get("warnings", ())]


def test_two_swapped_cards_of_a_finished_hand_are_swapped_back_and_the_hand_is_counted_again():
    sheet = CardSheet("3 3 3 3").tricks(*TRICKS[:-1], "JS KS AS QS")
    assert [seat["tricks"] for seat in sheet.hand(1)["seats"]] == [3, 4, 4, 2]
    assert swap(sheet, 50, 0, "AS", 51)
    assert [seat["tricks"] for seat in sheet.hand(1)["seats"]] == [4, 3, 4, 2]
    assert not swap(sheet, 50, 0, "AS", 51)


def test_a_swap_is_refused_if_the_record_says_otherwise_or_a_later_play_would_not_fit():
    sheet = CardSheet("3 3 3 3").tricks(*TRICKS[:2])
    for k, seat, card, other, at_fault in [
        (2, 1, "6H", 3, 3),
        (2, 0, "5H", 3, 2),
        (2, 1, "AH", 1, 5),
    ]:
        with refused("hand_conflict") as refusal:
            swap(sheet, k, seat, card, other)
        assert refusal.value.members["play"] == at_fault
    with refused("out_of_range"):
        swap(sheet, 2, 1, "5H", 9)
    with refused("out_of_range"):
        sheet.write(plays.record_play, 1, 9, PlayReport(1, "4H", swap_with=2), SCORER)


def with_two_reneges():
    """Ben fails to follow a heart and a diamond, and then plays one of each."""
    sheet = CardSheet("3 3 3 3").tricks("AH 2C 5H 6H", "AD 3C 5D 6D", "KH 4H 7H 8H", "KD 4D 7D 8D")
    assert sheet.faults == [("renege", 1, 1, 3), ("renege", 1, 2, 4)]
    return sheet


def test_a_penalty_answers_the_offence_that_it_names_and_leaves_the_other_open():
    sheet = with_two_reneges()
    sheet.rule(1, 1, sheet.irregularities[1]["suggested_ruling"])
    assert [found.get("ruling") for found in sheet.irregularities] == [None, 1]
    sheet.rule(1, 2, {"kind": "renege", "seat": 1})
    assert [found.get("ruling") for found in sheet.irregularities] == [2, 1]
    sheet.rule(1, 3, {"kind": "renege", "seat": 1, "offence": "renege", "play": 2})
    assert warnings(sheet) == []


@pytest.mark.parametrize("names_it", [True, False])
def test_a_penalty_is_flagged_once_the_card_behind_it_is_corrected(names_it):
    sheet = with_two_reneges()
    ruling = (
        sheet.irregularities[0]["suggested_ruling"] if names_it else {"kind": "renege", "seat": 1}
    )
    sheet.rule(1, 1, ruling)
    assert not sheet.rule(1, 1, ruling)
    sheet.correct_ruling(1, 1, {"kind": "renege", "seat": 1, "note": "Ben agrees."})
    sheet.correct_play(2, 1, "2H")
    assert warnings(sheet) == [("offence_not_shown", 1)]
    assert "suggested_ruling" in sheet.irregularities[0], "the other renege is still open"
    sheet.withdraw(1, 1)
    assert warnings(sheet) == []


def test_a_penalty_given_before_the_cards_prove_anything_is_not_flagged():
    sheet = CardSheet("3 3 3 3").tricks("AH 2C 5H 6H")
    sheet.rule(1, 1, {"kind": "renege", "seat": 1})
    assert warnings(sheet) == []
    assert sheet.tricks("KH 4H 7H 8H").irregularities[0]["ruling"] == 1


def test_an_early_spade_lead_is_not_called_a_renege():
    sheet = CardSheet("nil 3 3 3").tricks("2S AS 3S 4S", "AH 2H 3H 4H")
    sheet.rule(1, 1, sheet.irregularities[0]["suggested_ruling"])
    sheet.enter(1, "-/0 -/4 -/6 -/3")
    assert sheet.texts(1, 0) == [
        "Bid 3, needed 6, took 6",
        "Ada's nil failed: penalised",
        "3 bags",
        "Early spade lead (Ada): 3 more tricks needed",
    ]


def test_only_a_renege_ruling_names_an_offence_and_only_one_that_the_referee_knows():
    assert tuple(OFFENCE_NAMES) == OFFENCES
    sheet = CardSheet("3 3 3 3")
    with refused("invalid_ruling"):
        sheet.rule(1, 1, {"kind": "set", "side": 1, "offence": "renege"})
    for wrong in ({"offence": "talking"}, {"offence": "renege", "play": 0}):
        with refused("out_of_range"):
            sheet.rule(1, 1, {"kind": "renege", "side": 1, **wrong})
