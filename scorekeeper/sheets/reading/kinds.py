"""What kind of value a cell holds."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from scorekeeper.sheets.reading import cells
from scorekeeper.sheets.reading.dates import as_date, as_time

EMPTY, TEXT, NUMBER, DATE, TIME, OUTCOME = "empty", "text", "number", "date", "time", "outcome"
RESULT = "result"  # two scores in one cell
PLAY = "play"  # two small figures, which may be a bid and its tricks, a date or a result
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
    if as_date(text) or (_DATE_SHAPE.match(text) and not cells.as_whole_game(text)):
        return DATE
    if cells.as_score(text):
        return NUMBER
    return RESULT if cells.as_result(text) or cells.as_named_result(text) else TEXT


def commonest_kind(texts: Iterable[str]) -> str:
    """Return the kind of most of the cells that hold a value. TEXT loses a tie."""
    counts = Counter(kind for text in texts if (kind := kind_of(text)) != EMPTY)
    for kind in (DATE, RESULT):  # 3/4 is whatever its neighbours are
        if counts[kind]:
            counts[kind] += counts.pop(PLAY, 0)
    return max(+counts, key=lambda kind: (counts[kind], kind != TEXT), default=EMPTY)
