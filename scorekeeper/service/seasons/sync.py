"""Brings a league's seasons into line with a write to its games or its roster."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial

from scorekeeper.league.league_game import LeagueGame
from scorekeeper.league.results import DELETED
from scorekeeper.season import fixture_actions
from scorekeeper.season.fixture_actions import fixture_game_of
from scorekeeper.season.fixtures import Fixture, fixture_address
from scorekeeper.season.scores import check_same_sides
from scorekeeper.season.season import Season, SeasonUpdate
from scorekeeper.service.access import is_league_grant
from scorekeeper.service.leagues.cache import forget
from scorekeeper.service.leagues.write import (
    LeagueWrite,
)
from scorekeeper.service.seasons.catching_up import redraw_seasons
from scorekeeper.service.seasons.open_play_ranking import is_open_play
from scorekeeper.service.seasons.write import SeasonWrite, current_season
from scorekeeper.store import seasons

_LONG_AGO = datetime(1800, 1, 1, tzinfo=UTC)


def sync_seasons(write: LeagueWrite) -> None:
    """Bring the seasons into line with the rest of a write: a result, an import or a merge."""
    if not write.syncs_seasons:
        return
    saved = list(write.saved)
    for old, new in saved:
        if old and (_affects_its_fixture(old, new) or _needs_noting(write, new)):
            _sync_fixture(write, old, new)
    games = (game.result for pair in saved for game in pair if game)
    times = [result.played_at for result in games if is_open_play(result)]
    if "batch" in write.columns:  # an import has games of any time
        times.append(_LONG_AGO)
    is_merge = bool(write.changed_members) and write.roster_editor.identities_changed
    if not (is_merge or times):
        return
    due = seasons.season_versions(write.connection, write.id, None if is_merge else min(times))
    if is_merge or "batch" in write.columns:
        forget(write.backend, write.id)  # the copy is out of date, and a recount needs room
    if due:
        redraw_seasons(write, due)


def _affects_its_fixture(old: LeagueGame, new: LeagueGame) -> bool:
    """Say whether a fixture must follow a change to its game. Totals in mid-game are no matter."""
    if not new.result.season_ref or _is_only_retagged(old, new):
        return False
    return (old.side_identities, fixture_game_of(old)) != (
        new.side_identities,
        fixture_game_of(new),
    )


def _is_only_retagged(old: LeagueGame, new: LeagueGame) -> bool:
    """Say, without comparing the games, that a season only gave one another place."""
    return old.result.season_ref != new.result.season_ref and old.result.sides is new.result.sides


def _needs_noting(league: LeagueWrite, new: LeagueGame) -> bool:
    return bool(
        new.result.season_ref and (new.id in league.starting_totals or _names_added(league))
    )


def _names_added(league: LeagueWrite) -> int:
    """Count the names that a table, rather than the league, has just added to the roster."""
    return 0 if is_league_grant(league.grant) else len(league.changed_members)


def _sync_fixture(league: LeagueWrite, old: LeagueGame, new: LeagueGame) -> None:
    """Have a fixture follow a change that was made to one of its games."""
    assert new.result.season_ref
    season_id, number = fixture_address(new.result.season_ref.fixture or "")
    stored = current_season(league, season_id) if number else None
    fixture = stored.season.fixture(number) if stored else None
    if not (stored and fixture and new.id in fixture.games):
        return
    write, is_deleted = SeasonWrite(league, stored), new.result.status == DELETED
    name_of = write.name_of

    def apply(action: Callable[[Season, Fixture], SeasonUpdate | None]) -> None:
        latest = write.season.fixture(fixture.number)
        write.apply(action(write.season, latest) if latest else None)

    if names := _names_added(league):
        apply(partial(fixture_actions.count_names_added, names=names))
    may_come_back = not is_deleted and any(game.game_id == new.id for game in fixture.surplus)
    if new.id in fixture.set_aside and not may_come_back:
        if is_deleted:
            apply(partial(fixture_actions.forget_game, game_id=new.id))
    elif is_deleted:
        apply(partial(fixture_actions.clear_game, name_of=name_of, game_id=new.id, deleted=True))
    else:
        check_same_sides(fixture, old, new, league.roster)
        if totals := league.starting_totals.get(new.id):
            apply(
                partial(
                    fixture_actions.note_starting_totals,
                    game_id=new.id,
                    totals=totals,
                    name_of=name_of,
                )
            )
        apply(partial(fixture_actions.record_game, game=fixture_game_of(new), name_of=name_of))
