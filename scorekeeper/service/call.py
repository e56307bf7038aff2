"""One write to a league, as it arrived."""

from collections.abc import Collection
from typing import NamedTuple

from scorekeeper.service.access import Caller
from scorekeeper.service.backend import Backend
from scorekeeper.service.idempotency import Retry


class Call(NamedTuple):
    """Who is writing to which league, with the headers that guard the write."""

    backend: Backend
    league_id: str
    caller: Caller
    if_match: Collection[str] | None = None  # its entity tags, or None without the header
    retry: Retry | None = None
