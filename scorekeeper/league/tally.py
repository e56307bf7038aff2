"""Sums over results. They do not depend on order, so one result can be put in or taken out."""

from collections.abc import Iterable, Set
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from scorekeeper.league.results import BYE, Result, SideResult


class Credits(Struct, frozen=True, omit_defaults=True):
    """What a game that was not played is worth."""

    forfeit_points: int = 0
    bye_points: int = 0
    bye_wins: bool = False


class MatchResult(Result, frozen=True, kw_only=True):
    """A match of several games. It counts as one win or loss, with the points of every game."""

    games: tuple[Result, ...]
    games_won: tuple[int, ...]  # by each side


class Meetings(NamedTuple):
    games: int = 0
    wins: int = 0
    losses: int = 0


# A large league has hundreds of thousands of these, with only a few different values.
_meetings = lru_cache(maxsize=4_096)(Meetings)
_NEVER_MET = Meetings()


class Account(Struct, gc=False):
    """The sums of one player or team."""

    key: str
    against: dict[str, Meetings]
    crowded: list[Result]  # its games against more than one opponent
    played: int = 0
    wins: int = 0
    losses: int = 0
    forfeit_wins: int = 0
    forfeit_losses: int = 0
    byes: int = 0
    scored: int = 0  # at the table
    credited: int = 0  # for forfeits and byes
    points_against: int = 0
    scored_games: int = 0  # those that were played, and whose totals are known
    game_difference: int = 0

    @property
    def points_for(self) -> int:
        return self.scored + self.credited

    @property
    def win_rate(self) -> float | None:
        decided = self.wins + self.losses
        return self.wins / decided if decided else None

    @property
    def average_points(self) -> float | None:
        return self.scored / self.scored_games if self.scored_games else None


class Tally:
    def __init__(
        self, by: str, credits: Credits | None = None, entrants: Iterable[str] = ()
    ) -> None:
        self.by = by
        self.credits = credits or Credits()
        self.accounts = {key: Account(key, {}, []) for key in entrants}
        self.games = 0
        self.has_matches = False
        # For a stage that finished when head to head went by wins, counted for each opponent.
        self.head_to_head_by_wins = False
        self._entrants = frozenset(self.accounts)

    def add(self, result: Result) -> None:
        self.has_matches |= isinstance(result, MatchResult)
        self._count(result, 1)

    def remove(self, result: Result) -> None:
        self._count(result, -1)

    def opponents_wins(self, account: Account) -> int:
        """Sum the wins of its opponents, each once for each meeting."""
        accounts = self.accounts
        return sum(met.games * accounts[key].wins for key, met in account.against.items())

    def record_against(self, account: Account, rivals: Set[str]) -> tuple[int, int]:
        """Return its wins and losses against these. A game counts once, however many were in it."""
        met = [account.against[key] for key in rivals & account.against.keys()]
        wins, losses = sum(each.wins for each in met), sum(each.losses for each in met)
        for result in account.crowded if len(met) > 1 and not self.head_to_head_by_wins else ():
            own = result.side_of(self.by, account.key)
            assert own
            here = Meetings()
            for other in result.sides:
                if other is not own:
                    here = _with_meeting(here, own, other, len(rivals & {*other.keys(self.by)}))
            # It won the game only if no rival was placed above it.
            wins -= here.wins - bool(here.wins and not here.losses)
            losses -= here.losses - bool(here.losses)
        return wins, losses

    def _count(self, result: Result, sign: int) -> None:
        if not result.counts:
            return
        self.games += sign * (result.kind != BYE)
        keyed = [(side, side.keys(self.by)) for side in result.sides]
        for at, (_, keys) in enumerate(keyed):
            others = keyed[:at] + keyed[at + 1 :]
            for key in keys:
                if (account := self.accounts.get(key)) is None:
                    account = self.accounts[key] = Account(key, {}, [])
                if result.kind == BYE:
                    self._count_bye(account, sign)
                else:
                    self._count_game(account, result, at, others, sign)
                if not (account.played or account.byes or key in self._entrants):
                    del self.accounts[key]

    def _count_bye(self, account: Account, sign: int) -> None:
        account.byes += sign
        account.wins += sign * self.credits.bye_wins
        account.credited += sign * self.credits.bye_points

    def _count_game(
        self,
        account: Account,
        result: Result,
        at: int,
        others: list[tuple[SideResult, tuple[str, ...]]],
        sign: int,
    ) -> None:
        side = result.sides[at]
        won, lost = (sign, 0) if side.place == 1 else (0, sign)
        account.played += sign
        account.wins += won
        account.losses += lost
        if not result.was_played_by(side):
            account.forfeit_wins += won
            account.forfeit_losses += lost
            account.credited += won * self.credits.forfeit_points
        if isinstance(result, MatchResult):
            account.game_difference += sign * (2 * result.games_won[at] - sum(result.games_won))
            for game in result.games:
                _count_points(account, game, game.sides[at], sign)
        else:
            account.game_difference += won - lost
            _count_points(account, result, side, sign)
        for other, keys in others:
            for key in keys:
                met = _with_meeting(account.against.get(key, _NEVER_MET), side, other, sign)
                account.against[key] = met
                if not met.games:
                    del account.against[key]
        if len(others) > 1 or len(others[0][1]) > 1:
            (account.crowded.append if sign > 0 else account.crowded.remove)(result)


def _count_points(account: Account, game: Result, side: SideResult, sign: int) -> None:
    if game.has_total_for(side):
        against = [o.total or 0 for o in game.sides if o is not side and not o.forfeited]
        account.scored_games += sign
        account.scored += sign * (side.total or 0)
        account.points_against += sign * max(against)


def _with_meeting(met: Meetings, side: SideResult, other: SideResult, sign: int) -> Meetings:
    games, wins, losses = met
    if side.forfeited or side.place > other.place:
        losses += sign
    elif side.place < other.place:
        wins += sign
    return _meetings(games + sign, wins, losses)
