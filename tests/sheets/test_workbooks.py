import io
import re
import zipfile
from datetime import date, datetime
from pathlib import Path

import pytest
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from scorekeeper.sheets.reading.rows import MAX_ROWS, MEGABYTE
from tests.sheets.files import CLEAN, CLEAN_GAMES, Read, workbook
from tests.support.sheet import refused

GAMES = [
    ["Date", "Team 1", "Team 2", "Score 1", "Score 2"],
    [date(2025, 3, 4), "Café", "Jokers", 519.9999999999999, -140],
    [datetime.fromisoformat("2025-03-18 19:30"), "Zoë", "Café", "980", 1050],
]
CASES = Path(__file__).parent / "cases"
SHEET = "xl/worksheets/sheet1.xml"


def with_part(name, edit, file=None):
    source, out = zipfile.ZipFile(io.BytesIO(file or workbook(Games=GAMES))), io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for part in source.namelist():
            archive.writestr(part, edit(source.read(part)) if part == name else source.read(part))
    return out.getvalue()


def with_rows(xml):
    return with_part(SHEET, lambda sheet: sheet.replace(b"</sheetData>", xml + b"</sheetData>"))


@pytest.mark.parametrize("epoch", [None, CALENDAR_MAC_1904])
def test_a_workbook_holds_the_same_games_as_its_csv(epoch):
    read = Read(workbook(Games=GAMES, epoch=epoch))
    assert read.games == CLEAN_GAMES
    assert read.fingerprints == Read(CLEAN).fingerprints


def test_a_fault_is_named_by_its_place_on_the_sheet():
    rows = [[], [], *([None, None, *row] for row in GAMES), [None, None, None, "A", "B", 1.5, 2]]
    with refused("invalid_row", "1.5", at="rows/6/F"):
        Read(workbook(Games=rows))


def test_a_score_that_excel_turned_into_a_date_is_refused():
    with refused("invalid_row", "2025-01-02", at="rows/2/D"):
        Read(workbook(Games=[GAMES[0], [None, "A", "B", date(2025, 1, 2), 0]]))


def test_the_one_visible_sheet_of_games_is_chosen_and_the_rest_are_named():
    table = [["Rank", "Team", "Points"], [1, "Café", 6]]
    read = Read(workbook(Notes=[["Hello"]], Table=table, Old=GAMES, Games=GAMES, hidden=["Old"]))
    assert read.games == CLEAN_GAMES
    assert '"Games" was read, not "Notes" or "Table"' in read.warnings["sheets_ignored"].text


def test_of_two_sheets_of_games_one_must_be_named():
    file = workbook(Spring=GAMES[:2], Fall=GAMES)
    with refused("ambiguous_file", "sheet=Spring or sheet=Fall"):
        Read(file)
    assert Read(file, sheet="Fall").games == CLEAN_GAMES
    with refused("out_of_range", "Spring or Fall"):
        Read(file, sheet="Winter")


def zipped(name, content=b"x", times=1):
    archive = zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1)
    with archive, archive.open(name, "w") as part:
        part.writelines([content] * times)
    return out.getvalue()


@pytest.mark.parametrize(
    ("file", "saying"),
    [
        (lambda: workbook(Games=GAMES)[:2000], "damaged"),
        (lambda: with_part(SHEET, lambda sheet: sheet[:-200]), "damaged"),
        (lambda: zipped("games.csv"), "not an XLSX or ODS workbook"),
        (lambda: workbook(Games=[]), "empty"),
    ],
)
def test_a_broken_workbook_is_refused(file, saying):
    with refused("unreadable_file", saying):
        Read(file())


@pytest.mark.parametrize(
    ("file", "saying"),
    [
        (lambda: zipped("xl/workbook.xml", b" " * MEGABYTE, 151), "unpack to at most 150 MB"),
        (lambda: with_rows(b"<row><c><v>1</v></c></row>" * (MAX_ROWS + 40)), "200,000 rows"),
        (lambda: with_rows(b'<row r="9"><c r="ZZ9"><v>1</v></c></row>'), "256 columns"),
        (lambda: with_rows(b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'), "too large"),
    ],
)
@pytest.mark.slow
def test_a_workbook_past_a_limit_is_refused(file, saying):
    with refused("too_large", saying):
        Read(file())


@pytest.mark.parametrize("name", ["games.ods", "games.xls"])
def test_other_kinds_of_workbook_are_read(name):
    read = Read((CASES / name).read_bytes())
    assert (read.sheet.grid.format, read.games) == (name[-3:], ["2025-03-14 Aces* 520, Kings 340"])


@pytest.mark.parametrize(
    ("row", "saying", "at"),
    [
        (["#REF!", "A", "B", 520, 340], "#REF! is a spreadsheet's error", "rows/4/A"),
        ([None, "#N/A", "#N/A", "#N/A", "#N/A"], "#N/A is a spreadsheet's error", "rows/4/B"),
        ([None, "A", "B", "=500+20", "=D4-1"], "saved without its value", "rows/4/D"),
    ],
)
def test_an_error_or_a_formula_without_its_value_is_named(row, saying, at):
    with refused("invalid_row", saying, at=at):
        Read(workbook(Games=[*GAMES, row]))


def test_errors_where_nothing_is_read_do_no_harm():
    rows = [[*GAMES[0], "Ratio"], [*GAMES[1], "#DIV/0!"], [*GAMES[2], "=D3/E3"]]
    assert (
        Read(workbook(Games=[*rows, ["Total", None, None, "=D2+D3", "#REF!"]])).games == CLEAN_GAMES
    )


def test_a_formula_whose_value_is_empty_text_is_an_empty_cell():
    blank = b'<c r="%s4" t="str"><f>IF(1,"",1)</f><v></v></c>'
    row = b'<row r="4">%s</row>' % b"".join(blank % column for column in (b"B", b"D"))
    assert Read(with_rows(row)).games == CLEAN_GAMES


@pytest.mark.parametrize(
    ("cell", "saying"),
    [
        (
            b'table:formula="of:=#REF!" office:value-type="string" office:string-value="" '
            b'xmlns:calcext="urn:x" calcext:value-type="error">'
            b"<text:p>#REF!</text:p></table:table-cell>",
            "#REF! is a spreadsheet's error",
        ),
        (b'table:formula="of:=500+20"/>', "saved without its value"),
    ],
    ids=["error", "formula"],
)
def test_an_error_in_an_ods_file_is_named(cell, saying):
    def edit(xml):
        return re.sub(
            rb'office:value-type="float" office:value="520".*?</table:table-cell>', cell, xml
        )

    with refused("invalid_row", saying, at="rows/2/D"):
        Read(with_part("content.xml", edit, (CASES / "games.ods").read_bytes()))


def test_an_error_in_an_xls_file_is_named():
    with refused("invalid_row", "#REF! is a spreadsheet's error", at="rows/3/A"):
        Read((CASES / "error.xls").read_bytes())
