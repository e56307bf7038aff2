"""Sums over results. They do not depend on order, so one result can be put in or taken out."""

from collections.abc import Iterable

from msgspec import Struct

from scorekeeper.league.results import BYE, Result, SideResult


class Credits(Struct, frozen=True, omit_defaults=True):
    """What a game that was not played is worth."""

    forfeit_points: int = 0
    bye_points: int = 0
    bye_wins: bool = False


class Meetings(Struct, gc=False):
    games: int = 0
    wins: int = 0
    losses: int = 0


class Account(Struct, gc=False):
    key: str
    against: dict[str, Meetings]
    played: int = 0
    wins: int = 0
    losses: int = 0
    forfeit_wins: int = 0
    forfeit_losses: int = 0
    byes: int = 0
    scored: int = 0  # at the table
    credited: int = 0  # for forfeits and byes
    points_against: int = 0

    @property
    def points_for(self) -> int:
        return self.scored + self.credited

    @property
    def win_rate(self) -> float | None:
        decided = self.wins + self.losses
        return self.wins / decided if decided else None

    @property
    def average_points(self) -> float | None:
        games = self.played - self.forfeit_wins - self.forfeit_losses
        return self.scored / games if games else None


class Tally:
    def __init__(
        self, by: str, credits: Credits | None = None, entrants: Iterable[str] = ()
    ) -> None:
        self.by = by
        self.credits = credits or Credits()
        self.accounts = {key: Account(key, {}) for key in entrants}
        self.games = 0
        self._entrants = frozenset(self.accounts)

    def add(self, result: Result) -> None:
        self._count(result, 1)

    def remove(self, result: Result) -> None:
        self._count(result, -1)

    def opponents_wins(self, account: Account) -> int:
        """An opponent counts once for each meeting."""
        accounts = self.accounts
        return sum(met.games * accounts[key].wins for key, met in account.against.items())

    def _count(self, result: Result, sign: int) -> None:
        if not result.counts:
            return
        self.games += sign * (result.kind != BYE)
        keyed = [(side, side.keys(self.by)) for side in result.sides]
        for at, (side, keys) in enumerate(keyed):
            others = keyed[:at] + keyed[at + 1 :]
            for key in keys:
                account = self.accounts.get(key) or self.accounts.setdefault(key, Account(key, {}))
                if result.kind == BYE:
                    self._count_bye(account, sign)
                else:
                    self._count_game(account, result, side, others, sign)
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
        side: SideResult,
        others: list[tuple[SideResult, tuple[str, ...]]],
        sign: int,
    ) -> None:
        won, lost = (sign, 0) if side.place == 1 else (0, sign)
        account.played += sign
        account.wins += won
        account.losses += lost
        if not result.was_played_by(side):
            account.forfeit_wins += won
            account.forfeit_losses += lost
            account.credited += won * self.credits.forfeit_points
        else:
            account.scored += sign * (side.total or 0)
            against = [other.total or 0 for other, _ in others if not other.forfeited]
            account.points_against += sign * max(against)
        for other, keys in others:
            for key in keys:
                _count_meeting(account.against, key, side, other, sign)


def _count_meeting(
    against: dict[str, Meetings], key: str, side: SideResult, other: SideResult, sign: int
) -> None:
    met = against.get(key) or against.setdefault(key, Meetings())
    met.games += sign
    if side.forfeited or side.place > other.place:
        met.losses += sign
    elif side.place < other.place:
        met.wins += sign
    if not met.games:
        del against[key]
