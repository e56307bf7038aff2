import pytest

from scorekeeper.common.refusal import Refusal
from tests.sheets.files import CLEAN, HEADER, Read, fingerprint
from tests.support.sheet import refused

TEAMS, PAIRS = "Aces 340, Jokers* 520", "Ada+Cy 340, Ben+Di* 520"


@pytest.mark.parametrize(
    ("header", "row", "game"),
    [
        ("ID,Home,Away,Home,Away", "1,Aces,Jokers,340,520", TEAMS),
        ("Away,Home,Away,Home", "520,340,Jokers,Aces", TEAMS),
        ("Home,Away,Home.1,Away.1", "Aces,Jokers,340,520", TEAMS),
        ("visitor_pts,VisitorTeam,HOME PTS,Home Team", "520,Jokers,340,Aces", TEAMS),
        ("Team,Score,Team,Score", "Aces,340,Jokers,520", TEAMS),
        ("Away,Score,Home,Score", "Jokers,520,Aces,340", TEAMS),
        ("Team A,Team B,Score B,Score A", "Aces,Jokers,520,340", TEAMS),
        ("Team 1 Name,Team 1 Final Score,Team 2 Name,Score (Team 2)", "Aces,340,Jokers,520", TEAMS),
        ("Team,Opponent,Points Against,Points For", "Aces,Jokers,520,340", TEAMS),
        ("Home,Away,Result", "Aces,Jokers,340 \u2013 520", TEAMS),
        ("Home,Away,Home Pts,Away Pts,Home Score,Away Score", "Aces,Jokers,0,2,340,520", TEAMS),
        ("Home,,Away,\nTeam,Score,Team,Score", "Aces,340,Jokers,520", TEAMS),
        ("Team 1,Team 2,Score 1,Score 2,Captain", "Aces,Jokers,340,520,Ada", TEAMS),
        ("Loser,Winner,Losing score,Winning score", "Aces,Jokers,340,520", "Jokers* 520, Aces 340"),
        ("Home,Away,Home Score,Away Score", "7,12,340,520", "7 340, 12* 520"),
        ("Us,Them,Us,Them", "Ada & Cy,Ben/Di,340,520", PAIRS),
        ("Player 1,Player 2,Score,Player 3,Player 4,Score", "Ada,Cy,340,Ben,Di,520", PAIRS),
        ("Player,Partner,Opponent 1,Opponent 2,Score,Opp score", "Ada,Cy,Ben,Di,340,520", PAIRS),
        ("North,East,South,West,N/S score,E/W score", "Ada,Ben,Cy,Di,340,520", PAIRS),
        ("North,South,East,West,NS,EW", "Ada,Cy,Ben,Di,340,520", PAIRS),
        ("Home 1,Home 2,Away 1,Away 2,Home,Away", "Ada,Cy,Ben,Di,340,520", PAIRS),
        ("T1P1,T1P2,T2P1,T2P2,T1 Score,T2 Score", "Ada,Cy,Ben,Di,340,520", PAIRS),
        ("Team,Player,Player,Score," * 2, "A,Ada,Cy,3,J,Ben,Di,5", "A:Ada+Cy 3, J:Ben+Di* 5"),
        ("Player 1,Player 2,Score 2,Score 1", "Ada,Ben,520,340", "Ada 340, Ben* 520"),
        ("Name,Score," * 3, "Ada,1,Ben,3,Cy,2", "Ada 1, Ben* 3, Cy 2"),
        ("Name,Score," * 4, "Ada,1,Ben,3,,,,", "Ada 1, Ben* 3"),
    ],
)
def test_columns_are_known_by_their_headings_in_any_order(header, row, game):
    assert Read(f"{header}\n{row}").games == [game]


def test_four_players_in_a_row_do_not_say_who_partners_whom():
    file = "Player 1,Player 2,Player 3,Player 4,Score 1,Score 2\nAda,Cy,Ben,Di,340,520"
    with refused("ambiguous_file", "partners=across or partners=adjacent"):
        Read(file)
    assert Read(file, partners="adjacent").games == [PAIRS]
    assert Read(file, partners="across").games == ["Ada+Ben 340, Cy+Di* 520"]


def test_numbered_teams_under_twin_headings_are_not_told_from_scores_by_guessing():
    file = "Home,Away,Home,Away\n7,12,0,1"
    with refused("ambiguous_file", "Are they the scores"):
        Read(file)
    assert Read(file, columns="home,away,home score,away score").games == ["7 0, 12* 1"]


def test_sides_are_pairs_of_players_only_if_all_are_written_so():
    file = "Home,Away,Score\nSalt & Pepper,Ben & Di,1-2\n"
    assert Read(file).warnings["sides_read_as_players"].parameter == "sides"
    assert Read(file, sides="teams").games == ["Salt & Pepper 1, Ben & Di* 2"]
    assert Read(file + "Aces,Kings,1-2").games[0] == "Salt & Pepper 1, Ben & Di* 2"
    assert Read(file, sides="teams").fingerprints == Read(file).fingerprints


@pytest.mark.parametrize(
    ("file", "saying"),
    [
        ("Team,Score\nA,520-340", "names only one side"),
        ("Score 1,Score 2\n520,340", "no column names who played"),
        ("Date,Winner\n2025-03-04,A", "one side of each game, but no other"),
        ("Home,Away,Winning score,Losing score\nA,B,520,340", "a score for each side"),
    ],
)
def test_columns_that_describe_no_game_are_refused(file, saying):
    with refused("unreadable_file", saying, at="rows/1"):
        Read(file)


@pytest.mark.parametrize(
    ("file", "saying", "at"),
    [
        ("Date,Ada,Ben,Cy,Di\n,520,340,520,340\n,505,410,505,411", "do not pair up", "rows/3"),
        ("Date,Ada,Ben,Cy,Di\n,520,340,520,340\n,505,410,,410", "do not pair up", "rows/3"),
        ("Team,Opponent,Result\nA,Kings,520-340\nKnigs,A,340-520", "another name", "rows/3"),
        ("Date,Us,Them\n,520,340\n,410,505\n,1430,966", "look like sums", "rows/4"),
        ("Date,Us,Them\n,520,340\n,410,505\nDate,Eve,Fay\n,500,0", "heads another table", "rows/4"),
        (
            "Game,Team,Score\n1,A,520\n1,B,340\n2,A,500\n2,B,9\n3,A,9\n3,B,500\n4,A,5",
            "No other row",
            "rows/8",
        ),
        ("Team,Opponent,Score\nA,B,520\nB,A,340\nA,C,500", "No row of the opponent's", "rows/4"),
        (
            "Game,Team,Name,Score\n1,X,Ada,9\n1,X,Cy,8\n1,Y,Ben,500\n1,Y,Di,500",
            "same score",
            "rows/3/D",
        ),
        ("Team,Opponent,Result\nA,B,5-3\nB,A,3-5\nA,C,5-2\nC,A,2-6", "another result", "rows/5"),
        ("Team,Aces,Kings\nAces,,520\nKings,,", "This score is missing", "rows/3/B"),
        ("Team,Aces,Kings,Jacks\nAces,,2,1\nKings,0,,1\nJacks,1,1,", "counts or margins", "rows/2"),
        ("Team,Week 1,Week 2\nA,520,500\nB,340,510\nC,500,100\nD,9,9", "who met whom", "rows/2/B"),
    ],
)
def test_rows_that_do_not_fit_their_layout_are_refused(file, saying, at):
    with refused("invalid_row", saying, at=at):
        Read(file)


@pytest.mark.parametrize(
    ("row", "saying", "at"),
    [
        (",A,B,,5", "This score is missing", "rows/2/D"),
        (",A,B,5,#DIV/0!", "#DIV/0! is a spreadsheet's error", "rows/2/E"),
        (",A,B,52.5,5", "whole number", "rows/2/D"),
        (",A,B,NaN,1e99", "whole number", "rows/2/D"),
        (",A,B,1.000,5", "thousands or decimals", "rows/2/D"),
        (",A,B,1000001,5", "to 1000000", "rows/2/D"),
        (",A,,1,5", "no name", "rows/2/C"),
        (",#REF!,B,1,5", "a spreadsheet's error", "rows/2/B"),
        (",Jos\ufffd,B,1,5", "lost a letter", "rows/2/B"),
        (f",{'A' * 81},B,1,5", "at most 80 characters", "rows/2/B"),
        (",A,B,500,500", "no draws", "rows/2"),
    ],
)
def test_a_bad_cell_is_refused_by_row_column_and_cause(row, saying, at):
    with refused("invalid_row", saying, at=at):
        Read(HEADER + row)


def test_one_refusal_lists_up_to_twenty_bad_rows():
    with refused("invalid_row", "Row 2") as caught:
        Read(HEADER + ",A,B,x,5\n,A,B,1,5\n" * 30)
    assert [fault.path[1] for fault in caught.value.faults] == list(range(2, 42, 2))


def test_a_winner_column_settles_level_scores_and_may_name_the_lower():
    read = Read("Home,Away,Score,Winner\nA,B,500-500,b\nA,B,90-200,Home")
    assert read.games == ["A 500, B* 500", "A* 90, B 200"]
    assert read.warnings["winner_scored_less"].rows == [3]
    with refused("invalid_row", '"C" is not "A" or "B"', at="rows/2/D"):
        Read("Home,Away,Score,Winner\nA,B,5-0,C")


def test_one_nil_is_a_played_game_unless_it_is_said_to_be_a_forfeit():
    file = HEADER + ",A,B,0,1\n,A,B,500,0\n"
    played, forfeited = Read(file), Read(file + ",A,B,0,0", forfeit_score="1-0")
    assert played.games == ["A 0, B* 1", "A* 500, B 0"]
    assert played.warnings["possible_forfeits"].rows == [2]
    assert forfeited.games == ["A forfeits, B*", "A* 500, B 0", "A forfeits, B forfeits"]
    assert forfeited.fingerprints[:2] == played.fingerprints


@pytest.mark.parametrize("score", ["1", "1-1", "one-nil", ""])
def test_a_forfeit_score_is_two_different_numbers(score):
    with refused("out_of_range", "two different scores", at="forfeit_score"):
        Read(CLEAN, forfeit_score=score)


def test_a_forfeit_column_says_yes_or_who():
    rows = "A,B,5-0,,yes\nA,B,,,B\nA,B,,,both\nA,B,,B,x\nA,B,5-0,,no"
    assert Read("Home,Away,Score,Winner,Forfeit\n" + rows).games == [
        *("A* 5, B 0 forfeits", "A*, B forfeits", "A forfeits, B forfeits"),
        *("A forfeits, B*", "A* 5, B 0"),
    ]
    with refused("invalid_row", "who forfeited", at="rows/2/D"):
        Read("Home,Away,Score,Forfeit\nA,B,,yes")


def test_games_without_a_result_are_left_out_and_counted():
    read = Read("Home,Away,Score,Status\nA,B,,\nA,BYE,W,\nA,B,90-20,In progress\nA,B,5-0,Final")
    assert read.games == ["A* 5, B 0"]
    assert read.warnings["unplayed_ignored"].rows == [2, 3, 4]


def test_a_team_may_be_called_total():
    assert Read("Home,Away,Score\nTotal,B,5-0").games == ["Total* 5, B 0"]


def test_columns_that_were_not_used_are_named():
    read = Read("ID,Home,Away,Score,Venue,Notes\n1,A,B,5-0,Hall,Close one")
    assert read.warnings["columns_ignored"].text.endswith('not used: E ("Venue").')
    assert read.submissions[0].note == "Close one"


def test_a_header_alone_is_said_to_hold_nothing():
    assert "nothing_found" in Read("Home,Away,Home,Away\n").warnings


def test_a_game_is_the_same_whatever_its_case_spacing_or_order_of_sides():
    same = Read(HEADER + "2025-03-04,The Aces,Jokers,520,140").fingerprints
    assert Read(HEADER + "4 Mar 2025, JOKERS,the  aces,140,520").fingerprints == same
    for other in ("2025-03-05,The Aces,Jokers,520,140", "2025-03-04,The Aces,Jokers,140,520"):
        assert Read(HEADER + other).fingerprints != same


def test_a_repeated_result_is_told_apart_by_which_repeat_it_is():
    once, twice = (Read(HEADER + "2025-03-04,A,B,5,0\n" * n).fingerprints for n in (1, 2))
    assert twice[0] == once[0] != twice[1]


def test_a_fingerprint_never_changes_since_leagues_have_them_stored():
    said = b'["2025-03-04",[["aces"],["ben","di"]]]', b"[520,-140]"
    read = Read(HEADER + "2025-03-04,Di & Ben,Aces,-140,520")
    assert read.fingerprints == [fingerprint(*said)]


def test_a_column_of_very_large_numbers_is_no_score_and_takes_no_memory():
    rows = ["Aces,Kings,520,340,150", "Aces,Jokers,510,200,151", "Kings,Jokers,505,90,9" + "0" * 17]
    read = Read("\n".join(["Team 1,Team 2,Score 1,Score 2,Receipt", *rows]))
    assert [[side.final_total for side in game.sides] for game in read.submissions] == [
        [520, 340],
        [510, 200],
        [505, 90],
    ]


def test_a_score_pad_with_more_sides_than_scores_is_refused_with_the_cause():
    sheet = "A,B,C,Score\nAces,Kings,Jacks,62-50\nAces,Kings,Jacks,122-121\n"
    roles = ("side 1 team", "side 2 team", "side 3 team", "both scores")
    with pytest.raises(Refusal, match="must hold a score for each side"):
        Read(sheet, rows="running_totals", columns=",".join(roles))
