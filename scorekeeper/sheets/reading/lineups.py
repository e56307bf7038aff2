"""In a sheet of final scores, who played on each side."""

from collections.abc import Sequence

from scorekeeper.common.refusal import Refusal
from scorekeeper.common.words import quoted, series
from scorekeeper.sheets.reading import cells
from scorekeeper.sheets.reading.final_columns import SideColumns
from scorekeeper.sheets.reading.options import PLAYERS
from scorekeeper.sheets.reading.remarks import Warnings, invalid
from scorekeeper.sheets.reading.rows import Row
from scorekeeper.sheets.reading.table import Table


class Lineups:
    def __init__(
        self, table: Table, sides: Sequence[SideColumns], asked: str | None, warnings: Warnings
    ) -> None:
        self.columns = [column for side in sides for column in side.names]
        self.are_people = asked == PLAYERS
        if not self.columns:
            names = [side.heading for side in sides]
            remark = f"{series(map(quoted, names))} were read as sides, and each row as a game."
            warnings.add("names_in_header", remark, parameter="sides")
            self.are_people |= not asked and (len(names) > 2 or all(map(_is_pair, names)))
        elif not asked and (example := self._pair_if_all_are(table)):
            remark = f"A side such as {quoted(example)} was read as two players, not as a team."
            warnings.add("sides_read_as_players", remark, parameter="sides")
            self.are_people = True

    def read(self, row: Row, side: SideColumns) -> tuple[str, tuple[str, ...]]:
        """The team, if any, and the players."""
        team = _headed(row, side) if side.heading else cells.read_cell_name(row, side.team)
        players = tuple(n for column in side.players if (n := cells.read_cell_name(row, column)))
        if not (team or players):
            raise invalid("This side has no name.", row.number, side.names[0])
        if self.are_people and len(side.names) <= 1:
            return "", cells.partners_in(team or players[0])
        is_their_names = players and team in (" & ".join(players), " & ".join(players[::-1]))
        return "" if is_their_names else team, players

    def _pair_if_all_are(self, table: Table) -> str:
        example = ""
        for row in table.rows() if len(self.columns) == 2 else ():
            if all(names := [row(column) for column in self.columns]):
                if not all(_is_pair(name) or name.casefold() == "bye" for name in names):
                    return ""
                example = example or names[0]
        return example


def _is_pair(name: str) -> bool:
    return len(cells.partners_in(name)) == 2


def _headed(row: Row, side: SideColumns) -> str:
    try:
        return cells.tidy_name(side.heading)
    except Refusal as refusal:
        raise invalid(refusal.detail, row.number, side.score) from None
