"""The hand that a write is addressed to: a recorded one, or the next to be opened."""

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.common.refusal import Path, Refusal
from scorekeeper.common.words import printable
from scorekeeper.game.events import Change, Patch, Placement
from scorekeeper.game.game import ABANDONED, Game
from scorekeeper.rules.game_state import GameState
from scorekeeper.rules.hand import Hand, blank_hand
from scorekeeper.rules.house_rules import MAX_HANDS
from scorekeeper.rules.table import Table


class HandTarget(Struct, frozen=True):
    game: Game
    index: int
    hand: Hand
    is_new: bool = False

    @property
    def before(self) -> GameState:
        return self.game.before(self.index)

    @property
    def table(self) -> Table:
        return self.game.record.setup.table(self.before.substitutes + self.hand.substitutions)

    @property
    def status(self) -> str | None:
        return None if self.is_new else self.game.hand_states[self.index].status

    def conflict(self, detail: str) -> Refusal:
        """Build the refusal for contradicting this hand, which must be a recorded one."""
        refusal = Refusal("hand_conflict", detail)
        refusal.members["hand"] = self.game.hand_views[self.index]
        return refusal

    def change(self, kind: str, hand: Hand, index: int | None = None, **about: int) -> Change:
        number = hand.number
        old = Placement(number) if self.is_new else Placement(number, self.index, self.hand)
        new = Placement(number, self.index if index is None else index, hand)
        change = Change(kind, Patch(hands=(new,)), Patch(hands=(old,)), previous=self.game.undoable)
        return replace(change, **about)


def recorded_target(game: Game, number: int) -> HandTarget:
    index = game.find(number)
    return HandTarget(game, index, game.record.hands[index])


def target_for(
    game: Game, number: int, played_after: int | None = None, stands: bool = False
) -> HandTarget:
    """Find a recorded hand or open the next. With `stands`, even a finished game takes it."""
    if game.record.index_of(number) is not None:
        return recorded_target(game, number)
    if number < 1:
        raise Refusal("not_found", "Hands are numbered from 1.")
    index = len(game.record.hands)
    if played_after is not None:
        index = index_after([hand.number for hand in game.record.hands], played_after)
    if not stands:
        check_takes_hand(game, index)
    if number != game.record.next_number:
        detail = f"The next hand is {game.record.next_number}, not {printable(number)}."
        raise Refusal("out_of_sequence", detail)
    check_hand_count(number)
    return new_target(game, number, index, played_after)


def new_target(game: Game, number: int, index: int, played_after: int | None) -> HandTarget:
    hand = blank_hand(game.record.setup.table().variant, number, game.before(index).dealer)
    return HandTarget(game, index, replace(hand, played_after=played_after), is_new=True)


def index_after(order: list[int], played_after: int) -> int:
    """Return where a hand goes among these hand numbers, which are in the order of play."""
    numbers = [0, *order]
    if played_after not in numbers:
        detail = (
            f"There is no hand {printable(played_after)} for this one to follow. "
            "To put it first, give 0."
        )
        raise Refusal("out_of_range", detail, ("played_after",))
    return numbers.index(played_after)


def check_not_abandoned(game: Game) -> None:
    if game.status == ABANDONED:
        detail = 'This game was abandoned. To play on, set its status to "in_progress".'
        raise Refusal("game_over", detail)


def game_over(game: Game) -> Refusal:
    setup, side = game.record.setup, game.state.winner or 0
    winner = setup.sides[side].name or game.table_at(len(game.record.hands)).side_name(side)
    return Refusal("game_over", f"The game is over: {winner} won.")


def check_takes_hand(game: Game, index: int) -> None:
    check_not_abandoned(game)
    if game.before(index).winner is not None:
        raise game_over(game)
    if index == len(game.record.hands) and (waiting := game.open_index) is not None:
        unfinished = game.record.hands[waiting].number
        raise Refusal("out_of_sequence", f"Hand {unfinished} is not finished yet.")


def check_hand_count(hands: int, *at: Path) -> None:
    if hands > MAX_HANDS:
        raise Refusal("limit_reached", f"A game can have at most {MAX_HANDS} hands.", *at)
