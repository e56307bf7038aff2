"""Reads a roster, with a row for each player or for each team."""

import re
from collections.abc import Iterator
from itertools import islice, zip_longest

from scorekeeper.common.pacing import paced
from scorekeeper.league.requests import TeamLine
from scorekeeper.league.roster import name_key
from scorekeeper.rules.variants import MAX_SIDE_SIZE
from scorekeeper.sheets.reading.cells import read_name_cell
from scorekeeper.sheets.reading.errors import Column, too_large
from scorekeeper.sheets.reading.headings import read_heading
from scorekeeper.sheets.reading.readers.reading import Reading
from scorekeeper.sheets.reading.rows import Row
from scorekeeper.sheets.reading.sums import has_summary_label

MAX_NAMES = 20_000
_BETWEEN = re.compile(r"[&+/;\n]|\sand\s")
_GROUP = r"(?:division|divisi[oó]n|conference|group|grupo|groupe|gruppe|pool|poule|flight|section)"
_GROUP_HEADING = re.compile(rf"{_GROUP}\W+\w{{1,2}}\W*|\W*\w+ {_GROUP}\W*|.+:", re.IGNORECASE)


class RosterReader:
    def __init__(self, reading: Reading) -> None:
        self._reading, description = reading, reading.description
        self._team, self._code = description.column("team"), description.column("code")
        self._firsts, self._lasts = map(description.columns, ("first name", "last name"))
        self._people = [
            (c, description.roles[c].field) for c in description.columns("player", "players")
        ]
        self._lists = description.columns("team list")  # of the team that heads each
        self.players: dict[str, tuple[str, int]] = {}  # by key: the name, and its first row
        self.teams: dict[str, tuple[TeamLine, int]] = {}

    def read(self) -> None:
        rows = list(islice(self._reading.rows(), 2 * MAX_NAMES + 1))
        headings = set(() if self._lists else self._division_headings(rows))
        rows = self._with_teams_filled_down(rows)
        for row in paced(rows):
            with self._reading.faults:
                if row.number in headings:
                    self._reading.fates[row.number] = "heading"
                    warning = "A row that heads a division was not taken for a team or a player."
                    self._reading.warnings.add("division_headings", warning, row.number)
                elif has_summary_label(row):
                    self._reading.pass_over(row, "summary")
                elif self._add(row):
                    self._reading.fates[row.number] = "names"
                else:
                    self._reading.pass_over(row)
            if len(self.players) + len(self.teams) > MAX_NAMES or len(rows) > 2 * MAX_NAMES:
                raise too_large(f"A roster can have at most {MAX_NAMES:,} names.")

    def _with_teams_filled_down(self, rows: list[Row]) -> list[Row]:
        """Repeat each team's name, if all are written once above the same number of players."""
        if not self._team or len(self._people) + len(self._firsts) != 1:
            return rows
        starts = [at for at, row in enumerate(paced(rows)) if row(self._team)]
        size = len(rows) // (len(starts) or 1)
        is_even = len(starts) > 1 and starts == list(range(0, len(rows), size))
        if not is_even or not 1 < size <= MAX_SIDE_SIZE or len(rows) % size:
            return rows
        team = self._team
        return [
            row.with_cells({team: rows[at - at % size](team)}) for at, row in enumerate(paced(rows))
        ]

    def _division_headings(self, rows: list[Row]) -> Iterator[int]:
        """Yield the lone cells that head the rows below, unlike a team with no players yet."""
        notes = [c for c in self._reading.description.roles if read_heading(c).field == "note"]
        rows = [row.with_cells(dict.fromkeys(notes, "")) for row in paced(rows)] if notes else rows
        rows, lone = [row for row in paced(rows) if any(row.cells)], []
        for row, below in zip_longest(paced(rows), rows[1:], fillvalue=Row(0, [])):
            if len(filled := row.filled) == 1 and below(Column(row.cells.index(filled[0]))):
                lone.append((row, below))
        named = {self._team, self._code, *(column for column, _ in self._people)}
        others = [column for column in self._reading.description.roles if column not in named]
        divisions = {name_key(row(column)) for row in paced(rows) for column in others[:8]}
        is_shouted = all(row.filled[0].isupper() for row in rows)
        are_sections = len(lone) > 1 and lone[0][0] is rows[0]
        are_sections = are_sections and all(len(below.filled) > 1 for _, below in lone)
        capitals = [row for row, _ in lone if row.filled[0].isupper() and not is_shouted]
        for row, below in paced(lone):
            text = row.filled[0]
            is_capital = text.isupper() and len(capitals) > 1 and capitals[0] is rows[0]
            is_capital = is_capital and not below.filled[0].isupper()
            if (
                are_sections
                or is_capital
                or name_key(text) in divisions
                or _GROUP_HEADING.fullmatch(text)
            ):
                yield row.number

    def _add(self, row: Row) -> bool:
        """Add the row's names, and return whether it had any."""
        names = [
            read_name_cell(row, column, part.strip())
            for column, field in self._people
            for part in (_several(row(column)) if field == "players" else [row(column)])
        ]
        for parts in zip_longest(self._firsts, self._lasts):
            names.append(" ".join(filter(None, (read_name_cell(row, part) for part in parts))))
        joined = [
            self._join(
                row, [read_name_cell(row, column)], read_name_cell(row, column, column.heading), ""
            )
            for column in self._lists
        ]
        team, code = read_name_cell(row, self._team), read_name_cell(row, self._code)
        return self._join(row, names, team, code) or any(joined)

    def _join(self, row: Row, names: list[str], team: str, code: str) -> bool:
        names = list(filter(None, names))
        if any(name_key(name) in self.players for name in names):
            warning = "A name that is listed twice was taken as one player. Two need two names."
            self._reading.warnings.add("name_repeated", warning, row.number)
        names = [self.players.setdefault(name_key(n), (n, row.number))[0] for n in names]
        if names and self.teams and not (team or code):
            warning = "A player with an empty team cell joined no team, not the one above."
            self._reading.warnings.add("player_without_team", warning, row.number)
        # People who play together are a team already, without a name.
        is_their_names = sorted(team.split(" & ")) == sorted(names)
        if (team and not is_their_names) or (code and names):
            team = team or code
            line, first = self.teams.get(name_key(team), (TeamLine(team), row.number))
            players = tuple(dict.fromkeys((*line.players, *names)))
            self.teams[name_key(team)] = TeamLine(line.name, players, line.code or code), first
        return bool(names or team)


def _several(text: str) -> list[str]:
    """Split a cell of names. Commas part them too, except in "Lee, Ann & Ray, Bob"."""
    parts = _BETWEEN.split(text)
    if len(parts) > 1 and all(part.count(",") == 1 for part in parts):
        return parts
    return [name for part in parts for name in part.split(",")]
