"""A manual stage, whose fixtures the organiser makes."""

from collections.abc import Sequence
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.common.refusal import Path, Refusal, check_range, relocated
from scorekeeper.common.words import count
from scorekeeper.league.roster import Roster
from scorekeeper.season.fixtures import Fixture, FixtureSide
from scorekeeper.season.plan import MANUAL, MAX_ENTRANTS, MAX_FIXTURES, MAX_ROUNDS, MAX_TABLE
from scorekeeper.season.plan_checks import find_entrant, impossible, read_time
from scorekeeper.season.season import Season, SeasonEvent, SeasonUpdate, Stage
from scorekeeper.season.wording import NameOf, meeting, whereabouts


class NewFixture(Struct, frozen=True):
    """A fixture as the organiser asks for it. One entrant alone has a bye."""

    entrants: Sequence[str]
    round: int | None = None  # by default, the one after the latest that either side plays in
    table: int | None = None
    starts_at: datetime | None = None


def add_fixture(season: Season, stage: Stage, request: NewFixture, roster: Roster) -> SeasonUpdate:
    """Add one fixture, which is numbered `fixtures_made` of the season that is returned.

    A side plays twice in a round only if the two games have different times.
    """
    with relocated(lambda path: path[2:]):
        update = add_fixtures(season, stage, [request], roster)
    new = update.season.stage(stage.number).fixtures[-1]
    for other in stage.fixtures:
        same_time = (other.round, stage.start_of(other)) == (new.round, stage.start_of(new))
        if same_time and (twice := [each for each in new.entrants if each in other.entrants]):
            detail = f"{roster.name_of(twice[0])} is in round {new.round} already."
            raise Refusal("listed_twice", f"{detail} Choose another round or time.", ("round",))
    text = f"{meeting(new, roster.name_of)} was added to round {new.round} of {stage.plan.name}."
    return update._replace(events=(SeasonEvent("fixture_added", text, new.number),))


def add_fixtures(
    season: Season, stage: Stage, requests: Sequence[NewFixture], roster: Roster
) -> SeasonUpdate:
    """Add a schedule's fixtures. A refusal points at ("fixtures", index, field)."""
    plan = stage.plan
    _check_manual(stage)
    if plan.closed or stage.field is None:
        why = "is closed" if plan.closed else "is waiting for its entrants"
        raise Refusal("stage_not_open", f"{plan.name} {why}, so it cannot take another game.")
    if season.size + len(requests) > MAX_FIXTURES:
        raise Refusal(
            "limit_reached", f"A season can have at most {MAX_FIXTURES} games in its schedule."
        )
    latest = dict.fromkeys(stage.entrants, 0)  # each entrant's latest round
    fixtures = list(stage.fixtures)
    for fixture in fixtures:  # which are in the order of their rounds
        latest.update(dict.fromkeys(fixture.entrants, fixture.round))
    for index, request in enumerate(requests):
        at: Path = ("fixtures", index)
        entrants = _entrants(season, stage, request.entrants, roster, (*at, "entrants"))
        number = request.round
        if number is None:
            number = 1 + max(latest.get(entrant, 0) for entrant in entrants)
        check_range("A round", number, 1, MAX_ROUNDS, (*at, "round"))
        latest.update({entrant: max(number, latest.get(entrant, 0)) for entrant in entrants})
        check_range("The number of entrants", len(latest), 0, MAX_ENTRANTS, (*at, "entrants"))
        if request.table is not None:
            check_range("A table", request.table, 1, MAX_TABLE, (*at, "table"))
        start = request.starts_at and read_time(
            request.starts_at, plan.time_zone, (*at, "starts_at")
        )
        sides = tuple(FixtureSide((entrant,)) for entrant in entrants)
        fixture = Fixture(season.fixtures_made + index + 1, stage.number, number, sides)
        is_chosen = request.table is not None
        placed = replace(fixture, table=request.table, starts_at=start, chosen_table=is_chosen)
        fixtures.append(replace(placed, moved=is_chosen))
    season = season.with_stage(replace(stage, fixtures=tuple(fixtures)))
    event = SeasonEvent("fixture_added", f"{plan.name}: {count(len(requests), 'game')} added.")
    return SeasonUpdate(
        replace(season, fixtures_made=season.fixtures_made + len(requests)), (event,)
    )


def remove_fixture(season: Season, fixture: Fixture, name_of: NameOf) -> SeasonUpdate:
    stage, where = season.stage(fixture.stage), whereabouts(season, fixture)
    _check_manual(stage)
    if fixture.has_started:
        raise Refusal("fixture_started", f"{where} has started. Set its result aside first.")
    others = tuple(other for other in stage.fixtures if other.number != fixture.number)
    text = f"{where} was removed: {meeting(fixture, name_of)}."
    event = SeasonEvent("fixture_removed", text, fixture.number)
    return SeasonUpdate(season.with_stage(replace(stage, fixtures=others)), (event,))


def _check_manual(stage: Stage) -> None:
    if stage.plan.format != MANUAL:
        detail = f"{stage.plan.name} draws its own games."
        raise impossible(f"{detail} Only a manual stage's are added and removed by hand.")


def _entrants(
    season: Season, stage: Stage, ids: Sequence[str], roster: Roster, at: Path
) -> list[str]:
    check_range("The number of sides", len(ids), 1, 2, at)
    entrants = [find_entrant(roster, stage.plan.unit, each, (*at, n)) for n, each in enumerate(ids)]
    if len(set(entrants)) < len(entrants):
        raise Refusal("listed_twice", f"{roster.name_of(entrants[0])} cannot play itself.", at)
    for position, entrant in enumerate(entrants):
        if entrant in season.withdrawn:
            detail = f"{roster.name_of(entrant)} has withdrawn. Take back the withdrawal."
            raise impossible(detail, (*at, position))
    return entrants
