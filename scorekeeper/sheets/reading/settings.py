"""A score sheet's cells that hold more than a number: house rules, rulings, substitutions."""

from typing import Any, TypeVar

from msgspec import MsgspecError, json

from scorekeeper.common.refusal import suggestion
from scorekeeper.common.words import quoted
from scorekeeper.rules.house_rules import RULES
from scorekeeper.rules.settlement import STATUSES
from scorekeeper.sheets.reading.cells import as_number
from scorekeeper.sheets.reading.remarks import Column, invalid
from scorekeeper.sheets.reading.rows import Row
from scorekeeper.sheets.shield import unshielded

Item = TypeVar("Item")
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}


def read_rules(row: Row, column: Column | None) -> dict[str, Any]:
    """From "target=300; top_trumps=BJ LJ"."""
    rules: dict[str, Any] = {}
    for setting in filter(str.strip, row(column).split(";")):
        name, _, text = (part.strip() for part in setting.partition("="))
        if name not in RULES:
            cause = f'{quoted(name)} is not a house rule; write them like "target=300; floor=-200".'
            raise invalid(cause + suggestion(name, RULES), row.number, column)
        values = {"integer": as_number(text), "boolean": _TRUTHS.get(text.lower())}
        rules[name] = (values | {"choice": text, "cards": text.split()})[RULES[name].type]
        if rules[name] is None:
            raise invalid(f"{name} cannot be {quoted(text)}.", row.number, column)
    return rules


def read_status(row: Row, column: Column | None) -> str | None:
    """Only a status of ours counts."""
    status = row(column).casefold().replace(" ", "_")
    return status if status in STATUSES else None


def read_list(row: Row, column: Column | None, kind: type[list[Item]]) -> list[Item]:
    if not (text := row(column)):
        return []
    try:
        return json.decode(unshielded(text), type=kind)
    except (MsgspecError, RecursionError):
        cause = "This must be a list in JSON, as in an exported score sheet."
        raise invalid(cause, row.number, column) from None
