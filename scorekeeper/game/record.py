"""What people reported about a game. Stored: never rename or remove a field."""

from datetime import datetime

from msgspec import Struct

from scorekeeper.common.ids import GameId
from scorekeeper.rules.hand import Hand, Substitution
from scorekeeper.rules.house_rules import HouseRules
from scorekeeper.rules.table import Table
from scorekeeper.rules.variants import VARIANTS


class SideSetup(Struct, frozen=True):
    name: str = ""  # empty: named after its players
    starting_total: int = 0
    starting_bags: int = 0


class Setup(Struct, frozen=True):
    variant: str
    preset: str
    rules: HouseRules
    players: tuple[str, ...]
    sides: tuple[SideSetup, ...]
    first_dealer: int
    played_at: datetime
    abandoned: bool = False
    best_of: int | None = None  # games in the series that this one belongs to

    def table(self, substitutes: tuple[Substitution, ...] = ()) -> Table:
        """Return the table, with these people in place of those who began."""
        names = list(self.players)
        for substitute in substitutes:
            names[substitute.seat] = substitute.name
        return Table(VARIANTS[self.variant], self.rules, tuple(names))

    def side_name(self, side: int) -> str:
        return self.sides[side].name or self.table().side_name(side)


class CarriedLinks(Struct, frozen=True):
    """The rematch that a game's tokens lead to, if they lead to one."""

    rematch_id: GameId | None = None
    # For each seat of the rematch, the seat of this game whose token leads to it.
    from_seats: tuple[int | None, ...] = ()


class Record(Struct, frozen=True):
    setup: Setup
    hands: tuple[Hand, ...] = ()  # in the order of play, which a forgotten hand's number is not
    carried: CarriedLinks = CarriedLinks()

    @property
    def next_number(self) -> int:
        # Numbers have no gaps: a hand is never removed, except the newest by an undo.
        return len(self.hands) + 1

    def index_of(self, number: int) -> int | None:
        """Return a hand's place in the order of play, or None if there is no such hand."""
        for index in reversed(range(len(self.hands))):
            if self.hands[index].number == number:
                return index
        return None
