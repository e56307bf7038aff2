"""Who is in a stage, in which group, and seeded where."""

from collections.abc import Collection, Sequence

from scorekeeper.season.plan import Plan, Qualify
from scorekeeper.season.ranking import Place
from scorekeeper.season.record import Field


def qualifiers(
    qualify: Qualify, tables: Sequence[Sequence[Place]], out: Collection[str]
) -> tuple[list[str], list[str]]:
    """Those who go through, best seed first, and any who were parted only by their seeds."""
    whole, *groups = ([place for place in table if place.entrant not in out] for table in tables)
    if not qualify.per_group:
        end = qualify.skip + (qualify.top or 0)
        level = _level_at(whole, qualify.skip) + _level_at(whole, end)
        return [place.entrant for place in whole[qualify.skip : end]], level
    order = [place.entrant for place in whole]
    # Groups keep one order at every place, so that a bracket's first round crosses them.
    groups = sorted(filter(None, groups), key=lambda group: order.index(group[0].entrant))
    start, end = qualify.skip, qualify.skip + qualify.per_group
    chosen = [group[at].entrant for at in range(start, end) for group in groups if at < len(group)]
    level = [each for group in groups for cut in (start, end) for each in _level_at(group, cut)]
    spoken_for = {place.entrant for group in groups for place in group[:end]}
    rest = [place for place in whole if place.entrant not in spoken_for]
    wild_cards = max((qualify.top or 0) - len(chosen), 0)
    chosen += [place.entrant for place in rest[:wild_cards]]
    return chosen, level + _level_at(rest, wild_cards)


def places_offered(qualify: Qualify, source: Plan) -> int:
    return qualify.top or qualify.per_group * len(source.groups)


def grouped(plan: Plan, seeded: Sequence[str]) -> Field:
    """Groups that list nobody are dealt there and back, so that they are equally strong."""
    if any(group.entrants for group in plan.groups):
        return tuple(tuple(e for e in group.entrants if e in seeded) for group in plan.groups)
    groups: list[list[str]] = [[] for _ in plan.groups or [None]]
    for seed, entrant in enumerate(seeded):
        lap, step = divmod(seed, len(groups))
        groups[-1 - step if lap % 2 else step].append(entrant)
    return tuple(map(tuple, groups))


def _level_at(table: Sequence[Place], cut: int) -> list[str]:
    if not 0 < cut < len(table) or table[cut - 1].rank != table[cut].rank:
        return []
    return [place.entrant for place in table if place.rank == table[cut].rank]
