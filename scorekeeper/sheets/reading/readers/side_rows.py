"""Reads sheets where a row has only its own side's score: a row a side or player, or a grid."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations, islice

from msgspec import msgpack
from msgspec.structs import replace

from scorekeeper.common.pacing import paced, pause
from scorekeeper.common.words import quoted
from scorekeeper.league.roster import name_key
from scorekeeper.rules.variants import MAX_SEATS
from scorekeeper.sheets.escaping import unescape_cell
from scorekeeper.sheets.reading import cells
from scorekeeper.sheets.reading.description import NAME_FIELDS, side
from scorekeeper.sheets.reading.duplicates import side_identity
from scorekeeper.sheets.reading.errors import Column, invalid
from scorekeeper.sheets.reading.options import GRID, HALF_GAMES, PLAYERS, SIDES
from scorekeeper.sheets.reading.readers.date_column import Moment
from scorekeeper.sheets.reading.readers.final_scores import FinalScores
from scorekeeper.sheets.reading.readers.game_rows import GameRows
from scorekeeper.sheets.reading.readers.reading import Found, Reading
from scorekeeper.sheets.reading.readers.result_rows import ResultRows
from scorekeeper.sheets.reading.readers.side_scores import (
    SideScore,
    joined,
    share_result,
    side_marked,
    with_score,
)
from scorekeeper.sheets.reading.rows import MAX_COLUMNS, Row
from scorekeeper.sheets.reading.sums import MAX_TALLY, Sums, has_summary_label


def game_reader(reading: Reading) -> "GameRows | SideRows | GridRows":
    """Return the reader of a sheet of final scores."""
    kind, is_half = reading.description.rows, reading.description.has_half_of_result
    if is_half and kind in (SIDES, PLAYERS, HALF_GAMES):
        return SideRows(reading)
    return GridRows(reading) if kind == GRID else GameRows(reading)


class SideRows:
    """Gathers a game's rows, which share a day and their labels but need not be neighbours."""

    def __init__(self, reading: Reading) -> None:
        self._reading, description = reading, reading.description
        self._finals = FinalScores(reading)
        self.dates = self._finals.dates
        self._keys = description.columns("id", "game", "week", "round", "table", "time")
        self._outcome, self._side = description.column("won or lost"), description.column("side")
        # Beside a column that says the row's side, a row may have the scores of all.
        self._both = description.column("both scores")
        self._by_side = description.score_columns if self._side else []
        games = range(description.games_in_row)
        own = (description.of_game(game, "score", owner=side(1)) for game in games)
        self._scores = [next(iter(columns), None) for columns in own]
        self._dates = list(map(self.dates.above, self._scores))
        self._has_opponents = bool(description.columns(*NAME_FIELDS, owner=side(2)))
        self._is_by_player = description.rows == PLAYERS
        # Where a column says a player's side, only one of two partners needs to have the score.
        has_one_score = len(description.columns("score")) == 1 and not self._has_opponents
        says_side = self._is_by_player and has_one_score and not self._outcome
        self._partnership = (self._side or description.column("team")) if says_side else None

    def games(self) -> Iterator[Found]:
        for game, moment, packed in self._groups():
            rows = [msgpack.decode(row, type=Row) for row in paced(packed)]
            rows = self._of_those_who_played(rows) if self._partnership else rows
            with self._reading.faults:
                yield from self._games_in(rows, game, moment) if rows else ()

    def _groups(self) -> Iterator[tuple[int, Moment, list[bytes]]]:
        """Gather the rows by their labels, packed, since a whole file of them is held."""
        groups: dict[int, tuple[int, Moment, list[bytes]]] = {}
        labels = [""] * len(self._keys)
        for row in ResultRows(self._reading, self._finals, bool(self._partnership)):
            with self._reading.faults:
                labels = [
                    name_key(row(c)) or old for c, old in zip(self._keys, labels, strict=True)
                ]
                packed = msgpack.encode(row)
                for game, score in enumerate(self._scores):
                    if len(self._scores) > 1 and cells.is_no_score(row(score)):
                        continue
                    moment = self.dates.read(row, self._dates[game])
                    sides = (self._who(row, n, game) for n in (1, 2) if self._has_opponents)
                    key = hash((moment.days[0], *labels, game, frozenset(sides)))
                    groups.setdefault(key, (game, moment, []))[2].append(packed)
                self._reading.fates[row.number] = "game"
        return iter(groups.values())

    def _of_those_who_played(self, rows: list[Row]) -> list[Row]:
        """Leave out the rows with no score, except those of a lone scorer's partners."""
        column, played = self._scores[0], []
        scored = [row for row in rows if not cells.is_no_score(row(column))]
        counts = Counter(name_key(row(self._partnership)) for row in scored)
        for row in paced(rows):
            own = name_key(row(self._partnership))
            is_partner = own and not row(column) and counts[own] == 1
            if is_partner or not cells.is_no_score(row(column)):
                played.append(row)
            else:
                self._reading.pass_over(row, "unplayed")
        return played

    def _who(self, row: Row, number: int, game: int) -> tuple[str, ...]:
        return side_identity(self._finals.sides.side(row, side(number), game).who.label)

    def _games_in(self, rows: list[Row], game: int, moment: Moment) -> Iterator[Found]:
        tables = self._with_opponents(rows, game) if self._has_opponents else self._cut(rows)
        if len(self._scores) > 1 and len(tables) > 1:
            cause = (
                "This column has the scores of several games, and nothing says who met whom. "
                "Give each game a row or, to take only the names, import with rows=roster."
            )
            raise invalid(cause, rows[0].number, self._scores[game])
        for table in paced(tables):
            sides = self._as_sides([self._entry(row, game) for row in table])
            if len(sides) < 2:
                raise invalid("No other row has the other side of this game.", table[0].number)
            yield self._finals.game(table[0], sides, moment)

    def _entry(self, row: Row, game: int) -> SideScore:
        entry, column = self._finals.sides.side(row, side(1), game), self._scores[game]
        entry.outcome = cells.read_outcome(row, self._outcome)
        if not (self._both or len(self._by_side) > 1):
            return with_score(entry, column)
        number = side_marked(row(self._side), self._by_side)
        if not number or number > max(2, len(self._by_side)):
            cause = f"Write this player's side, such as 1 or 2; not {quoted(row(self._side))}."
            raise invalid(cause, row.number, self._side)
        if not self._both:
            return with_score(entry, self._by_side[number - 1])
        self._finals.share_cell(row, self._both, sides := [entry, replace(entry)])
        return sides[number - 1]

    def _with_opponents(self, rows: list[Row], game: int) -> list[list[Row]]:
        by_side = defaultdict(list)
        for row in rows:
            by_side[self._who(row, 1, game)].append(row)
        ours, theirs, *_ = [*by_side.values(), []]
        if len(ours) != len(theirs):
            odd = max(ours, theirs, key=len)[-1]
            raise invalid("No row of the opponent's has its score in this game.", odd.number)
        return [list(pair) for pair in zip(ours, theirs, strict=True)]

    def _cut(self, rows: list[Row]) -> list[list[Row]]:
        """Cut rows with the same labels into games of one size, in which nobody is twice."""
        entries = [self._finals.sides.side(row, side(1)).who for row in paced(rows)]
        names = [name_key(entry.players[0] if entry.players else entry.label) for entry in entries]
        lineups = {entry.players for entry in entries}
        is_by_player = self._is_by_player or len(set(map(frozenset, lineups))) < len(lineups)
        sizes = (len(rows), 4, 6, 5, 3, 2) if is_by_player else (2, len(rows))
        for size in sizes:
            starts = range(0, len(rows), size or 1)
            if size <= MAX_SEATS and all(len(set(names[at : at + size])) == size for at in starts):
                return [rows[at : at + size] for at in starts]
        cause = (
            f"The {len(rows)} rows from here on do not fall into games. "
            'Add a "Game" column, with the same number on all the rows of a game.'
        )
        raise invalid(cause, rows[0].number)

    def _as_sides(self, entries: list[SideScore]) -> list[SideScore]:
        """Join partners: by a column that says their side, by their team, or by their score."""
        groups = defaultdict(list)
        for entry in entries:
            players = frozenset(map(name_key, entry.who.players))
            groups[name_key(entry.row(self._side) or entry.who.team) or players].append(entry)
        return self._finals.sides.pair_up([joined(group) for group in groups.values()])


class GridRows:
    """Reads a grid, whose cell is its row's score against its column, or both their scores."""

    def __init__(self, reading: Reading) -> None:
        self._reading, self._finals = reading, FinalScores(reading)
        self.dates = self._finals.dates
        self._name = self._finals.sides.name_columns[0]
        self._columns = reading.description.score_columns

    def games(self) -> Iterator[Found]:
        rows = list(islice(self._named_rows(), MAX_COLUMNS))
        by_name = {name_key(unescape_cell(column.heading)): column for column in self._columns}
        keys = [name_key(unescape_cell(row(self._name))) for row in rows]
        is_by_name = 2 * len(by_name.keys() & keys) > len(keys)
        columns = (
            list(map(by_name.get, keys)) if is_by_name else [*self._columns, None][: len(rows)]
        )
        if None in columns or len(rows) < len(self._columns) * (not is_by_name):
            odd = rows[columns.index(None) if None in columns else -1] if rows else Row(1, [])
            cause = f"{quoted(odd(self._name))} heads no column. Name each side both ways alike."
            raise invalid(cause, odd.number, self._name)
        self._check_are_scores(rows)
        for (row, column), (other, others_column) in combinations(
            zip(rows, columns, strict=True), 2
        ):
            pause()
            with self._reading.faults:
                for sides in self._meetings(row, others_column, other, column):
                    yield self._finals.game(sides[0].row, sides, self.dates.read(row))

    def _named_rows(self) -> Iterator[Row]:
        sums = Sums()
        for row in self._reading.rows():
            figures = [cells.as_number(row(column)) for column in self._columns]
            if has_summary_label(row) or (None not in figures and sums.is_sum(figures, 2)):
                self._reading.pass_over(row, "summary")
            elif not row(self._name) or not (self._is_column(row) or len(row.filled) > 1):
                self._reading.pass_over(row)
            else:
                sums.add(figures)
                self._reading.fates[row.number] = "game"
                yield row

    def _is_column(self, row: Row) -> bool:
        headings = [name_key(column.heading) for column in self._columns]
        return name_key(row(self._name)) in headings or len(headings[0]) < 4

    def _check_are_scores(self, rows: list[Row]) -> None:
        texts = (row(column) for row in paced(rows) for column in self._columns)
        figures = [number for text in texts if (number := cells.as_number(text))]
        if figures and (max(figures) <= MAX_TALLY or sum(figures) == 0):
            cause = "This grid holds counts or margins. Each cell needs a game's score, or W or L."
            raise invalid(cause, rows[0].number)
        if figures:
            warning = "Each number in the grid was read as the score of the side of its row."
            self._reading.warnings.add("grid_read_by_rows", warning)

    def _meetings(
        self, row: Row, column: Column | None, other: Row, others_column: Column | None
    ) -> Iterator[list[SideScore]]:
        """Yield the games in the two cells where two sides meet."""
        if cells.is_no_score(row(column)) and cells.is_no_score(other(others_column)):
            return
        ours, theirs = (self._finals.sides.side(each, "") for each in (row, other))
        results = [cells.as_result(row(column)), cells.as_result(other(others_column))]
        texts = {name_key(row(column)), name_key(other(others_column))}
        named = [each for each in (ours, theirs) if name_key(each.who.label) in texts]
        if named and not any(map(str.isdecimal, texts)):  # a cell names the winner
            for winner in named:
                yield [replace(s, outcome=cells.WON) if s is winner else s for s in (ours, theirs)]
            return
        if not any(results):
            yield [with_score(ours, column), with_score(theirs, others_column)]
            return
        games = []
        places = ((ours, theirs, column), (theirs, ours, others_column))
        for result, (first, second, place) in zip(results, places, strict=True):
            if result:
                games.append([replace(first, column=place), replace(second, column=place)])
                share_result(result, games[-1])
            elif not cells.is_no_score(text := first.row(place)):
                cause = f'Write both scores here, like "520-340"; not {quoted(text)}.'
                raise invalid(cause, first.row.number, place)
        totals = [[each.total for each in game] for game in games]
        if len(games) == 2 and totals[0] == totals[1] != totals[1][::-1]:
            cause = "Both sides' rows have the same result here. Put the row's own score first."
            raise invalid(cause, other.number, others_column)
        yield from games[:1] if totals[0] == totals[-1][::-1] else games
