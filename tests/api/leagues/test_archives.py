import codecs
import json
from uuid import uuid4

import pytest

from tests.support.client import ok, refused
from tests.support.leagues import LeagueApi, busy_league, everything, restore, restored


def test_another_server_restores_the_whole_league(api, make_api, new_database):
    league = busy_league(api)
    copy = restored(make_api(new_database()), league.get("/export").data)
    assert everything(copy) == everything(league)
    assert [e["text"] for e in copy.history()] == [
        *(e["text"] for e in league.history()),
        "The league was restored from an export.",
    ]


def test_a_copy_beside_the_original_has_its_own_games_and_tokens(api):
    league = busy_league(api)
    before, export = everything(league), league.get("/export").data
    assert not any(token.encode() in export for token in league.tokens.values())
    copy = restored(api, codecs.BOM_UTF8 + json.dumps(json.loads(export), indent=2).encode())
    refused(copy.get("", token=league.token), 401, "unauthorized")
    assert copy.delete("").status_code == 204
    assert everything(league) == before


def test_a_restored_game_can_still_be_undone(api, league):
    league.start().play(1, "5 2 5 2", "5 1 5 2")
    copy = restored(api, league.get("/export").data)
    (game,) = copy.games()
    assert copy.history()[1]["game_id"] == game["id"]
    ok(api.post(f"/v1/games/{game['id']}/undo", token=copy.token, version=2))
    assert (copy.records(), league.records()) == ([], ["Ada & Cy 1-0", "Ben & Di 0-1"])


def test_totals_come_from_the_hands_whatever_the_export_says(api, league):
    league.start().play(1, "5 2 5 2", "5 1 5 2")
    export = league.get("/export").json
    export["games"][0]["entry"]["result"]["sides"][0]["total"] = 999
    assert restored(api, json.dumps(export)).rows()[0]["points_for"] == 100


def test_a_retry_restores_no_second_league(api, league):
    export, key = league.get("/export").data, str(uuid4())
    first = ok(restore(api, export, key=key), 201)
    assert ok(restore(api, export, key=key)) == first
    refused(restore(api, export + b" ", key=key), 422, "idempotency_key_reused")


def test_restoring_needs_the_servers_key_if_it_has_one(league, make_api):
    guarded, export = make_api(create_key="k" * 32), league.get("/export").data
    refused(restore(guarded, export), 401, "unauthorized")
    ok(restore(guarded, export, token="k" * 32), 201)


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"", 400, "has none"),
        (b"Team,Score\n", 422, "malformed"),
        (b'{"name": "Fridays"}', 422, "not what a league's /export gives"),
        (b'{"format": "scorekeeper_league", "format_version": 2}', 422, "later release"),
        (b'{"format": "scorekeeper_league", "games": [', 422, "truncated"),
    ],
)
def test_what_is_no_export_is_refused_with_the_cause(api, body, status, cause):
    assert cause in ok(restore(api, body), status)["detail"]


def test_an_export_past_the_limit_is_refused_unread(api):
    stated = {"CONTENT_LENGTH": str(512 * 1024 * 1024 + 1)}
    refused(restore(api, b"{}", environ_overrides=stated), 413, "too_large")


def test_a_damaged_game_is_named_and_nothing_is_left_behind(make_api, new_database):
    api = make_api(new_database())
    league = LeagueApi(api)
    league.start()
    league.start().play(1, "5 2 5 2", "5 1 5 2")
    export = league.get("/export").json
    export["games"][1]["events"][1]["version"] = 3
    problem = refused(restore(api, json.dumps(export)), 422, "invalid_export")
    assert problem["errors"][0]["pointer"] == "#/games/1"
    with api.app.extensions["scorekeeper"].database.reading() as connection:
        counts = [f"SELECT count(*) FROM {table}" for table in ("leagues", "games")]
        assert [connection.exec_driver_sql(query).scalar() for query in counts] == [1, 2]
