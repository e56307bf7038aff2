"""A new game: from a request, with any hands already played, or as a rematch."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from datetime import datetime

from msgspec.structs import replace

from scorekeeper.game.details import with_details
from scorekeeper.game.hands import check_legal, check_not_empty, filled_in
from scorekeeper.game.ledger import Game, scored
from scorekeeper.game.record import Record, Setup, Side
from scorekeeper.game.requests import NewGame, PlayedHand
from scorekeeper.game.rulings import with_ruling
from scorekeeper.game.slots import Slot, check_hand_count, check_takes_hand, index_after, new_slot
from scorekeeper.game.text import read_name
from scorekeeper.rules.hand import Hand, Substitution
from scorekeeper.rules.layers import inherited_rules
from scorekeeper.rules.refusal import Fault, Refusal, check_range, relocated
from scorekeeper.rules.settlement import DELETED
from scorekeeper.rules.variants import choose_variant


def new_game(game_id: str, request: NewGame, now: datetime) -> Game:
    """Takes the hands in the order of play, so that each is scored once."""
    setup = _setup(request, now)
    check_hand_count(len(request.hands), ("hands",))
    # Hands copied from a game's document are in the order of play already, and all stand.
    hands = [
        played if played.status is None else replace(played, played_after=None, stands=True)
        for played in request.hands
    ]
    game, newest = Game(game_id, 1, 0, Record(setup)), 0
    for number in _order_of_play(hands):
        played, newest = hands[number - 1], max(newest, number)
        if number < newest:
            # Whatever a forgotten hand makes of the hands after it, they were really played.
            played = replace(played, stands=True)
        with _about_hand(number):
            hand = _read_hand(game, number, played)
        game = scored(replace(game, record=Record(setup, (*game.record.hands, hand))))
    return game


def rematch(game_id: str, game: Game, now: datetime) -> Game:
    old = game.record.setup
    setup = replace(
        old,
        players=old.table(game.standing.substitutes).names,
        sides=tuple(Side(side.name) for side in old.sides),
        first_dealer=game.standing.dealer,
        played_at=now,
        abandoned=False,
    )
    return Game(game_id, 1, 0, Record(setup))


def _setup(request: NewGame, now: datetime) -> Setup:
    variant = choose_variant(request.variant, len(request.players))
    last = variant.people - 1
    dealer = last if request.first_dealer is None else request.first_dealer
    check_range("The first dealer's seat", dealer, 0, last, ("first_dealer",))
    rules = inherited_rules(variant, request.preset)
    players, sides = ("",) * variant.people, (Side(),) * len(variant.sides)
    setup = Setup(variant.name, request.preset, rules, players, sides, dealer, now)
    return with_details(setup, request)


def _order_of_play(hands: Sequence[PlayedHand]) -> list[int]:
    order: list[int] = []
    for number, played in enumerate(hands, 1):
        after = played.played_after
        with _about_hand(number):
            order.insert(len(order) if after is None else index_after(order, after), number)
    return order


def _read_hand(game: Game, number: int, played: PlayedHand) -> Hand:
    index = len(game.record.hands)
    if not played.stands:
        check_takes_hand(game, index)
    slot = _with_substitutes(new_slot(game, number, index, played.played_after), played)
    hand = replace(filled_in(slot, played), deleted=played.status == DELETED)
    if not (played.rulings or played.substitutions):
        check_not_empty(hand, played)
    if not hand.deleted:
        check_legal(slot, hand, played)
    table = slot.table
    for position, ruling in enumerate(played.rulings):
        with _under("rulings", position):
            hand = with_ruling(table, hand, ruling)
    return hand


def _with_substitutes(slot: Slot, played: PlayedHand) -> Slot:
    names: dict[int, str] = {}
    for position, given in enumerate(played.substitutions):
        with _under("substitutions", position):
            last = len(slot.game.record.setup.players) - 1
            if check_range("A seat", given.seat, 0, last, ("seat",)) in names:
                raise Refusal("listed_twice", f"Seat {given.seat} is listed twice.", ("seat",))
            names[given.seat] = read_name(given.name, ("name",))
    substitutions = tuple(Substitution(seat, name) for seat, name in names.items())
    return replace(slot, hand=replace(slot.hand, substitutions=substitutions))


@contextmanager
def _about_hand(number: int) -> Iterator[None]:
    with _under("hands", number - 1):
        try:
            yield
        except Refusal as refusal:
            refusal.faults = refusal.faults or [Fault((), refusal.detail)]
            refusal.detail = f"Hand {number}: {refusal.detail}"
            raise


def _under(*parent: str | int) -> AbstractContextManager[None]:
    return relocated(lambda path: (*parent, *path))
