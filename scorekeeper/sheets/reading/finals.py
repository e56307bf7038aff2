"""A sheet of final scores: one row a game."""

from collections import Counter
from collections.abc import Iterator
from operator import itemgetter

from msgspec import json

from scorekeeper.common.refusal import Refusal
from scorekeeper.common.text import read_note
from scorekeeper.league.requests import LeagueGameRequest, SideRequest
from scorekeeper.league.roster import name_key
from scorekeeper.sheets.reading.calendar import Calendar
from scorekeeper.sheets.reading.final_columns import final_columns
from scorekeeper.sheets.reading.layout import (
    Found,
    Uses,
    day_of,
    is_summary,
    pass_over,
    side_identity,
    side_label,
    used,
)
from scorekeeper.sheets.reading.lineups import Lineups
from scorekeeper.sheets.reading.options import Options
from scorekeeper.sheets.reading.outcomes import NO_SCORE, Naming
from scorekeeper.sheets.reading.remarks import Faults, Warnings, invalid
from scorekeeper.sheets.reading.results import Results
from scorekeeper.sheets.reading.rows import Row
from scorekeeper.sheets.reading.table import Table
from scorekeeper.sheets.shield import unshielded

# Values of a status column under which a score is not a result.
UNDECIDED = (
    *("inprogress", "unfinished", "abandoned", "disputed", "setaside", "void"),
    *("cancelled", "canceled", "postponed", "scheduled"),
)
_EXTRAS = ("date", "time", "forfeit", "status", "variant", "note")


class Finals:
    kind = "final_scores"

    def __init__(self, table: Table, options: Options, warnings: Warnings) -> None:
        self._table, self._warnings, self._variant = table, warnings, options.variant
        self._columns = final_columns(table, options)
        self._results = Results(table, self._columns, options.forfeit_score, warnings)
        self._extras = {field: table.header.column(field) for field in _EXTRAS}
        self._id = table.header.game_id
        self._scores = [side.score for side in self._columns.sides] + [self._columns.result]
        self._lineups = Lineups(table, self._columns.sides, options.sides, warnings)
        self._halves: Counter[bytes] = Counter()
        self.calendar = Calendar(table, options.date_order, warnings)

    @property
    def uses(self) -> Uses:
        uses = used(*((column, field) for field, column in self._extras.items()))
        for number, side in enumerate(self._columns.sides, 1):
            team = f"side {number} {'players' if self._lineups.are_people else 'team'}"
            uses |= used((side.team, team), (side.score, f"side {number} score"))
            uses |= dict.fromkeys(side.players, f"side {number} player")
        return uses | used((self._columns.result, "both scores"), (self._columns.winner, "winner"))

    def games(self, faults: Faults) -> Iterator[Found]:
        for row in self._table.rows():
            try:
                self._table.check_width(row)
                if self._holds_result(row) and not self._is_other_half(found := self._game(row)):
                    yield found
            except Refusal as refusal:
                faults.add(refusal)

    def _holds_result(self, row: Row) -> bool:
        scores = [cell for c in self._scores if (cell := row(c)).casefold() not in NO_SCORE]
        decided = scores or row(self._columns.winner) or row(self._extras["forfeit"])
        named = [cell for column in self._lineups.columns if (cell := row(column))]
        has_figures = any(c.isdigit() for cell in scores for c in cell)
        is_game = (len(named) > 1 or has_figures) and not is_summary(row, self._lineups.columns)
        is_bye = "bye" in map(name_key, named)
        if is_game and decided and not is_bye and self._status(row) not in UNDECIDED:
            return True
        is_dated = self.calendar.passes(row)
        if is_game or (is_dated and not self._lineups.columns):
            remark = "A bye or a game with no result, such as one not yet played, was left out."
            self._warnings.add("unplayed_ignored", remark, row.number)
        elif not is_dated:
            pass_over(row, self._warnings)
        return False

    def _status(self, row: Row) -> str:
        return name_key(row(self._extras["status"])).replace("_", "")

    def _is_other_half(self, found: Found) -> bool:
        """Under "Team" and "Opponent", each team may list the game as its own."""
        if self._columns.sides[1].mark != "opponent" or len(found.sides) != 2:
            return False
        first, second = (json.encode([found.identity, side_identity(s)]) for s in found.sides)
        if not self._halves[second]:
            self._halves[first] += 1
            return False
        self._halves[second] -= 1
        remark = "A game that is listed under both of its sides was counted once."
        self._warnings.add("listed_by_both", remark, found.row)
        return True

    def _game(self, row: Row) -> Found:
        played_at, columns = self.calendar.read(row), self._columns.sides
        # A table with room for four sides can hold games of two.
        filled = [side for side in columns if any(map(row, [*side.names, side.score]))]
        columns = filled if len(filled) > 1 else columns[:2]
        lineups = [self._lineups.read(row, side) for side in columns]
        labels = [side_label(*lineup) for lineup in lineups]
        written = self._results.written(row, columns)
        naming = Naming(row, labels, [side.mark for side in columns])
        totals, winner, out = self._results.outcome(row, columns, written, naming)
        sides = [
            SideRequest(
                team_name=team or None, player_names=players, final_total=total, forfeit=at in out
            )
            for at, ((team, players), total) in enumerate(zip(lineups, totals, strict=True))
        ]
        variant = row(self._extras["variant"]) or self._variant
        submission = LeagueGameRequest((), sides, winner, played_at, self._note(row), variant)
        marks = sorted(zip(map(side_identity, labels), written, strict=True), key=itemgetter(0))
        identity = [day_of(played_at), [who for who, _ in marks]], [total for _, total in marks]
        return Found(row.number, submission, identity, labels, totals, winner, row(self._id))

    def _note(self, row: Row) -> str | None:
        if not (text := row(column := self._extras["note"])):
            return None
        try:
            return read_note(unshielded(text), ())
        except Refusal as refusal:
            raise invalid(refusal.detail, row.number, column) from None
