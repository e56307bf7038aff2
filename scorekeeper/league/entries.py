"""A game as its league keeps it. Stored, on the terms of `rules.hand`."""

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.league.figures import Figures
from scorekeeper.league.results import DELETED, Result, Side
from scorekeeper.league.roster import Roster
from scorekeeper.rules.refusal import Refusal

SCORED, FINAL_SCORE, BROUGHT_IN = SOURCES = ("scored", "final_score", "brought_in")


class Choice(Struct, frozen=True, omit_defaults=True):
    """Who a side was said to be. The rest is filled in from the roster of that day."""

    team: str | None = None
    players: tuple[str, ...] = ()


class Sitter(Struct, frozen=True):
    """Who a name in a seat of a scored game stands for."""

    seat: int
    name: str
    player: str


class HandFigures(Struct, frozen=True, omit_defaults=True):
    sides: tuple[Figures, ...]
    players: dict[str, Figures]
    comeback: int = 0


class Entry(Struct, frozen=True, omit_defaults=True):
    result: Result
    source: str
    choices: tuple[Choice, ...]
    version: int = 1  # of a final score; a scored game has its own
    variant: str | None = None
    ending: str | None = None
    sitters: tuple[Sitter, ...] = ()
    figures: HandFigures | None = None  # once a scored game is finished
    locked: bool = False
    note: str | None = None

    @property
    def id(self) -> str:
        return self.result.id

    @property
    def has_hands(self) -> bool:
        return self.source != FINAL_SCORE

    @property
    def links(self) -> dict[tuple[int, str], str]:
        return {(sitter.seat, sitter.name): sitter.player for sitter in self.sitters}

    def with_result(self, **fields: object) -> "Entry":
        return replace(self, result=replace(self.result, **fields))

    def deleted(self) -> "Entry":
        """What is left in its place, so that readers learn that it has gone."""
        gone = Result(self.id, self.result.number, self.result.played_at, (), DELETED)
        return Entry(replace(gone, occasion=self.result.occasion), self.source, ())


def with_sides(
    entry: Entry, roster: Roster, choices: tuple[Choice, ...], sides: list[Side]
) -> Entry:
    """A side whose choice stands keeps what was filled in for it, though the roster has moved."""
    for at, (choice, old) in enumerate(zip(entry.choices, entry.result.sides, strict=False)):
        if choice == choices[at]:
            sides[at] = replace(sides[at], team=old.team, players=sides[at].players or old.players)
    _check_apart(roster, sides)
    known = roster.resolved(replace(entry.result, sides=tuple(sides))).sides
    filled = tuple(
        replace(side, team=side.team or today.team, players=side.players or today.players)
        for side, today in zip(sides, known, strict=True)
    )
    return replace(entry.with_result(sides=filled), choices=choices)


def _check_apart(roster: Roster, sides: list[Side]) -> None:
    seen: set[str] = set()
    for at, side in enumerate(sides):
        if not (side.team or side.players):
            detail = f"Side {at} needs a team or players."
            raise Refusal("side_not_named", detail, ("sides", at))
        team = roster.teams.survivors([side.team] if side.team else [])
        for key in (*team, *roster.players.survivors((*side.players, *side.lineup))):
            if key in seen:
                detail = f"{roster.name_of(key)} cannot be on two sides of one game."
                raise Refusal("listed_twice", detail, ("sides", at))
            seen.add(key)
