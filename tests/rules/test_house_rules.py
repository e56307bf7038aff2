"""Which house rules are accepted, how they are layered, and how a game sums them up."""

import pytest

from scorekeeper.rules.cards import read_card
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.variants import VARIANTS
from tests.support.notation import settings
from tests.support.sheet import Sheet, refused


def table(text):
    return Sheet(**settings(text)).document


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_preset_can_be_played_in_every_variant(variant):
    for preset in PRESETS:
        assert Sheet(variant=variant, preset=preset).next["hand"] == 1


def test_the_request_overrides_the_preset_and_the_preset_the_defaults():
    rules = table("preset=tournament target=250")["rules"]
    assert (rules["target"], rules["min_side_bid"], rules["bag_penalty"]) == (250, 4, 100)


def test_an_inherited_rule_that_the_variant_cannot_use_is_switched_off():
    assert table("preset=jokers variant=solo")["rules"]["bidding"] == "each"
    assert table("preset=pagat variant=two_player")["rules"]["blind_nil_pass"] == 0
    assert table("variant=three_player_dummy")["rules"]["nil_points"] == 0


@pytest.mark.parametrize(
    ("rules", "removed", "tricks"),
    [
        ("", ["2C"], 17),
        ("preset=jokers", ["2D", "2H", "2C"], 17),
        ("preset=jokers_deuces", ["2C", "2H", "3C"], 17),
        ("top_trumps=BJ,LJ removed_cards=", [], 18),
    ],
)
def test_three_players_drop_the_lowest_club_or_play_eighteen_tricks(rules, removed, tricks):
    game = table(f"variant=three_player {rules}")
    assert (game["rules"]["removed_cards"], game["tricks_per_hand"]) == (removed, tricks)


@pytest.mark.parametrize(
    ("rules", "named", "detail"),
    [
        ("top_trumps=BJ,LJ", "top_trumps removed_cards", "It works with 2 cards in removed_cards."),
        ("variant=three_player top_trumps=BJ,LJ", "top_trumps removed_cards", "with 0 or 3 cards"),
        ("top_trumps=BJ,2S removed_cards=2S", "top_trumps removed_cards", "2S is in both"),
        ("removed_cards=BJ", "removed_cards", "BJ is in the deck only if top_trumps has it"),
        ("preset=suicide nil_points=0", "bid_style nil_points", "nil_points must be above 0."),
        ("preset=whiz bidding=side", "bid_style bidding", "set bidding to each."),
        ("preset=mirror min_side_bid=4", "bid_style min_side_bid", "set min_side_bid to 0."),
        ("preset=whiz blind_min_bid=6", "bid_style blind_min_bid", "set blind_min_bid to 0."),
        ("min_table_bid=14", "min_table_bid", "so min_table_bid can be 13 at most."),
        ("variant=solo bidding=side", "bidding", "no fixed partners, so bidding must be each."),
        ("variant=solo bid_style=suicide", "bid_style", "must be free, whiz or mirror."),
        ("variant=two_player first_lead=lowest_club", "first_lead", "or highest_bidder."),
        ("variant=three_player_dummy nil_points=50", "nil_points", "nil_points must be 0."),
    ],
)
def test_an_unplayable_combination_names_its_rules_and_what_would_work(rules, named, detail):
    with refused("unplayable_rules", detail) as caught:
        table(rules)
    assert [fault.path for fault in caught.value.faults] == [("rules", n) for n in named.split()]


@pytest.mark.parametrize(
    ("rules", "detail", "at"),
    [
        ("floor=200", "floor must be from -1000000 to 0, not 200.", "rules/floor"),
        (
            "set_scoring=Zero",
            'or minus_short, not "Zero". Did you mean "zero"?',
            "rules/set_scoring",
        ),
        ("top_trumps=2S,2s", "top_trumps lists 2S twice.", "rules/top_trumps/1"),
        ("preset=joker", 'Did you mean "jokers"?', "preset"),
        ("preset=\0" + "z" * 99, 'not "\\x00' + "z" * 39 + '...".', "preset"),
    ],
    ids=range(5),
)
def test_a_value_out_of_range_names_the_rule_and_what_would_work(rules, detail, at):
    with refused("out_of_range", detail, at):
        table(rules)


@pytest.mark.parametrize(
    ("typed", "card"), [("10h", "TH"), ("A♠", "AS"), ("q ♦\ufe0f", "QD"), ("bj", "BJ")]
)
def test_cards_are_read_as_people_type_them(typed, card):
    assert read_card(typed) == card


def test_what_is_not_a_card_is_refused():
    with refused("unknown_card", '"1S" is not a card.', "rules/top_trumps/0"):
        table("top_trumps=1S")


@pytest.mark.parametrize(
    ("rules", "summary"),
    [
        ("", "Partners: game to 500; standard rules."),
        ("variant=three_player", "Three players: game to 500; standard rules."),
        ("target=0 max_hands=1", "Partners: no target; 1 hand at most."),
        (
            "bags_carry_over=false top_trumps=2D,2S",
            "Partners: game to 500; bags go back to 0 after a penalty; "
            "2 of diamonds and 2 of spades above the ace.",
        ),
        (
            "preset=tournament",
            "Partners: game to 350; no bag penalty; no nil; no blind nil; one bid a side; "
            "board is 4; 2 sets and you lose; lead spades at any time; a renege is a set.",
        ),
    ],
)
def test_the_summary_gives_the_target_and_whatever_is_unusual(rules, summary):
    assert table(rules)["rules_summary"] == summary
