"""Reads a schedule, with a row for each game that is still to be played."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from scorekeeper.league.requests import TeamLine
from scorekeeper.league.roster import name_key
from scorekeeper.sheets.reading.cells import as_number, is_no_score
from scorekeeper.sheets.reading.description import side
from scorekeeper.sheets.reading.errors import invalid
from scorekeeper.sheets.reading.readers.date_column import DateReader
from scorekeeper.sheets.reading.readers.reading import Reading
from scorekeeper.sheets.reading.readers.side_scores import Lineup, SideReader
from scorekeeper.sheets.reading.rows import Row

_NUMBER = re.compile(r"\D{0,20}(\d{1,4})\D{0,20}")  # such as "3", "Week 3" or "Table 12"
# A note, or a side that is not known yet.
_NO_FIXTURE = re.compile(
    r"\b(?:no (?:games?|play|match)|tb[acd]|\d(?:st|nd|rd|th) (?:place|seed)"
    r"|(?:winn|los)er (?:of|\w*\d))",
    re.IGNORECASE,
)


class FixtureLine(NamedTuple):
    row: int
    sides: list[TeamLine]  # only one, for a bye
    round: int | None
    table: int | None
    starts_at: datetime | None


class ScheduleReader:
    def __init__(self, reading: Reading) -> None:
        self._reading, description = reading, reading.description
        self.dates, self._sides = DateReader(reading), SideReader(reading)
        self._round = description.column("round") or description.column("week")
        self._table, self._both = description.column("table"), description.columns("both sides")
        self._owners = description.sides or [side(1), side(2)]
        # A team's row may have its opponent in each round. Then the opponent's row has it too.
        self._opponents = description.columns("team", owner=side(2))
        self._opponents *= len(self._opponents) > 1
        self._seen: set[tuple[int, frozenset[str]]] = set()

    def fixtures(self) -> Iterator[FixtureLine]:
        number = None  # of the round: an empty cell repeats the one above, and a title sets it
        for row in self._reading.rows():
            with self._reading.faults:
                named = [column for column in self._sides.name_columns if row(column)]
                if named and (len(row.filled) > 1 or (self._both and not _number(row.filled[0]))):
                    number = _number(row(self._round)) or number
                    games = [at for at, c in enumerate(self._both or self._opponents) if row(c)]
                    for game in games or [0]:
                        yield from self._fixture(row, number, game)
                elif self.dates.passes(row):
                    self._reading.pass_over(row, "heading")
                elif len(row.filled) == 1 and _number(row.filled[0]):
                    self._reading.fates[row.number], number = "heading", _number(row.filled[0])
                else:
                    self._reading.pass_over(row)

    def _fixture(self, row: Row, number: int | None, game: int) -> Iterator[FixtureLine]:
        if any(
            _NO_FIXTURE.search(row(c)) for o in self._owners for c in self._sides.columns(o, game)
        ):
            self._reading.pass_over(row)
            return
        sides = [self._sides.side(row, owner, game).who for owner in self._owners]
        sides = [each for each in sides if name_key(each.label) != "bye"]
        if not sides:
            raise invalid("This row names nobody.", row.number)
        if self._opponents:
            yield from self._against(row, sides, game)
            return
        is_open = row(self.dates.column) and is_no_score(row(self.dates.column))  # such as "TBD"
        starts_at = self.dates.read(row).played_at if self.dates.has_dates and not is_open else None
        self._reading.fates[row.number] = "fixture"
        lines = [TeamLine(each.team, each.players) for each in sides]
        table = _number(self._both[game].heading if self._both[1:] else row(self._table))
        yield FixtureLine(row.number, lines, number, table, starts_at)

    def _against(self, row: Row, sides: list[Lineup], game: int) -> Iterator[FixtureLine]:
        """Yield a team's fixture in the round of one column, unless its opponent's row had it."""
        self._reading.fates[row.number] = "fixture"
        if (key := (game, frozenset(name_key(each.label) for each in sides))) not in self._seen:
            self._seen.add(key)
            column = self._opponents[game]
            day = self.dates.above(column)
            starts_at = self.dates.read(row, day).played_at if day else None
            number = game + 1 if day else _number(column.heading) or game + 1
            lines = [TeamLine(each.team, each.players) for each in sides]
            yield FixtureLine(row.number, lines, number, None, starts_at)


def _number(text: str) -> int | None:
    found = _NUMBER.fullmatch(text)
    return int(found[1]) if found else as_number(text)
