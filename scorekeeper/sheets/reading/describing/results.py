"""Gives the sides of a game their scores, and finds the column that says who won."""

from collections.abc import Sequence
from itertools import chain

from scorekeeper.common.words import count
from scorekeeper.league.roster import name_key
from scorekeeper.sheets.reading import cells
from scorekeeper.sheets.reading.describing.draft import (
    Draft,
    Profile,
    RoleChoice,
    best_scores,
    is_most,
    listed,
    one_each,
)
from scorekeeper.sheets.reading.describing.headings import side_rank
from scorekeeper.sheets.reading.describing.names import (
    NameColumns,
    SideColumns,
    link,
    name_fields,
)
from scorekeeper.sheets.reading.describing.scores import (
    holds_results,
    is_against,
    look_like_games,
    worked_out_from,
)
from scorekeeper.sheets.reading.description import LOSING, WINNING, Role, side
from scorekeeper.sheets.reading.errors import ambiguous, unreadable
from scorekeeper.sheets.reading.kinds import NUMBER
from scorekeeper.sheets.reading.options import GAMES, ROSTER, SCHEDULE

_BY_OUTCOME = {"winner": WINNING, "loser": LOSING}


def assign_results(
    draft: Draft, sides: list[SideColumns], scores: list[Profile], found: NameColumns
) -> None:
    names = [profile for each in sides for profile in each.names]
    is_by_outcome = {each.mark for each in sides} == _BY_OUTCOME.keys()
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
        owner = _BY_OUTCOME[each.mark] if is_by_outcome else side(number)
        for profile in each.names:
            draft.give(profile, fields[profile], owner)
        for profile in each.scores:
            draft.give(profile, "score", owner)
    _assign_echoes(draft, sides, found.echoes)
    _check_spare_scores(draft, sides, [profile for profile in scores if profile in draft.free()])
    has_result = draft.having("score", "both scores", "winner", "loser", "won or lost", "forfeit")
    if not (has_result or is_by_outcome or draft.having("both sides")):
        _assign_without_result(draft, sides)


def _is_one_for_both(scores: list[Profile], sides: list[SideColumns]) -> bool:
    """Say whether the one "Score" beside two sides must hold both, whatever its cells show."""
    if len(scores) > 1 or len(sides) > 2 or scores[0].heading.mark or not scores[0].field:
        return False
    return scores[0].kind != NUMBER or sides[1].mark != "opponent"


def _share_out(draft: Draft, sides: list[SideColumns], scores: list[Profile]) -> None:
    """Give each side its score: by their headings if those tell, and else from left to right."""
    marks = [score.heading.mark for score in scores]
    if len(scores) == 1 and len(sides) == 2:  # the other side's score is on its own row
        sides[0].scores = scores
    elif set(marks) == _BY_OUTCOME.keys() and not any(each.mark in marks for each in sides):
        for score in scores:
            draft.give(score, "score", _BY_OUTCOME[score.heading.mark])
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
            _warn_of_numbering(draft, waiting, rest)
            waiting.sort(key=lambda each: side_rank(each.mark))
        else:
            has_opponent = any(each.mark == "opponent" for each in waiting)
            rest.sort(key=is_against if has_opponent else lambda s: side_rank(s.heading.mark))
            if has_opponent and any(map(is_against, rest)):
                waiting.sort(key=lambda each: each.mark == "opponent")
        for each, score in zip(waiting, rest, strict=True):
            each.scores = [score]


def _warn_of_numbering(draft: Draft, sides: list[SideColumns], scores: list[Profile]) -> None:
    """Say whose "Score 1" is, where the visitors stand to the left of the home side."""
    if [each.mark for each in sides] == ["away", "home"] and scores[0].heading.mark == "1":
        other = draft.roles_with(as_sides([p for each in sides for p in each.names], scores))
        warning = (
            f"Column {scores[0].column} was read as the home side's score. If it is the "
            f"visitors', import with columns={other}."
        )
        draft.warnings.add("home_score_first", warning, parameter="columns", choice=other)


def _check_spare_scores(draft: Draft, sides: list[SideColumns], spare: list[Profile]) -> None:
    """Ask about scores that found no side, and other columns that look like a game's scores."""
    used = draft.having("score")
    for profile in (p for p in draft.free("", "other") if p.has_high_scores and len(used) > 1):
        if reason := worked_out_from(profile, used):
            draft.skip(profile, reason)
    fields = ("", "bare") if used or draft.having("both scores") else ("", "other", "standing")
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
    marked = [p for each in sides for p in spare if p.side and p.side == each.mark]
    is_one_each = len(marked) == len(sides) and all(len(each.scores) == 1 for each in sides)
    every = [*(each.scores[0] for each in sides), *marked] if is_one_each else sorted(used + spare)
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
        f"Columns {listed(every)} could all be scores, of {size} sides. "
        "A row may hold several games, or some of these may be something else."
    )
    raise draft.ask_for_columns(doubt, choices)


def _never_end(draft: Draft, others: list[Profile], used: list[Profile]) -> bool:
    """Say whether they always stop short, as half-time scores do, of a target that `used` reach."""
    ends = sum(best >= draft.target for best in best_scores(used))
    is_short = all(max(profile.figures) < draft.target for profile in others)
    return is_short and is_most(ends, len(draft.rows), 0.75)


def as_sides(names: Sequence[Profile], scores: list[Profile]) -> RoleChoice:
    """Return roles that share the names and the scores among the sides, from left to right."""
    size = max(1, len(names) // max(2, len(scores)))
    roles = {
        p: Role("team" if size == 1 else "player", side(at // size + 1))
        for at, p in enumerate(names)
    }
    for number, score in enumerate(scores, 1):
        roles[score] = Role("both scores") if holds_results(score) else Role("score", side(number))
    return roles


def _assign_echoes(draft: Draft, sides: list[SideColumns], echoes: list[Profile]) -> None:
    """Take a column that repeats a side for the winner, if its heading or the scores say so."""
    for profile in echoes:
        if profile.side in _BY_OUTCOME and not draft.having(profile.side):
            draft.give(profile, profile.side)
    unknown = [profile for profile in echoes if profile in draft.free()]
    if draft.having("winner", "loser", "won or lost") or not unknown:
        return None
    leaders = _leaders(draft, sides)
    for profile in unknown:
        named = [_side_named(sides, profile, at) for at in range(len(profile.cells))]
        pairs = [(a, b) for a, b in zip(named, leaders, strict=True) if None not in (a, b)]
        if is_most(sum(a == b for a, b in pairs), len(pairs), 0.9):
            return draft.give(profile, "winner")
    is_owned = any(profile.side for profile in draft.having("score"))
    named = [_side_named(sides, unknown[0], at) for at in range(len(leaders))]
    is_possible = not any(leaders) and (len(set(named) - {None}) > 1 or set(leaders) == {None})
    if is_possible and not is_owned:
        choices: list[RoleChoice] = [{unknown[0]: Role(field)} for field in ("winner", "unused")]
        scores = [score for each in sides for score in each.scores]
        choices[0] |= {p: Role("score", o) for p, o in zip(scores, (WINNING, LOSING), strict=False)}
        doubt = f"Column {unknown[0].column} names a side of each game; is that the winner?"
        raise draft.ask_for_columns(doubt, choices)
    return None


def _side_named(sides: list[SideColumns], echo: Profile, at: int) -> int | None:
    found = (n for n, s in enumerate(sides) if any(echo.names[at] & p.names[at] for p in s.names))
    return next(found, None)


def _leaders(draft: Draft, sides: list[SideColumns]) -> list[int | None]:
    """Return the side with the highest score in each sampled row."""
    both, leaders = draft.having("both scores"), list[int | None]()
    for at in range(len(draft.rows)):
        result = cells.as_result(both[0].cells[at]) if both else None
        figures = result[:2] if result else [p.numbers[at] for s in sides for p in s.scores[:1]]
        filled = [figure for figure in figures if figure is not None]
        leaders.append(list(figures).index(max(filled)) if len(set(filled)) > 1 else None)
    return leaders


def _assign_without_result(draft: Draft, sides: list[SideColumns]) -> None:
    """Decide about rows that name sides and nothing more: fixtures, or winners and losers."""
    for profile in (p for p in draft.free() if not p.values):  # its formulas may all have failed
        for row in draft.rows:
            cells.check_no_error(row, profile.column)
    if draft.options.rows == GAMES and len(sides) == 2:
        for each, owner in zip(sides, (WINNING, LOSING), strict=True):
            for profile in each.names:
                draft.give(profile, draft.description.roles[profile.column].field, owner)
    elif not draft.options.rows:
        _check_no_winner_marked(draft)
        numbers = [p for p in draft.free("") if p.kind == NUMBER]
        words = [p for p in draft.free("", "won or lost", "score") if _may_say_who_won(p, sides)]
        if words or len(numbers) >= len(sides):
            choice = one_each("score", numbers[-len(sides) :])
            choice = {words[0]: Role("winner")} if words else choice
            doubt = f"Could {listed(choice)} be the result of each game?"
            raise draft.ask_for_columns(doubt, [choice, {}])
        if not all(each.mark or each.names[0].field == "team" for each in sides):
            cause = (
                "The rows name sides but give no result. They could be games still to play, "
                "or games with the winners first, or a roster."
            )
            raise ambiguous(cause, "rows", (SCHEDULE, GAMES, ROSTER), draft.header_number)


def _check_no_winner_marked(draft: Draft) -> None:
    """Refuse to take games for fixtures where a tick, or a "(W)" by a name, says who won."""
    for profile in draft.profiles:
        is_ticked = {"win", "won", "wins"} & set(profile.words)
        is_ticked = is_ticked and set(map(cells.folded, profile.cells)) & (cells.YES - {"1"})
        if is_ticked or any(cell.casefold().endswith("(w)") for cell in profile.values):
            cause = (
                f"Column {profile.column} seems to mark winners. Name them in a column headed "
                '"Winner" instead or, if no game is played yet, import with rows=schedule.'
            )
            raise unreadable(cause, draft.header_number, "rows")


def _may_say_who_won(profile: Profile, sides: list[SideColumns]) -> bool:
    """Say whether it is headed as a result, or its cells point at sides as "Home" and "A" do."""
    headings = {name_key(p.column.heading) for each in sides for p in each.names}
    marks = headings | {heading[:1] for heading in headings}
    values = {name_key(value) for value in profile.values}
    return bool(values) and (bool(profile.field) or values <= marks)
