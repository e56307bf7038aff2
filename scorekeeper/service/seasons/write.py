"""The one way in which a season changes: draw it again, record why, tag its games, and save it."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import partial

from msgspec.structs import replace
from sqlalchemy import Connection

from scorekeeper.common.ids import GameId
from scorekeeper.common.pacing import paced
from scorekeeper.common.refusal import Refusal
from scorekeeper.league.league_game import LeagueGame
from scorekeeper.league.results import DELETED
from scorekeeper.season import fixture_actions
from scorekeeper.season.fixture_actions import fixture_game_of
from scorekeeper.season.fixtures import Fixture
from scorekeeper.season.formats.searches import LongSearch, Searches
from scorekeeper.season.game_tags import SeasonTag, season_tags
from scorekeeper.season.merges import apply_merges
from scorekeeper.season.milestones import match_score, milestones
from scorekeeper.season.plan import MAX_LEAGUE_FIXTURES
from scorekeeper.season.ranking import Place, final_places
from scorekeeper.season.redraw import RankOpenPlay, apply_update
from scorekeeper.season.scores import check_same_sides
from scorekeeper.season.season import Season, SeasonEvent, SeasonUpdate, Stage, StoredSeason
from scorekeeper.season.views import SeasonView, fixture_address, fixture_id
from scorekeeper.service.access import Right, is_league_grant
from scorekeeper.service.call import Call
from scorekeeper.service.hub import access_topic
from scorekeeper.service.leagues.game_sync import record_set_aside
from scorekeeper.service.leagues.write import MAX_GAMES, LeagueWrite, write_locked_league
from scorekeeper.service.seasons.access import authorise_season, require_season
from scorekeeper.service.seasons.recount import is_open_play, open_play_places, recount
from scorekeeper.service.seasons.tokens import has_ended_tokens
from scorekeeper.service.slow_work import outside_lock, same_on_rerun
from scorekeeper.store import league_games, leagues, seasons

MAX_TAGGED_UNDER_LOCK = 500
Drawn = tuple[Season, list[SeasonEvent]]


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
        told = old if self.stored.version else None  # a new season has told nobody anything
        if new != old or update.events:
            self.stored = replace(self.stored, version=self.stored.version + 1, season=new)
            seasons.update_season(league.connection, league.id, self.stored)
            self._tag_games(old, update.season)
            self._note_matches()
            if has_ended_tokens(old, new):
                self.close_dead_streams()
        for kind, text, details in milestones(self.stored.id, told, new, self.name_of):
            league.record(kind, text, season_id=self.stored.id, after=details)

    def draw(self, update: SeasonUpdate) -> Drawn:
        """Return what an update comes to, and save nothing. A long draw is made with no lock held.

        If the season changes meanwhile it is drawn again, but its searches are not made again.
        """
        old, name_of = self.season, self.league.roster.name_of
        searches = same_on_rerun("searches", Searches)
        needs_connection = update.season.open_play_until is not None
        ranked: dict[int, list[list[Place]]] = {}

        def rank(season: Season, stage: Stage) -> list[list[Place]]:
            ranked[stage.number] = open_play_places(self.league, season, stage)
            return ranked[stage.number]

        def rank_as_before(season: Season, stage: Stage) -> list[list[Place]]:
            return ranked.get(stage.number) or final_places(season, stage)

        def attempt(rank_open_play: RankOpenPlay, may_be_long: bool = True) -> Drawn:
            with searches.in_use(may_be_long):
                return apply_update(old, update, rank_open_play, name_of)

        if needs_connection or not searches.were_long:
            with suppress(LongSearch):
                return attempt(rank, may_be_long=False)
        drawn = outside_lock((old, update), lambda: attempt(rank_as_before))
        return attempt(rank) if needs_connection else drawn

    def retag(self, tags: Mapping[GameId, SeasonTag]) -> None:
        """Put these tags on their games. Many games are read and changed with no lock held."""
        league = self.league

        def tagged(connection: Connection) -> list[tuple[LeagueGame, LeagueGame]]:
            games = paced(league_games.games_by_id(connection, league.row, list(tags)))
            return [(game, tags[game.id].apply_to(game)) for game in games]

        def tagged_apart() -> tuple[int, list[tuple[LeagueGame, LeagueGame]]]:
            with league.backend.database.snapshot() as connection:
                return league.row.version, tagged(connection)

        def is_current(found: tuple[int, object]) -> bool:
            since = league_games.results_since(league.connection, league.row, found[0], MAX_GAMES)
            return not any(result.id in tags for result in since)

        def tagged_here() -> tuple[int, list[tuple[LeagueGame, LeagueGame]]]:
            return league.row.version, tagged(league.connection)

        if len(tags) <= MAX_TAGGED_UNDER_LOCK or league.saved:
            league.save_all(tagged(league.connection))
        else:
            league.save_all(outside_lock(tags, tagged_apart, is_current, tagged_here)[1])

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
        dropped = season_tags(self.stored.id, undrawn, unless_in=self.season)
        saved = self.league.saved
        before = len(saved)
        self.retag(dropped | season_tags(self.stored.id, self.season, unless_in=old))
        for was, now in saved[before:]:
            record_set_aside(self.league, was or now, now)

    def _note_matches(self) -> None:
        """Give the score of its match to each line that this write has recorded about a game."""
        for event in self.league.history:
            game = (event.after or event.before or {}) if event.game_id else {}
            if game.get("season_id") == self.stored.id and "fixture_id" in game:
                fixture = self.season.fixture(fixture_address(game["fixture_id"])[1])
                self.league.note_match(event, match_score(fixture) if fixture else None)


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
    if not new.result.season_ref or _is_only_retagged(old, new):
        return False
    return (old.side_identities, fixture_game_of(old)) != (
        new.side_identities,
        fixture_game_of(new),
    )


def _is_only_retagged(old: LeagueGame, new: LeagueGame) -> bool:
    """Say, without comparing the games, that a season only gave one another place."""
    return old.result.season_ref != new.result.season_ref and old.result.sides is new.result.sides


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
    may_come_back = not is_deleted and any(game.game_id == new.id for game in fixture.surplus)
    if new.id in fixture.set_aside and not may_come_back:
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
