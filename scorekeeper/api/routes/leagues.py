"""A league as a whole: its details, tokens, history and stream."""

from collections.abc import Callable
from functools import partial
from typing import Any

from flask import Response, request
from marshmallow import Schema

from scorekeeper.api import sse
from scorekeeper.api.middleware import count_creation
from scorekeeper.api.request import backend, caller, new_call, read_body, read_query
from scorekeeper.api.responses import (
    NO_STORE,
    PRIVATE,
    answer,
    created,
    no_content,
    numbered_cursor,
    page_size,
    versioned,
    with_etag,
)
from scorekeeper.api.routes.games import CREATE_KEY, read_rotation
from scorekeeper.api.routing import Routes
from scorekeeper.api.schemas.game import RotationInput
from scorekeeper.api.schemas.league import (
    CreatedLeague,
    League,
    LeagueChange,
    LeagueEventList,
    LeagueHistoryQuery,
    LeagueInput,
    LeagueTokens,
)
from scorekeeper.common.json import without_none
from scorekeeper.league.events import LeagueEvent
from scorekeeper.service.access import Call, Right, check_create_key
from scorekeeper.service.leagues import lifecycle
from scorekeeper.service.leagues.access import precheck_league
from scorekeeper.service.leagues.games import WriteResult
from scorekeeper.service.leagues.queries import read_league_history
from scorekeeper.service.seasons.access import precheck_season
from scorekeeper.store.leagues import LeagueRow

routes = Routes("Leagues")
LEAGUES = "/v1/leagues"
LEAGUE = f"{LEAGUES}/<id:league_id>"
ANY_TOKEN = "any of the league's tokens"
READER_TOKEN = f"{ANY_TOKEN}, or an entrant's token for its own season"
SCORE_TOKEN = "the league's score or admin token"
ADMIN_TOKEN = "the league's admin token"


def precheck_token(league_id: str, needed: Right = Right.WATCH) -> LeagueRow:
    """Check the token before the request is parsed, since 401 and 403 outrank 400."""
    return precheck_league(backend(), league_id, caller(), needed)[0]


def precheck_reader(league_id: str, season_id: str | None = None) -> LeagueRow:
    """Check the token of a read. An entrant's will do for its season, by default the query's."""
    season_id = season_id or request.args.get("season", "")
    return precheck_season(
        backend(), league_id, season_id if season_id.isprintable() else "-", caller()
    )


def read_call(league_id: str, needed: Right, schema: type[Schema] | None) -> tuple[Call, Any]:
    """Check the token of a write to a league, and then read its headers and its typed body."""
    precheck_token(league_id, needed)
    body, retry = read_body(schema)
    return new_call(league_id, retry), body


def added(made: WriteResult, collection: str, cache: str = PRIVATE) -> Response:
    """Answer something added to a league: 201 the first time, and 200 to a retry."""
    respond = with_etag if "version" in made.view else answer
    response = respond(made.view, 201 if made.is_new else 200, cache)
    response.headers["Location"] = f"{collection}/{made.view['id']}"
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
    return versioned(lifecycle.league_document(precheck_token(league_id)))


@routes.route(
    "PATCH", LEAGUE, body=LeagueChange, example={"tie_breaks": ["win_rate", "average_points"]},
    answer=League, token=ADMIN_TOKEN, versioned=True,
)  # fmt: skip
def change_league(league_id: str) -> Response:
    """Rename a league, or change its rules or the order of its standings."""
    return versioned(lifecycle.amend_league(*read_call(league_id, Right.ADMIN, LeagueChange)))


@routes.route("DELETE", LEAGUE, status=204, token=ADMIN_TOKEN, versioned=True)
def delete_league(league_id: str) -> Response:
    """Erase a league, with its roster, games and history.

    A game that was brought in is not erased: it goes back to those who hold its own tokens.
    """
    lifecycle.delete_league(new_call(league_id))
    return no_content()


@routes.route("GET", f"{LEAGUE}/tokens", answer=LeagueTokens, token=ADMIN_TOKEN)
def get_league_tokens(league_id: str) -> Response:
    """Fetch a league's tokens again."""
    row = precheck_token(league_id, Right.ADMIN)
    return answer(lifecycle.league_tokens(backend(), league_id, row.generations), cache=NO_STORE)


@routes.route(
    "POST", f"{LEAGUE}/tokens", body=RotationInput, example={"roles": ["watch"]},
    answer=LeagueTokens, token=ADMIN_TOKEN,
)  # fmt: skip
def rotate_league_tokens(league_id: str) -> Response:
    """Replace a league's tokens, and close their streams.

    Needs an `Idempotency-Key`. If the answer is lost, the old token may repeat this one request
    for ten minutes. Each game's own tokens stay as they are, unless `games` is true.
    """
    body, retry = read_rotation(lambda: precheck_token(league_id, Right.ADMIN))
    tokens = lifecycle.rotate_league_tokens(
        backend(), league_id, caller(), body["roles"], retry, body.get("games", False)
    )
    return answer(tokens, cache=NO_STORE)


@routes.route(
    "GET", f"{LEAGUE}/events", query=LeagueHistoryQuery, answer=LeagueEventList, token=ANY_TOKEN
)
def list_league_events(league_id: str) -> Response:
    """List a league's changes: what, when, and by which role.

    A game's hands are in that game's own history. Here are its start and its result.
    """
    row, query = precheck_token(league_id), read_query(LeagueHistoryQuery)
    return history_page(
        row,
        query,
        partial(
            read_league_history, backend(), league_id, query.get("season"), query.get("fixture")
        ),
    )


def history_page(
    row: LeagueRow, query: dict[str, Any], read: Callable[[int, int, int, bool], list[LeagueEvent]]
) -> Response:
    after, before, most = query["after"], row.version + 1, page_size(query)
    if "cursor" in query:
        seen = numbered_cursor(query["cursor"])
        after, before = (after, seen) if query["newest"] else (max(after, seen), before)
    found = read(after, before, most + 1, query["newest"])
    next_cursor = str(found[most - 1].version) if len(found) > most else None
    return answer(without_none(items=found[:most], next=next_cursor))


@routes.route("GET", f"{LEAGUE}/stream", answer=sse.MEDIA_TYPE, token=ANY_TOKEN)
def stream_league(league_id: str) -> Response:
    """Follow a league, as Server-Sent Events.

    Each event is named `league`; its id is the version, and its data the league's details. One
    comes at once, and another when anything changes, even a live game's totals: read again
    whatever you show.
    """
    stream = lifecycle.open_league_stream(backend(), league_id, caller(), sse.last_event_id())
    return sse.event_stream("league", stream)
