import pytest

from tests.support.leagues import LeagueApi


@pytest.fixture
def league(api):
    return LeagueApi(api)
