"""A season's pages, with what its league knows: who the people are."""

from scorekeeper.game.pages import Json
from scorekeeper.league.roster import Roster
from scorekeeper.season.fixtures import Fixture
from scorekeeper.season.pages import Pages
from scorekeeper.season.record import KeptSeason
from scorekeeper.season.sitting import seated

_SUMMARY = ("id", "version", "name", "status", "created_at", "champion")


class Documents:
    def __init__(self, kept: KeptSeason, roster: Roster, league_name: str) -> None:
        self.kept, self.roster, self.league_name = kept, roster, league_name
        self._pages = Pages(kept.id, kept.season, roster.name_of)

    def season(self) -> Json:
        return self._pages.season_page(self.kept.version)

    def summary(self) -> Json:
        return {name: value for name, value in self.season().items() if name in _SUMMARY}

    def fixture(self, fixture: Fixture) -> Json:
        """Whole in itself, since a table's token cannot read the roster."""
        page, plan = self._pages.fixture_page(fixture), self.kept.season.stage(fixture.stage).plan
        for shown, side in zip(page["sides"], fixture.present, strict=True):
            people = seated(plan, side, self.roster)
            shown["players"] = [self.roster.label(player) for player in people]
        return page | {"league_name": self.league_name}
