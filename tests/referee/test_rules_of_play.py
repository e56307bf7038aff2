"""Decks, first leads, passes, misdeals, forced bids, the draft and the dummy."""

import pytest

from tests.support.card_sheet import DEAL, SEAT, TRICKS, CardSheet, swapped
from tests.support.sheet import refused

BIDS = "3 3 3 3"
NO_SPADES = "AH KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H"
NO_FACES = "AS 2S 3S 4S 5S 6S 7S 8S 9S TS AH AD AC"
NEITHER = "AH TH 9H 8H 7H 6H 5H 4H 3H 2H AD AC 2C"
DRAFT = list(zip(DEAL[0].split(), DEAL[2].split(), strict=True))


def test_jokers_and_promoted_deuces_are_spades_above_the_ace():
    deck = {"top_trumps": ["BJ", "LJ", "2D", "2S"], "removed_cards": ["2C", "2H"]}
    sheet = CardSheet(BIDS, **deck).tricks("AD 2D AS 2S", "LJ BJ KS 3S")
    assert [(t["suit"], t["winner"]) for t in sheet.view["tricks"]] == [("D", 1), ("S", 2)]
    with refused("card_not_in_deck"):
        sheet.play("2H")


def test_three_players_play_seventeen_tricks_without_the_two_of_clubs():
    sheet = CardSheet("5 5 5", variant="three_player")
    with refused("card_not_in_deck"):
        sheet.play("2C")
    with refused("wrong_card_count", "is 17 cards, not 13"):
        sheet.holds(0, DEAL[0])
    with refused("not_found", "seats 0 to 2"):
        sheet.holds(3, DEAL[0])
    with refused("not_found", "tricks 1 to 17"):
        sheet.trick(18, "AH 2H 3H")


def test_whoever_holds_the_lowest_club_leads_it_and_the_game_does_not_say_who():
    sheet = CardSheet(BIDS, first_lead="lowest_club").dealt(3)
    assert (sheet.next["must_lead"], sheet.next.get("seat")) == ("2C", None)
    assert sheet.cards(3)["legal"] == ["2C"]
    with refused("must_lead_lowest_club"):
        sheet.put(1, 3, "6C")
    assert sheet.tricks("2C AC 4C 3C").view["tricks"][0]["leader"] == 3


def test_a_first_trick_names_its_leader_if_the_lowest_clubs_holder_is_unknown():
    sheet = CardSheet(BIDS, first_lead="lowest_club")
    with refused("missing_leader", at="leader"):
        sheet.trick(1, "2C AC 4C 3C")
    sheet.trick(1, "5C AC 4C 3C", leader=2, stands=True)
    assert (sheet.faults, sheet.next["seat"]) == ([("wrong_opening_lead", 2, 1, 1)], 3)
    sheet.correct_trick(1, "2C AC 4C 3C")
    assert (sheet.faults, sheet.next["seat"]) == ([], 3)


def test_partners_swap_cards_after_a_nil_and_the_bidder_passes_first():
    sheet = CardSheet("3 3 nil 3", nil_pass=2).dealt()
    assert (sheet.next["action"], sheet.next["seat"], sheet.next["cards_to_pass"]) == ("pass", 2, 2)
    with refused("no_pass"):
        sheet.passes(1, "KS KH")
    with refused("wrong_card_count", "The pass is 2 cards"):
        sheet.passes(2, "QS")
    with refused("card_not_held", at="cards/1"):
        sheet.passes(2, "QS AH")
    sheet.passes(2, "QS QH")
    assert not sheet.passes(2, "QH QS")
    with refused("hand_conflict", "Cy passed other cards"):
        sheet.passes(2, "QS QD")
    sheet.passes(0, "2S QH")  # one goes straight back
    assert set(sheet.cards(0)["cards"]) == set(swapped(DEAL[0], "2S", "QS").split())
    assert set(sheet.cards(2)["cards"]) == set(swapped(DEAL[2], "QS", "2S").split())
    assert [entry["recorded"] for entry in sheet.hand(1)["passes"]] == [True, True]


def test_a_double_nil_swaps_once_by_the_larger_number():
    sheet = CardSheet("nil 3 blind_nil 3", nil_pass=1, blind_nil_pass=2).dealt(0)
    assert [(entry["seat"], entry["count"]) for entry in sheet.hand(1)["passes"]] == [
        (0, 2),
        (2, 2),
    ]


def test_a_seat_may_play_as_many_unlisted_cards_as_it_was_passed_unseen():
    sheet = CardSheet("nil 3 3 3", nil_pass=1).dealt(0)
    sheet.passes(0, "AS")
    assert not sheet.cards(0)["complete"]
    sheet.tricks("QH 2H 5H 6H")
    with refused("card_not_held"):
        sheet.play("QD")
    with refused("hand_conflict", "queen of hearts that Ada played in trick 1 would no longer fit"):
        sheet.passes(2, "QD")
    sheet.passes(2, "QH")
    assert (sheet.cards(0)["complete"], sheet.cards(2)["cards"]) == (True, ["AS"])


def test_a_passed_card_is_known_to_be_the_partners_even_if_no_hand_is_entered():
    sheet = CardSheet("nil 3 3 3", nil_pass=1)
    sheet.passes(0, "KH")
    sheet.passes(2, "2D")
    with refused("card_not_held"):
        sheet.play("KH", by=SEAT)
    with refused("must_follow_suit"):
        sheet.play("3H 4H 5C")


def test_a_pass_can_be_corrected_or_deleted_and_binds_the_cards_entered_later():
    sheet = CardSheet("nil 3 3 3", nil_pass=1).dealt(1)
    with refused("card_dealt_twice", "Ben"):
        sheet.passes(0, "KS")
    sheet.passes(0, "QS", SEAT)
    with refused("hand_conflict", "that Ada passed"):
        sheet.dealt(0)
    assert sheet.correct_pass(0, "AS")
    assert not sheet.correct_pass(0, "AS")
    sheet.dealt(0)
    with refused("card_dealt_twice", "Ada"):
        sheet.holds(2, swapped(DEAL[2], "QS", "7S"))
    with refused("hand_conflict", "Delete that pass first"):
        sheet.correct_bid(1, 0, "2")
    assert sheet.forget_pass(0)
    assert sheet.correct_bid(1, 0, "2")


@pytest.mark.parametrize(
    ("rule", "qualifying"),
    [
        ("never", []),
        ("no_spades", [NO_SPADES, NEITHER]),
        ("no_spades_or_no_faces", [NO_SPADES, NO_FACES, NEITHER]),
        ("no_spades_and_no_faces", [NEITHER]),
    ],
)
@pytest.mark.parametrize("cards", [NO_SPADES, NO_FACES, NEITHER, DEAL[1]])
def test_a_misdeal_is_checked_against_the_cards(rule, qualifying, cards):
    sheet = CardSheet(misdeal=rule)
    sheet.holds(1, cards, SEAT)
    assert sheet.cards(1)["may_claim_misdeal"] == (cards in qualifying)
    if cards in qualifying:
        assert sheet.claims_misdeal(1, SEAT)
        assert not sheet.claims_misdeal(1, SEAT)
        assert (sheet.statuses, sheet.next["hand"], sheet.next["dealer"]) == (["thrown_in"], 2, 3)
    else:
        with refused("no_misdeal"):
            sheet.claims_misdeal(1)


def test_the_scorer_vouches_for_a_misdeal_whose_cards_are_not_entered():
    sheet = CardSheet(BIDS, misdeal="no_spades")
    with refused("no_misdeal", "Enter Ben's cards first"):
        sheet.claims_misdeal(1, SEAT)
    sheet.claims_misdeal(1)
    sheet.withdraw(1, 1)
    with refused("hand_conflict", "withdrawn"):
        sheet.claims_misdeal(1, SEAT)
    with refused("hand_conflict", "too late"):
        sheet.play("AH").claims_misdeal(2)


def test_whiz_and_mirror_bids_must_match_known_cards_whichever_comes_first():
    sheet = CardSheet(preset="whiz").dealt(0, 1)
    with refused("illegal_bid", "the number of spades dealt, or nil"):
        sheet.bid(1, 0, "3")
    assert sheet.bid(1, 0, "4")
    assert sheet.bid(1, 1, "nil")
    sheet = CardSheet("4 nil", preset="mirror").dealt(0)
    with refused("illegal_bid", "Ben's bid and cards disagree"):
        sheet.dealt(1)
    sheet.holds(1, DEAL[1], stands=True)
    assert sheet.faults == [("wrong_bid", 1, None, None)]


def drafted(turns=13, **rules):
    sheet = CardSheet(variant="two_player", **rules)
    for turn, (kept, discarded) in enumerate(DRAFT[:turns]):
        sheet.draws(2 * turn + 1, 0, f"{kept} {discarded}", SEAT)
    return sheet


def test_the_non_dealer_draws_first_and_the_game_says_whose_draw_it_is():
    sheet = drafted(1)
    assert (sheet.next["action"], sheet.next["seat"], sheet.next["draw"]) == ("draw", 1, 2)
    with refused("out_of_turn", "Draw 2 is Ben's"):
        sheet.draws(2, 0, "KS")
    with refused("out_of_sequence", "Ben's next draw is 2"):
        sheet.draws(4, 1, "KS")
    with refused("not_found", "1 to 26"):
        sheet.draws(27, 0, "KS")
    with refused("no_draft"):
        CardSheet().draws(1, 0, "KS")
    sheet.draws(2, 1, "KS")
    assert sheet.hand(1)["draws"] == [{"number": 1, "seat": 0}, {"number": 2, "seat": 1}]


def test_one_seat_may_enter_its_draft_alone_and_its_cards_are_then_known():
    sheet = drafted()
    assert (sheet.next["action"], sheet.cards(0)["complete"]) == ("bid", True)
    assert set(sheet.cards(0)["discarded"]) == set(DEAL[2].split())
    sheet.enter(1, "3 3")
    with refused("spades_not_broken"):
        sheet.play("AS")
    assert sheet.play("AH QH", by=SEAT).faults == [("card_claimed_twice", 1, 1, 1)]


def test_a_draw_is_filled_in_contradicted_corrected_and_rewound_like_anything_else():
    sheet = drafted(2)
    assert sheet.draws(2, 1, "KS")
    assert sheet.draws(2, 1, "KS JS")
    assert not sheet.draws(2, 1, "KS")
    with refused("hand_conflict", "other cards"):
        sheet.draws(2, 1, "KS TS")
    with refused("card_dealt_twice", "Ben", "kept"):
        sheet.draws(4, 1, "JS", SEAT)
    with refused("card_dealt_twice", "Ada", "discarded"):
        sheet.draws(4, 1, "TS QS")
    with refused("listed_twice"):
        sheet.draws(4, 1, "TS TS")
    with refused("not_found"):
        sheet.correct_draw(4, 1, "TS")
    assert sheet.correct_draw(2, 1, "TS")
    assert not sheet.correct_draw(2, 1, "TS")
    assert sheet.rewind_draft(2)
    assert not sheet.rewind_draft(2)
    assert sheet.hand(1)["draws"] == [{"number": 1, "seat": 0}]


def test_a_seats_draws_cards_and_whiz_bid_must_agree():
    sheet = drafted(1, preset="whiz")
    with refused("hand_conflict", "that Ada drew"):
        sheet.holds(0, DEAL[1])
    sheet.bid(1, 0, "1")
    with refused("illegal_bid"):
        sheet.draws(3, 0, "7S")
    assert sheet.draws(3, 0, "7S", stands=True)
    sheet = drafted(1).dealt(0)
    with refused("hand_conflict", "does not fit the cards entered"):
        sheet.draws(3, 0, "KS")


@pytest.mark.parametrize(
    ("bids", "order"), [("7 5 5", [0, 1, 3, 2]), ("5 7 7", [1, 2, 3, 0]), ("5 6 7", [2, 0, 3, 1])]
)
def test_the_dummy_plays_between_the_defenders_and_the_first_bidder_leads(bids, order):
    sheet = CardSheet(bids, variant="three_player_dummy").tricks(TRICKS[0])
    seats = [play["seat"] for play in sheet.view["tricks"][0]["plays"]]
    assert sheet.view["order"] == order
    assert seats == order[order.index(0) :] + order[: order.index(0)]


def test_the_dummy_is_turned_up_by_the_opening_lead_and_the_declarer_answers_for_it():
    sheet = CardSheet("7 5 5", variant="three_player_dummy").dealt(3)
    assert "dummy_cards" not in sheet.hand(1)
    sheet.play("AH")
    assert set(sheet.hand(1)["dummy_cards"]) == set(DEAL[3].split())
    with refused("card_not_held"):
        sheet.play("JH", by=SEAT)
    sheet.play("2H")
    assert (sheet.next["seat"], sheet.next["played_by"]) == (3, 0)
    (fault,) = sheet.play("2C", stands=True).irregularities
    assert (fault["seat"], fault["suggested_ruling"]["seat"]) == (3, 0)


def test_the_dummys_tricks_count_for_the_declarer():
    # With Ada as declarer the dummy sits third, and takes the tricks that are Cy's in TRICKS.
    sheet = CardSheet("7 5 6", variant="three_player_dummy").tricks(*TRICKS)
    assert sheet.totals == [71, 50, -60]
