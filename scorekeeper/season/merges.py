"""A season after two members have turned out to be one, or a pair has become a team."""

from collections.abc import Iterable

from msgspec.structs import replace

from scorekeeper.league.results import PAIR_JOINER
from scorekeeper.league.roster import Roster
from scorekeeper.rules.refusal import Refusal
from scorekeeper.season.fixtures import Clash, Fixture
from scorekeeper.season.plan_checks import pair_entrant
from scorekeeper.season.record import Season, Stage


def merged(season: Season, roster: Roster) -> Season:
    withdrawals = (replace(w, entrant=_today(roster, w.entrant)) for w in season.withdrawals)
    stages = (_stage(season, stage, roster) for stage in season.stages)
    return replace(season, stages=tuple(stages), withdrawals=tuple(withdrawals))


def members_in(season: Season) -> set[str]:
    """Every player and team that it names."""
    keys = {*season.withdrawn}
    for stage in season.stages:
        keys.update(stage.plan.listed, stage.entrants, stage.leaders, stage.level_at_cut)
    for fixture in season.fixtures():
        for side in fixture.sides:
            keys.update(side.entrants, side.lineup, side.last_known)
        for clash in filter(None, (fixture.clash, fixture.accepted)):
            keys.update(clash.entrants)
    return {member for key in keys for member in key.split(PAIR_JOINER)}


def _stage(season: Season, stage: Stage, roster: Roster) -> Stage:
    plan = stage.plan
    drawn = (entrant for fixture in stage.fixtures for entrant in fixture.entrants)
    seen: set[str] = set()
    for entrant in _all_today(roster, {*plan.listed, *stage.entrants, *drawn}):
        if entrant in seen:
            detail = (
                f"Both have a place in {plan.name} of {season.name}, where one would play itself."
            )
            raise Refusal("in_season", f"{detail} Take one of them out of that stage first.")
        seen.add(entrant)
    groups = (replace(group, entrants=_all_today(roster, group.entrants)) for group in plan.groups)
    entrants, seeds = _all_today(roster, plan.entrants), _all_today(roster, plan.seeds)
    return replace(
        stage,
        plan=replace(plan, groups=tuple(groups), entrants=entrants, seeds=seeds),
        field=stage.field and tuple(_all_today(roster, group) for group in stage.field),
        fixtures=tuple(_fixture(fixture, roster) for fixture in stage.fixtures),
        leaders=_all_today(roster, stage.leaders),
        level_at_cut=_all_today(roster, stage.level_at_cut),
    )


def _fixture(fixture: Fixture, roster: Roster) -> Fixture:
    def today(clash: Clash | None) -> Clash | None:
        return clash and replace(clash, entrants=_all_today(roster, clash.entrants))

    sides = tuple(
        replace(
            side,
            entrants=_all_today(roster, side.entrants),
            lineup=_all_today(roster, side.lineup),
            last_known=_all_today(roster, side.last_known),
        )
        for side in fixture.sides
    )
    return replace(
        fixture, sides=sides, clash=today(fixture.clash), accepted=today(fixture.accepted)
    )


def _all_today(roster: Roster, keys: Iterable[str]) -> tuple[str, ...]:
    return tuple(_today(roster, key) for key in keys)


def _today(roster: Roster, key: str) -> str:
    if key in roster.teams.all:
        return roster.teams.survivor(key).id
    players = [roster.player(player).id for player in key.split(PAIR_JOINER)]
    return pair_entrant(roster, players) if players[1:] else players[0]
