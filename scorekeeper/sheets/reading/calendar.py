"""A column of dates. Whether day or month is first is settled for all of it, not cell by cell."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from scorekeeper.common.words import quoted, series
from scorekeeper.sheets.reading.dates import Readings, as_time, readings, spelled
from scorekeeper.sheets.reading.options import DATE_ORDERS
from scorekeeper.sheets.reading.remarks import Column, Warnings, ambiguous, invalid
from scorekeeper.sheets.reading.rows import Row
from scorekeeper.sheets.reading.table import Table

_ORDER_WORDS = {"dmy": "day, month, year", "mdy": "month, day, year", "ymd": "year, month, day"}


class Calendar:
    """Reads a table's dates in row order, so that an empty one can repeat the one above."""

    def __init__(self, table: Table, order: str | None, warnings: Warnings) -> None:
        self.column, self._clock = table.header.column("date"), table.header.column("time")
        self.order = order or (self.column and _only_order(table.rows(), self.column, warnings))
        self._warnings = warnings
        self._last: datetime | None = None
        self._soon = datetime.now(UTC) + timedelta(days=2)
        self._typed = self._swappable = self._converted_rightly = False
        if self.column is None:
            warnings.add("no_dates", "The file has no date column, so its games are dated today.")

    def passes(self, row: Row) -> bool:
        """Whether a row that is no game has a date. If so, that heads the games below."""
        if is_dated := bool(readings(text := row(self.column))):
            self._last = self._moment(text, row)
        return is_dated

    def read(self, row: Row) -> datetime | None:
        if text := row(self.column):
            self._last = self._moment(text, row)
            self._remark_on(self._last, text, row)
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
        if readings(f"{text} 2024"):
            cause += " A CSV file holds only what its cells showed; the XLSX may have the year."
        if found and self.order:
            cause = f"{quoted(text)} is not {_ORDER_WORDS[self.order]}, as the other dates are."
        raise invalid(cause, row.number, self.column)

    def _remark_on(self, day: datetime, text: str, row: Row) -> None:
        if day > self._soon:
            remark = f"A game has a result, but a date still to come, such as {quoted(text)}."
            self._warnings.add("future_dates", remark, row.number)
        if "" not in readings(text):
            self._typed = True
        elif day.day > 12:
            self._converted_rightly = True
        elif day.day != day.month:
            self._swappable = True

    def finish(self) -> None:
        """A spreadsheet set to the other order turns 3/4 into a wrong date, and leaves 13/4 be."""
        if self._typed and self._swappable and not self._converted_rightly:
            remark = (
                "Some dates are text and others are dates, none of those after the 12th. "
                "The spreadsheet may have swapped their day and month: check them."
            )
            self._warnings.add("mixed_dates", remark)

    def _at(self, day: datetime, text: str, row: Row) -> datetime:
        if clock := as_time(text):
            return datetime.combine(day, clock)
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
