"""A game, as people send it and as answers show it."""

from typing import Any

from marshmallow import ValidationError, pre_load

from scorekeeper.api.fields import Answer, Body, flag, integer, many, moment, one, text, word
from scorekeeper.api.schemas.cards import Trick
from scorekeeper.api.schemas.hand import Hand, PlayedHandInput
from scorekeeper.api.schemas.house_rules import Rules, RulesInput
from scorekeeper.game import requests
from scorekeeper.game.game import ABANDONED, GAME_STATUSES, IN_PROGRESS
from scorekeeper.game.views import ACTIONS
from scorekeeper.rules.endings import ENDINGS
from scorekeeper.rules.hand import KINDS
from scorekeeper.rules.house_rules import MAX_HANDS
from scorekeeper.rules.presets import PRESETS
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
    sets = integer("Contracts missed and, under `failed_nil_is_set`, failed nils.", required=True)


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
    allowed_bids = many(BidRange, "Every bid that the seat may make. A kind can have two ranges.")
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
    best_of = integer("The length of the series that it belongs to, if one was set.")
    rematch_id = text("The next game, once this game's links have been carried to it.")
    variant = word("", VARIANTS, required=True)
    first_dealer = integer(required=True)
    tricks_per_hand = integer(required=True, example=13)
    preset = text("The preset that the rules began from.", required=True)
    rules_summary = text(required=True, example="Partners: game to 500; standard rules.")
    rules = one(Rules, required=True)


class GameChanges(Answer):
    """What has changed in a game. The members of the game that are not named here have not."""

    since = integer("The version that these changes apply to.", required=True)
    version = integer("The version that they give.", required=True)
    status = word("", GAME_STATUSES, required=True)
    outcome = one(Outcome, "If it is absent, the game now has none.")
    next = one(Next, "If it is absent, the game now has none.")
    players = many(Player, required=True)
    sides = many(Side, required=True)
    hands = many(Hand, "Every hand that is new or may have changed, whole.", required=True)
    hand_order = many(integer(), "The numbers of all the hands, in order of play.", required=True)
    checksum = integer(
        "The CRC-32 of the whole game at `version`, as UTF-8 JSON without spacing. If the game "
        "that you put together has another, read it whole.",
        required=True,
        format="int64",
    )


class GameTokens(Answer):
    score = text("Writes anything.", required=True)
    watch = text("Reads.", required=True)
    seats = many(text(), "Each reads, and acts for its own seat.", required=True)


class CreatedGame(Game):
    tokens = one(GameTokens, "Left out of a retry's answer if any has been rotated since.")


class PlayerChange(Body):
    makes = requests.PlayerDetails
    ignored = tuple(Player().fields)

    position = integer("Left out, the entry's position in the list says.", data_key="seat")
    name = text()


class PlayerInput(PlayerChange):
    name = text(required=True, example="Ada")


class SideDetailsInput(Body):
    makes = requests.SideDetails
    ignored = tuple(Side().fields)

    position = integer("Left out, the entry's position in the list says.", data_key="side")
    name = text("Empty, the side is named after its players.")
    starting_total = integer("To carry on a game that was begun on paper.")
    starting_bags = integer()

    @pre_load
    def _refuse_what_would_be_lost(self, data: dict[str, Any], **_: Any) -> dict[str, Any]:
        """Refuse a total that someone means to start from, unless this is a copied answer."""
        for name in ("total", "bags"):
            if data.get(name) and not {"seats", f"starting_{name}"} & {*data}:
                raise ValidationError(f'is read-only. Did you mean "starting_{name}"?', name)
        return data


class _Details(Body):
    ignored = tuple(CreatedGame().fields)

    sides = many(SideDetailsInput)
    rules = one(RulesInput)
    played_at = moment("Now, by default. Without an offset it is UTC.")


class GameInput(_Details):
    makes = requests.NewGame

    players = many(PlayerInput, "Two to six, clockwise.", required=True)
    variant = word("By default, the usual one for that many players.", VARIANTS)
    preset = word("", PRESETS)
    first_dealer = integer("By default the last player, so that seat 0 bids first.")
    best_of = integer("1, 3, 5 or 7: this game and its rematches are a series of that many.")
    hands = many(PlayedHandInput, "Hands already played.", MAX_HANDS)


class GameChange(_Details):
    """Only what is given changes."""

    makes = requests.Amendment

    players = many(PlayerChange)
    status = word("", (ABANDONED, IN_PROGRESS))
    variant = text("Read-only. Another value is refused.")
    preset = text("Read-only. Another value is refused: correct `rules` instead.")
    first_dealer = integer("Read-only. Another value is refused: give a hand its `dealer` instead.")
    best_of = integer("Read-only. Another value is refused.")

    @pre_load
    def _refuse_what_would_be_lost(self, data: dict[str, Any], **_: Any) -> dict[str, Any]:
        """Refuse hands that someone means to record, unless this is a copied answer."""
        if data.get("hands") and not {"id", "version"} & {*data}:
            raise ValidationError("are recorded by their own route, .../hands/{n}.", "hands")
        return data


class RotationInput(Body):
    roles = many(
        text(),
        "The tokens to replace, by their names in the answer, such as `watch`; "
        "`seats[2]` is one seat's.",
        required=True,
    )
    games = flag("For a league: also replace the tokens of its games that those roles could fetch.")
