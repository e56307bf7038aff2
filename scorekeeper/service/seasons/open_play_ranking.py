"""Ranks the `open` stages that have closed, for a write to their league.

They are ranked from all of the league's games. That takes time that grows with the league, so it
is done with no lock held, and the write then checks that nothing has changed the answer.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import cache
from itertools import chain
from operator import attrgetter

from msgspec import json
from msgspec.structs import replace
from sqlalchemy import Connection

from scorekeeper.common.ids import GameId
from scorekeeper.common.pacing import paced
from scorekeeper.common.sharing import Sharing
from scorekeeper.league.league_game import LeagueGame
from scorekeeper.league.results import Result
from scorekeeper.league.roster import Roster
from scorekeeper.season.ranking import Place, final_places, order_of
from scorekeeper.season.redraw import RankOpenPlay
from scorekeeper.season.season import Season, Stage
from scorekeeper.service.leagues.write import LeagueWrite
from scorekeeper.service.slow_work import kept_between_runs
from scorekeeper.store import league_games, leagues

MAX_CHANGES_MEANWHILE = 1_000
_PLAYED_AT = attrgetter("played_at")


def is_open_play(result: Result) -> bool:
    """Say whether a game could count in an `open` stage."""
    return result.counts and not (result.season_ref and result.season_ref.fixture)


def open_play_games(results: Iterable[Result], roster: Roster) -> list[Result]:
    """Return the games that could count, in terms of today's roster and in the order of play."""
    shared = Sharing()
    counted = (roster.resolved(r).sharing_parts(shared) for r in paced(results) if is_open_play(r))
    return sorted(counted, key=_PLAYED_AT)


class Recount:
    """Ranks closed `open` stages as they will be once a write that is under way has been saved.

    It remembers each ranking, for as long as `recount_for` finds that nothing has upset it.
    """

    def __init__(self, write: LeagueWrite, basis: object) -> None:
        self.basis = basis  # the part of the write that the rankings depend on
        self._write = write
        self._own = {new.id: new.result for _, new in _open_play_changes(write)}
        self._members = list(write.changed_members)
        self._places: dict[bytes, list[list[Place]]] = {}
        self._alike: dict[tuple[bytes, int, int], list[list[Place]]] = {}
        self._counted: set[GameId] = set()
        self._until: datetime | None = None  # no later game counts in any of the rankings

    def read(self, connection: Connection) -> tuple[Roster, RankOpenPlay]:
        """Return the roster, and a function that ranks from the games that a connection sees."""
        write = self._write
        roster = leagues.load_roster(connection, write.id)
        for register, member in paced(self._members):
            roster.put(roster.register(register.noun), member)

        @cache
        def games() -> list[Result]:
            stored = league_games.all_results(connection, write.row, write.columns.get("batch"))
            others = (result for result in stored if result.id not in self._own)
            return open_play_games(chain(others, self._own.values()), roster)

        def rank(season: Season, stage: Stage) -> list[list[Place]]:
            if (key := _ranking_key(season, stage)) not in self._places:
                self._places[key] = self._rank(season, stage, games())
            return self._places[key]

        return roster, rank

    def _rank(self, season: Season, stage: Stage, games: list[Result]) -> list[list[Place]]:
        """Rank a stage. Stages that count the same games in the same way share the work."""
        plan = stage.plan
        first = bisect_left(games, plan.starts_at, key=_PLAYED_AT) if plan.starts_at else 0
        last = bisect_right(games, plan.ends_at, key=_PLAYED_AT) if plan.ends_at else len(games)
        timeless = replace(stage, plan=replace(plan, name="", starts_at=None, ends_at=None))
        if (alike := (_ranking_key(season, timeless), first, last)) not in self._alike:
            self._alike[alike] = final_places(season, stage, paced(games[first:last]))
            self._counted.update(game.id for game in paced(games[first:last]))
        self._until = max(filter(None, (self._until, season.with_stage(stage).open_play_until)))
        return self._alike[alike]

    def is_upset(self, write: LeagueWrite) -> bool:
        """Say whether another write has changed a game that counts, since this one first ran."""
        if self._until is None:
            return False
        seen, most = self._write.row.version, MAX_CHANGES_MEANWHILE
        since = league_games.results_since(write.connection, write.row, seen, most)
        # What this write has saved over another's change no longer shows among those.
        overwritten = (old.result for old, _ in write.saved if old)
        return len(since) == most or any(
            result.id in self._counted or (result.played_at <= self._until and is_open_play(result))
            for result in chain(since, overwritten)
            if result.id not in self._own
        )


def recount_for(write: LeagueWrite) -> Recount:
    """Return the recount that an earlier run of this write made, or a new one if that is stale."""
    changed = [(old and old.result, new.result) for old, new in _open_play_changes(write)]
    batch = write.columns.get("batch", write.row.batch)
    basis = (write.id, batch, write.roster.identities(), changed)
    recounts = kept_between_runs("recounts", list[Recount])
    for recount in recounts:
        if recount.basis == basis:
            if not recount.is_upset(write):
                return recount
            recounts.remove(recount)
            break
    recounts.append(Recount(write, basis))
    return recounts[-1]


def _open_play_changes(write: LeagueWrite) -> Iterator[tuple[LeagueGame | None, LeagueGame]]:
    """Yield a write's changes to the games that were open play before it, or are after it."""
    ids = {game.id for pair in write.saved for game in pair if game and is_open_play(game.result)}
    return (pair for pair in write.saved if pair[1].id in ids)


def _ranking_key(season: Season, stage: Stage) -> bytes:
    """Encode all that a stage's ranking depends on, beside the games."""
    return json.encode(
        (stage.plan, stage.field, order_of(season, stage), stage.ranks_by_wins_alone)
    )
