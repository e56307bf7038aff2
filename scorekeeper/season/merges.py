"""A season after a merge on the roster, its undoing, or a pair's becoming a team."""

from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from scorekeeper.common.ids import TeamId
from scorekeeper.common.refusal import Refusal
from scorekeeper.league.results import PAIR_JOINER, players_in
from scorekeeper.league.roster import Roster
from scorekeeper.season.fixtures import Clash, Fixture
from scorekeeper.season.plan_checks import pair_entrant
from scorekeeper.season.season import Season, Stage

Today = Mapping[str, str]  # what each key in a season has become


def apply_merges(season: Season, roster: Roster) -> Season:
    first = {key: season.merged_from.get(key, key) for key in _keys_in(season)}
    today = {key: _key_today(roster, was) for key, was in first.items()}
    claims = Counter(today.values())
    # Where both had places of their own, nothing says any longer which was whose.
    merged_from = {
        now: was
        for key, was in sorted(first.items())
        if (now := today[key]) != was and claims[now] == 1 and _is_pair(now) == _is_pair(was)
    }
    return replace(
        season,
        stages=tuple(_stage(season, stage, today) for stage in season.stages),
        withdrawals=tuple(replace(w, entrant=today[w.entrant]) for w in season.withdrawals),
        merged_from=merged_from,
    )


def members_in(season: Season) -> set[str]:
    """Every player and team that it names."""
    return {member for key in _keys_in(season) for member in key.split(PAIR_JOINER)}


def _keys_in(season: Season) -> set[str]:
    keys = {*season.withdrawn}
    for stage in season.stages:
        plan = stage.plan
        keys.update(plan.listed, plan.entrants, plan.seeds)
        keys.update(stage.entrants, stage.leaders, stage.level_at_cut)
    for fixture in season.fixtures():
        for side in fixture.sides:
            keys.update(side.entrants, side.lineup, side.last_known)
        for clash in filter(None, (fixture.clash, fixture.accepted)):
            keys.update(clash.entrants)
    return keys


def _stage(season: Season, stage: Stage, today: Today) -> Stage:
    plan = stage.plan
    drawn = (entrant for fixture in stage.fixtures for entrant in fixture.entrants)
    seen: set[str] = set()
    for entrant in _all(today, {*plan.listed, *stage.entrants, *drawn}):
        if entrant in seen:
            detail = (
                f"Both have a place in {plan.name} of {season.name}, where one would play itself."
            )
            raise Refusal("in_season", f"{detail} Take one of them out of that stage first.")
        seen.add(entrant)
    groups = (replace(group, entrants=_all(today, group.entrants)) for group in plan.groups)
    entrants, seeds = _all(today, plan.entrants), _all(today, plan.seeds)
    return replace(
        stage,
        plan=replace(plan, groups=tuple(groups), entrants=entrants, seeds=seeds),
        field=stage.field and tuple(_all(today, group) for group in stage.field),
        fixtures=tuple(_fixture(fixture, today) for fixture in stage.fixtures),
        leaders=_all(today, stage.leaders),
        level_at_cut=_all(today, stage.level_at_cut),
    )


def _fixture(fixture: Fixture, today: Today) -> Fixture:
    def renamed(clash: Clash | None) -> Clash | None:
        return clash and replace(clash, entrants=_all(today, clash.entrants))

    sides = tuple(
        replace(
            side,
            entrants=_all(today, side.entrants),
            lineup=_all(today, side.lineup),
            last_known=_all(today, side.last_known),
        )
        for side in fixture.sides
    )
    return replace(
        fixture, sides=sides, clash=renamed(fixture.clash), accepted=renamed(fixture.accepted)
    )


def _all(today: Today, keys: Iterable[str]) -> tuple[str, ...]:
    return tuple(today[key] for key in keys)


def _is_pair(key: str) -> bool:
    return PAIR_JOINER in key


def _key_today(roster: Roster, key: str) -> str:
    if key in roster.teams.all:
        return roster.team(TeamId(key)).id
    players = [roster.player(player).id for player in players_in(key)]
    return pair_entrant(roster, players) if _is_pair(key) else players[0]
