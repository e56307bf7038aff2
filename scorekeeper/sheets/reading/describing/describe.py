"""Works out the description of a sheet: its header, each column's role, and what a row is."""

import csv
from itertools import chain, repeat

from scorekeeper.common.refusal import Refusal
from scorekeeper.common.words import quoted
from scorekeeper.rules.variants import MAX_SEATS
from scorekeeper.sheets.reading.describing import hands
from scorekeeper.sheets.reading.describing.draft import Draft
from scorekeeper.sheets.reading.describing.headed_scores import assign_grid, name_headed_sides
from scorekeeper.sheets.reading.describing.headings import NAMES, Header, find_header, read_headings
from scorekeeper.sheets.reading.describing.labels import WEAK_DATES, assign_labels
from scorekeeper.sheets.reading.describing.roster import assign_roster, assign_team_codes
from scorekeeper.sheets.reading.describing.row_kind import find_row_kind
from scorekeeper.sheets.reading.describing.side_marks import assign_marked_results, find_side_marks
from scorekeeper.sheets.reading.describing.sides import assign_sides
from scorekeeper.sheets.reading.description import (
    NAME_FIELDS,
    PLAY_FIELDS,
    UNUSED,
    WINNING,
    Role,
    as_role,
    side,
)
from scorekeeper.sheets.reading.errors import Warnings, unreadable
from scorekeeper.sheets.reading.grid import Grid
from scorekeeper.sheets.reading.options import (
    GAMES,
    GRID,
    HANDS,
    PLAYERS,
    ROSTER,
    RUNNING_TOTALS,
    SCHEDULE,
    SIDES,
    Options,
)
from scorekeeper.sheets.reading.rows import MAX_COLUMNS, MAX_HEADER_ROW, Row

_ROWS_AROUND_HEADER = MAX_HEADER_ROW + 10


def new_draft(grid: Grid, options: Options, target: int, warnings: Warnings) -> Draft:
    """Find the header, and sample the rows below it. `target` is the score that ends a game."""
    start = max(0, (options.header_row or 0) - MAX_HEADER_ROW + 1)
    rows = grid.first_rows(_ROWS_AROUND_HEADER, start)
    header = find_header(rows, options.header_row)
    if header.row.number and header.merit <= 0 and options.header_row is None:
        warning = f"The row that starts {quoted(header.row.filled[0])} was taken for the header."
        warnings.add("header_assumed", warning, header.row.number, "header_row")
    if options.columns is not None:
        width = max((len(row.cells) for row in rows), default=0)
        header = _with_columns(header, _given_texts(options), width, _given_roles(options) is None)
    draft = Draft(grid, header, options, target, warnings)
    draft.description.titles = [row for row in rows if row.number < header.row.number]
    dates = [heading.column for heading in header.headings if heading.field == "date"]
    is_weak = [column.heading.casefold() in WEAK_DATES for column in dates]
    draft.description.headed_date = dates[is_weak.index(min(is_weak))] if dates else None
    return draft


def describe(draft: Draft) -> None:
    """Complete `draft.description`, or raise a question or a refusal."""
    description, given = draft.description, _given_roles(draft.options)
    if given is None:
        _infer_roles(draft)
    else:
        draft.give_all(dict(zip(draft.profiles, chain(given, repeat(UNUSED)), strict=False)))
    description.rows = find_row_kind(draft, given is None)
    if description.rows in (HANDS, RUNNING_TOTALS) and not description.columns(*PLAY_FIELDS):
        for total, source in draft.totals.items():
            if description.roles[source.column].field == "score":
                draft.give(total, "total", description.roles[source.column].owner)
    if description.rows == SCHEDULE and given is None and not description.columns("round", "week"):
        for profile in (profile for profile in draft.having("game") if not profile.is_unique):
            draft.give(profile, "round")
    _check_complete(draft)
    if draft.options.rows is None and description.rows in (GAMES, SIDES, PLAYERS):
        _check_partners_not_below(draft)
    if description.rows == HANDS and description.columns(*PLAY_FIELDS):
        hands.name_bidders(draft)
    elif description.rows != ROSTER and not description.side_marks:
        name_headed_sides(draft)
    if description.rows != ROSTER and draft.last_question:
        raise draft.ask_for_columns(*draft.last_question)
    _drop_idle_roles(draft)


def _infer_roles(draft: Draft) -> None:
    if draft.options.columns is not None:
        for profile in draft.free():
            if not profile.column.heading:
                draft.skip(profile)
    if assign_grid(draft):
        return
    _check_upright(draft)
    find_side_marks(draft)
    assign_labels(draft)
    if draft.description.side_marks:
        assign_marked_results(draft)
        return
    assign_team_codes(draft)
    is_roster = draft.options.rows == ROSTER or draft.having("code")
    if is_roster or not (hands.assign_hands(draft) or assign_sides(draft)):
        assign_roster(draft)
    _check_whose_partner(draft)


def _check_upright(draft: Draft) -> None:
    """Refuse a sheet whose headings run down its first column."""
    first_cells = [row.cells[0] for row in draft.grid.first_rows(20)]
    down = [heading.field for heading in read_headings(first_cells)]
    is_told = draft.options.rows or draft.options.columns
    if sum(field in NAMES for field in down) > 1 and "score" in down and not is_told:
        cause = "The headings run down column A. Transpose the sheet, so that each game has a row."
        raise unreadable(cause)


def _check_whose_partner(draft: Draft) -> None:
    """Ask about a diary that names its keeper's partner, and not its keeper."""
    sides = [draft.having(*NAME_FIELDS, owner=owner) for owner in draft.description.sides]
    alone = [names[0] for names in sides if [profile.field for profile in names] == ["partner"]]
    alone = [profile for profile in alone if all(len(people) < 2 for people in profile.names)]
    if len(alone) == 1 and (len(sides) > 1 or draft.having("both scores")):
        as_team = [{alone[0]: UNUSED}] if draft.having("score", "both scores") else []
        doubt = (
            f"Column {alone[0].column} names a partner, but no column says whose. "
            'To credit you both, put a column headed "Player" before it, with your name in each '
            f"row. Or credit {'your side as one team, or ' * len(as_team)}the partner alone."
        )
        raise draft.ask_for_columns(doubt, [*as_team, {}])


def _check_partners_not_below(draft: Draft) -> None:
    """Refuse a sheet whose every second row has only names, which would be left out."""
    description = draft.description
    rows = draft.grid.first_rows(_ROWS_AROUND_HEADER, description.header.number + 1)
    names = description.columns(*NAME_FIELDS)
    scores = description.columns("score", "both scores")

    def goes_on(first: Row, second: Row) -> bool:
        own, scored = (sum(bool(r(c)) for c in cs) for r, cs in ((second, names), (first, scores)))
        return scored > 0 and len(second.filled) == own < len(first.filled) - scored

    if len(rows) > 3 and all(map(goes_on, rows[::2], rows[1::2])):
        cause = (
            'Every second row has only names. If they are partners, write them as "Ada & Cy" in '
            f"the row above. To leave them out, import with rows={description.rows}."
        )
        raise unreadable(cause, rows[1].number, "rows")


def _given_texts(options: Options) -> list[str]:
    try:
        texts = next(csv.reader([options.columns or ""], skipinitialspace=True), [])
    except csv.Error:
        texts = []
    if not any(char.isalpha() for text in texts for char in text) or len(texts) > MAX_COLUMNS:
        detail = 'Give the roles or the headings in order, such as "date,team 1,team 2,score".'
        raise Refusal("out_of_range", detail, ("columns",))
    return [text.strip() for text in texts]


def _given_roles(options: Options) -> list[Role] | None:
    """Return the roles that `columns` lists, or None if it lists headings or was not sent."""
    texts = _given_texts(options) if options.columns is not None else []
    roles = [role for text in texts if (role := as_role(text))]
    # A list such as "team,player" reads the same either way, and "team,team" only as headings.
    is_plain = options.rows or any(role.owner[:1] == "s" for role in roles) or "unused" in texts
    is_ours = any(role.field in ("code", "players", "both sides", "whole game") for role in roles)
    return roles if texts and len(roles) == len(texts) and (is_plain or is_ours) else None


def _with_columns(header: Header, texts: list[str], width: int, are_headings: bool) -> Header:
    """Widen the header to the columns given and, if those are headings, put them in its place."""
    own = [heading.column.heading for heading in header.headings]
    width = max(width, len(own), len(texts))
    if are_headings:
        return header._replace(headings=read_headings(texts + [""] * (width - len(texts))))
    blank = read_headings([""] * max(len(own), len(texts)))[len(own) :]
    return header._replace(headings=header.headings + blank)


def _check_complete(draft: Draft) -> None:
    """Refuse roles that lack something which this kind of row needs."""
    description = draft.description
    kind, sides, has = description.rows, description.sides, description.columns
    names = (*NAME_FIELDS, "name and score")
    is_two_sided = len(sides) > 1 or has("both sides") or (sides and has("both scores"))
    scored = [owner for owner in sides if has("score", "name and score", owner=owner)]
    is_by_outcome = len(has("score")) == 2 and has("score", owner=WINNING)
    has_scores = has("both scores") or len(scored) == len(sides) > 1
    has_scores = has_scores or (
        is_by_outcome and (has("winner", "loser", "won or lost") or description.side_marks)
    )
    has_outcome = WINNING in sides or has("winner", "loser", "won or lost", "forfeit", "both sides")
    need = None
    if has(*PLAY_FIELDS) and kind in (HANDS, SIDES, PLAYERS):
        bidders = {description.roles[column].owner for column in has(*PLAY_FIELDS)}
        seats, by_side = description.owners("seat"), description.owners("side")
        is_numbered = all(o.endswith(f" {n}") for g in (seats, by_side) for n, o in enumerate(g, 1))
        if kind != HANDS and not (bidders == {side(1)} and has(*NAME_FIELDS, owner=side(1))):
            need = "a name, a bid and tricks for side 1 alone"
        elif kind == HANDS and not (is_numbered and 2 <= len(seats or by_side) <= MAX_SEATS):
            need = f"bids and tricks for 2 to {MAX_SEATS} seats or sides, numbered from 1"
    elif kind == ROSTER:
        need = None if has(*NAME_FIELDS, "first name", owner="") else "a team or a player"
    elif kind == GRID:
        is_grid = has(*NAME_FIELDS, owner="") and len(scored) > 1
        need = None if is_grid else "a team, and a score for each side that it may meet"
    elif kind == SCHEDULE:
        is_named = len(sides) == 2 and all(has(*NAME_FIELDS, owner=owner) for owner in sides)
        need = None if is_named or has("both sides") else "the names of two sides"
    elif kind in (SIDES, PLAYERS) and not (has_scores and is_two_sided):
        is_whole = sides and has(*names, owner=sides[0]) and (scored or has_outcome)
        need = None if is_whole else "the name of side 1, and its score or whether it won"
    elif not is_two_sided:
        need = "two sides or more"
    elif not has_scores and (scored or has("score") or kind != GAMES or not has_outcome):
        need = "a score for each side" + ", or a winner" * (kind == GAMES and not has("score"))
    elif len({len(has("score", owner=owner)) for owner in sides}) > 1:
        need = "as many scores for one side as for the next"
    if need:
        raise draft.misfit(f"With rows={kind}, the columns must hold {need}.")


def _drop_idle_roles(draft: Draft) -> None:
    """Call a column unused if this kind of row has no use for it, so that a warning names it."""
    description = draft.description
    by_hand = ("dealer", "rules", "preset", "rulings", "substitutions", "explanation")
    idle: tuple[str, ...] = ("note", "forfeit") if description.columns(*PLAY_FIELDS) else by_hand
    if description.rows == ROSTER:
        idle = (*by_hand, "date", "time", "note", "status", "variant", "won or lost", "forfeit")
    elif description.rows == SCHEDULE:
        idle = (*by_hand, "note", "score", "both scores", "winner", "loser", "won or lost")
    for profile in draft.having(*idle):
        if description.roles[profile.column].field in idle:
            draft.skip(profile)
