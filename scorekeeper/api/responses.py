"""Successful responses, and lists that come a page at a time."""

import re

from flask import Response, request
from msgspec import json

from scorekeeper.api.fields import Query, query_integer, text
from scorekeeper.api.request import entity_tags
from scorekeeper.common.json import Json
from scorekeeper.common.refusal import Refusal, check_range
from scorekeeper.service.games.lifecycle import Created, Document

JSON = "application/json"
PRIVATE, NO_STORE = "private, no-cache", "no-store"


def answer(value: object, status: int = 200, cache: str = PRIVATE) -> Response:
    return Response(json.encode(value), status, [("Cache-Control", cache)], content_type=JSON)


def versioned(document: Document, status: int = 200, cache: str = PRIVATE) -> Response:
    """Answer a document with its ETag, or 304 to a reader who has this version."""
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


def with_etag(view: Json, status: int = 200, cache: str = PRIVATE) -> Response:
    """Answer a view with its ETag. It is never 304, since its names follow the roster."""
    response = answer(view, status, cache)
    response.headers["ETag"] = f'"{view["version"]}"'
    return response


def created(made: Created, collection: str) -> Response:
    """Answer a new game or league: 201 the first time, and 200 to a retry."""
    document = made.document
    if made.tokens:
        document = document._replace(json=with_members(document.json, tokens=made.tokens))
    response = versioned(document, 201 if made.is_new else 200, NO_STORE)
    response.headers["Location"] = f"{collection}/{made.id}"
    return response


def with_members(document: bytes, **members: object) -> bytes:
    """Add members to a rendered JSON object without parsing it."""
    return document[:-1] + b"," + json.encode(members)[1:]


def no_content() -> Response:
    response = Response(None, 204)
    del response.headers["Content-Type"]
    return response


PAGE_SIZE, MAX_PAGE_SIZE = 100, 1000


class PageQuery(Query):
    limit = query_integer(
        "The most items to return.", load_default=PAGE_SIZE, minimum=1, maximum=MAX_PAGE_SIZE
    )
    cursor = text("The `next` of the previous page.")


def page_size(query: dict[str, int]) -> int:
    return check_range("limit", query["limit"], 1, MAX_PAGE_SIZE)


def numbered_cursor(cursor: str) -> int:
    return cursor_numbers(cursor, (9,))[0]


def cursor_numbers(cursor: str, most_digits: tuple[int, ...]) -> tuple[int, ...]:
    """Read a cursor that is numbers joined by underscores."""
    if not re.fullmatch("_".join(f"[0-9]{{1,{most}}}" for most in most_digits), cursor):
        raise Refusal("invalid_request", 'That cursor is not the "next" of a page of this list.')
    return tuple(map(int, cursor.split("_")))
