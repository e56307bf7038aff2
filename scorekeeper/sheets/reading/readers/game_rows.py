"""Reads sheets whose rows hold every side's score: whole games, or the hands of a score pad."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from difflib import SequenceMatcher
from itertools import combinations
from typing import NamedTuple

from scorekeeper.league.roster import name_key
from scorekeeper.rules.variants import MAX_SIDES
from scorekeeper.sheets.reading import cells
from scorekeeper.sheets.reading.description import (
    LOSING,
    NAME_FIELDS,
    SCORE_FIELDS,
    UNUSED,
    VERDICT_FIELDS,
    WINNING,
    Description,
    side,
)
from scorekeeper.sheets.reading.duplicates import side_identity
from scorekeeper.sheets.reading.errors import Column, invalid
from scorekeeper.sheets.reading.options import HANDS, PLAYERS, RUNNING_TOTALS, SIDES
from scorekeeper.sheets.reading.readers.date_column import Moment
from scorekeeper.sheets.reading.readers.final_scores import FinalScores
from scorekeeper.sheets.reading.readers.reading import Found, Reading
from scorekeeper.sheets.reading.readers.result_rows import ResultRows
from scorekeeper.sheets.reading.readers.side_scores import Lineup, SideScore, with_score
from scorekeeper.sheets.reading.rows import Row
from scorekeeper.sheets.reading.sums import (
    HIGH_SCORE,
    PadCutter,
    scores_in,
)

_Places = list[tuple[str, Column | None, Column | None]]  # each side, its score and if it won
_OF_ONE_GAME = (*NAME_FIELDS, *SCORE_FIELDS, "both sides", "total")
_TIME_TO_REPORT = timedelta(days=3)
_MAX_COMPARED = 20  # games of the same sides on one day


class _GameColumns(NamedTuple):
    """The columns that hold the result of one of a row's games."""

    own: _Places
    both: Column | None  # the result in one cell
    by_outcome: list[Column]  # the winners' score and the losers'
    every: list[Column]


def _game_columns(description: Description, owners: list[str], game: int) -> _GameColumns:
    def column(owner: str | None, *fields: str) -> Column | None:
        return next(iter(description.of_game(game, *fields, owner=owner)), None)

    own = [(o, column(o, "score", "name and score"), column(o, "won or lost")) for o in owners]
    both = column(None, "both scores")
    if description.games_in_row > 1 and not description.columns(*SCORE_FIELDS):
        both = column("", "winner", "won or lost")
    by_outcome = [c for o in (WINNING, LOSING) if o not in owners and (c := column(o, "score"))]
    every = description.of_game(game, *SCORE_FIELDS) or description.of_game(game, *VERDICT_FIELDS)
    return _GameColumns(own, both, by_outcome, every or description.of_game(game, "both sides"))


def _outcomes(row: Row, places: _Places) -> dict[Column | None, str | None]:
    """Read each side's mark. Where only winners are marked, the rest lost; else they sat out."""
    marks = {won: cells.read_outcome(row, won) for _, _, won in places}
    if len(marks) > 1 and set(marks.values()) <= {cells.WON, None}:
        is_placed = any(cells.as_number(row(won)) == 2 for won in marks)  # 1st, 2nd, 3rd
        lost = (
            won for won in marks if (row(won) not in ("", "1") if is_placed else not marks[won])
        )
        marks |= dict.fromkeys(lost if any(marks.values()) else (), cells.LOST)
    return marks


class GameRows:
    def __init__(self, reading: Reading) -> None:
        self._reading, description = reading, reading.description
        self.finals = FinalScores(reading)
        self.dates = self.finals.dates
        is_named_apart = len(description.sides) > 1 and not description.columns("both sides")
        self._owners = description.sides if is_named_apart else [side(1), side(2)]
        games = range(description.games_in_row)
        self._games = [_game_columns(description, self._owners, game) for game in games]
        self._dates = [self.dates.above(min(game.every, default=None)) for game in self._games]
        self._shared = description.columns("name and score")
        self._has_marks = any(won for _, _, won in self._games[0].own)

    def games(self) -> Iterator[Found]:
        kind = self._reading.description.rows
        if kind in (HANDS, RUNNING_TOTALS):
            yield from self._pads_side_by_side() if self._games[1:] else self._pad_games()
            return
        mirrors = _Mirrors(self._reading) if kind in (SIDES, PLAYERS) else None
        for row in ResultRows(self._reading, self.finals):
            with self._reading.faults:
                self._reading.fates[row.number] = "game"
                for game in self._played(row) if len(self._games) > 1 else (0,):
                    moment = self.dates.read(row, self._dates[game])
                    sides = self._sides(row, game)
                    found = self.finals.game(row, sides, moment)
                    if not (mirrors and mirrors.has_seen(found, sides, moment)):
                        yield found
        if mirrors:
            mirrors.check_agreement()

    def _played(self, row: Row) -> list[int]:
        """Return those of a row's games that have a result."""
        games = ((at, map(row, game.every)) for at, game in enumerate(self._games))
        return [at for at, texts in games if not all(map(cells.is_no_score, texts))] or [0]

    def _sides(self, row: Row, game: int) -> list[SideScore]:
        reader, (places, both, by_outcome, _) = self.finals.sides, self._games[game]
        marks = _outcomes(row, places) if self._has_marks else {}
        if len(places) > 2:  # a sheet with room for more sides can hold games of fewer
            empty = [
                (owner, score, won)
                for owner, score, won in places
                if cells.is_no_score(row(score)) and not marks.get(won)
                if not any(map(row, reader.columns(owner, game)))
            ]
            places = [place for place in places if place not in empty]
            places += empty[: max(0, 2 - len(places))]
        sides = []
        for owner, score, won in places:
            sides.append(own := reader.side(row, owner, game))
            if score in self._shared:
                with_score(own, score, (cells.as_name_and_score(row(score)) or ("", ""))[1])
            elif score:
                with_score(own, score)
            if won:
                own.outcome = own.outcome or marks[won]
        if len(sides) > 2:
            sides = reader.pair_up(sides)
        if len(sides) > MAX_SIDES:
            cause = "This row has the scores of several games, and nothing says who met whom."
            raise invalid(cause, row.number)
        if both:
            self.finals.share_cell(row, both, sides)
        for own, score in zip(sides, by_outcome, strict=False):
            with_score(own, score)
        if sides[0].owner == WINNING:
            winners, losers = sides
            losers.who = losers.who.without(winners.who)
            if (
                losers.total is None
                and (each := losers.who.in_sides_of(len(winners.who.players)))[1:]
            ):
                return [winners, *(SideScore(who, row, LOSING) for who in each)]
        return sides

    def _pads_side_by_side(self) -> Iterator[Found]:
        reading, description = self._reading, self._reading.description
        for game in range(len(self._games)):
            own = description.of_game(game, *_OF_ONE_GAME)
            others = [column for column in description.columns(*_OF_ONE_GAME) if column not in own]
            one = replace(description, roles=description.roles | dict.fromkeys(others, UNUSED))
            yield from GameRows(replace(reading, description=one, other_pads=others))._pad_games()

    def _pad_games(self) -> Iterator[Found]:
        reading, description = self._reading, self._reading.description
        cutter = PadCutter(description, description.rows, reading.target)
        written_totals = [description.column("total", owner=owner) for owner in self._owners]
        rows = ResultRows(reading, self.finals)
        game: tuple[Row, Row, Moment, list[int | None]] | None = None
        for row in rows:
            with reading.faults:
                for column in description.score_columns:
                    with_score(SideScore(Lineup("", (), ""), row), column)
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
        yield from self._pad_game(*game) if game else ()

    def _pad_game(
        self, first: Row, last: Row, moment: Moment, totals: list[int | None]
    ) -> Iterator[Found]:
        reading, reader = self._reading, self.finals.sides
        with reading.faults:
            sides = []
            for owner, total in zip(self._owners, totals, strict=True):
                if total is not None or len(totals) == 2:
                    sides.append(reader.side(first, owner))
                    sides[-1].total = total
            if max(total or 0 for total in totals) < reading.target:
                warning = (
                    f"A game's totals stop short of {reading.target}. They were taken as final."
                )
                reading.warnings.add("game_stopped_short", warning, last.number, "preset")
            yield self.finals.game(first, reader.pair_up(sides), moment)


class _Listing(NamedTuple):
    """One side's row about a game."""

    whose: int
    row: int
    totals: tuple[int | None, ...]

    def may_be_slip_for(self, other: "_Listing") -> bool:
        """Say whether both could be one game's rows: of its two sides, with a score alike."""
        return self.whose != other.whose and not set(self.totals).isdisjoint(other.totals)


class _Mirrors:
    """Counts a game once, though each of its sides or players may list it as their own."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._listings: Counter[tuple[int, int]] = Counter()  # by game, and by whose row it is
        self._games: Counter[int] = Counter()
        self._moments: dict[int, Moment] = {}  # of the first listing, by the sides and the result
        self._opponents: dict[int, tuple[str, int]] = {}  # by a side and the totals: name and row
        self._unmatched: dict[int, tuple[int, _Listing]] = {}  # by game, with its meeting

    def has_seen(self, found: Found, sides: list[SideScore], moment: Moment) -> bool:
        who = [side_identity(side.who.label) for side in sides]
        winner = None if found.winner is None else who[found.winner]
        result = hash((frozenset(zip(who, found.totals, strict=True)), winner))
        game = hash((self._day_of(result, found, moment), result))
        listing = game, hash((who[0], tuple(map(name_key, sides[0].who.players[:1]))))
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

    def _day_of(self, result: int, found: Found, moment: Moment) -> str:
        """Return the game's day. The other side may report the same scores a day or two later."""
        if moment.played_at and max(filter(None, found.totals), default=0) >= HIGH_SCORE:
            first = self._moments.setdefault(result, moment)
            if first.played_at and abs(moment.played_at - first.played_at) <= _TIME_TO_REPORT:
                return first.days[0]
            self._moments[result] = moment
        return moment.days[0]

    def _check_names(self, found: Found, who: list[tuple[str, ...]], day: str) -> None:
        """Refuse a listing that differs from another only by a slip in one side's name."""
        totals = sorted(total or 0 for total in found.totals)
        for own, other in (who, who[::-1]) if len(who) == 2 and totals[-1] >= HIGH_SCORE else ():
            name = " ".join(other)
            first, row = self._opponents.setdefault(hash((day, own, *totals)), (name, found.row))
            is_same = first == name or re.sub(r"\d", "", first) == re.sub(r"\d", "", name)
            if not is_same and SequenceMatcher(None, first, name).ratio() >= 0.8:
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
