"""In a sheet of final scores, which columns belong to which side."""

from dataclasses import dataclass, field
from itertools import islice

from msgspec.structs import replace

from scorekeeper.common.refusal import Refusal
from scorekeeper.common.words import count, series
from scorekeeper.sheets.reading.cells import as_number
from scorekeeper.sheets.reading.header import SCORE_FIELDS
from scorekeeper.sheets.reading.headings import Heading
from scorekeeper.sheets.reading.layout import side_rank
from scorekeeper.sheets.reading.options import ACROSS, ADJACENT, PARTNERS, Options
from scorekeeper.sheets.reading.outcomes import WON_OR_LOST
from scorekeeper.sheets.reading.remarks import Column, ambiguous, unreadable
from scorekeeper.sheets.reading.rows import Row
from scorekeeper.sheets.reading.table import Table

_SAMPLE = 200
_EXAMPLE = (
    'Head them like "Date, Team 1, Team 2, Score 1, Score 2", or give such a list as columns.'
)
_PEOPLE = ("player", "partner", "name")


@dataclass
class SideColumns:
    mark: str  # as in Heading.side
    team: Column | None = None
    players: list[Column] = field(default_factory=list)
    score: Column | None = None
    heading: str = ""  # its name, where that heads its scores

    @property
    def names(self) -> list[Column]:
        return [self.team, *self.players] if self.team else self.players


@dataclass
class FinalColumns:
    sides: list[SideColumns]
    result: Column | None  # both scores in one cell
    winner: Column | None


def final_columns(table: Table, options: Options) -> FinalColumns:
    if headed := table.header.sides:
        sides = [
            SideColumns(h.side, score=h.column, heading=h.who or h.column.heading) for h in headed
        ]
        winners = (h.column for h in table.header.having("bare") if h.side == "winner")
        return FinalColumns(sides, None, next(winners, None))
    headings = _without_bare(table)
    names = [h for h in headings if h.field in ("team", *_PEOPLE)]
    winner = next((h.column for h in headings if h.field == "outcome"), None)
    if not any(h.side == "loser" for h in names):
        winner = next((h.column for h in names if h.side == "winner"), winner)
        names = [h for h in names if h.side != "winner"]
    scores = _scores(headings)
    sides = _grouped(table, names) or _of_players(table, names, scores, options.partners)
    if not 2 <= len(sides) <= 4:
        cause = f"A row is a whole game, of 2 to 4 sides, but the header names {len(sides)}."
        raise _misfit(table, cause)
    if len(sides) == 4 and _are_two_games(table, sides):
        raise _misfit(table, "Two games seem to stand side by side. Give each a row of its own.")
    result = None
    if len(sides) == 2 and len(scores) == 1 and not (scores[0].side or scores[0].slot):
        result = scores[0].column
    else:
        _give_scores(table, sides, scores)
        sides.sort(key=lambda side: side_rank(side.mark))
    return FinalColumns(sides, result, winner)


def _misfit(table: Table, cause: str) -> Refusal:
    return unreadable(f"{cause} {_EXAMPLE}", table.header.row.number or None, "columns")


def _are_two_games(table: Table, sides: list[SideColumns]) -> bool:
    """Only people play alone in fours, and nobody leaves a gap between two of them and the rest."""
    starts = sorted(side.names[0].place for side in sides)
    gaps = [h.column.place for h in table.header.headings if not h.column.heading]
    gaps = [gap for gap in gaps if starts[0] < gap < starts[3]]
    is_parted = bool(gaps) and all(starts[1] < gap < starts[2] for gap in gaps)
    return is_parted or all(side.team and not side.mark for side in sides)


def _without_bare(table: Table) -> list[Heading]:
    """Under a heading that is only "Home", the cells tell a name from a score."""
    sample = list(islice(table.rows(), _SAMPLE))
    headings = [_by_cells(h, sample) for h in table.header.headings if h.field and not h.named]
    bare = [h for h in headings if h.field == "bare"]
    # The share of its cells that are numbers. An empty column is in between.
    numeric = {h: _share_of_numbers([c for row in sample if (c := row(h.column))]) for h in bare}
    fields = {}
    only_players = sum(h.field in _PEOPLE for h in headings) > 1 and not _scores(headings)
    for side in dict.fromkeys(heading.side for heading in bare):
        own = [h for h in headings if h.side == side]
        names = [h for h in bare if h.side == side]
        score = max(reversed(names), key=numeric.__getitem__)
        if (
            (len(own) > 1 or only_players)
            and numeric[score]
            and not any(h.field in SCORE_FIELDS for h in own)
        ):
            names.remove(score)
            fields[score] = "score"
            if any(numeric[name] > 0.5 for name in names):
                cause = f"Two columns of this side hold numbers; which is the score? {_EXAMPLE}"
                raise ambiguous(cause, "columns", (), table.header.row.number, score.column)
        fields |= dict.fromkeys(names, "team" if len(names) == 1 else "player")
    return [replace(h, field=fields.get(h, h.field)) for h in headings]


def _by_cells(heading: Heading, sample: list[Row]) -> Heading:
    """A "Result" may hold only W and L, and a "vs" only itself."""
    words = {row(heading.column).casefold() for row in sample} - {""}
    if heading.field == "outcome" or heading.column.heading.casefold() == "result":
        if words and words <= WON_OR_LOST.keys():
            return Heading(heading.column, "outcome")
        return Heading(heading.column) if heading.field == "outcome" else heading
    is_joiner = heading.who.casefold() in ("vs", "vs.") and words <= {"vs", "vs.", "v", "-", "@"}
    return Heading(heading.column) if is_joiner else heading


def _share_of_numbers(cells: list[str]) -> float:
    return sum(as_number(cell) is not None for cell in cells) / len(cells) if cells else 0.5


def _scores(headings: list[Heading]) -> list[Heading]:
    """Beside scores, "points" are a league's own and are left alone."""
    kinds = [[h for h in headings if h.field == kind] for kind in SCORE_FIELDS]
    return next((found for found in kinds if len(found) > 1), [h for k in kinds for h in k])


def _grouped(table: Table, names: list[Heading]) -> list[SideColumns]:
    """By the sides that the headings name. A player of no side goes with the column before."""
    loose = [h for h in names if h.field in _PEOPLE and not h.side]
    if len(loose) == len(names):
        return []
    sides: dict[object, SideColumns] = {}
    key: object = None
    for heading in names:
        key = heading.side or (key if heading in loose else heading)
        side = sides.setdefault(key, SideColumns(heading.side))
        if heading.field != "team":
            side.players.append(heading.column)
        elif side.team is None:
            side.team = heading.column
        else:
            both = series((side.team, heading.column))
            raise _misfit(table, f"Columns {both} name the same side.")
    uneven = len({len(side.players) for side in sides.values()}) > 1
    if loose and uneven and sum(bool(side.team) for side in sides.values()) > 1:
        return _grouped(table, [h for h in names if h not in loose])
    slots = {heading.column: heading.slot for heading in names}
    for side in sides.values():
        side.players.sort(key=slots.__getitem__)
    return list(sides.values())


def _of_players(
    table: Table, names: list[Heading], scores: list[Heading], partners: str | None
) -> list[SideColumns]:
    """Where only players are named: each alone, or four of them as two sides."""
    if len(names) != 4 or len(scores) > 2:
        return [SideColumns(str(h.slot or ""), players=[h.column]) for h in names]
    places = [h.column.place for h in names]
    parted = any(places[1] < score.column.place < places[2] for score in scores)
    if parted or any(h.field == "partner" for h in names):
        partners = partners or ADJACENT
    elif all(h.slot for h in names):
        names = sorted(names, key=lambda h: h.slot)
    if {"north", "east"} <= {h.who.casefold() for h in names}:
        partners = partners or ACROSS
    if partners is None and scores:
        cause = "The first player's partner could be the third (across) or the second (adjacent)."
        raise ambiguous(cause, "partners", PARTNERS, table.header.row.number or None)
    columns = [h.column for h in names]
    pairs = (columns[::2], columns[1::2]) if partners == ACROSS else (columns[:2], columns[2:])
    return [SideColumns("", players=pair) for pair in pairs]


def _give_scores(table: Table, sides: list[SideColumns], scores: list[Heading]) -> None:
    if len(scores) != len(sides):
        cause = f"The header has {count(len(sides), 'side')} but {count(len(scores), 'score')}."
        raise _misfit(table, cause)
    marked = {side.mark: side for side in sides if side.mark}
    rest = []
    for score in scores:
        if side := marked.pop(score.side or str(score.slot), None):
            side.score = score.column
        else:
            rest.append(score)
    if any(score.side in ("winner", "loser") for score in rest):
        raise _misfit(table, "The scores are the winner's and the loser's, but the sides are not.")
    rest.sort(key=lambda score: side_rank(score.side or str(score.slot)))
    waiting = [side for side in sides if side.score is None]
    if all(score.side or score.slot for score in rest):
        waiting.sort(key=lambda side: side_rank(side.mark))
    for side, score in zip(waiting, rest, strict=True):
        side.score = score.column
