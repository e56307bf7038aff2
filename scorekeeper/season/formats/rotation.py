"""Rotating partners: no partner twice, sit-outs shared, opponents spread."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import product

from scorekeeper.season.formats import whist
from scorekeeper.season.formats.matching import cheapest_pairs
from scorekeeper.season.formats.pairs import Pair, Tally, tally, unordered

Table = tuple[Pair, Pair]
Round = list[Table]

# With one table there is no choice of opponents, so these were found whole, by a search.
_ONE_TABLE = {
    6: "0315 0124 2345 0213 1435 0425",
    7: "0245 1634 0126 0513 3546 1236 0425",
}
_SWEEPS = 2
_SAME_PARTNER = 10**6


def full_rounds(players: int) -> int:
    """After this many, everyone has played equally often."""
    return players if players % 4 else players - 1


def rotation(players: Sequence[str], rounds: int) -> list[Round]:
    """Whoever is at no table in a round sits it out."""
    partners = _partners(len(players))[:rounds]
    schedules = [_seated([[(players[a], players[b]) for a, b in pairs] for pairs in partners])]
    if known := _known(len(players))[:rounds]:
        named = ([[players[seat] for seat in table] for table in tables] for tables in known)
        schedules.append([[((a, b), (c, d)) for a, b, c, d in tables] for tables in named])
    # A whole whist tournament cannot be bettered, but a part of one can.
    return min(schedules, key=_crowding)


def next_round(free: Sequence[str], others: Sequence[Table]) -> Round:
    """A round to go with games that are already settled. Those with the most games sit out."""
    partnered, opposed = tally(pair for table in others for pair in table), _opposed(others)
    games = Counter(player for table in others for pair in table for player in pair)
    benches = [f" {number}" for number in range(len(free) % 4)]  # no id has a space

    def cost(player: str, other: str) -> int | None:
        if other in benches:
            return None if player in benches else -games[player]
        return partnered[unordered(player, other)] * _SAME_PARTNER

    pairs = cheapest_pairs([*free, *benches], cost)
    return _tables([pair for pair in pairs if pair[1] not in benches], opposed)


def _known(players: int) -> list[list[tuple[int, ...]]]:
    if players in whist.SIZES:
        return whist.whist(players)
    return [[tuple(map(int, table))] for table in _ONE_TABLE.get(players, "").split()]


def _partners(players: int) -> list[list[tuple[int, int]]]:
    """The rounds of a round robin, read as partnerships, less a pair where one has no table."""
    size = players - 1 + players % 2
    rounds = [
        [((at + step) % size, (at - step) % size) for step in range(1, size // 2 + 1)]
        + [(at, size)] * (players > size)
        for at in range(size)
    ]
    if players % 4 == 3:
        # Round `at` loses its first pair and so rests at - 1, at and at + 1: go in threes.
        turns = 3 if size % 3 == 0 else 1
        order = [(3 * step + turn) % size for turn in range(turns) for step in range(size // turns)]
        return [rounds[at][1:] for at in order]
    return _resting_pairs(rounds) if players % 4 == 2 else rounds


def _resting_pairs(rounds: list[list[tuple[int, int]]]) -> list[list[tuple[int, int]]]:
    """For 4n + 2 players: rests each twice, and nobody again before everyone has rested once.

    Every round holds one pair of neighbours on the circle. Those rest, but for two rounds that
    rest the hub's pair instead. The pairs that rested then make up one last round.
    """
    hub = len(rounds)
    half = hub // 2
    first = [(at, at + 1) for at in range(0, hub, 2)]
    second = [(at, at + 1) for at in range(1, hub - 1, 2) if at != half - 1] + [(half, hub)]
    round_of = {frozenset(pair): pairs for pairs in rounds for pair in pairs}
    kept = [
        [pair for pair in round_of[frozenset(resting)] if set(pair) != set(resting)]
        for resting in first + second
    ]
    return [*kept, second]


def _seated(partners: list[list[Pair]]) -> list[Round]:
    """Seats each round against those before it, then again against all the others."""
    schedule: list[Round] = [[] for _ in partners]
    opposed: Tally = Counter()
    for _, (number, pairs) in product(range(_SWEEPS), enumerate(partners)):
        opposed.subtract(_opposed(schedule[number]))
        schedule[number] = _tables(pairs, opposed)
        opposed.update(_opposed(schedule[number]))
    return schedule


def _tables(pairs: Sequence[Pair], opposed: Tally) -> Round:
    def cost(us: Pair, them: Pair) -> int:
        return sum(opposed.get(unordered(a, b), 0) ** 2 for a in us for b in them)

    return cheapest_pairs(pairs, cost)


def _opposed(tables: Iterable[Table]) -> Tally:
    return tally((a, b) for us, them in tables for a in us for b in them)


def _crowding(schedule: list[Round]) -> int:
    return sum(n * n for n in _opposed(table for tables in schedule for table in tables).values())
