"""Tells the rows that hold a result from sums, headings and games that were not played."""

import re
from collections.abc import Iterator
from functools import cached_property

from scorekeeper.league.roster import name_key
from scorekeeper.sheets.reading import cells
from scorekeeper.sheets.reading.dates import as_date
from scorekeeper.sheets.reading.description import (
    SCORE_FIELDS,
    VERDICT_FIELDS,
    WINNING,
)
from scorekeeper.sheets.reading.errors import invalid
from scorekeeper.sheets.reading.kinds import DATE, NUMBER, TEXT, kind_of
from scorekeeper.sheets.reading.options import HANDS, RUNNING_TOTALS
from scorekeeper.sheets.reading.readers.final_scores import FinalScores
from scorekeeper.sheets.reading.readers.reading import Reading
from scorekeeper.sheets.reading.rows import Row
from scorekeeper.sheets.reading.sums import (
    HIGH_SCORE,
    Scores,
    Sums,
    has_summary_label,
    is_summary_label,
    scores_in,
)

_MEAN = re.compile(r"-?\d{0,9}[.,]\d{1,20}")
_ROWS_COMPARED = 100


class ResultRows:
    """Picks out the rows that hold a result, and gives each other row its fate."""

    def __init__(self, reading: Reading, finals: FinalScores, keeps_unscored: bool = False) -> None:
        self._keeps_unscored = keeps_unscored  # rows that name a side, and have no score
        self._reading, self._finals, description = reading, finals, reading.description
        self._scores = description.columns(*SCORE_FIELDS)
        self._numbers = description.columns("score")
        self._names = finals.sides.name_columns
        self._labels = description.columns("date", "id", "number", "game", "week", "round", "hand")
        self._matchup = description.column("both sides")
        self._min_names = 1 if self._matchup or len(self._names) == 1 else 2
        self._is_decided_by_names = WINNING in description.sides and not self._scores
        self._verdicts = description.columns(*VERDICT_FIELDS)
        self.sums = Sums()
        self._has_results = self._has_ticks = False

    def __iter__(self) -> Iterator[Row]:
        for row in self._reading.rows():
            with self._reading.faults:
                if fate := self._other_fate(row):
                    self._reading.pass_over(row, fate)
                else:
                    self._has_results = True
                    self._has_ticks |= any(not row(c).isdecimal() for c in self._verdicts if row(c))
                    yield row

    def _other_fate(self, row: Row) -> str | None:
        """Return the row's fate, or None if it holds a result."""
        named = [cell for column in self._names if (cell := row(column))]
        scores = [cell for column in self._scores if not cells.is_no_score(cell := row(column))]
        figures = list(map(_as_figure, map(row, self._numbers)))
        may_add_up = scores and figures and (len(named) < 2 or self._is_named_sum(named, figures))
        if has_summary_label(row, self._names) or (may_add_up and self._is_summary(row, figures)):
            self.sums.start_section()
            return "summary"
        if self._counts_wins(row):
            return "summary"
        is_off = any(
            name_key(cell) == "bye" for cell in named if len(cell) < 6
        ) or self._finals.is_undecided(row)
        if len(scores) > 1 and not any(figures):
            self._check_not_header(row, scores)
        is_whole = len(named) > 1 or (len(figures) > 1 and all(figures))  # as nearly every row is
        if not is_off and ((scores and is_whole) or self._holds_result(row, named, scores)):
            if len(named) > 1:
                self.sums.add(figures)
            return None
        is_dated = self._finals.dates.passes(row)
        if self._is_game(row, named, scores) or (is_dated and not self._names):
            return "unplayed"
        return "heading" if is_dated else "ignored"

    def _counts_wins(self, row: Row) -> bool:
        """Say whether a row without a date or a number has counts, in the columns for ticks."""
        if not self._labels or self._scores or any(map(row, self._labels + self._names)):
            return False
        counts = [cells.as_number(row(column)) for column in self._verdicts]
        return self._has_ticks and None not in counts

    def _is_game(self, row: Row, named: list[str], scores: list[str]) -> bool:
        """Say whether the row is about a game, whether or not that was played."""
        is_named = bool(self._names) and len(named) >= self._min_names
        has_figures = any(char.isdigit() for cell in scores for char in cell)
        is_game = is_named or has_figures or (not self._names and len(scores) > 1)
        is_game = is_game or any(map(cells.is_sheet_error, scores))
        is_game = is_game or (not self._names and any(map(row, self._verdicts)))
        if len(row.filled) == 1 and not self._matchup:
            return is_game and not self._names and cells.as_number(row.filled[0]) is not None
        return is_game

    def _holds_result(self, row: Row, named: list[str], scores: list[str]) -> bool:
        told = cells.as_matchup(row(self._matchup))
        is_decided = scores or self._is_decided_by_names or any(map(row, self._verdicts))
        is_decided = is_decided or self._keeps_unscored or bool(told and told[2])
        if self._finals.sides.marks_winners:
            is_decided = is_decided or any(map(cells.as_marked_name, told[:2] if told else named))
        # Under the sides' own names, the same words for every score are such as "rained off".
        is_words = len(set(scores)) == 1 and scores[0][0].isalpha()
        if is_words and not self._names and not cells.as_outcome(scores[0]):
            return False
        return bool(is_decided) and self._is_game(row, named, scores)

    def _check_not_header(self, row: Row, scores: list[str]) -> None:
        """Refuse the header of a second table, whose rows would be read as the first's."""
        is_words = len(set(scores)) > 1 and all(kind_of(cell) == TEXT for cell in scores)
        if is_words and not any(kind_of(cell) in (NUMBER, DATE) for cell in row.cells):
            cause = (
                "This row has words in place of scores. If it heads another table, "
                "delete it and the rows below, or give them a file of their own."
            )
            raise invalid(cause, row.number)

    def _is_named_sum(self, named: list[str], figures: Scores) -> bool:
        """Say whether a row with words for names, such as "Whole, season", may sum up others."""
        if is_summary_label(named[1][:21]) and self.sums.is_other_summary(figures):
            return True
        filled = [figure for figure in figures if figure and figure >= HIGH_SCORE]
        return len(filled) == len(figures) and max(filled) > 700 and self.sums.adds_up(figures, 2)

    def _is_summary(self, row: Row, figures: Scores) -> bool:
        """Say whether a row without two names sums up others. If not, it joins their sums."""
        kind = self._reading.description.rows
        labels = [cell for column in self._labels if (cell := row(column))]
        is_labelled = any(cell[0].isdigit() or as_date(cell) for cell in labels)
        is_apart = bool(self._labels and not is_labelled)
        if self._names and self._min_names == 1 and any(map(row, self._names)) and not is_apart:
            self.sums.add(figures)
            return False
        if kind == RUNNING_TOTALS:
            return False
        if kind == HANDS:
            found = not is_labelled and self.sums.is_sum(figures, 2 if is_apart else 3)
        else:
            is_high = max(abs(figure or 0) for figure in figures) > 20
            found = is_high and self.sums.is_sum(figures, 1 if is_apart or self._names else 2)
            if not (found or is_labelled):
                found = self.sums.is_other_summary(figures) or self._is_sum_of_all(row, figures)
            if not (found or is_labelled) and self.sums.dwarfs_the_rest(figures):
                cause = (
                    "These look like sums, but do not add up the rows above. Mend or delete them."
                )
                raise invalid(cause, row.number)
            found = found or (bool(labels) and not is_labelled and self._is_unlike_games(figures))
        if not found:
            self.sums.add(figures)
        return found

    def _is_unlike_games(self, figures: Scores) -> bool:
        """Tell a row such as "Win %" or "Carried over" from a "Final", by its figures' size."""
        filled = [figure for figure in figures if figure is not None]
        if not (filled and self._usual_bests and max(filled) > 1):  # 1-0 may be a forfeit
            return False
        low, high = min(self._usual_bests), max(self._usual_bests)
        return len(filled) == 1 < len(figures) or not low / 3 <= max(filled) <= high * 2.5

    @cached_property
    def _usual_bests(self) -> list[int]:
        """Return the highest score of each of the first games that has a number or a date."""
        description = self._reading.description
        rows = self._reading.grid.first_rows(_ROWS_COMPARED, description.header.number + 1)
        labelled = (row for row in rows if any(row(c)[:1].isdigit() for c in self._labels))
        scores = (scores_in(row, description) for row in labelled)
        return [max(filter(None, each)) for each in scores if len(each) > 1 and any(each)]

    def _is_sum_of_all(self, first: Row, figures: Scores) -> bool:
        """Say whether a row above all the games adds them up."""
        if self._has_results or max(figure or 0 for figure in figures) < 600:
            return False
        below = Sums()
        for row in self._reading.grid.rows():
            if row.number > first.number and not has_summary_label(row):
                below.add([_as_figure(row(column)) for column in self._numbers])
        return below.is_sum(figures, 2)


def _as_figure(text: str) -> float | None:
    """Read a score, or a mean of scores."""
    if (number := cells.as_figure(text)) is None and _MEAN.fullmatch(text):
        return float(text.replace(",", "."))
    return number
