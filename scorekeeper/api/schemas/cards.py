"""Refereed cards, as people send them and as answers show them."""

from scorekeeper.api.fields import Answer, Body, flag, integer, many, one, text, word
from scorekeeper.game import requests
from scorekeeper.referee.irregularities import IRREGULARITY_KINDS
from scorekeeper.rules.cards import SUIT_NAMES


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
    offence = text("The irregularity's `kind`.", required=True, example="renege")
    play = integer("The irregularity's `play`.")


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
        example="In trick 3 Ben did not follow a heart, but played the 4 of hearts in trick 9.",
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


class OwnDraw(Answer):
    """A turn of the draft, as its own seat sees it."""

    number = integer(required=True)
    kept = text(required=True, example="AS")
    discarded = text("If the seat saw it.", example="2C")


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
    draws = many(OwnDraw, "The seat's turns of the draft, in order.")
    may_claim_misdeal = flag(required=True)


_CARD = "Rank then suit, as in `AS`, `TH` or `2C`, or `BJ` or `LJ`. `10h` and `A♠` do too."
_STANDS = "Score token only: it is against the rules, but it really happened."
_BID_STANDS = "Score token only: take the cards even if they belie a whiz or mirror bid."


class PlayInput(Body):
    makes = requests.PlayReport
    ignored = ("play", "trick")

    seat = integer("3 for the dummy.", required=True)
    card = text(_CARD, required=True, example="AD")
    swap_with = integer(
        "In a correction: the play that `card` was entered for. It gets this play's card in turn."
    )
    stands = flag(_STANDS)


class TrickInput(Body):
    makes = requests.TrickReport

    cards = many(text(_CARD), "One for each seat, from the leader on.", required=True)
    leader = integer("Needed only where the lowest club leads and its holder is not known.")
    stands = flag(_STANDS)


class CardsInput(Body):
    makes = requests.CardsReport
    ignored = tuple(SeatCards().fields)

    cards = many(text(_CARD), "All of the seat's cards as dealt, in any order.", required=True)
    stands = flag(_BID_STANDS)


class PassInput(Body):
    makes = requests.CardsReport

    cards = many(text(_CARD), "The cards passed to the partner.", required=True)


class DrawInput(Body):
    makes = requests.DrawReport
    ignored = ("number",)

    seat = integer("The non-dealer on odd draws, the dealer on even ones.", required=True)
    kept = text(_CARD, required=True, example="AS")
    discarded = text("If the seat saw it.", example="2C")
    stands = flag(_BID_STANDS)
