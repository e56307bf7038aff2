"""Follows scores down a sheet, to find the rows that sum them up and where a pad's games start."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, pairwise
from operator import attrgetter

from msgspec import Struct

from scorekeeper.league.roster import name_key
from scorekeeper.sheets.reading.cells import as_figure, as_number, as_result, folded
from scorekeeper.sheets.reading.description import NAME_FIELDS, Description
from scorekeeper.sheets.reading.errors import Column
from scorekeeper.sheets.reading.options import HANDS, RUNNING_TOTALS
from scorekeeper.sheets.reading.rows import Row

Scores = Sequence[float | None]
_TOTAL, *_OTHERS = map(attrgetter, ("total", "mean", "wins", "high", "low"))
_LABEL = re.compile(
    r"(?:(?:grand|season|sub|running|overall|20\d\d) ?)?"
    r"(?:totals?|totale?s?|totaal|totaux)(?: points)?"
    r"|sum|suma|summe|somme|soma|gesamt|average|avg|mean|promedio|moyenne|durchschnitt"
    r"|final(?: score)?|(?:total )?wins|games won|record|ytd"
)

HIGH_SCORE = 100  # some side reaches this in any game; a tally or a team's number hardly does
LOW_TARGET = 200  # the lowest that a whole game is usually played to
MAX_TALLY = 20  # of bags, nils or wins
MAX_HAND_TRICKS = 18
MAX_HAND_POINTS = 330  # a blind nil beside a bid of 13
_FRESH_START = 250  # the totals together fall by this much only when a new game starts


@lru_cache(maxsize=2048)
def is_summary_label(text: str) -> bool:
    return len(text) <= 20 and bool(_LABEL.fullmatch(folded(text).rstrip(":. ")))


def has_summary_label(row: Row, names: Sequence[Column] | None = None) -> bool:
    """Say whether the row starts with a word such as "Total", and is no game of a team called that.

    `names` are the columns that name sides, if those are known yet.
    """
    first = row.cells[0] or row.filled[0]
    if first[-1].isdecimal() or not is_summary_label(first[:21]):
        return False
    others = row.cells if names is None else list(map(row, names))
    if names and folded(first) == "final" and sum(cell not in ("", first) for cell in others) > 1:
        return False  # the last round of a knockout, whose sides may be numbers
    return not any(cell != first and cell[:1].isalpha() for cell in others)


class _Figures(Struct):
    """What a summary could say of one column."""

    high: float
    low: float
    count: int = 0
    total: float = 0
    wins: int = 0

    @property
    def mean(self) -> float:
        return self.total / self.count


class _Tally:
    def __init__(self) -> None:
        self.rows = 0
        self.columns: dict[int, _Figures] = {}

    def add(self, scores: Scores) -> None:
        self.rows += scores.count(None) < len(scores)
        best = max(filter(None, scores), default=0)
        for at, score in enumerate(scores):
            if score is not None:
                column = self.columns.get(at) or self.columns.setdefault(at, _Figures(score, score))
                column.count += 1
                column.total += score
                column.wins += score == best
                if not column.low <= score <= column.high:
                    column.low, column.high = min(column.low, score), max(column.high, score)

    def matches(self, scores: Scores, figure: Callable[[_Figures], float]) -> bool:
        for at, score in enumerate(scores):
            column = self.columns.get(at)
            if score is not None and abs((figure(column) if column else 0) - score) >= 1:
                return False
        return scores.count(None) < len(scores)


class Sums:
    """Follows columns of scores down a sheet, as a whole and since the last subtotal."""

    def __init__(self) -> None:
        self._whole = self._section = _Tally()

    def add(self, scores: Scores) -> None:
        self._whole.add(scores)
        if self._section is not self._whole:
            self._section.add(scores)

    def start_section(self) -> None:
        self._section = _Tally()

    def adds_up(self, scores: Scores, min_rows: int) -> bool:
        """Say whether the scores are the sums of at least `min_rows` rows above."""
        return self._matches(scores, min_rows, _TOTAL)

    def is_sum(self, scores: Scores, min_rows: int) -> bool:
        """Say whether the scores add up as in `adds_up`, and end the section if they do."""
        if found := self.adds_up(scores, min_rows):
            self.start_section()
        return found

    def is_other_summary(self, scores: Scores) -> bool:
        """Say whether they are the means, the counts of wins, or the extremes of the rows above."""
        # Among counts of games won, any row might match by chance.
        return self._highest > 20 and any(self._matches(scores, 2, each) for each in _OTHERS)

    def dwarfs_the_rest(self, scores: Scores) -> bool:
        """Say whether every score is far above any so far, as an outdated sum would be."""
        filled = [score for score in scores if score is not None]
        return (
            self._whole.rows > 1
            and len(filled) > 1
            and min(filled) > max(1.25 * self._highest, 600)
        )

    @property
    def _highest(self) -> float:
        return max((column.high for column in self._whole.columns.values()), default=0)

    def _matches(self, scores: Scores, min_rows: int, figure: Callable[[_Figures], float]) -> bool:
        return self._whole.rows >= min_rows and (
            self._whole.matches(scores, figure)
            or (self._section.rows >= min_rows and self._section.matches(scores, figure))
        )


def scores_in(row: Row, description: Description) -> list[int | None]:
    """Return each side's score in a row, as far as it is a number."""
    if not description.score_columns:
        result = as_result(row(description.column("both scores")))
        return [result[0], result[1]] if result else []
    return [as_figure(row(column)) for column in description.score_columns]


def with_added_lines(rows: Iterable[Row], description: Description) -> Iterator[tuple[Row, bool]]:
    """Yield each row of a pad, and whether it is a hand's points between the totals around it."""
    before: list[int | None] = []
    lines = ((row, scores_in(row, description)) for row in rows)
    for (row, own), (_, after) in pairwise(chain(lines, [(Row(0, []), [])])):
        sides = [(a or 0, b, c) for a, b, c in zip(before, own, after, strict=False)]
        fits = [b is not None and a + b == c and abs(b) <= MAX_HAND_POINTS for a, b, c in sides]
        yield row, (is_added := bool(fits) and all(fits) and any(before))
        before = [] if is_added else own


class PadCutter:
    """Cuts a score pad into games, row by row. A new label starts one, and so does hand 1."""

    def __init__(self, description: Description, kind: str | None, target: int) -> None:
        self._kind, self._target = kind, target
        self._labels = description.columns(
            "date", "game", "week", "table", "both sides", *NAME_FIELDS
        )
        self._hand = description.column("hand") or description.column("round")
        self._seen: list[str] = []
        self.totals: list[int | None] = []  # of the game so far

    def starts_game(self, row: Row, scores: list[int | None]) -> bool:
        labels = [name_key(row(column)) for column in self._labels]
        is_relabelled = any(
            new and new != old for new, old in zip(labels, self._seen, strict=False)
        )
        number = as_number(row(self._hand))
        is_new = not self.totals or is_relabelled or number == 1
        is_new = is_new or (number is None and self._is_over(scores))
        self._seen = [new or old for new, old in zip(labels, self._seen or labels, strict=True)]
        before = [None] * len(scores) if is_new else self.totals
        self.totals = [
            old if new is None else new + (old or 0) * (self._kind == HANDS)
            for old, new in zip(before, scores, strict=True)
        ]
        return is_new

    def _is_over(self, scores: list[int | None]) -> bool:
        """Say whether the figures alone show that the game so far has ended."""
        totals, figures = ([n for n in row if n is not None] for row in (self.totals, scores))
        is_won = max(totals) >= self._target and totals.count(max(totals)) < len(totals)
        if self._kind != RUNNING_TOTALS:
            return self._kind == HANDS and is_won
        is_small = all(abs(figure) <= MAX_HAND_POINTS for figure in figures)
        has_fallen = sum(totals) - sum(figures) >= _FRESH_START and max(totals) - max(figures) > 150
        return is_small and (has_fallen or (is_won and max(figures) < self._target - 150))
