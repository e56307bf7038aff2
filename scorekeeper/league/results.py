"""What a game came to, as far as a league cares. Stored: never rename or remove a field."""

from collections.abc import Collection, Sequence
from datetime import datetime

from msgspec import Struct, field
from msgspec.structs import replace

from scorekeeper.common.ids import FixtureId, GameId, PlayerId, TeamId
from scorekeeper.common.sharing import Sharing
from scorekeeper.game.game import FINISHED

PLAYED, FORFEIT, BYE = KINDS = ("played", "forfeit", "bye")
TEAM, PLAYER = UNITS = ("team", "player")
DELETED = "deleted"
DECLARED = "declared"  # how a game ended, if only its winner is known
PAIR_JOINER = "+"


def players_in(key: str) -> tuple[PlayerId, ...]:
    """Return the players in the key of partners who have no team."""
    return tuple(map(PlayerId, key.split(PAIR_JOINER)))


class SideResult(Struct, frozen=True, omit_defaults=True, gc=False):
    team: TeamId | None = None
    # Everyone who played: first whoever had each seat longest, then the others.
    players: tuple[PlayerId, ...] = ()
    total: int | None = None
    place: int = 0  # 1 won; 0 is undecided
    forfeited: bool = False
    # Who began in its seats, where a substitute makes that differ from `players`.
    lineup: tuple[PlayerId, ...] = ()

    @property
    def starters(self) -> tuple[PlayerId, ...]:
        return self.lineup or self.players

    @property
    def regulars(self) -> tuple[PlayerId, ...]:
        return self.players[: len(self.starters)]

    @property
    def team_key(self) -> str:
        """People who play together are a team, named or not."""
        return self.team or PAIR_JOINER.join(sorted(self.starters))

    def keys(self, by: str) -> tuple[str, ...]:
        return self.players if by == PLAYER else (self.team_key,)


class SeasonRef(Struct, frozen=True, omit_defaults=True, gc=False):
    """Where in a season a game belongs."""

    season: str
    stage: str | None = None
    group: str | None = None
    fixture: FixtureId | None = None


class Result(Struct, frozen=True, omit_defaults=True, gc=False):
    id: GameId
    number: int  # in the order of entry, which settles the order of games played at one time
    played_at: datetime
    sides: tuple[SideResult, ...]
    status: str = FINISHED
    kind: str = PLAYED
    season_ref: SeasonRef | None = field(default=None, name="occasion")
    disputed: bool = False
    set_aside: bool = False

    @property
    def counts(self) -> bool:
        return self.status == FINISHED and not (self.disputed or self.set_aside)

    @property
    def order(self) -> tuple[datetime, int]:
        return self.played_at, self.number

    @property
    def winner(self) -> int | None:
        return next((at for at, side in enumerate(self.sides) if side.place == 1), None)

    def sharing_parts(self, shared: Sharing) -> "Result":
        """Return an equal result, whose parts are those that other results have too."""
        sides = [replace(s, players=shared(s.players), total=shared(s.total)) for s in self.sides]
        if ref := self.season_ref:
            ref = shared(replace(ref, season=shared(ref.season), stage=shared(ref.stage)))
        return replace(self, sides=tuple(map(shared, sides)), season_ref=ref)

    def was_played_by(self, side: SideResult) -> bool:
        """Say whether a side really played. Two sides may play a game that a third forfeited."""
        return self.kind == PLAYED and not side.forfeited

    def has_total_for(self, side: SideResult) -> bool:
        """Say whether the side's total counts in averages. A game may have only a winner."""
        return side.total is not None and self.was_played_by(side)

    def side_of(self, by: str, key: str) -> SideResult | None:
        return next((side for side in self.sides if key in side.keys(by)), None)


def places(totals: Sequence[int], winner: int | None, out: Collection[int] = ()) -> list[int]:
    """Give each side its place: the winner, the others by total, and last those put `out`."""
    merit = [(side not in out, total) for side, total in enumerate(totals)]
    others = [mark for side, mark in enumerate(merit) if side != winner]
    return [
        1 if side == winner else 2 + sum(other > mark for other in others)
        for side, mark in enumerate(merit)
    ]
