"""A worker's one listener to the database, and the streams that it wakes."""

import logging
import threading
import time
from collections.abc import Callable, Collection
from typing import Any

from scorekeeper.common.refusal import Refusal
from scorekeeper.store.database import UNAVAILABLE, Database, cause

RECONNECT_AFTER = 0.5
log = logging.getLogger(__name__)


def access_topic(resource: str) -> str:
    """Name the topic that is announced when a resource's tokens may have stopped working."""
    return f"access:{resource}"


class Channel:
    """One topic. Its streams share one read of each change."""

    def __init__(self) -> None:
        self.bells: set[threading.Event] = set()
        self.notices = 0
        self._lock = threading.Lock()
        self._loaded: tuple[int, Any] = (-1, None)
        self._derived: tuple[object, Any] = (None, None)

    def ring(self) -> None:
        self.notices += 1
        for bell in list(self.bells):
            bell.set()

    def latest(self, load: Callable[[], Any], afresh: bool = False) -> Any:
        with self._lock:
            if afresh or self._loaded[0] != self.notices:
                # Counted first: a notice that comes during the read calls for another.
                notices, found, known = self.notices, load(), self._loaded[1]
                # If nothing changed, the streams go on sharing one copy.
                self._loaded = (notices, known if found == known else found)
            return self._loaded[1]

    def derived(self, key: object, derive: Callable[[], Any]) -> Any:
        """Return what `derive` gives. Streams that ask for the same key in turn share one call."""
        with self._lock:
            if self._derived[0] != key:
                self._derived = (key, derive())
            return self._derived[1]


class Hub:
    def __init__(self, database: Database, most_streams: int) -> None:
        self._database = database
        self._most_streams = most_streams
        self._lock = threading.Lock()
        self._channels: dict[str, Channel] = {}
        self._listening = False
        self.streams = 0
        self.closed = False
        self.on_count: Callable[[int], object] = lambda streams: None

    def join(self, bell: threading.Event, topics: Collection[str]) -> list[Channel]:
        with self._lock:
            if self.closed or self.streams >= self._most_streams:
                detail = "This server cannot open another stream now. Poll, or try again shortly."
                raise Refusal("too_many_streams", detail)
            self._count(+1)
            channels = [self._channels.setdefault(topic, Channel()) for topic in topics]
            for channel in channels:
                channel.bells.add(bell)
            start, self._listening = not self._listening, True
        if start:
            threading.Thread(target=self._listen, daemon=True).start()
        return channels

    def leave(self, bell: threading.Event, topics: Collection[str]) -> None:
        with self._lock:
            self._count(-1)
            for topic in set(topics):
                self._channels[topic].bells.discard(bell)
                if not self._channels[topic].bells:
                    del self._channels[topic]

    def close(self) -> None:
        self.closed = True
        self._ring(None)

    def _count(self, more: int) -> None:
        self.streams += more
        self.on_count(self.streams)

    def _listen(self) -> None:
        while self._still_needed():
            try:
                for topics in self._database.listen():
                    self._ring(topics)
                    if self.closed or not self.streams:
                        break
            except Exception as error:
                unexpected = not isinstance(error, UNAVAILABLE)
                log.warning("Streams wait for the database: %s", cause(error), exc_info=unexpected)
                time.sleep(RECONNECT_AFTER)

    def _still_needed(self) -> bool:
        with self._lock:
            self._listening = bool(self.streams) and not self.closed
            return self._listening

    def _ring(self, topics: Collection[str] | None) -> None:
        for topic in list(self._channels) if topics is None else topics:
            if channel := self._channels.get(topic):
                channel.ring()
