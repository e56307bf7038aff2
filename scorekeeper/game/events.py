"""An entry of the event log.

A change stores its effect rather than the request that caused it, so a log replays the same
whatever later releases accept. It also stores its inverse, so an undo reads one entry.
"""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.game.record import CarriedLinks, Record, Setup
from scorekeeper.rules.hand import Hand

LINKS_CARRIED = "rematch_started"  # a kind of change that undo skips


class Splice(Struct, frozen=True, array_like=True):
    """A card log's plays are cut to `keep` characters, and go on with `then`."""

    keep: int
    then: str


class Placement(Struct, frozen=True, omit_defaults=True):
    """Hand `number`, at `index` in the order of play, is now `hand`, has new `plays` or is gone."""

    number: int
    index: int = 0
    hand: Hand | None = None
    plays: Splice | None = None


class Patch(Struct, frozen=True, omit_defaults=True):
    setup: Setup | None = None
    hands: tuple[Placement, ...] = ()
    carried: CarriedLinks | None = None


class Change(Struct, frozen=True, omit_defaults=True):
    kind: str
    patch: Patch
    inverse: Patch = Patch()
    seat: int | None = None
    ruling: int | None = None
    play: int | None = None
    trick: int | None = None
    draw: int | None = None
    undoes: int | None = None
    # The version that an undo would take back, were this change not in force. 0: none.
    previous: int = 0

    def undoable_after(self, version: int) -> int:
        return self.previous if self.kind in ("created", "undone", LINKS_CARRIED) else version

    def touched_indexes(self) -> list[int]:
        """Return the places, in the order of play, where a hand came, went or changed."""
        return [p.index for p in (*self.patch.hands, *self.inverse.hands) if p.hand or p.plays]


def apply_patch(record: Record, patch: Patch) -> Record:
    """Return the record with a patch's setup and hands in place."""
    hands = list(record.hands)
    for placement in patch.hands:
        if placement.plays:
            hands[placement.index] = _with_splice(hands[placement.index], placement.plays)
            continue
        hands = [hand for hand in hands if hand.number != placement.number]
        if placement.hand:
            hands.insert(placement.index, placement.hand)
    return Record(patch.setup or record.setup, tuple(hands), patch.carried or record.carried)


def _with_splice(hand: Hand, splice: Splice) -> Hand:
    assert hand.cards, "only a refereed hand is spliced"
    plays = hand.cards.plays[: splice.keep] + splice.then
    return replace(hand, cards=replace(hand.cards, plays=plays))


def as_splice(change: Change) -> Change:
    """Shrink a change that alters only a hand's plays to just those. Most events are one card."""
    (now,), (was,) = change.patch.hands, change.inverse.hands
    if not (now.hand and now.hand.cards and was.hand and was.hand.cards):
        return change
    old, new = was.hand.cards.plays, now.hand.cards.plays
    keep = min(len(old), len(new)) if old.startswith(new) or new.startswith(old) else 0
    if _with_splice(was.hand, Splice(keep, new[keep:])) != now.hand:
        return change
    patch, inverse = (
        Patch(hands=(Placement(now.number, now.index, plays=Splice(keep, plays[keep:])),))
        for plays in (new, old)
    )
    return replace(change, patch=patch, inverse=inverse)


def new_creation(record: Record) -> Change:
    hands = tuple(Placement(hand.number, index, hand) for index, hand in enumerate(record.hands))
    return Change("created", Patch(record.setup, hands))


def new_undo(version: int, change: Change) -> Change:
    return Change("undone", change.inverse, change.patch, undoes=version, previous=change.previous)


def replay(log: Iterable[Change]) -> tuple[Record, int, int]:
    """Return the record that a whole log leaves, its version, and the version to undo next."""
    changes = iter(log)
    first = next(changes).patch
    assert first.setup, "a log starts with the game's creation"
    record, version, undoable = apply_patch(Record(first.setup), first), 1, 0
    for version, change in enumerate(changes, 2):
        record, undoable = apply_patch(record, change.patch), change.undoable_after(version)
    return record, version, undoable
