"""A CSV file gives the same games however it was saved, or a refusal that says why not."""

import unicodedata

import pytest

from scorekeeper.sheets.reading.rows import MAX_BYTES, MAX_LINES, MAX_ROWS
from tests.sheets.files import CLEAN, CLEAN_GAMES, HEADER, Read
from tests.support.sheet import refused

TOP, FIRST, SECOND = CLEAN.splitlines(keepends=True)
SAVED = {
    "bom": CLEAN.encode("utf-8-sig"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "utf-16 unmarked": CLEAN.encode("utf-16-be"),
    "utf-32": CLEAN.encode("utf-32"),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN),
    "semicolons": CLEAN.replace(",", ";"),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "spaces": CLEAN.replace(",", " ,\xa0 "),
    "markdown": "```\n" + (TOP + "---,---,---,--:,--:\n" + FIRST + SECOND).replace(",", " | "),
    "title": "Spring league, 2025\nTeam:,all\n\n" + CLEAN,
    "empty rows": "\n" + TOP + ",,,,\n" + FIRST + "  \n" + SECOND + "\n\n",
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "two files joined": TOP + FIRST + "\ufeff" + TOP + SECOND,
    "totals row": CLEAN + "Total,,,1500,910\n",
    "section titles": TOP + "Week 1\n" + FIRST + "Week 2,,,,\n" + SECOND,
    "typographic minus": CLEAN.replace("-140", "\u2212140"),
    "en dash": CLEAN.replace("-140", "\u2013 140"),
    "accountant's minus": CLEAN.replace("-140", "(140)"),
    "trailing minus": CLEAN.replace("-140", "140-"),
    "thousands": CLEAN.replace("1050", '"1,050"'),
    "european thousands": CLEAN.replace("1050", "1.050"),
    "decimals": CLEAN.replace("520", "520.00").replace("980", "9.8E+02"),
    "fullwidth digits": CLEAN.replace("520", "\uff15\uff12\uff10"),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(how):
    read = Read(SAVED[how])
    assert read.games == CLEAN_GAMES
    assert read.fingerprints == Read(CLEAN).fingerprints


def test_a_clean_file_earns_no_warning():
    assert Read(CLEAN).warnings == {}


def test_a_guessed_encoding_is_said_with_a_name_to_check():
    assert '"Café"' in Read(CLEAN.encode("cp1252")).warnings["encoding_guessed"].text


@pytest.mark.slow
def test_an_accent_far_down_a_file_is_still_noticed():
    file = HEADER + ("\n" * 300_000) + "2025-03-04,Café,B,1,2\n"
    assert "Café" in Read(file.encode("cp1252")).warnings["encoding_guessed"].text


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("José", "mac-roman"), ("Наташа", "windows-1251"), ("山田", "shift-jis"), ("Wałek", "cp1250")],
)
def test_another_alphabet_is_not_guessed_at(name, encoding):
    file = f"{HEADER}2025-03-04,{name},B,500,2\n".encode(encoding)
    with refused("ambiguous_file", "encoding=") as caught:
        Read(file)
    assert caught.value.members["parameter"] == "encoding"
    assert Read(file, encoding=encoding).games == [f"2025-03-04 {name}* 500, B 2"]


@pytest.mark.parametrize("encoding", ["punycode", "rot13", "nonsense", "\0"])
def test_only_character_sets_are_encodings(encoding):
    with refused("out_of_range", "windows-1252"):
        Read(CLEAN, encoding=encoding)


@pytest.mark.parametrize(
    ("file", "saying"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf\r\n,,\r\n", "empty"),
        (b"%PDF-1.7 ...", "neither a CSV file nor a workbook"),
        (b"\x7fELF\x02\x01\x00" + bytes(range(256)), "zero byte"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "XLS"),
        (CLEAN.encode("utf-16")[:-1], "not valid utf-16"),
        (CLEAN.encode() + SECOND.encode("cp1252"), "Part of the file is UTF-8"),
        (CLEAN.replace("Zoë", '"Zoë'), "Row 3: A quotation mark"),
    ],
)
def test_what_is_no_table_is_refused_with_the_reason(file, saying):
    with refused("unreadable_file", saying):
        Read(file)


def test_a_separator_inside_a_cell_does_not_shift_the_row_unnoticed():
    with refused("invalid_row", "more cells than the header's 5", at="rows/3"):
        Read(CLEAN.replace("1050", "1,050"))


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    with refused("invalid_row", 'Row 5, column D ("Score 1")', at="rows/5/D"):
        Read("Title\n\n" + CLEAN.replace("Jokers", '"Jo\nkers"').replace("980", "lots"))


def test_a_file_without_a_header_is_read_with_the_columns_given():
    columns = "date,home,away,home score,away score"
    assert Read(FIRST + SECOND, columns=columns).games == CLEAN_GAMES
    assert Read("Ergebnisse\nTag,Heim,Gast,P,Q\n" + FIRST + SECOND, columns=columns).games == (
        CLEAN_GAMES
    )
    assert Read("Ada\nBen\n", columns="player", header_row=0).sheet.players == ["Ada", "Ben"]


def test_columns_that_name_nobody_are_refused():
    with refused("out_of_range", "headings in order", at="columns"):
        Read(CLEAN, columns="1,2,3")


@pytest.mark.parametrize(
    ("file", "saying"),
    [
        (lambda: b" " * (MAX_BYTES + 1), "20 MB"),
        (lambda: HEADER + ",A,B,1,2\n" * (MAX_ROWS + 1), "200,000 rows"),
        (lambda: HEADER + "\n" * MAX_LINES, "1,100,000 lines"),
        (lambda: HEADER + "x," * 300, "256 columns"),
        (lambda: HEADER + "x" * 40_000, "Row 2, column A has more than 32,767"),
        (lambda: HEADER + '"\n",' * 40_000, "Row 2 has more than 100,000"),
    ],
)
@pytest.mark.slow
def test_a_file_past_a_limit_is_refused(file, saying):
    with refused("too_large", saying):
        Read(file())
