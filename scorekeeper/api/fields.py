"""Strict marshmallow fields. Each message reads on from the name of the field."""

from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, datetime, tzinfo
from itertools import islice
from typing import Any, ClassVar, TypeVar

from marshmallow import EXCLUDE, Schema, ValidationError, fields, missing
from marshmallow.error_store import ErrorStore

from scorekeeper.common.pacing import paced
from scorekeeper.common.refusal import suggestion
from scorekeeper.common.words import series

F = TypeVar("F", bound=fields.Field[Any])
MAX_LIST_LENGTH = 64
MAX_UNKNOWN = 10
_MESSAGES = {"required": "is needed.", "null": "cannot be null. Leave it out instead."}


class TooLong(str):
    """The message of a list that is past its limit, which is no fault of shape."""


class Answer(Schema):
    """Describes a response, to which later releases may add fields."""

    class Meta:
        unknown = EXCLUDE


class Body(Schema):
    """Checks a request, and builds `makes` from its fields (a dict by default)."""

    makes: ClassVar[Callable[..., Any]] = dict
    # The read-only fields of the matching answer.
    ignored: ClassVar[Iterable[str]] = ()

    class Meta:
        unknown = EXCLUDE  # `load` refuses them itself, with a suggestion

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._keyed = {
            field.data_key or name: (name, field) for name, field in self.load_fields.items()
        }
        self._names = set(self._keyed)
        self._known = {*self._names, *self.ignored}
        # The fields whose absence means something.
        self._always_read = {
            key
            for key, (_, field) in self._keyed.items()
            if field.required or field.load_default is not missing
        }

    def hint(self, unknown: str) -> str:
        return suggestion(unknown, self._names)

    def load(self, data: Any, **options: Any) -> Any:
        if not isinstance(data, dict):
            raise ValidationError("must be a JSON object.")
        faults = {} if self._known.issuperset(data) else self._unknown_fields(data)
        try:
            values = super().load(data)
        except ValidationError as error:
            error.__traceback__ = None  # a cycle, which would keep the body until a collection
            raise ValidationError(faults | error.messages_dict) from None
        if faults:
            raise ValidationError(faults)
        return type(self).makes(**values)

    def _unknown_fields(self, data: dict[str, Any]) -> dict[Any, list[str]]:
        unknown = islice((name for name in data if name not in self._known), MAX_UNKNOWN)
        # Keyed by paths, so that no name can pass for marshmallow's own "_schema".
        return {(name,): [f"is not a known field.{self.hint(name)}"] for name in unknown}

    def _deserialize(self, data: Any, *, error_store: ErrorStore, **_: Any) -> dict[str, Any]:
        """Have each field check its value. marshmallow would also visit the many left out."""
        values = {}
        for key, (name, field) in self._keyed.items():
            if key in data or key in self._always_read:
                try:
                    values[name] = field.deserialize(data.get(key, missing), key, data)
                except ValidationError as error:
                    error_store.store_error(error.messages, key)  # type: ignore[no-untyped-call]
        return values


class Query(Schema):
    """Checks a query string. Unknown parameters are ignored: proxies and links add their own."""

    class Meta:
        unknown = EXCLUDE


class _Integer(fields.Integer):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> int:
        # JSON Schema counts 3.0 as an integer, and some clients have only floats.
        if type(value) is int or (type(value) is float and value.is_integer()):
            return int(value)
        raise ValidationError("must be a whole number.")

    def _validate(self, value: Any) -> None:
        if self.validators:  # marshmallow would build an empty check for each number
            super()._validate(value)


def read_digits(text: str) -> int | None:
    """Read a number of up to nine digits, which any integer column holds, or return None."""
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else None


class _Digits(fields.Integer):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> int:
        if (found := read_digits(value)) is None:
            raise ValidationError("must be a whole number from 0 to 999999999.")
        return found


class _Flag(fields.Boolean):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> bool:
        if not isinstance(value, bool):
            raise ValidationError("must be true or false.")
        return value


class _Moment(fields.DateTime):
    zone: tzinfo | None = UTC  # of a time that has no offset

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> datetime:
        try:
            moment = datetime.fromisoformat(value.upper())
        except (AttributeError, ValueError):
            raise ValidationError("must be a time such as 2026-03-01T19:30:00Z.") from None
        return moment if moment.tzinfo else moment.replace(tzinfo=self.zone)


class _List(fields.List[Any]):
    most = MAX_LIST_LENGTH

    def _deserialize(self, value: Any, *args: Any, **options: Any) -> list[Any]:
        if not isinstance(value, list):
            raise ValidationError("must be a list.")
        if len(value) > self.most:
            raise ValidationError([TooLong(f"can have at most {self.most} entries.")])
        # A megabyte of entries takes seconds to check.
        entries = paced(value) if len(value) > MAX_LIST_LENGTH else value
        return super()._deserialize(entries, *args, **options)


def _field(make: Callable[..., F], doc: str, options: Mapping[str, Any], invalid: str = "") -> F:
    """Build a field with its description.

    `example`, `format`, `minimum` and `maximum` only describe; the other options are marshmallow's.
    """
    rest = dict(options)
    described = ("format", "minimum", "maximum")
    metadata: dict[str, Any] = {key: rest.pop(key) for key in described if key in rest}
    if doc:
        metadata["description"] = doc
    if "example" in rest:
        metadata["examples"] = [rest.pop("example")]
    return make(metadata=metadata, error_messages={**_MESSAGES, "invalid": invalid}, **rest)


def integer(doc: str = "", **options: Any) -> fields.Integer:
    return _field(_Integer, doc, options)


def number(doc: str = "", **options: Any) -> fields.Float:
    return _field(fields.Float, doc, options, "must be a number.")


def text(doc: str = "", **options: Any) -> fields.String:
    return _field(fields.String, doc, options, "must be text, in quotes.")


def word(doc: str, choices: Iterable[str], **options: Any) -> fields.String:
    """Declare text with a list of choices. It is no enum, so that clients survive a new word."""
    return text(f"{doc} One of {series((f'`{c}`' for c in choices), 'or')}.".strip(), **options)


def flag(doc: str = "", **options: Any) -> fields.Boolean:
    return _field(_Flag, doc, options)


def moment(doc: str = "", **options: Any) -> fields.DateTime:
    return _field(_Moment, doc, options)


def local_moment(doc: str = "", **options: Any) -> fields.DateTime:
    """Declare a time that is left without an offset if it has none, for whoever knows its zone."""
    field = _field(_Moment, doc, options)
    field.zone = None
    return field


def anything(doc: str = "", **options: Any) -> fields.Dict:
    """Declare an object whose fields are checked elsewhere."""
    return _field(fields.Dict, doc, options, "must be a JSON object.")


def one(schema: type[Schema], doc: str = "", **options: Any) -> fields.Nested:
    return _field(lambda **given: fields.Nested(schema, **given), doc, options)


def many(
    entry: type[Schema] | fields.Field[Any],
    doc: str = "",
    most: int = MAX_LIST_LENGTH,
    **options: Any,
) -> fields.List[Any]:
    inner = entry if isinstance(entry, fields.Field) else one(entry)
    field = _field(lambda **given: _List(inner, **given), doc, options)
    field.most = most
    return field


def query_integer(doc: str, **options: Any) -> fields.Integer:
    return _field(_Digits, doc, options)


def query_flag(doc: str, **options: Any) -> fields.Boolean:
    return _field(fields.Boolean, doc, options, "must be true or false.")
