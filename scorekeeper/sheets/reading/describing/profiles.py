"""A column, with what its heading and its cells in a sample of the rows show."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from scorekeeper.common.pacing import paced
from scorekeeper.common.words import series
from scorekeeper.league.roster import name_key
from scorekeeper.sheets.reading import cells
from scorekeeper.sheets.reading.errors import Column
from scorekeeper.sheets.reading.headings import SIDE_WORDS, Heading, are_alike, telling_words
from scorekeeper.sheets.reading.kinds import EMPTY, NUMBER, commonest_kind, kind_of
from scorekeeper.sheets.reading.sums import HIGH_SCORE

_MAX_LIKELY_SCORE = 5000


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
        return [cell for cell in paced(self.cells) if kind_of(cell) != EMPTY]

    @cached_property
    def numbers(self) -> list[int | None]:
        return [cells.as_figure(cell) for cell in paced(self.cells)]

    @cached_property
    def figures(self) -> list[int]:
        return [number for number in self.numbers if number is not None]

    @cached_property
    def largest(self) -> int:
        return max(map(abs, self.figures), default=0)

    @cached_property
    def words(self) -> list[str]:
        return telling_words(f"{self.heading.group} {self.column.heading}")

    @cached_property
    def names(self) -> list[frozenset[str]]:
        """Return the keys of the people or the team that each cell names."""
        parts = (cells.everyone_in(cell) if cell else () for cell in paced(self.cells))
        return [frozenset(map(name_key, names)) for names in parts]

    @cached_property
    def all_names(self) -> frozenset[str]:
        return frozenset[str]().union(*self.names)

    @property
    def is_against(self) -> bool:
        """Say whether, in one side's record, its heading says that it is the other side's."""
        sides = {self.side, *map(SIDE_WORDS.get, self.words)}
        return "other" in self.words or not sides.isdisjoint(("them", "opponent"))

    @property
    def is_unique(self) -> bool:
        return len(set(map(name_key, self.values))) == len(self.values)

    @property
    def is_dense(self) -> bool:
        return 2 * len(self.values) > len(self.cells)

    @cached_property
    def has_high_scores(self) -> bool:
        """Say whether its numbers are the size of scores, and neither a count nor years."""
        if self.kind != NUMBER or self.largest < HIGH_SCORE:
            return False
        own = sorted(self.figures)
        is_count = len(own) > 2 and own == list(range(own[0], own[0] + len(own)))
        is_years = own[0] >= 1980 and own[-1] <= 2100
        return own[(len(own) - 1) // 2] <= _MAX_LIKELY_SCORE and not (is_count or is_years)

    def heading_keys(self, by_number: bool) -> list[str]:
        """Return the words of its heading, or else the first number there."""
        words = [word for word in self.words[:20] if word.isdecimal() == by_number]
        return words[:1] if by_number else words

    def has_twin(self, others: Iterable["Profile"]) -> bool:
        """Say whether its heading shares a word with that of another column."""
        theirs = [word for other in others if other is not self for word in other.words[:20]]
        return any(are_alike(own, word) for own in self.heading_keys(False) for word in theirs)

    def shares_names(self, others: Iterable["Profile"]) -> bool:
        """Say whether another column draws on the same names, and never on the same in a row."""
        for other in paced(others):
            ours, theirs = self.all_names, other.all_names
            clashes = sum(bool(a & b) for a, b in zip(self.names, other.names, strict=True))
            is_shared = is_most(len(ours & theirs), min(len(ours), len(theirs)), 0.2)
            if is_shared and 10 * clashes < len(self.cells):
                return True
        return False


def is_most(count: int, total: int, share: float = 0.75) -> bool:
    """Say whether a rule holds, allowing for some typos and odd rows."""
    return count > 0 and count >= share * total


def listed(profiles: Iterable[Profile]) -> str:
    """Name some columns in a message."""
    return series(profile.column for profile in profiles)


def figure_rows(profiles: Iterable[Profile]) -> Iterator[tuple[int | None, ...]]:
    return zip(*(profile.numbers for profile in profiles), strict=True)
