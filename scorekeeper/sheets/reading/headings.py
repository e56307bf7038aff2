"""Finds what each heading hints at: a field, and whose it is.

The values decide most roles. A heading settles what they cannot, such as whether a name is a
team's or a player's, so the commonest words of a few other languages are here too.
"""

import re
from collections.abc import Sequence
from unicodedata import normalize

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.sheets.escaping import unescape_cell
from scorekeeper.sheets.reading.cells import folded
from scorekeeper.sheets.reading.errors import Column

MAX_HEADING_LENGTH = 3300  # a side named after three players with the longest names
PEOPLE = ("player", "partner", "name")
NAMES = ("team", "bare", *PEOPLE)  # "bare" is a side and no more, as in "Home"
SCORES = ("score", "total", "points")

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
_ORDINALS = ("1st first", "2nd second", "3rd third", "4th fourth", "5th fifth", "6th sixth")
_HOME_OR_AWAY = {"H": "home", "A": "away"}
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
    return next((place for place, words in enumerate(_ORDINALS, 1) if word in words.split()), 0)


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


def read_headings(texts: Sequence[str]) -> list[Heading]:
    """Read a row of headings. Beside "Team name", a "Team #" is a code and not a second team."""
    headings = [read_heading(Column(*column)) for column in enumerate(texts)]
    endings = [(text[:-1], text[-1:]) if text[-2:-1] == " " else ("", "") for text in texts]
    for at, (start, letter) in enumerate(endings):
        # Beside "Total H", "Total A" is the away side's, and not side A's.
        if {(start, "H"), (start, "A")} <= set(endings) and letter in ("H", "A"):
            headings[at] = read_heading(headings[at].column, start + _HOME_OR_AWAY[letter])
    for points in (dict(zip(each.split(), COMPASS, strict=True)) for each in _COMPASSES):
        if points.keys() <= {folded(text[:9]) for text in texts}:
            seats = (points.get(folded(text[:9])) for text in texts)
            headings = [read_heading(h.column, s) for h, s in zip(headings, seats, strict=True)]
    numbering = {h for h in headings if h.field in NAMES and _NUMBERING.search(h.who)}
    named = {(h.field, h.owner) for h in headings if h not in numbering}
    spare = {h for h in numbering if (h.field, h.owner) in named}
    return [Heading(h.column, "code") if h in spare else h for h in headings]
