"""Dates and times, as people type them."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone
from functools import lru_cache

from scorekeeper.game.setup import YEARS
from scorekeeper.sheets.reading.cells import plain

# A day without a time is kept as noon, which is the same day in nearly every time zone.
NOON = time(12, tzinfo=UTC)
_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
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


def as_time(text: str) -> time | None:
    found = _CLOCK.match(plain(text[:_LONGEST]).casefold())
    with suppress(ValueError):
        return _time(found) if found else None
    return None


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
