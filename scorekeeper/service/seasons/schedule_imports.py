"""An imported schedule becomes the fixtures of a manual stage."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from msgspec import json

from scorekeeper.common.refusal import Refusal
from scorekeeper.common.words import printable
from scorekeeper.league.requests import TeamLine
from scorekeeper.league.results import PLAYER, TEAM
from scorekeeper.league.roster_editor import RosterEditor, refusals_under
from scorekeeper.season import stage_actions
from scorekeeper.season.manual_stage import NewFixture, add_fixtures
from scorekeeper.season.plan import MANUAL, Plan
from scorekeeper.season.plan_checks import pair_entrant
from scorekeeper.season.season import Stage, StoredSeason
from scorekeeper.service.access import Call, Right
from scorekeeper.service.backend import new_id
from scorekeeper.service.leagues.write import LeagueWrite, league_write
from scorekeeper.service.seasons.imported_results import SEASONS_SEARCHED
from scorekeeper.service.seasons.write import SeasonWrite, add_season, open_season
from scorekeeper.service.slow_work import rerunnable
from scorekeeper.sheets.reading.readers.schedule import FixtureLine
from scorekeeper.store import leagues, seasons

STAGE_NAME = "Schedule"


class Schedule(NamedTuple):
    lines: Sequence[FixtureLine]
    title: str  # for a season that has to be made
    time_zone: str | None
    season_id: str | None


class Scheduled(NamedTuple):
    """What the import of a schedule did. It is stored with the import's key."""

    season_id: str | None  # None if a dry run would have made the season
    skipped: list[int]  # the indexes of the lines that the stage had already
    players_added: list[str]
    teams_added: list[str]


class _RollBack(Exception):
    pass


@rerunnable
def import_schedule(call: Call, schedule: Schedule, dry_run: bool) -> Scheduled:
    """Add the fixtures that are new. A refusal points at ("fixtures", index, ...)."""
    with suppress(_RollBack), league_write(call, Right.ADMIN) as league:
        if league.is_key_used():
            return json.decode(league.earlier_result("") or "", type=Scheduled)
        done = _add_schedule(league, schedule, dry_run)
        if dry_run:
            raise _RollBack
        league.earlier_result(leagues.as_text(done))
    return done


def _add_schedule(league: LeagueWrite, schedule: Schedule, dry_run: bool) -> Scheduled:
    roster, known = league.roster, {*league.roster.players.all, *league.roster.teams.all}
    sides = [side for line in schedule.lines for side in line.sides]
    unit = PLAYER if all(not side.name and len(side.players) == 1 for side in sides) else TEAM
    entrants: dict[TeamLine, str] = {}
    requests = []
    for index, line in enumerate(schedule.lines):
        for side in (side for side in line.sides if side not in entrants):
            with refusals_under("fixtures", index):
                entrants[side] = _entrant(league.roster_editor, side, unit)
        ids = [entrants[side] for side in line.sides]
        requests.append(NewFixture(ids, line.round, line.table, line.starts_at))
    found = _find_season(league, schedule, requests, unit)
    plan = Plan(STAGE_NAME, MANUAL, unit, time_zone=schedule.time_zone or "UTC")
    write = found or add_season(league, schedule.title or None, [plan], new_id("s"))
    if _manual_stage(write.stored, unit) is None:
        write.apply(stage_actions.add_stage(write.season, plan, roster))
    stage = _manual_stage(write.stored, unit)
    assert stage, "one has just been added"
    skipped = _already_in(stage, requests)
    if indexes := sorted(set(range(len(requests))) - set(skipped)):
        try:
            write.apply(add_fixtures(write.season, stage, [requests[i] for i in indexes], roster))
        except Refusal as refusal:
            match refusal.faults[0].path if refusal.faults else ():
                case ("fixtures", int(at), *_):
                    raise Refusal(refusal.code, refusal.detail, ("fixtures", indexes[at])) from None
            raise
        write.check_room()
    players, teams = (
        [roster.name_of(member_id) for member_id in register.all if member_id not in known]
        for register in (roster.players, roster.teams)
    )
    return Scheduled(write.stored.id if found or not dry_run else None, skipped, players, teams)


def _entrant(editor: RosterEditor, side: TeamLine, unit: str) -> str:
    players = [editor.player_named(name, ()).id for name in side.players]
    if side.name:
        return editor.team_named(side.name, (), players).id
    if unit == PLAYER:
        return players[0]
    if len(players) == 2:
        return pair_entrant(editor.roster, players, ())
    return editor.roster.team_of(tuple(players)) or editor.add_team(None, players).id


def _manual_stage(stored: StoredSeason, unit: str) -> Stage | None:
    """Return the season's last manual stage that is open, and is for this unit."""
    stages = (stage for stage in reversed(stored.season.stages) if not stage.plan.closed)
    return next((stage for stage in stages if stage.plan.shape == (MANUAL, unit)), None)


def _find_season(
    league: LeagueWrite, schedule: Schedule, requests: list[NewFixture], unit: str
) -> SeasonWrite | None:
    """Return the season named, or a recent one whose manual stage is empty or has these games."""
    if schedule.season_id:
        return open_season(league, printable(schedule.season_id))
    for stored in seasons.newest_seasons(league.connection, league.id, SEASONS_SEARCHED):
        stage = _manual_stage(stored, unit)
        if stage and 2 * len(_already_in(stage, requests, is_exact=True)) >= len(stage.fixtures):
            return SeasonWrite(league, stored)
    return None


def _already_in(stage: Stage, requests: list[NewFixture], is_exact: bool = False) -> list[int]:
    """Return the indexes of the requests that the stage has. Each fixture answers for one.

    Unless `is_exact`, a fixture whose time has been changed since still answers for its round.
    """
    left = defaultdict(list)
    for fixture in stage.fixtures:
        left[frozenset(fixture.entrants)].append(fixture)
    indexes = []
    for index, request in enumerate(requests):
        same = left[frozenset(request.entrants)]
        at_its_time = (f for f in same if f.starts_at == request.starts_at)
        in_its_round = (f for f in same if f.round == request.round and not is_exact)
        fits = (f for f in chain(at_its_time, in_its_round) if request.round in (None, f.round))
        if found := next(fits, None):
            same.remove(found)
            indexes.append(index)
    return indexes
