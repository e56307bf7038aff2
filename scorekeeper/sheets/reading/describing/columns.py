"""Sorts the columns that have no role yet by what they could be: scores, marks or names."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations, pairwise, permutations

from msgspec.structs import replace

from scorekeeper.common.pacing import paced
from scorekeeper.league.roster import name_key
from scorekeeper.sheets.reading import cells
from scorekeeper.sheets.reading.dates import is_weekday
from scorekeeper.sheets.reading.describing.draft import Draft
from scorekeeper.sheets.reading.describing.labels import has_matchups
from scorekeeper.sheets.reading.describing.profiles import Profile, is_most
from scorekeeper.sheets.reading.headings import NAMES, PEOPLE, SCORES, Heading, name_in, place_in
from scorekeeper.sheets.reading.kinds import EMPTY, NUMBER, OUTCOME, PLAY, RESULT, TEXT
from scorekeeper.sheets.reading.sums import MAX_TALLY

MAX_COMPARED = 30  # columns that are compared in pairs
_MAX_SUBTRACTED = 12
BY_OUTCOME = ("winner", "loser")
_JOINERS = frozenset(("vs", "vs.", "v", "v.", "-", "@", "x", "at", ":"))
_FLAGS = {*cells.YES, *cells.NO, "si", "oui", "non", "ja", "nein", "h", "a", "home", "away"}
_WINS = {"win", "wins", "won", "winner"}


class Columns:
    """Each list is in the order of the sheet, and a column is in one at most."""

    def __init__(self, draft: Draft) -> None:
        _skip_differences(draft)
        _skip_running_sums(draft)
        _skip_statistics(draft)
        _settle_headings(draft)
        _spread_headings(draft)
        self._left = draft.free()
        self.marks = self._take([p for p in paced(self._left) if _holds_marks(p, self._left)])
        self.results = self._take([p for p in self._left if _holds_results(p, self._left)])
        for profile in self.results:
            profile.is_result = True
        self.numbers = self._take([p for p in paced(self._left) if self._may_be_scores(p)])
        self.matchups = self._take([p for p in self._left if has_matchups(p)])
        headed = [p for p in self._left if p.field in NAMES and not p.heading.named]
        guests = [profile for profile in headed if profile.words != ["host"]]
        self.headed = guests if len({p.side or p for p in guests}) > 1 else headed
        texts = (p for p in paced(self._left) if p.field in ("", "time", "score"))
        self.texts = list(filter(_could_be_names, texts))[:MAX_COMPARED]  # under unknown headings
        self.echoes: list[Profile] = []  # each points at a side of its row, as a winner does
        self._find_echoes(draft)

    def _take(self, profiles: list[Profile]) -> list[Profile]:
        self._left = [profile for profile in self._left if profile not in profiles]
        return profiles

    def _may_be_scores(self, profile: Profile) -> bool:
        if profile.field in SCORES:  # unless it is such as "Score keeper"
            return profile.kind != TEXT or not (profile.heading.named or "result" in profile.words)
        if profile.field not in NAMES or profile.kind not in (NUMBER, EMPTY, OUTCOME):
            return not profile.field and profile.kind == NUMBER and bool(profile.figures)
        # Under "Home" or "Team 1" stands a score, or else the number of a team.
        headed = [p for p in self._left if p.field in NAMES]
        scores = [p for p in self._left + self.results if p.field in SCORES]
        twins = [p for p in headed if p is not profile and p.side == profile.side != ""]
        if any(p.kind == TEXT for p in twins):
            return profile.kind == NUMBER
        if twins and profile.field == "bare" and not profile.heading.slot:
            return profile is max([*twins, profile], key=lambda p: (p.has_high_scores, p.position))
        is_spare = sum(p.kind == TEXT for p in headed) > 1 or profile.side in ("us", "them")
        is_spare = is_spare and profile.field == "bare" and profile.side not in BY_OUTCOME
        is_taken = scores[1:] or any(p in self.results for p in scores) or twins
        return (is_spare or any(p.has_high_scores for p in headed)) and not is_taken

    def _find_echoes(self, draft: Draft) -> None:
        by_outcome = [profile for profile in self.headed if profile.side in BY_OUTCOME]
        others = [profile for profile in self.headed if profile not in by_outcome]
        headings = {name_key(name_in(p.heading)) for p in draft.profiles if p not in by_outcome}
        rivals = {*BY_OUTCOME, "opponent"} if len(others) < 2 else set(BY_OUTCOME)
        is_paired = len({profile.side for profile in self.headed} & rivals) > 1
        for profile in by_outcome:
            rest = others + self.texts + self.matchups
            is_echo = profile.values and (profile.all_names <= headings or _is_echo(profile, rest))
            is_beside_sides = len(others) > 1 or self.matchups or not (is_paired or self.texts)
            if is_echo or (is_beside_sides and not is_paired):
                self.headed.remove(profile)
                self.echoes.append(profile)
        # Of two columns that echo each other, the one whose heading is like no other is the echo.
        alike = self.texts + self.numbers
        texts = [p for p in self._left if p in self.texts or (not p.field and p.kind == TEXT)]
        texts.sort(key=lambda profile: (profile.has_twin(alike), -profile.position))
        for profile in texts[:MAX_COMPARED]:
            rest = [other for other in self.headed + self.texts if other is not profile]
            if len(rest) > 1 and _is_echo(profile, rest):
                self.texts = [other for other in self.texts if other is not profile]
                self.echoes.append(profile)
        self.echoes.sort()

    @property
    def verdicts(self) -> list[Profile]:
        """Return the marks that plainly say whether a side won."""
        plain = list(filter(_is_verdict, self.marks))
        return [p for p in self.marks if p in plain or (p.kind == OUTCOME and p.has_twin(plain))]

    def likeliest_scores(self, least: int) -> list[Profile]:
        """Return the numbers that go together as scores; `least` of them, if there are so many."""
        has_high = any(profile.has_high_scores for profile in self.numbers)
        families = [[p for p in self.numbers if p.field == field] for field in SCORES]
        families.insert(1, [p for p in self.numbers if p.field in NAMES])
        families.append([p for p in self.numbers if not p.field and p.has_high_scores])
        high = [own for own in families if has_high == any(p.has_high_scores for p in own)]
        families = [own for own in families if own and (own in high or own[0].field == "score")]
        whole = (f for f in families if len(f) > 1 or (least < 2 and f[0].field == "score"))
        return next(whole, sorted(profile for family in families for profile in family))


def _holds_marks(profile: Profile, others: list[Profile]) -> bool:
    """Say whether it is all "W" or "L", or all yes or no, or ticks."""
    words = {cells.folded(cell[:20]) for cell in profile.cells} - {"", "-"}
    if profile.kind == OUTCOME and not words >= {"g", "v"}:
        is_own_score = profile.field in SCORES and any(profile.heading.owner)
        return profile.field in ("", "won or lost", "tricks", "bare", *SCORES) and not is_own_score
    gains = [cells.as_gain(cell) or 0 for cell in profile.values]
    if gains and all(gains) and any(c[0] in "-(" for p in others for c in p.values[:1]):
        return not profile.field
    is_name = profile.side and any(p.side == "loser" for p in others)  # a team may be called 1
    is_asked = profile.field == "won or lost" or _WINS & set(profile.words)
    is_flag = bool(words) and words <= cells.YES | cells.NO and not is_name
    return is_flag and bool(is_asked or (not profile.field and len(profile.cells) > 1))


def _is_verdict(profile: Profile) -> bool:
    if profile.kind != OUTCOME:
        return profile.field == "won or lost" or bool((_WINS - {"wins"}) & set(profile.words))
    words = set(map(cells.folded, profile.values))
    has_both = set(map(cells.as_outcome, words)) == {cells.WON, cells.LOST}
    return bool(profile.field) or has_both or words <= cells.WINNING_VERBS


def _holds_results(profile: Profile, others: list[Profile]) -> bool:
    """Say whether it holds both scores. The one "Score" of a row must, whatever else it shows."""
    if profile.kind in (RESULT, PLAY):
        return profile.field in ("", *SCORES)
    is_alone = [p for p in others if p.field in SCORES] == [profile] and not profile.heading.who
    is_prose = profile.kind == TEXT and "result" in profile.words
    return is_alone and profile.kind != NUMBER and not is_prose


def _could_be_names(profile: Profile) -> bool:
    is_flag = all(cells.folded(value[:9]) in _FLAGS for value in profile.values)
    is_address = any("@" in value and "." in value for value in profile.values[:3])
    is_day = all(map(is_weekday, profile.values))
    return profile.kind == TEXT and profile.is_dense and not (is_flag or is_address or is_day)


def _settle_headings(draft: Draft) -> None:
    """Skip a word between the sides, and find whose "Partner" is in "Me, Partner, Opponent"."""
    has_opponents = any(profile.side == "opponent" for profile in draft.free(*NAMES))
    has_opponents = has_opponents or any(profile.is_against for profile in draft.free(*SCORES))
    has_names = any(profile.field in PEOPLE for profile in draft.free())
    for profile in paced(draft.free()):
        words = {cell.casefold() for cell in profile.cells} - {""}
        is_ticked = words == {"x"} and not all(profile.cells)
        is_joiner = words and words <= _JOINERS and not is_ticked
        if is_joiner and profile.column.heading.casefold() in {"", *_JOINERS}:
            draft.skip(profile, "a word between the sides")
            draft.is_away_first |= words <= {"@", "at"}
        if has_opponents and profile.words in (["with"], ["played", "with"]):
            profile.heading = Heading(profile.column, "partner")
        if profile.field == "first name" and any(place_in(p.heading) > 1 for p in draft.profiles):
            profile.heading = Heading(profile.column)  # "First, Second, Third"
        if profile.field == "first name" and not has_names:
            profile.heading = replace(profile.heading, field="player")
        before = draft.profiles[max(0, profile.position - 1)]
        if has_opponents and profile.field == "partner" and _could_be_names(before):
            is_alone = {p.field for p in draft.free(*NAMES) if p.side == profile.side} == {
                "partner"
            }
            if is_alone and before in draft.free("", "player", "name") and not before.heading.mark:
                before.heading = Heading(before.column, "player", profile.side)


def _spread_headings(draft: Draft) -> None:
    """Where each side's heading was a merged cell over two columns, those hold its players."""
    sides = [profile for profile in draft.free("team", "bare") if profile.kind == TEXT]
    blank = {p.position: p for p in draft.free("") if not p.column.heading and _could_be_names(p)}
    if sides[1:] and all(profile.position + 1 in blank for profile in sides):
        for number, first in enumerate(sides, 1):
            for profile in (first, blank[first.position + 1]):
                profile.heading = Heading(profile.column, "player", first.side or str(number))


def _skip_running_sums(draft: Draft) -> None:
    numeric = [p for p in draft.free("", "bare", *SCORES) if p.kind == NUMBER][:MAX_COMPARED]
    for total in paced(reversed(numeric)):
        sources = (p for p in numeric if p is not total and p not in draft.totals)
        if source := next((p for p in sources if _is_running_sum(total, p)), None):
            draft.totals[total] = source
            draft.skip(total, f"a running sum of column {source.column.letter}")


def _is_running_sum(total: Profile, source: Profile) -> bool:
    if source.largest <= MAX_TALLY:
        return False
    is_headed_so = total.field == "total" and source.field != "total" and total.heading.who
    if is_headed_so and name_key(total.heading.who) == name_key(name_in(source.heading)):
        return True  # "Ada total" beside "Ada"
    rows = zip(total.numbers, source.numbers, strict=True)
    pairs = [(so_far, step or 0) for so_far, step in rows if so_far is not None]
    steps = [step for (before, _), (after, step) in pairwise(pairs) if after == before + step]
    restarts = sum(after == step for after, step in pairs[1:])
    has_start = pairs and (pairs[0][0] == pairs[0][1] or min(total.figures) > 1000)
    is_partner = all(so_far == step for so_far, step in pairs)
    is_growing = sum(map(bool, steps)) > (not has_start) and not is_partner
    return is_growing and is_most(len(steps) + restarts, len(pairs) - 1)


def _skip_differences(draft: Draft) -> None:
    """Leave out a column such as one side's lead, which is one column before it less another."""
    numeric = [p for p in draft.profiles if p.has_high_scores and p.figures == p.numbers]
    for first, second, last in paced(combinations(numeric[:_MAX_SUBTRACTED], 3)):
        # A loser's score is the winner's less the margin, but its heading goes with the winner's.
        if last in draft.free("") and last.figures[1:] and not last.has_twin(numeric):
            leads = [a - b for a, b in zip(first.figures, second.figures, strict=True)]
            is_lead = last.figures in (leads, [-lead for lead in leads])
            if is_lead and (first.has_twin([second]) or (first.field and second.field)):
                draft.skip(last, "the margin")


def _skip_statistics(draft: Draft) -> None:
    """Leave out "Ada wins" and "Ben wins", where "Ada" and "Ben" head scores."""
    numeric = [p for p in draft.free("", "bare") if p.kind == NUMBER][:MAX_COMPARED]
    by_more_words = defaultdict(list)
    for own, other in permutations(numeric, 2):
        if own.words and own.has_high_scores and set(own.words) < set(other.words):
            by_more_words[frozenset(other.words) - set(own.words)].append(other)
    for profile in (p for group in by_more_words.values() if len(group) > 1 for p in group):
        draft.skip(profile)


def _is_echo(profile: Profile, others: Sequence[Profile]) -> bool:
    rows = paced(zip(profile.names, *(other.names for other in others), strict=True))
    found = [own <= frozenset[str]().union(*rest) for own, *rest in rows if own]
    return is_most(sum(found), len(found), 0.9)
