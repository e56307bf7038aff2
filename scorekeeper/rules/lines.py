"""A line of the ledger. Points exist only as the sum of lines, so each one is explained."""

from msgspec import Struct

REASONS = (
    "contract_made",
    "contract_set",
    "tricks_taken",
    "nil_made",
    "nil_failed",
    "blind_nil_made",
    "blind_nil_failed",
    "double_nil_made",
    "nil_unplayed",
    "ten_bid_bonus",
    "boston",
    "bags",
    "bag_penalty",
    "ruling",
)


class Line(Struct, frozen=True, omit_defaults=True):
    reason: str
    points: int
    text: str
    seat: int | None = None
    ruling: int | None = None
