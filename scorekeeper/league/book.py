"""All of a league's results in memory, with the tallies that have been made of them.

Nothing here is stored. A changed result is taken out of each sum and put back, so that the next
reader pays for one game rather than for the league.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from operator import attrgetter
from typing import TypeVar

from scorekeeper.league.filters import EVERY_GAME, Filter
from scorekeeper.league.results import DELETED, Result
from scorekeeper.league.roster import Roster
from scorekeeper.league.tally import Tally

MOST_TALLIES = 6
BETWEEN_PAUSES = 250

T = TypeVar("T")
Order = tuple[datetime, int]
_ORDER = attrgetter("order")


def paced(items: Iterable[T], pause: Callable[[], None]) -> Iterator[T]:
    """Lets a server attend to others during a long loop."""
    for done, item in enumerate(items, 1):
        yield item
        if not done % BETWEEN_PAUSES:
            pause()


class Book:
    def __init__(
        self, roster: Roster, results: Iterable[Result], pause: Callable[[], None] = lambda: None
    ) -> None:
        self.roster = roster
        self._pause = pause
        kept = (result for result in paced(results, pause) if result.status != DELETED)
        self._by_id = {result.id: roster.resolved(result) for result in kept}
        self._in_order = sorted(self._by_id.values(), key=_ORDER)
        self._tallies: dict[tuple[str, Filter], Tally] = {}

    def __len__(self) -> int:
        return len(self._in_order)

    def put(self, result: Result) -> None:
        """A result that is new, changed or deleted."""
        if old := self._by_id.pop(result.id, None):
            del self._in_order[bisect_left(self._in_order, old.order, key=_ORDER)]
            self._recount(old, Tally.remove)
        if result.status != DELETED:
            new = self._by_id[result.id] = self.roster.resolved(result)
            self._in_order.insert(bisect_left(self._in_order, new.order, key=_ORDER), new)
            self._recount(new, Tally.add)

    def results(self, only: Filter = EVERY_GAME) -> Iterator[Result]:
        """In the order of play."""
        results = paced(self._in_order, self._pause)
        return results if only == EVERY_GAME else filter(only.admits, results)

    def newest(self, only: Filter, before: Order | None = None) -> Iterator[Result]:
        end = bisect_left(self._in_order, before, key=_ORDER) if before else len(self)
        results = map(self._in_order.__getitem__, reversed(range(end)))
        return filter(only.admits, paced(results, self._pause))

    def tally(self, by: str, only: Filter = EVERY_GAME) -> Tally:
        key = (by, only)
        tally = self._tallies.pop(key, None)
        if tally is None:
            tally = Tally(by)
            for result in self.results(only):
                tally.add(result)
        self._tallies[key] = tally
        if len(self._tallies) > MOST_TALLIES:
            del self._tallies[next(iter(self._tallies))]
        return tally

    def _recount(self, result: Result, count: Callable[[Tally, Result], None]) -> None:
        for (_, only), tally in self._tallies.items():
            if only.admits(result):
                count(tally, result)
