"""Adding or erasing many games without holding the database's one writer for long.

Games are staged as the league's next batch, a few to a transaction, where no reader sees them.
One small transaction then publishes the batch. What a crash leaves is swept up later.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

from sqlalchemy import Connection

from scorekeeper.common.ids import GameId
from scorekeeper.common.refusal import Refusal
from scorekeeper.game.game import Game
from scorekeeper.league.league_game import BROUGHT_IN, LeagueGame
from scorekeeper.league.results import DELETED
from scorekeeper.service.backend import Backend, new_id
from scorekeeper.service.games.lifecycle import REST_SECONDS, finish_erasing
from scorekeeper.service.hub import access_topic
from scorekeeper.service.leagues.access import league_deleted
from scorekeeper.service.leagues.write import check_room
from scorekeeper.service.slow_work import try_each
from scorekeeper.store import games, league_games, leagues
from scorekeeper.store.database import UNAVAILABLE
from scorekeeper.store.games import Event, append_event
from scorekeeper.store.league_games import StoredGame
from scorekeeper.store.leagues import LeagueRow

ROWS_AT_ONCE = 250
SCORED_GAME_ROWS = 10  # what one weighs, beside its events and its size
BYTES_A_ROW = 2_048
MAX_ERASING_SECONDS = 0.02  # in one transaction, since a game's rows may be of any size
# In seconds. A stager shows signs of life. Without them, first another import may take its place,
# and then housekeeping sweeps up after it.
ALIVE_EVERY, STALLED_AFTER, ABANDONED_AFTER = 1, 8, 60
MAX_WAIT_SECONDS = STALLED_AFTER + 2  # for the turn to stage
_POLL_SECONDS = 0.2


class Staged(NamedTuple):
    league_game: LeagueGame  # numbered when it is staged, unless it has a number
    fingerprint: str | None = None
    game: Game | None = None
    events: Sequence[Event] = ()
    rematch_id: GameId | None = None


class Stager:
    def __init__(self, backend: Backend, league_id: str, digest: str = "") -> None:
        self._backend, self._league_id, self.id = backend, league_id, new_id("s") + digest
        self._waiting: list[Staged] = []
        self._rows = 0
        self._alive_at = time.monotonic()

    def add(self, staged: Staged) -> None:
        self._waiting.append(staged)
        self._rows += 1
        if game := staged.game:
            self._rows += SCORED_GAME_ROWS + len(staged.events) + game.size // BYTES_A_ROW
        if self._rows >= ROWS_AT_ONCE:
            self.flush()

    def keep_alive(self) -> None:
        if time.monotonic() - self._alive_at > ALIVE_EVERY:
            self.flush()

    def flush(self) -> None:
        waiting, self._waiting, self._rows = self._waiting, [], 0
        with self.turn() as (connection, row):
            if waiting:
                _stage(connection, row, waiting)

    def sweep(self) -> None:
        """Erase whatever has been staged and not published."""
        after: int | None = 0
        while after is not None:
            with self.turn() as (connection, row):
                after = _erase_some(self._backend, connection, row.id, row.batch, after)

    def published(self, row: LeagueRow) -> dict[str, object]:
        """Return the columns of the locked league's row that publish the batch. Flush first."""
        self._check_still_mine(row)
        return {"batch": row.batch + 1, "stager": None}

    @contextmanager
    def turn(self) -> Iterator[tuple[Connection, LeagueRow]]:
        with self._backend.database.writing() as connection:
            row = self._check_still_mine(leagues.locked_league(connection, self._league_id))
            leagues.update_league(connection, row.id, staged_at=int(time.time()))
            yield connection, row
        self._alive_at = time.monotonic()
        time.sleep(REST_SECONDS)

    def _check_still_mine(self, row: LeagueRow | None) -> LeagueRow:
        if row is None or (row.hidden and row.stager != self.id):
            raise league_deleted()
        if row.stager != self.id:
            raise Refusal("unavailable", "This import stalled and was given up. Send it again.")
        return row


@contextmanager
def staging(backend: Backend, league_id: str, digest: str = "") -> Iterator[Stager]:
    """Take the league's one turn to stage. Unless the block publishes the batch, it is erased.

    `digest` is the same for the same request, which waits for its own first try.
    """
    stager = Stager(backend, league_id, digest)
    row = _take_turn(backend, league_id, stager, digest)
    try:
        if row.stager:
            stager.sweep()
        yield stager
    finally:
        with suppress(Refusal, *UNAVAILABLE):
            stager.sweep()
            with stager.turn() as (connection, _):
                leagues.update_league(connection, league_id, stager=None)


def _take_turn(backend: Backend, league_id: str, stager: Stager, digest: str) -> LeagueRow:
    """Become the league's stager once any other has finished or stalled. Return the row as it was.

    A retry is never told 409, which clients take as final: it waits, and then is told 503.
    """
    deadline, first_seen = time.monotonic() + MAX_WAIT_SECONDS, None
    while True:
        with backend.database.writing() as connection:
            row = leagues.locked_league(connection, league_id)
            if row is None:
                raise league_deleted()
            if not row.stager or time.time() - row.staged_at > STALLED_AFTER:
                now = int(time.time())
                leagues.update_league(connection, league_id, stager=stager.id, staged_at=now)
                return row
        first_seen = first_seen or row.staged_at
        if row.staged_at > first_seen and not (digest and row.stager.endswith(digest)):
            raise Refusal("league_busy", "Another import into this league is under way.")
        if time.monotonic() > deadline:
            raise Refusal("unavailable", "This import is still under way. Send it again shortly.")
        time.sleep(_POLL_SECONDS)


def erase_hidden(backend: Backend, league_id: str) -> None:
    """Erase a league that nobody can see, a few rows to a transaction."""
    while True:
        with backend.database.writing() as connection:
            if leagues.locked_league(connection, league_id) is None:
                break
            leagues.update_league(connection, league_id, stager=None)
            if _erase_some(backend, connection, league_id, -1, 0) is None and (
                not leagues.erase_history(connection, league_id, ROWS_AT_ONCE)
            ):
                leagues.erase_league(connection, league_id)
                break
        time.sleep(REST_SECONDS)
    finish_erasing(backend)


def sweep_abandoned(backend: Backend) -> None:
    """Erase what a crash left half imported, half restored or half deleted."""
    finish_erasing(backend)
    with backend.database.reading() as connection:
        found = leagues.abandoned_leagues(connection, int(time.time()) - ABANDONED_AFTER)

    def sweep(league: tuple[str, bool]) -> None:
        league_id, is_hidden = league
        if is_hidden:
            erase_hidden(backend, league_id)
        else:
            with suppress(Refusal), staging(backend, league_id):
                pass

    try_each(found, sweep)


def _stage(connection: Connection, row: LeagueRow, waiting: Sequence[Staged]) -> None:
    last, new = league_games.last_number(connection, row.id), []
    for league_game, fingerprint, game, events, rematch_id in waiting:
        last = league_game.result.number or last + 1
        new.append(StoredGame(league_game.with_result(number=last), fingerprint))
        if game:
            games.insert_game(connection, game)
            games.update_game(connection, game.id, league_id=row.id, rematch_id=rematch_id)
            for event in events:
                append_event(connection, game.id, event)
    check_room(last)
    league_games.insert_games(connection, row.id, new, 0, row.batch + 1)


def _erase_some(
    backend: Backend, connection: Connection, league_id: str, after_batch: int, after: int
) -> int | None:
    """Erase a few games and return the last number, if any. One that was brought in is let go."""
    found = league_games.first_games(connection, league_id, after_batch, after, ROWS_AT_ONCE // 2)
    last, deadline = None, time.monotonic() + MAX_ERASING_SECONDS
    for league_game in found:
        if league_game.has_hands and league_game.result.status != DELETED:
            if league_game.source == BROUGHT_IN:
                games.update_game(connection, league_game.id, league_id=None)
            else:
                games.erase_game(connection, league_game.id)
            backend.database.announce(connection, access_topic(league_game.id))
        last = league_game.result.number
        if time.monotonic() > deadline:
            break
    if last is not None:
        league_games.erase_games(connection, league_id, after_batch, after, last)
    return last
