"""The log: one JSON object a line, on standard error, and never a token."""

import logging
import os
import re
from contextlib import suppress
from datetime import UTC, datetime
from wsgiref.types import WSGIEnvironment

from msgspec import Struct, json

# The query is never logged. This is for a token that was put anywhere else by mistake.
_TOKEN = re.compile(rb"_[0-9a-f]{32}")


class Served(Struct):
    environ: WSGIEnvironment
    request_id: str
    status: str
    seconds: float  # until the headers were ready


def log_request(served: Served) -> None:
    environ = served.environ
    _write(
        {
            "time": datetime.now(UTC),
            "level": "info",
            "request_id": served.request_id,
            "method": environ["REQUEST_METHOD"],
            "path": environ.get("PATH_INFO", "")[:300],
            "status": int(served.status),
            "ms": round(served.seconds * 1000, 2),
            "address": environ.get("REMOTE_ADDR"),
        }
    )


class JsonLines(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        message = self.format(record).encode(errors="backslashreplace").decode()
        entry = {"time": datetime.now(UTC), "level": record.levelname.lower(), "message": message}
        if request_id := getattr(record, "request_id", None):
            entry["request_id"] = request_id
        _write(entry)


def _write(entry: dict[str, object]) -> None:
    # One write keeps the workers' lines apart. A full disk must not fail the request.
    with suppress(OSError):
        os.write(2, _TOKEN.sub(b"_REDACTED", json.encode(entry)) + b"\n")
