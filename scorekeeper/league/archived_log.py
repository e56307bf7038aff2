"""A game's log in a league's export. It may have been edited, so every state in it is checked."""

from collections.abc import Callable, Iterator
from datetime import UTC, datetime

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from scorekeeper.common.ids import GameId
from scorekeeper.common.json_parts import JsonPart
from scorekeeper.common.pacing import pause
from scorekeeper.common.refusal import Refusal
from scorekeeper.common.text import read_name, read_note
from scorekeeper.common.words import count
from scorekeeper.game.event_view import event_view
from scorekeeper.game.events import LINKS_CARRIED, Change, Patch, apply_patch
from scorekeeper.game.game import MAX_CHANGES, Game, apply_change, score_remaining_hands
from scorekeeper.game.record import Record, Setup
from scorekeeper.game.requests import Details, PlayerDetails, SideDetails
from scorekeeper.game.rulings import MAX_RULINGS
from scorekeeper.game.setup import SERIES_LENGTHS, with_details
from scorekeeper.game.views import render_to_send
from scorekeeper.rules.hand import KINDS, Hand
from scorekeeper.rules.house_rules import MAX_HANDS, MAX_TRICKS
from scorekeeper.rules.legality import check_hand
from scorekeeper.rules.rulings import check_ruling
from scorekeeper.rules.variants import MAX_SEATS, VARIANTS

# Room for a game that was created with every hand and ruling that it can have.
MAX_EVENT_TOKENS = 400_000


class ArchivedEvent(Struct):
    version: int
    at: datetime
    role: str
    change: Change


class ArchivedLog:
    """A log that is decoded an event at a time, since the whole of it may be too large to hold.

    `new_id` gives each rematch its id here, so that no link leads out of the restored league.
    """

    def __init__(self, events: JsonPart | None, new_id: Callable[[GameId], GameId]) -> None:
        self._parts = list(events.items(MAX_CHANGES)) if events else []
        self._new_id = new_id
        self.size = events.size if events else 0  # in bytes

    def __len__(self) -> int:
        return len(self._parts)

    def __iter__(self) -> Iterator[ArchivedEvent]:
        return map(self.event, range(1, len(self) + 1))

    def size_of(self, version: int) -> int:
        return self._parts[version - 1].size

    def event(self, version: int) -> ArchivedEvent:
        """Decode the event of one version, and check what can be checked without the others."""
        event = self._parts[version - 1].decode(ArchivedEvent, MAX_EVENT_TOKENS)
        check(event.version == version, "events are missing from its log")
        check(event.role.isprintable() and len(event.role) < 100, "a role is unfit")
        check(event.at.tzinfo is not None, "an event's time has no offset")
        change = event.change
        most = MAX_HANDS if version == 1 else 1
        placed = max(len(change.patch.hands), len(change.inverse.hands))
        check(placed <= most, f"an event has more than {count(most, 'hand')}")
        patch, inverse = self._renamed(change.patch), self._renamed(change.inverse)
        change = replace(change, patch=patch, inverse=inverse)
        return replace(event, at=event.at.astimezone(UTC), change=change)

    def _renamed(self, patch: Patch) -> Patch:
        links = patch.carried
        if not (links and links.rematch_id):
            return patch
        check(len(links.from_seats) <= MAX_SEATS, "its rematch has too many seats")
        return replace(patch, carried=replace(links, rematch_id=self._new_id(links.rematch_id)))


def check(is_so: bool, otherwise: str) -> None:
    """Refuse the export, with the reason `otherwise`, unless something is so."""
    if not is_so:
        raise Refusal("invalid_export", otherwise)


def replay_and_check(game_id: GameId, log: ArchivedLog, keep_alive: Callable[[], None]) -> Game:
    """Return the game that a log gives, checking every state that an undo could return to.

    A long log takes minutes, so `keep_alive` is called after each event.
    """
    check(len(log) > 0, "it has no events")
    game = None
    for event in log:
        game = _apply_and_check(game, event.change, log) if game else _begin(game_id, event.change)
        event_view(game.record, event.version, event.at, event.role, event.change)
        pause()
        keep_alive()
    assert game
    render_to_send(game)
    return game


def _begin(game_id: GameId, first: Change) -> Game:
    check(first.kind == "created" and not first.previous, "its log does not begin with it")
    assert first.patch.setup
    record = apply_patch(Record(first.patch.setup), first.patch)
    _check_record(record, None)
    return score_remaining_hands(Game(game_id, 1, 0, record))


def _apply_and_check(game: Game, change: Change, log: ArchivedLog) -> Game:
    record = apply_patch(game.record, change.patch)
    check(apply_patch(record, change.inverse) == game.record, "a change and its inverse disagree")
    if change.kind == "undone":
        undone = log.event(game.undoable or 1).change
        is_sound = game.undoable and (change.patch, change.previous) == (
            undone.inverse,
            undone.previous,
        )
    else:
        is_sound = change.kind != "created" and change.previous == game.undoable
    check(bool(is_sound), "its changes are out of order")
    only_links = Patch(carried=change.patch.carried)
    check(change.kind != LINKS_CARRIED or change.patch == only_links, "a rematch changes its game")
    _check_record(record, game.record)
    return apply_change(game, change)


def _check_record(record: Record, before: Record | None) -> None:
    setup = record.setup
    same_setup = before is not None and setup is before.setup
    if not same_setup:
        check(before is None or setup.variant == before.setup.variant, "its variant changes")
        _check_setup(setup)
    numbers = sorted(hand.number for hand in record.hands)
    check(numbers == list(range(1, len(numbers) + 1)), "hands are missing")
    check(len(numbers) <= MAX_HANDS, "it has too many hands")
    unchanged = set(map(id, before.hands)) if before and same_setup else ()
    for hand in record.hands:
        if id(hand) not in unchanged:
            pause()
            _check_hand(setup, hand)


def _check_setup(setup: Setup) -> None:
    variant = VARIANTS[setup.variant]
    check(
        (len(setup.players), len(setup.sides)) == (variant.people, len(variant.sides))
        and 0 <= setup.first_dealer < variant.people
        and setup.best_of in (None, *SERIES_LENGTHS)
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
        and all(0 <= count <= MAX_TRICKS for count in counts)
        and all(0 <= seat < variant.people for seat in seats),
        f"hand {hand.number} does not fit its table",
    )
    check(len(hand.rulings) <= MAX_RULINGS, f"hand {hand.number} has too many rulings")
    check(len(hand.substitutions) <= variant.people, f"hand {hand.number} has too many substitutes")
    for substitution in hand.substitutions:
        read_name(substitution.name, ())
    for ruling in hand.rulings:
        read_note(ruling.note or "", ())
        read_name(ruling.name or ruling.kind, ())
        if not (hand.deleted or ruling.withdrawn):
            check_ruling(table, ruling)
    if not hand.deleted:
        check_hand(table, hand)
