"""The description of a sheet: what a row is, and the role of each column."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import NamedTuple

from scorekeeper.rules.variants import MAX_SIDE_SIZE
from scorekeeper.sheets.reading.errors import Column
from scorekeeper.sheets.reading.options import SCHEDULE
from scorekeeper.sheets.reading.rows import Row

GAME_ID = "Game ID"  # the heading of a game's id in our own exports
START = "Start"  # in place of a hand's number: the totals and bags that a game began with

WINNING, LOSING = "winning", "losing"
# What a column can hold about the row as a whole.
ROW_FIELDS = (
    *("date", "time", "time zone", "year", "month", "day"),
    *("id", "number", "game", "week", "round", "table", "hand"),
    *("whole game", "both sides", "both scores"),
    *("winner", "loser", "won or lost", "forfeit", "side"),
    *("note", "status", "variant", "preset", "rules", "dealer", "rulings", "substitutions"),
    *("team", "code", "player", "players", "first name", "last name", "team list"),
    *("explanation", "unused"),
)
NAME_FIELDS = ("team", "players", "player")
PLAY_FIELDS = ("bid", "tricks", "bid and tricks", "tricks and bid")
# What it can hold about one side or seat.
OWNED_FIELDS = (
    *(*NAME_FIELDS, "last name", "score", "name and score", "won or lost"),
    *(*PLAY_FIELDS, "points", "total", "bags"),
)
SCORE_FIELDS = ("score", "both scores", "name and score")
VERDICT_FIELDS = ("winner", "loser", "won or lost", "forfeit")  # they say who won without scores
_ROLE = re.compile(r"(?:((?:side|seat) [1-9]\d{0,2}|winning|losing) )?(.+)")


class Role(NamedTuple):
    """What a column holds, such as "date", or "score" for the owner "side 1"."""

    field: str
    owner: str = ""  # "side 1", "seat 3", WINNING or LOSING

    def __str__(self) -> str:
        return f"{self.owner} {self.field}".strip()


UNUSED = Role("unused")


def side(number: int) -> str:
    return f"side {number}"


def seat(number: int) -> str:
    return f"seat {number}"


def as_role(text: str) -> Role | None:
    """Read a role as `str` writes it. Empty text is UNUSED, and any other text is None."""
    found = _ROLE.fullmatch(" ".join(text.casefold().split()))
    if found is None:
        return UNUSED
    fields = OWNED_FIELDS if found[1] else ROW_FIELDS
    return Role(found[2], found[1] or "") if found[2] in fields else None


@dataclass
class Description:
    header: Row  # the last row of the header; its number is 0 if there is none
    roles: dict[Column, Role]  # of every column, from left to right
    rows: str | None = None  # one of ROW_KINDS, once that is known
    names: dict[str, str] = field(default_factory=dict)  # by owner, where headings name them
    reasons: dict[Column, str] = field(default_factory=dict)  # why a column is not needed
    titles: list[Row] = field(default_factory=list)  # the rows above the header
    headed_date: Column | None = None  # the one that is headed as a date, whatever its role
    names_are_players: bool = False  # rather than teams
    shares_scores: bool = False  # players with the same score are partners
    usual_best: range | None = None  # the winning scores that are like those of the first games

    def columns(self, *fields: str, owner: str | None = None) -> list[Column]:
        """Return the columns that hold any of these fields, of one owner or of any."""
        roles = self.roles.items()
        if "both sides" in fields or "both scores" in fields:
            fields = (*fields, "whole game")
        return [c for c, role in roles if role.field in fields and owner in (None, role.owner)]

    def column(self, *fields: str, owner: str | None = None) -> Column | None:
        return next(iter(self.columns(*fields, owner=owner)), None)

    @cached_property
    def games_in_row(self) -> int:
        """Return how many games a row holds: a role such as "side 1 score" comes once in each."""
        opponents = ("team",) if self.rows == SCHEDULE else ()
        columns = self.columns(*SCORE_FIELDS, "both sides", "winner", "won or lost", *opponents)
        return max(Counter(map(self.roles.get, columns)).values(), default=1)

    def of_game(self, game: int, *fields: str, owner: str | None = None) -> list[Column]:
        """Return the columns of one of a row's games. A role that is not repeated serves all."""
        found = []
        owners = {role.owner for role in self.roles.values()} if owner is None else {owner}
        for name, whose in product(fields, owners):
            own = self.columns(name, owner=whose)
            size, rest = divmod(len(own), self.games_in_row)
            are_partners = name in ("player", "last name") and len(own) <= MAX_SIDE_SIZE
            found += own if rest or are_partners else own[game * size : (game + 1) * size]
        return sorted(found)

    def owners(self, level: str) -> list[str]:
        """Return the owners of one level, "side" or "seat", in the order of their numbers."""
        found = {role.owner for role in self.roles.values() if role.owner.startswith(level)}
        return sorted(found, key=lambda owner: int(owner.split()[1]))

    @property
    def sides(self) -> list[str]:
        """Return the owners that are the sides of a game: numbered, or the winners and losers."""
        is_by_outcome = self.columns(*NAME_FIELDS, "name and score", owner=WINNING)
        if is_by_outcome:
            return [WINNING, LOSING]
        return self.owners("side") or [side(1), side(2)] * bool(self.side_marks)

    @property
    def bidders(self) -> set[str]:
        """Return the seats or sides that have bids or tricks."""
        return {role.owner for role in self.roles.values() if role.field in PLAY_FIELDS}

    @property
    def has_half_of_result(self) -> bool:
        """Say whether a row has its own side's result alone, so that a game takes several."""
        scorers = {self.roles[column].owner for column in self.columns("score")}
        is_half = len(self.sides) == 1 or scorers == {side(1)}
        has_both = self.columns("both sides", "both scores")
        return (is_half and not has_both) or len(self.columns("side")) == 1

    @property
    def side_marks(self) -> list[Column]:
        """Return the columns that each say one player's side, where a row has them all."""
        return marks if len(marks := self.columns("side")) > 1 else []

    @cached_property
    def score_columns(self) -> list[Column]:
        """Return each side's first column of scores. Ask only once the roles are settled."""
        return [column for owner in self.sides if (column := self.column("score", owner=owner))]

    @property
    def id_column(self) -> Column | None:
        """Return the column by which a row is known from one week's file to the next."""
        return self.column("id") or self.column("number") or self.column("game")

    @property
    def export_id_column(self) -> Column | None:
        """Return the column of games' ids, if this is an export of ours."""
        return next((column for column in self.columns("id") if column.heading == GAME_ID), None)

    def below_header(self, rows: Iterator[Row]) -> Iterator[Row]:
        return (row for row in rows if row.number > self.header.number)
