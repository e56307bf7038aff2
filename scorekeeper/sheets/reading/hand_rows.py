"""Cuts a hand-by-hand sheet into games."""

import re
from collections.abc import Iterator

from scorekeeper.common.words import quoted
from scorekeeper.league.roster import name_key
from scorekeeper.rules.house_rules import MAX_HANDS
from scorekeeper.sheets.reading.cells import as_number
from scorekeeper.sheets.reading.hand_columns import HandColumns
from scorekeeper.sheets.reading.layout import is_summary, pass_over
from scorekeeper.sheets.reading.remarks import Column, Warnings, invalid
from scorekeeper.sheets.reading.rows import Row
from scorekeeper.sheets.reading.settings import read_status
from scorekeeper.sheets.reading.table import Table

START = "Start"  # in place of a hand's number: the totals and bags that a game began with
_TITLE = re.compile(r"game\W{0,3}\d+\W?", re.IGNORECASE)


class HandRows:
    def __init__(self, table: Table, columns: HandColumns, warnings: Warnings) -> None:
        self._table, self._warnings, header = table, warnings, table.header
        self.hand = header.column("hand") or header.column("round")
        self.game = next((h.column for h in header.having("game") if _is_game(h.column)), None)
        self._id = header.game_id
        owners = [*columns.seats, *columns.sides.values()]
        self._names = [owner.columns["name"] for owner in owners if "name" in owner.columns]
        self._plays = [h.column for h in header.having("bid", "tricks")]
        self._status, self._date = header.column("status"), header.column("date")
        # With nothing else to part games by, a new date does.
        parting = self.game or (None if self.hand else self._date)
        self._labels = [parting, *self._names]

    def is_start(self, row: Row) -> bool:
        return row(self.hand).casefold() == START.casefold()

    def games(self) -> Iterator[list[Row]]:
        rows: list[Row] = []
        is_titled = False
        for row in self._table.rows():
            self._table.check_width(row)
            if not self._is_hand(row):
                if rows:
                    self._check_same_players(row)
                pass_over(row, self._warnings)
                is_titled |= bool(_TITLE.fullmatch(" ".join(filter(None, row.cells))))
                continue
            if rows and (is_titled or self._begins_game(rows, row)):
                yield rows
                rows = []
            is_titled = False
            self._check_follows(rows, row)
            rows.append(row)
        if rows:
            yield rows

    def _check_same_players(self, row: Row) -> None:
        """Under a second header with other names, hands would go to the first one's players."""
        said = [(column, text) for column in self._plays if (text := row(column))]
        words = [
            c
            for c, text in said
            if text[0].isalpha() and text.casefold() not in c.heading.casefold()
        ]
        if words and len(said) > 1 and not is_summary(row, self._names):
            cause = (
                "This looks like a header for other players. Give their games a file of their own, "
                'or name the players in columns: "Player 1, Bid 1, Tricks 1".'
            )
            raise invalid(cause, row.number, words[0])

    def _is_hand(self, row: Row) -> bool:
        if self.is_start(row):
            return True
        has_figures = any(letter.isdigit() for cell in row.cells for letter in cell)
        is_played = any(map(row, self._plays)) or self._is_exported(row)
        is_title = sum(map(bool, row.cells)) == 1 and not self._is_exported(row)
        return is_played and has_figures and not is_title and not is_summary(row, self._names)

    def _is_exported(self, row: Row) -> bool:
        """Such rows are in the order of play whatever their numbers; only the first is dated."""
        return read_status(row, self._status) is not None

    def _begins_game(self, rows: list[Row], row: Row) -> bool:
        if any(row(c) and name_key(row(c)) != name_key(rows[0](c)) for c in self._labels):
            return True
        if self.is_start(row) or self.is_start(rows[-1]):
            return self.is_start(row)
        if self._is_exported(row):
            return bool(row(self._date)) and (not row(self.game) or self.game == self._id)
        # Game 1 of one night may follow game 1 of another.
        is_same = row(self.game) and row(self._date) in ("", rows[0](self._date))
        return self._number(row) == 1 and not is_same

    def _number(self, row: Row) -> int | None:
        return as_number(row(self.hand).casefold().removeprefix("hand").strip(" #."))

    def _check_follows(self, rows: list[Row], row: Row) -> None:
        if len(rows) > MAX_HANDS:
            cause = f'A game can have at most {MAX_HANDS} hands. Part games with a "Game" column.'
            raise invalid(cause, row.number)
        if not row(self.hand) or self.is_start(row) or self._is_exported(row):
            return
        expected = len(rows) + 1 - bool(rows and self.is_start(rows[0]))
        if self._number(row) != expected:
            place = f"Hand {expected} should come here" if rows else "A game begins here, at hand 1"
            cause = (
                f"{place}, not {quoted(row(self.hand))}. "
                "Keep each game's rows together and in order."
            )
            raise invalid(cause, row.number, self.hand)


def _is_game(column: Column) -> bool:
    """A plain "ID" numbers the rows."""
    return column.heading.casefold() != "id"
