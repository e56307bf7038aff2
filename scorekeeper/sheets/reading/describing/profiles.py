"""What kind of value a cell holds, and a column mostly holds."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from scorekeeper.common.pacing import paced, pause
from scorekeeper.league.roster import name_key
from scorekeeper.sheets.reading import cells
from scorekeeper.sheets.reading.dates import as_date, as_time
from scorekeeper.sheets.reading.describing.headings import Heading, words_of
from scorekeeper.sheets.reading.errors import Column

EMPTY, TEXT, NUMBER, DATE, TIME, OUTCOME = "empty", "text", "number", "date", "time", "outcome"
RESULT = "result"  # two scores in one cell
PLAY = "play"  # two small figures, which may be a bid and its tricks, a date or a result
HIGH_SCORE = 100  # some side reaches this in any game; a tally or a team's number hardly does
LOW_TARGET = 200  # the lowest that a whole game is usually played to
MAX_TALLY = 20  # of bags, nils or wins
MAX_LIKELY_SCORE = 5000
MAX_HAND_TRICKS = 18
# A date that we cannot read, such as one with a month in another language, is still a date.
_DATE_SHAPE = re.compile(
    r"\d{1,2}\W{1,2}[^\W\d]{3,12}\W{1,2}\d{4}\b|\d{1,4}([-/.])\d\d?\1\d{1,4}\b"
)
_MAX_TYPED_LENGTH = 80


def kind_of(text: str) -> str:
    return _kind_of(text) if len(text) <= _MAX_TYPED_LENGTH else TEXT


@lru_cache(maxsize=4096)
def _kind_of(text: str) -> str:
    if cells.is_no_score(text) or cells.is_sheet_error(text):
        return EMPTY
    if outcome := cells.as_outcome(text):
        return EMPTY if outcome == cells.FORFEITED else OUTCOME
    if cells.as_number(text) is not None or re.fullmatch(r"-?\d+[.,]\d{1,2}|-?\d+\.\d+", text):
        return RESULT if re.fullmatch(r"\d{2,3},[1-9]\d\d", text) else NUMBER
    if as_time(text):
        return TIME
    if cells.as_play(text):
        return PLAY
    if as_date(text) or _DATE_SHAPE.match(text):
        return DATE
    return RESULT if cells.as_result(text) else TEXT


def commonest_kind(texts: Iterable[str]) -> str:
    """Return the kind of most of the cells that hold a value. TEXT loses a tie."""
    counts = Counter(kind for text in texts if (kind := kind_of(text)) != EMPTY)
    for kind in (DATE, RESULT):  # 3/4 is whatever its neighbours are
        if counts[kind]:
            counts[kind] += counts.pop(PLAY, 0)
    return max(+counts, key=lambda kind: (counts[kind], kind != TEXT), default=EMPTY)


@dataclass(eq=False)
class Profile:
    """A column, and its cells in the rows that are sampled."""

    heading: Heading
    cells: list[str]

    @property
    def column(self) -> Column:
        return self.heading.column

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
        return [cells.as_number(cell) for cell in self.cells]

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
    def is_unique(self) -> bool:
        return len(set(map(name_key, self.values))) == len(self.values)

    @property
    def is_dense(self) -> bool:
        return 2 * len(self.values) > len(self.cells)

    @cached_property
    def has_high_scores(self) -> bool:
        """Whether its numbers are the size of scores, and neither a count nor years."""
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
        """Whether its cells could be bids or tricks."""
        pause()
        bids = [cells.as_bid(cell) for cell in self.values]
        fit = sum(bool(bid) and 0 <= (bid[1] or 0) <= MAX_HAND_TRICKS for bid in bids if bid)
        return is_most(fit, len(bids))


def is_most(count: int, total: int, share: float = 0.75) -> bool:
    """Whether a rule holds, allowing for some typos and odd rows."""
    return count > 0 and count >= share * total
