"""Completes a description whose roles and kind of row are known, and says what it assumes."""

from collections.abc import Iterator

from scorekeeper.common.pacing import paced
from scorekeeper.common.refusal import Refusal
from scorekeeper.common.words import quoted
from scorekeeper.sheets.reading.describing.draft import Draft
from scorekeeper.sheets.reading.describing.hands import name_bidders
from scorekeeper.sheets.reading.describing.headed_sides import name_headed_sides
from scorekeeper.sheets.reading.describing.row_kind import says_who_won
from scorekeeper.sheets.reading.describing.scores import is_sum, link, worked_out_from
from scorekeeper.sheets.reading.description import NAME_FIELDS, UNUSED, WINNING, Role, side
from scorekeeper.sheets.reading.options import (
    GRID,
    HALF_GAMES,
    HANDS,
    PLAYERS,
    ROSTER,
    RUNNING_TOTALS,
    SCHEDULE,
    SIDES,
)

_BY_HAND = ("dealer", "rules", "preset", "rulings", "substitutions", "explanation")
_IDLE = {
    ROSTER: (*_BY_HAND, "date", "time", "note", "status", "variant", "won or lost", "forfeit"),
    SCHEDULE: (*_BY_HAND, "note", "score", "both scores", "winner", "loser", "won or lost"),
}


def finish(draft: Draft) -> Refusal | None:
    """Complete the description, or return its refusal."""
    description, kind = draft.description, draft.description.rows
    for total, source in draft.totals.items() if kind in (HANDS, RUNNING_TOTALS) else ():
        if source in draft.having("score"):
            draft.give(total, "total", description.roles[source.column].owner)
    if kind == SCHEDULE and draft.is_inferred and not description.columns("round", "week"):
        draft.give_all({p: Role("round") for p in draft.having("game") if not p.is_unique})
    if need := next((need for need, is_met in _needs(draft) if not is_met), None):
        if kind == SCHEDULE and not draft.options.rows and description.sides[2:]:
            cause = f"A row names {len(description.sides)} sides, but no column has its result."
            return draft.misfit(f'{cause} The sheet needs scores, or a column headed "Winner".')
        return draft.misfit(f"With rows={kind}, the columns must hold {need}.")
    # A role that this kind of row has no use for is dropped, so that a warning names its column.
    idle = _IDLE.get(kind or "", ("note", "forfeit") if description.bidders else _BY_HAND)
    draft.give_all({p: UNUSED for p in draft.profiles if description.roles[p.column].field in idle})
    if kind == ROSTER:
        if any(p.field == "standing" or p.has_high_scores for p in draft.having("unused")):
            warning = "Standings are worked out from games, so only the names were taken."
            draft.warnings.add("standings_read_as_roster", warning, parameter="rows")
    elif description.bidders:
        name_bidders(draft)
    elif not description.side_marks:
        name_headed_sides(draft)
        for step in (_explain_unused, _warn_of_names, _warn_of_order) if draft.is_inferred else ():
            step(draft)
    return None


def _needs(draft: Draft) -> Iterator[tuple[str, object]]:
    """Yield each thing that this kind of row needs, and whether the roles have it."""
    description = draft.description
    kind, sides, has = description.rows, description.sides, description.columns
    scores = [len(has("score", "name and score", owner=owner)) for owner in sides]
    named = [owner for owner in sides if has(*NAME_FIELDS, "name and score", owner=owner)]
    is_told = WINNING in sides or draft.verdicts or description.side_marks or says_who_won(draft)
    if description.bidders and kind == HANDS:
        levels = description.owners("seat"), description.owners("side")
        is_numbered = all(o.endswith(f" {n}") for own in levels for n, o in enumerate(own, 1))
        yield "seats and sides that are numbered from 1", is_numbered
        yield "bids and tricks for 2 to 6 seats or sides", 1 < len(levels[0] or levels[1]) < 7
    elif description.bidders and kind in (SIDES, PLAYERS):
        yield (
            "a name, a bid and tricks for side 1 alone",
            named == [*description.bidders] == [side(1)],
        )
    elif kind == ROSTER:
        yield "a team or a player", has(*NAME_FIELDS, "first name", "team list", owner="")
    elif kind == GRID:
        yield "a team or a player for each row", has(*NAME_FIELDS, owner="")
        yield "a score for each side that it may meet", sum(map(bool, scores)) > 1
    elif kind == SCHEDULE:
        yield "the names of two sides", len(named) == len(sides) == 2 or has("both sides")
    elif kind in (SIDES, PLAYERS, HALF_GAMES) and description.has_half_of_result:
        yield "the name of side 1", side(1) in named
        yield "the score of side 1, or whether it won", scores[0] or is_told or has("both scores")
    else:
        yield "two sides or more", sides[1:] or has("both sides") or (sides and has("both scores"))
        is_pad = kind in (HANDS, RUNNING_TOTALS)
        is_by_outcome = len(has("score")) == 2 and has("score", owner=WINNING) and is_told
        is_in_one_cell = has("both scores") and not (is_pad and sides[2:])
        is_scored = is_in_one_cell or (is_by_outcome and not is_pad) or (sides[1:] and all(scores))
        yield "a score for each side", is_scored or not (draft.scores or is_pad)
        yield "a score for each side, or a winner", is_scored or is_told
        yield "as many scores for one side as for the next", len(set(scores)) < 2
    teams = {len(has("team", owner=owner)) for owner in sides}
    yield "one team for each side of a game", teams <= {0, 1, description.games_in_row}


def _explain_unused(draft: Draft) -> None:
    """Give a reason to each unused column that loses nothing."""
    used, description = draft.having("score"), draft.description
    by_side = [draft.having("score", owner=owner) for owner in description.sides]
    for profile in paced(draft.having("unused")[:40]):
        reason = worked_out_from(profile, used) if used[1:] else ""
        if any(is_sum(profile, own) for own in by_side):
            reason = "the sum of a side's scores"
        elif len(used) == 1 and sorted(profile.figures) == sorted(used[0].figures):
            reason = "the score on the other side's row"
        elif not profile.values and len(description.names) > 1:
            reason = "empty"  # someone who has yet to play
        if reason:
            description.reasons.setdefault(profile.column, reason)


def _warn_of_names(draft: Draft) -> None:
    """Say that a side such as "Smith, Jones" was read as a team, unless that was asked for."""
    for profile in (p for p in draft.names[:1] if p.values and not draft.options.sides):
        if profile in draft.having("team") and all("," in value for value in profile.values):
            name = quoted(profile.values[0])
            warning = f"A side such as {name} was read as a team, not as its players."
            draft.warnings.add("sides_read_as_teams", warning, parameter="sides")


def _warn_of_order(draft: Draft) -> None:
    """Say whose a score was taken to be, where no heading and no winner shows it."""
    names, scores, roles = draft.names, draft.scores, draft.description.roles
    is_open = draft.description.sides == [side(1), side(2)] and not draft.verdicts
    if not (is_open and names[1:] and scores) or any(score.side for score in scores):
        return
    is_unheaded = len(scores) == 2 and names[-1] < scores[0] and not any(p.field for p in scores)
    if [p.side for p in names] == ["away", "home"] or (is_unheaded and not link(names, scores)):
        other = {side(1): side(2), side(2): side(1)}
        swapped = {p: Role(roles[p.column].field, other[roles[p.column].owner]) for p in names}
        first = draft.having(*NAME_FIELDS, owner=roles[scores[0].column].owner or side(1))[0]
        choice = draft.roles_with(swapped)
        warning = (
            f"The first score was read as that of the side in column {first.column}. "
            f"If it is the other side's, import with columns={choice}."
        )
        code = "home_score_first" if first.side == "home" else "scores_in_order"
        draft.warnings.add(code, warning, parameter="columns", choice=choice)
