"""Entrants who come late, leave early or change places."""

from collections.abc import Sequence

from msgspec.structs import replace

from scorekeeper.common.refusal import Path, Refusal, check_range
from scorekeeper.league.roster import Roster
from scorekeeper.season.fixtures import Fixture
from scorekeeper.season.formats.draw import resided
from scorekeeper.season.formats.knockout import bracket_size
from scorekeeper.season.formats.rotating_partners import full_rounds
from scorekeeper.season.plan import KNOCKOUTS, OPEN, ROTATING, ROUND_ROBIN, SWISS, Plan
from scorekeeper.season.plan_checks import find_entrant, impossible, read_plan
from scorekeeper.season.planning import replanned
from scorekeeper.season.redraw import SeasonEvent, SeasonUpdate
from scorekeeper.season.season import Season, Stage, Withdrawal
from scorekeeper.season.wording import NameOf, whereabouts


def enter_late(
    season: Season, stage: Stage, entrant_id: str, group: str | None, redraw: bool, roster: Roster
) -> SeasonUpdate | None:
    """Without `redraw`, nobody who is at a table in this round is moved."""
    plan = stage.plan
    entrant = find_entrant(roster, plan.unit, entrant_id, ("entrant_id",))
    name = roster.name_of(entrant)
    if entrant in season.withdrawn:
        raise impossible(f"{name} has withdrawn. Take back the withdrawal.", ("entrant_id",))
    if entrant in stage.entrants or plan.for_all:
        return None
    if stage.field is None or stage.finished:
        why = "has finished" if stage.finished else "is waiting for its qualifiers"
        raise Refusal("stage_not_open", f"{plan.name} {why}, so nobody can join it.")
    size = len(stage.entrants)
    if plan.format in KNOCKOUTS and size == bracket_size(size) and not redraw:
        detail = f"{plan.name} has no bye for {name} to take."
        raise impossible(
            f'{detail} Before it begins, "redraw" makes a larger bracket.', ("redraw",)
        )
    season = replanned(season, stage, read_plan(_joined(stage, entrant, group), roster))
    events = SeasonEvent("entrant_added", f"{name} joined {plan.name}.")
    return SeasonUpdate(
        season, (events,), {stage.number: _first_free(stage, redraw)}, may_clash=False
    )


def withdraw(season: Season, entrant: str, redraw: bool, name_of: NameOf) -> SeasonUpdate | None:
    """With `redraw`, the stages that have not begun are drawn as if it had never entered."""
    if entrant in season.withdrawn:
        return None
    entered = [stage for stage in season.stages if entrant in stage.entrants]
    if not entered and not any(stage.plan.for_all for stage in season.stages):
        raise Refusal("not_found", f"{name_of(entrant)} is not in {season.name}.")
    stays = [s for s in entered if s.begun or s.plan.format == OPEN or not redraw]
    withdrawal = Withdrawal(entrant, tuple(stage.number for stage in stays))
    events = SeasonEvent("entrant_withdrawn", f"{name_of(entrant)} withdrew.")
    season = replace(season, withdrawals=(*season.withdrawals, withdrawal))
    return SeasonUpdate(season, (events,), _rotations(stays))


def reinstate(season: Season, entrant: str, name_of: NameOf) -> SeasonUpdate | None:
    if entrant not in season.withdrawn:
        return None
    others = tuple(each for each in season.withdrawals if each.entrant != entrant)
    afresh = _rotations([stage for stage in season.stages if entrant in stage.entrants])
    events = SeasonEvent("entrant_reinstated", f"{name_of(entrant)} came back.")
    return SeasonUpdate(replace(season, withdrawals=others), (events,), afresh, may_clash=False)


def swap(
    season: Season, stage: Stage, number: int, ids: Sequence[str], roster: Roster
) -> SeasonUpdate:
    """Two entrants change places in one round."""
    check_range("The number of entrants", len(ids), 2, 2, ("entrants",))
    places = [_place(season, stage, number, each, roster, at) for at, each in enumerate(ids)]
    (a, first, a_side), (b, second, b_side) = places
    names = f"{roster.name_of(a)} and {roster.name_of(b)}"
    if first is second and (a_side == b_side or stage.plan.format != ROTATING):
        raise impossible(f"{names} are at one table, so a swap changes nothing.", ("entrants",))
    if (first.group, first.bracket) != (second.group, second.bracket):
        raise impossible(f"{names} are in different parts of {stage.plan.name}.", ("entrants",))
    sources = first.sides[a_side].source, second.sides[b_side].source
    if sources[0] and sources[1]:
        season = season.with_stage(replace(stage, swaps=(*stage.swaps, (sources[0], sources[1]))))
    else:
        for fixture in (first, second):
            season = season.with_fixture(_swapped(stage, fixture, {a: b, b: a}, roster.name_of))
    events = SeasonEvent(
        "entrants_swapped", f"{names} changed places in round {number} of {stage.plan.name}."
    )
    afresh = {stage.number: stage.last_round + 1} if stage.plan.format == ROUND_ROBIN else {}
    if stage.plan.format == ROTATING and _partners_again(season.stage(stage.number), number):
        afresh = {stage.number: number + 1}
    return SeasonUpdate(season, (events,), afresh, may_clash=False)


def _partners_again(stage: Stage, number: int) -> bool:
    """Whether drawing the later rounds again could spare a repeat. A full schedule has no room."""
    pairs = [
        {
            frozenset(side.entrants)
            for fixture in fixtures
            if fixture.is_game
            for side in fixture.sides
        }
        for fixtures in stage.rounds()[number - 1 :]
    ]
    has_room = len(stage.rounds()) < full_rounds(len(stage.entrants))
    return has_room and any(pairs[0] & later for later in pairs[1:])


def _joined(stage: Stage, entrant: str, group: str | None) -> Plan:
    plan = stage.plan
    chosen = None if group is None else stage.group_named(group, ("group",))
    if any(each.entrants for each in plan.groups):
        groups = list(plan.groups)
        if chosen is None:
            chosen = min(range(len(groups)), key=lambda at: len(groups[at].entrants))
        groups[chosen] = replace(groups[chosen], entrants=(*groups[chosen].entrants, entrant))
        return replace(plan, groups=tuple(groups))
    if plan.groups:
        # Its groups were dealt. They are written down, so that nobody else moves.
        listed = zip(plan.groups, stage.field or (), strict=True)
        groups = [replace(each, entrants=members) for each, members in listed]
        plan = replace(plan, groups=tuple(groups), entrants=(), qualify=None, seeds=())
        return _joined(replace(stage, plan=plan), entrant, group)
    return replace(plan, seeds=(*(plan.listed or stage.entrants), entrant))


def _first_free(stage: Stage, redraw: bool) -> int:
    return 1 if redraw else 1 + stage.current_round


def _rotations(stages: Sequence[Stage]) -> dict[int, int]:
    rotating = (stage for stage in stages if stage.plan.format == ROTATING and not stage.finished)
    return {stage.number: _first_free(stage, False) for stage in rotating}


def _place(
    season: Season, stage: Stage, number: int, entrant_id: str, roster: Roster, position: int
) -> tuple[str, Fixture, int]:
    at: Path = ("entrants", position)
    entrant = find_entrant(roster, stage.plan.unit, entrant_id, at)
    for fixture in stage.fixtures:
        if fixture.round == number and entrant in fixture.entrants:
            past = stage.plan.format == SWISS and number < stage.last_round
            if fixture.play or past or stage.finished:
                raise Refusal("fixture_started", f"{whereabouts(season, fixture)} has started.", at)
            side = next(n for n, side in enumerate(fixture.sides) if entrant in side.entrants)
            return entrant, fixture, side
    raise impossible(
        f"{roster.name_of(entrant)} is not in round {number} of {stage.plan.name}.", at
    )


def _swapped(stage: Stage, fixture: Fixture, other: dict[str, str], name_of: NameOf) -> Fixture:
    wins = {side.entrants: side.wins for f in stage.rounds()[fixture.round - 1] for side in f.sides}
    sides = []
    for side in fixture.sides:
        entrants = tuple(other.get(entrant, entrant) for entrant in side.entrants)
        sides.append(replace(side, entrants=entrants, wins=wins.get(entrants, 0)))
    new = replace(resided(fixture, sides), pinned=True)
    if stage.plan.format == ROUND_ROBIN and not stage.plan.rounds:
        for played in stage.fixtures:
            if played.play and set(played.entrants) == set(new.entrants):
                names = " and ".join(map(name_of, new.entrants))
                raise impossible(f"{names} already met, in round {played.round}.", ("entrants",))
    return new
