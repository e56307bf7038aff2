"""What people send about cards."""

from scorekeeper.api.fields import Body, flag, integer, many, text
from scorekeeper.api.schemas.cards import SeatCards
from scorekeeper.game.refereeing import requests

_CARD = "Rank then suit, as in `AS`, `TH` or `2C`, or `BJ` or `LJ`. `10h` and `A♠` do too."
_STANDS = "Score token only: it is against the rules, but it really happened."
_BID_STANDS = "Score token only: take the cards even if they belie a whiz or mirror bid."


class PlayInput(Body):
    makes = requests.PlayReport
    ignored = ("play", "trick")

    seat = integer("3 for the dummy.", required=True)
    card = text(_CARD, required=True, example="AD")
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
