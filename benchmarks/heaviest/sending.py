"""Turns the name of a route into a request to it."""

import re
import sys
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from msgspec import json

from benchmarks.large_things import League
from scorekeeper.api.responses import MAX_PAGE_SIZE
from scorekeeper.api.routes import ROUTES

PAGE = f"limit={MAX_PAGE_SIZE}"
CORRECT = "correct=true"
OPERATIONS = {each.name: each for group in ROUTES for each in group.operations}


class Request(NamedTuple):
    route: str
    label: str
    path: str
    token: str
    body: bytes | None
    at_once: int
    league: League | None  # in which a small game is to be timed too


@dataclass(frozen=True)
class Send:
    """Sends a request to the route of a name, and stops the benchmark at a surprising status."""

    measure: Callable[[Request], tuple[int, bytes]]
    token: str = ""
    path: dict[str, object] = field(default_factory=dict)
    league: League | None = None

    def __call__(
        self,
        route: str,
        body: object = None,
        query: str = "",
        *,
        about: str = "",
        refused: bool = False,
        at_once: int = 1,
        **path: object,
    ) -> bytes:
        """Time a request, and return the body of its answer. `path` fills in the route's."""
        parts, label = self.path | path, f"{route}: {about}" if about else route
        address = re.sub(r"<\w+:(\w+)>", lambda name: str(parts[name[1]]), OPERATIONS[route].path)
        data = body if body is None or isinstance(body, bytes) else json.encode(body)
        request = Request(
            route, label, f"{address}?{query}", self.token, data, at_once, self.league
        )
        status, answer = self.measure(request)
        if status >= 500 or (status >= 300) != refused:
            sys.exit(f"{label} was answered {status}: {answer[:500]!r}")
        return answer

    def to(self, token: str = "", **path: object) -> "Send":
        """Return a sender that also has this token and these parts of the path."""
        return replace(self, token=token or self.token, path=self.path | path)

    def inside(self, league: League) -> "Send":
        """Return a sender to a league, in which a second small game is then timed too."""
        return replace(self.to(league.token, league_id=league.id), league=league)


def id_of(answer: bytes) -> str:
    return str(json.decode(answer)["id"])
