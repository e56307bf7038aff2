"""Opens an XLSX, ODS or XLS workbook, as the CSV text of each visible sheet.

The library lays a whole sheet out in memory without a break, and a small file can describe a vast
sheet. So it runs in `workbook_subprocess`, where it neither stalls nor bloats a server.
"""

import io
import subprocess
import sys
import zipfile

from msgspec import msgpack

from scorekeeper.common.refusal import Refusal
from scorekeeper.sheets.reading import limits
from scorekeeper.sheets.reading import workbook_subprocess as child
from scorekeeper.sheets.reading.errors import too_large, unreadable

_MAX_PARTS = 10_000
_DAMAGED = (
    "The workbook is damaged, cut short or locked with a password. "
    "Open it and save it again as XLSX or CSV."
)
_COMPLAINTS = {
    child.TOO_MANY_SHEETS: f"A workbook can have at most {limits.MAX_SHEETS} sheets.",
    child.TOO_MANY_ROWS: f"A file can have at most {limits.MAX_ROWS:,} rows.",
    child.TOO_MANY_COLUMNS: f"A sheet can have at most {limits.MAX_COLUMNS} columns.",
    child.TOO_MUCH_TEXT: (
        f"A workbook's cells can hold at most {limits.MAX_BYTES // limits.MEGABYTE} MB of text."
    ),
}
_VAST = (
    "The workbook's cells spread over too large an area to open. "
    "Copy the table to a new workbook, or save it as CSV."
)


def workbook_format(data: bytes) -> str | None:
    """Return "xlsx", "ods" or "xls", or None for a file that may be text."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        return child.XLS
    if data.startswith((b"%PDF", b"\x1f\x8b", b"\x89PNG", b"\xff\xd8\xff")):
        raise unreadable("This is neither a CSV file nor a workbook.")
    return _archive_format(data) if data.startswith((b"PK\x03\x04", b"PK\x05\x06")) else None


def read_workbook(data: bytes, file_format: str) -> dict[str, bytes]:
    """Return the CSV text of each visible sheet, by its name."""
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", child.__name__, file_format],
            input=data,
            capture_output=True,
            timeout=limits.MAX_WORKBOOK_SECONDS,
            env=child.environment(),
        )
    except subprocess.TimeoutExpired:
        raise too_large(_VAST) from None
    if done.returncode:
        raise _failure(done.returncode, done.stderr)
    return msgpack.decode(done.stdout, type=dict[str, bytes])


def _failure(status: int, complaint: bytes) -> Refusal | RuntimeError:
    if status in _COMPLAINTS:
        return too_large(_COMPLAINTS[status])
    if status == child.DAMAGED:
        return unreadable(_DAMAGED)
    if status == child.TOO_VAST or status < 0:  # or killed, at its limit of memory or time
        return too_large(_VAST)
    return RuntimeError(f"The workbook converter failed: {complaint[-500:]!r}")


def _archive_format(data: bytes) -> str:
    if data.count(b"PK\x01\x02") > _MAX_PARTS:
        raise too_large(f"A workbook can have at most {_MAX_PARTS:,} parts.")
    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise unreadable(_DAMAGED) from None
    if sum(part.file_size for part in parts) > limits.MAX_UNPACKED_BYTES:
        most = limits.MAX_UNPACKED_BYTES // limits.MEGABYTE
        raise too_large(f"A workbook can unpack to at most {most} MB.")
    names = [part.filename.lower() for part in parts]
    if any(name.endswith("workbook.xml") for name in names):
        return child.XLSX
    if "content.xml" in names:
        return child.ODS
    raise unreadable("This archive is not an XLSX or ODS workbook. Save the sheet as XLSX or CSV.")
