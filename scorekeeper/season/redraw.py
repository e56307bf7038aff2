"""Applies an update to a season, and draws every stage again from the results."""

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from operator import attrgetter

from msgspec.structs import replace

from scorekeeper.common.pacing import paced, pause
from scorekeeper.common.refusal import Refusal
from scorekeeper.common.words import count, series
from scorekeeper.game.game import ABANDONED
from scorekeeper.season.fixtures import SCHEDULED, WAITING, Fixture
from scorekeeper.season.formats.draw import StageDraw, out_of_place
from scorekeeper.season.formats.knockout import draw_knockout
from scorekeeper.season.formats.long_searches import search
from scorekeeper.season.formats.rotating_partners import draw_rotation
from scorekeeper.season.formats.round_robin import draw_round_robin
from scorekeeper.season.formats.seeding import rivals_apart
from scorekeeper.season.formats.swiss import draw_swiss
from scorekeeper.season.old_pairings import remember_pairings
from scorekeeper.season.plan import (
    DOUBLE,
    KNOCKOUTS,
    MANUAL,
    OPEN,
    ROTATING,
    ROUND_ROBIN,
    SINGLE,
    SWISS,
)
from scorekeeper.season.ranking import Place, final_places, grouped, qualifiers, shuffled
from scorekeeper.season.season import BY_SHARE, BY_WINS, Season, SeasonEvent, SeasonUpdate, Stage
from scorekeeper.season.tables import assign_tables
from scorekeeper.season.wording import NameOf, clash_text, meeting, whereabouts

# Ranks an `open` stage that has closed, as `final_places` does, from the league's own games.
RankOpenPlay = Callable[[Season, Stage], list[list[Place]]]

MAX_TOLD_SINGLY = 8  # redrawn fixtures: more would bury the rest of the history
_DRAWS: dict[str, Callable[[StageDraw], Sequence[Fixture]]] = {
    OPEN: lambda draw: (),
    ROUND_ROBIN: draw_round_robin,
    ROTATING: draw_rotation,
    SWISS: draw_swiss,
    SINGLE: draw_knockout,
    DOUBLE: draw_knockout,
    MANUAL: lambda draw: draw.stage.fixtures,
}


def redraw_season(
    season: Season, rank_open_play: RankOpenPlay, afresh: Mapping[int, int] | None = None
) -> Season:
    """Bring every stage up to date with the results, each feeding the next.

    `afresh` names the stages whose plan has changed, each with the first round that may move.
    """
    numbers = itertools.count(season.fixtures_made + 1)
    tables: dict[str, list[list[Place]]] = {}
    for old in season.stages:
        stage = _with_field(season, old, tables)
        afresh_from = (afresh or {}).get(stage.number, None if stage.field == old.field else 1)
        stage = _drawn(StageDraw(season, _stamped(season, stage), numbers, afresh_from))
        leaders: tuple[str, ...] = ()
        finished = _finished(stage)
        if finished != stage.finished and not stage.head_to_head:
            stage = replace(stage, head_to_head=BY_SHARE if finished else BY_WINS)
        if finished:
            rank_stage = rank_open_play if stage.plan.format == OPEN else final_places
            tables[stage.plan.name] = rank_stage(season, stage)
            leaders = tuple(entrant for rank, entrant in tables[stage.plan.name][0] if rank == 1)
        season = season.with_stage(replace(stage, finished=finished, leaders=leaders))
        pause()
    return assign_tables(replace(season, fixtures_made=next(numbers) - 1))


def _with_field(season: Season, stage: Stage, tables: Mapping[str, list[list[Place]]]) -> Stage:
    """Return the stage with its entrants, if they are known, in their groups."""
    plan = stage.plan
    out = {w.entrant for w in season.withdrawals if stage.number not in w.stays_in}
    level: list[str] = []
    if plan.awaits_sign_up:
        return stage
    if plan.listed or not plan.qualify:
        seeded = [entrant for entrant in plan.listed if entrant not in out]
    elif plan.qualify.source in tables:
        seeded, level = qualifiers(plan.qualify, tables[plan.qualify.source], out)
        source = season.stage_named(plan.qualify.source)
        if plan.shuffle or _keeps_rivals_apart(stage, source):
            if tuple(seeded) == stage.qualified and stage.field is not None:
                return _with_those_named(replace(stage, level_at_cut=tuple(level)))
            stage = replace(stage, qualified=tuple(seeded))
            seeded = _reseeded(season, stage, source)
    else:
        # If a result behind it has been reopened, what was drawn stands until that is settled.
        return stage
    return _with_those_named(replace(stage, field=grouped(plan, seeded), level_at_cut=tuple(level)))


def _keeps_rivals_apart(stage: Stage, source: Stage) -> bool:
    """Say whether to part group rivals. A knockout that 0.1.0 seeded stays as it was drawn."""
    is_new = stage.field is None or bool(stage.qualified)
    return stage.plan.format in KNOCKOUTS and len(source.plan.groups) > 1 and is_new


def _reseeded(season: Season, stage: Stage, source: Stage) -> list[str]:
    seeded = list(stage.qualified)
    if stage.plan.shuffle:
        # By each entrant alone, so that a correction which only reorders them moves nobody.
        return shuffled(seeded, f"{season.salt} {season.created_at} {stage.number}")
    group_of = {entrant: at for at, group in enumerate(source.field or ()) for entrant in group}
    return search(len(seeded) ** 2, rivals_apart, seeded, group_of)


def _with_those_named(stage: Stage) -> Stage:
    """Add to a manual stage's entrants whoever its fixtures name."""
    if stage.plan.format != MANUAL:
        return stage
    named = (entrant for fixture in stage.fixtures for entrant in fixture.entrants)
    return replace(stage, field=(tuple(dict.fromkeys((*stage.entrants, *named))),))


def _drawn(draw: StageDraw) -> Stage:
    """Return the stage with its fixtures, in the order of their rounds."""
    stage, plan = draw.stage, draw.stage.plan
    if plan.closed and plan.format not in KNOCKOUTS:
        fixtures: Sequence[Fixture] = stage.fixtures
    elif stage.field is None and plan.format not in (*KNOCKOUTS, MANUAL):
        fixtures = ()
    else:
        fixtures = _DRAWS[plan.format](draw)
    if plan.format in (ROUND_ROBIN, ROTATING) and draw.afresh_from:
        fixtures = [
            replace(f, clash=out_of_place(stage, f)) if f.has_started else f
            for f in paced(fixtures)
        ]
    new = replace(stage, fixtures=tuple(sorted(fixtures, key=attrgetter("round"))))
    return new if fixtures is stage.fixtures else _stamped(draw.season, new)


def _stamped(season: Season, stage: Stage) -> Stage:
    """Note on each unstarted fixture its length, who has withdrawn, and if its stage is closed."""
    closed, best_of = stage.plan.closed, stage.plan.best_of
    absent_from = cache(partial(season.absent, stage.number))

    def stamped(fixture: Fixture) -> Fixture:
        if fixture.has_started or (closed and fixture.cancelled):
            return fixture
        if fixture.cancelled or fixture.best_of != best_of:
            fixture = replace(fixture, cancelled=False, best_of=best_of)
        absent = absent_from(fixture.round)
        for side in fixture.sides:
            if side.withdrawn == absent.isdisjoint(side.entrants):
                sides = (
                    replace(s, withdrawn=not absent.isdisjoint(s.entrants)) for s in fixture.sides
                )
                fixture = replace(fixture, sides=tuple(sides))
        unplayed = closed and fixture.status in (SCHEDULED, WAITING)
        return replace(fixture, cancelled=True) if unplayed else fixture

    return replace(stage, fixtures=tuple(map(stamped, paced(stage.fixtures))))


def _finished(stage: Stage) -> bool:
    closed, format = stage.plan.closed, stage.plan.format
    is_open_ended = format == OPEN or (format == MANUAL and not stage.begun)
    if stage.field is None or (is_open_ended and not closed):
        return False
    return all(f.is_over or (closed and f.status == ABANDONED) for f in paced(stage.fixtures))


def apply_update(
    old: Season, update: SeasonUpdate, rank_open_play: RankOpenPlay, name_of: NameOf
) -> tuple[Season, list[SeasonEvent]]:
    """Draw an updated season again. Return it, and what the history should say of the draw."""
    new = remember_pairings(old, redraw_season(update.season, rank_open_play, update.afresh))
    pause()
    before = {fixture.number: fixture for fixture in old.fixtures()}
    events = [line for stage in new.stages for line in _redraws(update.season, stage, name_of)]
    for fixture in new.clashing():
        was = before.get(fixture.number)
        if not was or fixture.open_clash != was.open_clash:
            text = clash_text(new, fixture, name_of)
            if not update.may_clash:
                detail = f"{whereabouts(new, fixture)} has started, and that would upset it."
                raise Refusal("fixture_started", f"{detail} Set its result aside first.")
            events.append(SeasonEvent("clash_found", text, fixture.number))
    if update.keeps_tables:
        _check_tables_kept(old, new, name_of)
    if new.champion != old.champion:
        won = f"The champion is {name_of(new.champion)}." if new.champion else ""
        events.append(SeasonEvent("champion_changed", won or "The title is open again."))
    stages = (
        replace(s, fixtures=tuple(map(_versioner(before), paced(s.fixtures)))) for s in new.stages
    )
    return replace(new, stages=tuple(stages)), events


def _check_tables_kept(old: Season, new: Season, name_of: NameOf) -> None:
    after = {fixture.number: fixture.entrants for fixture in new.fixtures()}
    for fixture in (each for stage in old.stages for each in stage.in_play()):
        if after.get(fixture.number) != fixture.entrants:
            detail = f"{meeting(fixture, name_of)} may be playing ({whereabouts(old, fixture)})"
            raise Refusal("fixture_started", f"{detail}, and there is no room without moving them.")


def _versioner(before: Mapping[int, Fixture]) -> Callable[[Fixture], Fixture]:
    def versioned(fixture: Fixture) -> Fixture:
        old = before.get(fixture.number, fixture)
        return fixture if fixture == old else replace(fixture, version=old.version + 1)

    return versioned


def _redraws(old: Season, stage: Stage, name_of: NameOf) -> Iterator[SeasonEvent]:
    """Yield the history's lines about how a stage was drawn."""
    was, name = old.stage(stage.number), stage.plan.name
    before = {fixture.number: fixture for fixture in was.fixtures}
    added = [f for f in stage.fixtures if f.number not in before and f.is_game]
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
            "stage_redrawn", f"{name}: {len(moved) + len(added)} games were drawn again."
        )
        return
    for fixture, earlier in moved:
        text = f"{whereabouts(old, fixture)} is now {meeting(fixture, name_of)}"
        yield SeasonEvent(
            "fixture_redrawn", f"{text}. It was {meeting(earlier, name_of)}.", fixture.number
        )
