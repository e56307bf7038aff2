"""A description being worked out, with a profile of each column in a sample of the rows."""

import dataclasses
from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from statistics import median_low
from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.common.pacing import paced, pause
from scorekeeper.common.refusal import Refusal
from scorekeeper.common.words import series
from scorekeeper.league.roster import name_key
from scorekeeper.rules.variants import MAX_SIDES
from scorekeeper.sheets.reading import cells
from scorekeeper.sheets.reading.cells import NO, YES, as_number, as_whole_game, folded
from scorekeeper.sheets.reading.dates import heading_period
from scorekeeper.sheets.reading.description import NAME_FIELDS, UNUSED, Description, Role, side
from scorekeeper.sheets.reading.errors import Column, Warnings, unreadable
from scorekeeper.sheets.reading.grid import Grid
from scorekeeper.sheets.reading.headings import SIDE_WORDS, Header, Heading, read_heading, words_of
from scorekeeper.sheets.reading.kinds import (
    DATE,
    EMPTY,
    HIGH_SCORE,
    LOW_TARGET,
    MAX_HAND_TRICKS,
    MAX_LIKELY_SCORE,
    NUMBER,
    TEXT,
    commonest_kind,
    kind_of,
)
from scorekeeper.sheets.reading.options import Options
from scorekeeper.sheets.reading.rows import Row
from scorekeeper.sheets.reading.sums import Sums, has_summary_label

Roles = dict["Profile", Role]
_MAX_SAMPLE_ROWS, _MAX_SAMPLE_CELLS = 400, 12_000
_MAX_SAMPLED_LENGTH = 300  # of a cell
_EXAMPLE = "date,side 1 team,side 2 team,side 1 score,side 2 score"


@dataclass(eq=False)
class Profile:
    """A column, and its cells in the rows that are sampled."""

    heading: Heading
    cells: list[str]
    is_result: bool = False  # its cells hold both scores

    @property
    def column(self) -> Column:
        return self.heading.column

    def __lt__(self, other: "Profile") -> bool:
        return self.position < other.position

    @property
    def field(self) -> str:
        """Return what its heading hints at, or "" if that is not understood."""
        return self.heading.field

    @property
    def side(self) -> str:
        return self.heading.side

    @property
    def position(self) -> int:
        return self.heading.column.position

    @cached_property
    def kind(self) -> str:
        return commonest_kind(paced(self.cells))

    @cached_property
    def values(self) -> list[str]:
        pause()
        return [cell for cell in self.cells if kind_of(cell) != EMPTY]

    @cached_property
    def numbers(self) -> list[int | None]:
        pause()
        return [cells.as_figure(cell) for cell in self.cells]

    @cached_property
    def figures(self) -> list[int]:
        return [number for number in self.numbers if number is not None]

    @cached_property
    def largest(self) -> int:
        return max(map(abs, self.figures), default=0)

    @cached_property
    def words(self) -> list[str]:
        return words_of(f"{self.heading.group} {self.column.heading}")

    @cached_property
    def names(self) -> list[frozenset[str]]:
        """Return the keys of the people or the team that each cell names."""
        parts = (cells.players_in(cell) if cell else () for cell in self.cells)
        pause()
        return [frozenset(map(name_key, names)) for names in parts]

    @cached_property
    def all_names(self) -> frozenset[str]:
        return frozenset[str]().union(*self.names)

    @property
    def is_against(self) -> bool:
        """Say whether, in one side's record, its heading says that it is the other side's."""
        sides = {self.side, *map(SIDE_WORDS.get, self.words)}
        return not sides.isdisjoint(("them", "opponent"))

    @property
    def is_unique(self) -> bool:
        return len(set(map(name_key, self.values))) == len(self.values)

    @property
    def is_dense(self) -> bool:
        return 2 * len(self.values) > len(self.cells)

    @cached_property
    def has_high_scores(self) -> bool:
        """Say whether its numbers are the size of scores, and neither a count nor years."""
        figures = sorted(self.figures)
        if self.kind != NUMBER or self.largest < HIGH_SCORE:
            return False
        is_count = len(figures) > 2 and figures == list(
            range(figures[0], figures[0] + len(figures))
        )
        is_years = figures[0] >= 1980 and figures[-1] <= 2100
        return figures[(len(figures) - 1) // 2] <= MAX_LIKELY_SCORE and not (is_count or is_years)

    @cached_property
    def has_bids(self) -> bool:
        """Say whether its cells could be bids or tricks."""
        pause()
        bids = [cells.as_bid(cell) for cell in self.values]
        fit = sum(bool(bid) and 0 <= (bid[1] or 0) <= MAX_HAND_TRICKS for bid in bids if bid)
        return is_most(fit, len(bids))


class Proposal(NamedTuple):
    """Readings that are equally likely. With none, `doubt` is why the sheet cannot be read so."""

    choices: list[Roles]
    doubt: str = ""  # to ask, if there is one choice or several of them work


def is_most(count: int, total: int, share: float = 0.75) -> bool:
    """Say whether a rule holds, allowing for some typos and odd rows."""
    return count > 0 and count >= share * total


def listed(profiles: Iterable[Profile]) -> str:
    """Name some columns in a message."""
    return series(profile.column for profile in profiles)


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
        self.is_guess = False  # the reading is in doubt, or most of the first rows do not fit it
        self._settled: set[Profile] = set()
        for profile in self.profiles:
            pause()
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
    if heading.field == "date" and profile.words == ["played"] and profile.kind == TEXT:
        return Heading(heading.column)
    if profile.words == ["against"] and profile.has_high_scores:
        return read_heading(heading.column, "points against")
    outcome = {"w": "winner", "won": "winner", "l": "loser", "lost": "loser"}.get(
        " ".join(profile.words)
    )
    is_flag = len(profile.column.heading) > 1 and (YES | NO) & set(map(folded, profile.values))
    if outcome and profile.kind == TEXT and not (is_flag or heading.slot):
        return read_heading(heading.column, outcome)
    if profile.kind == NUMBER and profile.words == ["won", "by"] and profile.largest > MAX_SIDES:
        return read_heading(heading.column, "margin")
    if heading.field == "game" and any(map(as_whole_game, profile.values[:1])):
        return Heading(heading.column)
    is_count = heading.field in ("week", "round", "hand", "month") or profile.words in (
        ["w"],
        ["l"],
    )
    is_score = is_count and profile.largest >= LOW_TARGET and profile.has_high_scores
    return Heading(heading.column) if is_score else heading


def _sample(rows: list[Row], header: Header) -> list[Row]:
    """Return the first rows, less titles and sums, which would blur what each column holds."""
    rows = [row for row in rows if row.cells != header.row.cells]
    rows = [row for row in rows if len(row.filled) > 1 and not heading_period(row.filled)] or rows
    rows = [row for row in rows if not has_summary_label(row)] or rows
    numbers = []
    for row in rows:
        pause()
        numbers.append([as_number(row(heading.column)) for heading in header.headings])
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
