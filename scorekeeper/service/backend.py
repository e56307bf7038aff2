"""What every use case works with."""

import base64
import secrets
from datetime import UTC, datetime
from functools import cached_property

from scorekeeper.config import Settings
from scorekeeper.service.hub import Hub
from scorekeeper.service.tokens import Signer
from scorekeeper.store.database import Database
from scorekeeper.store.instance import stored_secret


class Backend:
    def __init__(self, settings: Settings, database: Database) -> None:
        self.settings = settings
        self.database = database
        self.hub = Hub(database, settings.max_streams)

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
    return datetime.now(UTC).replace(microsecond=0)


def new_id(letter: str) -> str:
    """80 random bits. The letter keeps a spreadsheet from reading an id as a number."""
    return letter + base64.b32encode(secrets.token_bytes(10)).decode().lower()
