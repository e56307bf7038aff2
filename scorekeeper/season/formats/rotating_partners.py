"""Rotating partners: no partner twice, sit-outs shared, and opponents spread.

When players come or go, the rounds ahead are drawn again. Where one is known, a whist tournament
is used, in which everyone partners everyone once and opposes everyone twice.

Each is grown from its first round by adding 1 to every player's number, round after round.
With 4n players the numbers wrap at 4n - 1 and the last player stays put; with 4n + 1, player 0
sits out first. The first rounds were found by a backtracking search, and a test proves each.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from scorekeeper.season.fixtures import Fixture
from scorekeeper.season.formats.draw import StageDraw, out_of_place
from scorekeeper.season.formats.long_searches import search
from scorekeeper.season.formats.pairing import (
    Pair,
    PairCounts,
    cheapest_pairs,
    count_pairs,
    unordered,
)

WhistTable = tuple[int, ...]  # the first two play the last two

_FIRST_ROUNDS = {
    4: "3 2 0 1",
    5: "4 1 2 3",
    8: "7 0 6 2, 5 4 3 1",
    9: "1 2 3 6, 4 8 5 7",
    12: "11 2 4 7, 8 6 5 1, 9 3 0 10",
    13: "8 2 1 4, 11 6 12 3, 7 5 9 10",
    16: "15 0 9 2, 12 1 7 13, 3 4 14 11, 6 8 10 5",
    17: "11 4 8 16, 3 9 7 10, 14 12 5 6, 13 1 15 2",
    20: "19 17 9 3, 2 5 1 11, 18 0 14 12, 15 7 16 4, 13 8 10 6",
    21: "12 19 7 17, 5 4 1 18, 6 14 16 13, 11 2 10 8, 20 15 9 3",
    24: "23 7 6 21, 4 2 19 14, 8 9 5 12, 1 10 0 17, 3 13 18 15, 22 11 20 16",
    25: "17 12 5 24, 7 9 6 23, 4 3 19 8, 10 13 15 2, 1 16 22 18, 11 20 21 14",
    28: "27 4 18 5, 17 14 13 20, 22 10 2 8, 26 1 19 9, 3 11 6 15, 21 25 16 0, 12 7 24 23",
    29: "28 27 11 23, 21 6 26 22, 12 2 10 5, 17 19 20 9, 15 18 4 24, 25 3 7 13, 8 16 14 1",
    32: "31 3 16 11, 22 30 26 23, 8 29 21 20, 12 6 1 18, "
    "9 27 25 10, 14 7 28 17, 15 19 4 13, 2 0 5 24",
    33: "8 1 4 14, 7 24 5 6, 18 27 28 32, 11 30 13 19, "
    "25 3 12 15, 9 17 20 2, 10 22 26 31, 23 21 16 29",
}
SIZES = tuple(_FIRST_ROUNDS)


def whist(players: int) -> list[list[WhistTable]]:
    first = [tuple(map(int, table.split())) for table in _FIRST_ROUNDS[players].split(",")]
    rounds = players - 1 + players % 2
    return [
        [tuple(_moved(player, step, rounds) for player in table) for table in first]
        for step in range(rounds)
    ]


def _moved(player: int, step: int, wrap: int) -> int:
    if wrap == 9:
        # No first round works modulo 9. One does on a grid of three by three that wraps both ways.
        return (player // 3 + step // 3) % 3 * 3 + (player + step) % 3
    return player if player == wrap else (player + step) % wrap


TwoPairs = tuple[Pair, Pair]
Round = list[TwoPairs]

# With one table there is no choice of opponents, so these were found whole, by a search.
_ONE_TABLE = {
    6: "0315 0124 2345 0213 1435 0425",
    7: "0245 1634 0126 0513 3546 1236 0425",
}
_SWEEPS = 2
_SAME_PARTNER = 10**6


def full_rounds(players: int) -> int:
    """Count the rounds after which everyone has played equally often."""
    return players if players % 4 else players - 1


def rotation(players: Sequence[str], rounds: int) -> list[Round]:
    """Make a whole schedule. Whoever is at no table in a round sits it out."""
    partners = _partners(len(players))[:rounds]
    schedules = [_seated([[(players[a], players[b]) for a, b in pairs] for pairs in partners])]
    if known := _known(len(players))[:rounds]:
        named = ([[players[seat] for seat in table] for table in tables] for tables in known)
        schedules.append([[((a, b), (c, d)) for a, b, c, d in tables] for tables in named])
    # A whole whist tournament cannot be bettered, but a part of one can.
    return min(schedules, key=_crowding)


def next_round(free: Sequence[str], others: Sequence[TwoPairs]) -> Round:
    """Make one round to go with games that are fixed. Those with the most games sit out."""
    partnered, opposed = count_pairs(pair for table in others for pair in table), _opposed(others)
    games = Counter(player for table in others for pair in table for player in pair)
    benches = [f" {number}" for number in range(len(free) % 4)]  # no id has a space

    def cost(player: str, other: str) -> int | None:
        if other in benches:
            return None if player in benches else -games[player]
        return partnered[unordered(player, other)] * _SAME_PARTNER

    pairs = cheapest_pairs([*free, *benches], cost)
    return _tables([pair for pair in pairs if pair[1] not in benches], opposed)


def _known(players: int) -> list[list[tuple[int, ...]]]:
    if players in SIZES:
        return whist(players)
    return [[tuple(map(int, table))] for table in _ONE_TABLE.get(players, "").split()]


def _partners(players: int) -> list[list[tuple[int, int]]]:
    """List each round's partners: a round robin's pairs, less one where it has no table."""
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
    """Choose who rests among 4n + 2 players: each twice, and nobody again before all have once.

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
    """Seat each round against those before it, then again against all the others."""
    schedule: list[Round] = [[] for _ in partners]
    opposed: PairCounts = Counter()
    for _, (number, pairs) in product(range(_SWEEPS), enumerate(partners)):
        opposed.subtract(_opposed(schedule[number]))
        schedule[number] = _tables(pairs, opposed)
        opposed.update(_opposed(schedule[number]))
    return schedule


def _tables(pairs: Sequence[Pair], opposed: PairCounts) -> Round:
    def cost(us: Pair, them: Pair) -> int:
        return sum(opposed.get(unordered(a, b), 0) ** 2 for a in us for b in them)

    return cheapest_pairs(pairs, cost)


def _opposed(tables: Iterable[TwoPairs]) -> PairCounts:
    return count_pairs((a, b) for us, them in tables for a in us for b in them)


def _crowding(schedule: list[Round]) -> int:
    return sum(n * n for n in _opposed(table for tables in schedule for table in tables).values())


def fill_rounds(
    free: Sequence[Sequence[str]], fixed: Sequence[TwoPairs], may_repeat: bool
) -> list[Round]:
    """Seat each round's `free` players. Unless `may_repeat`, stop before a partner comes again."""
    tables, rounds = list(fixed), list[Round]()
    for players in free:
        new = next_round(players, tables) if players else []
        if new and not may_repeat and _repeats_a_partner(new, tables):
            break
        rounds.append(new)
        tables += new
    return rounds


def draw_rotation(draw: StageDraw) -> Sequence[Fixture]:
    """Draw the rounds again after a change of players or plan, around the games that must stay."""
    if draw.afresh_from is None:
        return draw.stage.fixtures
    players, old = draw.active, draw.stage.rounds()
    rounds = draw.stage.plan.rounds or full_rounds(len(players))
    kept = [_kept(draw, number, fixtures) for number, fixtures in enumerate(old, 1)]
    if any(kept) or len(players) < 4 or rounds > full_rounds(len(players)):
        return draw.numbered(_around(draw, kept + [[] for _ in range(len(kept), rounds)], rounds))
    schedule = search(rounds * len(players) ** 2 // 2, rotation, players, rounds)
    return draw.numbered(
        fixture
        for number, tables in enumerate(schedule, 1)
        for fixture in _round(draw, number, [], tables)
    )


def _kept(draw: StageDraw, number: int, fixtures: list[Fixture]) -> list[Fixture]:
    """Return the fixtures of a round that are not to be drawn again."""
    if _have_all_started(fixtures):
        return fixtures
    active, under_way = set(draw.active_in(number)), draw.under_way(fixtures)

    def can_stay(fixture: Fixture) -> bool:
        is_called = fixture.at_table and draw.afresh_from != 1
        if not (fixture.is_game and (under_way or fixture.pinned or is_called)):
            return False
        return active.issuperset(fixture.entrants) and not out_of_place(draw.stage, fixture)

    return [fixture for fixture in fixtures if fixture.has_started or can_stay(fixture)]


def _around(draw: StageDraw, kept: list[list[Fixture]], rounds: int) -> Iterator[Fixture]:
    """Yield the fixtures that are kept, with new ones for the players whom they leave free."""
    old = draw.stage.rounds()
    closed = {number for number, fixtures in enumerate(old, 1) if _have_all_started(fixtures)}
    free = []
    for number, fixtures in enumerate(kept[:rounds], 1):
        idle = [] if number in closed else _idle(draw, number, fixtures)
        free.append(idle if len(idle) >= 4 else [])
    fixed = [_table(fixture) for fixtures in kept for fixture in fixtures if fixture.is_game]
    # If nobody asked for this many rounds, the stage ends early rather than repeat a partner.
    may_repeat = bool(draw.stage.plan.rounds)
    steps = sum(len(each) ** 2 + 4 * len(fixed) for each in free if each)
    added = search(steps, fill_rounds, free, fixed, may_repeat)
    for number, fixtures in enumerate(kept, 1):
        if number in closed:
            yield from fixtures
        else:
            tables = added[number - 1] if number <= len(added) else []
            yield from _round(draw, number, fixtures, tables)


def _round(draw: StageDraw, number: int, kept: list[Fixture], tables: Round) -> list[Fixture]:
    """Return a round's games, and one bye for all who sit it out."""
    games = kept + [draw.pairing(number, *table) for table in tables]
    idle = _idle(draw, number, games) if games else []
    return [*games, draw.pairing(number, idle)] if idle else games


def _idle(draw: StageDraw, number: int, games: Sequence[Fixture]) -> list[str]:
    busy = {player for game in games for player in game.entrants}
    return [player for player in draw.active_in(number) if player not in busy]


def _have_all_started(fixtures: Sequence[Fixture]) -> bool:
    games = [fixture for fixture in fixtures if fixture.is_game]
    return bool(games) and all(game.has_started for game in games)


def _table(fixture: Fixture) -> TwoPairs:
    a, b, c, d = fixture.entrants
    return (a, b), (c, d)


def _repeats_a_partner(tables: Round, fixed: list[TwoPairs]) -> bool:
    new, old = (count_pairs(pair for table in each for pair in table) for each in (tables, fixed))
    return bool(new & old)
