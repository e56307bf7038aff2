"""The standings: a tally put in order by the tie-breaks, each of them explained."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import chain, pairwise
from operator import attrgetter
from typing import Any, NamedTuple

from msgspec import Struct

from scorekeeper.common.pacing import paced
from scorekeeper.common.refusal import Path, Refusal, check_choice
from scorekeeper.league.tally import Account, Tally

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


def _head_to_head(tally: Tally, tied: Sequence[Account]) -> list[tuple[float, int, int]]:
    """Mark by the games among the tied alone: the share won, then most wins, then fewest losses."""
    keys = {account.key for account in tied}
    marks = []
    for account in paced(tied):
        wins, losses = tally.record_against(account, keys)
        share = wins / (wins + losses) if wins and not tally.head_to_head_by_wins else 0
        marks.append((share, wins, -losses))
    return marks


def _shown(pattern: str) -> Callable[[float], str]:
    return lambda value: "none" if value == NO_FIGURE else format(value, pattern)


TIE_BREAKS = {
    "wins": TieBreak("wins", _each(attrgetter("wins"))),
    "fewest_losses": TieBreak("fewest losses", _each(lambda a: -a.losses), lambda n: str(-n)),
    HEAD_TO_HEAD: TieBreak("head to head", _head_to_head, lambda mark: f"{mark[1]}-{-mark[2]}"),
    "point_difference": TieBreak(
        "point difference", _each(lambda a: a.points_for - a.points_against), _shown("+")
    ),
    "points_for": TieBreak("points scored", _each(attrgetter("points_for"))),
    "win_rate": TieBreak("win rate", _ratio("win_rate"), _shown(".1%")),
    "average_points": TieBreak("average points", _ratio("average_points"), _shown(".2f")),
    "opponents_wins": TieBreak(
        "opponents' wins", lambda tally, tied: list(map(tally.opponents_wins, paced(tied)))
    ),
    "game_difference": TieBreak(
        "game difference", _each(attrgetter("game_difference")), _shown("+")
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


# These show in a row's record, so they need no explaining.
_PLAIN_TO_SEE = ("wins", "fewest_losses")


class StandingsRow(Struct, frozen=True, gc=False):
    key: str
    rank: int
    name: str
    played: int
    wins: int
    losses: int
    points_for: int
    points_against: int
    point_difference: int
    win_rate: float | None
    average_points: float | None
    opponents_wins: int | None  # only where the order uses it
    forfeit_wins: int
    forfeit_losses: int
    byes: int
    tie_break: str | None
    game_difference: int | None = None  # where the order uses it, or matches are counted


class _Gap(NamedTuple):
    """What parts a row from the next."""

    tie_break: str
    above: Any
    below: Any
    tied: int


class _Placed(NamedTuple):
    account: Account
    name: str
    rank: int
    gap: _Gap | None


def standings(
    tally: Tally,
    name_of: Callable[[str], str],
    order: Sequence[str] = DEFAULT_ORDER,
    among: Collection[str] | None = None,
) -> Iterator[StandingsRow]:
    """Yield the rows from the top down, so that the top does not pay for the ties at the foot."""
    accounts = list(tally.accounts.values())
    if among is not None:
        accounts = [account for account in accounts if account.key in among]
    placed = _ranked(_levels(tally, accounts, tuple(order)), name_of)
    for row, below in pairwise(chain(placed, [None])):
        assert row
        yield _row(tally, row, order, _explanation(row, below, order[0]) if below else None)


def _levels(
    tally: Tally, tied: list[Account], order: tuple[str, ...]
) -> Iterator[tuple[list[Account], _Gap | None]]:
    """Yield each set of rows that nothing parts, from the top, with the gap below it."""
    # A stack rather than recursion: head to head may be applied again once for each row.
    waiting: list[tuple[list[Account], tuple[str, ...], _Gap | None]] = [(tied, order, None)]
    while waiting:
        tied, order, gap = waiting.pop()
        if len(tied) < 2 or not order:
            yield tied, gap
            continue
        parts: dict[Any, list[Account]] = {}
        for account, mark in zip(tied, TIE_BREAKS[order[0]].marks(tally, tied), strict=True):
            parts.setdefault(mark, []).append(account)
        rest = order if order[0] == HEAD_TO_HEAD and len(parts) > 1 else order[1:]
        marks = sorted(parts)
        waiting.append((parts[marks[0]], rest, gap))
        for below, above in pairwise(marks):
            waiting.append((parts[above], rest, _Gap(order[0], above, below, len(tied))))


def _ranked(
    levels: Iterator[tuple[list[Account], _Gap | None]], name_of: Callable[[str], str]
) -> Iterator[_Placed]:
    rank = 1
    for level, gap in levels:
        named = [(name_of(account.key), account) for account in level]
        if len(named) > 1:
            named.sort(key=lambda pair: (pair[0].casefold(), pair[1].key))
        for position, (name, account) in enumerate(named, 1):
            yield _Placed(account, name, rank, gap if position == len(named) else None)
        rank += len(level)


def _explanation(row: _Placed, below: _Placed, first: str) -> str | None:
    if row.gap is None:
        return f"Level with {below.name} on every tie-break."
    name, upper, lower, tied = row.gap
    same = (row.account.wins, row.account.losses) == (below.account.wins, below.account.losses)
    if not same and name in (first, *_PLAIN_TO_SEE):
        return None
    title, _, show = TIE_BREAKS[name]
    if name == HEAD_TO_HEAD and tied == 2:
        return f"Above {below.name} on {title}: {show(upper)}."
    among = f" among the {tied} tied" if name == HEAD_TO_HEAD else ""
    return f"Above {below.name} on {title}{among}: {show(upper)} against {show(lower)}."


def _row(
    tally: Tally, placed: _Placed, order: Sequence[str], tie_break: str | None
) -> StandingsRow:
    account = placed.account
    rate, average, points = account.win_rate, account.average_points, account.points_for
    return StandingsRow(
        account.key,
        placed.rank,
        placed.name,
        account.played,
        account.wins,
        account.losses,
        points,
        account.points_against,
        points - account.points_against,
        None if rate is None else round(rate, 3),
        None if average is None else round(average, 1),
        tally.opponents_wins(account) if "opponents_wins" in order else None,
        account.forfeit_wins,
        account.forfeit_losses,
        account.byes,
        tie_break,
        account.game_difference if tally.has_matches or "game_difference" in order else None,
    )
