"""A fixture's token, which opens that fixture and its game."""

from sqlalchemy import Connection

from scorekeeper.season.fixtures import Fixture
from scorekeeper.season.views import fixture_id
from scorekeeper.service.backend import Backend
from scorekeeper.service.tokens import same_secret
from scorekeeper.store.games import GameRow
from scorekeeper.store.seasons import find_fixture, fixture_of_game

FIXTURE = "fixture"


def fixture_resource(league_id: str, season_id: str, fixture: Fixture) -> str:
    """A restored league has the same fixture ids as its original."""
    return f"{league_id}/{fixture_id(season_id, fixture.number)}"


def fixture_token(backend: Backend, league_id: str, season_id: str, fixture: Fixture) -> str:
    resource = fixture_resource(league_id, season_id, fixture)
    return backend.signer.derive(resource, FIXTURE, fixture.generation)


def opens_game(backend: Backend, connection: Connection, row: GameRow, token: str) -> bool:
    if row.league_id is None:
        return False
    of_fixture = fixture_of_game(connection, row.league_id, row.id)
    stored, fixture = find_fixture(connection, row.league_id, of_fixture)
    if not (stored and fixture) or row.id not in fixture.games or row.id in fixture.of_other_sides:
        return False
    return same_secret(token, fixture_token(backend, row.league_id, stored.id, fixture))
