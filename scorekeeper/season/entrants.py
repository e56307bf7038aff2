"""Entrants who come late, leave early or change places."""

from collections.abc import Sequence
from operator import attrgetter

from msgspec.structs import replace

from scorekeeper.common.refusal import Path, Refusal, check_range
from scorekeeper.league.roster import Roster
from scorekeeper.season.fixtures import Fixture
from scorekeeper.season.formats.brackets import Source, bracket_size
from scorekeeper.season.formats.draw import resided
from scorekeeper.season.formats.rotating_partners import full_rounds
from scorekeeper.season.plan import KNOCKOUTS, OPEN, ROTATING, ROUND_ROBIN, SWISS, Plan
from scorekeeper.season.plan_checks import find_entrant, impossible, read_plan
from scorekeeper.season.season import Season, SeasonEvent, SeasonUpdate, Stage, Withdrawal
from scorekeeper.season.stage_actions import replanned
from scorekeeper.season.wording import NameOf, whereabouts


def enter_late(
    season: Season,
    stage: Stage,
    entrant_id: str,
    group: str | None,
    redraw: bool,
    roster: Roster,
    after_round: bool = False,
) -> SeasonUpdate | None:
    """Add an entrant to a stage that is drawn already.

    Without `redraw`, nobody who is at a table in this round is moved, though those who sit out
    may get a game. With `after_round`, nothing in this round changes.
    """
    plan = stage.plan
    entrant = find_entrant(roster, plan.unit, entrant_id, ("entrant_id",))
    name = roster.name_of(entrant)
    if redraw and after_round:
        detail = "The round being played cannot both be kept and be drawn again."
        raise impossible(detail, ("redraw",), ("after_round",))
    if entrant in season.withdrawn:
        raise impossible(f"{name} has withdrawn. Take back the withdrawal.", ("entrant_id",))
    if entrant in stage.entrants and _is_knocked_out(stage, entrant):
        detail = f"{name} has been knocked out of {plan.name}, so it cannot enter again."
        raise Refusal("knocked_out", f"{detail} If a result is wrong, correct it.", ("entrant_id",))
    if entrant in stage.entrants or plan.for_all:
        return None
    if stage.field is None or stage.finished:
        awaited = "its draw" if plan.sign_up else "its qualifiers"
        why = "has finished" if stage.finished else f"is waiting for {awaited}"
        raise Refusal("stage_not_open", f"{plan.name} {why}, so nobody can join it.")
    size = len(stage.entrants)
    if plan.format in KNOCKOUTS and size == bracket_size(size) and not redraw:
        detail = f"{plan.name} has no bye for {name} to take."
        advice = "Before it begins, it can be drawn again as a larger bracket."
        raise impossible(f"{detail} {advice}", ("redraw",))
    first = 1 if redraw else stage.round_in_play + 1
    waiting = {} if redraw else stage.first_rounds
    if after_round and plan.format in KNOCKOUTS:
        stage = _at_a_free_bye(stage)
    else:
        stage = replace(stage, first_rounds={**waiting, entrant: first} if after_round else waiting)
    season = replanned(season, stage, read_plan(_joined(stage, entrant, group), roster))
    event = SeasonEvent("entrant_added", f"{name} joined {plan.name}.")
    return SeasonUpdate(season, (event,), {stage.number: first}, False, keeps_tables=after_round)


def withdraw(
    season: Season, entrant: str, redraw: bool, name_of: NameOf, after_round: bool = False
) -> SeasonUpdate | None:
    """Take an entrant out of a season. What it has played stands.

    With `redraw`, the stages that have not begun are drawn as if it had never entered. With
    `after_round`, it first finishes the round being played.
    """
    earlier = next((each for each in season.withdrawals if each.entrant == entrant), None)
    if earlier and (after_round or not earlier.plays_on):
        return None
    entered = [stage for stage in season.stages if entrant in stage.entrants]
    if not entered and not any(stage.plan.for_all for stage in season.stages):
        raise Refusal("not_found", f"{name_of(entrant)} is not in {season.name}.")
    plays_on = _rounds_in_play(entered, entrant) if after_round else {}
    stays = [
        stage
        for stage in entered
        if stage.begun or stage.number in plays_on or stage.plan.format == OPEN or not redraw
    ]
    withdrawal = Withdrawal(entrant, tuple(stage.number for stage in stays), plays_on)
    others = (each for each in season.withdrawals if each is not earlier)
    text = f"{name_of(entrant)} {'withdraws after this round' if plays_on else 'withdrew'}."
    season = replace(season, withdrawals=(*others, withdrawal))
    return SeasonUpdate(season, (SeasonEvent("entrant_withdrawn", text),), _rotations(stays))


def _rounds_in_play(entered: Sequence[Stage], entrant: str) -> dict[int, tuple[int, ...]]:
    """List the rounds that an entrant may be playing in now, for each stage."""
    unfinished = [stage for stage in entered if not stage.finished and stage.fixtures]
    rounds = {}
    for stage in [s for s in unfinished if s.begun or s.plan.qualify or s is unfinished[0]]:
        own = {fixture.round for fixture in stage.in_play() if entrant in fixture.entrants}
        if stage.plan.format not in KNOCKOUTS:
            own.add(stage.round_in_play)  # if it sits this round out, that stays too
        # It keeps the byes that brought it there.
        earlier = (f for f in stage.fixtures if f.round < max(own, default=0) and f.is_over)
        own |= {f.round for f in earlier if entrant in f.entrants and not f.has_started}
        rounds[stage.number] = tuple(sorted(own))
    return rounds


def _at_a_free_bye(stage: Stage) -> Stage:
    """Have a knockout's next seed take the bye of someone who is not playing a later round yet."""
    busy = {e for f in stage.fixtures if f.has_started or f.awaits_result for e in f.entrants}
    byes = [
        side.source
        for fixture in stage.fixtures
        if fixture.round == 1 and busy.isdisjoint(fixture.entrants)
        for side in fixture.sides
        if side.vacant and side.source
    ]
    own, best = Source("", len(stage.entrants)), min(byes, key=attrgetter("output"), default=None)
    return replace(stage, swaps=(*stage.swaps, (own, best))) if best and best != own else stage


def _is_knocked_out(stage: Stage, entrant: str) -> bool:
    if stage.plan.format not in KNOCKOUTS or entrant in stage.leaders:
        return False
    last = [fixture for fixture in stage.fixtures if entrant in fixture.entrants][-1:]
    return all(fixture.is_over for fixture in last)


def reinstate(season: Season, entrant: str, name_of: NameOf) -> SeasonUpdate | None:
    """Take back a withdrawal."""
    if entrant not in season.withdrawn:
        return None
    others = tuple(each for each in season.withdrawals if each.entrant != entrant)
    afresh = _rotations([stage for stage in season.stages if entrant in stage.entrants])
    events = SeasonEvent("entrant_reinstated", f"{name_of(entrant)} came back.")
    return SeasonUpdate(replace(season, withdrawals=others), (events,), afresh, may_clash=False)


def swap(
    season: Season, stage: Stage, number: int, ids: Sequence[str], roster: Roster
) -> SeasonUpdate:
    """Have two entrants change places in one round."""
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
    """Say whether redrawing the later rounds could spare a repeat. A full schedule has no room."""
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
    """Return the stage's plan with one more entrant, as its last seed or in a group."""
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
        plan = replace(
            plan, groups=tuple(groups), entrants=(), qualify=None, seeds=(), shuffle=False
        )
        return _joined(replace(stage, plan=plan), entrant, group)
    return replace(plan, seeds=(*(plan.listed or stage.entrants), entrant))


def _rotations(stages: Sequence[Stage]) -> dict[int, int]:
    """Name the stages of rotating partners, each with the first round that may be drawn again."""
    rotating = (stage for stage in stages if stage.plan.format == ROTATING and not stage.finished)
    return {stage.number: stage.round_in_play + 1 for stage in rotating}


def _place(
    season: Season, stage: Stage, number: int, entrant_id: str, roster: Roster, position: int
) -> tuple[str, Fixture, int]:
    at: Path = ("entrants", position)
    entrant = find_entrant(roster, stage.plan.unit, entrant_id, at)
    for fixture in stage.fixtures:
        if fixture.round == number and entrant in fixture.entrants:
            past = stage.plan.format == SWISS and number < stage.last_round
            if fixture.has_started or past or stage.finished:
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
            if played.has_started and set(played.entrants) == set(new.entrants):
                names = " and ".join(map(name_of, new.entrants))
                raise impossible(f"{names} already met, in round {played.round}.", ("entrants",))
    return new
