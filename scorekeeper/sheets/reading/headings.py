"""What one column's heading means: a field, and whose it is."""

import re
from unicodedata import normalize

from msgspec import Struct

from scorekeeper.sheets.reading.remarks import Column
from scorekeeper.sheets.shield import unshielded

LONGEST_HEADING = 2200  # a side named after two players with the longest names


def _meanings(**spellings: str) -> dict[str, str]:
    return {word: meaning for meaning, words in spellings.items() for word in words.split("|")}


_WHOLE = _meanings(
    date="date|played at|played on|date played|game date|match date|date game|date match|date time"
    "|datetime|datum|fecha|day|played|when|timestamp",
    time="time|start time",
    game="game|game id|match|match id|id",
    hand="hand|deal",
    round="round|rd",
    dealer="dealer|dealt by",
    variant="variant",
    preset="preset",
    rules="rules|house rules",
    rulings="rulings",
    substitutions="substitutions",
    status="status",
    outcome="w l|win loss|won lost|win lose|outcome",
    forfeit="forfeit|forfeited|walkover",
    first_name="first name|firstname|first|given name|forename",
    last_name="last name|lastname|last|surname|family name",
    standing="rank|wins|losses|position|pos",
    explanation="explanation",
    note="note|notes|comment|comments|remarks",
)
_FIGURES = _meanings(
    bid="bid|bids|call|called|contract",
    tricks="tricks|trick|books|book|took|taken|won|made|got|actual",
    bags="bags|sandbags|overtricks",
    total="total|totals|running|cumulative",
    score="score|scores|result",
    points="points|pts",
)
_NOUNS = _meanings(
    team="team|teams|t|side|pair|partnership",
    player="player|players|p|seat|member|members|person|captain",
    partner="partner|teammate",
    name="name|names",
)
# Each pair in the order of its sides.
SIDE_WORDS = _meanings(
    home="home|host",
    away="away|visitor|visitors|visiting|guest|guests",
    us="us|we|our|my|your",
    them="them|they|their",
    ns="ns",
    ew="ew",
    winner="winner|winners|winning",
    loser="loser|losers|losing",
    opponent="opponent|opponents|opposing|opp|against|vs",
)
COMPASS = {"north": 1, "east": 2, "south": 3, "west": 4}
_NUMBERS = {
    word: number
    for number, words in enumerate(("1 a one", "2 b two", "3 c three", "4 d four"), 1)
    for word in words.split()
}
_FILLERS = {"final", "full", "for", "of", "the", "no", "num", "number", "utc", "s"}
_OURS = re.compile(r"(.+) \((seat|side) ([1-4])\) (bid|tricks|points|total|bags)", re.I | re.S)
_WORD = re.compile(r"[A-Z]?[a-z]+(?![^\W\d_A-Z])|[^\W\d_]+|\d+")
_NAME_PART = re.compile(r"(.{1,40}?)[ _](first|last)[ _]?name", re.I)
_HINT = re.compile(r"\s*[(\[](?:[dmy/.\- ]{5,10}|[h:ms]{4,8}|optional|required)[)\]]", re.I)
_PAIRED_POINTS = re.compile(
    r"\b(?:(n)(?:orth)?\W{1,3}s(?:outh)?|e(?:ast)?\W{1,3}w(?:est)?)\b", re.I
)


class Heading(Struct, frozen=True):
    column: Column
    field: str = ""  # empty: not understood. "bare": only a side, as in "Home"
    side: str = ""  # a key of SIDE_WORDS, or a number from "1"
    slot: int = 0  # a player's number from 1, within the side if there is one
    who: str = ""  # the heading less its figure: "Ada" in "Ada's bid"
    named: bool = False  # `who` is somebody's name, rather than words of ours

    @property
    def owner(self) -> tuple[str, int, str]:
        marked = self.side or self.slot
        return self.side, self.slot, self.who.casefold() if self.named and not marked else ""


def read_heading(column: Column) -> Heading:
    text = unshielded(column.heading)
    if len(text) > LONGEST_HEADING:
        return Heading(column)
    if ours := _OURS.fullmatch(text):
        who, level, number, figure = ours.groups()
        side, slot = ("", int(number)) if level.lower() == "seat" else (number, 0)
        return Heading(column, figure.lower(), side, slot, who, named=True)
    text = _HINT.sub("", normalize("NFKC", text))
    if whole := _WHOLE.get(" ".join(_words(text))):
        return Heading(column, whole)
    if part := _NAME_PART.fullmatch(text):
        return Heading(column, _WHOLE[f"{part[2].lower()} name"], who=part[1])
    figure, who = _without_figure(text)
    marks = _marks(_words(who), bool(figure))
    if marks is None:
        return Heading(column, figure, who=who, named=True) if figure else Heading(column)
    noun, side, slot = marks
    return Heading(column, figure or noun, side, slot, who)


def _words(text: str) -> list[str]:
    text = _PAIRED_POINTS.sub(lambda pair: "ns" if pair[1] else "ew", text)
    return [word for word in map(str.casefold, _WORD.findall(text)) if word not in _FILLERS]


def _without_figure(text: str) -> tuple[str, str]:
    """Takes words such as "tricks won" off the end or, failing that, off the start."""
    words = list(_WORD.finditer(text))
    for run in (words[::-1], words):
        taken: list[re.Match[str]] = []
        for word in run:
            if word[0].casefold() not in _FIGURES or len(taken) == 2:
                break
            taken.append(word)
        if taken:
            taken = taken if _agree(*(word[0] for word in taken)) else taken[:1]
            start, end = min(w.start() for w in taken), max(w.end() for w in taken)
            found = {_FIGURES[word[0].casefold()] for word in taken}
            figure = next(figure for figure in _FIGURES.values() if figure in found)
            rest = (text[:start] + text[end:]).strip(" \t\r\n_-:()[]*")
            return figure, re.sub(r"['\u2019][sS]?$", "", rest)
    return "", text


def _agree(*words: str) -> bool:
    """ "Books bid" and "total score" are one figure; "Won bid" is somebody's bid."""
    return words[-1].casefold() not in ("won", "got", "made", "call", "book") or all(
        _FIGURES[word.casefold()] == "tricks" for word in words
    )


def _marks(words: list[str], has_figure: bool) -> tuple[str, str, int] | None:
    """The noun, side and slot; or None if some word is not ours."""
    noun, side, slot = "", "", 0
    for word in words:
        if word in _NOUNS:
            noun = noun if word.startswith("name") and noun else _NOUNS[word]
        elif word in SIDE_WORDS and not side:
            side = SIDE_WORDS[word]
        elif word in COMPASS and not slot:
            noun, slot = "player", COMPASS[word]
        elif word not in _NUMBERS or slot or not (noun or side or has_figure):
            return None
        elif side or noun in ("player", "partner", "name"):
            slot = _NUMBERS[word]
        elif noun:
            side = str(_NUMBERS[word])
        else:
            slot = _NUMBERS[word]
    if not has_figure and (not words or words in (["t"], ["p"])):
        return None
    return ("bare" if side and noun in ("", "name") else noun), side, slot
