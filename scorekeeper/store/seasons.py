"""A league's seasons."""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from functools import partial
from itertools import chain, islice
from typing import Any, NamedTuple

from msgspec import DecodeError
from sqlalchemy import ColumnElement, Connection, Executable, Row, bindparam, func, select

from scorekeeper.common.gzipped import gzip_pieces, unpack_with_pauses
from scorekeeper.common.ids import FixtureId, GameId
from scorekeeper.common.pacing import paced
from scorekeeper.season.encoding import decode_season, encode_season
from scorekeeper.season.fixtures import Fixture, fixture_address
from scorekeeper.season.season import Season, StoredSeason
from scorekeeper.store.database import note_size
from scorekeeper.store.remembered import Remembered
from scorekeeper.store.tables import league_games, leagues, retagged_seasons, seasons_behind
from scorekeeper.store.tables import seasons as rows


class Retagged(NamedTuple):
    """A season whose games have yet to be retagged, since this version of its league."""

    league_id: str
    season_id: str
    version: int


class Version(NamedTuple):
    season_id: str
    version: int


class Size(NamedTuple):
    seasons: int
    fixtures: int
    last_number: int


MAX_PLAIN_BYTES = 256 * 1024
MIN_REMEMBERED_CHARACTERS = 32 * 1024  # a shorter season is decoded in a few milliseconds
_OWN = rows.c.league_id == bindparam("league")
_THIS = _OWN, rows.c.id == bindparam("season_id")
_ONE = select(rows.c.id, rows.c.number, rows.c.version, rows.c.season).where(*_THIS)
_DUE = (
    select(rows.c.league_id, rows.c.id)
    .join(leagues, leagues.c.id == rows.c.league_id)
    .where(rows.c.time_due <= bindparam("now"), ~leagues.c.hidden)
)
_SIZE = select(func.count(), func.sum(rows.c.fixtures), func.max(rows.c.number)).where(_OWN)
_LEAGUES_BEHIND = select(seasons_behind.c.league_id).distinct()
_BEHIND = (
    select(rows.c.id, rows.c.version)
    .join(seasons_behind, seasons_behind.c.season_id == rows.c.id)
    .where(_OWN, seasons_behind.c.league_id == bindparam("league"))
    .order_by(rows.c.number)
)
_ONE_IF_LARGE = _ONE.where(func.length(rows.c.season) >= bindparam("least"))
_FIXTURE_OF = select(league_games.c.fixture_id).where(
    league_games.c.league_id == bindparam("league"), league_games.c.id == bindparam("game")
)


def _encode(season: Season) -> str:
    """Encode a season as JSON. A large one is gzipped too, so that it is quick to save."""
    start, pieces = b"", encode_season(season)
    for piece in pieces:
        if len(start := start + piece) > MAX_PLAIN_BYTES:
            return b64encode(b"".join(gzip_pieces(chain([start], pieces)))).decode()
    return start.decode()


def _json_of(text: str) -> bytes | bytearray:
    try:
        return text.encode() if text.startswith("{") else unpack_with_pauses(b64decode(text))
    except zlib.error as error:
        raise DecodeError(f"its gzip is damaged ({error})") from None


def _decode(text: str) -> Season:
    return decode_season(_json_of(text))


_seasons = Remembered[Season](max_weight=400_000)  # in stored characters


def _at_once(_key: object, work: Callable[[], Season]) -> Season:
    return work()


def find_season(
    connection: Connection,
    league_id: str,
    season_id: str,
    do_slow_work: Callable[[object, Callable[[], Season]], Season] = _at_once,
) -> StoredSeason | None:
    """Fetch a season. A large one is decoded only if it has changed since it was last fetched."""
    if (row := _row(connection, _ONE, league_id, season_id)) is None:
        return None
    key, text = (league_id, row.id), row.season
    if len(text) < MIN_REMEMBERED_CHARACTERS:
        return _stored(row, _decode(text))
    return _stored(row, _seasons.find(key, text) or do_slow_work(text, partial(_keep, key, text)))


def decode_ahead(connection: Connection, league_id: str, season_id: str) -> None:
    """Decode a large season before the lock is taken, so that `find_season` need not under it."""
    row = _row(connection, _ONE_IF_LARGE, league_id, season_id, least=MIN_REMEMBERED_CHARACTERS)
    if row and not _seasons.find((league_id, row.id), row.season):
        _keep((league_id, row.id), row.season)


def _row(
    connection: Connection, query: Executable, league_id: str, season_id: str, **more: object
) -> Row[Any] | None:
    row = connection.execute(query, {"league": league_id, "season_id": season_id, **more}).first()
    note_size(connection, len(row.season) if row else 0)
    return row


def _stored(row: Row[Any], season: Season) -> StoredSeason:
    return StoredSeason(row.id, row.number, row.version, season)


def _keep(key: tuple[str, str], text: str) -> Season:
    _seasons.make_room(key, len(text))
    _seasons.keep(key, text, season := _decode(text), len(text))
    return season


def find_fixture(
    connection: Connection, league_id: str, fixture_id: FixtureId | None
) -> tuple[StoredSeason | None, Fixture | None]:
    season_id, number = fixture_address(fixture_id or "")
    stored = find_season(connection, league_id, season_id) if number else None
    return stored, stored.season.fixture(number) if stored else None


def all_seasons(connection: Connection, league_id: str, first: int = 1) -> Iterator[StoredSeason]:
    """Yield a league's seasons, oldest first, from this number on."""
    return _each(connection, league_id, rows.c.number >= first, rows.c.number)


def seasons_by_id(
    connection: Connection, league_id: str, ids: Iterable[str]
) -> Iterator[StoredSeason]:
    """Yield these seasons, one at a time since each can be large. None is newly remembered."""
    for season_id in paced(ids):
        if row := _row(connection, _ONE, league_id, season_id):
            yield _stored(
                row, _seasons.find((league_id, row.id), row.season) or _decode(row.season)
            )


def seasons_before(connection: Connection, league_id: str, number: int) -> Iterator[StoredSeason]:
    """Yield the seasons before this number, newest first."""
    return _each(connection, league_id, rows.c.number < number, rows.c.number.desc())


def newest_seasons(connection: Connection, league_id: str, most: int) -> list[StoredSeason]:
    return list(paced(islice(seasons_before(connection, league_id, 2**31 - 1), most)))


def season_versions(
    connection: Connection, league_id: str, counting: datetime | None = None
) -> list[Version]:
    """List each season's id and version: all, or those whose closed open play reaches a time."""
    found = select(rows.c.id, rows.c.version).where(_OWN).order_by(rows.c.number)
    if counting:
        found = found.where(rows.c.open_play_until >= int(counting.timestamp()))
    return [Version(*row) for row in connection.execute(found, {"league": league_id}).all()]


def season_naming(connection: Connection, league_id: str, member_id: str) -> str | None:
    """Return the name of a season that holds a member's id anywhere, even within a pair's."""
    for season_id, _ in paced(season_versions(connection, league_id)):
        row = _row(connection, _ONE, league_id, season_id)
        if row and member_id.encode() in _json_of(row.season):
            return _decode(row.season).name
    return None


def clocks_due(connection: Connection, now: datetime) -> list[tuple[str, str]]:
    """List the league and id of each season whose clock is to call time by now."""
    return [
        (row.league_id, row.id) for row in connection.execute(_DUE, {"now": int(now.timestamp())})
    ]


def size_of(connection: Connection, league_id: str) -> Size:
    return Size(*(int(n or 0) for n in connection.execute(_SIZE, {"league": league_id}).one()))


def fixture_of_game(connection: Connection, league_id: str, game_id: GameId) -> FixtureId | None:
    found: FixtureId | None = connection.scalar(_FIXTURE_OF, {"league": league_id, "game": game_id})
    return found


def insert_season(
    connection: Connection,
    league_id: str,
    stored: StoredSeason,
    columns: dict[str, Any] | None = None,
) -> None:
    """Add a season. Give a large one's `columns`, so that it is not encoded under the lock."""
    own = {"league_id": league_id, "id": stored.id, "number": stored.number}
    columns = columns or columns_of(stored)
    note_size(connection, len(columns["season"]))
    connection.execute(rows.insert(), own | columns)


def update_season(
    connection: Connection, league_id: str, season_id: str, columns: dict[str, Any]
) -> None:
    """Save what `columns_of` gave."""
    which = {"league": league_id, "season_id": season_id}
    note_size(connection, len(columns["season"]))
    connection.execute(rows.update().where(*_THIS), which | columns)


def erase_season(connection: Connection, league_id: str, season_id: str) -> None:
    _seasons.forget((league_id, season_id))
    note_caught_up(connection, league_id, [season_id])
    connection.execute(rows.delete().where(*_THIS), {"league": league_id, "season_id": season_id})


def begin_retagging(connection: Connection, season: Retagged) -> None:
    """Note a season, in place of any earlier note of it."""
    which = {"league_id": season.league_id, "season_id": season.season_id}
    connection.execute(retagged_seasons.delete().filter_by(**which))
    connection.execute(retagged_seasons.insert(), season._asdict())


def end_retagging(connection: Connection, season: Retagged) -> None:
    """Drop the note of a season, unless it has been noted again since."""
    connection.execute(retagged_seasons.delete().filter_by(**season._asdict()))


def being_retagged(connection: Connection, league_id: str | None) -> list[Retagged]:
    """List the seasons that have been noted, in one league or in all."""
    found = select(retagged_seasons).filter_by(**{"league_id": league_id} if league_id else {})
    return [Retagged(*row) for row in connection.execute(found)]


def note_behind(connection: Connection, league_id: str, ids: Sequence[str]) -> None:
    """Note that these seasons have yet to follow their league."""
    note_caught_up(connection, league_id, ids)
    found = select(rows.c.league_id, rows.c.id).where(_OWN, rows.c.id.in_(ids))
    noting = seasons_behind.insert().from_select(["league_id", "season_id"], found)
    connection.execute(noting, {"league": league_id})


def note_caught_up(connection: Connection, league_id: str, ids: Sequence[str]) -> None:
    own = seasons_behind.delete().filter_by(league_id=league_id)
    connection.execute(own.where(seasons_behind.c.season_id.in_(ids)))


def leagues_behind(connection: Connection) -> Sequence[str]:
    return connection.scalars(_LEAGUES_BEHIND).all()


def versions_behind(connection: Connection, league_id: str) -> list[Version]:
    """List the id and version of each season that has yet to follow its league, oldest first."""
    return [Version(*row) for row in connection.execute(_BEHIND, {"league": league_id}).all()]


def _each(
    connection: Connection, league_id: str, which: ColumnElement[bool], order: ColumnElement[int]
) -> Iterator[StoredSeason]:
    ids = select(rows.c.id).where(_OWN, which).order_by(order)
    return seasons_by_id(
        connection, league_id, connection.scalars(ids, {"league": league_id}).all()
    )


def columns_of(stored: StoredSeason) -> dict[str, Any]:
    """Encode a season for its row."""
    until, due = stored.season.open_play_until, stored.season.time_due
    return {
        "version": stored.version,
        "fixtures": stored.season.size,
        "open_play_until": until and int(until.timestamp()),
        "time_due": due and int(due.timestamp()),
        "season": _encode(stored.season),
    }
