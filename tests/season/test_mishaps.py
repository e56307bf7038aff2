"""A seeded night on which anything may happen, audited after each step."""

from contextlib import suppress
from random import Random

import pytest

from scorekeeper.common.refusal import Refusal
from scorekeeper.season import fixture_actions
from scorekeeper.season.ranking import final_places
from scorekeeper.season.redraw import redraw_season
from tests.season.hall import Hall, players, slow_above, stage, teams

FORMATS = ("round_robin", "swiss", "single_elimination", "double_elimination")


def opened(random):
    if random.random() < 0.2:
        first, second, entrants = "rotating_partners", "rotating_partners", players(12)
    else:
        first, second, entrants = random.choice(FORMATS), random.choice(FORMATS), teams(12)
    size = random.randint(5, 9)
    qualify = {"from": "First", "top": random.randint(4, size)}
    stages = stage(first, entrants[:size], "First"), stage(second, name="Second", qualify=qualify)
    return Hall(*stages), entrants


def mishap(hall, entrants, random):
    who, part = random.choice(entrants), random.choice(("First", "Second"))
    played = random.choice([f for f in hall.fixtures() if f.play] or [None])
    open_ = random.choice(hall.fixtures("scheduled") or [None])
    steps = [
        lambda: hall.withdraw(who, random.random() < 0.5),
        lambda: hall.reinstate(who),
        lambda: hall.enter(who, redraw=random.random() < 0.5, stage=part),
        lambda: hall.swap(hall.stage(part).current_round, *random.sample(entrants, 2), stage=part),
        lambda: hall.resolve(random.choice(("keep", "replay"))),
        lambda: open_ and hall.record(open_, None, "in_progress"),
        lambda: open_ and hall.record(open_, None, forfeited=(0, 1)),
        lambda: played and hall.record(played, random.randrange(2), ruling=True),
        lambda: played and hall.record(played, random.randrange(2), ruling=True),
        lambda: played and hall.apply(fixture_actions.clear_game(hall.season, played, str)),
        *[lambda: open_ and hall.record(open_, random.randrange(2))] * 14,
    ]
    with suppress(Refusal):
        random.choice(steps)()


def audit(before, hall):
    season = hall.season
    now = {fixture.number: fixture for fixture in season.fixtures()}
    assert len(now) == len(hall.fixtures())
    for old in before.fixtures():
        new = now.get(old.number)
        if old.play and not any(n.kind == "result_cleared" for n in hall.events):
            assert (new.entrants, new.play.game_id) == (old.entrants, old.play.game_id)
        if new and old.status == new.status == "scheduled" and old.entrants != new.entrants:
            assert new.generation > old.generation
    for part in season.stages:
        for fixtures in part.rounds() if not any(f.clash for f in part.fixtures) else ():
            seated = [entrant for fixture in fixtures for entrant in fixture.entrants]
            assert len(set(seated)) == len(seated)
    assert all(season.withdrawn.isdisjoint(f.entrants) for f in hall.fixtures("scheduled"))
    assert redraw_season(season, final_places) == season
    assert hall.page()["id"]


@pytest.mark.parametrize("seed", slow_above(3, range(30)))
def test_nothing_played_is_lost_nobody_is_at_two_tables_and_the_night_can_be_finished(seed):
    random = Random(seed)
    hall, entrants = opened(random)
    for _ in range(60):
        before, hall.events = hall.season, []
        mishap(hall, entrants, random)
        audit(before, hall)
    while fixtures := hall.fixtures("in_progress") + hall.fixtures("scheduled"):
        hall.record(fixtures[0], 0)
    hall.resolve("keep")
    assert hall.season.finished
    assert all(hall.page(fixture)["status"] for fixture in hall.fixtures())
