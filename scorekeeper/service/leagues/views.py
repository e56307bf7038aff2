"""Each worker's copy of the leagues that it is asked about.

A copy is good for one version of its league. When the version has moved, only the rows that were
written since are read, unless an import or a change of identities means starting again.
"""

import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from weakref import WeakKeyDictionary

from msgspec.structs import replace
from sqlalchemy import Connection

from scorekeeper.game.pages import Json
from scorekeeper.league.book import Book
from scorekeeper.league.charter import Charter
from scorekeeper.league.filters import Filter
from scorekeeper.league.ratings import Ratings
from scorekeeper.league.results import UNITS
from scorekeeper.league.roster import Roster
from scorekeeper.season.record import KeptSeason
from scorekeeper.season.selection import game_ids
from scorekeeper.service.backend import Backend
from scorekeeper.service.leagues.access import gone
from scorekeeper.service.seasons.access import existing
from scorekeeper.store import league_games, leagues
from scorekeeper.store.leagues import LeagueRow
from scorekeeper.store.seasons import find_season

MOST_CHANGES_FOLDED_IN = 1_000
MOST_ANSWERS = 16
# Games and members over all of a worker's copies, beside the one in use. A league counts as 100.
MOST_HELD = 40_000
LEAST_WEIGHT = 100


def pause() -> None:
    """Long enough for gevent to look at its sockets."""
    time.sleep(0.0001)


class Rated:
    """Ratings as of one version. They have a lock of their own, because a replay can be long."""

    def __init__(self, by: str, roster: Roster) -> None:
        self.lock = threading.Lock()
        self.ratings, self.roster, self.version = Ratings(by), roster, 0
        self.rows: list[Json] | None = None  # of the table, once it has been asked for


class View:
    def __init__(self, connection: Connection, row: LeagueRow) -> None:
        self.row = row
        roster = leagues.load_roster(connection, row.id)
        self.book = Book(roster, league_games.all_results(connection, row), pause)
        self.rated = {by: Rated(by, roster) for by in UNITS}
        self._answers: dict[Hashable, bytes] = {}
        self.season: KeptSeason | None = None  # the one last asked about

    @property
    def roster(self) -> Roster:
        return self.book.roster

    @property
    def charter(self) -> Charter:
        return leagues.charter_of(self.row)

    @property
    def weight(self) -> int:
        members = len(self.roster.players.all) + len(self.roster.teams.all)
        return LEAST_WEIGHT + members + len(self.book)

    def has(self, season_id: str | None) -> bool:
        return not season_id or (self.season is not None and self.season.id == season_id)

    def narrowed(self, only: Filter) -> Filter:
        """Fit for the book. A merged duplicate's id finds the survivor's games."""
        if only.season:
            assert self.season
            only = replace(only, games=game_ids(self.season.season, only, self.book.results()))
        player = self.roster.player(only.player).id if only.player else None
        return replace(only, player=player, team=only.team and self.roster.team(only.team).id)

    def remembered(self, question: Hashable, work_out: Callable[[], bytes]) -> bytes:
        if question not in self._answers:
            if len(self._answers) >= MOST_ANSWERS:
                del self._answers[next(iter(self._answers))]
            self._answers[question] = work_out()
        return self._answers[question]

    def catch_up(self, connection: Connection, row: LeagueRow) -> bool:
        """False if it cannot, and must be made afresh."""
        if row.batch != self.row.batch or row.version < self.row.version:
            return False
        roster = self.roster
        if row.roster_version != self.row.roster_version:
            roster = leagues.load_roster(connection, row.id)
            if roster.identities() != self.roster.identities():
                return False
        most = MOST_CHANGES_FOLDED_IN
        changed = league_games.results_since(connection, row, self.row.version, most)
        if len(changed) == most:
            return False
        self.row, self.book.roster, self._answers, self.season = row, roster, {}, None
        for result in changed:
            self.book.put(result)
        return True


class _Shelf:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.view: View | None = None
        self.weight = LEAST_WEIGHT


_shelves: WeakKeyDictionary[Backend, dict[str, _Shelf]] = WeakKeyDictionary()
_shelving = threading.Lock()


@contextmanager
def league_view(backend: Backend, row: LeagueRow, season_id: str | None = None) -> Iterator[View]:
    """The league's other readers in this worker wait meanwhile: take what is needed, and leave.

    Results and rosters never change, so they may be kept. A book or a tally may not.
    """
    shelf = _shelf(backend, row.id)
    with shelf.lock:
        if (
            shelf.view is None
            or shelf.view.row.version != row.version
            or not shelf.view.has(season_id)
        ):
            _refresh(backend, row.id, shelf, season_id)
        assert shelf.view
        if season_id:
            existing(shelf.view.season)
        yield shelf.view


@contextmanager
def league_ratings(backend: Backend, row: LeagueRow, by: str) -> Iterator[Rated]:
    """Only those who want the same ratings wait meanwhile."""
    with league_view(backend, row) as view:
        rated, roster, version = view.rated[by], view.roster, view.row.version
        results = [r for r in view.book.results() if r.counts] if rated.version < version else []
    with rated.lock:
        if rated.version < version:
            rated.ratings.follow(results, pause)
            rated.roster, rated.version, rated.rows = roster, version, None
        yield rated


def forget(backend: Backend, league_id: str) -> None:
    with _shelving:
        _shelves.get(backend, {}).pop(league_id, None)


def _shelf(backend: Backend, league_id: str) -> _Shelf:
    with _shelving:
        shelves = _shelves.setdefault(backend, {})
        shelf = shelves.pop(league_id) if league_id in shelves else _Shelf()
        return shelves.setdefault(league_id, shelf)  # last in order, as the latest used


def _refresh(backend: Backend, league_id: str, shelf: _Shelf, season_id: str | None) -> None:
    with backend.database.snapshot() as connection:
        # Off the shelf meanwhile, so that a failure cannot leave half a change there.
        view, shelf.view = shelf.view, None
        row = leagues.league_row(connection, league_id)
        if row is None or row.hidden:
            raise gone()
        if view is None or not view.catch_up(connection, row):
            view = None  # freed before its successor is built
            view = View(connection, row)
        if season_id:
            view.season = find_season(connection, league_id, season_id)
    shelf.view, shelf.weight = view, view.weight
    _make_room(backend, shelf)


def _make_room(backend: Backend, in_use: _Shelf) -> None:
    with _shelving:
        shelves, held = _shelves[backend], 0
        for league_id, shelf in reversed(list(shelves.items())):
            held += 0 if shelf is in_use else shelf.weight
            if held > MOST_HELD and shelf is not in_use:
                del shelves[league_id]
