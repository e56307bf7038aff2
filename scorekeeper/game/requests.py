"""What people send about a game: of the right types, but otherwise unchecked.

A field is None if the request left it out.
"""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from msgspec import Struct

from scorekeeper.rules.hand import Ruling, Substitution


class SeatReport(Struct, frozen=True):
    """A bid and tricks, for a seat or for a side."""

    position: int | None = None
    kind: str | None = None
    bid: int | None = None
    tricks: int | None = None


class Report(Struct, frozen=True):
    seats: Sequence[SeatReport] = ()
    sides: Sequence[SeatReport] = ()
    dealer: int | None = None
    played_after: int | None = None
    stands: bool = False
    # Set only on a hand that was copied from one of our answers.
    status: str | None = None


class PlayedHand(Report, frozen=True):
    rulings: Sequence[Ruling] = ()
    substitutions: Sequence[Substitution] = ()


class PlayerDetails(Struct, frozen=True):
    position: int | None = None
    name: str | None = None


class SideDetails(Struct, frozen=True):
    position: int | None = None
    name: str | None = None
    starting_total: int | None = None
    starting_bags: int | None = None


class Details(Struct, frozen=True):
    players: Sequence[PlayerDetails] = ()
    sides: Sequence[SideDetails] = ()
    rules: Mapping[str, Any] = {}
    played_at: datetime | None = None


class Amendment(Details, frozen=True):
    status: str | None = None
    # These cannot change, and may only be repeated.
    variant: str | None = None
    preset: str | None = None
    first_dealer: int | None = None
    best_of: int | None = None


class NewGame(Details, frozen=True):
    variant: str | None = None
    preset: str = "standard"
    first_dealer: int | None = None
    hands: Sequence[PlayedHand] = ()
    best_of: int | None = None


class RematchPlayer(PlayerDetails, frozen=True):
    from_seat: int | None = None


class RematchRequest(Struct, frozen=True):
    carry_links: bool = False
    players: Sequence[RematchPlayer] | None = None
    variant: str | None = None
    rules: Mapping[str, Any] = {}
    played_at: datetime | None = None


class Sender(Struct, frozen=True):
    """A refusal may rest on other seats' cards only if the sender may see them."""

    sees_all: bool = True
    # From the scorer's offline queue: it was really played, even if the game has ended since.
    queued: bool = False


class PlayReport(Struct, frozen=True):
    seat: int
    card: str
    stands: bool = False
    swap_with: int | None = None


class CardsReport(Struct, frozen=True):
    cards: Sequence[str]
    stands: bool = False


class TrickReport(CardsReport, frozen=True):
    leader: int | None = None


class DrawReport(Struct, frozen=True):
    seat: int
    kept: str
    discarded: str | None = None
    stands: bool = False
