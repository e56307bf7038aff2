"""Phones on a network that loses, repeats and reorders, checked step by step against a model."""

import random
from collections import Counter
from typing import NamedTuple

from scorekeeper.service.verify import verify
from tests.promises.naive_server import APPLIED, NO_BIDS, UNCHANGED, Hand, NaiveServer, Write
from tests.support.client import ok

SEEDS, STEPS, PHONES = 8, 260, 4
RULES = {"target": 200, "bag_limit": 5}
LOST, REPEATED, MISTYPED = 0.15, 0.15, 0.15
KINDS = {"bid": 4, "hand": 5, "correct": 2, "strike": 1, "undo": 2}


class Message(NamedTuple):
    phone: int
    seen: int  # the version that the phone had when it wrote this
    writes: list  # more than one go as a batch


def dealt(chance):
    bids = (chance.randint(0, 4), chance.randint(0, 4), chance.randint(1, 4), chance.randint(1, 4))
    winners = chance.choices(range(4), [bid + 0.2 for bid in bids], k=13)
    return Hand(bids, tuple(map(winners.count, range(4))))


def request_of(write):
    """Its method, its path inside the game, and its body."""
    path = f"/hands/{write.number}"
    if write.kind == "bid":
        ((seat, bid),) = [pair for pair in enumerate(write.hand.bids) if pair[1] is not None]
        return "PUT", f"{path}/bids/{seat}", {"bid": bid}
    if write.kind in ("hand", "correct"):
        return "PUT", path + "?correct=true" * write.overwrites, write.hand.body()
    return ("DELETE", path, None) if write.kind == "strike" else ("POST", "/undo", None)


def hand_of(page):
    seats = {seat["seat"]: seat for seat in page["seats"]}
    bids, tricks = (
        tuple(seats.get(seat, {}).get(name) for seat in range(4)) for name in ("bid", "tricks")
    )
    return Hand(bids, None if None in tricks else tricks, page["status"] == "deleted")


class Simulation:
    def __init__(self, api, seed):
        self.seed, self.chance = seed, random.Random(seed)
        self.game, self.model = api.game(rules=RULES), NaiveServer(RULES)
        self.views = [self.game.created] * PHONES
        self.network, self.written, self.fates = [], 0, Counter()

    def run(self):
        for _ in range(STEPS):
            if self.chance.random() < 1 / (1 + len(self.network)):
                self.network.append(self.compose(self.chance.randrange(PHONES)))
            else:
                self.deliver()
        while self.network:
            self.deliver()
        self.check(self.game.read())
        return self.fates

    def compose(self, phone):
        view, writes = self.views[phone], []
        number = view.get("next", {}).get("hand", len(view["hands"]) + 1)
        for kind in self.chance.choices([*KINDS], KINDS.values(), k=self.chance.choice((1, 1, 3))):
            writes.append(self.entry(kind, number))
            number += kind == "hand"
        return Message(phone, view["version"], writes)

    def entry(self, kind, number):
        self.written += 1
        key = f"write-{self.written}"
        if kind == "undo":
            return Write(kind, key)
        if kind in ("correct", "strike"):
            number = self.chance.randint(1, number)
        # Every phone saw the same cards, but not every phone types what it saw.
        mistyped = kind == "correct" or self.chance.random() < MISTYPED
        hand = dealt(self.chance if mistyped else random.Random(f"{self.seed}:{number}"))
        if kind == "bid":
            seat = self.chance.randrange(4)
            hand = Hand((*NO_BIDS[:seat], hand.bids[seat], *NO_BIDS[seat + 1 :]))
        return Write(kind, key, number, hand)

    def deliver(self):
        message = self.network.pop(self.chance.randrange(len(self.network)))
        if self.chance.random() < REPEATED:
            self.network.append(message)
        send = self.send_batch if len(message.writes) > 1 else self.send_one
        fates, shown = send(message)
        self.check(shown)
        self.fates.update(fates)
        self.fates.update(
            write.kind for write, fate in zip(message.writes, fates, strict=True) if fate == APPLIED
        )
        if self.chance.random() < LOST:
            self.network.append(message)  # the phone hears nothing, and sends it again
        else:
            self.views[message.phone] = shown

    def send_one(self, message):
        (write,) = message.writes
        version = message.seen if write.overwrites else None
        answer = self.game.send(*request_of(write), key=write.key, version=version)
        fate = self.model.write(write, message.seen)
        if fate in (APPLIED, UNCHANGED):
            return [fate], ok(answer)
        assert answer.json.get("code") == fate, (self.seed, message)
        return [fate], self.game.read()

    def send_batch(self, message):
        queue = []
        for write in message.writes:
            method, path, body = request_of(write)
            queued = {"method": method, "path": self.game.path + path, "idempotency_key": write.key}
            queue.append({**queued, "body": body} if body else queued)
        answer = ok(self.game.post("/batch", {"base_version": message.seen, "writes": queue}))
        fates = [r["problem"]["code"] if "problem" in r else r["status"] for r in answer["results"]]
        assert fates == self.model.batch(message.writes, message.seen), (self.seed, message)
        return fates, answer["game"]

    def check(self, shown):
        naive = self.model.scored()
        assert shown["version"] == self.model.version, self.seed
        assert {page["number"]: hand_of(page) for page in shown["hands"]} == self.model.hands
        scores = [(side["total"], side["bags"]) for side in shown["sides"]]
        assert scores == [(side.total, side.bags) for side in naive.sides], self.seed
        assert shown.get("outcome", {}).get("winner") == naive.winner, self.seed


def test_phones_on_a_bad_network_end_where_a_naive_model_does(make_api, new_database):
    api = make_api(new_database())
    api.checked = False
    fates = sum((Simulation(api, seed).run() for seed in range(SEEDS)), Counter())
    refusals = {"hand_conflict", "out_of_sequence", "game_over", "precondition_failed", "not_found"}
    assert set(fates) >= {*KINDS, *refusals, UNCHANGED, "skipped"}
    assert [finding.fault for finding in verify(api.app.extensions["scorekeeper"])] == [""] * SEEDS
