import pytest

from tests.sheets.files import Read, fingerprint
from tests.support.sheet import refused

BY_SEAT = "Ada bid,Ada tricks,Ben bid,Ben tricks,Cy bid,Cy tricks,Di bid,Di tricks"
# Ada and Cy bid 6 and take 8: 62. Ben makes nil and Di makes 5: 150.
HAND, TOTALS = "3,4,nil,0,3,4,5,5", {"Ada & Cy": 62, "Ben & Di": 150}


def game(*hands, **options):
    rows = "".join(f"{number},{hand}\n" for number, hand in enumerate(hands, 1))
    return Read(f"Hand,{BY_SEAT}\n{rows}", **options)


@pytest.mark.parametrize(
    ("header", "row"),
    [
        (BY_SEAT, HAND),
        (BY_SEAT.replace(" bid", "'s Bid").replace(" tricks", " books won"), HAND),
        ("Bid Ada,Bid Ben,Bid Cy,Bid Di,Won Ada,Won Ben,Won Cy,Won Di", "3,0,3,5,4,0,4,5"),
        ("Ada,,Ben,,Cy,,Di,\n" + "Bid,Tricks," * 4, HAND),
        ("Player,Bid,Tricks," * 4, "Ada,3,4,Ben,N,0,Cy,3,4,Di,5,5"),
        (
            ",".join(f"{what} {n}" for what in ("Player", "Bid", "Tricks") for n in (1, 2, 4, 3)),
            "Ada,Ben,Di,Cy,3,nil,5,3,4,0,5,4",
        ),
        (
            ",".join(f"{w},{w} bid,{w} took" for w in ("North", "South", "East", "West")),
            "Ada,3,4,Cy,3,4,Ben,nil,0,Di,5,5",
        ),
        (
            ",".join(f"T{t}P{p}{w}" for t in "12" for p in "12" for w in ("", " bid", " books")),
            "Ada,3,4,Cy,3,4,Ben,nil,0,Di,5,5",
        ),
    ],
)
def test_a_hand_is_read_from_any_usual_layout(header, row):
    assert Read(f"{header}\n{row}").totals == [TOTALS]


@pytest.mark.parametrize(
    ("written", "points"),
    [
        *((nil, 100) for nil in ("Nil", "N", "n", "NIL", "0", "0.0")),
        *((blind, 200) for blind in ("BN", "bn", "Blind nil", "blind-nil", "B. Nil", "blind_nil")),
    ],
)
def test_a_nil_is_read_however_it_is_written(written, points):
    assert game(f"3,4,{written},0,3,4,5,5").totals[0]["Ben & Di"] == points + 50


@pytest.mark.parametrize("written", ["B6", "blind 6", "6 blind"])
def test_a_blind_contract_is_its_number_with_the_word(written):
    file = f"Us bid,Us books,Them bid,Them books,Rules\n{written},6,7,7,blind_min_bid=6"
    assert Read(file).totals == [{"Us": 120, "Them": 70}]


def test_seats_are_clockwise_unless_partners_are_said_to_be_side_by_side():
    assert '"Ada bid" and "Cy bid" are partners' in game(HAND).warnings["partners_assumed"].text
    adjacent = game(HAND, partners="adjacent")
    assert adjacent.totals == [{"Ada & Ben": 131, "Cy & Di": 81}]
    assert "partners_assumed" not in adjacent.warnings


def test_a_score_column_named_after_a_pair_says_who_the_partners_are():
    read = Read(f"{BY_SEAT},Cy & Di score,Ada & Ben score\n{HAND},81,131")
    assert read.totals == [{"Ada & Ben": 131, "Cy & Di": 81}]
    assert set(read.warnings) == {"no_dates", "game_unfinished"}


def test_sides_that_bid_as_one_are_teams_and_their_seats_stay_off_the_roster():
    for header, row in [
        ("Team 1,Team 2,Team 1 bid,Team 1 books,Team 2 bid,Team 2 books", "Aces,Kings,6,8,5,5"),
        ("Team,Bid,Books,Team,Bid,Books", "Aces,6,8,Kings,5,5"),
        ("Team 1,Team 2,Bid 1,Books 1,Bid 2,Books 2", "Aces,Kings,6,8,5,5"),
    ]:
        read = Read(f"{header}\n{row}")
        assert read.totals == [{"Aces": 62, "Kings": 50}]
        assert [side.team_name for side in read.submissions[0].sides] == ["Aces", "Kings"]
        assert read.submissions[0].players == []


def test_sides_named_after_their_players_seat_them():
    [submission] = Read("Ada/Cy bid,Ada/Cy won,Ben/Di bid,Ben/Di won\n6,8,5,5").submissions
    assert [player.name for player in submission.players] == ["Ada", "Ben", "Cy", "Di"]
    assert [side.team_name for side in submission.sides] == [None, None]


def test_two_bidders_are_two_people_unless_said_to_be_teams():
    file = "Aces bid,Aces tricks,Kings bid,Kings tricks\n6,8,5,5"
    assert Read(file).scored[0].record.setup.variant == "two_player"
    assert Read(file).warnings["sides_read_as_players"].parameter == "sides"
    assert Read(file, sides="teams").scored[0].record.setup.variant == "partners"


def test_four_may_play_alone():
    assert game(HAND, variant="solo").totals == [{"Ada": 31, "Ben": 100, "Cy": 31, "Di": 50}]


@pytest.mark.parametrize(
    ("parting", "cells"),
    [
        ("Hand", ["1", "2", "1"]),
        ("Game", ["7", "", "8"]),
        ("Date", ["2025-03-04", "2025-03-04", "2025-03-05"]),
        ("Date,Game,Round", ["2025-03-04,1,1", ",1,2", "2025-03-05,1,1"]),
    ],
)
def test_games_are_parted_by_their_number_their_first_hand_or_their_date(parting, cells):
    read = Read(f"{parting},{BY_SEAT}\n" + "".join(f"{cell},{HAND}\n" for cell in cells))
    assert [len(game.record.hands) for game in read.scored] == [2, 1]


@pytest.mark.parametrize(("numbers", "at"), [("13", "rows/3/A"), ("21", "rows/2/A")])
def test_hands_missing_or_out_of_order_are_refused(numbers, at):
    with refused("invalid_row", "together and in order", at=at):
        Read(f"Hand,{BY_SEAT}\n" + "".join(f"{number},{HAND}\n" for number in numbers))


@pytest.mark.parametrize(
    ("hand", "saying", "at"),
    [
        ("3,4,nil,0,3,4,5,4", "12 tricks", "rows/3"),
        ("3,4,pass,0,3,4,5,5", 'not "pass"', "rows/3/D"),
        ("3,4,-3,0,3,4,5,5", "from 0 to 13", "rows/3/D"),
        ("3,4,nil,0,14,4,5,5", "from 0 to 13", "rows/3/F"),
        ("3,4,nil,0,3,four,5,5", "whole number", "rows/3/G"),
        ("3,4,,0,3,4,5,5", "no bid from Ben", "rows/3/D"),
    ],
)
def test_an_impossible_hand_is_refused_at_its_row(hand, saying, at):
    with refused("invalid_row", saying, at=at):
        game(HAND, hand)


def test_with_a_row_for_each_player_a_hand_needs_them_all():
    with refused("invalid_row", "a row for each of its players", at="rows/2"):
        Read("Hand,Player,Bid,Tricks\n1,Ada,3,4")


def test_a_game_that_the_rules_end_early_or_not_at_all_is_warned_of():
    assert game(*[HAND] * 3).warnings["game_unfinished"].rows == [2]
    assert game(*[HAND] * 4).scored[0].state.winner == 1
    assert game(*[HAND] * 5).warnings["hands_after_the_end"].rows == [6]


def test_written_scores_are_checked_as_points_or_as_totals_and_never_trusted():
    header = f"{BY_SEAT},Us score,Them total\n"
    assert "score_differs" not in Read(f"{header}{HAND},62,150\n{HAND},62,300").warnings
    wrong = Read(f"{header}{HAND},62,150\n{HAND},72,300")
    assert wrong.warnings["score_differs"].rows == [3]
    assert wrong.totals == [{"Ada & Cy": 124, "Ben & Di": 300}]


def test_rows_that_are_no_hands_are_left_out():
    read = Read(f"Hand,{BY_SEAT}\n-,{'count,' * 8}\n1,{HAND}\n2,,,\nTotal,{HAND}")
    assert read.totals == [TOTALS]
    assert read.warnings["rows_ignored"].rows == [2, 4, 5]


@pytest.mark.parametrize(
    ("column", "cell", "saying"),
    [
        ("Rules", "targit=300", 'Did you mean "target"'),
        ("Rules", "target=high", 'target cannot be "high"'),
        ("Rules", "bag_limit=-1", "bag_limit must be from"),
        ("Preset", "jokerz", "The preset must be"),
        ("Variant", "two_player", "needs 2 players"),
        ("Rulings", "renege", "a list in JSON"),
        ("Rulings", "[" * 5000, "a list in JSON"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_setting_is_refused_at_its_cell(column, cell, saying):
    with refused("invalid_row", saying, at="rows/2/A"):
        Read(f"{column},{BY_SEAT}\n{cell},{HAND}")


def test_a_fingerprint_of_hands_never_changes_since_leagues_have_them_stored():
    said = b'["",["ada","ben","cy","di"]]', b"[[[5,5],[6,8]]]"
    assert game(HAND).fingerprints == [fingerprint(*said)]
