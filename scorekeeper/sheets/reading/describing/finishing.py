"""Completes a description whose roles and kind of row are known, and says what it assumes."""

from scorekeeper.common.refusal import Refusal
from scorekeeper.common.words import quoted
from scorekeeper.league.roster import name_key
from scorekeeper.rules.variants import MAX_SEATS
from scorekeeper.sheets.reading.cells import players_in
from scorekeeper.sheets.reading.describing import hands
from scorekeeper.sheets.reading.describing.draft import Draft, listed
from scorekeeper.sheets.reading.describing.headed_sides import name_headed_sides
from scorekeeper.sheets.reading.describing.row_kind import says_who_won
from scorekeeper.sheets.reading.describing.scores import is_sum, link, worked_out_from
from scorekeeper.sheets.reading.description import (
    NAME_FIELDS,
    PLAY_FIELDS,
    SCORE_FIELDS,
    VERDICT_FIELDS,
    WINNING,
    Description,
    Role,
    side,
)
from scorekeeper.sheets.reading.errors import invalid, unreadable
from scorekeeper.sheets.reading.headings import PEOPLE
from scorekeeper.sheets.reading.kinds import EMPTY, NUMBER
from scorekeeper.sheets.reading.options import (
    GAMES,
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


def finish(draft: Draft, is_inferred: bool) -> Refusal | None:
    """Complete the description, or return its refusal."""
    description, kind = draft.description, draft.description.rows
    has_plays = bool(description.columns(*PLAY_FIELDS))
    for total, source in draft.totals.items() if kind in (HANDS, RUNNING_TOTALS) else ():
        if description.roles[source.column].field == "score":
            draft.give(total, "total", description.roles[source.column].owner)
    if kind == SCHEDULE and is_inferred and not description.columns("round", "week"):
        draft.give_all({p: Role("round") for p in draft.having("game") if not p.is_unique})
    if need := _lacks(description, says_who_won(draft)):
        return draft.misfit(f"With rows={kind}, the columns must hold {need}.")
    # A role that this kind of row has no use for is dropped, so that a warning names its column.
    idle = _IDLE.get(kind or "", ("note", "forfeit") if has_plays else _BY_HAND)
    for profile in draft.having(*idle):
        if description.roles[profile.column].field in idle:
            draft.skip(profile)
    if kind == HANDS and has_plays:
        hands.name_bidders(draft)
    elif kind != ROSTER and not description.side_marks:
        name_headed_sides(draft)
    unused = draft.having("unused") if kind == ROSTER and is_inferred else []
    if any(profile.field == "standing" or profile.has_high_scores for profile in unused):
        warning = "Standings are worked out from games, so only the names were taken."
        draft.warnings.add("standings_read_as_roster", warning, parameter="rows")
    if kind != ROSTER and is_inferred and not has_plays:
        _explain_unused(draft)
        _warn_of_names(draft)
        _warn_of_order(draft)
        _check_one_point_of_view(draft)
    return None


def _lacks(description: Description, is_told: bool) -> str:
    """Return what this kind of row needs and the roles lack, or "". `is_told` by the names."""
    kind, sides, has = description.rows, description.sides, description.columns
    if has(*PLAY_FIELDS) and kind in (HANDS, SIDES, PLAYERS):
        bidders = {description.roles[column].owner for column in has(*PLAY_FIELDS)}
        seats, by_side = description.owners("seat"), description.owners("side")
        is_numbered = all(o.endswith(f" {n}") for g in (seats, by_side) for n, o in enumerate(g, 1))
        if kind != HANDS:
            is_whole = bidders == {side(1)} and bool(has(*NAME_FIELDS, owner=side(1)))
            return "" if is_whole else "a name, a bid and tricks for side 1 alone"
        is_whole = is_numbered and 2 <= len(seats or by_side) <= MAX_SEATS
        return (
            ""
            if is_whole
            else f"bids and tricks for 2 to {MAX_SEATS} seats or sides, numbered from 1"
        )
    scores = [len(has("score", "name and score", owner=owner)) for owner in sides]
    is_named = len(sides) == 2 and all(has(*NAME_FIELDS, owner=owner) for owner in sides)
    if kind == ROSTER:
        return (
            "" if has(*NAME_FIELDS, "first name", "team list", owner="") else "a team or a player"
        )
    if kind == GRID:
        is_whole = bool(has(*NAME_FIELDS, owner="")) and sum(map(bool, scores)) > 1
        return "" if is_whole else "a team, and a score for each side that it may meet"
    if kind == SCHEDULE:
        return "" if is_named or has("both sides") else "the names of two sides"
    has_outcome = WINNING in sides or has(*VERDICT_FIELDS) or is_told or description.side_marks
    is_by_outcome = len(has("score")) == 2 and has("score", owner=WINNING) and has_outcome
    is_pair = len(sides) < 3 or (has("won or lost") and kind == GAMES)
    has_scores = (
        (has("both scores") and is_pair)
        or is_by_outcome
        or (min(scores, default=0) * len(sides) > 1 and len(sides) > 1)
    )
    is_two_sided = len(sides) > 1 or has("both sides") or (sides and has("both scores"))
    if kind in (SIDES, PLAYERS, HALF_GAMES) and not (has_scores and is_two_sided):
        is_whole = bool(sides and has(*NAME_FIELDS, "name and score", owner=sides[0]))
        is_whole = is_whole and bool(scores[0] or has_outcome)
        return "" if is_whole else "the name of side 1, and its score or whether it won"
    if not is_two_sided:
        return "two sides or more"
    is_pad = kind in (HANDS, RUNNING_TOTALS)
    if not has_scores and (has(*SCORE_FIELDS) or is_pad or not has_outcome):
        return "a score for each side" + ", or a winner" * (not (is_pad or has(*SCORE_FIELDS)))
    teams = (len(has("team", owner=owner)) for owner in sides)
    if any(count > 1 and count != description.games_in_row for count in teams):
        return "one team for each side, or one for each of a row's games"
    return "as many scores for one side as for the next" if len(set(scores)) > 1 else ""


def _check_one_point_of_view(draft: Draft) -> None:
    """Refuse a record whose unnamed side is not the same throughout, or changes columns."""
    names, scores = draft.having(*NAME_FIELDS, owner=side(2)), draft.having("score")
    if not names or draft.having(*NAME_FIELDS, owner=side(1)):
        return
    for row in draft.first_rows:
        is_heading = len(row.filled) == 1 and not row(names[0].column)
        if is_heading and name_key(row.filled[0]) in names[0].all_names:
            cause = (
                f"{quoted(row.filled[0])} seems to head its own games. "
                'Add a column headed "Team", and say in every row whose game it is.'
            )
            raise invalid(cause, row.number)
    places = {cell.casefold() for profile in draft.having("unused") for cell in profile.values}
    is_ever_away = places & {"a", "away", "@"} or any(key[:1] == "@" for key in names[0].values)
    if is_ever_away and {score.side for score in scores} == {"home", "away"}:
        cause = (
            f"The scores in {listed(scores)} go by place, but a row names only the opponent. "
            'Name the sides under "Home" and "Away", or put the scores under "For" and "Against".'
        )
        raise unreadable(cause, draft.header_number)


def _explain_unused(draft: Draft) -> None:
    """Give a reason to each unused column that loses nothing."""
    used, description = draft.having("score"), draft.description
    by_side = [draft.having("score", owner=owner) for owner in description.sides]
    for profile in draft.having("unused")[:40]:
        reason = "empty" * (profile.kind == EMPTY and len(description.names) > 1)
        if profile.kind == NUMBER and len(used) > 1:
            is_total = any(is_sum(profile, own) for own in by_side)
            reason = "the sum of a side's scores" if is_total else worked_out_from(profile, used)
        elif used and profile.figures and sorted(profile.figures) == sorted(used[0].figures):
            reason = "the score on the other side's row"
        if reason and profile.column not in description.reasons:
            description.reasons[profile.column] = reason


def _warn_of_names(draft: Draft) -> None:
    """Say how a side such as "Ada & Cy" was read, unless that was asked for."""
    for profile in () if draft.options.sides else draft.having("team", "players")[:1]:
        example = quoted(profile.values[0] if profile.values else "")
        if profile in draft.having("players") and profile.field not in PEOPLE:
            warning = f"A side such as {example} was read as its players, not as a team."
            draft.warnings.add("sides_read_as_players", warning, parameter="sides")
        elif (
            profile in draft.having("team")
            and profile.values
            and all("," in v and len(players_in(v)) > 1 for v in profile.values)
        ):
            warning = f"A side such as {example} was read as a team, not as its players."
            draft.warnings.add("sides_read_as_teams", warning, parameter="sides")


def _warn_of_order(draft: Draft) -> None:
    """Say whose a score was taken to be, where no heading and no winner shows it."""
    names, scores = draft.having(*NAME_FIELDS), draft.having("score", "both scores")
    if len(draft.description.sides) != 2 or len(names) < 2 or draft.having(*VERDICT_FIELDS):
        return
    roles, marks = draft.description.roles, [profile.side for profile in names]
    other = {side(1): side(2), side(2): side(1)}
    swapped = {
        p: roles[p.column]._replace(owner=other.get(roles[p.column].owner, "")) for p in names
    }
    is_away_first = marks == ["away", "home"] and not any(score.side for score in scores)
    if is_away_first and scores and scores[0].heading.mark == "1":
        code, taken = "home_score_first", "the home side's score. If it is the visitors'"
    elif (
        len(scores) == 2
        and names[-1] < scores[0]
        and WINNING not in draft.description.sides
        and not any(p.field for p in scores)
        and not link(names, scores)
    ) or (is_away_first and len(scores) == 1):
        first = quoted(names[0].column.heading) if names[0].column.heading else "the first side"
        code, taken = "scores_in_order", f"starting with the score of {first}. If it is the other's"
    else:
        return
    choice = draft.roles_with(swapped)
    warning = f"Column {scores[0].column} was read as {taken}, import with columns={choice}."
    draft.warnings.add(code, warning, parameter="columns", choice=choice)
