"""A description being worked out, and the readings that are proposed for it."""

import dataclasses
from collections.abc import Iterable
from copy import copy
from statistics import median_low
from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.common.pacing import paced
from scorekeeper.common.refusal import Refusal
from scorekeeper.rules.variants import MAX_SIDES
from scorekeeper.sheets.reading.cells import NO, YES, as_number, as_whole_game, folded
from scorekeeper.sheets.reading.dates import heading_period
from scorekeeper.sheets.reading.describing.profiles import Profile
from scorekeeper.sheets.reading.description import (
    NAME_FIELDS,
    SCORE_FIELDS,
    UNUSED,
    VERDICT_FIELDS,
    Description,
    Role,
    side,
)
from scorekeeper.sheets.reading.errors import Column, Warnings, unreadable
from scorekeeper.sheets.reading.grid import Grid
from scorekeeper.sheets.reading.header import Header
from scorekeeper.sheets.reading.headings import NAMES, SCORES, Heading, read_heading
from scorekeeper.sheets.reading.kinds import DATE, NUMBER, RESULT, TEXT, kind_of
from scorekeeper.sheets.reading.options import Options
from scorekeeper.sheets.reading.rows import Row
from scorekeeper.sheets.reading.sums import HIGH_SCORE, LOW_TARGET, Sums, has_summary_label

Roles = dict[Profile, Role]
_MAX_SAMPLE_ROWS, _MAX_SAMPLE_CELLS = 400, 12_000
_MAX_SAMPLED_LENGTH = 300  # of a cell
_OUTCOME_WORDS = {"w": "winner", "won": "winner", "l": "loser", "lost": "loser"}
_EXAMPLE = "date,side 1 team,side 2 team,side 1 score,side 2 score"


class Proposal(NamedTuple):
    """Readings that are equally likely. With none, `doubt` is why the sheet cannot be read so."""

    choices: list[Roles]
    doubt: str = ""  # to ask, if there is one choice or several of them work


def one_each(field: str, profiles: Iterable[Profile]) -> Roles:
    """Return roles that give side 1 the first of the columns, side 2 the next, and so on."""
    return {profile: Role(field, side(number)) for number, profile in enumerate(profiles, 1)}


class Draft:
    def __init__(
        self, grid: Grid, header: Header, options: Options, target: int, warnings: Warnings
    ) -> None:
        self.grid, self.options, self.target, self.warnings = grid, options, target, warnings
        self.description = Description(header.row, {h.column: UNUSED for h in header.headings})
        count = min(_MAX_SAMPLE_ROWS, _MAX_SAMPLE_CELLS // max(1, len(header.headings)))
        self.first_rows = grid.first_rows(count, header.row.number + 1)
        self.rows = _sample(self.first_rows, header)
        self.profiles = [
            Profile(heading, [row(heading.column)[:_MAX_SAMPLED_LENGTH] for row in self.rows])
            for heading in header.headings
        ]
        # A doubt and its choices, to be raised once every other column has its role.
        self.last_question: tuple[str, list[Roles]] | None = None
        self.totals: dict[Profile, Profile] = {}  # running sums, each with the column that it adds
        self.joined: dict[tuple[Column, ...], bool] = {}  # if all their cells are like "Ada & Cy"
        self.is_away_first = False  # "@" or "at" stands between the sides
        self.is_inferred = True  # the roles are ours, and not the sender's
        self.is_guess = False  # most of the first rows do not fit it
        self._settled: set[Profile] = set()
        for profile in paced(self.profiles):
            profile.heading = _believed_heading(profile, header.headings)

    def with_roles(self, roles: Roles) -> "Draft":
        """Return a copy with these roles added, in which to try a reading."""
        draft, old = copy(self), self.description
        own = {"roles": dict(old.roles), "names": dict(old.names), "reasons": dict(old.reasons)}
        draft.description = dataclasses.replace(old, **own)  # type: ignore[arg-type]
        draft.warnings, draft._settled = Warnings(self.warnings), set(self._settled)
        draft.give_all(roles)
        return draft

    def free(self, *fields: str) -> list[Profile]:
        """Return the columns with no role yet: all, or those whose headings hint at `fields`."""
        left = (profile for profile in self.profiles if profile not in self._settled)
        return [profile for profile in left if not fields or profile.field in fields]

    def having(self, *fields: str, owner: str | None = None) -> list[Profile]:
        """Return the columns that have been given any of these roles."""
        return [self.profiles[c.position] for c in self.description.columns(*fields, owner=owner)]

    @property
    def names(self) -> list[Profile]:
        return self.having(*NAME_FIELDS)

    @property
    def scores(self) -> list[Profile]:
        return self.having(*SCORE_FIELDS)

    @property
    def verdicts(self) -> list[Profile]:
        return self.having(*VERDICT_FIELDS)

    def give(self, profile: Profile, field: str, owner: str = "") -> None:
        self.description.roles[profile.column] = Role(field, owner)
        self.description.reasons.pop(profile.column, None)
        self._settled.add(profile)

    def give_all(self, choice: Roles) -> None:
        for profile, role in choice.items():
            self.give(profile, *role)

    def skip(self, profile: Profile, reason: str = "") -> None:
        """Leave a column unused. With a `reason`, that loses nothing and needs no warning."""
        self.give(profile, UNUSED.field)
        if reason:
            self.description.reasons[profile.column] = reason

    def roles_with(self, choice: Roles) -> str:
        """Return a value for `columns`: the roles so far, with these added."""
        roles = self.description.roles
        return ",".join(str(choice.get(p, roles[p.column])) for p in self.profiles)

    def misfit(self, cause: str, example: str = _EXAMPLE) -> Refusal:
        """Return the refusal of columns that describe nothing we can import."""
        advice = f'''Give each column's role as columns, such as "{example}".'''
        return unreadable(f"{cause} {advice}", self.header_number, "columns")

    @property
    def header_number(self) -> int | None:
        return self.description.header.number or None


def _believed_heading(profile: Profile, headings: list[Heading]) -> Heading:
    """Return the column's heading, less any meaning that its values contradict."""
    heading = profile.heading
    is_corner = profile.position == 0 and heading.field in ("date", "game", "week", "round", "hand")
    across = [kind_of(other.column.heading) in (NUMBER, DATE) for other in headings[1:3]]
    if is_corner and profile.kind == TEXT and across == [True, True]:
        return Heading(heading.column)  # it heads its row, as in "Hand, 1, 2, 3"
    if profile.kind == TEXT and {other.side for other in headings} <= {"", "us"}:
        # With nobody on the other side, "Your name" is only a name.
        is_own_name = heading.field == "bare" and "name" in profile.words
        heading = replace(heading, side="", field="name") if is_own_name else heading
        heading = replace(heading, side="") if heading.field == "partner" else heading
    if heading.field in ("note", "won or lost") and profile.kind == RESULT:
        return Heading(heading.column)
    if heading.field == "bags" and profile.has_high_scores:  # as under "Score (bags)"
        return read_heading(heading.column, profile.column.heading.partition("(")[0])
    sided = {other.side for other in headings if other.field in (*NAMES, *SCORES)}
    if (
        sided == {"opponent"}
        and heading.slot
        and any(h.field == "score" and h.slot for h in headings)
    ):
        return replace(heading, side=str(heading.slot), slot=0)  # each is the other's opponent
    if heading.field == "date" and profile.words == ["played"] and profile.kind == TEXT:
        return Heading(heading.column)
    if profile.words == ["against"] and profile.has_high_scores:
        return read_heading(heading.column, "points against")
    outcome = _OUTCOME_WORDS.get(" ".join(profile.words))
    is_flag = len(profile.column.heading) > 1 and (YES | NO) & set(map(folded, profile.values))
    if outcome and profile.kind == TEXT and not (is_flag or heading.slot):
        return read_heading(heading.column, outcome)
    if profile.kind == NUMBER and profile.words == ["won", "by"] and profile.largest > MAX_SIDES:
        return read_heading(heading.column, "margin")
    if heading.field == "game" and any(map(as_whole_game, profile.values[:1])):
        return Heading(heading.column)
    is_count = (
        heading.field in ("week", "round", "hand", "month") or len(profile.column.heading) == 1
    )
    is_score = is_count and profile.largest >= LOW_TARGET and profile.has_high_scores
    return Heading(heading.column) if is_score else heading


def _counts_marks(last: Row, rows: list[Row]) -> bool:
    """Say whether a row has only the number of ticks that each column has above it."""
    ticks = (sum(folded(row(Column(at))) in YES for row in rows) for at in range(len(last.cells)))
    return all(cell in ("", str(count)) for cell, count in zip(last.cells, ticks, strict=True))


def _sample(rows: list[Row], header: Header) -> list[Row]:
    """Return the first rows, less titles and sums, which would blur what each column holds."""
    rows = [row for row in rows if row.cells != header.row.cells]
    rows = [row for row in rows if len(row.filled) > 1 and not heading_period(row.filled)] or rows
    rows = [row for row in rows if not has_summary_label(row)] or rows
    if rows[2:] and _counts_marks(rows[-1], rows[:-1]):
        rows = rows[:-1]
    numbers = [[as_number(row(h.column)) for h in header.headings] for row in paced(rows)]
    sizes = [sorted(abs(number or 0) for number in column) for column in zip(*numbers, strict=True)]
    high = [at for at, own in enumerate(sizes) if own[-1] >= HIGH_SCORE and median_low(own) < 10**4]
    sums, kept = Sums(), []
    for row, figures in zip(rows, numbers, strict=True):
        scores = [figures[at] for at in high]
        is_last, is_short = row is rows[-1], len(row.filled) < len(rows[0].filled)
        if not sums.is_sum(scores, 3 - is_last - is_short):
            sums.add(scores)
            kept.append(row)
    return kept
