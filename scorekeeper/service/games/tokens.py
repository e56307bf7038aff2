"""Fetching a game's tokens, and replacing them."""

import time
from collections.abc import Collection, Sequence

from sqlalchemy import Connection

from scorekeeper.common.ids import GameId
from scorekeeper.common.json import Json
from scorekeeper.common.refusal import check_choice, check_range
from scorekeeper.game.game import Game
from scorekeeper.service.access import (
    SCORE,
    SEAT_ROLES,
    WATCH,
    Caller,
    Grant,
    Right,
    authorise_game,
)
from scorekeeper.service.backend import Backend
from scorekeeper.service.games.loading import load_game
from scorekeeper.service.hub import access_topic
from scorekeeper.service.idempotency import Retry, earlier_result
from scorekeeper.service.tokens import claimed_role, generation, rotated, same_secret
from scorekeeper.store import games as store
from scorekeeper.store.idempotency import Scope, find_key

GRACE_SECONDS = 600


def tokens_of(backend: Backend, game: Game, generations: str) -> Json:
    def token(role: str) -> str:
        return backend.signer.token(game.id, role, generations)

    return {SCORE: token(SCORE), WATCH: token(WATCH), "seats": [*map(token, _seat_roles(game))]}


def read_tokens(backend: Backend, game_id: GameId, caller: Caller) -> Json:
    with backend.database.reading() as connection:
        row = store.whole_row(connection, game_id)
        row, _ = authorise_game(backend, connection, row, caller, Right.SCORE)
        return tokens_of(backend, store.game_of(connection, row), row.generations)


def rotate_tokens(
    backend: Backend, game_id: GameId, caller: Caller, names: Sequence[str], retry: Retry
) -> Json:
    with backend.database.writing() as connection:
        row = store.locked_row(connection, game_id)
        if row and repeats_rotation(backend, connection, game_id, row.generations, caller, retry):
            return tokens_of(backend, load_game(backend, connection, row), row.generations)
        row, grant = authorise_game(backend, connection, row, caller, Right.SCORE)
        game = load_game(backend, connection, row)
        roles = _roles(game, names)
        generations = rotate_once(
            backend, connection, game_id, row.generations, grant, roles, retry
        )
        store.update_game(connection, game_id, generations=generations)
        return tokens_of(backend, game, generations)


def rotate_once(
    backend: Backend,
    connection: Connection,
    resource: str,
    generations: str,
    grant: Grant,
    roles: Collection[str],
    retry: Retry,
) -> str:
    """Return the generations to save for a game or a league: the same ones, if this is a retry."""
    # Only the request that replaces the caller's own token may be repeated with the old one.
    was = str(generation(generations, grant.role)) if grant.role in roles else ""
    if earlier_result(connection, resource, grant.role, retry, was) is not None:
        return generations
    backend.database.announce(connection, access_topic(resource))
    return rotated(generations, roles)


def repeats_rotation(
    backend: Backend,
    connection: Connection,
    resource: str,
    generations: str,
    caller: Caller,
    retry: Retry,
) -> bool:
    """Say whether a token that was just replaced is repeating the request that replaced it."""
    role = claimed_role(caller.token)
    previous = generation(generations, role) - 1
    old_token = backend.signer.derive(resource, role, previous)
    if caller.in_query or not same_secret(caller.token, old_token):
        return False
    used = find_key(connection, Scope(resource, role, retry.key))
    if not used or time.time() - used.at > GRACE_SECONDS:
        return False
    return (used.fingerprint, used.result) == (retry.fingerprint, str(previous))


def _seat_roles(game: Game) -> tuple[str, ...]:
    return SEAT_ROLES[: len(game.record.setup.players)]


def _roles(game: Game, names: Sequence[str]) -> set[str]:
    seats = _seat_roles(game)
    meant = {SCORE: (SCORE,), WATCH: (WATCH,), "seats": seats}
    meant |= {f"seats[{seat}]": (role,) for seat, role in enumerate(seats)}
    check_range("The number of roles", len(names), 1, len(meant), ("roles",))
    return {
        role
        for at, name in enumerate(names)
        for role in meant[check_choice("A role", name, meant, ("roles", at))]
    }
