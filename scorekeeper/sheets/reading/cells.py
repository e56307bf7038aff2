"""Numbers, results, bids and names, as people type them."""

import re
from functools import lru_cache
from unicodedata import combining, normalize

from scorekeeper.common.refusal import Refusal
from scorekeeper.common.text import read_name
from scorekeeper.common.words import quoted
from scorekeeper.rules.hand import BLIND, BLIND_NIL, NIL, PLAIN
from scorekeeper.rules.house_rules import MAX_TOTAL
from scorekeeper.rules.variants import MAX_SEATS, MAX_SIDE_SIZE
from scorekeeper.sheets.escaping import escape_cell, unescape_cell
from scorekeeper.sheets.reading.errors import Column, invalid
from scorekeeper.sheets.reading.rows import NO_VALUE, Row

WON, LOST, FORFEITED = "won", "lost", "forfeited"
BOARD = "board"  # a bid of the least that the rules allow
WINNING_VERBS = frozenset(("beat", "beats", "def", "def.", "defeated"))  # between two sides
_OUTCOMES = {
    **dict.fromkeys(("w", "win", "won", "winner", "victory", "g", "v", "gano", "ganado"), WON),
    **dict.fromkeys(("victoria", "vitoria", "victoire", "gagne", "sieg", "gewonnen"), WON),
    **dict.fromkeys(("l", "loss", "lost", "lose", "loser", "defeat", "p", "d", "perdio"), LOST),
    **dict.fromkeys(("perdido", "derrota", "defaite", "perdu", "niederlage", "verloren"), LOST),
    **dict.fromkeys(WINNING_VERBS, WON),
    **dict.fromkeys(("wewon", "iwon", "theylost"), WON),
    **dict.fromkeys(("lostto", "losesto", "welost", "ilost", "theywon"), LOST),
    **dict.fromkeys(("forfeit", "forfeited", "ff", "f", "noshow", "default"), FORFEITED),
}
_SIDE_NUMBERS = {
    mark: number
    for number, marks in enumerate(("1 a us home w won win", "2 b them away l lost loss", "3 c"), 1)
    for mark in marks.split()
}
YES = frozenset(("yes", "y", "true", "x", "1", "*", "✓", "✔", "✔\ufe0f", "☑", "✅", "🏆"))
NO = frozenset(("", "no", "n", "false", "0", "-", "none", "✗", "☐"))
# In place of a score: the game is still to be played, or this player sat it out.
_NO_SCORE = frozenset(("", "-", "--", "tbd", "tba", "ppd", "x", "xx", "xxx", "n/a", "na", "out"))
_NO_SCORE |= {"satout", "sitout", "sit", "dnp", "absent", "bye", "\u00d7", "*", ".", "null"}
_NO_SCORE |= {"---", "----", "xxxx", "/", "\\"}

_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-"))
_SIGNED = re.compile(r"\((?P<owed>.+)\)|- ?(?P<minus>.+)|(?P<trailing>.+)-|\+?(?P<plus>.+)")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:[,. '\u2019]\d{3})+")
_DECIMAL = re.compile(r"\d+(?:[.,]\d*)?(?:e[-+]?\d{1,2})?", re.IGNORECASE)
# Three zeros after a point are a thousand to some and decimals to others.
_EITHER = re.compile(r"\d{1,3}\.000|\d{2,3},000")
_RESULT = re.compile(
    r"(?:(?P<before>[^\W\d_]+)[ ,:(]*)?\(?(?P<ours>-?\d{1,7})\)?"
    r" ?(?:[-:/x]|to|a|vs?\.?|(?<=\d\d),(?=[ \-]|[1-9]\d)|, |(?<=\d\d) (?=-?\d\d)) ?"
    r"\(?(?P<theirs>-?\d{1,7})\)?(?:[ ,(]*(?P<after>[^\W\d_]+)\)?)?"
)
_NO_TRICKS = {
    "zero": PLAIN,
    **dict.fromkeys(("n", "nil", "nill", "null", "nello", "nulo", "nul"), NIL),
    **dict.fromkeys(("bn", "bnil", "blindnil", "blindnill", "nilblind", "b0", "blind0"), BLIND_NIL),
}
_BLIND = re.compile(r"b(?:lind)?(\d{1,2})|(\d{1,2})b(?:lind)?")
_PLAY = re.compile(r"([\w .]{1,12}?) ?(?:[/\\|]|(?<=\w)-|\(| of ) ?([\w .]{0,12})\)?")
_SAID = re.compile(r"^(?:bid )?(.+?),? (?:made|took|got|won) ", re.IGNORECASE)  # "bid 6 made 7"
_AND = re.compile(r"[&+/]|\sand\s", re.IGNORECASE)
_LISTED = re.compile(r"""(.+;.+);|\[['"](.+)['"]\]""")  # as forms and programs write a list
_WITH = re.compile(r" w/ ?", re.IGNORECASE)
_ANY_AND = re.compile(r"[&+/,;\n、]|\s(?:and|y|et|und|e|en|и|-)\s", re.IGNORECASE)
_BEAT = r"def\.?|d\.|beat|beats|defeated|(?:won|wins) (?:against|over|vs?\.?)|over"
_LOST_TO = r"(?:lost|loses?) (?:to|against|vs?\.?)|fell to|(?:was |were )?(?:beaten|defeated) by"
_VERSUS = re.compile(
    rf"\s(?:(?P<{LOST}>{_LOST_TO})|(?P<{WON}>{_BEAT})|@|at|vs?\.?|versus|contra|gegen|x|-)\s",
    re.IGNORECASE,
)
_TOLD_GAME = re.compile(
    rf"(\S.*?) (?:({_LOST_TO})|{_BEAT}) (\S.*?)[,:]? \(?(-?\d{{1,4}}) ?(?:-|to) ?(-?\d{{1,4}})\)?",
    re.IGNORECASE,
)
_NAME_AND_SCORE = re.compile(r"(.*[^\W\d_].*?)(?: - |[ :=]+)\(?(-?\d{1,4})\)?")
# A score with a word for its outcome, a footnote's mark or its bags.
_MARKED_SCORE = re.compile(
    r"(?:([WL]) )?(-?\d{2,4}|(?<= )-?\d)(?: ?(?:\(?([WL])\)?|[*✓]|pts?|\(\d(?: bags?)?\)))?"
)
_MARKED_NAME = re.compile(r"(.+?) ?(?:[(\[](\w{1,7})[)\]]|[*✓✔✅🏆]\ufe0f?)|[*✓✔✅🏆] ?(.+)")
_WHOLE_GAME = re.compile(
    r"(\S.*?):? (-?\d{2,4}|-?\d(?=[,;]))"
    rf"(?:[,;]| -| vs?\.?| (?:{_LOST_TO}|{_BEAT})|) ([^\W\d].*?):? (-?\d{{1,4}})"
)
_SCORES_BETWEEN = re.compile(r"([^\W\d].*?) (-?\d{1,4}) ?[-:] ?(-?\d{1,4}) ([^\W\d].*)")
_BOTH_SCORES = r"\(?(?P<first>-?\d{1,4}) ?(?:[-:]|to) ?(?P<second>-?\d{1,4})\)?"
_NAMED_RESULTS = (
    re.compile(rf"(?P<name>[^\W\d].*?)(?P<won> (?:won|wins?))?[,:]? {_BOTH_SCORES}"),
    re.compile(rf"{_BOTH_SCORES}(?P<won>,? (?:to |for )?)\(?(?P<name>[^\W\d].*?)\)?"),
)
_REMARK = re.compile(r" ?\(\d\d? [^\W\d]+\)$")  # such as "(9 hands)"
_NUMBERED_MATCHUP = re.compile(r"(\d\d?) ?(?:-|vs?\.?) ?(\d\d?)", re.IGNORECASE)
_MONEY = re.compile(r"([-+(]?)[$€£](-?)(\d{1,4}(?:\.\d\d)?)\)?")
_DITTO = ('"', '""', "''", "\u201d", "\u201c", "\u3003", "ditto")
_SHEET_ERROR = re.compile(r"#(?:N/A|NV|[¡¿]?[^\W\d][\w/]{1,12}[!?])|Err:\d{3}|#{3,}")


def plain(text: str) -> str:
    """Return the text with ordinary digits, spaces and dashes."""
    text = unescape_cell(text)
    return text if text.isascii() else normalize("NFKC", text).translate(_DASHES)


def folded(text: str) -> str:
    """Return the text in lower case and without accents, to look it up in a list of words."""
    text = plain(text).casefold()
    return (
        text if text.isascii() else "".join(c for c in normalize("NFD", text) if not combining(c))
    )


def is_no_score(text: str) -> bool:
    return (
        len(text) < 9 and not text[-1:].isdecimal() and folded(text).replace(" ", "") in _NO_SCORE
    )


def is_ditto(text: str) -> bool:
    return len(text) < 6 and text.casefold() in _DITTO


def is_sheet_error(text: str) -> bool:
    return text.startswith(("#", "Err:")) and bool(_SHEET_ERROR.fullmatch(text))


def check_no_error(row: Row, column: Column | None) -> None:
    """Refuse a cell where the spreadsheet shows an error in place of a value."""
    if is_sheet_error(text := row(column)):
        cause = f"{text} is a spreadsheet's error, not a value. Mend the cell, or empty it."
        if text == NO_VALUE:
            cause = (
                "This formula was saved without its value. "
                "Open the workbook in a spreadsheet, and save it again."
            )
        raise invalid(cause, row.number, column)


def as_outcome(text: str) -> str | None:
    """Return WON, LOST or FORFEITED for a word that says so, such as "W" or "FF"."""
    is_word = len(text) < 12 and not text[-1:].isdecimal()
    return _OUTCOMES.get(folded(text).replace(" ", "")) if is_word else None


def as_side_number(text: str) -> int | None:
    """Return the side that a mark puts a player on: 1 for "1", "A" or "W". It is 0 for none."""
    number = as_number(text)
    return 0 if number == 0 or is_no_score(text) else _SIDE_NUMBERS.get(str(number or folded(text)))


@lru_cache(maxsize=2048)
def as_number(text: str) -> int | None:
    if len(text) > 30:
        return None
    if text.removeprefix("-").isdecimal():
        return int(text)
    signed = _SIGNED.fullmatch(plain(text).lstrip("'"))
    if not signed or _EITHER.fullmatch(digits := signed[signed.lastgroup or 0]):
        return None
    sign = 1 if signed.lastgroup == "plus" else -1
    if _GROUPED.fullmatch(digits):
        return sign * int(re.sub(r"\D", "", digits))
    if _DECIMAL.fullmatch(digits) and (value := float(digits.replace(",", "."))).is_integer():
        return sign * int(value)
    return None


def as_score(text: str) -> tuple[int, str | None] | None:
    """Return a score that has a mark, as "W 520" and "520 (4)" do, and any outcome that it says."""
    found = _MARKED_SCORE.fullmatch(plain(text)) if len(text) < 20 else None
    return (int(found[2]), as_outcome(found[1] or found[3] or "")) if found else None


def as_figure(text: str) -> int | None:
    """Read a whole number, with or without such a mark."""
    number = as_number(text)
    return found[0] if number is None and (found := as_score(text)) else number


def read_number(row: Row, column: Column | None, what: str, text: str | None = None) -> int | None:
    """Read a cell, or the `text` that is part of it, as a whole number. None if it is empty."""
    if not (text := row(column) if text is None else text):
        return None
    number = as_number(text)
    if number is None:
        check_no_error(row, column)
        cause = f"{what} must be a whole number, not {quoted(text)}."
        if _EITHER.search(text):
            cause = f"{quoted(text)} could have thousands or decimals. Write it in digits alone."
        raise invalid(cause, row.number, column)
    if abs(number) > MAX_TOTAL:
        cause = f"{what} must be from {-MAX_TOTAL} to {MAX_TOTAL}, not {quoted(text)}."
        raise invalid(cause, row.number, column)
    return number


def as_result(text: str) -> tuple[int, int, str | None] | None:
    """Return two scores that share a cell, and any outcome beside them, as in "W 520-340"."""
    if len(text) <= 40 and (found := _RESULT.fullmatch(_REMARK.sub("", plain(text)))):
        word = found["before"] or found["after"]
        outcome = word and (as_outcome(word) or {"S": WON, "N": LOST}.get(word))  # Sieg, Niederlage
        if outcome or not word:
            return int(found["ours"]), int(found["theirs"]), outcome
    game = as_whole_game(text)
    return (game[1], game[3], None) if game else None


def as_named_result(text: str) -> tuple[int, int, str] | None:
    """Read "Aces 520-340" or "340-520 to Aces" as that side's score, the other's, and its name."""
    matches = (each.fullmatch(plain(text)) for each in _NAMED_RESULTS if len(text) < 200)
    found = next(filter(None, matches), None)
    figures = [int(found["first"]), int(found["second"])] if found else [0]
    if not found or max(figures) < 200:  # "Kings 2-1" may be a record, and "Room 101-2" a place
        return None
    own, other = sorted(figures, reverse=True) if found["won"] else figures
    return own, other, found["name"]


def as_gain(text: str) -> float | None:
    """Read money that was won or lost, such as "$5" or "-$2.50"."""
    found = _MONEY.fullmatch(plain(text[:20]))
    return found and float(found[3]) * (-1 if found[2] or found[1] in ("-", "(") else 1)


def as_bid(text: str) -> tuple[str | None, int | None] | None:
    """Return a bid's kind, if the text says one, and its number. None if it is no bid."""
    if len(text) > 30:
        return None
    if text.isdecimal():
        return None, int(text)
    word = re.sub(r"(?<=\w)[\s_.\-]+(?=\D)|(?<=[a-z])[\s_.\-]+", "", plain(text).casefold())
    if word in _NO_TRICKS:
        return _NO_TRICKS[word], 0
    if blind := _BLIND.fullmatch(word):
        return BLIND, int(blind[1] or blind[2])
    if word in ("", "-", BOARD, "bd"):
        return BOARD if word.isalpha() else None, None
    return None if (number := as_number(text)) is None else (None, number)


def as_play(text: str) -> tuple[str, str] | None:
    """Split a cell that holds a bid and its tricks, such as "4/5" or "nil (0)", in two."""
    found = _PLAY.fullmatch(_SAID.sub(r"\1/", plain(text))) if len(text) < 30 else None
    parts = (found[1].strip(), found[2].strip()) if found else None
    bids = [as_bid(part) for part in parts or ()]
    return parts if bids and all(bid and (bid[1] or 0) < 20 for bid in bids) else None


def as_matchup(text: str) -> tuple[str, str, str | None] | None:
    """Split "Aces vs Kings" in two, with the first's outcome if it says "beat" or "lost to"."""
    joins = list(_VERSUS.finditer(plain(text))) if len(text) < 400 else []
    if game := as_whole_game(text):
        is_told = joins and _TOLD_GAME.fullmatch(plain(text))
        return game[0], game[2], joins[0].lastgroup if is_told else None
    if len(joins) != 1:
        numbered = _NUMBERED_MATCHUP.fullmatch(plain(text[:20]))
        return (numbered[1], numbered[2], None) if numbered else None
    first, second = plain(text)[: joins[0].start()].strip(), plain(text)[joins[0].end() :].strip()
    return first, second, joins[0].lastgroup


def as_whole_game(text: str) -> tuple[str, int, str, int] | None:
    """Split "Aces 520, Kings 340" or "Aces beat Kings 520-340" into each side's name and score."""
    if len(text) < 200 and (told := _TOLD_GAME.fullmatch(plain(text))):
        first, second = sorted((int(told[4]), int(told[5])), reverse=not told[2])
        if max(first, second) >= 100:  # "Kings (2-1)" has a record, not a score
            return told[1], first, told[3], second
    between = _SCORES_BETWEEN.fullmatch(plain(text)) if len(text) < 200 else None
    if between and max(int(between[2]), int(between[3])) >= 100:
        return between[1], int(between[2]), between[4], int(between[3])
    found = _WHOLE_GAME.fullmatch(plain(text)) if len(text) < 200 else None
    # Neither "Team 1 vs Pair 2" nor "Team 101 vs Team 205" has scores.
    if not found or max(int(found[2]), int(found[4])) < 100 or found[1] == found[3]:
        return None
    return found[1], int(found[2]), found[3], int(found[4])


def as_marked_name(text: str) -> tuple[str, str] | None:
    """Split a name from the outcome that is marked beside it, as in "Aces (L)" or "Aces ✓"."""
    found = _MARKED_NAME.fullmatch(text) if len(text) < 200 else None
    outcome = found and (as_outcome(found[2]) if found[2] else WON)
    return (found[1] or found[3], outcome) if found and outcome else None


def read_outcome(row: Row, column: Column | None) -> str | None:
    """Read a cell that says whether a side won: "W" or "L", yes or no, or a gain or a loss."""
    word = folded(text := row(column))
    if word in ("", "-") or as_outcome(text):
        return as_outcome(text)
    if (number := as_gain(text) or as_number(text)) is None and word not in YES | NO:
        check_no_error(row, column)
        raise invalid(f'Write "W" or "L" here, not {quoted(text)}.', row.number, column)
    return WON if word in YES or (number or 0) > 0 else LOST


def as_name_and_score(text: str) -> tuple[str, str] | None:
    """Split a cell such as "Aces 520" or "Ada & Cy (520)"."""
    found = _NAME_AND_SCORE.fullmatch(plain(text)) if len(text) < 200 else None
    return (found[1].strip(), found[2]) if found else None


def read_name_cell(row: Row, column: Column | None, text: str | None = None) -> str:
    """Read a cell, or the `text` that is part of it, as a name. Empty if the cell is."""
    check_no_error(row, column)
    try:
        return tidy_name(text) if (text := row(column) if text is None else text) else ""
    except Refusal as refusal:
        raise invalid(refusal.detail, row.number, column) from None


def read_heading_name(row: Row, column: Column | None, name: str) -> str:
    """Check a name that was found in a column's heading. It is refused at `row`."""
    try:
        return tidy_name(escape_cell(name))
    except Refusal as refusal:
        raise invalid(refusal.detail, row.number, column) from None


@lru_cache(maxsize=10_000)
def tidy_name(text: str) -> str:
    if is_ditto(text):
        raise Refusal("invalid_text", "Write the name out, in place of a ditto mark.")
    if "\ufffd" in text:
        detail = f"{quoted(text)} lost a letter when it was saved. Mend it, and save as CSV UTF-8."
        raise Refusal("invalid_text", detail)
    return read_name(normalize("NFC", re.sub(r"[ \t\r\n\xa0]+", " ", unescape_cell(text))), ())


@lru_cache(maxsize=1024)
def partners_in(name: str) -> tuple[str, ...]:
    """Return the two people of "Ada & Cy", or else the one name. Fingerprints depend on this."""
    parts = tuple(map(str.strip, _AND.split(name)))
    return parts if len(parts) == 2 and all(parts) else (name,)


def everyone_in(text: str) -> tuple[str, ...]:
    """Return the people that a cell lists, who may be more than one side has."""
    parts = tuple(part.strip() for part in _ANY_AND.split(text))
    is_list = MAX_SIDE_SIZE < len(parts) <= MAX_SEATS and all(parts) and not partners_in(text)[1:]
    return parts if is_list else players_in(text)


def players_in(name: str) -> tuple[str, ...]:
    """Return the people of a side however they are joined, as in "Ada, Cy" or "Ada y Cy"."""
    if listed := _LISTED.fullmatch(name):
        name = listed[1] or re.sub(r"""['"], ?['"]""", ";", listed[2])
    pair = partners_in(_WITH.sub(" & ", name))
    if len(pair) == 2 and name.count(",") != 1:  # not "Ada, Cy & Eve"
        return pair
    parts = tuple(part.strip() for part in _ANY_AND.split(name))
    return parts if 2 <= len(parts) <= MAX_SIDE_SIZE and all(parts) else pair
