"""What we accept can be exported, restored and erased, and its size makes no other table wait.

These count the work that is done under the write lock. `benchmarks.neighbours` times the waits.
"""

import gzip
import json
import tempfile

import pytest
from sqlalchemy import func, select

from scorekeeper import spooling
from scorekeeper.common import long_json
from scorekeeper.common.json_parts import JsonPart
from scorekeeper.game.rulings import MAX_RULINGS
from scorekeeper.league.archived_log import ArchivedLog
from scorekeeper.rules.house_rules import MAX_HANDS
from scorekeeper.service import preconditions, slow_work
from scorekeeper.service.games import lifecycle, write
from scorekeeper.service.leagues import archives, cache, staging
from scorekeeper.service.leagues import lifecycle as league_lifecycle
from scorekeeper.service.leagues.staging import sweep_abandoned
from scorekeeper.service.verify import league_fault, verify
from scorekeeper.store import games as store_games
from scorekeeper.store import league_games, tables
from tests.support.client import ok, refused, seats, totals
from tests.support.leagues import LeagueApi, busy_league, everything, restore, restored
from tests.support.locks import watch_calls
from tests.support.seasons import Club

LONG_NOTE = "\N{PLAYING CARD ACE OF SPADES}" * 500


def queued(game, path, body):
    return {"method": "PUT", "path": game.path + path, "body": body}


def correct_many_times(game, times):
    writes = [
        queued(game, "/hands/1?correct=true", seats(f"{2 + n % 2} 3 3 3", "3 3 3 4"))
        for n in range(times)
    ]
    results = ok(game.post("/batch", {"base_version": game.version, "writes": writes}))["results"]
    assert {result["status"] for result in results} == {"applied"}


def with_long_notes(game):
    game.play(1, "3 3 3 3", "3 3 3 4")
    for ruling in range(1, 21):
        body = {"kind": "points", "side": 0, "points": 1, "note": LONG_NOTE}
        ok(game.put(f"/hands/1/rulings/{ruling}", body))


def rows_of(backend, table, which):
    with backend.database.reading() as connection:
        return connection.scalar(select(func.count()).select_from(table).where(which))


@pytest.mark.slow
def test_a_log_past_32_mib_restores_and_its_history_comes_in_small_pages(api):
    league = LeagueApi(api)
    game = league.start()
    with_long_notes(game)
    correct_many_times(game, 420)
    export = league.get("/export").data
    assert len(export) > 32 * 1024 * 1024
    copy = restored(api, export)
    copied = ok(copy.get(f"/games/{copy.games()[0]['id']}"))
    assert (copied["version"], totals(copied)) == (442, [80, 61])  # 60 and 20 rulings; 60 and a bag
    page = game.get("/events?limit=1000&after=22")
    assert len(page.data) < 1.5 * lifecycle.MAX_PAGE_BYTES
    following = ok(game.get(f"/events?limit=1&cursor={page.json['next']}"))["items"]
    assert following[0]["version"] == page.json["items"][-1]["version"] + 1
    for each in (league, copy):
        assert each.delete("").status_code == 204


@pytest.mark.traced
def test_a_league_restores_the_same_when_every_log_is_staged_in_pieces(api, monkeypatch):
    league = busy_league(api)
    monkeypatch.setattr(archives, "BYTES_AT_ONCE", 500)
    assert everything(restored(api, league.get("/export").data)) == everything(league)


def test_a_game_may_not_grow_past_its_size_but_may_always_shrink(game, monkeypatch):
    with_long_notes(game)
    monkeypatch.setattr(write, "MAX_GAME_BYTES", 1000)
    refused(game.put("/hands/2", seats("3 3 3 3")), 422, "limit_reached")
    ok(game.undo())


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda e, hands: hands.extend(hands * 600), "more than 500 hands"),
        (lambda e, hands: hands.extend([{"number": 1}] * 200_000), "more than 400,000 values"),
        (lambda e, hands: e["players"].extend(e["players"] * 2_500), "more than 10,000 items"),
        (lambda e, hands: e["players"][0].update(name="x" * 20_000), "more than 16,384 bytes"),
        (lambda e, hands: e.pop("teams"), "lacks the field `teams`"),
    ],
)
def test_an_export_is_counted_before_it_is_read(api, edit, cause):
    league = LeagueApi(api)
    league.start(hands=[seats("3 3 3 3", "3 3 3 4")])
    export = league.get("/export").json
    edit(export, export["games"][0]["events"][0]["change"]["patch"]["hands"])
    assert cause in refused(restore(api, json.dumps(export)), 422, "invalid_export")["detail"]


def test_the_largest_creation_is_within_what_a_restore_reads(api):
    league = LeagueApi(api)
    ruling = {"kind": "renege", "seat": 0, "ends_hand": True, "offence": "renege", "play": 1}
    rulings = [ruling | {"note": "n", "withdrawn": True}] * MAX_RULINGS
    league.start(hands=[seats("3 3 3 3", "3 3 3 4") | {"rulings": rulings}])
    events = league.get("/export").json["games"][0]["events"]
    events[0]["change"]["patch"]["hands"] *= MAX_HANDS
    data = json.dumps(events).encode()
    log = ArchivedLog(JsonPart(lambda start, end: data[start:end], 0, len(data)), str)
    assert len(log.event(1).change.patch.hands) == MAX_HANDS


def test_the_operator_decides_how_large_an_export_may_be(api, make_api):
    export = LeagueApi(api).get("/export").data + b" " * 1024 * 1024
    problem = refused(restore(make_api(restore_limit=1), export), 413, "too_large")
    assert "SCOREKEEPER_RESTORE_LIMIT" in problem["detail"]
    ok(restore(make_api(restore_limit=0), export), 201)


def test_with_no_room_for_a_temporary_file_the_answer_is_503(api, monkeypatch):
    league = LeagueApi(api)
    padding = b"\n" * spooling.MAX_IN_MEMORY
    export, sheet = league.get("/export").data + padding, b"Player\nAda" + padding
    with monkeypatch.context() as patch:
        patch.setattr(tempfile, "tempdir", "/dev/null/none")
        refused(league.get("/export"), 503, "unavailable")
        refused(restore(api, export), 503, "unavailable")
        refused(league.post("/imports", data=sheet), 503, "unavailable")
    assert everything(restored(api, export)) == everything(league)
    assert league.load(sheet)["new_players"] == ["Ada"]


def test_a_crash_while_a_league_is_deleted_leaves_only_its_guests_readable(api, monkeypatch):
    league, guest = LeagueApi(api), api.game()
    own = league.start()
    ok(league.post("/games", {"game_id": guest.id, "game_token": guest.token}), 201)
    ok(api.post(f"{guest.path}/rematch", {"carry_links": True}, token=league.token), 201)
    ok(guest.get("/rematch"))
    monkeypatch.setattr(league_lifecycle, "erase_hidden", lambda *_: None)
    assert league.delete("").status_code == 204
    for path in ("", "/events", "/tokens", "/export.csv"):
        refused(own.get(path), 401, "unauthorized")
    ok(guest.get(""))
    refused(guest.get("/rematch"), 404, "not_found")
    refused(guest.post("/rematch"), 401, "unauthorized")


def test_a_long_log_vanishes_at_once_and_is_erased_even_after_a_crash(game, backend, monkeypatch):
    game.play(1, "3 3 3 3", "3 3 3 4")
    correct_many_times(game, 210)
    monkeypatch.setattr(lifecycle, "finish_erasing", lambda _: None)
    assert game.delete("").status_code == 204
    refused(game.get(""), 401, "unauthorized")
    sweep_abandoned(backend)
    assert rows_of(backend, tables.events, tables.events.c.game_id == game.id) == 0
    assert rows_of(backend, tables.games, tables.games.c.id == game.id) == 0


def test_a_batch_reads_a_long_history_once_and_outside_the_lock(game, backend, monkeypatch):
    game.play(1, "3 3 3 3", "3 3 3 4")
    base = game.play(2, "3 3 3 3", "3 3 3 4")["version"]
    correct_many_times(game, 210)
    writes = [
        queued(game, f"/hands/{hand}?correct=true", seats(f"{bid} 3 3 3", "3 3 3 4"))
        for hand, bid in [(2, 1), (2, 2), (2, 4), (1, 4)]
    ]
    locked = watch_calls(backend, monkeypatch, preconditions, "events_after")
    results = ok(game.post("/batch", {"base_version": base, "writes": writes}))["results"]
    assert [result["status"] for result in results] == ["applied"] * 3 + ["refused"]
    assert locked == [False]


def closed_open_play(api):
    club = Club(api, teams=3)
    club.report("T1 500, T2 0", played_at="2020-01-01T00:00:00Z")
    plan = {"starts_at": "2019-01-01T00:00:00Z"}
    seasons = [club.one_stage("open", **plan) for _ in range(3)]
    for season in seasons:
        assert ok(season.patch("/stages/1", {"closed": True}))["champion"]["name"] == "T1"
    return club, seasons


def test_closed_open_play_is_counted_once_outside_the_lock_and_only_if_need_be(
    api, backend, monkeypatch
):
    club, seasons = closed_open_play(api)
    locked = watch_calls(backend, monkeypatch, league_games, "all_results")
    club.add("players", "Zed")
    assert locked == []
    for _ in range(2):
        club.report("T3 500, T1 0", played_at="2020-01-02T00:00:00Z")
    assert locked == [False, False]
    assert [season.read()["champion"]["name"] for season in seasons] == ["T3"] * 3
    assert league_fault(backend, club.id) == ("", False)


@pytest.mark.parametrize("max_reruns", [1, slow_work.MAX_RERUNS])
def test_a_result_that_arrives_during_the_count_is_counted(api, backend, monkeypatch, max_reruns):
    club, seasons = closed_open_play(api)
    monkeypatch.setattr(slow_work, "MAX_RERUNS", max_reruns)
    all_results, others = league_games.all_results, ["T3 500, T2 0"]

    def interrupted(*args):
        results = list(all_results(*args))
        while others:
            club.report(others.pop(), played_at="2020-01-02T00:00:00Z")
        return iter(results)

    monkeypatch.setattr(league_games, "all_results", interrupted)
    club.report("T3 100, T2 90", played_at="2020-01-03T00:00:00Z")
    assert seasons[0].read()["champion"]["name"] == "T3"  # two wins; with either alone, T1 or level
    assert league_fault(backend, club.id) == ("", False)


def test_a_workers_cache_weighs_seasons(api, backend, monkeypatch):
    clubs = [Club(api, teams=12) for _ in range(2)]
    # Each league weighs 112 without its season's 66 fixtures.
    monkeypatch.setattr(cache, "MAX_HELD", 150)
    for club in clubs:
        club.one_stage("round_robin").records()
    assert list(cache._caches[backend]) == [clubs[1].id]


@pytest.mark.parametrize("is_remembered", [True, False])
def test_a_game_too_large_for_its_row_scores_the_same_from_its_log(
    make_api, new_database, monkeypatch, is_remembered
):
    api = make_api(new_database())
    monkeypatch.setattr(store_games, "MAX_CACHED_BYTES", 0)
    monkeypatch.setattr(long_json, "PIECE_BYTES", 100)
    if not is_remembered:  # as if another worker took each request
        monkeypatch.setattr(store_games._large_games, "keep", lambda *_, **__: None)
    league = LeagueApi(api)
    for game in (api.game(), league.start()):
        for number, tricks in ((1, 7), (2, 8)):
            sides = [{"bid": 6, "tricks": tricks}, {"bid": 5, "tricks": 13 - tricks}]
            written = ok(game.put(f"/hands/{number}", {"sides": sides}))
        assert totals(written) == [61 + 62, 51 + 50]
        assert ok(game.get("")) == written
        assert totals(ok(game.post("/undo", version=3))) == [61, 51]
    copy = restored(api, league.get("/export").data)
    assert totals(ok(copy.get(f"/games/{copy.games()[0]['id']}"))) == [61, 51]
    assert not any(finding.fault for finding in verify(api.app.extensions["scorekeeper"]))


def test_a_large_game_is_not_remembered_as_a_refused_write_left_it(api, monkeypatch):
    monkeypatch.setattr(store_games, "MAX_CACHED_BYTES", 0)
    game = LeagueApi(api).start()
    ok(game.put("/hands/1", {"sides": [{"bid": 6, "tricks": 7}, {"bid": 5, "tricks": 6}]}))
    before = ok(game.get(""))
    # The game takes this and is saved. Its league then refuses two players of one name.
    twins = [{"seat": 1, "name": before["players"][0]["name"]}]
    assert game.patch("", {"players": twins}, version=2).status_code == 422
    assert ok(game.get("")) == before


def test_a_game_that_is_sent_in_pieces_is_the_same_byte_for_byte(api, monkeypatch):
    league = LeagueApi(api)
    game = league.start(rules={"target": 500})
    for number in (1, 2, 3):
        ok(game.put(f"/hands/{number}", seats("3 3 3 3", "3 3 3 4")))
    repeated = {"writes": [queued(game, "/hands/3", seats("3 3 3 3", "3 3 3 4"))]}

    def answers():
        sent = [game.get(""), game.get("?since=2"), league.get(f"/games/{game.id}")]
        sent += [game.post("/batch", repeated)]
        assert [int(each.headers["Content-Length"]) for each in sent] == [len(s.data) for s in sent]
        zipped = game.get("", headers={"Accept-Encoding": "gzip"})
        return [*(each.data for each in sent), gzip.decompress(zipped.data)]

    whole = answers()
    monkeypatch.setattr(store_games, "MAX_CACHED_BYTES", 0)
    monkeypatch.setattr(long_json, "PIECE_BYTES", 100)
    with api.app.extensions["scorekeeper"].database.writing() as connection:
        row = store_games.whole_row(connection, game.id)
        document = store_games.save_game(connection, store_games.game_of(connection, row))
    assert len(list(document)) > 3
    assert answers() == whole


def test_a_league_whose_games_are_slow_to_erase_is_erased_a_game_at_a_time(
    api, backend, monkeypatch
):
    league = LeagueApi(api)
    games = [league.start() for _ in range(3)]
    monkeypatch.setattr(staging, "MAX_ERASING_SECONDS", -1)
    transactions = watch_calls(backend, monkeypatch, league_games, "erase_games")
    assert league.delete("").status_code == 204
    assert len(transactions) == len(games)
    with backend.database.reading() as connection:
        assert not any(store_games.head_row(connection, game.id) for game in games)
