"""SVG elements, and the colours of a chart. Text is only ever set as text, so it is escaped."""

import re
from xml.etree.ElementTree import Element, SubElement

import regex

# Each as (light, dark). The lines' colours stay apart for colour-blind readers.
COLOURS = {
    "paper": ("#ffffff", "#171b21"),
    "ink": ("#1c2128", "#eef1f5"),
    "faint": ("#59636e", "#a3adb9"),
    "grid": ("#e3e7ec", "#2d343d"),
    "line0": ("#0b62c4", "#6cb4ff"),
    "line1": ("#c2500a", "#ffa45c"),
    "line2": ("#0a7d5f", "#4fd1a5"),
    "line3": ("#9a3fa8", "#e39bf0"),
}
# Light is in the attributes, for programs that ignore style sheets.
DARK_STYLE = "@media (prefers-color-scheme:dark){%s}" % "".join(  # noqa: UP031
    f".fill-{name}{{fill:{dark}}}.stroke-{name}{{stroke:{dark}}}"
    for name, (_, dark) in COLOURS.items()
)
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_CHARACTER = regex.compile(r"\X")


def add(
    parent: Element, tag: str, text: str = "", fill: str = "", stroke: str = "", **fixed: object
) -> Element:
    """`fill` and `stroke` are keys of COLOURS."""
    attributes = {name.replace("_", "-"): str(value) for name, value in fixed.items()}
    paints = {paint: colour for paint, colour in (("fill", fill), ("stroke", stroke)) if colour}
    if paints:
        attributes["class"] = " ".join(f"{paint}-{colour}" for paint, colour in paints.items())
        attributes |= {"fill": "none"} | {p: COLOURS[colour][0] for p, colour in paints.items()}
    element = SubElement(parent, tag, attributes)
    element.text = _NOT_XML.sub("\ufffd", text)
    return element


def fitted(text: str, ems: float) -> str:
    """Cut to fit a width. No font is known, so the widths of letters are generous guesses."""
    characters = _CHARACTER.findall(text)
    if width(text) <= ems:
        return text
    while width("".join(characters)) > ems - 1:
        characters.pop()
    return "".join(characters).rstrip() + "…"


def width(text: str) -> float:
    return sum(_width(character[0]) for character in _CHARACTER.findall(text))


def _width(letter: str) -> float:
    if letter >= "\u1100":
        return 1.25
    if letter in "MWmw@%":
        return 1.0
    if letter in " ijlftr.,:;'!I":
        return 0.4
    return 0.78 if letter.isupper() or letter == "&" else 0.64
