"""openapi.yaml, from the routes' declarations and their marshmallow schemas."""

import inspect
import re
from typing import Any

from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from marshmallow import Schema

from scorekeeper import __version__
from scorekeeper.api import problems, sse
from scorekeeper.api.fields import Body
from scorekeeper.api.responses import CHANGES, JSON
from scorekeeper.api.routes import ROUTES
from scorekeeper.api.routes.instance import YAML
from scorekeeper.api.routing import Operation
from scorekeeper.api.schemas.game import GameChanges
from scorekeeper.api.schemas.problem import Problem

DESCRIPTION = """\
Checks the bids and tricks of Spades games played with real cards, and keeps their score.

Seats and sides count from 0; hands, plays, rulings and versions from 1. An absent value is left
out, never null. Answers may gain fields and words, so ignore those that you do not know. Requests
are strict: an unknown field is refused, but the read-only fields of the matching answer are
ignored. Every refusal is a problem document with a stable `code`."""

_PLACE = re.compile(r"<(id|number):(\w+)>")
_HEADERS = {
    "Idempotency-Key": "A request that repeats a key is not applied again. Kept for 30 days.",
    "If-Match": 'The ETag that you last saw, such as `"7"`. Needed to overwrite anything.',
    "If-None-Match": "The ETag that you have. If it is current, the answer is 304.",
    "Last-Event-ID": "The version that you have.",
}
# Listed under `content`, it would turn a generated client's `Game` into a union of two types, even
# in programs that never send `since`.
CONTENT_WITH_SINCE = "x-content-with-since"
_SINCE = {
    "name": "since",
    "description": "A version of the game that you have. The server may then send only what has "
    f"changed, as a `GameChanges` of the type `{CHANGES}`. It sends the whole game for a version "
    "that it does not know. Leave this out if your client reads every answer as a `Game`.",
    "schema": {"type": "integer", "minimum": 0},
}
_REFUSALS = {
    "400": "Not JSON, a wrong type, or an unknown field.",
    "401": "No valid token for this resource, or no such resource.",
    "403": "The token has no right to do this.",
    "404": "No such part of the resource.",
    "409": "It clashes with the record.",
    "412": "`If-Match` is stale.",
    "422": "Out of range, or against the rules.",
    "428": "`If-Match` is needed.",
    "default": "Past a limit (413, 429), unavailable (503), or any other refusal.",
}
_ETAG = {"ETag": {"description": "The version, in quotes.", "schema": {"type": "string"}}}


class _Plugin(MarshmallowPlugin):
    def schema_helper(self, name: str, _: Any, schema: Any = None, **kwargs: Any) -> Any:  # type: ignore[override]
        found = super().schema_helper(name, _, schema=schema, **kwargs)  # type: ignore[no-untyped-call]
        kind = schema if isinstance(schema, type) else type(schema)
        if found is not None:
            found.pop("additionalProperties", None)
            if issubclass(kind, Body) and not kind.ignored:
                found["additionalProperties"] = False
            if kind.__doc__:
                found["description"] = _flowed(kind.__doc__)
        return found


def build() -> APISpec:
    spec = APISpec(
        "scorekeeper",
        __version__,
        "3.1.0",
        [_Plugin(lambda schema: (schema if isinstance(schema, type) else type(schema)).__name__)],
        info={"description": _flowed(DESCRIPTION)},
        tags=[{"name": tag} for tag in dict.fromkeys(routes.tag for routes in ROUTES)],
    )
    spec.components.security_scheme("token", {"type": "http", "scheme": "bearer"})
    in_query = {
        "type": "apiKey",
        "in": "query",
        "name": "token",
        "description": "Watch tokens only.",
    }
    spec.components.security_scheme("watch_token", in_query)
    for name, description in _HEADERS.items():
        header = {"name": name, "description": description, "schema": {"type": "string"}}
        spec.components.parameter(name, "header", header)
    spec.components.parameter("since", "query", _SINCE)
    for status, description in _REFUSALS.items():
        content = {problems.MEDIA_TYPE: {"schema": Problem}}
        spec.components.response(_refusal(status), {"description": description, "content": content})
    for routes in ROUTES:
        for operation in routes.operations:
            described = {"tags": [routes.tag], **_operation(operation)}
            spec.path(template(operation.path), operations={operation.method.lower(): described})
    spec.components.schema("GameChanges", schema=GameChanges)
    return spec


def template(path: str) -> str:
    return _PLACE.sub(r"{\2}", path)


def _flowed(doc: str) -> str:
    return "\n\n".join(" ".join(part.split()) for part in inspect.cleandoc(doc).split("\n\n"))


def _refusal(status: str) -> str:
    return "Refused" if status == "default" else f"Refused{status}"


def _operation(operation: Operation) -> dict[str, Any]:
    options = operation.options
    summary, _, more = _flowed(operation.doc).partition("\n\n")
    described: dict[str, Any] = {"operationId": operation.name, "summary": summary.rstrip(".")}
    if token := options.get("token"):
        more = f"{more}\n\nTakes {token}.".strip()
        described["security"] = [{"token": []}]
        if operation.method == "GET":
            described["security"].append({"watch_token": []})
        elif token.startswith("no token"):
            described["security"].append({})
    if more:
        described["description"] = more
    if parameters := _parameters(operation):
        described["parameters"] = parameters
    if body := options.get("body"):
        content = _content(body, options.get("example"))
        described["requestBody"] = {
            "required": not options.get("body_optional"),
            "content": content,
        }
    return described | {"responses": _responses(operation)}


def _writes(operation: Operation) -> bool:
    return operation.method != "GET" and operation.options.get("stores", True)


def _parameters(operation: Operation) -> list[Any]:
    options = operation.options
    types: dict[str, dict[str, Any]] = {
        "id": {"type": "string"},
        "number": {"type": "integer", "minimum": 0},
    }
    found: list[Any] = [
        {"name": name, "in": "path", "required": True, "schema": types[kind].copy()}
        for kind, name in _PLACE.findall(operation.path)
    ]
    if query := options.get("query"):
        found.append({"in": "query", "schema": query})
    if _writes(operation):
        found.append("Idempotency-Key")
    if options.get("versioned"):
        found.append("If-Match" if _writes(operation) else "If-None-Match")
    if options.get("answer") == sse.MEDIA_TYPE:
        found.append("Last-Event-ID")
    if options.get("since"):
        found.append("since")  # last, for clients that take their arguments by position
    return found


def _content(shape: type[Schema] | str, example: object = None) -> dict[str, Any]:
    if shape in (JSON, YAML):
        return {str(shape): {"schema": {"type": "object", "additionalProperties": True}}}
    if isinstance(shape, str):
        binary = {"format": "binary"} if shape == "application/octet-stream" else {}
        return {shape: {"schema": {"type": "string", **binary}}}
    return {JSON: {"schema": shape, **({"example": example} if example else {})}}


def _responses(operation: Operation) -> dict[str, Any]:
    options, writes = operation.options, _writes(operation)
    status, answer = options.get("status", 200), options.get("answer")
    versioned, token = options.get("versioned"), options.get("token")

    def success(description: str) -> dict[str, Any]:
        headers = {"headers": _ETAG} if versioned and answer else {}
        return {
            "description": description,
            **headers,
            **({"content": _content(answer)} if answer else {}),
        }

    responses: dict[str, Any] = {
        str(status): success({200: "OK.", 201: "Created.", 204: "Done."}[status])
    }
    if options.get("since") and answer != sse.MEDIA_TYPE:
        changes = {"$ref": "#/components/schemas/GameChanges"}
        responses["200"][CONTENT_WITH_SINCE] = {CHANGES: {"schema": changes}}
    if status == 201:
        responses["200"] = success("An earlier request created it.")
    if versioned and operation.method == "GET":
        responses["304"] = {"description": "Not changed."}
    takes_input = writes or options.get("body") or options.get("query")
    inside = "<" in operation.path
    applies = {
        "400": takes_input,
        "401": token,
        "403": token and inside,
        "404": inside,
        "409": writes and inside,
        "412": writes and versioned,
        "422": takes_input,
        "428": writes and versioned,
        "default": True,
    }
    return responses | {status: _refusal(status) for status, does in applies.items() if does}
