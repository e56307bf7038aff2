"""Who leads in each statistic over some of a league's games."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations
from math import ceil
from typing import NamedTuple

from scorekeeper.common.ids import GameId
from scorekeeper.common.json import Json, without_none
from scorekeeper.common.pacing import paced
from scorekeeper.common.words import count
from scorekeeper.league.hand_stats import HandStats
from scorekeeper.league.league_game import GameStats
from scorekeeper.league.results import PAIR_JOINER, PLAYER, Result
from scorekeeper.league.roster import Roster

TOP, MAX_ROWS = 3, 50
# A rate needs a third of the games of whoever has most, but never more than this.
MAX_GAMES_NEEDED = 10


@dataclass(slots=True)
class _Sums:
    """Of one player, team or pair of partners."""

    games: int = 0
    wins: int = 0
    streak: int = 0
    longest_streak: int = 0
    # The rest is known only of games that were scored hand by hand.
    scored_games: int = 0
    hands: int = 0
    contracts: int = 0
    sets: int = 0
    bags: int = 0
    nils_made: int = 0
    nils_failed: int = 0
    comeback: int = 0
    comeback_game: GameId | None = None

    def add_game(self, is_win: bool) -> None:
        self.games += 1
        self.wins += is_win
        self.streak = self.streak + 1 if is_win else 0
        self.longest_streak = max(self.longest_streak, self.streak)

    def add_hands(self, stats: HandStats) -> None:
        self.hands += stats.hands
        self.contracts += stats.contracts
        self.sets += stats.sets
        self.bags += stats.bags
        self.nils_made += stats.nils_made + stats.blind_nils_made
        self.nils_failed += stats.nils_failed + stats.blind_nils_failed


class Statistic(NamedTuple):
    title: str
    value: Callable[[_Sums], float | None]  # None: no claim to lead
    describe: Callable[[_Sums], str]
    needs_hands: bool = False
    is_rate: bool = False
    lowest_leads: bool = False

    def games(self, sums: _Sums) -> int:
        return sums.scored_games if self.needs_hands else sums.games


def _share(made: int, tried: int, noun: str) -> str:
    return f"{made / tried:.0%}, {made} of {count(tried, noun)}"


BEST_PARTNERS, BIGGEST_COMEBACK = "best_partners", "biggest_comeback"
STATISTICS = {
    "wins": Statistic(
        "Most wins", lambda s: s.wins or None, lambda s: f"{s.wins} of {count(s.games, 'game')}"
    ),
    "nils_made": Statistic(
        "Nils made",
        lambda s: s.nils_made or None,
        lambda s: f"{s.nils_made} of {s.nils_made + s.nils_failed} bid",
        needs_hands=True,
    ),
    "contracts_made": Statistic(
        "Contracts made",
        lambda s: (s.contracts - s.sets) / s.contracts if s.contracts > s.sets else None,
        lambda s: _share(s.contracts - s.sets, s.contracts, "contract"),
        needs_hands=True,
        is_rate=True,
    ),
    "fewest_bags": Statistic(
        "Fewest bags",
        lambda s: s.bags / s.hands if s.hands else None,
        lambda s: f"{s.bags / s.hands:.2f} a hand, {s.bags} in {count(s.hands, 'hand')}",
        needs_hands=True,
        is_rate=True,
        lowest_leads=True,
    ),
    "longest_streak": Statistic(
        "Longest streak",
        lambda s: s.longest_streak if s.longest_streak > 1 else None,
        lambda s: f"{s.longest_streak} wins in a row",
    ),
    BIGGEST_COMEBACK: Statistic(
        "Biggest comeback",
        lambda s: s.comeback or None,
        lambda s: f"won from {s.comeback} behind",
        needs_hands=True,
    ),
    BEST_PARTNERS: Statistic(
        "Best partners",
        lambda s: s.wins / s.games if s.wins else None,
        lambda s: f"won {_share(s.wins, s.games, 'game')}",
        is_rate=True,
    ),
}


class Leaders:
    """Sums games, and then ranks those who played them. A forfeit is nobody's feat or failure."""

    def __init__(self, roster: Roster, by: str) -> None:
        self.roster, self.by, self.games = roster, by, 0
        self._members: defaultdict[str, _Sums] = defaultdict(_Sums)
        self._pairs: defaultdict[str, _Sums] = defaultdict(_Sums)

    def add(self, result: Result, stats: GameStats | None) -> None:
        """Take in the next result in the order of play. It is resolved, and it counts."""
        self.games += any(map(result.was_played_by, result.sides))
        for at, side in enumerate(result.sides):
            if not result.was_played_by(side):
                continue
            is_win = side.place == 1
            for pair in combinations(sorted(side.regulars), 2):
                self._pairs[PAIR_JOINER.join(pair)].add_game(is_win)
            for key in side.keys(self.by):
                sums = self._members[key]
                sums.add_game(is_win)
                if stats and (own := self._stats_of(key, at, stats)):
                    sums.scored_games += 1
                    for each in own:
                        sums.add_hands(each)
                    if is_win and stats.comeback > sums.comeback:
                        sums.comeback, sums.comeback_game = stats.comeback, result.id

    def _stats_of(self, key: str, side: int, stats: GameStats) -> list[HandStats]:
        if self.by != PLAYER:
            return [stats.sides[side]]
        # A game may be newer than the roster, and name a player whom that lacks.
        players = self.roster.players
        return [
            own
            for player, own in stats.players.items()
            if player in players.all and players.survivor(player).id == key
        ]

    def view(self, top: int = TOP, min_games: int | None = None) -> list[Json]:
        """List each statistic with its `top` places. `min_games` replaces the usual least."""
        return [self._ranking(name, top, min_games) for name in STATISTICS]

    def _ranking(self, name: str, top: int, min_games: int | None) -> Json:
        statistic = STATISTICS[name]
        everyone = self._pairs if name == BEST_PARTNERS else self._members
        most = max(map(statistic.games, everyone.values()), default=1)
        usual = min(ceil(most / 3), MAX_GAMES_NEEDED) if statistic.is_rate else 1
        least = min_games or max(usual, 1)
        values = {
            key: value
            for key, sums in paced(everyone.items())
            if statistic.games(sums) >= least and (value := statistic.value(sums)) is not None
        }
        placed = list(_places(values, top, statistic.lowest_leads))
        placed.sort(key=lambda p: (p[0], -everyone[p[1]].games, self._name_order(p[1])))
        rows = [
            without_none(
                rank=rank,
                **self.roster.label(key),
                value=round(values[key], 3),
                text=statistic.describe(everyone[key]),
                games=statistic.games(everyone[key]),
                game_id=everyone[key].comeback_game if name == BIGGEST_COMEBACK else None,
            )
            for rank, key in placed[:MAX_ROWS]
        ]
        about = {"statistic": name, "title": statistic.title, "min_games": least}
        return about | {"rows": rows, "left_out": len(placed) - len(rows)}

    def _name_order(self, key: str) -> str:
        return self.roster.name_of(key).casefold()


def _places(values: dict[str, float], top: int, lowest_leads: bool) -> Iterator[tuple[int, str]]:
    """Yield the rank and key of those in the `top` places. Equal values share a rank."""
    ranks: dict[float, int] = {}
    in_order: Iterable[str] = sorted(values, key=values.__getitem__, reverse=not lowest_leads)
    for position, key in enumerate(in_order, 1):
        if (rank := ranks.setdefault(values[key], position)) > top:
            return
        yield rank, key
