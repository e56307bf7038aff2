"""Skill ratings by openskill's Plackett-Luce model, from finishing places alone."""

from array import array
from collections.abc import Iterator
from functools import cache
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from scorekeeper.league.results import PLAYED, PLAYER, Result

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
    """Results must be added in the order of play."""

    def __init__(self, by: str) -> None:
        self.by = by
        self._log: list[Result] = []
        self._games: dict[str, list[Result]] = {}
        # Mu and sigma after each game, packed: a league's history has hundreds of thousands.
        self._trails: dict[str, array[float]] = {}

    def add(self, result: Result) -> None:
        if not result.counts or result.kind != PLAYED:
            return
        sides = self._sides(result)
        # Skills are summed over a side, so sides of unequal or unknown size cannot be compared.
        if not all(sides) or len(set(map(len, sides))) > 1:
            return
        model = _model()
        self._log.append(result)
        before = [[model.rating(*self.of(key)) for key in side] for side in sides]
        after = model.rate(before, ranks=[float(side.place) for side in result.sides])
        for side, ratings in zip(sides, after, strict=True):
            for key, rating in zip(side, ratings, strict=True):
                self._games.setdefault(key, []).append(result)
                self._trails.setdefault(key, array("d")).extend((rating.mu, rating.sigma))

    @property
    def latest(self) -> Result | None:
        return self._log[-1] if self._log else None

    def rewind(self, result: Result) -> None:
        """Forgets every game from this one's place in the order of play on."""
        while self._log and self._log[-1].order >= result.order:
            for key in chain.from_iterable(self._sides(self._log.pop())):
                del self._games[key][-1], self._trails[key][-2:]
                if not self._games[key]:
                    del self._games[key], self._trails[key]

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

    def _sides(self, result: Result) -> list[tuple[str, ...]]:
        return [side.regulars if self.by == PLAYER else (side.team_key,) for side in result.sides]
