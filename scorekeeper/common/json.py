"""JSON objects, as views build them."""

from typing import Any

Json = dict[str, Any]


def without_none(**fields: object) -> Json:
    """Build a JSON object, leaving out each value that is None."""
    return {name: value for name, value in fields.items() if value is not None}
