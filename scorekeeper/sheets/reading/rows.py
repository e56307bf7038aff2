"""The rows of a CSV file, numbered as a spreadsheet numbers them."""

import csv
import io
from collections.abc import Callable, Iterator

from msgspec import Struct

from scorekeeper.common.refusal import Refusal
from scorekeeper.sheets.reading.limits import LONGEST_CELL, LONGEST_ROW, MOST_COLUMNS, MOST_LINES
from scorekeeper.sheets.reading.remarks import Column, too_large, unreadable

# Called all along a long job, so that the caller can let others run.
Pause = Callable[[], None]
_INVISIBLE = "\ufeff\u200b\u200e\u200f\u2060"
_PADDING = " \t\r\n\xa0\u2007\u2009\u202f\u3000\x1a" + _INVISIBLE


class Row(Struct, frozen=True, gc=False):
    """Called with a column, it gives that cell: empty if there is no such column."""

    number: int
    cells: list[str]  # trimmed

    def __call__(self, column: Column | None) -> str:
        return self.cells[column.place] if column and column.place < len(self.cells) else ""


def check_line_count(text: bytes) -> None:
    if max(text.count(b"\n"), text.count(b"\r")) > MOST_LINES:
        raise too_large(f"A file can have at most {MOST_LINES:,} lines, counting empty ones.")


def read_rows(text: bytes, separator: str, pause: Pause) -> Iterator[Row]:
    """Leaves out the rows with nothing in them."""
    lines = _Lines(text)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            pause()
            length, lines.length = lines.length, 0
            if length > MOST_COLUMNS:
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
        f"Row {number} has more than {LONGEST_ROW:,} characters, or a quotation mark left open."
    )


def _check_size(number: int, cells: list[str]) -> None:
    if any(cells[MOST_COLUMNS:]):
        raise too_large(f"Row {number} has more than {MOST_COLUMNS} columns.")
    del cells[MOST_COLUMNS:]
    for place, cell in enumerate(cells):
        if len(cell) > LONGEST_CELL:
            where = f"Row {number}, column {Column(place)}"
            raise too_large(f"{where} has more than {LONGEST_CELL:,} characters.")


class _RowTooLong(Exception):
    pass


class _Lines:
    """Feeds the parser, and stops before one row can fill the memory."""

    def __init__(self, text: bytes) -> None:
        self._file = io.TextIOWrapper(io.BytesIO(text), "utf-8-sig", newline="")
        self.length = 0  # of the row so far

    def __iter__(self) -> Iterator[str]:
        while line := self._file.readline(LONGEST_ROW + 1):
            self.length += len(line)
            if self.length > LONGEST_ROW:
                raise _RowTooLong
            yield line
