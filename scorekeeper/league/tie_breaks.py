"""What can place one row above another, and how each says so."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from scorekeeper.league.tally import Account, Tally
from scorekeeper.rules.refusal import Path, Refusal, check_choice

HEAD_TO_HEAD = "head_to_head"
DEFAULT_ORDER = ("wins", "fewest_losses", HEAD_TO_HEAD, "point_difference", "points_for")
NO_FIGURE = float("-inf")

# Gives each of the tied a mark. The higher mark is placed above.
Marker = Callable[[Tally, Sequence[Account]], list[Any]]


class TieBreak(NamedTuple):
    title: str
    marks: Marker
    show: Callable[[Any], str] = str


def _each(mark: Callable[[Account], float]) -> Marker:
    return lambda _, tied: list(map(mark, tied))


def _ratio(name: str) -> Marker:
    figure = attrgetter(name)
    return _each(lambda account: NO_FIGURE if (value := figure(account)) is None else value)


def _head_to_head(_: Tally, tied: Sequence[Account]) -> list[tuple[int, int]]:
    """A table of the games among the tied alone: most wins, then fewest losses."""
    keys = {account.key for account in tied}
    marks = []
    for account in tied:
        wins = losses = 0
        for key in keys & account.against.keys():
            met = account.against[key]
            wins, losses = wins + met.wins, losses + met.losses
        marks.append((wins, -losses))
    return marks


def _shown(pattern: str) -> Callable[[float], str]:
    return lambda value: "none" if value == NO_FIGURE else format(value, pattern)


TIE_BREAKS = {
    "wins": TieBreak("wins", _each(attrgetter("wins"))),
    "fewest_losses": TieBreak("fewest losses", _each(lambda a: -a.losses), lambda n: str(-n)),
    HEAD_TO_HEAD: TieBreak("head to head", _head_to_head, lambda mark: f"{mark[0]}-{-mark[1]}"),
    "point_difference": TieBreak(
        "point difference", _each(lambda a: a.points_for - a.points_against), _shown("+")
    ),
    "points_for": TieBreak("points scored", _each(attrgetter("points_for"))),
    "win_rate": TieBreak("win rate", _ratio("win_rate"), _shown(".1%")),
    "average_points": TieBreak("average points", _ratio("average_points"), _shown(".2f")),
    "opponents_wins": TieBreak(
        "opponents' wins", lambda tally, tied: list(map(tally.opponents_wins, tied))
    ),
}


def check_order(names: Sequence[str], at: Path) -> tuple[str, ...]:
    if not names:
        raise Refusal("out_of_range", "Standings need at least one thing to be ordered by.", at)
    for position, name in enumerate(names):
        check_choice("A tie-break", name, TIE_BREAKS, (*at, position))
        if name in names[:position]:
            raise Refusal("listed_twice", f"The tie-break {name} is listed twice.", (*at, position))
    return tuple(names)
