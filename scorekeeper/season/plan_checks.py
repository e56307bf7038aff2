"""Checks a season's plan: each stage's settings, and that the stages can be played in turn."""

from collections.abc import Sequence
from datetime import datetime
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from msgspec.structs import replace

from scorekeeper.common.ids import PlayerId
from scorekeeper.common.refusal import Path, Refusal, check_choice, check_range, suggestion
from scorekeeper.common.text import read_name
from scorekeeper.common.words import count, printable, quoted, series
from scorekeeper.game.setup import YEARS, read_moment
from scorekeeper.league.results import PAIR_JOINER, PLAYER, UNITS, players_in
from scorekeeper.league.roster import Roster, name_key
from scorekeeper.league.standings import check_order
from scorekeeper.rules.house_rules import MAX_TOTAL
from scorekeeper.season.formats.rotating_partners import full_rounds
from scorekeeper.season.formats.round_robin import cycle_length
from scorekeeper.season.formats.swiss import usual_rounds
from scorekeeper.season.plan import (
    BEST_OF,
    DOUBLE,
    FORMATS,
    MANUAL,
    MAX_ENTRANTS,
    MAX_FIXTURES,
    MAX_GAME_MINUTES,
    MAX_GROUPS,
    MAX_MINUTES_APART,
    MAX_ROTATING_PLAYERS,
    MAX_ROUNDS,
    MAX_SWISS_ROUNDS,
    MAX_TABLE,
    OPEN,
    ROTATING,
    ROUND_ROBIN,
    SINGLE,
    SWISS,
    Group,
    Plan,
    Qualify,
)
from scorekeeper.season.ranking import grouped, places_offered

_ONLY_FOR = {
    "groups": (OPEN, ROUND_ROBIN),
    "rounds": (ROUND_ROBIN, ROTATING, SWISS),
    "third_place": (SINGLE,),
    "ends_at": (OPEN,),
    "single_final": (DOUBLE,),
    "tables": FORMATS[1:],
    "shuffle": (ROUND_ROBIN, ROTATING, SWISS, SINGLE, DOUBLE, OPEN),
}
_RANGES = {
    "rounds": ("The number of rounds", 1, MAX_ROUNDS),
    "forfeit_points": ("The points for a forfeit", 0, MAX_TOTAL),
    "bye_points": ("The points for a bye", 0, MAX_TOTAL),
    "first_table": ("The first table", 1, MAX_TABLE),
    "tables": ("The number of tables", 1, MAX_TABLE),
    "minutes_between_rounds": ("The minutes between rounds", 1, MAX_MINUTES_APART),
    "game_minutes": ("The minutes for a game", 1, MAX_GAME_MINUTES),
}


def impossible(detail: str, *at: Path) -> Refusal:
    return Refusal("impossible_plan", detail, *at)


def read_plan(plan: Plan, roster: Roster) -> Plan:
    """Check a stage's settings, and return them with names tidied and ids looked up."""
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
    if plan.best_of not in BEST_OF:
        detail = f"A match is the best of {series(BEST_OF, 'or')}, not {printable(plan.best_of)}."
        raise Refusal("out_of_range", detail, ("best_of",))
    if plan.best_of > 1 and plan.format == OPEN:
        raise impossible("Open play has no schedule, so it has no matches.", ("best_of",))
    if plan.tie_breaks:
        check_order(plan.tie_breaks, ("tie_breaks",))
    return _with_times(_with_entrants(plan, roster))


def find_entrant(roster: Roster, unit: str, entrant_id: str, *at: Path) -> str:
    other = roster.teams if unit == PLAYER else roster.players
    if entrant_id in other.all:
        detail = f"{roster.name_of(entrant_id)} is a {other.noun}, but this stage is for {unit}s."
        raise impossible(detail, *at)
    pair = players_in(entrant_id)
    if unit != PLAYER and len(pair) == 2:
        return pair_entrant(roster, [roster.player(player, *at).id for player in pair], *at)
    return str(roster.register(unit).find(entrant_id, *at).id)


def pair_entrant(roster: Roster, pair: Sequence[PlayerId], *at: Path) -> str:
    """Return the entrant that two players make: their team if they have one, or else the pair."""
    if len(set(pair)) == 1:
        detail = f"{roster.name_of(pair[0])} cannot be both players of a pair."
        raise Refusal("listed_twice" if at else "in_season", detail, *at)
    team = roster.team_of(tuple(pair))
    if team and {*roster.players_of(team)} == {*pair} and not roster.team(team).retired:
        return team
    return PAIR_JOINER.join(sorted(pair))


def read_time(moment: datetime, zone: str, at: Path) -> datetime:
    """Check a time, and return it in UTC. Without an offset, it is in the stage's zone."""
    check_range("The year", moment.year, *YEARS, at)
    return read_moment(moment if moment.tzinfo else moment.replace(tzinfo=ZoneInfo(zone)))


def _with_entrants(plan: Plan, roster: Roster) -> Plan:
    """Look up the entrants, which come from one place: by default, the whole roster."""
    if plan.seeds and not plan.qualify:
        # A random draw is kept as the seeds. Any other seeds are the entrants in another order.
        plan = (
            replace(plan, entrants=())
            if plan.shuffle
            else replace(plan, entrants=plan.seeds, seeds=())
        )
    in_groups = any(group.entrants for group in plan.groups)
    if in_groups and plan.shuffle:
        raise impossible("Groups that list their entrants cannot be drawn at random.", ("shuffle",))
    if plan.qualify and plan.sign_up:
        raise impossible("A stage that is qualified for takes no sign-up.", ("sign_up",))
    ways = {"entrants": plan.entrants, "groups": in_groups, "qualify": plan.qualify}
    if len(given := [field for field, value in ways.items() if value]) > 1:
        detail = (
            f"A stage takes its entrants from one place, not from {series(map(quoted, given))}."
        )
        raise impossible(detail, *((field,) for field in given))
    if not (given or plan.seeds or plan.sign_up or plan.format in (OPEN, MANUAL)):
        register = roster.players if plan.unit == PLAYER else roster.teams
        plan = replace(plan, entrants=tuple(m.id for m in register.current() if not m.retired))
    seen: dict[str, str] = {}

    def found(ids: Sequence[str], where: str, at: Path) -> tuple[str, ...]:
        check_range("The number of entrants", len(seen) + len(ids), 0, MAX_ENTRANTS, at)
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
    check_range("The number of groups", len(plan.groups), 0, MAX_GROUPS, ("groups",))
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
    check_range("The number of dated rounds", dated, 0, MAX_ROUNDS, ("round_starts",))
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


def feasible(plan: Plan, earlier: Sequence[Plan], later: Sequence[Plan]) -> Plan:
    """Check that a stage can be played, and return it with its source's name spelt right."""
    if name_key(plan.name) in (name_key(other.name) for other in earlier):
        detail = f"Two stages cannot both be called {quoted(plan.name)}."
        raise Refusal("listed_twice", detail, ("name",))
    if plan.qualify:
        source = _source(plan, plan.qualify.source, earlier, later)
        _check_places(plan, plan.qualify, source, group_sizes(source, earlier))
        plan = replace(plan, qualify=replace(plan.qualify, source=source.name))
    may_be_empty = (
        plan.format == MANUAL or plan.awaits_sign_up or (plan.for_all and not plan.groups)
    )
    if not may_be_empty:
        _check_size(plan, group_sizes(plan, earlier))
    if (fixtures := planned_fixtures([*earlier, plan])) > MAX_FIXTURES:
        detail = f"That makes {fixtures} games, and a season can have {MAX_FIXTURES}."
        raise Refusal("limit_reached", f"{detail} Use groups, or fewer rounds.", ("rounds",))
    return plan


def planned_fixtures(plans: Sequence[Plan]) -> int:
    """Count the fixtures that a season's stages are to have, but for those made by hand."""
    return sum(_fixtures(plan, group_sizes(plan, plans)) for plan in plans)


def group_sizes(plan: Plan, earlier: Sequence[Plan]) -> list[int]:
    seeded: Sequence[str] = plan.listed
    if plan.qualify and not seeded:
        source = next(other for other in earlier if other.name == plan.qualify.source)
        seeded = [""] * places_offered(plan.qualify, source)
    return [len(group) for group in grouped(plan, seeded)]


def _source(plan: Plan, name: str, earlier: Sequence[Plan], later: Sequence[Plan]) -> Plan:
    for other in earlier:
        if name_key(other.name) == name_key(name):
            return other
    if name_key(name) == name_key(plan.name):
        detail = f"{plan.name} cannot qualify from itself."
    elif name_key(name) in (name_key(other.name) for other in later):
        detail = f"{plan.name} cannot qualify from {quoted(name)}, which comes after it."
    else:
        hint = suggestion(name, [other.name for other in earlier])
        detail = f"There is no stage called {quoted(name)} for {plan.name} to qualify from.{hint}"
    raise impossible(detail, ("qualify", "from"))


def _check_places(plan: Plan, qualify: Qualify, source: Plan, sizes: list[int]) -> None:
    if plan.unit != source.unit:
        detail = f"{source.name} ranks {source.unit}s, but {plan.name} is for {plan.unit}s."
        raise impossible(detail, ("qualify", "from"))
    for field, low in (("top", 1), ("per_group", 0), ("skip", 0)):
        if (value := getattr(qualify, field)) is not None:
            check_range(f'"{field}"', value, low, MAX_ENTRANTS, ("qualify", field))
    if not (qualify.top or qualify.per_group):
        raise impossible('Say how many qualify, as "top" or "per_group".', ("qualify",))
    if qualify.per_group:
        _check_group_places(qualify, source, sizes)
    wanted = places_offered(qualify, source) + qualify.skip * (
        len(sizes) if qualify.per_group else 1
    )
    if wanted > sum(sizes) and source.has_known_size:
        detail = f"{plan.name} needs the top {wanted} of {source.name}, which has {sum(sizes)}."
        raise impossible(detail, ("qualify", "top"))


def _check_group_places(qualify: Qualify, source: Plan, sizes: list[int]) -> None:
    at, wanted = ("qualify", "per_group"), qualify.skip + qualify.per_group
    if not source.groups:
        raise impossible(f'{source.name} has no groups: use "top".', at)
    if wanted > min(sizes) and source.has_known_size:
        smallest = source.groups[sizes.index(min(sizes))].name
        raise impossible(f"{smallest} has {min(sizes)} entrants, so no top {wanted}.", at)
    if qualify.top and qualify.top < qualify.per_group * len(sizes):
        detail = f"{qualify.per_group} from each of {len(sizes)} groups is more than {qualify.top}."
        raise impossible(detail, at, ("qualify", "top"))


def _check_size(plan: Plan, sizes: list[int]) -> None:
    least = 4 if plan.format == ROTATING else 2
    at = ("seeds",) if plan.seeds else ("qualify",) if plan.qualify else ("entrants",)
    for index, size in enumerate(sizes):
        if size < least:
            name = plan.groups[index].name if plan.groups else plan.name
            detail = f"{name} has {count(size, plan.unit)}, and needs at least {least}."
            raise Refusal("too_few_entrants", detail, ("groups", index) if plan.groups else at)
    size = sizes[0]
    if plan.format == ROTATING:
        check_range("The number of players", size, least, MAX_ROTATING_PLAYERS, at)
        if (plan.rounds or 0) > full_rounds(size):
            detail = (
                f"{size} players have met every partner they can in {full_rounds(size)} rounds."
            )
            raise impossible(f"{detail} To play on, add a second stage.", ("rounds",))
    if plan.format == SWISS and plan.rounds:
        check_range("Swiss rounds", plan.rounds, 1, MAX_SWISS_ROUNDS, ("rounds",))
        if plan.rounds > cycle_length(size):
            detail = f"{size} {plan.unit}s have all met in {count(cycle_length(size), 'round')}."
            raise impossible(f"{detail} To meet again, use a round robin.", ("rounds",))


def _fixtures(plan: Plan, sizes: list[int]) -> int:
    size = sum(sizes)
    if plan.format == ROUND_ROBIN:
        return sum((plan.rounds or cycle_length(each)) * -(-each // 2) for each in sizes)
    if plan.format == ROTATING:
        return (plan.rounds or full_rounds(size)) * -(-size // 4)
    if plan.format == SWISS:
        return (plan.rounds or usual_rounds(size)) * -(-size // 2)
    return {OPEN: 0, MANUAL: 0, DOUBLE: 2 * size}.get(plan.format, size)
