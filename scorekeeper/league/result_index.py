"""All of a league's results in memory, with the tallies that have been made of them.

Nothing here is stored. A changed result is taken out of each sum and put back, so that the next
reader pays for one game rather than for the league.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from operator import attrgetter

from msgspec import Struct

from scorekeeper.common.ids import GameId, PlayerId, TeamId
from scorekeeper.common.pacing import paced
from scorekeeper.common.sharing import Sharing
from scorekeeper.league.results import DELETED, PLAYER, TEAM, Result
from scorekeeper.league.roster import Roster
from scorekeeper.league.tally import Tally


class Filter(Struct, frozen=True):
    """Which of a league's games are meant. `since` and `until` are both included.

    `matches` does not look at the season, stage, group or round: a season turns them into `games`.
    """

    since: datetime | None = None
    until: datetime | None = None
    season: str | None = None
    stage: str | None = None
    group: str | None = None
    player: PlayerId | None = None
    team: TeamId | None = None
    status: str | None = None
    games: frozenset[GameId] | None = None
    round: int | None = None

    def matches(self, result: Result) -> bool:
        return (
            (self.since is None or result.played_at >= self.since)
            and (self.until is None or result.played_at <= self.until)
            and (self.games is None or result.id in self.games)
            and (self.player is None or result.side_of(PLAYER, self.player) is not None)
            and (self.team is None or result.side_of(TEAM, self.team) is not None)
            and self.status in (None, result.status)
        )


EVERY_GAME = Filter()


MAX_TALLIES = 6

Order = tuple[datetime, int]
_ORDER = attrgetter("order")


class ResultIndex:
    def __init__(self, roster: Roster, results: Iterable[Result]) -> None:
        self.roster = roster
        kept = (result for result in paced(results) if result.status != DELETED)
        shared = Sharing()
        self._by_id = {each.id: roster.resolved(each).sharing_parts(shared) for each in kept}
        self.in_order = sorted(self._by_id.values(), key=_ORDER)
        self._tallies: dict[tuple[str, Filter], Tally] = {}

    def __len__(self) -> int:
        return len(self.in_order)

    @property
    def meetings_tallied(self) -> int:
        """An upper bound on the head-to-head records that the tallies hold."""
        tallies = self._tallies.values()
        return sum(min(len(tally.accounts) ** 2, 8 * tally.games) for tally in tallies)

    def put(self, result: Result) -> None:
        """Take in a result that is new, changed or deleted."""
        if old := self._by_id.pop(result.id, None):
            del self.in_order[bisect_left(self.in_order, old.order, key=_ORDER)]
            self._recount(old, Tally.remove)
        if result.status != DELETED:
            new = self._by_id[result.id] = self.roster.resolved(result)
            self.in_order.insert(bisect_left(self.in_order, new.order, key=_ORDER), new)
            self._recount(new, Tally.add)

    def results(self, only: Filter = EVERY_GAME) -> Iterator[Result]:
        """Yield the results that match, in the order of play."""
        results = paced(self.in_order)
        return results if only == EVERY_GAME else filter(only.matches, results)

    def newest(self, only: Filter, before: Order | None = None) -> Iterator[Result]:
        end = bisect_left(self.in_order, before, key=_ORDER) if before else len(self)
        results = map(self.in_order.__getitem__, reversed(range(end)))
        return filter(only.matches, paced(results))

    def tally(self, by: str, only: Filter = EVERY_GAME) -> Tally:
        key = (by, only)
        tally = self._tallies.pop(key, None)
        if tally is None:
            tally = Tally(by)
            for result in self.results(only):
                tally.add(result)
        self._tallies[key] = tally
        if len(self._tallies) > MAX_TALLIES:
            del self._tallies[next(iter(self._tallies))]
        return tally

    def _recount(self, result: Result, count: Callable[[Tally, Result], None]) -> None:
        for (_, only), tally in self._tallies.items():
            if only.matches(result):
                count(tally, result)
