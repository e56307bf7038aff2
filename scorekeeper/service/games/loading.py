"""Loads a game whose row has no cache to use: an older release wrote it, or the game is too large.

Replaying a log can take seconds, so a write does it with no lock held.
"""

from functools import partial

from sqlalchemy import Connection

from scorekeeper.common.refusal import Refusal
from scorekeeper.game.game import Game
from scorekeeper.service.backend import Backend
from scorekeeper.service.slow_work import outside_lock
from scorekeeper.store import games as store

QUICK_REPLAY = 200  # events


def load_game(backend: Backend, connection: Connection, row: store.GameRow) -> Game:
    """Return the game of a row that a write has locked."""
    is_short = row.version <= QUICK_REPLAY and not store.is_too_large(row)
    if store.is_fresh(row) or is_short or store.remembered(row):
        return store.game_of(connection, row)
    return outside_lock(
        ("replay", row.id, row.version, row.document),
        partial(replay_game, backend, row),
        is_current=lambda game: game.version == row.version,
        under_lock=partial(store.game_of, connection, row),
    )


def replay_game(backend: Backend, row: store.GameRow) -> Game:
    """Rebuild a game from its log, as of the row's version."""
    with backend.database.snapshot() as connection:
        if store.head_row(connection, row.id) is None:
            raise Refusal("unauthorized", "This game has just been deleted.")
        return store.game_of(connection, row)
