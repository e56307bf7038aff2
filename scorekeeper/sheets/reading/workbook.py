"""Opens an XLSX, ODS or XLS workbook, as the CSV text of each visible sheet.

Calamine lays a whole sheet out in memory without a break, and a small file can describe a vast
sheet. So this module runs itself as a child process, which neither stalls nor bloats a server.

Calamine also reads an error such as #REF!, and a formula that was saved without its value, as an
empty cell. That would drop a game unnoticed, so those cells are turned into text first.
"""

import csv
import io
import os
import re
import resource
import signal
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from subprocess import PIPE
from typing import IO, TYPE_CHECKING

from msgspec import json

from scorekeeper.common.refusal import Refusal
from scorekeeper.sheets.reading.errors import too_large, unreadable
from scorekeeper.sheets.reading.rows import (
    MAX_BYTES,
    MAX_COLUMNS,
    MAX_HEADER_ROW,
    MAX_ROWS,
    MEGABYTE,
    NO_VALUE,
    too_many_rows,
)
from scorekeeper.spooling import PIECE_BYTES, Data, count_in, in_pieces, open_data, spool

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

XLSX, ODS, XLS = "xlsx", "ods", "xls"
MAX_UNPACKED_BYTES = 150 * MEGABYTE
MAX_SHEETS = 100
_MAX_PARTS = 10_000
# What the child process may use.
_MAX_MEMORY, _MAX_SECONDS = 768 * MEGABYTE, 60

_DAMAGED = (
    "The workbook is damaged, cut short or locked with a password. "
    "Open it and save it again as XLSX or CSV."
)
_TOO_MUCH_TEXT = f"A workbook's cells can hold at most {MAX_BYTES // MEGABYTE} MB of text."
_VAST = (
    "The workbook's cells spread over too large an area to open. "
    "Copy the table to a new workbook, or save it as CSV."
)

_ERROR_TYPE = re.compile(rb"""(<(?:\w+:)?c\s[^<>]*?\bt=["'])e(["'])""")
_FORMULA_ALONE = re.compile(
    rb"<(?P<prefix>\w+:|)c(?P<attributes>\s[^<>]*|)>\s*<(?P=prefix)f\b[^<>]*>(?:[^<]*</[\w:]*f>)?"
    rb"\s*(?:<(?P=prefix)v\s*/>|<(?P=prefix)v></(?P=prefix)v>)?\s*</(?P=prefix)c>"
)
_CELL_TYPE = re.compile(rb"""\st=["'](\w+)["']""")
_ODS_FORMULA = re.compile(rb"<table:table-cell\s[^<>]*table:formula=[^<>]*>")
_ODS_VALUE = re.compile(rb'\s(?:office|calcext):(?:value-type|value|string-value)="[^"]*"')


def workbook_format(data: Data) -> str | None:
    """Return "xlsx", "ods" or "xls", or None for a file that may be text."""
    if (start := data[:4]) == b"\xd0\xcf\x11\xe0":
        return XLS
    if start.startswith((b"%PDF", b"\x1f\x8b", b"\x89PNG", b"\xff\xd8\xff")):
        raise unreadable("This is neither a CSV file nor a workbook.")
    return _archive_format(data) if start in (b"PK\x03\x04", b"PK\x05\x06") else None


def read_workbook(data: Data, file_format: str) -> dict[str, Data]:
    """Return the CSV text of each visible sheet, by its name."""
    # Enough to start Python and find this package, and none of the server's secrets.
    kept = ("PYTHONHOME", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")
    env = {name: os.environ[name] for name in kept if name in os.environ}
    env["PYTHONPATH"] = os.pathsep.join(entry or "." for entry in sys.path)
    command = [sys.executable, "-P", "-m", __name__, file_format]
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=env) as child:
        stdin, stdout, stderr = filter(None, (child.stdin, child.stdout, child.stderr))
        with suppress(BrokenPipeError), stdin:
            stdin.writelines(in_pieces(data))
        answer: dict[str, int] | list[str] = json.decode(stdout.readline() or b"{}")
        if isinstance(answer, list):
            raise Refusal(answer[0], answer[1])
        sheets = {name: spool(_next_bytes(stdout, size)) for name, size in answer.items()}
        errors = stderr.read()
    if child.returncode < 0:  # killed, at its limit of memory or time
        raise too_large(_VAST)
    if child.returncode:
        raise RuntimeError(f"The workbook converter failed: {errors[-500:]!r}")
    return sheets


def _next_bytes(pipe: IO[bytes], size: int) -> Iterator[bytes]:
    return (pipe.read(min(PIECE_BYTES, size - start)) for start in range(0, size, PIECE_BYTES))


def _archive_format(data: Data) -> str:
    if count_in(data, b"PK\x01\x02") > _MAX_PARTS:
        raise too_large(f"A workbook can have at most {_MAX_PARTS:,} parts.")
    try:
        parts = zipfile.ZipFile(open_data(data)).infolist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise unreadable(_DAMAGED) from None
    if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
        most = MAX_UNPACKED_BYTES // MEGABYTE
        raise too_large(f"A workbook can unpack to at most {most} MB.")
    names = [part.filename.lower() for part in parts]
    if any(name.endswith("workbook.xml") for name in names):
        return XLSX
    if "content.xml" in names:
        return ODS
    raise unreadable("This archive is not an XLSX or ODS workbook. Save the sheet as XLSX or CSV.")


def _convert(data: bytes, file_format: str) -> dict[str, bytes]:
    """Return each visible sheet as CSV. This and all that follows run in the child process."""
    import python_calamine as calamine

    if file_format != XLS:
        data = _with_errors_as_text(data)
    book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
    names = [
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.visible == calamine.SheetVisibleEnum.Visible
        and sheet.typ == calamine.SheetTypeEnum.WorkSheet
    ]
    if len(names) > MAX_SHEETS:
        raise too_large(f"A workbook can have at most {MAX_SHEETS} sheets.")
    errors = _xls_errors(data) if file_format == XLS else {}
    sheets, room = {}, MAX_BYTES
    for name in names:
        sheets[name] = _as_csv(_rows(book.get_sheet_by_name(name), errors.get(name, {})), room)
        room -= len(sheets[name])
    return sheets


def _with_errors_as_text(data: bytes) -> bytes:
    """Rewrite the sheets of an XLSX or ODS archive, and count their rows on the way."""
    source, changed = zipfile.ZipFile(io.BytesIO(data)), {}
    for name in source.namelist():
        if name == "content.xml":
            xml = source.read(name)
            for table in xml.split(b"</table:table>"):
                _check_row_count(table, b"</table:table-row>", b"office:value-type=")
            mended = _ODS_FORMULA.sub(_ods_error, xml) if b"table:formula=" in xml else xml
        elif "worksheets/" in name and name.endswith(".xml"):
            mended = xml = source.read(name)
            _check_row_count(xml, b"</row>", b"</v>", b"</is>")
            if b't="e"' in xml or b"t='e'" in xml:
                mended = _ERROR_TYPE.sub(rb"\1str\2", mended)
            if b"<f" in xml or b":f" in xml:
                mended = _FORMULA_ALONE.sub(_xlsx_formula, mended)
        else:
            continue
        if mended != xml:
            changed[name] = mended
    if not changed:
        return data
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as copy:
        for name in dict.fromkeys(source.namelist()):
            copy.writestr(name, changed.pop(name, b"") or source.read(name))
    return out.getvalue()


def _check_row_count(xml: bytes, row_end: bytes, *value_marks: bytes) -> None:
    """Count rows in the raw XML, which is many times quicker than opening the sheet."""
    if xml.count(row_end) > MAX_ROWS:
        counts = [sum(map(row.count, value_marks)) for row in xml.split(row_end)]
        filled = len(counts) - counts.count(0)
        # Above the rows that count come a header and perhaps some titles, of one cell each.
        if filled - min(counts.count(1), MAX_HEADER_ROW) > MAX_ROWS + 1:
            raise too_many_rows()


def _xlsx_formula(cell: re.Match[bytes]) -> bytes:
    if _CELL_TYPE.findall(cell["attributes"]) == [b"str"]:  # its value is the empty text
        return cell[0]
    prefix, attributes = cell["prefix"], _CELL_TYPE.sub(b"", cell["attributes"])
    value = b"<%sv>%s</%sv>" % (prefix, NO_VALUE.encode(), prefix)
    return b'<%sc%s t="str">%s</%sc>' % (prefix, attributes, value, prefix)


def _ods_error(cell: re.Match[bytes]) -> bytes:
    """Make a formula's cell a text cell, if it holds an error or nothing."""
    tag, start = cell[0], b'<table:table-cell office:value-type="string"'
    if b'value-type="error"' in tag:
        return _ODS_VALUE.sub(b"", tag).replace(b"<table:table-cell", start)
    if b"office:value-type" not in tag and tag.endswith(b"/>"):
        value = b' office:string-value="%s"' % NO_VALUE.encode()
        return tag.replace(b"<table:table-cell", start + value)
    return tag


def _xls_errors(data: bytes) -> dict[str, dict[int, dict[int, str]]]:
    """Return the errors of an XLS file by sheet, row and column."""
    import xlrd  # type: ignore[import-untyped]

    errors: dict[str, dict[int, dict[int, str]]] = {}
    book = xlrd.open_workbook(file_contents=data, logfile=io.StringIO(), ragged_rows=True)
    for sheet in book.sheets():
        for row in range(sheet.nrows):
            for column, kind in enumerate(sheet.row_types(row)):
                if kind == xlrd.XL_CELL_ERROR:
                    text = xlrd.error_text_from_code.get(sheet.cell_value(row, column), "#N/A")
                    errors.setdefault(sheet.name, {}).setdefault(row, {})[column] = text
    return errors


def _rows(sheet: "CalamineSheet", errors: dict[int, dict[int, str]]) -> Iterator[list[str]]:
    if sheet.start is None or sheet.end is None:
        return
    if sheet.end[1] >= MAX_COLUMNS:
        raise too_large(f"A sheet can have at most {MAX_COLUMNS} columns.")
    # The library starts at the sheet's first row, but at its first column in use.
    margin = [""] * sheet.start[1]
    for number, cells in enumerate(sheet.iter_rows()):
        if cells.count("") == len(cells) and number not in errors:
            yield []
            continue
        texts = margin + [_text(cell) for cell in cells]
        for column, error in errors.get(number, {}).items():
            texts[column : column + 1] = [error]
        yield texts


def _as_csv(rows: Iterator[list[str]], room: int) -> bytes:
    out = io.StringIO()
    writer, filled = csv.writer(out), 0
    for cells in rows:
        filled += bool(cells)
        room -= writer.writerow(cells)
        if filled > MAX_ROWS + MAX_HEADER_ROW:
            raise too_many_rows()
        if room < 0:
            raise too_large(_TOO_MUCH_TEXT)
    return out.getvalue().encode() if filled else b""


def _text(cell: object) -> str:
    # Fifteen digits, as Excel shows them: a formula's 519.9999999999999 is 520.
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def main() -> None:
    """Write a line of JSON, with each sheet's size or else a refusal, and then the sheets."""
    signal.alarm(_MAX_SECONDS)
    for kind, most in (
        (resource.RLIMIT_CORE, 0),
        (resource.RLIMIT_CPU, _MAX_SECONDS),
        (resource.RLIMIT_AS, _MAX_MEMORY),
    ):
        with suppress(ValueError, OSError):  # already lower, or not kept by this system
            resource.setrlimit(kind, (most, most))
    answer: dict[str, int] | tuple[str, str]
    sheets = {}
    try:
        sheets = _convert(sys.stdin.buffer.read(), sys.argv[1])
        answer = {name: len(text) for name, text in sheets.items()}
    except ImportError:
        raise
    except Refusal as refusal:
        answer = refusal.code, refusal.detail
    except MemoryError:
        answer = "too_large", _TOO_MUCH_TEXT
    except BaseException as error:  # a panic in the library is no Exception
        is_vast = "limit exceeded" in str(error)
        answer = ("too_large", _VAST) if is_vast else ("unreadable_file", _DAMAGED)
    sys.stdout.buffer.writelines([json.encode(answer), b"\n", *sheets.values()])


if __name__ == "__main__":
    main()
