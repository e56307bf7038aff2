"""A sheet's dates. Their order and their year are settled for all of them, not cell by cell."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

from scorekeeper.common.refusal import Refusal
from scorekeeper.common.words import quoted, series
from scorekeeper.sheets.reading.cells import as_number, check_no_error, is_ditto
from scorekeeper.sheets.reading.dates import (
    NO_YEAR,
    Period,
    WrittenDate,
    WrittenTime,
    as_date,
    as_day,
    as_month,
    as_period,
    as_time,
    heading_period,
    named_zone,
    spelled,
)
from scorekeeper.sheets.reading.errors import Column, ambiguous, invalid
from scorekeeper.sheets.reading.options import DATE_ORDERS, find_zone
from scorekeeper.sheets.reading.readers.reading import Reading
from scorekeeper.sheets.reading.rows import Row

_NOON = time(12)  # a day without a time is kept as noon, which is the same day in nearby zones
_ORDER_WORDS = {"dmy": "day, month, year", "mdy": "month, day, year", "ymd": "year, month, day"}
_TITLE_YEAR = re.compile(r"(?<![\d/.-])((?:19|20)\d\d)(\s?[-/\u2013]\s?(?:19|20)?\d\d)?(?![\d/-])")
_FOUNDED = re.compile(r"\b(?:est|estd|established|since|founded)\W{1,3}(?:in )?\d{4}", re.I)
_SAMPLE_ROWS = 400
_HALF_A_YEAR = 183


class Moment(NamedTuple):
    played_at: datetime | None
    # For fingerprints: the day as written, which no `time_zone` changes; and then the day that
    # release 0.1.0 found, if that is another. It read only a column that was headed as a date.
    days: tuple[str, ...]


class DateReader:
    """Reads dates in the order of the rows, so that an empty one can repeat the one above."""

    def __init__(self, reading: Reading) -> None:
        self._reading, self._warnings, description = reading, reading.warnings, reading.description
        self.column = description.column("date", "day")
        self._clock, self._year, self._month, self._zone_column = map(
            description.column, ("time", "year", "month", "time zone")
        )
        self._is_in_parts = not description.column("date")
        self._new_date = next(iter(description.columns("date")[1:]), None)
        is_utc = self.column and re.search(r"\b(?:utc|gmt)\b", self.column.heading, re.I)
        self._zone = None if is_utc else find_zone(reading.options.time_zone or "")
        first = reading.grid.first_rows(_SAMPLE_ROWS, description.header.number + 1)
        self._has_six_digits = any(re.fullmatch(r"\d{6}", row(self.column)) for row in first)
        has_dates = self.column or description.games_in_row > 1
        self.order = reading.options.date_order or (self._only_order() if has_dates else None)
        self._last: tuple[date, WrittenTime | None] | None = None
        self._yearless: date | None = None  # the last date that had no year, with the one it got
        self._direction = 0  # 1 or -1 if such dates run forward or back over a new year
        self._headed_year: int | None = (
            None  # the last that a heading gave; the dates go on from it
        )
        self._old_day = ""
        others = self._clock, self._year, self._month, self._zone_column, description.headed_date
        self._other_columns = [column for column in others if column and column != self.column]
        self._other_columns += description.columns("date")[1:]
        # The cells of the row before and their moment, unless they called for a warning.
        self._repeatable: tuple[tuple[str, ...], Moment] | None = None
        self._soon = datetime.now(UTC) + timedelta(days=2)
        self._is_typed = self._is_swappable = self._is_converted_rightly = False
        for row in () if self.column else description.titles:
            # Over several weeks' games, a date in passing is more likely that of the last update.
            written = as_date(row.filled[0]) if len(row.filled) == 1 else None
            if not description.column("week") or (written and not self._is_unsettled(written)):
                self.passes(row)

    @property
    def has_dates(self) -> bool:
        return bool(self.column or self._last)

    def passes(self, row: Row) -> bool:
        """Say whether a row that is no game has a date. If so, that heads the games below."""
        if period := heading_period(row.filled):
            self._repeatable = None
            if not period.year or not period.month or (self._is_in_parts and self.column):
                return bool(self.column)
        if self._is_in_parts and self.column and _is_like_month(text := _heading_in(row)):
            cause = f'{quoted(text)} is no month that we know. Write it like "March 2025".'
            raise invalid(cause, row.number)
        written = as_date(text := self._text(row) or _heading_in(row))
        if not written or (self.column and not self._text(row) and self._is_unsettled(written)):
            return False
        if not (self.column or self.order) and len(set(written.days.values())) > 1:
            self.order = self._only_order()
        self._last, self._repeatable = (self._day(written, text, row), written.time), None
        return True

    def read(self, row: Row, text: str = "") -> Moment:
        """Return when the row's game was played. `text` is a date that stands in for its own."""
        cells = (
            text or (self._text(row) if self._is_in_parts else row(self.column)),
            *map(row, self._other_columns),
        )
        if self._repeatable and self._repeatable[0] == cells:
            return self._repeatable[1]
        check_no_error(row, self.column)
        written = None
        if text := text or self._text(row):
            if (written := as_date(text)) is None:
                cause = (
                    f"{quoted(text)} is not a date. Write it like 2025-03-04, or empty the cell. "
                    "If the row is no game, delete it."
                )
                raise invalid(cause, row.number, self.column)
            self._last = self._day(written, text, row), written.time
            self._note_spelling(written, self._last[0])
        elif self._last:
            warning = "A game without a date was given the date above it."
            self._warnings.add("date_repeated", warning, row.number)
        elif self.column:
            self._warnings.add("no_dates", "A game without a date is dated today.", row.number)
        else:
            self._warnings.add("no_dates", "The file has no dates, so its games are dated today.")
        played_at, day = self._moment(row, *self._last) if self._last else (None, "")
        old_day = self._day_in_first_release(row, day)
        moment = Moment(played_at, (day,) if old_day == day else (day, old_day))
        if self._is_in_parts and self.column and not self._month and day:
            # A stored fingerprint may date a game under a month's heading as its first day.
            moment = Moment(played_at, (day, f"{day[:8]}01", *moment.days[1:]))
        is_plain = written and not written.is_partial and not _is_unclear_time(row(self._clock))
        self._repeatable = (cells, moment) if is_plain else None
        return moment

    def above(self, column: Column | None) -> str:
        """Return the date that heads one of a row's several games, or that spans it above."""
        description = self._reading.description
        if not column or description.games_in_row < 2:
            return ""
        spanning = (filter(None, row.cells[column.position :: -1]) for row in description.titles)
        texts = (column.heading, *(next(cells, "") for cells in spanning if not self.column))
        return next((text for text in texts if as_date(text) and not text.isdecimal()), "")

    def warn_if_future(self, moment: Moment, row: Row) -> None:
        if moment.played_at and moment.played_at > self._soon:
            warning = f"A game has a result, but a date still to come: {spelled(moment.played_at)}."
            self._warnings.add("future_dates", warning, row.number)

    def finish(self) -> None:
        """Warn if a spreadsheet set to the other order may have misread 3/4, and left 13/4 be."""
        if self._is_typed and self._is_swappable and not self._is_converted_rightly:
            warning = (
                "Some dates are text and others are dates, none of those after the 12th. "
                "The spreadsheet may have swapped their day and month: check them."
            )
            self._warnings.add("mixed_dates", warning)

    def _text(self, row: Row) -> str:
        text = row(self._new_date) or row(self.column)
        if not self.column and (year := row(self._year)).isdecimal():
            return f"{year}-{as_month(row(self._month)) or '??'}-??"
        if is_ditto(text):
            return ""
        if self._has_six_digits and len(text) == 5 and text.isdecimal():
            return f"0{text}"  # a spreadsheet drops the zero of 031425
        if self._is_in_parts and (day := as_day(text)) and (month := self._period(row).month):
            return f"{month}月{day}"  # a spelling in which the month is first
        return text

    def _period(self, row: Row) -> Period:
        """Return the month and the year that were last named, in this row or above it."""
        starts, periods = self._periods
        return periods[bisect_right(starts, row.number) - 1]

    @cached_property
    def _periods(self) -> tuple[list[int], list[Period]]:
        """Return the rows at which the month or the year changes, and what it changes to."""
        starts, periods = [0], [Period()]
        header = self._reading.description.header
        for row in self._reading.grid.rows():
            period, is_title = heading_period(row.filled), row.number <= header.number
            if not (period or is_title) and (text := row(self._month)):
                period = as_period(text) or Period(None, as_month(text))
            if not period or (is_title and not period.month):  # a title's year may be overruled
                continue
            if (period := Period(period.year or periods[-1].year, period.month)) != periods[-1]:
                starts.append(row.number)
                periods.append(period)
        return starts, periods

    def _is_unsettled(self, written: WrittenDate) -> bool:
        return not written.has_year or (len(set(written.days.values())) > 1 and not self.order)

    def _day(self, written: WrittenDate, text: str, row: Row) -> date:
        days = written.days
        if not self.order and len(set(days.values())) > 1 and not self.column:
            raise _ask_order(text, days, list(days), row, None)  # a date in a column's heading
        if not (day := days.get("") or days.get(self.order or next(iter(days)))):
            cause = (
                f"{quoted(text)} is not {_ORDER_WORDS[self.order or '']}, as the other dates are."
            )
            raise invalid(cause, row.number, self.column)
        if written.is_partial:
            warning = f"A date such as {quoted(text)} is partly unknown, and became {spelled(day)}."
            self._warnings.add("date_partly_unknown", warning, row.number)
        return (
            day
            if written.has_year
            else self._with_year(day, spelled(day) if self._is_in_parts else text, row)
        )

    def _with_year(self, day: date, text: str, row: Row) -> date:
        year = as_number(row(self._year))
        year = year + 2000 if year and year < 100 else year
        if year is None and not self._yearless:
            self._find_direction()
        if year is None and (period := self._period(row)).month in (None, day.month):
            year = period.year if period.year != self._headed_year else None
            self._headed_year = period.year
        if year is None and self._yearless:
            step = (day - self._yearless.replace(year=NO_YEAR)).days
            year = self._yearless.year + self._direction * (step * self._direction < -_HALF_A_YEAR)
            if year != self._yearless.year:
                warning = f"The dates run over a new year, so {quoted(text)} was put in {year}."
                self._warnings.add("year_changed", warning, row.number, "year")
        elif year is None:
            year = self._first_year(text, row)
        found = as_date(f"{year}-{day.month}-{day.day}")
        if not (found and "" in found.days):
            raise invalid(f"There is no {spelled(day)} in {year}.", row.number, self.column)
        self._yearless = found.days[""]
        return self._yearless

    def _find_direction(self) -> None:
        dates = [written for _, _, written in self._written_dates()]
        days = [w.days.get("") or w.days.get(self.order or "dmy") for w in dates if not w.has_year]
        steps = [(after - before).days for before, after in pairwise(filter(None, days))]
        for direction in (1, -1):
            turns = [step * direction for step in steps if step * direction < -7]
            if len(turns) == 1 and turns[0] < -_HALF_A_YEAR:
                is_short = sum(step * direction % 366 for step in steps if abs(step) > 7) < 366
                self._direction = self._direction or direction * is_short

    def _first_year(self, text: str, row: Row) -> int:
        """Return the year of the first date that has none: as given, or else as a title says."""
        if self._reading.options.year:
            return self._reading.options.year
        dates = [written for _, _, written in self._written_dates()]
        titles = [cell for title in self._reading.description.titles for cell in title.cells]
        title = " | ".join([*titles, self._reading.grid.sheet or ""])
        named = _TITLE_YEAR.findall(_FOUNDED.sub("", title))
        others = {
            day.year for written in dates if written.has_year for day in written.days.values()
        }
        years = {int(year) for year, _ in named} | others
        if len(years) == 1 and named and bool(named[0][1]) == bool(self._direction):
            year = years.pop() + (self._direction < 0)
            warning = f"A date such as {quoted(text)} has no year, so the title's {year} was used."
            self._warnings.add("year_from_title", warning, row.number, "year")
            return year
        today = datetime.now(UTC).year
        choices = dict.fromkeys(
            map(
                str,
                [*sorted(years)[:3], *(int(y) + 1 for y, end in named if end), today, today - 1],
            )
        )
        raise ambiguous(f"{quoted(text)} has no year.", "year", choices, row.number, self.column)

    def _moment(self, row: Row, day: date, written: WrittenTime | None) -> tuple[datetime, str]:
        if text := row(self._clock):
            if _is_unclear_time(text):
                warning = f"A time such as {quoted(text)} was not understood; the date was kept."
                self._warnings.add("time_ignored", warning, row.number)
            written = as_time(text) or written
        clock, name = written or (_NOON, "")
        if clock.tzinfo:
            moment = datetime.combine(day, clock)
            return moment, moment.astimezone(UTC).date().isoformat()
        moment = datetime.combine(day, clock, self._zone or UTC)
        if name := name or row(self._zone_column):
            moment = moment.replace(tzinfo=self._zone_called(name, moment, row))
        return moment, day.isoformat()

    def _zone_called(self, name: str, moment: datetime, row: Row) -> tzinfo:
        if zone := named_zone(name[:50], moment) or self._zone:
            return zone
        cause = (
            f"{quoted(name)} is no time zone that we know. Give one like time_zone=Asia/Kolkata."
        )
        raise ambiguous(cause, "time_zone", (), row.number, self.column)

    def _day_in_first_release(self, row: Row, day: str) -> str:
        column = self._reading.description.headed_date
        if column and column == self.column and not self._new_date:
            return day
        if written := as_date(row(column)):
            days = written.days
            self._old_day = (days.get(self.order or "") or list(days.values())[-1]).isoformat()
        return self._old_day

    def _note_spelling(self, written: WrittenDate, day: date) -> None:
        if "" not in written.days:
            self._is_typed = True
        elif day.day > 12:
            self._is_converted_rightly = True
        elif day.day != day.month:
            self._is_swappable = True

    def _written_dates(self) -> Iterator[tuple[Row, str, WrittenDate]]:
        """Yield the date of each row, unless the row above has the same."""
        description, rows = self._reading.description, self._reading.grid.rows()
        if self.column:
            rows = description.below_header(rows)
        elif description.games_in_row > 1:  # each game's date is above its columns
            for row in (*description.titles, description.header):
                dates = ((text, as_date(text)) for text in row.filled if not text.isdecimal())
                yield from ((row, text, written) for text, written in dates if written)
        with suppress(Refusal):  # which is met again when the rows are read
            for text, same in groupby(rows, self._text if self.column else _heading_in):
                if written := as_date(text):
                    yield next(same), text, written

    def _only_order(self) -> str | None:
        """Return the one order that fits all the dates; None if every order says the same."""
        possible = set(DATE_ORDERS)
        doubtful: list[tuple[Row, str, dict[str, date]]] = []
        for row, text, written in self._written_dates():
            days = written.days
            if "ymd" in days and len(days) > 1 and re.search("[/.]", text):
                days = {order: day for order, day in days.items() if order != "ymd"}
                warning = f"In a date such as {quoted(text)}, the year was taken to come last."
                self._warnings.add("short_years", warning, parameter="date_order")
            if possible.isdisjoint(days):
                continue
            possible &= days.keys()
            if len(possible) == 1:
                return possible.pop()
            if len(doubtful) < 400 and len({days[order] for order in possible}) > 1:
                doubtful.append((row, text, days))
        orders = [order for order in DATE_ORDERS if order in possible]
        for row, text, days in doubtful:
            if len({days[order] for order in orders}) > 1:
                raise _ask_order(text, days, orders, row, self.column)
        return orders[0] if len(orders) < len(DATE_ORDERS) else None


def _is_like_month(text: str) -> bool:
    found = re.fullmatch(r"([^\W\d]{3})[^\W\d]*( \d{4})?", text)
    return bool(found and (found[2] or as_month(found[1])))


def _heading_in(row: Row) -> str:
    """Return the text of a row that may only head others, as "Week 2, 2025-03-21" does."""
    filled = row.filled
    if dated := [cell for label, cell in pairwise(filled) if label.casefold() == "date:"]:
        return dated[0]
    return (
        ": ".join(c.rstrip(":") for c in filled)
        if len(filled) < 3 and not filled[0].isdecimal()
        else ""
    )


def _is_unclear_time(text: str) -> bool:
    return bool(text) and as_time(text) is None and not re.fullmatch(r"0?0:00(?::00)?", text)


def _ask_order(
    text: str, days: dict[str, date], orders: list[str], row: Row, column: Column | None
) -> Refusal:
    if text.isdecimal():  # those who write six digits mostly put the year first
        orders = sorted(orders, key=lambda order: order != "ymd")
    readings = series(dict.fromkeys(spelled(days[order]) for order in orders), "or")
    cause = f"{quoted(text)} could be {readings}, and no other date tells."
    return ambiguous(cause, "date_order", orders, row.number, column)
