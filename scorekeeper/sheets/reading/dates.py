"""Dates. Whether day or month comes first is settled for the whole column, never cell by cell."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone
from functools import lru_cache

from scorekeeper.game.details import YEARS
from scorekeeper.rules.words import quoted, series
from scorekeeper.sheets.reading.cells import plain
from scorekeeper.sheets.reading.options import DATE_ORDERS
from scorekeeper.sheets.reading.remarks import Column, Warnings, ambiguous, invalid
from scorekeeper.sheets.reading.rows import Row
from scorekeeper.sheets.reading.table import Table

# A day without a time is kept as noon, which is the same day in nearly every time zone.
NOON = time(12, tzinfo=UTC)
_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_ORDER_WORDS = {"dmy": "day, month, year", "mdy": "month, day, year", "ymd": "year, month, day"}
_CLOCK = re.compile(
    r"(?:^|t|\s)(?P<h>\d{1,2})(?=:|\s?[ap]\.?m)(?::(?P<m>\d\d)(?::(?P<s>\d\d)(?:[.,]\d+)?)?)?"
    r"\s?(?:(?P<half>[ap])\.?m\.?)?\s?(?P<utc>z|utc|gmt)?(?:(?P<zh>[+-]\d\d):?(?P<zm>\d\d)?)?$"
)
_NOISE = re.compile(
    r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(?:st|nd|rd|th)\b|\b(?:of|at)\b"
)
_SERIAL = re.compile(r"([2-7]\d{4})(?:[.,](\d+))?")
_SERIAL_ZERO = datetime(1899, 12, 30, tzinfo=UTC)
_LONGEST = 60
_LAST_SHORT_YEAR = 68  # as in POSIX: 69 is 1969

Readings = dict[str, datetime]  # by order; under "" where the order does not matter


class Calendar:
    """Reads a table's dates in row order, so that an empty one can repeat the one above."""

    def __init__(self, table: Table, order: str | None, warnings: Warnings) -> None:
        self.column, self._clock = table.header.column("date"), table.header.column("time")
        self.order = order or (self.column and _only_order(table.rows(), self.column, warnings))
        self._warnings = warnings
        self._last: datetime | None = None
        if self.column is None:
            warnings.add("no_dates", "The file has no date column, so its games are dated today.")

    def is_date(self, row: Row) -> bool:
        return bool(readings(row(self.column)))

    def read(self, row: Row) -> datetime | None:
        if text := row(self.column):
            self._last = self._moment(text, row)
        elif self.column and self._last:
            remark = "A game without a date was given the date above it."
            self._warnings.add("date_repeated", remark, row.number)
        elif self.column:
            self._warnings.add("no_dates", "A game without a date is dated today.", row.number)
        if self._last and (clock := row(self._clock)):
            return self._at(self._last, clock, row)
        return self._last

    def _moment(self, text: str, row: Row) -> datetime:
        found = readings(text)
        if "" in found or (found and not self.order):
            return next(iter(found.values()))
        if self.order in found:
            return found[self.order]
        cause = f"{quoted(text)} is not a date. Write it with its year, like 2025-03-04."
        if found and self.order:
            cause = f"{quoted(text)} is not {_ORDER_WORDS[self.order]}, as the other dates are."
        raise invalid(cause, row.number, self.column)

    def _at(self, day: datetime, text: str, row: Row) -> datetime:
        found = _CLOCK.match(plain(text[:_LONGEST]).casefold())
        with suppress(ValueError):
            if found:
                return datetime.combine(day, _time(found))
        remark = f"A time such as {quoted(text)} was not understood, so only the date was kept."
        self._warnings.add("time_ignored", remark, row.number)
        return day


def _only_order(rows: Iterable[Row], column: Column, warnings: Warnings) -> str | None:
    """The one order that fits the dates. None where every order that fits says the same."""
    possible = set(DATE_ORDERS)
    doubtful: list[tuple[int, str, Readings]] = []
    for row in rows:
        found = readings(row(column))
        if "ymd" in found and len(found) > 1 and "-" not in row(column):
            found = {order: day for order, day in found.items() if order != "ymd"}
            remark = f"In a date such as {quoted(row(column))}, the year was taken to come last."
            warnings.add("short_years", remark, parameter="date_order")
        if possible.isdisjoint(found):
            continue
        possible &= found.keys()
        if len(possible) == 1:
            return possible.pop()
        if len(doubtful) < 400 and len({found[order] for order in possible}) > 1:
            doubtful.append((row.number, row(column), found))
    orders = [order for order in DATE_ORDERS if order in possible]
    for number, text, found in doubtful:
        if len(days := dict.fromkeys(spelled(found[order]) for order in orders)) > 1:
            cause = f"{quoted(text)} could be {series(days, 'or')}, and no other date tells."
            raise ambiguous(cause, "date_order", orders, number, column)
    return orders[0] if len(orders) < len(DATE_ORDERS) else None


def spelled(day: date) -> str:
    return f"{day.day} {_MONTHS[day.month - 1].title()} {day.year}"


def readings(text: str) -> Readings:
    return _readings(text) if 0 < len(text) <= _LONGEST else {}


@lru_cache(maxsize=1024)
def _readings(text: str) -> Readings:
    text = plain(text).casefold()
    if serial := _SERIAL.fullmatch(text):
        seconds = round(float(f"0.{serial[2] or 0}") * 86400) or 43200
        return {"": _SERIAL_ZERO + timedelta(int(serial[1]), seconds)}
    clock, found = _CLOCK.search(text), {}
    for order, (year, month, day) in _days(text[: clock.start()] if clock else text).items():
        with suppress(ValueError, OverflowError):
            if YEARS[0] <= year <= YEARS[1]:
                found[order] = datetime.combine(date(year, month, day), _time(clock))
    return found


def _time(clock: re.Match[str] | None) -> time:
    if clock is None:
        return NOON
    hour, minute, second = (int(clock[part] or 0) for part in "hms")
    if clock["half"] and hour <= 12:
        hour = hour % 12 + (12 if clock["half"] == "p" else 0)
    if not clock["zh"]:
        # Spreadsheets write a plain day as midnight.
        is_timed = hour or minute or second or clock["utc"]
        return time(hour, minute, second, tzinfo=UTC) if is_timed else NOON
    offset = timedelta(hours=int(clock["zh"]), minutes=int(clock["zh"][0] + (clock["zm"] or "0")))
    return time(hour, minute, second, tzinfo=timezone(offset))


def _days(text: str) -> dict[str, tuple[int, int, int]]:
    if compact := re.fullmatch(r"(\d{4})(\d\d)(\d\d)", text):
        text = "-".join(compact.groups())
    parts = re.findall(r"[^\s,./\-'年月日]+", _NOISE.sub(" ", text))
    months = [n for part in parts for n, name in enumerate(_MONTHS, 1) if _names(part, name)]
    numbers = [part for part in parts if part.isdecimal()]
    if len(parts) != 3 or len(numbers) + len(months) != 3 or len(months) > 1:
        return {}
    if months:
        day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
        return {"": (_year(year), months[0], int(day))}
    first, second, last = map(int, numbers)
    if len(numbers[0]) == 4:
        return {"": (first, second, last)}
    days = {"dmy": (_year(parts[2]), second, first), "mdy": (_year(parts[2]), first, second)}
    if len(parts[0]) == len(parts[1]) == len(parts[2]) == 2:
        days["ymd"] = (_year(parts[0]), second, last)
    return days


def _names(word: str, month: str) -> bool:
    return len(word) >= 3 and month.startswith(word)


def _year(digits: str) -> int:
    year = int(digits)
    return year + (2000 if year <= _LAST_SHORT_YEAR else 1900) if len(digits) == 2 else year
