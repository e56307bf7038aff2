"""Gives roles to the columns of a sheet of results: each side's names and its score."""

from collections.abc import Sequence
from itertools import chain, combinations

from scorekeeper.common.pacing import paced, pause
from scorekeeper.common.words import count, quoted, series
from scorekeeper.rules.variants import MAX_SIDES
from scorekeeper.sheets.reading import cells
from scorekeeper.sheets.reading.describing.draft import Draft, RoleChoice
from scorekeeper.sheets.reading.describing.headed_scores import assign_headed_scores
from scorekeeper.sheets.reading.describing.headings import PEOPLE, read_heading, side_rank
from scorekeeper.sheets.reading.describing.labels import has_matchups
from scorekeeper.sheets.reading.describing.names import (
    NameColumns,
    SideColumns,
    find_names,
    group_by_headings,
    group_by_layout,
    link,
    name_fields,
)
from scorekeeper.sheets.reading.describing.one_side import assign_one_side
from scorekeeper.sheets.reading.describing.profiles import (
    HIGH_SCORE,
    NUMBER,
    TEXT,
    Profile,
    is_most,
)
from scorekeeper.sheets.reading.describing.scores import (
    choose_scores,
    find_scores,
    holds_results,
    is_against,
    look_like_games,
    share_a_word,
    worked_out_from,
)
from scorekeeper.sheets.reading.describing.winners import (
    BY_OUTCOME,
    assign_echoes,
    assign_without_result,
)
from scorekeeper.sheets.reading.description import Role, side
from scorekeeper.sheets.reading.errors import Column
from scorekeeper.sheets.reading.options import ROSTER


def assign_sides(draft: Draft) -> bool:
    """Give the columns their roles, and return True; or False if the sheet is only names."""
    scores = find_scores(draft)
    if not scores and _assign_names_with_scores(draft):
        return True
    if scores and all(map(cells.as_whole_game, scores[0].values[:1])) and holds_results(scores[0]):
        draft.give(scores[0], "whole game")
        return True
    found = find_names(draft, scores)
    matchups = [profile for profile in draft.free() if has_matchups(profile)]
    if matchups and sum(profile not in matchups for profile in found.names) < 2:
        draft.give(matchups[0], "both sides")
        scores = choose_scores(draft, scores, 2, [])
        _assign_results(draft, [SideColumns([], "1"), SideColumns([], "2")], scores, found)
        return True
    sides, scores = _group(draft, found, scores)
    if len(sides) > 1:
        _check_one_game(draft, sides, scores)
        _assign_results(draft, sides, scores, found)
        return True
    is_only_headed = not found.names or (len(scores) > 1 and _is_beside_scores(found, scores))
    if is_only_headed and assign_headed_scores(draft, scores, found.echoes):
        return True
    return assign_one_side(draft, found, scores)


def _assign_names_with_scores(draft: Draft) -> bool:
    """Handle columns of cells such as "Aces 520"."""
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
    for number, (profile, _) in enumerate(found, 1):
        draft.give(profile, "name and score", side(number))
    return True


def _is_beside_scores(found: NameColumns, scores: list[Profile]) -> bool:
    """Whether the text is something like a venue, beside scores under their sides' own names."""
    if any(
        p.heading.field in ("team", *PEOPLE) or p.heading.side == "opponent" for p in found.names
    ):
        return False
    if all(score.heading.side or score.heading.named for score in scores):
        return True
    if any(share_a_word(name, score) for name in found.names for score in scores):
        return False
    is_anonymous = any(s.heading.field or not s.column.heading for s in scores)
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
    is_pair = not scores or holds_results(scores[0])
    if not found.is_sure and not is_pair and len(scores) == 1:
        return [], scores
    if not found.is_sure and len(scores) > 1 and _is_beside_scores(found, scores):
        is_headed = any(score.heading.side or score.heading.named for score in scores)
        is_headed = is_headed or scores[0].cells == scores[1].cells  # as partners' are
        if len(names) % len(scores) == 0 and not is_headed:
            raise _ask_who_played(draft, names, scores)
        return [], scores
    sizes = (2,) if is_pair else (max(2, len(scores)), 2, 3)
    number = next((size for size in sizes if len(names) % size == 0), None)
    if number is None or len(names) > 4 * number:
        listed = series(profile.column for profile in names)
        pairs = list(combinations(names, 2))[:6] if len(scores) <= 2 else []
        choices = [_as_sides(pair, scores) for pair in pairs]
        raise draft.ask_for_columns(f"Which of columns {listed} name the sides?", choices)
    scores = choose_scores(draft, scores, number, names)
    if len(scores) == 1 and not is_pair and not _has_opponents(names):
        return [], scores
    return group_by_layout(draft, names, [] if is_pair else scores, number), scores


def _as_sides(names: Sequence[Profile], scores: list[Profile]) -> RoleChoice:
    """Return roles that share the names and the scores among the sides, from left to right."""
    size = max(1, len(names) // max(2, len(scores)))
    roles = {
        p: Role("team" if size == 1 else "player", side(at // size + 1))
        for at, p in enumerate(names)
    }
    for number, score in enumerate(scores, 1):
        roles[score] = Role("both scores") if holds_results(score) else Role("score", side(number))
    return roles


def _has_opponents(names: list[Profile]) -> bool:
    """Whether two columns hold the same names, so that a row has its side's score alone."""
    return (
        len(names) == 2
        and not any(p.heading.field for p in names)
        and (names[0].all_names == names[1].all_names)
    )


def _could_be_fixtures(draft: Draft, found: NameColumns) -> bool:
    """Whether rows of names without scores say who meets whom, rather than who is in the league."""
    if draft.options.rows:
        return draft.options.rows != ROSTER
    counts = [len(names) for profile in found.names for names in profile.names]
    everyone = frozenset[str]().union(*(profile.all_names for profile in found.names))
    is_shared = len(everyone) < sum(len(profile.all_names) for profile in found.names)
    is_labelled = bool(draft.having("date", "week", "round", "table"))
    is_unknown = not any(profile.heading.field for profile in found.names)
    is_repeated = 4 * len(everyone) < 3 * sum(counts)
    return (is_shared and is_repeated and (is_labelled or is_unknown)) or (
        is_labelled and is_unknown
    )


def _ask_who_played(draft: Draft, names: list[Profile], scores: list[Profile]) -> Exception:
    doubt = (
        f"The sides could be named in columns {series(p.column for p in names)}, "
        f"or by the headings {series(quoted(p.column.heading) for p in scores)}."
    )
    return draft.ask_for_columns(doubt, [_as_sides(names, scores), _as_sides([], scores)])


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
    if is_parted or all(s.names[0].heading.field == "team" and not s.mark for s in sides):
        cause = "Games seem to stand side by side. Import the file once for each of them."
        ordered = sorted(sides, key=lambda each: each.names[0].position)
        games = [
            _as_sides([*ordered[at].names, *ordered[at + 1].names], scores[at : at + 2])
            for at in range(0, len(sides), 2)
            if len(scores) == len(sides)
        ]
        raise draft.misfit(cause, *map(draft.roles_with, games))


def _assign_results(
    draft: Draft, sides: list[SideColumns], scores: list[Profile], found: NameColumns
) -> None:
    names = [profile for each in sides for profile in each.names]
    is_by_outcome = {each.mark for each in sides} == BY_OUTCOME.keys()
    fields = name_fields(draft, sides) if names else {}
    if scores and (holds_results(scores[0]) or _is_one_for_both(scores, sides)):
        for profile in scores:
            draft.give(profile, "both scores")
        is_own_view = draft.having("won or lost") or any(c[0].isalpha() for c in scores[0].values)
        if is_own_view:  # "W 520-340" speaks of our side, wherever its column is
            sides.sort(key=lambda each: each.mark in ("opponent", "them"))
        scores = []
    else:
        _share_out(draft, sides, scores)
        sides.sort(key=lambda each: side_rank(each.mark))
    for number, each in enumerate(sides, 1):
        owner = BY_OUTCOME[each.mark] if is_by_outcome else side(number)
        for profile in each.names:
            draft.give(profile, fields[profile], owner)
        for profile in each.scores:
            draft.give(profile, "score", owner)
    assign_echoes(draft, sides, found.echoes)
    _check_spare_scores(draft, sides, [profile for profile in scores if profile in draft.free()])
    has_result = draft.having("score", "both scores", "winner", "loser", "won or lost", "forfeit")
    if not (has_result or is_by_outcome or draft.having("both sides")):
        assign_without_result(draft, sides)


def _is_one_for_both(scores: list[Profile], sides: list[SideColumns]) -> bool:
    """Whether the one "Score" beside two sides must hold both, though its cells do not show it."""
    if len(scores) > 1 or len(sides) > 2 or scores[0].heading.mark or not scores[0].heading.field:
        return False
    return scores[0].kind != NUMBER or sides[1].mark != "opponent"


def _share_out(draft: Draft, sides: list[SideColumns], scores: list[Profile]) -> None:
    """Give each side its score: by their headings if those tell, and else from left to right."""
    marks = [score.heading.mark for score in scores]
    if len(scores) == 1 and len(sides) == 2:  # the other side's score is on its own row
        sides[0].scores = scores
    elif set(marks) == BY_OUTCOME.keys() and not any(each.mark in marks for each in sides):
        for score in scores:
            draft.give(score, "score", BY_OUTCOME[score.heading.mark])
    elif len(scores) == len(sides):
        marked = {each.mark: each for each in sides if each.mark}
        rest = []
        for score in scores:
            if each := marked.pop(score.heading.mark, None):
                each.scores = [score]
            else:
                rest.append(score)
        waiting = [each for each in sides if not each.scores]
        names = [profile for each in waiting for profile in each.names]
        links = link(names, rest) if len(rest) > 1 and names else None
        order = [links[names.index(each.names[0])] for each in waiting] if links else []
        if len(set(order)) == len(rest):
            rest = [rest[at] for at in order]
        elif all(score.heading.mark for score in rest):
            rest.sort(key=lambda score: side_rank(score.heading.mark))
            _check_numbering(draft, waiting, rest)
            waiting.sort(key=lambda each: side_rank(each.mark))
        else:
            has_opponent = any(each.mark == "opponent" for each in waiting)
            rest.sort(key=is_against if has_opponent else lambda s: side_rank(s.heading.mark))
            if has_opponent and any(map(is_against, rest)):
                waiting.sort(key=lambda each: each.mark == "opponent")
        for each, score in zip(waiting, rest, strict=True):
            each.scores = [score]


def _check_numbering(draft: Draft, sides: list[SideColumns], scores: list[Profile]) -> None:
    """Ask whose "Score 1" is, where the visitors stand to the left of the home side."""
    if [each.mark for each in sides] == ["away", "home"] and scores[0].heading.mark == "1":
        names = [profile for each in sides for profile in each.names]
        doubt = f"Column {scores[0].column} could be the visitors' score, or the home side's."
        choices = [_as_sides(names, scores), _as_sides(names, scores[::-1])]
        raise draft.ask_for_columns(doubt, choices)


def _check_spare_scores(draft: Draft, sides: list[SideColumns], spare: list[Profile]) -> None:
    """Ask about scores that found no side, and other columns that look like a game's scores."""
    used = draft.having("score")
    for profile in (p for p in draft.free("", "other") if p.has_high_scores and len(used) > 1):
        if reason := worked_out_from(profile, used):
            draft.skip(profile, reason)
    fields = ("",) if used or draft.having("both scores") else ("", "other", "standing")
    others = [profile for profile in draft.free(*fields) if profile.has_high_scores]
    others = [profile for profile in others if min(profile.figures) < 1.5 * draft.target]
    if not spare and not (len(others) >= len(sides) and look_like_games(others)):
        return
    if not spare and _never_end(draft, others, used):
        return
    spare = spare or others
    if len(used + spare) < len(sides):
        shape = f"{count(len(sides), 'side')} but {count(len(spare), 'score')}"
        raise draft.misfit(f"The header has {shape}.")
    owners = draft.description.sides or [side(n + 1) for n in range(len(sides))]
    roles = [Role("score", owner) for owner in owners]
    every = sorted(used + spare, key=lambda profile: profile.position)
    size, unused = len(sides), dict.fromkeys(every, Role("unused"))
    games = [every[at : at + size] for at in range(0, len(every) - size + 1, size)]
    games = games if len(every) % size == 0 else [every[:size], every[-size:]]
    choices = [unused | dict(zip(game, roles, strict=True)) for game in games]
    if len(every) % size == 0:
        *earlier, last = games
        is_total = len(earlier) > 1 and all(
            worked_out_from(total, parts) == "the sum of the scores"
            for total, *parts in zip(last, *earlier, strict=True)
        )
        each = (zip(game, roles, strict=True) for game in (earlier if is_total else games))
        choices.insert(0, unused | dict(chain(*each)))
    doubt = (
        f"Columns {series(p.column for p in every)} could all be scores, of {size} sides. "
        "A row may hold several games, or some of these may be something else."
    )
    raise draft.ask_for_columns(doubt, choices)


def _never_end(draft: Draft, others: list[Profile], used: list[Profile]) -> bool:
    """Whether they always stop short, as half-time scores do, of a target that `used` reach."""
    rows = zip(*(profile.numbers for profile in used), strict=True)
    ends = sum(max(figure or 0 for figure in row) >= draft.target for row in rows)
    is_short = all(max(profile.figures) < draft.target for profile in others)
    return is_short and is_most(ends, len(draft.rows), 0.75)
