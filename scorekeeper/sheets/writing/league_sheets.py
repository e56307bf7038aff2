"""A league's games and its standings, as rows."""

from collections.abc import Iterable, Iterator

from scorekeeper.league.results import PLAYER, Result, SideResult
from scorekeeper.league.roster import PAIR_SIZE, Roster
from scorekeeper.league.standings import StandingsRow
from scorekeeper.sheets.reading.description import GAME_ID
from scorekeeper.sheets.writing.csv_text import Cell

_FIGURES = (
    *("played", "wins", "losses", "points_for", "points_against", "point_difference"),
    *("win_rate", "average_points", "forfeit_wins", "forfeit_losses", "byes", "tie_break"),
)


def widest_table(results: Iterable[Result]) -> tuple[int, int]:
    """Return the most sides in any of these games, and the most players on a side."""
    max_sides, side_size = 2, PAIR_SIZE
    for result in results:
        max_sides = max(max_sides, len(result.sides))
        side_size = max(side_size, *(len(side.starters) for side in result.sides))
    return max_sides, side_size


def games_sheet(
    roster: Roster,
    games: Iterable[tuple[Result, str | None]],
    max_sides: int,
    side_size: int = PAIR_SIZE,
) -> Iterator[list[Cell]]:
    """Yield a header and a row for each game. `games` are resolved results, with their notes."""
    numbers = range(1, max_sides + 1)
    yield [
        "Date (UTC)",
        *(f"Team {side}" for side in numbers),
        *(f"Score {side}" for side in numbers),
        *("Winner", "Forfeit", "Status"),
        *(f"Team {side} Player {n + 1}" for side in numbers for n in range(side_size)),
        *("Note", GAME_ID),
    ]
    for result, note in games:
        names = [roster.name_of(side.team_key) for side in result.sides]
        yield [
            result.played_at,
            *_padded(names, max_sides),
            *_padded([side.total for side in result.sides], max_sides),
            None if result.winner is None else names[result.winner],
            _forfeits(result, names),
            _status(result),
            *_padded(_players(roster, result.sides, side_size), max_sides * side_size),
            *(note, result.id),
        ]


def _padded(cells: Iterable[Cell], width: int) -> list[Cell]:
    return [*cells, *[None] * width][:width]


def _names(roster: Roster, players: Iterable[str]) -> list[str]:
    """Return the players' names, in the order in which they name a team that has no name."""
    return sorted(map(roster.name_of, players), key=str.casefold)


def _players(roster: Roster, sides: Iterable[SideResult], size: int) -> Iterator[Cell]:
    for side in sides:
        yield from _padded(_names(roster, side.starters), size)


def _forfeits(result: Result, names: list[str]) -> str:
    return " | ".join(names[at] for at, side in enumerate(result.sides) if side.forfeited)


def _status(result: Result) -> str:
    if result.disputed or result.set_aside:
        return "disputed" if result.disputed else "set aside"
    return result.status.replace("_", " ")


def standings_sheet(roster: Roster, by: str, rows: Iterable[StandingsRow]) -> Iterator[list[Cell]]:
    listed = list(rows)
    members = [() if by == PLAYER else roster.players_of(row.key) for row in listed]
    width = max(map(len, members), default=0)
    yield [
        *("Rank", by.title()),
        *(figure.replace("_", " ").capitalize() for figure in _FIGURES),
        *["Player"] * width,
    ]
    for row, players in zip(listed, members, strict=True):
        figures = (getattr(row, figure) for figure in _FIGURES)
        yield [row.rank, row.name, *figures, *_padded(_names(roster, players), width)]
