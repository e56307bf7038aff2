"""Tells rows that sum up the rows above from rows that are games."""

import re
from collections.abc import Sequence
from operator import eq

from scorekeeper.sheets.reading.cells import folded
from scorekeeper.sheets.reading.errors import Column
from scorekeeper.sheets.reading.rows import Row

Scores = Sequence[float | None]
_MAX_WAITING = 200
_LABEL = re.compile(
    r"(?:(?:grand|season|sub|running|overall) ?)?(?:totals?|totale?s?|totaal|totaux)(?: points)?"
    r"|sum|suma|summe|somme|soma|gesamt|average|avg|mean|promedio|moyenne|durchschnitt"
    r"|final(?: score)?"
)


def has_summary_label(row: Row, names: Sequence[Column] | None = None) -> bool:
    """Whether the row starts with a word such as "Total", and is no game of a team called that.

    `names` are the columns that name sides, if those are known yet.
    """
    first = next(cell for cell in row.cells if cell)
    if len(first) > 20 or not _LABEL.fullmatch(folded(first).rstrip(":. ")):
        return False
    others = row.cells if names is None else list(map(row, names))
    if names and folded(first) == "final" and sum(cell not in ("", first) for cell in others) > 1:
        return False  # the last round of a knockout, whose sides may be numbers
    return not any(cell != first and cell[:1].isalpha() for cell in others)


class _Tally:
    """Rows of scores, which are added up many at a time because that is quicker."""

    def __init__(self) -> None:
        self.rows = 0
        self._waiting: list[Scores] = []
        self._columns: dict[int, tuple[float, ...]] = {}  # count, sum, wins, highest and lowest

    def add(self, scores: Scores) -> None:
        self.rows += scores.count(None) < len(scores)
        self._waiting.append(scores)
        if len(self._waiting) >= _MAX_WAITING:
            self._catch_up()

    def figures(self, at: int) -> tuple[float, ...]:
        """Return what a summary could say of one column: sum, mean, wins, highest and lowest."""
        self._catch_up()
        count, total, wins, high, low = self._columns.get(at) or (1, 0, 0, 0, 0)
        return total, total / count, wins, high, low

    def _catch_up(self) -> None:
        rows, self._waiting = self._waiting, []
        bests = [max(filter(None, row), default=0) for row in rows]
        for at, column in enumerate(zip(*rows, strict=False)):
            if scores := [score for score in column if score is not None]:
                count, total, wins, high, low = self._columns.get(at) or (0, 0, 0, *scores[:1] * 2)
                wins += sum(map(eq, column, bests))
                extremes = max(high, *scores), min(low, *scores)
                self._columns[at] = count + len(scores), total + sum(scores), wins, *extremes


class Sums:
    """Follows columns of scores down a sheet, as a whole and since the last subtotal."""

    def __init__(self) -> None:
        self._whole, self._section = _Tally(), _Tally()

    def add(self, scores: Scores) -> None:
        self._whole.add(scores)
        self._section.add(scores)

    def start_section(self) -> None:
        self._section = _Tally()

    def adds_up(self, scores: Scores, min_rows: int) -> bool:
        """Whether the scores are the sums of at least `min_rows` rows above."""
        return self._matches(scores, min_rows, range(1))

    def is_sum(self, scores: Scores, min_rows: int) -> bool:
        """The same as `adds_up`, except that a row of sums ends its section."""
        if found := self.adds_up(scores, min_rows):
            self.start_section()
        return found

    def is_other_summary(self, scores: Scores) -> bool:
        """Whether they are the means, the counts of wins, or the extremes of the rows above."""
        return self._matches(scores, 2, range(1, 5))

    def dwarfs_the_rest(self, scores: Scores) -> bool:
        """Whether every score is far above any so far, as a sum that is out of date would be."""
        highest = max(self._whole.figures(at)[3] for at in range(len(scores)))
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
