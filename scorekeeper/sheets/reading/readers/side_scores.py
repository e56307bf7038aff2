"""The sides of one game, as its cells give them: who played, and what they scored."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import zip_longest

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.common.words import quoted, series
from scorekeeper.league.roster import name_key
from scorekeeper.rules.variants import VARIANTS
from scorekeeper.sheets.escaping import unescape_cell
from scorekeeper.sheets.reading import cells
from scorekeeper.sheets.reading.dates import as_date
from scorekeeper.sheets.reading.description import (
    LOSING,
    NAME_FIELDS,
    SCORE_FIELDS,
    VERDICT_FIELDS,
    WINNING,
)
from scorekeeper.sheets.reading.errors import Column, invalid
from scorekeeper.sheets.reading.headings import words_of
from scorekeeper.sheets.reading.options import HALF_GAMES, SCHEDULE, TEAMS
from scorekeeper.sheets.reading.readers.reading import Reading
from scorekeeper.sheets.reading.rows import Row

_MAX_LINEUPS_KEPT = 10_000
_NAMING = (*NAME_FIELDS, "name and score", "both sides")
_PLACE = re.compile(r"^(?:[Vv]s\.? |@ |at )")  # before an opponent
_MARK = re.compile(
    r"^(?:\(\d\d?\)|#\d\d?) | ?(?:[*†‡.]+|\((?:\d\d?[-\u2013]\d\d?|[WL]|sub\b.*|forfeit|FF)\))$"
)
_MAY_BE_MARKED = re.compile(r"[*†‡.(#@]|^[Vv]s|^at ")


class Lineup(Struct, frozen=True):
    team: str
    players: tuple[str, ...]
    label: str  # the side's name
    marked: tuple[tuple[str, str], ...] = ()  # each name that lost a mark, and how it was written
    outcome: str | None = None  # where the cell that names the side says it

    def without(self, winners: "Lineup") -> "Lineup":
        """Return the losers, if these are all who played."""
        if len(self.players) <= len(winners.players):
            return self
        keys = set(map(name_key, winners.players))
        players = tuple(name for name in self.players if name_key(name) not in keys)
        return replace(self, players=players, label=self.team or _label(players))

    def in_sides_of(self, size: int) -> list["Lineup"]:
        """Cut the losers of a game of several sides into sides as large as the winners'."""
        if self.team or not size or len(self.players) <= size or len(self.players) % size:
            return [self]
        sides = (self.players[at : at + size] for at in range(0, len(self.players), size))
        return [Lineup("", players, _label(players)) for players in sides]

    @property
    def written_label(self) -> str:
        label = self.label
        for name, written in self.marked:
            label = label.replace(name, written, 1)
        return label


class SideScore(Struct):
    who: Lineup
    row: Row
    owner: str = ""  # in the description
    column: Column | None = None  # of its score
    total: int | None = None
    outcome: str | None = None  # WON, LOST or FORFEITED, where a word stands for the score


class SideReader:
    def __init__(self, reading: Reading) -> None:
        self._reading, self._description = reading, reading.description
        self._marks = self._description.side_marks
        self.name_columns = self._description.columns(*_NAMING) + self._marks
        # With nothing else to say who won, a mark beside a name does.
        self.marks_winners = self._description.rows != SCHEDULE and not (
            self._description.columns(*SCORE_FIELDS, *VERDICT_FIELDS)
            or WINNING in self._description.sides
        )
        self._lineups: dict[tuple[str, ...], Lineup] = {}  # by the owner and its cells
        self.columns = cache(self._columns)

    def _columns(self, owner: str, game: int) -> list[Column]:
        """Return the columns that name a side in one of a row's games."""
        of_game = self._description.of_game
        return of_game(game, "both sides") or of_game(game, *_NAMING, "last name", owner=owner)

    def side(self, row: Row, owner: str, game: int = 0) -> SideScore:
        """Read who played for a side. `game` picks one, where a row has several."""
        if self._marks:
            return self._marked_side(row, owner)
        columns = self.columns(owner, game)
        if (who := self._lineups.get(key := (owner, *map(row, columns)))) is None:
            who = self._read_lineup(row, owner, columns)
            who = self._unmarked(who) if _MAY_BE_MARKED.search(who.label) else who
            if len(self._lineups) < _MAX_LINEUPS_KEPT:
                self._lineups[key] = who
        if who.marked:
            name, written = map(quoted, who.marked[0])
            warning = f"A name with a mark, such as {written}, was read without it, as {name}."
            self._reading.warnings.add("marks_ignored", warning, row.number)
        return SideScore(who, row, owner, outcome=who.outcome)

    def _marked_side(self, row: Row, owner: str) -> SideScore:
        """Gather the players who are marked as this side's. A name heads or precedes a mark."""
        sides, players, outcome = self._description.sides, [], None
        for column, name in zip_longest(self._marks, self._description.columns("player")):
            if (number := side_marked(mark := row(column), self._description.score_columns)) == 0:
                continue
            if number is None or number > len(sides):
                cause = f"Write this player's side, from 1 to {len(sides)}; not {quoted(mark)}."
                raise invalid(cause, row.number, column)
            if sides[number - 1] == owner:
                outcome = cells.as_outcome(mark)
                players.append(
                    cells.read_name_cell(row, name)
                    if name
                    else cells.read_heading_name(row, column, unescape_cell(column.heading))
                )
        marked = sum(cells.as_side_number(row(column)) != 0 for column in self._marks)
        if not (players and all(players)) or marked % len(players) or marked == len(players):
            cause = "Each side needs the same number of players, each with a name and a mark."
            raise invalid(cause, row.number)
        return SideScore(Lineup("", tuple(players), _label(players)), row, owner, outcome=outcome)

    def _read_lineup(self, row: Row, owner: str, columns: list[Column]) -> Lineup:
        description = self._description
        if not columns:
            score = description.column("score", "won or lost", owner=owner)
            name = description.names.get(owner, "Them" if owner.endswith("2") else "Us")
            name = cells.read_heading_name(row, score, name)
            return (
                self._named(name, True) if description.names_are_players else Lineup(name, (), name)
            )
        team, players, written, outcome = "", list[str](), list[str](), None
        for column in columns:
            field, text = description.roles[column].field, row(column)
            if field in ("both sides", "whole game"):
                if not (matchup := cells.as_matchup(text)):
                    cause = f'Name both sides here, like "Aces vs Kings"; not {quoted(text)}.'
                    raise invalid(cause, row.number, column)
                if as_date(matchup[0].split()[0]) and len(matchup[0].split()[0]) > 5:
                    raise invalid("Give the date a column of its own.", row.number, column)
                text, outcome = (matchup[0], matchup[2]) if owner[-1] == "1" else (matchup[1], None)
            if self.marks_winners and (marked := cells.as_marked_name(text)):
                text, outcome = marked
            if field == "name and score":
                text, _ = cells.as_name_and_score(text) or (text, "")
            if field not in (*NAME_FIELDS, "last name"):
                who = self._named(cells.read_name_cell(row, column, text))
                return replace(who, outcome=outcome)
            if description.rows == HALF_GAMES and "\n" in text:
                upper, _, text = text.partition("\n")
                if len(cells.players_in(text)) > 1:  # they are the players of the team above
                    team = cells.read_name_cell(row, column, upper)
                else:
                    text = f"{upper} & {text}"
                field = "players"
            if field == "players" and text.count("\n") == len(cells.players_in(text)) - 1:
                text = text.replace("\n", " & ")  # each on a line of its own
            name = cells.read_name_cell(row, column, text)
            if name and (field == "team" or (field == "players" and self._is_team(name))):
                team = name
            elif name and field == "last name" and players:
                players[-1] = written[-1] = f"{players[-1]} {name}"
            elif name:
                split = cells.everyone_in if owner == LOSING else cells.players_in
                players += split(name) if field == "players" else [name]
                written.append(name)
                if field == "players" and split(name)[1:]:
                    self._warn_of_players(name)
        if not (team or players):
            raise invalid("This side has no name.", row.number, columns[0])
        if players and sorted(team.split(" & ")) == sorted(players):
            team = ""  # as our export names partners who are no team
        return Lineup(team, tuple(players), team or _label(written), outcome=outcome)

    def _named(self, name: str, is_people: bool = False) -> Lineup:
        """Return a side known by one name, which is its players' if it reads like "Ada & Cy"."""
        asked = self._reading.options.sides
        is_people = asked != TEAMS if asked else is_people or len(cells.partners_in(name)) == 2
        players = cells.players_in(name) if "," not in name else cells.partners_in(name)
        is_people = is_people and not (players[1:] and self._is_team(name))
        return Lineup("", players, name) if is_people else Lineup(name, (), name)

    def _is_team(self, name: str) -> bool:
        """Say whether a name such as "Nil & Void" is that of one of the league's teams."""
        is_open = not (self._reading.options.sides or self._description.export_id_column)
        return is_open and bool(self._reading.roster().teams.named(name))

    def _warn_of_players(self, name: str) -> None:
        if not (self._reading.options.sides or self._reading.options.columns):
            warning = f"A side such as {quoted(name)} was read as its players, not as a team."
            self._reading.warnings.add("sides_read_as_players", warning, parameter="sides")

    def _unmarked(self, who: Lineup) -> Lineup:
        names = {written: self.without_mark(written) for written in (who.team, *who.players)}
        marked = tuple((name, written) for written, name in names.items() if name != written)
        label = who.label
        for name, written in marked:
            label = label.replace(written, name)
        players = tuple(names[name] for name in who.players)
        return Lineup(names[who.team], players, label, marked, who.outcome)

    def without_mark(self, written: str) -> str:
        """Take "vs" off a name; and a footnote, record or seed, if it is also written otherwise.

        A name that the league already has is kept whole, as are those of our own exports.
        """
        name = _PLACE.sub("", written)
        bare = _MARK.sub("", name)
        if bare == written or not bare or self._description.export_id_column:
            return written
        roster = self._reading.roster()
        if roster.teams.named(written) or roster.players.named(written):
            return written
        is_known = roster.teams.named(bare) or roster.players.named(bare)
        spellings = self._spellings.get(name_key(bare), set()) if bare != name else None
        return bare if spellings is not None and (is_known or len(spellings) > 1) else name

    @cached_property
    def _spellings(self) -> dict[str, set[str] | None]:
        """Return the ways in which each name is marked; None if two of them are in one game."""
        found: dict[str, set[str] | None] = {}
        for row in self._reading.grid.rows():
            texts = [text for column in self.name_columns for text in _names_in(row(column))]
            own = defaultdict(set)
            for text in (_PLACE.sub("", text) for text in texts):
                own[name_key(_MARK.sub("", text))].add(name_key(text))
            for key, spellings in own.items():
                seen = found.get(key, set())
                is_one = seen is not None and len(spellings) == 1
                found[key] = set([*(seen or ()), *spellings][:2]) if is_one else None
        return found

    def pair_up(self, sides: list[SideScore]) -> list[SideScore]:
        """Join the players who share a score into sides, if that makes even sides."""
        if len(sides) < 3 or any(side.who.team or len(side.who.players) != 1 for side in sides):
            return sides
        variant = VARIANTS.get(self._reading.options.variant or "")
        if variant and not variant.has_partners:
            return sides
        is_expected = self._description.shares_scores
        # Where partners share a score, a 0 that nobody shares is someone who sat out.
        for players in (sides, [side for side in sides if side.total != 0] * is_expected):
            groups = defaultdict(list)
            for side in players:
                groups[side.total, side.outcome].append(side)
            sizes = {len(group) for group in groups.values()}
            is_sat_out = players is sides and is_expected and len(sides) > 4 and (0, None) in groups
            if len(groups) > 1 and sizes in ({2}, {3}) and not is_sat_out:
                return [joined(group) for group in groups.values()]
        if is_expected and len({(side.total, side.outcome) for side in sides}) < len(sides):
            scores = series(f"{s.who.label} {s.total or s.outcome or 0}" for s in sides[:8])
            cause = f"Partners share a score in this sheet, but these do not pair up: {scores}."
            raise invalid(cause, sides[0].row.number)
        return sides


def side_marked(mark: str, scores: Sequence[Column]) -> int | None:
    """Return the side that a mark such as "2" puts a player on, or "Red" beside "Red score"."""
    own = [
        n for n, column in enumerate(scores, 1) if cells.folded(mark) in words_of(column.heading)
    ]
    return own[0] if len(own) == 1 and mark.isalpha() else cells.as_side_number(mark)


def _names_in(text: str) -> list[str]:
    sides = (cells.as_matchup(text) or (text, ""))[:2]
    return [name for side in sides if side for name in (side, *cells.players_in(side))]


def _label(players: Sequence[str]) -> str:
    return " & ".join(sorted(players) if len(players) > 2 else players)


def with_score(side: SideScore, column: Column | None, text: str | None = None) -> SideScore:
    """Fill in the side's total, or the word in its place, from a cell of its row."""
    text, side.column = side.row(column) if text is None else text, column
    if not cells.is_no_score(text):
        if outcome := cells.as_outcome(text):
            side.outcome = outcome
        elif not text.isdecimal() and (marked := cells.as_score(text)):
            side.total, side.outcome = marked[0], marked[1] or side.outcome
        else:
            side.total = cells.read_number(side.row, column, "A score", text)
    return side


def share_result(result: tuple[int, int, str | None], sides: list[SideScore]) -> None:
    """Give each side its figure. Beside "W" or "L", the higher is the winner's wherever it is."""
    *figures, outcome = result
    if outcome in (cells.WON, cells.LOST):
        figures = sorted(result[:2], reverse=outcome == cells.WON)
        sides[0].outcome = outcome
    elif outcome:
        sides[figures.index(min(result[:2]))].outcome = outcome
    sides[0].total, sides[1].total = figures


def joined(partners: Sequence[SideScore]) -> SideScore:
    """Return one side made of its players' entries, which must agree on the score."""
    scored = [side for side in partners if side.total is not None or side.outcome] or partners
    if odd := next((side for side in scored if side.total != scored[0].total), None):
        cause = f"Partners must have the same score, but one has {scored[0].total}."
        raise invalid(cause, odd.row.number, odd.column)
    lineups = [side.who for side in partners]
    players = tuple({name_key(name): name for who in lineups for name in who.players}.values())
    team = next((who.team for who in lineups if who.team), "")
    marked = tuple(dict.fromkeys(pair for who in lineups for pair in who.marked))
    return replace(scored[0], who=Lineup(team, players, team or _label(players), marked))
