"""A season's sign-up, its entries, and its entrants' own tokens."""

from typing import Any

from flask import Response, request
from marshmallow import Schema

from scorekeeper.api.request import (
    backend,
    caller,
    new_call,
    read_body,
)
from scorekeeper.api.responses import NO_STORE, answer, no_content
from scorekeeper.api.routes.leagues import ADMIN_TOKEN, READER_TOKEN
from scorekeeper.api.routes.seasons import SEASON, refuse_dry_run, season_call
from scorekeeper.api.routing import Routes
from scorekeeper.api.schemas import sign_up as schemas
from scorekeeper.service.access import Call, Right
from scorekeeper.service.seasons import queries, sign_up, tokens
from scorekeeper.service.seasons.access import precheck_season
from scorekeeper.service.seasons.token_format import SIGN_UP

routes = Routes("Seasons")
ENTRIES = f"{SEASON}/entries"
ENTRY = f"{ENTRIES}/<number:entry>"
DOOR_TOKEN = f"the season's sign-up token, or {ADMIN_TOKEN}"


def _door_call(league_id: str, season_id: str, schema: type[Schema]) -> tuple[Call, Any]:
    """Check the token of a write that the sign-up token may make, and then read its body."""
    precheck_season(backend(), league_id, season_id, caller(), Right.ADMIN, (SIGN_UP,))
    refuse_dry_run()
    body, retry = read_body(schema)
    return new_call(league_id, retry), body


@routes.route("GET", f"{SEASON}/tokens", answer=schemas.SeasonTokens, token=ADMIN_TOKEN)
def get_season_tokens(league_id: str, season_id: str) -> Response:
    """Fetch the sign-up token, and each entrant's token.

    An entrant's token reads the season, and has a table's rights at that entrant's own fixtures.
    It outlasts every redraw.
    """
    return answer(tokens.read_tokens(backend(), league_id, season_id, caller()), cache=NO_STORE)


@routes.route(
    "POST", f"{SEASON}/tokens", body=schemas.SeasonTokensInput, example={"sign_up": True},
    answer=schemas.SeasonTokens, token=ADMIN_TOKEN,
)  # fmt: skip
def rotate_season_tokens(league_id: str, season_id: str) -> Response:
    """Replace the sign-up token, or some entrants' tokens.

    An entrant's old token stops working, as do its entry's, and the score and seat tokens of the
    games that it could open.
    """
    call, body = season_call(league_id, schemas.SeasonTokensInput)
    return answer(tokens.replace_tokens(call, season_id, **body), cache=NO_STORE)


@routes.route("GET", f"{SEASON}/entrant", answer=schemas.OwnEntrant, token="an entrant's token")
def get_own_entrant(league_id: str, season_id: str) -> Response:
    """Read whose token this is, where they play next, and all of their fixtures."""
    return answer(queries.read_own_entrant(backend(), league_id, season_id, caller()))


@routes.route(
    "GET",
    f"{SEASON}/sign_up",
    answer=schemas.SignUp,
    token=f"the sign-up token, an entry's, or {READER_TOKEN}",
)
def get_sign_up(league_id: str, season_id: str) -> Response:
    """Read whether sign-up is open, and how many places are left."""
    return answer(sign_up.read_sign_up(backend(), league_id, season_id, caller()))


@routes.route(
    "PATCH", f"{SEASON}/sign_up", body=schemas.SignUpChange, example={"capacity": 16},
    answer=schemas.SignUp, token=ADMIN_TOKEN,
)  # fmt: skip
def change_sign_up(league_id: str, season_id: str) -> Response:
    """Open or close sign-up, or set its capacity."""
    call, body = season_call(league_id, schemas.SignUpChange)
    return answer(sign_up.change_sign_up(call, season_id, **body))


@routes.route(
    "POST", ENTRIES, body=schemas.EntryInput, example={"name": "Aces", "players": ["Ada", "Cy"]},
    answer=schemas.EntryWithToken, status=201, token=DOOR_TOKEN,
)  # fmt: skip
def add_entry(league_id: str, season_id: str) -> Response:
    """Sign up a team or a player.

    Beyond the capacity, the entry goes on the waiting list. The roster does not change until the
    admin admits it.
    """
    call, body = _door_call(league_id, season_id, schemas.EntryInput)
    made = sign_up.add_entry(call, season_id, body)
    response = answer(made.view, 201 if made.is_new else 200, NO_STORE)
    response.headers["Location"] = f"{request.path}/{made.view['number']}"
    return response


@routes.route("GET", ENTRIES, answer=schemas.EntryList, token=ADMIN_TOKEN)
def list_entries(league_id: str, season_id: str) -> Response:
    """List those who have signed up, with their notes."""
    return answer(
        {"items": sign_up.list_entries(backend(), league_id, season_id, caller())}, cache=NO_STORE
    )


@routes.route("GET", ENTRY, answer=schemas.Entry, token=f"the entry's token, or {ADMIN_TOKEN}")
def get_entry(league_id: str, season_id: str, entry: int) -> Response:
    """Read one entry."""
    return answer(
        sign_up.read_entry(backend(), league_id, season_id, caller(), entry), cache=NO_STORE
    )


@routes.route(
    "PATCH",
    ENTRY,
    body=schemas.EntryChange,
    example={"present": True},
    answer=schemas.Entry,
    token=ADMIN_TOKEN,
)
def change_entry(league_id: str, season_id: str, entry: int) -> Response:
    """Check an entry in or out, or change its name or note."""
    call, body = season_call(league_id, schemas.EntryChange)
    return answer(sign_up.change_entry(call, season_id, entry, body))


@routes.route("DELETE", ENTRY, status=204, token=ADMIN_TOKEN)
def delete_entry(league_id: str, season_id: str, entry: int) -> Response:
    """Remove an entry, and end its token. An entrant that is in a stage stays there."""
    sign_up.remove_entry(season_call(league_id, None)[0], season_id, entry)
    return no_content()


@routes.route(
    "POST", f"{ENTRY}/admit", body=schemas.AdmissionInput, body_optional=True,
    example={"entrant_id": "t5hzq2mbw7kd3xfa4"}, answer=schemas.Entry, token=ADMIN_TOKEN,
)  # fmt: skip
def admit_entry(league_id: str, season_id: str, entry: int) -> Response:
    """Link an entry to the roster, which makes its token the entrant's.

    To put it in a stage that is drawn already, enter it there too.
    """
    call, body = season_call(league_id, schemas.AdmissionInput, is_optional=True)
    return answer(sign_up.admit(call, season_id, entry, **body))


@routes.route(
    "POST", f"{SEASON}/check_in", body=schemas.CheckInInput, example={"token": "the entry's token"},
    answer=schemas.Entry, token=DOOR_TOKEN,
)  # fmt: skip
def check_in(league_id: str, season_id: str) -> Response:
    """Mark an entry as present. It takes both the door's token and the entry's own."""
    call, body = _door_call(league_id, season_id, schemas.CheckInInput)
    return answer(sign_up.check_in(call, season_id, **body))
