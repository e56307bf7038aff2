"""The one way in which a season changes: draw it again, say how, mark its games, save it."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace
from sqlalchemy import Connection

from scorekeeper.league.results import Result
from scorekeeper.league.roster import Roster
from scorekeeper.rules.refusal import Refusal
from scorekeeper.season.changes import Change, News, applied
from scorekeeper.season.documents import Documents
from scorekeeper.season.limits import MOST_LEAGUE_FIXTURES
from scorekeeper.season.marks import marks
from scorekeeper.season.pages import fixture_id
from scorekeeper.season.record import KeptSeason, Season
from scorekeeper.store import league_games, leagues, seasons
from scorekeeper.store.leagues import LeagueRow

if TYPE_CHECKING:  # every write to a league ends by calling on this module
    from scorekeeper.service.leagues.writing import LeagueWrite


def counted_games(connection: Connection, row: LeagueRow, roster: Roster) -> list[Result]:
    results = league_games.all_results(connection, row)
    return [roster.resolved(result) for result in results if result.counts]


class SeasonWrite:
    """Within a write to its league, whose lock is the season's too."""

    def __init__(self, league: "LeagueWrite", kept: KeptSeason) -> None:
        self.league, self.kept = league, kept

    @property
    def season(self) -> Season:
        return self.kept.season

    @property
    def documents(self) -> Documents:
        return Documents(self.kept, self.league.roster, self.league.charter.name)

    def name_of(self, key: str) -> str:
        return self.league.roster.name_of(key)

    def apply(self, change: Change | None) -> None:
        if change is None:
            return
        old, league = self.season, self.league
        new, drawn = applied(old, change, lambda: self._games, self.name_of)
        self.tell([*change.news, *drawn])
        if new == old and not change.news:
            return
        self.kept = replace(self.kept, version=self.kept.version + 1, season=new)
        seasons.update_season(league.connection, league.id, self.kept)
        self._mark_games(old, change.season)

    def tell(self, news: Iterable[News]) -> None:
        for kind, text, number in news:
            about = {"fixture_id": number and fixture_id(self.kept.id, number)}
            self.league.record(kind, text, season_id=self.kept.id, **about)

    @cached_property
    def _games(self) -> Sequence[Result]:
        league = self.league
        if "batch" in league.columns:  # an import that this very write publishes
            leagues.update_league(league.connection, league.id, batch=league.columns["batch"])
        row = leagues.league_row(league.connection, league.id) or league.row
        return counted_games(league.connection, row, league.roster)

    def check_room(self) -> None:
        """For a change of plan. A result is taken, whatever it draws."""
        if seasons.size_of(self.league.connection, self.league.id).fixtures > MOST_LEAGUE_FIXTURES:
            detail = f"A league can have at most {MOST_LEAGUE_FIXTURES} fixtures."
            raise Refusal("limit_reached", f"{detail} Delete an old season: its games stay.")

    def _mark_games(self, old: Season, undrawn: Season) -> None:
        """The draw may have dropped the very fixture whose game the change set aside."""
        before, between, after = (marks(self.kept.id, s) for s in (old, undrawn, self.season))
        league = self.league
        for game_id, mark in (between | after).items():
            if mark != before.get(game_id):
                entry = league.entry(game_id)
                league.save(entry, mark.put_on(entry))
