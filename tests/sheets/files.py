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
        games = list(self.sheet.games())
        self.submissions = [game.request for game in games]
        self.fingerprints = [game.fingerprint for game in games]
        self.warnings = {warning.code: warning for warning in self.sheet.warnings}

    @property
    def games(self):
        """Final scores, like "2025-03-04 Aces* 520, Ben+Di forfeits". A star marks the winner."""
        return [_line(submission) for submission in self.submissions]

    @property
    def lines(self):
        """Whatever the sheet holds, as a line for each game, fixture or team."""
        if self.sheet.kind == "hands":
            return [", ".join(f"{k} {v}" for k, v in totals.items()) for totals in self.totals]
        if self.sheet.kind == "schedule":
            return [_fixture_line(fixture) for fixture in self.sheet.fixtures]
        return self.games or [_team_line(team) for team in self.sheet.teams]

    @property
    def scored(self):
        return [new_game("g", submission.game, NOW) for submission in self.submissions]

    @property
    def totals(self):
        return [
            {game.record.setup.side_name(at): n for at, n in enumerate(game.state.totals)}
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


def _fixture_line(fixture):
    table = f" table {fixture.table}" if fixture.table else ""
    return f"round {fixture.round}{table}: {' v '.join(side.name for side in fixture.sides)}"


def _team_line(team):
    name = f"{team.name} ({team.code})" if team.code else team.name
    return f"{name}: {', '.join(team.players)}" if team.players else name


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
