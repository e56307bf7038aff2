"""Small pieces of English for ledger lines and refusals."""

from collections.abc import Iterable

MAX_QUOTE_LENGTH = 40


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def series(items: Iterable[object], joiner: str = "and") -> str:
    *rest, last = map(str, items)
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def printable(value: object) -> str:
    """Make what someone sent short and safe enough to repeat back to them."""
    text = str(value)
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:MAX_QUOTE_LENGTH])
    return shown + "..." if len(text) > MAX_QUOTE_LENGTH else shown


def quoted(value: object) -> str:
    return f'"{printable(value)}"'
