"""The finer points of larger tables, barred bids, given tricks and a table's own bonuses."""

from itertools import product

import pytest

from scorekeeper.common.refusal import Refusal
from scorekeeper.game.requests import Amendment
from scorekeeper.game.setup import rescores
from scorekeeper.rules.variants import VARIANTS
from tests.support.notation import settings
from tests.support.sheet import Sheet, refused

BEMO = [{"name": "Bemo", "made": 60, "missed": 40}]


def offered(sheet, kind="plain"):
    return [(r["min"], r["max"]) for r in sheet.next["allowed_bids"] if r["kind"] == kind]


@pytest.mark.parametrize(
    ("variant", "order"),
    [("six_player_pairs", [2, 5, 3, 0, 4, 1]), ("six_player_trios", [2, 4, 0, 3, 5, 1])],
)
def test_sides_that_bid_as_one_go_in_turn_and_the_dealers_last(variant, order):
    assert VARIANTS[variant].bidding_order(1, by_side=True) == order


@pytest.mark.parametrize(
    ("rules", "removed", "tricks"),
    [
        ("variant=five_player", "2C 2D", 10),
        ("variant=five_player preset=jokers", "2D 2H 2C 3C", 10),
        ("variant=six_player_pairs", "2C", 17),
        ("variant=six_player_pairs decks=1", "2C 2D 2H 2S", 8),
        ("variant=six_player_pairs decks=1 preset=jokers", "2D 2H 2C 3C 3D 3H", 8),
        ("variant=six_player_solo decks=1 top_trumps=BJ,LJ removed_cards=", "", 9),
        ("variant=six_player_trios top_trumps=BJ,LJ removed_cards=", "", 18),
    ],
)
def test_five_and_six_leave_out_their_lowest_cards(rules, removed, tricks):
    game = Sheet(**settings(rules)).document
    assert (game["rules"]["removed_cards"], game["tricks_per_hand"]) == (removed.split(), tricks)


def test_going_back_to_two_decks_puts_the_deuces_back():
    sheet = Sheet(variant="six_player_pairs", decks=1)
    sheet.amend(rules={"decks": 2})
    assert sheet.document["rules"] == Sheet(variant="six_player_pairs").document["rules"]


@pytest.mark.parametrize(
    ("rules", "detail"),
    [
        ("decks=2", "partners is played with one deck, so decks must be 1."),
        ("variant=five_player removed_cards=2C", "It works with 2 or 7 cards in removed_cards."),
        ("variant=six_player_pairs removed_cards=", "It works with 1, 4 or 7 cards"),
        ("variant=six_player_trios nil_pass=1", "has no pairs, so nil_pass must be 0."),
        ("variant=six_player_trios double_nil=together", "double_nil must be separate."),
        ("variant=solo renege_penalty=give_three_tricks", "must be three_tricks, set or game."),
        ("kitty=dealer", "It works with BJ and LJ in top_trumps, and no card in removed_cards."),
        ("variant=three_player kitty=dealer", "kitty must be none."),
        ("kitty=dealer top_trumps=BJ,LJ first_lead=lowest_club", "dealers_left or highest_bidder."),
        ("min_hands=5 max_hands=4", "min_hands can be 4 at most."),
        ("first_hand_min_tricks=14", "first_hand_min_tricks can be 13 at most."),
        ("bid_style=suicide bids_may_equal_tricks=false", "bids_may_equal_tricks must be true."),
        ("variant=three_player_dummy bids_may_equal_tricks=false", "must be true."),
        ("bid_style=mirror max_side_bid=10", "set max_side_bid to 0."),
        ("max_side_bid=3 min_side_bid=4", "min_side_bid can be 3 at most."),
        ("max_side_bid=5 min_table_bid=11", "min_table_bid can be 10 at most."),
        ("variant=six_player_trios max_side_bid=2 nil_points=0", "max_side_bid must be 3 or more."),
        (
            "variant=five_player max_side_bid=2 min_side_bid=2 nil_points=0 "
            "bids_may_equal_tricks=false",
            "Every side would have to bid 2, which totals 10.",
        ),
    ],
)
def test_what_cannot_be_played_is_refused_with_what_would_work(rules, detail):
    with refused("unplayable_rules", detail):
        Sheet(**settings(rules))


def test_the_last_bidder_is_offered_every_number_but_the_barred_one():
    assert offered(Sheet("3 4 3", bids_may_equal_tricks=False)) == [(1, 2), (4, 9)]
    assert offered(Sheet("5 4 4", bids_may_equal_tricks=False), "nil") == []
    with refused("illegal_bid", "The bids may not add up to 13"):
        Sheet("- 4 3 3", bids_may_equal_tricks=False).bid(1, 0, "3")


def test_no_bid_may_leave_the_last_bidder_only_the_barred_total():
    sheet = Sheet("3 6", bids_may_equal_tricks=False, max_side_bid=7, nil_points=0)
    assert offered(sheet) == [(1, 2), (4, 4)]
    with refused("illegal_bid", "no other choice"):
        sheet.bid(1, 2, "3")


@pytest.mark.parametrize("nil_points", [0, 100])
def test_however_a_trio_bids_the_next_seat_has_a_bid(nil_points):
    rules = {"decks": 1, "max_side_bid": 4, "bids_may_equal_tricks": False, "blind_nil_points": 0}
    taken = 0
    for bids in product(["nil", "1", "2", "4"], repeat=4):
        try:
            sheet = Sheet(
                " ".join(bids), variant="six_player_trios", nil_points=nil_points, **rules
            )
        except Refusal:
            continue
        taken += 1
        for seat in (4, 5):
            highest = sheet.next["allowed_bids"][0]
            sheet.bid(1, seat, {"kind": highest["kind"], "bid": highest["max"]})
        assert sum(side["bid"] for side in sheet.hand(1)["sides"]) != 8
    assert taken > 4


def test_a_trios_bids_leave_room_for_the_partners_to_come():
    trios = {"variant": "six_player_trios", "nil_points": 0}
    assert offered(Sheet(**trios)) == [(1, 15)]
    with refused("illegal_bid", "A bid of 16 leaves a partner no legal bid"):
        Sheet("16", **trios)
    with refused("illegal_bid", "A side can bid at most 17; this one bid 18."):
        Sheet("9 - 9", variant="six_player_trios")


def test_one_number_beside_a_nil_speaks_for_a_trio():
    sheet = Sheet("nil - 7", variant="six_player_trios", bidding="side")
    assert (sheet.hand(1)["sides"][0]["bid"], sheet.next["seat"]) == (7, 1)


@pytest.mark.parametrize(
    ("hand", "totals"),
    [
        # The offenders have only two tricks to give.
        ("sides 2/2 9/11; renege side=0", [-20, 94]),
        # The contract's two go first, and then one of the failed nil's two bags.
        ("nil/2 4/4 2/2 5/5; renege seat=2", [-20 - 100 + 1, 93]),
        # Both sides gave three, so both have what they took.
        ("sides 6/6 7/7; renege side=0; renege side=1", [60, 70]),
        ("sides 3/9 4/4; renege side=0; renege side=0", [30, 46]),
        # Two nils have no contract for the tricks to help.
        ("5/7 nil/0 5/6 nil/0; renege side=0", [100, 200]),
    ],
)
def test_given_tricks(hand, totals):
    assert Sheet(hand, renege_penalty="give_three_tricks").totals == totals


@pytest.mark.parametrize("rule", [{"max_overtricks": 2}, {"double_bid_sets": True}])
@pytest.mark.parametrize(
    ("hand", "totals"),
    [("sides 7/10 3/3; renege side=0", [70, 33]), ("sides 4/7 3/6; renege side=0", [40, -30])],
)
def test_only_a_sides_own_tricks_can_be_too_many(rule, hand, totals):
    assert Sheet(hand, renege_penalty="give_three_tricks", **rule).totals == totals


def test_given_tricks_make_a_bid_of_every_trick_but_no_boston():
    sheet = Sheet(
        "sides 1/1 13/12; renege side=0", renege_penalty="give_three_tricks", all_bid_wins=True
    )
    assert (sheet.totals, sheet.outcome) == ([-10, 130], None)


@pytest.mark.parametrize(
    ("variant", "board"),
    [("solo", 4), ("five_player", 2), ("six_player_solo", 2), ("six_player_pairs", 4)],
)
def test_a_presets_board_is_one_that_five_or_six_can_all_make(variant, board):
    assert Sheet(variant=variant, preset="jokers").document["rules"]["min_side_bid"] == board


def test_given_tricks_are_explained_and_cost_the_offenders_a_boston():
    sheet = Sheet(
        "sides 9/13 3/0; renege side=0", renege_penalty="give_three_tricks", boston_wins=True
    )
    assert sheet.texts(1, 0) == [
        "Bid 9, took 13, gave up 3",
        "1 bag",
        "Renege: 3 tricks go to the opponents",
    ]
    assert (sheet.texts(1, 1), sheet.outcome) == (["Bid 3, took 0, was given 3"], None)


def test_a_bonus_follows_its_rule_and_cannot_lose_it():
    sheet = Sheet("sides 6/6 7/7", bonuses=BEMO)
    assert sheet.rule(1, 1, "bonus seat=2 name=BEMO")
    assert sheet.texts(1, 0)[-1] == "Bemo (Cy): made, +60 to the score"
    assert not sheet.rule(1, 1, "bonus seat=2 name=bemo made=true")
    with refused("hand_conflict", 'is already "Bemo (Cy): made'):
        sheet.rule(1, 1, "bonus seat=2 name=Bemo made=false")
    sheet.amend(rules={"bonuses": [{"name": "Bemo", "made": 100}]})
    assert sheet.totals == [160, 70]
    with refused("hand_conflict", 'no bonus named "Bemo". Add it to the rule'):
        sheet.amend(rules={"bonuses": []})
    sheet.withdraw(1, 1)
    sheet.amend(rules={"bonuses": []})
    assert Sheet(body=sheet.document).totals == [60, 70]


def test_repeating_the_bonuses_is_no_change_of_rules():
    game = Sheet(bonuses=BEMO).game
    assert not rescores(game, Amendment(rules={"bonuses": BEMO}))
    assert rescores(game, Amendment(rules={"bonuses": []}))


@pytest.mark.parametrize(
    ("bonuses", "code", "at"),
    [
        ([*BEMO, {"name": " bemo"}], "out_of_range", "rules/bonuses/1/name"),
        ([{"name": "Bemo", "missed": -60}], "out_of_range", "rules/bonuses/0/missed"),
        ([{"name": " "}], "invalid_text", "rules/bonuses/0/name"),
        ([{"name": str(n)} for n in range(9)], "out_of_range", "rules/bonuses"),
    ],
)
def test_a_bad_bonus_is_refused_at_its_field(bonuses, code, at):
    with refused(code, at=at):
        Sheet(bonuses=bonuses)


def test_an_unknown_bonus_is_refused_with_those_that_the_game_has():
    with refused("invalid_ruling", 'no bonus named "Big". It has Bemo.', "name"):
        Sheet(bonuses=BEMO).rule(1, 1, "bonus side=0 name=Big")
