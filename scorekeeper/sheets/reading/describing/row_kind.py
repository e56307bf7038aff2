"""Finds what a row may be, from the roles of the columns and how the values run down them."""

from collections import defaultdict
from itertools import pairwise

from scorekeeper.common.words import quoted, series
from scorekeeper.league.roster import name_key
from scorekeeper.sheets.reading.cells import (
    as_marked_name,
    as_matchup,
    as_outcome,
    check_no_error,
)
from scorekeeper.sheets.reading.describing.draft import Draft
from scorekeeper.sheets.reading.describing.one_side import KEY_FIELDS, are_games, game_rows
from scorekeeper.sheets.reading.describing.profiles import figure_rows, is_most, listed
from scorekeeper.sheets.reading.describing.scores import are_shared
from scorekeeper.sheets.reading.description import NAME_FIELDS, WINNING
from scorekeeper.sheets.reading.options import (
    GAMES,
    GRID,
    HALF_GAMES,
    HANDS,
    PLAYERS,
    ROSTER,
    RUNNING_TOTALS,
    SCHEDULE,
    SEASON_TOTALS,
    SIDES,
)
from scorekeeper.sheets.reading.readers.reading import adds_partners
from scorekeeper.sheets.reading.sums import (
    HIGH_SCORE,
    LOW_TARGET,
    MAX_HAND_POINTS,
    PadCutter,
    scores_in,
    with_added_lines,
)

_FEW_POINTS = 10  # below this, a result counts games won or marks a forfeit
Figures = list[int]
Kinds = tuple[list[str], str]  # the likeliest first; and the doubt, unless the first is sure


def find_row_kinds(draft: Draft) -> Kinds:
    description, asked, has = draft.description, draft.options.rows, draft.description.columns
    has_result = draft.scores or draft.verdicts or WINNING in description.sides
    if description.bidders:
        by_row = PLAYERS if has("player") else SIDES
        return [asked or (HANDS if len(description.bidders) > 1 else by_row)], ""
    if description.has_half_of_result and has_result and has(*NAME_FIELDS, owner="side 1"):
        kinds = _kinds_of_one_side(draft)
        return ([asked], "") if asked else _if_in_halves(draft, kinds)
    if asked or description.side_marks:
        return [asked or GAMES], ""
    if has(*NAME_FIELDS, owner="") or not (description.sides or has("both sides")):
        return [GRID if has("score") else ROSTER], ""
    if has_result and not _is_all_unplayed(draft):
        return _if_in_halves(draft, _kinds_if_mirrored(draft) or _kinds_of_scores(draft))
    return _kinds_without_result(draft)


def _is_all_unplayed(draft: Draft) -> bool:
    """Say whether two sides are named in each row, and every cell for a result is still empty."""
    description, results = draft.description, draft.scores + draft.verdicts
    has_two = len(description.sides) == 2 and draft.names[1:] and WINNING not in description.sides
    is_named = has_two or draft.having("both sides")
    if not (draft.rows and is_named) or any(profile.values for profile in results):
        return False
    rows = description.below_header(draft.grid.rows())
    return all(row(profile.column) in ("", "-") for row in rows for profile in results)


def says_who_won(draft: Draft, but: str = "") -> bool:
    """Say whether the cells of names say who won, by a verb or by any mark `but` this one."""
    matchups = [m for p in draft.having("both sides") for m in map(as_matchup, p.values) if m]
    names = [name for p in draft.names for name in p.values]
    names += [name for matchup in matchups for name in matchup[:2]]
    marked = sum(bool(as_marked_name(n)) and not (but and but in n) for n in names)
    return any(matchup[2] for matchup in matchups) or is_most(marked, len(names), 0.25)


def _kinds_without_result(draft: Draft) -> Kinds:
    if says_who_won(draft):
        doubt = "A star beside a name may mark the winner of a game, or a footnote."
        return ([GAMES], "") if says_who_won(draft, "*") else ([GAMES, SCHEDULE], doubt)
    for profile in (p for p in draft.free() if not p.values):  # its formulas may all have failed
        for row in draft.rows:
            check_no_error(row, profile.column)
    is_unsure = not all(p.side or p.field == "team" for p in draft.names)
    is_unsure = is_unsure or bool(draft.having("hand"))
    are_teams = draft.names and all(p.is_unique and p.field == "team" for p in draft.names)
    is_listed = are_teams and draft.rows[1:] and not draft.having("date", *KEY_FIELDS)
    doubt = (
        "The rows name sides but give no result. They could be games still to play, "
        "or winners and losers, or a roster."
    )
    return [SCHEDULE], doubt if draft.is_inferred and (is_unsure or is_listed) else ""


def _if_in_halves(draft: Draft, kinds: Kinds) -> Kinds:
    """Add a doubt if every second row has only other names, as it would if they were partners."""
    names, scores = ([p.column for p in own] for own in (draft.names, draft.scores))
    rows = [row for row in draft.first_rows if any(map(row, names))][:40]
    pairs = list(zip(rows[1::2], rows[::2], strict=False))
    is_by_player = kinds[0][0] == PLAYERS and all(len(a.filled) == len(b.filled) for a, b in pairs)
    are_halves = all(adds_partners(a, b, names) and any(map(b, scores)) for a, b in pairs)
    doubt = "Every second row has nothing new but names. They could be partners of those above."
    return (
        ([HALF_GAMES, *kinds[0]], doubt) if pairs[1:] and are_halves and not is_by_player else kinds
    )


def _kinds_of_one_side(draft: Draft) -> Kinds:
    """Return SIDES or PLAYERS, with a doubt unless the rows do fall into games."""
    description, scores, target = draft.description, draft.having("score"), draft.target
    groups = game_rows(draft, keys := draft.having(*KEY_FIELDS))
    games = [[p.cells[at] for at in group if p.cells[at]] for group in groups for p in scores]
    description.shares_scores = are_shared([game for game in games if len(game) > 3])
    name = (draft.having("player", "players") or draft.names)[0]
    if description.shares_scores and draft.is_inferred and not (name.field or draft.options.sides):
        draft.give(name, "player", "side 1")
    kind = PLAYERS if len(draft.having("player")) == 1 else SIDES
    if description.sides[1:] or not scores or draft.having("side"):
        return [kind], ""
    if scores[1:]:
        are_numbered = all(p.heading_keys(True) and p.largest >= target for p in scores)
        is_sure = are_numbered or not name.is_unique
        doubt = f"Columns {listed(scores)} could each hold a game, or standings."
    else:
        figures, is_keyed = scores[0].figures, bool(keys or draft.having("date"))
        pairs = zip(figures[::2], figures[1::2], strict=False)
        ended = sum(min(pair) < target <= max(pair) < target + MAX_HAND_POINTS for pair in pairs)
        is_sure = kind == SIDES and is_most(2 * ended, len(figures), 0.9)
        is_sure = is_sure and (is_keyed or len(name.all_names) < max(3, len(figures)))
        if is_keyed or scores[0].field == "score":
            is_sure = is_sure or are_games(draft, keys, name, scores[0], kind == PLAYERS)
        is_sure = is_sure or description.shares_scores
        doubt = (
            f"Column {scores[0].column} holds scores, but nothing says which rows are one game. "
            "A game may be two rows in turn (sides) or a table's rows (players), "
            "or these may be standings."
        )
    return ([kind], "") if is_sure else (list(dict.fromkeys((kind, SIDES, PLAYERS))), doubt)


def _kinds_if_mirrored(draft: Draft) -> Kinds | None:
    """Return SIDES or PLAYERS if each game is listed again from the other side's point of view."""
    description = draft.description
    names = [draft.having(*NAME_FIELDS, owner=owner) for owner in description.sides]
    if len(names) != 2 or not all(names) or {own[0].side for own in names} == {"home", "away"}:
        return None  # no side is both at home and away in one game
    kind = PLAYERS if description.roles[names[0][0].column].field == "player" else SIDES
    is_by_round = len(names[0]) < description.games_in_row == len(names[1])
    if is_by_round or any(profile.side == "opponent" for profile in names[1]):
        return [kind], ""
    is_marked = all(group[0].heading.mark for group in names)
    scores = draft.having("score")
    is_headed = all(group[0].field for group in names)
    if is_headed and scores and all(profile.largest < _FEW_POINTS for profile in scores):
        return None  # a return match often ends 2-1 again
    mirrored, total = _count_mirrored(draft, is_whole=not is_marked)
    is_numbered = any(p.is_unique and all(p.cells) for p in draft.having("id", "game"))
    if is_headed and mirrored and (mirrored == 2 or (is_marked and is_numbered)):
        warning = (
            "A row has the scores of another, with its sides the other way round. "
            f"Both count. If they are one game, import with rows={kind}."
        )
        draft.warnings.add("mirrored_rows", warning, parameter="rows", choice=kind)
    elif mirrored == total > 0 and not is_marked:
        return [kind], ""
    elif is_most(mirrored, total, 0.6):
        return [kind, GAMES], (
            "Rows repeat each other with their sides the other way round. "
            "Each could be a game, or one side's record of a game that has several rows."
        )
    return None


def _count_mirrored(draft: Draft, is_whole: bool) -> tuple[int, int]:
    """Count the rows that repeat another from its other side, and all that have a result."""
    description = draft.description
    names = [description.columns(*NAME_FIELDS, owner=owner) for owner in description.sides]
    outcome, date = description.column("won or lost"), description.column("date")
    firsts: dict[int, list[int]] = defaultdict(list)
    # Sorted by side, a game's other row may be far below the sample.
    columns = description.score_columns
    sampled = {frozenset(map(row, columns)) for row in draft.rows}
    rows = description.below_header(draft.grid.rows()) if is_whole else draft.rows
    for row in (row for row in rows if frozenset(map(row, columns)) in sampled):
        results: list[object] = [*scores_in(row, description)]
        if outcome and not any(results):
            results = [as_outcome(row(outcome)) == word for word in ("won", "lost")]
        if len(results) == 2 and None not in results:
            sides = [frozenset(name_key(row(column)) for column in group) for group in names]
            game = hash((row(date), frozenset(zip(sides, results, strict=True))))
            firsts[game].append(hash(name_key(row(names[0][0]))))
    mirrored = sum(len(seen) for seen in firsts.values() if len(set(seen)) > 1)
    return mirrored, sum(map(len, firsts.values()))


def _kinds_of_scores(draft: Draft) -> Kinds:
    """Tell whole games from a pad's running totals, and from each hand's points."""
    description, target = draft.description, draft.target
    added = sum(is_added for _, is_added in with_added_lines(draft.first_rows, description))
    if added > 1 and 4 * added >= len(draft.first_rows):
        return [RUNNING_TOTALS], ""
    runs = _cut(draft, None)
    rows = [row for run in runs for row in run]
    best = max(map(max, rows), default=0)
    is_named = bool(draft.names or draft.having("both sides"))
    longest = max(map(len, runs), default=0)
    is_low_round = description.columns("round") and (not is_named or longest > 2)
    is_by_hand = bool(description.columns("hand") or (is_low_round and best < LOW_TARGET))
    if not rows or not (is_by_hand or (longest > 1 + is_named and best >= HIGH_SCORE / 2)):
        return _kinds_of_whole_games(draft, rows, is_named)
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
        return [RUNNING_TOTALS], ""
    is_all_over = all(max(row) >= target for row in rows)
    is_doubted = is_by_hand or (climbs and best >= target)
    share = 0.5 if not (can_run or can_add) else 1.1 if is_doubted else 0.8
    if is_all_over or is_most(finals, len(rows), share):
        return _kinds_of_whole_games(draft, rows, is_named)
    is_added_up = any(source in draft.having("score") for source in draft.totals.values())
    adds_up = can_add and best < target
    adds_up = adds_up and (is_added_up or _add_up_to_games(_cut(draft, HANDS), runs, target))
    # A pad's totals in a game to 250 could add up to 500 by chance.
    is_short_pad = climbs and best >= LOW_TARGET and min(map(max, steps)) > 0
    adds_up = adds_up and (is_added_up or not is_short_pad)
    may_be_pad = is_by_hand or is_added_up or (is_short_pad and longest > 3)
    is_plain = has_winners or (not may_be_pad and _is_headed_as_games(draft))
    if adds_up and not is_plain:
        return [HANDS], ""
    if is_plain:
        warning = (
            f"Scores such as {quoted(series(rows[0], 'to'))} are low, but were read as whole "
            "games. If each row is one hand, import with rows=hands or rows=running_totals."
        )
        draft.warnings.add("low_scores", warning, draft.rows[0].number, "rows")
        return [GAMES], ""
    kinds = [RUNNING_TOTALS, HANDS] if climbs or len(rows) < 3 else [HANDS, RUNNING_TOTALS]
    return [*kinds, GAMES], (
        f"Scores such as {quoted(series(rows[0], 'to'))} are low for whole games. "
        "Each row could be the totals so far, or the points of one hand, or a game."
    )


def _is_headed_as_games(draft: Draft) -> bool:
    """Say whether each row has an id, or names its sides under plain headings, unlike a pad's."""
    names, scores = draft.names, draft.having("score", "both scores")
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


def _kinds_of_whole_games(draft: Draft, rows: list[Figures], is_named: bool) -> Kinds:
    """Return GAMES, with a doubt if the scores only grow, or only their size says what they are."""
    scores, target = draft.having("score"), draft.target
    totals = [[n or 0 for n in row] for row in figure_rows(scores) if any(row)]
    steps = _steps(totals) if totals[1:] and not is_named else []
    are_wins = steps and all(set(step) == {0, 1} for step in steps) and max(totals[-1]) > 1
    are_points = steps and all(max(step) >= LOW_TARGET for step in steps)
    if are_wins or (are_points and max(totals[-1]) > target + MAX_HAND_POINTS):
        doubt = "Each row is a whole game above the last, as if it held the season's totals."
        return [SEASON_TOTALS, GAMES], doubt
    is_labelled = draft.having("date", "day", "game", "week", "round", "name and score")
    is_known = any(profile.field or len(profile.words) > 1 for profile in scores)
    ends = sum(target <= max(row) <= target + MAX_HAND_POINTS for row in rows)
    if is_named or is_labelled or is_known or not rows or is_most(ends, len(rows), 0.5):
        return [GAMES], ""
    doubt = f"Columns {listed(scores)} hold numbers; are they the scores of games?"
    return [GAMES, HANDS, RUNNING_TOTALS], doubt
