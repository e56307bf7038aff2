"""A round robin's fixtures. Results never change them; only a change of entrants or plan does."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from scorekeeper.season.draws.draw import Draw, out_of_place
from scorekeeper.season.fixtures import Fixture
from scorekeeper.season.formats.pairs import Pair, unordered
from scorekeeper.season.formats.round_robin import cycle_length, mended, round_robin


def draw_round_robin(draw: Draw) -> Sequence[Fixture]:
    stage = draw.stage
    if draw.afresh_from is None:
        return stage.fixtures
    drawn = [fixture for fixture in stage.fixtures if fixture.play and out_of_place(stage, fixture)]
    for index, entrants in enumerate(stage.field or ()):
        drawn += _group(draw, index if stage.plan.groups else None, entrants)
    return draw.numbered(drawn)


def _group(draw: Draw, group: int | None, entrants: Sequence[str]) -> Iterator[Fixture]:
    old = [
        [f for f in fixtures if (f.group or 0) == (group or 0) and not out_of_place(draw.stage, f)]
        for fixtures in draw.stage.rounds()
    ]
    fixed = [[f for f in fixtures if f.is_game and (f.play or f.pinned)] for fixtures in old]
    added = _added(draw, entrants, old, [_pairs(fixtures) for fixtures in fixed])
    for number, (kept, pairs) in enumerate(zip_longest(fixed, added, fillvalue=()), 1):
        games = [*kept, *(draw.pairing(number, [a], [b], group=group) for a, b in pairs)]
        yield from games
        busy = {entrant for game in games for entrant in game.entrants}
        idle = [entrant for entrant in entrants if entrant not in busy]
        # A round that only makes up a game or two gives the others no bye.
        if games and len(idle) == 1:
            yield draw.pairing(number, idle, group=group)


def _added(
    draw: Draw, entrants: Sequence[str], old: list[list[Fixture]], fixed: list[list[Pair]]
) -> list[list[Pair]]:
    if len(entrants) < 2:
        return []
    rounds = draw.stage.plan.rounds
    ideal = round_robin(entrants, rounds or cycle_length(len(entrants)))
    held = [_pairs(fixtures) if draw.under_way(fixtures) else [] for fixtures in old]
    both = list(zip_longest(ideal, fixed, held, fillvalue=()))
    if all({*kept, *begun} <= {unordered(*p) for p in pairs} for pairs, kept, begun in both):
        return [[p for p in pairs if unordered(*p) not in kept] for pairs, kept, _ in both]
    if {entrant for fixtures in old for f in fixtures for entrant in f.entrants} == set(entrants):
        held = [_pairs(fixtures) for fixtures in old]
    return mended(entrants, rounds, fixed, held)


def _pairs(fixtures: Sequence[Fixture]) -> list[Pair]:
    return [unordered(*fixture.entrants) for fixture in fixtures if fixture.is_game]
