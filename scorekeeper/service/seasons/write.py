"""The one way in which a season changes: draw it again, record why, tag its games, and save it."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any, Protocol, TypeVar

from msgspec.structs import replace
from sqlalchemy import Connection

from scorekeeper.common.ids import GameId
from scorekeeper.common.pacing import pause
from scorekeeper.common.refusal import Refusal
from scorekeeper.season.announcements import announcements, match_score
from scorekeeper.season.fixtures import fixture_address, fixture_id
from scorekeeper.season.formats.long_searches import LongSearch, Searches
from scorekeeper.season.game_tags import SeasonTag, count_games, has_new_names, season_tags
from scorekeeper.season.merges import update_if_possible
from scorekeeper.season.plan import MAX_LEAGUE_FIXTURES, MAX_SEASONS, Plan
from scorekeeper.season.plan_checks import planned_fixtures
from scorekeeper.season.ranking import final_places
from scorekeeper.season.redraw import RankOpenPlay, apply_update
from scorekeeper.season.season import Season, SeasonEvent, SeasonUpdate, StoredSeason
from scorekeeper.season.stage_actions import new_season
from scorekeeper.season.views import SeasonView
from scorekeeper.season.wording import NameOf
from scorekeeper.service.access import Call, Right
from scorekeeper.service.backend import Backend, now
from scorekeeper.service.hub import access_topic
from scorekeeper.service.leagues.game_sync import record_set_aside
from scorekeeper.service.leagues.write import (
    Authorised,
    LeagueWrite,
    authorised_write,
)
from scorekeeper.service.seasons.access import AuthorisedSeason, authorise_season, require_season
from scorekeeper.service.seasons.open_play_ranking import recount_for
from scorekeeper.service.seasons.token_format import has_ended_tokens
from scorekeeper.service.slow_work import outside_lock, same_on_rerun
from scorekeeper.store import league_games, seasons
from scorekeeper.store.leagues import LeagueRow

MAX_DRAWN_UNDER_LOCK = 400  # fixtures
MAX_NOTES_UNDER_LOCK = 50_000  # characters
MAX_TAGGED_UNDER_LOCK = 400  # games


class _InSeason(Authorised, Protocol):
    @property
    def stored(self) -> StoredSeason: ...


A = TypeVar("A", bound=_InSeason)


class Drawn:
    """All that an update to a season comes to, ready to be saved."""

    def __init__(
        self, old: StoredSeason, update: SeasonUpdate, rank: RankOpenPlay, name_of: NameOf
    ) -> None:
        was = old.season
        new, events = apply_update(was, update, rank, name_of)
        self.events = [*update.events, *events]
        self.stored = old
        self.columns: dict[str, Any] = {}  # none if nothing has changed
        self.tags: dict[GameId, SeasonTag] = {}
        self.renames_many = self.ends_tokens = False
        if new != was or update.events:
            self.stored = replace(old, version=old.version + 1, season=new)
            self.columns = seasons.columns_of(self.stored)
            pause()
            is_renamed = has_new_names(was, new)
            self.renames_many = is_renamed and count_games(new) > MAX_TAGGED_UNDER_LOCK
            alike = None if is_renamed and not self.renames_many else was
            # The draw may have dropped a fixture that had a game.
            dropped = season_tags(old.id, update.season, unless_in=new)
            self.tags = dropped | season_tags(old.id, new, unless_in=alike)
            self.ends_tokens = has_ended_tokens(was, new)
            pause()
        told = was if old.version else None  # a new season has told nobody anything
        self.announcements = list(announcements(old.id, told, new, name_of))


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
        if update is not None:
            self.save(self.draw(update))

    def draw(self, update: SeasonUpdate) -> Drawn:
        """Return what an update comes to, and save nothing. A long draw is made with no lock held.

        If the season changes meanwhile it is drawn again, but its searches are not made again.
        """
        league, old, name_of = self.league, self.stored, self.league.roster.name_of
        searches = same_on_rerun("searches", Searches)
        recount = recount_for(league) if update.season.open_play_until else None

        def attempt(connection: Connection, may_be_long: bool = True) -> Drawn:
            rank = recount.read(connection)[1] if recount else final_places
            with searches.in_use(may_be_long):
                return Drawn(old, update, rank, name_of)

        if not (recount or searches.were_long or _is_large(update.season)):
            with suppress(LongSearch):
                return attempt(league.connection, may_be_long=False)
        return league.outside_lock((old, update, recount), attempt)

    def save(self, drawn: Drawn) -> None:
        """Save a season that has been drawn, with its history and its games' tags."""
        league, self.stored = self.league, drawn.stored
        self.tell(drawn.events)
        if drawn.columns:
            seasons.update_season(league.connection, league.id, self.stored.id, drawn.columns)
            league.saved_seasons[self.stored.id] = self.stored
            self.retag(drawn.tags)
            if drawn.renames_many:
                self.retag_later()
            self._note_matches()
        if drawn.ends_tokens:
            self.close_dead_streams()
        for kind, text, details in drawn.announcements:
            league.record(kind, text, season_id=self.stored.id, after=details)

    def retag(self, tags: Mapping[GameId, SeasonTag]) -> None:
        """Put these tags on their games."""
        league, before = self.league, len(self.league.saved)
        games = list(league_games.games_by_id(league.connection, league.row, list(tags)))
        league.save_all((game, tags[game.id].apply_to(game)) for game in games)
        for old, new in league.saved[before:]:
            record_set_aside(league, old or new, new)

    def retag_later(self) -> None:
        """Leave it to `finish_retagging` to give the games their season's present names."""
        noted = seasons.Retagged(self.league.id, self.stored.id, self.league.row.version)
        seasons.begin_retagging(self.league.connection, noted)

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

    def _note_matches(self) -> None:
        """Give the score of its match to each line that this write has recorded about a game."""
        for event in self.league.history:
            game = (event.after or event.before or {}) if event.game_id else {}
            if game.get("season_id") == self.stored.id and "fixture_id" in game:
                fixture = self.season.fixture(fixture_address(game["fixture_id"])[1])
                self.league.note_match(event, match_score(fixture) if fixture else None)


def _is_large(season: Season) -> bool:
    """Say whether a season takes too long to draw and encode under the lock."""
    if sum(len(entry.note) for entry in season.sign_up.entries) > MAX_NOTES_UNDER_LOCK:
        return True
    planned = planned_fixtures([stage.plan for stage in season.stages])
    return max(season.size, planned) > MAX_DRAWN_UNDER_LOCK


def open_season(league: LeagueWrite, season_id: str) -> SeasonWrite:
    return SeasonWrite(league, require_season(current_season(league, season_id)))


def current_season(league: LeagueWrite, season_id: str) -> StoredSeason | None:
    """Return a season as this write has left it so far."""
    if saved := league.saved_seasons.get(season_id):
        return saved
    stored = seasons.find_season(league.connection, league.id, season_id, outside_lock)
    return stored and _caught_up(league, stored)


def _caught_up(league: LeagueWrite, stored: StoredSeason) -> StoredSeason:
    """Save a season that is behind its league, so that nothing is decided on its old entrants."""
    if stored.id not in dict(seasons.versions_behind(league.connection, league.id)):
        return stored
    write = SeasonWrite(league, stored)
    write.apply(update_if_possible(stored.season, league.roster))
    seasons.note_caught_up(league.connection, league.id, [stored.id])
    return write.stored


def add_season(
    league: LeagueWrite, name: str | None, plans: Sequence[Plan], season_id: str
) -> SeasonWrite:
    """Plan a new season and draw its fixtures. Without a name, it is called by its number."""
    size = seasons.size_of(league.connection, league.id)
    if size.seasons >= MAX_SEASONS:
        raise Refusal("limit_reached", f"A league can have at most {MAX_SEASONS} seasons.")
    number = size.last_number + 1
    name = f"Season {number}" if name is None else name
    update = new_season(name, plans, league.roster, league.settings, now(), season_id)
    write = SeasonWrite(league, StoredSeason(season_id, number, 0, update.season))
    seasons.insert_season(league.connection, league.id, write.stored)
    write.apply(update)
    return write


@contextmanager
def season_write(call: Call, season_id: str, roles: Collection[str] = ()) -> Iterator[SeasonWrite]:
    """Change a season in a transaction of its own, for the admin or for one of these `roles`."""

    def authorise(connection: Connection, row: LeagueRow | None) -> AuthorisedSeason:
        return authorise_season(
            call.backend, connection, row, season_id, call.caller, Right.ADMIN, roles
        )

    with write_in_season(call, season_id, authorise) as (league, found):
        yield SeasonWrite(league, found.stored)


@contextmanager
def write_in_season(
    call: Call, season_id: str, authorise: Callable[[Connection, LeagueRow | None], A]
) -> Iterator[tuple[LeagueWrite, A]]:
    """Do as `authorised_write` does, where the check finds a season or a part of one."""
    decode_ahead(call.backend, call.league_id, season_id)
    with authorised_write(call, authorise) as (league, found):
        is_same = _caught_up(league, found.stored) is found.stored
        yield league, found if is_same else authorise(league.connection, league.row)


def decode_ahead(backend: Backend, league_id: str, season_id: str) -> None:
    """Decode a season that is about to be changed, if that would take long under the lock."""
    with backend.database.reading() as connection:
        seasons.decode_ahead(connection, league_id, season_id)
