"""Partial answers: applied to the version that they name, they give the whole game."""

import json
import zlib
from collections import Counter
from random import Random

import pytest

from scorekeeper.api.responses import CHANGES, JSON
from scorekeeper.service.games import partial_answers
from tests.support.client import GameApi, ok, seats
from tests.support.phones import ENDLESS, EVEN_HAND

CHANGING = ("version", "status", "outcome", "next", "players", "sides", "hands")


def applied(held, changes):
    """Put a game together as docs/api.md says."""
    assert changes["since"] == held["version"]
    known = {hand["number"]: hand for hand in held["hands"] + changes["hands"]}
    new = changes | {"hands": [known[number] for number in changes["hand_order"]]}
    rest = {name: value for name, value in held.items() if name not in CHANGING}
    return {"id": held["id"]} | {name: new[name] for name in CHANGING if name in new} | rest


def checksum(game):
    return zlib.crc32(json.dumps(game, separators=(",", ":"), ensure_ascii=False).encode())


def whole(held, answer):
    if answer.mimetype == JSON:
        return ok(answer)
    game = applied(held, ok(answer))
    assert checksum(game) == answer.json["checksum"]
    return game


def random_write(rng, game):
    """A method, a path and a body. Many are refused, which does no harm."""
    step, last = game.get("next", {}), len(game["hands"])
    now, any_hand, seat = step.get("hand", last), rng.randint(1, max(1, last)), rng.randrange(4)
    tricks = rng.choice(["4 3 3 3", "1 6 2 4", "7 0 6 0"])
    hand = seats(rng.choice(["3 3 3 3", "2 nil 4 5", "7 1 3 1"]), tricks)
    play = step.get("play", 1)
    card = {
        "seat": step.get("seat", step.get("leader", 0)),
        "card": "23456789TJQKA"[play % 13] + "C",
    }
    writes = [
        *[("PUT", f"/hands/{now}/bids/{step.get('seat', 0)}", {"bid": 3})] * 4,
        *[("PUT", f"/hands/{now}/plays/{play}", card)] * 4,
        *[("POST", "/undo", None)] * 2,
        ("PUT", f"/hands/{now}", seats("3 3 3 3")),
        ("PUT", f"/hands/{now}", hand),
        ("PUT", f"/hands/{now}", seats("- - - -", tricks)),
        ("PUT", f"/hands/{any_hand}?correct=true", hand),
        ("PUT", f"/hands/{last + 1}", hand | {"played_after": any_hand - 1, "stands": True}),
        ("DELETE", f"/hands/{any_hand}", None),
        ("PUT", f"/hands/{any_hand}/rulings/1", {"kind": "points", "side": 0, "points": 200}),
        ("PUT", f"/hands/{any_hand}/substitutions/{seat}", {"name": 'Zoë "🂡"'}),
        ("DELETE", f"/hands/{any_hand}/substitutions/{seat}", None),
        rng.choice([
            ("PATCH", "", {"rules": {"target": rng.choice([150, 500]), "bag_limit": 3}}),
            ("PATCH", "", {"sides": [{"name": rng.choice(["Us", "We"])}]}),
            ("PATCH", "", {"status": rng.choice(["abandoned", "in_progress", "in_progress"])}),
        ]),
    ]  # fmt: skip
    return rng.choice(writes)


@pytest.mark.slow
@pytest.mark.above_store
def test_applying_partial_answers_always_gives_the_whole_game(api):
    partial, kinds = Counter(), set()
    for seed in range(8):
        rng, game = Random(seed), api.game(rules={"target": 300})
        seen = [game.read()]
        for turn in range(70):
            held, (method, path, body) = rng.choice(seen[-3:]), random_write(rng, seen[-1])
            asked = f"{path}{'&' if '?' in path else '?'}since={held['version']}"
            answer = game.send(method, asked, body, version=seen[-1]["version"])
            if answer.status_code != 200:
                continue
            seen.append(game.read())
            assert whole(held, answer) == seen[-1], seed
            if turn > 50 and "rematch_id" not in seen[-1]:
                ok(game.post("/rematch", {"carry_links": True}), 201)
                seen.append(game.read())
            for old in (rng.choice(seen), rng.choice(seen[-6:])):
                read = game.get(f"?since={old['version']}")
                assert whole(old, read) == seen[-1], seed
                partial[read.mimetype] += 1
        kinds |= {event["kind"] for event in ok(game.get("/events"))["items"]}
    assert partial[CHANGES] > partial[JSON] > 20
    assert kinds >= {"undone", "rematch_started", "card_played"}
    assert len(kinds) >= 12, kinds


def test_a_bid_is_answered_with_its_hand_alone(api):
    game = api.game(rules=ENDLESS, hands=[EVEN_HAND] * 39)
    answer = game.put("/hands/40/bids/3?since=1", {"bid": 3})
    assert (answer.mimetype, answer.headers["ETag"]) == (CHANGES, '"2"')
    assert [hand["number"] for hand in answer.json["hands"]] == [40]
    assert answer.json["hand_order"] == list(range(1, 41))
    assert ok(game.get("?since=2"))["hands"] == []
    assert game.get("?since=2", headers={"If-None-Match": '"2"'}).status_code == 304


@pytest.mark.parametrize("version", ["0", "1", "9", "-1", "", "soon", "1" * 30])
def test_a_version_that_is_unknown_or_far_behind_gets_the_whole_game(game, version, monkeypatch):
    monkeypatch.setattr(partial_answers, "MAX_VERSIONS_BEHIND", 1)
    game.play(1, "3 3 3 3")
    assert ok(game.put(f"/hands/1?since={version}", seats("- - - -", "4 3 3 3"))) == game.read()


def test_a_stream_sends_changes_relative_to_the_event_before(server, game):
    held, address = game.read(), f"{game.path}/stream?token={game.tokens['watch']}"
    game.play(1, "3 3 3 3", "4 3 3 3")
    with (
        server.stream(f"{address}&since=1") as behind,
        server.stream(f"{address}&since=0") as new,
        server.stream(f"{address}&since=2") as current,
        server.stream(f"{address}&since=1", {"Last-Event-ID": "2"}) as resumed,
    ):
        held = applied(held, behind.next_event()["data"])
        assert new.next_event() == {"event": "game", "id": "2", "data": held}
        assert current.next_event()["data"]["hands"] == []
        for write, name in (
            (lambda: game.play(2, "3 3 3 3"), "changes"),
            (lambda: ok(game.patch("", {"rules": {"target": 400}}, version=3)), "game"),
            (lambda: ok(game.correct("/hands/1", seats("4 3 3 3", "4 3 3 3"))), "changes"),
        ):
            after = write()
            for event in (stream.next_event() for stream in (behind, new, current, resumed)):
                assert (event["event"], event["id"]) == (name, str(after["version"]))
                assert (event["data"] if name == "game" else applied(held, event["data"])) == after
            held = after


def test_after_a_restore_the_checksum_shows_whose_game_is_from_the_lost_versions(
    make_api, new_database, command, tmp_path
):
    old, new = new_database(), new_database()
    game = make_api(old).game()
    kept = game.play(1, "3 3 3 3", "4 3 3 3")
    command(old, "backup", tmp_path / "saved.db")
    lost = game.play(2, "3 3 3 3", "4 3 3 3")
    command(new, "restore", tmp_path / "saved.db")
    game = GameApi(make_api(new), game.created)
    assert ok(game.get("?since=3")) == kept

    game.play(2, "3 3 3 3", "3 4 3 3")
    now = game.play(3, "3 3 3 3")
    assert whole(kept, game.get("?since=2")) == now
    changes = ok(game.get("?since=3"))
    assert checksum(applied(lost, changes)) != changes["checksum"] == checksum(now)
