"""Exporting a whole league, and restoring one as a new league."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import UTC, datetime
from functools import partial
from typing import IO, Any, TypeVar

from msgspec import json
from msgspec.structs import replace
from sqlalchemy import Connection

from scorekeeper.common.ids import GameId
from scorekeeper.common.json import without_none
from scorekeeper.common.json_parts import JsonPart
from scorekeeper.common.pacing import pause
from scorekeeper.common.refusal import Refusal
from scorekeeper.common.sharing import Sharing
from scorekeeper.game.game import Game
from scorekeeper.league.archive import (
    FORMAT,
    FORMAT_VERSION,
    Archive,
    read_archive,
    read_event,
    read_game,
    refusing_at,
    restore_game,
)
from scorekeeper.league.archived_log import ArchivedEvent, ArchivedLog, check
from scorekeeper.league.events import LeagueEvent
from scorekeeper.league.league_game import LeagueGame
from scorekeeper.league.results import DELETED
from scorekeeper.league.roster import Register, Roster
from scorekeeper.season.archive import as_seasons_see, read_season, restore_season
from scorekeeper.season.encoding import encode_season
from scorekeeper.season.plan import MAX_SEASONS
from scorekeeper.season.season import StoredSeason
from scorekeeper.service.access import Caller, Right
from scorekeeper.service.backend import Backend, new_game_id, new_id
from scorekeeper.service.games.lifecycle import CREATOR, Created
from scorekeeper.service.idempotency import Retry, earlier_result, earlier_use, require_random_key
from scorekeeper.service.leagues.access import authorise_league, precheck_league
from scorekeeper.service.leagues.lifecycle import CREATIONS, creation_result
from scorekeeper.service.leagues.staging import ROWS_AT_ONCE, Staged, Stager, erase_hidden, staging
from scorekeeper.service.leagues.write import MAX_GAMES, new_roster_editor, write_without_token
from scorekeeper.service.seasons.catching_up import catch_up
from scorekeeper.service.seasons.retagging import finish_retagging
from scorekeeper.service.slow_work import Turns, rerunnable
from scorekeeper.store import games, league_games, leagues, seasons
from scorekeeper.store.games import Event
from scorekeeper.store.leagues import LeagueRow

T = TypeVar("T")
LATEST_VERSION = 500_000_000  # leaves a restored league room within a cursor's nine digits
BYTES_AT_ONCE = 256 * 1024  # of a log or a history, in one transaction

# An export holds a database connection throughout, and a restore holds ids for all its games.
_exports = Turns(2, "exports")
_restores = Turns(2, "restores")


def export_league(backend: Backend, league_id: str, caller: Caller, file: IO[bytes]) -> None:
    """Write the league as it is at one moment. Its logs have hidden cards: admin only."""
    precheck_league(backend, league_id, caller, Right.ADMIN)
    finish_retagging(backend, league_id)
    catch_up(backend, league_id)
    with _exports.take(), backend.database.snapshot() as connection:
        row = leagues.league_row(connection, league_id)
        row, _ = authorise_league(backend, row, caller, Right.ADMIN)
        is_behind = seasons.versions_behind(connection, league_id)
        if is_behind or seasons.being_retagged(connection, league_id):
            raise Refusal("unavailable", "A season has just changed. Send this again shortly.")
        roster = leagues.load_roster(connection, league_id)
        head = {
            "format": FORMAT,
            "format_version": FORMAT_VERSION,
            "charter": leagues.league_settings(row),
            "created_at": datetime.fromtimestamp(row.created_at, UTC),
        }
        file.write(json.encode(head)[:-1])
        _write_list(file, "players", map(_encoded, roster.players.all.values()))
        _write_list(file, "teams", map(_encoded, roster.teams.all.values()))
        stored_games = league_games.all_games(connection, row)
        _write_list(file, "games", (_encoded_game(connection, *each) for each in stored_games))
        _write_list(file, "seasons", map(_encoded_season, seasons.all_seasons(connection, row.id)))
        _write_list(file, "history", map(_encoded, _history(connection, row)))
        file.write(b"}\n")


def _write_list(file: IO[bytes], name: str, items: Iterable[Iterable[bytes]]) -> None:
    """Write a list with an item on each line, so that two exports can be compared."""
    file.write(b',\n"%s":[' % name.encode())
    for position, pieces in enumerate(items):
        file.write(b",\n" if position else b"\n")
        file.writelines(pieces)
        pause()
    file.write(b"]")


def _encoded(item: object) -> Iterable[bytes]:
    return (json.encode(item),)


def _encoded_season(stored: StoredSeason) -> Iterator[bytes]:
    yield json.encode({"id": stored.id, "version": stored.version})[:-1] + b',"season":'
    yield from encode_season(stored.season)
    yield b"}"


def _encoded_game(
    connection: Connection, league_game: LeagueGame, fingerprint: str | None
) -> Iterator[bytes]:
    """Yield a game in pieces, since its log may be too large to hold."""
    has_log = league_game.has_hands and league_game.result.status != DELETED
    row = games.head_row(connection, league_game.id) if has_log else None
    rematch_id = row.rematch_id if row else None
    head = without_none(entry=league_game, fingerprint=fingerprint, rematch_id=rematch_id)
    yield json.encode(head)[:-1]
    if row:
        for event in games.events_after(connection, row.id):
            yield b"," if event.version > 1 else b',"events":['
            yield json.encode(ArchivedEvent(*event))
        yield b"]"
    yield b"}"


def _history(connection: Connection, row: LeagueRow) -> Iterator[LeagueEvent]:
    after = 0
    while some := leagues.history_between(connection, row.id, after, row.version + 1, ROWS_AT_ONCE):
        yield from some
        after = some[-1].version


def restore_league(backend: Backend, export: JsonPart, retry: Retry | None) -> Created:
    """Make a new league from an export. It stays hidden until it is whole."""
    retry = require_random_key(retry)
    with _restores.take():
        return _restore(backend, export, retry)


def _restore(backend: Backend, export: JsonPart, retry: Retry | None) -> Created:
    league_id, made = new_id("l"), None
    with refusing_at():
        make_room = partial(leagues.make_room_for_roster, league_id)
        archive = read_archive(export, MAX_GAMES, MAX_SEASONS, make_room)
    with backend.database.writing() as connection:
        used = earlier_use(connection, CREATIONS, CREATOR, retry)
        if used and (earlier := earlier_result(connection, CREATIONS, CREATOR, retry)):
            return creation_result(backend, connection, earlier, is_new=False)
        columns = {"created_at": archive.created_at, "hidden": True, "staged_at": int(time.time())}
        leagues.insert_league(connection, league_id, archive.settings, **columns)
    try:
        with staging(backend, league_id) as stager:
            _stage_archive(archive, stager)
            del archive  # publishing reads the roster again, and may read every result
            made = _publish(backend, league_id, stager, retry)
        return made
    finally:
        if made is None or made.id != league_id:
            erase_hidden(backend, league_id)


def _stage_archive(archive: Archive, stager: Stager) -> None:
    game_ids, in_seasons = _stage_games(archive, stager)
    _stage_roster(archive.roster, stager)
    _stage_seasons(archive, in_seasons, stager)
    _stage_history(archive, game_ids, stager)


def _numbered(name: str, parts: Iterator[JsonPart]) -> Iterator[tuple[int, JsonPart]]:
    """Yield a list's items with their indexes. A fault in the list itself is blamed on `name`."""
    with refusing_at(name):
        yield from enumerate(parts)


def _in_lots(items: Iterable[T], size_of: Callable[[T], int]) -> Iterator[list[T]]:
    """Group items so that each lot is a short transaction."""
    lot, size = list[T](), 0
    for item in items:
        lot.append(item)
        if (size := size + size_of(item)) >= BYTES_AT_ONCE or len(lot) == ROWS_AT_ONCE:
            yield lot
            lot, size = [], 0
    if lot:
        yield lot


def _stage_games(archive: Archive, stager: Stager) -> tuple[dict[str, str], dict[str, LeagueGame]]:
    """Return the ids that have changed, and the games of fixtures, by their ids in the export."""
    changed_ids, seen, shared = dict[str, str](), set[str](), Sharing()
    in_seasons: dict[str, LeagueGame] = {}
    # A game names its rematch before that has been read.
    new_ids: dict[GameId, GameId] = defaultdict(new_game_id)
    number, roster_editor = 0, new_roster_editor(archive.roster)
    for index, part in _numbered("games", archive.games):
        with refusing_at("games", index):
            archived = read_game(part, new_ids.__getitem__)
            old, log = archived.league_game.result, archived.log
            check(number < old.number <= MAX_GAMES and old.id not in seen, "it is out of order")
            games.make_room_for_game(log.size)
            new = new_ids[old.id] if archived.league_game.has_hands else old.id
            league_game, game = restore_game(archived, new, roster_editor, stager.keep_alive)
        number = old.number
        seen.add(old.id)
        if league_game.id != old.id:
            changed_ids[old.id] = league_game.id
        if league_game.result.season_ref:
            in_seasons[old.id] = as_seasons_see(league_game, shared)
        staged = Staged(league_game, archived.fingerprint, game, rematch_id=archived.rematch_id)
        if game and log.size > BYTES_AT_ONCE:
            _stage_long_game(staged, game, log, stager)
        else:
            stager.add(staged._replace(events=list(map(_stored, log if game else ()))))
    stager.flush()
    return changed_ids, in_seasons


def _stage_long_game(staged: Staged, game: Game, log: ArchivedLog, stager: Stager) -> None:
    """Stage a game, and then its log in many transactions."""
    stager.add(staged)
    stager.flush()
    for lot in _in_lots(log, lambda event: log.size_of(event.version)):
        with stager.turn() as (connection, _):
            for event in lot:
                games.append_event(connection, game.id, _stored(event))


def _stored(event: ArchivedEvent) -> Event:
    return Event(event.version, event.at, event.role, event.change)


def _stage_roster(roster: Roster, stager: Stager) -> None:
    """Stage the roster, with anyone who joined it as a game's new name was read."""
    registers: tuple[Register[Any], ...] = (roster.players, roster.teams)
    members = ((register, member) for register in registers for member in register.all.values())
    for lot in _in_lots(members, lambda _: 0):
        with stager.turn() as (connection, row):
            leagues.save_members(connection, row.id, lot)


def _stage_seasons(archive: Archive, in_seasons: Mapping[str, LeagueGame], stager: Stager) -> None:
    ids: set[str] = set()
    for index, part in _numbered("seasons", archive.seasons):
        with refusing_at("seasons", index):
            stored = restore_season(read_season(part), index + 1, in_seasons, archive.roster)
            check(stored.id not in ids, "two seasons have its id")
        ids.add(stored.id)
        columns = seasons.columns_of(stored)
        with stager.turn() as (connection, row):
            seasons.insert_season(connection, row.id, stored, columns)


def _stage_history(archive: Archive, game_ids: dict[str, str], stager: Stager) -> None:
    version = 0
    for lot in _in_lots(_numbered("history", archive.history), lambda each: each[1].size):
        some = []
        for index, part in lot:
            with refusing_at("history", index):
                old = read_event(part.decode(LeagueEvent))
                check(version < old.version <= LATEST_VERSION, "it is out of order")
            version = old.version
            some.append(replace(old, game_id=game_ids.get(old.game_id or "", old.game_id)))
        with stager.turn() as (connection, row):
            leagues.append_history(connection, row.id, some)
            leagues.update_league(connection, row.id, version=version)


@rerunnable
def _publish(backend: Backend, league_id: str, stager: Stager, retry: Retry | None) -> Created:
    with backend.database.writing() as connection:
        if earlier := earlier_result(connection, CREATIONS, CREATOR, retry, league_id):
            return creation_result(backend, connection, earlier, is_new=False)
        with write_without_token(backend, connection, league_id, CREATOR) as write:
            write.columns.update(stager.published(write.row), hidden=False)
            write.record("restored", "The league was restored from an export.")
        return creation_result(backend, connection, league_id)
