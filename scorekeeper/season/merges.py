"""A season after a merge on the roster, its undoing, or a pair's becoming a team."""

from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from scorekeeper.common.ids import TeamId
from scorekeeper.common.pacing import paced
from scorekeeper.common.refusal import Refusal
from scorekeeper.league.results import PAIR_JOINER, players_in
from scorekeeper.league.roster import Roster
from scorekeeper.season.fixtures import Clash, Fixture
from scorekeeper.season.plan_checks import pair_entrant
from scorekeeper.season.season import Season, SeasonEvent, SeasonUpdate, Stage

Today = Mapping[str, str]  # what each key in a season has become
_MERGED = SeasonEvent("entrant_merged", "The entrants followed a change to the roster.")


def update_for_merges(season: Season, roster: Roster) -> SeasonUpdate:
    """Return the update that has a season follow the roster. It has no event if nothing changes."""
    merged = apply_merges(season, roster)
    return SeasonUpdate(merged, () if merged == season else (_MERGED,))


def update_if_possible(season: Season, roster: Roster) -> SeasonUpdate:
    """Follow merges that were checked when they were made, with nobody left to refuse."""
    try:
        return update_for_merges(season, roster)
    except Refusal:
        return SeasonUpdate(season, ())


def apply_merges(season: Season, roster: Roster) -> Season:
    """Return the season with every player, team and pair replaced by whom it now stands for."""
    first = {key: season.merged_from.get(key, key) for key in _keys_in(season)}
    today = {key: key_today(roster, was) for key, was in first.items()}
    if not season.merged_from and all(key == now for key, now in today.items()):
        return season
    claims = Counter(today.values())
    # Where both had places of their own, nothing says any longer which was whose.
    merged_from = {
        now: was
        for key, was in sorted(first.items())
        if (now := today[key]) != was and claims[now] == 1 and _is_pair(now) == _is_pair(was)
    }
    entries = (replace(e, entrant=today.get(e.entrant, "")) for e in season.sign_up.entries)
    return replace(
        season,
        stages=tuple(_stage(season, stage, today) for stage in season.stages),
        withdrawals=tuple(replace(w, entrant=today[w.entrant]) for w in season.withdrawals),
        merged_from=merged_from,
        old_pairings=tuple(
            replace(p, fixture=_fixture(p.fixture, today)) for p in season.old_pairings
        ),
        sign_up=replace(season.sign_up, entries=tuple(entries)),
    )


def members_in(season: Season) -> set[str]:
    """Collect every player and team that a season names."""
    return {member for key in _keys_in(season) for member in key.split(PAIR_JOINER)}


def _keys_in(season: Season) -> set[str]:
    keys = {*season.withdrawn, *(each.entrant for each in season.sign_up.entries if each.entrant)}
    for stage in season.stages:
        plan = stage.plan
        keys.update(plan.listed, plan.entrants, plan.seeds)
        keys.update(stage.entrants, stage.leaders, stage.level_at_cut)
        keys.update(stage.qualified, stage.first_rounds)
    for fixture in paced((*season.fixtures(), *(each.fixture for each in season.old_pairings))):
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
        fixtures=tuple(_fixture(fixture, today) for fixture in paced(stage.fixtures)),
        leaders=_all(today, stage.leaders),
        level_at_cut=_all(today, stage.level_at_cut),
        qualified=_all(today, stage.qualified),
        first_rounds={today[key]: first for key, first in stage.first_rounds.items()},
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


def key_today(roster: Roster, key: str) -> str:
    """Return whom a player's, a team's or a pair's key stands for now."""
    if key in roster.teams.all:
        return roster.team(TeamId(key)).id
    players = [roster.player(player).id for player in players_in(key)]
    return pair_entrant(roster, players) if _is_pair(key) else players[0]
