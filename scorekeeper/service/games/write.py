"""The one way in which a game changes: decide, append the event, and save the result.

Most edits are worked out with no lock, and saved if the game is still as it was read. Any other is
made under the game's lock.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection

from scorekeeper.common.ids import GameId
from scorekeeper.common.refusal import Refusal
from scorekeeper.game.events import Change, new_undo
from scorekeeper.game.game import Game, apply_change, hands_unchanged
from scorekeeper.game.requests import Amendment
from scorekeeper.game.setup import amend
from scorekeeper.game.views import render_to_send
from scorekeeper.service.access import Caller, Grant, Right, authorise_game
from scorekeeper.service.backend import Backend, now
from scorekeeper.service.games.lifecycle import Document
from scorekeeper.service.games.loading import load_game
from scorekeeper.service.idempotency import Retry, earlier_use, key_reused, record_key
from scorekeeper.service.leagues import game_sync
from scorekeeper.service.preconditions import Precondition
from scorekeeper.service.slow_work import begin_turn, outside_lock, rerunnable
from scorekeeper.store import games as store
from scorekeeper.store.games import Event, append_event, change_at

MAX_GAME_BYTES = 16 * 1024 * 1024  # room for every ruling of every hand to have a long note
QUICK_RESCORE = 25  # hands


class Locked(NamedTuple):
    """What an edit is decided from. The change is saved only onto this version of the game."""

    game: Game
    grant: Grant
    connection: Connection


class Edit(NamedTuple):
    decide: Callable[[Locked], Change | None]  # None: it is so already
    overwrites: Callable[[Game], bool]  # if so, the caller must have seen what it overwrites
    precondition: Precondition
    right: Right = Right.SCORE
    retry: Retry | None = None


class Edited(NamedTuple):
    document: Document
    applied: bool
    # The version that this request made, now or on an earlier try.
    made: int | None = None


@rerunnable
def edit_game(backend: Backend, game_id: GameId, caller: Caller, edit: Edit) -> Edited:
    """Make an edit, and return once it is durable."""
    edited = _edit_without_lock(backend, game_id, caller, edit)
    return edited or _edit_under_lock(backend, game_id, caller, edit)


def _edit_without_lock(
    backend: Backend, game_id: GameId, caller: Caller, edit: Edit
) -> Edited | None:
    """Make an edit that only adds to a game outside any league, or return None and do nothing."""
    with backend.database.reading() as connection:
        row = store.row_outside_leagues(connection, game_id)
        if row is None or not store.is_fresh(row):
            return None
        row, grant = authorise_game(backend, connection, row, caller, edit.right)
        # After the row was read: if that shows an earlier try of this request, its key is found.
        if earlier_use(connection, game_id, grant.role, edit.retry):
            return None
        game = store.game_of(connection, row)
        if edit.overwrites(game):  # it may read the log, which a deletion could take away
            return None
        change = _decide(row, Locked(game, grant, connection), edit)
    if change is None:
        return None if edit.retry else _unchanged(game)
    after = _apply(game, change)
    event = Event(after.version, now(), grant.role, change)
    values = store.next_version(row, after, event, edit.retry)
    if not backend.database.save_if_unchanged(values):
        return None
    return Edited(Document(after.version, store.document_of(after, values)), True, after.version)


def _edit_under_lock(backend: Backend, game_id: GameId, caller: Caller, edit: Edit) -> Edited:
    with backend.database.writing() as connection:
        begin_turn()  # after the wait for the lock: a short write must not pause while it holds it
        row = store.locked_row(connection, game_id)
        row, grant = authorise_game(backend, connection, row, caller, edit.right)
        game = load_game(backend, connection, row)
        used = earlier_use(connection, game_id, grant.role, edit.retry)
        if used and edit.retry and used.fingerprint == edit.retry.fingerprint:
            return _unchanged(game, int(used.result) if used.result else None)
        change = _decide(row, Locked(game, grant, connection), edit)
        if change and used:
            raise key_reused()
        # Saved even if nothing changes: a late duplicate must not apply after an undo.
        result = str(game.version + 1) if change else ""
        record_key(connection, game_id, grant.role, edit.retry, result)
        if change is None:
            return _unchanged(game)
        after = _apply(game, change)
        document = _save(backend, connection, after, change, grant.role)
        game_sync.after_change(backend, connection, row, grant, game, after)
        return Edited(document, True, document.version)


def _apply(game: Game, change: Change) -> Game:
    """Apply an edit's change, unless that takes the game past its size."""
    after = _rescored(game, change)
    if after.size > MAX_GAME_BYTES and after.size > game.size:
        detail = f"A game's hands and their notes can take at most {MAX_GAME_BYTES:,} bytes."
        raise Refusal("limit_reached", detail)
    return after


def _rescored(game: Game, change: Change) -> Game:
    """Apply a change. If it makes many hands score again, do that outside the lock."""
    if len(game.record.hands) - hands_unchanged(game, change) <= QUICK_RESCORE:
        return apply_change(game, change)
    return outside_lock((game.id, game.version, change), partial(apply_change, game, change))


def save_change(
    backend: Backend, connection: Connection, game: Game, change: Change, role: str
) -> Document:
    """Apply and save a change to a locked game. The caller updates its league, if need be."""
    return _save(backend, connection, _rescored(game, change), change, role)


def _save(
    backend: Backend, connection: Connection, game: Game, change: Change, role: str
) -> Document:
    append_event(connection, game.id, Event(game.version, now(), role, change))
    document = Document(game.version, store.save_game(connection, game))
    backend.database.announce(connection, game.id)
    return document


def amend_game(game: Game, amendment: Amendment) -> Change | None:
    """Decide on an amendment. New rules are checked against every hand, so outside the lock."""
    if not amendment.rules or len(game.record.hands) <= QUICK_RESCORE:
        return amend(game, amendment)
    return outside_lock((game.id, game.version, amendment), partial(amend, game, amendment))


def undo_latest(locked: Locked) -> Change:
    game = locked.game
    if not game.undoable:
        raise Refusal("nothing_to_undo", "There is no change left to undo.")
    return new_undo(game.undoable, change_at(locked.connection, game.id, game.undoable))


def _decide(row: store.GameRow, locked: Locked, edit: Edit) -> Change | None:
    """Return the change that an edit makes, or None, after checking its precondition.

    What is recorded already needs no precondition. A stale one outranks any refusal but
    `forbidden`.
    """

    def check_precondition() -> None:
        edit.precondition.check(locked.connection, locked.game, edit.overwrites(locked.game))

    try:
        change = edit.decide(locked)
    except Refusal as refusal:
        if refusal.code != "forbidden":
            check_precondition()
        raise
    if change:
        game_sync.check_change(locked.connection, row, locked.grant, locked.game, change)
        check_precondition()
    return change


def _unchanged(game: Game, made: int | None = None) -> Edited:
    return Edited(Document(game.version, render_to_send(game)), False, made)
