"""Works out every game, result and season afresh, and finds or repairs what is stored wrongly."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from msgspec import DecodeError
from sqlalchemy import Connection

from scorekeeper.common.ids import GameId
from scorekeeper.common.refusal import Refusal
from scorekeeper.common.words import series
from scorekeeper.league.archive import MISFITS, read_roster, recompute
from scorekeeper.league.league_game import LeagueGame
from scorekeeper.league.results import DELETED
from scorekeeper.league.roster import Roster
from scorekeeper.league.roster_editor import RosterEditor
from scorekeeper.rules import scoring
from scorekeeper.season.archive import with_games
from scorekeeper.season.game_tags import SeasonTag, season_tags
from scorekeeper.season.ranking import final_places
from scorekeeper.season.redraw import redraw_season
from scorekeeper.season.season import SeasonEvent, SeasonUpdate, StoredSeason
from scorekeeper.season.tables import assign_tables
from scorekeeper.service.backend import Backend
from scorekeeper.service.leagues.game_sync import save_league_game
from scorekeeper.service.leagues.write import LeagueWrite, new_roster_editor, own_write
from scorekeeper.service.seasons.catching_up import catch_up
from scorekeeper.service.seasons.open_play_ranking import open_play_games
from scorekeeper.service.seasons.write import SeasonWrite
from scorekeeper.store import games, league_games, leagues, seasons
from scorekeeper.store import games as store
from scorekeeper.store.games import events_after
from scorekeeper.store.leagues import LeagueRow, league_row, load_roster
from scorekeeper.store.migrate import save_scoring_version

GAMES_AT_ONCE = 100


class Finding(NamedTuple):
    id: str
    fault: str = ""  # empty: all is well
    repairable: bool = False  # the log is whole, and only its cache is wrong


def count_to_verify(backend: Backend) -> int:
    with backend.database.reading() as connection:
        return store.count_games(connection) + len(leagues.league_ids(connection))


def verify(backend: Backend) -> Iterator[Finding]:
    """Yield a finding for each game and league. It is safe to run while servers write."""
    yield from _verify_games(backend)
    with backend.database.reading() as connection:
        league_ids = leagues.league_ids(connection)
    for league_id in league_ids:
        yield Finding(league_id, *league_fault(backend, league_id))


def _verify_games(backend: Backend) -> Iterator[Finding]:
    last = ""
    while True:
        with backend.database.snapshot() as connection:
            rows = store.rows_after(connection, last, GAMES_AT_ONCE)
            findings = [_verify_game(connection, row) for row in rows]
        if not rows:
            return
        yield from findings
        last = rows[-1].id


def repair_resource(backend: Backend, resource_id: str) -> None:
    if not _repair_game(backend, GameId(resource_id)):
        repair_league(backend, resource_id)


def _repair_game(backend: Backend, game_id: GameId) -> bool:
    with backend.database.writing() as connection:
        if row := store.locked_row(connection, game_id):
            store.save_game(connection, store.from_log(game_id, events_after(connection, game_id)))
    return row is not None


def _verify_game(connection: Connection, row: store.GameRow) -> Finding:
    if row.in_hidden_league:  # its log may be half restored
        return Finding(row.id)
    events, last = store.log_extent(connection, row.id)
    if events != max(last, row.version):
        return Finding(
            row.id, f"it is at version {row.version}, but events are missing from its log"
        )
    try:
        game = store.from_log(row.id, events_after(connection, row.id))
    except DecodeError as error:
        return Finding(row.id, f"an event cannot be read: {error}")
    if column := store.wrong_column(row, game):
        return Finding(row.id, f"its stored {column} is not what its log gives", True)
    return Finding(row.id)


OPERATOR = "operator"


def league_fault(backend: Backend, league_id: str) -> tuple[str, bool]:
    """Say what is wrong with a league, if anything, and whether its games' logs can repair it."""
    try:
        wrong = list(_wrong_results(backend, league_id))
        if not wrong and (fault := seasons_fault(backend, league_id)):
            return fault, True
    except (Refusal, DecodeError, *MISFITS) as error:
        return f"its records do not fit together: {error}", False
    if not wrong:
        return "", False
    more = f" (and {len(wrong) - 1} more)" if len(wrong) > 1 else ""
    return f"its stored result of {wrong[0]}{more} is not what was reported", True


def rescore_leagues(backend: Backend) -> Iterator[Finding]:
    """Repair every league after a release that scores differently, and then note that it is done.

    A game rebuilds itself when it is next used, but its league keeps a copy of its result. This
    yields each league that cannot be repaired, which must not keep the others from being served.
    """
    with backend.database.reading() as connection:
        league_ids = leagues.league_ids(connection)
    for league_id in league_ids:
        try:
            repair_league(backend, league_id)
        except (Refusal, DecodeError, *MISFITS) as error:
            yield Finding(league_id, f"its results could not be worked out again: {error}")
    with backend.database.writing() as connection:
        save_scoring_version(connection, scoring.SCORING_VERSION)


def repair_league(backend: Backend, league_id: str) -> None:
    """Save afresh each result that differs from what was reported, and then each season."""

    for game_id in list(_wrong_results(backend, league_id)):
        with own_write(backend, league_id, OPERATOR) as write:
            old = write.league_game(game_id)
            new = _recompute_from_log(write.connection, league_id, old, write.roster_editor)
            save_league_game(write, old, new)
    catch_up(backend, league_id)
    with own_write(backend, league_id, OPERATOR) as write:
        repair_seasons(write)


def _wrong_results(backend: Backend, league_id: str) -> Iterator[GameId]:
    with backend.database.snapshot() as connection:
        row = leagues.league_row(connection, league_id)
        if row is None or row.hidden:
            return
        stored = leagues.load_roster(connection, league_id)
        roster = read_roster([*stored.players.all.values()], [*stored.teams.all.values()])

        def as_read(league_game: LeagueGame) -> object:
            return roster.resolved(league_game.result), league_game.ending, league_game.stats

        for league_game, _ in league_games.all_games(connection, row):
            if league_game.result.status != DELETED:
                fresh = _recompute_from_log(
                    connection, league_id, league_game, new_roster_editor(roster)
                )
                if as_read(fresh) != as_read(league_game):
                    yield league_game.id


def _recompute_from_log(
    connection: Connection, league_id: str, league_game: LeagueGame, roster_editor: RosterEditor
) -> LeagueGame:
    if not league_game.has_hands:
        return recompute(league_game, None, roster_editor)
    row = games.head_row(connection, league_game.id)
    if row is None or row.league_id != league_id:
        raise Refusal("not_found", f"the game {league_game.id} is missing")
    return recompute(
        league_game,
        games.from_log(league_game.id, events_after(connection, league_game.id)),
        roster_editor,
    )


_REPAIRED = SeasonEvent("season_repaired", "The season was brought into line with its games.")


def seasons_fault(backend: Backend, league_id: str) -> str:
    with backend.database.snapshot() as connection:
        row = league_row(connection, league_id)
        if row is None or row.hidden:
            return ""
        wrong = [
            stored.id for stored in _wrong_seasons(connection, row, load_roster(connection, row.id))
        ]
    return f"its season {series(wrong)} is not what its games give" if wrong else ""


def _wrong_seasons(
    connection: Connection, row: LeagueRow, roster: Roster
) -> Iterator[StoredSeason]:
    counted = cache(lambda: open_play_games(league_games.all_results(connection, row), roster))
    being_retagged = {each.season_id for each in seasons.being_retagged(connection, row.id)}
    behind = dict(seasons.versions_behind(connection, row.id))
    for stored in seasons.all_seasons(connection, row.id):
        if stored.id in behind:
            continue
        own_games = _games_of(connection, row, stored)
        season = with_games(stored.season, own_games)
        fresh = redraw_season(season, lambda season, stage: final_places(season, stage, counted()))
        tags = () if stored.id in being_retagged else _with_due_tags(stored, own_games)
        # An older release may have given out the tables differently, which is no fault.
        is_sound = fresh == stored.season or fresh == assign_tables(stored.season)
        if not is_sound or any(old != new for old, new in tags):
            yield stored


def repair_seasons(league: LeagueWrite) -> None:
    for stored in _wrong_seasons(league.connection, league.row, league.roster):
        own_games = _games_of(league.connection, league.row, stored)
        for old, new in _with_due_tags(stored, own_games):
            league.save(old, new)
        SeasonWrite(league, stored).apply(
            SeasonUpdate(with_games(stored.season, own_games), (_REPAIRED,))
        )


def _games_of(
    connection: Connection, row: LeagueRow, stored: StoredSeason
) -> dict[str, LeagueGame]:
    return {
        league_game.id: league_game
        for league_game in league_games.season_games(connection, row, stored.id)
    }


def _with_due_tags(
    stored: StoredSeason, own_games: dict[str, LeagueGame]
) -> Iterator[tuple[LeagueGame, LeagueGame]]:
    """Yield each game as it is and as it should be. One whose fixture has gone is set aside."""
    due = season_tags(stored.id, stored.season)
    for league_game in own_games.values():
        yield (
            league_game,
            due.get(
                league_game.id, SeasonTag(league_game.result.season_ref, set_aside=True)
            ).apply_to(league_game),
        )
