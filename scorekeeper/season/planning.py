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
from scorekeeper.season.redraw import SeasonEvent, SeasonUpdate
from scorekeeper.season.season import Season, Stage


def new_season(
    name: str, plans: Sequence[Plan], roster: Roster, settings: LeagueSettings, now: datetime
) -> SeasonUpdate:
    name = read_name(name, ("name",))
    check_range("The number of stages", len(plans), 1, MAX_STAGES, ("stages",))
    checked: list[Plan] = []
    for at, plan in enumerate(plans):
        with relocated(_under("stages", at)):
            checked.append(feasible(read_plan(plan, roster), checked, plans[at + 1 :]))
            check_rules(plan, settings)
    stages = tuple(Stage(number, plan) for number, plan in enumerate(checked, 1))
    season = Season(name, now, settings.tie_breaks, stages, stages_made=len(stages))
    return SeasonUpdate(season, (SeasonEvent("season_created", f"{name} was created."),))


def rename(season: Season, name: str) -> SeasonUpdate | None:
    name = read_name(name, ("name",))
    events = SeasonEvent("season_renamed", f"{season.name} was renamed {name}.")
    return None if name == season.name else SeasonUpdate(replace(season, name=name), (events,))


def add_stage(season: Season, plan: Plan, roster: Roster) -> SeasonUpdate:
    if len(season.stages) == MAX_STAGES:
        raise Refusal("limit_reached", f"A season can have at most {MAX_STAGES} stages.")
    plan = feasible(read_plan(plan, roster), [stage.plan for stage in season.stages], ())
    stage = Stage(season.stages_made + 1, plan)
    season = replace(season, stages=(*season.stages, stage), stages_made=stage.number)
    return SeasonUpdate(season, (SeasonEvent("stage_added", f"The stage {plan.name} was added."),))


def remove_stage(season: Season, stage: Stage) -> SeasonUpdate:
    name = stage.plan.name
    if stage.begun:
        raise Refusal("fixture_started", f'{name} has begun. To end it, set "closed".')
    others = tuple(other for other in season.stages if other.number != stage.number)
    if not others:
        raise impossible("A season needs a stage. Delete the season instead.")
    for other in others:
        if other.plan.qualify and other.plan.qualify.source == name:
            raise impossible(f"{other.plan.name} qualifies from {name}, so remove it first.")
    events = SeasonEvent("stage_removed", f"The stage {name} was removed.")
    return SeasonUpdate(replace(season, stages=others), (events,))


def amend_stage(
    season: Season, stage: Stage, given: Mapping[str, Any], roster: Roster, now: datetime
) -> SeasonUpdate | None:
    old, new = stage.plan, read_plan(_amended(stage.plan, given, now), roster)
    fields = [
        field for field in Plan.__struct_fields__ if getattr(old, field) != getattr(new, field)
    ]
    if not fields:
        return None
    if new.closed and stage.field is None and not new.listed:
        raise impossible(f"{old.name} cannot close before anyone has qualified.", ("closed",))
    if (old.format, old.unit) != (new.format, new.unit):
        if stage.begun:
            raise Refusal("fixture_started", f"{old.name} has begun, so its format must stay.")
        stage = Stage(stage.number, old)
    if not stage.begun and (old.listed, old.qualify) != (new.listed, new.qualify):
        fixtures = tuple(replace(fixture, pinned=False) for fixture in stage.fixtures)
        stage = replace(stage, field=None, swaps=(), fixtures=fixtures)
    if "first_table" in fields:
        moved = (f if f.play else replace(f, table=None) for f in stage.fixtures)
        stage = replace(stage, fixtures=tuple(moved))
    events = SeasonEvent("stage_changed", f"{new.name}: {_described(new, fields, roster)}.")
    # More rounds, or a stage that opens again, leave the games that are drawn where they are.
    afresh = {stage.number: stage.last_round + 1} if {"rounds", "closed"} & {*fields} else {}
    if stage.field is None or ("rounds" in fields and not stage.begun):
        afresh = {stage.number: 1}
    return SeasonUpdate(replanned(season, stage, new), (events,), afresh, may_clash=False)


def replanned(season: Season, stage: Stage, plan: Plan) -> Season:
    """With one stage's new plan, once it and the stages that it feeds are shown to be playable."""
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
    """A new way of naming the entrants takes the place of the old one."""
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


def _described(plan: Plan, fields: list[str], roster: Roster) -> str:
    if "closed" in fields:
        return "closed" if plan.closed else "opened again"
    if "seeds" in fields and plan.seeds:
        return f"seeded by hand as {series(map(roster.name_of, plan.seeds))}"
    return f"changed its {series(fields)}"


def _under(*parent: str | int) -> Callable[[Path], Path]:
    return lambda path: (*parent, *path)
