"""Standings, ratings and statistics. Each has the league's version as its ETag."""

from typing import Any

from flask import Response

from scorekeeper.api.request import backend, read_query
from scorekeeper.api.responses import numbered_cursor, page_size, versioned
from scorekeeper.api.routes.league_roster import ONE, try_each
from scorekeeper.api.routes.leagues import (
    ANY_TOKEN,
    LEAGUE,
    READER_TOKEN,
    precheck_reader,
    precheck_token,
)
from scorekeeper.api.routing import Routes
from scorekeeper.api.schemas.league_queries import (
    GamesQuery,
    RatingHistoryQuery,
    RatingsQuery,
    StandingsQuery,
    filter_of,
    question_of,
)
from scorekeeper.api.schemas.league_reports import RatingHistory, Ratings, Standings, Statistics
from scorekeeper.common.refusal import check_choice
from scorekeeper.league.results import UNITS
from scorekeeper.service.leagues import queries

routes = Routes("Standings")


@routes.route(
    "GET", f"{LEAGUE}/standings", query=StandingsQuery, answer=Standings, token=READER_TOKEN,
    versioned=True,
)  # fmt: skip
def get_standings(league_id: str) -> Response:
    """Read the standings, with each tie-break in words.

    Only finished games count.
    """
    row, query = precheck_reader(league_id), read_query(StandingsQuery)
    return versioned(queries.read_standings(backend(), row, question_of(query), *_page(query)))


@routes.route(
    "GET", f"{LEAGUE}/ratings", query=RatingsQuery, answer=Ratings, token=ANY_TOKEN, versioned=True
)
def get_ratings(league_id: str) -> Response:
    """Read the skill ratings, which allow for partners and opponents.

    Over a part of the league's games, everyone starts that part at 0.
    """
    row, query = precheck_token(league_id), read_query(RatingsQuery)
    by = check_choice("by", query["by"], UNITS)
    return versioned(queries.read_ratings(backend(), row, by, filter_of(query), *_page(query)))


def _declare(by: str) -> None:
    @try_each(
        routes, by, "GET", f"{ONE}/ratings", query=RatingHistoryQuery, answer=RatingHistory,
        token=ANY_TOKEN, versioned=True,
    )  # fmt: skip
    def list_member_ratings(league_id: str, member_id: str) -> Response:
        """List a member's rating after each game."""
        row, query = precheck_token(league_id), read_query(RatingHistoryQuery)
        return versioned(
            queries.read_rating_history(
                backend(), row, by, member_id, filter_of(query), *_page(query)
            )
        )

    @try_each(
        routes, by, "GET", f"{ONE}/stats", query=GamesQuery, answer=Statistics, token=ANY_TOKEN,
        versioned=True,
    )  # fmt: skip
    def get_member_stats(league_id: str, member_id: str) -> Response:
        """Read a member's statistics.

        Each group of figures says how many games it rests on. A final score has no hands, so it
        is no part of the figures about hands.
        """
        row, only = precheck_token(league_id), filter_of(read_query(GamesQuery))
        return versioned(queries.read_statistics(backend(), row, by, member_id, only))


def _page(query: dict[str, Any]) -> tuple[int, int]:
    return numbered_cursor(query.get("cursor", "0")), page_size(query)


for _by in UNITS:
    _declare(_by)
