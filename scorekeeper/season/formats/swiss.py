"""Swiss: equal records meet, and nobody meets twice if it can be helped.

Each round is drawn when the one before it is over.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from scorekeeper.season.fixtures import RECORDS, Clash, Fixture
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
from scorekeeper.season.ranking import stage_results, table_places, tallied
from scorekeeper.season.season import Stage

# Each cost outweighs any sum of those below it.
_REMATCH, _BYE_TO_A_WINNER, _RECORDS_APART = 10**20, 10**15, 10**9


def usual_rounds(entrants: int) -> int:
    """Count the rounds that leave at most one entrant unbeaten."""
    return (entrants - 1).bit_length()


def swiss_round(
    ranked: Sequence[str], wins: Mapping[str, int], met: PairCounts, rounds_after: int = 0
) -> list[Pair]:
    """Pair the entrants, who come best first. A bye is a pairing with NOBODY, in `met` too."""
    field = evened(ranked)
    best = _pairs(field, wins, met)
    most_met = max(Counter(entrant for pair in +met for entrant in pair).values(), default=0)
    # While each can still meet half the field, a round without a rematch exists (Dirac's theorem).
    if most_met + rounds_after < len(field) // 2:
        return best
    for pairs in _candidates(field, wins, met, best):
        if _can_go_on(field, met, pairs, rounds_after):
            return pairs
    return best


def _pairs(field: Sequence[str], wins: Mapping[str, int], met: PairCounts) -> list[Pair]:
    place = {entrant: at for at, entrant in enumerate(field)}
    alike = Counter(wins.get(entrant, 0) for entrant in field if entrant != NOBODY)

    def cost(high: str, low: str) -> int:
        rematch, record = met[unordered(high, low)] * _REMATCH, wins.get(high, 0)
        if low == NOBODY:
            return rematch + record * _BYE_TO_A_WINNER + (len(field) - place[high]) * 10**5
        apart = record - wins.get(low, 0)
        # Among equals the top half meets the bottom half, in order. Otherwise, neighbours meet.
        gap = 1 if apart else alike[record] // 2
        return rematch + apart**2 * _RECORDS_APART + (place[low] - place[high] - gap) ** 2

    return cheapest_pairs(field, cost)


def _candidates(
    field: Sequence[str], wins: Mapping[str, int], met: PairCounts, best: list[Pair]
) -> Iterator[list[Pair]]:
    """Yield the best round, then the best without each of its games, then any round at all."""
    yield best
    for pair in reversed(best):
        yield _pairs(field, wins, met + count_pairs([pair]))
    place = {entrant: at for at, entrant in enumerate(field)}
    if 2 * len(fresh := _any_round(field, met)) == len(field):
        yield sorted(
            ((a, b) if place[a] < place[b] else (b, a) for a, b in fresh),
            key=lambda pair: place[pair[0]],
        )


def _can_go_on(field: Sequence[str], met: PairCounts, pairs: list[Pair], rounds_after: int) -> bool:
    """Say whether this round, and one way of playing the rest, are free of rematches."""
    for _ in range(rounds_after + 1):
        if 2 * len(pairs) < len(field) or any(met[unordered(*pair)] for pair in pairs):
            return False
        met = met + count_pairs(pairs)
        pairs = _any_round(field, met)
    return True


def _any_round(field: Sequence[str], met: PairCounts) -> list[Pair]:
    # Sorted, so that the way found now is found again next round, whoever has won meanwhile.
    return cheapest_pairs(sorted(field), lambda a, b: None if met[a, b] else 0)


Wins = Mapping[str, int]


def rounds_planned(stage: Stage) -> int:
    return stage.plan.rounds or usual_rounds(len(stage.entrants))


def draw_swiss(draw: StageDraw) -> Sequence[Fixture]:
    """Mend the latest round if its entrants or records have changed, and draw the next if due."""
    stage, planned = draw.stage, rounds_planned(draw.stage)
    rounds = stage.rounds()
    while len(rounds) > planned and not any(fixture.has_started for fixture in rounds[-1]):
        rounds.pop()
    drawn: list[Fixture] = []
    for number, fixtures in enumerate(rounds, 1):
        # While an earlier result is in doubt, the records that this round was drawn on stand.
        certain = all(fixture.is_over for fixture in drawn)
        wins = _wins(draw, drawn) if certain else _wins_as_drawn(fixtures)
        if number == len(rounds) and not all(f.has_started for f in fixtures if f.is_game):
            fixtures = _paired_again(draw, drawn, fixtures, wins)
        drawn += [_checked(stage, fixture, wins, certain) for fixture in fixtures]
    if len(rounds) < planned and len(draw.active) > 1 and all(f.is_over for f in drawn):
        drawn += _paired(draw, len(rounds) + 1, drawn, draw.active, _wins(draw, drawn))
    return draw.numbered(drawn)


def _paired_again(
    draw: StageDraw, before: list[Fixture], old: list[Fixture], wins: Wins
) -> list[Fixture]:
    """Mend a round, moving as few as it can. If a record changed, all unstarted games may move."""
    number, active = old[0].round, draw.active_in(old[0].round)
    whole = [f for f in old if f.has_started or (f.is_game and set(f.entrants) <= set(active))]
    fixed = [fixture for fixture in whole if fixture.has_started or fixture.pinned]
    movable = [fixture for fixture in old if not (fixture.has_started or fixture.pinned)]
    staying = (side for f in movable for side in f.sides if side.entrants[0] in active)
    changed = any(side.wins != wins.get(side.entrants[0], 0) for side in staying)
    afresh = changed or (draw.afresh_from or number + 1) <= number
    drawn = {e for f in old for e in f.entrants if not f.has_started or e in active}
    if not afresh and drawn == {*active}:
        return old

    def around(kept: list[Fixture]) -> list[Fixture]:
        busy = {entrant for fixture in kept for entrant in fixture.entrants}
        return _paired(draw, number, before, [e for e in active if e not in busy], wins)

    if not afresh:
        loose, met = around(whole), _met(before)
        if not any(met[unordered(*_pair(fixture))] for fixture in loose):
            return whole + loose
    return fixed + around(fixed)


def _paired(
    draw: StageDraw, number: int, before: list[Fixture], free: Sequence[str], wins: Wins
) -> list[Fixture]:
    so_far = replace(draw.stage, fixtures=tuple(before))
    places = table_places(
        draw.season, so_far, tallied(so_far, stage_results(draw.season, so_far)), free
    )
    ranked = sorted((place.entrant for place in places), key=lambda e: -wins.get(e, 0))
    after = rounds_planned(draw.stage) - number if len(free) == len(draw.active) else 0
    pairs = search(len(ranked) ** 2 // 2, swiss_round, ranked, wins, _met(before), max(after, 0))
    return [
        _with_wins(draw.pairing(number, *([e] for e in pair if e != NOBODY)), wins)
        for pair in pairs
    ]


def _checked(stage: Stage, fixture: Fixture, wins: Wins, certain: bool) -> Fixture:
    """Note the records in a fixture, or, if it has started, whether they still fit."""
    if not fixture.has_started:
        return _with_wins(fixture, wins)
    if not certain:
        return fixture
    first, second = (wins.get(entrant, 0) for entrant in fixture.entrants)
    mismatched = abs(first - second) > abs(fixture.sides[0].wins - fixture.sides[1].wins)
    clash = Clash(RECORDS, fixture.entrants, (first, second)) if mismatched else None
    return replace(fixture, clash=out_of_place(stage, fixture) or clash)


def _with_wins(fixture: Fixture, wins: Wins) -> Fixture:
    sides = tuple(replace(side, wins=wins.get(side.entrants[0], 0)) for side in fixture.sides)
    return fixture if sides == fixture.sides else replace(fixture, sides=sides)


def _wins(draw: StageDraw, fixtures: list[Fixture]) -> Wins:
    wins = dict.fromkeys(draw.stage.entrants, 0)
    for fixture in fixtures:
        if fixture.winner is not None and (fixture.is_game or draw.stage.plan.credits.bye_wins):
            winner = fixture.sides[fixture.winner].entrants[0]
            wins[winner] = wins.get(winner, 0) + 1
    return wins


def _wins_as_drawn(fixtures: list[Fixture]) -> Wins:
    return {side.entrants[0]: side.wins for fixture in fixtures for side in fixture.sides}


def _pair(fixture: Fixture) -> Pair:
    return fixture.entrants[0], fixture.entrants[1] if fixture.is_game else NOBODY


def _met(fixtures: list[Fixture]) -> PairCounts:
    return count_pairs(map(_pair, fixtures))
