"""A league's leaders and its recap."""

from scorekeeper.api.fields import Answer, integer, many, number, query_integer, text, word
from scorekeeper.api.schemas.fixture import Fixture
from scorekeeper.api.schemas.league_game import LeagueGameSummary
from scorekeeper.api.schemas.league_queries import GamesQuery
from scorekeeper.api.schemas.league_reports import Competitor
from scorekeeper.league.leaders import MAX_ROWS, STATISTICS, TOP
from scorekeeper.league.recap import MAX_FIXTURES, MAX_RESULTS, MAX_STANDINGS
from scorekeeper.league.results import UNITS


class LeadersQuery(GamesQuery):
    by = word("By default `player`, unless no game says who played.", UNITS)
    top = query_integer("How many places.", load_default=TOP, minimum=1, maximum=MAX_ROWS)
    min_games = query_integer("The games that anyone needs, in place of the usual.", minimum=1)


class RecapQuery(GamesQuery):
    by = word("Whom the standings and the leaders list.", UNITS)
    time_zone = text("Such as `Europe/London`: for the text, and in place of UTC for days.")


class Leader(Competitor):
    rank = integer("Equal values share one.", required=True)
    value = number("A count, a share from 0 to 1, or bags a hand.", required=True)
    games = integer("How many games this rests on.", required=True)
    game_id = text("Of a comeback.")
    text = text("The value in words.", required=True, example="3 of 4 bid")


class LeaderBoard(Answer):
    statistic = word("", STATISTICS, required=True)
    title = text(required=True, example="Nils made")
    min_games = integer("The games that anyone needs to be listed.", required=True)
    rows = many(Leader, "Empty if nobody has done it.", required=True)
    left_out = integer(f"How many more are tied, past {MAX_ROWS} rows.", required=True)


class LeagueLeaders(Answer):
    by = word("", UNITS, required=True)
    games = integer("How many games were played. Forfeits do not count.", required=True)
    leaders = many(LeaderBoard, required=True)


class RecapRow(Competitor):
    rank = integer(required=True)
    wins = integer(required=True)
    losses = integer(required=True)
    previous_rank = integer("Before `from`, if it had played by then.")
    moved = integer("Places gained since then. Negative for places lost.")


class Recap(Answer):
    by = word("Whom the standings list.", UNITS, required=True)
    games = integer("How many results the period has.", required=True)
    results = many(LeagueGameSummary, f"The last {MAX_RESULTS}, in order of play.", required=True)
    standings = many(RecapRow, f"The top {MAX_STANDINGS} when the period ended.", required=True)
    leaders = many(LeaderBoard, "The first place in each statistic.", required=True)
    next_fixtures = many(Fixture, f"Up to {MAX_FIXTURES} that are next today.", required=True)
    text = text("All of it in plain text, for a chat.", required=True)
