"""A sheet of final scores: one row a game."""

from collections.abc import Iterator
from operator import itemgetter

from scorekeeper.game.text import read_note
from scorekeeper.league.roster import name_key
from scorekeeper.league.submissions import SideChoice, Submission
from scorekeeper.rules.refusal import Refusal
from scorekeeper.rules.words import quoted
from scorekeeper.sheets.reading import cells
from scorekeeper.sheets.reading.dates import Calendar
from scorekeeper.sheets.reading.final_columns import SideColumns, final_columns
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
from scorekeeper.sheets.reading.options import PLAYERS, Options
from scorekeeper.sheets.reading.outcomes import (
    Naming,
    Totals,
    forfeits_by_score,
    leader,
    read_forfeit_score,
)
from scorekeeper.sheets.reading.remarks import Faults, Warnings, invalid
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
        self._forfeit_score = read_forfeit_score(options.forfeit_score)
        self._columns = final_columns(table, options)
        self._extras = {field: table.header.column(field) for field in _EXTRAS}
        self._id = table.header.game_id
        self._names = [column for side in self._columns.sides for column in side.names]
        self._scores = [side.score for side in self._columns.sides] + [self._columns.result]
        self._people = options.sides == PLAYERS or (not options.sides and self._all_pairs())
        self.calendar = Calendar(table, options.date_order, warnings)

    @property
    def uses(self) -> Uses:
        uses = used(*((column, field) for field, column in self._extras.items()))
        for number, side in enumerate(self._columns.sides, 1):
            team = f"side {number} {'players' if self._people else 'team'}"
            uses |= used((side.team, team), (side.score, f"side {number} score"))
            uses |= dict.fromkeys(side.players, f"side {number} player")
        return uses | used((self._columns.result, "both scores"), (self._columns.winner, "winner"))

    def games(self, faults: Faults) -> Iterator[Found]:
        for row in self._table.rows():
            try:
                self._table.check_width(row)
                if self._holds_result(row):
                    yield self._game(row)
            except Refusal as refusal:
                faults.add(refusal)

    def _all_pairs(self) -> bool:
        """Whether every side in the file is written like "Ada & Cy"."""
        if len(self._names) != 2:
            return False
        example = ""
        for row in self._table.rows():
            if all(names := [row(column) for column in self._names]):
                if any(len(cells.partners_in(name)) != 2 for name in names):
                    return False
                example = example or names[0]
        remark = f"A side such as {quoted(example)} was read as two players, not as a team's name."
        if example:
            self._warnings.add("sides_read_as_players", remark, parameter="sides")
        return bool(example)

    def _holds_result(self, row: Row) -> bool:
        scores = [cell for column in self._scores if (cell := row(column)) not in ("", "-")]
        status = name_key(row(self._extras["status"])).replace("_", "")
        decided = scores or row(self._columns.winner) or row(self._extras["forfeit"])
        named = [cell for column in self._names if (cell := row(column))]
        has_figures = any(c.isdigit() for cell in scores for c in cell)
        if is_summary(row, self._names) or (len(named) < 2 and not has_figures):
            if self.calendar.is_date(row):
                self.calendar.read(row)  # a date on a row of its own heads the games below
            else:
                pass_over(row, self._warnings)
            return False
        is_bye = not has_figures and "bye" in map(name_key, named)
        if not decided or is_bye or status in UNDECIDED:
            if self.calendar.is_date(row):
                self.calendar.read(row)
            remark = "A game with no result, such as one not yet played, was left out."
            self._warnings.add("unplayed_ignored", remark, row.number)
            return False
        return True

    def _game(self, row: Row) -> Found:
        played_at, columns = self.calendar.read(row), self._columns.sides
        # A table with room for four sides can hold games of two.
        columns = [
            c for at, c in enumerate(columns) if at < 2 or any(map(row, [*c.names, c.score]))
        ]
        lineups = [self._lineup(row, side) for side in columns]
        labels = [side_label(*lineup) for lineup in lineups]
        written = self._totals(row, columns)
        naming = Naming(row, labels, [side.mark for side in columns])
        totals, winner, out = self._outcome(row, columns, written, naming)
        sides = [
            SideChoice(
                team_name=team or None, player_names=players, final_total=total, forfeit=at in out
            )
            for at, ((team, players), total) in enumerate(zip(lineups, totals, strict=True))
        ]
        variant = row(self._extras["variant"]) or self._variant
        submission = Submission((), sides, winner, played_at, self._note(row), variant)
        marks = sorted(zip(map(side_identity, labels), written, strict=True), key=itemgetter(0))
        identity = [day_of(played_at), [who for who, _ in marks]], [total for _, total in marks]
        return Found(row.number, submission, identity, labels, totals, winner, row(self._id))

    def _lineup(self, row: Row, side: SideColumns) -> tuple[str, tuple[str, ...]]:
        team = cells.read_cell_name(row, side.team)
        players = tuple(n for column in side.players if (n := cells.read_cell_name(row, column)))
        if not (team or players):
            raise invalid("This side has no name.", row.number, side.names[0])
        if self._people and len(side.names) == 1:
            return "", cells.partners_in(team or players[0])
        is_their_names = players and team in (" & ".join(players), " & ".join(players[::-1]))
        return "" if is_their_names else team, players

    def _totals(self, row: Row, sides: list[SideColumns]) -> Totals:
        column = self._columns.result
        if not (text := row(column)):
            return [cells.read_number(row, side.score, "A score") for side in sides]
        if (result := cells.as_result(text)) is None:
            cause = f'With one score column, it holds both, like "520-340"; not {quoted(text)}.'
            raise invalid(cause, row.number, column)
        return result

    def _outcome(
        self, row: Row, sides: list[SideColumns], totals: Totals, naming: Naming
    ) -> tuple[Totals, int | None, list[int]]:
        """The totals that count, the winner, and the sides that forfeited."""
        said = 0 if sides[0].mark == "winner" else naming.winner(self._columns.winner)
        out = naming.forfeits(self._extras["forfeit"], leader(totals) if said is None else said)
        if by_score := forfeits_by_score(totals, self._forfeit_score):
            totals, out = [None] * len(sides), out or by_score
        if out:
            return totals, leader(totals, out) if said is None or said in out else said, out
        if None in totals:
            column = sides[totals.index(None)].score or self._columns.result
            raise invalid("This score is missing.", row.number, column)
        self._remark_on(row, totals, said)
        return totals, leader(totals) if said is None else said, []

    def _remark_on(self, row: Row, totals: Totals, said: int | None) -> None:
        best = leader(totals)
        if best is None and said is None:
            cause = 'The top scores are level, and Spades has no draws. Add a "Winner" column'
            hint = ", or forfeit_score=1-0 for a double forfeit." if not any(totals) else "."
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

    def _note(self, row: Row) -> str | None:
        if not (text := row(column := self._extras["note"])):
            return None
        try:
            return read_note(unshielded(text), ())
        except Refusal as refusal:
            raise invalid(refusal.detail, row.number, column) from None
