"""Properties of seeded random games under corrections, undo, and writes that make no sense."""

from collections import Counter
from random import Random

import msgspec
import pytest

from scorekeeper.common.refusal import Refusal
from scorekeeper.game.event_view import CARD_EVENT_TEXTS, EVENT_TEXTS, event_view
from scorekeeper.game.events import LINKS_CARRIED, Change, replay
from scorekeeper.game.game import Game, score_remaining_hands
from scorekeeper.game.rulings import correct_substitution, substitute, withdraw_substitution
from scorekeeper.game.views import render
from tests.support import notation
from tests.support.sheet import NOW, Sheet
from tests.support.tables import VALUES, random_bid, random_game, random_ruling, random_tricks

BIDS = ["-", "-", "0", "1", "3", "3", "4", "6", "13", "nil", "blind_nil", "blind6"]


def unversioned(sheet):
    return {**sheet.document, "version": None}


def mistyped(rng, hand, tricks_per_hand):
    tricks = random_tricks(rng, [{}] * len(hand["seats"]), tricks_per_hand)
    seats = [{**seat, "tricks": n} for seat, n in zip(hand["seats"], tricks, strict=True)]
    return {**hand, "seats": seats}


@pytest.mark.slow
def test_a_corrected_game_equals_one_entered_right():
    reopened = 0
    for seed in range(120):
        rng = Random(seed)
        right, body = random_game(rng)
        played = [n for n, hand in enumerate(body["hands"], 1) if "tricks" in hand["seats"][0]]
        typos = rng.sample(played, min(2, len(played)))
        tricks = right.document["tricks_per_hand"]
        hands = [
            {**(mistyped(rng, hand, tricks) if number in typos else hand), "stands": True}
            for number, hand in enumerate(body["hands"], 1)
        ]
        sheet = Sheet(body={**body, "hands": hands})
        reopened += "void" in sheet.statuses
        for number in typos:
            sheet.correct(number, body["hands"][number - 1])
        assert unversioned(sheet) == unversioned(right), seed
    assert reopened


def any_write(rng, sheet):
    game = sheet.document
    number = rng.choice([rng.randint(1, len(game["hands"]) + 1), max(1, len(game["hands"]))])
    seat, k, bid = rng.randrange(4), rng.randint(1, 2), rng.choice(BIDS)
    seats = [notation.entry(rng.choice(BIDS)) for _ in game["players"]]
    sides = [notation.entry(rng.choice(BIDS)) for _ in game["sides"][: rng.choice([0, 0, 4])]]
    hand = {"seats": seats, "sides": sides, "stands": rng.random() < 0.3}
    if rng.random() < 0.5:
        hand = mistyped(rng, hand, game["tricks_per_hand"])
    if game["hands"] and rng.random() < 0.4:
        hand = rng.choice(game["hands"])
    if rng.random() < 0.2:
        hand = {**hand, "played_after": rng.randint(0, len(game["hands"]))}
    rule = rng.choice(list(VALUES))
    writes = [
        *[lambda: sheet.enter(number, hand), lambda: sheet.correct(number, hand)] * 3,
        *[lambda: sheet.bid(number, seat, bid), lambda: sheet.correct_bid(number, seat, bid)] * 2,
        lambda: sheet.strike_out(number),
        lambda: sheet.rule(number, k, random_ruling(rng, game)),
        lambda: sheet.correct_ruling(number, k, random_ruling(rng, game)),
        lambda: sheet.withdraw(number, k),
        lambda: sheet.write(substitute, number, seat, "Eve"),
        lambda: sheet.write(correct_substitution, number, seat, "Flo"),
        lambda: sheet.write(withdraw_substitution, number, seat),
        lambda: sheet.amend(rules={rule: rng.choice(VALUES[rule])}),
        lambda: sheet.amend(players=[{"name": rng.choice(["Al", "Ada"])}]),
        lambda: sheet.amend(status=rng.choice(["abandoned", "in_progress", "in_progress"])),
    ]
    try:
        return rng.choice(writes)()
    except Refusal:
        return False


def from_the_log(sheet):
    stored = msgspec.json.encode(sheet.log)
    record, version, undoable = replay(msgspec.json.decode(stored, type=list[Change]))
    return score_remaining_hands(Game("g", version, undoable, record))


def check_the_prompt(rng, sheet):
    step = sheet.next
    if step and step["action"] == "bid":
        assert step["allowed_bids"], sheet.document
        assert sheet.bid(step["hand"], step["seat"], random_bid(rng, step["allowed_bids"]))
        sheet.undo()


@pytest.mark.slow
def test_any_writes_leave_a_game_that_replays_prompts_and_undoes():
    kinds = Counter()
    for seed in range(60):
        rng = Random(seed)
        sheet, _ = random_game(rng, most_hands=rng.randint(0, 3))
        earlier = []
        for _ in range(60):
            was = unversioned(sheet)
            if any_write(rng, sheet):
                earlier.append(was)
                assert sheet.game == from_the_log(sheet), seed
                check_the_prompt(rng, sheet)
        for was in reversed(earlier):
            sheet.undo()
            assert unversioned(sheet) == was, seed
        assert render(sheet.game) == render(from_the_log(sheet)), seed
        for version, change in enumerate(sheet.log, 1):
            kinds[event_view(sheet.game.record, version, NOW, "score", change)["kind"]] += 1
    assert set(kinds) >= set(EVENT_TEXTS) - {*CARD_EVENT_TEXTS, LINKS_CARRIED}
