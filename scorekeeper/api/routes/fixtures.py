"""Fixtures: finding them, and what happens at their tables."""

from typing import Any

from flask import Response, request
from marshmallow import Schema

from scorekeeper.api.request import (
    backend,
    body_bytes,
    caller,
    new_call,
    parse_json,
    read_query,
    read_retry,
    typed,
)
from scorekeeper.api.responses import (
    NO_STORE,
    PRIVATE,
    answer,
    cursor_numbers,
    no_content,
    page_size,
    with_etag,
)
from scorekeeper.api.routes.leagues import (
    ADMIN_TOKEN,
    ANY_TOKEN,
    LEAGUE,
    READER_TOKEN,
    SCORE_TOKEN,
    added,
    precheck_reader,
    precheck_token,
)
from scorekeeper.api.routes.seasons import SEASON, refuse_dry_run, season_call
from scorekeeper.api.routing import RouteOptions, Routes
from scorekeeper.api.schemas import fixture_input as bodies
from scorekeeper.api.schemas.fixture import Fixture, FixtureList, FixtureTokenList, FixtureWithToken
from scorekeeper.api.schemas.late_result import LateResultResolution, OldPairing
from scorekeeper.api.schemas.league_game import LeagueGame
from scorekeeper.api.schemas.season import Season
from scorekeeper.common.ids import FixtureId
from scorekeeper.common.json import without_none
from scorekeeper.service.access import Call, Right
from scorekeeper.service.seasons import fixtures, late_results, queries, results
from scorekeeper.service.seasons.access import precheck_fixture

routes = Routes("Fixtures")
late_result_routes = Routes("Seasons")
FIXTURES = f"{LEAGUE}/fixtures"
FIXTURE = f"{FIXTURES}/<id:fixture_id>"
GAME_RESULT, LATE_RESULTS = f"{FIXTURE}/games/<number:game>/result", f"{FIXTURE}/late_results"
ENDED_TOKEN = "the old pairing's token, its entrants'"
TABLE_TOKEN = "the fixture's token, its entrants', or the league's score or admin token"
_BY_TABLE: Any = RouteOptions(answer=Fixture, token=TABLE_TOKEN, versioned=True)
_BY_ADMIN: Any = RouteOptions(answer=Fixture, token=ADMIN_TOKEN, versioned=True)
_MAY_BE_LEFT_OUT = (bodies.StartInput, bodies.DisputeInput, bodies.SettlementInput)
_SCORE = {"sides": [{"final_total": 512}, {"final_total": 340}]}


def _call(
    league_id: str,
    fixture_id: FixtureId,
    needed: Right,
    schema: type[Schema] | None,
    is_late: bool = False,
) -> tuple[Call, Any]:
    """Check the token of a write to a fixture, and then read its headers and its typed body."""
    precheck_fixture(backend(), league_id, fixture_id, caller(), needed, is_late)
    refuse_dry_run()
    is_left_out = not schema or (schema in _MAY_BE_LEFT_OUT and not body_bytes().strip())
    value = {} if is_left_out else parse_json(body_bytes())
    body, retry = typed(schema, value), read_retry([value, request.args.get("correct")])
    return new_call(league_id, retry), body


@routes.route("GET", FIXTURES, query=bodies.FixturesQuery, answer=FixtureList, token=READER_TOKEN)
def list_fixtures(league_id: str) -> Response:
    """List fixtures, in the order of the schedule."""
    return _listed(league_id, tokens=False)


@routes.route(
    "GET", f"{FIXTURES}/tokens", query=bodies.FixturesQuery, answer=FixtureTokenList,
    token=ADMIN_TOKEN,
)  # fmt: skip
def list_fixture_tokens(league_id: str) -> Response:
    """List fixtures with their tokens, to hand to the tables. Byes are left out."""
    return _listed(league_id, tokens=True)


@routes.route("GET", FIXTURE, answer=Fixture, token=f"the fixture's token, or {READER_TOKEN}")
def get_fixture(league_id: str, fixture_id: FixtureId) -> Response:
    """Read a fixture."""
    return with_etag(queries.read_fixture(backend(), league_id, fixture_id, caller()))


@routes.route("PATCH", FIXTURE, body=bodies.FixtureChange, example={"table": 4}, **_BY_ADMIN)
def move_fixture(league_id: str, fixture_id: FixtureId) -> Response:
    """Move a fixture to another table or time.

    If another game is down for that table then, it is moved all the same, with `warnings`.
    """
    call, body = _call(league_id, fixture_id, Right.ADMIN, bodies.FixtureChange)
    return with_etag(fixtures.move(call, fixture_id, **body))


@routes.route(
    "POST", f"{FIXTURE}/start", body=bodies.StartInput, example={"first_dealer": 3},
    body_optional=True, answer=LeagueGame, status=201, token=TABLE_TOKEN, versioned=True,
)  # fmt: skip
def start_fixture(league_id: str, fixture_id: FixtureId) -> Response:
    """Start a fixture's game, to score it hand by hand.

    Asked twice, it is the same game. In a match, it is the open game, or else the next. Score it
    under `/v1/games`, with its own tokens or the fixture's.
    """
    call, body = _call(league_id, fixture_id, Right.SCORE, bodies.StartInput)
    return added(results.start(call, fixture_id, **body), "/v1/games", NO_STORE)


@routes.route(
    "PUT", f"{FIXTURE}/result", body=bodies.ResultInput, example=_SCORE, query=bodies.ResultQuery,
    **_BY_TABLE,
)  # fmt: skip
def report_result(league_id: str, fixture_id: FixtureId) -> Response:
    """Report a final score or a forfeit.

    One that contradicts the record is refused, unless it is a correction, which the fixture's own
    token cannot make. A game with hands that it takes the place of is kept, set aside. A walkover
    takes a real result. A match of several games takes only a forfeit here, which ends it.
    """
    call, body = _call(league_id, fixture_id, Right.SCORE, bodies.ResultInput)
    return with_etag(
        results.report(call, fixture_id, body, read_query(bodies.ResultQuery)["correct"])
    )


@routes.route("DELETE", f"{FIXTURE}/result", **_BY_ADMIN)
def set_result_aside(league_id: str, fixture_id: FixtureId) -> Response:
    """Have a fixture played again.

    Needs `If-Match`. Its game is kept, but counts nowhere.
    """
    return with_etag(
        results.set_aside(_call(league_id, fixture_id, Right.ADMIN, None)[0], fixture_id)
    )


@routes.route(
    "POST", f"{FIXTURE}/dispute", body=bodies.DisputeInput, body_optional=True,
    example={"side": 1, "reason": "We had 410, not 310."}, **_BY_TABLE,
)  # fmt: skip
def dispute_result(league_id: str, fixture_id: FixtureId) -> Response:
    """Hold a result out of the standings until the admin settles it."""
    call, body = _call(league_id, fixture_id, Right.SCORE, bodies.DisputeInput)
    return with_etag(fixtures.dispute(call, fixture_id, body))


@routes.route(
    "POST", f"{FIXTURE}/settle", body=bodies.SettlementInput, body_optional=True, example=_SCORE,
    **_BY_ADMIN,
)  # fmt: skip
def settle_dispute(league_id: str, fixture_id: FixtureId) -> Response:
    """End a dispute, with the recorded score or another, and lock the game."""
    call, body = _call(league_id, fixture_id, Right.ADMIN, bodies.SettlementInput)
    return with_etag(results.settle(call, fixture_id, *body))


@routes.route(
    "PUT", f"{FIXTURE}/lineups/<number:side>", body=bodies.LineupInput,
    example={"players": [{"name": "Ada"}, {"name": "Eve"}]}, **_BY_TABLE,
)  # fmt: skip
def put_lineup(league_id: str, fixture_id: FixtureId, side: int) -> Response:
    """Say who plays for a side, before the fixture starts.

    The result counts for whoever was drawn, and in a substitute's own statistics. Where partners
    rotate, the admin can give it to the substitutes with `credit`, even after the game.
    """
    call, body = _call(league_id, fixture_id, Right.SCORE, bodies.LineupInput)
    return with_etag(fixtures.line_up(call, fixture_id, side, **body))


@routes.route(
    "POST", f"{FIXTURE}/token", answer=FixtureWithToken, token=ADMIN_TOKEN, versioned=True
)
def rotate_fixture_token(league_id: str, fixture_id: FixtureId) -> Response:
    """Replace a fixture's token, and its game's score and seat tokens."""
    call, _ = _call(league_id, fixture_id, Right.ADMIN, None)
    return with_etag(fixtures.rotate_token(call, fixture_id), cache=NO_STORE)


@routes.route(
    "PUT",
    GAME_RESULT,
    body=bodies.ResultInput,
    example=_SCORE,
    query=bodies.ResultQuery,
    **_BY_TABLE,
)
def report_game_result(league_id: str, fixture_id: FixtureId, game: int) -> Response:
    """Report one game of a match.

    A correction decides the match again: games that are no longer needed are set aside, and a
    match that is no longer decided opens again.
    """
    call, body = _call(league_id, fixture_id, Right.SCORE, bodies.ResultInput)
    correct = read_query(bodies.ResultQuery)["correct"]
    return with_etag(results.report(call, fixture_id, body, correct, game))


@routes.route("DELETE", GAME_RESULT, **_BY_ADMIN)
def set_game_aside(league_id: str, fixture_id: FixtureId, game: int) -> Response:
    """Set one game of a match aside.

    Needs `If-Match`. Any later games move up a number.
    """
    call, _ = _call(league_id, fixture_id, Right.ADMIN, None)
    return with_etag(results.set_aside(call, fixture_id, game))


@routes.route("POST", f"{FIXTURE}/accept", **_BY_ADMIN)
def accept_fixture_score(league_id: str, fixture_id: FixtureId) -> Response:
    """Say that an unusual score or a starting total is right, which ends its notice."""
    call, _ = _call(league_id, fixture_id, Right.ADMIN, None)
    return with_etag(fixtures.accept_scores(call, fixture_id))


@routes.route("DELETE", FIXTURE, status=204, token=ADMIN_TOKEN, versioned=True)
def delete_fixture(league_id: str, fixture_id: FixtureId) -> Response:
    """Remove a fixture that has not started from a `manual` stage."""
    fixtures.remove(_call(league_id, fixture_id, Right.ADMIN, None)[0], fixture_id)
    return no_content()


@routes.route("GET", LATE_RESULTS, answer=OldPairing, token=f"{ENDED_TOKEN}, or {ANY_TOKEN}")
def get_old_pairing(league_id: str, fixture_id: FixtureId) -> Response:
    """Read a pairing that a draw has ended, with any score that was sent for it."""
    return answer(late_results.read_old_pairing(backend(), league_id, fixture_id, caller()))


@routes.route(
    "POST", LATE_RESULTS, body=bodies.ResultInput, example=_SCORE, answer=OldPairing, status=201,
    token=f"{ENDED_TOKEN}, or {SCORE_TOKEN}",
)  # fmt: skip
def send_late_result(league_id: str, fixture_id: FixtureId) -> Response:
    """Send the score of a game that was played though a draw had ended its pairing.

    It becomes one of the season's notices, and counts nowhere until the admin counts it. A token
    that the admin replaced is refused.
    """
    call, body = _call(league_id, fixture_id, Right.SCORE, bodies.ResultInput, is_late=True)
    kept = late_results.keep_late_result(call, fixture_id, body)
    response = answer(kept.view, 201 if kept.is_new else 200)
    response.headers["Location"] = request.path
    return response


def _listed(league_id: str, tokens: bool) -> Response:
    row = precheck_token(league_id, Right.ADMIN) if tokens else precheck_reader(league_id)
    query = read_query(bodies.FixturesQuery)
    only = bodies.selection_of(query)
    start = cursor_numbers(query.get("cursor", "0_0_0_0_0"), (9,) * 5)
    items, next_cursor = queries.list_fixtures(
        backend(), row, only, start, page_size(query), tokens
    )
    view = without_none(items=items, next=next_cursor and "_".join(map(str, next_cursor)))
    return answer(view, cache=NO_STORE if tokens else PRIVATE)


@late_result_routes.route(
    "POST", f"{SEASON}/late_results/<number:late_result>", body=LateResultResolution,
    example={"resolution": "count"}, answer=Season, versioned=True, token=ADMIN_TOKEN,
)  # fmt: skip
def resolve_late_result(league_id: str, season_id: str, late_result: int) -> Response:
    """Count or dismiss a score that was sent for a pairing which a draw had ended.

    Counted, it takes the place of those sides' unstarted games in that round.
    """
    call, body = season_call(league_id, LateResultResolution)
    return with_etag(late_results.resolve_late_result(call, season_id, late_result, **body))
