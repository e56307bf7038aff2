"""Files as people bring them, and short ways to say what was read from one."""

import io
from hashlib import blake2b

import openpyxl

from scorekeeper.game.setup import new_game
from scorekeeper.league.settings import LeagueSettings
from scorekeeper.sheets.reading.options import Options
from scorekeeper.sheets.reading.sheet import Sheet
from tests.support.sheet import NOW

HEADER = "Date,Team 1,Team 2,Score 1,Score 2\n"
CLEAN = HEADER + "2025-03-04,Café,Jokers,520,-140\n2025-03-18,Zoë,Café,980,1050\n"
CLEAN_GAMES = ["2025-03-04 Café* 520, Jokers -140", "2025-03-18 Zoë 980, Café* 1050"]


class Read:
    def __init__(self, file, **options):
        data = file.encode() if isinstance(file, str) else file
        self.sheet = Sheet(data, Options(**options), LeagueSettings())
        arrivals = list(self.sheet.arrivals())
        self.submissions = [arrival.submission for arrival in arrivals]
        self.fingerprints = [arrival.fingerprint for arrival in arrivals]
        self.warnings = {remark.code: remark for remark in self.sheet.warnings}

    @property
    def games(self):
        """Final scores, like "2025-03-04 Aces* 520, Ben+Di forfeits". A star marks the winner."""
        return [_line(submission) for submission in self.submissions]

    @property
    def scored(self):
        return [new_game("g", submission.game, NOW) for submission in self.submissions]

    @property
    def totals(self):
        return [
            {game.record.setup.side_name(at): n for at, n in enumerate(game.standing.totals)}
            for game in self.scored
        ]


def _line(submission):
    sides = [
        ":".join(filter(None, [side.team_name, "+".join(side.player_names)]))
        + "*" * (at == submission.winner)
        + ("" if side.final_total is None else f" {side.final_total}")
        + " forfeits" * side.forfeit
        for at, side in enumerate(submission.sides)
    ]
    day = f"{submission.played_at:%Y-%m-%d} " if submission.played_at else ""
    return day + ", ".join(sides)


def fingerprint(*parts):
    return ":".join([*(blake2b(part, digest_size=8).hexdigest() for part in parts), "1"])


def workbook(hidden=(), epoch=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    book.epoch = epoch or book.epoch
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()
