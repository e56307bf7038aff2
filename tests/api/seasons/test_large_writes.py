"""What takes long in a large season is done while no lock is held."""

import pytest

from scorekeeper.season.formats import long_searches, rotating_partners
from scorekeeper.service.seasons import admin, retagging, write
from scorekeeper.service.verify import league_fault
from scorekeeper.store import decoded
from tests.support.client import ok
from tests.support.locks import watch_lock
from tests.support.seasons import Club, score


@pytest.fixture
def searched(backend, monkeypatch):
    """Makes every search long, and notes of each round that is seated whether a lock was held."""
    is_locked, notes, seat = watch_lock(backend, monkeypatch), [], rotating_partners.next_round

    def next_round(*args):
        notes.append(is_locked())
        while meanwhile:
            meanwhile.pop()()
        return seat(*args)

    meanwhile = []
    monkeypatch.setattr(long_searches, "QUICK_STEPS", 0)
    monkeypatch.setattr(rotating_partners, "next_round", next_round)
    return notes, meanwhile


@pytest.mark.parametrize("with_open_play", [False, True])
def test_a_redraw_holds_no_lock_and_is_not_repeated_for_a_result_that_comes_meanwhile(
    api, searched, with_open_play
):
    notes, meanwhile = searched
    club = Club(api, players=13)
    stages = [
        {"name": name, "format": "rotating_partners", "rounds": n}
        for name, n in (("A", 4), ("B", 3))
    ]
    free = {"name": "Free", "format": "open", "by": "player", "closed": True}
    season = club.season(*[free] * with_open_play, *stages)
    table = season.tables("round=1&stage=A")[0]
    meanwhile.append(lambda: ok(table.put("/result", score(500, 300))))
    ok(season.post("/withdraw", {"entrant_id": club.named["P1"]}))  # who sits out round 1
    assert notes == [False] * 5  # every round but the first, of each stage
    assert table.read()["status"] == "finished"
    assert season.fixtures(f"player={club.named['P1']}") == []


@pytest.fixture
def many_games(monkeypatch):
    """Makes six games too many to retag in one transaction."""
    for module in (write, admin):
        monkeypatch.setattr(module, "MAX_TAGGED_UNDER_LOCK", 1)
    monkeypatch.setattr(retagging, "GAMES_AT_ONCE", 4)


def test_many_games_follow_a_renamed_stage_and_a_deleted_season(club, season, many_games):
    season.play()
    ok(season.patch("/stages/1", {"name": "Weeks"}))
    assert {game["stage"] for game in club.games()} == {"Weeks"}
    assert season.delete("", version=season.version).status_code == 204
    assert not any("stage" in game or game["set_aside"] for game in club.games())
    assert club.records()[0] == "T1 3-0"


def test_the_many_games_of_a_deleted_season_come_to_count_in_closed_open_play(
    club, season, backend, many_games
):
    season.play()
    always = {"starts_at": "2020-01-01T00:00:00Z", "ends_at": "2099-01-01T00:00:00Z"}
    other = club.season({"name": "Open", "format": "open", "closed": True, **always})
    assert "champion" not in other.read()
    assert season.delete("", version=season.version).status_code == 204
    assert other.read()["champion"]["name"] == "T1"
    assert league_fault(backend, club.id) == ("", False)


def test_retagging_is_finished_after_a_crash_and_never_decides_what_counts(
    club, season, backend, many_games, monkeypatch
):
    monkeypatch.setattr(admin, "finish_retagging", lambda *_: None)
    season.play()
    disputed = season.fixtures(f"team={club.named['T1']}")[0]["id"]
    ok(club.post(f"/fixtures/{disputed}/dispute"))
    ok(season.patch("/stages/1", {"name": "Weeks"}))
    assert "Weeks" not in {game["stage"] for game in club.games()}
    assert league_fault(backend, club.id) == ("", False)
    assert club.get("/export").data.count(b'"stage":"Weeks"') >= 6
    assert {game["stage"] for game in club.games()} == {"Weeks"}
    assert "T1 2-0" in club.records()

    assert season.delete("", version=season.version).status_code == 204
    assert club.records()[0] == "T1 3-0"
    retagging.finish_retagging(backend)
    assert not any("stage" in game or game["disputed"] for game in club.games())


def test_a_large_season_is_drawn_outside_the_lock_and_keeps_a_result_that_comes_meanwhile(
    club, season, backend, monkeypatch
):
    for module, name in ((write, "MAX_DRAWN_UNDER_LOCK"), (decoded, "MIN_CHARACTERS")):
        monkeypatch.setattr(module, name, 0)
    monkeypatch.setattr("scorekeeper.store.seasons.MAX_PLAIN_BYTES", 0)
    is_locked, notes, apply_update = watch_lock(backend, monkeypatch), [], write.apply_update
    first, second = season.tables("round=1")
    meanwhile = [lambda: ok(second.put("/result", score(200, 510)))]

    def interrupted(*args):
        notes.append(is_locked())
        while meanwhile:
            meanwhile.pop()()
        return apply_update(*args)

    monkeypatch.setattr(write, "apply_update", interrupted)
    ok(first.put("/result", score(500, 300)))
    assert notes == [False] * 3  # the first, the second, and the first again
    totals = [[side["total"] for side in table.read()["sides"]] for table in (first, second)]
    assert totals == [[500, 300], [200, 510]]
    assert "the season Spring" in club.delete(f"/teams/{club.named['T1']}").json["detail"]
    assert league_fault(backend, club.id) == ("", False)


def test_a_remembered_roster_takes_no_name_from_a_write_that_was_refused(club, monkeypatch):
    monkeypatch.setattr(decoded, "MIN_CHARACTERS", 0)
    sides = [{"name": "Newcomers", "final_total": total} for total in (500, 300)]
    assert club.post("/games", {"sides": sides}).status_code == 422
    assert "Newcomers" not in club.get("/teams").text
    ok(club.post("/teams", {"name": "Newcomers"}), 201)
    assert "Newcomers" in club.get("/teams").text


def test_an_entrants_games_get_new_tokens_a_few_at_a_time(club, season, monkeypatch):
    monkeypatch.setattr("scorekeeper.service.seasons.tokens.GAMES_AT_ONCE", 2)
    games = [table.start() for table in season.tables()]
    ok(season.post("/tokens", {"entrant_ids": club.of("T1")}))
    statuses = [game.get("", token=game.tokens["score"]).status_code for game in games]
    assert statuses == [401 if "T1" in table.names else 200 for table in season.tables()]
