"""Partial answers: what has changed in a game since a version that the caller has."""

import zlib
from functools import reduce
from typing import Any

from msgspec import Raw, Struct, json
from msgspec.structs import replace

from scorekeeper.common.ids import GameId
from scorekeeper.common.long_json import Body, encode, list_of
from scorekeeper.service.backend import Backend
from scorekeeper.service.games.lifecycle import Document
from scorekeeper.store.games import events_after

MAX_VERSIONS_BEHIND = 100  # further back, the whole game is sent


class _Changing(Struct, kw_only=True, omit_defaults=True):
    """The members of a game that can change while its setup stays the same."""

    version: int
    status: str
    outcome: Raw = Raw()
    next: Raw = Raw()
    players: Raw
    sides: Raw
    hands: list[Raw]


class _Changes(_Changing, kw_only=True):
    hands: Any
    since: int
    hand_order: list[int]
    checksum: int


class _Numbered(Struct):
    number: int


_CHANGING, _NUMBERED = json.Decoder(_Changing), json.Decoder(_Numbered)


def changes_since(backend: Backend, game_id: GameId, document: Document, since: int) -> Body | None:
    """Return the partial answer that turns version `since` into this document.

    None means that only the whole game will do. The caller has checked the token.
    """
    touched = _touched_indexes(backend, game_id, since, document.version)
    if touched is None:
        return None
    whole = document.json
    if isinstance(whole, bytes):
        game, checksum = _CHANGING.decode(whole), zlib.crc32(whole)
    else:
        game = replace(_CHANGING.decode(whole.before + whole.after), hands=list(whole.items))
        checksum = reduce(lambda so_far, piece: zlib.crc32(piece, so_far), whole, 0)
    changes = _Changes(
        since=since,
        version=game.version,
        status=game.status,
        outcome=game.outcome,
        next=game.next,
        players=game.players,
        sides=game.sides,
        # Each hand shows the totals after it, so a change reaches all the later ones.
        hands=list_of(game.hands[min(touched) :] if touched else []),
        hand_order=[_NUMBERED.decode(hand).number for hand in game.hands],
        # A server that was restored from a backup gives old version numbers to new changes.
        checksum=checksum,
    )
    return encode(changes)


def _touched_indexes(
    backend: Backend, game_id: GameId, since: int, version: int
) -> list[int] | None:
    """Return the places of the hands that changed between two versions, or None if more did."""
    behind = version - since
    if since < 1 or not 0 <= behind <= MAX_VERSIONS_BEHIND:
        return None
    with backend.database.reading() as connection:
        changes = [event.change for event in events_after(connection, game_id, since, behind)]
    is_erased = len(changes) < behind
    if is_erased or any(change.patch.setup or change.patch.carried for change in changes):
        return None
    return [index for change in changes for index in change.touched_indexes()]
