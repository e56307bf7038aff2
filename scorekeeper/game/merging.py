"""Compares a report with the record, field by field."""

from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace

from scorekeeper.game.slots import Slot
from scorekeeper.rules.hand import Hand

T = TypeVar("T")


def merged(slot: Slot, said: Hand) -> Hand:
    """The stored hand with its gaps filled from what was said, unless the two contradict."""
    stored, table = slot.hand, slot.table
    if said.dealer != stored.dealer and not slot.is_new:
        raise slot.conflict(f"Hand {stored.number} was dealt by {table.name(stored.dealer)}.")
    if said.played_after != stored.played_after:
        raise slot.conflict(f"Hand {stored.number} is recorded at another place in the game.")

    def merge(
        old: tuple[T | None, ...], new: tuple[T | None, ...], who: Callable[[int], str], did: str
    ) -> tuple[T | None, ...]:
        pairs = list(zip(old, new, strict=True))
        for place, (was, now) in enumerate(pairs):
            if was is not None and now is not None and was != now:
                raise slot.conflict(
                    f"Hand {stored.number} already says that {who(place)} {did} {was}."
                )
        return tuple(now if was is None else was for was, now in pairs)

    return replace(
        said,
        seat_bids=merge(stored.seat_bids, said.seat_bids, table.name, "bid"),
        side_bids=merge(stored.side_bids, said.side_bids, table.side_name, "bid"),
        seat_tricks=merge(stored.seat_tricks, said.seat_tricks, table.name, "took"),
        side_tricks=merge(stored.side_tricks, said.side_tricks, table.side_name, "took"),
    )
