"""A league as a whole: its details, tokens, history and stream."""

from collections.abc import Callable
from functools import partial
from typing import Any

from flask import Response

from scorekeeper.api import sse
from scorekeeper.api.answers import (
    NO_STORE,
    PRIVATE,
    answer,
    created,
    no_content,
    tagged,
    versioned,
)
from scorekeeper.api.calls import backend, caller, if_match, read_body, read_query
from scorekeeper.api.edge.rates import count_creation
from scorekeeper.api.paging import numbered_cursor, page_size
from scorekeeper.api.routes.games import CREATE_KEY
from scorekeeper.api.routes.tokens import read_rotation
from scorekeeper.api.routing import Routes
from scorekeeper.api.schemas.game_input import RotationInput
from scorekeeper.api.schemas.league import (
    CreatedLeague,
    League,
    LeagueChange,
    LeagueEventList,
    LeagueEventsQuery,
    LeagueInput,
    LeagueTokens,
)
from scorekeeper.game.pages import present
from scorekeeper.league.history import Happening
from scorekeeper.service.access import Right, check_create_key
from scorekeeper.service.leagues import lifecycle
from scorekeeper.service.leagues.access import open_league
from scorekeeper.service.leagues.games import Answer
from scorekeeper.service.leagues.reports import read_league_history
from scorekeeper.store.leagues import LeagueRow

routes = Routes("Leagues")
LEAGUES = "/v1/leagues"
LEAGUE = f"{LEAGUES}/<id:league_id>"
ANY_TOKEN = "any of the league's tokens"
SCORE_TOKEN = "the league's score or admin token"
ADMIN_TOKEN = "the league's admin token"


def check_token(league_id: str, needed: Right = Right.WATCH) -> LeagueRow:
    """Before the request is parsed, since a wrong token outranks a wrong request."""
    return open_league(backend(), league_id, caller(), needed)[0]


def added(made: Answer, collection: str, cache: str = PRIVATE) -> Response:
    """201 the first time, and 200 to a retry."""
    respond = tagged if "version" in made.page else answer
    response = respond(made.page, 201 if made.is_new else 200, cache)
    response.headers["Location"] = f"{collection}/{made.page['id']}"
    return response


@routes.route(
    "POST", LEAGUES, body=LeagueInput, example={"name": "Friday night", "rules": {"target": 300}},
    answer=CreatedLeague, status=201, token=CREATE_KEY,
)  # fmt: skip
def create_league() -> Response:
    """Start a league.

    Keep the tokens: there are no accounts. An `Idempotency-Key` here must be a random UUID.
    """
    count_creation()
    check_create_key(backend(), caller())
    return created(lifecycle.create_league(backend(), *read_body(LeagueInput)), LEAGUES)


@routes.route("GET", LEAGUE, answer=League, token=ANY_TOKEN, versioned=True)
def get_league(league_id: str) -> Response:
    """Read a league's details."""
    return versioned(lifecycle.league_document(check_token(league_id)))


@routes.route(
    "PATCH", LEAGUE, body=LeagueChange, example={"tie_breaks": ["win_rate", "average_points"]},
    answer=League, token=ADMIN_TOKEN, versioned=True,
)  # fmt: skip
def change_league(league_id: str) -> Response:
    """Rename a league, or change its rules or the order of its standings."""
    check_token(league_id, Right.ADMIN)
    said, retry = read_body(LeagueChange)
    return versioned(
        lifecycle.amend_league(backend(), league_id, caller(), said, if_match(), retry)
    )


@routes.route("DELETE", LEAGUE, status=204, token=ADMIN_TOKEN, versioned=True)
def delete_league(league_id: str) -> Response:
    """Erase a league, with its roster, games and history.

    A game that was brought in is not erased: it goes back to those who hold its own tokens.
    """
    lifecycle.delete_league(backend(), league_id, caller(), if_match())
    return no_content()


@routes.route("GET", f"{LEAGUE}/tokens", answer=LeagueTokens, token=ADMIN_TOKEN)
def get_league_tokens(league_id: str) -> Response:
    """Fetch a league's tokens again."""
    row = check_token(league_id, Right.ADMIN)
    return answer(lifecycle.league_tokens(backend(), league_id, row.generations), cache=NO_STORE)


@routes.route(
    "POST", f"{LEAGUE}/tokens", body=RotationInput, example={"roles": ["watch"]},
    answer=LeagueTokens, token=ADMIN_TOKEN,
)  # fmt: skip
def rotate_league_tokens(league_id: str) -> Response:
    """Replace a league's tokens, and close their streams.

    Needs an `Idempotency-Key`. If the answer is lost, the old token may repeat this one request
    for ten minutes. Each game's own tokens stay as they are.
    """
    roles, retry = read_rotation(lambda: check_token(league_id, Right.ADMIN))
    tokens = lifecycle.rotate_league_tokens(backend(), league_id, caller(), roles, retry)
    return answer(tokens, cache=NO_STORE)


@routes.route(
    "GET", f"{LEAGUE}/events", query=LeagueEventsQuery, answer=LeagueEventList, token=ANY_TOKEN
)
def list_league_events(league_id: str) -> Response:
    """List a league's changes: what, when, and by which role.

    A game's hands are in that game's own history. Here are its start and its result.
    """
    row, query = check_token(league_id), read_query(LeagueEventsQuery)
    return history_page(row, query, partial(read_league_history, backend(), league_id))


def history_page(
    row: LeagueRow, query: dict[str, Any], read: Callable[[int, int, int, bool], list[Happening]]
) -> Response:
    after, before, most = query["after"], row.version + 1, page_size(query)
    if "cursor" in query:
        seen = numbered_cursor(query["cursor"])
        after, before = (after, seen) if query["newest"] else (max(after, seen), before)
    found = read(after, before, most + 1, query["newest"])
    following = str(found[most - 1].version) if len(found) > most else None
    return answer(present(items=found[:most], next=following))


@routes.route("GET", f"{LEAGUE}/stream", answer=sse.MEDIA_TYPE, token=ANY_TOKEN)
def stream_league(league_id: str) -> Response:
    """Follow a league, as Server-Sent Events.

    Each event is named `league`; its id is the version, and its data the league's details. One
    comes at once, and another when anything changes, even a live game's totals: read again
    whatever you show.
    """
    stream = lifecycle.follow_league(backend(), league_id, caller(), sse.last_event_id())
    return sse.event_stream("league", stream)
