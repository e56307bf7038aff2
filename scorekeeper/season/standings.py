"""The table of a season, a stage or a group."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from scorekeeper.league.filters import Filter
from scorekeeper.league.results import Result
from scorekeeper.league.standings import Row, standings
from scorekeeper.league.tally import Tally
from scorekeeper.season.plan import KNOCKOUTS, OPEN
from scorekeeper.season.ranking import knockout_places, order_of, stage_results
from scorekeeper.season.record import Season
from scorekeeper.season.selection import Part, parts_of
from scorekeeper.season.wording import NameOf


class Table:
    """Several stages are summed, each with its own credits for forfeits and byes."""

    def __init__(self, season: Season, only: Filter) -> None:
        self._season, self._span = season, Filter(only.since, only.until)
        parts = parts_of(season, only)
        self.by = parts[0].stage.plan.unit
        self._parts = [part for part in parts if part.stage.plan.unit == self.by]
        self._alone = parts[0].stage if len(self._parts) == 1 else None
        self.order = order_of(season, parts[0].stage) if self._alone else season.tie_breaks

    def tally(self, games: Iterable[Result]) -> Tally:
        """`games` are the league's own, for open play."""
        parts, seen = self._parts, set[str]()
        free = list(games) if any(part.stage.plan.format == OPEN for part in parts) else []
        tally = Tally(self.by, None, (entrant for part in parts for entrant in part.entrants))
        for part in parts:
            tally.credits = part.stage.plan.credits
            for result in filter(self._span.admits, self._results(part, free)):
                # A bye has no id. A game is counted once, though open stages may overlap.
                if not (result.id and result.id in seen):
                    tally.add(result)
                    seen.add(result.id)
        return tally

    def rows(self, tally: Tally, name_of: NameOf, order: Sequence[str] | None) -> Iterator[Row]:
        """A knockout goes by how far each one got, unless an `order` is asked for."""
        for_all = any(part.stage.plan.for_all for part in self._parts)
        among = None if for_all else {e for part in self._parts for e in part.entrants}
        rows = standings(tally, name_of, order or self.order, among)
        if order or not self._alone or self._alone.plan.format not in KNOCKOUTS:
            return rows
        ranks = {entrant: rank for rank, entrant in knockout_places(self._alone)}
        placed = (replace(row, rank=ranks[row.key], tie_break=None) for row in rows)
        return iter(sorted(placed, key=lambda row: row.rank))

    def _results(self, part: Part, games: Sequence[Result]) -> Iterator[Result]:
        results, members = stage_results(self._season, part.stage, games), set(part.entrants)
        if part.group is None:
            return results
        return (r for r in results if any(members.intersection(s.keys(self.by)) for s in r.sides))
