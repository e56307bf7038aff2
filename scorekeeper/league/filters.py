"""Which of a league's games are meant."""

from datetime import datetime

from msgspec import Struct

from scorekeeper.league.results import PLAYER, TEAM, Result


class Filter(Struct, frozen=True):
    """`since` and `until` are both included. A season works out which `games` its part has."""

    since: datetime | None = None
    until: datetime | None = None
    season: str | None = None
    stage: str | None = None
    group: str | None = None
    player: str | None = None
    team: str | None = None
    status: str | None = None
    games: frozenset[str] | None = None

    def admits(self, result: Result) -> bool:
        return (
            (self.since is None or result.played_at >= self.since)
            and (self.until is None or result.played_at <= self.until)
            and (self.games is None or result.id in self.games)
            and (self.player is None or result.side_of(PLAYER, self.player) is not None)
            and (self.team is None or result.side_of(TEAM, self.team) is not None)
            and self.status in (None, result.status)
        )


EVERY_GAME = Filter()
