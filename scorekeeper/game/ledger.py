"""A game: its record, scored hand by hand."""

from collections.abc import Sequence

from msgspec import Raw, Struct, json
from msgspec.structs import replace

from scorekeeper.game.changes import Change, patched
from scorekeeper.game.pages import hand_page
from scorekeeper.game.record import Record, Setup
from scorekeeper.game.refereeing.pages import with_cards
from scorekeeper.rules.endings import after_scoring
from scorekeeper.rules.refusal import Refusal
from scorekeeper.rules.settlement import OPEN, settle
from scorekeeper.rules.standing import Standing
from scorekeeper.rules.table import Table

MOST_CHANGES = 100_000
GAME_STATUSES = IN_PROGRESS, ABANDONED, FINISHED = ("in_progress", "abandoned", "finished")


class Mark(Struct, frozen=True, array_like=True):
    status: str
    after: Standing


class Game(Struct, frozen=True):
    """`marks` and `pages` run beside `record.hands`, so a change rescores only from its hand on."""

    id: str
    version: int
    undoable: int
    record: Record
    marks: tuple[Mark, ...] = ()
    pages: Sequence[Raw] = ()

    @property
    def standing(self) -> Standing:
        return self.before(len(self.marks))

    @property
    def status(self) -> str:
        if self.standing.winner is not None:
            return FINISHED
        return ABANDONED if self.record.setup.abandoned else IN_PROGRESS

    @property
    def open_index(self) -> int | None:
        """The first hand that waits for bids or tricks."""
        return next((index for index, mark in enumerate(self.marks) if mark.status in OPEN), None)

    def before(self, index: int) -> Standing:
        return self.marks[index - 1].after if index else opening(self.record.setup)

    def table_at(self, index: int) -> Table:
        standing = self.marks[index].after if index < len(self.marks) else self.standing
        return self.record.setup.table(standing.substitutes)

    def find(self, number: int) -> int:
        index = self.record.index_of(number)
        if index is None:
            raise Refusal("not_found", f"This game has no hand {number}.")
        return index


def opening(setup: Setup) -> Standing:
    none = (0,) * len(setup.sides)
    totals = tuple(side.starting_total for side in setup.sides)
    bags = tuple(side.starting_bags for side in setup.sides)
    return after_scoring(setup.rules, Standing(setup.first_dealer, totals, bags, none, none))


def scored(game: Game) -> Game:
    """Scores the hands that have no mark yet."""
    marks, pages, now = list(game.marks), list(game.pages), game.standing
    for hand in game.record.hands[len(marks) :]:
        table = game.record.setup.table(now.substitutes + hand.substitutions)
        settled = settle(table, hand, now)
        page = with_cards(hand_page(table, hand, now, settled), table, hand)
        pages.append(Raw(json.encode(page)))
        marks.append(Mark(settled.status, settled.after))
        now = settled.after
    return replace(game, marks=tuple(marks), pages=pages)


def changed(game: Game, change: Change) -> Game:
    if game.version >= MOST_CHANGES:
        raise Refusal("limit_reached", f"A game can be changed at most {MOST_CHANGES} times.")
    touched = (p.index for p in (*change.patch.hands, *change.inverse.hands) if p.hand or p.plays)
    keep = 0 if change.patch.setup else min(touched)
    version, record = game.version + 1, patched(game.record, change.patch)
    undoable = change.undoable_after(version)
    return scored(Game(game.id, version, undoable, record, game.marks[:keep], game.pages[:keep]))
