"""What the current request carries: its token, body, query and headers."""

import hashlib
import json
import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from flask import current_app, request
from marshmallow import Schema

from scorekeeper.api.bodies import load, parse_json
from scorekeeper.rules.refusal import Refusal
from scorekeeper.service.access import Caller
from scorekeeper.service.backend import Backend
from scorekeeper.service.retries import Retry

BODY = "scorekeeper.body"
LONGEST_KEY = 255
_KEY = re.compile(rf"[ -~]{{1,{LONGEST_KEY}}}")


def backend() -> Backend:
    found: Backend = current_app.extensions["scorekeeper"]
    return found


def caller() -> Caller:
    scheme, _, token = request.environ.get("HTTP_AUTHORIZATION", "").partition(" ")
    if scheme.lower() == "bearer":
        return Caller(token.strip())
    return Caller(request.args.get("token", ""), in_query=True)


def body_bytes() -> bytes:
    """Read, within the route's limit, before its view was called."""
    body: bytes = request.environ[BODY]
    return body


def read_body(schema: type[Schema] | None) -> tuple[Any, Retry | None]:
    """The typed body, and the Idempotency-Key if there is one. With no schema, only the key."""
    value = parse_json(body_bytes()) if schema else None
    return typed(schema, value), read_retry(value)


def typed(schema: type[Schema] | None, value: Any) -> Any:
    return load(_instance(schema), value) if schema else None


def read_query(schema: type[Schema], args: Mapping[str, str] | None = None) -> Any:
    try:
        return load(_instance(schema), dict(request.args if args is None else args))
    except Refusal as refusal:
        raise Refusal(refusal.code, f"In the query, {refusal.detail}") from None


def read_retry(content: Any) -> Retry | None:
    """`content` is whatever, beside its method and path, makes this request the one that it is."""
    key = request.environ.get("HTTP_IDEMPOTENCY_KEY")
    return None if key is None else retry_of(key, request.method, request.path, content)


def retry_of(key: str, method: str, path: str, content: Any) -> Retry:
    key = _unquoted(key)
    if not _KEY.fullmatch(key):
        detail = f"An idempotency key has 1 to {LONGEST_KEY} printable ASCII characters."
        raise Refusal("invalid_header", detail)
    # By meaning, not by bytes: a retry may have been serialised afresh.
    canonical = json.dumps([method, path, content], sort_keys=True).encode()
    return Retry(key, hashlib.sha256(canonical).hexdigest()[:32])


def if_match() -> list[str] | None:
    return entity_tags(request.environ.get("HTTP_IF_MATCH"))


def entity_tags(header: str | None) -> list[str] | None:
    """A proxy that compresses turns "7" into W/"7", or into "7-gzip"."""
    if not header:
        return None
    return [
        _unquoted(tag.strip().removeprefix("W/")).partition("-")[0] for tag in header.split(",")
    ]


def _unquoted(text: str) -> str:
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] == '"' else text


@cache
def _instance(schema: type[Schema]) -> Schema:
    return schema()
