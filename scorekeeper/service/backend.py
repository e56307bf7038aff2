"""What every use case works with, and whether it is ready."""

import base64
import secrets
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

from scorekeeper.common.ids import GameId
from scorekeeper.common.refusal import Refusal
from scorekeeper.config import Settings
from scorekeeper.service.hub import Hub
from scorekeeper.service.slow_work import same_on_rerun
from scorekeeper.service.tokens import Signer
from scorekeeper.store.database import Database
from scorekeeper.store.migrate import known_revisions, revision_of, stored_secret


class Backend:
    """The settings, the database and the streams of one process. `open_backend` builds it."""

    def __init__(
        self,
        settings: Settings,
        database: Database,
        after_league_write: Sequence[Callable[[Any], None]],
    ) -> None:
        # Each is given the `LeagueWrite`, before it is saved.
        self.after_league_write = after_league_write
        self.settings = settings
        self.database = database
        self.hub = Hub(database, settings.max_streams)
        database.before_transaction = lambda: self.signer

    @cached_property
    def signer(self) -> Signer:
        # Read on first use, so that a worker can start while the database is down.
        if self.settings.secret:
            return Signer(self.settings.secret)
        with self.database.reading_aside() as connection:
            return Signer(stored_secret(connection))

    def close(self) -> None:
        self.hub.close()
        self.database.close()


def now() -> datetime:
    return same_on_rerun("now", lambda: datetime.now(UTC).replace(microsecond=0))


def new_game_id() -> GameId:
    return GameId(new_id("g"))


def new_id(letter: str) -> str:
    """Make an id of 80 random bits. The letter keeps a spreadsheet from reading a number."""
    bits = same_on_rerun(letter, lambda: secrets.token_bytes(10))
    return letter + base64.b32encode(bits).decode().lower()


def check_ready(backend: Backend) -> None:
    with backend.database.reading() as connection:
        found, needed = revision_of(connection), known_revisions()[-1]
    if found != needed:
        detail = f"The database's schema is {found or 'missing'}, and this release needs {needed}."
        raise Refusal("unavailable", detail)
