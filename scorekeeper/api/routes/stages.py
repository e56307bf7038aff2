"""What the admin does as a season goes on. Most of these answer the whole season."""

from collections.abc import Callable
from functools import partial
from typing import Any

from flask import Response

from scorekeeper.api.request import read_query
from scorekeeper.api.responses import with_etag
from scorekeeper.api.routes.leagues import ADMIN_TOKEN, LEAGUES, added, read_call
from scorekeeper.api.routes.seasons import SEASON, season_call
from scorekeeper.api.routing import RouteOptions, Routes
from scorekeeper.api.schemas import season_input as bodies
from scorekeeper.api.schemas.fixture import Fixture
from scorekeeper.api.schemas.season import Season
from scorekeeper.api.schemas.sign_up import StageDrawInput
from scorekeeper.season.season import SeasonUpdate
from scorekeeper.service.access import Call, Right
from scorekeeper.service.seasons import admin

routes = Routes("Seasons")
STAGES = f"{SEASON}/stages"
STAGE = f"{STAGES}/<number:stage>"
_WRITE: Any = RouteOptions(answer=Season, token=ADMIN_TOKEN, versioned=True)
_PREVIEWED: Any = {**_WRITE, "query": bodies.DryRunQuery}
_PLATE = {"name": "Plate", "format": "swiss", "qualify": {"from": "Weeks", "skip": 4, "top": 4}}
_PAIRING = {"round": 1, "entrants": ["t5hzq2mbw7kd3xfa4", "tq7c4nrj2vye6gps3"]}
_ENTRANT = {"entrant_id": "t5hzq2mbw7kd3xfa4"}


def _decide(
    call: Call, season_id: str, decision: Callable[..., SeasonUpdate | None], **body: Any
) -> Response:
    return with_etag(admin.change_season(call, season_id, partial(decision, **body)).view)


def _decide_or_preview(
    call: Call, season_id: str, decision: Callable[..., SeasonUpdate | None], **body: Any
) -> Response:
    if read_query(bodies.DryRunQuery)["dry_run"]:
        return with_etag(admin.preview_change(call, season_id, partial(decision, **body)))
    return _decide(call, season_id, decision, **body)


@routes.route("POST", STAGES, body=bodies.StageInput, example=_PLATE, status=201, **_WRITE)
def add_stage(league_id: str, season_id: str) -> Response:
    """Add a stage after the others."""
    call, plan = season_call(league_id, bodies.StageInput)
    made = admin.change_season(call, season_id, partial(admin.add_stage, plan=plan))
    return with_etag(made.view, 201 if made.is_new else 200)


@routes.route("PATCH", STAGE, body=bodies.StageChange, example={"closed": True}, **_PREVIEWED)
def change_stage(league_id: str, season_id: str, stage: int) -> Response:
    """Change a stage, seed it by hand, or close it.

    A change that would upset a fixture that has started is refused. Games that have begun keep
    their rules.
    """
    call, given = read_call(league_id, Right.ADMIN, bodies.StageChange)
    return _decide_or_preview(call, season_id, admin.amend_stage, number=stage, given=given)


@routes.route("DELETE", STAGE, **_WRITE)
def delete_stage(league_id: str, season_id: str, stage: int) -> Response:
    """Remove a stage that has not begun."""
    return _decide(season_call(league_id, None)[0], season_id, admin.remove_stage, number=stage)


@routes.route("POST", f"{STAGE}/enter", body=bodies.LateEntryInput, example=_ENTRANT, **_PREVIEWED)
def enter_late(league_id: str, season_id: str, stage: int) -> Response:
    """Add an entrant to a stage that is drawn already."""
    call, body = read_call(league_id, Right.ADMIN, bodies.LateEntryInput)
    return _decide_or_preview(call, season_id, admin.enter, number=stage, **body)


@routes.route(
    "POST", f"{STAGE}/swap", body=bodies.SwapInput,
    example=_PAIRING, **_PREVIEWED,
)  # fmt: skip
def swap_entrants(league_id: str, season_id: str, stage: int) -> Response:
    """Have two entrants change places in one round.

    Both tables get new tokens. Sent twice, it swaps them back, so send an `Idempotency-Key`.
    """
    call, body = read_call(league_id, Right.ADMIN, bodies.SwapInput)
    return _decide_or_preview(call, season_id, admin.swap, number=stage, **body)


@routes.route(
    "POST", f"{SEASON}/withdraw", body=bodies.WithdrawalInput, example=_ENTRANT, **_PREVIEWED
)
def withdraw_entrant(league_id: str, season_id: str) -> Response:
    """Withdraw an entrant. What it has played stands."""
    call, body = read_call(league_id, Right.ADMIN, bodies.WithdrawalInput)
    return _decide_or_preview(call, season_id, admin.withdraw, **body)


@routes.route(
    "POST", f"{SEASON}/reinstate", body=bodies.EntrantInput, example=_ENTRANT, **_PREVIEWED
)
def reinstate_entrant(league_id: str, season_id: str) -> Response:
    """Take back a withdrawal."""
    call, body = read_call(league_id, Right.ADMIN, bodies.EntrantInput)
    return _decide_or_preview(call, season_id, admin.reinstate, **body)


@routes.route(
    "POST", f"{SEASON}/resolve", body=bodies.ResolutionInput, example={"resolution": "keep"},
    **_WRITE,
)  # fmt: skip
def resolve_clashes(league_id: str, season_id: str) -> Response:
    """Decide about fixtures that had started when a correction changed the draw."""
    call, body = season_call(league_id, bodies.ResolutionInput)
    return _decide(call, season_id, admin.resolve, **body)


@routes.route(
    "POST",
    f"{STAGE}/draw",
    body=StageDrawInput,
    body_optional=True,
    example={"link_names": True},
    **_WRITE,
)
def draw_stage(league_id: str, season_id: str, stage: int) -> Response:
    """Admit the entries that are present, and draw a stage from them at random.

    They are taken in the order of signing up, as far as the capacity.
    """
    call, body = season_call(league_id, StageDrawInput, is_optional=True)
    return _decide(call, season_id, admin.draw_present, number=stage, **body)


@routes.route(
    "POST", f"{STAGE}/fixtures", body=bodies.NewFixtureInput, example=_PAIRING, answer=Fixture,
    status=201, token=ADMIN_TOKEN, versioned=True,
)  # fmt: skip
def add_fixture(league_id: str, season_id: str, stage: int) -> Response:
    """Add a fixture to a `manual` stage, which its sides then join.

    `If-Match` is the season's version.
    """
    call, body = season_call(league_id, bodies.NewFixtureInput)
    return added(admin.add_fixture(call, season_id, stage, body), f"{LEAGUES}/{league_id}/fixtures")
