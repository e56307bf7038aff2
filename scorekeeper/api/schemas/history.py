"""A game's history."""

from scorekeeper.api.fields import Answer, integer, many, moment, one, query_integer, text, word
from scorekeeper.api.responses import PageQuery
from scorekeeper.api.schemas.game import Player, SideSetup
from scorekeeper.api.schemas.hand import ReportedHand
from scorekeeper.api.schemas.house_rules import Rules
from scorekeeper.game.event_view import EVENT_TEXTS


class Excerpt(Answer):
    """The parts of a game that a change touched."""

    players = many(Player)
    sides = many(SideSetup)
    played_at = moment()
    rules = one(Rules)
    hands = many(ReportedHand)


class Event(Answer):
    version = integer("The version that it made.", required=True)
    at = moment(required=True)
    role = text("Whose token made it: `creator`, `score`, `seat0` and so on.", required=True)
    kind = word("", EVENT_TEXTS, required=True)
    hand = integer()
    seat = integer()
    ruling = integer()
    play = integer()
    trick = integer()
    draw = integer()
    undoes = integer("The version that an undo took back.")
    before = one(Excerpt)
    after = one(Excerpt)
    text = text(
        "What changed, from what to what. It names no card.",
        required=True,
        example="Hand 3 was corrected: Ben's bid went from 4 to 5.",
    )


class EventList(Answer):
    items = many(Event, "Oldest first.", required=True)
    next = text("The cursor of the next page, if there is one.")


class EventsQuery(PageQuery):
    after = query_integer("Only the changes after this version.", load_default=0)
