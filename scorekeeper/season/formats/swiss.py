"""A Swiss round: equal records meet, and nobody meets twice if it can be helped."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from scorekeeper.season.formats.matching import cheapest_pairs
from scorekeeper.season.formats.pairs import NOBODY, Pair, Tally, evened, tally, unordered

# Each cost outweighs any sum of those below it.
_REMATCH, _BYE_TO_A_WINNER, _RECORDS_APART = 10**20, 10**15, 10**9


def usual_rounds(entrants: int) -> int:
    """Enough to leave at most one entrant unbeaten."""
    return (entrants - 1).bit_length()


def swiss_round(
    ranked: Sequence[str], wins: Mapping[str, int], met: Tally, rounds_after: int = 0
) -> list[Pair]:
    """Pairs the entrants, who come best first. A bye is a pairing with NOBODY, in `met` too."""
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


def _pairs(field: Sequence[str], wins: Mapping[str, int], met: Tally) -> list[Pair]:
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
    field: Sequence[str], wins: Mapping[str, int], met: Tally, best: list[Pair]
) -> Iterator[list[Pair]]:
    """The best round, then the best without each of its games, then any round at all."""
    yield best
    for pair in reversed(best):
        yield _pairs(field, wins, met + tally([pair]))
    place = {entrant: at for at, entrant in enumerate(field)}
    if 2 * len(fresh := _any_round(field, met)) == len(field):
        yield sorted(
            ((a, b) if place[a] < place[b] else (b, a) for a, b in fresh),
            key=lambda pair: place[pair[0]],
        )


def _can_go_on(field: Sequence[str], met: Tally, pairs: list[Pair], rounds_after: int) -> bool:
    """Whether this round, and one way of playing the rest, are free of rematches."""
    for _ in range(rounds_after + 1):
        if 2 * len(pairs) < len(field) or any(met[unordered(*pair)] for pair in pairs):
            return False
        met = met + tally(pairs)
        pairs = _any_round(field, met)
    return True


def _any_round(field: Sequence[str], met: Tally) -> list[Pair]:
    # Sorted, so that the way found now is found again next round, whoever has won meanwhile.
    return cheapest_pairs(sorted(field), lambda a, b: None if met[a, b] else 0)
