"""Who won a row's game, and who forfeited it."""

from collections.abc import Sequence

from scorekeeper.common.refusal import Refusal
from scorekeeper.common.words import quoted, series
from scorekeeper.league.roster import name_key
from scorekeeper.sheets.reading.cells import as_result, plain
from scorekeeper.sheets.reading.headings import read_heading
from scorekeeper.sheets.reading.layout import side_identity
from scorekeeper.sheets.reading.remarks import Column, invalid
from scorekeeper.sheets.reading.rows import Row
from scorekeeper.sheets.shield import unshielded

_YES = ("yes", "y", "true", "x", "1", "forfeit", "✓")
_NO = ("", "no", "n", "false", "0", "-", "none")
_EVERYONE = ("all", "both", "double")
# The winning side, by how the first one fared.
WON_OR_LOST = dict.fromkeys(("w", "win", "won"), 0) | dict.fromkeys(("l", "loss", "lost"), 1)
# In place of a score, or as a status.
FORFEITED = ("forfeit", "forfeited", "ff", "f", "noshow", "default")
NO_SCORE = ("", "-", "tbd", "tba", "ppd")

Totals = Sequence[int | None]


def read_forfeit_score(text: str | None) -> tuple[int, int] | None:
    """The score of the side that came, and of the side that did not."""
    if text is None:
        return None
    scores = as_result(text.strip())
    if scores is None or scores[0] == scores[1]:
        detail = f'forfeit_score must be two different scores, like "1-0", not {quoted(text)}.'
        raise Refusal("out_of_range", detail, ("forfeit_score",))
    return max(scores), min(scores)


def forfeits_by_score(totals: Totals, scores: tuple[int, int] | None) -> list[int]:
    if scores and set(totals) <= set(scores) and totals.count(scores[0]) <= 1:
        return [side for side, total in enumerate(totals) if total == scores[1]]
    return []


def leader(totals: Totals, out: Sequence[int] = ()) -> int | None:
    """None where the lead is shared, or every side is out."""
    left = {side: total or 0 for side, total in enumerate(totals) if side not in out}
    best = [side for side, total in left.items() if total == max(left.values())]
    return best[0] if len(best) == 1 else None


class Naming:
    """Reads cells that point at one of a row's sides: by its name, or as "Home" or "Team 2"."""

    def __init__(self, row: Row, labels: Sequence[str], marks: Sequence[str]) -> None:
        self._row, self._labels, self._marks = row, labels, marks

    def winner(self, column: Column | None) -> int | None:
        text = self._row(column)
        if text.casefold() in WON_OR_LOST and len(self._labels) == 2 and self._side(text) is None:
            return WON_OR_LOST[text.casefold()]
        return self._needed(text, column) if text else None

    def forfeits(self, column: Column | None, winner: int | None) -> list[int]:
        if not (text := self._row(column)):
            return []
        if not text.isdecimal() and (named := self._side(text)) is not None:
            return [named]
        return self.forfeits_by_word(text, column, winner)

    def forfeits_by_word(self, text: str, column: Column | None, winner: int | None) -> list[int]:
        word, everyone = plain(text).casefold(), list(range(len(self._labels)))
        if word in _NO:
            return []
        if word in _EVERYONE:
            return everyone
        if word in _YES and winner is None:
            cause = "No score or winner shows who forfeited. Name the side here, or write both."
            raise invalid(cause, self._row.number, column)
        if word in _YES:
            return [side for side in everyone if side != winner]
        return sorted({self._needed(part.strip(), column) for part in text.split(" | ")})

    def _needed(self, text: str, column: Column | None) -> int:
        side = self._side(text)
        if side is None:
            cause = f"{quoted(text)} is not {series(map(quoted, self._labels), 'or')}."
            raise invalid(cause, self._row.number, column)
        return side

    def _side(self, text: str) -> int | None:
        name = unshielded(text)
        for key in (name_key, side_identity):
            for side, label in enumerate(self._labels):
                if key(label) == key(name):
                    return side
        meant = read_heading(Column(0, text))
        mark = meant.side or (str(meant.slot) if meant.slot else name)
        return self._marks.index(mark) if mark and mark in self._marks else None
