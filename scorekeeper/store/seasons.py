"""A league's seasons."""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from itertools import islice
from typing import Any, NamedTuple

from msgspec import DecodeError, Raw, json
from msgspec.structs import asdict, replace
from sqlalchemy import ColumnElement, Connection, bindparam, func, select

from scorekeeper.common.gzipped import gzip_with_pauses, unpack_with_pauses
from scorekeeper.common.ids import FixtureId, GameId
from scorekeeper.common.pacing import paced
from scorekeeper.season.fixtures import Fixture, fixture_address
from scorekeeper.season.season import Season, Stage, StoredSeason
from scorekeeper.store.decoded import Decoded
from scorekeeper.store.tables import league_games, leagues, retagged_seasons
from scorekeeper.store.tables import seasons as rows


class Retagged(NamedTuple):
    """A season whose games have yet to be retagged, since this version of its league."""

    league_id: str
    season_id: str
    version: int


class Size(NamedTuple):
    seasons: int
    fixtures: int
    last_number: int


MAX_PLAIN_BYTES = 256 * 1024
_SEASON = json.Decoder(Season)
_OWN = rows.c.league_id == bindparam("league")
_THIS = _OWN, rows.c.id == bindparam("season_id")
_ONE = select(rows.c.id, rows.c.number, rows.c.version, rows.c.season).where(*_THIS)
_DUE = (
    select(rows.c.league_id, rows.c.id)
    .join(leagues, leagues.c.id == rows.c.league_id)
    .where(rows.c.time_due <= bindparam("now"), ~leagues.c.hidden)
)
_SIZE = select(func.count(), func.sum(rows.c.fixtures), func.max(rows.c.number)).where(_OWN)
_FIXTURE_OF = select(league_games.c.fixture_id).where(
    league_games.c.league_id == bindparam("league"), league_games.c.id == bindparam("game")
)


class _LazyStage(Stage, frozen=True):
    fixtures: tuple[Raw, ...] = ()  # type: ignore[assignment]


class _LazySeason(Season, frozen=True):
    stages: tuple[_LazyStage, ...] = ()


_LAZY_SEASON, _FIXTURE = json.Decoder(_LazySeason), json.Decoder(Fixture)


def _encode(season: Season) -> str:
    """Encode a season as JSON. A large one is gzipped too, so that it is quick to save."""
    plain = json.encode(season)
    return (plain if len(plain) <= MAX_PLAIN_BYTES else b64encode(gzip_with_pauses(plain))).decode()


def _json_of(text: str) -> bytes:
    try:
        return text.encode() if text.startswith("{") else unpack_with_pauses(b64decode(text))
    except zlib.error as error:
        raise DecodeError(f"its gzip is damaged ({error})") from None


def _decode(text: str) -> Season:
    """Decode a season: a large one a fixture at a time, with pauses."""
    plain = _json_of(text)
    if len(plain) <= MAX_PLAIN_BYTES:
        return _SEASON.decode(plain)
    lazy = _LAZY_SEASON.decode(plain)
    stages = (
        replace(Stage(**asdict(stage)), fixtures=tuple(map(_FIXTURE.decode, paced(stage.fixtures))))
        for stage in lazy.stages
    )
    return replace(Season(**asdict(lazy)), stages=tuple(stages))


_seasons = Decoded(_decode, max_characters=400_000)


def find_season(connection: Connection, league_id: str, season_id: str) -> StoredSeason | None:
    """Fetch a season. A large one is decoded only if it has changed since it was last fetched."""
    return _fetch(connection, league_id, season_id, _seasons.value_of)


def _fetch(
    connection: Connection, league_id: str, season_id: str, decode: Callable[[object, str], Season]
) -> StoredSeason | None:
    row = connection.execute(_ONE, {"league": league_id, "season_id": season_id}).first()
    if row is None:
        return None
    return StoredSeason(row.id, row.number, row.version, decode((league_id, row.id), row.season))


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
    """Yield these seasons, fetching one at a time, since each can be large."""
    found = (_fetch(connection, league_id, each, _seasons.passing_value_of) for each in paced(ids))
    return filter(None, found)


def seasons_before(connection: Connection, league_id: str, number: int) -> Iterator[StoredSeason]:
    """Yield the seasons before this number, newest first."""
    return _each(connection, league_id, rows.c.number < number, rows.c.number.desc())


def newest_seasons(connection: Connection, league_id: str, most: int) -> list[StoredSeason]:
    return list(paced(islice(seasons_before(connection, league_id, 2**31 - 1), most)))


def season_versions(
    connection: Connection, league_id: str, counting: datetime | None = None
) -> list[tuple[str, int]]:
    """List each season's id and version: all, or those whose closed open play reaches a time."""
    found = select(rows.c.id, rows.c.version).where(_OWN).order_by(rows.c.number)
    if counting:
        found = found.where(rows.c.open_play_until >= int(counting.timestamp()))
    return [(row.id, row.version) for row in connection.execute(found, {"league": league_id})]


def season_naming(connection: Connection, league_id: str, member_id: str) -> str | None:
    """Return the name of a season that holds a member's id anywhere, even within a pair's."""
    for season_id, _ in paced(season_versions(connection, league_id)):
        row = connection.execute(_ONE, {"league": league_id, "season_id": season_id}).first()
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


def insert_season(connection: Connection, league_id: str, stored: StoredSeason) -> None:
    own = {"league_id": league_id, "id": stored.id, "number": stored.number}
    connection.execute(rows.insert(), own | columns_of(stored))


def update_season(
    connection: Connection, league_id: str, season_id: str, columns: dict[str, Any]
) -> None:
    """Save what `columns_of` gave."""
    which = {"league": league_id, "season_id": season_id}
    connection.execute(rows.update().where(*_THIS), which | columns)


def erase_season(connection: Connection, league_id: str, season_id: str) -> None:
    _seasons.forget((league_id, season_id))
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
