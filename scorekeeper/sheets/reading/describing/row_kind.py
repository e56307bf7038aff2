"""Decides what a row is, from the roles of the columns and how the values run down them."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

from scorekeeper.common.words import quoted, series
from scorekeeper.league.roster import name_key
from scorekeeper.sheets.reading.cells import as_matchup, as_outcome
from scorekeeper.sheets.reading.describing.draft import (
    Draft,
    is_most,
    listed,
)
from scorekeeper.sheets.reading.describing.one_side import kind_of_one_side
from scorekeeper.sheets.reading.description import NAME_FIELDS, PLAY_FIELDS, WINNING, side
from scorekeeper.sheets.reading.errors import ambiguous, unreadable
from scorekeeper.sheets.reading.kinds import HIGH_SCORE, LOW_TARGET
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
from scorekeeper.sheets.reading.sums import MAX_HAND_POINTS, PadCutter, scores_in

_RESULTS = ("score", "both scores", "name and score", "winner", "loser", "won or lost", "forfeit")
_FEW_POINTS = 10  # below this, a result counts games won or marks a forfeit
Figures = list[int]


def find_row_kind(draft: Draft, is_inferred: bool) -> str:
    """Return what a row is. `is_inferred` is False if the sender gave every column's role."""
    description, asked = draft.description, draft.options.rows
    sides = description.sides
    if description.columns(*PLAY_FIELDS):
        bidders = {description.roles[c].owner for c in description.columns(*PLAY_FIELDS)}
        by_row = PLAYERS if draft.having("player") else SIDES
        return asked or (HANDS if len(bidders) > 1 else by_row)
    if description.side_marks:
        return asked or GAMES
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
        return kind_of_one_side(draft, is_inferred)
    return asked or _kind_if_mirrored(draft) or _kind_of_scores(draft)


def _says_who_won(draft: Draft) -> bool:
    cells = (cell for profile in draft.having("both sides") for cell in profile.cells)
    return any(matchup and matchup[2] for matchup in map(as_matchup, cells))


def _kind_if_mirrored(draft: Draft) -> str | None:
    """Return SIDES or PLAYERS if each game is listed again from the other side's point of view."""
    description = draft.description
    names = [draft.having(*NAME_FIELDS, owner=owner) for owner in description.sides]
    if len(names) != 2 or not all(names):
        return None
    kind = PLAYERS if description.roles[names[0][0].column].field == "player" else SIDES
    if any(profile.side == "opponent" for profile in names[1]):
        return kind
    if {group[0].side for group in names} == {"home", "away"}:
        return None  # no side is both at home and away in one game
    is_marked = all(group[0].heading.mark for group in names)
    scores = draft.having("score")
    is_headed = all(group[0].field for group in names)
    if is_headed and scores and all(profile.largest < _FEW_POINTS for profile in scores):
        return None  # a return match often ends 2-1 again
    rows: Iterable[Row] = draft.rows
    if not is_marked:  # sorted by side, a game's other row may be far below the sample
        columns = description.score_columns
        sampled = {frozenset(map(row, columns)) for row in rows}
        rows = description.below_header(draft.grid.rows())
        rows = (row for row in rows if frozenset(map(row, columns)) in sampled)
    mirrored, total = _count_mirrored(draft, rows)
    is_numbered = any(p.is_unique and all(p.cells) for p in draft.having("id", "game"))
    if is_headed and mirrored and (mirrored == 2 or (is_marked and is_numbered)):
        warning = (
            "A row has the scores of another, with its sides the other way round. "
            f"Both count. If they are one game, import with rows={kind}."
        )
        draft.warnings.add("mirrored_rows", warning, parameter="rows", choice=kind)
    elif mirrored == total > 0 and not is_marked:
        return kind
    elif is_most(mirrored, total, 0.6):
        cause = (
            "Rows repeat each other with their sides the other way round. "
            "Each could be a game, or one side's record of a game that has several rows."
        )
        raise ambiguous(cause, "rows", (kind, GAMES), draft.header_number)
    return None


def _count_mirrored(draft: Draft, rows: Iterable[Row]) -> tuple[int, int]:
    """Count the rows that repeat another from its other side, and all that have a result."""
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
    mirrored = sum(len(seen) for seen in firsts.values() if len(set(seen)) > 1)
    return mirrored, sum(map(len, firsts.values()))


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
    can_run = is_most(sum(map(_fits_a_hand, steps)), len(steps), 0.9)
    can_run = can_run and all(max(pad[0]) <= MAX_HAND_POINTS for pad in pads)
    can_add = all(map(_fits_a_hand, rows))
    rises = sum(sum(step) > 0 for step in steps)
    ends = [row for row in rows if max(row) >= target]
    is_long_game = len(steps) > 5 * len(pads) and ends == [pad[-1] for pad in pads]
    climbs = can_run and len(steps) > 2 * len(pads)
    climbs = climbs and (is_most(rises, len(steps), 0.6) or is_long_game)
    finals = sum(max(row) >= min(LOW_TARGET, target) for row in rows)
    starts_low = all(max(pad[0]) < LOW_TARGET for pad in pads)
    # No pad names a winner of every hand.
    has_winners = not is_by_hand and any(all(p.cells) for p in draft.having("winner"))
    if climbs and not (can_add or has_winners) and (is_by_hand or (starts_low and best >= target)):
        if not is_by_hand:
            warning = (
                "The scores climb to the target, so they were read as a pad's running totals. "
                "If each row is a game, import with rows=games."
            )
            draft.warnings.add("read_as_running_totals", warning, None, "rows", GAMES)
        return RUNNING_TOTALS
    is_all_over = all(max(row) >= target for row in rows)
    is_doubted = is_by_hand or (climbs and best >= target)
    share = 0.5 if not (can_run or can_add) else 1.1 if is_doubted else 0.8
    if is_all_over or is_most(finals, len(rows), share):
        return _check_games(draft, rows, is_named)
    is_added_up = any(source in draft.having("score") for source in draft.totals.values())
    adds_up = can_add and best < target
    adds_up = adds_up and (is_added_up or _add_up_to_games(_cut(draft, HANDS), runs, target))
    is_plain = has_winners or (not (is_by_hand or is_added_up) and _is_headed_as_games(draft))
    if adds_up and not is_plain:
        return HANDS
    if is_plain:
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
    """Say whether each row has an id, or names its sides under plain headings, unlike a pad's."""
    names, scores = draft.having(*NAME_FIELDS), draft.having("score", "both scores")
    is_named = bool(names) and all(all(profile.cells) for profile in names)
    has_ids = any(profile.is_unique and all(profile.cells) for profile in draft.having("id"))
    return has_ids or (is_named and all(profile.field for profile in names + scores))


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


def _fits_a_hand(points: Figures) -> bool:
    return max(map(abs, points)) <= MAX_HAND_POINTS


def _steps(pad: list[Figures]) -> list[Figures]:
    rows = pairwise([[0] * len(pad[0]), *pad])
    return [[b - a for a, b in zip(before, after, strict=False)] for before, after in rows]


def _add_up_to_games(games: list[list[Figures]], runs: list[list[Figures]], target: int) -> bool:
    """Say whether, added up, each run of rows reaches the target at its last row and no sooner."""

    def best(rows: list[Figures]) -> int:
        return max(map(sum, zip(*rows, strict=False)), default=0)

    return games == runs and all(best(game) >= target > best(game[:-1]) for game in games)


def _check_games(draft: Draft, rows: list[Figures], is_named: bool) -> str:
    """Return GAMES, unless nothing but their size says that the numbers are scores."""
    scores, target = draft.having("score"), draft.target
    if (
        len(rows) > 2
        and min(rows[-1]) > 1.5 * target
        and all(max(step) >= target and sum(step) > 0 for step in _steps(rows))
    ):
        cause = (
            "Each row's scores are a whole game above the last row's, like a season's totals. "
            "Give each game its own scores or, if these are its own, import with rows=games."
        )
        raise unreadable(cause, draft.header_number, "rows")
    is_labelled = draft.having("date", "day", "game", "week", "round", "name and score")
    is_known = any(profile.field or len(profile.words) > 1 for profile in scores)
    ends = sum(target <= max(row) <= target + MAX_HAND_POINTS for row in rows)
    if is_named or is_labelled or is_known or not rows or is_most(ends, len(rows), 0.5):
        return GAMES
    cause = f"Columns {listed(scores)} hold numbers; are they the scores of games?"
    raise ambiguous(cause, "rows", (GAMES, HANDS, RUNNING_TOTALS), draft.header_number)
