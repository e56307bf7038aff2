"""Measuring the bytes that a request writes, and keeping each address's total for the day."""

from collections.abc import Callable, Mapping, Sequence
from contextvars import ContextVar
from typing import Any

from sqlalchemy import Connection, Engine, event, select, text

from scorekeeper.store.tables import daily_usage

# If set, this is called with the size of each INSERT or UPDATE before it runs. It may raise.
METER: ContextVar[Callable[[int], None] | None] = ContextVar("meter", default=None)
_OTHER_VALUE_BYTES = 8
_ADD = text("""
    INSERT INTO daily_usage (day, address, bytes) VALUES (:day, :address, :size)
    ON CONFLICT (day, address) DO UPDATE SET bytes = daily_usage.bytes + excluded.bytes
""")


def measure(sql: str, values: Any) -> None:
    """Tell the current meter, if there is one, what this statement writes."""
    if METER.get() and sql.startswith(("INSERT", "UPDATE")):
        charge(values)


def charge(values: Any) -> None:
    """Tell the current meter, if there is one, that these values are about to be written."""
    if meter := METER.get():
        meter(_size(values))


def measure_statements(engine: Engine) -> None:
    """Have the engine measure every statement. A `Prepared` one measures itself."""

    def before(_connection: object, _cursor: object, sql: str, values: Any, *_: object) -> None:
        measure(sql, values)

    event.listen(engine, "before_cursor_execute", before)


def _size(value: Any) -> int:
    value = getattr(value, "obj", value)  # psycopg wraps bytes
    if isinstance(value, str):
        return len(value) if value.isascii() else len(value.encode(errors="replace"))
    if isinstance(value, bytes | memoryview):
        return len(value)
    if isinstance(value, Mapping):
        return sum(map(_size, value.values()))
    return sum(map(_size, value)) if isinstance(value, Sequence) else _OTHER_VALUE_BYTES


def bytes_written(connection: Connection, day: int, address: str) -> int:
    query = select(daily_usage.c.bytes).filter_by(day=day, address=address)
    return connection.scalar(query) or 0


def add_bytes_written(connection: Connection, day: int, address: str, size: int) -> None:
    connection.execute(_ADD, {"day": day, "address": address, "size": size})


def forget_usage_before(connection: Connection, day: int) -> None:
    connection.execute(daily_usage.delete().where(daily_usage.c.day < day))
