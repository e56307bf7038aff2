"""A game as it is sent to a league: the right types, but otherwise unchecked."""

from collections.abc import Sequence
from datetime import datetime

from msgspec import Struct

from scorekeeper.game.requests import NewGame


class SeatChoice(Struct, frozen=True):
    place: int | None = None
    name: str | None = None
    player_id: str | None = None


class SideChoice(Struct, frozen=True):
    place: int | None = None
    team_id: str | None = None
    team_name: str | None = None  # found, or else created
    name: str | None = None  # a team only if one has that name, or the side has no players
    player_ids: Sequence[str] = ()
    player_names: Sequence[str] = ()
    final_total: int | None = None
    forfeit: bool | None = None


class Submission(Struct, frozen=True):
    """With `game`, one to be scored hand by hand; without, a final score alone."""

    players: Sequence[SeatChoice] = ()
    sides: Sequence[SideChoice] = ()
    winner: int | None = None
    played_at: datetime | None = None
    note: str | None = None
    variant: str | None = None
    game: NewGame | None = None
    preset: str | None = None  # in place of the league's own preset and rules


class TeamLine(Struct, frozen=True):
    """A team on an imported roster."""

    name: str
    players: tuple[str, ...] = ()


class Arrival(Struct, frozen=True):
    """An imported game. One whose fingerprint or id the league already has is skipped."""

    fingerprint: str  # up to a colon, it stands for the day and the sides alone
    submission: Submission
    game_id: str = ""  # as an export gave it
