"""Rate limits by address. Each worker counts for itself, so nothing is shared or stored."""

import time

from flask import current_app, request

from scorekeeper.api.problems import RETRY_AFTER
from scorekeeper.rules.refusal import Refusal

CREATIONS = "scorekeeper.creations"
WINDOW_SECONDS = 60


class Rate:
    def __init__(self, most: int, noun: str) -> None:
        self._most, self._noun = most, noun
        self._counts: dict[str, int] = {}
        self._ends = 0.0

    def count(self, address: str) -> None:
        if not self._most:
            return
        now = time.monotonic()
        if now >= self._ends:
            self._counts, self._ends = {}, now + WINDOW_SECONDS
        count = self._counts[address] = self._counts.get(address, 0) + 1
        if count > self._most:
            wait = int(self._ends - now) + 1
            detail = f"One address may make {self._most} {self._noun} a minute. Wait {wait} s."
            refusal = Refusal("rate_limited", detail)
            refusal.members[RETRY_AFTER] = wait
            raise refusal


def count_creation() -> None:
    current_app.extensions[CREATIONS].count(request.remote_addr or "")
