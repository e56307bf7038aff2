"""Every refusal and fault leaves as an RFC 9457 problem document."""

import logging
from typing import Any
from urllib.parse import quote

from flask import Flask, Response, has_request_context, request
from msgspec import json
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from scorekeeper.api.codes import CODES
from scorekeeper.api.responses import compress_if_accepted
from scorekeeper.common.refusal import RETRY_AFTER, Path, Refusal
from scorekeeper.common.words import printable, series
from scorekeeper.store.database import UNAVAILABLE, cause

MEDIA_TYPE = "application/problem+json"
MAX_ERRORS = 20
REQUEST_ID = "scorekeeper.request_id"
log = logging.getLogger(__name__)


def problem(refusal: Refusal) -> dict[str, Any]:
    status, title, _ = CODES[refusal.code]
    document = {
        "type": f"/problems/{refusal.code}",
        "title": title,
        "status": status,
        "code": refusal.code,
        "detail": _encodable(refusal.detail),
        **refusal.members,
    }
    if refusal.faults:
        document["errors"] = [
            {"pointer": pointer(path), "detail": _encodable(detail)}
            for path, detail in refusal.faults[:MAX_ERRORS]
        ]
    return document


def pointer(path: Path) -> str:
    steps = (str(step)[:200].replace("~", "~0").replace("/", "~1") for step in path)
    return "#" + "".join(f"/{quote(step, errors='backslashreplace')}" for step in steps)


def problem_response(refusal: Refusal) -> Response:
    status = CODES[refusal.code].status
    # The rate limit and the worker also refuse requests, before Flask has seen them.
    accepted = request.environ.get("HTTP_ACCEPT_ENCODING", "") if has_request_context() else ""
    body, coding = compress_if_accepted(json.encode(problem(refusal)), accepted)
    response = Response(body, status, coding, content_type=MEDIA_TYPE)
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    elif status in (429, 503):
        response.headers["Retry-After"] = str(refusal.members.get(RETRY_AFTER, 2))
    return response


def handle_problems(app: Flask) -> None:
    app.register_error_handler(Refusal, problem_response)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(Exception, _fault)


def _encodable(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()


def _http_error(error: HTTPException) -> Response:
    if isinstance(error, NotFound):
        detail = "There is nothing at this address. /openapi.yaml lists the routes."
        return problem_response(Refusal("not_found", detail))
    if isinstance(error, MethodNotAllowed):
        allowed = sorted(error.valid_methods or ())
        detail = f"This address takes {series(allowed, 'or')}, not {printable(request.method)}."
        response = problem_response(Refusal("method_not_allowed", detail))
        response.headers["Allow"] = ", ".join(allowed)
        return response
    return problem_response(Refusal("bad_request", error.description or error.name))


def _fault(error: Exception) -> Response:
    about = {"request_id": request.environ.get(REQUEST_ID)}
    if isinstance(error, UNAVAILABLE):
        log.warning("The database is unavailable: %s", cause(error), extra=about)
        detail = "The server cannot reach or write its records just now. Send this again shortly."
        return problem_response(Refusal("unavailable", detail))
    log.error("A request failed", exc_info=error, extra=about)
    return problem_response(Refusal("internal_error", "The server failed. That is our fault."))
