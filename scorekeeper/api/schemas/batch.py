"""An offline queue, and what became of it."""

from scorekeeper.api.fields import Answer, Body, anything, integer, many, one, text, word
from scorekeeper.api.schemas.game import Game
from scorekeeper.api.schemas.problem import Problem

MAX_WRITES = 2000
FATES = APPLIED, UNCHANGED, REFUSED, SKIPPED = ("applied", "unchanged", "refused", "skipped")


class QueuedWrite(Body):
    method = text(required=True, example="PUT")
    path = text("Of a write inside this game, with any query.", required=True)
    body = anything("What that route takes.")
    idempotency_key = text("Interchangeable with that route's `Idempotency-Key`.")


class BatchInput(Body):
    base_version = integer("The last version that the phone saw. Corrections need it.")
    writes = many(QueuedWrite, "In order.", MAX_WRITES, required=True)


class WriteResult(Answer):
    status = word("", FATES, required=True)
    version = integer("The game's version afterwards, unless refused or skipped.")
    problem = one(Problem, "Why it was refused.")


class BatchResult(Answer):
    results = many(WriteResult, "One for each write.", required=True)
    game = one(Game, required=True)
