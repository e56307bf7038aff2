"""Everyone meets everyone, by the circle method."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import combinations

from scorekeeper.season.formats.matching import cheapest_pairs
from scorekeeper.season.formats.pairs import NOBODY, Pair, Tally, evened, tally, unordered


def cycle_length(entrants: int) -> int:
    return entrants - 1 + entrants % 2


def round_robin(entrants: Sequence[str], rounds: int) -> list[list[Pair]]:
    """Past one cycle it goes round again, with the sides changed over."""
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
) -> list[list[Pair]]:
    """The games to add to each round, around the `fixed` ones, so that everyone still meets.

    A `preferred` game keeps its round if it can. Without a number of rounds, it takes as many
    as it needs.
    """
    cycles = -(-rounds // cycle_length(len(entrants))) if rounds else 1
    owed = tally(list(combinations(entrants, 2)) * cycles)
    owed -= tally(pair for pairs in fixed for pair in pairs)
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
        for pair in _most_pressing(entrants, busy[number], owed):
            add(number, pair)
        number += 1
    return added


def _most_pressing(entrants: Sequence[str], busy: Collection[str], owed: Tally) -> list[Pair]:
    """Those with the most games left decide how long the stage lasts, so they play first."""
    left = Counter(entrant for pair in owed.elements() for entrant in pair)
    free = [entrant for entrant in entrants if entrant not in busy]
    return cheapest_pairs(free, lambda a, b: -left[a] - left[b] if owed[unordered(a, b)] else None)
