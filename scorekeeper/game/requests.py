"""What people send, with the right types but otherwise unchecked. None means "not said"."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from msgspec import Struct

from scorekeeper.rules.hand import Ruling, Substitution


class Entry(Struct, frozen=True):
    """A bid and tricks, for a seat or for a side."""

    place: int | None = None
    kind: str | None = None
    bid: int | None = None
    tricks: int | None = None


class Report(Struct, frozen=True):
    seats: Sequence[Entry] = ()
    sides: Sequence[Entry] = ()
    dealer: int | None = None
    played_after: int | None = None
    stands: bool = False
    # Set only on a hand that was copied from one of our answers.
    status: str | None = None


class PlayedHand(Report, frozen=True):
    rulings: Sequence[Ruling] = ()
    substitutions: Sequence[Substitution] = ()


class PlayerDetails(Struct, frozen=True):
    place: int | None = None
    name: str | None = None


class SideDetails(Struct, frozen=True):
    place: int | None = None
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


class NewGame(Details, frozen=True):
    variant: str | None = None
    preset: str = "standard"
    first_dealer: int | None = None
    hands: Sequence[PlayedHand] = ()
