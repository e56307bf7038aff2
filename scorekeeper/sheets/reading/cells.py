"""Numbers, bids and names, as people type them."""

import re
from functools import lru_cache
from unicodedata import normalize

from scorekeeper.common.refusal import Refusal
from scorekeeper.common.text import read_name
from scorekeeper.common.words import quoted
from scorekeeper.rules.hand import BLIND, BLIND_NIL, NIL, PLAIN
from scorekeeper.rules.house_rules import MAX_TOTAL
from scorekeeper.sheets.reading.remarks import Column, invalid
from scorekeeper.sheets.reading.rows import Row
from scorekeeper.sheets.shield import unshielded

_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-"))
_SIGNED = re.compile(r"\((?P<owed>.+)\)|- ?(?P<minus>.+)|(?P<trailing>.+)-|\+?(?P<plus>.+)")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:[,. '\u2019]\d{3})+")
_DECIMAL = re.compile(r"\d+(?:[.,]\d*)?(?:e[-+]?\d{1,2})?", re.IGNORECASE)
# Three zeros after a point are a thousand to some and decimals to others.
_EITHER = re.compile(r"\d{1,3}\.000|\d{2,3},000")
_RESULT = re.compile(r"(-?\d{1,7}) ?(?:-|:|to|/) ?(-?\d{1,7})")
_NO_TRICKS = {
    "zero": PLAIN,
    **dict.fromkeys(("n", "nil", "nill", "null", "nello"), NIL),
    **dict.fromkeys(("bn", "bnil", "blindnil", "blindnill", "nilblind", "b0", "blind0"), BLIND_NIL),
}
_BLIND = re.compile(r"b(?:lind)?(\d{1,2})|(\d{1,2})b(?:lind)?")
_PAIR = re.compile(r"[&+/]|\sand\s", re.IGNORECASE)
_DITTO = ('"', '""', "''", "\u201d", "\u201c", "\u3003", "ditto")
_SHEET_ERROR = re.compile(r"#(?:N/A|REF!|VALUE!|NAME\?|DIV/0!|NUM!|NULL!|SPILL!)")


def plain(text: str) -> str:
    """With ordinary digits, spaces and dashes."""
    text = unshielded(text)
    return text if text.isascii() else normalize("NFKC", text).translate(_DASHES)


def as_number(text: str) -> int | None:
    if len(text) > 30:
        return None
    if text.isdecimal():
        return int(text)
    signed = _SIGNED.fullmatch(plain(text))
    if not signed or _EITHER.fullmatch(digits := signed[signed.lastgroup or 0]):
        return None
    sign = 1 if signed.lastgroup == "plus" else -1
    if _GROUPED.fullmatch(digits):
        return sign * int(re.sub(r"\D", "", digits))
    if _DECIMAL.fullmatch(digits) and (value := float(digits.replace(",", "."))).is_integer():
        return sign * int(value)
    return None


def read_number(row: Row, column: Column | None, what: str) -> int | None:
    """None for an empty cell."""
    if not (text := row(column)):
        return None
    number = as_number(text)
    if number is None:
        cause = f"{what} must be a whole number, not {quoted(text)}."
        if _EITHER.search(text):
            cause = f"{quoted(text)} could have thousands or decimals. Write it in digits alone."
        raise invalid(cause, row.number, column)
    if abs(number) > MAX_TOTAL:
        cause = f"{what} must be from {-MAX_TOTAL} to {MAX_TOTAL}, not {quoted(text)}."
        raise invalid(cause, row.number, column)
    return number


def as_result(text: str) -> tuple[int, int] | None:
    """Two scores in one cell: 520-340, or 520 - -40."""
    found = _RESULT.fullmatch(plain(text))
    return (int(found[1]), int(found[2])) if found else None


def read_bid(row: Row, column: Column | None) -> tuple[str | None, int | None]:
    """The kind, where the cell says one, and the number."""
    text = row(column)
    word = re.sub(r"(?<=\w)[\s_.\-]+(?=\D)|(?<=[a-z])[\s_.\-]+", "", plain(text).casefold())
    if word in _NO_TRICKS:
        return _NO_TRICKS[word], 0
    if blind := _BLIND.fullmatch(word):
        return BLIND, int(blind[1] or blind[2])
    if word in ("", "-"):
        return None, None
    if (number := as_number(text)) is None:
        cause = f'A bid must be a number, "nil", "blind nil" or like "blind 6", not {quoted(text)}.'
        raise invalid(cause, row.number, column)
    return None, number


def read_cell_name(row: Row, column: Column | None) -> str:
    """Empty for an empty cell."""
    try:
        return tidy_name(text) if (text := row(column)) else ""
    except Refusal as refusal:
        raise invalid(refusal.detail, row.number, column) from None


@lru_cache(maxsize=1024)
def tidy_name(text: str) -> str:
    if _SHEET_ERROR.fullmatch(text):
        raise Refusal("invalid_text", f"{text} is a spreadsheet's error, not a name.")
    if text.casefold() in _DITTO:
        raise Refusal("invalid_text", "Write the name out, in place of a ditto mark.")
    if "\ufffd" in text:
        detail = f"{quoted(text)} lost a letter when it was saved. Mend it, and save as CSV UTF-8."
        raise Refusal("invalid_text", detail)
    return read_name(normalize("NFC", re.sub(r"[ \t\r\n\xa0]+", " ", unshielded(text))), ())


def partners_in(name: str) -> tuple[str, ...]:
    """The two people of "Ada & Cy"; or else the one name."""
    parts = tuple(part.strip() for part in _PAIR.split(name))
    return parts if len(parts) == 2 and all(parts) else (name,)
