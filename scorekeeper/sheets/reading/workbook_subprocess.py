"""A program that reads a workbook on standard input and writes its sheets, by name, as CSV.

Calamine reads an error such as #REF!, and a formula that was saved without its value, as an empty
cell. That would drop a game unnoticed, so those cells are turned into text first.
"""

import csv
import io
import os
import re
import resource
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from msgspec import msgpack

from scorekeeper.sheets.reading import limits

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

XLSX, ODS, XLS = WORKBOOK_FORMATS = ("xlsx", "ods", "xls")
NO_VALUE = "#FORMULA!"  # stands for a formula that was saved without its value
# Exit statuses.
DAMAGED, TOO_MANY_SHEETS, TOO_MANY_ROWS, TOO_MANY_COLUMNS, TOO_MUCH_TEXT, TOO_VAST = range(10, 16)

_ERROR_TYPE = re.compile(rb"""(<(?:\w+:)?c\s[^<>]*?\bt=["'])e(["'])""")
_FORMULA_ALONE = re.compile(
    rb"<(?P<prefix>\w+:|)c(?P<attributes>\s[^<>]*|)>\s*<(?P=prefix)f\b[^<>]*>(?:[^<]*</[\w:]*f>)?"
    rb"\s*(?:<(?P=prefix)v\s*/>|<(?P=prefix)v></(?P=prefix)v>)?\s*</(?P=prefix)c>"
)
_CELL_TYPE = re.compile(rb"""\st=["'](\w+)["']""")
_ODS_FORMULA = re.compile(rb"<table:table-cell\s[^<>]*table:formula=[^<>]*>")
_ODS_VALUE = re.compile(rb'\s(?:office|calcext):(?:value-type|value|string-value)="[^"]*"')


def environment() -> dict[str, str]:
    """Return enough to start Python and find this package, and none of the server's secrets."""
    kept = ("PYTHONHOME", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")
    path = os.pathsep.join(entry or "." for entry in sys.path)
    return {name: os.environ[name] for name in kept if name in os.environ} | {"PYTHONPATH": path}


def convert(data: bytes, file_format: str) -> dict[str, bytes]:
    """Return each visible sheet as CSV, or exit with the status of the limit that it breaks."""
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
    if len(names) > limits.MAX_SHEETS:
        sys.exit(TOO_MANY_SHEETS)
    errors = _xls_errors(data) if file_format == XLS else {}
    sheets, room = {}, limits.MAX_BYTES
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
    if xml.count(row_end) > limits.MAX_ROWS:
        counts = [sum(map(row.count, value_marks)) for row in xml.split(row_end)]
        filled = len(counts) - counts.count(0)
        # Above the rows that count come a header and perhaps some titles, of one cell each.
        if filled - min(counts.count(1), limits.MAX_HEADER_ROW) > limits.MAX_ROWS + 1:
            sys.exit(TOO_MANY_ROWS)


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
    if sheet.end[1] >= limits.MAX_COLUMNS:
        sys.exit(TOO_MANY_COLUMNS)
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
        if filled > limits.MAX_ROWS + limits.MAX_HEADER_ROW:
            sys.exit(TOO_MANY_ROWS)
        if room < 0:
            sys.exit(TOO_MUCH_TEXT)
    return out.getvalue().encode() if filled else b""


def _text(cell: object) -> str:
    # Fifteen digits, as Excel shows them: a formula's 519.9999999999999 is 520.
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def main() -> None:
    for kind, most in (
        (resource.RLIMIT_CORE, 0),
        (resource.RLIMIT_CPU, limits.MAX_WORKBOOK_SECONDS),
        (resource.RLIMIT_AS, limits.MAX_WORKBOOK_MEMORY),
    ):
        with suppress(ValueError, OSError):  # already lower, or not kept by this system
            resource.setrlimit(kind, (most, most))
    try:
        sheets = convert(sys.stdin.buffer.read(), sys.argv[1])
    except (SystemExit, ImportError):
        raise
    except MemoryError:
        sys.exit(TOO_MUCH_TEXT)
    except BaseException as error:  # a panic in the library is no Exception
        sys.exit(TOO_VAST if "limit exceeded" in str(error) else DAMAGED)
    sys.stdout.buffer.write(msgpack.encode(sheets))


if __name__ == "__main__":
    main()
