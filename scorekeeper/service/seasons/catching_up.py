"""Has a league's seasons follow a merge on its roster, or a change to its open play.

One write can change every season, which is too much to save at once. It saves the newest, and notes
the others as behind. `catch_up` then saves those a few at a time, even after a crash. A write
to such a season does not wait for that, and brings the season up to date itself.
"""

import time
from collections.abc import Callable, Sequence
from functools import partial

from sqlalchemy import Connection

from scorekeeper.league.roster import Roster
from scorekeeper.season.merges import update_for_merges, update_if_possible
from scorekeeper.season.season import Season, SeasonUpdate
from scorekeeper.service.backend import Backend
from scorekeeper.service.games.lifecycle import REST_SECONDS
from scorekeeper.service.leagues.write import LeagueWrite, write_without_token
from scorekeeper.service.seasons.open_play_ranking import recount_for
from scorekeeper.service.seasons.write import Drawn, SeasonWrite, open_season
from scorekeeper.service.slow_work import rerunnable, try_each
from scorekeeper.store import leagues, seasons
from scorekeeper.store.seasons import Version

# One transaction saves seasons until it has reached any of these.
SEASONS_AT_ONCE, FIXTURES_AT_ONCE, CHARACTERS_AT_ONCE = 20, 2_500, 512 * 1024

_under_way: list[str] = []  # the leagues that this worker is catching up


class _Redrawn:
    """What each season that has been looked at comes to."""

    def __init__(self) -> None:
        self.now: dict[Version, Drawn] = {}
        self.unchanged: set[Version] = set()
        self.later: set[Version] = set()

    def is_full(self) -> bool:
        drawn = self.now.values()
        return (
            len(drawn) >= SEASONS_AT_ONCE
            or sum(each.stored.season.size for each in drawn) >= FIXTURES_AT_ONCE
            or sum(len(each.columns["season"]) for each in drawn) >= CHARACTERS_AT_ONCE
        )


def redraw_seasons(write: LeagueWrite, due: Sequence[Version]) -> None:
    """Have these seasons follow a write. If one of them cannot follow a merge, that is refused."""
    redrawn = _draw(write, due, update_for_merges, checks_all=True)
    for version in due:
        if drawn := redrawn.now.get(version):
            SeasonWrite(write, drawn.stored).save(drawn)
        elif version not in redrawn.unchanged and version not in redrawn.later:
            # This write or another has just changed it.
            season = open_season(write, version.season_id)
            season.apply(update_for_merges(season.season, write.roster))
    if later := [version.season_id for version in due if version in redrawn.later]:
        seasons.note_behind(write.connection, write.id, later)
        write.after_commit.append(partial(catch_up, write.backend, write.id))


def catch_up(backend: Backend, league_id: str) -> None:
    """Draw again each of a league's seasons that is behind."""
    with backend.database.reading() as connection:
        if not seasons.versions_behind(connection, league_id):
            return
    _under_way.append(league_id)
    try:
        while _catch_up_some(backend, league_id):
            time.sleep(REST_SECONDS)
    finally:
        _under_way.remove(league_id)


def catch_up_everywhere(backend: Backend) -> None:
    """Do so in every league for which no request in this worker is doing it."""
    with backend.database.reading() as connection:
        behind = seasons.leagues_behind(connection)
    try_each((each for each in behind if each not in _under_way), partial(catch_up, backend))


@rerunnable
def _catch_up_some(backend: Backend, league_id: str) -> bool:
    """Save a few of a league's seasons, and say whether any was behind."""
    with backend.database.writing() as connection:
        row = leagues.locked_league(connection, league_id)
        due = seasons.versions_behind(connection, league_id) if row and not row.hidden else []
        if not due:
            return False
        with write_without_token(backend, connection, league_id, "admin") as write:
            write.syncs_seasons = False
            redrawn = _draw(write, due, update_if_possible, checks_all=False)
            done = [each for each in due if each in redrawn.now or each in redrawn.unchanged]
            for drawn in filter(None, map(redrawn.now.get, done)):
                SeasonWrite(write, drawn.stored).save(drawn)
            seasons.note_caught_up(connection, league_id, [each.season_id for each in done])
    return True


def _draw(
    write: LeagueWrite,
    due: Sequence[Version],
    update_of: Callable[[Season, Roster], SeasonUpdate],
    checks_all: bool,
) -> _Redrawn:
    """Draw as many seasons as one transaction may save, newest first, with no lock held."""
    recount = recount_for(write)

    def draw(connection: Connection) -> _Redrawn:
        (roster, rank), redrawn = recount.read(connection), _Redrawn()
        newest_first = [version.season_id for version in reversed(due)]
        for stored in seasons.seasons_by_id(connection, write.id, newest_first):
            version, update = Version(stored.id, stored.version), update_of(stored.season, roster)
            if not (update.events or stored.season.open_play_until):
                redrawn.unchanged.add(version)
            elif redrawn.is_full():
                redrawn.later.add(version)
            elif (drawn := Drawn(stored, update, rank, roster.name_of)).columns:
                redrawn.now[version] = drawn
            else:
                redrawn.unchanged.add(version)
            if not checks_all and redrawn.is_full():
                break
        return redrawn

    return write.outside_lock(recount, draw)
