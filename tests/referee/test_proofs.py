"""What later cards, and counting, prove of seats whose cards nobody entered."""

from tests.support.card_sheet import DEAL, SEAT, CardSheet, swapped

BIDS = "3 3 3 3"


def test_a_renege_is_flagged_by_the_card_that_proves_it():
    sheet = CardSheet(BIDS).tricks("AH 2C 5H 6H", "AD 4D 5D 6D").play("7H")
    assert sheet.irregularities == []
    assert sheet.play("4H").irregularities == [
        {
            "kind": "renege",
            "seat": 1,
            "trick": 1,
            "play": 2,
            "proved_by_trick": 3,
            "proved_by_play": 10,
            "text": "In trick 1 Ben did not follow a heart, but played the 4 of hearts in trick 3.",
            "suggested_ruling": {
                "kind": "renege",
                "side": 1,
                "seat": 1,
                "offence": "renege",
                "play": 2,
            },
        }
    ]


def test_an_early_spade_lead_is_proved_by_any_other_suit_from_that_seat():
    sheet = CardSheet(BIDS).tricks("AH 2H 5H 6H", "AS 4S 5S 6S").play("2D")
    assert sheet.faults == [("early_spade_lead", 0, 2, 3)]
    free = CardSheet(BIDS, lead_spades="any_time").tricks("AH 2H 5H 6H", "AS 4S 5S 6S").play("2D")
    assert free.faults == []


def test_counting_proves_a_renege_before_any_card_does():
    # Twelve hearts are left, and Ada has just room for them. Then she plays something else.
    sheet = CardSheet(BIDS).tricks("AH 2C 3C 4C")
    assert sheet.irregularities == []
    (proof,) = sheet.play("AD").irregularities
    assert (proof["kind"], proof["proved_by_play"]) == ("no_deal_fits", 5)
    assert [(play["seat"], play["card"]) for play in proof["suspects"]] == [
        (1, "2C"),
        (2, "3C"),
        (3, "4C"),
    ]
    assert proof["text"].endswith(
        "Ben's 2 of clubs in trick 1, Cy's 3 of clubs in trick 1 or Di's 4 of clubs in trick 1."
    )
    assert sheet.play("2D 2H").faults == [("renege", 2, 1, 2)]


def test_with_two_players_a_missing_suit_may_lie_in_the_half_that_never_appears():
    # Ben has no hearts, and Ada too little room for the other twelve: they were discarded.
    sheet = CardSheet("3 3", variant="two_player").play("AH 2C AD 3D KD 4D")
    assert sheet.faults == []
    assert sheet.play("2D 2H").faults == [("renege", 1, 1, 4)]


def test_counting_uses_the_cards_that_are_known():
    # Ada and Cy hold six hearts between them, so Ben and Di cannot both be without.
    sheet = CardSheet(BIDS).dealt(0, 2).play("AH 4C 5H")
    assert sheet.faults == []
    assert sheet.play("6C").faults == [("no_deal_fits", None, None, 1)]


def test_cards_entered_for_two_seats_accuse_nobody_while_they_are_unplayed():
    sheet = CardSheet(BIDS).dealt(0)
    sheet.holds(2, swapped(DEAL[2], "QS", "AS"), SEAT)
    assert sheet.tricks("AH 4C 5H 6H").faults == []


def test_cards_entered_late_show_a_renege_that_is_past():
    sheet = CardSheet(BIDS).tricks("AH 4C 5H 6H")
    sheet.holds(1, DEAL[1], SEAT)
    assert sheet.faults == [("renege", 1, 1, 1)]


def test_a_whiz_bid_is_belied_by_one_spade_too_many_or_one_plain_card_too_many():
    sheet = CardSheet("1 nil 3 nil", preset="whiz", lead_spades="any_time")
    assert sheet.tricks("AS 4S 2S 3S").play("KS").faults == [("wrong_bid", 0, None, 2)]
    assert "1 spade, but the king of spades in trick 2 shows that there were more" in str(
        sheet.view
    )
    sheet = CardSheet("1 nil 12 nil", preset="whiz").tricks("AH 2H 3H 4H").play("KH 5H 6H")
    assert sheet.faults == [("wrong_bid", 2, None, 2)]


def test_mirror_bids_that_do_not_total_the_spades_fit_no_deal():
    (proof,) = CardSheet("3 3 3 3", preset="mirror").play("AH").irregularities
    assert proof["text"].endswith("Ada's bid, Ben's bid, Cy's bid or Di's bid.")


def test_a_sides_whiz_bid_binds_the_partner_of_a_nil():
    sheet = CardSheet("nil sides 1 3", preset="whiz", lead_spades="any_time")
    sheet.tricks("2S 3S AS 4S").play("KS")
    assert sheet.faults == [("wrong_bid", 2, None, 2)]


def test_an_irregularity_becomes_a_ruling_and_each_ruling_answers_one():
    sheet = CardSheet(BIDS).tricks("AH 2C 5H 6H", "KH 3C 7H 8H").play("QH 4H")
    sheet.rule(1, 1, sheet.irregularities[0]["suggested_ruling"])
    assert [fault.get("ruling") for fault in sheet.irregularities] == [1, None]
    sheet.enter(1, "/3 /3 /2 /5")
    assert sheet.totals == [-60, -60]  # 8 tricks on a bid of 6, but 9 were needed
    sheet.withdraw(1, 1)
    assert all("suggested_ruling" in fault for fault in sheet.irregularities)


def test_a_card_that_neither_partner_was_dealt_cannot_have_been_passed():
    sheet = CardSheet("nil 3 3 3", nil_pass=1).dealt(0, 2)
    sheet.put(1, 0, "KH", SEAT)
    assert sheet.faults == [("no_deal_fits", None, None, 1)]
    assert "As of Ada's king of hearts in trick 1" in sheet.irregularities[0]["text"]
    sheet.correct_play(1, 0, "QH")  # which Cy was dealt
    assert sheet.faults == []
