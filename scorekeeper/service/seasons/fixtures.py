"""A write to one fixture, and those that leave its result alone."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime

from msgspec.structs import replace

from scorekeeper.game.pages import Json
from scorekeeper.league.entries import Entry
from scorekeeper.league.submissions import SeatChoice
from scorekeeper.season import sitting, tables
from scorekeeper.season.changes import Change
from scorekeeper.season.fixtures import Dispute, Fixture
from scorekeeper.season.plan import Plan
from scorekeeper.service.access import SCORE, SEAT_ROLES, Right
from scorekeeper.service.hub import access_topic
from scorekeeper.service.leagues.following import check_unlocked
from scorekeeper.service.leagues.writing import LeagueWrite
from scorekeeper.service.retries import repeated
from scorekeeper.service.seasons.access import Admitted, admit_to_fixture
from scorekeeper.service.seasons.organising import Call, decided
from scorekeeper.service.seasons.tokens import fixture_resource, fixture_token
from scorekeeper.service.seasons.writing import SeasonWrite
from scorekeeper.service.tokens import rotated
from scorekeeper.store import games, leagues


class FixtureWrite(SeasonWrite):
    def __init__(self, league: LeagueWrite, admitted: Admitted, call: Call) -> None:
        super().__init__(league, admitted.kept)
        self._admitted, self._call = admitted, call

    @property
    def fixture(self) -> Fixture:
        return self.season.fixture(self._admitted.fixture.number) or self._dropped()

    @property
    def entry(self) -> Entry:
        """Of its game, which must have started."""
        return self.league.entry(self.fixture.games[-1])

    @property
    def plan(self) -> Plan:
        return self.season.stage(self._admitted.fixture.stage).plan

    @property
    def by_admin(self) -> bool:
        return self.league.grant.right >= Right.ADMIN

    def page(self) -> Json:
        return self.documents.fixture(self.fixture)

    def is_retry(self) -> bool:
        """Keys are scoped to the fixture: every table has the same role."""
        league = self.league
        scope = fixture_resource(league.id, self.kept.id, self.fixture), league.grant.role
        return repeated(league.connection, *scope, self._call.retry) is not None

    def decide(self, decide: Callable[[], Change | None]) -> bool:
        if self.is_retry():
            return False
        change = decided(decide, self._call.tags, self.fixture.version, "fixture")
        self.apply(change)
        return change is not None

    def _dropped(self) -> Fixture:
        """Its game was set aside, and the draw has no more use for it."""
        old = self._admitted.fixture
        cleared = replace(old, play=None, dispute=None, ruled=False, clash=None, accepted=None)
        return replace(cleared, set_aside=old.games, cancelled=True, version=old.version + 1)


@contextmanager
def fixture_write(call: Call, needed: Right) -> Iterator[FixtureWrite]:
    backend = call.backend
    with backend.database.writing() as connection:
        row = leagues.locked_league(connection, call.league_id)
        admitted = admit_to_fixture(backend, connection, row, call.id, call.caller, needed)
        league = LeagueWrite(backend, connection, admitted.row, admitted.grant)
        yield FixtureWrite(league, admitted, call)
        league.finish()


def dispute(call: Call, said: Dispute) -> Json:
    def decide() -> Change | None:
        change = tables.dispute(write.season, write.fixture, said, write.by_admin, write.name_of)
        if change:
            check_unlocked(write.entry, write.league.grant)
        return change

    with fixture_write(call, Right.SCORE) as write:
        write.decide(decide)
        return write.page()


def line_up(call: Call, side: int, said: Sequence[SeatChoice]) -> Json:
    def decide() -> Change | None:
        players = sitting.read_lineup(write.plan, write.fixture, side, said, write.league.enrolment)
        return tables.line_up(write.season, write.fixture, side, players, write.name_of)

    with fixture_write(call, Right.SCORE) as write:
        write.decide(decide)
        return write.page()


def move(call: Call, table: int | None = None, starts_at: datetime | None = None) -> Json:
    with fixture_write(call, Right.ADMIN) as write:
        write.decide(lambda: tables.move(write.season, write.fixture, table, starts_at))
        return write.page()


def rotate_token(call: Call) -> Json:
    with fixture_write(call, Right.ADMIN) as write:
        if write.decide(lambda: tables.rotate_token(write.season, write.fixture)):
            _rotate_game_tokens(write.league, write.fixture)
        token = fixture_token(call.backend, call.league_id, write.kept.id, write.fixture)
        return write.page() | {"token": token}


def _rotate_game_tokens(league: LeagueWrite, fixture: Fixture) -> None:
    """Whoever held the old token could have fetched these."""
    for game_id in fixture.games:
        if league.entry(game_id).has_hands and (
            row := games.locked_row(league.connection, game_id)
        ):
            generations = rotated(row.generations, (SCORE, *SEAT_ROLES))
            games.update_game(league.connection, game_id, generations=generations)
            league.backend.database.announce(league.connection, access_topic(game_id))
