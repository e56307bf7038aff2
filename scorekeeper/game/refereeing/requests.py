"""What people send about cards, with the right types but otherwise unchecked."""

from collections.abc import Sequence

from msgspec import Struct


class Sender(Struct, frozen=True):
    """A refusal may rest on other seats' cards only if the sender may see them."""

    sees_all: bool = True
    # From the scorer's offline queue: it was really played, even if the game has ended since.
    queued: bool = False


class PlayReport(Struct, frozen=True):
    seat: int
    card: str
    stands: bool = False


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
