"""A new game: from a request, with any hands already played, or as a rematch."""

from collections.abc import Callable
from datetime import datetime

from msgspec.structs import replace

from scorekeeper.game.changes import Change
from scorekeeper.game.details import with_details
from scorekeeper.game.hands import record_hand, strike_out
from scorekeeper.game.ledger import Game, changed
from scorekeeper.game.record import Record, Setup, Side
from scorekeeper.game.requests import NewGame, PlayedHand
from scorekeeper.game.rulings import make_ruling, withdraw_ruling
from scorekeeper.game.slots import slot_for
from scorekeeper.game.substitutions import substitute
from scorekeeper.rules.hand import Hand
from scorekeeper.rules.layers import inherited_rules
from scorekeeper.rules.refusal import Path, Refusal, check_range, relocated
from scorekeeper.rules.settlement import DELETED
from scorekeeper.rules.variants import choose_variant


def new_game(game_id: str, request: NewGame, now: datetime) -> Game:
    game = Game(game_id, 1, 0, Record(_setup(request, now)))
    for number, played in enumerate(request.hands, 1):
        try:
            with relocated(_under("hands", number - 1)):
                game = _with_hand(game, number, played)
        except Refusal as refusal:
            refusal.detail = f"Hand {number}: {refusal.detail}"
            raise
    return replace(game, version=1, undoable=0)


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


def _with_hand(game: Game, number: int, played: PlayedHand) -> Game:
    if played.status is not None:
        # Copied from a game's document, where hands are in the order of play and all stand.
        played = replace(played, played_after=None, stands=True)
    slot = slot_for(game, number, played.played_after, played.stands)
    game = changed(game, slot.change("hand_recorded", _dealt(slot.hand, played, game)))
    for at, substitution in enumerate(played.substitutions):
        with relocated(_under("substitutions", at)):
            last = len(game.record.setup.players) - 1
            seat = check_range("A seat", substitution.seat, 0, last, ("seat",))
            game = _after(game, substitute(game, number, seat, substitution.name))
    if played.status == DELETED:
        return _after(game, strike_out(game, number))
    game = _after(game, record_hand(game, number, played))
    for k, ruling in enumerate(played.rulings, 1):
        with relocated(_under("rulings", k - 1)):
            if ruling.withdrawn:
                ruling = replace(ruling, ends_hand=False)
            game = _after(game, make_ruling(game, number, k, ruling))
            if ruling.withdrawn:
                game = _after(game, withdraw_ruling(game, number, k))
    return game


def _dealt(hand: Hand, played: PlayedHand, game: Game) -> Hand:
    if played.dealer is None:
        return hand
    last = len(game.record.setup.players) - 1
    return replace(
        hand, dealer=check_range("The dealer's seat", played.dealer, 0, last, ("dealer",))
    )


def _after(game: Game, change: Change | None) -> Game:
    return changed(game, change) if change else game


def _under(*parent: str | int) -> Callable[[Path], Path]:
    return lambda path: (*parent, *path)
