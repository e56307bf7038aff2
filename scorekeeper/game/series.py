"""A chain of rematches, and who has won how many of its games."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.common.json import Json, without_none
from scorekeeper.game.game import Game
from scorekeeper.game.record import Setup
from scorekeeper.game.rematch import lineups, sitting_names
from scorekeeper.rules.variants import VARIANTS


class SeriesGame(NamedTuple):
    """All that a series needs of one game."""

    setup: Setup
    names: tuple[str, ...]  # of those who sat last
    winner: int | None
    view: Json


def series_game(game: Game, in_league: bool) -> SeriesGame:
    """Sum up one game for its series."""
    setup, state, names = game.record.setup, game.state, sitting_names(game)
    table = setup.table(state.substitutes)
    sides = [
        {
            "side": side,
            "name": setup.sides[side].name or table.side_name(side),
            "seats": seats,
            "total": state.totals[side],
        }
        for side, seats in enumerate(table.variant.sides)
    ]
    view = without_none(
        id=game.id,
        status=game.status,
        outcome=None if state.winner is None else {"winner": state.winner, "reason": state.ending},
        played_at=setup.played_at,
        players=[{"seat": seat, "name": name} for seat, name in enumerate(names)],
        sides=sides,
        in_league=in_league,
    )
    return SeriesGame(setup, names, state.winner, view)


def series_view(games: Sequence[SeriesGame], in_fixture: bool = False) -> Json:
    """Tally a chain of games, given oldest first. `wins` is by the sides of the last."""
    best_of = games[-1].setup.best_of
    wins: list[int] = []
    winner: int | None = None
    for at, game in enumerate(games):
        running = _moved_wins(wins, games[at - 1], game) if at and winner is None else None
        wins, winner = running or [0] * len(game.setup.sides), None
        if game.winner is not None:
            wins[game.winner] += 1
            if best_of and 2 * wins[game.winner] > best_of:
                winner = game.winner
    return without_none(
        games=[game.view for game in games],
        best_of=best_of,
        wins=wins,
        winner=winner,
        player_wins=_player_wins(games),
        in_fixture=in_fixture or None,
    )


def _moved_wins(wins: list[int], previous: SeriesGame, game: SeriesGame) -> list[int] | None:
    """Return `wins` by the sides of the next game, or None if its sides are other people."""
    now = lineups(game.setup, game.setup.players)
    # Someone who left for a substitute may be back.
    for names in (previous.names, previous.setup.players):
        was = lineups(previous.setup, names)
        if was == now:
            return wins
        if sorted(was) == sorted(now) and len(set(now)) == len(now):
            return [wins[was.index(lineup)] for lineup in now]
    return None


def _player_wins(games: Sequence[SeriesGame]) -> list[Json]:
    """Count by name, most wins first. Two people at one table with one name go by their order."""
    players: dict[tuple[str, int], Json] = {}
    for game in games:
        seen: Counter[str] = Counter()
        for seat, name in enumerate(game.names):
            key = name.casefold()
            seen[key] += 1
            player = players.setdefault((key, seen[key]), {"name": name, "wins": 0, "games": 0})
            player["games"] += game.winner is not None
            player["wins"] += game.winner == VARIANTS[game.setup.variant].side_of(seat)
    return sorted(players.values(), key=lambda player: -player["wins"])
