"""One pass over a sheet's rows: what the readers share, and what they find."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from scorekeeper.common.pacing import paced
from scorekeeper.common.words import quoted
from scorekeeper.league.requests import LeagueGameRequest
from scorekeeper.league.roster import Roster
from scorekeeper.league.settings import LeagueSettings
from scorekeeper.sheets.reading.cells import as_number
from scorekeeper.sheets.reading.description import NAME_FIELDS, Description
from scorekeeper.sheets.reading.duplicates import Identity
from scorekeeper.sheets.reading.errors import Column, Faults, Warnings, invalid
from scorekeeper.sheets.reading.grid import Grid, is_ruler
from scorekeeper.sheets.reading.options import (
    FATES,
    HALF_GAMES,
    RUNNING_TOTALS,
    SEASON_TOTALS,
    Options,
)
from scorekeeper.sheets.reading.rows import Row
from scorekeeper.sheets.reading.sums import has_summary_label, with_added_lines


class Found(NamedTuple):
    """A game, as a reader found it."""

    row: int  # its first
    request: LeagueGameRequest
    identities: Sequence[Identity]  # as it is read now, and then as an earlier release read it
    sides: Sequence[str]  # their names, for showing
    totals: Sequence[int | None]
    winner: int | None
    row_id: str = ""
    details: str = ""  # cells that decide it, but are no part of its identity
    undated: Identity | None = None  # as a file without dates would have had it


class Fates:
    """The fate of every row that holds something, in a byte each."""

    def __init__(self) -> None:
        self._codes = bytearray()

    def __setitem__(self, row: int, fate: str) -> None:
        if row >= len(self._codes):
            self._codes += bytes(row + 1000 - len(self._codes))
        self._codes[row] = FATES.index(fate) + 1

    def get(self, row: int) -> str | None:
        return FATES[self._codes[row] - 1] if row < len(self._codes) and self._codes[row] else None

    def runs(self) -> Iterator[tuple[str, int, int, int]]:
        """Yield each run of rows with one fate: the fate, the first row, the last, and how many."""
        rows = ((number, code) for number, code in paced(enumerate(self._codes)) if code)
        for code, run in groupby(rows, key=lambda row: row[1]):
            numbers = [number for number, _ in run]
            yield FATES[code - 1], numbers[0], numbers[-1], len(numbers)


def adds_partners(row: Row, upper: Row, names: list[Column]) -> bool:
    """Say whether a row has other names than the one above it, and nothing else that is new."""
    new = {at for at, cell in enumerate(row.cells) if cell not in ("", upper(Column(at)))}
    return bool(new) and new <= {column.position for column in names if upper(column)}


@dataclass
class Reading:
    grid: Grid
    description: Description
    options: Options
    target: int  # the score that ends a game, by the league's rules
    settings: LeagueSettings = field(default_factory=LeagueSettings)
    warnings: Warnings = field(default_factory=Warnings)
    roster: Callable[[], Roster] = Roster  # the league's, which is loaded only if it is needed
    faults: Faults = field(default_factory=Faults)
    fates: Fates = field(default_factory=Fates)
    other_pads: Sequence[Column] = ()  # beside the one being read. Their rows are left to them

    def rows(self) -> Iterator[Row]:
        """Yield the rows below the header, each with all of its game's players and own scores."""
        if self.description.rows == HALF_GAMES:
            return self._with_partners(self._written_rows())
        if self.description.rows == SEASON_TOTALS:
            return self._less_earlier_totals(self._written_rows())
        if self.description.rows == RUNNING_TOTALS:
            return self._totals_alone(self._written_rows())
        return self._written_rows()

    def _totals_alone(self, rows: Iterator[Row]) -> Iterator[Row]:
        """Pass over each hand's points, where a pad has them above the new totals."""
        is_total = False
        for row, is_added in with_added_lines(rows, self.description):
            if is_added:
                self.fates[row.number] = "hand"
            elif is_total and has_summary_label(row, ()):  # it would be left out as a sum
                yield row.with_cells({Column(row.cells.index(row.filled[0])): ""})
            else:
                yield row
            is_total = is_added

    def _with_partners(self, rows: Iterator[Row]) -> Iterator[Row]:
        """Join each row of partners to the row above, as a second line in its cells of names."""
        names, upper = self.description.columns(*NAME_FIELDS), None
        for row in rows:
            if upper and adds_partners(row, upper, names):
                self.fates[row.number] = "game"
                new = (c for c in names if row(c) not in ("", upper(c)))
                yield upper.with_cells({c: f"{upper(c)}\n{row(c)}" for c in new})
                upper = None
            else:
                yield from [upper] if upper else ()
                upper = row
        yield from [upper] if upper else ()

    def _less_earlier_totals(self, rows: Iterator[Row]) -> Iterator[Row]:
        """Leave what each total grew by. Of several players, one whose total stood sat out."""
        totals = dict.fromkeys(self.description.columns("score"), 0)
        for row in rows:
            now = {c: total for c in totals if (total := as_number(row(c))) is not None}
            grown = {column: total - totals[column] for column, total in now.items()}
            totals |= now
            has_stood = len(totals) > 2 or not any(grown.values())
            yield row.with_cells(
                {c: "-" if has_stood and not n else str(n) for c, n in grown.items()}
            )

    def _written_rows(self) -> Iterator[Row]:
        """Yield the rows below the header, less lines ruled across and the header said again."""
        header, width = self.description.header, len(self.description.roles)
        for row in self.grid.rows():
            if row.number < header.number:
                self.fates[row.number] = "title"
            elif row.number == header.number or row.cells == header.cells or is_ruler(row):
                self.fates[row.number] = "header"
            elif any(row.cells[width:]):
                # A separator inside a name or a number pushes the rest of its row to the right.
                cause = (
                    f"This row has more cells than the header's {width}. "
                    f"Put quotation marks around a cell with a {self.grid.separator} in it."
                )
                self.faults.add(invalid(cause, row.number))
            elif not any(map(row, self.other_pads)) or any(
                map(row, self.description.score_columns)
            ):
                yield row

    def pass_over(self, row: Row, fate: str = "ignored") -> None:
        """Leave a row out and, unless it heads the rows below, warn of that."""
        self.fates[row.number] = fate
        if fate == "heading":
            return
        code, start = "rows_ignored", quoted(row.filled[0])
        text = f"A row with nothing to import, such as the one starting {start}, was left out."
        if fate == "unplayed":
            code = "unplayed_ignored"
            text = "A bye or a game with no result, such as one not yet played, was left out."
        self.warnings.add(code, text, row.number)
