"""A game, as answers show it. `scorekeeper.game` renders it; the tests hold the two together."""

from scorekeeper.api.fields import Answer, flag, integer, many, moment, one, text, word
from scorekeeper.api.schemas.cards import Trick
from scorekeeper.api.schemas.hand import Hand
from scorekeeper.api.schemas.house_rules import Rules
from scorekeeper.game.ledger import GAME_STATUSES
from scorekeeper.game.prompts import ACTIONS
from scorekeeper.rules.endings import ENDINGS
from scorekeeper.rules.hand import KINDS
from scorekeeper.rules.variants import VARIANTS


class Player(Answer):
    seat = integer(required=True)
    name = text(required=True, example="Ada")
    substitute = text("Who sits there now, if someone else does.")


class SideSetup(Answer):
    side = integer(required=True)
    name = text("Its players' names, unless it was given one.", required=True, example="Ada & Cy")
    starting_total = integer(required=True)
    starting_bags = integer(required=True)


class Side(SideSetup):
    seats = many(integer(), required=True)
    total = integer(required=True, example=62)
    bags = integer(required=True, example=2)
    bags_until_penalty = integer("This many more bring a penalty. Absent if there is no limit.")
    sets = integer("Contracts missed.", required=True)


class Outcome(Answer):
    winner = integer("A side.", required=True)
    reason = word("", ENDINGS, required=True)


class BidRange(Answer):
    kind = word("", KINDS, required=True)
    min = integer(required=True)
    max = integer(required=True)


class Next(Answer):
    """What the game waits for."""

    hand = integer(required=True)
    dealer = integer(required=True)
    action = word("`tricks` takes counts or a first card.", ACTIONS, required=True)
    seat = integer("Whose turn it is.")
    side = integer("That seat's side.")
    allowed_bids = many(BidRange, "Every bid that the seat may make.")
    may_go_blind = many(integer(), "The seats that may still bid blind in this hand.")
    bids_itself = flag("This hand has no bids.")
    tie_break = flag("The game would be over but for a tie.")
    leader = integer("With `tricks` and `pass`: who leads first, unless the lowest club does.")
    play = integer("With `play`: the number of the card to come.", example=7)
    played_by = integer("The declarer, when it is the dummy's turn.")
    must_lead = text("The lowest club, where it opens the hand. `seat` is then absent.")
    spades_broken = flag()
    trick = one(Trick, "The trick on the table.")
    last_trick = one(Trick, "The one before it.")
    cards_to_pass = integer("With `pass`.")
    draw = integer("With `draw`: the number of the draft's turn to come.")


class Game(Answer):
    """The same for every token."""

    id = text(required=True)
    version = integer("Raised by one at each change. In quotes, it is the ETag.", required=True)
    status = word("", GAME_STATUSES, required=True)
    outcome = one(Outcome, "Once the game is finished.")
    next = one(Next, "While the game is in progress.")
    players = many(Player, required=True)
    sides = many(Side, required=True)
    hands = many(Hand, "In the order of play.", required=True)
    played_at = moment(required=True)
    variant = word("", VARIANTS, required=True)
    first_dealer = integer(required=True)
    tricks_per_hand = integer(required=True, example=13)
    preset = text("The preset that the rules began from.", required=True)
    rules_summary = text(required=True, example="Partners: game to 500; standard rules.")
    rules = one(Rules, required=True)


class GameTokens(Answer):
    score = text("Writes anything.", required=True)
    watch = text("Reads.", required=True)
    seats = many(text(), "Each reads, and acts for its own seat.", required=True)


class CreatedGame(Game):
    tokens = one(GameTokens, "Left out of a retry's answer if any has been rotated since.")
