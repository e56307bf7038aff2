"""A game's log that comes from outside. Our own logs are trusted; this one may have been edited."""

from collections.abc import Callable, Sequence
from datetime import datetime

from msgspec import Struct, to_builtins

from scorekeeper.game.changes import Change, patched
from scorekeeper.game.details import with_details
from scorekeeper.game.document import render
from scorekeeper.game.history import event_page
from scorekeeper.game.ledger import MOST_CHANGES, Game, changed, scored
from scorekeeper.game.record import Record, Setup
from scorekeeper.game.requests import Details, PlayerDetails, SideDetails
from scorekeeper.game.text import read_name, read_note
from scorekeeper.rules.hand import KINDS, Hand
from scorekeeper.rules.house_rules import MOST_HANDS, MOST_TRICKS
from scorekeeper.rules.legality import check_hand
from scorekeeper.rules.refusal import Refusal
from scorekeeper.rules.rulings import check_ruling
from scorekeeper.rules.variants import VARIANTS


class Logged(Struct):
    version: int
    at: datetime
    role: str
    change: Change


def check(is_so: bool, otherwise: str) -> None:
    if not is_so:
        raise Refusal("invalid_export", otherwise)


def replayed_with_care(game_id: str, log: Sequence[Logged], pause: Callable[[], None]) -> Game:
    """Every state is checked, and every inverse, since an undo could return to any of them."""
    versions = [event.version for event in log]
    check(0 < len(log) <= MOST_CHANGES, "it has no events, or too many")
    check(versions == list(range(1, len(log) + 1)), "events are missing from its log")
    check(all(e.role.isprintable() and len(e.role) < 100 for e in log), "a role is unfit")
    check(all(event.at.tzinfo for event in log), "an event's time has no offset")
    first = log[0].change
    check(first.kind == "created" and not first.previous, "its log does not begin with it")
    assert first.patch.setup
    record = patched(Record(first.patch.setup), first.patch)
    _check_record(record, None)
    game = scored(Game(game_id, 1, 0, record))
    for event in log[1:]:
        game = _after(game, event.change, log)
        pause()
    for event in log:
        event_page(game.record.setup, event.version, event.at, event.role, event.change)
    render(game)
    return game


def _after(game: Game, change: Change, log: Sequence[Logged]) -> Game:
    record = patched(game.record, change.patch)
    check(patched(record, change.inverse) == game.record, "a change and its inverse disagree")
    if change.kind == "undone":
        undone = log[game.undoable - 1].change
        is_sound = game.undoable and (change.patch, change.previous) == (
            undone.inverse,
            undone.previous,
        )
    else:
        is_sound = change.kind != "created" and change.previous == game.undoable
    check(bool(is_sound), "its changes are out of order")
    _check_record(record, game.record)
    return changed(game, change)


def _check_record(record: Record, before: Record | None) -> None:
    setup = record.setup
    same_setup = before is not None and setup is before.setup
    if not same_setup:
        check(before is None or setup.variant == before.setup.variant, "its variant changes")
        _check_setup(setup)
    numbers = sorted(hand.number for hand in record.hands)
    check(numbers == list(range(1, len(numbers) + 1)), "hands are missing")
    check(len(numbers) <= MOST_HANDS, "it has too many hands")
    unchanged = set(map(id, before.hands)) if before and same_setup else ()
    for hand in record.hands:
        if id(hand) not in unchanged:
            _check_hand(setup, hand)


def _check_setup(setup: Setup) -> None:
    variant = VARIANTS[setup.variant]
    check(
        (len(setup.players), len(setup.sides)) == (variant.people, len(variant.sides))
        and 0 <= setup.first_dealer < variant.people
        and setup.played_at.tzinfo is not None,
        "its table does not fit its variant",
    )
    sides = [SideDetails(None, s.name, s.starting_total, s.starting_bags) for s in setup.sides]
    players = [PlayerDetails(None, name) for name in setup.players]
    with_details(setup, Details(players, sides, to_builtins(setup.rules), setup.played_at))


def _check_hand(setup: Setup, hand: Hand) -> None:
    table = setup.table()
    variant = table.variant
    bids = [bid for bid in hand.seat_bids + hand.side_bids if bid]
    counts = [*(bid.tricks for bid in bids), *filter(None, hand.seat_tricks + hand.side_tricks)]
    seats = [hand.dealer, *(substitution.seat for substitution in hand.substitutions)]
    check(
        len(hand.seat_bids) == len(hand.seat_tricks) == variant.seats
        and len(hand.side_bids) == len(hand.side_tricks) == len(variant.sides)
        and all(bid.kind in KINDS for bid in bids)
        and all(0 <= count <= MOST_TRICKS for count in counts)
        and all(0 <= seat < variant.people for seat in seats),
        f"hand {hand.number} does not fit its table",
    )
    for substitution in hand.substitutions:
        read_name(substitution.name, ())
    for ruling in hand.rulings:
        read_note(ruling.note or "", ())
        if not (hand.deleted or ruling.withdrawn):
            check_ruling(table, ruling)
    if not hand.deleted:
        check_hand(table, hand)
