"""Writes out the rules, variants, presets and request shapes for the JavaScript scorer."""

import json
from dataclasses import fields as dataclass_fields
from typing import Any

import msgspec
from marshmallow import Schema, fields

from scorekeeper.api.schemas.game import GameChange, GameInput
from scorekeeper.api.schemas.hand import BidInput, HandInput, RulingInput, SubstituteInput
from scorekeeper.common import text
from scorekeeper.game.rulings import MAX_RULINGS
from scorekeeper.game.setup import MAX_STARTING_BAGS, SERIES_LENGTHS, YEARS
from scorekeeper.rules import house_rules
from scorekeeper.rules.compatibility import MINIMUM_TRICKS, restrictions
from scorekeeper.rules.endings import ENDINGS
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.rule_types import Rule
from scorekeeper.rules.rulings import OFFENCE_NAMES, RENEGE_COUNTS_AS, RULING_FIELDS
from scorekeeper.rules.variants import VARIANTS

PATH = "scorekeeper/web/static/client/scoring/declarations.generated.js"
_HEADER = """// Generated from the Python by `make generate`.

/** @import { Declaration, Preset, RuleName, Rules, Shape, Variant } from "./types.js" */
"""
_BODIES = (GameInput, GameChange, HandInput, BidInput, RulingInput, SubstituteInput)
_PLAIN_TYPES = {
    fields.Integer: "integer",
    fields.Boolean: "flag",
    fields.String: "text",
    fields.DateTime: "time",
}
_LIMITS = {
    "hands": house_rules.MAX_HANDS,
    "points": house_rules.MAX_POINTS,
    "total": house_rules.MAX_TOTAL,
    "tricks": house_rules.MAX_TRICKS,
    "removed": house_rules.MAX_REMOVED,
    "starting_bags": MAX_STARTING_BAGS,
    "rulings": MAX_RULINGS,
    "name": text.MAX_NAME_LENGTH,
    "note": text.MAX_NOTE_LENGTH,
    "code_points": text.CODE_POINTS_A_CHARACTER,
    "first_year": YEARS[0],
    "last_year": YEARS[1],
}


def module() -> str:
    """Return the text of the generated module."""
    rules = {name: _declaration(rule) for name, rule in house_rules.RULES.items()}
    presets = {name: {"label": p.label, "rules": p.rules} for name, p in PRESETS.items()}
    variants = {
        name: msgspec.to_builtins(variant) | {"restrictions": list(restrictions(variant))}
        for name, variant in VARIANTS.items()
    }
    shapes: dict[str, object] = {}
    for body in _BODIES:
        _add_shape(body(), shapes)
    return "\n".join(
        (
            _HEADER,
            _export("RULES", "Record<RuleName, Declaration>", rules),
            _export("DEFAULTS", "Rules", msgspec.to_builtins(house_rules.DEFAULTS)),
            _export("PRESETS", "Record<string, Preset>", presets),
            _export("VARIANTS", "Record<string, Variant>", variants),
            _export("MINIMUM_TRICKS", "RuleName[]", MINIMUM_TRICKS),
            _export("ENDINGS", "string[]", ENDINGS),
            _export("RULING_FIELDS", "Record<string, string[][]>", RULING_FIELDS),
            _export("RENEGE_COUNTS_AS", "Record<string, string>", RENEGE_COUNTS_AS),
            _export("OFFENCE_NAMES", "Record<string, string>", OFFENCE_NAMES),
            _export("SERIES_LENGTHS", "", SERIES_LENGTHS),
            _export("LIMITS", "", _LIMITS),
            _export("SHAPES", "Record<string, Shape>", shapes),
        )
    )


def _export(name: str, js_type: str, value: object) -> str:
    """Return a constant's declaration, with one entry of an object to a line."""
    literal = json.dumps(value)
    if isinstance(value, dict):
        entries = "".join(f"  {key}: {json.dumps(entry)},\n" for key, entry in value.items())
        literal = f"{{\n{entries}}}"
    comment = f"/** @type {{{js_type}}} */\n" if js_type else ""
    return f"{comment}export const {name} = {literal};\n"


def _declaration(rule: Rule) -> dict[str, object]:
    """Return what checking and summarising a rule need. Its label and meaning stay behind."""
    for_forms = {field.name for field in dataclass_fields(Rule)}
    own = {name: value for name, value in vars(rule).items() if name not in for_forms}
    return {"type": rule.type, **{name: value for name, value in own.items() if value != ""}}


def _add_shape(schema: Schema, shapes: dict[str, object]) -> str:
    """Add a request body and those nested in it to `shapes`, and return its name."""
    known = {field.data_key or name: field for name, field in schema.load_fields.items()}
    shape = {
        "fields": {name: _field_type(field, shapes) for name, field in known.items()},
        "required": [name for name, field in known.items() if field.required],
        "ignored": [name for name in getattr(schema, "ignored", ()) if name not in known],
    }
    shapes[type(schema).__name__] = {key: value for key, value in shape.items() if value}
    return type(schema).__name__


def _field_type(field: fields.Field[Any], shapes: dict[str, object]) -> object:
    if isinstance(field, fields.List):
        return [_field_type(field.inner, shapes), getattr(field, "most")]  # noqa: B009
    if isinstance(field, fields.Nested):
        return _add_shape(field.schema, shapes)
    return next(name for kind, name in _PLAIN_TYPES.items() if isinstance(field, kind))
