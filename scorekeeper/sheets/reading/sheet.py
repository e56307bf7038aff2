"""A file, opened: what kind of sheet it is, what is in it, and how it was read."""

from array import array
from collections.abc import Iterator
from hashlib import blake2b

from msgspec import json

from scorekeeper.common.refusal import Refusal
from scorekeeper.common.words import series
from scorekeeper.league.requests import ImportedGame, TeamLine
from scorekeeper.league.settings import LeagueSettings
from scorekeeper.sheets.reading.finals import Finals
from scorekeeper.sheets.reading.hands import Hands
from scorekeeper.sheets.reading.header import SCORE_FIELDS
from scorekeeper.sheets.reading.layout import Found
from scorekeeper.sheets.reading.options import Options, check_options
from scorekeeper.sheets.reading.remarks import Faults, Warnings, invalid, unreadable
from scorekeeper.sheets.reading.rosters import RosterSheet
from scorekeeper.sheets.reading.rows import Pause
from scorekeeper.sheets.reading.table import Table, open_table

KINDS = (Finals.kind, Hands.kind, RosterSheet.kind)
SAMPLE = 10
_ROW_NUMBERS = ("", "id", "#", "no", "no.", "game", "game id", "match")


class Sheet:
    """Opening reads the header, and a roster whole. Games are read as `arrivals` is consumed."""

    def __init__(
        self,
        data: bytes,
        options: Options,
        charter: LeagueSettings,
        pause: Pause = lambda: None,
    ) -> None:
        check_options(options)
        self.warnings = Warnings()
        self.table = open_table(data, options, self.warnings, pause)
        self.reader = _reader(self.table, options, self.warnings, charter)
        self.sample: list[Found] = []
        self.forfeits = 0
        self.teams: list[TeamLine] = []
        self.players: list[str] = []
        # The row of each game, team and player.
        self._rows = {part: array("L") for part in ("games", "teams", "players")}
        self._remark_on_columns()
        if isinstance(self.reader, RosterSheet):
            self._read_roster(self.reader)

    def arrivals(self) -> Iterator[ImportedGame]:
        """Raises at the end if any row was bad, and yields nothing after the first such row."""
        if isinstance(self.reader, RosterSheet):
            return
        faults, repeats = Faults(), _Repeats()
        for found in self.reader.games(faults):
            if not faults:
                self._rows["games"].append(found.row)
                self.forfeits += any(side.forfeit for side in found.submission.sides)
                if len(self.sample) < SAMPLE:
                    self.sample.append(found)
                fingerprint = repeats.fingerprint(*found.identity)
                if not fingerprint.endswith(":1"):
                    remark = "A game has the date, sides and scores of one above it. Both count."
                    self.warnings.add("result_repeated", remark, found.row)
                yield ImportedGame(fingerprint, found.submission, found.game_id)
        faults.refuse()
        self.reader.calendar.finish()
        if not self.sample:
            self.warnings.add("nothing_found", "The file has a header, but no games below it.")

    def row_of_game(self, index: int) -> int:
        return self._rows["games"][index]

    def placed(self, refusal: Refusal) -> Refusal:
        """A league's refusal of one of these games, teams or players, at its row."""
        match refusal.faults[0].path if refusal.faults else ():
            case (str(part), int(index), *_) if part in self._rows:
                return invalid(refusal.detail, self._rows[part][index])
        return refusal

    def _read_roster(self, roster: RosterSheet) -> None:
        roster.read(faults := Faults())
        faults.refuse()
        self.teams = [team for team, _ in roster.teams.values()]
        self.players = [name for name, _ in roster.players.values()]
        self._rows["teams"].extend(row for _, row in roster.teams.values())
        self._rows["players"].extend(row for _, row in roster.players.values())
        if not (self.teams or self.players):
            self.warnings.add("nothing_found", "The file has a header, but no names below it.")

    def _remark_on_columns(self) -> None:
        uses = self.reader.uses
        unused = (h.column for h in self.table.header.headings if h.column not in uses)
        if ignored := [c for c in unused if c.heading.casefold() not in _ROW_NUMBERS]:
            remark = f"These columns were not used: {series(ignored)}."
            self.warnings.add("columns_ignored", remark, parameter="columns")


def _reader(
    table: Table, options: Options, warnings: Warnings, charter: LeagueSettings
) -> Finals | Hands | RosterSheet:
    header = table.header
    # One column of bids beside scores is a count, such as "Nil bids".
    if len(header.having("bid")) > 1 or (header.having("bid") and header.having("tricks", "hand")):
        return Hands(table, options, warnings, charter)
    if header.having("hand"):
        cause = "This sheet has a row for each hand, but no bids. A hand needs its bids and tricks."
        raise unreadable(cause, header.row.number or None, "columns")
    has_sides = len(header.having("team", "bare")) > 1 or any(h.side for h in header.headings)
    if header.having("standing") and len(header.having("team")) < 2:
        return RosterSheet(table, warnings)
    if has_sides or header.sides or header.having(*SCORE_FIELDS):
        return Finals(table, options, warnings)
    return RosterSheet(table, warnings)


class _Repeats:
    """Fingerprints are stored, so what goes into one can never change."""

    def __init__(self) -> None:
        self._seen: dict[int, int] = {}

    def fingerprint(self, meeting: object, result: object) -> str:
        digests = [blake2b(json.encode(p), digest_size=8).hexdigest() for p in (meeting, result)]
        key = int("".join(digests), 16)
        self._seen[key] = self._seen.get(key, 0) + 1
        return ":".join([*digests, str(self._seen[key])])
