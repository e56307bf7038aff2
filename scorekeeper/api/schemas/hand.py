"""A hand, as people send it and as answers show it."""

from collections.abc import Iterable
from typing import Any, ClassVar

from marshmallow import ValidationError, pre_load

from scorekeeper.api.fields import Answer, Body, flag, integer, many, text, word
from scorekeeper.api.schemas.cards import Draw, Irregularity, Pass, Trick
from scorekeeper.game import requests
from scorekeeper.game.hand_view import WARNINGS
from scorekeeper.rules import hand
from scorekeeper.rules.hand import KINDS
from scorekeeper.rules.lines import REASONS
from scorekeeper.rules.rulings import OFFENCE_NAMES, RULING_KINDS
from scorekeeper.rules.settlement import STATUSES


class Line(Answer):
    """One item of a side's score."""

    reason = word("", REASONS, required=True)
    points = integer(required=True, example=60)
    seat = integer("The seat that it concerns, if one.")
    ruling = integer("The number of the ruling that it shows.")
    text = text("The explanation, to be shown as it is.", required=True, example="Bid 6, took 8")


class HandSeat(Answer):
    seat = integer(required=True)
    kind = word("", KINDS)
    bid = integer("0 for a nil.", example=3)
    tricks = integer(example=4)
    won = integer("In a refereed hand: the tricks that its cards have won so far.")
    nil_failed_in_trick = integer("The first trick that a nil bidder won.")
    cards_known = flag("In a refereed hand: all of its cards are entered.")


class HandSide(Answer):
    """The scoring fields appear once the hand has a score or a ruling."""

    side = integer(required=True)
    kind = word("", KINDS)
    bid = integer("The contract.", example=6)
    tricks = integer("With any nil bidder's.", example=8)
    points = integer("The sum of `lines`.", example=62)
    bags_taken = integer(example=2)
    total_after = integer(example=62)
    bags_after = integer(example=2)
    lines = many(Line)
    won = integer("In a refereed hand: the tricks that its cards have won so far.")
    needs = integer("How many more would make the contract.")


class Ruling(Answer):
    number = integer(required=True)
    kind = word("", RULING_KINDS, required=True)
    side = integer()
    seat = integer()
    tricks = integer()
    points = integer()
    ends_hand = flag(required=True)
    note = text()
    offence = word("Of a `renege` ruling: the kind of irregularity that it answers.", OFFENCE_NAMES)
    play = integer("The play at which that offence happened.")
    name = text("Of a `bonus` ruling: which of the table's bonuses.")
    made = flag("Of a `bonus` ruling: whether it was made or missed.")
    withdrawn = flag("A withdrawn ruling keeps its number, and has no effect.", required=True)
    text = text(required=True, example="Renege: 3 more tricks needed")


class Substitution(Answer):
    seat = integer(required=True)
    name = text(required=True)


class HandWarning(Answer):
    code = word("", WARNINGS, required=True)
    ruling = integer("For `offence_not_shown`: the ruling that the cards no longer bear out.")
    text = text(required=True)


class ReportedHand(Answer):
    """What was reported of a hand, without its score."""

    number = integer("Never changes.", required=True)
    dealer = integer(required=True)
    declarer = integer("In the dummy game, once everyone has bid.")
    played_after = integer("For a forgotten hand: the hand that it was placed after.")
    seats = many(HandSeat, required=True)
    sides = many(HandSide, required=True)
    rulings = many(Ruling)
    substitutions = many(Substitution, "Who took a seat from this hand on.")


class Hand(ReportedHand):
    """In a game, a refereed hand shows the state of play only until it is finished."""

    status = word("", STATUSES, required=True)
    warnings = many(HandWarning)
    refereed = flag("Cards have been entered. Absent otherwise.")
    irregularities = many(Irregularity, "Of a refereed hand, in the order of their proofs.")
    spades_broken = flag()
    spades_broken_in_trick = integer()
    order = many(integer(), "The seats, clockwise. The dummy sits between the defenders.")
    passes = many(Pass)
    draws = many(Draw)
    dummy_cards = many(text(), "What the dummy still holds, from the opening lead on.")


class HandWithTricks(Hand):
    tricks = many(Trick, "The cards played; the last trick may be unfinished.", required=True)


class BidInput(Body):
    makes = requests.SeatReport
    ignored: ClassVar[Iterable[str]] = ("seat",)

    kind = word("Left out, it is `plain`, or `nil` where `bid` is 0.", hand.KINDS)
    bid = integer("Not needed for a nil.", example=3)


class SeatInput(BidInput):
    ignored = tuple(HandSeat().fields)

    position = integer("Left out, the entry's position in the list says.", data_key="seat")
    tricks = integer(example=4)


class SideInput(BidInput):
    ignored = tuple(HandSide().fields)

    position = integer("Left out, the entry's position in the list says.", data_key="side")
    tricks = integer("With any nil bidder's, whose own count is needed too.", example=8)


class RulingInput(Body):
    makes = hand.Ruling
    ignored = tuple(Ruling().fields)

    kind = word("", RULING_KINDS, required=True)
    side = integer("Needed by every kind but `redeal` and `last_hand`. A `seat` implies it.")
    seat = integer("Who was at fault. A nil bidder who reneged fails.")
    tricks = integer("For `tricks`: how many more the side needs.")
    points = integer("For `points`: the adjustment, plus or minus.")
    ends_hand = flag("For a set: play stops, and every other side makes its bids exactly.")
    note = text()
    offence = word(
        "For `renege`: the kind of irregularity that it answers. By default, the seat's earliest "
        "that no ruling answers.",
        OFFENCE_NAMES,
    )
    play = integer("With `offence`: the play at which it happened.")
    name = text("For `bonus`: one of the rule `bonuses`, by name.")
    made = flag("For `bonus`: false if it was missed. True by default.")


class SubstituteInput(Body):
    ignored: ClassVar[Iterable[str]] = ("seat",)

    name = text(required=True)


class HandInput(Body):
    """Bids, tricks or both; by seat, by side or both."""

    makes = requests.Report
    ignored = tuple(HandWithTricks().fields)

    seats = many(SeatInput)
    sides = many(SideInput)
    dealer = integer("Overrides the rotation.")
    played_after = integer("Places a forgotten hand after the hand of this number; 0 is first.")
    stands = flag("It was really played: take it past the end, or with an ineligible blind bid.")
    status = text("Read-only. It marks a hand that was copied from an answer.")

    @pre_load
    def _refuse_what_would_be_lost(self, data: dict[str, Any], **_: Any) -> dict[str, Any]:
        """Refuse rulings that someone means to make, unless this is a copied answer."""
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
