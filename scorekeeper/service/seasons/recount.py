"""Works out, with no lock held, what a write to a league means for its seasons.

A closed `open` stage is ranked from all of the league's games, and a merge may reach any season.
Both take time that grows with the league, so neither is done under its lock.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from datetime import datetime
from functools import cache, partial
from itertools import chain
from operator import attrgetter

from msgspec import json
from msgspec.structs import replace
from sqlalchemy import Connection

from scorekeeper.common.ids import GameId
from scorekeeper.common.pacing import paced, pause
from scorekeeper.league.results import Result
from scorekeeper.league.roster import Roster
from scorekeeper.season.merges import apply_merges
from scorekeeper.season.ranking import Place, final_places, order_of
from scorekeeper.season.redraw import redraw_season
from scorekeeper.season.season import Season, Stage
from scorekeeper.service.leagues.write import LeagueWrite
from scorekeeper.service.slow_work import outside_lock
from scorekeeper.store import league_games, leagues, seasons

MAX_CHANGES_MEANWHILE = 1_000
_PLAYED_AT = attrgetter("played_at")


def is_open_play(result: Result) -> bool:
    """Say whether a game could count in an `open` stage."""
    return result.counts and not (result.season_ref and result.season_ref.fixture)


def open_play_games(results: Iterable[Result], roster: Roster) -> list[Result]:
    """Return the games that could count, in terms of today's roster and in the order of play."""
    counted = (roster.resolved(result) for result in paced(results) if is_open_play(result))
    return sorted(counted, key=_PLAYED_AT)


class Recount:
    """The seasons of a league, as they will be once a write that is under way has been saved."""

    def __init__(self, version: int, is_whole: bool) -> None:
        self.is_whole = is_whole  # of every season, not of one stage
        self.version = version  # of the league, when it was read
        self.unaffected: set[tuple[str, int]] = set()  # each season's id and version
        self.places: dict[bytes, list[list[Place]]] = {}
        self.counted: set[GameId] = set()
        self.until: datetime | None = None  # no later game counts in any of `places`
        self._ranked: dict[tuple[bytes, int, int], list[list[Place]]] = {}

    def rank(
        self, season: Season, stage: Stage, games: Callable[[], list[Result]]
    ) -> list[list[Place]]:
        """Rank a stage. Stages that count the same games in the same way share the work."""
        plan, every = stage.plan, games()
        first = bisect_left(every, plan.starts_at, key=_PLAYED_AT) if plan.starts_at else 0
        last = bisect_right(every, plan.ends_at, key=_PLAYED_AT) if plan.ends_at else len(every)
        timeless = replace(stage, plan=replace(plan, name="", starts_at=None, ends_at=None))
        if (alike := (_ranking_key(season, timeless), first, last)) not in self._ranked:
            self._ranked[alike] = final_places(season, stage, paced(every[first:last]))
            self.counted.update(game.id for game in paced(every[first:last]))
        pause()
        self.places[_ranking_key(season, stage)] = self._ranked[alike]
        self.until = max(filter(None, (self.until, season.with_stage(stage).open_play_until)))
        return self._ranked[alike]

    def is_upset_by(self, result: Result) -> bool:
        in_time = self.until is not None and result.played_at <= self.until
        return result.id in self.counted or (in_time and is_open_play(result))


def open_play_places(write: LeagueWrite, season: Season, stage: Stage) -> list[list[Place]]:
    """Rank a closed `open` stage."""
    return recount(write, (season, stage)).places[_ranking_key(season, stage)]


def recount(write: LeagueWrite, wanted: tuple[Season, Stage] | None = None) -> Recount:
    """Rank the `wanted` stage, or else find out which of the league's seasons a write affects."""
    own = {new.id: new.result for _, new in write.saved}
    changed = [game.result for pair in write.saved for game in pair if game]
    batch = write.columns.get("batch", write.row.batch)
    members = list(write.changed_members)

    def count(connection: Connection) -> Recount:
        row = leagues.league_row(connection, write.id) or write.row
        found, roster = Recount(row.version, not wanted), leagues.load_roster(connection, write.id)
        for register, member in members:
            roster.put(roster.register(register.noun), member)

        @cache
        def games() -> list[Result]:
            stored = league_games.all_results(connection, row, batch)
            others = (result for result in stored if result.id not in own)
            return open_play_games(chain(others, own.values()), roster)

        if wanted:
            found.rank(*wanted, games)
            return found
        for each in seasons.all_seasons(connection, write.id):
            season = apply_merges(each.season, roster)
            if season.open_play_until:
                season = redraw_season(season, partial(found.rank, games=games))
            if season == each.season:
                found.unaffected.add((each.id, each.version))
            pause()
        return found

    def count_apart() -> Recount:
        with write.backend.database.snapshot() as connection:
            return count(connection)

    def is_current(found: Recount) -> bool:
        if not (_ranking_key(*wanted) in found.places if wanted else found.is_whole):
            return False
        seen, most = found.version, MAX_CHANGES_MEANWHILE
        since = league_games.results_since(write.connection, write.row, seen, most)
        return len(since) < most and not any(
            found.is_upset_by(result) for result in since if result.id not in own
        )

    key = (write.id, batch, write.roster.identities(), list(filter(is_open_play, changed)))
    return outside_lock(key, count_apart, is_current, lambda: count(write.connection))


def _ranking_key(season: Season, stage: Stage) -> bytes:
    """Encode all that a stage's ranking depends on, beside the games."""
    return json.encode(
        (stage.plan, stage.field, order_of(season, stage), stage.ranks_by_wins_alone)
    )
