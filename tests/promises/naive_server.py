"""What the API promises of one partners game, in a few lists. It shares no code with the server."""

from typing import NamedTuple

from tests.support.client import players
from tests.support.naive import NaiveGame

APPLIED, UNCHANGED, STALE = "applied", "unchanged", "precondition_failed"
NO_BIDS = (None,) * 4


class Hand(NamedTuple):
    bids: tuple = NO_BIDS
    tricks: tuple | None = None
    struck_out: bool = False

    def body(self):
        bids = [{"kind": "plain" if bid else "nil", "bid": bid} for bid in self.bids]
        return {"seats": [{**bid, "tricks": n} for bid, n in zip(bids, self.tricks, strict=True)]}


class Write(NamedTuple):
    kind: str  # bid, hand, correct, strike or undo
    key: str
    number: int | None = None
    hand: Hand = Hand()

    @property
    def overwrites(self):
        return self.kind not in ("bid", "hand")


class Refused(Exception):
    pass


class NaiveServer:
    def __init__(self, rules):
        self.rules = rules
        self.hands = {}
        self.earlier = []  # the hands as they were before each change that is still in force
        self.changed = [None]  # for each version, the number of the hand that it changed
        self.keys = {}  # the version that each made, if any

    @property
    def version(self):
        return len(self.changed)

    def scored(self):
        played = [
            hand.body() for hand in self.hands.values() if hand.tricks and not hand.struck_out
        ]
        table = {"variant": "partners", "preset": "", "players": players(), "sides": None}
        return NaiveGame({**table, "rules": self.rules, "hands": played})

    def write(self, write, seen):
        """`applied`, `unchanged`, or the code of the refusal."""
        return self._apply(write, stale=seen != self.version, queued=False)

    def batch(self, writes, seen):
        fates, own = [], set()
        for write in writes:
            if fates and fates[-1] not in (APPLIED, UNCHANGED):
                fates.append("skipped")
                continue
            others = [
                self.changed[v - 1] for v in range(seen + 1, self.version + 1) if v not in own
            ]
            stale = bool(others) if write.kind == "undo" else write.number in others
            fates.append(self._apply(write, stale, queued=True))
            own.add(self.keys.get(write.key))
        return fates

    def _apply(self, write, stale, queued):
        if write.key in self.keys:
            return UNCHANGED
        stale = stale and write.overwrites
        try:
            hands = self._after(write, queued)
        except Refused as refusal:
            return STALE if stale else str(refusal)
        if hands == self.hands:
            self.keys[write.key] = None
            return UNCHANGED
        if stale:
            return STALE
        if write.kind == "undo":
            self.earlier.pop()
        else:
            self.earlier.append(self.hands)
        (number,) = {number for number, _ in hands.items() ^ self.hands.items()}
        self.hands = hands
        self.changed.append(number)
        self.keys[write.key] = self.version
        return APPLIED

    def _after(self, write, queued):
        stored = self.hands.get(write.number)
        if write.kind == "undo":
            if not self.earlier:
                raise Refused("nothing_to_undo")
            return self.earlier[-1]
        if write.overwrites:
            if stored is None:
                raise Refused("not_found")
            hand = write.hand if write.kind == "correct" else stored._replace(struck_out=True)
        elif stored is None:
            self._check_may_open(write.number, stands=queued)
            hand = write.hand
        else:
            hand = _filled_in(stored, write.hand)
        return {**self.hands, write.number: hand}

    def _check_may_open(self, number, stands):
        if not stands and self.scored().winner is not None:
            raise Refused("game_over")
        unfinished = any(not (hand.tricks or hand.struck_out) for hand in self.hands.values())
        if (unfinished and not stands) or number != len(self.hands) + 1:
            raise Refused("out_of_sequence")


def _filled_in(stored, said):
    def either(old, new):
        if None not in (old, new) and old != new:
            raise Refused("hand_conflict")
        return new if old is None else old

    bids = tuple(map(either, stored.bids, said.bids))
    hand = Hand(bids, either(stored.tricks, said.tricks), stored.struck_out)
    if hand.struck_out and hand != stored:
        raise Refused("hand_conflict")
    return hand
