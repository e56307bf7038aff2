"""What the readers of games share: a game as found, and how each column was used."""

import re
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from scorekeeper.common.words import quoted
from scorekeeper.league.requests import LeagueGameRequest
from scorekeeper.league.roster import name_key
from scorekeeper.sheets.reading.cells import as_number, partners_in, plain
from scorekeeper.sheets.reading.headings import SIDE_WORDS
from scorekeeper.sheets.reading.remarks import Column, Warnings
from scorekeeper.sheets.reading.rows import Row

Uses = dict[Column, str]  # what each column was read as
_RANKS = {side: rank for rank, side in enumerate(["", *"1234", *SIDE_WORDS.values()])}
_SUMMARY = re.compile(r"(?:grand |sub)?totals?:?|sum:?|average:?|avg:?|final(?: score)?:?", re.I)


class Found(NamedTuple):
    row: int
    submission: LeagueGameRequest
    # What makes it the same game in another file, in JSON's types: its day and sides; its result.
    identity: tuple[object, object]
    sides: Sequence[str]  # for showing
    totals: Sequence[int | None]
    winner: int | None
    game_id: str


def used(*uses: tuple[Column | None, str]) -> Uses:
    return {column: use for column, use in uses if column}


def side_rank(side: str) -> int:
    """Home comes before away, and 1 before 2, whichever column is first."""
    return _RANKS.get(side, 0)


def side_label(team: str, players: Iterable[str]) -> str:
    return team or " & ".join(players)


def side_identity(label: str) -> list[str]:
    return sorted(map(name_key, partners_in(label)))


def day_of(moment: datetime | None) -> str:
    return moment.astimezone(UTC).date().isoformat() if moment else ""


def is_summary(row: Row, names: Iterable[Column]) -> bool:
    """A row of totals, rather than a game of a team called Total."""
    first = next(cell for cell in row.cells if cell)
    if not _SUMMARY.fullmatch(plain(first)):
        return False
    cells = [row(column) for column in names]
    return sum(bool(c) and c != first and as_number(c) is None for c in cells) == 0


def pass_over(row: Row, warnings: Warnings) -> None:
    first = next(cell for cell in row.cells if cell)
    remark = (
        f"A row with nothing to import, such as the one starting {quoted(first)}, was left out."
    )
    warnings.add("rows_ignored", remark, row.number)
