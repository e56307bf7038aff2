"""The standings of a season, or of the part of it that a query means."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from scorekeeper.league.result_index import EVERY_GAME, Filter
from scorekeeper.league.results import Result
from scorekeeper.league.standings import StandingsRow, standings
from scorekeeper.league.tally import Tally
from scorekeeper.season.plan import KNOCKOUTS, OPEN
from scorekeeper.season.ranking import (
    knockout_places,
    order_of,
    stage_results,
)
from scorekeeper.season.season import Season
from scorekeeper.season.selection import Part, parts_of
from scorekeeper.season.wording import NameOf


class SeasonStandings:
    """The standings of a part of a season. Stages are summed, each with its own credits."""

    def __init__(self, season: Season, only: Filter) -> None:
        self._season, self._span = season, Filter(only.since, only.until)
        self._round = only.round
        parts = parts_of(season, only)
        self.by = parts[0].stage.plan.unit
        self._parts = [part for part in parts if part.stage.plan.unit == self.by]
        self._alone = parts[0].stage if len(self._parts) == 1 else None
        self.order = order_of(season, parts[0].stage) if self._alone else season.tie_breaks

    def tally(self, games: Iterable[Result]) -> Tally:
        """Sum the results. `games` are the league's own, for open play."""
        parts, seen = self._parts, set[str]()
        free = list(games) if any(part.stage.plan.format == OPEN for part in parts) else []
        tally = Tally(self.by, None, (entrant for part in parts for entrant in part.entrants))
        tally.head_to_head_by_wins = all(part.stage.ranks_by_wins_alone for part in parts)
        for part in parts:
            tally.credits = part.stage.plan.credits
            for result in filter(self._span.matches, self._results(part, free)):
                # A bye has no id. A game is counted once, though open stages may overlap.
                if not (result.id and result.id in seen):
                    tally.add(result)
                    seen.add(result.id)
        return tally

    def rows(
        self, tally: Tally, name_of: NameOf, order: Sequence[str] | None
    ) -> Iterator[StandingsRow]:
        """Put the rows in order. By default a whole knockout goes by how far each got."""
        for_all = any(part.stage.plan.for_all for part in self._parts)
        among = None if for_all else {e for part in self._parts for e in part.entrants}
        rows = standings(tally, name_of, order or self.order, among)
        is_whole = self._round is None and self._span == EVERY_GAME
        if order or not (self._alone and is_whole) or self._alone.plan.format not in KNOCKOUTS:
            return rows
        ranks = {entrant: rank for rank, entrant in knockout_places(self._alone)}
        placed = (replace(row, rank=ranks[row.key], tie_break=None) for row in rows)
        return iter(sorted(placed, key=lambda row: row.rank))

    def _results(self, part: Part, games: Sequence[Result]) -> Iterator[Result]:
        results, members = (
            stage_results(self._season, part.stage, games, self._round),
            set(part.entrants),
        )
        if part.group is None:
            return results
        return (r for r in results if any(members.intersection(s.keys(self.by)) for s in r.sides))
