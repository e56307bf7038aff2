"""A route is declared once: Flask serves the declaration, and openapi.yaml describes it."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypedDict, TypeVar, Unpack

from flask import Flask, Response, request
from marshmallow import Schema
from werkzeug.routing import BaseConverter

from scorekeeper.api.request import BODY, MAX_JSON_BYTES, read_bytes
from scorekeeper.service.slow_work import rerunnable

View = Callable[..., Response]
V = TypeVar("V", bound=View)
_ID = re.compile(r"[\w-]{1,64}", re.ASCII)


class RouteOptions(TypedDict, total=False):
    body: type[Schema] | str | None  # a schema, or the media type of a file
    body_limit: int
    body_optional: bool
    reads_body: bool  # the view reads it in pieces, as it is too large to hold
    example: object  # of the body
    query: type[Schema] | None
    answer: type[Schema] | str | None  # a schema, or a media type
    status: int  # 200, unless it is 201 or 204
    token: str  # who may call it, as a phrase; left out if anyone may
    versioned: bool  # has an ETag: a read takes If-None-Match, and a write If-Match
    since: bool  # takes `since`, and may then answer only what has changed in the game
    stores: bool  # False for a POST that changes nothing


@dataclass(frozen=True)
class Operation:
    """The view's name is the operationId. Its docstring is the summary, then the description."""

    method: str
    path: str
    name: str
    doc: str
    view: View
    options: RouteOptions


class Routes:
    """Operations under one tag. A path takes `<id:name>` and `<number:name>`."""

    def __init__(self, tag: str) -> None:
        self.tag = tag
        self.operations: list[Operation] = []

    def route(self, method: str, path: str, **options: Unpack[RouteOptions]) -> Callable[[V], V]:
        def declare(view: V) -> V:
            operation = Operation(method, path, view.__name__, view.__doc__ or "", view, options)
            self.operations.append(operation)
            return view

        return declare

    def register(self, app: Flask) -> None:
        app.url_map.converters.update(id=_Id, number=_Number)
        for operation in self.operations:
            as_it_is = operation.method == "GET" or operation.options.get("reads_body")
            view = operation.view if as_it_is else _with_body(operation)
            app.add_url_rule(operation.path, operation.name, view, methods=[operation.method])


def _with_body(operation: Operation) -> View:
    limit = operation.options.get("body_limit", MAX_JSON_BYTES)
    run = rerunnable(operation.view)

    def view(**path: Mapping[str, Any]) -> Response:
        request.environ[BODY] = read_bytes(request, limit)
        return run(**path)

    return view


class _Id(BaseConverter):
    def to_python(self, value: str) -> str:
        # Answered like any unknown id, and never shown to the database.
        return value if _ID.fullmatch(value) else "-"


class _Number(BaseConverter):
    regex = "[0-9]{1,9}"
    weight = 50

    def to_python(self, value: str) -> int:
        return int(value)
