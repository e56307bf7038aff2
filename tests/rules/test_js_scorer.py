"""The JavaScript scorer gives the answers that the Python gives, refusals and their words too."""

import json
import re
import shutil
import subprocess
from collections import Counter
from pathlib import Path
from random import Random
from types import SimpleNamespace

import msgspec
import pytest

import scorekeeper.api.routes  # noqa: F401 (declares the writes)
from scorekeeper.api.codes import CODES
from scorekeeper.api.game_writes import GAME_WRITES
from scorekeeper.api.request import typed
from scorekeeper.api.schemas.game import GameInput
from scorekeeper.common.refusal import Refusal
from scorekeeper.game.game import apply_change
from scorekeeper.game.hand_target import target_for
from scorekeeper.game.rematch import new_rematch
from scorekeeper.game.setup import new_game
from scorekeeper.game.views import render
from scorekeeper.rules.bidding import allowed_bids
from scorekeeper.rules.presets import PRESETS, inherited_rules
from scorekeeper.rules.variants import VARIANTS
from tests.support.sheet import NOW, Sheet
from tests.support.slips import random_write, with_slips
from tests.support.tables import random_bid, random_games, random_table
from tests.support.vectors import VECTORS, trimmed

pytestmark = [
    pytest.mark.skipif(not shutil.which("node"), reason="the JavaScript scorer needs node"),
    pytest.mark.slow,
]
RUNNER = Path(__file__).parents[1] / "js" / "scorer-cases.mjs"
GAMES = 400
WHEN = {"played_at": NOW.isoformat()}


def javascript(calls):
    """The answers to a list of calls, each the name of an export and its arguments."""
    done = subprocess.run(["node", RUNNER], input=json.dumps(calls).encode(), capture_output=True)
    assert not done.returncode, done.stderr.decode()
    return json.loads(done.stdout)


def check_agrees(cases):
    """Each case is a call and the Python's answer. Returns how often each refusal came up."""
    for (call, expected), answer in zip(cases, javascript([c for c, _ in cases]), strict=True):
        assert comparable(answer) == comparable(expected), json.dumps(call)
    return Counter(e.get("code") if isinstance(e, dict) else str(e) for _, e in cases)


def comparable(answer):
    """The JavaScript guesses at no spelling, and may name another fault of shape first."""
    if not isinstance(answer, dict) or "code" not in answer:
        return answer
    is_shape = answer["code"] == "invalid_request" or "entries" in answer["detail"]
    return answer | {"detail": "" if is_shape else re.sub(" Did you mean .*", "", answer["detail"])}


def problem(refusal):
    members = json.loads(msgspec.json.encode(refusal.members))
    status = CODES[refusal.code].status
    return {"code": refusal.code, "status": status, "detail": refusal.detail, **members}


def document(game):
    return json.loads(render(game)) | {"id": "unsaved", "version": 1}


def score_case(body):
    body = WHEN | body
    try:
        return ["score", body], document(new_game("unsaved", typed(GameInput, body), NOW))
    except Refusal as refusal:
        return ["score", body], problem(refusal)


def test_the_published_vectors_hold():
    vectors = VECTORS["games"] + VECTORS["refusals"]
    answers = javascript([["score", vector["request"]] for vector in vectors])
    for vector, answer in zip(vectors, answers, strict=True):
        assert trimmed(answer, vector["expected"]) == vector["expected"], vector["name"]


def test_random_games_score_alike_when_sent_copied_or_scored_again():
    cases = []
    for seed, (sheet, body) in enumerate(random_games(GAMES)):
        game = document(sheet.game)
        cases.append((["score", WHEN | body], game))
        later = {"played_at": "2026-03-02T19:30:00Z"}
        redated = ["applyWrite", game, {"method": "PATCH", "path": "", "body": later}]
        cases.append((["score", game], game) if seed % 2 else (redated, game | later))
    check_agrees(cases)


def test_games_with_slips_are_scored_or_refused_alike():
    rng, cases = Random(1), []
    for _, body in random_games(GAMES):
        short = body | {"hands": body["hands"][:3]}
        cases += [score_case(with_slips(rng, short)) for _ in range(4)]
    seen = check_agrees(cases)
    assert seen[None] > 200
    assert set(seen) >= {
        *("invalid_request", "limit_reached", "out_of_range", "listed_twice", "invalid_text"),
        *("wrong_player_count", "unplayable_rules", "unknown_card", "illegal_bid", "missing_bid"),
        *("missing_tricks", "wrong_trick_total", "seats_and_sides_disagree", "invalid_ruling"),
        *("game_over", "out_of_sequence", "hand_bids_itself"),
    }


def test_random_writes_change_a_game_alike():
    cases = []
    for seed in range(100):
        rng = Random(seed)
        game = Sheet(body=random_table(rng)).game
        before = document(game)
        for _ in range(30):
            name, numbers, body = random_write(rng, before)
            route = GAME_WRITES[name]
            correct, stands = route.correctable and rng.random() < 0.25, rng.random() < 0.3
            write = {"method": route.method, "path": _path(name, numbers, correct), "body": body}
            call = ["applyWrite", before, write, {"stands": stands}]
            sent = SimpleNamespace(game=game, correct=correct, stands=stands)
            sent.grant = SimpleNamespace(seat=None)
            try:
                sent.body = typed(route.body, body)
                change = route.decide(sent, **numbers)
            except Refusal as refusal:
                cases.append((call, problem(refusal)))
                continue
            if change:
                game = apply_change(game, change)
                before = document(game)
            cases.append((call, before if change else "unchanged"))
            if before["status"] == "finished" and game.record.setup.abandoned:
                break  # the document does not show that it would reopen as abandoned
    seen = check_agrees(cases)
    assert seen[None] > 600
    assert {"unchanged", "hand_conflict", "not_found", "game_over", "out_of_sequence"} <= set(seen)


def _path(name, numbers, correct):
    parts = {"hand": "hands", "ruling": "rulings", "seat": name.rpartition("_")[2] + "s"}
    return "".join(f"/{parts[key]}/{n}" for key, n in numbers.items()) + "?correct=true" * correct


def test_every_seat_is_offered_the_same_bids_in_any_order_of_bidding():
    cases = []
    for seed in range(250):
        rng = Random(seed)
        sheet = Sheet(body=random_table(rng))
        people = len(sheet.game.record.setup.players)
        for bidder in rng.sample(range(people), people):
            if (sheet.next["hand"], sheet.next["action"]) != (1, "bid"):
                break
            target, game = target_for(sheet.game, 1), document(sheet.game)
            offers = {}
            for seat in range(people):
                if not target.hand.seat_bids[seat]:
                    ranges = allowed_bids(target.table, target.hand, seat, target.before.totals)
                    offers[seat] = [
                        dict(zip(("kind", "min", "max"), r, strict=True)) for r in ranges
                    ]
                    cases.append((["allowedBids", game, 1, seat], offers[seat]))
            if offers[bidder]:
                assert sheet.bid(1, bidder, random_bid(rng, offers[bidder]))
    assert len(cases) > 1500
    check_agrees(cases)


def test_a_seat_that_corrects_its_bid_is_offered_what_the_rest_of_the_hand_allows():
    each = Sheet("3 4 5 1", min_side_bid=4, blind_nil_points=0).document
    side = Sheet("sides 6 5", preset="tournament").document
    draft = {
        **each["hands"][0],
        "seats": [{}, {}, {"kind": "plain", "bid": 2}, {}],
        "sides": [{}] * 2,
    }
    replacing = {"replacing": True}
    assert javascript(
        [
            ["allowedBids", each, 1, 0, replacing],
            ["allowedBids", each, 1, 1, replacing],
            ["allowedBids", side, 1, 2, replacing],
            ["allowedBids", each, draft, 0],
        ]
    ) == [
        [{"kind": "plain", "min": 1, "max": 8}, {"kind": "nil", "min": 0, "max": 0}],
        [{"kind": "plain", "min": 3, "max": 12}],
        [{"kind": "plain", "min": 4, "max": 13}],
        [{"kind": "plain", "min": 2, "max": 11}],
    ]


def test_a_rematch_is_the_servers():
    played = [sheet.game for sheet, _ in random_games(50)]
    requests = javascript([["rematchRequest", document(game)] for game in played])
    for game, request in zip(played, requests, strict=True):
        assert score_case(request)[1] == document(new_rematch("unsaved", game, NOW))


def test_every_preset_gives_the_same_rules_in_every_variant():
    check_agrees(
        [
            (["defaultRules", name, preset], json.loads(msgspec.json.encode(rules)))
            for name, variant in VARIANTS.items()
            for preset in PRESETS
            for rules in [inherited_rules(variant, preset)]
        ]
    )
