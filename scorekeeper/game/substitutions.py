"""Someone else takes a seat, from a hand on."""

from msgspec.structs import replace

from scorekeeper.game.changes import Change
from scorekeeper.game.hands import check_seat
from scorekeeper.game.ledger import Game
from scorekeeper.game.slots import Slot, check_not_abandoned, recorded_slot, slot_for
from scorekeeper.game.text import read_name
from scorekeeper.rules.hand import Substitution


def substitute(
    game: Game, number: int, seat: int, name: str, stands: bool = False
) -> Change | None:
    check_seat(game, seat)
    slot = slot_for(game, number, stands=stands)
    name, sitting = read_name(name, ("name",)), _substitute_at(slot, seat)
    if sitting is None and not stands:
        check_not_abandoned(game)
    if sitting not in (None, name):
        raise slot.conflict(f"{sitting} already takes seat {seat} from hand {number}.")
    return _seated(slot, "substitution_made", seat, name)


def correct_substitution(game: Game, number: int, seat: int, name: str) -> Change | None:
    check_seat(game, seat)
    slot = recorded_slot(game, number)
    return _seated(slot, "substitution_corrected", seat, read_name(name, ("name",)))


def withdraw_substitution(game: Game, number: int, seat: int) -> Change | None:
    check_seat(game, seat)
    return _seated(recorded_slot(game, number), "substitution_withdrawn", seat, None)


def _substitute_at(slot: Slot, seat: int) -> str | None:
    return next((s.name for s in slot.hand.substitutions if s.seat == seat), None)


def _seated(slot: Slot, kind: str, seat: int, name: str | None) -> Change | None:
    if name == _substitute_at(slot, seat):
        return None
    others = tuple(s for s in slot.hand.substitutions if s.seat != seat)
    substitutions = (*others, Substitution(seat, name)) if name else others
    return slot.change(kind, replace(slot.hand, substitutions=substitutions), seat=seat)
