"""Sheets of many shapes and languages, kept in `layouts/` with what each must give.

A case starts with `== its name`, and then has the sheet. A line `? parameter=choice` says that
the sheet must be asked about, and which choice answers; with no choice, the first does. Lines that
start with `->` are the games, fixtures or teams. A line `! words` says that it must be refused,
with those words.
"""

import re
from pathlib import Path

import pytest

import scorekeeper
from scorekeeper.common.refusal import Refusal
from scorekeeper.sheets.reading.options import ROW_KINDS
from tests.sheets.files import Read
from tests.support.sheet import refused

CASES = {
    f"{path.stem}: {case.splitlines()[0]}": case.splitlines()[1:]
    for path in sorted((Path(__file__).parent / "layouts").glob("*.txt"))
    for case in path.read_text(encoding="utf-8").split("== ")[1:]
}

CHOICES_SCRIPT = Path(scorekeeper.__file__).parent / "web/static/league/import-choices.js"


def test_the_page_offers_every_kind_of_row():
    menu = CHOICES_SCRIPT.read_text().partition("const ROW_KINDS = {")[2].partition("}")[0]
    assert sorted(re.findall(r"(\w+): ", menu)) == sorted(ROW_KINDS)


def sheet_of(lines):
    return "\n".join(line for line in lines if not line.startswith(("->", "? ", "! ")))


@pytest.mark.parametrize("name", CASES)
def test_a_sheet_is_read_rightly_or_asked_about(name):
    lines, options = CASES[name], {}
    if lines[-1].startswith("! "):
        with pytest.raises(Refusal) as refusal:
            Read(sheet_of(lines))
        assert lines[-1][2:] in refusal.value.detail
        return
    for question in (line[2:] for line in lines if line.startswith("? ")):
        parameter, _, choice = question.partition("=")
        with refused("ambiguous_file", f"{parameter}=") as caught:
            Read(sheet_of(lines), **options)
        choices = caught.value.members["choices"]
        choice = choices[choices.index(choice) if choice else 0]
        options[parameter] = int(choice) if parameter == "year" else choice
    read = Read(sheet_of(lines), **options)
    assert read.lines == [line[3:] for line in lines if line.startswith("->")]

    # The description alone, sent back as the page sends it, reads the sheet the same way.
    description = read.sheet.description
    options |= {"rows": description.rows, "header_row": description.header.number}
    options["columns"] = ",".join(map(str, description.roles.values()))
    again = Read(sheet_of(lines), **options)
    assert (again.lines, again.fingerprints) == (read.lines, read.fingerprints)


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("Kisteet Bte\n1a,D1,3", "could be those of teams or players"),
        (
            "Tea]m,Player 1m,ltning team,Losing team,Winning score,Losing score\n"
            "2025/03/14 9:0Player 1,Player 2\nAces,Ada,ayer 1,Player 2\nAces,Ada,Cy\nJacks,,\n"
            "Kinggames,Ben,Di\n,Player layer 2,Pces,Kings,520,340\n20ng0,Cy\nes,Ben,Di\n",
            "Whose scores are those",
        ),
    ],
)
def test_a_garbled_sheet_is_refused_with_a_cause(sheet, cause):
    with pytest.raises(Refusal, match=cause):
        Read(sheet)
