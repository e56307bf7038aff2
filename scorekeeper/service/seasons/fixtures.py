"""A write to one fixture, and those that leave its result alone."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from itertools import islice

from msgspec.structs import replace
from sqlalchemy import Connection

from scorekeeper.common.ids import FixtureId
from scorekeeper.common.json import Json, without_none
from scorekeeper.league.requests import LeagueGameRequest, SeatRequest
from scorekeeper.season import fixture_actions, lineups, manual_stage
from scorekeeper.season.fixtures import Dispute, Fixture, fixture_address
from scorekeeper.season.fixtures import fixture_id as id_of_fixture
from scorekeeper.season.notices import TABLE_TAKEN, table_taken_text
from scorekeeper.season.plan import Plan
from scorekeeper.season.season import SeasonUpdate
from scorekeeper.season.tables import sharing_its_table
from scorekeeper.service.access import Call, Right, is_league_grant
from scorekeeper.service.leagues.game_sync import check_unlocked
from scorekeeper.service.leagues.games import correct
from scorekeeper.service.leagues.token_sweeps import rotate_game_tokens
from scorekeeper.service.leagues.write import LeagueWrite
from scorekeeper.service.seasons.access import AuthorisedFixture, authorise_fixture
from scorekeeper.service.seasons.queries import note_locks
from scorekeeper.service.seasons.token_format import fixture_resource, fixture_token
from scorekeeper.service.seasons.write import SeasonWrite, write_in_season
from scorekeeper.store.leagues import LeagueRow

MAX_WARNINGS = 10


class FixtureWrite(SeasonWrite):
    """Changes one fixture, whose version is the one that If-Match names."""

    def __init__(self, league: LeagueWrite, authorised: AuthorisedFixture) -> None:
        super().__init__(league, authorised.stored)
        self._authorised = authorised
        # Every table has the same role, so each fixture has keys of its own.
        league.key_scope = fixture_resource(league.id, self.stored.id, authorised.fixture)

    @property
    def fixture(self) -> Fixture:
        return self.season.fixture(self._authorised.fixture.number) or self._dropped()

    @property
    def plan(self) -> Plan:
        return self.season.stage(self._authorised.fixture.stage).plan

    def view(self) -> Json:
        view = self.season_view.fixture(self.fixture)
        note_locks(self.league.connection, self.league.row, [view])
        return view

    def check_version(self, fixture: Fixture, needed: bool = False) -> None:
        """Check If-Match against the fixture as it was when the write began."""
        self.league.check_version(fixture.version, "fixture", needed)

    def check_room(self) -> None:
        """Take what happens at a table, whatever it goes on to draw."""

    def _version(self) -> tuple[int, str]:
        return self.fixture.version, "fixture"

    def _dropped(self) -> Fixture:
        """Show as cancelled a fixture whose game was set aside, and that the draw then dropped."""
        old = self._authorised.fixture
        cleared = replace(old.with_games(()), dispute=None, ruled=False, clash=None, accepted=None)
        return replace(cleared, set_aside=old.games, cancelled=True, version=old.version + 1)


@contextmanager
def fixture_write(call: Call, fixture_id: FixtureId, needed: Right) -> Iterator[FixtureWrite]:
    """Change a fixture in a transaction of its own, if the caller has the `needed` right."""

    def authorise(connection: Connection, row: LeagueRow | None) -> AuthorisedFixture:
        return authorise_fixture(call.backend, connection, row, fixture_id, call.caller, needed)

    with write_in_season(call, fixture_address(fixture_id)[0], authorise) as (league, found):
        yield FixtureWrite(league, found)


def dispute(call: Call, fixture_id: FixtureId, request: Dispute) -> Json:
    def decide() -> SeasonUpdate | None:
        update = fixture_actions.dispute(
            write.season, write.fixture, request, write.by_admin, write.name_of
        )
        if update:
            latest = write.league.league_game(write.fixture.own_games[-1].game_id)
            check_unlocked(latest, write.league.grant)
        return update

    with fixture_write(call, fixture_id, Right.SCORE) as write:
        write.decide(decide)
        return write.view()


def line_up(
    call: Call,
    fixture_id: FixtureId,
    side: int,
    players: Sequence[SeatRequest],
    credit: str | None = None,
) -> Json:
    """Say who plays for a side and, for the admin, who is credited with its result."""

    def decide() -> SeasonUpdate | None:
        league, season, fixture = write.league, write.season, write.fixture
        chosen = lineups.read_lineup(write.plan, fixture, side, players, league.roster_editor)
        if league.changed_members and not is_league_grant(league.grant):
            season = fixture_actions.count_names_added(
                season, fixture, len(league.changed_members)
            ).season
            fixture = season.fixture(fixture.number) or fixture
        return fixture_actions.line_up(season, fixture, side, chosen, write.name_of, credit)

    with fixture_write(call, fixture_id, Right.SCORE if credit is None else Right.ADMIN) as write:
        before = write.fixture.sides[side : side + 1]
        if write.decide(decide) and credit and before[0].lineup != write.fixture.sides[side].lineup:
            _put_players_in_final_scores(write, side)
        return write.view()


def move(
    call: Call, fixture_id: FixtureId, table: int | None = None, starts_at: datetime | None = None
) -> Json:
    """Move a fixture, and return it with a warning for each game that shares its table."""
    with fixture_write(call, fixture_id, Right.ADMIN) as write:
        write.decide(lambda: fixture_actions.move(write.season, write.fixture, table, starts_at))
        return view_with_warnings(write, write.fixture)


def view_with_warnings(write: SeasonWrite, fixture: Fixture) -> Json:
    season = write.season
    warnings = [
        {
            "kind": TABLE_TAKEN,
            "text": table_taken_text(season, fixture, other, write.name_of),
            "fixture_id": id_of_fixture(write.stored.id, other.number),
        }
        for other in islice(sharing_its_table(season, fixture, season.fixtures()), MAX_WARNINGS)
    ]
    return write.season_view.fixture(fixture) | without_none(warnings=warnings or None)


def accept_scores(call: Call, fixture_id: FixtureId) -> Json:
    """Take a fixture's odd scores out of the notices."""
    with fixture_write(call, fixture_id, Right.ADMIN) as write:
        usual = lineups.usual_totals(write.plan, write.league.settings)
        write.decide(lambda: fixture_actions.accept_scores(write.season, write.fixture, usual))
        return write.view()


def remove(call: Call, fixture_id: FixtureId) -> None:
    with fixture_write(call, fixture_id, Right.ADMIN) as write:
        write.decide(
            lambda: manual_stage.remove_fixture(write.season, write.fixture, write.name_of)
        )


def rotate_token(call: Call, fixture_id: FixtureId) -> Json:
    with fixture_write(call, fixture_id, Right.ADMIN) as write:
        is_new = write.decide(lambda: fixture_actions.rotate_token(write.season, write.fixture))
        rotate_game_tokens(write.league, write.fixture.games[::-1] if is_new else ())
        token = fixture_token(call.backend, call.league_id, write.stored.id, write.fixture)
        return write.view() | {"token": token}


def _put_players_in_final_scores(write: FixtureWrite, side: int) -> None:
    """Have the league's statistics follow a lineup that was given after the game."""
    people = replace(lineups.side_request(write.plan, write.fixture.sides[side]), position=side)
    for game in write.fixture.own_games:
        if not (old := write.league.league_game(game.game_id)).has_hands:
            correct(write.league, old, LeagueGameRequest(sides=[people]))
