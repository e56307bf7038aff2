import pytest

from tests.support.seasons import Club


@pytest.fixture
def club(api):
    """Its games are to 100, so that one hand can finish one."""
    return Club(api, teams=4, partners=True, rules={"target": 100})


@pytest.fixture
def season(club):
    return club.one_stage("round_robin")


@pytest.fixture
def cup(club):
    """T1 v T4 and T2 v T3, then a final."""
    return club.one_stage("single_elimination")


@pytest.fixture
def table(cup):
    return cup.table("T1 T4")
