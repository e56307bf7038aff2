"""Reads sheets whose rows hold every side's score: whole games, or the hands of a score pad."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import combinations, permutations, zip_longest
from typing import NamedTuple

from scorekeeper.common.refusal import Refusal
from scorekeeper.common.words import quoted
from scorekeeper.league.roster import name_key
from scorekeeper.rules.variants import MAX_SIDES
from scorekeeper.sheets.reading import cells
from scorekeeper.sheets.reading.dates import as_date
from scorekeeper.sheets.reading.description import LOSING, WINNING, side
from scorekeeper.sheets.reading.errors import Column, invalid, unreadable
from scorekeeper.sheets.reading.fingerprints import side_identity
from scorekeeper.sheets.reading.options import HANDS, PLAYERS, RUNNING_TOTALS, SIDES
from scorekeeper.sheets.reading.readers.date_column import Moment
from scorekeeper.sheets.reading.readers.final_scores import FinalScores
from scorekeeper.sheets.reading.readers.reading import Found, Reading
from scorekeeper.sheets.reading.readers.side_scores import SideScore, with_score
from scorekeeper.sheets.reading.rows import Row
from scorekeeper.sheets.reading.score_pads import PadCutter, scores_in
from scorekeeper.sheets.reading.sums import Scores, Sums, has_summary_label

ScoreColumns = tuple[Column | None, ...]  # of one game: one for each side, or one for both

_MAX_COMPARED = 20  # games of the same sides on one day


class ResultRows:
    """Picks out the rows that hold a result, and gives each other row its fate."""

    def __init__(self, reading: Reading, finals: FinalScores) -> None:
        self._reading, self._finals, description = reading, finals, reading.description
        self._scores = description.columns("score", "both scores", "name and score")
        self._names = finals.sides.name_columns
        self._labels = description.columns("date", "id", "number", "game", "week", "round", "hand")
        is_whole = description.columns("both sides") or len(self._names) == 1
        self._min_names = 1 if is_whole else 2
        self._is_decided_by_names = WINNING in description.sides and not self._scores
        self._matchup = description.column("both sides")
        self.sums = Sums()
        self._has_results = False

    def __iter__(self) -> Iterator[Row]:
        for row in self._reading.rows():
            try:
                if fate := self._other_fate(row):
                    self._reading.pass_over(row, fate)
                elif fate is None:
                    self._has_results = True
                    yield row
            except Refusal as refusal:
                self._reading.faults.add(refusal)

    def _other_fate(self, row: Row) -> str | None:
        """Return None for a result, "" for a date that heads the rows below, or the row's fate."""
        named = [cell for column in self._names if (cell := row(column))]
        scores = [cell for column in self._scores if not cells.is_no_score(cell := row(column))]
        is_named = bool(self._names) and len(named) >= self._min_names
        may_add_up = scores and (len(named) < 2 or self._is_named_sum(row))
        if has_summary_label(row, self._names) or (may_add_up and self._is_summary(row)):
            self.sums.start_section()
            return "summary"
        is_off = "bye" in map(name_key, named) or self._finals.is_undecided(row)
        if scores and len(named) > 1 and not is_off:  # as nearly every row is
            self.sums.add(self._figures(row))
            return None
        has_figures = is_named or any(char.isdigit() for cell in scores for char in cell)
        is_game = has_figures or (not self._names and len(scores) > 1)
        is_game = is_game or any(map(cells.is_sheet_error, scores))
        if len(row.filled) == 1 and not self._matchup:
            is_game = is_game and not self._names and cells.as_number(row.filled[0]) is not None
        is_decided = scores or self._is_decided_by_names or any(map(row, self._finals.deciding))
        is_decided = is_decided or bool((cells.as_matchup(row(self._matchup)) or ("", "", ""))[2])
        if is_game and is_decided and not is_off and not self._is_excuse(scores):
            if len(named) > 1:
                self.sums.add(self._figures(row))
            return None
        is_dated = self._finals.dates.passes(row)
        if is_game or (is_dated and not self._names):
            return "unplayed"
        if is_dated:
            self._reading.fates[row.number] = "heading"
        return "" if is_dated else "ignored"

    def _is_excuse(self, scores: list[str]) -> bool:
        """Whether a headed sheet has the same words, such as "rained off", for every score."""
        is_words = len(set(scores)) == 1 and scores[0][0].isalpha()
        return is_words and not self._names and not cells.as_outcome(scores[0])

    def _figures(self, row: Row) -> Scores:
        figures: list[float | None] = []
        for text in map(row, self._scores):
            figures.append(cells.as_number(text))
            if figures[-1] is None and text[-1:].isdigit():
                with suppress(ValueError):
                    figures[-1] = float(text.replace(",", "."))
        return figures

    def _is_named_sum(self, row: Row) -> bool:
        """Whether a row with words where the names go, such as "Season, total", is all sums."""
        texts = [row(column) for column in self._scores]
        is_high = (
            all(text.isdecimal() and 2 < len(text) < 9 for text in texts)
            and max(map(int, texts)) > 700
        )
        return is_high and self.sums.adds_up(self._figures(row), 2)

    def _is_summary(self, row: Row) -> bool:
        """Whether a row without two names adds up those above. If not, it joins their sums."""
        kind, figures = self._reading.description.rows, self._figures(row)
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
        if not found:
            self.sums.add(figures)
        return found

    def _is_sum_of_all(self, first: Row, figures: Scores) -> bool:
        """Whether a row above all the games adds them up."""
        if self._has_results or max(figure or 0 for figure in figures) < 600:
            return False
        below = Sums()
        for row in self._reading.grid.rows():
            if row.number > first.number and not has_summary_label(row):
                below.add(self._figures(row))
        return below.is_sum(figures, 2)


class GameRows:
    def __init__(self, reading: Reading) -> None:
        self._reading, description = reading, reading.description
        self.finals = FinalScores(reading)
        self.dates = self.finals.dates
        self._owners = description.sides if len(description.sides) > 1 else [side(1), side(2)]
        if description.columns("both sides"):
            self._owners = [side(1), side(2)]
        by_outcome = description.columns("score", owner=WINNING)
        columns = [
            description.columns("score", "name and score", owner=owner)
            for owner in ([WINNING, LOSING] if by_outcome else self._owners)
        ]
        self._games: list[ScoreColumns] = [(c,) for c in description.columns("both scores")]
        self._games = self._games or list(zip_longest(*columns)) or [(None,) * len(self._owners)]
        self._shared = description.columns("name and score")
        self._matchup = description.column("both sides")
        self._is_losers_first = _is_losers_first(reading)

    def games(self) -> Iterator[Found]:
        kind = self._reading.description.rows
        if kind in (HANDS, RUNNING_TOTALS):
            yield from self._pad_games()
            return
        mirrors = _Mirrors(self._reading) if kind in (SIDES, PLAYERS) else None
        for row in ResultRows(self._reading, self.finals):
            try:
                moment = self.dates.read(row)
                played = [g for g in self._games if not all(cells.is_no_score(row(c)) for c in g)]
                self._reading.fates[row.number] = "game"
                for columns in played or self._games[:1]:
                    sides = self._sides(row, columns)
                    found = self.finals.game(row, sides, moment)
                    if not (mirrors and mirrors.has_seen(found, sides, moment)):
                        yield found
            except Refusal as refusal:
                self._reading.faults.add(refusal)
        if mirrors:
            mirrors.check_agreement()

    def _sides(self, row: Row, columns: ScoreColumns) -> list[SideScore]:
        reader = self.finals.sides
        if len(columns) == 1:
            sides = [reader.lineup(row, owner) for owner in self._owners]
            self._share_result(row, columns[0], sides)
        else:
            # A sheet with room for more sides can hold games of fewer.
            places = list(zip(self._owners, columns, strict=True))
            if len(places) > 2:
                filled = [
                    (owner, column)
                    for owner, column in places
                    if not cells.is_no_score(row(column))
                    or any(row(name) for name, _ in reader.names.get(owner, ()))
                ]
                places = (
                    filled
                    if len(filled) > 1
                    else (filled + [p for p in places if p not in filled])[:2]
                )
            sides = [
                with_score(reader.lineup(row, o), c, self._score_text(row, c)) for o, c in places
            ]
        if (matchup := cells.as_matchup(row(self._matchup))) and matchup[2]:
            sides[0].outcome = matchup[2]
        sides = sides if reader.name_columns else reader.pair_up(sides)
        if len(sides) > MAX_SIDES:
            cause = f"A game has at most {MAX_SIDES} sides, but this row has {len(sides)} scores."
            raise invalid(cause, row.number)
        return sides

    def _score_text(self, row: Row, column: Column | None) -> str | None:
        if column not in self._shared:
            return None
        return (cells.as_name_and_score(row(column)) or ("", ""))[1]

    def _share_result(self, row: Row, column: Column | None, sides: list[SideScore]) -> None:
        """Give two sides their scores from one cell, such as "520-340" or "L 410-505"."""
        sides[0].column = sides[1].column = column
        if cells.is_no_score(text := row(column)):
            return
        if outcome := cells.as_outcome(text):
            if outcome == cells.FORFEITED and not any(map(row, self.finals.deciding)):
                raise invalid("Say who forfeited, in a column of winners.", row.number, column)
            sides[0].outcome = None if outcome == cells.FORFEITED else outcome
            return
        result = cells.as_result(text)
        if result is None or len(sides) > 2:
            cells.check_no_error(row, column)
            cause = f'With one score column, it holds both, like "520-340"; not {quoted(text)}.'
            raise invalid(cause, row.number, column)
        share_result(result, sides[::-1] if self._is_losers_first and not result[2] else sides)

    def _pad_games(self) -> Iterator[Found]:
        reading, description = self._reading, self._reading.description
        cutter = PadCutter(description, description.rows, reading.target)
        written_totals = [description.column("total", owner=owner) for owner in self._owners]
        scores = len(description.score_columns) or 2  # or else one cell holds both
        if scores != len(self._owners):
            cause = f"The sheet has {len(self._owners)} sides, but {scores} scores in each row."
            raise unreadable(f"{cause} Give each side one column of scores.", parameter="columns")
        rows = ResultRows(reading, self.finals)
        game: tuple[Row, Row, Moment, list[int | None]] | None = None
        for row in rows:
            try:
                for column in description.score_columns:
                    with_score(SideScore("", (), "", row), column)
                if not any(score is not None for score in scores_in(row, description)):
                    raise invalid("A hand needs its scores, as numbers.", row.number)
                if cutter.starts_game(row, scores_in(row, description)) or game is None:
                    yield from self._pad_game(*game) if game else ()
                    if game:
                        rows.sums.start_section()
                        rows.sums.add(scores_in(row, description))
                    game = row, row, self.dates.read(row), list(cutter.totals)
                for at, total in enumerate(written_totals):
                    if row(total):
                        cutter.totals[at] = cells.read_number(row, total, "A total")
                game = game[0], row, game[2], list(cutter.totals)
                reading.fates[row.number] = "hand"
            except Refusal as refusal:
                reading.faults.add(refusal)
        yield from self._pad_game(*game) if game else ()

    def _pad_game(
        self, first: Row, last: Row, moment: Moment, totals: list[int | None]
    ) -> Iterator[Found]:
        reading, reader = self._reading, self.finals.sides
        try:
            sides = []
            for owner, total in zip(self._owners, totals, strict=True):
                if total is not None or len(totals) == 2:
                    sides.append(reader.lineup(first, owner))
                    sides[-1].total = total
            if max(total or 0 for total in totals) < reading.target:
                warning = (
                    f"A game's totals stop short of {reading.target}. They were taken as final."
                )
                reading.warnings.add("game_stopped_short", warning, last.number, "preset")
            yield self.finals.game(first, reader.pair_up(sides), moment)
        except Refusal as refusal:
            reading.faults.add(refusal)


def _is_losers_first(reading: Reading) -> bool:
    """Whether a cell such as "340-520" follows its columns, which have the losers on the left."""
    description = reading.description
    both = description.column("both scores")
    owners = [role.owner for role in description.roles.values() if role.owner]
    if not both or owners[:1] != [LOSING]:
        return False
    results = (cells.as_result(row(both)) for row in description.below_header(reading.grid.rows()))
    return sum(1 if result[0] < result[1] else -1 for result in results if result) >= 0


def share_result(result: tuple[int, int, str | None], sides: list[SideScore]) -> None:
    """Give each side its figure. Beside "W" or "L", the higher is the winner's wherever it is."""
    *figures, outcome = result
    if outcome in (cells.WON, cells.LOST):
        figures = sorted(result[:2], reverse=outcome == cells.WON)
        sides[0].outcome = outcome
    elif outcome:
        sides[figures.index(min(result[:2]))].outcome = outcome
    sides[0].total, sides[1].total = figures


class _Listing(NamedTuple):
    """One side's row about a game."""

    whose: int
    row: int
    totals: tuple[int | None, ...]

    def may_be_slip_for(self, other: "_Listing") -> bool:
        """Whether it could be the other side's row of one game. With no score alike, it is not."""
        return self.whose != other.whose and not set(self.totals).isdisjoint(other.totals)


class _Mirrors:
    """Counts a game once, though each of its sides or players may list it as their own."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._listings: Counter[tuple[int, int]] = Counter()  # by game, and by whose row it is
        self._games: Counter[int] = Counter()
        self._opponents: dict[int, tuple[str, int]] = {}  # by a side and the totals: name and row
        self._unmatched: dict[int, tuple[int, _Listing]] = {}  # by game, with its meeting

    def has_seen(self, found: Found, sides: list[SideScore], moment: Moment) -> bool:
        who = [side_identity(side.label) for side in sides]
        winner = None if found.winner is None else who[found.winner]
        game = hash((moment.days[0], frozenset(zip(who, found.totals, strict=True)), winner))
        listing = game, hash((who[0], tuple(map(name_key, sides[0].players[:1]))))
        self._listings[listing] += 1
        if self._listings[listing] > self._games[game]:
            self._games[game] += 1
            self._check_names(found, who, moment.days[0])
            meeting = hash((moment.days[0], frozenset(who)))
            self._unmatched[game] = meeting, _Listing(listing[1], found.row, tuple(found.totals))
            return False
        self._unmatched.pop(game, None)
        self._reading.fates[found.row] = "mirror"
        warning = "A game that is listed under each of its sides or players was counted once."
        self._reading.warnings.add("listed_by_both", warning, found.row)
        return True

    def _check_names(self, found: Found, who: list[tuple[str, ...]], day: str) -> None:
        """Refuse a listing that differs from another only by a slip in one side's name."""
        totals = sorted(total or 0 for total in found.totals)
        for own, other in permutations(who) if len(who) == 2 and totals[-1] >= 100 else ():
            name = " ".join(other)
            first, row = self._opponents.setdefault(hash((day, own, *totals)), (name, found.row))
            is_numbered = re.sub(r"\d", "", first) == re.sub(r"\d", "", name)
            if not is_numbered and SequenceMatcher(None, first, name).ratio() >= 0.8:
                cause = f"This is the game of row {row}, but with another name. Spell both alike."
                raise invalid(cause, found.row)

    def check_agreement(self) -> None:
        """Where games are listed by all who played, refuse two listings that differ by a typo."""
        listed_once = defaultdict(list)
        for meeting, listing in self._unmatched.values():
            listed_once[meeting].append(listing)
        for listings in listed_once.values() if len(self._unmatched) < len(self._games) else ():
            for first, other in combinations(listings[:_MAX_COMPARED], 2):
                if not first.may_be_slip_for(other):
                    continue
                cause = (
                    f"This is the game of row {first.row} from its other side, but with another "
                    "result. Mend one of them, or list each game from both sides."
                )
                self._reading.faults.add(invalid(cause, other.row))
                break
