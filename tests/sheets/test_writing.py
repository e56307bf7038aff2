import csv
import io
from random import Random

import pytest

from scorekeeper.game.rulings import substitute
from scorekeeper.sheets.escaping import escape_cell, unescape_cell
from scorekeeper.sheets.writing.csv_text import csv_chunks
from scorekeeper.sheets.writing.score_sheet import score_sheet
from tests.sheets.files import Read
from tests.support import notation
from tests.support.sheet import Sheet
from tests.support.tables import random_game

AWKWARD = [
    *("=1+1", "+1", "-Ada", "@home", "'=1", "007", "1/2", "May 5", "TRUE", "#N/A", 'x;"=1', "a,=b"),
    *('"Ace"', "O'Neil", "'tis", "Team 1", "Total", "Us", "Bid", "A & B", "Cy (seat 1)", "山田"),
]


def exported(sheet, separator=","):
    return b"".join(csv_chunks(score_sheet(sheet.game), separator))


def imported(sheet, separator=","):
    [game] = Read(exported(sheet, separator)).scored
    return game


def test_a_score_sheet_is_one_row_a_hand_with_each_score_explained():
    file = exported(Sheet("3/4 nil/0 3/4 5/5", "5/4 2/3 3/2 4/4"))
    assert file.startswith(b"\xef\xbb\xbfHand,")
    assert file.endswith(b"\r\n")
    first, second = csv.DictReader(io.StringIO(file.decode("utf-8-sig")))
    assert (first["Dealer"], first["Ben (seat 2) bid"]) == ("Di", "nil")
    assert first["Explanation"].startswith("Ada & Cy: Bid 6, took 8 (+60); 2 bags (+2) | Ben & Di")
    assert (second["Ada & Cy (side 1) points"], second["Ada & Cy (side 1) total"]) == ("-80", "-18")


@pytest.mark.parametrize(
    "text",
    ["=1+1", "+1", "-Ada", "@SUM(A1)", "\t=1", "\uff1d1", "007", "1/2", "1E5", "May 5", "true"],
)
def test_text_that_a_spreadsheet_would_change_gets_an_apostrophe(text):
    assert escape_cell(text).startswith("'")


@pytest.mark.parametrize("text", ["Ada", "A1", "May", "4 Aces", "O'Neil", "'tis", "Ada-Cy", "#1"])
def test_other_text_is_left_alone(text):
    assert escape_cell(text) == text


def test_no_cell_is_a_formula_whichever_separator_the_file_is_opened_with():
    text = b"".join(csv_chunks([["x", name] for name in AWKWARD])).decode()
    for separator in ",;\t":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
        assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]


def test_shielding_comes_off_exactly():
    rng = Random(1)
    for _ in range(5000):
        text = "".join(rng.choices("''=-,;\" 1a/e\t#", k=rng.randint(1, 6)))
        assert unescape_cell(escape_cell(text)) == text


@pytest.mark.slow
def test_any_game_comes_back_from_its_score_sheet():
    for seed in range(150):
        rng = Random(seed)
        sheet, _ = random_game(rng)
        people = len(sheet.game.record.setup.players)
        sheet.amend(players=[{"name": name} for name in rng.sample(AWKWARD, people)])
        game = imported(sheet, rng.choice(",;"))
        assert (game.record, game.hand_states) == (sheet.game.record, sheet.game.hand_states), seed


def test_side_names_substitutes_twins_and_open_hands_come_back():
    body = notation.game("3/4 nil/0 3/4 5/5", "3/4 2/0 3/4 5/5", "3 2", start=[(337, 7), (0, 0)])
    sheet = Sheet(body=body)
    sheet.amend(players=[{"name": "Sam"}] * 4, sides=[{"name": "=Us"}, {"name": "Sam"}])
    sheet.write(substitute, 2, 1, "=Eve")
    assert imported(sheet).record == sheet.game.record


def test_struck_out_and_forgotten_hands_come_back_to_the_same_totals():
    sheet = Sheet("3/4 nil/0 3/4 5/5", "3/4 2/0 3/4 5/5")
    sheet.enter(3, "5/4 2/3 3/2 4/4", played_after=0)
    sheet.strike_out(2)
    game = imported(sheet)
    assert [mark.status for mark in game.hand_states] == ["scored", "scored", "deleted"]
    assert game.state.totals == (-80 + 62, 61 + 150)


def test_a_game_played_at_midnight_keeps_its_time():
    sheet = Sheet()
    sheet.amend(played_at="2025-03-04T00:00:00Z")
    assert imported(sheet).record == sheet.game.record


def test_a_game_with_no_hands_comes_back():
    assert imported(Sheet()).record == Sheet().game.record
