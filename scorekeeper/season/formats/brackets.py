"""The shape of a knockout: each match, and where its two sides come from."""

from typing import NamedTuple

from msgspec import Struct

WINNERS, LOSERS, FINAL, THIRD_PLACE = "winners", "losers", "final", "third_place"
GRAND_FINAL, DECIDER = "F1", "F2"


class Source(Struct, frozen=True, array_like=True):
    """An output of a match (0 its winner, 1 its loser) or, with no match, a seed counted from 0."""

    match: str
    output: int


class Match(NamedTuple):
    key: str
    round: int
    bracket: str
    title: str
    sources: tuple[Source, Source]


def bracket_size(entrants: int) -> int:
    return max(2, 1 << (entrants - 1).bit_length())


def bracket_lines(entrants: int) -> list[int]:
    """List the seeds, counted from 0, from the top of a bracket to its foot."""
    order = [0]
    while len(order) < entrants:
        order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
    return order


def single_elimination(entrants: int, third_place: bool = False) -> list[Match]:
    *earlier, final = (match for matches in _winners(entrants, "") for match in matches)
    if third_place and entrants >= 4:
        sources = (_loser(earlier[-2]), _loser(earlier[-1]))
        return [*earlier, final, Match("T", final.round, THIRD_PLACE, "Third place", sources)]
    return [*earlier, final]


def double_elimination(entrants: int, single_final: bool = False) -> list[Match]:
    """List the matches. The decider is played only if the final is its loser's first defeat."""
    winners = _winners(entrants, "Winners' ")
    matches = [match for matches in winners for match in matches]
    alive, depth = [_loser(match) for match in winners[0]], 0
    for number, dropping in enumerate(winners[1:]):
        halved = _losers_round(depth + 1, alive[::2], alive[1::2], False)
        dropped = _crossed([_loser(match) for match in dropping], number)
        last = len(dropping) == 1
        joined = _losers_round(depth + 2, dropped, [_winner(match) for match in halved], last)
        matches += halved + joined
        alive, depth = [_winner(match) for match in joined], depth + 2
    final = Match(GRAND_FINAL, depth + 2, FINAL, "Grand final", (_winner(winners[-1][0]), alive[0]))
    decider = Match(DECIDER, depth + 3, FINAL, "Deciding game", (_loser(final), _winner(final)))
    finals = [final] if single_final else [final, decider]
    return sorted([*matches, *finals], key=lambda match: match.round)


def _winners(entrants: int, prefix: str) -> list[list[Match]]:
    """List the winners' bracket by rounds. The best seeds meet nobody, and so have the byes."""
    alive = [Source("", seed) for seed in bracket_lines(entrants)]
    rounds: list[list[Match]] = []
    while len(alive) > 1:
        number = len(rounds) + 1
        names = {2: "final", 4: "semi-final", 8: "quarter-final"}
        title = (prefix + names.get(len(alive), f"round of {len(alive)}")).capitalize()
        pairs = enumerate(zip(alive[::2], alive[1::2], strict=True))
        rounds.append([Match(f"W{number}.{at}", number, WINNERS, title, two) for at, two in pairs])
        alive = [_winner(match) for match in rounds[-1]]
    return rounds


def _losers_round(depth: int, first: list[Source], second: list[Source], last: bool) -> list[Match]:
    title = "Losers' final" if last else f"Losers' round {depth}"
    pairs = enumerate(zip(first, second, strict=True))
    return [Match(f"L{depth}.{at}", depth + 1, LOSERS, title, two) for at, two in pairs]


def _crossed(dropped: list[Source], number: int) -> list[Source]:
    """Reorder losers to drop into the far half, which puts off meeting the same side again."""
    half = len(dropped) // 2
    return dropped[half:] + dropped[:half] if number % 2 else dropped[::-1]


def _winner(match: Match) -> Source:
    return Source(match.key, 0)


def _loser(match: Match) -> Source:
    return Source(match.key, 1)
