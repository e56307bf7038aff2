"""Tells rows that sum up the rows above from rows that are games."""

import re
from collections.abc import Iterable, Sequence

from scorekeeper.sheets.reading.cells import folded
from scorekeeper.sheets.reading.errors import Column
from scorekeeper.sheets.reading.rows import Row

Scores = Sequence[float | None]
_LABEL = re.compile(
    r"(?:(?:grand|season|sub|running|overall) ?)?(?:totals?|totale?s?|totaal|totaux)(?: points)?"
    r"|sum|suma|summe|somme|soma|gesamt|average|avg|mean|promedio|moyenne|durchschnitt"
    r"|final(?: score)?"
)


def has_summary_label(row: Row, names: Iterable[Column] | None = None) -> bool:
    """Whether the row starts with a word such as "Total", and is no game of a team called that.

    `names` are the columns that name sides, if those are known yet.
    """
    first = next(cell for cell in row.cells if cell)
    if len(first) > 20 or not _LABEL.fullmatch(folded(first).rstrip(":. ")):
        return False
    others = row.cells if names is None else map(row, names)
    return not any(cell != first and cell[:1].isalpha() for cell in others)


class _Tally:
    def __init__(self) -> None:
        self.rows = 0
        self.columns: dict[int, list[float]] = {}  # count, sum, wins, highest and lowest

    def add(self, scores: Scores) -> None:
        filled = {at: score for at, score in enumerate(scores) if score is not None}
        self.rows += bool(filled)
        best = max(filled.values(), default=0)
        for at, score in filled.items():
            count, total, wins, high, low = self.columns.get(at) or (0, 0, 0, score, score)
            wins += score == best
            self.columns[at] = [count + 1, total + score, wins, max(high, score), min(low, score)]

    def figures(self, at: int) -> tuple[float, ...]:
        """Return what a summary could say of one column: sum, mean, wins, highest and lowest."""
        count, total, wins, high, low = self.columns.get(at) or (1, 0, 0, 0, 0)
        return total, total / count, wins, high, low


class Sums:
    """Follows columns of scores down a sheet, as a whole and since the last subtotal."""

    def __init__(self) -> None:
        self._whole, self._section = _Tally(), _Tally()

    def add(self, scores: Scores) -> None:
        self._whole.add(scores)
        self._section.add(scores)

    def start_section(self) -> None:
        self._section = _Tally()

    def is_sum(self, scores: Scores, min_rows: int) -> bool:
        """Whether the scores add up at least `min_rows` above. If so, a new section starts."""
        if found := self._matches(scores, min_rows, range(1)):
            self.start_section()
        return found

    def is_other_summary(self, scores: Scores) -> bool:
        """Whether they are the means, the counts of wins, or the extremes of the rows above."""
        return self._matches(scores, 2, range(1, 5))

    def dwarfs_the_rest(self, scores: Scores) -> bool:
        """Whether every score is far above any so far, as a sum that is out of date would be."""
        highest = max((column[3] for column in self._whole.columns.values()), default=0)
        filled = [score for score in scores if score is not None]
        return self._whole.rows > 1 and len(filled) > 1 and min(filled) > max(1.25 * highest, 600)

    def _matches(self, scores: Scores, min_rows: int, which: range) -> bool:
        filled = [(at, score) for at, score in enumerate(scores) if score is not None]
        return bool(filled) and any(
            all(abs(tally.figures(at)[figure] - score) < 1 for at, score in filled)
            for tally in (self._section, self._whole)
            if tally.rows >= min_rows
            for figure in which
        )
