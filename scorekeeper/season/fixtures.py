"""One meeting at one table. Stored: never rename or remove a field."""

from datetime import datetime

from msgspec import Struct

from scorekeeper.common.ids import GameId, PlayerId
from scorekeeper.game.game import ABANDONED, FINISHED, IN_PROGRESS
from scorekeeper.season.formats.brackets import Source

WAITING, SCHEDULED, DISPUTED = "waiting", "scheduled", "disputed"
BYE, WALKOVER, CANCELLED = "bye", "walkover", "cancelled"
OVER = (FINISHED, BYE, WALKOVER, CANCELLED)
STATUSES = (WAITING, SCHEDULED, IN_PROGRESS, ABANDONED, DISPUTED, *OVER)

CLASHES = OTHER_SIDES, UNDECIDED, RECORDS, NOT_ENTERED, NOT_NEEDED = (
    "other_sides",
    "undecided",
    "records_changed",
    "not_entered",
    "not_needed",
)

Entrants = tuple[str, ...]  # a team, a player, two partners, or those who sit out


class FixtureSide(Struct, frozen=True, omit_defaults=True):
    entrants: Entrants = ()  # none: not known yet
    lineup: tuple[PlayerId, ...] = ()  # who really plays, where a table or the admin has said
    withdrawn: bool = False
    wins: int = 0  # Swiss: its record when it was paired
    # In a knockout: where it comes from, and where it came from before any byes.
    source: Source | None = None
    origin: Source | None = None
    vacant: bool = False  # nobody will come
    last_known: Entrants = ()


class FixtureGame(Struct, frozen=True, omit_defaults=True):
    """A copy of what the fixture's game has come to."""

    game_id: GameId
    played_at: datetime
    status: str
    source: str
    totals: tuple[int | None, ...] = ()
    winner: int | None = None
    forfeited: tuple[int, ...] = ()
    kind: str = "played"
    ending: str | None = None


class Dispute(Struct, frozen=True, omit_defaults=True):
    reason: str
    side: int | None = None


class Clash(Struct, frozen=True, omit_defaults=True):
    """How a fixture that has started differs from what would be drawn now."""

    reason: str
    entrants: tuple[str, ...] = ()
    wins: tuple[int, ...] = ()


class Fixture(Struct, frozen=True, omit_defaults=True):
    number: int
    stage: int
    round: int
    sides: tuple[FixtureSide, ...]
    group: int | None = None
    match: str = ""
    bracket: str = ""
    title: str = ""
    table: int | None = None
    starts_at: datetime | None = None  # only where it differs from its round's
    version: int = 1
    generation: int = 0  # of its token
    pinned: bool = False
    cancelled: bool = False
    play: FixtureGame | None = None
    set_aside: tuple[GameId, ...] = ()  # games that were once its own
    of_other_sides: tuple[GameId, ...] = ()  # those of them that an earlier pairing played
    dispute: Dispute | None = None
    ruled: bool = False  # the admin has settled its result
    clash: Clash | None = None
    accepted: Clash | None = None

    @property
    def present(self) -> tuple[FixtureSide, ...]:
        return tuple(side for side in self.sides if not side.vacant)

    @property
    def entrants(self) -> tuple[str, ...]:
        return tuple(entrant for side in self.sides for entrant in side.entrants)

    @property
    def games(self) -> tuple[GameId, ...]:
        return (*self.set_aside, self.play.game_id) if self.play else self.set_aside

    @property
    def is_game(self) -> bool:
        return len(self.present) == 2

    @property
    def status(self) -> str:
        if self.play:
            return DISPUTED if self.dispute else self.play.status
        present = self.present
        if self.cancelled or not present:
            return CANCELLED
        if not all(side.entrants for side in present):
            return WAITING
        if len(present) == 1:
            return BYE
        return WALKOVER if any(side.withdrawn for side in present) else SCHEDULED

    @property
    def is_over(self) -> bool:
        return self.status in OVER

    @property
    def winner(self) -> int | None:
        """The side that goes through. After a double forfeit there is none."""
        if self.status == FINISHED and self.play:
            return self.play.winner
        if self.status not in (BYE, WALKOVER):
            return None
        here = (at for at, side in enumerate(self.sides) if not (side.vacant or side.withdrawn))
        return next(here, None)

    @property
    def open_clash(self) -> Clash | None:
        return self.clash if self.clash != self.accepted else None
