"""The rows of a CSV file, numbered as a spreadsheet numbers them, and how much a file may hold."""

import csv
import io
from collections.abc import Iterator

from msgspec import Struct

from scorekeeper.common.pacing import pause
from scorekeeper.common.refusal import Refusal
from scorekeeper.sheets.reading.errors import Column, too_large, unreadable
from scorekeeper.spooling import Data, count_in, open_data

MEGABYTE = 1024 * 1024

MAX_BYTES = 20 * MEGABYTE
MAX_ROWS = 200_000  # with something in them, below the header
MAX_LINES = 1_100_000  # empty ones too: Excel can save its whole grid as bare separators
MAX_COLUMNS = 256
MAX_CELL_LENGTH = 32_767  # as in Excel
MAX_ROW_LENGTH = 100_000
MAX_HEADER_ROW = 30  # rows with something in them

NO_VALUE = "#FORMULA!"  # stands for a formula that a workbook has without its value
_INVISIBLE = "\ufeff\u200b\u200e\u200f\u2060"
_PADDING = " \t\r\n\xa0\u2007\u2009\u202f\u3000\x1a" + _INVISIBLE


class Row(Struct, frozen=True, gc=False):
    """One row. Calling it with a column returns that cell, or "" if there is no such column."""

    number: int
    cells: list[str]  # trimmed

    def __call__(self, column: Column | None) -> str:
        try:
            return self.cells[column.position + column.offset] if column else ""
        except IndexError:
            return ""

    def with_cells(self, texts: dict[Column, str]) -> "Row":
        cells = self.cells + [""] * MAX_COLUMNS
        for column, text in texts.items():
            cells[column.position] = text
        return Row(self.number, cells[: max([len(self.cells), *(c.position + 1 for c in texts)])])

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def too_many_rows() -> Refusal:
    return too_large(f"A file can have at most {MAX_ROWS:,} rows.")


def check_line_count(text: Data) -> None:
    if max(count_in(text, b"\n"), count_in(text, b"\r")) > MAX_LINES:
        raise too_large(f"A file can have at most {MAX_LINES:,} lines, counting empty ones.")


def read_rows(text: Data, separator: str) -> Iterator[Row]:
    """Yield the rows that have something in them."""
    lines = _Lines(text)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            pause()
            length, lines.length = lines.length, 0
            if length > MAX_COLUMNS:
                _check_size(number, cells)
            if any(cells) and any(cells := [cell.strip(_PADDING) for cell in cells]):
                yield Row(number, cells)
    except csv.Error:
        cause = (
            "A quotation mark opens a cell, and none closes it just before the next separator. "
            'Inside a quoted cell, write one as "".'
        )
        raise unreadable(cause, number + 1) from None
    except _RowTooLong:
        raise _too_long(number + 1) from None


def _too_long(number: int) -> Refusal:
    return too_large(
        f"Row {number} has more than {MAX_ROW_LENGTH:,} characters, or a quotation mark left open."
    )


def _check_size(number: int, cells: list[str]) -> None:
    if any(cells[MAX_COLUMNS:]):
        raise too_large(f"Row {number} has more than {MAX_COLUMNS} columns.")
    del cells[MAX_COLUMNS:]
    for position, cell in enumerate(cells):
        if len(cell) > MAX_CELL_LENGTH:
            where = f"Row {number}, column {Column(position)}"
            raise too_large(f"{where} has more than {MAX_CELL_LENGTH:,} characters.")


class _RowTooLong(Exception):
    pass


class _Lines:
    """Feeds lines to the CSV parser, and stops before one row can fill the memory."""

    def __init__(self, text: Data) -> None:
        self._file = io.TextIOWrapper(open_data(text), "utf-8-sig", newline="")
        self.length = 0  # of the row so far

    def __iter__(self) -> Iterator[str]:
        while line := self._file.readline(MAX_ROW_LENGTH + 1):
            self.length += len(line)
            if self.length > MAX_ROW_LENGTH:
                raise _RowTooLong
            yield line
