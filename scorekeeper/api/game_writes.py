"""A write inside a game is declared once, and can be sent alone or in a batch."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from flask import Response, request
from msgspec import Struct

from scorekeeper.api.fields import Body, Query, query_flag
from scorekeeper.api.request import (
    backend,
    body_bytes,
    caller,
    if_match,
    parse_json,
    read_query,
    retry_of,
    typed,
)
from scorekeeper.api.responses import game_answer
from scorekeeper.api.routing import Operation, RouteOptions, Routes
from scorekeeper.api.schemas.game import Game as GameSchema
from scorekeeper.common.ids import GameId
from scorekeeper.common.refusal import Refusal
from scorekeeper.game.events import Change
from scorekeeper.game.game import Game
from scorekeeper.service.access import Grant, Right, check_right, precheck_game, presumed_grant
from scorekeeper.service.games.write import Edit, Locked, edit_game
from scorekeeper.service.preconditions import IfMatch, Precondition

GAME = "/v1/games/<id:game_id>"


class Correctable(Query):
    correct = query_flag(
        "Replace what is recorded. Needs `If-Match`, and the score token unless the route says "
        "otherwise.",
        load_default=False,
    )


class Write(Struct, frozen=True):
    """What a decision is made from."""

    locked: Locked
    body: Any
    correct: bool
    queued: bool  # part of an offline batch

    @property
    def game(self) -> Game:
        return self.locked.game

    @property
    def grant(self) -> Grant:
        return self.locked.grant

    @property
    def stands(self) -> bool:
        """What the scorer queued has really happened, whatever the game has become since."""
        return self.queued and self.grant.right == Right.SCORE


Decide = Callable[..., Change | None]


class Sent(Struct, frozen=True):
    """A write as it arrived."""

    path: str
    path_args: Mapping[str, int]  # the numbers in the path
    query: Mapping[str, str]
    content: Callable[[], Any]  # the JSON body; not parsed until the token's rights are checked
    key: str | None
    precondition: Precondition
    queued: bool = False


@dataclass(frozen=True)
class GameWrite:
    method: str
    decide: Decide
    body: type[Body] | None
    correctable: bool
    by_seat: bool
    seat_corrects: bool
    lent_seat: int | None
    overwrites: Callable[[Game, Any], bool] | bool

    def edit(self, sent: Sent, grant: Grant) -> Edit:
        right = Right.SEAT if self.by_seat else Right.SCORE
        seat = sent.path_args.get("seat")
        check_right(grant, right, None if seat == self.lent_seat else seat)
        correct = self.correctable and "correct" in sent.query and _asks_to_correct(sent.query)
        if correct and not self.seat_corrects:
            check_right(grant, Right.SCORE)
        content = sent.content() if self.body else None
        body = typed(self.body, content)
        path = f"{sent.path}?correct" if correct else sent.path

        def overwrites(game: Game) -> bool:
            rule = self.overwrites
            return correct or (rule if isinstance(rule, bool) else rule(game, body))

        return Edit(
            lambda locked: self.decide(Write(locked, body, correct, sent.queued), **sent.path_args),
            overwrites,
            sent.precondition,
            right,
            None if sent.key is None else retry_of(sent.key, self.method, path, content),
        )

    def view(self, game_id: GameId, **path_args: int) -> Response:
        service, who = backend(), caller()
        precheck = partial(precheck_game, service, game_id, who, Right.WATCH)
        grant = presumed_grant(service, game_id, who) or precheck()
        key = request.environ.get("HTTP_IDEMPOTENCY_KEY")
        query = request.args if request.query_string else {}
        sent = Sent(request.path, path_args, query, _json_body, key, IfMatch(if_match()))
        try:
            edit = self.edit(sent, grant)
        except Refusal:
            precheck()  # a token that was replaced gets 401, whatever else is wrong
            raise
        return game_answer(game_id, edit_game(service, game_id, who, edit).document)


# By operationId, which is also Flask's endpoint.
GAME_WRITES: dict[str, GameWrite] = {}


def game_write(
    routes: Routes,
    method: str,
    path: str,
    body: type[Body] | None = None,
    *,
    example: object = None,
    correctable: bool = False,
    by_seat: bool = False,
    seat_corrects: bool = False,
    lent_seat: int | None = None,
    overwrites: Callable[[Game, Any], bool] | bool = False,
) -> Callable[[Decide], Decide]:
    """Declare `decide(write, **numbers in the path)`, which returns the change to make, or None.

    `by_seat` admits seat tokens, to their own `seat` if the path has one. Who may act for
    `lent_seat` is left to `decide`, as is who may correct if `seat_corrects` is set.
    `overwrites` makes If-Match necessary, as a correction does.
    """

    def declare(decide: Decide) -> Decide:
        write = GameWrite(
            method, decide, body, correctable, by_seat, seat_corrects, lent_seat, overwrites
        )
        GAME_WRITES[decide.__name__] = write
        options = RouteOptions(
            body=body,
            example=example,
            query=Correctable if correctable else None,
            answer=GameSchema,
            token="the score token, or the seat's own" if by_seat else "the score token",
            versioned=True,
            since=True,
        )
        routes.operations.append(
            Operation(
                method, GAME + path, decide.__name__, decide.__doc__ or "", write.view, options
            )
        )
        return decide

    return declare


def _asks_to_correct(query: Mapping[str, str]) -> bool:
    return bool(read_query(Correctable, query)["correct"])


def _json_body() -> Any:
    return parse_json(body_bytes())
