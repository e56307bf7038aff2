"""The limit on the bytes that one address can write to the database in a day (UTC)."""

import logging
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from scorekeeper.store import usage
from scorekeeper.store.database import UNAVAILABLE, Database, cause

DAY_SECONDS = 24 * 3600
log = logging.getLogger(__name__)


class AllowanceSpent(Exception):
    """The address has written all that it may today.

    It is not a `Refusal`, which a batch would report as the final word on one of its writes.
    """

    def __init__(self, megabytes: int) -> None:
        super().__init__(f"One address may store {megabytes:,} MB a day on this server.")
        self.seconds_left = DAY_SECONDS - int(time.time()) % DAY_SECONDS


class Allowance:
    """The database holds each address's total, so that every worker and server shares it."""

    def __init__(self, database: Database, megabytes: int) -> None:
        self._database, self._megabytes = database, megabytes
        self._day = 0
        # The stored totals, plus what this worker's unfinished requests have written.
        self._written: Counter[str] = Counter()
        usage.measure_statements(database.engine)

    @contextmanager
    def charging(self, address: str) -> Iterator[None]:
        """Charge the address for what the block writes.

        Only the block's first write can be refused, so that nothing is left half done.
        """
        day, size = self._today(), 0
        written = self._written
        with self._database.reading() as connection:
            stored = usage.bytes_written(connection, day, address)
        written[address] = max(stored, written[address])

        def meter(more: int) -> None:
            nonlocal size
            if not size and written[address] >= self._megabytes * 1_000_000:
                raise AllowanceSpent(self._megabytes)
            size += more
            written[address] += more

        before = usage.METER.set(meter)
        try:
            yield
        finally:
            usage.METER.reset(before)
            if size:
                self._save(day, address, size)

    def _today(self) -> int:
        day = int(time.time()) // DAY_SECONDS
        if day != self._day:
            with self._database.writing() as connection:
                usage.forget_usage_before(connection, day)
            self._day, self._written = day, Counter()
        return day

    def _save(self, day: int, address: str, size: int) -> None:
        try:
            with self._database.writing() as connection:
                usage.add_bytes_written(connection, day, address, size)
        except UNAVAILABLE as error:
            # The request's own write may have been committed, and must then be answered as such.
            log.warning("A request's bytes were not added to the day's total: %s", cause(error))
