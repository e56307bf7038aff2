"""The games that the benchmarks store, and the requests that they send."""

import json
from collections.abc import Iterator, Mapping
from contextlib import closing
from typing import Any, NamedTuple

from msgspec.structs import replace

from scorekeeper.api.request import typed
from scorekeeper.api.schemas.game import GameInput
from scorekeeper.common.ids import GameId
from scorekeeper.config import Settings
from scorekeeper.game.game import Game
from scorekeeper.game.setup import new_game
from scorekeeper.service.backend import new_game_id, now
from scorekeeper.service.games.lifecycle import CREATOR, add_game
from scorekeeper.service.startup import open_backend
from scorekeeper.store.connect import open_database, read_url
from scorekeeper.store.migrate import migrate

HANDS = 12
_BIDS_AND_TRICKS = (
    ((3, 4), (2, 2), (3, 4), (4, 3)),
    ((4, 4), (0, 0), (2, 4), (5, 5)),
    ((2, 1), (3, 4), (4, 4), (3, 4)),
)


class Stored(NamedTuple):
    path: str
    token: str


def hand(number: int) -> dict[str, Any]:
    seats = _BIDS_AND_TRICKS[number % len(_BIDS_AND_TRICKS)]
    return {"seats": [{"bid": bid, "tricks": tricks} for bid, tricks in seats]}


def game(hands: int, rules: Mapping[str, object] | None = None) -> dict[str, Any]:
    return {
        "players": [{"name": name} for name in ("Ada", "Ben", "Cy", "Di")],
        "rules": {"target": 100_000, **(rules or {})},
        "hands": [hand(number) for number in range(1, hands + 1)],
    }


def store(database_url: str, body: dict[str, Any], copies: int) -> list[Stored]:
    """Store copies of a game through the service, a thousand to a commit."""
    url, original = read_url(database_url), new_game(GameId(""), typed(GameInput, body), now())
    migrate(url)
    stored = []
    with closing(open_backend(Settings(), open_database(url))) as backend:
        for start in range(0, copies, 1000):
            with backend.database.writing() as connection:
                for number in range(start, min(start + 1000, copies)):
                    made = add_game(backend, connection, _copy(original, number), CREATOR)
                    assert made.tokens
                    stored.append(Stored(f"/v1/games/{made.id}", made.tokens["score"]))
    return stored


def _copy(game: Game, number: int) -> Game:
    """Copy a game with a name of its own, so that the cards replayed for one serve no other."""
    setup = game.record.setup
    setup = replace(setup, players=(f"Ada {number}", *setup.players[1:]))
    return replace(game, id=new_game_id(), record=replace(game.record, setup=setup))


def reads(games: list[Stored]) -> list[str]:
    return [f"GET {path} {token}" for path, token in games]


def hand_writes(games: list[Stored], numbers: range) -> Iterator[str]:
    for number in numbers:
        body = json.dumps(hand(number))
        yield from (f"PUT {path}/hands/{number} {token} {body}" for path, token in games)


def card_writes(games: list[Stored], number: int) -> Iterator[str]:
    """Yield a hand's cards. Each seat has one whole suit, and the spades take every trick."""
    leader = (number - 1) % 4
    for play in range(52):
        card = "AKQJT98765432"[play // 4] + "SHDC"[play % 4]
        body = json.dumps({"seat": (leader + play) % 4, "card": card})
        for path, token in games:
            yield f"PUT {path}/hands/{number}/plays/{play + 1} {token} {body}"
