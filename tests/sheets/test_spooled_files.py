"""A large upload is kept on disk, and reads as it would from memory."""

import pytest

from scorekeeper import spooling
from tests.sheets.files import CLEAN, CLEAN_GAMES, Read, workbook

FILES = {
    "UTF-8": CLEAN.encode(),
    "Windows": CLEAN.replace("\n", "\r\n").replace(",", ";").encode("windows-1252"),
    "UTF-16": CLEAN.encode("utf-16"),
    "XLSX": workbook(Notes=[], Games=[line.split(",") for line in CLEAN.splitlines()]),
}


@pytest.fixture(autouse=True)
def _in_tiny_pieces(monkeypatch):
    monkeypatch.setattr(spooling, "MAX_IN_MEMORY", 10)
    monkeypatch.setattr(spooling, "PIECE_BYTES", 7)


@pytest.mark.parametrize("kind", FILES)
def test_a_file_on_disk_gives_the_same_games(kind):
    data = spooling.spool(spooling.in_pieces(FILES[kind]))
    assert isinstance(data, spooling.Spooled)
    assert Read(data).games == CLEAN_GAMES


def test_a_line_end_that_two_pieces_share_is_counted_once():
    assert spooling.count_in(spooling.spool([b"ab\r\n" * 50]), b"\r\n") == 50
