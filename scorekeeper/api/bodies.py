"""From the bytes of a body to JSON, and from JSON to a typed request."""

import json
from collections.abc import Iterator
from typing import Any, NoReturn

from flask import Request
from gunicorn.http.errors import ParseException
from marshmallow import Schema, ValidationError

from scorekeeper.api.fields import TooLong
from scorekeeper.rules.refusal import Fault, Path, Refusal
from scorekeeper.rules.words import printable, quoted

LARGEST_JSON = 1_048_576
DEEPEST_JSON = 32
LONGEST_NUMBER = 100
_PIECE = 65_536


def read_bytes(request: Request, limit: int) -> bytes:
    return b"".join(body_pieces(request, limit))


def body_pieces(request: Request, limit: int) -> Iterator[bytes]:
    """A chunked body has no stated length, so the bytes are counted too."""
    stated, size = request.content_length or 0, 0
    try:
        while max(stated, size) <= limit and (piece := request.stream.read(_PIECE)):
            size += len(piece)
            yield piece
    except (OSError, ParseException):
        raise Refusal("bad_request", "The body broke off, or its chunks are broken.") from None
    if max(stated, size) > limit:
        raise Refusal("too_large", f"This request's body can have at most {limit:,} bytes.")
    if size < stated:
        raise Refusal("bad_request", f"The body broke off after {size} of {stated} bytes.")


def parse_json(body: bytes) -> Any:
    """Whatever the Content-Type says: curl's default one is wrong. A BOM is tolerated."""
    if not body.strip():
        raise Refusal("invalid_json", "This request needs a JSON body, and has none.")
    try:
        value = _DECODER.decode(body.decode(json.detect_encoding(body)))
        _check_depth(value, DEEPEST_JSON)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        _not_json(f"{error.msg.removesuffix(' at').lower()} at {where}")
    except UnicodeDecodeError as error:
        _not_json(f"byte {error.start + 1} is not UTF-8")
    except RecursionError:
        _not_json(f"it is nested more than {DEEPEST_JSON} deep")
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
    found: dict[str, Any] = {}
    for name, value in pairs:
        if name in found:
            _not_json(f"{quoted(name)} is given twice in one object")
        found[name] = value
    return found


def _integer(digits: str) -> int:
    if len(digits) > LONGEST_NUMBER:
        _not_json(f"a number has more than {LONGEST_NUMBER} digits")
    return int(digits)


def _check_depth(value: Any, left: int) -> None:
    if isinstance(value, dict | list):
        if not left:
            raise RecursionError
        for inner in value.values() if isinstance(value, dict) else value:
            _check_depth(inner, left - 1)


_DECODER = json.JSONDecoder(
    object_pairs_hook=_object,
    parse_int=_integer,
    parse_constant=lambda name: _not_json(f"{name} is not a JSON number"),
)
