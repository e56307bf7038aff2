"""Exporting a whole league, and restoring one as a new league."""

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime
from typing import IO

from msgspec import Raw, json
from msgspec.structs import replace
from sqlalchemy import Connection

from scorekeeper.common.ids import GameId
from scorekeeper.common.pacing import paced, pause
from scorekeeper.league.archive import (
    FORMAT,
    FORMAT_VERSION,
    Archive,
    ArchivedEvent,
    ArchivedGame,
    ExportHeader,
    check,
    check_header,
    read_event,
    read_part,
    read_roster,
    refusing_at,
    rename_rematches,
    restore_game,
    split_list,
)
from scorekeeper.league.events import LeagueEvent
from scorekeeper.league.league_game import LeagueGame
from scorekeeper.league.results import DELETED, PLAYER, TEAM
from scorekeeper.league.roster import Player, Roster, Team
from scorekeeper.league.roster_editor import RosterEditor
from scorekeeper.league.settings import LeagueSettings, LeagueSettingsChange, amend_settings
from scorekeeper.season.archive import ArchivedSeason, restore_season
from scorekeeper.season.plan import MAX_SEASONS
from scorekeeper.service.access import Caller, Right
from scorekeeper.service.backend import Backend, new_game_id, new_id
from scorekeeper.service.games.lifecycle import CREATOR, Created
from scorekeeper.service.idempotency import Retry, earlier_result, earlier_use, require_random_key
from scorekeeper.service.leagues.access import authorise_league
from scorekeeper.service.leagues.lifecycle import CREATIONS, creation_result
from scorekeeper.service.leagues.staging import ROWS_AT_ONCE, Staged, Stager, erase_hidden, staging
from scorekeeper.service.leagues.write import MAX_GAMES, new_roster_editor, write_without_token
from scorekeeper.store import league_games, leagues, seasons
from scorekeeper.store.games import Event, events_after, head_row
from scorekeeper.store.leagues import LeagueRow

LATEST_VERSION = 500_000_000  # leaves a restored league room within a cursor's nine digits
MAX_LEAGUE_EVENTS = 2_000_000


def export_league(backend: Backend, league_id: str, caller: Caller, file: IO[bytes]) -> None:
    """Of one moment. It needs the admin token, because a refereed hand's log has hidden cards."""
    with backend.database.snapshot() as connection:
        row = leagues.league_row(connection, league_id)
        row, _ = authorise_league(backend, row, caller, Right.ADMIN)
        roster = leagues.load_roster(connection, league_id)
        head = {
            "format": FORMAT,
            "format_version": FORMAT_VERSION,
            "charter": leagues.league_settings(row),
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
    retry, league_id = require_random_key(retry), new_id("l")
    with refusing_at():
        check_header(json.decode(export, type=ExportHeader))
        archive = json.decode(export, type=Archive)
        settings = read_part(archive.settings, LeagueSettings)
        settings = amend_settings(settings, LeagueSettingsChange(rules=settings.rules))
        players, teams = (
            read_part(archive.players, list[Player]),
            read_part(archive.teams, list[Team]),
        )
        roster_editor = new_roster_editor(read_roster(players, teams))
        began = max(0, int(archive.created_at.timestamp()))
        datetime.fromtimestamp(began, UTC)
    with backend.database.writing() as connection:
        used = earlier_use(connection, CREATIONS, CREATOR, retry)
        if used and (earlier := earlier_result(connection, CREATIONS, CREATOR, retry)):
            return creation_result(backend, connection, earlier, is_new=False)
        hidden = {"hidden": True, "staged_at": int(time.time())}
        leagues.insert_league(connection, league_id, settings, created_at=began, **hidden)
    made = None
    try:
        with staging(backend, league_id) as stager:
            game_ids, in_seasons = _stage_games(archive, roster_editor, stager)
            stage_seasons(archive.seasons, in_seasons, roster_editor.roster, stager)
            _stage_history(archive, game_ids, stager)
            made = _publish(backend, league_id, roster_editor, stager, retry)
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
    for league_game, fingerprint in league_games.all_games(connection, row):
        if league_game.has_hands and league_game.result.status != DELETED:
            log = [ArchivedEvent(*event) for event in events_after(connection, league_game.id)]
            head = head_row(connection, league_game.id)
            yield ArchivedGame(league_game, fingerprint, log, head.rematch_id if head else None)
            pause()
        else:
            yield ArchivedGame(league_game, fingerprint)


def _history(connection: Connection, row: LeagueRow) -> Iterator[LeagueEvent]:
    after = 0
    while some := leagues.history_between(connection, row.id, after, row.version + 1, ROWS_AT_ONCE):
        yield from some
        after = some[-1].version


def _stage_games(
    archive: Archive, roster_editor: RosterEditor, stager: Stager
) -> tuple[dict[str, str], dict[str, LeagueGame]]:
    """Returns each game's id here, and the games of fixtures, by their ids in the export."""
    ids: dict[str, str] = {}
    in_seasons: dict[str, LeagueGame] = {}
    # A game names its rematch before that has been read.
    new_ids: dict[GameId, GameId] = defaultdict(new_game_id)
    number = 0
    with refusing_at("games"):
        games = split_list(archive.games, MAX_GAMES, pause)
    for index, raw in enumerate(games):
        with refusing_at("games", index):
            archived = read_part(raw, ArchivedGame)
            old = archived.league_game.result
            check(number < old.number <= MAX_GAMES and old.id not in ids, "it is out of order")
            rename_rematches(archived, new_ids.__getitem__)
            league_game, game = restore_game(archived, new_ids[old.id], roster_editor, pause)
            events = [
                Event(e.version, e.at.astimezone(UTC), e.role, e.change) for e in archived.events
            ]
        number, ids[old.id] = old.number, league_game.id
        if league_game.result.season_ref:
            in_seasons[old.id] = league_game
        stager.add(Staged(league_game, archived.fingerprint, game, events, archived.rematch_id))
    stager.flush()
    return ids, in_seasons


def _stage_history(archive: Archive, game_ids: dict[str, str], stager: Stager) -> None:
    version = 0
    with refusing_at("history"):
        history = split_list(archive.history, MAX_LEAGUE_EVENTS, pause)
    for start in range(0, len(history), ROWS_AT_ONCE):
        some = []
        for index, raw in enumerate(history[start : start + ROWS_AT_ONCE], start):
            with refusing_at("history", index):
                old = read_event(read_part(raw, LeagueEvent))
                check(version < old.version <= LATEST_VERSION, "it is out of order")
            version = old.version
            some.append(replace(old, game_id=game_ids.get(old.game_id or "", old.game_id)))
        with stager.turn() as (connection, row):
            leagues.append_history(connection, row.id, some)
            leagues.update_league(connection, row.id, version=version)


def _publish(
    backend: Backend,
    league_id: str,
    roster_editor: RosterEditor,
    stager: Stager,
    retry: Retry | None,
) -> Created:
    with backend.database.writing() as connection:
        if earlier := earlier_result(connection, CREATIONS, CREATOR, retry, league_id):
            return creation_result(backend, connection, earlier, is_new=False)
        with write_without_token(backend, connection, league_id, CREATOR) as write:
            write.columns.update(stager.published(write.row), hidden=False)
            for noun in (PLAYER, TEAM):
                for member in roster_editor.roster.register(noun).all.values():
                    write.roster_editor.put(write.roster.register(noun), member)
            write.record("restored", "The league was restored from an export.")
        return creation_result(backend, connection, league_id)


def archived_seasons(connection: Connection, league_id: str) -> Iterator[ArchivedSeason]:
    for stored in seasons.all_seasons(connection, league_id):
        yield ArchivedSeason(stored.id, stored.version, stored.season)
        pause()


def stage_seasons(
    raw: Raw, entries: Mapping[str, LeagueGame], roster: Roster, stager: Stager
) -> None:
    """`entries` are the games that are in a season, by the ids that they had in the export."""
    ids: set[str] = set()
    with refusing_at("seasons"):
        parts = split_list(raw, MAX_SEASONS, pause)
    for index, part in enumerate(parts):
        with refusing_at("seasons", index):
            stored = restore_season(read_part(part, ArchivedSeason), index + 1, entries, roster)
            check(stored.id not in ids, "two seasons have its id")
        ids.add(stored.id)
        with stager.turn() as (connection, row):
            seasons.insert_season(connection, row.id, stored)
