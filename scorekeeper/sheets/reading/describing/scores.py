"""Finds the columns that hold scores, and those that are worked out from them."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations, pairwise, permutations

from scorekeeper.common.pacing import pause
from scorekeeper.sheets.reading import cells
from scorekeeper.sheets.reading.describing.draft import (
    Draft,
    Profile,
    best_scores,
    is_most,
)
from scorekeeper.sheets.reading.describing.headings import NAMES, SCORES, are_alike
from scorekeeper.sheets.reading.kinds import (
    EMPTY,
    LOW_TARGET,
    MAX_TALLY,
    NUMBER,
    OUTCOME,
    PLAY,
    RESULT,
    TEXT,
)

_MAX_COMPARED = 40  # columns that are compared in pairs


def find_scores(draft: Draft) -> list[Profile]:
    """Return the columns that could be scores, from left to right, having set aside their sums."""
    _assign_outcome(draft)
    _skip_running_sums(draft)
    _skip_statistics(draft)
    headed = [profile for profile in draft.free(*SCORES) if not _is_prose(profile)]
    bare = _bare_scores(draft, headed)
    kinds = [[p for p in headed if p.field == field] for field in SCORES]
    if len(kinds[0]) < 2 and len(bare) > 1:
        kinds.insert(0, bare)
    whole = (kind for kind in kinds if len(kind) > 1 or any(map(holds_results, kind)))
    best = next(whole, None) or sorted(headed + bare)
    unknown = [p for p in draft.free("") if p.has_high_scores or p.kind in (RESULT, PLAY)]
    if results := [profile for profile in best or unknown if holds_results(profile)]:
        return _less_interim_results(draft, results)
    is_tally = all(p.field != "score" and p.largest <= MAX_TALLY for p in best)
    is_tally = is_tally and len(unknown) >= min(2, len(best))
    if best and not (is_tally and unknown) and (len(best) > 1 or len(unknown) != 1):
        return _unless_summed(best, unknown)
    found = unknown if is_tally else sorted(best + unknown)
    return found or [profile for profile in draft.free(*NAMES) if profile.has_high_scores]


def _less_interim_results(draft: Draft, results: list[Profile]) -> list[Profile]:
    """Leave out a result that never reaches the target, as at half time, beside one that does."""

    def ends(profile: Profile) -> int:
        found = map(cells.as_result, profile.values)
        return sum(max(result[:2]) >= draft.target for result in found if result)

    finals = [p for p in results[:_MAX_COMPARED] if is_most(ends(p), len(p.values))]
    return [p for p in results if not finals or ends(p) or share_a_word(p, finals[0])]


def holds_results(profile: Profile) -> bool:
    return profile.kind in (RESULT, PLAY)


def is_against(score: Profile) -> bool:
    """Say whether, in one side's record, its heading says that it is the other side's score."""
    return score.side in ("them", "opponent") or score.words in (["pa"], ["ga"])


def _is_prose(profile: Profile) -> bool:
    """Say whether a heading such as "Score keeper" or "Result" is over words."""
    return profile.kind == TEXT and (profile.heading.named or "result" in profile.words)


def _unless_summed(headed: list[Profile], unknown: list[Profile]) -> list[Profile]:
    """Prefer "Ada, Ben, Cy" to the one "Total" beside them. Sides are told from hands later."""
    return unknown + headed if len(headed) == 1 and headed[0].field == "total" else headed


def _assign_outcome(draft: Draft) -> None:
    """Find the one column that says whether the row's side won."""
    found, has_losers = [], any(p.side == "loser" for p in draft.free("bare"))
    for profile in draft.free("", "won or lost", "tricks", "score", "bare"):
        pause()
        heading, words = profile.heading, {cells.folded(value[:20]) for value in profile.values}
        is_asked = heading.field == "won or lost" or profile.words in (["won"], ["winner"])
        is_asked = is_asked and not (heading.side and has_losers)  # of whom one may be "1"
        outcomes = set(map(cells.as_outcome, words))
        is_verb = words <= cells.WINNING_VERBS
        is_plain = profile.kind == OUTCOME and not any(heading.owner) and not words >= {"g", "v"}
        if (is_asked and words and words <= cells.YES | cells.NO) or (
            is_plain and (heading.field or outcomes == {cells.WON, cells.LOST} or is_verb)
        ):
            found.append(profile)
    is_alone = sum(profile.kind == OUTCOME for profile in draft.free()) <= 1
    if (found and is_alone) or any(profile.field for profile in found):
        draft.give(min(found, key=lambda profile: not profile.field), "won or lost")


def _skip_running_sums(draft: Draft) -> None:
    numeric = [p for p in draft.free("", "bare", *SCORES) if p.kind == NUMBER][:_MAX_COMPARED]
    for total in reversed(numeric):
        pause()
        sources = (p for p in numeric if p is not total and p not in draft.totals)
        if source := next((p for p in sources if _is_running_sum(total, p)), None):
            draft.totals[total] = source
            draft.skip(total, f"a running sum of column {source.column.letter}")


def _skip_statistics(draft: Draft) -> None:
    """Leave out "Ada wins" and "Ben wins", where "Ada" and "Ben" head scores."""
    numeric = [p for p in draft.free("", "bare") if p.kind == NUMBER][:_MAX_COMPARED]
    by_more_words = defaultdict(list)
    for own, other in permutations(numeric, 2):
        more = frozenset(other.words) - set(own.words)
        if own.words and own.has_high_scores and more and set(own.words) < set(other.words):
            by_more_words[more].append(other)
    for profile in (p for group in by_more_words.values() if len(group) > 1 for p in group):
        draft.skip(profile)


def _is_running_sum(total: Profile, source: Profile) -> bool:
    if source.largest <= MAX_TALLY:
        return False
    names = [p.heading.who or p.column.heading for p in (total, source)]
    is_headed_so = total.field == "total" and source.field != "total"
    if is_headed_so and total.heading.who and names[0].casefold() == names[1].casefold():
        return True  # "Ada total" beside "Ada"
    pairs = [
        (t, s or 0) for t, s in zip(total.numbers, source.numbers, strict=True) if t is not None
    ]
    grows = sum(
        bool(step) and after == before + step for (before, _), (after, step) in pairwise(pairs)
    )
    idle = sum(after == before + step == before for (before, _), (after, step) in pairwise(pairs))
    restarts = sum(after == step for after, step in pairs[1:])
    is_from_zero = bool(pairs) and pairs[0][0] == pairs[0][1]
    is_carried_over = min(total.figures, default=0) > 1000
    return grows > (not (is_from_zero or is_carried_over)) and is_most(
        grows + idle + restarts, len(pairs) - 1
    )


def _bare_scores(draft: Draft, headed: list[Profile]) -> list[Profile]:
    """Return the columns headed only "Home" or "Us" that hold scores, rather than names."""
    found = []
    bare = draft.free("bare")
    people = [profile for profile in draft.free(*NAMES) if profile.kind == TEXT]
    has_high = any(profile.has_high_scores for profile in bare)
    for mark in dict.fromkeys(profile.side for profile in bare):
        own = [p for p in draft.free(*NAMES) if p.side == mark]
        numeric = [p for p in bare if p in own and p.kind in (NUMBER, EMPTY, OUTCOME)]
        if not numeric or (mark in ("winner", "loser") and not has_high):
            continue
        last = max(reversed(numeric), key=lambda profile: profile.largest)
        if (
            len(numeric) > 1
            and last.values
            and (not has_high or sum(profile.has_high_scores for profile in numeric) > 1)
        ):
            raise draft.ask_for_columns("Two columns of one side hold numbers; which is the score?")
        is_beside_name = len(own) > 1 and not any(p.field == "score" for p in headed)
        is_score = has_high or len(people) > 1 or mark in ("us", "them")  # no team's number
        if is_beside_name or (not headed and last.values and is_score):
            found.append(last)
    return sorted(found)


def choose_scores(
    draft: Draft, scores: list[Profile], count: int, names: Sequence[Profile]
) -> list[Profile]:
    """Return one column for each of `count` sides, if the values allow; or else `scores`.

    The others must follow from those, as a margin does.
    """
    is_headed = any(profile.field for profile in scores)
    if (
        not scores
        or len(scores) > 8
        or holds_results(scores[0])
        or (is_headed and len(scores) <= count)
    ):
        return scores
    # In a short sheet, one side may never have reached a high score.
    low = [p for p in draft.free("") if p.kind == NUMBER and p not in scores and not is_headed]
    low = [p for p in low[:8] if len(p.figures) < 3 or any(share_a_word(p, s) for s in scores)]

    def likeness(group: Sequence[Profile]) -> tuple[int, int]:
        linked = sum(any(share_a_word(score, name) for name in names) for score in group)
        alike = sum(share_a_word(*pair) for pair in combinations(group, 2))
        return linked + 2 * alike, sum(profile in scores for profile in group)

    pool = sorted(scores + low)
    for group in sorted(combinations(pool, count), key=likeness, reverse=True)[:200]:
        pause()
        rest = {p: worked_out_from(p, group) for p in scores if p not in group}
        if all(rest.values()) and (set(group) <= set(scores) or look_like_games(group, 1)):
            for profile, reason in rest.items():
                draft.skip(profile, reason)
            return list(group)
    return scores


def share_a_word(first: Profile, second: Profile) -> bool:
    words = [word for word in first.words[:20] if not word.isdecimal()]
    return any(are_alike(word, other) for word in words for other in second.words[:20])


def worked_out_from(profile: Profile, scores: Sequence[Profile]) -> str:
    """Say how the column follows from the scores, such as "their difference"; or return ""."""
    rows = [
        (own, figures)
        for own, *others in zip(profile.numbers, *(p.numbers for p in scores), strict=True)
        if own is not None and (figures := [other for other in others if other is not None])
    ]
    for reason, fits in (
        ("the sum of the scores", sum(own == sum(row) for own, row in rows)),
        ("the margin", sum(abs(own) == max(row) - min(row) for own, row in rows)),
        ("the highest score", sum(own == max(row) for own, row in rows)),
        ("the lowest score", sum(own == min(row) for own, row in rows)),
    ):
        if is_most(fits, len(rows), 0.9):
            return reason
    return ""


def look_like_games(scores: Sequence[Profile], share: float = 0.75) -> bool:
    """Say whether most rows of these columns could be final scores."""
    bests = best_scores(scores)
    return is_most(sum(best >= LOW_TARGET for best in bests), len(bests), share)
