"""Decides what a row is, from the roles of the columns and how the values run down them."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

from scorekeeper.common.words import quoted, series
from scorekeeper.league.roster import name_key
from scorekeeper.sheets.reading.cells import as_matchup, as_outcome
from scorekeeper.sheets.reading.describing.draft import Draft
from scorekeeper.sheets.reading.describing.one_side import assign_game_keys, kind_of_one_side
from scorekeeper.sheets.reading.describing.profiles import HIGH_SCORE, LOW_TARGET, is_most
from scorekeeper.sheets.reading.description import NAME_FIELDS, PLAY_FIELDS, WINNING, side
from scorekeeper.sheets.reading.errors import ambiguous
from scorekeeper.sheets.reading.options import (
    GAMES,
    GRID,
    HANDS,
    PLAYERS,
    ROSTER,
    RUNNING_TOTALS,
    SCHEDULE,
    SIDES,
)
from scorekeeper.sheets.reading.rows import Row
from scorekeeper.sheets.reading.score_pads import MAX_HAND_POINTS, PadCutter, scores_in

_RESULTS = ("score", "both scores", "name and score", "winner", "loser", "won or lost", "forfeit")
_FEW_POINTS = 10  # below this, a result counts games won or marks a forfeit
Figures = list[int]


def find_row_kind(draft: Draft, is_inferred: bool) -> str:
    """Return what a row is. `is_inferred` is False if the sender gave every column's role."""
    description, asked = draft.description, draft.options.rows
    sides = description.sides
    if description.columns(*PLAY_FIELDS):
        bidders = {description.roles[c].owner for c in description.columns(*PLAY_FIELDS)}
        return asked or (
            HANDS if len(bidders) > 1 else PLAYERS if draft.having("player") else SIDES
        )
    if description.columns(*NAME_FIELDS, owner=""):
        return asked or (GRID if description.columns("score") else ROSTER)
    if not sides and not description.columns("both sides"):
        return asked or ROSTER
    if not (description.columns(*_RESULTS) or WINNING in sides or _says_who_won(draft)):
        return asked or SCHEDULE
    has_own_score = description.columns("score", owner=side(1))
    is_half = has_own_score and not description.columns("score", owner=side(2))
    is_one_side = sides == [side(1)] and not description.columns("both sides")
    if (is_one_side or is_half) and asked in (None, SIDES, PLAYERS):
        if not (draft.having(*NAME_FIELDS) and draft.having("score", "won or lost")):
            return asked or SIDES  # which is then refused for what it lacks
        assign_game_keys(draft, is_inferred)
        return kind_of_one_side(draft, is_inferred)
    return asked or _kind_if_mirrored(draft) or _kind_of_scores(draft)


def _says_who_won(draft: Draft) -> bool:
    matchups = (
        as_matchup(cell) for profile in draft.having("both sides") for cell in profile.cells
    )
    return any(matchup and matchup[2] for matchup in matchups)


def _kind_if_mirrored(draft: Draft) -> str | None:
    """Return SIDES or PLAYERS if each game is listed again from the other side's point of view."""
    description = draft.description
    names = [draft.having(*NAME_FIELDS, owner=owner) for owner in description.sides]
    if len(names) != 2 or not all(names):
        return None
    kind = PLAYERS if description.roles[names[0][0].column].field == "player" else SIDES
    if any(profile.heading.side == "opponent" for profile in names[1]):
        return kind
    if {group[0].heading.side for group in names} == {"home", "away"}:
        return None  # no side is both at home and away in one game
    is_marked = all(group[0].heading.mark for group in names)
    scores = draft.having("score")
    if is_marked and scores and all(profile.largest < _FEW_POINTS for profile in scores):
        return None  # a return match often ends 2-1 again
    rows = draft.rows if is_marked else description.below_header(draft.grid.rows())
    if (share := _mirrored_share(draft, rows)) == 1 and not is_marked:
        return kind
    if share >= 0.6:
        cause = (
            "Rows repeat each other with their sides the other way round. "
            "Each could be a game, or one side's record of a game that has several rows."
        )
        raise ambiguous(cause, "rows", (kind, GAMES), draft.header_number)
    return None


def _mirrored_share(draft: Draft, rows: Iterable[Row]) -> float:
    description = draft.description
    names = [description.columns(*NAME_FIELDS, owner=owner) for owner in description.sides]
    outcome, date = description.column("won or lost"), description.column("date")
    firsts: dict[int, list[int]] = defaultdict(list)
    for row in rows:
        results: list[object] = [*scores_in(row, description)]
        if outcome and not any(results):
            results = [as_outcome(row(outcome)) == word for word in ("won", "lost")]
        if len(results) == 2 and None not in results:
            sides = [frozenset(name_key(row(column)) for column in group) for group in names]
            game = hash((row(date), frozenset(zip(sides, results, strict=True))))
            firsts[game].append(hash(name_key(row(names[0][0]))))
    total = sum(map(len, firsts.values()))
    return sum(len(seen) for seen in firsts.values() if len(set(seen)) > 1) / (total or 1)


def _kind_of_scores(draft: Draft) -> str:
    """Tell whole games from a pad's running totals, and from each hand's points."""
    description, target = draft.description, draft.target
    runs = _cut(draft, None)
    rows = [row for run in runs for row in run]
    best = max(map(max, rows), default=0)
    is_named = bool(description.columns(*NAME_FIELDS, "both sides"))
    is_low_round = description.columns("round") and not is_named and best < LOW_TARGET
    is_by_hand = bool(description.columns("hand") or is_low_round)
    longest = max(map(len, runs), default=0)
    if not rows or not (is_by_hand or (longest > 1 + is_named and best >= HIGH_SCORE / 2)):
        return _check_games(draft, rows, is_named)
    pads = _cut(draft, RUNNING_TOTALS)
    steps = [step for pad in pads for step in _steps(pad)]
    can_run = is_most(
        sum(max(map(abs, step)) <= MAX_HAND_POINTS for step in steps), len(steps), 0.9
    )
    can_run = can_run and all(max(pad[0]) <= MAX_HAND_POINTS for pad in pads)
    can_add = all(abs(figure) <= MAX_HAND_POINTS for row in rows for figure in row)
    climbs = (
        can_run
        and len(steps) > 2 * len(pads)
        and is_most(sum(sum(step) > 0 for step in steps), len(steps), 0.6)
    )
    finals = sum(max(row) >= min(LOW_TARGET, target) for row in rows)
    starts_low = all(max(pad[0]) < LOW_TARGET for pad in pads)
    if climbs and not can_add and (is_by_hand or (starts_low and best >= target)):
        return RUNNING_TOTALS
    is_all_over = all(max(row) >= target for row in rows)
    is_doubted = is_by_hand or (climbs and best >= target)
    share = 0.5 if not (can_run or can_add) else 1.1 if is_doubted else 0.8
    if is_all_over or is_most(finals, len(rows), share):
        return _check_games(draft, rows, is_named)
    is_added_up = any(source in draft.having("score") for source in draft.totals.values())
    adds_up = can_add and best < target
    adds_up = adds_up and (is_added_up or _add_up_to_games(_cut(draft, HANDS), runs, target))
    is_plain = not (is_by_hand or is_added_up) and _is_headed_as_games(draft)
    if adds_up and not is_plain:
        return HANDS
    if is_plain and not (adds_up or is_doubted):
        warning = (
            f"Scores such as {quoted(series(rows[0], 'to'))} are low, but were read as whole "
            "games. If each row is one hand, import with rows=hands or rows=running_totals."
        )
        draft.warnings.add("low_scores", warning, draft.rows[0].number, "rows")
        return GAMES
    kinds = [RUNNING_TOTALS, HANDS] if climbs or len(rows) < 3 else [HANDS, RUNNING_TOTALS]
    cause = (
        f"Scores such as {quoted(series(rows[0], 'to'))} are low for whole games. "
        "Each row could be the totals so far, or the points of one hand, or a game."
    )
    raise ambiguous(cause, "rows", [*kinds, GAMES], draft.rows[0].number)


def _is_headed_as_games(draft: Draft) -> bool:
    """Whether the headings say sides and scores, and every row names its sides, as no pad does."""
    names, scores = draft.having(*NAME_FIELDS), draft.having("score", "both scores")
    is_named = bool(names) and all(all(profile.cells) for profile in names)
    return is_named and all(profile.heading.field for profile in names + scores)


def _cut(draft: Draft, kind: str | None) -> list[list[Figures]]:
    """Cut the sample into games as a pad of this kind; with None, only where a label changes."""
    cutter = PadCutter(draft.description, kind, draft.target)
    games: list[list[Figures]] = []
    for row in draft.rows:
        scores = scores_in(row, draft.description)
        figures = [score for score in scores if score is not None]
        if len(figures) > 1 and max(map(abs, figures)) >= _FEW_POINTS:  # not a forfeit's 1-0
            if cutter.starts_game(row, scores):
                games.append([])
            games[-1].append(figures)
    return games


def _steps(pad: list[Figures]) -> list[Figures]:
    rows = pairwise([[0] * len(pad[0]), *pad])
    return [[b - a for a, b in zip(before, after, strict=False)] for before, after in rows]


def _add_up_to_games(games: list[list[Figures]], runs: list[list[Figures]], target: int) -> bool:
    """Whether, added up, each run of rows reaches the target at its last row and no sooner."""
    return games == runs and all(
        max(map(sum, zip(*game, strict=False)))
        >= target
        > max(map(sum, zip(*game[:-1], strict=False)), default=0)
        for game in games
    )


def _check_games(draft: Draft, rows: list[Figures], is_named: bool) -> str:
    """Return GAMES, unless nothing but their size says that the numbers are scores."""
    scores, target = draft.having("score"), draft.target
    is_labelled = draft.having("date", "day", "game", "week", "round", "name and score")
    is_known = any(profile.heading.field or len(profile.words) > 1 for profile in scores)
    ends = sum(target <= max(row) <= target + MAX_HAND_POINTS for row in rows)
    if is_named or is_labelled or is_known or not rows or is_most(ends, len(rows), 0.5):
        return GAMES
    cause = (
        f"Columns {series(p.column for p in scores)} hold numbers; are they the scores of games?"
    )
    raise ambiguous(cause, "rows", (GAMES, HANDS, RUNNING_TOTALS), draft.header_number)
