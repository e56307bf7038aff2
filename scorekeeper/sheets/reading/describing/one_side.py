"""Proposes readings of a sheet whose rows name one side or player, and finds what joins them."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from scorekeeper.common.pacing import paced
from scorekeeper.league.roster import name_key
from scorekeeper.rules.variants import MAX_SEATS
from scorekeeper.sheets.reading.cells import as_side_number
from scorekeeper.sheets.reading.dates import as_date
from scorekeeper.sheets.reading.describing.columns import Columns
from scorekeeper.sheets.reading.describing.draft import Draft, Proposal, Roles
from scorekeeper.sheets.reading.describing.names import name_roles
from scorekeeper.sheets.reading.describing.profiles import Profile, is_most, listed
from scorekeeper.sheets.reading.describing.results import Sides
from scorekeeper.sheets.reading.describing.scores import (
    are_shared,
    is_sum,
    look_like_games,
    worked_out_from,
)
from scorekeeper.sheets.reading.description import UNUSED, Role, side
from scorekeeper.sheets.reading.headings import PEOPLE, SIDE_WORDS
from scorekeeper.sheets.reading.kinds import TEXT
from scorekeeper.sheets.reading.options import PLAYERS
from scorekeeper.sheets.reading.sums import LOW_TARGET, MAX_HAND_POINTS

KEY_FIELDS = ("id", "game", "week", "round", "table", "time")
_SIDE_LABELS = {*"123abc", *SIDE_WORDS, "n/s", "e/w"}


def propose_one_side(draft: Draft, found: Columns, names: list[Profile]) -> Iterator[Proposal]:
    """Propose that a row is one side's or player's part in a game. `names` may be empty."""
    scores, choices = found.likeliest_scores(1), list[Roles]()
    texts = [profile for profile in found.texts if len(profile.all_names) > 1][:4]
    for own in [names] if names else [[profile] for profile in texts] + [texts] * (len(texts) == 2):
        roles = own_name_roles(draft, own)
        name = max(own, key=lambda profile: (roles[profile].field == "player", -profile.position))
        results = scores or found.verdicts or found.results
        if not results or {p.side for p in own} & {"opponent", "winner"}:
            return
        roles |= _game_keys(draft, name, results[0], roles[name].field == "player")
        both = found.likeliest_scores(2)
        is_by_side = len(both) > 1 and all(p.heading.mark and not p.is_against for p in both)
        if Role("side") in roles.values() and (is_by_side or results[0].is_result):
            yield from Sides(draft, found, [[], []], ["1", "2"], roles).propose()
        elif not (results[0].is_result or is_roster(draft, found, own) or _is_diary(found, own)):
            roles |= dict.fromkeys(found.verdicts, Role("won or lost"))
            groups = _own_scores(draft, found, scores, name.is_unique)
            choices += [roles | dict.fromkeys(group, Role("score", side(1))) for group in groups]
    doubt = (
        f"Which of columns {listed(scores)} is the score of a game?"
        if choices[1:] and scores
        else ""
    )
    if choices[1:] and not names and texts[1:]:
        doubt = f"Which of columns {listed(texts)} says whose row it is?"
    yield Proposal(choices, doubt)


def is_roster(draft: Draft, found: Columns, names: list[Profile]) -> bool:
    """Say whether the figures, beside each side once, are such as standings, a fee or a rating."""
    sides = [row for row in zip(*(p.names for p in names), strict=True) if any(row)]
    scores = found.likeliest_scores(1)
    is_keyed = any(not p.is_unique for p in draft.having("id", "game", "round", "table"))
    is_standings = draft.free("standing") and not is_keyed
    is_score = any(
        p.field == "score"
        or (p.has_high_scores and (p.field or scores[1:] or draft.having("date", *KEY_FIELDS)))
        or any(LOW_TARGET <= figure <= 1.5 * draft.target for figure in p.figures)
        for p in scores
    )
    return (
        len(set(sides)) == len(sides)
        and not draft.options.rows
        and bool(is_standings or not (is_score or found.verdicts))
    )


def _is_diary(found: Columns, names: list[Profile]) -> bool:
    """Say whether the rows have the other side's score too, and that side has no rows."""
    figures = [sorted(p.figures) for p in found.likeliest_scores(2)]
    is_unmatched = len(figures) == 2 and figures[0] != figures[1]
    is_again = not names[0].is_unique or any(profile.field == "partner" for profile in names)
    return is_unmatched and is_again and any(profile.is_against for profile in found.numbers)


def own_name_roles(draft: Draft, names: list[Profile]) -> Roles:
    """Return the roles of the names of a row's one side, and of a column that says which it is."""
    labels = [p for p in [*names, *draft.free("", "bare")] if _holds_side_labels(p, names)][:1]
    names = [profile for profile in names if profile not in labels]
    roles = dict.fromkeys(labels, Role("side")) | name_roles(draft, [names], [side(1)])
    if not any(profile.field for profile in names):
        team = min(names, key=lambda profile: len(profile.all_names))
        if len(names) == 2 and names[0].all_names.isdisjoint(names[1].all_names):
            roles[team] = Role("player" if team.is_unique else "team", side(1))
        elif len(names) == 1 and draft.options.rows == PLAYERS:
            roles[team] = Role("player", side(1))
    return roles


def _holds_side_labels(profile: Profile, names: list[Profile]) -> bool:
    """Say whether it says "A" or "B", or "Us" or "Them", beside the name of a player."""
    labels = [str(as_side_number(value) or value.casefold()) for value in profile.values]
    known = [label for label in labels if label in _SIDE_LABELS]
    is_beside_player = any(p.field in PEOPLE for p in names if p is not profile)
    is_labels = len(set(known)) > 1 and len(labels) - len(known) <= (len(known) > 3)
    return is_beside_player and is_labels and (profile.kind == TEXT or profile in names)


def _own_scores(
    draft: Draft, found: Columns, scores: list[Profile], is_each_once: bool
) -> list[list[Profile]]:
    """Pick among several columns: the total of the others, the side's own, or one a game."""
    if len(scores) < 2:
        return [scores]
    games = [profile for profile in found.numbers if "game" in profile.words]
    # Hands that nobody scored high in were not taken for scores, but are in the total too.
    wordings = [profile.heading_keys(False) for profile in scores]
    *parts, last = (p for p in found.numbers if p.field or p.heading_keys(False) in wordings)
    tops = [0, *(max(profile.figures, default=0) for profile in (*parts, last))]
    is_climb = all(after - before <= MAX_HAND_POINTS for before, after in pairwise(tops))
    is_climb = is_climb and max(tops[:-1]) < draft.target <= tops[-1]  # as a pad's totals do
    if parts != games and (is_climb or (is_sum(last, parts) and not look_like_games(parts))):
        return [[last]]
    scores = scores[:-1] if scores[2:] and worked_out_from(scores[-1], scores[:-1]) else scores
    ours, theirs = sorted(scores[:2], key=lambda profile: profile.is_against)
    if not scores[2:] and (theirs.is_against or sorted(ours.figures) == sorted(theirs.figures)):
        return [[ours]]
    is_numbered = all(profile.heading_keys(True) for profile in scores)
    return [scores] if is_each_once or is_numbered else [*([p] for p in scores[:5]), scores]


def _game_keys(draft: Draft, name: Profile, result: Profile, is_player: bool) -> Roles:
    """Drop the labels that only count rows and, if need be, add one that tells games apart."""
    counts = [p for p in draft.having(*KEY_FIELDS[:-1]) if p.is_unique and all(p.cells)]
    known = [profile for profile in draft.having(*KEY_FIELDS) if profile not in counts]
    spare = [p for p in draft.free("", "other") if p.is_dense and not p.has_high_scores]
    spare.sort(
        key=lambda profile: (not profile.figures, profile.figures != sorted(profile.figures))
    )
    tried = [[], *([profile] for profile in spare[:8])]
    fits = (more for more in tried if are_games(draft, known + more, name, result, is_player))
    return dict.fromkeys(counts, UNUSED) | dict.fromkeys(next(fits, []), Role("game"))


def game_rows(draft: Draft, keys: list[Profile]) -> list[list[int]]:
    """Return the places in the sample of the rows that share a day and `keys`."""
    dates = draft.having("date")
    groups, last = defaultdict(list), [""] * (len(keys) + len(dates))
    for at in paced(range(len(draft.rows))):
        days = [str(found.days) if (found := as_date(p.cells[at])) else "" for p in dates]
        labels = [*days, *(name_key(profile.cells[at]) for profile in keys)]
        last = [label or before for label, before in zip(labels, last, strict=True)]
        groups[tuple(last)].append(at)
    return list(groups.values())


def are_games(
    draft: Draft, keys: list[Profile], name: Profile, result: Profile, is_player: bool
) -> bool:
    """Say whether these keys put nearly every row in a group that could be one game."""
    fit = 0
    for group in game_rows(draft, keys):
        results = [result.cells[at] for at in group]
        most = MAX_SEATS if is_player or are_shared([results]) else 3
        is_each_once = 1 < len({name.names[at] for at in group}) == len(group) <= most
        fit += len(group) * (is_each_once and (len(set(results)) > 1 or result.is_result))
    return is_most(fit, len(draft.rows), 0.8)
