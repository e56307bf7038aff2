"""What a season writes on each of its games, so that the league can count them without it."""

from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.common.ids import GameId
from scorekeeper.common.pacing import paced
from scorekeeper.league.league_game import LeagueGame
from scorekeeper.league.results import SeasonRef
from scorekeeper.season.fixtures import Fixture
from scorekeeper.season.season import Season, Stage
from scorekeeper.season.views import fixture_id, group_name


class SeasonTag(NamedTuple):
    season_ref: SeasonRef | None
    disputed: bool = False
    set_aside: bool = False

    def renames(self, old: "SeasonTag | None") -> bool:
        """Say whether it differs from an older tag in nothing but its stage's or group's name."""
        ours, theirs = self.season_ref, old and old.season_ref
        is_same_fixture = bool(ours and theirs and ours.fixture == theirs.fixture)
        return is_same_fixture and old == self._replace(season_ref=theirs)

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


def season_tags(
    season_id: str, season: Season, unless_in: Season | None = None
) -> dict[GameId, SeasonTag]:
    """Return the tag of each of a season's games, but for those that another version has alike."""
    found: dict[GameId, SeasonTag] = {}
    others = {stage.number: stage for stage in unless_in.stages} if unless_in else {}
    for stage in season.stages:
        other = others.get(stage.number)
        alike = {f.number: f for f in other.fixtures} if other and other.plan == stage.plan else {}
        for fixture in (f for f in paced(stage.fixtures) if f != alike.get(f.number) and f.games):
            season_ref = season_ref_of(season_id, stage, fixture)
            found |= dict.fromkeys(fixture.set_aside, SeasonTag(season_ref, set_aside=True))
            for game in fixture.own_games:
                found[game.game_id] = SeasonTag(season_ref, fixture.dispute is not None)
    return found
