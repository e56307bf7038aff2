"""Whether a season's stages can be played: enough entrants, and each fed by an earlier one."""

from collections.abc import Sequence

from msgspec.structs import replace

from scorekeeper.league.roster import name_key
from scorekeeper.rules.refusal import Refusal, check_range, suggestion
from scorekeeper.rules.words import count, quoted
from scorekeeper.season import limits
from scorekeeper.season.formats.rotation import full_rounds
from scorekeeper.season.formats.round_robin import cycle_length
from scorekeeper.season.formats.swiss import usual_rounds
from scorekeeper.season.plan import DOUBLE, OPEN, ROTATING, ROUND_ROBIN, SWISS, Plan, Qualify
from scorekeeper.season.plan_checks import impossible
from scorekeeper.season.qualifying import grouped, places_offered


def feasible(plan: Plan, earlier: Sequence[Plan], later: Sequence[Plan]) -> Plan:
    """The plan, with the stage that it qualifies from spelt as that stage spells itself."""
    if name_key(plan.name) in (name_key(other.name) for other in earlier):
        detail = f"Two stages cannot both be called {quoted(plan.name)}."
        raise Refusal("listed_twice", detail, ("name",))
    if plan.qualify:
        source = _source(plan, plan.qualify.source, earlier, later)
        _check_places(plan, plan.qualify, source, group_sizes(source, earlier))
        plan = replace(plan, qualify=replace(plan.qualify, source=source.name))
    if plan.groups or not (plan.format == OPEN and plan.for_all):
        _check_size(plan, group_sizes(plan, earlier))
    fixtures = sum(_fixtures(each, group_sizes(each, earlier)) for each in (*earlier, plan))
    if fixtures > limits.MOST_FIXTURES:
        detail = f"That makes {fixtures} fixtures, and a season can have {limits.MOST_FIXTURES}."
        raise Refusal("limit_reached", f"{detail} Use groups, or fewer rounds.", ("rounds",))
    return plan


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
            check_range(f'"{field}"', value, low, limits.MOST_ENTRANTS, ("qualify", field))
    if not (qualify.top or qualify.per_group):
        raise impossible('Say how many qualify, as "top" or "per_group".', ("qualify",))
    if qualify.per_group:
        _check_group_places(qualify, source, sizes)
    wanted = places_offered(qualify, source) + qualify.skip * (
        len(sizes) if qualify.per_group else 1
    )
    if wanted > sum(sizes) and not source.for_all:
        detail = f"{plan.name} needs the top {wanted} of {source.name}, which has {sum(sizes)}."
        raise impossible(detail, ("qualify", "top"))


def _check_group_places(qualify: Qualify, source: Plan, sizes: list[int]) -> None:
    at, wanted = ("qualify", "per_group"), qualify.skip + qualify.per_group
    if not source.groups:
        raise impossible(f'{source.name} has no groups: use "top".', at)
    if wanted > min(sizes):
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
        check_range("The number of players", size, least, limits.MOST_ROTATING_PLAYERS, at)
        if (plan.rounds or 0) > full_rounds(size):
            detail = (
                f"{size} players have met every partner they can in {full_rounds(size)} rounds."
            )
            raise impossible(f"{detail} To play on, add a second stage.", ("rounds",))
    if plan.format == SWISS and plan.rounds:
        check_range("Swiss rounds", plan.rounds, 1, limits.MOST_SWISS_ROUNDS, ("rounds",))
        if plan.rounds > cycle_length(size):
            detail = f"{size} {plan.unit}s have all met in {count(cycle_length(size), 'round')}."
            raise impossible(f"{detail} To meet again, use round_robin.", ("rounds",))


def _fixtures(plan: Plan, sizes: list[int]) -> int:
    size = sum(sizes)
    if plan.format == ROUND_ROBIN:
        return sum((plan.rounds or cycle_length(each)) * -(-each // 2) for each in sizes)
    if plan.format == ROTATING:
        return (plan.rounds or full_rounds(size)) * -(-size // 4)
    if plan.format == SWISS:
        return (plan.rounds or usual_rounds(size)) * -(-size // 2)
    return {OPEN: 0, DOUBLE: 2 * size}.get(plan.format, size)
