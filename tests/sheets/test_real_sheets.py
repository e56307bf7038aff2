"""Sheets as a family or a secretary keeps them: read rightly, refused, or read with a warning."""

from datetime import date

import pytest

from scorekeeper.sheets.reading.duplicates import lookalikes
from tests.sheets.files import HEADER, Read, workbook
from tests.sheets.test_hand_sheets import BY_SEAT, HAND, TOTALS
from tests.sheets.test_rosters import roster
from tests.support.sheet import refused


@pytest.mark.parametrize(
    ("header", "row", "game"),
    [
        ("Game,Us,Them", "1,520,340", "Us* 520, Them 340"),
        ("Game,Week,Mom & Dad,Kids,Winner", "1,7,500,500,kids", "Mom & Dad 500, Kids* 500"),
        ("Game,Ada & Cy,Ben & Di", "1,520,340", "Ada+Cy* 520, Ben+Di 340"),
        ("Game,Ada's score,Ben score,Ada bags", "1,520,340,3", "Ada* 520, Ben 340"),
        ("Game,Ada,Ben,Cy\n1,,,\n2,,,", "3,10,300,-20", "Ada 10, Ben* 300, Cy -20"),
    ],
)
def test_names_may_head_their_own_scores(header, row, game):
    read = Read(f"{header}\n{row}")
    assert read.games == [game]
    assert "names_in_header" in read.warnings


def test_whoever_has_no_score_under_their_name_sat_that_game_out():
    assert Read("Game,Ada,Ben,Cy\n1,1,300,2\n2,,5,300").games[1] == "Ben 5, Cy* 300"


@pytest.mark.parametrize(
    "file", ["Date,Round,Us,Them\n2025-03-04,1,162,50", "ID,Price,Weight\n1,200,300"]
)
def test_other_numbers_are_not_taken_for_final_scores(file):
    with refused("ambiguous_file", "rows=games"):
        Read(file)


def test_numbered_teams_without_scores_are_a_schedule():
    assert Read("Week,Home,Away\n1,7,12").lines == ["round 1: 7 v 12"]


def test_numbered_teams_are_not_taken_for_scores():
    assert Read(HEADER + "2025-03-04,101,102,5,0").games == ["2025-03-04 101* 5, 102 0"]


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Team,Score,vs,Team,Score", "A,340,vs,B,520"),
        ("Home Team #,Home Team,Away Team #,Away Team,Home Score,Away Score", "1,A,2,B,340,520"),
        ("Your team,Opposing team,Your score,Their score", "A,B,340,520"),
        ("Team,Opponent,Result,Score,Opp score", "A,B,L,340,520"),
        ("Team,Opponent,W/L,Score", "A,B,L,340-520"),
        ("Team,Opponent,W/L,Score", "A,B,L,520-340"),
        ("Home,Away,Winner,Score", "A,B,B,520-340"),
        ("Team 1,Team 2,Score 1,Score 2,Nil bids", "A,B,340,520,2"),
    ],
)
def test_other_layouts_of_one_game(header, row):
    assert Read(f"{header}\n{row}").games == ["A 340, B* 520"]


def test_a_game_listed_under_both_of_its_teams_counts_once():
    read = Read("Team,Opponent,Score,Opp score\nA,B,5,3\nA,B,5,3\nB,A,3,5\nB,A,3,5\nB,A,5,3")
    assert read.games == ["A* 5, B 3", "A* 5, B 3", "B* 5, A 3"]
    assert read.warnings["listed_by_both"].rows == [4, 5]
    assert read.warnings["result_repeated"].rows == [3]


@pytest.mark.parametrize("header", ["Team,Score," * 4, "Name,Score,Name,Score,," * 2])
def test_two_games_side_by_side_are_not_one_game_of_four(header):
    row = "A,510,B,300," + "," * (",," in header) + "C,220,D,505"
    assert Read(f"{header}\n{row}").games == ["A* 510, B 300", "C 220, D* 505"]


def test_a_forfeit_may_be_written_as_a_score_or_a_status():
    rows = "A,B,W,FF,\nA,B,forfeit,500,\nA,B,500,0,Forfeit\nA,B,F,F,"
    read = Read("Team 1,Team 2,Score 1,Score 2,Status\n" + rows)
    assert read.games == [
        *("A*, B forfeits", "A forfeits, B* 500", "A* 500, B 0 forfeits", "A forfeits, B forfeits")
    ]
    assert read.warnings["double_forfeits"].rows == [5]


def test_a_bye_is_no_team_and_a_game_to_come_no_fault():
    read = Read(HEADER + ",A,BYE,1,0\n2999-01-01,A,B,TBD,TBD")
    assert (read.games, read.warnings["unplayed_ignored"].rows) == ([], [2, 3])
    assert "future_dates" not in read.warnings


def test_a_ditto_mark_is_no_name():
    with refused("invalid_row", "ditto", at="rows/3/B"):
        Read(HEADER + ',A,B,5,0\n,"""",C,5,0')


@pytest.mark.parametrize("first", ["Timestamp", "Day"])
def test_the_date_outranks_a_weekday_and_the_time_a_form_was_sent(first):
    read = Read(f"{first},Date of game,Home,Away,Score\n2025-03-09 21:03,2025-03-04,A,B,5-0")
    assert read.games == ["2025-03-04 A* 5, B 0"]


def test_a_result_in_the_future_is_pointed_out():
    assert Read(HEADER + "2099-03-04,A,B,5,0").warnings["future_dates"].rows == [2]


@pytest.mark.parametrize(
    ("other", "warned"), [(date(2025, 5, 2), True), (date(2025, 5, 20), False)]
)
def test_dates_that_a_spreadsheet_may_have_turned_round_are_pointed_out(other, warned):
    rows = [[day, "A", "B", "5-0"] for day in (date(2025, 3, 1), "13/01/2025", other)]
    read = Read(workbook(Games=[["Date", "Home", "Away", "Score"], *rows]))
    assert ("mixed_dates" in read.warnings) == warned


def test_hands_under_a_second_header_do_not_go_to_the_first_players():
    with refused("invalid_row", "other players", at="rows/3/A"):
        Read(f"{BY_SEAT}\n{HAND}\n{BY_SEAT.replace('Ada', 'Eve')}\n{HAND}")
    pad = "Ada,,Ben,,Cy,,Di,\n" + "Bid,Tricks," * 4 + f"\n{HAND}\n"
    assert Read(f"{pad}Game 2\n{pad}").totals == [TOTALS, TOTALS]
    with refused("invalid_row", "other players", at="rows/4/E"):
        Read(pad + pad.replace("Cy", "Eve"))


@pytest.mark.parametrize(
    "file",
    [
        "Team,Name,Surname\nAces,Ada,L\nAces,Cy,B",
        "Team,Full name,First name,Last name\nAces,Ada L,Ada,L\nAces,Cy B,Cy,B",
        "Team #,Team name,Player 1,Player 2\n1,Aces,Ada L,Cy B",
        "Team,P1 First Name,P1 Last Name,P2 First Name,P2 Last Name\nAces,Ada,L,Cy,B",
        'Team,Players\nAces,"Ada L\nCy B"',
    ],
)
def test_other_layouts_of_a_roster(file):
    assert roster(file) == (["Ada L", "Cy B"], {"Aces": ("Ada L", "Cy B")})


def test_a_surname_first_is_not_a_second_player():
    assert roster('Team,Players\nAces,"L, Ada & B, Cy"')[0] == ["L, Ada", "B, Cy"]


def test_a_roster_points_out_namesakes_and_players_without_a_team():
    warnings = Read("Team,Name\nAces,Ada\n,Cy\nKings,ada").warnings
    assert (warnings["player_without_team"].rows, warnings["name_repeated"].rows) == ([3], [4])


@pytest.mark.parametrize(
    ("old", "new", "alike"),
    [
        ("Sandbaggers", "Sandbagers", True),
        ("Jokers Wild", "Jokres Wild", True),
        ("Ada & Cy", "Cy and Ada", True),
        ("The Aces", "Aces", True),
        *(("Aces", f"Aces{mark}", True) for mark in ("*", "†", "²", " (1-0)", " [a]", " 3-1")),
        *(("Aces (2-0)", marked, True) for marked in ("Aces (1-0)", "(3) Aces", "#3 Aces", "Aces")),
        ("Aces (1-0)", "Kings (1-0)", False),
        ("Ada (Leeds)", "Ada (York)", False),
        ("Team A", "Team B", False),
        ("Player 100001", "Player 100002", False),
        ("Jane", "Janet", False),
    ],
)
def test_names_one_slip_apart_are_alike(old, new, alike):
    assert list(lookalikes([old, new], {new})) == [(old, new)] * alike


def test_games_side_by_side_share_their_date():
    file = "Date,Team,Score,Team,Score,,Team,Score,Team,Score\n2025-01-10,A,510,B,300,,C,220,D,505"
    assert Read(file).games == ["2025-01-10 A* 510, B 300", "2025-01-10 C 220, D* 505"]


def test_a_reading_that_plain_headings_settled_names_the_parameter_that_changes_it():
    low = Read("Home,Away,Score\nA,B,120-85\nA,B,60-130\nA,B,145-20")
    assert low.warnings["low_scores"].parameter == "rows"
    pairs = Read('Home,Away,Score\n"Smith, Jones","Lee, Park",520-340')
    assert pairs.warnings["sides_read_as_teams"].parameter == "sides"
    mirrored = Read(HEADER + ",A,B,520,340\n,B,A,340,520")
    assert "rows=sides" in mirrored.warnings["mirrored_rows"].text
    pad = Read("Us,Them\n120,60\n260,131\n390,200\n510,280")
    assert "rows=games" in pad.warnings["read_as_running_totals"].text


def test_the_warning_about_whose_score_comes_first_gives_the_other_reading():
    file = "Away,Home,Score 1,Score 2\nAces,Kings,510,300"
    advised = Read(file).warnings["home_score_first"].text.partition("columns=")[2].rstrip(".")
    assert Read(file, columns=advised).games == ["Aces* 510, Kings 300"]


@pytest.mark.parametrize(
    "below",
    ["Team,Captain,Wins,Losses\nAces,Ada,2,0", "Away,Home,Away score,Home score\nA,B,1,500"],
)
def test_a_second_table_is_not_read_by_the_header_of_the_first(below):
    with refused("invalid_row", "heads another table", at="rows/3"):
        Read(f"Home,Away,Home score,Away score\nAces,Kings,520,340\n{below}")


def test_a_sheet_on_its_side_is_told_to_be_turned():
    rows = [["Home", "Aces", "Jacks"], ["Away", "Kings", "Aces"], ["Score", "520-340", "410-505"]]
    rows.insert(0, ["Game", "1", "2"])
    with refused("unreadable_file", "Transpose"):
        Read("\n".join(map(",".join, rows)))
    turned = Read("\n".join(map(",".join, zip(*rows, strict=True))))
    assert turned.games == ["Aces* 520, Kings 340", "Jacks 410, Aces* 505"]


def test_the_opponent_of_a_player_is_a_player_too():
    read = Read("Player,Opponent,Score\nAda,Ben,520-340\nBen,Ada,505-410")
    assert [side.player_names for side in read.submissions[0].sides] == [("Ada",), ("Ben",)]


def test_a_row_that_was_imported_with_its_mark_is_still_recognised():
    marked = HEADER + "2025-03-14,Aces*,Kings,520,340\n"
    [before] = Read(marked).fingerprints  # alone, the name keeps its mark
    now, _ = Read(marked + "2025-03-21,Aces,Kings,505,410").sheet.games()
    assert now.request.sides[0].team_name == "Aces"
    assert before in now.older_fingerprints


@pytest.mark.parametrize(
    ("header", "result", "ours", "theirs"),
    [
        ("Partner,Opponent 1,Opponent 2,Us,Them", "520,340", "* 520", " 340"),
        ("My partner,Opponent 1,Opponent 2,Result", "L 340-520", " 340", "* 520"),
        ("With,Opponent 1,Opponent 2,Score", "520-340", "* 520", " 340"),
        ("Partner,Opponent 1,Opponent 2,W/L", "W", "*", ""),
    ],
)
def test_a_diary_that_leaves_out_its_keeper_is_asked_about(header, result, ours, theirs):
    row = f"Cy,Ben,Di,{result}"
    with refused("ambiguous_file", 'headed "Player"') as caught:
        Read(f"{header}\n{row}")
    answers = [Read(f"{header}\n{row}", columns=c) for c in caught.value.members["choices"]]
    answers.append(Read(f"Player,{header}\nAda,{row}"))
    sides = ("Us", "Cy", "Ada+Cy") if theirs else ("Cy", "Ada+Cy")  # "Us" needs a score
    assert [read.games for read in answers] == [[f"{side}{ours}, Ben+Di{theirs}"] for side in sides]


@pytest.mark.parametrize(
    ("file", "game"),
    [
        ("Aces lost to Kings", "Aces, Kings*"),
        ("Result\nAces were beaten by Kings", "Aces, Kings*"),
        ("Match,Score\nAces lost to Kings,340-520", "Aces 340, Kings* 520"),
        ("Match,Score\nAces lost to Kings,520-340", "Aces 340, Kings* 520"),
        ("Match,Score\nAces lost to Kings,L 520-340", "Aces 340, Kings* 520"),
        ("Result\nAces lost to Kings 520-340", "Aces 340, Kings* 520"),
        ("Result\nAces 340 lost to Kings 520", "Aces 340, Kings* 520"),
        ("Result\nAces beat Kings 520-340", "Aces* 520, Kings 340"),
        ("Lost,Won,Score\nAces,Kings,340-520", "Kings* 520, Aces 340"),
        ("Lost,Won,Score\nAces,Kings,520-340", "Kings* 520, Aces 340"),
        ("Won,Lost\nKings,Aces", "Kings*, Aces"),
        ("Team,Opponent,Won\nAces,Kings,no", "Aces, Kings*"),
    ],
)
def test_a_verb_says_who_won_in_a_cell_or_a_heading(file, game):
    assert Read(file).games == [game]


def test_a_winner_without_scores_among_scored_games_is_pointed_out():
    read = Read("Home,Away,Score,Winner\nAces,Kings,520-340,Aces\nAces,Jacks,,Jacks")
    assert read.games == ["Aces* 520, Kings 340", "Aces, Jacks*"]
    assert read.warnings["scores_missing"].rows == [3]


def test_scores_are_not_taken_for_the_numbers_of_teams():
    with refused("ambiguous_file", '"91" would be the name of a side'):
        Read("Home,Away,Home score,Away score\n91,40,50,81\n241,-20,110,252\n503,111,171,515")


def test_an_answer_that_also_reads_as_headings_is_not_asked_for_again():
    file = "Date,A,B,C\n2025-03-14,Ada,Ben,Cy"
    roles = "date,winning player,losing player,losing player"
    assert Read(file, columns=roles).games == ["2025-03-14 Ada*, Ben, Cy"]


def test_a_column_with_no_heading_is_named_too_if_it_is_not_used():
    read = Read("Home,Away,Score,\nAces,Kings,520-340,close one")
    assert read.warnings["columns_ignored"].text == "These columns were not used: D."
