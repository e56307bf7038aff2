"""A game's log. It is the truth, and is only ever appended to."""

from datetime import UTC, datetime
from typing import NamedTuple

from msgspec import json
from sqlalchemy import Connection, bindparam, select

from scorekeeper.game.changes import Change
from scorekeeper.game.ledger import MOST_CHANGES
from scorekeeper.store.prepared import Prepared
from scorekeeper.store.tables import events


class Event(NamedTuple):
    version: int
    at: datetime
    role: str
    change: Change


_CHANGE = json.Decoder(Change)
_APPEND = Prepared(events.insert())
_AFTER = (
    select(events.c.version, events.c.at, events.c.role, events.c.change)
    .where(events.c.game_id == bindparam("game_id"), events.c.version > bindparam("after"))
    .order_by(events.c.version)
    .limit(bindparam("most"))
)


def append_event(connection: Connection, game_id: str, event: Event) -> None:
    row = {"game_id": game_id, "version": event.version, "at": int(event.at.timestamp())}
    change = json.encode(event.change).decode()
    _APPEND.run(connection, {**row, "role": event.role, "change": change})


def events_after(
    connection: Connection, game_id: str, after: int = 0, most: int = MOST_CHANGES
) -> list[Event]:
    rows = connection.execute(_AFTER, {"game_id": game_id, "after": after, "most": most})
    return [
        Event(version, datetime.fromtimestamp(at, UTC), role, _CHANGE.decode(change))
        for version, at, role, change in rows
    ]


def change_at(connection: Connection, game_id: str, version: int) -> Change:
    return events_after(connection, game_id, version - 1, 1)[0].change
