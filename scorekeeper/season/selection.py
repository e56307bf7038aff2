"""The part of a season that a query means: its stages, groups, fixtures and games."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

from msgspec import Struct

from scorekeeper.common.ids import GameId, PlayerId, TeamId
from scorekeeper.common.pacing import paced
from scorekeeper.common.refusal import Refusal, suggestion
from scorekeeper.common.words import quoted
from scorekeeper.league.result_index import Filter
from scorekeeper.league.results import PLAYER, Result
from scorekeeper.league.roster import Roster, name_key
from scorekeeper.season.fixtures import Fixture
from scorekeeper.season.plan import MAX_TABLE, OPEN
from scorekeeper.season.ranking import (
    counts_in_open_play,
    ranked_in,
)
from scorekeeper.season.season import Season, Stage, StoredSeason

Position = tuple[int, ...]


class Selection(Struct, frozen=True):
    """Which fixtures are meant. `since` and `until` are both included."""

    season: str | None = None
    stage: str | None = None
    group: str | None = None
    round: int | None = None
    team: TeamId | None = None
    player: PlayerId | None = None
    status: str | None = None
    since: datetime | None = None
    until: datetime | None = None


class Part(NamedTuple):
    """A stage, or one of its groups."""

    stage: Stage
    group: int | None = None

    @property
    def entrants(self) -> tuple[str, ...]:
        groups = self.stage.field
        return ranked_in(self.stage) if self.group is None or not groups else groups[self.group]

    def fixtures(self) -> Iterator[Fixture]:
        return (f for f in self.stage.fixtures if self.group in (None, f.group))


def parts_of(season: Season, only: Selection | Filter) -> list[Part]:
    """List the stages or groups that a query means. A group with no stage is looked for in each."""
    stages = [season.stage_named(only.stage)] if only.stage else season.stages
    if not only.group:
        return [Part(stage) for stage in stages]
    groups = [(Part(s, at), group.name) for s in stages for at, group in enumerate(s.plan.groups)]
    if found := [part for part, name in groups if name_key(name) == name_key(only.group)]:
        return found
    where = stages[0].plan.name if only.stage else season.name
    hint = suggestion(only.group, [name for _, name in groups])
    raise Refusal("not_found", f"{where} has no group called {quoted(only.group)}.{hint}")


def position(stored: StoredSeason, fixture: Fixture) -> Position:
    """Return a fixture's place in the schedule. A round's byes come after its tables."""
    table = fixture.table or 2 * MAX_TABLE + (not fixture.is_game)
    return stored.number, fixture.stage, fixture.round, table, fixture.number


def select_fixtures(stored: StoredSeason, only: Selection, roster: Roster) -> list[Fixture]:
    team = only.team and roster.team(only.team).id
    player = only.player and roster.player(only.player).id
    found = (
        fixture
        for part in parts_of(stored.season, only)
        for fixture in paced(part.fixtures())
        if only.round in (None, fixture.round)
        and only.status in (None, fixture.status)
        and _is_within(only, part.stage, fixture)
        and (not team or team in fixture.entrants)
        and (not player or player in _people(part.stage, fixture, roster))
    )
    return sorted(found, key=lambda fixture: position(stored, fixture))


def game_ids(season: Season, only: Filter, games: Iterable[Result]) -> frozenset[GameId]:
    """Collect the ids of the games in a part of a season: its fixtures', and its open play."""
    parts, ids = parts_of(season, only), set[GameId]()
    for fixture in (fixture for part in parts for fixture in part.fixtures()):
        ids.update(fixture.games if only.round in (None, fixture.round) else ())
    if only.round is None and (open_play := [p for p in parts if p.stage.plan.format == OPEN]):
        for game in games:
            if any(counts_in_open_play(p.stage, game, p.entrants) for p in open_play):
                ids.add(game.id)
    return frozenset(ids)


def _is_within(only: Selection, stage: Stage, fixture: Fixture) -> bool:
    """Say whether a fixture is set for the period or, if it has no time, was played in it."""
    if not (only.since or only.until):
        return True
    time = stage.start_of(fixture) or (fixture.result and fixture.result.played_at)
    return bool(time and (only.since or time) <= time <= (only.until or time))


def _people(stage: Stage, fixture: Fixture, roster: Roster) -> Iterator[str]:
    for side in fixture.sides:
        yield from side.lineup
        for entrant in side.entrants:
            yield from (entrant,) if stage.plan.unit == PLAYER else roster.players_of(entrant)
