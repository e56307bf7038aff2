"""Finds the row of a sheet that is its header, which may have another row above it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.common.pacing import pause
from scorekeeper.sheets.reading.cells import as_matchup
from scorekeeper.sheets.reading.headings import NAMES, SCORES, Heading, read_headings
from scorekeeper.sheets.reading.kinds import (
    DATE,
    EMPTY,
    NUMBER,
    OUTCOME,
    PLAY,
    RESULT,
    TEXT,
    commonest_kind,
    kind_of,
)
from scorekeeper.sheets.reading.rows import MAX_HEADER_ROW, Row

_ROWS_COMPARED = 8
_VALUE_KINDS = (NUMBER, DATE, RESULT, PLAY)


class Header(NamedTuple):
    row: Row  # the last of its rows; its number is 0 if the file has none
    headings: list[Heading]
    merit: float = 0  # above 0 if anything shows that it is a header


def find_header(rows: Sequence[Row], header_row: int | None) -> Header:
    """Return the likeliest header among the file's first `rows`, or the one at `header_row`."""
    width = max((len(row.cells) for row in rows), default=0)
    best, seen = None, set()
    for at, row in enumerate(rows[: MAX_HEADER_ROW + 2]):
        pause()
        if header_row is None and best and best.merit >= 2 and _is_data(row):
            break  # a later header heads another table
        if header_row == row.number or (header_row is None and tuple(row.cells) not in seen):
            seen.add(tuple(row.cells))
            for header in _candidates(rows, at):
                best = header if best is None or header.merit > best.merit else best
    if best and (header_row or best.merit > 0):
        return best
    if header_row is None and (first := _first_of_words(rows)):
        return Header(first, _headings(first.cells))
    widths = Counter(len(row.cells) for row in rows if len(row.filled) > 1)
    width = widths.most_common(1)[0][0] if widths else width
    return Header(Row(header_row or 0, []), _headings([""] * width))


def _is_data(row: Row) -> bool:
    figures = [cell for cell in row.cells if kind_of(cell) in _VALUE_KINDS]
    return len(figures) >= 2 and not _is_count(figures)


def _is_count(texts: list[str]) -> bool:
    """Say whether cells read 1, 2, 3, as over the columns of a grid."""
    return len(texts) > 2 and texts == [str(number + 1) for number in range(len(texts))]


def _first_of_words(rows: Sequence[Row]) -> Row | None:
    """Return the first full row of a sheet of words as its header, unless its words recur."""
    fullest = max((len(row.filled) for row in rows), default=0)
    first = next((row for row in rows if 2 * len(row.filled) > fullest), None)
    if first is None or any(kind_of(cell) in _VALUE_KINDS for cell in first.cells):
        return None
    if len(first.filled) == 1 and (matchup := as_matchup(first.filled[0])) and matchup[2]:
        return None
    below = {cell for row in rows if row.number > first.number for cell in row.filled}
    return first if below.isdisjoint(first.filled) else None


def _candidates(rows: Sequence[Row], at: int) -> Iterator[Header]:
    row, below = rows[at], rows[at + 1 : at + 1 + _ROWS_COMPARED]
    columns = zip_longest(*(other.cells for other in below), fillvalue="")
    kinds = [commonest_kind(cells) for cells in columns]
    above = [other for other in rows[:at] if len(other.filled) > 1][-2:]
    above = [] if above and _is_misaligned(above[-1], row) else above
    plain = _headings(row.cells, above[-1] if above else None)
    heads_grid = not row.cells[0] and len({other.cells[0] for other in below} & {*row.filled}) > 2
    yield Header(row, plain, _merit(plain, kinds) + 2 * heads_grid)
    counts = Counter(cell.casefold() for cell in row.filled)
    if above and any(count > 1 and kind_of(text) != EMPTY for text, count in counts.items()):
        texts = list(_stacked(above[-1], plain, counts))
        stacked = _headings(texts, above[0] if len(above) > 1 else None)
        is_distinct = len(set(filter(None, texts))) == sum(map(bool, texts))
        yield Header(row, stacked, _merit(stacked, kinds) + is_distinct / 4)


def _is_misaligned(upper: Row, lower: Row) -> bool:
    """Say whether "Date" stands over a score or a name, so that the two rows are no one header."""
    pairs = zip(read_headings(upper.cells), read_headings(lower.cells), strict=False)
    return any(a.field == "date" and b.field in (*SCORES, *NAMES) for a, b in pairs)


def _merit(headings: list[Heading], kinds_below: list[str]) -> float:
    """Count the headings that we know or that stand over figures, less those that are figures."""
    known = {(h.field, h.owner) for h in headings if h.field}
    texts = [heading.column.heading for heading in headings]
    is_count = _is_count([text for text in texts if kind_of(text) == NUMBER])
    merit = float(len(known))
    for text, below in zip_longest(texts, kinds_below):
        kind = TEXT if is_count else kind_of(text or "")
        is_like_data = kind in _VALUE_KINDS and (
            kind == below or below not in _VALUE_KINDS or kind != DATE
        )
        if not text:
            merit -= (below not in (None, EMPTY)) / 2
        elif is_like_data or (kind == OUTCOME and below in (OUTCOME, EMPTY)):
            merit -= 2
        elif below in (*_VALUE_KINDS, OUTCOME) and kind != EMPTY:
            merit += 1
    return merit


def _spans(row: Row | None, width: int) -> Iterator[str]:
    """Yield each cell of a row, and again for the empty cells after it, as if they were merged."""
    spanning = ""
    for cell, _ in zip_longest(row.cells[:width] if row else (), range(width)):
        yield (spanning := cell or spanning)


def _stacked(above: Row, below: list[Heading], counts: Counter[str]) -> Iterator[str]:
    """Join two rows into one, where "Ada" spans a "Bid" and a "Tricks"."""
    width = max(len(above.cells), len(below))
    for upper, spanning, lower in zip_longest(above.cells, _spans(above, width), below):
        if lower is None or not (text := lower.column.heading):
            yield upper or ""
        elif counts[text.casefold()] > 1 or lower.field in ("bid", "tricks", *SCORES, *NAMES):
            yield f"{spanning} {text}".strip()
        else:
            yield text


def _headings(texts: Sequence[str], above: Row | None = None) -> list[Heading]:
    headings = read_headings(texts)
    groups = _spans(above, len(headings))
    return [replace(h, group=group) for h, group in zip(headings, groups, strict=True)]
