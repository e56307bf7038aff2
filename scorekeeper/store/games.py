"""A game's row: who may open it, and the cache of its log."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import Raw, Struct, json, msgpack
from sqlalchemy import Connection, bindparam, func, select

from scorekeeper.game.changes import replayed
from scorekeeper.game.document import render
from scorekeeper.game.ledger import Game, Mark, scored
from scorekeeper.game.record import Record
from scorekeeper.store.events import Event, events_after
from scorekeeper.store.league_tables import leagues
from scorekeeper.store.prepared import Prepared
from scorekeeper.store.tables import games

# Raise it when a release renders or scores the same log differently, or changes `_State`.
# A row of any other format is rebuilt from its log when it is next used.
CACHE_FORMAT = 1
NEVER_ROTATED = "{}"


class GameRow(NamedTuple):
    """The last two are empty where a query leaves them out."""

    id: str
    version: int
    generations: str
    rematch_id: str | None
    league_id: str | None
    cache_format: int
    document: bytes = b""
    state: bytes = b""


class _State(Struct, array_like=True):
    undoable: int
    record: Record
    marks: tuple[Mark, ...]


class _Pages(Struct):
    hands: list[Raw]


_STATE, _PAGES = msgpack.Decoder(_State), json.Decoder(_Pages)
_THIS = games.c.id == bindparam("game_id")
_COLUMNS = [games.c[name] for name in GameRow._fields]
_ONE = select(*_COLUMNS).where(_THIS)
_HEAD = Prepared(_ONE.with_only_columns(*_COLUMNS[:-2]))
_DOCUMENT = Prepared(_ONE.with_only_columns(*_COLUMNS[:-1]))
_WHOLE = Prepared(_ONE)
_LOCKED = Prepared(_ONE.with_for_update(key_share=True))
_LOCKED_IF_FREE = Prepared(_ONE.where(games.c.league_id.is_(None)).with_for_update(key_share=True))
_ITS_LEAGUE = select(games.c.league_id).where(_THIS).scalar_subquery()
_LOCK_LEAGUE = (
    select(leagues.c.id).where(leagues.c.id == _ITS_LEAGUE).with_for_update(key_share=True)
)
_INSERT, _UPDATE = games.insert(), games.update().where(_THIS)
_CACHE = ("version", "cache_format", "document", "state")
_SAVE = Prepared(_UPDATE.values({name: bindparam(name) for name in _CACHE}))


def head_row(connection: Connection, game_id: str) -> GameRow | None:
    """Without the cache: enough to check a token."""
    return _row(_HEAD, connection, game_id)


def document_row(connection: Connection, game_id: str) -> GameRow | None:
    return _row(_DOCUMENT, connection, game_id)


def whole_row(connection: Connection, game_id: str) -> GameRow | None:
    return _row(_WHOLE, connection, game_id)


def locked_row(connection: Connection, game_id: str) -> GameRow | None:
    """A league's game is locked after its league, as in the league's own writes."""
    if row := _row(_LOCKED_IF_FREE, connection, game_id):
        return row
    connection.execute(_LOCK_LEAGUE, {"game_id": game_id}).close()
    return _row(_LOCKED, connection, game_id)


def _row(query: Prepared, connection: Connection, game_id: str) -> GameRow | None:
    rows = query.run(connection, {"game_id": game_id}).fetchall()
    return GameRow(*rows[0]) if rows else None


def count_games(connection: Connection) -> int:
    return connection.execute(select(func.count()).select_from(games)).scalar_one()


def rows_after(connection: Connection, game_id: str, most: int) -> Sequence[GameRow]:
    query = select(*_COLUMNS).where(games.c.id > game_id).order_by(games.c.id).limit(most)
    return [GameRow(*row) for row in connection.execute(query)]


def is_fresh(row: GameRow) -> bool:
    return row.cache_format == CACHE_FORMAT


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
    _SAVE.run(connection, {"game_id": game.id, **cache})
    return bytes(cache["document"])


def update_game(connection: Connection, game_id: str, **columns: object) -> None:
    connection.execute(_UPDATE, {"game_id": game_id, **columns})


def erase_game(connection: Connection, game_id: str) -> None:
    connection.execute(games.delete().where(games.c.id == game_id))
