"""Names and notes: kept as typed, less the space around them."""

from unicodedata import category

from scorekeeper.common.refusal import Path, Refusal

MAX_NAME_LENGTH = 80
MAX_NOTE_LENGTH = 500
# A character is what a reader sees as one. The longest emoji take ten code points.
CODE_POINTS_A_CHARACTER = 12

_FORBIDDEN = {
    "Cc": "a control character",
    "Cs": "half of a surrogate pair",
    "Zl": "a line break",
    "Zp": "a line break",
}


def characters(text: str) -> list[str]:
    """Split text into what a reader sees as its characters."""
    import regex  # slow to load, and seldom needed

    return regex.findall(r"\X", text)


def read_name(text: str, at: Path) -> str:
    name = _read("A name", text, MAX_NAME_LENGTH, at)
    if all(category(c) in ("Cf", "Zs") for c in name):
        raise Refusal("invalid_text", "A name cannot be blank.", at)
    return name


def read_note(text: str, at: Path) -> str:
    return _read("A note", text, MAX_NOTE_LENGTH, at, allowed="\t\r\n")


def _read(what: str, text: str, longest: int, at: Path, allowed: str = "") -> str:
    text = text.strip()
    if len(text) > longest and (
        len(text) > longest * CODE_POINTS_A_CHARACTER or len(characters(text)) > longest
    ):
        raise Refusal("invalid_text", f"{what} can have at most {longest} characters.", at)
    for character in () if text.isprintable() else text:
        fault = _FORBIDDEN.get(category(character))
        if fault and character not in allowed:
            detail = f"{what} cannot contain {fault} (U+{ord(character):04X})."
            raise Refusal("invalid_text", detail, at)
    return text
