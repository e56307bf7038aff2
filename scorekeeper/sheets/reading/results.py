"""In a sheet of final scores, how each game ended."""

from scorekeeper.common.words import quoted
from scorekeeper.league.roster import name_key
from scorekeeper.sheets.reading.cells import as_result, read_number
from scorekeeper.sheets.reading.final_columns import FinalColumns, SideColumns
from scorekeeper.sheets.reading.outcomes import (
    FORFEITED,
    WON_OR_LOST,
    Naming,
    Totals,
    forfeits_by_score,
    leader,
    read_forfeit_score,
)
from scorekeeper.sheets.reading.remarks import Warnings, invalid
from scorekeeper.sheets.reading.rows import Row
from scorekeeper.sheets.reading.table import Table


class Results:
    def __init__(
        self, table: Table, columns: FinalColumns, forfeit_score: str | None, warnings: Warnings
    ) -> None:
        self._columns, self._warnings = columns, warnings
        self._forfeit_score = read_forfeit_score(forfeit_score)
        self._forfeit, self._status = map(table.header.column, ("forfeit", "status"))
        # Beside a winner, "520-340" may be a way of speaking: the higher score first, always.
        scores = filter(None, (as_result(row(columns.result)) for row in table.rows()))
        self._higher_first = columns.result and columns.winner and all(a >= b for a, b in scores)

    def written(self, row: Row, sides: list[SideColumns]) -> Totals:
        column = self._columns.result
        if not (text := row(column)):
            words = (*FORFEITED, *WON_OR_LOST) if _said_to_forfeit(row, sides) else ()
            return [
                None if name_key(row(c)) in words else read_number(row, c, "A score")
                for c in (side.score for side in sides)
            ]
        if (result := as_result(text)) is None:
            cause = f'With one score column, it holds both, like "520-340"; not {quoted(text)}.'
            raise invalid(cause, row.number, column)
        return result

    def outcome(
        self, row: Row, sides: list[SideColumns], totals: Totals, naming: Naming
    ) -> tuple[Totals, int | None, list[int]]:
        """The totals that count, the winner, and the sides that forfeited."""
        said = 0 if sides[0].mark == "winner" else naming.winner(self._columns.winner)
        if self._higher_first and said == 1:
            totals = totals[::-1]
            remark = "Every score has its higher figure first, so that was taken as the winner's."
            self._warnings.add("winner_score_first", remark, row.number)
        ahead = leader(totals) if said is None else said
        out = naming.forfeits(self._forfeit, ahead) or _said_to_forfeit(row, sides)
        if not out and name_key(row(self._status)) in FORFEITED:
            out = naming.forfeits_by_word("yes", self._status, ahead)
        if by_score := forfeits_by_score(totals, self._forfeit_score):
            totals, out = [None] * len(sides), out or by_score
        if len(out) == len(sides):
            remark = "A game was read as a forfeit by every side, and so as a loss for each."
            self._warnings.add("double_forfeits", remark, row.number)
        if out:
            return totals, leader(totals, out) if said is None or said in out else said, out
        if None in totals:
            column = sides[totals.index(None)].score or self._columns.result
            raise invalid("This score is missing.", row.number, column)
        self._remark_on(row, totals, said)
        return totals, ahead, []

    def _remark_on(self, row: Row, totals: Totals, said: int | None) -> None:
        best = leader(totals)
        if best is None and said is None:
            cause = "The top scores are level, and Spades has no draws. "
            if any(totals):
                raise invalid(cause + 'Add a "Winner" column.', row.number)
            hint = "Empty them if it was not played, or use forfeit_score=1-0 for a double forfeit."
            raise invalid(cause + hint, row.number)
        if said is not None and best not in (None, said):
            remark = "A game's winner does not have the highest score; it was kept as the winner."
            self._warnings.add("winner_scored_less", remark, row.number)
        if set(totals) == {0, 1}:
            remark = (
                "A score of 1-0 was read as a game that was played. "
                "If it stands for a forfeit, import with forfeit_score=1-0."
            )
            self._warnings.add("possible_forfeits", remark, row.number, "forfeit_score")


def _said_to_forfeit(row: Row, sides: list[SideColumns]) -> list[int]:
    return [at for at, side in enumerate(sides) if name_key(row(side.score)) in FORFEITED]
