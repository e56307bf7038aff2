"""Replacing the tokens of all of a league's games, to shut out whoever had the league's old one.

The newest games go in the rotation's own transaction, and the rest a few at a time, so that no
write waits for a large league. The progress is stored: after a crash, the work is taken up again.
"""

import time

from sqlalchemy import Connection

from scorekeeper.service.access import SCORE, SEAT_ROLES, WATCH
from scorekeeper.service.backend import Backend
from scorekeeper.service.games.lifecycle import REST_SECONDS
from scorekeeper.service.hub import access_topic
from scorekeeper.service.tokens import rotated
from scorekeeper.store import games, league_games, leagues
from scorekeeper.store import token_sweeps as store
from scorekeeper.store.token_sweeps import Sweep

GAMES_AT_ONCE = 50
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
    for game in found:
        games.update_game(connection, game.id, generations=rotated(game.generations, roles))
        backend.database.announce(connection, access_topic(game.id))
    reached = found[-1].number if len(found) == GAMES_AT_ONCE else first
    store.save_sweep(connection, league_id, sweep._replace(last_number=reached - 1))
