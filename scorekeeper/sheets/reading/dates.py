"""One date or time, as people type it."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import lru_cache
from typing import NamedTuple

from scorekeeper.game.setup import YEARS
from scorekeeper.sheets.reading.cells import folded, plain
from scorekeeper.sheets.reading.options import find_zone

NO_YEAR = 4  # stands in for a year that was not written. It is a leap year, so 29 February fits
# In English, Spanish, French, German, Portuguese, Italian and Dutch, without accents.
_MONTHS = (
    "january enero janvier januar janeiro gennaio januari janner",
    "february febrero fevrier februar fevereiro febbraio februari",
    "march marzo mars marz maerz mrz marco maart mrt",
    "april abril avril aprile",
    "may mayo mai maio maggio mei",
    "june junio juin juni junho giugno",
    "july julio juillet juli julho luglio",
    "august agosto aout augustus",
    "september septiembre septembre setembro settembre",
    "october octubre octobre oktober outubro ottobre",
    "november noviembre novembre novembro",
    "december diciembre decembre dezember dezembro dicembre",
)
_MONTH_BY_START = {
    name[:length]: number
    for number, names in enumerate(_MONTHS, 1)
    for name in names.split()
    for length in range(3, len(name) + 1)
    if name[:length] != "jui"
}
_ZONE_HOURS = {
    name: hours
    for hours, names in (
        *((-10, "hst"), (-9, "akst"), (-8, "pst akdt"), (-7, "mst pdt"), (-6, "cst mdt")),
        *((-5, "est cdt"), (-4, "ast edt"), (-3.5, "nst"), (-3, "adt brt"), (-2.5, "ndt")),
        *((0, "wet"), (1, "west bst cet mez"), (2, "cest mesz eet sast"), (3, "eest msk")),
        *((8, "sgt hkt awst"), (9, "jst kst"), (9.5, "acst"), (10, "aest"), (10.5, "acdt")),
        *((11, "aedt"), (12, "nzst"), (13, "nzdt")),
    )
    for name in names.split()
}
_ZONE_NAMES = {
    **dict.fromkeys(("et", "eastern"), "America/New_York"),
    **dict.fromkeys(("ct", "central"), "America/Chicago"),
    **dict.fromkeys(("mt", "mountain"), "America/Denver"),
    **dict.fromkeys(("pt", "pacific"), "America/Los_Angeles"),
}
_CLOCK = re.compile(
    r"(?:^|t|\s)(?P<h>\d{1,2})(?=[:h]|\s?[ap]\.?\s?m|\.\d\d\s?[ap]m)"
    r"(?:[:h.](?P<m>\d\d)?(?::(?P<s>\d\d)(?:[.,]\d+)?)?)?\s?(?:(?P<half>[ap])\.?\s?m\b\.?|uhr)?"
    r"\s?(?P<utc>z|utc|gmt)?\s?(?:(?P<zh>[+-]\d\d?):?(?P<zm>\d\d)?)?"
    r"\s?(?:[(\[]?(?P<zone>[a-z][a-z_/ ]{1,40})[)\]]?)?$",
    re.IGNORECASE,
)
_WEEKDAY = (
    r"(?:mon|tue|wed|thu|fri|sat|sun|lun|mie|mer|jue|jeu|gio|vie|ven|sab|sam|dom|dim)[a-z]*"
    r"|mar(?:tes|di|tedi)|[a-z]+(?:tag|dag|woch|-feira)|(?:mo|di|mi|do|fr|sa|so)\b"
)
_WHOLE_WEEKDAY = re.compile(
    r"(?:mon|tue|wed|thu|fri|sat|sun)(?:[a-z]{0,3}day|s|rs)?\.?|[a-z]{3,7}(?:tag|dag|-feira|edi)"
    r"|mittwoch|lunes|martes|miercoles|jueves|viernes|sabado|domingo|lundi|mardi|jeudi|dimanche"
)
_NOISE = re.compile(
    rf"^(?:{_WEEKDAY})|\((?:{_WEEKDAY})\)|(?<=\d)(?:st|nd|rd|th|er|o)\b|\b(?:of|at|the|del?|le|um)\b"
)
_PART = re.compile(r"[^\s,./\-'年月日년월일]+")
_MONTH_WITHIN = re.compile(r"(?<=\d)([a-z]{3})(?=\d)")  # as in 14Mar25
_UNKNOWN_PARTS = re.compile(r"(\d{4})[-/.](\d\d?|[?x]{1,2})[-/.](?:[?x]{1,2}|00)")
_MONTH_AND_YEAR = re.compile(r"([^\W\d]+)\W{1,2}(\d{4})")
_MONTH_OR_YEAR = re.compile(r"([^\W\d]+)?\W{0,3}((?:19|20)\d\d)?:?")
_LABELLED = re.compile(  # "Week 2: 21 March 2025"
    r"(?:[^\W\d]+ #?\d{1,3}|(?:.+ )?(?:night|evening|tournament)|date)"
    r" ?[-:,(] ?(\d\d?/\d\d?|\d\d?[/.]\d\d?[/.]\d\d|.*[a-z].*?|.{8,}?)\)?",
    re.IGNORECASE,
)
_SERIAL = re.compile(r"([2-7]\d{4})(?:[.,](\d+))?")
_UNIX_TIME = re.compile(r"1\d{9}(?:\d{3})?")  # in seconds or milliseconds, from 2001 to 2033
_SERIAL_ZERO = date(1899, 12, 30)
_QUOTES = "\"'=#\u2018\u2019\u201c\u201d "
_MAX_LENGTH = 80
_LAST_SHORT_YEAR = 68  # as in POSIX: 69 is 1969


class WrittenTime(NamedTuple):
    clock: time  # with a zone, if one was written in figures
    zone_name: str = ""


class WrittenDate(NamedTuple):
    days: dict[str, date]  # by the order of day, month and year; under "" if that is plain
    time: WrittenTime | None = None
    is_partial: bool = False  # such as 2024-??-??, which is read as its first day

    @property
    def has_year(self) -> bool:
        return next(iter(self.days.values())).year != NO_YEAR


class Period(NamedTuple):
    year: int | None = None
    month: int | None = None


def spelled(day: date) -> str:
    year = "" if day.year == NO_YEAR else f" {day.year}"
    return f"{day.day} {_MONTHS[day.month - 1].split()[0].title()}{year}"


def is_weekday(text: str) -> bool:
    return bool(_WHOLE_WEEKDAY.fullmatch(folded(text[:20])))


def as_month(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 3 else _MONTH_BY_START.get(folded(text))


def as_period(text: str) -> Period | None:
    """Read a month's name, a year, or both."""
    found = _MONTH_OR_YEAR.fullmatch(text) if len(text) < 20 else None
    month = as_month(found[1]) if found and found[1] else None
    if not found or not (month or (found[2] and not found[1])):
        return None
    return Period(int(found[2]) if found[2] else None, month)


def heading_period(filled: list[str]) -> Period | None:
    """Return the month or year that a row names: alone, or in full beside a remark."""
    period = as_period(filled[0]) if len(filled) < 3 else None
    return period if period and (len(filled) == 1 or all(period)) else None


def as_day(text: str) -> int | None:
    """Read a day of the month, such as "14", "14th" or "Fri 14"."""
    words = [word for word in _PART.findall(folded(text[:30])) if not is_weekday(word)]
    digits = _NOISE.sub("", words[0]) if len(words) == 1 else ""
    return int(digits) if digits.isdecimal() and 1 <= int(digits) <= 31 else None


def as_date(text: str) -> WrittenDate | None:
    return _as_date(text) if 0 < len(text) <= _MAX_LENGTH else None


def as_time(text: str) -> WrittenTime | None:
    """Read a cell that holds only a time. Midnight counts as no time, unless it has a zone."""
    found = _CLOCK.match(plain(text[:_MAX_LENGTH]).strip(_QUOTES))
    with suppress(ValueError):
        return _time(found) if found else None
    return None


def named_zone(name: str, moment: datetime) -> tzinfo | None:
    """Return the zone called `name`. If the zone of `moment` has that name, it is that one."""
    word = name.casefold().removesuffix(" time")
    if (moment.tzname() or "").casefold() == word:
        return moment.tzinfo
    if word in _ZONE_HOURS:
        return timezone(timedelta(hours=_ZONE_HOURS[word]))
    return find_zone(_ZONE_NAMES.get(word.split()[0], name))


@lru_cache(maxsize=1024)
def _as_date(text: str) -> WrittenDate | None:
    text = plain(text).strip(_QUOTES)
    with suppress(ValueError, OverflowError):
        if serial := _SERIAL.fullmatch(text):
            seconds = round(float(f"0.{serial[2] or 0}") * 86400)
            moment = datetime.combine(_SERIAL_ZERO, time()) + timedelta(int(serial[1]), seconds)
            return WrittenDate({"": moment.date()}, WrittenTime(moment.time()) if seconds else None)
        if _UNIX_TIME.fullmatch(text):
            moment = datetime.fromtimestamp(int(text[:10]), UTC)
            return WrittenDate({"": moment.date()}, WrittenTime(moment.timetz()))
        if part := _UNKNOWN_PARTS.fullmatch(text.casefold()):
            days = _valid({"": (int(part[1]), as_month(part[2]) or 1, 1)})
            return WrittenDate(days, None, True) if days else None
        if (part := _MONTH_AND_YEAR.fullmatch(text)) and (month := as_month(part[1])):
            days = _valid({"": (int(part[2]), month, 1)})
            return WrittenDate(days, None, True) if days else None
        clock = _CLOCK.search(text)
        days = _valid(_orders(folded(text[: clock.start()] if clock else text)))
        if days:
            return WrittenDate(days, _time(clock) if clock else None)
    labelled = _LABELLED.fullmatch(text)
    return _as_date(labelled[1]) if labelled else None


def _time(found: re.Match[str]) -> WrittenTime | None:
    hour, minute, second = (int(found[part] or 0) for part in "hms")
    if found["half"] and hour <= 12:
        hour = hour % 12 + (12 if found["half"] in "pP" else 0)
    if hours := found["zh"]:
        offset = timedelta(hours=int(hours), minutes=int(hours[0] + (found["zm"] or "0")))
        return WrittenTime(time(hour, minute, second, tzinfo=timezone(offset)))
    if found["utc"]:
        return WrittenTime(time(hour, minute, second, tzinfo=UTC))
    # Spreadsheets write a plain day as midnight.
    is_timed = hour or minute or second or found["zone"]
    return (
        WrittenTime(time(hour, minute, second), (found["zone"] or "").strip()) if is_timed else None
    )


def _orders(text: str) -> dict[str, tuple[int, int, int]]:
    """Return the year, month and day that each order would make of the text."""
    if re.fullmatch(r"(?:19|20)\d\d[01]\d[0-3]\d", text):
        text = f"{text[:4]}-{text[4:6]}-{text[6:]}"
    elif re.fullmatch(r"\d{6}|\d{8}", text):
        text = f"{text[:2]}-{text[2:4]}-{text[4:]}"
    parts = _PART.findall(_MONTH_WITHIN.sub(r" \1 ", _NOISE.sub(" ", text)))
    months = [_MONTH_BY_START[part] for part in parts if part in _MONTH_BY_START]
    numbers = [part for part in parts if part.isdecimal()]
    if len(parts) not in (2, 3) or len(numbers) + len(months) != len(parts) or len(months) > 1:
        return {}
    if months:
        day, *year = numbers[::-1] if len(numbers[0]) == 4 else numbers
        return {"": (_year(year), months[0], int(day))}
    first, second = map(int, numbers[:2])
    if len(numbers[0]) == 4:
        return {"": (first, second, int(numbers[2]))} if numbers[2:] else {}
    orders = {"dmy": (_year(parts[2:]), second, first), "mdy": (_year(parts[2:]), first, second)}
    if [len(part) for part in parts] == [2, 2, 2]:
        orders["ymd"] = (_year(parts[:1]), second, int(parts[2]))
    return {"": orders["mdy"]} if len(parts) == 2 and re.search("[月월]", text) else orders


def _year(written: list[str]) -> int:
    if not written:
        return NO_YEAR
    year = int(written[0])
    if len(written[0]) == 2:
        return year + (2000 if year <= _LAST_SHORT_YEAR else 1900)
    return 0 if year == NO_YEAR else year


def _valid(orders: dict[str, tuple[int, int, int]]) -> dict[str, date]:
    days = {}
    for order, (year, month, day) in orders.items():
        with suppress(ValueError, OverflowError):
            if year == NO_YEAR or YEARS[0] <= year <= YEARS[1]:
                days[order] = date(year, month, day)
    return days
