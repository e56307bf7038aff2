"""A game: its record, scored hand by hand."""

from collections.abc import Sequence

from msgspec import Raw, Struct, json
from msgspec.structs import replace

from scorekeeper.common.ids import GameId
from scorekeeper.common.pacing import paced
from scorekeeper.common.refusal import Refusal
from scorekeeper.game.events import Change, apply_patch
from scorekeeper.game.hand_view import hand_view
from scorekeeper.game.record import Record, Setup
from scorekeeper.game.refereeing.views import with_cards
from scorekeeper.rules.endings import after_scoring
from scorekeeper.rules.game_state import GameState
from scorekeeper.rules.settlement import OPEN, settle
from scorekeeper.rules.table import Table

MAX_CHANGES = 100_000
GAME_STATUSES = IN_PROGRESS, ABANDONED, FINISHED = ("in_progress", "abandoned", "finished")


class HandState(Struct, frozen=True, array_like=True):
    status: str
    after: GameState


class Game(Struct, frozen=True):
    """A game with its score.

    `hand_states` and `hand_views` run beside `record.hands`, so a change scores again only from
    its own hand on.
    """

    id: GameId
    version: int
    undoable: int
    record: Record
    hand_states: tuple[HandState, ...] = ()
    hand_views: Sequence[Raw] = ()

    @property
    def state(self) -> GameState:
        return self.before(len(self.hand_states))

    @property
    def status(self) -> str:
        if self.state.winner is not None:
            return FINISHED
        return ABANDONED if self.record.setup.abandoned else IN_PROGRESS

    @property
    def size(self) -> int:
        """The bytes that its hands take in its document."""
        return sum(map(len, self.hand_views))

    @property
    def open_index(self) -> int | None:
        """The index of the first hand that waits for bids or tricks."""
        for index, hand_state in enumerate(self.hand_states):
            if hand_state.status in OPEN:
                return index
        return None

    def before(self, index: int) -> GameState:
        return self.hand_states[index - 1].after if index else opening_state(self.record.setup)

    def table_at(self, index: int) -> Table:
        state = self.hand_states[index].after if index < len(self.hand_states) else self.state
        return self.record.setup.table(state.substitutes)

    def find(self, number: int) -> int:
        index = self.record.index_of(number)
        if index is None:
            raise Refusal("not_found", f"This game has no hand {number}.")
        return index


def opening_state(setup: Setup) -> GameState:
    none = (0,) * len(setup.sides)
    totals = tuple(side.starting_total for side in setup.sides)
    bags = tuple(side.starting_bags for side in setup.sides)
    return after_scoring(setup.rules, GameState(setup.first_dealer, totals, bags, none, none))


def score_remaining_hands(game: Game, earlier_views: Sequence[Raw] = ()) -> Game:
    """Score the hands that have no state yet, and render their views.

    A view that is the same as the one in its place in `earlier_views` shares that one's memory.
    """
    hand_states, hand_views, now = list(game.hand_states), list(game.hand_views), game.state
    for hand in paced(game.record.hands[len(hand_states) :]):
        table = game.record.setup.table(now.substitutes + hand.substitutions)
        settled = settle(table, hand, now)
        view = with_cards(hand_view(table, hand, now, settled), table, hand)
        at, rendered = len(hand_views), Raw(json.encode(view))
        hand_views.append(earlier_views[at] if rendered in earlier_views[at : at + 1] else rendered)
        hand_states.append(HandState(settled.status, settled.after))
        now = settled.after
    return replace(game, hand_states=tuple(hand_states), hand_views=hand_views)


def hands_unchanged(game: Game, change: Change) -> int:
    """Count the hands, from the first, whose score a change cannot affect."""
    return 0 if change.patch.setup else min(change.touched_indexes(), default=len(game.hand_states))


def apply_change(game: Game, change: Change) -> Game:
    """Return the game's next version, scored again from the first hand that changed."""
    if game.version >= MAX_CHANGES:
        raise Refusal("limit_reached", f"A game can be changed at most {MAX_CHANGES} times.")
    keep = hands_unchanged(game, change)
    version, record = game.version + 1, apply_patch(game.record, change.patch)
    undoable = change.undoable_after(version)
    kept = Game(game.id, version, undoable, record, game.hand_states[:keep], game.hand_views[:keep])
    return score_remaining_hands(kept, game.hand_views)
