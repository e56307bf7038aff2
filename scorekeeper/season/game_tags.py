"""What a season writes on each of its games, so that the league can count them without it."""

from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.common.ids import GameId
from scorekeeper.common.pacing import paced
from scorekeeper.league.league_game import LeagueGame
from scorekeeper.league.results import SeasonRef
from scorekeeper.season.fixtures import Fixture, fixture_id
from scorekeeper.season.season import Season, Stage, group_name


class SeasonTag(NamedTuple):
    season_ref: SeasonRef | None
    disputed: bool = False
    set_aside: bool = False

    def apply_to(self, league_game: LeagueGame) -> LeagueGame:
        """Return the game with this tag."""
        new = league_game.with_result(**self._asdict())
        return (
            new
            if new == league_game or new.has_hands
            else replace(new, version=league_game.version + 1)
        )


def season_ref_of(season_id: str, stage: Stage, fixture: Fixture) -> SeasonRef:
    own = fixture_id(season_id, fixture.number)
    return SeasonRef(season_id, stage.plan.name, group_name(stage, fixture), own)


def count_games(season: Season) -> int:
    return sum(len(fixture.own_games) for fixture in season.fixtures())


def has_new_names(old: Season, new: Season) -> bool:
    """Say whether a stage that has any game, even one set aside, has a new name or group name."""
    with_games = (stage for stage in old.stages if any(f.games for f in stage.fixtures))
    before = {stage.number: _names(stage) for stage in with_games}
    return any(before.get(s.number, _names(s)) != _names(s) for s in new.stages)


def _names(stage: Stage) -> list[str]:
    return [stage.plan.name, *(group.name for group in stage.plan.groups)]


def season_tags(
    season_id: str, season: Season, unless_in: Season | None = None
) -> dict[GameId, SeasonTag]:
    """Return the tag of each of a season's games, but for fixtures that another version has too."""
    found: dict[GameId, SeasonTag] = {}
    alike = {fixture.number: fixture for fixture in unless_in.fixtures()} if unless_in else {}
    for stage in season.stages:
        for fixture in (f for f in paced(stage.fixtures) if f != alike.get(f.number) and f.games):
            season_ref = season_ref_of(season_id, stage, fixture)
            found |= dict.fromkeys(fixture.set_aside, SeasonTag(season_ref, set_aside=True))
            for game in fixture.own_games:
                found[game.game_id] = SeasonTag(season_ref, fixture.dispute is not None)
    return found
