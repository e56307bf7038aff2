"""Finds how a text file is encoded, and turns it into UTF-8."""

import codecs
import re
from contextlib import suppress
from encodings import normalize_encoding

from scorekeeper.common.refusal import Refusal
from scorekeeper.common.words import quoted
from scorekeeper.sheets.reading.errors import Warnings, ambiguous, unreadable
from scorekeeper.spooling import Data, in_pieces, spool

UTF_8, WESTERN = "utf-8", "windows-1252"
# Named one by one, since Python also has codecs that are no character set, such as punycode.
ENCODINGS = (
    *(UTF_8, "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be", "mac-roman", "cp437", "cp850"),
    *(f"windows-{page}" for page in range(1250, 1259)),
    *(f"iso-8859-{part}" for part in (1, 2, 5, 7, 9, 15)),
    *("koi8-r", "shift-jis", "cp932", "euc-jp", "gbk", "gb18030", "big5", "euc-kr", "cp949"),
)
_USUAL = (WESTERN, "mac-roman", "windows-1250", "windows-1251", "shift-jis", "gbk")
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, UTF_8),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_UTF_8_LETTER = re.compile(rb"(?<![\x80-\xff])(?:[\xc3-\xc5][\x80-\xbf]|\xe2\x80.)(?![\x80-\xff])")
# Western names do not look like this; another alphabet read as Western does.
_GARBLED = re.compile(
    r"[^\x00-\x7f\xa0]{4}|[a-z][À-ÖØ-ÞŠŒŽŸ]|[\u201a\u0192†‡\u02c6‰\u2039\u02dc\u203a¤¦¨¯\xb8]"
    r"|[A-Za-z][¡-¬°-³µ¶¹»-¿™•—\u2013][a-z]|[ŠŒŽŸ](?![a-z])|[A-Za-z][“\u2018][A-Za-z]"
)


def as_utf_8(data: Data, asked: str | None, warnings: Warnings) -> tuple[Data, str]:
    """Return the text as UTF-8, and the name of the encoding that it came in."""
    marked = next((name for mark, name in _MARKS if data[:4].startswith(mark)), None)
    name = _known(asked) if asked else None
    name = marked or name or _wide(data[:400])
    if name is None and b"\0" in data[:4096]:
        raise unreadable("This is neither a CSV file nor a workbook: it has a zero byte in it.")
    try:
        return _recoded(data, name or UTF_8), name or UTF_8
    except UnicodeError:
        if name:
            cause = f"The file is not valid {name} text."
            raise unreadable(cause, parameter=None if marked else "encoding") from None
    return _western(data, warnings), WESTERN


def _known(asked: str) -> str:
    with suppress(LookupError, ValueError):
        wanted = codecs.lookup(normalize_encoding(asked)).name.removesuffix("-sig")
        wanted = {"utf-16": "utf-16-le", "utf-32": "utf-32-le"}.get(wanted, wanted)
        for name in ENCODINGS:
            if codecs.lookup(name).name == wanted:
                return name
    detail = f"The encoding must be one of {', '.join(ENCODINGS)}; not {quoted(asked)}."
    raise Refusal("out_of_range", detail, ("encoding",))


def _wide(start: bytes) -> str | None:
    """Recognise UTF-16 without its mark, where every other byte of a plain letter is zero."""
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 4 > min(even, odd) * 4:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _recoded(data: Data, name: str) -> Data:
    texts = codecs.iterdecode(in_pieces(data), name)
    if name != UTF_8:
        return spool(text.encode() for text in texts)
    for _ in texts:
        pass
    return data


def _western(data: Data, warnings: Warnings) -> Data:
    unclear = "The file is not UTF-8, and its letters do not look Western European"
    try:
        text = _recoded(data, WESTERN)
    except UnicodeError:
        raise ambiguous(f"{unclear}.", "encoding", _USUAL[1:]) from None
    first = next(piece for piece in in_pieces(data, overlap=20) if not piece.isascii())
    sample = b"\n".join(re.findall(rb"[\w ]{0,12}[\x80-\xff][\w \x80-\xff]{0,20}", first))
    if _UTF_8_LETTER.search(sample):
        cause = "Part of the file is UTF-8 and part is not. Save it again as CSV UTF-8."
        raise unreadable(cause, parameter="encoding")
    words = sample.decode(WESTERN).splitlines()
    if garbled := next((word for word in words if _GARBLED.search(word)), None):
        raise ambiguous(f"{unclear}: {quoted(garbled)}.", "encoding", _USUAL)
    warning = f"The file is not UTF-8, so it was read as {WESTERN}: check {quoted(words[0])}."
    warnings.add("encoding_guessed", warning, parameter="encoding")
    return text
