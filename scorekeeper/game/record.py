"""What people reported about a game. Stored in the event log, on the terms of `rules.hand`."""

from datetime import datetime

from msgspec import Struct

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

    def table(self, substitutes: tuple[Substitution, ...] = ()) -> Table:
        names = list(self.players)
        for substitute in substitutes:
            names[substitute.seat] = substitute.name
        return Table(VARIANTS[self.variant], self.rules, tuple(names))

    def side_name(self, side: int) -> str:
        return self.sides[side].name or self.table().side_name(side)


class Record(Struct, frozen=True):
    setup: Setup
    hands: tuple[Hand, ...] = ()  # in the order of play, which a forgotten hand's number is not

    @property
    def next_number(self) -> int:
        # Numbers have no gaps: a hand is never removed, except the newest by an undo.
        return len(self.hands) + 1

    def index_of(self, number: int) -> int | None:
        places = reversed(range(len(self.hands)))
        return next((index for index in places if self.hands[index].number == number), None)
