"""CSV as Excel wants it: UTF-8 with its mark, CRLF, and text that cannot turn into a formula."""

import csv
import io
from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime, time

from scorekeeper.common.pacing import paced
from scorekeeper.sheets.escaping import escape_cell

Cell = str | int | float | datetime | date | time | None
_CHUNK_LENGTH = 64 * 1024  # characters


def csv_chunks(rows: Iterable[Iterable[Cell]], separator: str = ",") -> Iterator[bytes]:
    """Yield the file a few rows at a time, so that it can be sent as it is written."""
    yield "\ufeff".encode()
    out = io.StringIO()
    writer = csv.writer(out, delimiter=separator)
    for row in paced(rows):
        writer.writerow([_written(cell, separator) for cell in row])
        if out.tell() >= _CHUNK_LENGTH:
            yield out.getvalue().encode()
            out.seek(0)
            out.truncate()
    yield out.getvalue().encode()


def _written(cell: Cell, separator: str) -> str | int | None:
    if isinstance(cell, str):
        return escape_cell(cell)
    if isinstance(cell, datetime):
        # Without its zone, midnight would be read back as a day with no time.
        return f"{cell.astimezone(UTC):%Y-%m-%d %H:%M:%S}".replace("00:00:00", "00:00:00Z")
    if isinstance(cell, date | time):
        return f"{cell:%H:%M}" if isinstance(cell, time) else cell.isoformat()
    if isinstance(cell, float):
        # Where lists are parted by semicolons, it is because decimals have a comma.
        return str(cell).replace(".", "," if separator == ";" else ".")
    return cell
