"""Making, correcting and withdrawing rulings."""

from msgspec.structs import astuple, replace

from scorekeeper.game.changes import Change
from scorekeeper.game.ledger import Game
from scorekeeper.game.slots import Slot, check_not_abandoned, recorded_slot, slot_for
from scorekeeper.game.text import read_note
from scorekeeper.rules.hand import Hand, Ruling
from scorekeeper.rules.refusal import Path, Refusal
from scorekeeper.rules.rulings import check_may_stop_play, check_ruling, describe, with_side
from scorekeeper.rules.table import Table
from scorekeeper.rules.words import printable

MOST_RULINGS = 20


def make_ruling(
    game: Game, number: int, k: int, ruling: Ruling, stands: bool = False
) -> Change | None:
    slot = slot_for(game, number, stands=stands)
    ruling, count = _read(slot.table, ruling), len(slot.hand.rulings)
    if k <= count:
        stored = _find(slot, k)
        pairs = zip(astuple(ruling), astuple(stored), strict=True)
        if all(said is None or said is False or said == was for said, was in pairs):
            return None
        was = describe(slot.table, stored)
        raise slot.conflict(f'Ruling {k} of hand {number} is already "{was}".')
    if k > count + 1:
        detail = f"The next ruling of hand {number} is {count + 1}, not {printable(k)}."
        raise Refusal("out_of_sequence", detail)
    if not stands:
        check_not_abandoned(game)
    _check_count(k)
    return _placed(slot, "ruling_made", k, _checked(slot, ruling))


def correct_ruling(game: Game, number: int, k: int, ruling: Ruling) -> Change | None:
    slot = recorded_slot(game, number)
    ruling = _read(slot.table, ruling)
    if ruling == _find(slot, k):
        return None
    return _placed(slot, "ruling_corrected", k, _checked(slot, ruling))


def withdraw_ruling(game: Game, number: int, k: int) -> Change | None:
    slot = recorded_slot(game, number)
    stored = _find(slot, k)
    if stored.withdrawn:
        return None
    return _placed(slot, "ruling_withdrawn", k, replace(stored, withdrawn=True))


def with_ruling(table: Table, hand: Hand, given: Ruling) -> Hand:
    """Adds a ruling, perhaps a withdrawn one, to a hand of a game that is being created."""
    _check_count(len(hand.rulings) + 1, ())
    ruling = replace(_read(table, given), withdrawn=given.withdrawn)
    check_ruling(table, ruling)
    if ruling.ends_hand and not (ruling.withdrawn or hand.deleted):
        check_may_stop_play(table.rules, ruling)
        if hand.has_tricks:
            detail = "A ruling that stops play leaves the hand without tricks."
            raise Refusal("invalid_ruling", detail, ("ends_hand",))
    return replace(hand, rulings=(*hand.rulings, ruling))


def _check_count(rulings: int, *at: Path) -> None:
    if rulings > MOST_RULINGS:
        raise Refusal("limit_reached", f"A hand can have at most {MOST_RULINGS} rulings.", *at)


def _read(table: Table, ruling: Ruling) -> Ruling:
    note = read_note(ruling.note or "", ("note",)) or None
    return with_side(table, replace(ruling, note=note, withdrawn=False))


def _find(slot: Slot, k: int) -> Ruling:
    if not 1 <= k <= len(slot.hand.rulings):
        raise Refusal("not_found", f"Hand {slot.hand.number} has no ruling {printable(k)}.")
    return slot.hand.rulings[k - 1]


def _checked(slot: Slot, ruling: Ruling) -> Ruling:
    hand = slot.hand
    if hand.deleted:
        raise slot.conflict(
            f"Hand {hand.number} was struck out, so a ruling there would not count."
        )
    if ruling.ends_hand and hand.has_tricks:
        raise slot.conflict(f"Hand {hand.number} was played out, so a ruling cannot stop it.")
    check_ruling(slot.table, ruling)
    check_may_stop_play(slot.table.rules, ruling)
    return ruling


def _placed(slot: Slot, kind: str, k: int, ruling: Ruling) -> Change:
    rulings = (*slot.hand.rulings[: k - 1], ruling, *slot.hand.rulings[k:])
    return slot.change(kind, replace(slot.hand, rulings=rulings), ruling=k)
