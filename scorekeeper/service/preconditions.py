"""How a caller shows that they have seen what they are about to overwrite."""

from collections import defaultdict
from collections.abc import Collection
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection

from scorekeeper.common.refusal import Refusal
from scorekeeper.game.game import Game
from scorekeeper.service.backend import Backend
from scorekeeper.service.slow_work import outside_lock
from scorekeeper.store.games import events_after

QUICK_READ = 200  # events


def check_version(tags: Collection[str] | None, version: int, needed: bool, what: str) -> None:
    """Refuse a stale If-Match, and a missing one if it is `needed`.

    `tags` are those of If-Match, unquoted; None if there was no such header.
    """
    if tags is None:
        if needed:
            detail = (
                f'This overwrites something, so send the {what}\'s version: If-Match: "{version}".'
            )
            raise Refusal("precondition_required", detail)
    elif str(version) not in tags and "*" not in tags:
        detail = (
            f"The {what} has changed since you saw it, and is at version {version}. Look again."
            if any(tag.isdigit() for tag in tags)
            else f'If-Match must be the {what}\'s version, which is now "{version}".'
        )
        raise Refusal("precondition_failed", detail)


class IfMatch(NamedTuple):
    tags: Collection[str] | None

    def check(self, connection: Connection, game: Game, overwrites: bool) -> None:
        check_version(self.tags, game.version, overwrites, "game")


class OtherChanges:
    """What other phones have changed since a batch's base. Each event is read at most once."""

    def __init__(self, backend: Backend, base_version: int) -> None:
        self._backend, self._read_to = backend, base_version
        self._own: set[int] = set()
        self._by_hand: dict[int | None, set[int]] = defaultdict(set)  # under None, every one

    def add_own(self, version: int) -> None:
        """Note a version that the batch made, now or on an earlier try."""
        self._own.add(version)

    def touched(self, connection: Connection, game: Game, hand: int | None) -> bool:
        """Say whether someone else changed a hand, or with None, anything."""
        while self._read_to + 1 in self._own:
            self._read_to += 1
        if game.version - self._read_to > QUICK_READ:
            read_here = partial(self._read, connection, game)
            outside_lock(self, partial(self._read_apart, game), under_lock=read_here)
        if game.version > self._read_to:
            self._read(connection, game)
        return any(version not in self._own for version in self._by_hand[hand])

    def _read_apart(self, game: Game) -> None:
        with self._backend.database.reading() as connection:
            self._read(connection, game)

    def _read(self, connection: Connection, game: Game) -> None:
        for event in events_after(connection, game.id, self._read_to, game.version - self._read_to):
            for hand in (None, *(placement.number for placement in event.change.patch.hands)):
                self._by_hand[hand].add(event.version)
        self._read_to = game.version


class SinceBase(NamedTuple):
    """In an offline queue, only another phone's change to the same hand makes a write stale."""

    base_version: int | None
    others: OtherChanges
    hand: int | None  # None: the write is about the whole game

    def check(self, connection: Connection, game: Game, overwrites: bool) -> None:
        if not overwrites:
            return
        if self.base_version is None:
            detail = "This write overwrites something, so the batch needs a base_version."
            raise Refusal("precondition_required", detail)
        if not 0 <= self.base_version <= game.version:
            detail = f"base_version is no version of this game, which is at {game.version}."
            raise Refusal("precondition_failed", detail)
        if self.others.touched(connection, game, self.hand):
            what = "the game" if self.hand is None else f"hand {self.hand}"
            detail = f"Someone else has changed {what} since version {self.base_version}."
            raise Refusal("precondition_failed", detail)


Precondition = IfMatch | SinceBase
