"""What a change did, in the table's words: from what, to what.

No clause names a card, not even a played one: a rewind can put that back in a player's hand.
"""

from collections.abc import Iterator
from itertools import zip_longest

from msgspec.structs import replace

from scorekeeper.common.words import count
from scorekeeper.game.events import Placement, Splice
from scorekeeper.game.record import Setup
from scorekeeper.referee.log import Pile, draws_of, pile_of, plays_of
from scorekeeper.rules.hand import Bid, CardLog, Hand, blank_hand
from scorekeeper.rules.house_rules import RULES
from scorekeeper.rules.partnerships import partnerships
from scorekeeper.rules.rule_types import Number, Rule, Switch
from scorekeeper.rules.rulings import describe
from scorekeeper.rules.table import Table

_PILES: dict[Pile, str] = {"dealt": "cards were", "passed": "pass was"}
_CHARACTERS_IN_A_PLAY = 3


def setup_differences(old: Setup, new: Setup) -> Iterator[str]:
    """Say what changed in a game's names, starting values, date and rules."""
    for was, now in zip(old.players, new.players, strict=True):
        if was != now:
            yield f"{was} was renamed {now}"
    for side, (before, after) in enumerate(zip(old.sides, new.sides, strict=True)):
        name = new.side_name(side)
        if before.name != after.name:
            yield f"the side {old.side_name(side)} was renamed {name}"
        yield from _went(f"{name}'s starting total", before.starting_total, after.starting_total)
        yield from _went(f"{name}'s starting bags", before.starting_bags, after.starting_bags)
    dates = (f"{setup.played_at:%Y-%m-%d %H:%M} UTC" for setup in (old, new))
    yield from _went("the date", *dates)
    for field, rule in RULES.items():
        values = (_rule_value(rule, getattr(setup.rules, field)) for setup in (old, new))
        yield from _went(f'"{rule.label}"', *values)


def _rule_value(rule: Rule, value: object) -> str:
    if isinstance(rule, Switch):
        return "on" if value else "off"
    return str(value) if isinstance(rule, Number) else f'"{rule.say(value)}"'


def _went(what: str, was: object, now: object) -> Iterator[str]:
    if was != now:
        yield f"{what} went from {was} to {now}"


def hand_differences(setup: Setup, table: Table, old: Placement, new: Placement) -> list[str]:
    """Say what changed in one hand. `table` has whoever sat there before its own substitutions."""
    if old.plays and new.plays:
        return list(_spliced_plays(table, old.plays, new.plays))
    known = new.hand or old.hand
    assert known, "a change to a hand has it on one side at least"
    blank = blank_hand(table.variant, known.number, known.dealer)
    was, now = old.hand or blank, new.hand or blank
    seated = replace(table, names=_names(table, now if new.hand else was))
    clauses = [
        *_place(seated, old, new),
        *_plays(seated, 0, plays_of(was), plays_of(now)),
        *_private_cards(seated, was, now),
        *_bids_and_tricks(setup, seated, was, now),
        *_rulings(seated, was, now),
        *_substitutions(table, was, now),
    ]
    dealt = f"{seated.name(known.dealer)} deals" if new.hand else "the deal was taken back"
    return clauses or ([] if old.hand and new.hand else [dealt])


def _names(table: Table, hand: Hand) -> tuple[str, ...]:
    taken = {substitute.seat: substitute.name for substitute in hand.substitutions}
    return tuple(taken.get(seat, name) for seat, name in enumerate(table.names))


def _place(table: Table, old: Placement, new: Placement) -> Iterator[str]:
    if not (old.hand and new.hand):
        if new.hand and new.hand.played_after is not None:
            yield "it was added as a forgotten hand"
        return
    if old.hand.deleted != new.hand.deleted:
        yield "it was struck out" if new.hand.deleted else "it was restored"
    yield from _went("its place in the order of play", old.index + 1, new.index + 1)
    if old.hand.dealer != new.hand.dealer:
        yield f"the deal went from {table.name(old.hand.dealer)} to {table.name(new.hand.dealer)}"


def _bids_and_tricks(setup: Setup, table: Table, was: Hand, now: Hand) -> Iterator[str]:
    seats = map(table.name, range(table.variant.seats))
    sides = (side.name or table.side_name(at) for at, side in enumerate(setup.sides))
    entries = zip([*seats, *sides], _entries(table, was), _entries(table, now), strict=True)
    for name, (old_bid, old_tricks), (bid, tricks) in entries:
        did = [f"bid {bid}"] if bid and not old_bid else []
        did += [f"took {tricks}"] if tricks is not None and old_tricks is None else []
        if did:
            yield f"{name} {' and '.join(did)}"
        if old_bid and bid:
            yield from _went(f"{name}'s bid", old_bid, bid)
        elif old_bid:
            yield f"{name}'s bid of {old_bid} was taken back"
        if old_tricks is not None and tricks is not None:
            yield from _went(f"{name}'s tricks", old_tricks, tricks)
        elif old_tricks is not None:
            yield f"{name}'s count of {count(old_tricks, 'trick')} was taken back"


def _entries(table: Table, hand: Hand) -> Iterator[tuple[Bid | None, int | None]]:
    """List each seat's bid and tricks, and then each side's, less what its seats imply."""
    yield from zip(hand.seat_bids, hand.seat_tricks, strict=True)
    for side, seats in enumerate(partnerships(table.variant, hand)):
        is_bid = all(hand.bids_of(table.variant.sides[side]))
        is_counted = all(hand.seat_tricks[seat] is not None for seat in seats)
        yield (
            None if is_bid else hand.side_bids[side],
            None if is_counted else hand.side_tricks[side],
        )


def _rulings(table: Table, was: Hand, now: Hand) -> Iterator[str]:
    for pair in zip_longest(was.rulings, now.rulings):
        old, new = (f'"{describe(table, r)}"' if r and not r.withdrawn else None for r in pair)
        if old and new:
            yield from _went("a ruling", old, new)
        elif old:
            yield f"the ruling {old} was withdrawn"
        elif new:
            yield f"the ruling {new} was made"


def _substitutions(table: Table, was: Hand, now: Hand) -> Iterator[str]:
    for first, old, new in zip(table.names, _names(table, was), _names(table, now), strict=True):
        if old == new:
            continue
        if old == first:
            yield f"{new} took {first}'s seat"
        elif new == first:
            yield f"{first} has the seat back from {old}"
        else:
            yield f"the substitute {old} was renamed {new}"


def _spliced_plays(table: Table, old: Splice, new: Splice) -> Iterator[str]:
    blank = blank_hand(table.variant, 1, 0)
    was, now = (plays_of(replace(blank, cards=CardLog(splice.then))) for splice in (old, new))
    return _plays(table, new.keep // _CHARACTERS_IN_A_PLAY, was, now)


def _plays(
    table: Table, skipped: int, was: list[tuple[int, str]], now: list[tuple[int, str]]
) -> Iterator[str]:
    """Compare the plays that follow the first `skipped`, which both hands have."""

    def trick(at: int) -> str:
        return f"trick {(skipped + at) // table.variant.seats + 1}"

    for at, (old, new) in enumerate(zip(was, now, strict=False)):
        if old != new:
            yield f"{table.name(new[0])}'s card in {trick(at)} was changed"
    first, more = min(len(was), len(now)), abs(len(now) - len(was))
    if not more:
        return
    name = table.name(max(was, now, key=len)[first][0])
    if more > 1:
        fate = "entered" if len(now) > first else "taken back"
        yield f"{more} cards were {fate}, from {name}'s in {trick(first)} on"
    elif len(now) > first:
        yield f"{name} played a card in {trick(first)}"
    else:
        yield f"{name}'s card in {trick(first)} was taken back"


def _private_cards(table: Table, was: Hand, now: Hand) -> Iterator[str]:
    for seat in range(table.variant.seats) if was.cards or now.cards else ():
        name = table.name(seat)
        for pile, what in _PILES.items():
            old, new = pile_of(was, pile, seat), pile_of(now, pile, seat)
            if old != new:
                yield f"{name}'s {what} {_fate(old, new)}"
        for turn, draws in enumerate(zip_longest(draws_of(was, seat), draws_of(now, seat)), 1):
            if draws[0] != draws[1]:
                yield f"{name}'s draw {turn} was {_fate(*draws)}"


def _fate(old: object, new: object) -> str:
    if old and new:
        return "changed"
    return "entered" if new else "taken back"
