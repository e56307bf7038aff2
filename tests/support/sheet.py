"""A game kept by the pure packages alone, with its log, driven by the API's request bodies."""

from contextlib import contextmanager
from datetime import UTC, datetime

import msgspec
import pytest

from scorekeeper.common.refusal import Refusal
from scorekeeper.game import hands, rulings
from scorekeeper.game.events import new_creation, new_undo
from scorekeeper.game.game import apply_change
from scorekeeper.game.requests import Amendment, NewGame, Report, SeatReport
from scorekeeper.game.setup import amend, new_game
from scorekeeper.game.views import render
from scorekeeper.rules.hand import Ruling
from tests.support import notation

NOW = datetime(2026, 3, 1, 19, 30, tzinfo=UTC)
_PLACES = {"players": "seat", "seats": "seat", "sides": "side"}


def request(kind, body):
    return msgspec.convert(_with_places(body), kind)


def _with_places(body):
    body = dict(body)
    for field, noun in _PLACES.items():
        body[field] = [{**entry, "position": entry.get(noun)} for entry in body.get(field, ())]
    body["hands"] = [_with_places(hand) for hand in body.get("hands", ())]
    return body


def _report(hand, fields):
    return request(Report, (notation.hand(hand) if isinstance(hand, str) else hand) | fields)


def _ruling(ruling):
    return msgspec.convert(notation.ruling(ruling) if isinstance(ruling, str) else ruling, Ruling)


def _bid(bid):
    return SeatReport(**(notation.entry(bid) if isinstance(bid, str) else bid))


class Sheet:
    """Each write answers whether it changed anything."""

    def __init__(self, *played, body=None, **setup):
        self.game = new_game("g", request(NewGame, body or notation.game(*played, **setup)), NOW)
        self.log = [new_creation(self.game.record)]

    def write(self, command, *arguments):
        change = command(self.game, *arguments)
        if change:
            self.game = apply_change(self.game, change)
            self.log.append(change)
        return change is not None

    def enter(self, number, hand, **fields):
        return self.write(hands.record_hand, number, _report(hand, fields))

    def correct(self, number, hand, **fields):
        return self.write(hands.correct_hand, number, _report(hand, fields))

    def bid(self, number, seat, bid):
        return self.write(hands.record_bid, number, seat, _bid(bid))

    def correct_bid(self, number, seat, bid):
        return self.write(hands.correct_bid, number, seat, _bid(bid))

    def strike_out(self, number):
        return self.write(hands.strike_out, number)

    def rule(self, number, k, ruling):
        return self.write(rulings.make_ruling, number, k, _ruling(ruling))

    def correct_ruling(self, number, k, ruling):
        return self.write(rulings.correct_ruling, number, k, _ruling(ruling))

    def withdraw(self, number, k):
        return self.write(rulings.withdraw_ruling, number, k)

    def amend(self, **body):
        return self.write(amend, request(Amendment, body))

    def undo(self):
        return self.write(lambda game: new_undo(game.undoable, self.log[game.undoable - 1]))

    @property
    def document(self):
        return msgspec.json.decode(render(self.game))

    @property
    def next(self):
        return self.document.get("next")

    @property
    def outcome(self):
        """The winner and the reason, once there are any."""
        outcome = self.document.get("outcome")
        return outcome and (outcome["winner"], outcome["reason"])

    @property
    def totals(self):
        return [side["total"] for side in self.document["sides"]]

    @property
    def bags(self):
        return [side["bags"] for side in self.document["sides"]]

    @property
    def statuses(self):
        return [hand["status"] for hand in self.document["hands"]]

    def hand(self, number):
        return next(hand for hand in self.document["hands"] if hand["number"] == number)

    def texts(self, number, side):
        return [line["text"] for line in self.hand(number)["sides"][side]["lines"]]

    def warnings(self, number):
        return [warning["code"] for warning in self.hand(number).get("warnings", ())]


@contextmanager
def refused(code, saying="", at=None):
    """Expects a refusal whose detail contains `saying` and whose first fault is at `at`."""
    with pytest.raises(Refusal) as caught:
        yield caught
    refusal = caught.value
    assert refusal.code == code, f"{refusal.code}: {refusal.detail}"
    assert saying in refusal.detail, refusal.detail
    if at is not None:
        assert "/".join(map(str, refusal.faults[0].path)) == at, refusal.faults
