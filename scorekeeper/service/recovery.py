"""The operator's way back to a lost token."""

from scorekeeper.common.ids import GameId
from scorekeeper.common.json import Json
from scorekeeper.common.refusal import Refusal
from scorekeeper.common.words import printable, quoted
from scorekeeper.service.backend import Backend
from scorekeeper.service.games.tokens import tokens_of
from scorekeeper.service.leagues.lifecycle import league_tokens
from scorekeeper.store import games as store
from scorekeeper.store.leagues import league_row


def recover_tokens(backend: Backend, resource_id: str) -> Json:
    with backend.database.reading() as connection:
        if row := store.whole_row(connection, GameId(printable(resource_id))):
            return tokens_of(backend, store.game_of(connection, row), row.generations)
        if (league := league_row(connection, printable(resource_id))) and not league.hidden:
            return league_tokens(backend, league.id, league.generations)
    raise Refusal("not_found", f"Nothing here has the id {quoted(resource_id)}.")
