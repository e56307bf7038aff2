"""A new game: its table, its starting values, the hands that it arrives with, and a rematch."""

import json

import pytest

from scorekeeper.game.rematch import new_rematch
from scorekeeper.game.views import render
from tests.support.notation import game, hand
from tests.support.sheet import NOW, Sheet, refused

HAND = "3/4 3/3 3/4 2/2"  # 62 and 50
EVE = {"seat": 1, "name": "Eve"}


def named(*names, **fields):
    return Sheet(body={"players": [{"name": name} for name in names], **fields}).document


@pytest.mark.parametrize(
    ("names", "variant"), [("AB", "two_player"), ("ABC", "three_player"), ("ABCD", "partners")]
)
def test_the_number_of_players_picks_the_variant(names, variant):
    assert named(*names)["variant"] == variant


def test_a_variant_needs_its_number_of_players():
    with refused("wrong_player_count", "solo variant needs 4 players, but 3 were named", "players"):
        named(*"ABC", variant="solo")
    with refused("out_of_range", "from 2 to 6, not 7", "players"):
        named(*"ABCDEFG")
    with refused("out_of_range", "from 0 to 1, not 2", "first_dealer"):
        named(*"AB", first_dealer=2)


def test_a_side_is_named_after_its_players_unless_it_has_a_name():
    sides = named(*"ABCD", sides=[{"name": "Us"}])["sides"]
    assert [side["name"] for side in sides] == ["Us", "B & D"]


@pytest.mark.parametrize("name", ["山田 太郎", "x" * 80, "👨‍👩‍👧‍👦" * 80, "<b>O'Neil</b>"])
def test_a_name_is_kept_as_typed_less_the_space_around_it(name):
    assert named(f" {name}\n", "B")["players"][0]["name"] == name


@pytest.mark.parametrize(
    ("name", "detail"),
    [
        (" \u200b ", "cannot be blank"),
        ("x" * 81, "at most 80 characters"),
        ("x" + "\u0301" * 1000, "at most 80 characters"),
        ("A\0", "a control character (U+0000)"),
        ("A\u2028B", "a line break"),
        ("\ud800", "half of a surrogate pair"),
    ],
    ids=range(6),
)
def test_a_name_that_cannot_be_shown_is_refused(name, detail):
    with refused("invalid_text", detail, "players/1/name"):
        named("A", name)


def test_the_time_played_is_kept_in_utc_to_the_second():
    assert named(*"AB", played_at="2026-03-01T14:30:05.9-05:00")["played_at"] == (
        "2026-03-01T19:30:05Z"
    )
    with refused("out_of_range", "from 1900 to 2999", "played_at"):
        named(*"AB", played_at="0001-01-01T00:00:00+14:00")


@pytest.mark.parametrize(
    ("start", "detail", "at"),
    [
        ([0, 500], "ended the game, at the target of 500", "sides/1/starting_total"),
        ([-200, 0], "ended the game, at the floor of -200", "sides/0/starting_total"),
        ([(0, 10)], "10 bags would already have cost a penalty", "sides/0/starting_bags"),
        ([(0, -1)], "Starting bags must be from 0", "sides/0/starting_bags"),
    ],
)
def test_starting_values_must_be_those_of_a_game_in_progress(start, detail, at):
    with refused("out_of_range", detail, at):
        Sheet(start=start, floor=-200)


def test_a_game_begun_on_paper_may_carry_on_into_its_tie_break():
    assert Sheet(start=[510, 510]).next["tie_break"]


@pytest.mark.parametrize(
    ("second", "code", "at"),
    [
        ({}, "missing_bid", "hands/1/seats"),
        (hand("3/4 3/3 3/4 2/1"), "wrong_trick_total", "hands/1/seats"),
        (hand(HAND, dealer=4), "out_of_range", "hands/1/dealer"),
        (hand(HAND, played_after=2), "out_of_range", "hands/1/played_after"),
        (hand(f"{HAND}; redeal; set"), "invalid_ruling", "hands/1/rulings/1/side"),
        (hand(f"{HAND}; set side=0 ends_hand"), "invalid_ruling", "hands/1/rulings/0/ends_hand"),
        (hand("3; renege side=0 ends_hand"), "invalid_ruling", "hands/1/rulings/0/ends_hand"),
        (hand(HAND + "; last_hand" * 21), "limit_reached", "hands/1/rulings/20"),
        ({"substitutions": [EVE, EVE]}, "listed_twice", "hands/1/substitutions/1/seat"),
        ({"substitutions": [{**EVE, "seat": 4}]}, "out_of_range", "hands/1/substitutions/0/seat"),
    ],
)
def test_a_faulty_hand_is_refused_by_its_number(second, code, at):
    with refused(code, "Hand 2: ", at):
        Sheet(HAND, second)


def test_a_hand_after_the_ending_is_refused_unless_it_stands():
    with refused("game_over", "Hand 2: The game is over", "hands/1"):
        Sheet(HAND, HAND, target=60)
    assert Sheet(HAND, hand(HAND, stands=True), target=60).statuses == ["scored", "void"]


def test_a_game_arrives_with_at_most_500_hands():
    with refused("limit_reached", "at most 500 hands", "hands"):
        Sheet(*[HAND] * 501, target=0)


def test_hands_after_a_forgotten_one_stand():
    sheet = Sheet(HAND, HAND, hand(HAND, played_after=0), target=120)
    assert [(h["number"], h["status"]) for h in sheet.document["hands"]] == [
        (3, "scored"),
        (1, "scored"),
        (2, "void"),
    ]


def test_a_withdrawn_ruling_is_kept_as_it_was_and_counts_for_nothing():
    sheet = Sheet(f"{HAND}; renege side=0 ends_hand withdrawn")
    [ruling] = sheet.hand(1)["rulings"]
    assert (ruling["ends_hand"], ruling["withdrawn"], sheet.totals) == (True, True, [62, 50])


def test_a_games_document_creates_the_same_game():
    sheet = Sheet(hand(HAND, substitutions=[EVE]), f"{HAND}; points side=1 points=9", HAND, "3")
    sheet.strike_out(2)
    assert Sheet(body=sheet.document).document == {**sheet.document, "version": 1}


def test_a_rematch_keeps_the_table_and_rules_and_passes_the_deal():
    body = game(hand(HAND, substitutions=[EVE]), start=[(30, 3)], target=90)
    again = json.loads(render(new_rematch("r", Sheet(body=body).game, NOW)))
    assert [player["name"] for player in again["players"]] == ["Ada", "Eve", "Cy", "Di"]
    assert [(side["total"], side["bags"]) for side in again["sides"]] == [(0, 0), (0, 0)]
    assert (again["rules"]["target"], again["first_dealer"], again["hands"]) == (90, 0, [])
