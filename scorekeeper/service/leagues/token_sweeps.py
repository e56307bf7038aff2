"""Replacing the tokens of many games, to shut out whoever had a league's or a table's old one.

The newest games go in the rotation's own transaction, and the rest a few at a time, so that no
write waits. The progress is stored, so the work is taken up again after a crash.
"""

import time
from bisect import bisect_right
from collections.abc import Sequence
from functools import partial
from itertools import accumulate

from sqlalchemy import Connection

from scorekeeper.common.ids import GameId
from scorekeeper.service.access import SCORE, SEAT_ROLES, WATCH
from scorekeeper.service.backend import Backend
from scorekeeper.service.games.lifecycle import REST_SECONDS
from scorekeeper.service.hub import access_topic
from scorekeeper.service.leagues.write import LeagueWrite
from scorekeeper.service.slow_work import try_each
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
    """Replace the tokens of any games that `start_sweep` or `rotate_game_tokens` left."""
    while True:
        with backend.database.reading() as connection:
            due = store.next_lot(connection, league_id) or store.find_sweep(connection, league_id)
        if not due:
            return
        time.sleep(REST_SECONDS)
        with backend.database.writing() as connection:
            leagues.locked_league(connection, league_id)
            if lot := store.next_lot(connection, league_id):
                left = _rotate_lot(backend, connection, league_id, lot.game_ids)
                store.save_lot(connection, league_id, lot._replace(game_ids=left))
            elif sweep := store.find_sweep(connection, league_id):
                _sweep_some(backend, connection, league_id, sweep)


def finish_sweeps(backend: Backend) -> None:
    """Finish every sweep that a crash cut short."""
    with backend.database.reading() as connection:
        league_ids = store.leagues_being_swept(connection)
    try_each(league_ids, partial(finish_sweep, backend))


def _sweep_some(backend: Backend, connection: Connection, league_id: str, sweep: Sweep) -> None:
    roles = (WATCH,) if sweep.only_watch else (SCORE, WATCH, *SEAT_ROLES)
    first = sweep.last_number - NUMBERS_AT_ONCE + 1
    found = store.games_with_tokens(connection, league_id, first, sweep.last_number, GAMES_AT_ONCE)
    _rotate(backend, connection, some := _first_few(found), roles)
    reached = first if len(some) == len(found) < GAMES_AT_ONCE else some[-1].number
    store.save_sweep(connection, league_id, sweep._replace(last_number=reached - 1))


def rotate_game_tokens(write: LeagueWrite, ids: Sequence[GameId]) -> None:
    """Replace the score and seat tokens of these games, which a table can fetch.

    The first few go in this write, and the rest after it, with any that an earlier try left.
    """
    if ids:
        lots = [ids[at : at + GAMES_AT_ONCE] for at in range(0, len(ids), GAMES_AT_ONCE)]
        left = _rotate_lot(write.backend, write.connection, write.id, lots[0])
        store.add_lots(write.connection, write.id, list(filter(None, [left, *lots[1:]])))
    write.after_commit.append(partial(finish_sweep, write.backend, write.id))


def _rotate_lot(
    backend: Backend, connection: Connection, league_id: str, ids: Sequence[GameId]
) -> Sequence[GameId]:
    """Replace a table's tokens in the first few of these games, and return the others."""
    found = store.games_by_id(connection, league_id, ids)
    _rotate(backend, connection, some := _first_few(found), (SCORE, *SEAT_ROLES))
    return [game.id for game in found[len(some) :]]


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
