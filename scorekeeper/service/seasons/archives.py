"""Seasons in a league's export, and in a league that is being restored."""

from collections.abc import Iterator, Mapping

from msgspec import Raw
from sqlalchemy import Connection

from scorekeeper.league.archive import read_part, reading, split_list
from scorekeeper.league.entries import Entry
from scorekeeper.league.logs import check
from scorekeeper.league.roster import Roster
from scorekeeper.season.archive import ArchivedSeason, restored_season
from scorekeeper.season.limits import MOST_SEASONS
from scorekeeper.service.leagues.staging import Stager
from scorekeeper.service.leagues.views import pause
from scorekeeper.store import seasons


def archived_seasons(connection: Connection, league_id: str) -> Iterator[ArchivedSeason]:
    for kept in seasons.all_seasons(connection, league_id):
        yield ArchivedSeason(kept.id, kept.version, kept.season)
        pause()


def stage_seasons(raw: Raw, entries: Mapping[str, Entry], roster: Roster, stager: Stager) -> None:
    """`entries` are the games that are in a season, by the ids that they had in the export."""
    ids: set[str] = set()
    with reading("seasons"):
        parts = split_list(raw, MOST_SEASONS, pause)
    for index, part in enumerate(parts):
        with reading("seasons", index):
            kept = restored_season(read_part(part, ArchivedSeason), index + 1, entries, roster)
            check(kept.id not in ids, "two seasons have its id")
        ids.add(kept.id)
        with stager.turn() as (connection, row):
            seasons.insert_season(connection, row.id, kept)
