"""A change to a season, and what follows from it."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.rules.refusal import Refusal
from scorekeeper.rules.words import count, series
from scorekeeper.season.drawing import Games, redrawn
from scorekeeper.season.fixtures import Fixture
from scorekeeper.season.plan import KNOCKOUTS
from scorekeeper.season.record import Season, Stage
from scorekeeper.season.wording import NameOf, clash_text, meeting, whereabouts

MOST_TOLD_SINGLY = 8  # redrawn fixtures: more would bury the rest of the history


class News(NamedTuple):
    """A line of the history."""

    kind: str
    text: str
    fixture: int | None = None


class Change(NamedTuple):
    season: Season
    news: tuple[News, ...]
    afresh: Mapping[int, int] = {}  # as `redrawn` takes it
    # A result is taken whatever it upsets. A change of plan may not upset a game that has started.
    may_clash: bool = True


def applied(
    old: Season, change: Change, games: Games, name_of: NameOf
) -> tuple[Season, list[News]]:
    """The season drawn again, and what the draw did that the history should tell."""
    new = redrawn(change.season, games, change.afresh)
    before = {fixture.number: fixture for fixture in old.fixtures()}
    news = [line for stage in new.stages for line in _redraws(change.season, stage, name_of)]
    for fixture in new.clashing():
        if fixture.open_clash != before[fixture.number].open_clash:
            text = clash_text(new, fixture, name_of)
            if not change.may_clash:
                detail = f"{whereabouts(new, fixture)} has started, and that would upset it."
                raise Refusal("fixture_started", f"{detail} Set its result aside first.")
            news.append(News("clash_found", text, fixture.number))
    if new.champion != old.champion:
        won = f"The champion is {name_of(new.champion)}." if new.champion else ""
        news.append(News("champion_changed", won or "The title is open again."))
    stages = (replace(s, fixtures=tuple(map(_versioner(before), s.fixtures))) for s in new.stages)
    return replace(new, stages=tuple(stages)), news


def _versioner(before: Mapping[int, Fixture]) -> Callable[[Fixture], Fixture]:
    def versioned(fixture: Fixture) -> Fixture:
        old = before.get(fixture.number, fixture)
        return fixture if fixture == old else replace(fixture, version=old.version + 1)

    return versioned


def _redraws(old: Season, stage: Stage, name_of: NameOf) -> Iterator[News]:
    was, name = old.stage(stage.number), stage.plan.name
    before = {fixture.number: fixture for fixture in was.fixtures}
    added = [f for f in stage.fixtures if f.is_game and f.number not in before]
    moved = [
        (fixture, earlier)
        for fixture in stage.fixtures
        if (earlier := before.get(fixture.number)) and earlier.generation != fixture.generation
    ]
    if stage.plan.format in KNOCKOUTS:
        if stage.field != was.field and stage.entrants:
            yield News(
                "stage_seeded", f"{name} was seeded: {series(map(name_of, stage.entrants))}."
            )
    elif len(moved) <= MOST_TOLD_SINGLY and (rounds := sorted({f.round for f in added})):
        when = f"round {rounds[0]}" if len(rounds) == 1 else count(len(rounds), "round")
        yield News("stage_drawn", f"{name}: {count(len(added), 'game')} drawn for {when}.")
    if len(moved) > MOST_TOLD_SINGLY:
        yield News("stage_redrawn", f"{name}: {len(moved) + len(added)} fixtures were drawn again.")
        return
    for fixture, earlier in moved:
        text = f"{whereabouts(old, fixture)} is now {meeting(fixture, name_of)}"
        yield News(
            "fixture_redrawn", f"{text}. It was {meeting(earlier, name_of)}.", fixture.number
        )
