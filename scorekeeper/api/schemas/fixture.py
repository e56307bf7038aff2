"""A fixture: one meeting at one table."""

from scorekeeper.api.fields import Answer, flag, integer, many, moment, one, text, word
from scorekeeper.api.schemas.league import NEXT
from scorekeeper.api.schemas.league_game import LEAGUE_ENDINGS
from scorekeeper.game.game import GAME_STATUSES
from scorekeeper.league.league_game import BY_HAND, FINAL_SCORE
from scorekeeper.season.fixtures import CLASHES, STATUSES, WALKOVER
from scorekeeper.season.formats.brackets import FINAL, LOSERS, THIRD_PLACE, WINNERS
from scorekeeper.season.notices import TABLE_TAKEN
from scorekeeper.season.views import CREDITS


class FixturePlayer(Answer):
    player_id = text(required=True)
    name = text(required=True, example="Ada")


class Feeder(Answer):
    fixture_id = text(required=True)
    takes = word("", ("winner", "loser"), required=True)


class FixtureSide(Answer):
    side = integer(required=True)
    name = text("Until it is known, such as `Seed 3`.", required=True, example="Aces")
    team_id = text()
    player_ids = many(text(), "Who was drawn, where that is no team.")
    players = many(FixturePlayer, "Who sits down, as far as is known.", required=True)
    lineup = many(text(), "The ids of `players`, where they were chosen for this fixture.")
    entrant_ids = many(text(), "Who was drawn, as the season names them.")
    credit = word("Whose result it is, unless it is for whoever was drawn.", CREDITS)
    seed = integer("In a knockout.")
    feeder = one(Feeder, "In a knockout: where it comes from.", data_key="from")
    withdrawn = flag(required=True)
    total = integer("Once the game, or a match's latest, is finished, and if it is known.")
    wins = integer("In a match: the games that it has won.")
    forfeit = flag(required=True)


class FixtureOutcome(Answer):
    winner = integer("A side. Absent if neither came.")
    reason = word("Its game's, if it has one.", (*LEAGUE_ENDINGS, WALKOVER), required=True)


class Dispute(Answer):
    reason = text(required=True)
    side = integer("Who disputes it.")


class Clash(Answer):
    """It has started, but after a correction it would not be drawn so."""

    reason = word("", CLASHES, required=True)
    text = text(required=True)


class UsualTotals(Answer):
    """A score is noted for the admin if its largest total, without any minus, is outside these."""

    least = integer(required=True)
    most = integer(required=True)


class MatchGame(Answer):
    number = integer("From 1.", required=True)
    game_id = text("Among the league's games.", required=True)
    status = word("", GAME_STATUSES, required=True)
    source = word("", (BY_HAND, FINAL_SCORE), required=True)
    totals = many(integer(), "By side, once it is finished, and if they are known.")
    winner = integer("A side.")
    reason = word("", LEAGUE_ENDINGS)


class FixtureWarning(Answer):
    kind = word("", (TABLE_TAKEN,), required=True)
    fixture_id = text("The other fixture.", required=True)
    text = text(required=True)


class Fixture(Answer):
    id = text(required=True)
    version = integer("In quotes, it is the ETag.", required=True)
    league_name = text(required=True)
    season_id = text(required=True)
    season_name = text(required=True)
    stage = text(required=True, example="Weeks")
    group = text()
    round = integer(required=True)
    table = integer()
    starts_at = moment()
    bracket = word("In a knockout.", (WINNERS, LOSERS, FINAL, THIRD_PLACE))
    title = text("In a knockout.", example="Final")
    status = word("", STATUSES, required=True)
    sides = many(FixtureSide, "A bye has one.", required=True)
    waiting_for_table = flag("It has not been called to a table: none is free, or a side is not.")
    target = integer("What its games are played to, if anything.")
    usual_totals = one(UsualTotals, required=True)
    best_of = integer("Of a match of several games.")
    games = many(MatchGame, "Of a match, without those that were set aside.")
    game_id = text("Among the league's games. In a match, the latest.")
    source = word("Of its game.", (BY_HAND, FINAL_SCORE))
    outcome = one(FixtureOutcome)
    dispute = one(Dispute)
    settled = flag("The admin settled a dispute, so the table cannot raise another.", required=True)
    locked = flag("Only the admin can change or dispute its game. Absent if not.")
    pinned = flag("The admin paired it, so a redraw leaves it.", required=True)
    clash = one(Clash)
    set_aside_game_ids = many(text(), "Games that were once its own. They count nowhere.")
    warnings = many(FixtureWarning, "In the answer to moving it or adding it.")


class FixtureList(Answer):
    items = many(Fixture, "By season, stage, round and table.", required=True)
    next = text(NEXT)


class FixtureWithToken(Fixture):
    token = text("For its table. It changes if the sides do.", required=True)


class FixtureTokenList(Answer):
    items = many(FixtureWithToken, "By season, stage, round and table.", required=True)
    next = text(NEXT)
