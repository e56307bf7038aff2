"""Creating, reading and erasing games."""

from typing import NamedTuple

from sqlalchemy import Connection

from scorekeeper.game.changes import creation
from scorekeeper.game.creation import new_game, rematch
from scorekeeper.game.document import render
from scorekeeper.game.history import event_page
from scorekeeper.game.ledger import Game
from scorekeeper.game.pages import Json
from scorekeeper.game.requests import NewGame
from scorekeeper.rules.refusal import Refusal
from scorekeeper.service.access import Caller, Grant, Right, admit, check_right
from scorekeeper.service.backend import Backend, new_id, now
from scorekeeper.service.hub import access_topic
from scorekeeper.service.leagues import following
from scorekeeper.service.preconditions import check_version
from scorekeeper.service.retries import Retry, repeated, unguessable
from scorekeeper.service.rotation import tokens_of
from scorekeeper.store import games as store
from scorekeeper.store.events import Event, append_event, events_after

CREATOR = "creator"


class Document(NamedTuple):
    version: int
    json: bytes


class Created(NamedTuple):
    id: str
    document: Document
    tokens: Json | None
    is_new: bool


def create_game(backend: Backend, request: NewGame, retry: Retry | None) -> Created:
    retry = unguessable(retry)
    game = new_game(new_id("g"), request, now())
    with backend.database.writing() as connection:
        earlier = repeated(connection, "games", CREATOR, retry, game.id)
        if earlier is None:
            return add_game(backend, connection, game, CREATOR)
        created = _again(backend, connection, earlier)
    if created is None:
        raise Refusal("not_found", "The game that this request created has been deleted since.")
    return created


def add_game(backend: Backend, connection: Connection, game: Game, role: str) -> Created:
    document = Document(1, store.insert_game(connection, game))
    append_event(connection, game.id, Event(1, now(), role, creation(game.record)))
    return Created(game.id, document, tokens_of(backend, game, store.NEVER_ROTATED), True)


def start_rematch(backend: Backend, game_id: str, caller: Caller, retry: Retry | None) -> Created:
    with backend.database.writing() as connection:
        row = store.locked_row(connection, game_id)
        row, grant = admit(backend, connection, row, caller, Right.SCORE)
        is_retry = repeated(connection, game_id, grant.role, retry) is not None
        if row.rematch_id and (created := _again(backend, connection, row.rematch_id)):
            return created
        if is_retry:
            raise Refusal(
                "not_found", "The rematch that this request began has been deleted since."
            )
        game = rematch(new_id("g"), store.game_of(connection, row), now())
        store.update_game(connection, game_id, rematch_id=game.id)
        created = add_game(backend, connection, game, grant.role)
        following.after_rematch(backend, connection, row, grant, game)
        return created


def read_document(backend: Backend, game_id: str, caller: Caller) -> Document:
    with backend.database.reading() as connection:
        row = store.document_row(connection, game_id)
        row, _ = admit(backend, connection, row, caller, Right.WATCH)
    return _document(backend, row)


def current_document(backend: Backend, game_id: str) -> Document | None:
    """For a caller who has been admitted already."""
    with backend.database.reading() as connection:
        row = store.document_row(connection, game_id)
    return _document(backend, row) if row else None


def read_game(
    backend: Backend, game_id: str, caller: Caller, needed: Right = Right.WATCH
) -> tuple[Game, Grant]:
    with backend.database.reading() as connection:
        row, grant = admit(
            backend, connection, store.whole_row(connection, game_id), caller, needed
        )
        return store.game_of(connection, row), grant


def read_history(backend: Backend, game: Game, after: int, most: int) -> list[Json]:
    with backend.database.reading() as connection:
        log = events_after(connection, game.id, after, most)
    return [event_page(game.record.setup, *event) for event in log]


def delete_game(
    backend: Backend, game_id: str, caller: Caller, retry: Retry | None, tags: list[str] | None
) -> None:
    with backend.database.writing() as connection:
        row = store.locked_row(connection, game_id)
        row, grant = admit(backend, connection, row, caller, Right.SCORE)
        check_right(grant, Right.ADMIN if row.league_id else Right.SCORE)
        check_version(tags, row.version, needed=False, what="game")
        repeated(connection, game_id, grant.role, retry)
        store.erase_game(connection, game_id)
        following.after_deletion(backend, connection, row, grant)
        backend.database.announce(connection, access_topic(game_id))


def _document(backend: Backend, row: store.GameRow) -> Document:
    if store.is_fresh(row):
        return Document(row.version, row.document)
    with backend.database.writing() as connection:
        locked = store.locked_row(connection, row.id)
        if locked is None:
            raise Refusal("unauthorized", "This game has just been deleted.")
        game = store.game_of(connection, locked)
        return Document(game.version, store.save_game(connection, game))


def _again(backend: Backend, connection: Connection, game_id: str) -> Created | None:
    """Whoever repeats a creation may be the very person whom a rotation shut out."""
    row = store.whole_row(connection, game_id)
    if row is None:
        return None
    game = store.game_of(connection, row)
    unrotated = row.generations == store.NEVER_ROTATED
    tokens = tokens_of(backend, game, row.generations) if unrotated else None
    return Created(game_id, Document(game.version, render(game)), tokens, False)
