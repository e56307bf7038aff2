"""The table's decisions: which are well formed, and what they do to a hand."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.common.refusal import Refusal, check_choice, check_range
from scorekeeper.common.words import count
from scorekeeper.rules.hand import Hand, Ruling
from scorekeeper.rules.house_rules import MAX_POINTS, MAX_TRICKS, HouseRules
from scorekeeper.rules.lines import Line
from scorekeeper.rules.table import Table

# For each kind: the fields that it needs, and those that it may also have.
RULING_FIELDS = {
    "renege": (("side",), ("seat", "ends_hand", "offence", "play")),
    "tricks": (("side", "tricks"), ("seat",)),
    "set": (("side",), ("seat", "ends_hand")),
    "points": (("side", "points"), ("seat",)),
    "redeal": ((), ()),
    "last_hand": ((), ()),
    "forfeit": (("side",), ("seat",)),
}
RULING_KINDS = tuple(RULING_FIELDS)
RENEGE_COUNTS_AS = {"three_tricks": "tricks", "set": "set", "game": "forfeit"}
RENEGE_TRICKS = 3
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


def with_side(table: Table, ruling: Ruling) -> Ruling:
    """A seat implies its side."""
    if ruling.side is None and ruling.seat is not None:
        return replace(ruling, side=table.variant.side_of(ruling.seat))
    return ruling


def check_ruling(table: Table, ruling: Ruling) -> None:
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


def check_may_stop_play(rules: HouseRules, ruling: Ruling) -> None:
    if ruling.ends_hand and not ruling.withdrawn and effect(rules, ruling) != "set":
        detail = 'A renege can end the hand only where renege_penalty is "set".'
        raise Refusal("invalid_ruling", detail, ("ends_hand",))


def _check_fields(ruling: Ruling) -> None:
    needed, optional = RULING_FIELDS[ruling.kind]
    for name in ("seat", "side", "tricks", "points", "ends_hand", "offence", "play"):
        value = getattr(ruling, name)
        given = value is not None and value is not False
        if name in needed and not given:
            raise Refusal("invalid_ruling", f'A {ruling.kind} ruling needs "{name}".', (name,))
        if given and name not in needed + optional:
            raise Refusal("invalid_ruling", f'A {ruling.kind} ruling takes no "{name}".', (name,))


def effect(rules: HouseRules, ruling: Ruling) -> str:
    """The kind that a ruling counts as."""
    return RENEGE_COUNTS_AS[rules.renege_penalty] if ruling.kind == "renege" else ruling.kind


def in_force(rules: HouseRules, hand: Hand, kind: str) -> list[Ruling]:
    return [r for r in hand.rulings if not r.withdrawn and effect(rules, r) == kind]


def play_stopped(hand: Hand) -> bool:
    return any(ruling.ends_hand and not ruling.withdrawn for ruling in hand.rulings)


def penalties(table: Table, hand: Hand, side: int) -> Penalties:
    rules, seats = table.rules, table.variant.sides[side]
    own = [r for r in hand.rulings if r.side == side and not r.withdrawn]
    # Without partners, to name the side is to name the seat.
    named = [(r.seat if len(seats) > 1 else seats[0], r) for r in own if r.kind == "renege"]
    offenders = tuple(seat for seat, _ in named if seat is not None)
    proper = {seat for seat, r in named if r.offence in (None, "renege")}
    return Penalties(
        sum(r.tricks or RENEGE_TRICKS for r in own if effect(rules, r) == "tricks"),
        any(effect(rules, r) == "set" for r in own),
        offenders,
        tuple(seat for seat in offenders if seat not in proper),
    )


def ruling_lines(table: Table, hand: Hand, side: int) -> Iterator[Line]:
    """A ruling that names no side shows on every side."""
    for number, ruling in enumerate(hand.rulings, 1):
        if not ruling.withdrawn and ruling.side in (side, None):
            yield Line("ruling", ruling.points or 0, describe(table, ruling), ruling.seat, number)


def describe(table: Table, ruling: Ruling) -> str:
    consequence = {
        "tricks": f"{count(ruling.tricks or RENEGE_TRICKS, 'more trick')} needed",
        "set": "set, and play stopped" if ruling.ends_hand else "set",
        "points": f"{ruling.points or 0:+} to the score",
        "redeal": "thrown in and redealt",
        "last_hand": "last hand",
        "forfeit": "game forfeited",
    }[effect(table.rules, ruling)]
    text = OFFENCE_NAMES[ruling.offence or "renege"] if ruling.kind == "renege" else "Ruling"
    if ruling.seat is not None:
        text += f" ({table.name(ruling.seat)})"
    return f"{text}: {consequence}. {ruling.note}" if ruling.note else f"{text}: {consequence}"
