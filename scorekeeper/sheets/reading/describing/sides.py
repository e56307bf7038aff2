"""Finds how a sheet of results names its sides: in columns, in one cell or in its headings."""

from itertools import combinations

from scorekeeper.common.pacing import paced, pause
from scorekeeper.common.words import quoted, series
from scorekeeper.rules.variants import MAX_SIDES
from scorekeeper.sheets.reading import cells
from scorekeeper.sheets.reading.describing.draft import Draft, Profile, is_most, listed, one_each
from scorekeeper.sheets.reading.describing.headed_scores import assign_headed_scores
from scorekeeper.sheets.reading.describing.headings import PEOPLE, read_heading
from scorekeeper.sheets.reading.describing.labels import has_matchups
from scorekeeper.sheets.reading.describing.names import (
    NameColumns,
    SideColumns,
    find_names,
    group_by_headings,
    group_by_layout,
)
from scorekeeper.sheets.reading.describing.one_side import assign_one_side
from scorekeeper.sheets.reading.describing.results import as_sides, assign_results
from scorekeeper.sheets.reading.describing.scores import (
    choose_scores,
    find_scores,
    holds_results,
    share_a_word,
)
from scorekeeper.sheets.reading.errors import Column
from scorekeeper.sheets.reading.kinds import HIGH_SCORE, TEXT
from scorekeeper.sheets.reading.options import ROSTER


def assign_sides(draft: Draft) -> bool:
    """Give the columns their roles, and return True; or False if the sheet is only names."""
    scores = find_scores(draft)
    if not scores and _assign_names_with_scores(draft):
        return True
    if scores and all(map(cells.as_whole_game, scores[0].values[:1])) and holds_results(scores[0]):
        for profile in (p for p in scores if all(map(cells.as_whole_game, p.values[:1]))):
            draft.give(profile, "whole game")
        return True
    found = find_names(draft, scores)
    matchups = [profile for profile in draft.free() if has_matchups(profile)]
    if matchups and sum(profile not in matchups for profile in found.names) < 2:
        # With a column for each table, a row holds several games.
        results = sum(map(holds_results, scores))
        for profile in matchups if not scores or results == len(matchups) else matchups[:1]:
            draft.give(profile, "both sides")
        scores = choose_scores(draft, scores, 2, [])
        assign_results(draft, [SideColumns([], "1"), SideColumns([], "2")], scores, found)
        return True
    sides, scores = _group(draft, found, scores)
    if len(sides) > 1:
        _check_one_game(draft, sides, scores)
        assign_results(draft, sides, scores, found)
        return True
    is_only_headed = not found.names or (len(scores) > 1 and _is_beside_scores(found, scores))
    if is_only_headed and assign_headed_scores(draft, scores, found.echoes):
        return True
    return assign_one_side(draft, found, scores)


def _assign_names_with_scores(draft: Draft) -> bool:
    """Give roles to columns of cells such as "Aces 520", and say whether there were any."""
    found = []
    for profile in (p for p in draft.free() if p.kind == TEXT and p.is_dense):
        pause()
        parts = [both for cell in profile.values if (both := cells.as_name_and_score(cell))]
        if is_most(len(parts), len(profile.values)):
            found.append((profile, parts))
    # "Team 101" and "Pair 205" are numbered, and a list of them does not end like games.
    names = {name for _, parts in found for name, _ in parts}
    is_numbered = len(names) < 2 or any(
        read_heading(Column(0, name)).field in ("team", *PEOPLE) for name in paced(names)
    )
    rows = zip(*(parts for _, parts in found), strict=False)
    bests = [max(int(score) for _, score in row) for row in rows]
    ends = sum(2 * HIGH_SCORE <= best <= draft.target + 1000 for best in bests)
    if len(found) < 2 or is_numbered or not is_most(ends, len(bests)):
        return False
    draft.give_all(one_each("name and score", (profile for profile, _ in found)))
    return True


def _is_beside_scores(found: NameColumns, scores: list[Profile]) -> bool:
    """Say whether the text is only a venue or such, beside scores under their sides' names."""
    if any(p.field in ("team", *PEOPLE) or p.side == "opponent" for p in found.names):
        return False
    if all(score.side or score.heading.named for score in scores):
        return True
    if any(share_a_word(name, score) for name in found.names for score in scores):
        return False
    is_anonymous = any(s.field or not s.column.heading for s in scores)
    return not (is_anonymous or share_a_word(*scores[:2]))


def _group(
    draft: Draft, found: NameColumns, scores: list[Profile]
) -> tuple[list[SideColumns], list[Profile]]:
    """Return the sides that a row names, if there are several, and the scores that go with them."""
    names = found.names
    if len(sides := group_by_headings(draft, names) if len(names) > 1 else []) > 1:
        return sides, choose_scores(draft, scores, len(sides), names)
    has_result = scores or found.echoes or draft.having("won or lost")
    if sides or len(names) < 2 or not (has_result or _could_be_fixtures(draft, found)):
        return [], scores
    if [profile.field == "partner" for profile in names] == [False, True]:
        return [], scores
    is_pair = not scores or holds_results(scores[0])
    if not found.is_sure and not is_pair and len(scores) == 1:
        return [], scores
    if not found.is_sure and len(scores) > 1 and _is_beside_scores(found, scores):
        is_headed = any(score.side or score.heading.named for score in scores)
        is_headed = is_headed or scores[0].cells == scores[1].cells  # as partners' are
        if len(names) % len(scores) == 0 and not is_headed:
            raise _ask_who_played(draft, names, scores)
        return [], scores
    sizes = (2,) if is_pair else (max(2, len(scores)), 2, 3)
    number = next((size for size in sizes if len(names) % size == 0), None)
    if number is None or len(names) > 4 * number:
        pairs = list(combinations(names, 2))[:6] if len(scores) <= 2 else []
        choices = [as_sides(pair, scores) for pair in pairs]
        raise draft.ask_for_columns(f"Which of columns {listed(names)} name the sides?", choices)
    scores = choose_scores(draft, scores, number, names)
    # Where two columns hold the same names, a row may have its own side's score alone.
    has_opponents = len(names) == 2 and names[0].all_names == names[1].all_names
    if len(scores) == 1 and not is_pair and (not has_opponents or any(p.field for p in names)):
        return [], scores
    return group_by_layout(draft, names, [] if is_pair else scores, number), scores


def _could_be_fixtures(draft: Draft, found: NameColumns) -> bool:
    """Say whether rows of names without scores are fixtures, rather than a roster."""
    if draft.options.rows:
        return draft.options.rows != ROSTER
    counts = [len(names) for profile in found.names for names in profile.names]
    everyone = frozenset[str]().union(*(profile.all_names for profile in found.names))
    is_shared = len(everyone) < sum(len(profile.all_names) for profile in found.names)
    is_labelled = bool(draft.having("date", "week", "round", "table"))
    is_unknown = not any(profile.field for profile in found.names)
    is_repeated = 4 * len(everyone) < 3 * sum(counts)
    return sum((is_shared and is_repeated, is_labelled, is_unknown)) > 1


def _ask_who_played(draft: Draft, names: list[Profile], scores: list[Profile]) -> Exception:
    doubt = (
        f"The sides could be named in columns {listed(names)}, "
        f"or by the headings {series(quoted(p.column.heading) for p in scores)}."
    )
    return draft.ask_for_columns(doubt, [as_sides(names, scores), as_sides([], scores)])


def _check_one_game(draft: Draft, sides: list[SideColumns], scores: list[Profile]) -> None:
    """Refuse two games side by side: only people play alone in fours, and with no gap between."""
    if len(sides) > MAX_SIDES:
        raise draft.misfit(f"A game has at most {MAX_SIDES} sides, but a row has {len(sides)}.")
    if len(sides) < 4 or len(sides) % 2:
        return
    starts = sorted(each.names[0].position for each in sides)
    gaps = [p.position for p in draft.profiles[starts[0] : starts[-1]] if not any(p.cells)]
    gaps = [gap for gap in gaps if not draft.profiles[gap].column.heading]
    is_parted = bool(gaps) and not any(starts[0] < gap < starts[1] for gap in gaps)
    if is_parted or all(s.names[0].field == "team" and not s.mark for s in sides):
        cause = "Games seem to stand side by side. Import the file once for each of them."
        ordered = sorted(sides, key=lambda each: each.names[0].position)
        games = [
            as_sides([*ordered[at].names, *ordered[at + 1].names], scores[at : at + 2])
            for at in range(0, len(sides), 2)
            if len(scores) == len(sides)
        ]
        raise draft.misfit(cause, *map(draft.roles_with, games))
