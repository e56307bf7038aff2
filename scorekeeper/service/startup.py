"""Puts the service together, the same way for the server and for the commands."""

from scorekeeper.common.pacing import use_pause
from scorekeeper.config import Settings
from scorekeeper.service.backend import Backend
from scorekeeper.service.seasons.write import sync_seasons
from scorekeeper.service.slow_work import take_turns
from scorekeeper.service.webhooks.delivery import wake_webhooks
from scorekeeper.store.database import Database


def open_backend(settings: Settings, database: Database) -> Backend:
    """Build the backend, with the steps that end every write to a league."""
    use_pause(take_turns)
    return Backend(settings, database, after_league_write=(sync_seasons, wake_webhooks))
