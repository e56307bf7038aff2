"""The one way in which a season changes: draw it again, record why, tag its games, and save it."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import partial

from msgspec.structs import replace

from scorekeeper.common.refusal import Refusal
from scorekeeper.league.league_game import LeagueGame
from scorekeeper.league.results import DELETED
from scorekeeper.season import fixture_actions
from scorekeeper.season.fixture_actions import fixture_game_of
from scorekeeper.season.fixtures import Fixture
from scorekeeper.season.formats.searches import LongSearch, Searches
from scorekeeper.season.game_tags import season_tags
from scorekeeper.season.merges import apply_merges
from scorekeeper.season.plan import MAX_LEAGUE_FIXTURES
from scorekeeper.season.ranking import Place, final_places
from scorekeeper.season.redraw import apply_update, redraw_season
from scorekeeper.season.scores import check_same_sides
from scorekeeper.season.season import Season, SeasonEvent, SeasonUpdate, Stage, StoredSeason
from scorekeeper.season.views import SeasonView, fixture_id
from scorekeeper.service.access import Right, is_league_grant
from scorekeeper.service.call import Call
from scorekeeper.service.hub import access_topic
from scorekeeper.service.leagues.write import LeagueWrite, write_locked_league
from scorekeeper.service.seasons.access import authorise_season, require_season
from scorekeeper.service.seasons.recount import is_open_play, open_play_places, recount
from scorekeeper.service.seasons.tokens import has_ended_tokens
from scorekeeper.service.slow_work import outside_lock, same_on_rerun
from scorekeeper.store import league_games, leagues, seasons


class SeasonWrite:
    """Changes one season, within a write to its league, whose lock is the season's too."""

    def __init__(self, league: LeagueWrite, stored: StoredSeason) -> None:
        self.league, self.stored = league, stored

    @property
    def season(self) -> Season:
        return self.stored.season

    @property
    def season_view(self) -> SeasonView:
        return SeasonView(self.stored, self.league.roster, self.league.settings)

    @property
    def by_admin(self) -> bool:
        return self.league.grant.right >= Right.ADMIN

    def name_of(self, key: str) -> str:
        return self.league.roster.name_of(key)

    def decide(self, decide: Callable[[], SeasonUpdate | None]) -> bool:
        """Apply what `decide` returns, unless this is a retry. Say whether anything changed."""
        update = self.league.once(decide, *self._version())
        size = self.season.size
        self.apply(update)
        if self.season.size > size:
            self.check_room()
        return update is not None

    def apply(self, update: SeasonUpdate | None) -> None:
        """Draw the updated season again, and save it with its history and its games' tags."""
        if update is None:
            return
        old, league = self.season, self.league
        new, drawn = self.draw(update)
        self.tell([*update.events, *drawn])
        if new == old and not update.events:
            return
        self.stored = replace(self.stored, version=self.stored.version + 1, season=new)
        seasons.update_season(league.connection, league.id, self.stored)
        self._tag_games(old, update.season)
        if has_ended_tokens(old, new):
            self.close_dead_streams()

    def draw(self, update: SeasonUpdate) -> tuple[Season, list[SeasonEvent]]:
        """Return what an update comes to, and save nothing. A long search holds no lock."""
        searches = same_on_rerun("searches", Searches)
        ranked: dict[int, list[list[Place]]] = {}

        def rank(season: Season, stage: Stage) -> list[list[Place]]:
            ranked[stage.number] = open_play_places(self.league, season, stage)
            return ranked[stage.number]

        def rank_without_connection(season: Season, stage: Stage) -> list[list[Place]]:
            return ranked.get(stage.number) or final_places(season, stage)

        def search_ahead() -> None:
            with searches.in_use(may_be_long=True):
                redraw_season(update.season, rank_without_connection, update.afresh)

        with suppress(LongSearch), searches.in_use(may_be_long=False):
            return apply_update(self.season, update, rank, self.name_of)
        outside_lock(object(), search_ahead, under_lock=lambda: None)
        with searches.in_use(may_be_long=True):  # this write cannot be run again
            return apply_update(self.season, update, rank, self.name_of)

    def close_dead_streams(self) -> None:
        """Have the streams that its tables and entrants hold check their tokens again."""
        self.league.backend.database.announce(self.league.connection, access_topic(self.stored.id))

    def tell(self, events: Iterable[SeasonEvent]) -> None:
        """Add lines about this season to the league's history."""
        for kind, text, number in events:
            about = {"fixture_id": number and fixture_id(self.stored.id, number)}
            self.league.record(kind, text, season_id=self.stored.id, **about)

    def check_room(self) -> None:
        """Refuse a plan that takes the league past its limit. A result is never refused so."""
        if seasons.size_of(self.league.connection, self.league.id).fixtures > MAX_LEAGUE_FIXTURES:
            detail = f"A league can have at most {MAX_LEAGUE_FIXTURES} fixtures."
            raise Refusal("limit_reached", f"{detail} Delete an old season: its games stay.")

    def _version(self) -> tuple[int, str]:
        """Return what If-Match is checked against, and what to call it."""
        return self.stored.version, "season"

    def _tag_games(self, old: Season, undrawn: Season) -> None:
        """Tag the games whose fixtures changed. The draw may have dropped one that had a game."""
        league, season_id = self.league, self.stored.id
        tags = season_tags(season_id, undrawn, old) | season_tags(season_id, self.season, old)
        for league_game in list(
            league_games.games_by_id(league.connection, league.row, list(tags))
        ):
            league.save(league_game, tags[league_game.id].apply_to(league_game))


def open_season(league: LeagueWrite, season_id: str) -> SeasonWrite:
    stored = require_season(seasons.find_season(league.connection, league.id, season_id))
    return SeasonWrite(league, stored)


@contextmanager
def season_write(call: Call, season_id: str, roles: Collection[str] = ()) -> Iterator[SeasonWrite]:
    """Change a season in a transaction of its own, for the admin or for one of these `roles`."""
    backend = call.backend
    with backend.database.writing() as connection:
        row = leagues.locked_league(connection, call.league_id)
        found = authorise_season(
            backend, connection, row, season_id, call.caller, Right.ADMIN, roles
        )
        with write_locked_league(backend, connection, found.row, found.grant, call) as league:
            yield SeasonWrite(league, found.stored)


_LONG_AGO = datetime(1800, 1, 1, tzinfo=UTC)
_MERGED = SeasonEvent("entrant_merged", "The entrants followed a change to the roster.")


def sync_seasons(write: LeagueWrite) -> None:
    """Bring the seasons into line with the rest of a write: a result, an import or a merge."""
    saved = list(write.saved)
    for old, new in saved:
        if old and (_affects_its_fixture(old, new) or _needs_noting(write, new)):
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
    """Say whether a fixture must follow a change to its game. Totals in mid-game are no matter."""
    before, after = ((game.side_identities, fixture_game_of(game)) for game in (old, new))
    return bool(new.result.season_ref) and before != after


def _needs_noting(league: LeagueWrite, new: LeagueGame) -> bool:
    return bool(
        new.result.season_ref and (new.id in league.starting_totals or _names_added(league))
    )


def _names_added(league: LeagueWrite) -> int:
    """Count the names that a table, rather than the league, has just added to the roster."""
    return 0 if is_league_grant(league.grant) else len(league.changed_members)


def _sync_fixture(league: LeagueWrite, old: LeagueGame, new: LeagueGame) -> None:
    """Have a fixture follow a change that was made to one of its games."""
    assert new.result.season_ref
    stored, fixture = seasons.find_fixture(
        league.connection, league.id, new.result.season_ref.fixture
    )
    if not (stored and fixture and new.id in fixture.games):
        return
    write, is_deleted = SeasonWrite(league, stored), new.result.status == DELETED
    name_of = write.name_of

    def apply(action: Callable[[Season, Fixture], SeasonUpdate | None]) -> None:
        now = write.season.fixture(fixture.number)
        write.apply(action(write.season, now) if now else None)

    if names := _names_added(league):
        apply(partial(fixture_actions.count_names_added, names=names))
    if new.id in fixture.set_aside:
        if is_deleted:
            apply(partial(fixture_actions.forget_game, game_id=new.id))
    elif is_deleted:
        apply(partial(fixture_actions.clear_game, name_of=name_of, game_id=new.id, deleted=True))
    else:
        check_same_sides(fixture, old, new, league.roster)
        if totals := league.starting_totals.get(new.id):
            apply(
                partial(
                    fixture_actions.note_starting_totals,
                    game_id=new.id,
                    totals=totals,
                    name_of=name_of,
                )
            )
        apply(partial(fixture_actions.record_game, game=fixture_game_of(new), name_of=name_of))
