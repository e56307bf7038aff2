"""Erases the long logs of deleted games a little at a time, so that no other write waits."""

import time

from scorekeeper.service.backend import Backend
from scorekeeper.store import games

REST_SECONDS = 0.005  # longer than another worker waits between tries for SQLite's lock


def finish_erasing(backend: Backend) -> None:
    """Erase what `erase_game` left. Call it after the commit; housekeeping does after a crash."""
    with backend.database.reading() as connection:
        game_ids = games.half_erased(connection)
    for game_id in game_ids:
        is_gone = False
        while not is_gone:
            with backend.database.writing() as connection:
                is_gone = games.erase_more(connection, game_id)
            time.sleep(REST_SECONDS)
