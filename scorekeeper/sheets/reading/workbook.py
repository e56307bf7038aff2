"""Opens an XLSX file, as the CSV text of each visible sheet.

The library lays a whole sheet out in memory without a break, and a small file can describe a vast
sheet. So it runs in a process of its own, `converter`, and neither stalls nor bloats a server.
"""

import io
import subprocess
import sys
import zipfile

from msgspec import msgpack

from scorekeeper.common.refusal import Refusal
from scorekeeper.sheets.reading import converter, limits
from scorekeeper.sheets.reading.remarks import too_large, unreadable

_MOST_PARTS = 10_000
_DAMAGED = "The workbook is damaged or cut short. Open it and save it again as XLSX or CSV."
_COMPLAINTS = {
    converter.TOO_MANY_SHEETS: f"A workbook can have at most {limits.MOST_SHEETS} sheets.",
    converter.TOO_MANY_ROWS: f"A file can have at most {limits.MOST_ROWS:,} rows.",
    converter.TOO_MANY_COLUMNS: f"A sheet can have at most {limits.MOST_COLUMNS} columns.",
    converter.TOO_MUCH_TEXT: (
        f"A workbook's cells can hold at most {limits.MOST_BYTES // limits.MEGABYTE} MB of text."
    ),
}
_VAST = (
    "The workbook's cells spread over too large an area to open. "
    "Copy the table to a new workbook, or save it as CSV."
)


def is_workbook(data: bytes) -> bool:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        cause = "This is an old Excel file (XLS), or one with a password. Save it as XLSX or CSV."
        raise unreadable(cause)
    if data.startswith((b"%PDF", b"\x1f\x8b", b"\x89PNG", b"\xff\xd8\xff")):
        raise unreadable("This is neither a CSV nor an XLSX file.")
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def read_workbook(data: bytes) -> dict[str, bytes]:
    _check_archive(data)
    command = [sys.executable, "-P", "-m", converter.__name__]
    try:
        done = subprocess.run(
            command,
            input=data,
            capture_output=True,
            timeout=limits.WORKBOOK_SECONDS,
            env=converter.environment(),
        )
    except subprocess.TimeoutExpired:
        raise too_large(_VAST) from None
    if done.returncode:
        raise _failure(done.returncode, done.stderr)
    return msgpack.decode(done.stdout, type=dict[str, bytes])


def _failure(status: int, complaint: bytes) -> Refusal | RuntimeError:
    if status in _COMPLAINTS:
        return too_large(_COMPLAINTS[status])
    if status == converter.DAMAGED:
        return unreadable(_DAMAGED)
    if status == converter.TOO_VAST or status < 0:  # or killed, at its limit of memory or time
        return too_large(_VAST)
    return RuntimeError(f"The workbook converter failed: {complaint[-500:]!r}")


def _check_archive(data: bytes) -> None:
    if data.count(b"PK\x01\x02") > _MOST_PARTS:
        raise too_large(f"A workbook can have at most {_MOST_PARTS:,} parts.")
    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise unreadable(_DAMAGED) from None
    if sum(part.file_size for part in parts) > limits.MOST_UNPACKED_BYTES:
        most = limits.MOST_UNPACKED_BYTES // limits.MEGABYTE
        raise too_large(f"A workbook can unpack to at most {most} MB.")
    if not any(part.filename.lower().endswith("workbook.xml") for part in parts):
        raise unreadable("This archive is not an XLSX workbook. Save the sheet as XLSX or CSV.")
