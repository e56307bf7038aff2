"""Cuts a score pad into games. Its rows are hands, with their points or the totals so far."""

from scorekeeper.league.roster import name_key
from scorekeeper.sheets.reading.cells import as_number, as_result
from scorekeeper.sheets.reading.description import NAME_FIELDS, Description
from scorekeeper.sheets.reading.options import HANDS, RUNNING_TOTALS
from scorekeeper.sheets.reading.rows import Row

MAX_HAND_POINTS = 330  # a blind nil beside a bid of 13
_FRESH_START = 250  # the totals together fall by this much only when a new game starts


def scores_in(row: Row, description: Description) -> list[int | None]:
    """Return each side's score in a row, as far as it is a number."""
    if not description.score_columns:
        result = as_result(row(description.column("both scores")))
        return [result[0], result[1]] if result else []
    return [as_number(row(column)) for column in description.score_columns]


class PadCutter:
    """Is shown each row in turn. A new label starts a game, and so does a hand numbered 1."""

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
        """Whether the figures alone show that the game so far has ended."""
        totals, figures = ([n for n in row if n is not None] for row in (self.totals, scores))
        is_won = max(totals) >= self._target and totals.count(max(totals)) < len(totals)
        if self._kind != RUNNING_TOTALS:
            return self._kind == HANDS and is_won
        is_small = all(abs(figure) <= MAX_HAND_POINTS for figure in figures)
        has_fallen = sum(totals) - sum(figures) >= _FRESH_START and max(totals) - max(figures) > 150
        return is_small and (has_fallen or (is_won and max(figures) < self._target - 150))
