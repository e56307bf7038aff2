"""The server itself: its health, and its description."""

from flask import Response

from scorekeeper.api.codes import CODES
from scorekeeper.api.fields import Answer, text
from scorekeeper.api.request import backend
from scorekeeper.api.responses import NO_STORE, answer
from scorekeeper.api.routing import Routes
from scorekeeper.api.schemas.problem import ProblemType
from scorekeeper.bundled import OPENAPI
from scorekeeper.common.refusal import Refusal
from scorekeeper.service.backend import check_ready

routes = Routes("Server")
YAML = "application/yaml"


class Health(Answer):
    status = text(required=True, example="ok")


@routes.route("GET", "/healthz", answer=Health)
def get_health() -> Response:
    """Check that the server answers."""
    return answer({"status": "ok"}, cache=NO_STORE)


@routes.route("GET", "/readyz", answer=Health)
def get_readiness() -> Response:
    """Check that the database answers, and has this release's schema."""
    check_ready(backend())
    return answer({"status": "ok"}, cache=NO_STORE)


@routes.route("GET", "/openapi.yaml", answer=YAML)
def get_openapi() -> Response:
    """Fetch this description of the API."""
    return Response(OPENAPI.read_bytes(), content_type=YAML)


@routes.route("GET", "/problems/<id:code>", answer=ProblemType)
def get_problem_type(code: str) -> Response:
    """Look up what a problem's code means."""
    if code not in CODES:
        raise Refusal("not_found", "No problem has that code.")
    status, title, meaning = CODES[code]
    return answer({"code": code, "status": status, "title": title, "description": meaning})
