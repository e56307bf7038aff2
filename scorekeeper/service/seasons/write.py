"""The one way in which a season changes: draw it again, record why, tag its games, and save it."""

from collections.abc import Iterable
from datetime import UTC, datetime
from functools import partial

from msgspec.structs import replace

from scorekeeper.common.refusal import Refusal
from scorekeeper.league.league_game import LeagueGame
from scorekeeper.league.results import DELETED
from scorekeeper.season import fixture_actions
from scorekeeper.season.fixture_actions import check_same_sides
from scorekeeper.season.game_tags import season_tags
from scorekeeper.season.merges import apply_merges
from scorekeeper.season.plan import MAX_LEAGUE_FIXTURES
from scorekeeper.season.redraw import SeasonEvent, SeasonUpdate, apply_update
from scorekeeper.season.season import Season, StoredSeason
from scorekeeper.season.views import SeasonView, fixture_id
from scorekeeper.service.leagues.write import LeagueWrite
from scorekeeper.service.seasons.access import require_season
from scorekeeper.service.seasons.recount import is_open_play, open_play_places, recount
from scorekeeper.store import seasons


class SeasonWrite:
    """Within a write to its league, whose lock is the season's too."""

    def __init__(self, league: LeagueWrite, stored: StoredSeason) -> None:
        self.league, self.stored = league, stored

    @property
    def season(self) -> Season:
        return self.stored.season

    @property
    def season_view(self) -> SeasonView:
        return SeasonView(self.stored, self.league.roster, self.league.settings.name)

    def name_of(self, key: str) -> str:
        return self.league.roster.name_of(key)

    def apply(self, update: SeasonUpdate | None) -> None:
        if update is None:
            return
        old, league = self.season, self.league
        new, drawn = apply_update(old, update, partial(open_play_places, league), self.name_of)
        self.tell([*update.events, *drawn])
        if new == old and not update.events:
            return
        self.stored = replace(self.stored, version=self.stored.version + 1, season=new)
        seasons.update_season(league.connection, league.id, self.stored)
        self._tag_games(old, update.season)

    def tell(self, events: Iterable[SeasonEvent]) -> None:
        for kind, text, number in events:
            about = {"fixture_id": number and fixture_id(self.stored.id, number)}
            self.league.record(kind, text, season_id=self.stored.id, **about)

    def check_room(self) -> None:
        """For a change of plan. A result is taken, whatever it draws."""
        if seasons.size_of(self.league.connection, self.league.id).fixtures > MAX_LEAGUE_FIXTURES:
            detail = f"A league can have at most {MAX_LEAGUE_FIXTURES} fixtures."
            raise Refusal("limit_reached", f"{detail} Delete an old season: its games stay.")

    def _tag_games(self, old: Season, undrawn: Season) -> None:
        """The draw may have dropped the very fixture whose game the change set aside."""
        before, between, after = (
            season_tags(self.stored.id, s) for s in (old, undrawn, self.season)
        )
        league = self.league
        for game_id, tag in (between | after).items():
            if tag != before.get(game_id):
                league_game = league.league_game(game_id)
                league.save(league_game, tag.apply_to(league_game))


_LONG_AGO = datetime(1800, 1, 1, tzinfo=UTC)
_MERGED = SeasonEvent("entrant_merged", "The entrants followed a change to the roster.")


def sync_seasons(write: LeagueWrite) -> None:
    """Bring the seasons into line with the rest of a write: a result, an import or a merge."""
    saved = list(write.saved)
    for old, new in saved:
        if old and _affects_its_fixture(old, new):
            _sync_fixture(write, old, new)
    games = (game.result for pair in saved for game in pair if game)
    times = [result.played_at for result in games if is_open_play(result)]
    if "batch" in write.columns:  # an import has games of any time
        times.append(_LONG_AGO)
    is_merge = bool(write.changed_members) and write.roster_editor.identities_changed
    if not (is_merge or times):
        return
    due = seasons.season_versions(write.connection, write.id, None if is_merge else min(times))
    unaffected = recount(write).unaffected if due else ()
    for season_id, _ in (each for each in due if each not in unaffected):
        stored = require_season(seasons.find_season(write.connection, write.id, season_id))
        season = apply_merges(stored.season, write.roster)
        events = () if season == stored.season else (_MERGED,)
        SeasonWrite(write, stored).apply(SeasonUpdate(season, events))


def _affects_its_fixture(old: LeagueGame, new: LeagueGame) -> bool:
    """The totals of a game in progress are not."""
    is_same = (old.side_identities, fixture_actions.fixture_game_of(old)) == (
        new.side_identities,
        fixture_actions.fixture_game_of(new),
    )
    return bool(new.result.season_ref) and not is_same


def _sync_fixture(league: LeagueWrite, old: LeagueGame, new: LeagueGame) -> None:
    assert new.result.season_ref
    stored, fixture = seasons.find_fixture(
        league.connection, league.id, new.result.season_ref.fixture
    )
    if not (stored and fixture and new.id in fixture.games):
        return
    write, is_deleted = SeasonWrite(league, stored), new.result.status == DELETED
    if new.id in fixture.set_aside:
        if is_deleted:
            write.apply(fixture_actions.forget_game(stored.season, fixture, new.id))
    elif is_deleted:
        write.apply(fixture_actions.clear_game(stored.season, fixture, write.name_of, deleted=True))
    else:
        check_same_sides(fixture, old, new, league.roster)
        write.apply(
            fixture_actions.record_game(
                stored.season, fixture, fixture_actions.fixture_game_of(new), write.name_of
            )
        )
