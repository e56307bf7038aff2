"""A program: a workbook on standard input; its sheets as CSV, by name, on standard output."""

import csv
import io
import os
import resource
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

from msgspec import msgpack

from scorekeeper.sheets.reading import limits

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

# Exit statuses.
DAMAGED, TOO_MANY_SHEETS, TOO_MANY_ROWS, TOO_MANY_COLUMNS, TOO_MUCH_TEXT, TOO_VAST = range(10, 16)


def environment() -> dict[str, str]:
    """Enough to start Python and find this package, and none of the server's secrets."""
    kept = ("PYTHONHOME", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")
    path = os.pathsep.join(entry or "." for entry in sys.path)
    return {name: os.environ[name] for name in kept if name in os.environ} | {"PYTHONPATH": path}


def convert(data: bytes) -> dict[str, bytes]:
    import python_calamine as calamine

    book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
    names = [
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.visible == calamine.SheetVisibleEnum.Visible
        and sheet.typ == calamine.SheetTypeEnum.WorkSheet
    ]
    if len(names) > limits.MOST_SHEETS:
        sys.exit(TOO_MANY_SHEETS)
    sheets, room = {}, limits.MOST_BYTES
    for name in names:
        sheets[name] = _as_csv(book.get_sheet_by_name(name), room)
        room -= len(sheets[name])
    return sheets


def _as_csv(sheet: "CalamineSheet", room: int) -> bytes:
    if sheet.start is None or sheet.end is None:
        return b""
    if sheet.end[1] >= limits.MOST_COLUMNS:
        sys.exit(TOO_MANY_COLUMNS)
    out = io.StringIO()
    writer, filled = csv.writer(out), 0
    # The library starts at the sheet's first row, but at its first column in use.
    margin = [""] * sheet.start[1]
    for cells in sheet.iter_rows():
        is_empty = cells.count("") == len(cells)
        filled += not is_empty
        room -= writer.writerow([] if is_empty else margin + [_text(cell) for cell in cells])
        if filled > limits.MOST_ROWS + limits.HEADER_WITHIN:
            sys.exit(TOO_MANY_ROWS)
        if room < 0:
            sys.exit(TOO_MUCH_TEXT)
    return out.getvalue().encode()


def _text(cell: object) -> str:
    # Fifteen digits, as Excel shows them: a formula's 519.9999999999999 is 520.
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def main() -> None:
    for kind, most in (
        (resource.RLIMIT_CORE, 0),
        (resource.RLIMIT_CPU, limits.WORKBOOK_SECONDS),
        (resource.RLIMIT_AS, limits.WORKBOOK_MEMORY),
    ):
        with suppress(ValueError, OSError):  # already lower, or not kept by this system
            resource.setrlimit(kind, (most, most))
    try:
        sheets = convert(sys.stdin.buffer.read())
    except (SystemExit, ImportError):
        raise
    except MemoryError:
        sys.exit(TOO_MUCH_TEXT)
    except BaseException as error:  # a panic in the library is no Exception
        sys.exit(TOO_VAST if "limit exceeded" in str(error) else DAMAGED)
    sys.stdout.buffer.write(msgpack.encode(sheets))


if __name__ == "__main__":
    main()
