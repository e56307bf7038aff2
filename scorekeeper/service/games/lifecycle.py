"""Creating, reading and erasing games."""

import time
from typing import NamedTuple

from msgspec import json
from sqlalchemy import Connection

from scorekeeper.common.gzipped import unpack
from scorekeeper.common.ids import GameId
from scorekeeper.common.json import Json
from scorekeeper.common.long_json import Body
from scorekeeper.common.pacing import pause
from scorekeeper.common.refusal import Refusal
from scorekeeper.game.event_view import event_view
from scorekeeper.game.events import new_creation
from scorekeeper.game.game import Game
from scorekeeper.game.requests import NewGame
from scorekeeper.game.setup import new_game
from scorekeeper.game.views import render_to_send
from scorekeeper.service.access import Caller, Grant, Right, authorise_game, check_right
from scorekeeper.service.backend import Backend, new_game_id, now
from scorekeeper.service.games.loading import load_game, replay_game
from scorekeeper.service.games.tokens import tokens_of
from scorekeeper.service.hub import access_topic
from scorekeeper.service.idempotency import Retry, earlier_result, require_random_key
from scorekeeper.service.leagues import game_sync
from scorekeeper.service.preconditions import check_version
from scorekeeper.store import games as store
from scorekeeper.store.games import Event, append_event, events_after

CREATOR = "creator"
MAX_PAGE_BYTES = 1024 * 1024  # a page of history ends with the event that passes this


class Document(NamedTuple):
    version: int
    body: Body  # plain, or gzipped as a game's row holds it

    @property
    def json(self) -> Body:
        return unpack(self.body) if isinstance(self.body, bytes) else self.body


class Created(NamedTuple):
    id: str
    document: Document
    tokens: Json | None
    is_new: bool


def create_game(backend: Backend, request: NewGame, retry: Retry | None) -> Created:
    retry = require_random_key(retry)
    game = new_game(new_game_id(), request, now())
    with backend.database.writing() as connection:
        earlier = earlier_result(connection, "games", CREATOR, retry, game.id)
        if earlier is None:
            return add_game(backend, connection, game, CREATOR)
        if row := store.whole_row(connection, GameId(earlier)):
            return created_earlier(backend, connection, row)
    raise Refusal("not_found", "The game that this request created has been deleted since.")


def add_game(backend: Backend, connection: Connection, game: Game, role: str) -> Created:
    document = Document(1, store.insert_game(connection, game))
    append_event(connection, game.id, Event(1, now(), role, new_creation(game.record)))
    return Created(game.id, document, tokens_of(backend, game, store.NEVER_ROTATED), True)


def read_document(backend: Backend, game_id: GameId, caller: Caller) -> Document:
    with backend.database.reading() as connection:
        row = store.document_row(connection, game_id)
        row, _ = authorise_game(backend, connection, row, caller, Right.WATCH)
    return _document(backend, row)


def current_document(backend: Backend, game_id: GameId) -> Document | None:
    """Return a game's document, or None if it is gone. The caller has checked the token.

    It is unpacked here, once for all the game's streams.
    """
    with backend.database.reading() as connection:
        row = store.document_row(connection, game_id)
    if row is None:
        return None
    document = _document(backend, row)
    return Document(document.version, document.json)


def read_game(
    backend: Backend, game_id: GameId, caller: Caller, needed: Right = Right.WATCH
) -> tuple[Game, Grant]:
    with backend.database.reading() as connection:
        row, grant = authorise_game(
            backend, connection, store.whole_row(connection, game_id), caller, needed
        )
        return store.game_of(connection, row), grant


def read_history(backend: Backend, game: Game, after: int, most: int) -> list[Json]:
    """Return a page of a game's events: `most` of them, or fewer if they are large."""
    items, size = [], 0
    with backend.database.reading() as connection:
        for event in events_after(connection, game.id, after, most):
            items.append(event_view(game.record, *event))
            if (size := size + len(json.encode(items[-1]))) > MAX_PAGE_BYTES:
                break
            pause()
    return items


def delete_game(
    backend: Backend, game_id: GameId, caller: Caller, retry: Retry | None, tags: list[str] | None
) -> None:
    with backend.database.writing() as connection:
        row = store.locked_row(connection, game_id)
        row, grant = authorise_game(backend, connection, row, caller, Right.SCORE)
        check_right(grant, Right.ADMIN if row.league_id else Right.SCORE)
        check_version(tags, row.version, needed=False, what="game")
        earlier_result(connection, game_id, grant.role, retry)
        store.erase_game(connection, game_id)
        game_sync.after_deletion(backend, connection, row, grant)
        backend.database.announce(connection, access_topic(game_id))
    finish_erasing(backend)


REST_SECONDS = 0.005  # longer than another worker waits between tries for SQLite's lock


def finish_erasing(backend: Backend) -> None:
    """Erase the long logs that `erase_game` left, a little at a time so that no write waits.

    Call it after the commit. A background job does so after a crash.
    """
    with backend.database.reading() as connection:
        game_ids = store.half_erased(connection)
    for game_id in game_ids:
        is_gone = False
        while not is_gone:
            with backend.database.writing() as connection:
                is_gone = store.erase_more(connection, game_id)
            time.sleep(REST_SECONDS)


def _document(backend: Backend, row: store.GameRow) -> Document:
    """Return a row's document. One that an older release cached is rebuilt, outside the lock."""
    if store.is_fresh(row):
        return Document(row.version, row.document)
    game = replay_game(backend, row)
    if store.is_too_large(row):
        return Document(game.version, render_to_send(game))
    with backend.database.writing() as connection:
        locked = store.locked_row(connection, row.id)
        if locked is None:
            raise Refusal("unauthorized", "This game has just been deleted.")
        if locked.version != game.version:
            game = store.game_of(connection, locked)
        return Document(game.version, store.save_game(connection, game))


def created_earlier(backend: Backend, connection: Connection, row: store.GameRow) -> Created:
    """Answer a repeated creation. It has no tokens once any is replaced, or none would shut out."""
    game = load_game(backend, connection, row)
    unrotated = row.generations == store.NEVER_ROTATED
    tokens = tokens_of(backend, game, row.generations) if unrotated else None
    return Created(row.id, Document(game.version, render_to_send(game)), tokens, False)
