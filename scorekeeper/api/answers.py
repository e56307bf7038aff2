"""Successful responses."""

from flask import Response, request
from msgspec import json

from scorekeeper.api.calls import entity_tags
from scorekeeper.game.pages import Json
from scorekeeper.service.games import Created, Document

JSON = "application/json"
PRIVATE, NO_STORE = "private, no-cache", "no-store"


def answer(value: object, status: int = 200, cache: str = PRIVATE) -> Response:
    return Response(json.encode(value), status, [("Cache-Control", cache)], content_type=JSON)


def versioned(document: Document, status: int = 200, cache: str = PRIVATE) -> Response:
    """With its ETag; or 304, to a read by someone who has this version."""
    headers = [("ETag", f'"{document.version}"'), ("Cache-Control", cache)]
    environ = request.environ
    tags = entity_tags(environ.get("HTTP_IF_NONE_MATCH"))
    if (
        tags
        and environ["REQUEST_METHOD"] in ("GET", "HEAD")
        and {str(document.version), "*"} & {*tags}
    ):
        return Response(None, 304, headers)
    return Response(document.json, status, headers, content_type=JSON)


def tagged(page: Json, status: int = 200, cache: str = PRIVATE) -> Response:
    """Never 304: the names in it follow the roster, which its version does not."""
    response = answer(page, status, cache)
    response.headers["ETag"] = f'"{page["version"]}"'
    return response


def created(made: Created, collection: str) -> Response:
    """201 the first time, and 200 to a retry."""
    document = made.document
    if made.tokens:
        document = document._replace(json=with_members(document.json, tokens=made.tokens))
    response = versioned(document, 201 if made.is_new else 200, NO_STORE)
    response.headers["Location"] = f"{collection}/{made.id}"
    return response


def with_members(document: bytes, **members: object) -> bytes:
    """Adds to a rendered JSON object without parsing it."""
    return document[:-1] + b"," + json.encode(members)[1:]


def no_content() -> Response:
    response = Response(None, 204)
    del response.headers["Content-Type"]
    return response
