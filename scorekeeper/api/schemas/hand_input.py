"""What people send about a hand."""

from collections.abc import Iterable
from typing import Any, ClassVar

from marshmallow import ValidationError, pre_load

from scorekeeper.api.fields import Body, flag, integer, many, text, word
from scorekeeper.api.schemas import hand as shown
from scorekeeper.game import requests
from scorekeeper.rules import hand
from scorekeeper.rules.rulings import RULING_KINDS


class BidInput(Body):
    makes = requests.Entry
    ignored: ClassVar[Iterable[str]] = ("seat",)

    kind = word("Left out, it is `plain`, or `nil` where `bid` is 0.", hand.KINDS)
    bid = integer("Not needed for a nil.", example=3)


class SeatInput(BidInput):
    ignored = tuple(shown.HandSeat().fields)

    place = integer("Left out, the entry's position in the list says.", data_key="seat")
    tricks = integer(example=4)


class SideInput(BidInput):
    ignored = tuple(shown.HandSide().fields)

    place = integer("Left out, the entry's position in the list says.", data_key="side")
    tricks = integer("With any nil bidder's, whose own count is needed too.", example=8)


class RulingInput(Body):
    makes = hand.Ruling
    ignored = tuple(shown.Ruling().fields)

    kind = word("", RULING_KINDS, required=True)
    side = integer("Needed by every kind but `redeal` and `last_hand`. A `seat` implies it.")
    seat = integer("Who was at fault. A nil bidder who reneged fails.")
    tricks = integer("For `tricks`: how many more the side needs.")
    points = integer("For `points`: the adjustment, plus or minus.")
    ends_hand = flag("For a set: play stops, and every other side makes its bids exactly.")
    note = text()


class SubstituteInput(Body):
    ignored: ClassVar[Iterable[str]] = ("seat",)

    name = text(required=True)


class HandInput(Body):
    """Bids, tricks or both; by seat, by side or both."""

    makes = requests.Report
    ignored = tuple(shown.HandWithTricks().fields)

    seats = many(SeatInput)
    sides = many(SideInput)
    dealer = integer("Overrides the rotation.")
    played_after = integer("Places a forgotten hand after the hand of this number; 0 is first.")
    stands = flag("It was really played: take it past the end, or with an ineligible blind bid.")
    status = text("Read-only. It marks a hand that was copied from an answer.")

    @pre_load
    def _refuse_what_would_be_lost(self, data: dict[str, Any], **_: Any) -> dict[str, Any]:
        """Outside a copy, rulings are not an echo to ignore: someone means to make them."""
        for name in ("rulings", "substitutions"):
            if data.get(name) and name not in self.fields and not {"number", "status"} & {*data}:
                raise ValidationError(f"are made by their own route, .../{name}/{{n}}.", name)
        return data


class PlayedRulingInput(RulingInput):
    withdrawn = flag()


class SubstitutionInput(SubstituteInput):
    makes = hand.Substitution
    ignored = ()

    seat = integer(required=True)


class PlayedHandInput(HandInput):
    """A hand of a game that was played offline."""

    makes = requests.PlayedHand

    rulings = many(PlayedRulingInput)
    substitutions = many(SubstitutionInput)
