"""Finds the header among the first rows of a file."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from msgspec import Struct

from scorekeeper.common.refusal import Refusal
from scorekeeper.sheets.reading.headed_sides import headed_sides
from scorekeeper.sheets.reading.headings import Heading, read_heading
from scorekeeper.sheets.reading.options import Options
from scorekeeper.sheets.reading.remarks import Column
from scorekeeper.sheets.reading.rows import Pause, Row

GAME_ID = "Game ID"
NAME_FIELDS = ("team", "player", "partner", "name", "bare", "first_name")
SCORE_FIELDS = ("score", "total", "points")
_WEAK_DATES = ("day", "played", "when", "timestamp")
_NUMBER = re.compile(r"(?:#|\b(?:no\.?|num|number))$", re.IGNORECASE)


class Header(Struct, frozen=True):
    row: Row  # the last of its rows; number 0 where the file has none
    headings: tuple[Heading, ...]
    sides: Sequence[Heading] = ()  # where their names head their scores

    def having(self, *fields: str) -> list[Heading]:
        return [heading for heading in self.headings if heading.field in fields]

    def column(self, field: str) -> Column | None:
        """The first, except that a "Date" outranks a weekday or the time a form was sent."""
        columns = (heading.column for heading in self.having(field))
        return min(columns, key=lambda c: c.heading.casefold() in _WEAK_DATES, default=None)

    @property
    def game_id(self) -> Column | None:
        """As in an export of ours."""
        return next((h.column for h in self.having("game") if h.column.heading == GAME_ID), None)

    @property
    def strength(self) -> int:
        """How many different things it names. Nothing can be imported without names or bids."""
        if self.sides:
            return len({heading.field for heading in self.headings} - {""}) + len(self.sides)
        if not self.having(*NAME_FIELDS, "bid", "tricks"):
            return 0
        understood = (
            h for h in self.headings if h.field and (not h.named or h.field in ("bid", "tricks"))
        )
        return len({(heading.field, heading.owner) for heading in understood})


def find_header(rows: Sequence[Row], options: Options, pause: Pause) -> Header:
    """The likeliest header. It has no strength if none is likely."""
    if options.columns is not None:
        return _dictated(rows, options.columns, options.header_row)
    found = (h for h in _candidates(rows, pause) if options.header_row in (None, h.row.number))
    return max(found, key=lambda header: header.strength, default=Header(Row(0, []), ()))


def _header(row: Row, texts: Sequence[str], rows: Sequence[Row] = ()) -> Header:
    headings = _without_numbering([read_heading(Column(*column)) for column in enumerate(texts)])
    below = [other for other in rows if other.number > row.number]
    return Header(row, headings, headed_sides(headings, below))


def _without_numbering(headings: list[Heading]) -> tuple[Heading, ...]:
    """Beside "Team name", a "Team #" is not a second team."""
    numbering = {h for h in headings if h.field in NAME_FIELDS and _NUMBER.search(h.who)}
    named = {(h.field, h.owner) for h in headings if h not in numbering}
    spare = {h for h in numbering if (h.field, h.owner) in named}
    return tuple(Heading(h.column) if h in spare else h for h in headings)


def _candidates(rows: Sequence[Row], pause: Pause) -> Iterator[Header]:
    for above, row in zip([None, *rows], rows, strict=False):
        pause()
        yield (plain := _header(row, row.cells, rows))
        filled = [cell.casefold() for cell in row.cells if cell]
        if above and sum(map(bool, above.cells)) > 1 and len(set(filled)) < len(filled):
            yield _header(row, list(_stacked(above, plain)))


def _stacked(above: Row, below: Header) -> Iterator[str]:
    """Two rows as one, where "Ada" spans a "Bid" and a "Tricks"."""
    spanning = ""
    for upper, lower in zip_longest(above.cells, below.headings):
        spanning = upper or spanning
        if lower is None or not lower.column.heading:
            yield upper or ""
        elif lower.field in ("bid", "tricks", "bags", *SCORE_FIELDS, *NAME_FIELDS):
            yield f"{spanning} {lower.column.heading}".strip()
        else:
            yield lower.column.heading


def _dictated(rows: Sequence[Row], columns: str, header_row: int | None) -> Header:
    try:
        texts = [text.strip() for text in next(csv.reader([columns], skipinitialspace=True), [])]
    except csv.Error:
        texts = []
    if not _header(Row(0, []), texts, rows[1:] or rows).strength:
        detail = 'Give the headings in order, such as "date,team 1,team 2,score 1,score 2".'
        raise Refusal("out_of_range", detail, ("columns",))
    if header_row is None:
        # The file's own header is its first full row, unless that has a number in it.
        full = (row for row in rows if sum(map(bool, row.cells)) >= min(2, sum(map(bool, texts))))
        first = next(full, Row(0, []))
        is_data = any(cell.lstrip("-").isdecimal() for cell in first.cells)
        header_row = first.number - is_data
    own = next((row for row in rows if row.number == header_row), Row(header_row, []))
    width = max((len(row.cells) for row in rows), default=0)
    return _header(own, texts + [""] * (width - len(texts)), rows)
