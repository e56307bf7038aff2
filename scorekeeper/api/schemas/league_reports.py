"""What is worked out from a league's results: standings, ratings and statistics."""

from scorekeeper.api.fields import Answer, flag, integer, many, moment, number, one, text, word
from scorekeeper.api.schemas.league import NEXT
from scorekeeper.league.results import UNITS
from scorekeeper.league.standings import TIE_BREAKS

_RESTS_ON = "How many games this rests on."


class Competitor(Answer):
    """A player, a team, or people who play together without one."""

    name = text(required=True, example="Aces")
    player_id = text("Of a player.")
    team_id = text("Of a team on the roster.")
    player_ids = many(text(), "Of any team.")


class StandingsRow(Competitor):
    rank = integer("Rows that nothing parts share one: 1, 2, 2, 4.", required=True)
    played = integer("Forfeits count, and byes do not.", required=True)
    wins = integer(required=True)
    losses = integer(required=True)
    points_for = integer(required=True)
    points_against = integer("With more than two sides, the best opponent's.", required=True)
    point_difference = integer(required=True)
    win_rate = number("From 0 to 1.")
    average_points = number("Over the games that were played, and whose totals are known.")
    opponents_wins = integer("Only where the order uses it.")
    game_difference = integer("Games won less lost. Where the order uses it, or matches count.")
    forfeit_wins = integer(required=True)
    forfeit_losses = integer(required=True)
    byes = integer(required=True)
    tie_break = text("What placed it above the next.", example="Above Kings on head to head: 2-1.")


class Standings(Answer):
    by = word("", UNITS, required=True)
    tie_breaks = many(word("", TIE_BREAKS), required=True)
    games = integer(_RESTS_ON, required=True)
    rows = many(StandingsRow, required=True)
    next = text(NEXT)


class _Rating(Answer):
    rating = number("`mu` less three times `sigma`. Everyone starts at 0.", required=True)
    mu = number("The estimate of skill.", required=True)
    sigma = number("How unsure the estimate is.", required=True)


class RatingsRow(Competitor, _Rating):
    rank = integer(required=True)
    games = integer(_RESTS_ON, required=True)
    retired = flag(required=True)


class Ratings(Answer):
    by = word("", UNITS, required=True)
    rows = many(RatingsRow, required=True)
    next = text(NEXT)


class RatingStep(_Rating):
    """The rating after a game."""

    game_id = text(required=True)
    played_at = moment(required=True)


class RatingHistory(Answer):
    items = many(RatingStep, "In the order of play.", required=True)
    next = text(NEXT)


class _Figures(Answer):
    games = integer(_RESTS_ON, required=True)


class PointFigures(_Figures):
    average = number()
    best = integer()
    worst = integer()


class _Attempts(_Figures):
    bid = integer(required=True)
    made = integer(required=True)
    rate = number("From 0 to 1.")


class ContractFigures(_Attempts):
    """The side's contracts, which partners share."""

    set = integer(required=True)


class NilFigures(_Attempts):
    failed = integer(required=True)


class BagFigures(_Figures):
    hands = integer(required=True)
    taken = integer(required=True)
    per_hand = number()
    penalties = integer(required=True)


class BiddingFigures(_Figures):
    """Over the hands with their own bid and tricks, nils apart."""

    hands = integer(required=True)
    average_bid = number()
    average_tricks = number()


class Streaks(_Figures):
    current_wins = integer(required=True)
    current_losses = integer(required=True)
    longest_wins = integer(required=True)
    longest_losses = integer(required=True)


class Comeback(_Figures):
    deficit = integer("The furthest behind that they were, in a game they won.", required=True)
    game_id = text(required=True)
    played_at = moment(required=True)


class Rivalry(Competitor, _Figures):
    """Wins and losses are those of whom the statistics are about."""

    wins = integer(required=True)
    losses = integer(required=True)


class Statistics(Competitor, _Figures):
    wins = integer(required=True)
    losses = integer(required=True)
    win_rate = number("From 0 to 1.")
    forfeit_wins = integer(required=True)
    forfeit_losses = integer(required=True)
    points = one(PointFigures, "Final totals.", required=True)
    contracts = one(ContractFigures, required=True)
    bags = one(BagFigures, required=True)
    bidding = one(BiddingFigures, required=True)
    nils = one(NilFigures, required=True)
    blind_nils = one(NilFigures, required=True)
    streaks = one(Streaks, required=True)
    biggest_comeback = one(Comeback)
    best_partner = one(Rivalry, "With whom wins most outnumber losses.")
    nemesis = one(Rivalry, "Against whom losses most outnumber wins, if they do.")
    partners = many(Rivalry, "Most games first.", required=True)
    head_to_head = many(Rivalry, "Most games first.", required=True)
