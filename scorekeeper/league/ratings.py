"""Skill ratings by openskill's Plackett-Luce model, from finishing places alone."""

from array import array
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import compress, count
from operator import ne
from typing import TYPE_CHECKING, NamedTuple

from scorekeeper.common.pacing import paced
from scorekeeper.league.results import PLAYER, Result

if TYPE_CHECKING:
    from openskill.models import PlackettLuce

# A rating is a skill that its holder very probably has: this many deviations below the estimate.
DEVIATIONS = 3


class Rating(NamedTuple):
    mu: float
    sigma: float

    @property
    def rating(self) -> float:
        return self.mu - DEVIATIONS * self.sigma


class Step(NamedTuple):
    result: Result
    rating: Rating  # after that game


FIRST_RATING = Rating(25.0, 25.0 / 3)


@cache
def _model() -> "PlackettLuce":
    from openskill.models import PlackettLuce

    return PlackettLuce(*FIRST_RATING)


class Ratings:
    def __init__(self, by: str) -> None:
        self.by = by
        self._log: list[Result] = []  # rated or not
        self._games: dict[str, list[Result]] = {}
        # Mu and sigma after each game, packed: a league's history has hundreds of thousands.
        self._trails: dict[str, array[float]] = {}

    def follow(self, results: Sequence[Result]) -> None:
        """Catch up with `results`, which are all that count, replaying from the first change."""
        changes = compress(count(), map(ne, self._log, results))
        kept = next(changes, min(len(self._log), len(results)))
        for _ in paced(range(kept, len(self._log))):
            self._take_back()
        for result in paced(results[kept:]):
            self._add(result)

    def rated(self) -> list[str]:
        return list(self._games)

    def of(self, key: str) -> Rating:
        trail = self._trails.get(key)
        return Rating(trail[-2], trail[-1]) if trail else FIRST_RATING

    def games(self, key: str) -> int:
        return len(self._games.get(key, ()))

    def history(self, key: str) -> Iterator[Step]:
        trail = self._trails.get(key, array("d"))
        ratings = map(Rating, trail[::2], trail[1::2])
        return map(Step, self._games.get(key, ()), ratings)

    def _add(self, result: Result) -> None:
        if sides := self._rated_sides(result):
            model = _model()
            before = [[model.rating(*self.of(key)) for key in keys] for keys, _ in sides]
            after = model.rate(before, ranks=[float(place) for _, place in sides])
            for (keys, _), ratings in zip(sides, after, strict=True):
                for key, rating in zip(keys, ratings, strict=True):
                    self._games.setdefault(key, []).append(result)
                    self._trails.setdefault(key, array("d")).extend((rating.mu, rating.sigma))
        self._log.append(result)

    def _take_back(self) -> None:
        for keys, _ in self._rated_sides(self._log.pop()):
            for key in keys:
                del self._games[key][-1], self._trails[key][-2:]
                if not self._games[key]:
                    del self._games[key], self._trails[key]

    def _rated_sides(self, result: Result) -> list[tuple[tuple[str, ...], int]]:
        """Return who is rated on each side, and that side's place."""
        sides: list[tuple[tuple[str, ...], int]] = [
            (side.regulars if self.by == PLAYER else (side.team_key,), side.place)
            for side in result.sides
            if result.was_played_by(side)
        ]
        # Skills are summed over a side, so sides of unequal or unknown size cannot be compared.
        sizes = {len(keys) for keys, _ in sides}
        return sides if len(sizes) == 1 and 0 not in sizes else []
