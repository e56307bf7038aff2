from collections import Counter
from random import Random

import pytest

from scorekeeper.common.refusal import Refusal
from tests.sheets.files import Read
from tests.sheets.random_sheets import random_sheet

SEEDS = 400
# Sums over 10,000, twice; a score of 1; a pad that wanders; a low scorer beside other figures.
ONCE_FAILED = (5041, 5967, 6328, 8541, 8948)


def as_counted(games):
    return Counter(
        (
            day,
            frozenset((frozenset(side), score) for side, score in zip(sides, scores, strict=True)),
        )
        for day, sides, scores in games
    )


def readings(file, **options):
    """Yield the games of the file; or, if it is asked about, those of each answer that is taken."""
    try:
        requests = Read(file, **options).submissions
    except Refusal as refusal:
        if refusal.code != "ambiguous_file" and not options:
            raise
        parameter = refusal.members.get("parameter")
        for choice in refusal.members.get("choices", ()) if parameter not in options else ():
            yield from readings(file, **options, **{parameter: choice})
        return
    yield as_counted(
        (
            request.played_at and request.played_at.date(),
            [side.player_names or [side.team_name] for side in request.sides],
            [side.final_total for side in request.sides],
        )
        for request in requests
    )


@pytest.mark.slow
def test_a_random_season_in_a_random_layout_comes_back_or_is_asked_about():
    asked = 0
    for seed in (*range(SEEDS), *ONCE_FAILED):
        _, file, season = random_sheet(Random(seed))
        found = list(readings(file))
        assert as_counted(season) in found, f"seed {seed}:\n{file}"
        asked += len(found) > 1
    assert asked < SEEDS / 5
