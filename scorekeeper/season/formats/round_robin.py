"""A round robin: everyone meets everyone, by the circle method.

Results never change its fixtures; only a change of entrants or plan does.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations, zip_longest

from scorekeeper.common.pacing import paced
from scorekeeper.season.fixtures import Fixture
from scorekeeper.season.formats.draw import StageDraw, out_of_place
from scorekeeper.season.formats.long_searches import search
from scorekeeper.season.formats.pairing import (
    NOBODY,
    Pair,
    PairCounts,
    cheapest_pairs,
    count_pairs,
    evened,
    unordered,
)


def cycle_length(entrants: int) -> int:
    return entrants - 1 + entrants % 2


def round_robin(entrants: Sequence[str], rounds: int) -> list[list[Pair]]:
    """List each round's games. Past one cycle it goes round again, with the sides changed over."""
    *circle, hub = evened(entrants)
    size = len(circle)
    schedule = []
    for number in range(rounds):
        pairs = [(circle[number % size], hub)]
        for step in range(1, size // 2 + 1):
            pairs.append((circle[(number + step) % size], circle[(number - step) % size]))
        turned = number // size % 2
        schedule.append([(b, a) if turned else (a, b) for a, b in pairs if b != NOBODY])
    return schedule


def mended(
    entrants: Sequence[str],
    rounds: int | None,
    fixed: Sequence[Sequence[Pair]],
    preferred: Sequence[Sequence[Pair]],
    first_rounds: Mapping[str, int] | None = None,
) -> list[list[Pair]]:
    """List the games to add to each round, around the `fixed` ones, so that all still meet.

    A `preferred` game keeps its round if it can. Without a number of rounds, it takes as many
    as it needs. A late entrant plays from its round in `first_rounds`.
    """
    cycles = -(-rounds // cycle_length(len(entrants))) if rounds else 1
    owed = count_pairs(list(combinations(entrants, 2)) * cycles)
    owed -= count_pairs(pair for pairs in fixed for pair in pairs)
    busy = [{entrant for pair in pairs for entrant in pair} for pairs in fixed]
    added: list[list[Pair]] = [[] for _ in fixed]

    def add(number: int, pair: Pair) -> None:
        added[number].append(pair)
        busy[number].update(pair)
        owed[unordered(*pair)] -= 1

    for number, pairs in enumerate(preferred[:rounds]):
        for pair in pairs:
            if owed[unordered(*pair)] and busy[number].isdisjoint(pair):
                add(number, pair)
    number = 0
    while owed.total() and number != rounds:
        if number == len(added):
            added.append([])
            busy.append(set())
        to_come = {each for each, first in (first_rounds or {}).items() if first > number + 1}
        for pair in _most_pressing(entrants, busy[number] | to_come, owed):
            add(number, pair)
        number += 1
    return added


def _most_pressing(entrants: Sequence[str], busy: Collection[str], owed: PairCounts) -> list[Pair]:
    """Pair those who are free. Whoever has most games left sets the length, so plays first."""
    left = Counter(entrant for pair in owed.elements() for entrant in pair)
    free = [entrant for entrant in entrants if entrant not in busy]
    return cheapest_pairs(free, lambda a, b: -left[a] - left[b] if owed[unordered(a, b)] else None)


def draw_round_robin(draw: StageDraw) -> Sequence[Fixture]:
    """Draw each group again after a change of entrants or plan, around the games that stay."""
    stage = draw.stage
    if draw.afresh_from is None:
        return stage.fixtures
    drawn = [f for f in stage.fixtures if f.has_started and out_of_place(stage, f)]
    for index, entrants in enumerate(stage.field or ()):
        drawn += _group(draw, index if stage.plan.groups else None, entrants)
    return draw.numbered(drawn)


def _group(draw: StageDraw, group: int | None, entrants: Sequence[str]) -> Iterator[Fixture]:
    old = [
        [f for f in fixtures if (f.group or 0) == (group or 0) and not out_of_place(draw.stage, f)]
        for fixtures in paced(draw.stage.rounds())
    ]
    fixed = [[f for f in fixtures if _must_stay(draw, f)] for fixtures in old]
    added = _added(draw, entrants, old, [_pairs(fixtures) for fixtures in fixed])
    for number, (kept, pairs) in enumerate(paced(zip_longest(fixed, added, fillvalue=())), 1):
        games = [*kept, *(draw.pairing(number, [a], [b], group=group) for a, b in pairs)]
        yield from games
        busy = {entrant for game in games for entrant in game.entrants}
        first_rounds = draw.stage.first_rounds
        idle = [e for e in entrants if e not in busy and first_rounds.get(e, 0) <= number]
        # A round that only makes up a game or two gives the others no bye.
        if games and len(idle) == 1:
            yield draw.pairing(number, idle, group=group)


def _must_stay(draw: StageDraw, fixture: Fixture) -> bool:
    is_called = fixture.at_table and draw.afresh_from != 1
    return fixture.is_game and (fixture.has_started or fixture.pinned or is_called)


def _added(
    draw: StageDraw, entrants: Sequence[str], old: list[list[Fixture]], fixed: list[list[Pair]]
) -> list[list[Pair]]:
    if len(entrants) < 2:
        return []
    rounds = draw.stage.plan.rounds
    ideal = round_robin(entrants, rounds or cycle_length(len(entrants)))
    held = [_pairs(fixtures) if draw.under_way(fixtures) else [] for fixtures in old]
    both = list(zip_longest(ideal, fixed, held, fillvalue=()))
    late = {each: first for each, first in draw.stage.first_rounds.items() if each in entrants}
    fits = ({*kept, *begun} <= {unordered(*p) for p in pairs} for pairs, kept, begun in both)
    if not late and all(fits):
        return [[p for p in pairs if unordered(*p) not in kept] for pairs, kept, _ in both]
    if {entrant for fixtures in old for f in fixtures for entrant in f.entrants} == set(entrants):
        held = [_pairs(fixtures) for fixtures in old]
    steps = len(ideal) * len(entrants) ** 2 // 2
    return search(steps, mended, entrants, rounds, fixed, held, late)


def _pairs(fixtures: Sequence[Fixture]) -> list[Pair]:
    return [unordered(*fixture.entrants) for fixture in fixtures if fixture.is_game]
