"""Making, correcting and withdrawing rulings and substitutions."""

from msgspec.structs import replace

from scorekeeper.common.refusal import Path, Refusal
from scorekeeper.common.text import read_name, read_note
from scorekeeper.common.words import printable
from scorekeeper.game.events import Change
from scorekeeper.game.game import Game
from scorekeeper.game.hand_target import (
    HandTarget,
    check_not_abandoned,
    recorded_target,
    target_for,
)
from scorekeeper.game.hands import check_seat
from scorekeeper.game.refereeing.offences import with_offence
from scorekeeper.rules.hand import Hand, Ruling, Substitution
from scorekeeper.rules.rulings import (
    check_fits_rules,
    check_ruling,
    describe,
    is_given,
    with_implied,
)
from scorekeeper.rules.table import Table

MAX_RULINGS = 20


def make_ruling(
    game: Game, number: int, k: int, ruling: Ruling, stands: bool = False
) -> Change | None:
    """Record ruling k of a hand. Repeating it, even in part, changes nothing."""
    target = target_for(game, number, stands=stands)
    ruling, count = _read(target.table, ruling), len(target.hand.rulings)
    if k <= count:
        stored = _find(target, k)
        given = (name for name in ruling.__struct_fields__ if is_given(ruling, name))
        if all(getattr(ruling, name) == getattr(stored, name) for name in given):
            return None
        was = describe(target.table, stored)
        raise target.conflict(f'Ruling {k} of hand {number} is already "{was}".')
    if k > count + 1:
        detail = f"The next ruling of hand {number} is {count + 1}, not {printable(k)}."
        raise Refusal("out_of_sequence", detail)
    if not stands:
        check_not_abandoned(game)
    _check_count(k)
    ruling = with_offence(target.table, target.hand, _checked(target, ruling))
    return _placed(target, "ruling_made", k, ruling)


def correct_ruling(game: Game, number: int, k: int, ruling: Ruling) -> Change | None:
    """Replace ruling k, which also puts a withdrawn one back in force."""
    target = recorded_target(game, number)
    stored, ruling = _find(target, k), _read(target.table, ruling)
    if ruling.kind == stored.kind and _is_same_offender(ruling, stored) and not ruling.offence:
        # A correction that does not speak of the offence leaves the ruling answering the same one.
        ruling = replace(ruling, offence=stored.offence, play=stored.play)
    if ruling == stored:
        return None
    return _placed(target, "ruling_corrected", k, _checked(target, ruling))


def _is_same_offender(ruling: Ruling, stored: Ruling) -> bool:
    return (ruling.side, ruling.seat) == (stored.side, stored.seat)


def withdraw_ruling(game: Game, number: int, k: int) -> Change | None:
    target = recorded_target(game, number)
    stored = _find(target, k)
    if stored.withdrawn:
        return None
    return _placed(target, "ruling_withdrawn", k, replace(stored, withdrawn=True))


def with_ruling(table: Table, hand: Hand, given: Ruling) -> Hand:
    """Add a ruling, perhaps a withdrawn one, to a hand of a game that is being created."""
    _check_count(len(hand.rulings) + 1, ())
    ruling = replace(_read(table, given), withdrawn=given.withdrawn)
    check_ruling(table, ruling)
    if not (ruling.withdrawn or hand.deleted):
        check_fits_rules(table.rules, ruling)
        if ruling.ends_hand and hand.has_tricks:
            detail = "A ruling that stops play leaves the hand without tricks."
            raise Refusal("invalid_ruling", detail, ("ends_hand",))
    return replace(hand, rulings=(*hand.rulings, ruling))


def _check_count(rulings: int, *at: Path) -> None:
    if rulings > MAX_RULINGS:
        raise Refusal("limit_reached", f"A hand can have at most {MAX_RULINGS} rulings.", *at)


def _read(table: Table, ruling: Ruling) -> Ruling:
    note = read_note(ruling.note or "", ("note",)) or None
    name = None if ruling.name is None else read_name(ruling.name, ("name",))
    return with_implied(table, replace(ruling, note=note, name=name, withdrawn=False))


def _find(target: HandTarget, k: int) -> Ruling:
    if not 1 <= k <= len(target.hand.rulings):
        raise Refusal("not_found", f"Hand {target.hand.number} has no ruling {printable(k)}.")
    return target.hand.rulings[k - 1]


def _checked(target: HandTarget, ruling: Ruling) -> Ruling:
    hand = target.hand
    if hand.deleted:
        raise target.conflict(
            f"Hand {hand.number} was struck out, so a ruling there would not count."
        )
    if ruling.ends_hand and hand.has_tricks:
        raise target.conflict(f"Hand {hand.number} was played out, so a ruling cannot stop it.")
    check_ruling(target.table, ruling)
    check_fits_rules(target.table.rules, ruling)
    return ruling


def _placed(target: HandTarget, kind: str, k: int, ruling: Ruling) -> Change:
    rulings = (*target.hand.rulings[: k - 1], ruling, *target.hand.rulings[k:])
    return target.change(kind, replace(target.hand, rulings=rulings), ruling=k)


def substitute(
    game: Game, number: int, seat: int, name: str, stands: bool = False
) -> Change | None:
    """Put someone else in a seat, from this hand on."""
    check_seat(game, seat)
    target = target_for(game, number, stands=stands)
    name, sitting = read_name(name, ("name",)), _substitute_at(target, seat)
    if sitting is None and not stands:
        check_not_abandoned(game)
    if sitting not in (None, name):
        raise target.conflict(f"{sitting} already takes seat {seat} from hand {number}.")
    return _seated(target, "substitution_made", seat, name)


def correct_substitution(game: Game, number: int, seat: int, name: str) -> Change | None:
    check_seat(game, seat)
    target = recorded_target(game, number)
    return _seated(target, "substitution_corrected", seat, read_name(name, ("name",)))


def withdraw_substitution(game: Game, number: int, seat: int) -> Change | None:
    check_seat(game, seat)
    return _seated(recorded_target(game, number), "substitution_withdrawn", seat, None)


def _substitute_at(target: HandTarget, seat: int) -> str | None:
    return next((s.name for s in target.hand.substitutions if s.seat == seat), None)


def _seated(target: HandTarget, kind: str, seat: int, name: str | None) -> Change | None:
    if name == _substitute_at(target, seat):
        return None
    others = tuple(s for s in target.hand.substitutions if s.seat != seat)
    substitutions = (*others, Substitution(seat, name)) if name else others
    return target.change(kind, replace(target.hand, substitutions=substitutions), seat=seat)
