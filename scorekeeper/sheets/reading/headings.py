"""Finds the header, and what each heading hints at: a field, and whose it is.

The values decide most roles. A heading settles what they cannot, such as whether a name is a
team's or a player's, so the commonest words of a few other languages are here too.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple
from unicodedata import normalize

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.common.pacing import pause
from scorekeeper.sheets.escaping import unescape_cell
from scorekeeper.sheets.reading.cells import as_matchup, folded
from scorekeeper.sheets.reading.errors import Column
from scorekeeper.sheets.reading.kinds import (
    DATE,
    EMPTY,
    NUMBER,
    OUTCOME,
    PLAY,
    RESULT,
    TEXT,
    commonest_kind,
    kind_of,
)
from scorekeeper.sheets.reading.rows import MAX_HEADER_ROW, Row

MAX_HEADING_LENGTH = 3300  # a side named after three players with the longest names
PEOPLE = ("player", "partner", "name")
NAMES = ("team", "bare", *PEOPLE)  # "bare" is a side and no more, as in "Home"
SCORES = ("score", "total", "points")

_ROWS_COMPARED = 8
_VALUE_KINDS = (NUMBER, DATE, RESULT, PLAY)
_NUMBERING = re.compile(r"(?:#|\b(?:no\.?|num|number))$", re.IGNORECASE)


def _meanings(**spellings: str) -> dict[str, str]:
    pairs = ((word, name) for name, words in spellings.items() for word in words.split("|"))
    return {word: name.replace("_", " ") for word, name in pairs}


_WHOLE = _meanings(
    # Stored fingerprints depend on which headings are in this first line. Never change it.
    date="date|played at|played on|date played|game date|match date|date game|date match|date time"
    "|datetime|datum|fecha|day|played|when|timestamp",
    time="time|start time",
    time_zone="time zone|timezone",
    year="year|yr|ano|annee|jahr|anno|jaar",
    month="month|mo|mth|mes|mois|monat|mese|maand",
    id="id|game id|match id|result id|row id|fixture id|ref",
    game="game|match|partida|partido|juego|partie|spiel|jogo|partita|spel",
    week="week|wk|night|session|semana|jornada|semaine|journee|woche|spieltag|settimana",
    round="round|rd|ronda|tour|runde|rodada|turno|ronde",
    table="table|mesa|tisch|tavolo|tafel",
    hand="hand|deal|mano|donne|mao",
    code="code|team code|team id|abbr|abbreviation|short name|codigo|kurzel|sigla",
    dealer="dealer|dealt by",
    variant="variant",
    preset="preset",
    rules="rules|house rules",
    rulings="rulings",
    substitutions="substitutions",
    status="status",
    won_or_lost="w l|win loss|won lost|win lose|outcome|win|did you win",
    forfeit="forfeit|forfeited|walkover",
    first_name="first name|firstname|first|given name|forename|prenom|vorname|voornaam",
    last_name="last name|lastname|last|surname|family name|apellido|apellidos|nachname|cognome",
    standing="rank|wins|losses|position|pos|w|l|gp",
    explanation="explanation",
    note="note|notes|comment|comments|remarks|notas|comentarios|remarques|bemerkung|notizen",
    other="season|set|sets|hands|rounds|games|target|margin|diff|difference|nils|duration|minutes"
    "|rating|elo|fee|paid|dues|pot|prize|phone|age|zip|handicap|seed|average|avg|attendance|room"
    "|played to|buy in|entry fee|stake|stakes"
    "|venue|location|place|where|division|group|stage|email|e mail|email address|referee|scorer",
)
_FIGURES = _meanings(
    bid="bid|bids|call|called|contract",
    tricks="tricks|trick|books|book|took|taken|won|made|got|actual",
    bags="bags|sandbags|overtricks",
    total="total|totals|running|cumulative|acumulado|gesamt|cumul",
    score="score|scores|result|marcador|resultado|resultat|ergebnis|placar|punteggio|uitslag",
    points="points|pts|puntos|punkte|pontos|punti|punten",
)
_NOUNS = _meanings(
    team="team|teams|t|side|pair|partnership|equipo|pareja|equipe|mannschaft|dupla|squadra|ploeg",
    player="player|players|p|seat|member|members|person|captain"
    "|jugador|jugadores|joueur|joueurs|spieler|jogador|jogadores|giocatore|speler",
    partner="partner|teammate|companero|partenaire|parceiro|compagno",
    name="name|names|nombre|nom|nome|naam",
)
# Each pair in the order of its sides.
SIDE_WORDS = _meanings(
    home="home|host|local|domicile|heim|casa|mandante|thuis",
    away="away|visitor|visitors|visiting|guest|guests|visitante|exterieur|visiteur|gast|ospite|uit",
    us="us|we|our|ours|my|your|nosotros|favor|nous|wir|nos|noi|wij",
    them="them|they|their|theirs|conceded|allowed|ellos|eux|ihr|eles|loro|zij",
    ns="ns|nz",
    ew="ew|ow|eo",
    winner="winner|winners|winning|ganador|ganadores|gagnant|gagnants|sieger|gewinner|vencedor"
    "|vencedores|vincitore|vincitori|winnaar|winnaars",
    loser="loser|losers|losing|perdedor|perdedores|perdant|perdants|verlierer|perdente|verliezer"
    "|verliezers",
    opponent="opponent|opponents|opposing|opp|against|vs|versus|rival|contra|adversaire|gegner"
    "|adversario",
)
COMPASS = {"north": 1, "east": 2, "south": 3, "west": 4}
_PLACES = ("1st first", "2nd second", "3rd third", "4th fourth", "5th fifth", "6th sixth")
_COMPASSES = (
    *("n e s w", "nord ost sud west", "norte este sur oeste", "nord est sud ouest"),
    "noord oost zuid west",
)
_NUMBERS = {
    word: number
    for number, words in enumerate(("1 a one", "2 b two", "3 c three", "4 d four", "5", "6"), 1)
    for word in words.split()
}
# Of a side's own points and its opponents'. "Pa" is somebody's name.
_SHORT = _meanings(points="for|pf|scored|a favor", points_against="PA|conceded|allowed|en contra")
_FILLERS = {"final", "full", "for", "of", "the", "no", "num", "number", "utc", "s"}
_FILLERS |= {"scored", "de", "del", "du"}
# Two headings that share only these have nothing to do with each other.
_SMALL_WORDS = {"who", "what", "which", "how", "many", "did", "was", "were", "the", "you", "get"}
_QUESTION = re.compile(
    r"\b(?:who|what|which|was|were|is|are|on|in|did|play|played|game|match|this)\b|[?:*]", re.I
)
_WHO_WON = re.compile(r"^(?:who|which \w+) (won|lost)\b.*|^won by$|^winner ?\(.*\)$", re.I)
_WHOM_PLAYED = re.compile(r"(?:whom?|which \w+) did (?:you|we|they) play(?: against)?\W*$", re.I)
_OURS = re.compile(r"(.+) \((seat|side) ([1-9])\) (bid|tricks|points|total|bags)", re.I | re.S)
_CJK = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_WORD = re.compile(rf"[{_CJK}]|[A-Z]?[a-z]+(?![^\W\d_A-Z])|[^\W\d_{_CJK}]+|\d+")
_NAME_PART = re.compile(r"(.{1,40}?)[ _](first|last)[ _]?name", re.I)
_HINT = re.compile(r"\s*[(\[](?:[dmy/.\- ]{5,10}|[h:ms]{4,8}|optional|required)[)\]]", re.I)
_PAIRED_POINTS = re.compile(
    r"\b(?:(n)(?:orth)?\W{1,3}s(?:outh)?|e(?:ast)?\W{1,3}(?:w(?:est)?|o))\b", re.I
)
# A side whose heading says nothing comes after one that is first, and before one that is second.
_ORDER = (
    "1",
    "home",
    "us",
    "ns",
    "winner",
    "",
    *"23456",
    "away",
    "them",
    "ew",
    "loser",
    "opponent",
)


class Heading(Struct, frozen=True):
    column: Column
    field: str = ""  # empty if it is not understood
    side: str = ""  # a value of SIDE_WORDS, or a number from "1"
    slot: int = 0  # a player's number from 1, within the side if there is one
    who: str = ""  # the heading less its figure: "Ada" in "Ada's bid"
    named: bool = False  # `who` is somebody's name, rather than words of ours
    group: str = ""  # a cell above that spans this column and its neighbours

    @property
    def owner(self) -> tuple[str, int, str]:
        marked = self.side or self.slot
        return self.side, self.slot, self.who.casefold() if self.named and not marked else ""

    @property
    def mark(self) -> str:
        """Return the side or the number that it names, as in "Home score" or "Score 2"."""
        return self.side or str(self.slot or "")


def side_rank(mark: str) -> int:
    """Order sides: home before away, and 1 before 2, whichever column comes first."""
    return _ORDER.index(mark if mark in _ORDER else "")


def read_heading(column: Column, text: str | None = None) -> Heading:
    """Read the column's heading, or `text` in its place."""
    text = unescape_cell(column.heading) if text is None else text
    if len(text) > MAX_HEADING_LENGTH:
        return Heading(column)
    if ours := _OURS.fullmatch(text):
        who, level, number, figure = ours.groups()
        side, slot = ("", int(number)) if level.lower() == "seat" else (number, 0)
        return Heading(column, figure.lower(), side, slot, who, named=True)
    text = _HINT.sub("", normalize("NFKC", text))
    text = _SHORT.get(text, _SHORT.get(text.casefold(), text))
    if whole := _WHOLE.get(" ".join(_known_words(text))):
        return Heading(column, whole)
    if part := _NAME_PART.fullmatch(text):
        return replace(read_heading(column, part[1]), field=_WHOLE[f"{part[2].lower()} name"])
    if outcome := _WHO_WON.match(text):
        text = "loser" if (outcome[1] or "").lower() == "lost" else "winner"
    elif _WHOM_PLAYED.match(text):
        text = "opponent"
    elif text.rstrip(" *").endswith("?"):
        text = _QUESTION.sub("", text).strip()
    figure, who = _without_figure(text)
    marks = _marks(_known_words(who), bool(figure))
    if marks is None:
        return Heading(column, figure, who=who, named=True) if figure else Heading(column)
    noun, side, slot = marks
    return Heading(column, figure or noun, side, slot, who)


def name_in(heading: Heading) -> str:
    """Return the name in a heading such as "Ada" or "Ada's score"."""
    who = heading.who if heading.field in SCORES else ""
    return who or unescape_cell(heading.column.heading)


def place_in(heading: Heading) -> int:
    """Return 1 for a heading such as "1st" or "1st place", and so on; or else 0."""
    word = heading.column.heading[:20].casefold().removesuffix(" place")
    return next((place for place, words in enumerate(_PLACES, 1) if word in words.split()), 0)


def words_of(text: str) -> list[str]:
    return [folded(word) for word in _WORD.findall(text[:MAX_HEADING_LENGTH])]


def telling_words(text: str) -> list[str]:
    """Return the words of a heading, less those that only make it a question."""
    words = words_of(text)
    return [word for word in words if word not in _SMALL_WORDS] if words[2:] else words


def shared_text(texts: Sequence[str]) -> str:
    """Return the part of the first text whose words are in all the others, such as a name."""
    common = set.intersection(*(set(words_of(text)) for text in texts))
    spans = [word.span() for word in _WORD.finditer(texts[0]) if folded(word[0]) in common]
    return texts[0][spans[0][0] : spans[-1][1]] if spans else ""


def are_alike(first: str, second: str) -> bool:
    """Say whether two words are the same, or begin alike, as "Heimteam" and "Heimpunkte" do."""
    return first == second or (first.isalpha() and first[:4] == second[:4] and len(first) >= 4)


def _known_words(text: str) -> list[str]:
    text = _PAIRED_POINTS.sub(lambda pair: "ns" if pair[1] else "ew", text)
    return [word for word in words_of(text) if word not in _FILLERS]


def _without_figure(text: str) -> tuple[str, str]:
    """Take words such as "tricks won" off the end or, failing that, off the start."""
    words = list(_WORD.finditer(text))
    for run in (words[::-1], words):
        taken: list[re.Match[str]] = []
        for word in run:
            if folded(word[0]) not in _FIGURES or len(taken) == 2:
                break
            taken.append(word)
        if taken:
            taken = taken if _are_one_figure(*(folded(word[0]) for word in taken)) else taken[:1]
            start, end = min(w.start() for w in taken), max(w.end() for w in taken)
            found = {_FIGURES[folded(word[0])] for word in taken}
            figure = next(figure for figure in _FIGURES.values() if figure in found)
            rest = (text[:start] + text[end:]).strip(" \t\r\n_-:()[]*")
            return figure, re.sub(r"['\u2019][sS]?$|^(?:de|for) ", "", rest)
    return "", text


def _are_one_figure(*words: str) -> bool:
    """Say whether the words name one figure, as "books bid" does; "Won bid" is somebody's bid."""
    return words[-1] not in ("won", "got", "made", "call", "book") or all(
        _FIGURES[word] == "tricks" for word in words
    )


def _marks(words: list[str], has_figure: bool) -> tuple[str, str, int] | None:
    """Return the noun, the side and the slot; or None if some word is not ours."""
    noun, side, slot = "", "", 0
    for word in words:
        if word in _NOUNS:
            noun = noun if _NOUNS[word] == "name" and noun else _NOUNS[word]
        elif word in SIDE_WORDS and not side:
            side = SIDE_WORDS[word]
        elif word in COMPASS and not slot:
            noun, slot = "player", COMPASS[word]
        elif word not in _NUMBERS or slot or not (noun or side or has_figure):
            return None
        elif noun and not side and noun not in PEOPLE:
            side = str(_NUMBERS[word])
        else:
            slot = _NUMBERS[word]
    if not has_figure and (not words or words in (["t"], ["p"])):
        return None
    return ("bare" if side and noun in ("", "name") else noun), side, slot


class Header(NamedTuple):
    row: Row  # the last of its rows; its number is 0 if the file has none
    headings: list[Heading]
    merit: float = 0  # above 0 if anything shows that it is a header


def find_header(rows: Sequence[Row], header_row: int | None) -> Header:
    """Return the likeliest header among the file's first `rows`, or the one at `header_row`."""
    width = max((len(row.cells) for row in rows), default=0)
    best, seen = None, set()
    for at, row in enumerate(rows[: MAX_HEADER_ROW + 2]):
        pause()
        if header_row is None and best and best.merit >= 2 and _is_data(row):
            break  # a later header heads another table
        if header_row == row.number or (header_row is None and tuple(row.cells) not in seen):
            seen.add(tuple(row.cells))
            for header in _candidates(rows, at):
                best = header if best is None or header.merit > best.merit else best
    if best and (header_row or best.merit > 0):
        return best
    if header_row is None and (first := _first_of_words(rows)):
        return Header(first, _headings(first.cells))
    widths = Counter(len(row.cells) for row in rows if len(row.filled) > 1)
    width = widths.most_common(1)[0][0] if widths else width
    return Header(Row(header_row or 0, []), _headings([""] * width))


def _is_data(row: Row) -> bool:
    figures = [cell for cell in row.cells if kind_of(cell) in _VALUE_KINDS]
    return len(figures) >= 2 and not _is_count(figures)


def _is_count(texts: list[str]) -> bool:
    """Say whether cells read 1, 2, 3, as over the columns of a grid."""
    return len(texts) > 2 and texts == [str(number + 1) for number in range(len(texts))]


def _first_of_words(rows: Sequence[Row]) -> Row | None:
    """Return the first full row of a sheet of words as its header, unless its words recur."""
    fullest = max((len(row.filled) for row in rows), default=0)
    first = next((row for row in rows if 2 * len(row.filled) > fullest), None)
    if first is None or any(kind_of(cell) in _VALUE_KINDS for cell in first.cells):
        return None
    if len(first.filled) == 1 and (matchup := as_matchup(first.filled[0])) and matchup[2]:
        return None
    below = {cell for row in rows if row.number > first.number for cell in row.filled}
    return first if below.isdisjoint(first.filled) else None


def _candidates(rows: Sequence[Row], at: int) -> Iterator[Header]:
    row, below = rows[at], rows[at + 1 : at + 1 + _ROWS_COMPARED]
    columns = zip_longest(*(other.cells for other in below), fillvalue="")
    kinds = [commonest_kind(cells) for cells in columns]
    above = [other for other in rows[:at] if len(other.filled) > 1][-2:]
    above = [] if above and _is_misaligned(above[-1], row) else above
    plain = _headings(row.cells, above[-1] if above else None)
    heads_grid = not row.cells[0] and len({other.cells[0] for other in below} & {*row.filled}) > 2
    yield Header(row, plain, _merit(plain, kinds) + 2 * heads_grid)
    counts = Counter(cell.casefold() for cell in row.filled)
    if above and any(count > 1 and kind_of(text) != EMPTY for text, count in counts.items()):
        texts = list(_stacked(above[-1], plain, counts))
        stacked = _headings(texts, above[0] if len(above) > 1 else None)
        is_distinct = len(set(filter(None, texts))) == sum(map(bool, texts))
        yield Header(row, stacked, _merit(stacked, kinds) + is_distinct / 4)


def _is_misaligned(upper: Row, lower: Row) -> bool:
    """Say whether "Date" stands over a score or a name, so that the two rows are no one header."""
    pairs = zip(read_headings(upper.cells), read_headings(lower.cells), strict=False)
    return any(a.field == "date" and b.field in (*SCORES, *NAMES) for a, b in pairs)


def _merit(headings: list[Heading], kinds_below: list[str]) -> float:
    """Count the headings that we know or that stand over figures, less those that are figures."""
    known = {(h.field, h.owner) for h in headings if h.field}
    texts = [heading.column.heading for heading in headings]
    is_count = _is_count([text for text in texts if kind_of(text) == NUMBER])
    merit = float(len(known))
    for text, below in zip_longest(texts, kinds_below):
        kind = TEXT if is_count else kind_of(text or "")
        is_like_data = kind in _VALUE_KINDS and (
            kind == below or below not in _VALUE_KINDS or kind != DATE
        )
        if not text:
            merit -= (below not in (None, EMPTY)) / 2
        elif is_like_data or (kind == OUTCOME and below in (OUTCOME, EMPTY)):
            merit -= 2
        elif below in (*_VALUE_KINDS, OUTCOME) and kind != EMPTY:
            merit += 1
    return merit


def _spans(row: Row | None, width: int) -> Iterator[str]:
    """Yield each cell of a row, and again for the empty cells after it, as if they were merged."""
    spanning = ""
    for cell, _ in zip_longest(row.cells[:width] if row else (), range(width)):
        yield (spanning := cell or spanning)


def _stacked(above: Row, below: list[Heading], counts: Counter[str]) -> Iterator[str]:
    """Join two rows into one, where "Ada" spans a "Bid" and a "Tricks"."""
    width = max(len(above.cells), len(below))
    for upper, spanning, lower in zip_longest(above.cells, _spans(above, width), below):
        if lower is None or not (text := lower.column.heading):
            yield upper or ""
        elif counts[text.casefold()] > 1 or lower.field in ("bid", "tricks", *SCORES, *NAMES):
            yield f"{spanning} {text}".strip()
        else:
            yield text


def _headings(texts: Sequence[str], above: Row | None = None) -> list[Heading]:
    headings = read_headings(texts)
    groups = _spans(above, len(headings))
    return [replace(h, group=group) for h, group in zip(headings, groups, strict=True)]


def read_headings(texts: Sequence[str]) -> list[Heading]:
    """Read a row of headings. Beside "Team name", a "Team #" is a code and not a second team."""
    headings = [read_heading(Column(*column)) for column in enumerate(texts)]
    for points in (dict(zip(each.split(), COMPASS, strict=True)) for each in _COMPASSES):
        if points.keys() <= {folded(text[:9]) for text in texts}:
            seats = (points.get(folded(text[:9])) for text in texts)
            headings = [read_heading(h.column, s) for h, s in zip(headings, seats, strict=True)]
    numbering = {h for h in headings if h.field in NAMES and _NUMBERING.search(h.who)}
    named = {(h.field, h.owner) for h in headings if h not in numbering}
    spare = {h for h in numbering if (h.field, h.owner) in named}
    return [Heading(h.column, "code") if h in spare else h for h in headings]
