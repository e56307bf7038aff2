"""The table's decisions: which are well formed, and what they do to a hand."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.common.refusal import Refusal, check_choice, check_range
from scorekeeper.common.words import count, quoted, series
from scorekeeper.rules.hand import Hand, Ruling
from scorekeeper.rules.house_rules import MAX_POINTS, MAX_TRICKS, HouseRules
from scorekeeper.rules.lines import Line
from scorekeeper.rules.rule_types import find_bonus
from scorekeeper.rules.table import Table

# For each kind: the fields that it needs, and those that it may also have.
RULING_FIELDS = {
    "renege": (("side",), ("seat", "ends_hand", "offence", "play")),
    "tricks": (("side", "tricks"), ("seat",)),
    "set": (("side",), ("seat", "ends_hand")),
    "points": (("side", "points"), ("seat",)),
    "bonus": (("side", "name"), ("seat", "made")),
    "redeal": ((), ()),
    "last_hand": ((), ()),
    "forfeit": (("side",), ("seat",)),
}
_OPTIONAL_FIELDS = (
    "seat", "side", "tricks", "points", "ends_hand", "offence", "play", "name", "made",
)  # fmt: skip
RULING_KINDS = tuple(RULING_FIELDS)
RENEGE_COUNTS_AS = {
    "three_tricks": "tricks",
    "give_three_tricks": "give_tricks",
    "set": "set",
    "game": "forfeit",
}
RENEGE_TRICKS = 3
_BLANK = Ruling("")
# What a renege's penalty can be given for.
OFFENCE_NAMES = {
    "renege": "Renege",
    "early_spade_lead": "Early spade lead",
    "wrong_opening_lead": "Wrong opening lead",
    "wrong_bid": "Wrong bid",
}


class Penalties(Struct, frozen=True):
    """What the rulings in force do to one side."""

    extra_tricks: int = 0
    is_set: bool = False
    reneged: tuple[int, ...] = ()
    # Of those seats, the ones whose only offences were of other kinds.
    otherwise_at_fault: tuple[int, ...] = ()
    # Tricks that count for the other side, and the other side's that count for this one.
    given: int = 0
    received: int = 0


def with_implied(table: Table, ruling: Ruling) -> Ruling:
    """Fill in what a ruling implies: a seat's side, and a bonus's spelling and that it was made."""
    if ruling.side is None and ruling.seat is not None:
        ruling = replace(ruling, side=table.variant.side_of(ruling.seat))
    if ruling.kind == "bonus":
        bonus = find_bonus(table.rules.bonuses, ruling.name or "")
        name = bonus.name if bonus else ruling.name
        ruling = replace(ruling, name=name, made=ruling.made is not False)
    return ruling


def check_ruling(table: Table, ruling: Ruling) -> None:
    """Refuse a ruling that lacks a field of its kind, has another kind's, or is out of range."""
    check_choice("A ruling's kind", ruling.kind, RULING_KINDS, ("kind",))
    _check_fields(ruling)
    if ruling.offence is not None:
        check_choice("A ruling's offence", ruling.offence, OFFENCE_NAMES, ("offence",))
    variant = table.variant
    for name, low, high in (
        ("seat", 0, variant.people - 1),
        ("side", 0, len(variant.sides) - 1),
        ("tricks", 1, MAX_TRICKS),
        ("play", 1, MAX_TRICKS * variant.seats),
        ("points", -MAX_POINTS, MAX_POINTS),
    ):
        if (value := getattr(ruling, name)) is not None:
            check_range(f"A ruling's {name}", value, low, high, (name,))
    if ruling.seat is not None and variant.side_of(ruling.seat) != ruling.side:
        detail = f"{table.name(ruling.seat)} is not on side {ruling.side}."
        raise Refusal("invalid_ruling", detail, ("seat",))


def check_fits_rules(rules: HouseRules, ruling: Ruling) -> None:
    """Refuse a ruling in force that these house rules have no place for."""
    if ruling.withdrawn:
        return
    if ruling.name and not find_bonus(rules.bonuses, ruling.name):
        names = [bonus.name for bonus in rules.bonuses]
        advice = f"It has {series(names)}." if names else 'Add it to the rule "bonuses" first.'
        detail = f"This game has no bonus named {quoted(ruling.name)}. {advice}"
        raise Refusal("invalid_ruling", detail, ("name",))
    if ruling.ends_hand and effect(rules, ruling) != "set":
        detail = 'A renege can end the hand only where renege_penalty is "set".'
        raise Refusal("invalid_ruling", detail, ("ends_hand",))


def _check_fields(ruling: Ruling) -> None:
    needed, optional = RULING_FIELDS[ruling.kind]
    for name in _OPTIONAL_FIELDS:
        given = is_given(ruling, name)
        if name in needed and not given:
            raise Refusal("invalid_ruling", f'A {ruling.kind} ruling needs "{name}".', (name,))
        if given and name not in needed + optional:
            raise Refusal("invalid_ruling", f'A {ruling.kind} ruling takes no "{name}".', (name,))


def is_given(ruling: Ruling, field: str) -> bool:
    """Say whether a field of a ruling has anything but its default."""
    return getattr(ruling, field) is not getattr(_BLANK, field)


def effect(rules: HouseRules, ruling: Ruling) -> str:
    """Return the kind that a ruling counts as. A renege's depends on `renege_penalty`."""
    return RENEGE_COUNTS_AS[rules.renege_penalty] if ruling.kind == "renege" else ruling.kind


def in_force(rules: HouseRules, hand: Hand, kind: str) -> list[Ruling]:
    return [r for r in hand.rulings if not r.withdrawn and effect(rules, r) == kind]


def play_stopped(hand: Hand) -> bool:
    """Say whether a ruling ended the hand before its last trick."""
    return bool(hand.rulings) and any(r.ends_hand and not r.withdrawn for r in hand.rulings)


def tricks_owed(rules: HouseRules, hand: Hand, side: int) -> int:
    """Count the tricks that a side's reneges give to its opponents, if it takes that many."""
    if not hand.rulings:
        return 0
    return RENEGE_TRICKS * sum(r.side == side for r in in_force(rules, hand, "give_tricks"))


def penalties(table: Table, hand: Hand, side: int) -> Penalties:
    """Add up what the rulings in force do to one side."""
    if not hand.rulings:
        return Penalties()
    rules, seats = table.rules, table.variant.sides[side]
    own = [r for r in hand.rulings if r.side == side and not r.withdrawn]
    # Without partners, to name the side is to name the seat.
    named = [(r.seat if len(seats) > 1 else seats[0], r) for r in own if r.kind == "renege"]
    offenders = tuple(seat for seat, _ in named if seat is not None)
    proper = {seat for seat, r in named if r.offence in (None, "renege")}
    moved = [min(tricks_owed(rules, hand, at), n or 0) for at, n in enumerate(hand.side_tricks)]
    return Penalties(
        sum(r.tricks or RENEGE_TRICKS for r in own if effect(rules, r) == "tricks"),
        any(effect(rules, r) == "set" for r in own),
        offenders,
        tuple(seat for seat in offenders if seat not in proper),
        given=moved[side],
        received=sum(moved) - moved[side],
    )


def ruling_lines(table: Table, hand: Hand, side: int) -> Iterator[Line]:
    """List a side's ledger lines for the rulings in force. One that names no side shows on all."""
    for number, ruling in enumerate(hand.rulings, 1):
        if not ruling.withdrawn and ruling.side in (side, None):
            points = _points(table.rules, ruling)
            yield Line("ruling", points, describe(table, ruling), ruling.seat, number)


def _points(rules: HouseRules, ruling: Ruling) -> int:
    """Return what a ruling adds to its side's score. A bonus is worth what the rules now say."""
    if bonus := ruling.name and find_bonus(rules.bonuses, ruling.name):
        return bonus.made if ruling.made else -bonus.missed
    return ruling.points or 0


def describe(table: Table, ruling: Ruling) -> str:
    """Word a ruling and its consequence, as in "Renege (Ben): 3 more tricks needed"."""
    points = f"{_points(table.rules, ruling):+} to the score"
    consequence = {
        "tricks": f"{count(ruling.tricks or RENEGE_TRICKS, 'more trick')} needed",
        "set": "set, and play stopped" if ruling.ends_hand else "set",
        "give_tricks": f"{RENEGE_TRICKS} tricks go to the opponents",
        "points": points,
        "bonus": f"{'made' if ruling.made else 'missed'}, {points}",
        "redeal": "thrown in and redealt",
        "last_hand": "last hand",
        "forfeit": "game forfeited",
    }[effect(table.rules, ruling)]
    is_renege = ruling.kind == "renege"
    text = OFFENCE_NAMES[ruling.offence or "renege"] if is_renege else ruling.name or "Ruling"
    if ruling.seat is not None:
        text += f" ({table.name(ruling.seat)})"
    return f"{text}: {consequence}. {ruling.note}" if ruling.note else f"{text}: {consequence}"
