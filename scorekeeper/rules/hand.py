"""A hand as people reported it.

These structures are stored in the event log under their field names. Add a field only with a
default, and never rename one or change its default.

A game's row is rewritten for every card, so cards are kept as strings of two characters each.
Everything here but `plays` is private: it must reach no document, event or export.
"""

from msgspec import Struct

from scorekeeper.rules.variants import Variant


class CardLog(Struct, frozen=True, omit_defaults=True):
    plays: str = ""  # seat then card: "0AD12D"
    # By seat, or empty while no seat has any.
    dealt: tuple[str, ...] = ()
    passed: tuple[str, ...] = ()
    drawn: tuple[str, ...] = ()  # the card kept, then the one discarded or "--": "AS2CKH--"


PLAIN, NIL, BLIND_NIL, BLIND = KINDS = ("plain", "nil", "blind_nil", "blind")
NIL_KINDS = (NIL, BLIND_NIL)
BLIND_KINDS = (BLIND, BLIND_NIL)


class Bid(Struct, frozen=True):
    kind: str
    tricks: int

    @property
    def is_nil(self) -> bool:
        return self.kind in NIL_KINDS

    def __str__(self) -> str:
        if self.is_nil:
            return self.kind.replace("_", " ")
        return f"blind {self.tricks}" if self.kind == BLIND else str(self.tricks)


class Ruling(Struct, frozen=True, omit_defaults=True):
    kind: str
    side: int | None = None
    seat: int | None = None
    tricks: int | None = None
    points: int | None = None
    ends_hand: bool = False
    note: str | None = None
    withdrawn: bool = False
    # Of a renege ruling: what the cards proved, and at which play.
    offence: str | None = None
    play: int | None = None
    # Of a bonus ruling: which of the table's bonuses, and how it went.
    name: str | None = None
    made: bool | None = None


class Substitution(Struct, frozen=True):
    seat: int
    name: str


Bids = tuple[Bid | None, ...]
Counts = tuple[int | None, ...]


class Hand(Struct, frozen=True, omit_defaults=True):
    """A side's bid and tricks are filled in wherever its seats imply them."""

    number: int
    dealer: int
    seat_bids: Bids
    side_bids: Bids
    seat_tricks: Counts
    side_tricks: Counts
    rulings: tuple[Ruling, ...] = ()
    substitutions: tuple[Substitution, ...] = ()
    played_after: int | None = None
    deleted: bool = False
    cards: CardLog | None = None  # of a refereed hand

    @property
    def has_bids(self) -> bool:
        return any(self.seat_bids) or any(self.side_bids)

    @property
    def has_tricks(self) -> bool:
        counts = self.seat_tricks + self.side_tricks
        return counts.count(None) < len(counts)

    def bids_of(self, seats: tuple[int, ...]) -> Bids:
        return tuple(map(self.seat_bids.__getitem__, seats))

    def nils_among(self, seats: tuple[int, ...]) -> dict[int, Bid]:
        return {seat: bid for seat in seats if (bid := self.seat_bids[seat]) and bid.is_nil}


def blank_hand(variant: Variant, number: int, dealer: int) -> Hand:
    seats, sides = (None,) * variant.seats, (None,) * len(variant.sides)
    return Hand(number, dealer, seats, sides, seats, sides)
