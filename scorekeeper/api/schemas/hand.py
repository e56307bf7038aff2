"""A hand, as answers show it."""

from scorekeeper.api.fields import Answer, flag, integer, many, text, word
from scorekeeper.api.schemas.cards import Draw, Irregularity, Pass, Trick
from scorekeeper.game.pages import WARNINGS
from scorekeeper.rules.hand import KINDS
from scorekeeper.rules.lines import REASONS
from scorekeeper.rules.rulings import RULING_KINDS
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
    withdrawn = flag("A withdrawn ruling keeps its number, and has no effect.", required=True)
    text = text(required=True, example="Renege: 3 more tricks needed")


class Substitution(Answer):
    seat = integer(required=True)
    name = text(required=True)


class HandWarning(Answer):
    code = word("", WARNINGS, required=True)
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
