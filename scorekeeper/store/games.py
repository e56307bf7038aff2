"""A game's log, which is the truth and only grows, and its row, which caches what the log gives."""

import secrets
import zlib
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

from msgspec import DecodeError, Raw, Struct, json, msgpack
from sqlalchemy import Connection, bindparam, func, literal_column, select, text

from scorekeeper.common.gzipped import is_gzipped, pack, unpack
from scorekeeper.common.ids import GameId
from scorekeeper.common.long_json import Body
from scorekeeper.common.pacing import paced
from scorekeeper.game.events import Change, replay
from scorekeeper.game.game import MAX_CHANGES, Game, HandState, score_remaining_hands
from scorekeeper.game.record import Record
from scorekeeper.game.views import render, render_to_send
from scorekeeper.rules import scoring
from scorekeeper.rules.house_rules import RULES
from scorekeeper.store.database import note_size
from scorekeeper.store.prepared import Prepared
from scorekeeper.store.remembered import Remembered
from scorekeeper.store.tables import erased_games, events, games, leagues


class Event(NamedTuple):
    version: int
    at: datetime
    role: str
    change: Change


EVENTS_AT_ONCE = 50
_CHANGE = json.Decoder(Change)
_APPEND = Prepared(events.insert())
_AFTER = Prepared(
    select(events.c.version, events.c.at, events.c.role, events.c.change, events.c.gzipped_change)
    .where(events.c.game_id == bindparam("game_id"), events.c.version > bindparam("after"))
    .order_by(events.c.version)
    .suffix_with(text("LIMIT :most"))  # `limit` would add an offset that needs a value
)


def append_event(connection: Connection, game_id: GameId, event: Event) -> None:
    row = _event_row(game_id, event)
    note_size(connection, len(row["change"]))
    _APPEND.run(connection, row)


def _event_row(game_id: GameId, event: Event) -> dict[str, Any]:
    row = {"game_id": game_id, "version": event.version, "at": int(event.at.timestamp())}
    packed = pack(json.encode(event.change))
    plain, gzipped = ("", packed) if is_gzipped(packed) else (packed.decode(), None)
    return {**row, "role": event.role, "change": plain, "gzipped_change": gzipped}


def events_after(
    connection: Connection, game_id: GameId, after: int = 0, most: int = MAX_CHANGES
) -> Iterator[Event]:
    """Yield a game's events in order, fetching a few at a time: a log can be very large."""
    while most > 0:
        wanted = {"game_id": game_id, "after": after, "most": min(most, EVENTS_AT_ONCE)}
        rows = _AFTER.rows(connection, wanted)
        for after, at, role, plain, gzipped in paced(rows):
            note_size(connection, len(plain))
            yield Event(after, datetime.fromtimestamp(at, UTC), role, _change_of(plain, gzipped))
        if len(rows) < EVENTS_AT_ONCE:
            return
        most -= len(rows)


def _change_of(plain: str, gzipped: bytes | None) -> Change:
    try:
        return _CHANGE.decode(plain or unpack(gzipped or b""))
    except zlib.error as error:
        raise DecodeError(f"its gzip is damaged ({error})") from None


def log_extent(connection: Connection, game_id: GameId) -> tuple[int, int]:
    """Return how many events a game has, and the version of the last."""
    found = select(func.count(), func.max(events.c.version)).where(events.c.game_id == game_id)
    count, last = connection.execute(found).one()
    return count, last or 0


def change_at(connection: Connection, game_id: GameId, version: int) -> Change:
    return next(events_after(connection, game_id, version - 1, 1)).change


# Raise it when a release renders the same log differently, or changes `_State`. A row is rebuilt
# from its log, when it is next used, if either this or `SCORING_VERSION` has been raised since.
CACHE_FORMAT = 5
NEVER_ROTATED = "{}"
_ERASED = ""  # in place of the generations, while a long log is being erased
ERASED_AT_ONCE = 200  # events
# A game whose hands take more is not cached in its row, because rewriting that would hold up every
# other table. Its `document` is a random stamp, new at each save, and it is rebuilt from its log.
# A process remembers the last such game under its stamp, which no other state of the game can have.
MAX_CACHED_BYTES = 1024 * 1024
_NO_CACHE, _STAMP = 0, b"stamp "
_large_games = Remembered[Game](max_weight=1)


class GameRow(NamedTuple):
    """The last two are as stored, so perhaps gzipped, or empty where a query leaves them out."""

    id: GameId
    version: int
    generations: str
    rematch_id: GameId | None
    league_id: str | None
    cache_format: int
    in_hidden_league: bool | None  # one that is being restored or erased
    document: bytes = b""
    state: bytes = b""


class _State(Struct, array_like=True):
    undoable: int
    record: Record
    hand_states: tuple[HandState, ...]


class _HandViews(Struct):
    hands: list[Raw]


_STATE, _HAND_VIEWS = msgpack.Decoder(_State), json.Decoder(_HandViews)
_THIS = games.c.id == bindparam("game_id")
_HIDDEN = select(leagues.c.hidden).where(leagues.c.id == games.c.league_id).scalar_subquery()
_COLUMNS = [games.c.get(name, _HIDDEN) for name in GameRow._fields]
_PRESENT = games.c.generations != literal_column(f"'{_ERASED}'")
_ONE = select(*_COLUMNS).where(_THIS, _PRESENT)
_HEAD = Prepared(_ONE.with_only_columns(*_COLUMNS[:-2]))
_DOCUMENT = Prepared(_ONE.with_only_columns(*_COLUMNS[:-1]))
_WHOLE = Prepared(_ONE)
_WHOLE_IF_FREE = Prepared(_ONE.where(games.c.league_id.is_(None)))
_BEFORE = Prepared(select(*_COLUMNS).where(games.c.rematch_id == bindparam("game_id")))
_LOCKED = Prepared(_ONE.with_for_update(key_share=True))
_LOCKED_IF_FREE = Prepared(_ONE.where(games.c.league_id.is_(None)).with_for_update(key_share=True))
_ITS_LEAGUE = select(games.c.league_id).where(_THIS).scalar_subquery()
_LOCK_LEAGUE = (
    select(leagues.c.id).where(leagues.c.id == _ITS_LEAGUE).with_for_update(key_share=True)
)
_INSERT, _UPDATE = games.insert(), games.update().where(_THIS)
_CACHE = ("version", "cache_format", "document", "state")
_SAVE = Prepared(_UPDATE.values({name: bindparam(name) for name in _CACHE}))


def head_row(connection: Connection, game_id: GameId) -> GameRow | None:
    """Fetch a game's row without its cache, which is enough to check a token."""
    return _row(_HEAD, connection, game_id)


def document_row(connection: Connection, game_id: GameId) -> GameRow | None:
    return _row(_DOCUMENT, connection, game_id)


def whole_row(connection: Connection, game_id: GameId) -> GameRow | None:
    return _row(_WHOLE, connection, game_id)


def row_outside_leagues(connection: Connection, game_id: GameId) -> GameRow | None:
    """Fetch a game's whole row, unless the game is in a league."""
    return _row(_WHOLE_IF_FREE, connection, game_id)


def row_before(connection: Connection, game_id: GameId) -> GameRow | None:
    """Find the game that this one is the rematch of."""
    return _row(_BEFORE, connection, game_id)


def locked_row(connection: Connection, game_id: GameId) -> GameRow | None:
    """Lock and fetch a game's row. A league's game locks its league first, as every write does."""
    if row := _row(_LOCKED_IF_FREE, connection, game_id):
        return row
    connection.execute(_LOCK_LEAGUE, {"game_id": game_id}).close()
    return _row(_LOCKED, connection, game_id)


def _row(query: Prepared, connection: Connection, game_id: GameId) -> GameRow | None:
    if not (rows := query.rows(connection, {"game_id": game_id})):
        return None
    row = GameRow(*rows[0])
    note_size(connection, len(row.document) + len(row.state))
    return row


def count_games(connection: Connection) -> int:
    return connection.execute(select(func.count()).select_from(games).where(_PRESENT)).scalar_one()


def rows_after(connection: Connection, game_id: str, most: int) -> Sequence[GameRow]:
    query = select(*_COLUMNS).where(games.c.id > game_id, _PRESENT).order_by(games.c.id).limit(most)
    return [GameRow(*row) for row in connection.execute(query)]


def _row_format() -> int:
    """Return the format of a fresh row. A new house rule raises it: documents gain the rule."""
    return CACHE_FORMAT + scoring.SCORING_VERSION + len(RULES)


def is_fresh(row: GameRow) -> bool:
    return row.cache_format == _row_format()


def is_too_large(row: GameRow) -> bool:
    """Say whether a row holds only a stamp, as its game is too large to cache there."""
    return row.cache_format == _NO_CACHE and row.document.startswith(_STAMP)


def remembered(row: GameRow) -> Game | None:
    """Return a game that is too large for its row, if it is the one that this process has."""
    return _large_games.find(row.id, row.document) if is_too_large(row) else None


def make_room_for_game(size: int) -> None:
    """Forget the large game that a new one of this many bytes will displace when it is saved."""
    if size > MAX_CACHED_BYTES:
        _large_games.make_room(None, weight=1)


def game_of(connection: Connection, row: GameRow) -> Game:
    """Return a row's game, from its cache or else from its log."""
    if not is_fresh(row):
        return remembered(row) or _replayed(connection, row)
    state = _STATE.decode(unpack(row.state))
    hand_views = _HAND_VIEWS.decode(unpack(row.document)).hands
    return Game(row.id, row.version, state.undoable, state.record, state.hand_states, hand_views)


def _replayed(connection: Connection, row: GameRow) -> Game:
    if is_too_large(row):
        _large_games.make_room(row.id, weight=1)
    game = from_log(row.id, events_after(connection, row.id, most=row.version))
    if is_too_large(row) and game.version == row.version:
        _large_games.keep(row.id, row.document, game, weight=1)
    return game


def from_log(game_id: GameId, log: Iterable[Event]) -> Game:
    record, version, undoable = replay(event.change for event in log)
    return score_remaining_hands(Game(game_id, version, undoable, record))


def cache_of(game: Game) -> dict[str, Any]:
    """Return the cache's columns as they are to be stored."""
    if game.size <= MAX_CACHED_BYTES:
        return _whole_cache(game)
    stamp = _STAMP + secrets.token_bytes(16)
    _large_games.keep(game.id, stamp, game, weight=1)
    return {"version": game.version, "cache_format": _NO_CACHE, "document": stamp, "state": b""}


def document_of(game: Game, cache: dict[str, Any]) -> Body:
    """Return a game's document: the one in its cache, perhaps gzipped, if that has one."""
    return render_to_send(game) if cache["cache_format"] == _NO_CACHE else bytes(cache["document"])


def _whole_cache(game: Game) -> dict[str, Any]:
    return {
        "version": game.version,
        "cache_format": _row_format(),
        "document": pack(render(game)),
        "state": pack(msgpack.encode(_State(game.undoable, game.record, game.hand_states))),
    }


def wrong_column(row: GameRow, game: Game) -> str | None:
    """Name a column of a row's cache that differs from what this game gives, if one does."""
    if row.version != game.version:
        return "version"
    cache = _whole_cache(game)
    # A cache of another format is never used: it is rebuilt first.
    for column in ("document", "state") if is_fresh(row) else ():
        try:
            if unpack(getattr(row, column)) != unpack(cache[column]):
                return column
        except zlib.error:
            return column
    return None


def insert_game(connection: Connection, game: Game) -> Body:
    """Store a new game, and return its document as it is stored."""
    cache = cache_of(game)
    note_size(connection, len(cache["document"]) + len(cache["state"]))
    connection.execute(_INSERT, {"id": game.id, "generations": NEVER_ROTATED, **cache})
    return document_of(game, cache)


def save_game(connection: Connection, game: Game) -> Body:
    cache = cache_of(game)
    _SAVE.run(connection, {"game_id": game.id, **cache})
    return document_of(game, cache)


def next_version(
    row: GameRow, game: Game, event: Event, retry: tuple[str, str] | None
) -> dict[str, Any]:
    """Return all that is stored when an event turns a row into this game.

    `retry` is the request's idempotency key and its fingerprint.
    """
    key, fingerprint = retry or (None, None)
    keyed = {"key": key, "fingerprint": fingerprint, "result": str(game.version)}
    return _event_row(game.id, event) | cache_of(game) | keyed | {"generations": row.generations}


def update_game(connection: Connection, game_id: GameId, **columns: object) -> None:
    connection.execute(_UPDATE, {"game_id": game_id, **columns})


def erase_game(connection: Connection, game_id: GameId) -> None:
    """Erase a game. One with a long log only vanishes, and `erase_more` then takes its events."""
    _large_games.forget(game_id)
    this = games.c.id == game_id
    if connection.execute(games.delete().where(this, games.c.version <= ERASED_AT_ONCE)).rowcount:
        return
    blank = {"league_id": None, "rematch_id": None, "document": b"", "state": b""}
    if connection.execute(games.update().where(this).values(generations=_ERASED, **blank)).rowcount:
        connection.execute(erased_games.insert().values(game_id=game_id))


def half_erased(connection: Connection) -> Sequence[GameId]:
    return connection.scalars(select(erased_games.c.game_id)).all()


def erase_more(connection: Connection, game_id: GameId) -> bool:
    """Erase some more of a long log. Say whether the game is now gone altogether."""
    own = events.c.game_id == game_id
    last = connection.scalar(select(func.max(events.c.version)).where(own)) or 0
    connection.execute(events.delete().where(own, events.c.version > last - ERASED_AT_ONCE))
    if last <= ERASED_AT_ONCE:
        connection.execute(games.delete().where(games.c.id == game_id))
    return last <= ERASED_AT_ONCE
