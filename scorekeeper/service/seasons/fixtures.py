"""A write to one fixture, and those that leave its result alone."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime

from msgspec.structs import replace

from scorekeeper.common.ids import FixtureId
from scorekeeper.common.json import Json
from scorekeeper.league.league_game import LeagueGame
from scorekeeper.league.requests import SeatRequest
from scorekeeper.season import fixture_actions, lineups
from scorekeeper.season.fixtures import Dispute, Fixture
from scorekeeper.season.plan import Plan
from scorekeeper.season.redraw import SeasonUpdate
from scorekeeper.service.access import SCORE, SEAT_ROLES, Right
from scorekeeper.service.call import Call
from scorekeeper.service.hub import access_topic
from scorekeeper.service.leagues.game_sync import check_unlocked
from scorekeeper.service.leagues.write import LeagueWrite, write_locked_league
from scorekeeper.service.seasons.access import AuthorisedFixture, authorise_fixture
from scorekeeper.service.seasons.tokens import fixture_resource, fixture_token
from scorekeeper.service.seasons.write import SeasonWrite
from scorekeeper.service.tokens import rotated
from scorekeeper.store import games, leagues


class FixtureWrite(SeasonWrite):
    def __init__(self, league: LeagueWrite, authorised: AuthorisedFixture) -> None:
        super().__init__(league, authorised.stored)
        self._authorised = authorised
        # Every table has the same role, so each fixture has keys of its own.
        league.key_scope = fixture_resource(league.id, self.stored.id, authorised.fixture)

    @property
    def fixture(self) -> Fixture:
        return self.season.fixture(self._authorised.fixture.number) or self._dropped()

    @property
    def league_game(self) -> LeagueGame:
        """Of its game, which must have started."""
        return self.league.league_game(self.fixture.games[-1])

    @property
    def plan(self) -> Plan:
        return self.season.stage(self._authorised.fixture.stage).plan

    @property
    def by_admin(self) -> bool:
        return self.league.grant.right >= Right.ADMIN

    def view(self) -> Json:
        return self.season_view.fixture(self.fixture)

    def check_version(self, fixture: Fixture, needed: bool = False) -> None:
        """Check If-Match against the fixture as it was when the write began."""
        self.league.check_version(fixture.version, "fixture", needed)

    def decide(self, decide: Callable[[], SeasonUpdate | None]) -> bool:
        """Apply what `decide` returns, unless this is a retry. Say whether anything changed."""
        update = self.league.once(decide, self.fixture.version, "fixture")
        self.apply(update)
        return update is not None

    def _dropped(self) -> Fixture:
        """Its game was set aside, and the draw has no more use for it."""
        old = self._authorised.fixture
        cleared = replace(old, play=None, dispute=None, ruled=False, clash=None, accepted=None)
        return replace(cleared, set_aside=old.games, cancelled=True, version=old.version + 1)


@contextmanager
def fixture_write(call: Call, fixture_id: FixtureId, needed: Right) -> Iterator[FixtureWrite]:
    backend = call.backend
    with backend.database.writing() as connection:
        row = leagues.locked_league(connection, call.league_id)
        authorised = authorise_fixture(backend, connection, row, fixture_id, call.caller, needed)
        row, grant = authorised.row, authorised.grant
        with write_locked_league(backend, connection, row, grant, call) as league:
            yield FixtureWrite(league, authorised)


def dispute(call: Call, fixture_id: FixtureId, request: Dispute) -> Json:
    def decide() -> SeasonUpdate | None:
        update = fixture_actions.dispute(
            write.season, write.fixture, request, write.by_admin, write.name_of
        )
        if update:
            check_unlocked(write.league_game, write.league.grant)
        return update

    with fixture_write(call, fixture_id, Right.SCORE) as write:
        write.decide(decide)
        return write.view()


def line_up(call: Call, fixture_id: FixtureId, side: int, request: Sequence[SeatRequest]) -> Json:
    def decide() -> SeasonUpdate | None:
        players = lineups.read_lineup(
            write.plan, write.fixture, side, request, write.league.roster_editor
        )
        return fixture_actions.line_up(write.season, write.fixture, side, players, write.name_of)

    with fixture_write(call, fixture_id, Right.SCORE) as write:
        write.decide(decide)
        return write.view()


def move(
    call: Call, fixture_id: FixtureId, table: int | None = None, starts_at: datetime | None = None
) -> Json:
    with fixture_write(call, fixture_id, Right.ADMIN) as write:
        write.decide(lambda: fixture_actions.move(write.season, write.fixture, table, starts_at))
        return write.view()


def rotate_token(call: Call, fixture_id: FixtureId) -> Json:
    with fixture_write(call, fixture_id, Right.ADMIN) as write:
        if write.decide(lambda: fixture_actions.rotate_token(write.season, write.fixture)):
            _rotate_game_tokens(write.league, write.fixture)
        token = fixture_token(call.backend, call.league_id, write.stored.id, write.fixture)
        return write.view() | {"token": token}


def _rotate_game_tokens(league: LeagueWrite, fixture: Fixture) -> None:
    """Whoever held the old token could have fetched these."""
    for game_id in fixture.games:
        if league.league_game(game_id).has_hands and (
            row := games.locked_row(league.connection, game_id)
        ):
            generations = rotated(row.generations, (SCORE, *SEAT_ROLES))
            games.update_game(league.connection, game_id, generations=generations)
            league.backend.database.announce(league.connection, access_topic(game_id))
