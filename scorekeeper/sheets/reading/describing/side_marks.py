"""Gives roles to a sheet that marks each player's side in a game, as 1 or 2, A or B, or W or L."""

from collections import Counter

from scorekeeper.common.pacing import paced
from scorekeeper.sheets.reading.cells import as_outcome, as_result, as_side_number
from scorekeeper.sheets.reading.describing.draft import Draft, Profile, is_most, listed, one_each
from scorekeeper.sheets.reading.describing.headings import NAMES, PEOPLE, side_rank
from scorekeeper.sheets.reading.describing.scores import find_scores, holds_results
from scorekeeper.sheets.reading.description import LOSING, WINNING, seat
from scorekeeper.sheets.reading.kinds import OUTCOME, RESULT, TEXT
from scorekeeper.sheets.reading.options import GAMES

_SHARE = 0.6  # of the cells or rows that must fit; the others are then refused as slips


def find_side_marks(draft: Draft) -> None:
    """Find columns of marks that make even sides. Each is headed by a name, or follows one."""
    marks = [profile for profile in paced(draft.free("", "team")) if _holds_marks(profile)]
    if len(marks) < 4 or draft.options.rows not in (None, GAMES):
        return
    rows = paced(zip(*(profile.cells for profile in marks), strict=True))
    games = [game for row in rows if (game := Counter(filter(None, map(as_side_number, row))))]
    even = sum(len(game) > 1 and set(game.values()) in ({2}, {3}) for game in games)
    others = [profile for profile in draft.free() if profile not in marks]
    names = [p for p in others if p.field in NAMES and p.kind == TEXT and p.side != "winner"]
    is_beside = [p.position + 1 for p in names if p.field in PEOPLE] == [p.position for p in marks]
    scores = sum(2 if p.kind == RESULT else p.has_high_scores for p in others)
    has_result = 1 < scores < len(marks) or (
        not scores and marks[0].kind != OUTCOME and any(p.side == "winner" for p in others)
    )
    if is_most(even, len(games), _SHARE) and has_result and (is_beside or not names):
        for profile in marks:
            draft.give(profile, "side")
        for number, profile in enumerate(names, 1):
            draft.give(profile, "player", seat(number))


def _holds_marks(profile: Profile) -> bool:
    marks = sum(as_side_number(cell) is not None for cell in profile.values)
    return is_most(marks, len(profile.values), _SHARE) or (marks == 1 and len(profile.values) == 2)


def assign_marked_results(draft: Draft) -> None:
    """Give roles to the scores and the winner of such a sheet."""
    marks = draft.having("side")
    scores = sorted(find_scores(draft), key=lambda profile: side_rank(profile.heading.mark))
    for profile in [p for p in draft.free(*NAMES) if p.side == "winner" and p not in scores][:1]:
        draft.give(profile, "winner")
    if [profile.side for profile in scores] == ["winner", "loser"]:
        draft.give(scores[0], "score", WINNING)
        draft.give(scores[1], "score", LOSING)
        return
    if scores and holds_results(scores[0]):
        for profile in scores:
            draft.give(profile, "both scores")
        pairs = [result[:2] for result in map(as_result, scores[0].values) if result]
    else:
        draft.give_all(one_each("score", scores))
        rows = zip(*(profile.numbers for profile in scores), strict=True)
        pairs = [(row[0] or 0, row[-1] or 0) for row in rows]
    if as_outcome(marks[0].values[0]) and any(first < second for first, second in pairs):
        raise draft.misfit(
            f"Columns {listed(marks)} say who won, but not whose each score is. "
            "Put the winners' score first in every row."
        )
