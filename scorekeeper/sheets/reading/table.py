"""A file as a table: its header found, and its rows ready to be read, as often as needed."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from scorekeeper.common.refusal import Refusal, check_choice
from scorekeeper.common.words import quoted, series
from scorekeeper.sheets.reading.encoding import as_utf_8
from scorekeeper.sheets.reading.header import SCORE_FIELDS, Header, find_header
from scorekeeper.sheets.reading.limits import HEADER_WITHIN, MEGABYTE, MOST_BYTES, MOST_ROWS
from scorekeeper.sheets.reading.options import SEPARATORS, Options
from scorekeeper.sheets.reading.remarks import Warnings, ambiguous, invalid, too_large, unreadable
from scorekeeper.sheets.reading.rows import Pause, Row, check_line_count, read_rows
from scorekeeper.sheets.reading.workbook import is_workbook, read_workbook

_FORM = re.compile(rb"--\S{1,80}\r\ncontent-disposition: form-data", re.IGNORECASE)
_RULER = re.compile(r"[-=_:]{3,}|`{3}\w*|")


@dataclass
class Table:
    text: bytes = field(repr=False)
    separator: str
    header: Header
    pause: Pause
    encoding: str | None = None
    sheet: str | None = None

    @cached_property
    def lines(self) -> int:
        return self.text.count(b"\n") + self.text.count(b"\r") - self.text.count(b"\r\n")

    def rows(self) -> Iterator[Row]:
        """Those below the header, less lines ruled across and the header said again."""
        header = self.header.row
        for row in read_rows(self.text, SEPARATORS[self.separator], self.pause):
            is_ruler = all(map(_RULER.fullmatch, row.cells))
            if row.number > header.number and row.cells != header.cells and not is_ruler:
                yield row

    def check_width(self, row: Row) -> None:
        """A separator inside a name or a number pushes the rest of its row to the right."""
        width = len(self.header.headings)
        if any(row.cells[width:]):
            cause = (
                f"This row has more cells than the header's {width}. "
                f"Put quotation marks around a cell with a {self.separator} in it."
            )
            raise invalid(cause, row.number)


def open_table(data: bytes, options: Options, warnings: Warnings, pause: Pause) -> Table:
    if len(data) > MOST_BYTES:
        raise too_large(f"A file can be at most {MOST_BYTES // MEGABYTE} MB.")
    if _FORM.match(data):
        raise unreadable("Send the file itself, not a form: with curl, --data-binary and not -F.")
    if is_workbook(data):
        table = _from_workbook(data, options, warnings, pause)
    else:
        table = _from_text(data, options, warnings, pause)
    if not table.header.strength:
        raise _no_header(table)
    _check_row_count(table)
    return table


def _table(text: bytes, separator: str, options: Options, pause: Pause) -> Table:
    rows: list[Row] = []
    # A fault in these rows may only mean the wrong separator. If not, it is met again later.
    with suppress(Refusal):
        found = read_rows(text, SEPARATORS[separator], pause)
        first = (options.header_row or 0) - 1
        for row in islice((row for row in found if row.number >= first), HEADER_WITHIN):
            rows.append(row)
    return Table(text, separator, find_header(rows, options, pause), pause)


def _from_text(data: bytes, options: Options, warnings: Warnings, pause: Pause) -> Table:
    text, encoding = as_utf_8(data, options.encoding, warnings, pause)
    check_line_count(text)
    start = text[:65536]
    present = sorted(SEPARATORS, key=lambda name: -start.count(SEPARATORS[name].encode()))
    tried = [name for name in present if SEPARATORS[name].encode() in start] or ["comma"]
    if options.separator:
        tried = [options.separator]
    tables = (_table(text, separator, options, pause) for separator in tried)
    table = max(tables, key=lambda table: table.header.strength)
    table.encoding = encoding
    return table


def _from_workbook(data: bytes, options: Options, warnings: Warnings, pause: Pause) -> Table:
    sheets = read_workbook(data)
    if options.sheet is not None and sheets:
        name = check_choice("The sheet", options.sheet, sheets, ("sheet",))
        sheets = {name: sheets[name]}
    tables = []
    for name, text in sheets.items():
        if text:
            tables.append(_table(text, "comma", options, pause))
            tables[-1].sheet = name
    if not tables:
        raise unreadable("The file is empty.")
    likely = [table for table in tables if table.header.strength]
    likely = [table for table in likely if _has_games(table.header)] or likely or tables[:1]
    if len(likely) > 1:
        cause = "More than one sheet could be imported; they go in one at a time."
        raise ambiguous(cause, "sheet", (table.sheet or "" for table in likely))
    if others := [quoted(table.sheet) for table in tables if table is not likely[0]]:
        remark = f"Only the sheet {quoted(likely[0].sheet)} was read, not {series(others, 'or')}."
        warnings.add("sheets_ignored", remark, parameter="sheet")
    return likely[0]


def _has_games(header: Header) -> bool:
    if header.having("standing") and len(header.having("bare", "team")) < 2:
        return False
    return bool(header.sides or header.having("bid", "tricks", "bare", *SCORE_FIELDS))


def _no_header(table: Table) -> Refusal:
    first = next(read_rows(table.text, SEPARATORS[table.separator], table.pause), None)
    if first is None:
        return unreadable("The file is empty.")
    cause = (
        f"No header was found; the file starts with {quoted(', '.join(first.cells))}. "
        'Head the columns with words such as "Date, Team 1, Team 2, Score 1, Score 2", '
        "or give such a list as columns."
    )
    return unreadable(cause, parameter="columns")


def _check_row_count(table: Table) -> None:
    if table.lines > MOST_ROWS and next(islice(table.rows(), MOST_ROWS, None), None):
        raise too_large(f"A file can have at most {MOST_ROWS:,} rows.")
