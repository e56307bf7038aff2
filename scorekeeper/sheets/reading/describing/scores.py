"""Ranks the columns that could be a game's scores, and finds whose each is."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, groupby

from scorekeeper.common.pacing import paced
from scorekeeper.sheets.reading.cells import as_named_result, as_result
from scorekeeper.sheets.reading.describing.columns import Columns
from scorekeeper.sheets.reading.describing.profiles import Profile, is_most
from scorekeeper.sheets.reading.headings import are_alike
from scorekeeper.sheets.reading.sums import HIGH_SCORE, LOW_TARGET, MAX_HAND_POINTS

Scores = list[Profile]  # one column for each side, or columns that each hold a whole result
_MAX_RANKED = 10  # columns of numbers
_ROWS_RANKED = 50
_HEADING_MERIT = {"score": 8, "total": 3, "points": 3, "bare": 3, "team": 1}


def rank_scores(
    found: Columns, count: int, names: list[Profile], target: int
) -> list[list[Scores]]:
    """Return ways to pick the scores of `count` sides, in tiers that are equally likely."""

    def merit(group: Scores) -> float:
        bests = best_scores(group, _ROWS_RANKED) or [0]
        size = sum(LOW_TARGET <= best <= 2 * target + MAX_HAND_POINTS for best in bests) / len(
            bests
        )
        ends = sum(target <= best <= target + MAX_HAND_POINTS for best in bests) / len(bests)
        fields = {profile.field for profile in group}
        headed = sum(_HEADING_MERIT.get(p.field, 0) for p in group) / len(group) / len(fields)
        alike = len(group) == 1 or all(profile.has_twin(group) for profile in group)
        is_linked = len(group) > 1 and bool(link(names, group))
        high = sum(max(best_scores([p], _ROWS_RANKED), default=0) >= HIGH_SCORE for p in group)
        rest = [p for p in numbers if p not in group and p.has_high_scores]
        explained = sum(bool(worked_out_from(p, group, _ROWS_RANKED)) for p in rest[:3]) / 4
        looks = 4 * (size >= 0.5) + (ends >= 0.75) + high / len(group) + explained
        return headed + looks + 1.5 * (alike or is_linked) + is_linked

    numbers = sorted(found.numbers, key=lambda p: (not p.has_high_scores, not p.field))[
        :_MAX_RANKED
    ]
    groups = [list(group) for group in combinations(sorted(numbers), count)]
    groups = [
        g
        for g in groups
        if len({p.field for p in g}) == 1 or all(p.field or p.has_high_scores for p in g)
    ]
    groups += [[profile] for profile in found.results[:_MAX_RANKED] if count == 2]
    merits = [(merit(group), group) for group in paced(groups)]
    merits.sort(key=lambda each: -each[0])
    return [[group for _, group in tier] for _, tier in groupby(merits[:6], lambda each: each[0])]


def best_scores(scores: Iterable[Profile], rows: int | None = None) -> list[int]:
    """Return the highest figure of each row that has one in these columns."""
    columns = [
        list(map(_best_in, profile.cells[:rows])) if profile.is_result else profile.numbers[:rows]
        for profile in scores
    ]
    figures = ([n for n in row if n is not None] for row in zip(*columns, strict=True))
    return [max(row) for row in figures if row]


def _best_in(cell: str) -> int | None:
    result = as_result(cell) or as_named_result(cell)
    return max(result[:2]) if result else None


def look_like_games(scores: Sequence[Profile]) -> bool:
    """Say whether most rows of these columns could be final scores."""
    bests = best_scores(scores)
    return is_most(sum(best >= LOW_TARGET for best in bests), len(bests))


def worked_out_from(profile: Profile, scores: Sequence[Profile], first: int | None = None) -> str:
    """Say how the column follows from the scores, such as "the margin"; or return ""."""
    columns = (p.numbers[:first] for p in (profile, *scores))
    rows = [
        (own, figures)
        for own, *others in zip(*columns, strict=True)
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


def is_sum(total: Profile, parts: Sequence[Profile]) -> bool:
    return len(parts) > 1 and worked_out_from(total, parts) == "the sum of the scores"


def are_shared(games: Sequence[Sequence[str]]) -> bool:
    """Say whether, in most games, each score is written twice: once for each partner."""
    counts = [Counter(game) for game in games]
    shared = sum(all(n > 1 for score, n in count.items() if score != "0") for count in counts)
    return is_most(shared, len(games), 0.5)


def link(profiles: Sequence[Profile], scores: Sequence[Profile]) -> list[int] | None:
    """Return which score each column's heading points to, as "Green 1" does to "Green score".

    It is None unless each points to just one, and each score has as many columns as the next.
    """
    for by_number in (False, True):
        keys = [score.heading_keys(by_number) for score in scores]
        own = [[w for w in words if not all(w in other for other in keys)] for words in keys]
        found = []
        for profile in profiles:
            words = profile.heading_keys(by_number)
            fits = [sum(any(_fits(w, word) for word in words) for w in key) for key in own]
            found += [fits.index(max(fits))] if max(fits) and fits.count(max(fits)) == 1 else []
        sizes = Counter(found)
        if len(found) == len(profiles) and len(sizes) == len(scores):
            return found if len(set(sizes.values())) == 1 else None
    return None


def _fits(first: str, second: str) -> bool:
    shorter, longer = sorted((first, second), key=len)
    return are_alike(first, second) or (len(shorter) > 3 and longer.endswith(shorter))
