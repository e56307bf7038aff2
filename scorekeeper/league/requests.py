"""A game as it is sent to a league: the right types, but otherwise unchecked."""

from collections.abc import Sequence
from datetime import datetime

from msgspec import Struct

from scorekeeper.common.ids import PlayerId, TeamId
from scorekeeper.game.requests import NewGame


class SeatRequest(Struct, frozen=True):
    position: int | None = None
    name: str | None = None
    player_id: PlayerId | None = None


class SideRequest(Struct, frozen=True):
    position: int | None = None
    team_id: TeamId | None = None
    team_name: str | None = None  # found, or else created
    name: str | None = None  # a team only if one has that name, or the side has no players
    player_ids: Sequence[PlayerId] = ()
    player_names: Sequence[str] = ()
    final_total: int | None = None
    forfeit: bool | None = None


class LeagueGameRequest(Struct, frozen=True):
    """With `game`, one to be scored hand by hand; without, a final score alone."""

    players: Sequence[SeatRequest] = ()
    sides: Sequence[SideRequest] = ()
    winner: int | None = None
    played_at: datetime | None = None
    note: str | None = None
    variant: str | None = None
    game: NewGame | None = None
    preset: str | None = None  # in place of the league's own preset and rules
    teams_alone: bool = False  # if some team's players are not known, play without them


class TeamLine(Struct, frozen=True):
    """A team on an imported roster."""

    name: str
    players: tuple[str, ...] = ()
    code: str = ""  # a short name by which results may refer to it


class ImportedGame(Struct, frozen=True):
    """An imported game. One whose fingerprint or id the league already has is skipped."""

    fingerprint: str  # up to a colon, it stands for the day and the sides alone
    request: LeagueGameRequest
    game_id: str = ""  # as an export gave it
    totals: tuple[tuple[str, int | None], ...] = ()  # of an exported game, with its sides' names
    older_fingerprints: tuple[str, ...] = ()  # as an earlier release may have read its row
    has_lasting_id: bool = False  # its row has an id, not only a number that files may reuse
