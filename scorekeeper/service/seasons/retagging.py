"""Tells a large season's games, a few at a time, of a new name or of the season's deletion.

Each game carries the names of its season, stage and group. A write that changes them for many games
only notes the season, and then calls `finish_retagging`. Housekeeping does so after a crash.
Whether a game is disputed or set aside never waits for this.
"""

import time
from collections.abc import Sequence
from functools import partial

from scorekeeper.common.ids import GameId
from scorekeeper.league.league_game import LeagueGame
from scorekeeper.season.fixtures import fixture_address
from scorekeeper.season.game_tags import SeasonTag, season_ref_of
from scorekeeper.service.backend import Backend
from scorekeeper.service.games.lifecycle import REST_SECONDS
from scorekeeper.service.leagues.cache import forget
from scorekeeper.service.leagues.write import write_without_token
from scorekeeper.service.seasons.write import decode_ahead
from scorekeeper.service.slow_work import rerunnable, try_each
from scorekeeper.store import league_games, leagues, seasons

GAMES_AT_ONCE = 50


def finish_retagging(backend: Backend, league_id: str | None = None) -> None:
    """Retag the games of each season that has been noted, in one league or in all."""
    with backend.database.reading() as connection:
        noted = seasons.being_retagged(connection, league_id)
    try_each(noted, partial(_retag, backend))


def _retag(backend: Backend, season: seasons.Retagged) -> None:
    forget(backend, season.league_id)  # too much changes for this worker's copy to catch up
    with backend.database.reading() as connection:
        row = leagues.league_row(connection, season.league_id)
        ids = league_games.season_game_ids(connection, row, season.season_id) if row else ()
    for start in range(0, len(ids), GAMES_AT_ONCE):
        _retag_some(backend, season, ids[start : start + GAMES_AT_ONCE])
        time.sleep(REST_SECONDS)
    _end(backend, season)


def _retag_some(backend: Backend, noted: seasons.Retagged, ids: Sequence[GameId]) -> None:
    decode_ahead(backend, noted.league_id, noted.season_id)
    with backend.database.writing() as connection:
        row = leagues.locked_league(connection, noted.league_id)
        if row is None or row.hidden:
            return
        stored = seasons.find_season(connection, row.id, noted.season_id)
        fixtures = {each.number: each for each in stored.season.fixtures()} if stored else {}

        def retagged(game: LeagueGame) -> LeagueGame:
            result, season_ref = game.result, game.result.season_ref if stored else None
            number = fixture_address(season_ref.fixture or "")[1] if season_ref else 0
            if stored and (fixture := fixtures.get(number)):
                season_ref = season_ref_of(stored.id, stored.season.stage(fixture.stage), fixture)
            return SeasonTag(season_ref, result.disputed, result.set_aside).apply_to(game)

        with write_without_token(backend, connection, row.id, "admin") as write:
            write.syncs_seasons = False  # once is enough, at the end
            games = list(league_games.games_by_id(connection, row, ids))
            write.save_all((game, retagged(game)) for game in games)


@rerunnable
def _end(backend: Backend, noted: seasons.Retagged) -> None:
    """Drop the note of a season. If it was deleted, its games now count as open play."""
    with backend.database.writing() as connection:
        row = leagues.locked_league(connection, noted.league_id)
        seasons.end_retagging(connection, noted)
        if row and not row.hidden and not seasons.find_season(connection, row.id, noted.season_id):
            with write_without_token(backend, connection, row.id, "admin") as write:
                write.columns["batch"] = row.batch  # as after an import, every game is recounted
