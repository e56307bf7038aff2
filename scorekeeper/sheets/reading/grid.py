"""A file as grids of cells: one for a text file, and one for each sheet of a workbook."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from scorekeeper.common.pacing import paced
from scorekeeper.common.refusal import Refusal, check_choice
from scorekeeper.sheets.reading.encoding import as_utf_8
from scorekeeper.sheets.reading.errors import Warnings, too_large, unreadable
from scorekeeper.sheets.reading.options import CSV, SEPARATORS, Options
from scorekeeper.sheets.reading.rows import (
    MAX_BYTES,
    MAX_HEADER_ROW,
    MEGABYTE,
    Row,
    check_line_count,
    read_rows,
)
from scorekeeper.sheets.reading.workbook import read_workbook, workbook_format
from scorekeeper.spooling import Data, count_in

_FORM = re.compile(rb"--\S{1,80}\r\ncontent-disposition: form-data", re.IGNORECASE)
_RULER = re.compile(r"[-=_:]{3,}|`{3}\w*|")
# Of two that split a file equally well, the one that is less often part of a name or a number.
_LIKELIEST_FIRST = ("tab", "semicolon", "pipe", "comma")
_ROWS_KEPT = 450  # enough for a header and a sample


@dataclass
class Grid:
    text: Data = field(repr=False)
    separator: str
    format: str = CSV
    encoding: str | None = None
    sheet: str | None = None
    on_row: Callable[[], None] | None = None  # for a caller that must show signs of life
    kept: list[Row] | None = None  # the only rows, where a reading is tried on a few

    @cached_property
    def lines(self) -> int:
        feeds, returns, both = (count_in(self.text, end) for end in (b"\n", b"\r", b"\r\n"))
        return feeds + returns - both

    def rows(self) -> Iterator[Row]:
        """Yield the rows that hold something, from the top. It can be called again."""
        for row in (
            paced(self.kept) if self.kept else read_rows(self.text, SEPARATORS[self.separator])
        ):
            if self.on_row:
                self.on_row()
            yield row

    def first_rows(self, count: int, start: int = 0) -> list[Row]:
        """Return some rows from number `start` on, stopping quietly at a fault in the file.

        The fault is met again, and refused, when the rows are read.
        """
        top = self._top if self.format == CSV else []  # a workbook's many sheets keep none
        found = [row for row in top if row.number >= start][:count]
        is_whole = self.format == CSV and len(top) < _ROWS_KEPT
        return found if is_whole or len(found) == count else self._read_some(count, start)

    @cached_property
    def _top(self) -> list[Row]:
        return self._read_some(_ROWS_KEPT, 0)

    def _read_some(self, count: int, start: int) -> list[Row]:
        found: list[Row] = []
        with suppress(Refusal):
            rows = (row for row in self.rows() if row.number >= start and not is_ruler(row))
            found.extend(islice(rows, count))
        return found


def is_ruler(row: Row) -> bool:
    """Say whether the row is only a line ruled across, as under the header of a Markdown table."""
    return all(map(_RULER.fullmatch, row.cells))


def open_grids(data: Data, options: Options, warnings: Warnings) -> list[Grid]:
    """Return the grids that hold something: only the one that `options` names, if it does."""
    if len(data) > MAX_BYTES:
        raise too_large(f"A file can be at most {MAX_BYTES // MEGABYTE} MB.")
    if _FORM.match(data[:200]):
        raise unreadable("Send the file itself, not a form: with curl, --data-binary and not -F.")
    if file_format := workbook_format(data):
        sheets = read_workbook(data, file_format)
        if options.sheet is not None and sheets:
            name = check_choice("The sheet", options.sheet, sheets, ("sheet",))
            sheets = {name: sheets[name]}
        grids = [Grid(text, "comma", file_format, None, n) for n, text in sheets.items()]
    else:
        text, encoding = as_utf_8(data, options.encoding, warnings)
        check_line_count(text)
        present = [name for name in _LIKELIEST_FIRST if count_in(text, SEPARATORS[name].encode())]
        names = [options.separator] if options.separator else dict.fromkeys([*present, "comma"])
        grids = [max((Grid(text, name, CSV, encoding) for name in names), key=_evenness)]
    if not (grids := [grid for grid in grids if next(grid.rows(), None)]):
        raise unreadable("The file is empty.")
    return grids


def _evenness(grid: Grid) -> tuple[float, bool]:
    """Rate a separator by how many rows it splits, above all into the same number of cells."""
    rows = grid.first_rows(2 * MAX_HEADER_ROW)
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    usual = widths.most_common(1)[0][0] if widths else 0
    splits = (
        sum(count for width, count in widths.items() if 2 * width > usual) + widths[usual] / 100
    )
    splits *= 1.6 if grid.separator == "tab" else 1  # nobody types a tab into a name
    # One name with a semicolon in it does not make a list of names a table.
    is_table = widths.total() > 1 or bool(rows and len(rows[0].cells) > 1) or len(rows) < 3
    return splits * is_table, not (splits and is_table) and grid.separator == "comma"
