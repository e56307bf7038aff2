"""Calling time, by the admin or by a season's clock."""

from functools import partial

from flask import Response

from scorekeeper.api.request import (
    backend,
    caller,
    new_call,
    read_lenient_body,
)
from scorekeeper.api.responses import NO_STORE, answer, no_content
from scorekeeper.api.routes.leagues import ADMIN_TOKEN, READER_TOKEN, precheck_token
from scorekeeper.api.routes.seasons import SEASON, refuse_dry_run, season_call
from scorekeeper.api.routing import Routes
from scorekeeper.api.schemas import clock as schemas
from scorekeeper.api.schemas.fixture import FixtureList
from scorekeeper.api.schemas.season import Clock
from scorekeeper.season.clock import change_clock as changed_clock
from scorekeeper.season.clock import remove_clock, start_clock
from scorekeeper.service.access import Right
from scorekeeper.service.seasons import admin, clock, queries

routes = Routes("Seasons")
CLOCK = f"{SEASON}/clock"


@routes.route(
    "POST", f"{SEASON}/call_time", body=schemas.TimeCallInput, body_optional=True,
    example={"stage": "Weeks", "round": 1}, answer=FixtureList, token=ADMIN_TOKEN,
)  # fmt: skip
def call_time(league_id: str, season_id: str) -> Response:
    """Make the hand being played the last, at every table or at those of one round.

    Each game in progress gets a `last_hand` ruling. The answer lists their fixtures.
    """
    precheck_token(league_id, Right.ADMIN)
    refuse_dry_run()
    body, retry = read_lenient_body(schemas.TimeCallInput)
    call = new_call(league_id, retry)
    return answer({"items": clock.call_time(call, season_id, **body)})


@routes.route("GET", CLOCK, answer=Clock, token=READER_TOKEN)
def get_clock(league_id: str, season_id: str) -> Response:
    """Read a season's clock, with the server's own time."""
    return answer(queries.read_clock(backend(), league_id, season_id, caller()), cache=NO_STORE)


@routes.route(
    "PUT", CLOCK, body=schemas.ClockInput, example={"minutes": 25}, answer=Clock, token=ADMIN_TOKEN
)
def set_clock(league_id: str, season_id: str) -> Response:
    """Start a countdown for one round, in place of any other.

    At zero the server calls time for that round, once, even if it was restarted meanwhile.
    """
    call, body = season_call(league_id, schemas.ClockInput)
    return answer(clock.change_clock(call, season_id, partial(start_clock, **body)))


@routes.route(
    "PATCH",
    CLOCK,
    body=schemas.ClockChange,
    example={"paused": True},
    answer=Clock,
    token=ADMIN_TOKEN,
)
def change_clock(league_id: str, season_id: str) -> Response:
    """Pause the clock, let it run again, or add time."""
    call, body = season_call(league_id, schemas.ClockChange)
    return answer(clock.change_clock(call, season_id, partial(changed_clock, **body)))


@routes.route("DELETE", CLOCK, status=204, token=ADMIN_TOKEN)
def delete_clock(league_id: str, season_id: str) -> Response:
    """Take the clock away, without calling time."""
    admin.change_season(
        season_call(league_id, None)[0], season_id, lambda w: remove_clock(w.season)
    )
    return no_content()
