"""The published scoring vectors, and how an answer is compared with one."""

import json
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"
VECTORS = json.loads((DOCS / "vectors" / "scoring-v1.json").read_text(encoding="utf-8"))


def each(kind):
    return pytest.mark.parametrize("vector", VECTORS[kind], ids=lambda vector: vector["name"])


def trimmed(answer, expected):
    """The answer without the fields that the vector does not mention."""
    if isinstance(answer, dict) and isinstance(expected, dict):
        return {name: trimmed(answer[name], expected[name]) for name in expected if name in answer}
    if isinstance(answer, list) and isinstance(expected, list) and len(answer) == len(expected):
        return [trimmed(*pair) for pair in zip(answer, expected, strict=True)]
    return answer
