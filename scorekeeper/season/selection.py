"""The part of a season that a query means: its stages, its fixtures and its games."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct

from scorekeeper.league.filters import Filter
from scorekeeper.league.results import PLAYER, Result
from scorekeeper.league.roster import Roster, name_key
from scorekeeper.rules.refusal import Refusal, suggestion
from scorekeeper.rules.words import quoted
from scorekeeper.season.fixtures import Fixture
from scorekeeper.season.limits import MOST_TABLE
from scorekeeper.season.plan import OPEN
from scorekeeper.season.ranking import counts_in_open_play
from scorekeeper.season.record import KeptSeason, Season, Stage

Position = tuple[int, ...]


class Selection(Struct, frozen=True):
    season: str | None = None
    stage: str | None = None
    group: str | None = None
    round: int | None = None
    team: str | None = None
    player: str | None = None
    status: str | None = None


class Part(NamedTuple):
    stage: Stage
    group: int | None = None

    @property
    def entrants(self) -> tuple[str, ...]:
        groups = self.stage.field
        return self.stage.entrants if self.group is None or not groups else groups[self.group]

    def fixtures(self) -> Iterator[Fixture]:
        return (f for f in self.stage.fixtures if self.group in (None, f.group))


def parts_of(season: Season, only: Selection | Filter) -> list[Part]:
    """A group needs no stage: it is looked for in each."""
    stages = [season.stage_named(only.stage)] if only.stage else season.stages
    if not only.group:
        return [Part(stage) for stage in stages]
    groups = [(Part(s, at), group.name) for s in stages for at, group in enumerate(s.plan.groups)]
    if found := [part for part, name in groups if name_key(name) == name_key(only.group)]:
        return found
    where = stages[0].plan.name if only.stage else season.name
    hint = suggestion(only.group, [name for _, name in groups])
    raise Refusal("not_found", f"{where} has no group called {quoted(only.group)}.{hint}")


def position(kept: KeptSeason, fixture: Fixture) -> Position:
    """The order of a schedule. A round's byes come after its tables."""
    table = fixture.table or 2 * MOST_TABLE
    return kept.number, fixture.stage, fixture.round, table, fixture.number


def selected(kept: KeptSeason, only: Selection, roster: Roster) -> list[Fixture]:
    team = only.team and roster.team(only.team).id
    player = only.player and roster.player(only.player).id
    found = (
        fixture
        for part in parts_of(kept.season, only)
        for fixture in part.fixtures()
        if only.round in (None, fixture.round)
        and only.status in (None, fixture.status)
        and (not team or team in fixture.entrants)
        and (not player or player in _people(part.stage, fixture, roster))
    )
    return sorted(found, key=lambda fixture: position(kept, fixture))


def game_ids(season: Season, only: Filter, games: Iterable[Result]) -> frozenset[str]:
    """Of its fixtures, even those set aside, and of its open play among the league's `games`."""
    parts, ids = parts_of(season, only), set[str]()
    for fixture in (fixture for part in parts for fixture in part.fixtures()):
        ids.update(fixture.games)
    if open_play := [part for part in parts if part.stage.plan.format == OPEN]:
        for game in games:
            if any(counts_in_open_play(p.stage, game, p.entrants) for p in open_play):
                ids.add(game.id)
    return frozenset(ids)


def _people(stage: Stage, fixture: Fixture, roster: Roster) -> Iterator[str]:
    for side in fixture.sides:
        yield from side.lineup
        for entrant in side.entrants:
            yield from (entrant,) if stage.plan.unit == PLAYER else roster.players_of(entrant)
