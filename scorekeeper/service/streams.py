"""Following a resource as it changes."""

import threading
import time
from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import NamedTuple

from scorekeeper.common.ids import GameId
from scorekeeper.common.long_json import Body
from scorekeeper.common.refusal import Refusal
from scorekeeper.service.access import Caller, Right, precheck_game
from scorekeeper.service.backend import Backend
from scorekeeper.service.games.lifecycle import Document, current_document
from scorekeeper.service.games.partial_answers import changes_since
from scorekeeper.service.hub import Hub, access_topic
from scorekeeper.store.database import UNAVAILABLE

HEARTBEAT_SECONDS = 15
RETRY_SECONDS = 1


class StreamEvent(NamedTuple):
    version: int
    json: Body
    is_partial: bool = False


class Since(NamedTuple):
    """A reader's wish for partial messages."""

    version: int  # the one that the reader has
    changes: Callable[[Document, int], Body | None]


class Stream:
    """Yields a message when the resource changes, and None as a heartbeat.

    It keeps no queue and no connection: a slow reader skips to the newest version.
    `check_token` raises a refusal once the reader's token has stopped working.
    """

    def __init__(
        self,
        hub: Hub,
        resource: str,
        issuers: Collection[str],
        load: Callable[[], Document | None],
        check_token: Callable[[], object],
        seen: int | None,
        since: Since | None = None,
    ) -> None:
        self._since = since
        self._hub, self._load, self._check_token, self._seen = hub, load, check_token, seen
        self._bell = threading.Event()
        self._topics = [resource, *map(access_topic, {resource, *issuers})]
        self._changes, *self._access = hub.join(self._bell, self._topics)
        self._checked_at: int | None = None
        self._open = True

    def __iter__(self) -> Iterator[StreamEvent | None]:
        due = time.monotonic() + HEARTBEAT_SECONDS
        while self._open and not self._hub.closed:
            self._bell.clear()
            wait: float = HEARTBEAT_SECONDS
            try:
                document = self._latest()
                if document is None:
                    return
                message = None if document.version == self._seen else self._message(document)
            except UNAVAILABLE:
                message, wait = None, RETRY_SECONDS
            if message:
                self._seen, due = message.version, time.monotonic() + HEARTBEAT_SECONDS
                yield message
            elif time.monotonic() >= due:
                due = time.monotonic() + HEARTBEAT_SECONDS
                yield None
            if self._open and not self._hub.closed:
                self._bell.wait(min(wait, due - time.monotonic()))

    def close(self) -> None:
        if self._open:
            self._open = False
            self._hub.leave(self._bell, self._topics)
            self._bell.set()

    def _message(self, document: Document) -> StreamEvent:
        if self._since:
            base = self._since.version if self._seen is None else self._seen
            derive = partial(self._since.changes, document, base)
            if changes := self._changes.derived((base, document.version), derive):
                return StreamEvent(document.version, changes, is_partial=True)
        return StreamEvent(document.version, document.json)

    def _latest(self) -> Document | None:
        try:
            # A new reader may know of a write whose notice is still on its way.
            document: Document | None = self._changes.latest(self._load, self._checked_at is None)
            notices = sum(channel.notices for channel in self._access)
            if notices != self._checked_at:
                self._check_token()
                self._checked_at = notices
        except Refusal:
            return None
        return document


def open_game_stream(
    backend: Backend, game_id: GameId, caller: Caller, seen: int | None, since: int | None = None
) -> Stream:
    grant = precheck_game(backend, game_id, caller, Right.WATCH)
    return Stream(
        backend.hub,
        game_id,
        [grant.issuer, *filter(None, [grant.season])],
        lambda: current_document(backend, game_id),
        lambda: precheck_game(backend, game_id, caller, Right.WATCH),
        seen,
        None if since is None else Since(since, partial(changes_since, backend, game_id)),
    )
