"""A stage's plan on its own: names tidied, ids looked up, and every setting within its range."""

from collections.abc import Sequence
from datetime import datetime
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from msgspec.structs import replace

from scorekeeper.game.details import YEARS, read_moment
from scorekeeper.game.text import read_name
from scorekeeper.league.results import PAIR_JOINER, PLAYER, UNITS
from scorekeeper.league.roster import Roster, name_key
from scorekeeper.league.tie_breaks import check_order
from scorekeeper.rules.house_rules import MOST_TOTAL
from scorekeeper.rules.refusal import Path, Refusal, check_choice, check_range
from scorekeeper.rules.words import quoted, series
from scorekeeper.season import limits
from scorekeeper.season.plan import (
    FORMATS,
    OPEN,
    ROTATING,
    ROUND_ROBIN,
    SINGLE,
    SWISS,
    Group,
    Plan,
)

_ONLY_FOR = {
    "groups": (OPEN, ROUND_ROBIN),
    "rounds": (ROUND_ROBIN, ROTATING, SWISS),
    "third_place": (SINGLE,),
    "ends_at": (OPEN,),
}
_RANGES = {
    "rounds": ("The number of rounds", 1, limits.MOST_ROUNDS),
    "forfeit_points": ("The points for a forfeit", 0, MOST_TOTAL),
    "bye_points": ("The points for a bye", 0, MOST_TOTAL),
    "first_table": ("The first table", 1, limits.MOST_TABLE),
    "minutes_between_rounds": ("The minutes between rounds", 1, limits.MOST_MINUTES_APART),
    "game_minutes": ("The minutes for a game", 1, limits.MOST_GAME_MINUTES),
}


def impossible(detail: str, *at: Path) -> Refusal:
    return Refusal("impossible_plan", detail, *at)


def read_plan(plan: Plan, roster: Roster) -> Plan:
    plan = replace(plan, name=read_name(plan.name, ("name",)))
    check_choice("The format", plan.format, FORMATS, ("format",))
    check_choice('"by"', plan.unit, UNITS, ("by",))
    if plan.format == ROTATING and plan.unit != PLAYER:
        raise impossible("With rotating partners the entrants are players, not teams.", ("by",))
    if plan.unit == replace(plan, by=None).unit:  # so that saying the default changes nothing
        plan = replace(plan, by=None)
    for field, (what, low, high) in _RANGES.items():
        if (value := getattr(plan, field)) is not None:
            check_range(what, value, low, high, (field,))
    for field, formats in _ONLY_FOR.items():
        if getattr(plan, field) and plan.format not in formats:
            detail = f'A {plan.format} stage has no "{field}": that is for {series(formats)}.'
            raise impossible(detail, (field,))
    if plan.tie_breaks:
        check_order(plan.tie_breaks, ("tie_breaks",))
    return _with_times(_with_entrants(plan, roster))


def find_entrant(roster: Roster, unit: str, entrant_id: str, *at: Path) -> str:
    own, other = (roster.players, roster.teams)[:: 1 if unit == PLAYER else -1]
    if entrant_id in other.all:
        detail = f"{roster.name_of(entrant_id)} is a {other.noun}, but this stage is for {unit}s."
        raise impossible(detail, *at)
    pair = entrant_id.split(PAIR_JOINER)
    if unit != PLAYER and len(pair) == 2:
        return pair_entrant(roster, [roster.player(player, *at).id for player in pair], *at)
    return own.find(entrant_id, *at).id


def pair_entrant(roster: Roster, pair: Sequence[str], *at: Path) -> str:
    """A pair that is a team enters as that team, which is whom the league credits."""
    if len(set(pair)) == 1:
        detail = f"{roster.name_of(pair[0])} cannot be both players of a pair."
        raise Refusal("listed_twice" if at else "in_season", detail, *at)
    team = roster.team_of(tuple(pair))
    if team and {*roster.players_of(team)} == {*pair} and not roster.team(team).retired:
        return team
    return PAIR_JOINER.join(sorted(pair))


def read_time(moment: datetime, zone: str, at: Path) -> datetime:
    """Without an offset, it is by the clocks of the stage's zone."""
    check_range("The year", moment.year, *YEARS, at)
    return read_moment(moment if moment.tzinfo else moment.replace(tzinfo=ZoneInfo(zone)))


def _with_entrants(plan: Plan, roster: Roster) -> Plan:
    if plan.seeds and not plan.qualify:
        plan = replace(plan, entrants=plan.seeds, seeds=())
    in_groups = any(group.entrants for group in plan.groups)
    ways = {"entrants": plan.entrants, "groups": in_groups, "qualify": plan.qualify}
    if len(given := [field for field, value in ways.items() if value]) > 1:
        detail = (
            f"A stage takes its entrants from one place, not from {series(map(quoted, given))}."
        )
        raise impossible(detail, *((field,) for field in given))
    if not given and plan.format != OPEN:
        register = roster.players if plan.unit == PLAYER else roster.teams
        plan = replace(plan, entrants=tuple(m.id for m in register.current() if not m.retired))
    seen: dict[str, str] = {}

    def found(ids: Sequence[str], where: str, at: Path) -> tuple[str, ...]:
        check_range("The number of entrants", len(seen) + len(ids), 0, limits.MOST_ENTRANTS, at)
        start = len(seen)
        for position, entrant_id in enumerate(ids):
            entrant = find_entrant(roster, plan.unit, entrant_id, (*at, position))
            if (earlier := seen.get(entrant)) is not None:
                how = f"twice in {where}" if earlier == where else f"in both {earlier} and {where}"
                detail = f"{roster.name_of(entrant)} cannot be {how}."
                raise Refusal("listed_twice", detail, (*at, position))
            seen[entrant] = where
        return tuple(seen)[start:]

    groups = (
        Group(name, found(group.entrants, name, ("groups", at, "entrants")))
        for at, (name, group) in enumerate(zip(_group_names(plan), plan.groups, strict=True))
    )
    return replace(
        plan,
        groups=tuple(groups),
        entrants=found(plan.entrants, plan.name, ("entrants",)),
        seeds=found(plan.seeds, plan.name, ("seeds",)),
    )


def _group_names(plan: Plan) -> list[str]:
    check_range("The number of groups", len(plan.groups), 0, limits.MOST_GROUPS, ("groups",))
    names: dict[str, str] = {}
    for at, group in enumerate(plan.groups):
        name = read_name(group.name, ("groups", at, "name"))
        if name_key(name) in names:
            detail = f"Two groups cannot both be called {quoted(name)}."
            raise Refusal("listed_twice", detail, ("groups", at, "name"))
        names[name_key(name)] = name
    return list(names.values())


def _with_times(plan: Plan) -> Plan:
    try:
        ZoneInfo(plan.time_zone)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        detail = f'{quoted(plan.time_zone)} is not a time zone. One is "America/Chicago".'
        raise Refusal("out_of_range", detail, ("time_zone",)) from None
    dated, zone = len(plan.round_starts), plan.time_zone
    check_range("The number of dated rounds", dated, 0, limits.MOST_ROUNDS, ("round_starts",))
    plan = replace(
        plan,
        starts_at=plan.starts_at and read_time(plan.starts_at, zone, ("starts_at",)),
        ends_at=plan.ends_at and read_time(plan.ends_at, zone, ("ends_at",)),
        round_starts=tuple(
            read_time(start, zone, ("round_starts", at))
            for at, start in enumerate(plan.round_starts)
        ),
    )
    if plan.starts_at and plan.ends_at and plan.ends_at < plan.starts_at:
        raise impossible(f"{plan.name} cannot end before it starts.", ("ends_at",))
    if plan.minutes_between_rounds and not plan.start_of(1):
        detail = 'Rounds can be spaced out only from a first one: give "starts_at".'
        raise impossible(detail, ("minutes_between_rounds",))
    return plan
