"""Which fixture is played at which table, so that no table has two games at once."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from itertools import count

from msgspec.structs import replace

from scorekeeper.common.pacing import paced
from scorekeeper.season.fixtures import DISPUTED, WAITING, Fixture
from scorekeeper.season.plan import KNOCKOUTS
from scorekeeper.season.season import Season, Stage


def assign_tables(season: Season) -> Season:
    """Give a table to every fixture that should have one. Those that have one keep it."""
    unlimited = [stage for stage in season.stages if not stage.plan.tables]
    for stage in sorted(unlimited, key=lambda stage: stage.plan.format in KNOCKOUTS):
        is_knockout = stage.plan.format in KNOCKOUTS
        held_up = _held_up(stage) if is_knockout else set()
        if held_up or any(f.at_table or bool(f.table) != f.is_game for f in stage.fixtures):
            fixtures = (
                _along_the_bracket(season, stage, held_up)
                if is_knockout
                else _round_by_round(stage)
            )
            season = season.with_stage(replace(stage, fixtures=tuple(fixtures)))
    return season if len(unlimited) == len(season.stages) else _call_to_tables(season)


def sharing_its_table(
    season: Season, fixture: Fixture, others: Iterable[Fixture]
) -> Iterator[Fixture]:
    """Yield those of `others` that are to be played at the fixture's table at the same time."""
    if not (fixture.table and _may_be_played(fixture)):
        return
    for other in others:
        is_another_there = other.table == fixture.table and other.number != fixture.number
        if is_another_there and _may_be_played(other) and _are_simultaneous(season, fixture, other):
            yield other


def _are_simultaneous(season: Season, one: Fixture, other: Fixture) -> bool:
    """Say whether two fixtures are played at once, by their times or else by their rounds."""
    ours, theirs = season.stage(one.stage), season.stage(other.stage)
    if ours.plan.tables or theirs.plan.tables:
        return one.awaits_result and other.at_table
    first, second = ours.start_of(one), theirs.start_of(other)
    if first and second:
        plan = ours.plan if first <= second else theirs.plan
        minutes = min(plan.game_minutes, plan.minutes_between_rounds or plan.game_minutes)
        return abs(first - second) < timedelta(minutes=minutes)
    if ours is theirs and ours.plan.format in KNOCKOUTS:
        return one.round == other.round or (one.awaits_result and other.awaits_result)
    if one.round == other.round:
        return ours is theirs or _may_overlap(season, ours, theirs)
    return other.has_started and one in ours.in_play()


def _may_be_played(fixture: Fixture) -> bool:
    return fixture.awaits_result or (fixture.is_game and fixture.status == WAITING)


def _seated_at(fixture: Fixture, table: int | None, is_called: bool = False) -> Fixture:
    if (fixture.table, fixture.at_table) == (table, is_called):
        return fixture
    return replace(fixture, table=table, at_table=is_called)


def _round_by_round(stage: Stage) -> Iterator[Fixture]:
    """Give each round's games the lowest tables that the round has free."""
    for fixtures in paced(stage.rounds()):
        taken = {fixture.table for fixture in fixtures if fixture.is_game}
        free = (table for table in count(stage.plan.first_table) if table not in taken)
        for fixture in fixtures:
            yield _seated_at(fixture, (fixture.table or next(free)) if fixture.is_game else None)


def _held_up(stage: Stage) -> set[int]:
    """Return the numbers of a knockout's fixtures that must wait for a side to be free.

    A correction can reopen a match whose winner has gone on to a later one, which comes first.
    A table that the admin chose is left as it is.
    """
    held_up, busy = set(), set[str]()
    for fixture in reversed(stage.fixtures):
        if fixture.awaits_result:
            if busy.isdisjoint(fixture.entrants):
                busy.update(fixture.entrants)
            elif not fixture.chosen_table:
                held_up.add(fixture.number)
    return held_up


def _along_the_bracket(season: Season, stage: Stage, held_up: set[int]) -> Iterator[Fixture]:
    """Share a table only between fixtures of which one must finish before the other can start.

    A knockout's rounds overlap: a semi-final can begin while a quarter-final is still going.
    """
    fixtures, elsewhere = stage.fixtures, _tables_elsewhere(season, stage)
    in_sequence = _in_sequence(fixtures)
    users: dict[int, int] = {}  # for each table, one bit for each fixture that may be played there
    for at, fixture in enumerate(fixtures):
        if fixture.table and _may_be_played(fixture):
            users[fixture.table] = users.get(fixture.table, 0) | 1 << at
    for at, fixture in enumerate(paced(fixtures)):
        needs_one = fixture.is_game and fixture.number not in held_up
        table = fixture.table if needs_one else None
        if needs_one and not table:
            tables = (each for each in count(stage.plan.first_table) if each not in elsewhere)
            table = next(each for each in tables if not users.get(each, 0) & ~in_sequence[at])
            users[table] = users.get(table, 0) | 1 << at
        yield _seated_at(fixture, table)


def _in_sequence(fixtures: Sequence[Fixture]) -> list[int]:
    """Give each fixture a bit for every other that it waits for, or that waits for it."""
    index = {fixture.match: at for at, fixture in enumerate(fixtures)}
    feeds = [
        (index[side.source.match], at)
        for at, fixture in enumerate(fixtures)
        if not fixture.has_started
        for side in fixture.present
        if side.source and side.source.match in index
    ]
    before, after = [0] * len(fixtures), [0] * len(fixtures)
    for earlier, later in feeds:
        before[later] |= before[earlier] | 1 << earlier
    for earlier, later in reversed(feeds):
        after[earlier] |= after[later] | 1 << later
    return [one | other for one, other in zip(before, after, strict=True)]


def _tables_elsewhere(season: Season, stage: Stage) -> set[int | None]:
    """Collect the tables of other stages that may be played at the same time as this one."""
    tables: set[int | None] = set()
    for other in season.stages:
        if other.number != stage.number and _may_overlap(season, stage, other):
            tables.update(f.table for f in other.fixtures if _may_be_played(f))
            tables.update(() if other.finished else other.plan.table_numbers)
    return tables


def _may_overlap(season: Season, one: Stage, other: Stage) -> bool:
    """Say whether two stages may run at once: neither feeds the other, nor has all its entrants."""
    if season.feeds(one, other) or season.feeds(other, one):
        return False
    ours, theirs = set(one.entrants), set(other.entrants)
    return not (ours and theirs and (ours <= theirs or theirs <= ours))


def _call_to_tables(season: Season) -> Season:
    """Hand free tables, in the schedule's order, to fixtures whose sides are known and free."""
    holding = [f for stage in season.stages for f in _holding_a_table(stage)]
    taken = {fixture.table for fixture in holding}
    seated = {person for fixture in holding for person in _people(fixture)}
    called = {fixture.number: fixture.table for fixture in holding}
    limited = [stage for stage in season.stages if stage.plan.tables]
    queue = [
        (stage, fixture)
        for stage in limited
        for fixture in stage.fixtures
        if not stage.finished and fixture.number not in called and fixture.awaits_result
    ]
    # Those who began without a table are playing somewhere, so they are not free for another game.
    for stage, fixture in paced(sorted(queue, key=lambda each: not each[1].has_started)):
        if seated.isdisjoint(people := _people(fixture)):
            if table := _free_table(stage, fixture, taken):
                called[fixture.number] = table
                taken.add(table)
            if table or fixture.has_started:
                seated.update(people)
    for stage in limited:
        fixtures = tuple(_placed(fixture, called.get(fixture.number)) for fixture in stage.fixtures)
        season = season.with_stage(replace(stage, fixtures=fixtures))
    return season


def _holding_a_table(stage: Stage) -> list[Fixture]:
    if stage.finished:
        return []
    if not stage.plan.tables:
        return stage.in_play() if stage.begun else []
    # A dispute behind a fixture unsettles its sides, but they may be playing on all the same.
    in_doubt = any(fixture.status == DISPUTED for fixture in stage.fixtures if fixture.dispute)
    return [
        fixture
        for fixture in stage.fixtures
        if fixture.at_table
        and fixture.table
        and (fixture.awaits_result or (in_doubt and fixture.status == WAITING))
    ]


def _people(fixture: Fixture) -> list[str]:
    return [p for side in fixture.sides for p in (*side.entrants, *side.last_known, *side.lineup)]


def _free_table(stage: Stage, fixture: Fixture, taken: set[int | None]) -> int | None:
    """Choose the table that a fixture had or was given, if it is free, or else the lowest."""
    numbers = stage.plan.table_numbers
    if fixture.table and fixture.chosen_table:
        return None if fixture.table in taken else fixture.table
    if fixture.table and fixture.table in numbers and fixture.table not in taken:
        return fixture.table
    return next((table for table in numbers if table not in taken), None)


def _placed(fixture: Fixture, table: int | None) -> Fixture:
    """Put a fixture at the table it is called to. One with a result keeps showing its own."""
    if table:
        return _seated_at(fixture, table, is_called=True)
    keeps = fixture.table and (
        (fixture.chosen_table and fixture.is_game)
        or (fixture.has_started and not fixture.awaits_result)
    )
    return _seated_at(fixture, fixture.table if keeps else None)
