"""Making a season, and changing its stages."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from typing import Any

from msgspec.structs import replace

from scorekeeper.common.refusal import Path, Refusal, check_range, relocated
from scorekeeper.common.text import read_name
from scorekeeper.common.words import series
from scorekeeper.league.roster import Roster
from scorekeeper.league.settings import LeagueSettings
from scorekeeper.season.lineups import check_rules
from scorekeeper.season.plan import MAX_STAGES, OPEN, Plan
from scorekeeper.season.plan_checks import feasible, impossible, read_plan
from scorekeeper.season.ranking import shuffled
from scorekeeper.season.season import PENDING, Season, SeasonEvent, SeasonUpdate, Stage


def new_season(
    name: str,
    plans: Sequence[Plan],
    roster: Roster,
    settings: LeagueSettings,
    now: datetime,
    salt: str = "",
) -> SeasonUpdate:
    """Check a new season's stages. `salt` is random, and decides its random draws."""
    name = read_name(name, ("name",))
    check_range("The number of stages", len(plans), 1, MAX_STAGES, ("stages",))
    checked: list[Plan] = []
    for at, plan in enumerate(plans):
        with relocated(_under("stages", at)):
            checked.append(feasible(read_plan(plan, roster), checked, plans[at + 1 :]))
            check_rules(plan, settings)
    stages = tuple(_new_stage(n, plan, salt) for n, plan in enumerate(checked, 1))
    season = Season(name, now, settings.tie_breaks, stages, stages_made=len(stages), salt=salt)
    return SeasonUpdate(season, (SeasonEvent("season_created", f"{name} was created."),))


def rename(season: Season, name: str) -> SeasonUpdate | None:
    name = read_name(name, ("name",))
    events = SeasonEvent("season_renamed", f"{season.name} was renamed {name}.")
    return None if name == season.name else SeasonUpdate(replace(season, name=name), (events,))


def add_stage(season: Season, plan: Plan, roster: Roster) -> SeasonUpdate:
    if len(season.stages) == MAX_STAGES:
        raise Refusal("limit_reached", f"A season can have at most {MAX_STAGES} stages.")
    plan = feasible(read_plan(plan, roster), [stage.plan for stage in season.stages], ())
    stage = _new_stage(season.stages_made + 1, plan, season.salt)
    season = replace(season, stages=(*season.stages, stage), stages_made=stage.number)
    return SeasonUpdate(season, (SeasonEvent("stage_added", f"The stage {plan.name} was added."),))


def remove_stage(season: Season, stage: Stage) -> SeasonUpdate:
    name = stage.plan.name
    if stage.begun:
        raise Refusal("fixture_started", f'{name} has begun. To end it, set "closed".')
    _check_no_late_result(season, stage)
    others = tuple(other for other in season.stages if other.number != stage.number)
    if not others:
        raise impossible("A season needs a stage. Delete the season instead.")
    for other in others:
        if other.plan.qualify and other.plan.qualify.source == name:
            raise impossible(f"{other.plan.name} qualifies from {name}, so remove it first.")
    events = SeasonEvent("stage_removed", f"The stage {name} was removed.")
    clock = None if season.clock and season.clock.stage == stage.number else season.clock
    return SeasonUpdate(replace(season, stages=others, clock=clock), (events,))


def amend_stage(
    season: Season, stage: Stage, given: Mapping[str, Any], roster: Roster, now: datetime
) -> SeasonUpdate | None:
    """Change the settings that are `given`, or return None if the stage has them already."""
    old, new = stage.plan, read_plan(_amended(stage.plan, given, now), roster)
    if stage.begun and new.shuffle and (not old.shuffle or given.get("seeds") == ()):
        raise Refusal("fixture_started", f"{old.name} has begun, so it cannot be drawn again.")
    new = new if stage.begun else _with_random_seeds(new, season.salt)
    fields = [
        field for field in Plan.__struct_fields__ if getattr(old, field) != getattr(new, field)
    ]
    if not fields:
        return None
    if new.closed and stage.field is None and not new.listed:
        raise impossible(f"{old.name} cannot close before anyone has qualified.", ("closed",))
    if old.shape != new.shape:
        if stage.begun:
            raise Refusal("fixture_started", f"{old.name} has begun, so its format must stay.")
        _check_no_late_result(season, stage)
        stage = Stage(stage.number, old, unbeaten_first=True)
    if not stage.begun and _how_filled(old) != _how_filled(new):
        fixtures = tuple(replace(fixture, pinned=False) for fixture in stage.fixtures)
        stage = replace(stage, field=None, swaps=(), first_rounds={}, fixtures=fixtures)
    if "first_table" in fields:
        moved = (f if f.has_started else replace(f, table=None) for f in stage.fixtures)
        stage = replace(stage, fixtures=tuple(moved))
    events = SeasonEvent("stage_changed", f"{new.name}: {_described(new, fields, roster)}.")
    # More rounds, or a stage that opens again, leave the games that are drawn where they are.
    afresh = {stage.number: stage.last_round + 1} if {"rounds", "closed"} & {*fields} else {}
    if stage.field is None or ("rounds" in fields and not stage.begun):
        afresh = {stage.number: 1}
    return SeasonUpdate(replanned(season, stage, new), (events,), afresh, may_clash=False)


def replanned(season: Season, stage: Stage, plan: Plan) -> Season:
    """Give a stage a new plan, after checking that it and the stages it feeds can be played."""
    plans = [plan if other.number == stage.number else other.plan for other in season.stages]
    checked: list[Plan] = []
    for at, each in enumerate(plans):
        if each is not plan and each.qualify and each.qualify.source == stage.plan.name:
            each = replace(each, qualify=replace(each.qualify, source=plan.name))
        with relocated((lambda path: path) if each is plan else (lambda path: ())):
            checked.append(feasible(each, checked, plans[at + 1 :]))
    stages = zip(season.with_stage(stage).stages, checked, strict=True)
    return replace(season, stages=tuple(replace(old, plan=new) for old, new in stages))


def _amended(plan: Plan, given: Mapping[str, Any], now: datetime) -> Plan:
    """Lay settings over a plan. A new way of naming the entrants replaces the old one."""
    if plan.shuffle and not plan.qualify and given.get("seeds") == ():
        plan = replace(plan, entrants=plan.listed)  # to be drawn again
    if given.get("entrants") or any(group.entrants for group in given.get("groups", ())):
        plan = replace(plan, entrants=(), qualify=None, seeds=())
    if "qualify" in given:
        plan = replace(plan, entrants=(), seeds=())
    if plan.format == OPEN and given.get("closed", plan.closed) != plan.closed:
        # Games that are played after it closes are not its own.
        last = min(now, plan.ends_at or now)
        last = max(last, plan.starts_at or last)
        plan = replace(plan, ends_at=last if given["closed"] else None)
    return replace(plan, **given)


def _new_stage(number: int, plan: Plan, salt: str) -> Stage:
    return Stage(number, _with_random_seeds(plan, salt), unbeaten_first=True)


def _with_random_seeds(plan: Plan, salt: str) -> Plan:
    """Make a stage's random draw, unless it has one, or must wait for its entrants."""
    if not (plan.shuffle and plan.entrants):
        return plan
    # The order that they come in is part of the salt, so that drawing again gives another draw.
    seeds = shuffled(plan.entrants, " ".join((salt, plan.name, *plan.entrants)))
    return replace(plan, entrants=(), seeds=tuple(seeds))


def _how_filled(plan: Plan) -> object:
    """Return all that decides who is in a stage, and in which order."""
    return plan.listed, plan.qualify, bool(plan.qualify) and plan.shuffle


def _check_no_late_result(season: Season, stage: Stage) -> None:
    if any(p.status == PENDING and p.fixture.stage == stage.number for p in season.old_pairings):
        detail = f"{stage.plan.name} has a late score waiting. Count it or dismiss it first."
        raise Refusal("fixture_started", detail)


def _described(plan: Plan, fields: list[str], roster: Roster) -> str:
    if "closed" in fields:
        return "closed" if plan.closed else "opened again"
    if "seeds" in fields and plan.seeds and not plan.shuffle:
        return f"seeded by hand as {series(map(roster.name_of, plan.seeds))}"
    return f"changed its {series(field.replace('_', ' ') for field in fields)}"


def _under(*parent: str | int) -> Callable[[Path], Path]:
    return lambda path: (*parent, *path)
