"""Applies an update to a season, and draws every stage again from the results."""

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.common.refusal import Refusal
from scorekeeper.common.words import count, series
from scorekeeper.game.game import ABANDONED
from scorekeeper.season.fixtures import SCHEDULED, WAITING, Fixture
from scorekeeper.season.formats.draw import StageDraw, out_of_place, with_tables
from scorekeeper.season.formats.knockout import draw_knockout
from scorekeeper.season.formats.rotating_partners import draw_rotation
from scorekeeper.season.formats.round_robin import draw_round_robin
from scorekeeper.season.formats.swiss import draw_swiss
from scorekeeper.season.plan import DOUBLE, KNOCKOUTS, OPEN, ROTATING, ROUND_ROBIN, SINGLE, SWISS
from scorekeeper.season.ranking import Place, final_places, grouped, qualifiers
from scorekeeper.season.season import Season, Stage
from scorekeeper.season.wording import NameOf, clash_text, meeting, whereabouts

# Ranks an `open` stage that has closed, as `final_places` does, from the league's own games.
RankOpenPlay = Callable[[Season, Stage], list[list[Place]]]

_DRAWS: dict[str, Callable[[StageDraw], Sequence[Fixture]]] = {
    OPEN: lambda draw: (),
    ROUND_ROBIN: draw_round_robin,
    ROTATING: draw_rotation,
    SWISS: draw_swiss,
    SINGLE: draw_knockout,
    DOUBLE: draw_knockout,
}


def redraw_season(
    season: Season, rank_open_play: RankOpenPlay, afresh: Mapping[int, int] | None = None
) -> Season:
    """`afresh` names the stages whose plan has changed, each with the first round that may move."""
    numbers = itertools.count(season.fixtures_made + 1)
    tables: dict[str, list[list[Place]]] = {}
    for old in season.stages:
        stage = _with_field(season, old, tables)
        afresh_from = (afresh or {}).get(stage.number, None if stage.field == old.field else 1)
        stage = _drawn(StageDraw(season, _stamped(season, stage), numbers, afresh_from))
        leaders: tuple[str, ...] = ()
        if finished := _finished(stage):
            rank_stage = rank_open_play if stage.plan.format == OPEN else final_places
            tables[stage.plan.name] = rank_stage(season, stage)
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


def _drawn(draw: StageDraw) -> Stage:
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
    return all(f.is_over or (closed and f.status == ABANDONED) for f in stage.fixtures)


MAX_TOLD_SINGLY = 8  # redrawn fixtures: more would bury the rest of the history


class SeasonEvent(NamedTuple):
    """A line of the history."""

    kind: str
    text: str
    fixture: int | None = None


class SeasonUpdate(NamedTuple):
    season: Season
    events: tuple[SeasonEvent, ...]
    afresh: Mapping[int, int] = {}  # as `redraw_season` takes it
    # A result is taken whatever it upsets. A change of plan may not upset a game that has started.
    may_clash: bool = True


def apply_update(
    old: Season, update: SeasonUpdate, rank_open_play: RankOpenPlay, name_of: NameOf
) -> tuple[Season, list[SeasonEvent]]:
    """The season drawn again, and what the draw did that the history should tell."""
    new = redraw_season(update.season, rank_open_play, update.afresh)
    before = {fixture.number: fixture for fixture in old.fixtures()}
    events = [line for stage in new.stages for line in _redraws(update.season, stage, name_of)]
    for fixture in new.clashing():
        if fixture.open_clash != before[fixture.number].open_clash:
            text = clash_text(new, fixture, name_of)
            if not update.may_clash:
                detail = f"{whereabouts(new, fixture)} has started, and that would upset it."
                raise Refusal("fixture_started", f"{detail} Set its result aside first.")
            events.append(SeasonEvent("clash_found", text, fixture.number))
    if new.champion != old.champion:
        won = f"The champion is {name_of(new.champion)}." if new.champion else ""
        events.append(SeasonEvent("champion_changed", won or "The title is open again."))
    stages = (replace(s, fixtures=tuple(map(_versioner(before), s.fixtures))) for s in new.stages)
    return replace(new, stages=tuple(stages)), events


def _versioner(before: Mapping[int, Fixture]) -> Callable[[Fixture], Fixture]:
    def versioned(fixture: Fixture) -> Fixture:
        old = before.get(fixture.number, fixture)
        return fixture if fixture == old else replace(fixture, version=old.version + 1)

    return versioned


def _redraws(old: Season, stage: Stage, name_of: NameOf) -> Iterator[SeasonEvent]:
    was, name = old.stage(stage.number), stage.plan.name
    before = {fixture.number: fixture for fixture in was.fixtures}
    added = [f for f in stage.fixtures if f.is_game and f.number not in before]
    moved = [
        (fixture, earlier)
        for fixture in stage.fixtures
        if (earlier := before.get(fixture.number)) and earlier.generation != fixture.generation
    ]
    if stage.plan.format in KNOCKOUTS:
        if stage.field != was.field and stage.entrants:
            yield SeasonEvent(
                "stage_seeded", f"{name} was seeded: {series(map(name_of, stage.entrants))}."
            )
    elif len(moved) <= MAX_TOLD_SINGLY and (rounds := sorted({f.round for f in added})):
        when = f"round {rounds[0]}" if len(rounds) == 1 else count(len(rounds), "round")
        yield SeasonEvent("stage_drawn", f"{name}: {count(len(added), 'game')} drawn for {when}.")
    if len(moved) > MAX_TOLD_SINGLY:
        yield SeasonEvent(
            "stage_redrawn", f"{name}: {len(moved) + len(added)} fixtures were drawn again."
        )
        return
    for fixture, earlier in moved:
        text = f"{whereabouts(old, fixture)} is now {meeting(fixture, name_of)}"
        yield SeasonEvent(
            "fixture_redrawn", f"{text}. It was {meeting(earlier, name_of)}.", fixture.number
        )
