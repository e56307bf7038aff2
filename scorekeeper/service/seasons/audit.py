"""Draws each season afresh from its games, and compares it with what is stored."""

from collections.abc import Iterator

from sqlalchemy import Connection

from scorekeeper.league.entries import Entry
from scorekeeper.league.roster import Roster
from scorekeeper.rules.words import series
from scorekeeper.season.archive import with_games
from scorekeeper.season.changes import Change, News
from scorekeeper.season.drawing import redrawn
from scorekeeper.season.marks import Mark, marks
from scorekeeper.season.record import KeptSeason
from scorekeeper.service.backend import Backend
from scorekeeper.service.leagues.writing import LeagueWrite
from scorekeeper.service.seasons.writing import SeasonWrite, counted_games
from scorekeeper.store import league_games, seasons
from scorekeeper.store.leagues import LeagueRow, league_row, load_roster

_REPAIRED = News("season_repaired", "The season was brought into line with its games.")


def seasons_fault(backend: Backend, league_id: str) -> str:
    with backend.database.snapshot() as connection:
        row = league_row(connection, league_id)
        if row is None or row.hidden:
            return ""
        wrong = [
            kept.id for kept in _wrong_seasons(connection, row, load_roster(connection, row.id))
        ]
    return f"its season {series(wrong)} is not what its games give" if wrong else ""


def _wrong_seasons(connection: Connection, row: LeagueRow, roster: Roster) -> Iterator[KeptSeason]:
    for kept in seasons.all_seasons(connection, row.id):
        entries = _entries(connection, row, kept)
        season = with_games(kept.season, entries)
        fresh = redrawn(season, lambda: counted_games(connection, row, roster))
        if fresh != kept.season or any(old != new for old, new in _marked(kept, entries)):
            yield kept


def repair_seasons(league: LeagueWrite) -> None:
    for kept in _wrong_seasons(league.connection, league.row, league.roster):
        entries = _entries(league.connection, league.row, kept)
        for old, new in _marked(kept, entries):
            league.save(old, new)
        SeasonWrite(league, kept).apply(Change(with_games(kept.season, entries), (_REPAIRED,)))


def _entries(connection: Connection, row: LeagueRow, kept: KeptSeason) -> dict[str, Entry]:
    return {entry.id: entry for entry in league_games.season_entries(connection, row, kept.id)}


def _marked(kept: KeptSeason, entries: dict[str, Entry]) -> Iterator[tuple[Entry, Entry]]:
    """Each game as it is, and as it should be. One whose fixture has gone was set aside."""
    due = marks(kept.id, kept.season)
    for entry in entries.values():
        yield entry, due.get(entry.id, Mark(entry.result.occasion, set_aside=True)).put_on(entry)
