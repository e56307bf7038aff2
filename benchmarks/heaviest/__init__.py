"""The heaviest request that each route permits, in groups that `neighbours` can run alone."""

from collections.abc import Callable

from benchmarks.heaviest.games import largest_game, long_games
from benchmarks.heaviest.leagues import (
    archives,
    imports,
    largest_game_in_a_league,
    reports,
    results,
    roster,
)
from benchmarks.heaviest.seasons import (
    draws,
    fixtures,
    large_games_in_a_season,
    matches,
    merges,
    sign_up,
)
from benchmarks.heaviest.sending import Send
from benchmarks.large_things import LargeThings

# The routes that are sent no request, and why their cost cannot grow.
CANNOT_GROW = {
    "add_webhook": "it counts at most five rows and adds one",
    "create_league": "it stores one name, and one value for each rule",
    "get_health": "it reads nothing",
    "get_problem_type": "it answers a fixed text",
    "get_readiness": "it reads one row",
}

Group = Callable[[LargeThings, Send], None]
# Each subject has a worker of its own. Its groups run in this order, and the last may delete it.
SUBJECTS: dict[str, tuple[Group, ...]] = {
    "games": (largest_game, long_games, largest_game_in_a_league, large_games_in_a_season),
    "a league": (reports, roster, results, fixtures, draws, sign_up, imports, archives),
    "seasons": (matches, merges),
}
