"""A family's sheet, where the same sides always play: each one's name heads its scores."""

from collections.abc import Sequence

from scorekeeper.sheets.reading.cells import as_number
from scorekeeper.sheets.reading.headings import Heading
from scorekeeper.sheets.reading.rows import Row

_SCORES = ("score", "total", "points")
# Where no figure is this high, they are teams' numbers or counts of wins.
_LEAST_BEST_SCORE = 100
# Columns of numbers that are nobody's.
_COUNTS = {
    *("", "#", "no", "no.", "week", "wk", "year", "month", "season", "table", "night", "set"),
    *("hands", "rounds", "games", "target", "margin", "diff", "difference", "nils", "sets"),
}


def headed_sides(headings: Sequence[Heading], below: Sequence[Row]) -> list[Heading]:
    """Those of "Date, Us, Them" or "Game, Ada score, Ben score"; none for any other layout."""
    fields = {h.field for h in headings if h.column.heading.casefold() != "id"}
    # Without a date or a game, or with a round, each row may well be a hand.
    if not fields & {"date", "game"} or fields & {"round", "hand", "bid", "standing"}:
        return []
    if any(h.field in _SCORES and not h.named for h in headings):
        return []
    people = [h for h in headings if h.field in ("team", "bare", "player", "partner", "name")]
    people = [h for h in people if h.side != "winner"]
    choices = (
        [h for h in headings if h.named and h.field in _SCORES],
        people,
        [h for h in headings if not h.field and h.column.heading.casefold() not in _COUNTS],
    )
    if not all(_holds_numbers(heading, below) for heading in people):
        return []
    for choice in choices:
        found = [heading for heading in choice if _holds_numbers(heading, below)]
        if found:
            names = {(heading.who or heading.column.heading).casefold() for heading in found}
            is_named = all(as_number(name) is None for name in names)
            best = max(as_number(row(h.column)) or 0 for h in found for row in below)
            return (
                found
                if is_named and best >= _LEAST_BEST_SCORE and 2 <= len(found) == len(names) <= 4
                else []
            )
    return []


def _holds_numbers(heading: Heading, rows: Sequence[Row]) -> bool:
    cells = [cell for row in rows if (cell := row(heading.column))]
    return 2 * sum(as_number(cell) is not None for cell in cells) > len(cells)
