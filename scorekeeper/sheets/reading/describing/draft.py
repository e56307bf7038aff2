"""A description being worked out, with the sample of rows that it is worked out from."""

from collections.abc import Iterable

from scorekeeper.common.pacing import pause
from scorekeeper.common.refusal import Refusal
from scorekeeper.rules.variants import MAX_SIDES
from scorekeeper.sheets.reading.cells import NO, YES, as_number, as_whole_game, folded
from scorekeeper.sheets.reading.describing.header import Header
from scorekeeper.sheets.reading.describing.headings import Heading, read_heading
from scorekeeper.sheets.reading.describing.profiles import HIGH_SCORE, NUMBER, TEXT, Profile
from scorekeeper.sheets.reading.description import UNUSED, Description, Role
from scorekeeper.sheets.reading.errors import Warnings, ambiguous, unreadable
from scorekeeper.sheets.reading.grid import Grid
from scorekeeper.sheets.reading.options import Options
from scorekeeper.sheets.reading.rows import Row
from scorekeeper.sheets.reading.sums import Sums, has_summary_label

RoleChoice = dict[Profile, Role]
_MAX_SAMPLE_ROWS, _MAX_SAMPLE_CELLS = 400, 12_000
_MAX_SAMPLED_LENGTH = 300  # of a cell
_ADVICE = "Give each column's role as columns, such as {}."
_EXAMPLE = "date,side 1 team,side 2 team,side 1 score,side 2 score"


class Draft:
    def __init__(
        self, grid: Grid, header: Header, options: Options, target: int, warnings: Warnings
    ) -> None:
        self.grid, self.options, self.target, self.warnings = grid, options, target, warnings
        self.description = Description(header.row, {h.column: UNUSED for h in header.headings})
        self.rows = _sample(grid, header)
        self.profiles = [
            Profile(heading, [row(heading.column)[:_MAX_SAMPLED_LENGTH] for row in self.rows])
            for heading in header.headings
        ]
        self.rival_dates: list[Profile] = []  # columns that could each be the game's date
        self.totals: dict[Profile, Profile] = {}  # running sums, each with the column that it adds
        self._settled: set[Profile] = set()
        for profile in self.profiles:
            pause()
            profile.heading = _believed_heading(profile)

    def free(self, *fields: str) -> list[Profile]:
        """Return the columns with no role yet: all, or those whose headings hint at `fields`."""
        left = (profile for profile in self.profiles if profile not in self._settled)
        return [profile for profile in left if not fields or profile.heading.field in fields]

    def having(self, *fields: str, owner: str | None = None) -> list[Profile]:
        """Return the columns that have been given any of these roles."""
        return [self.profiles[c.position] for c in self.description.columns(*fields, owner=owner)]

    def give(self, profile: Profile, field: str, owner: str = "") -> None:
        self.description.roles[profile.column] = Role(field, owner)
        self.description.reasons.pop(profile.column, None)
        self._settled.add(profile)

    def skip(self, profile: Profile, reason: str = "") -> None:
        """Leave a column unused. With a `reason`, that loses nothing and needs no warning."""
        self.give(profile, UNUSED.field)
        if reason:
            self.description.reasons[profile.column] = reason

    def ask_for_columns(self, doubt: str, choices: Iterable[RoleChoice] = ()) -> Refusal:
        """Return a question whose choices are the roles so far, with each of `choices` added."""
        answers = list(map(self.roles_with, choices))
        if not answers:
            doubt += " " + _ADVICE.format(f'"{_EXAMPLE}"')
        return ambiguous(doubt, "columns", dict.fromkeys(answers), self.header_number)

    def roles_with(self, choice: RoleChoice) -> str:
        """Return a value for `columns`: the roles so far, with these added."""
        roles = self.description.roles
        return ",".join(str(choice.get(p, roles[p.column])) for p in self.profiles)

    def misfit(self, cause: str, *examples: str) -> Refusal:
        """Return the refusal of columns that describe nothing we can import."""
        advice = _ADVICE.format(" and then ".join(f'"{e}"' for e in examples or [_EXAMPLE]))
        return unreadable(f"{cause} {advice}", self.header_number, "columns")

    @property
    def header_number(self) -> int | None:
        return self.description.header.number or None


def _believed_heading(profile: Profile) -> Heading:
    """Return the column's heading, less any meaning that its values contradict."""
    heading = profile.heading
    if profile.kind == TEXT and profile.words in (["w"], ["l"]):
        return read_heading(heading.column, "winner" if profile.words == ["w"] else "loser")
    is_verb = profile.kind == TEXT and profile.words in (["won"], ["lost"])
    if is_verb and (YES | NO).isdisjoint(map(folded, profile.values)):
        return read_heading(heading.column, "winner" if profile.words == ["won"] else "loser")
    if profile.kind == NUMBER and profile.words == ["won", "by"] and profile.largest > MAX_SIDES:
        return read_heading(heading.column, "margin")
    if heading.field == "game" and any(map(as_whole_game, profile.values[:1])):
        return Heading(heading.column)
    is_count = heading.field in ("week", "round", "hand", "month") or profile.words in (
        ["w"],
        ["l"],
    )
    return (
        Heading(heading.column)
        if is_count and profile.largest >= 200 and profile.has_high_scores
        else heading
    )


def _sample(grid: Grid, header: Header) -> list[Row]:
    """Return the first rows, less titles and sums, which would blur what each column holds."""
    count = min(_MAX_SAMPLE_ROWS, _MAX_SAMPLE_CELLS // max(1, len(header.headings)))
    rows = grid.first_rows(count, header.row.number + 1)
    rows = [row for row in rows if row.cells != header.row.cells]
    rows = [row for row in rows if len(row.filled) > 1] or rows
    rows = [row for row in rows if not has_summary_label(row)] or rows
    numbers = []
    for row in rows:
        pause()
        numbers.append([as_number(row(heading.column)) for heading in header.headings])
    high = [
        at
        for at, column in enumerate(zip(*numbers, strict=True))
        if HIGH_SCORE <= max(abs(number or 0) for number in column) < 10**4
    ]
    sums, kept = Sums(), []
    for row, figures in zip(rows, numbers, strict=True):
        scores = [figures[at] for at in high]
        is_last, is_short = row is rows[-1], len(row.filled) < len(rows[0].filled)
        if not sums.is_sum(scores, 3 - is_last - is_short):
            sums.add(scores)
            kept.append(row)
    return kept
