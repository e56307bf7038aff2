"""Finds the column that says who won, and decides about rows that have no result at all."""

from scorekeeper.common.words import series
from scorekeeper.league.roster import name_key
from scorekeeper.sheets.reading import cells
from scorekeeper.sheets.reading.describing.draft import Draft, RoleChoice
from scorekeeper.sheets.reading.describing.names import (
    SideColumns,
)
from scorekeeper.sheets.reading.describing.profiles import (
    NUMBER,
    Profile,
    is_most,
)
from scorekeeper.sheets.reading.description import LOSING, WINNING, Role, side
from scorekeeper.sheets.reading.errors import ambiguous
from scorekeeper.sheets.reading.options import GAMES, ROSTER, SCHEDULE

BY_OUTCOME = {"winner": WINNING, "loser": LOSING}


def assign_echoes(draft: Draft, sides: list[SideColumns], echoes: list[Profile]) -> None:
    """Take a column that repeats a side for the winner, if its heading or the scores say so."""
    for profile in echoes:
        if profile.heading.side in BY_OUTCOME and not draft.having(profile.heading.side):
            draft.give(profile, profile.heading.side)
    unknown = [profile for profile in echoes if profile in draft.free()]
    if draft.having("winner", "loser", "won or lost") or not unknown:
        return None
    leaders = _leaders(draft, sides)
    for profile in unknown:
        named = [_side_named(sides, profile, at) for at in range(len(profile.cells))]
        pairs = [(a, b) for a, b in zip(named, leaders, strict=True) if None not in (a, b)]
        if is_most(sum(a == b for a, b in pairs), len(pairs), 0.9):
            return draft.give(profile, "winner")
    is_owned = any(profile.heading.side for profile in draft.having("score"))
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


def assign_without_result(draft: Draft, sides: list[SideColumns]) -> None:
    """Decide about rows that name sides and nothing more: fixtures, or winners and losers."""
    for profile in draft.free():
        if profile.values == [] and (
            error := next(filter(cells.is_sheet_error, profile.cells), "")
        ):
            cells.check_no_error(draft.rows[profile.cells.index(error)], profile.column)
    if draft.options.rows == GAMES and len(sides) == 2:
        for each, owner in zip(sides, (WINNING, LOSING), strict=True):
            for profile in each.names:
                draft.give(profile, draft.description.roles[profile.column].field, owner)
    elif not draft.options.rows:
        numbers = [p for p in draft.free("") if p.kind == NUMBER]
        words = [p for p in draft.free("", "won or lost", "score") if _may_say_who_won(p, sides)]
        if words or len(numbers) >= len(sides):
            choice = {p: Role("score", side(n + 1)) for n, p in enumerate(numbers[-len(sides) :])}
            choice = {words[0]: Role("winner")} if words else choice
            doubt = f"Could {series(p.column for p in choice)} be the result of each game?"
            raise draft.ask_for_columns(doubt, [choice, {}])
        if not all(each.mark or each.names[0].heading.field == "team" for each in sides):
            cause = (
                "The rows name sides but give no result. They could be games still to play, "
                "or games with the winners first, or a roster."
            )
            raise ambiguous(cause, "rows", (SCHEDULE, GAMES, ROSTER), draft.header_number)


def _may_say_who_won(profile: Profile, sides: list[SideColumns]) -> bool:
    """Whether it is headed as a result, or its cells point at sides as "Home" and "A" do."""
    headings = {name_key(p.column.heading) for each in sides for p in each.names}
    marks = headings | {heading[:1] for heading in headings}
    values = {name_key(value) for value in profile.values}
    return bool(values) and (bool(profile.heading.field) or values <= marks)
