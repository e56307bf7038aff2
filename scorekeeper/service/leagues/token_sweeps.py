"""Replacing the tokens of many games, to shut out whoever had a league's or a table's old one.

The newest games go in the rotation's own transaction, and the rest a few at a time, so that no
write waits. A sweep through a whole league stores its progress, and is taken up after a crash.
"""

import time
from bisect import bisect_right
from collections.abc import Sequence
from functools import partial
from itertools import accumulate

from sqlalchemy import Connection

from scorekeeper.common.ids import GameId
from scorekeeper.service.access import SCORE, SEAT_ROLES, WATCH, Call, Right
from scorekeeper.service.backend import Backend
from scorekeeper.service.games.lifecycle import REST_SECONDS
from scorekeeper.service.hub import access_topic
from scorekeeper.service.leagues.write import LeagueWrite, league_write
from scorekeeper.service.tokens import rotated
from scorekeeper.store import games, league_games, leagues
from scorekeeper.store import token_sweeps as store
from scorekeeper.store.token_sweeps import GameTokens, Sweep

GAMES_AT_ONCE = 25
BYTES_AT_ONCE = 1024 * 1024  # SQLite writes the whole of a game's row again
NUMBERS_AT_ONCE = 2_000  # final scores have numbers too, but no tokens


def start_sweep(backend: Backend, connection: Connection, league_id: str, only_watch: bool) -> None:
    """Replace the tokens of a locked league's newest games, and leave the rest for later."""
    unfinished = store.find_sweep(connection, league_id)
    only_watch = only_watch and (unfinished is None or unfinished.only_watch)
    sweep = Sweep(league_games.last_number(connection, league_id), only_watch)
    _sweep_some(backend, connection, league_id, sweep)


def finish_sweep(backend: Backend, league_id: str) -> None:
    """Replace the tokens of any games that `start_sweep` left."""
    while True:
        with backend.database.reading() as connection:
            if store.find_sweep(connection, league_id) is None:
                return
        time.sleep(REST_SECONDS)
        with backend.database.writing() as connection:
            leagues.locked_league(connection, league_id)
            if sweep := store.find_sweep(connection, league_id):
                _sweep_some(backend, connection, league_id, sweep)


def finish_sweeps(backend: Backend) -> None:
    """Finish every sweep that a crash cut short."""
    with backend.database.reading() as connection:
        league_ids = store.leagues_being_swept(connection)
    for league_id in league_ids:
        finish_sweep(backend, league_id)


def _sweep_some(backend: Backend, connection: Connection, league_id: str, sweep: Sweep) -> None:
    roles = (WATCH,) if sweep.only_watch else (SCORE, WATCH, *SEAT_ROLES)
    first = sweep.last_number - NUMBERS_AT_ONCE + 1
    found = store.games_with_tokens(connection, league_id, first, sweep.last_number, GAMES_AT_ONCE)
    _rotate(backend, connection, some := _first_few(found), roles)
    reached = first if len(some) == len(found) < GAMES_AT_ONCE else some[-1].number
    store.save_sweep(connection, league_id, sweep._replace(last_number=reached - 1))


def rotate_game_tokens(
    call: Call, write: LeagueWrite, ids: Sequence[GameId], is_retry: bool
) -> None:
    """Replace the score and seat tokens of these games, which a table can fetch.

    The first few go in this write, and the rest after it. A retry does the rest again, in case a
    crash cut them short.
    """

    def rotate_the_rest(rest: Sequence[GameId]) -> None:
        while rest:
            time.sleep(REST_SECONDS)
            with league_write(call, Right.ADMIN) as later:
                rest = _rotate_first_few(later, rest, (SCORE, *SEAT_ROLES))

    rest = _rotate_first_few(write, ids, () if is_retry else (SCORE, *SEAT_ROLES))
    write.after_commit.append(partial(rotate_the_rest, rest))


def _rotate_first_few(
    write: LeagueWrite, ids: Sequence[GameId], roles: Sequence[str]
) -> list[GameId]:
    """Replace these roles' tokens in the first few games, and return the other games."""
    found = store.games_by_id(write.connection, write.id, ids[:GAMES_AT_ONCE])
    some = _first_few(found)
    if roles:
        _rotate(write.backend, write.connection, some, roles)
    return [*(game.id for game in found[len(some) :]), *ids[GAMES_AT_ONCE:]]


def _first_few(found: Sequence[GameTokens]) -> Sequence[GameTokens]:
    """Return as many games as one transaction may rewrite: one at least, if there is any."""
    sizes = list(accumulate(game.size for game in found))
    return found[: max(1, bisect_right(sizes, BYTES_AT_ONCE))]


def _rotate(
    backend: Backend, connection: Connection, some: Sequence[GameTokens], roles: Sequence[str]
) -> None:
    for game in some:
        games.update_game(connection, game.id, generations=rotated(game.generations, roles))
        backend.database.announce(connection, access_topic(game.id))
