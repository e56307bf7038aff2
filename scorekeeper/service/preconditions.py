"""How a caller shows that they have seen what they are about to overwrite."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection

from scorekeeper.common.refusal import Refusal
from scorekeeper.game.events import Change
from scorekeeper.game.game import Game
from scorekeeper.store.games import events_after


def check_version(tags: Collection[str] | None, version: int, needed: bool, what: str) -> None:
    """`tags` are those of If-Match, unquoted; None if there was no such header."""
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


class SinceBase(NamedTuple):
    """In an offline queue, only another phone's change to the same hand makes a write stale."""

    base_version: int | None
    own_versions: Collection[int]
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
        for event in events_after(connection, game.id, self.base_version):
            if event.version not in self.own_versions and self._touched_by(event.change):
                what = "the game" if self.hand is None else f"hand {self.hand}"
                detail = f"Someone else has changed {what} since version {self.base_version}."
                raise Refusal("precondition_failed", detail)

    def _touched_by(self, change: Change) -> bool:
        if change.patch.carried:  # a rematch changes nothing that a write could overwrite
            return False
        return self.hand is None or any(p.number == self.hand for p in change.patch.hands)


Precondition = IfMatch | SinceBase
