"""Short codes, and what one is traded for."""

from scorekeeper.api.fields import Answer, Body, integer, moment, text, word
from scorekeeper.service.access import SCORE, SEAT, WATCH
from scorekeeper.service.short_codes import CodeRequest

GAME_ROLES = (WATCH, SCORE, SEAT)


class CodeInput(Body):
    makes = CodeRequest

    role = word("", GAME_ROLES, required=True)
    seat = integer("With the role `seat`.")


class LeagueCodeInput(Body):
    makes = CodeRequest

    role = word("", (WATCH, SCORE), required=True)


class ShortCode(Answer):
    code = text(required=True, example="K7QM3X")
    expires_at = moment(required=True)


class JoinInput(Body):
    code = text("Case, spaces and hyphens are ignored.", required=True)


class Joined(Answer):
    game_id = text("For a game's code.")
    league_id = text("For a league's code.")
    role = word("", GAME_ROLES, required=True)
    seat = integer("With the role `seat`.")
    token = text(required=True)
