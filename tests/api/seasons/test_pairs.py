"""Two players who enter together, without a team."""

import pytest

from tests.support.client import ok, refused
from tests.support.seasons import Club, names, score


@pytest.fixture
def club(api):
    return Club(api, players=4)


def pairs(club):
    return ["+".join(club.of(pair)) for pair in ("P1 P2", "P3 P4")]


@pytest.mark.parametrize("named_first", [True, False])
def test_a_pair_that_has_a_name_has_its_games_in_open_play(club, named_first):
    if named_first:
        club.add("teams", "Aces", player_ids=club.of("P1 P2"))
    season = club.one_stage("open", entrants=pairs(club))
    club.report("P1+P2 500, P3+P4 100")
    if not named_first:
        club.add("teams", "Aces", player_ids=club.of("P1 P2"))
    assert season.records() == ["Aces 1-0", "P3 & P4 0-1"]


def test_naming_a_pair_that_qualified_upsets_nothing(club):
    season = club.season(
        {"name": "Weeks", "format": "open"},
        {"name": "Final", "format": "single_elimination", "qualify": {"from": "Weeks", "top": 2}},
    )
    club.report("P1+P2 500, P3+P4 100")
    ok(season.patch("/stages/1", {"closed": True}))
    (final,) = season.tables()
    ok(final.put("/result", score(500, 100)))
    club.add("teams", "Aces", player_ids=club.of("P1 P2"))
    assert (season.notices(), names(final.read())) == ([], ["Aces", "P3 & P4"])
    assert season.read()["champion"]["name"] == "Aces"


def test_partners_in_a_season_cannot_be_merged(club):
    club.one_stage("round_robin", entrants=pairs(club))
    first, second = club.of("P1 P2")
    refused(club.post(f"/players/{first}/merge", {"into": second}), 409, "in_season")
