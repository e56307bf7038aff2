"""Keeps text as text in a spreadsheet, with an apostrophe that reading takes off again."""

import re

# Fullwidth signs start a formula too, in East Asian editions of Excel.
_FORMULA = r"""[\t\r]|["\s]*[=+\-@\uff1d\uff0b\uff0d\uff20]"""
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# What would turn into a number, a date or a truth value: 007, 1/2, 1E5, May 5, TRUE.
_VALUE = rf"(?=.*\d)(?:[\d\s.,:/%$€£()+\-]|(?<=\d)e|[ap]m\b|{_MONTH}\b)++\Z|(?:true|false)\Z|#[a-z]"
_START = re.compile(rf"'*+(?:{_FORMULA}|{_VALUE})", re.IGNORECASE)
# Opened with another separator than it was written with, a cell splits at these.
_INSIDE = re.compile(r"""([,;\t\r\n])('*"*[=+\-@])""")
_ESCAPED_INSIDE = re.compile(r"""([,;\t\r\n])'('*"*[=+\-@])""")


def escape_cell(text: str) -> str:
    """Put an apostrophe before what a spreadsheet would take for a formula or a value."""
    text = _INSIDE.sub(r"\1'\2", text)
    return f"'{text}" if _START.match(text) else text


def unescape_cell(text: str) -> str:
    """Take off exactly the apostrophes that `escape_cell` puts in."""
    if "'" not in text:
        return text
    start = 1 if text.startswith("'") and _START.match(text) else 0
    return _ESCAPED_INSIDE.sub(r"\1\2", text[start:])
