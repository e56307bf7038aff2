"""Brings every stage up to date with the results, each feeding the next."""

from collections.abc import Callable, Mapping, Sequence
from itertools import count

from msgspec.structs import replace

from scorekeeper.game.ledger import ABANDONED
from scorekeeper.league.results import Result
from scorekeeper.season.draws.draw import Draw, out_of_place, with_tables
from scorekeeper.season.draws.knockout import draw_knockout
from scorekeeper.season.draws.rotation import draw_rotation
from scorekeeper.season.draws.round_robin import draw_round_robin
from scorekeeper.season.draws.swiss import draw_swiss
from scorekeeper.season.fixtures import SCHEDULED, WAITING, Fixture
from scorekeeper.season.plan import DOUBLE, KNOCKOUTS, OPEN, ROTATING, ROUND_ROBIN, SINGLE, SWISS
from scorekeeper.season.qualifying import grouped, qualifiers
from scorekeeper.season.ranking import Place, final_places
from scorekeeper.season.record import Season, Stage

# The league's games, for open play. They are asked for only when such a stage has closed.
Games = Callable[[], Sequence[Result]]

_DRAWS: dict[str, Callable[[Draw], Sequence[Fixture]]] = {
    OPEN: lambda draw: (),
    ROUND_ROBIN: draw_round_robin,
    ROTATING: draw_rotation,
    SWISS: draw_swiss,
    SINGLE: draw_knockout,
    DOUBLE: draw_knockout,
}


def redrawn(season: Season, games: Games, afresh: Mapping[int, int] | None = None) -> Season:
    """`afresh` names the stages whose plan has changed, each with the first round that may move."""
    numbers = count(season.fixtures_made + 1)
    tables: dict[str, list[list[Place]]] = {}
    for old in season.stages:
        stage = _with_field(season, old, tables)
        afresh_from = (afresh or {}).get(stage.number, None if stage.field == old.field else 1)
        stage = _drawn(Draw(season, _stamped(season, stage), numbers, afresh_from))
        leaders: tuple[str, ...] = ()
        if finished := _finished(stage):
            counted = games() if stage.plan.format == OPEN else ()
            tables[stage.plan.name] = final_places(season, stage, counted)
            leaders = tuple(entrant for rank, entrant in tables[stage.plan.name][0] if rank == 1)
        season = season.with_stage(replace(stage, finished=finished, leaders=leaders))
    return replace(season, fixtures_made=next(numbers) - 1)


def _with_field(season: Season, stage: Stage, tables: Mapping[str, list[list[Place]]]) -> Stage:
    plan = stage.plan
    out = {w.entrant for w in season.withdrawals if stage.number not in w.stays_in}
    level: list[str] = []
    if plan.listed or not plan.qualify:
        seeded = [entrant for entrant in plan.listed if entrant not in out]
    elif plan.qualify.source in tables:
        seeded, level = qualifiers(plan.qualify, tables[plan.qualify.source], out)
    else:
        # If a result behind it has been reopened, what was drawn stands until that is settled.
        return stage
    return replace(stage, field=grouped(plan, seeded), level_at_cut=tuple(level))


def _drawn(draw: Draw) -> Stage:
    stage, plan = draw.stage, draw.stage.plan
    if plan.closed and plan.format not in KNOCKOUTS:
        fixtures: Sequence[Fixture] = stage.fixtures
    elif stage.field is None and plan.format not in KNOCKOUTS:
        fixtures = ()
    else:
        fixtures = _DRAWS[plan.format](draw)
    if plan.format in (ROUND_ROBIN, ROTATING) and draw.afresh_from:
        fixtures = [replace(f, clash=f.play and out_of_place(stage, f)) for f in fixtures]
    stage = _stamped(draw.season, replace(stage, fixtures=tuple(fixtures)))
    seated = (f for fixtures in stage.rounds() for f in with_tables(plan.first_table, fixtures))
    return replace(stage, fixtures=tuple(seated))


def _stamped(season: Season, stage: Stage) -> Stage:
    """Marks the fixtures that will not be played: a side has withdrawn, or the stage has closed."""
    withdrawn, closed = season.withdrawn, stage.plan.closed

    def stamped(fixture: Fixture) -> Fixture:
        if fixture.play or (closed and fixture.cancelled):
            return fixture
        if fixture.cancelled:
            fixture = replace(fixture, cancelled=False)
        if any(side.withdrawn or withdrawn.intersection(side.entrants) for side in fixture.sides):
            sides = (
                replace(side, withdrawn=not withdrawn.isdisjoint(side.entrants))
                for side in fixture.sides
            )
            fixture = replace(fixture, sides=tuple(sides))
        unplayed = closed and fixture.status in (SCHEDULED, WAITING)
        return replace(fixture, cancelled=True) if unplayed else fixture

    return replace(stage, fixtures=tuple(map(stamped, stage.fixtures)))


def _finished(stage: Stage) -> bool:
    closed = stage.plan.closed
    if stage.field is None or (stage.plan.format == OPEN and not closed):
        return False
    return all(f.settled or (closed and f.status == ABANDONED) for f in stage.fixtures)
