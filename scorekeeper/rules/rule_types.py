"""The kinds of house rule. A declaration checks a value and says it in a player's words."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from msgspec import Struct

from scorekeeper.common.refusal import Refusal, check_choice, check_range
from scorekeeper.common.text import read_name
from scorekeeper.common.words import quoted, series
from scorekeeper.rules.cards import card_name, read_card


@dataclass(frozen=True, eq=False)
class Rule(ABC):
    group: str
    label: str
    meaning: str

    type: ClassVar[str]

    @abstractmethod
    def check(self, name: str, value: Any) -> Any:
        """Return the value as it is stored, or refuse it."""

    @abstractmethod
    def say(self, value: Any) -> str:
        """Word the value as a phrase for a game's summary."""


@dataclass(frozen=True, eq=False)
class Number(Rule):
    low: int
    high: int
    phrase: str
    zero: str = ""  # the phrase for 0, where 0 switches the rule off

    type = "integer"

    def check(self, name: str, value: int) -> int:
        return check_range(name, value, self.low, self.high, ("rules", name))

    def say(self, value: int) -> str:
        if self.zero and not value:
            return self.zero
        return self.phrase.format(value, s="" if abs(value) == 1 else "s")


@dataclass(frozen=True, eq=False)
class Switch(Rule):
    on: str
    off: str

    type = "boolean"

    def check(self, name: str, value: bool) -> bool:
        return value

    def say(self, value: bool) -> str:
        return self.on if value else self.off


@dataclass(frozen=True, eq=False)
class Choice(Rule):
    phrases: Mapping[str, str]

    type = "choice"

    def check(self, name: str, value: str) -> str:
        return check_choice(name, value, self.phrases, ("rules", name))

    def say(self, value: str) -> str:
        return self.phrases[value]


@dataclass(frozen=True, eq=False)
class Cards(Rule):
    most: int
    phrase: str
    none: str

    type = "cards"

    def check(self, name: str, value: Sequence[str]) -> tuple[str, ...]:
        check_range(f"The number of {name}", len(value), 0, self.most, ("rules", name))
        cards = tuple(read_card(text, ("rules", name, at)) for at, text in enumerate(value))
        for at, card in enumerate(cards):
            if card in cards[:at]:
                raise Refusal("out_of_range", f"{name} lists {card} twice.", ("rules", name, at))
        return cards

    def say(self, value: Sequence[str]) -> str:
        names = [card_name(card) for card in value]
        return self.phrase.format(series(names)) if names else self.none


class Bonus(Struct, frozen=True):
    """One of a table's own bonuses. Stored: never rename or remove a field."""

    name: str
    made: int  # points won
    missed: int  # points lost


@dataclass(frozen=True, eq=False)
class Bonuses(Rule):
    most: int
    high: int  # the most points that one can win or lose

    type = "bonuses"

    def check(self, name: str, value: Sequence[Mapping[str, Any]]) -> tuple[Bonus, ...]:
        check_range(f"The number of {name}", len(value), 0, self.most, ("rules", name))
        bonuses: list[Bonus] = []
        for position, given in enumerate(value):
            at = ("rules", name, position)
            title = read_name(given["name"], (*at, "name"))
            if find_bonus(bonuses, title):
                raise Refusal("out_of_range", f"{name} lists {quoted(title)} twice.", (*at, "name"))
            made, missed = (
                check_range(f"A bonus {fate}", given.get(fate, 0), 0, self.high, (*at, fate))
                for fate in ("made", "missed")
            )
            bonuses.append(Bonus(title, made, missed))
        return tuple(bonuses)

    def say(self, value: Sequence[Bonus]) -> str:
        phrases = (f"{bonus.name} wins {bonus.made} or costs {bonus.missed}" for bonus in value)
        return "; ".join(phrases) or "no bonuses of the table's own"


def find_bonus(bonuses: Sequence[Bonus], name: str) -> Bonus | None:
    """Return the bonus of that name, whatever its capitals."""
    return next((bonus for bonus in bonuses if bonus.name.lower() == name.lower()), None)
