"""What a season writes on each of its games, so that the league can count them without it."""

from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.league.entries import Entry
from scorekeeper.league.results import Occasion
from scorekeeper.season.fixtures import Fixture
from scorekeeper.season.pages import fixture_id, group_name
from scorekeeper.season.record import Season, Stage


class Mark(NamedTuple):
    occasion: Occasion | None
    disputed: bool = False
    set_aside: bool = False

    def put_on(self, entry: Entry) -> Entry:
        new = entry.with_result(**self._asdict())
        return new if new == entry or new.has_hands else replace(new, version=entry.version + 1)


def occasion_of(season_id: str, stage: Stage, fixture: Fixture) -> Occasion:
    own = fixture_id(season_id, fixture.number)
    return Occasion(season_id, stage.plan.name, group_name(stage, fixture), own)


def marks(season_id: str, season: Season) -> dict[str, Mark]:
    found: dict[str, Mark] = {}
    for stage in season.stages:
        for fixture in (fixture for fixture in stage.fixtures if fixture.games):
            occasion = occasion_of(season_id, stage, fixture)
            found |= dict.fromkeys(fixture.set_aside, Mark(occasion, set_aside=True))
            if fixture.play:
                found[fixture.play.game_id] = Mark(occasion, fixture.dispute is not None)
    return found
