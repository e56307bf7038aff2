"""Each worker's copy of the leagues that it is asked about.

A copy is good for one version of its league. When the version has moved, only the rows that were
written since are read, unless an import or a change of identities means starting again.
"""

import _thread
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, nullcontext
from weakref import WeakKeyDictionary, finalize

from msgspec.structs import replace
from sqlalchemy import Connection

from scorekeeper.common.json import Json
from scorekeeper.common.pacing import pause
from scorekeeper.league.ratings import Ratings
from scorekeeper.league.result_index import EVERY_GAME, Filter, ResultIndex
from scorekeeper.league.results import UNITS, Result
from scorekeeper.league.roster import Roster
from scorekeeper.league.settings import LeagueSettings
from scorekeeper.season.season import StoredSeason
from scorekeeper.season.selection import game_ids
from scorekeeper.service.backend import Backend
from scorekeeper.service.leagues.access import league_deleted
from scorekeeper.service.seasons.access import require_season
from scorekeeper.service.slow_work import Turns
from scorekeeper.store import league_games, leagues
from scorekeeper.store.leagues import LeagueRow
from scorekeeper.store.seasons import find_season

MAX_CHANGES_FOLDED_IN = 1_000
MAX_FREED_AT_ONCE = 2_000  # results
MAX_ANSWERS = 16
# The weight of all of a worker's copies, beside the one in use. A game, a member and a fixture
# each weigh 1, which is about a kilobyte, and a league weighs at least 100.
MAX_HELD = 40_000
MIN_WEIGHT = 100
MEETINGS_A_WEIGHT, BYTES_A_WEIGHT = 8, 1024

# Each holds a database connection for as long as it takes to read a whole league.
_first_reads = Turns(3, "leagues")


def _free_slowly(results: list[Result]) -> None:
    """Let go of a dropped copy's results in the background. All at once, that takes too long."""

    def free(held: list[Result]) -> None:
        while held:
            del held[-500:]
            pause()

    # Unlike `Thread.start`, this does not wait, so it is safe wherever the copy is dropped.
    _thread.start_new_thread(free, (list(results),))


class CachedRatings:
    """Ratings as of one version. They have a lock of their own, because a replay can be long."""

    def __init__(self, by: str, roster: Roster, only: Filter = EVERY_GAME) -> None:
        self.only = only
        self.lock = threading.Lock()
        self.ratings, self.roster, self.version = Ratings(by), roster, 0
        self.rows: list[Json] | None = None  # of the table, once it has been asked for


class CachedLeague:
    def __init__(self, connection: Connection, row: LeagueRow) -> None:
        self.row = row
        roster = leagues.load_roster(connection, row.id)
        self.result_index = ResultIndex(roster, league_games.all_results(connection, row))
        if len(self.result_index) > MAX_FREED_AT_ONCE:
            finalize(self.result_index, _free_slowly, self.result_index.in_order).atexit = False
        self.rated = {by: CachedRatings(by, roster) for by in UNITS}
        self._part_rated: CachedRatings | None = None  # over the part last asked about
        self._answers: dict[Hashable, bytes] = {}
        self.season: StoredSeason | None = None  # the one last asked about

    @property
    def roster(self) -> Roster:
        return self.result_index.roster

    @property
    def settings(self) -> LeagueSettings:
        return leagues.league_settings(self.row)

    @property
    def weight(self) -> int:
        fixtures = self.season.season.size if self.season else 0
        tallies = self.result_index.meetings_tallied // MEETINGS_A_WEIGHT
        answers = sum(map(len, self._answers.values())) // BYTES_A_WEIGHT
        return MIN_WEIGHT + self.roster.size + len(self.result_index) + fixtures + tallies + answers

    def has(self, season_id: str | None) -> bool:
        return not season_id or (self.season is not None and self.season.id == season_id)

    def narrowed(self, only: Filter) -> Filter:
        """Turn a query's filter into one for the index: a season's games, and today's ids."""
        if only.season:
            assert self.season
            only = replace(
                only, games=game_ids(self.season.season, only, self.result_index.results())
            )
        player = self.roster.player(only.player).id if only.player else None
        return replace(only, player=player, team=only.team and self.roster.team(only.team).id)

    def ratings_over(self, by: str, only: Filter) -> CachedRatings:
        """Return the ratings over these games, which may have yet to catch up."""
        if only == EVERY_GAME:
            return self.rated[by]
        part = self._part_rated
        if part is None or (part.ratings.by, part.only) != (by, only):
            part = self._part_rated = CachedRatings(by, self.roster, only)
        return part

    def remembered(self, request: Hashable) -> bytes | None:
        return self._answers.get(request)

    def memoised(self, request: Hashable, work_out: Callable[[], bytes]) -> bytes:
        if request not in self._answers:
            if len(self._answers) >= MAX_ANSWERS:
                del self._answers[next(iter(self._answers))]
            self._answers[request] = work_out()
        return self._answers[request]

    def catch_up(self, connection: Connection, row: LeagueRow) -> bool:
        """Take in what has changed. Return False if the copy must be made afresh instead."""
        if row.batch != self.row.batch or row.version < self.row.version:
            return False
        roster = self.roster
        if row.roster_version != self.row.roster_version:
            roster = leagues.load_roster(connection, row.id)
            if roster.identities() != self.roster.identities():
                return False
        most = MAX_CHANGES_FOLDED_IN
        changed = league_games.results_since(connection, row, self.row.version, most)
        if len(changed) == most:
            return False
        self.row, self.result_index.roster, self._answers, self.season = row, roster, {}, None
        for result in changed:
            self.result_index.put(result)
        return True


class _CacheSlot:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.cached: CachedLeague | None = None
        self.weight = MIN_WEIGHT


_caches: WeakKeyDictionary[Backend, dict[str, _CacheSlot]] = WeakKeyDictionary()
_caches_lock = threading.Lock()


@contextmanager
def cached_league(
    backend: Backend, row: LeagueRow, season_id: str | None = None
) -> Iterator[CachedLeague]:
    """Hold this worker's copy of a league. Its other readers wait, so do not hold it long.

    Results and rosters never change, so they may be kept. The index and its tallies may not.
    """
    slot = _slot_for(backend, row.id)
    with slot.lock:
        if (
            slot.cached is None
            or slot.cached.row.version != row.version
            or not slot.cached.has(season_id)
        ):
            _refresh(backend, row.id, slot, season_id)
        assert slot.cached
        if season_id:
            require_season(slot.cached.season)
        yield slot.cached
        if slot.weight != (weight := slot.cached.weight):
            slot.weight = weight
            _make_room(backend, slot)


@contextmanager
def cached_ratings(
    backend: Backend, row: LeagueRow, by: str, only: Filter = EVERY_GAME
) -> Iterator[CachedRatings]:
    """Hold the ratings over these games. Only those who want the same ratings wait meanwhile."""
    with cached_league(backend, row, only.season) as cached:
        rated, roster, version = cached.ratings_over(by, only), cached.roster, cached.row.version
        results = []
        if rated.version < version:
            results = [r for r in cached.result_index.results(cached.narrowed(only)) if r.counts]
    with rated.lock:
        if rated.version < version:
            rated.ratings.follow(results)
            rated.roster, rated.version, rated.rows = roster, version, None
        yield rated


def forget(backend: Backend, league_id: str) -> None:
    with _caches_lock:
        _caches.get(backend, {}).pop(league_id, None)


def _slot_for(backend: Backend, league_id: str) -> _CacheSlot:
    with _caches_lock:
        slots = _caches.setdefault(backend, {})
        slot = slots.pop(league_id) if league_id in slots else _CacheSlot()
        return slots.setdefault(league_id, slot)  # last in order, as the latest used


def _refresh(backend: Backend, league_id: str, slot: _CacheSlot, season_id: str | None) -> None:
    """Bring a slot's copy up to date, with the season that is asked about."""
    turn = nullcontext() if slot.cached else _first_reads.take()
    with turn, backend.database.snapshot() as connection:
        # Out of its slot meanwhile, so that a failure cannot leave half a change there.
        cached, slot.cached = slot.cached, None
        row = leagues.league_row(connection, league_id)
        if row is None or row.hidden:
            raise league_deleted()
        if cached is None or not cached.catch_up(connection, row):
            cached = None  # freed before its successor is built
            cached = CachedLeague(connection, row)
        if season_id:
            cached.season = find_season(connection, league_id, season_id)
    slot.cached, slot.weight = cached, cached.weight
    _make_room(backend, slot)


def _make_room(backend: Backend, in_use: _CacheSlot) -> None:
    with _caches_lock:
        slots, held = _caches[backend], 0
        for league_id, slot in reversed(list(slots.items())):
            held += 0 if slot is in_use else slot.weight
            if held > MAX_HELD and slot is not in_use:
                del slots[league_id]
