"""A game's row: who may open it, and the cache of its log."""

from collections.abc import Sequence
from typing import Any

from msgspec import Raw, Struct, json, msgpack
from sqlalchemy import Connection, Row, bindparam, func, select

from scorekeeper.game.changes import replayed
from scorekeeper.game.document import render
from scorekeeper.game.ledger import Game, Mark, scored
from scorekeeper.game.record import Record
from scorekeeper.store.events import Event, events_after
from scorekeeper.store.league_tables import leagues
from scorekeeper.store.tables import games

# Raise it when a release renders or scores the same log differently, or changes `_State`.
# A row of any other format is rebuilt from its log when it is next used.
CACHE_FORMAT = 1
NEVER_ROTATED = "{}"

GameRow = Row[Any]


class _State(Struct, array_like=True):
    undoable: int
    record: Record
    marks: tuple[Mark, ...]


class _Pages(Struct):
    hands: list[Raw]


_STATE, _PAGES = msgpack.Decoder(_State), json.Decoder(_Pages)
_THIS = games.c.id == bindparam("game_id")
_ALL = select(games).where(_THIS)
_HEAD = _ALL.with_only_columns(*(c for c in games.c if c.name not in ("document", "state")))
_DOCUMENT = _HEAD.add_columns(games.c.document)
_LOCKED = _ALL.with_for_update(key_share=True)
_LOCKED_IF_FREE = _LOCKED.where(games.c.league_id.is_(None))
_ITS_LEAGUE = select(games.c.league_id).where(_THIS).scalar_subquery()
_LOCK_LEAGUE = (
    select(leagues.c.id).where(leagues.c.id == _ITS_LEAGUE).with_for_update(key_share=True)
)
_INSERT, _UPDATE = games.insert(), games.update().where(_THIS)


def head_row(connection: Connection, game_id: str) -> GameRow | None:
    """Without the cache: enough to check a token."""
    return connection.execute(_HEAD, {"game_id": game_id}).first()


def document_row(connection: Connection, game_id: str) -> GameRow | None:
    return connection.execute(_DOCUMENT, {"game_id": game_id}).first()


def whole_row(connection: Connection, game_id: str) -> GameRow | None:
    return connection.execute(_ALL, {"game_id": game_id}).first()


def locked_row(connection: Connection, game_id: str) -> GameRow | None:
    """A league's game is locked after its league, as in the league's own writes."""
    this = {"game_id": game_id}
    if row := connection.execute(_LOCKED_IF_FREE, this).first():
        return row
    connection.execute(_LOCK_LEAGUE, this).close()
    return connection.execute(_LOCKED, this).first()


def count_games(connection: Connection) -> int:
    return connection.execute(select(func.count()).select_from(games)).scalar_one()


def rows_after(connection: Connection, game_id: str, most: int) -> Sequence[GameRow]:
    query = select(games).where(games.c.id > game_id).order_by(games.c.id).limit(most)
    return connection.execute(query).all()


def is_fresh(row: GameRow) -> bool:
    return bool(row.cache_format == CACHE_FORMAT)


def game_of(connection: Connection, row: GameRow) -> Game:
    if not is_fresh(row):
        return from_log(row.id, events_after(connection, row.id, most=row.version))
    state, pages = _STATE.decode(row.state), _PAGES.decode(row.document).hands
    return Game(row.id, row.version, state.undoable, state.record, state.marks, pages)


def from_log(game_id: str, log: Sequence[Event]) -> Game:
    record, version, undoable = replayed(event.change for event in log)
    return scored(Game(game_id, version, undoable, record))


def cache_of(game: Game) -> dict[str, Any]:
    return {
        "version": game.version,
        "cache_format": CACHE_FORMAT,
        "document": render(game),
        "state": msgpack.encode(_State(game.undoable, game.record, game.marks)),
    }


def insert_game(connection: Connection, game: Game) -> bytes:
    """Returns the game's document, as `save_game` does."""
    cache = cache_of(game)
    connection.execute(_INSERT, {"id": game.id, "generations": NEVER_ROTATED, **cache})
    return bytes(cache["document"])


def save_game(connection: Connection, game: Game) -> bytes:
    cache = cache_of(game)
    update_game(connection, game.id, **cache)
    return bytes(cache["document"])


def update_game(connection: Connection, game_id: str, **columns: object) -> None:
    connection.execute(_UPDATE, {"game_id": game_id, **columns})


def erase_game(connection: Connection, game_id: str) -> None:
    connection.execute(games.delete().where(games.c.id == game_id))
