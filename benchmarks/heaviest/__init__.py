"""The heaviest request that each route permits, in groups that `neighbours` can run alone."""

from collections.abc import Callable

from benchmarks.heaviest.games import largest_game, long_games
from benchmarks.heaviest.leagues import archives, imports, reports, results, roster
from benchmarks.heaviest.seasons import draws, fixtures, matches, sign_up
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

# In this order, since the last deletes the large league.
GROUPS: dict[str, Callable[[LargeThings, Send], None]] = {
    group.__name__: group
    for group in (
        *(largest_game, long_games, reports, roster, results, fixtures, draws, sign_up, matches),
        *(imports, archives),
    )
}
