"""Reads the current request: its token, headers, query, and its body as typed JSON."""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NoReturn

from flask import Request, current_app, request
from gunicorn.http.errors import ParseException
from marshmallow import Schema, ValidationError
from werkzeug.wsgi import get_content_length, get_input_stream

from scorekeeper.api.fields import TooLong
from scorekeeper.common.pacing import paced, pause
from scorekeeper.common.refusal import Fault, Path, Refusal
from scorekeeper.common.words import printable, quoted
from scorekeeper.service.access import Call, Caller
from scorekeeper.service.backend import Backend
from scorekeeper.service.idempotency import Retry

MAX_JSON_BYTES = 1_048_576
MAX_JSON_DEPTH = 32
MAX_NUMBER_DIGITS = 100
_SHORT_BODY = 2048
_LONG_NUMBER = re.compile(f"[0-9]{{{MAX_NUMBER_DIGITS}}}")
_PIECE = 65_536


def read_bytes(request: Request, limit: int) -> bytes:
    return b"".join(body_pieces(request, limit))


def body_pieces(request: Request, limit: int) -> Iterator[bytes]:
    """Yield the body in pieces, up to a limit. They are counted, since a length may be missing."""
    environ = request.environ
    stream, stated, size = get_input_stream(environ), get_content_length(environ) or 0, 0
    try:
        while max(stated, size) <= limit and (piece := stream.read(_PIECE)):
            size += len(piece)
            yield piece
    except (OSError, ParseException):
        raise Refusal("bad_request", "The body broke off, or its chunks are broken.") from None
    if max(stated, size) > limit:
        raise Refusal("too_large", f"This request's body can have at most {limit:,} bytes.")
    if size < stated:
        raise Refusal("bad_request", f"The body broke off after {size} of {stated} bytes.")


def parse_json(body: bytes) -> Any:
    """Parse a body as JSON, whatever its Content-Type says: curl's default one is wrong."""
    if not body.strip():
        raise Refusal("invalid_json", "This request needs a JSON body, and has none.")
    try:
        text = body.decode(json.detect_encoding(body))
        is_plain = len(text) <= _SHORT_BODY and not _LONG_NUMBER.search(text)
        value = (_PLAIN_DECODER if is_plain else _DECODER).decode(text)
        if body.count(b"[") + body.count(b"{") > MAX_JSON_DEPTH:
            _check_depth(value, MAX_JSON_DEPTH)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        _not_json(f"{error.msg.removesuffix(' at').lower()} at {where}")
    except UnicodeDecodeError as error:
        _not_json(f"byte {error.start + 1} is not UTF-8")
    except RecursionError:
        _not_json(f"it is nested more than {MAX_JSON_DEPTH} deep")
    return value


def load(schema: Schema, value: Any) -> Any:
    try:
        return schema.load(value)
    except ValidationError as error:
        found = list(_faults(error.messages, ()))
    shape = [fault for fault in found if not isinstance(fault.detail, TooLong)]
    faults = [Fault(path, f"{_named(path)} {detail}") for path, detail in shape or found]
    raise Refusal("invalid_request" if shape else "limit_reached", faults[0].detail, faults=faults)


def _faults(messages: Any, path: Path) -> Iterator[Fault]:
    if isinstance(messages, dict):
        for key, inner in messages.items():
            steps = key if isinstance(key, tuple) else () if key == "_schema" else (key,)
            yield from _faults(inner, (*path, *steps))
    else:
        yield from (Fault(path, message) for message in messages)


def _named(path: Path) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f".{printable(step)}" for step in path)
    return f'"{"".join(steps).removeprefix(".")}"' if path else "The body"


def _not_json(why: str) -> NoReturn:
    raise Refusal("invalid_json", f"The body is not usable JSON: {why}.") from None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    pause()
    found: dict[str, Any] = {}
    for name, value in pairs:
        if name in found:
            _not_json(f"{quoted(name)} is given twice in one object")
        found[name] = value
    return found


def _integer(digits: str) -> int:
    pause()
    if len(digits) > MAX_NUMBER_DIGITS:
        _not_json(f"a number has more than {MAX_NUMBER_DIGITS} digits")
    return int(digits)


def _check_depth(value: Any, left: int) -> None:
    if isinstance(value, dict | list):
        if not left:
            raise RecursionError
        for inner in paced(value.values() if isinstance(value, dict) else value):
            _check_depth(inner, left - 1)


def _constant(name: str) -> NoReturn:
    _not_json(f"{name} is not a JSON number")


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_constant=_constant, parse_int=_integer)
# For a short body with no long number, which needs neither a pause nor a check at each number.
_PLAIN_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_constant=_constant)


BODY = "scorekeeper.body"
MAX_KEY_LENGTH = 255
_KEY = re.compile(rf"[ -~]{{1,{MAX_KEY_LENGTH}}}")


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
    """Return the typed body and the Idempotency-Key. With no schema, only the key is read."""
    value = parse_json(body_bytes()) if schema else None
    return typed(schema, value), read_retry(value)


def read_lenient_body(schema: type[Schema]) -> tuple[Any, Retry | None]:
    """Read the body of a route that once took any: what the schema does not know is ignored."""
    try:
        value = parse_json(body_bytes())
    except Refusal:
        value = None
    given = value.items() if isinstance(value, dict) else ()
    known = {name: each for name, each in given if name in _instance(schema).fields}
    # With nothing known, the key's fingerprint is that of a request with no body.
    return typed(schema, known), read_retry(known or None)


def typed(schema: type[Schema] | None, value: Any) -> Any:
    return load(_instance(schema), value) if schema else None


def read_query(schema: type[Schema], args: Mapping[str, str] | None = None) -> Any:
    try:
        return load(_instance(schema), dict(request.args if args is None else args))
    except Refusal as refusal:
        raise Refusal(refusal.code, f"In the query, {refusal.detail}") from None


def read_retry(content: Any) -> Retry | None:
    """Return the request's Idempotency-Key with its fingerprint, or None if it has no key.

    `content` is whatever, beside its method and path, makes this request the one that it is.
    """
    key = request.environ.get("HTTP_IDEMPOTENCY_KEY")
    return None if key is None else retry_of(key, request.method, request.path, content)


def retry_of(key: str, method: str, path: str, content: Any) -> Retry:
    key = _unquoted(key)
    if not _KEY.fullmatch(key):
        detail = f"An idempotency key has 1 to {MAX_KEY_LENGTH} printable ASCII characters."
        raise Refusal("invalid_header", detail)
    # By meaning, not by bytes: a retry may have been serialised afresh.
    canonical = json.dumps([method, path, content], sort_keys=True).encode()
    return Retry(key, hashlib.sha256(canonical).hexdigest()[:32])


def new_call(league_id: str, retry: Retry | None = None) -> Call:
    """Describe the current request as a write to a league."""
    return Call(backend(), league_id, caller(), if_match(), retry)


def if_match() -> list[str] | None:
    return entity_tags(request.environ.get("HTTP_IF_MATCH"))


def entity_tags(header: str | None) -> list[str] | None:
    """Return the versions in an If-Match or If-None-Match header.

    A proxy that compresses turns "7" into W/"7", or into "7-gzip".
    """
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
