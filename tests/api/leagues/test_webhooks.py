"""Webhooks, on a database that no server watches: each test sends what is due itself."""

import json
import logging
from contextlib import ExitStack

import pytest
from sqlalchemy import func, make_url, select
from standardwebhooks import WebhookVerificationError

from scorekeeper.league.webhook_messages import RETRY_SECONDS
from scorekeeper.service.webhooks import admin, outbox
from scorekeeper.store import backups, tables
from scorekeeper.store.webhooks import due_webhooks
from tests.support.client import Within, ok, refused
from tests.support.leagues import FIRST_SIDE_WINS, LeagueApi, restored
from tests.support.receiver import SECRET_PATH, Receiver
from tests.support.seasons import Club


class Post:
    """An app that may call loopback, with a clock that the test moves."""

    def __init__(self, api, url, stack):
        self.api, self.url, self.stack, self.now_ms = api, url, stack, outbox.now_ms()
        self.backend = api.app.extensions["scorekeeper"]

    def hook(self, league, *replies, **fields):
        receiver = self.stack.enter_context(Receiver(*replies))
        made = ok(league.post("/webhooks", {"url": receiver.url, **fields}), 201)
        hook = Within(self.api, f"{league.path}/webhooks/{made['id']}", league.token)
        hook.secret, hook.receiver = made["secret"], receiver
        hook.deliveries = lambda: ok(hook.get("/deliveries"))["items"]
        return hook

    def due(self):
        with self.backend.database.reading() as connection:
            return due_webhooks(connection, self.now_ms)

    def send(self, after=0, backend=None):
        self.now_ms += int(after * 1000)
        while due := self.due():
            outbox.send_next(backend or self.backend, *due[0])


@pytest.fixture
def post(make_api, new_database, monkeypatch):
    with ExitStack() as stack:
        url = new_database()
        post = Post(make_api(url, webhook_hosts=("127.0.0.1",)), url, stack)
        for module in (admin, outbox):
            monkeypatch.setattr(module, "now_ms", lambda: post.now_ms)
        yield post


def test_results_arrive_signed_and_in_order(post, monkeypatch):
    league = LeagueApi(post.api)
    league.report("Early 1, Birds 0")
    hook, only = post.hook(league), post.hook(league, events=["game.corrected"])
    with Receiver() as proxy:
        for name in ("http_proxy", "HTTP_PROXY", "ALL_PROXY"):
            monkeypatch.setenv(name, f"http://{proxy.host}")
        first = league.report("Aces 500, Kings 320")
        for number in range(60):  # more than is read at once
            league.add("players", f"P{number}")
        league.start().play(1, *FIRST_SIDE_WINS)
        path, totals = f"/games/{first['id']}", [{"final_total": 300}, {"final_total": 520}]
        ok(league.patch(path, {"sides": totals}, version=1))
        ok(league.patch(path, {"note": "A note is no news.", "locked": True}))
        ok(league.patch(path, {"played_at": "2026-01-01T00:00Z"}, version=3))
        league.delete(path)
        league.load(
            "Team 1,Score 1,Team 2,Score 2\n" + "".join(f"A,{n},B,9\n" for n in range(500, 590))
        )
        post.send()
        assert proxy.received == []
    now = "Kings beat Aces 520 to 300"
    messages = [each.verified(hook.secret) for each in hook.receiver.received]
    assert [(message["type"], message["data"]["text"]) for message in messages[:-1]] == [
        ("game.finished", "Aces beat Kings 500 to 320."),
        ("game.finished", "Ada & Cy beat Ben & Di 100 to -40."),
        ("game.corrected", f"Corrected: {now}. Before that, Aces beat Kings 500 to 320."),
        ("game.corrected", f"Corrected: {now}."),
        ("game.corrected", f"This no longer stands, as the game was deleted: {now}."),
    ]  # fmt: skip
    assert (messages[0]["data"]["game"], messages[-1]["type"]) == (first, "import.finished")
    assert only.receiver.texts() == hook.receiver.texts()[2:5]
    with pytest.raises(WebhookVerificationError):
        only.receiver.received[0].verified(hook.secret)
    assert [each["id"] for each in hook.deliveries()] == [r.id for r in hook.receiver.received][
        ::-1
    ]
    league.add("players", "Nobody cares")
    assert post.due() == []


def test_an_import_that_only_corrects_is_one_message_too(post):
    league = LeagueApi(post.api)
    file = "ID,Team 1,Score 1,Team 2,Score 2\n" + "".join(f"{n},A,50{n},B,9\n" for n in range(3))
    league.load(file)
    hook = post.hook(league)
    league.load(file.replace(",9", ",90"), "changed_rows=update")
    post.send()
    (text,) = hook.receiver.texts()
    assert text.endswith("It corrected 3 games.")


def test_a_season_tells_of_its_rounds_its_disputes_and_its_end(post):
    club = Club(post.api, teams=4)
    hook = post.hook(club, events=["round.drawn", "result.disputed", "season.finished"])
    season = club.one_stage("single_elimination")
    table = season.table("T1 T4")
    ok(table.won_by("T1"))
    ok(table.post("/dispute", {"reason": "No."}))
    ok(table.admin.post("/settle"))
    season.play()
    club.season({"name": "Weeks", "format": "round_robin"}, name="Summer")
    post.send()
    drawn, dispute, final, end, weeks = (each.json["data"] for each in hook.receiver.received)
    assert drawn["text"] == "Round 1 of Main is ready to play.\nTable 1: T1 v T4\nTable 2: T2 v T3"
    assert dispute["fixture_id"] == drawn["fixtures"][0]["id"] == table.id
    assert [side["name"] for side in final["fixtures"][0]["sides"]] == ["T1", "T2"]
    assert (end["text"], end["season_id"]) == ("Spring is over, and T1 won it.", season.id)
    assert (weeks["rounds"], len(weeks["fixtures"])) == ([1, 2, 3], 2)


def test_a_correction_that_changes_the_final_tells_its_new_pairing(post):
    club = Club(post.api, teams=4)
    season = club.one_stage("single_elimination")
    season.play("round=1")
    hook, table = post.hook(club), season.table("T1 T4")
    ok(season.patch("", {"name": "Renamed"}))
    ok(table.correct(table.win("T4")))
    post.send()
    corrected, drawn = hook.receiver.texts()
    assert corrected.startswith("Corrected: T4 beat T1 500 to 300.")
    assert drawn == "Round 2 of Main has new pairings.\nTable 1: T4 v T2"


def test_each_game_of_a_match_is_told_and_then_its_winner(post):
    club = Club(post.api, teams=2)
    table = club.one_stage("single_elimination", best_of=3).table("T1 T2")
    hook = post.hook(club)
    for number, winner in enumerate((0, 1, 1), 1):
        ok(table.put(f"/games/{number}/result", {"winner": winner}))
    post.send()
    assert hook.receiver.texts() == [
        "T1 beat T2 (Main). The match is 1-0 to T1.",
        "T2 beat T1 (Main). The match is 1-1.",
        "T2 beat T1 (Main). T2 won the match 2-1.",
        "Spring is over, and T2 won it.",
    ]
    match = {"best_of": 3, "games_won": [1, 2], "winner": 1}
    assert hook.receiver.received[2].json["data"]["match"] == match
    assert [e["match"] for e in ok(club.get("/events"))["items"] if "match" in e][-1] == match
    ok(
        table.admin.put(
            "/games/2/result?correct=true", {"winner": 0}, version=table.read()["version"]
        )
    )
    post.send()
    assert hook.receiver.texts()[4:] == [
        "Corrected: T1 beat T2. Before that, T2 beat T1. T1 won the match 2-0.",
        "This no longer stands, as the game was set aside: T2 beat T1. T1 won the match 2-0.",
        "Spring is over, and T1 won it.",
    ]
    ok(table.admin.put("/games/2/result?correct=true", {"winner": 1}, version=table.admin.version))
    post.send()
    assert hook.receiver.texts()[8:] == [
        "T2 beat T1 (Main). T2 won the match 2-1.",
        "Spring is over, and T2 won it.",
    ]


def test_a_channel_hears_whether_a_result_still_stands(post):
    club = Club(post.api, teams=4)
    season = club.one_stage("round_robin")
    hook, (table, other) = post.hook(club), season.tables("round=1")
    result = "{} beat {} 500 to 300".format(*table.names)
    ok(table.won_by(table.names[0]))
    ok(table.post("/dispute", {"reason": "No."}))
    ok(table.admin.post("/settle"))
    on_the_pad = other.start()
    for each in (table, other):
        ok(each.admin.delete("/result", version=each.read()["version"]))
    # Neither counts now, so nothing that becomes of them is news.
    for number in range(1, 6):
        on_the_pad.play(number, *FIRST_SIDE_WINS)
    assert [(g["status"], g["set_aside"]) for g in club.games()] == [("finished", True)] * 2
    for game in club.games():
        club.delete(f"/games/{game['id']}")
    post.send()
    told = [(each.json["type"], each.json["data"]["text"]) for each in hook.receiver.received]
    assert told[2:] == [
        ("result.upheld", f"Round 1, table 1 of Main: it stands that {result}."),
        ("game.corrected", f"This no longer stands, as the game was set aside: {result}."),
    ]


def test_a_webhook_goes_on_from_a_backup(post, make_api, new_database, tmp_path):
    league = LeagueApi(post.api)
    hook = post.hook(league, 204, 500)
    for score in ("A 1, B 0", "C 1, D 0", "E 1, F 0"):
        league.report(score)
    post.send()
    file, url = tmp_path / "backup.db", new_database()
    backups.back_up(make_url(post.url), file, lambda *_: None)
    backups.restore(file, make_url(url), lambda *_: None)
    post.backend = make_api(url, webhook_hosts=("127.0.0.1",)).app.extensions["scorekeeper"]
    post.send(after=1)
    received = hook.receiver.received
    assert [each.verified(hook.secret)["data"]["text"][0] for each in received] == [*"ACCE"]
    assert (received[1].id, SECRET_PATH.encode() in file.read_bytes()) == (received[2].id, False)


def test_a_failing_address_is_tried_ever_more_slowly_then_given_up_and_can_start_again(post):
    league = LeagueApi(post.api)
    with Receiver() as elsewhere:
        replies = [(307, {"Location": elsewhere.url}), lambda out: out.write(b"not HTTP\r\n")]
        hook = post.hook(league, *replies, *[500] * (len(RETRY_SECONDS) - 1))
        league.report("A 1, B 0")
        league.report("C 1, D 0")
        post.send()
        assert "redirects are not followed" in hook.read()["problem"]
        assert (hook.read()["status"], elsewhere.received) == ("failing", [])
    received = hook.receiver.received
    for tried, wait in enumerate(RETRY_SECONDS, 1):
        post.send(after=wait - 0.5)
        assert len(received) == tried
        post.send(after=0.5)
    league.report("E 1, F 0")
    post.send(after=10**6)
    (failed,) = hook.deliveries()
    assert (hook.read()["status"], failed["status"]) == ("stopped", "failed")
    assert (failed["reply_status"], failed["attempts"]) == (500, 11)
    assert {(each.id, each.body) for each in received} == {(failed["id"], received[0].body)}
    assert "own words" not in json.dumps([failed, hook.read()])
    for _ in range(2):
        ok(hook.post(f"/deliveries/{failed['id']}/resend"))
        post.send()
    assert [text[0] for text in hook.receiver.texts()[11:]] == ["A", "C", "E", "A"]
    assert (hook.read()["status"], received[-1].id) == ("active", failed["id"])


def test_a_chat_is_paced_and_gets_the_wait_that_it_asks_for(post):
    league = LeagueApi(post.api)
    hook = post.hook(league, (429, {"Retry-After": "90"}), 200, 400, 404, format="discord")
    slack, received = post.hook(league, format="slack"), hook.receiver.received
    league.report("@everyone 1, *B* 0")
    post.send()
    assert received[0].json["content"] == "Fridays · @\u200beveryone beat \\*B\\* 1 to 0."
    assert slack.receiver.received[0].json["text"] == "Fridays · @\u200beveryone beat *B* 1 to 0."
    tests = [ok(hook.post("/test", key=key))["id"] for key in "aab"]
    assert tests[0] == tests[1] != tests[2]
    counts = []
    for seconds in (89, 1, 1, 1, 2):
        post.send(after=seconds)
        counts.append(len(received))
    assert counts == [1, 2, 2, 3, 4]
    assert [each["reply_status"] for each in hook.deliveries()] == [404, 400, 200]
    assert (hook.read()["status"], hook.read()["problem"]) == (
        "stopped",
        "It answered 404 (Not Found).",
    )


def test_addresses_and_secrets_are_the_admins_alone(post, make_api, caplog):
    caplog.set_level(logging.DEBUG, "urllib3")
    league, other = LeagueApi(post.api), LeagueApi(post.api)
    hook = post.hook(league, lambda out: out.write(b"HTTP/1.1 200 OK\r\nno header\r\n\r\n"))
    sent = ok(hook.post("/test"))
    post.send()
    asks = [("GET", ""), ("DELETE", ""), ("POST", "/test"), ("GET", "/deliveries")]
    for method, path in [*asks, ("POST", f"/deliveries/{sent['id']}/resend")]:
        refused(
            post.api.send(method, hook.path + path, token=league.tokens["score"]), 403, "forbidden"
        )
        theirs = hook.path.replace(league.id, other.id) + path
        refused(post.api.send(method, theirs, token=other.token), 404, "not_found")
    refused(league.get("/webhooks", token=league.tokens["watch"]), 403, "forbidden")
    listed, export = league.get("/webhooks"), league.get("/export").text
    assert (ok(listed)["items"], listed.headers["Cache-Control"]) == ([hook.read()], "no-store")
    with post.backend.database.reading() as connection:
        stored = str([connection.execute(select(table)).all() for table in tables.TABLES])
    seen = export + league.get("/events").text + caplog.text + stored
    assert [
        each for each in (SECRET_PATH, hook.secret[6:], hook.receiver.host) if each in seen
    ] == []
    assert ok(restored(post.api, export).get("/webhooks"))["items"] == []

    for settings, problem in (({}, "may not call"), ({"secret": "x" * 16}, "secret has changed")):
        ok(hook.post("/test"))
        post.send(backend=make_api(post.url, **settings).app.extensions["scorekeeper"])
        assert (problem in hook.read()["problem"], len(hook.receiver.received)) == (True, 1)
    league.delete("")
    with post.backend.database.reading() as connection:
        assert connection.scalar(select(func.count()).select_from(tables.webhook_deliveries)) == 0


@pytest.mark.slow
def test_mistakes_and_limits(post):
    league = LeagueApi(post.api)
    hook = post.hook(league)
    url = hook.receiver.url
    refused(
        league.post("/webhooks", {"url": f"http://me@{hook.receiver.host}"}),
        422,
        "address_not_allowed",
    )
    for fields in ({"format": "teams"}, {"events": []}, {"events": ["game.finish"]}):
        refused(league.post("/webhooks", {"url": url, **fields}), 422, "out_of_range")
    made = ok(league.post("/webhooks", {"url": f" {url}\n"}, key="k"), 201)
    assert ok(league.post("/webhooks", {"url": f" {url}\n"}, key="k")) == made
    assert league.delete(f"/webhooks/{made['id']}").status_code == 204
    for _ in range(10):
        ok(hook.post("/test"))
    refused(hook.post("/test"), 422, "limit_reached")
    for _ in range(45):
        league.report("A 1, B 0")
    post.send()
    assert (len(hook.receiver.received), len(hook.deliveries())) == (55, 50)
    refused(hook.post(f"/deliveries/{hook.receiver.received[0].id}/resend"), 404, "not_found")
    for _ in range(4):
        ok(league.post("/webhooks", {"url": url}), 201)
    refused(league.post("/webhooks", {"url": url}), 422, "limit_reached")
