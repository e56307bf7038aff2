"""Making, correcting and withdrawing rulings."""

from msgspec.structs import astuple, replace

from scorekeeper.game.changes import Change
from scorekeeper.game.ledger import Game
from scorekeeper.game.slots import Slot, check_not_abandoned, recorded_slot, slot_for
from scorekeeper.game.text import read_note
from scorekeeper.rules.hand import Ruling
from scorekeeper.rules.refusal import Refusal
from scorekeeper.rules.rulings import check_ruling, describe, with_side
from scorekeeper.rules.words import printable

MOST_RULINGS = 20


def make_ruling(game: Game, number: int, k: int, ruling: Ruling) -> Change | None:
    slot = slot_for(game, number)
    ruling, count = _read(slot, ruling), len(slot.hand.rulings)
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
    check_not_abandoned(game)
    if k > MOST_RULINGS:
        raise Refusal("limit_reached", f"A hand can have at most {MOST_RULINGS} rulings.")
    return _placed(slot, "ruling_made", k, _checked(slot, ruling))


def correct_ruling(game: Game, number: int, k: int, ruling: Ruling) -> Change | None:
    slot = recorded_slot(game, number)
    ruling = _read(slot, ruling)
    if ruling == _find(slot, k):
        return None
    return _placed(slot, "ruling_corrected", k, _checked(slot, ruling))


def withdraw_ruling(game: Game, number: int, k: int) -> Change | None:
    slot = recorded_slot(game, number)
    stored = _find(slot, k)
    if stored.withdrawn:
        return None
    return _placed(slot, "ruling_withdrawn", k, replace(stored, withdrawn=True))


def _read(slot: Slot, ruling: Ruling) -> Ruling:
    note = read_note(ruling.note or "", ("note",)) or None
    return with_side(slot.table, replace(ruling, note=note, withdrawn=False))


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
    return ruling


def _placed(slot: Slot, kind: str, k: int, ruling: Ruling) -> Change:
    rulings = (*slot.hand.rulings[: k - 1], ruling, *slot.hand.rulings[k:])
    return slot.change(kind, replace(slot.hand, rulings=rulings), ruling=k)
