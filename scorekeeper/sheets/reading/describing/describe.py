"""Works out the description of a sheet: its header, each column's role, and what a row is."""

import csv
from itertools import chain, repeat, takewhile

from scorekeeper.common.refusal import Refusal
from scorekeeper.common.words import quoted
from scorekeeper.league.roster import name_key
from scorekeeper.sheets.reading.describing.columns import Columns
from scorekeeper.sheets.reading.describing.draft import Draft, Proposal
from scorekeeper.sheets.reading.describing.hands import assign_hands
from scorekeeper.sheets.reading.describing.headed_sides import assign_grid, assign_side_marks
from scorekeeper.sheets.reading.describing.labels import (
    WEAK_DATES,
    assign_labels,
    assign_numbered_matchups,
)
from scorekeeper.sheets.reading.describing.profiles import listed
from scorekeeper.sheets.reading.describing.proposals import propose_games
from scorekeeper.sheets.reading.describing.roster import assign_team_codes, propose_roster
from scorekeeper.sheets.reading.describing.trials import choose, find_partners
from scorekeeper.sheets.reading.description import NAME_FIELDS, UNUSED, Role, as_role, side
from scorekeeper.sheets.reading.errors import Warnings, ambiguous, invalid, unreadable
from scorekeeper.sheets.reading.grid import Grid
from scorekeeper.sheets.reading.header import Header, find_header
from scorekeeper.sheets.reading.headings import NAMES, read_headings
from scorekeeper.sheets.reading.options import ROSTER, Options
from scorekeeper.sheets.reading.rows import MAX_COLUMNS, MAX_HEADER_ROW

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
    as_it_is = [Proposal([{}])]
    if (given := _given_roles(draft.options)) is not None:
        draft.give_all(dict(zip(draft.profiles, chain(given, repeat(UNUSED)), strict=False)))
        draft.is_inferred = False
        return choose(draft, as_it_is, None)
    for profile in draft.free() if draft.options.columns is not None else ():
        if not profile.column.heading:
            draft.skip(profile)
    if assign_grid(draft):
        return choose(draft, as_it_is, None)
    _check_upright(draft)
    assign_side_marks(draft)
    assign_labels(draft)
    if assign_numbered_matchups(draft):
        return choose(draft, as_it_is, None)
    assign_team_codes(draft)
    is_roster = draft.options.rows == ROSTER or bool(draft.having("code"))
    without_bidders = draft.with_roles({})
    if not (is_roster or draft.having("side")) and assign_hands(draft):
        choose(draft, as_it_is, None)
        find_partners(draft, without_bidders)
    else:
        found = Columns(draft)
        games = () if is_roster else propose_games(draft, found)
        choose(draft, chain(games, propose_roster(draft, found)), found)
    _check_whose_partner(draft)
    _check_one_point_of_view(draft)
    _check_winners_of_unplayed(draft)
    _check_numbered_winners(draft)
    if draft.description.rows != ROSTER and draft.last_question:
        doubt, choices = draft.last_question
        raise ambiguous(
            doubt, "columns", dict.fromkeys(map(draft.roles_with, choices)), draft.header_number
        )
    return None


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
        raise ambiguous(
            doubt, "columns", map(draft.roles_with, [*as_team, {}]), draft.header_number
        )


def _check_one_point_of_view(draft: Draft) -> None:
    """Refuse a record whose unnamed side is not the same throughout, or changes columns."""
    if not draft.names or draft.names != draft.having(*NAME_FIELDS, owner="side 2"):
        return
    opponents = draft.names[0]
    for row in (row for row in draft.first_rows if not (row.filled[1:] or row(opponents.column))):
        if name_key(row.filled[0]) in opponents.all_names:
            cause = (
                f"{quoted(row.filled[0])} seems to head its own games. "
                'Add a column headed "Team", and say in every row whose game it is.'
            )
            raise invalid(cause, row.number)
    places = {word for p in draft.profiles for cell in p.values for word in cell.lower().split()}
    if places & {"a", "away", "@"} and {score.side for score in draft.scores} == {"home", "away"}:
        cause = (
            f"The scores in {listed(draft.scores)} go by place, but a row names only the opponent. "
            'Name the sides under "Home" and "Away", or put the scores under "For" and "Against".'
        )
        raise unreadable(cause, draft.header_number)


def _check_winners_of_unplayed(draft: Draft) -> None:
    """Ask about last rows with no scores that one side always wins, as by a formula filled down."""
    winner, names = draft.having("winner"), draft.names
    if len(winner) != 1 or not (draft.scores and names) or draft.description.export_id_column:
        return
    results = [profile.column for profile in draft.scores + draft.having("forfeit")]
    unscored = takewhile(lambda row: not any(map(row, results)), reversed(draft.first_rows))
    rows = [row for row in unscored if row(winner[0].column) and row(names[0].column)]
    if rows[1:] and any(all(row(p.column) == row(winner[0].column) for row in rows) for p in names):
        doubt = (
            f"From here on, column {winner[0].column} names a winner, but there are no scores. "
            "A formula may have filled it in for games that are still to be played. "
            "Leave the column out, or count those games."
        )
        choices = map(draft.roles_with, [{winner[0]: UNUSED}, {}])
        raise ambiguous(doubt, "columns", choices, rows[-1].number)


def _check_numbered_winners(draft: Draft) -> None:
    """Ask about a "Winner" of 0 or 1, which may count the sides from 0, or say yes or no."""
    for profile in draft.having("won or lost", owner="") if not draft.scores else ():
        is_between_two = len(draft.description.sides) == 2 and profile.side == "winner"
        if is_between_two and set(profile.values) <= {"0", "1"}:
            doubt = f"Does a 1 in column {profile.column} say that side 1 won, or side 2?"
            choices = [draft.roles_with({profile: Role("won or lost", side(n))}) for n in (1, 2)]
            raise ambiguous(doubt, "columns", choices, draft.header_number)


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
    is_ours = any(
        role.field in ("code", "players", "team list", "both sides", "whole game") for role in roles
    )
    return roles if texts and len(roles) == len(texts) and (is_plain or is_ours) else None


def _with_columns(header: Header, texts: list[str], width: int, are_headings: bool) -> Header:
    """Widen the header to the columns given and, if those are headings, put them in its place."""
    own = [heading.column.heading for heading in header.headings]
    width = max(width, len(own), len(texts))
    if are_headings:
        return header._replace(headings=read_headings(texts + [""] * (width - len(texts))))
    blank = read_headings([""] * max(len(own), len(texts)))[len(own) :]
    return header._replace(headings=header.headings + blank)
