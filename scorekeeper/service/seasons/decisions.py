"""The admin's decisions about a season, as `organising.change_season` takes them."""

from collections.abc import Mapping, Sequence
from typing import Any

from scorekeeper.league.results import PLAYER, TEAM
from scorekeeper.rules.refusal import Refusal
from scorekeeper.rules.words import quoted
from scorekeeper.season import entrants, planning, tables
from scorekeeper.season.changes import Change
from scorekeeper.season.pages import fixture_id
from scorekeeper.season.plan import Plan
from scorekeeper.season.plan_checks import find_entrant
from scorekeeper.season.record import Stage
from scorekeeper.season.sitting import check_rules
from scorekeeper.service.backend import now
from scorekeeper.service.seasons.writing import SeasonWrite


def rename(write: SeasonWrite, name: str | None = None) -> Change | None:
    return None if name is None else planning.rename(write.season, name)


def add_stage(write: SeasonWrite, plan: Plan) -> Change:
    change = planning.add_stage(write.season, plan, write.league.roster)
    check_rules(plan, write.league.charter)
    return change


def amend_stage(write: SeasonWrite, number: int, given: Mapping[str, Any]) -> Change | None:
    stage = _stage(write, number)
    change = planning.amend_stage(write.season, stage, given, write.league.roster, now())
    if change and {"preset", "rules", "by", "format"} & given.keys():
        check_rules(change.season.stage(number).plan, write.league.charter)
    return change


def remove_stage(write: SeasonWrite, number: int) -> Change:
    return planning.remove_stage(write.season, _stage(write, number))


def enter(
    write: SeasonWrite, number: int, entrant_id: str, group: str | None = None, redraw: bool = False
) -> Change | None:
    stage, roster = _stage(write, number), write.league.roster
    return entrants.enter_late(write.season, stage, entrant_id, group, redraw, roster)


def swap(write: SeasonWrite, number: int, round: int, ids: Sequence[str]) -> Change:
    return entrants.swap(write.season, _stage(write, number), round, ids, write.league.roster)


def withdraw(write: SeasonWrite, entrant_id: str, redraw: bool = False) -> Change | None:
    return entrants.withdraw(write.season, _entrant(write, entrant_id), redraw, write.name_of)


def reinstate(write: SeasonWrite, entrant_id: str) -> Change | None:
    return entrants.reinstate(write.season, _entrant(write, entrant_id), write.name_of)


def resolve(
    write: SeasonWrite, resolution: str, fixture_ids: Sequence[str] | None = None
) -> Change | None:
    known = {fixture_id(write.kept.id, f.number): f for f in write.season.fixtures()}
    for at, given in enumerate(fixture_ids or ()):
        if given not in known:
            detail = f"{write.season.name} has no fixture with the id {quoted(given)}."
            raise Refusal("out_of_range", detail, ("fixture_ids", at))
    meant = [known[each] for each in dict.fromkeys(known if fixture_ids is None else fixture_ids)]
    return tables.resolve_clashes(write.season, meant, resolution, write.name_of)


def _stage(write: SeasonWrite, number: int) -> Stage:
    for stage in write.season.stages:
        if stage.number == number:
            return stage
    raise Refusal("not_found", f"{write.season.name} has no stage {number}.")


def _entrant(write: SeasonWrite, entrant_id: str) -> str:
    roster = write.league.roster
    unit = PLAYER if entrant_id in roster.players.all else TEAM
    return find_entrant(roster, unit, entrant_id, ("entrant_id",))
