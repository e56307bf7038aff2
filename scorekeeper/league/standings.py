"""A tally put in order, with each tie-break explained."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import chain, pairwise
from typing import Any, NamedTuple

from msgspec import Struct

from scorekeeper.league.tally import Account, Tally
from scorekeeper.league.tie_breaks import DEFAULT_ORDER, HEAD_TO_HEAD, TIE_BREAKS

# These show in a row's record, so they need no explaining.
_PLAIN_TO_SEE = ("wins", "fewest_losses")


class Row(Struct, frozen=True, gc=False):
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
) -> Iterator[Row]:
    """Lazy, so the top of a long table does not pay for the ties at its foot."""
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
    """Each set of rows that nothing parts, from the top, with the gap below it."""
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


def _row(tally: Tally, placed: _Placed, order: Sequence[str], tie_break: str | None) -> Row:
    account = placed.account
    rate, average, points = account.win_rate, account.average_points, account.points_for
    return Row(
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
    )
