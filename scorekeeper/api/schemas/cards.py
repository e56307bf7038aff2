"""Refereed cards, as answers show them."""

from scorekeeper.api.fields import Answer, flag, integer, many, one, text, word
from scorekeeper.referee.deck import SUIT_NAMES
from scorekeeper.referee.irregularities import IRREGULARITY_KINDS


class Play(Answer):
    play = integer("Its number in the hand.", required=True, example=7)
    seat = integer(required=True)
    card = text(required=True, example="AD")


class Trick(Answer):
    number = integer(required=True)
    leader = integer("Absent until the lowest club is led, where that opens the hand.")
    suit = word("The suit led. Jokers and promoted cards are spades.", SUIT_NAMES)
    plays = many(Play, "From the leader on.", required=True)
    winner = integer("Once every seat has played.")
    winning = integer("Until then, the seat with the best card so far.")


class Suspect(Play):
    trick = integer(required=True)


class SuggestedRuling(Answer):
    """The body of a ruling, ready to send."""

    kind = text(required=True, example="renege")
    side = integer(required=True)
    seat = integer("The declarer, for the dummy's offence.", required=True)


class Irregularity(Answer):
    """A fault that the cards prove. It changes no score: correct the entry, or make a ruling."""

    kind = word("", IRREGULARITY_KINDS, required=True)
    seat = integer("Who was at fault. Absent for `no_deal_fits`.")
    trick = integer("Where it happened.", example=3)
    play = integer(example=10)
    proved_by_trick = integer("The same as `trick`, if the seat's cards are known.", example=9)
    proved_by_play = integer(example=34)
    text = text(
        required=True,
        example="In trick 3 Ben did not follow a heart, but played the 4H in trick 9.",
    )
    suspects = many(Suspect, "For `no_deal_fits`: the plays that may be at fault.")
    suggested_ruling = one(SuggestedRuling, "For an offence that no ruling answers yet.")
    ruling = integer("The number of the renege ruling that answers it.")


class Pass(Answer):
    """A pass that the bids call for. Its cards are private."""

    seat = integer(required=True)
    to = integer("The partner.", required=True)
    count = integer(required=True, example=2)
    recorded = flag(required=True)


class Draw(Answer):
    """A turn of the draft that has been entered. Its cards are private."""

    number = integer(required=True)
    seat = integer(required=True)


class SeatCards(Answer):
    """Each list has spades first, and high cards before low."""

    seat = integer(required=True)
    cards = many(text(), "Still held.", required=True, example=["AS", "KH", "4H"])
    legal = many(
        text(), "Those playable now; none out of turn.", required=True, example=["KH", "4H"]
    )
    complete = flag(
        "False if the seat may hold other cards: part of a draft, or a pass not entered.",
        required=True,
    )
    dealt = many(text(), "As dealt or drawn, once all are entered.")
    passed = many(text(), "Passed to the partner.")
    received = many(text(), "Passed by the partner.")
    discarded = many(text(), "In the draft.")
    may_claim_misdeal = flag(required=True)
