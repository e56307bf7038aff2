"""Rematches, and the series that they make."""

from scorekeeper.api.fields import Answer, Body, flag, integer, many, moment, one, text, word
from scorekeeper.api.schemas.game import Game, Outcome, Player, PlayerInput
from scorekeeper.api.schemas.house_rules import RulesInput
from scorekeeper.api.schemas.short_code import GAME_ROLES
from scorekeeper.game import requests
from scorekeeper.game.game import GAME_STATUSES
from scorekeeper.rules.variants import VARIANTS


class RematchPlayerInput(PlayerInput):
    makes = requests.RematchPlayer

    from_seat = integer("The seat of the last game whose token leads to this one.")


class RematchInput(Body):
    """What is left out stays as it was. Unknown fields are ignored."""

    makes = requests.RematchRequest
    ignored = tuple(Game().fields)

    carry_links = flag("Lets every token of this game fetch its like for the rematch.")
    players = many(RematchPlayerInput, "Everyone who plays, clockwise.")
    variant = word("By default the same, or the usual one for that many players.", VARIANTS)
    rules = one(RulesInput)
    played_at = moment("Now, by default. Without an offset it is UTC.")


class FollowedGame(Game):
    role = word("", GAME_ROLES, required=True)
    seat = integer("With the role `seat`.")
    token = text("For this game.", required=True)


class SeriesSide(Answer):
    side = integer(required=True)
    name = text(required=True, example="Ada & Cy")
    seats = many(integer(), required=True)
    total = integer(required=True, example=512)


class SeriesGame(Answer):
    id = text(required=True)
    status = word("", GAME_STATUSES, required=True)
    outcome = one(Outcome, "Once the game is finished.")
    played_at = moment(required=True)
    players = many(Player, "Those who sat last.", required=True)
    sides = many(SeriesSide, required=True)
    in_league = flag(required=True)


class PlayerWins(Answer):
    name = text(required=True, example="Ada")
    wins = integer(required=True)
    games = integer("Finished games that they played.", required=True)


class Series(Answer):
    games = many(SeriesGame, "Oldest first, ending with this one.", required=True)
    best_of = integer("As the first game was created.")
    wins = many(
        integer(), "By this game's sides, since the last `winner` or other sides.", required=True
    )
    winner = integer("With `best_of`: the side, if this game decided it.")
    player_wins = many(PlayerWins, "Over all the games, most wins first.", required=True)
    in_fixture = flag("True if this game is a fixture's. Its rematch would count in no season.")
