"""A league's games. A row of a batch that is not yet published is seen only by its stager."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec import Struct, json
from sqlalchemy import ColumnElement, Connection, Row, bindparam, func, select

from scorekeeper.common.ids import GameId
from scorekeeper.common.pacing import paced, pause
from scorekeeper.league.league_game import LeagueGame
from scorekeeper.league.results import DELETED, Result
from scorekeeper.store.leagues import LeagueRow, as_text
from scorekeeper.store.tables import league_games as rows

AT_ONCE = 500


class StoredGame(NamedTuple):
    league_game: LeagueGame
    fingerprint: str | None


class _ResultAlone(Struct):
    result: Result


_GAME, _RESULT = json.Decoder(LeagueGame), json.Decoder(_ResultAlone)
_OWN = rows.c.league_id == bindparam("league")
_SEEN = select(rows.c.entry).where(_OWN, rows.c.batch <= bindparam("published"))
_ONE = _SEEN.where(rows.c.id == bindparam("game"))
_SINCE = _SEEN.where(rows.c.version > bindparam("seen"), rows.c.version <= bindparam("now")).limit(
    bindparam("most")
)
_LAST = select(func.max(rows.c.number)).where(_OWN)
_UPDATE = rows.update().where(_OWN, rows.c.id == bindparam("game"))


def _of(league: LeagueRow) -> dict[str, Any]:
    return {"league": league.id, "published": league.batch}


def find_game(connection: Connection, league: LeagueRow, game_id: GameId) -> LeagueGame | None:
    """Fetch one of a league's games, even a deleted one."""
    entry = connection.scalar(_ONE, {**_of(league), "game": game_id})
    return _GAME.decode(entry) if entry else None


def games_by_id(
    connection: Connection, league: LeagueRow, ids: Sequence[GameId]
) -> Iterator[LeagueGame]:
    """Yield these games in the order asked for, without any that was deleted meanwhile."""
    for start in range(0, len(ids), AT_ONCE):
        some = ids[start : start + AT_ONCE]
        pause()
        found = _games_where(connection, league, rows.c.id.in_(some))
        yield from (found[game_id] for game_id in some if game_id in found)


def season_games(connection: Connection, league: LeagueRow, season_id: str) -> list[LeagueGame]:
    found = _games_where(connection, league, rows.c.season_id == season_id)
    return sorted(found.values(), key=lambda league_game: league_game.result.order)


def season_game_ids(connection: Connection, league: LeagueRow, season_id: str) -> Sequence[GameId]:
    ids = _SEEN.with_only_columns(rows.c.id).where(rows.c.season_id == season_id)
    return list(paced(connection.scalars(ids, _of(league))))


def results_since(connection: Connection, league: LeagueRow, seen: int, most: int) -> list[Result]:
    """Fetch the results written after version `seen`, up to the version of this league row."""
    versions = {"seen": seen, "now": league.version, "most": most}
    texts = connection.scalars(_SINCE, _of(league) | versions)
    return [_RESULT.decode(entry).result for entry in texts]


def all_results(
    connection: Connection, league: LeagueRow, batch: object = None
) -> Iterator[Result]:
    """Yield every result, with those of a `batch` that is about to be published."""
    found = _scan(connection, league, rows.c.entry, batch=batch)
    return (_RESULT.decode(row.entry).result for row in found)


def all_games(connection: Connection, league: LeagueRow) -> Iterator[StoredGame]:
    """Yield every game in the order of entry, the deleted included."""
    for row in _scan(connection, league, rows.c.entry, rows.c.fingerprint):
        yield StoredGame(_GAME.decode(row.entry), row.fingerprint)


def all_fingerprints(connection: Connection, league: LeagueRow) -> Iterator[tuple[str, str | None]]:
    """Yield each game's id, with the fingerprint of the row that it was imported from."""
    found = _scan(connection, league, rows.c.id, rows.c.fingerprint)
    return ((row.id, row.fingerprint) for row in found)


def games_naming(
    connection: Connection, league: LeagueRow, member_id: str, since: int | None = None
) -> Iterator[LeagueGame]:
    """Yield the games that hold a member's id anywhere: all, or those written after a version."""
    quoted = as_text(member_id)
    if since is None:
        texts = (row.entry for row in paced(_scan(connection, league, rows.c.entry)))
    else:
        texts = (
            row.entry
            for row in connection.execute(_SEEN.where(rows.c.version > since), _of(league))
        )
    return (_GAME.decode(entry) for entry in texts if quoted in entry)


def last_number(connection: Connection, league_id: str) -> int:
    return connection.scalar(_LAST, {"league": league_id}) or 0


def insert_games(
    connection: Connection, league_id: str, new: Sequence[StoredGame], version: int, batch: int = 0
) -> None:
    shared = {"league_id": league_id, "version": version, "batch": batch}
    values = [
        {**shared, "id": league_game.id, "fingerprint": fingerprint, **_columns(league_game)}
        for league_game, fingerprint in new
    ]
    connection.execute(rows.insert(), values)


def update_game(
    connection: Connection, league_id: str, league_game: LeagueGame, version: int
) -> None:
    which = {"league": league_id, "game": league_game.id}
    connection.execute(_UPDATE, {**which, "version": version, **_columns(league_game)})


def update_games(
    connection: Connection, league_id: str, games: Sequence[LeagueGame], version: int
) -> None:
    shared = {"league": league_id, "version": version}
    if games:
        connection.execute(
            _UPDATE, [{**shared, "game": game.id, **_columns(game)} for game in games]
        )


def set_fingerprint(
    connection: Connection, league_id: str, game_id: GameId, fingerprint: str | None
) -> None:
    connection.execute(_UPDATE, {"league": league_id, "game": game_id, "fingerprint": fingerprint})


def first_games(
    connection: Connection, league_id: str, after_batch: int, after: int, most: int
) -> list[LeagueGame]:
    """Fetch the first games past a number that are of a later batch."""
    found = select(rows.c.entry).where(_later(league_id, after_batch, after))
    return list(map(_GAME.decode, connection.scalars(found.order_by(rows.c.number).limit(most))))


def erase_games(
    connection: Connection, league_id: str, after_batch: int, after: int, last: int
) -> None:
    """Delete the rows of a later batch that are past one number, up to the `last`."""
    these = _later(league_id, after_batch, after)
    connection.execute(rows.delete().where(these, rows.c.number <= last))


def _later(league_id: str, after_batch: int, after: int) -> ColumnElement[bool]:
    return (rows.c.league_id == league_id) & (rows.c.batch > after_batch) & (rows.c.number > after)


def _columns(league_game: LeagueGame) -> dict[str, Any]:
    season_ref = league_game.result.season_ref
    return {
        "number": league_game.result.number,
        "season_id": season_ref and season_ref.season,
        "fixture_id": season_ref and season_ref.fixture,
        "entry": as_text(league_game),
    }


def _games_where(
    connection: Connection, league: LeagueRow, which: ColumnElement[bool]
) -> dict[GameId, LeagueGame]:
    found = map(_GAME.decode, connection.scalars(_SEEN.where(which), _of(league)))
    return {
        league_game.id: league_game for league_game in found if league_game.result.status != DELETED
    }


def _scan(
    connection: Connection, league: LeagueRow, *columns: Any, batch: object = None
) -> Iterator[Row[Any]]:
    """Yield a league's rows a range of numbers at a time, which is cheap on any query plan."""
    some = _SEEN.with_only_columns(*columns).order_by(rows.c.number)
    some = some.where(rows.c.number.between(bindparam("first"), bindparam("last")))
    for first in range(1, last_number(connection, league.id) + 1, AT_ONCE):
        numbers = {"first": first, "last": first + AT_ONCE - 1, "published": batch or league.batch}
        yield from connection.execute(some, _of(league) | numbers).all()
