"""Seeds a knockout so that those who shared a group meet again as late as they can."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations

from scorekeeper.season.formats.brackets import bracket_lines, bracket_size
from scorekeeper.season.formats.pairing import cheapest_pairs

GroupOf = Mapping[str, int]
# One meeting outweighs all those that could come a round later, and any moving of seeds.
_A_ROUND_SOONER, _A_MEETING = 1_000, 10**7


def rivals_apart(seeded: Sequence[str], group_of: GroupOf) -> list[str]:
    """Return the entrants in their new order of seeds.

    Only those who took the same place in their groups change seeds, unless a wider change keeps
    rivals apart for longer and takes nobody's bye away.
    """
    size = bracket_size(len(seeded))
    line_of = {seed: line for line, seed in enumerate(bracket_lines(size))}
    places = _places(seeded, group_of)
    byes = size - len(seeded)

    def early_meetings(order: Sequence[str]) -> int:
        pairs = combinations(enumerate(order), 2)
        rivals = ((a, b) for (a, one), (b, other) in pairs if group_of[one] == group_of[other])
        return sum(_weight(line_of[a], line_of[b]) for a, b in rivals)

    orders = [list(seeded), _place_by_place(seeded, group_of, places, line_of)]
    halved = _halved(seeded, group_of)
    if set(halved[:byes]) == set(seeded[:byes]):
        orders.append(halved)
    return min(orders, key=early_meetings)


def _places(seeded: Sequence[str], group_of: GroupOf) -> dict[str, int]:
    """Number each group's qualifiers from 0, best first."""
    seen: Counter[int] = Counter()
    places = {}
    for entrant in seeded:
        places[entrant] = seen[group_of[entrant]]
        seen[group_of[entrant]] += 1
    return places


def _weight(line: int, other: int) -> int:
    """Weigh two rivals' lines in a bracket: the sooner they could meet, the heavier."""
    weight: int = _A_ROUND_SOONER ** (8 - (line ^ other).bit_length())
    return weight


def _place_by_place(
    seeded: Sequence[str], group_of: GroupOf, places: Mapping[str, int], line_of: Mapping[int, int]
) -> list[str]:
    """Keep the group winners' seeds, then share out the runners-up's seeds, and so on down."""
    order = list(seeded)
    lines: dict[int, list[int]] = {group: [] for group in group_of.values()}

    def cost(a: tuple[bool, int], b: tuple[bool, int]) -> int | None:
        (a_is_seed, was), (b_is_seed, seed) = a, b
        if a_is_seed == b_is_seed:
            return None
        rivals = lines[group_of[seeded[was]]]
        return sum(_weight(line_of[seed], line) for line in rivals) * _A_MEETING + (seed - was) ** 2

    for place in range(max(places.values(), default=-1) + 1):
        seeds = [seed for seed, entrant in enumerate(seeded) if places[entrant] == place]
        both = [(is_seed, seed) for is_seed in (False, True) for seed in seeds]
        for (_, was), (_, seed) in cheapest_pairs(both, cost):
            order[seed] = seeded[was]
            lines[group_of[seeded[was]]].append(line_of[seed])
    return order


def _halved(seeded: Sequence[str], group_of: GroupOf) -> list[str]:
    """Split every group evenly between the halves of the bracket, and again within each half.

    A bracket parts seeds 1 and 2, 3 and 4, and so on. Rivals are paired off too, and parted.
    Each entrant is then tied to at most two others, so the ties form chains that can always be
    dealt to the two halves in turn.
    """
    size = len(seeded)
    if size <= 2:
        return list(seeded)
    rival: dict[int, int] = {}
    unpaired: dict[int, int] = {}
    for seed, entrant in enumerate(seeded):
        if (other := unpaired.pop(group_of[entrant], None)) is None:
            unpaired[group_of[entrant]] = seed
        else:
            rival[seed], rival[other] = other, seed
    usual = [(seed + 1) // 2 % 2 for seed in range(size)]  # 1, 4, 5, 8 against 2, 3, 6, 7
    half: dict[int, int] = {}
    # An odd last seed has no neighbour to change places with, so its half is settled first.
    for start in [size - 1] * (size % 2) + list(range(size)):
        chain = [(start, usual[start])]
        while chain:
            seed, side = chain.pop()
            if seed < size and seed not in half:
                half[seed] = side
                chain += [(seed ^ 1, 1 - side), (rival.get(seed, size), 1 - side)]
    halves = [
        iter(_halved([e for seed, e in enumerate(seeded) if half[seed] == side], group_of))
        for side in (0, 1)
    ]
    return [next(halves[side]) for side in usual]
