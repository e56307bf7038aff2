"""How far a league has come in replacing its games' tokens, which may take many transactions."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from scorekeeper.common.ids import GameId
from scorekeeper.store.tables import games, league_games, token_lots, token_sweeps


class Sweep(NamedTuple):
    """The games numbered up to `last_number` still have their old tokens."""

    last_number: int
    only_watch: bool


class Lot(NamedTuple):
    """A few games that still have the tokens which a table could fetch with its old one."""

    number: int
    game_ids: Sequence[GameId]


class GameTokens(NamedTuple):
    number: int
    id: GameId
    generations: str
    size: int  # of its row, in bytes


_SIZE = func.length(games.c.document) + func.length(games.c.state)
_GAMES = select(league_games.c.number, games.c.id, games.c.generations, _SIZE).join(
    games, (games.c.id == league_games.c.id) & (games.c.league_id == league_games.c.league_id)
)


def find_sweep(connection: Connection, league_id: str) -> Sweep | None:
    query = select(token_sweeps.c.last_number, token_sweeps.c.only_watch)
    row = connection.execute(query.where(token_sweeps.c.league_id == league_id)).first()
    return Sweep(*row) if row else None


def save_sweep(connection: Connection, league_id: str, sweep: Sweep) -> None:
    """Save a league's progress. A sweep that has no games left is deleted."""
    connection.execute(token_sweeps.delete().where(token_sweeps.c.league_id == league_id))
    if sweep.last_number > 0:
        connection.execute(token_sweeps.insert(), {"league_id": league_id, **sweep._asdict()})


def leagues_being_swept(connection: Connection) -> Sequence[str]:
    both = select(token_sweeps.c.league_id).union(select(token_lots.c.league_id))
    return connection.scalars(both).all()


def add_lots(connection: Connection, league_id: str, lots: Sequence[Sequence[GameId]]) -> None:
    """Put some lots in line, after any that the league has."""
    if lots:
        last = select(func.max(token_lots.c.number)).filter_by(league_id=league_id)
        numbered = enumerate(lots, (connection.scalar(last) or 0) + 1)
        rows = [{"number": number, "game_ids": " ".join(ids)} for number, ids in numbered]
        connection.execute(token_lots.insert().values(league_id=league_id), rows)


def next_lot(connection: Connection, league_id: str) -> Lot | None:
    own = select(token_lots).filter_by(league_id=league_id)
    row = connection.execute(own.order_by(token_lots.c.number).limit(1)).first()
    return Lot(row.number, row.game_ids.split()) if row else None


def save_lot(connection: Connection, league_id: str, lot: Lot) -> None:
    """Save what is left of a lot. One that has no games left is deleted."""
    change = token_lots.update().values(game_ids=" ".join(lot.game_ids))
    statement = change if lot.game_ids else token_lots.delete()
    connection.execute(statement.filter_by(league_id=league_id, number=lot.number))


def games_with_tokens(
    connection: Connection, league_id: str, first: int, last: int, most: int
) -> list[GameTokens]:
    """List the games in a range of numbers that are scored hand by hand, newest first."""
    query = (
        _GAMES.where(
            league_games.c.league_id == league_id, league_games.c.number.between(first, last)
        )
        .order_by(league_games.c.number.desc())
        .limit(most)
    )
    return [GameTokens(*row) for row in connection.execute(query)]


def games_by_id(connection: Connection, league_id: str, ids: Sequence[GameId]) -> list[GameTokens]:
    """List those of these games that are scored hand by hand, in the order asked for."""
    query = _GAMES.where(league_games.c.league_id == league_id, league_games.c.id.in_(ids))
    found = {row.id: GameTokens(*row) for row in connection.execute(query)}
    return [found[game_id] for game_id in ids if game_id in found]
