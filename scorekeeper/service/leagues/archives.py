"""Exporting a whole league, and restoring one as a new league."""

import time
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import IO

from msgspec import json
from msgspec.structs import replace
from sqlalchemy import Connection

from scorekeeper.league.archive import (
    FORMAT,
    FORMAT_VERSION,
    Archive,
    ArchivedGame,
    Label,
    check_label,
    checked_happening,
    checked_roster,
    read_part,
    reading,
    restored_game,
    split_list,
)
from scorekeeper.league.book import paced
from scorekeeper.league.charter import Charter, CharterChange, amended
from scorekeeper.league.enrolment import Enrolment
from scorekeeper.league.entries import Entry
from scorekeeper.league.history import Happening
from scorekeeper.league.logs import Logged, check
from scorekeeper.league.results import DELETED
from scorekeeper.league.roster import Member
from scorekeeper.service.access import Caller, Right
from scorekeeper.service.backend import Backend, new_id
from scorekeeper.service.games import CREATOR, Created
from scorekeeper.service.leagues.access import admit_to_league
from scorekeeper.service.leagues.lifecycle import CREATIONS, created, creators_write
from scorekeeper.service.leagues.staging import ROWS_AT_ONCE, Staged, Stager, erase_hidden, staging
from scorekeeper.service.leagues.views import pause
from scorekeeper.service.leagues.writing import MOST_GAMES, enrolment_of
from scorekeeper.service.retries import Retry, earlier_use, repeated, unguessable
from scorekeeper.service.seasons.archives import archived_seasons, stage_seasons
from scorekeeper.store import league_games, leagues
from scorekeeper.store.events import Event, events_after
from scorekeeper.store.leagues import LeagueRow

LATEST_VERSION = 500_000_000  # leaves a restored league room within a cursor's nine digits
MOST_HAPPENINGS = 2_000_000


def export_league(backend: Backend, league_id: str, caller: Caller, file: IO[bytes]) -> None:
    """Of one moment. It needs the admin token, because a refereed hand's log has hidden cards."""
    with backend.database.snapshot() as connection:
        row = leagues.league_row(connection, league_id)
        row, _ = admit_to_league(backend, row, caller, Right.ADMIN)
        roster = leagues.load_roster(connection, league_id)
        head = {
            "format": FORMAT,
            "format_version": FORMAT_VERSION,
            "charter": leagues.charter_of(row),
            "created_at": datetime.fromtimestamp(row.created_at, UTC),
        }
        file.write(json.encode(head)[:-1])
        _write_list(file, "players", roster.players.all.values())
        _write_list(file, "teams", roster.teams.all.values())
        _write_list(file, "games", _games(connection, row))
        _write_list(file, "seasons", archived_seasons(connection, league_id))
        _write_list(file, "history", _history(connection, row))
        file.write(b"}\n")


def restore_league(backend: Backend, export: memoryview, retry: Retry | None) -> Created:
    """It stays hidden until it is whole."""
    retry, league_id = unguessable(retry), new_id("l")
    with reading():
        check_label(json.decode(export, type=Label))
        archive = json.decode(export, type=Archive)
        charter = read_part(archive.charter, Charter)
        charter = amended(charter, CharterChange(rules=charter.rules))
        members = (read_part(raw, list[Member]) for raw in (archive.players, archive.teams))
        enrolment = enrolment_of(checked_roster(*members))
        began = max(0, int(archive.created_at.timestamp()))
        datetime.fromtimestamp(began, UTC)
    with backend.database.writing() as connection:
        used = earlier_use(connection, CREATIONS, CREATOR, retry)
        if used and (earlier := repeated(connection, CREATIONS, CREATOR, retry)):
            return created(backend, connection, earlier, is_new=False)
        hidden = {"hidden": True, "staged_at": int(time.time())}
        leagues.insert_league(connection, league_id, charter, created_at=began, **hidden)
    made = None
    try:
        with staging(backend, league_id) as stager:
            game_ids, in_seasons = _stage_games(archive, enrolment, stager)
            stage_seasons(archive.seasons, in_seasons, enrolment.roster, stager)
            _stage_history(archive, game_ids, stager)
            made = _publish(backend, league_id, enrolment, stager, retry)
        return made
    finally:
        if made is None or made.id != league_id:
            erase_hidden(backend, league_id)


def _write_list(file: IO[bytes], name: str, items: Iterable[object]) -> None:
    """One to a line, so that two exports can be compared."""
    file.write(b',\n"%s":[' % name.encode())
    for position, item in enumerate(paced(items, pause)):
        file.write((b",\n" if position else b"\n") + json.encode(item))
    file.write(b"]")


def _games(connection: Connection, row: LeagueRow) -> Iterator[ArchivedGame]:
    for entry, fingerprint in league_games.all_kept(connection, row):
        if entry.has_hands and entry.result.status != DELETED:
            log = [Logged(*event) for event in events_after(connection, entry.id)]
            yield ArchivedGame(entry, fingerprint, log)
            pause()
        else:
            yield ArchivedGame(entry, fingerprint)


def _history(connection: Connection, row: LeagueRow) -> Iterator[Happening]:
    after = 0
    while some := leagues.history_between(connection, row.id, after, row.version + 1, ROWS_AT_ONCE):
        yield from some
        after = some[-1].version


def _stage_games(
    archive: Archive, enrolment: Enrolment, stager: Stager
) -> tuple[dict[str, str], dict[str, Entry]]:
    """Returns each game's id here, and the games of fixtures, by their ids in the export."""
    ids: dict[str, str] = {}
    in_seasons: dict[str, Entry] = {}
    number = 0
    with reading("games"):
        games = split_list(archive.games, MOST_GAMES, pause)
    for index, raw in enumerate(games):
        with reading("games", index):
            archived = read_part(raw, ArchivedGame)
            old = archived.entry.result
            check(number < old.number <= MOST_GAMES and old.id not in ids, "it is out of order")
            entry, game = restored_game(archived, new_id("g"), enrolment, pause)
            events = [
                Event(e.version, e.at.astimezone(UTC), e.role, e.change) for e in archived.events
            ]
        number, ids[old.id] = old.number, entry.id
        if entry.result.occasion:
            in_seasons[old.id] = entry
        stager.add(Staged(entry, archived.fingerprint, game, events))
    stager.flush()
    return ids, in_seasons


def _stage_history(archive: Archive, game_ids: dict[str, str], stager: Stager) -> None:
    version = 0
    with reading("history"):
        history = split_list(archive.history, MOST_HAPPENINGS, pause)
    for start in range(0, len(history), ROWS_AT_ONCE):
        some = []
        for index, raw in enumerate(history[start : start + ROWS_AT_ONCE], start):
            with reading("history", index):
                old = checked_happening(read_part(raw, Happening))
                check(version < old.version <= LATEST_VERSION, "it is out of order")
            version = old.version
            some.append(replace(old, game_id=game_ids.get(old.game_id or "", old.game_id)))
        with stager.turn() as (connection, row):
            leagues.append_history(connection, row.id, some)
            leagues.update_league(connection, row.id, version=version)


def _publish(
    backend: Backend, league_id: str, enrolment: Enrolment, stager: Stager, retry: Retry | None
) -> Created:
    with backend.database.writing() as connection:
        if earlier := repeated(connection, CREATIONS, CREATOR, retry, league_id):
            return created(backend, connection, earlier, is_new=False)
        write = creators_write(backend, connection, league_id)
        write.columns.update(stager.published(write.row), hidden=False)
        for register in (enrolment.roster.players, enrolment.roster.teams):
            for member in register.all.values():
                write.enrolment.put(write.roster.register(register.noun), member)
        write.record("restored", "The league was restored from an export.")
        write.finish()
        return created(backend, connection, league_id)
