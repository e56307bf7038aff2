"""Puts the service together: the backend, and the jobs that each worker runs in the background.

To add a job, add it to `JOBS`. Every worker of every server runs every job, so a job must do no
harm when it runs twice at once.
"""

import logging
import random
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from scorekeeper.common.pacing import use_pause
from scorekeeper.config import Settings
from scorekeeper.service.backend import Backend
from scorekeeper.service.idempotency import expire_old_keys
from scorekeeper.service.leagues.staging import sweep_abandoned
from scorekeeper.service.leagues.token_sweeps import finish_sweeps
from scorekeeper.service.seasons.catching_up import catch_up_everywhere
from scorekeeper.service.seasons.clock import call_time_where_due
from scorekeeper.service.seasons.retagging import finish_retagging
from scorekeeper.service.seasons.sync import sync_seasons
from scorekeeper.service.slow_work import take_turns
from scorekeeper.service.webhooks.outbox import start_due_senders, wake_webhooks
from scorekeeper.store.database import Database, log_setback


def open_backend(settings: Settings, database: Database) -> Backend:
    """Build the backend, with the steps that end every write to a league."""
    use_pause(partial(take_turns, database.is_another_writing))
    return Backend(settings, database, after_league_write=(sync_seasons, wake_webhooks))


HOUR = 3600
log = logging.getLogger(__name__)


class Job(NamedTuple):
    name: str  # for the log
    run: Callable[[Backend], object]
    every_seconds: float


JOBS = [
    Job("Expiring old idempotency keys", expire_old_keys, HOUR),
    Job("Clearing broken-off imports", sweep_abandoned, HOUR),
    Job("Replacing games' tokens", finish_sweeps, HOUR),
    Job("Retagging seasons' games", finish_retagging, HOUR),
    Job("Bringing seasons up to date", catch_up_everywhere, 10),
    Job("Calling time by the clock", call_time_where_due, 0.5),
    Job("Sending webhooks' messages", start_due_senders, 1),
]


def keep_running(job: Job, backend: Backend) -> None:
    """Run a job now and then again, until the server stops. A spell of failures is logged once."""
    is_failing = False
    while not backend.hub.closed:
        try:
            job.run(backend)
            is_failing = False
        except Exception as error:
            if not is_failing:
                log_setback(log, job.name, error)
            is_failing = True
        # At uneven times, so that the workers do not all run it together.
        time.sleep(job.every_seconds * random.uniform(0.5, 1.5))
