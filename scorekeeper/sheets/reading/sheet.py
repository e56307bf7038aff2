"""A file, opened and described. Its games are then read as they are asked for."""

from array import array
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import replace
from functools import cache
from itertools import islice

from scorekeeper.common.refusal import Refusal
from scorekeeper.common.words import quoted, series
from scorekeeper.league.requests import ImportedGame, TeamLine
from scorekeeper.league.roster import Roster
from scorekeeper.league.settings import LeagueSettings
from scorekeeper.rules.presets import inherited_rules
from scorekeeper.rules.variants import VARIANTS
from scorekeeper.season.plan import MAX_FIXTURES
from scorekeeper.sheets.reading.cells import tidy_name
from scorekeeper.sheets.reading.describing.describe import describe, new_draft
from scorekeeper.sheets.reading.describing.draft import Draft
from scorekeeper.sheets.reading.description import PLAY_FIELDS, Description
from scorekeeper.sheets.reading.duplicates import Fingerprinter, first_fingerprint, with_row_id
from scorekeeper.sheets.reading.errors import Faults, Warnings, ambiguous, invalid, too_large
from scorekeeper.sheets.reading.grid import Grid, open_grids
from scorekeeper.sheets.reading.options import (
    BY_HAND,
    FINAL_SCORES,
    ROSTER,
    SAMPLE_GAMES,
    SCHEDULE,
    Options,
    check_options,
)
from scorekeeper.sheets.reading.preview import reading_view
from scorekeeper.sheets.reading.readers.hands import Hands
from scorekeeper.sheets.reading.readers.reading import Fates, Found, Reading
from scorekeeper.sheets.reading.readers.roster import RosterReader
from scorekeeper.sheets.reading.readers.schedule import FixtureLine, ScheduleReader
from scorekeeper.sheets.reading.readers.side_rows import game_reader
from scorekeeper.sheets.reading.rows import MAX_ROWS, too_many_rows
from scorekeeper.spooling import Data

_MISUNDERSTOOD = (
    " Most rows are like this, so the layout may be misunderstood. "
    "Give each column's role as columns."
)


class Sheet:
    """A described file. A roster or a schedule is read whole at once, and games by `games`."""

    def __init__(
        self,
        data: Data,
        options: Options,
        settings: LeagueSettings,
        roster: Callable[[], Roster] = Roster,
    ) -> None:
        check_options(options)
        rules = inherited_rules(VARIANTS["partners"], options.preset or settings.preset)
        target = rules.target if options.preset else settings.rules.get("target", rules.target)
        warnings = Warnings()
        draft = _described(open_grids(data, options, warnings), options, target or 500, warnings)
        self.grid, self.description = draft.grid, draft.description
        self._is_guess, self._first_warnings = draft.is_guess, draft.warnings
        self.reading = Reading(
            self.grid, self.description, options, draft.target, settings, roster=cache(roster)
        )
        self._start_reading()
        self.date_order: str | None = None
        self.sample: list[Found] = []
        self.forfeits = 0
        self.teams: list[TeamLine] = []
        self.players: list[str] = []
        self.fixtures: list[FixtureLine] = []
        # The row of each game, team, player and fixture.
        self._rows = {part: array("L") for part in ("games", "teams", "players", "fixtures")}
        with self.explaining():
            _check_row_count(self.grid, self.description)
            if self.kind == ROSTER:
                self._read_roster()
            elif self.kind == SCHEDULE:
                self._read_schedule()

    @property
    def kind(self) -> str:
        """Return what the file holds, which is one of KINDS."""
        if self.description.rows in (ROSTER, SCHEDULE):
            return self.description.rows
        return BY_HAND if self.description.columns(*PLAY_FIELDS) else FINAL_SCORES

    @property
    def title(self) -> str:
        """Return the first cell above the header, if it can be a name; or else ""."""
        with suppress(Refusal, IndexError):
            return tidy_name(self.description.titles[0].filled[0])
        return ""

    @property
    def warnings(self) -> Warnings:
        return self.reading.warnings

    def games(self) -> Iterator[ImportedGame]:
        """Read the games, from the top. It yields none after a bad row, and raises at the end."""
        if self.kind in (ROSTER, SCHEDULE):
            return
        self._start_reading()
        self.sample, self.forfeits, self._rows["games"] = [], 0, array("L")
        reader, fingerprinter = (
            Hands(self.reading) if self.kind == BY_HAND else game_reader(self.reading),
            Fingerprinter(),
        )
        self.date_order = reader.dates.order
        is_export, has_ids = self.description.export_id_column, self.description.column("id")
        for found in reader.games():
            if self.reading.faults:
                continue
            self._rows["games"].append(found.row)
            self.forfeits += any(side.forfeit for side in found.request.sides)
            if len(self.sample) < SAMPLE_GAMES:
                self.sample.append(found)
            own, *older = map(fingerprinter.of_row, found.identities)
            older += [first_fingerprint(found.undated)] if found.undated else []
            if not own.endswith(":1"):
                warning = "A game has the date, sides and scores of one above it. Both count."
                self.warnings.add("result_repeated", warning, found.row)
            yield ImportedGame(
                with_row_id(own, found.row_id, found.details),
                found.request,
                game_id=found.row_id if is_export else "",
                older_fingerprints=tuple(older),
                has_lasting_id=bool(has_ids),
                totals=tuple(zip(found.sides, found.totals, strict=True)) if is_export else (),
            )
        self.reading.faults.refuse()
        reader.dates.finish()
        if not self.sample:
            self._warn_of_nothing("games")

    def twin(self) -> "Sheet":
        """Return the same sheet, to be read at the same time as this one."""
        twin = copy(self)
        twin._rows = dict(self._rows)
        return twin

    def row_of_game(self, index: int) -> int:
        return self._rows["games"][index]

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Make a refusal from inside name its row, and show how the file was being read."""
        try:
            yield
        except Refusal as error:
            refusal = error
            match error.faults[0].path if error.faults else ():
                case (str(part), int(index), *_) if part in self._rows:
                    refusal = invalid(error.detail, self._rows[part][index])
            if self._is_guess and refusal.code == "invalid_row":
                refusal.detail += _MISUNDERSTOOD
                refusal.members["parameter"] = "columns"
            raise _with_reading(refusal, self.grid, self.description) from None

    def _start_reading(self) -> None:
        warnings = Warnings(self._first_warnings)
        self.reading = replace(self.reading, warnings=warnings, faults=Faults(), fates=Fates())

    def _warn_of_nothing(self, what: str) -> None:
        if any(fate == "unplayed" for fate, *_ in self.reading.fates.runs()):
            warning = "No game has a result yet. To import them as a schedule, use rows=schedule."
            self.warnings.add("nothing_found", warning, parameter="rows")
        self.warnings.add("nothing_found", f"The file has a header, but no {what} below it.")

    def _read_roster(self) -> None:
        roster = RosterReader(self.reading)
        roster.read()
        self.reading.faults.refuse()
        self.teams = [team for team, _ in roster.teams.values()]
        self.players = [name for name, _ in roster.players.values()]
        self._rows["teams"].extend(row for _, row in roster.teams.values())
        self._rows["players"].extend(row for _, row in roster.players.values())
        if not (self.teams or self.players):
            self._warn_of_nothing("names")

    def _read_schedule(self) -> None:
        reader = ScheduleReader(self.reading)
        self.date_order = reader.dates.order
        self.fixtures = list(islice(reader.fixtures(), MAX_FIXTURES + 1))
        self.reading.faults.refuse()
        if len(self.fixtures) > MAX_FIXTURES:
            raise too_large(f"A schedule can have at most {MAX_FIXTURES:,} fixtures.")
        self._rows["fixtures"].extend(fixture.row for fixture in self.fixtures)
        if not self.fixtures:
            self._warn_of_nothing("fixtures")


def _described(grids: list[Grid], options: Options, target: int, warnings: Warnings) -> Draft:
    """Describe each grid, and return the one to import: of games if there is one, or of names."""
    ranked: list[tuple[int, Draft, Refusal | None]] = []
    for grid in grids:
        draft, refusal = new_draft(grid, options, target, Warnings(warnings)), None
        try:
            describe(draft)
        except Refusal as error:
            refusal = _with_reading(error, grid, draft.description)
        has_results = draft.having("score", "both scores", "winner", *PLAY_FIELDS)
        is_games = draft.description.rows not in (None, ROSTER, SCHEDULE)
        is_question = refusal and refusal.code == "ambiguous_file"
        may_be_games = is_question and has_results and len(draft.description.sides) > 1
        rank = 2 if is_games or may_be_games else int(not refusal)
        ranked.append((rank, draft, refusal))
        _warn_of_unused(draft)
        draft.first_rows, draft.rows, draft.profiles = [], [], []  # a workbook may have many sheets
    best = max(rank for rank, _, _ in ranked)
    likely = [(draft, refusal) for rank, draft, refusal in ranked if rank == best]
    if len(likely) > 1:
        cause = "More than one sheet could be imported; they go in one at a time."
        raise ambiguous(cause, "sheet", (draft.grid.sheet or "" for draft, _ in likely))
    draft, refusal = likely[0]
    if refusal:
        raise refusal
    if others := [quoted(grid.sheet) for grid in grids if grid is not draft.grid]:
        warning = f"Only the sheet {quoted(draft.grid.sheet)} was read, not {series(others, 'or')}."
        draft.warnings.add("sheets_ignored", warning, parameter="sheet")
    return draft


def _warn_of_unused(draft: Draft) -> None:
    """Name the unused columns, but for one that the sender's own headings have left out."""
    is_skipped = draft.options.columns is not None
    unused = (
        p for p in draft.having("unused") if p.column.heading or (p.values and not is_skipped)
    )
    if ignored := [p.column for p in unused if p.column not in draft.description.reasons]:
        warning = f"These columns were not used: {series(ignored)}."
        draft.warnings.add("columns_ignored", warning, parameter="columns")


def _with_reading(refusal: Refusal, grid: Grid, description: Description) -> Refusal:
    if refusal.code in ("ambiguous_file", "unreadable_file", "invalid_row"):
        refusal.members["reading"] = reading_view(grid, description)
    return refusal


def _check_row_count(grid: Grid, description: Description) -> None:
    if grid.lines > MAX_ROWS:
        rows = description.below_header(grid.rows())
        if next(islice(rows, MAX_ROWS, None), None):
            raise too_many_rows()
