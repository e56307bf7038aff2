"""An offline queue of writes, each committed alone."""

import time
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, unquote

from flask import Response, current_app
from werkzeug.exceptions import HTTPException

from scorekeeper.api.game_writes import GAME, GAME_WRITES, GameWrite, Sent
from scorekeeper.api.problems import problem
from scorekeeper.api.request import backend, caller, read_body
from scorekeeper.api.responses import versioned
from scorekeeper.api.routing import Routes
from scorekeeper.api.schemas import batch as schemas
from scorekeeper.common.ids import GameId
from scorekeeper.common.json import Json
from scorekeeper.common.long_json import as_value, encode
from scorekeeper.common.refusal import Refusal
from scorekeeper.common.words import printable
from scorekeeper.service.access import Grant, Right, precheck_game
from scorekeeper.service.games.lifecycle import read_document
from scorekeeper.service.games.write import edit_game
from scorekeeper.service.idempotency import Retry, claim_key
from scorekeeper.service.preconditions import OtherChanges, SinceBase

routes = Routes("Hands")
_EXAMPLE = {
    "base_version": 1,
    "writes": [{"method": "PUT", "path": "/v1/games/ID/hands/1/bids/0", "body": {"bid": 3}}],
}


@routes.route(
    "POST", f"{GAME}/batch", body=schemas.BatchInput, example=_EXAMPLE, answer=schemas.BatchResult,
    token="the score token, or a seat's for that seat's writes",
)  # fmt: skip
def send_batch(game_id: GameId) -> Response:
    """Send the writes that a phone queued while it was offline.

    Each commits alone, and after a refusal the rest are skipped. A new hand is taken as if it
    `stands`. A correction is stale only if someone else changed that hand since `base_version`.
    """
    grant = precheck_game(backend(), game_id, caller(), Right.SEAT)
    body, retry = read_body(schemas.BatchInput)
    claim_key(backend(), game_id, grant.role, retry)
    base = body.get("base_version")
    batch = _Batch(game_id, grant, base, retry, OtherChanges(backend(), base or 0))
    results: list[Json] = []
    for position, write in enumerate(body["writes"]):
        stopped = results and results[-1]["status"] in (schemas.REFUSED, schemas.SKIPPED)
        results.append({"status": schemas.SKIPPED} if stopped else batch.send(position, write))
    game = read_document(backend(), game_id, caller())
    return versioned(game._replace(body=encode({"results": results, "game": as_value(game.json)})))


@dataclass
class _Batch:
    game_id: GameId
    grant: Grant
    base_version: int | None
    retry: Retry | None
    others: OtherChanges

    def send(self, position: int, queued: dict[str, Any]) -> Json:
        time.sleep(1e-6)  # other tables' turn
        try:
            write, sent = self._routed(position, queued)
            edited = edit_game(backend(), self.game_id, caller(), write.edit(sent, self.grant))
        except Refusal as refusal:
            return {"status": schemas.REFUSED, "problem": problem(refusal)}
        if edited.made:
            self.others.add_own(edited.made)
        fate = schemas.APPLIED if edited.applied else schemas.UNCHANGED
        return {"status": fate, "version": edited.document.version}

    def _routed(self, position: int, queued: dict[str, Any]) -> tuple[GameWrite, Sent]:
        path, _, query = queued["path"].partition("?")
        path, method = unquote(path), queued["method"].upper()
        try:
            name, found = current_app.url_map.bind("").match(path, method)
        except (HTTPException, UnicodeError):
            name, found = "", {}
        path_args = dict(found)
        if name not in GAME_WRITES or path_args.pop("game_id") != self.game_id:
            detail = (
                f"{printable(method)} to that path is not a write inside this game, "
                f"such as PUT to /v1/games/{self.game_id}/hands/1."
            )
            raise Refusal("not_found", detail)
        key = queued.get("idempotency_key")
        if key is None and self.retry:
            # A batch sent again must not apply again what has been undone since.
            key = f"{self.retry.key[:200]}:{self.retry.fingerprint}:{position}"
        since = SinceBase(self.base_version, self.others, path_args.get("hand"))
        args = dict(parse_qsl(query, keep_blank_values=True))
        sent = Sent(path, path_args, args, lambda: queued.get("body"), key, since, queued=True)
        return GAME_WRITES[name], sent
