"""A roster: one row a player, or one row a team."""

import re
from itertools import chain, zip_longest

from scorekeeper.common.refusal import Refusal
from scorekeeper.league.requests import TeamLine
from scorekeeper.league.roster import name_key
from scorekeeper.sheets.reading.cells import read_cell_name
from scorekeeper.sheets.reading.header import Header
from scorekeeper.sheets.reading.layout import Uses, is_summary, pass_over, used
from scorekeeper.sheets.reading.limits import MOST_NAMES
from scorekeeper.sheets.reading.remarks import Column, Faults, Warnings, too_large
from scorekeeper.sheets.reading.rows import Row
from scorekeeper.sheets.reading.table import Table

_SEVERAL = re.compile(r"players|members|names", re.IGNORECASE)
_BETWEEN = re.compile(r"[&+/;\n]|\sand\s")
_WHOLE = ("name", "player")  # such a heading makes a first and a last name spare


class RosterSheet:
    kind = "roster"

    def __init__(self, table: Table, warnings: Warnings) -> None:
        header, self._warnings = table.header, warnings
        self._table, self._team = table, header.column("team")
        named = [h for h in header.having("player", "partner", "name") if not h.side]
        if not self._team and any(h.slot for h in named) and (own := header.having("name")):
            # Beside "Player 1" and "Player 2", a "Name" is their team's.
            self._team = next((h.column for h in own if not h.slot), None)
        self._players = [h.column for h in named if h.column != self._team]
        self._parts = self._split_names(header)
        if header.having("standing"):
            remark = "Standings are worked out from games, so only the names were taken."
            warnings.add("standings_read_as_roster", remark)
        self.players: dict[str, tuple[str, int]] = {}  # by key: the name, and its first row
        self.teams: dict[str, tuple[TeamLine, int]] = {}

    def _split_names(self, header: Header) -> list[list[Column]]:
        """For each player whose name is in parts, their columns."""
        firsts, lasts = ([h.column for h in header.having(f"{p}_name")] for p in ("first", "last"))
        if not firsts and len(lasts) == len(self._players):
            firsts, self._players = self._players, []
        if len(firsts) == 1 and any(c.heading.casefold().endswith(_WHOLE) for c in self._players):
            return []
        return [list(filter(None, parts)) for parts in zip_longest(firsts, lasts)]

    @property
    def uses(self) -> Uses:
        people = ((column, "player") for column in chain(self._players, *self._parts))
        return used((self._team, "team"), *people)

    def read(self, faults: Faults) -> None:
        for row in self._table.rows():
            try:
                self._table.check_width(row)
                if is_summary(row, self.uses):
                    pass_over(row, self._warnings)
                else:
                    self._add(row)
            except Refusal as refusal:
                faults.add(refusal)
            if len(self.players) + len(self.teams) > MOST_NAMES:
                raise too_large(f"A roster can have at most {MOST_NAMES:,} names.")

    def _add(self, row: Row) -> None:
        names = [name for column in self._players for name in _names(row, column)]
        for parts in self._parts:
            if whole := " ".join(filter(None, (read_cell_name(row, part) for part in parts))):
                names.append(whole)
        if any(name_key(name) in self.players for name in names):
            remark = "A name that is listed twice was taken as one player. Two need two names."
            self._warnings.add("name_repeated", remark, row.number)
        names = [self.players.setdefault(name_key(n), (n, row.number))[0] for n in names]
        team = read_cell_name(row, self._team)
        if names and self.teams and not team:
            remark = "A player with an empty team cell joined no team, not the one above."
            self._warnings.add("player_without_team", remark, row.number)
        # People who play together are a team already, without a name.
        if team and team not in (" & ".join(names), " & ".join(names[::-1])):
            line, first = self.teams.get(name_key(team), (TeamLine(team), row.number))
            line = TeamLine(line.name, tuple(dict.fromkeys((*line.players, *names))))
            self.teams[name_key(team)] = line, first


def _several(text: str) -> list[str]:
    """Commas part names too, except in "Lee, Ann & Ray, Bob"."""
    parts = _BETWEEN.split(text)
    if len(parts) > 1 and all(part.count(",") == 1 for part in parts):
        return parts
    return [name for part in parts for name in part.split(",")]


def _names(row: Row, column: Column) -> list[str]:
    parts = _several(row(column)) if _SEVERAL.search(column.heading) else [row(column)]
    alone = (Row(row.number, [""] * column.place + [part.strip()]) for part in parts)
    return [name for cell in alone if (name := read_cell_name(cell, column))]
