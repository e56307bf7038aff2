"""A write that changes many seasons saves the newest, and the others catch up afterwards."""

from contextlib import contextmanager

import pytest
from msgspec import DecodeError

from scorekeeper.service.seasons import catching_up, sync
from scorekeeper.service.verify import league_fault, repair_league
from scorekeeper.store import seasons
from tests.support.client import ok, refused
from tests.support.leagues import FIRST_SIDE_WINS, LeagueApi
from tests.support.seasons import Club


@pytest.fixture
def three_seasons(club, monkeypatch):
    """Each has T1 and T2, and one transaction may save only one of them."""
    monkeypatch.setattr(catching_up, "SEASONS_AT_ONCE", 1)
    return [club.one_stage("round_robin", entrants=club.of("T1 T2")) for _ in range(3)]


def merge(club, duplicate, into):
    return club.post(f"/teams/{club.named[duplicate]}/merge", {"into": club.named[into]})


def test_many_seasons_follow_a_merge_and_its_undoing(club, three_seasons, backend):
    ok(merge(club, "T1", "T3"))
    assert [season.pairs() for season in three_seasons] == [{"T2 T3"}] * 3
    ok(club.delete(f"/teams/{club.named['T1']}/merge"))
    assert [season.pairs() for season in three_seasons] == [{"T1 T2"}] * 3
    assert league_fault(backend, club.id) == ("", False)


def test_a_merge_is_refused_whole_if_only_the_oldest_season_has_both(club, season, three_seasons):
    refused(merge(club, "T1", "T3"), 409, "in_season")
    assert [each.pairs() for each in three_seasons] == [{"T1 T2"}] * 3


def test_seasons_follow_a_merge_after_a_crash_and_never_take_both_meanwhile(
    club, three_seasons, backend, monkeypatch
):
    oldest, middle, newest = three_seasons
    with monkeypatch.context() as crash:
        crash.setattr(catching_up, "catch_up", lambda *_: None)
        ok(merge(club, "T1", "T3"))
    assert (oldest.pairs(), newest.pairs()) == ({"T1 T2"}, {"T2 T3"})
    assert league_fault(backend, club.id) == ("", False)
    ok(middle.post("/stages/1/enter", {"entrant_id": club.named["T3"]}))  # it has its place already
    assert (middle.pairs(), oldest.pairs()) == ({"T2 T3"}, {"T1 T2"})
    ok(club.get("/export"))
    assert oldest.pairs() == {"T2 T3"}


def test_a_background_job_brings_the_seasons_along_after_a_games_own_write(
    api, backend, monkeypatch
):
    monkeypatch.setattr(catching_up, "SEASONS_AT_ONCE", 1)
    club = Club(api, teams=2, partners=True)
    always = {"starts_at": "2020-01-01T00:00:00Z", "ends_at": "2099-01-01T00:00:00Z"}
    older, newer = (club.one_stage("open", closed=True, **always) for _ in range(2))
    club.start("A1", "A2", "B1", "B2").play(1, *FIRST_SIDE_WINS)
    assert ("champion" in older.read(), newer.read()["champion"]["name"]) == (False, "T1")
    catching_up.catch_up_everywhere(backend)
    assert older.read()["champion"]["name"] == "T1"


def test_many_closed_seasons_follow_a_result_of_their_open_play(club, backend, monkeypatch):
    monkeypatch.setattr(catching_up, "SEASONS_AT_ONCE", 1)
    always = {"starts_at": "2020-01-01T00:00:00Z", "ends_at": "2099-01-01T00:00:00Z"}
    closed = [club.one_stage("open", closed=True, **always) for _ in range(3)]
    club.report("T2 500, T1 300")
    assert [season.read()["champion"]["name"] for season in closed] == ["T2"] * 3
    assert league_fault(backend, club.id) == ("", False)


@pytest.fixture
def crashing(monkeypatch):
    """Within it, a write saves the newest season and leaves the others behind."""
    monkeypatch.setattr(catching_up, "SEASONS_AT_ONCE", 1)

    @contextmanager
    def crashing():
        with monkeypatch.context() as patch:
            patch.setattr(catching_up, "catch_up", lambda *_: None)
            yield

    return crashing


def old_season(club):
    old = club.one_stage("round_robin", entrants=club.of("T1 T2"))
    club.one_stage("round_robin", entrants=club.of("T1 T5"))
    return old


def test_a_result_in_a_season_that_is_behind_goes_to_todays_entrant(api, crashing):
    club = Club(api, teams=5)
    old = old_season(club)
    table = old.tables()[0]
    win = table.win("T1")
    ok(merge(club, "T1", "T3"))
    with crashing():
        ok(club.delete(f"/teams/{club.named['T1']}/merge"))
    ok(table.put("/result", win))
    assert old.records() == club.records() == ["T1 1-0", "T2 0-1"]


def test_a_new_stage_in_a_season_that_is_behind_has_the_entrants_asked_for(api, crashing):
    club = Club(api, teams=5)
    old = old_season(club)
    ok(merge(club, "T1", "T3"))
    with crashing():
        ok(club.delete(f"/teams/{club.named['T1']}/merge"))
    stage = {"name": "Cup", "format": "round_robin", "entrants": club.of("T3 T4")}
    ok(old.post("/stages", stage), 201)
    assert old.pairs("stage=Cup") == {"T3 T4"}


def test_an_import_settles_the_fixtures_of_a_season_that_is_behind(api, crashing):
    league = LeagueApi(api)
    old = league.load("Date,Home,Away\n2025-03-14,Acse,Kings\n2025-03-21,Acse,Jacks")["season_id"]
    league.load("Date,Home,Away\n2026-03-14,Acse,Kings\n2026-03-21,Acse,Jacks")
    aces = league.add("teams", "Aces")
    with crashing():
        ok(league.post(f"/teams/{league.ids('teams')['Acse']}/merge", {"into": aces}))
    report = league.load("Date,Home,Away,Score\n2025-03-14,Aces,Kings,501-1", f"season={old}")
    assert report["fixtures_settled"] == 1


def test_a_repair_leaves_no_season_behind(api, backend, crashing):
    club = Club(api, teams=5)
    old = old_season(club)
    with crashing():
        ok(merge(club, "T1", "T3"))
    repair_league(backend, club.id)
    assert old.pairs() == {"T2 T3"}


def test_a_season_that_cannot_follow_a_merge_does_not_stop_an_export(api, monkeypatch):
    def leave_behind(write, due):
        seasons.note_behind(write.connection, write.id, [each.season_id for each in due])

    club = Club(api, teams=5)
    old = old_season(club)
    monkeypatch.setattr(sync, "redraw_seasons", leave_behind)
    ok(merge(club, "T1", "T2"))
    ok(club.get("/export"))
    assert len(old.tables()) == 1


def test_a_damaged_league_keeps_no_other_behind(new_database, make_api, crashing):
    api = make_api(new_database())
    backend, olds = api.app.extensions["scorekeeper"], {}
    for club in (Club(api, teams=5), Club(api, teams=5)):
        olds[club.id] = old_season(club)
        with crashing():
            ok(merge(club, "T1", "T3"))
    with backend.database.writing() as connection:
        first, second = seasons.leagues_behind(connection)
        connection.execute(seasons.rows.update().filter_by(id=olds[first].id).values(season="{"))
    with pytest.raises(DecodeError):
        catching_up.catch_up_everywhere(backend)
    assert olds[second].pairs() == {"T2 T3"}
