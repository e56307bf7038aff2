"""Starting a rematch, following a game's links to it, and reading a chain of rematches."""

from typing import NamedTuple

from sqlalchemy import Connection

from scorekeeper.common.ids import GameId
from scorekeeper.common.json import Json
from scorekeeper.common.pacing import pause
from scorekeeper.common.refusal import Refusal
from scorekeeper.game.game import Game
from scorekeeper.game.record import CarriedLinks
from scorekeeper.game.rematch import (
    carried_links,
    carry,
    fits_request,
    has_same_table,
    new_rematch,
)
from scorekeeper.game.requests import RematchRequest
from scorekeeper.game.series import SeriesGame, series_game, series_view
from scorekeeper.game.views import render_to_send
from scorekeeper.service.access import (
    LEAGUE_RIGHTS,
    SCORE,
    SEAT_ROLES,
    WATCH,
    Caller,
    Right,
    authorise_game,
    role_view,
    unless_hidden,
)
from scorekeeper.service.backend import Backend, new_game_id, now
from scorekeeper.service.games.lifecycle import Created, Document, add_game, created_earlier
from scorekeeper.service.games.loading import load_game
from scorekeeper.service.games.write import save_change
from scorekeeper.service.idempotency import Retry, earlier_result
from scorekeeper.service.leagues import game_sync
from scorekeeper.service.tokens import generation
from scorekeeper.store import games as store
from scorekeeper.store.league_games import find_game
from scorekeeper.store.leagues import league_row

MAX_SERIES_GAMES = 1_000
_DIFFERS = "A rematch has been started already, with other players or rules."


class Followed(NamedTuple):
    document: Document
    access: Json  # the token for it, with its role


def start_rematch(
    backend: Backend, game_id: GameId, caller: Caller, request: RematchRequest, retry: Retry | None
) -> Created:
    """Start the next game, or return the one that was started already."""
    with backend.database.writing() as connection:
        row = store.locked_row(connection, game_id)
        row, grant = authorise_game(backend, connection, row, caller, Right.SCORE)
        is_retry = earlier_result(connection, game_id, grant.role, retry) is not None
        game = load_game(backend, connection, row)
        first = _rematch_row(connection, row.rematch_id)
        if is_retry:
            if first is None:
                detail = "The rematch that this request began has been deleted since."
                raise Refusal("not_found", detail)
            return created_earlier(backend, connection, first)
        rematch = new_rematch(new_game_id(), game, now(), request)
        if row.league_id and grant.issuer != row.league_id:
            _check_table_kept(game, rematch)
            if first and game.record.carried.rematch_id != first.id:
                _check_not_for_others(connection, first, rematch)
        if first:
            rematch = _first_rematch(backend, connection, first, rematch, request)
            created = created_earlier(backend, connection, first)
        else:
            store.update_game(connection, game_id, rematch_id=rematch.id)
            created = add_game(backend, connection, rematch, grant.role)
            game_sync.after_rematch(backend, connection, row, grant, game, rematch)
        links = carried_links(game, rematch, request)
        # Whoever a rotation has shut out of the rematch cannot let anyone into it.
        if not (request.carry_links and created.tokens):
            links = game.record.carried if first else CarriedLinks()
        if change := carry(game, links):
            save_change(backend, connection, game, change, grant.role)
        return created


def follow_rematch(backend: Backend, game_id: GameId, caller: Caller) -> Followed:
    """Return the next game, with the token that takes the place of the caller's."""
    with backend.database.snapshot() as connection:
        row = store.whole_row(connection, game_id)
        row, grant = authorise_game(backend, connection, row, caller, Right.WATCH)
        if grant.role not in (SCORE, WATCH, *SEAT_ROLES):
            detail = (
                "Only a game's own tokens are carried. A league's token opens its games itself."
            )
            raise Refusal("forbidden", detail)
        links = store.game_of(connection, row).record.carried
        found = _rematch_row(connection, links.rematch_id)
        if found is None:
            raise Refusal("not_found", "This game's links lead to no rematch.")
        rematch = store.game_of(connection, found)
    role = grant.role
    if grant.seat is not None:
        is_taken_over = grant.seat in links.from_seats
        role = SEAT_ROLES[links.from_seats.index(grant.seat)] if is_taken_over else WATCH
    if generation(found.generations, role):
        raise Refusal(
            "forbidden", "The rematch's links were renewed. Ask its scorer for a new one."
        )
    token = backend.signer.token(rematch.id, role, found.generations)
    return Followed(
        Document(rematch.version, render_to_send(rematch)), {**role_view(role), "token": token}
    )


def read_series(backend: Backend, game_id: GameId, caller: Caller) -> Json:
    """Tally a game and the games that it is a rematch of."""
    games: list[SeriesGame] = []
    with backend.database.snapshot() as connection:
        row = store.whole_row(connection, game_id)
        row, _ = authorise_game(backend, connection, row, caller, Right.WATCH)
        in_fixture = _is_in_fixture(connection, row)
        while row and len(games) < MAX_SERIES_GAMES:
            games.append(series_game(store.game_of(connection, row), row.league_id is not None))
            row = unless_hidden(connection, store.row_before(connection, row.id))
            pause()
    return series_view(games[::-1], in_fixture)


def _is_in_fixture(connection: Connection, row: store.GameRow) -> bool:
    league = league_row(connection, row.league_id) if row.league_id else None
    league_game = find_game(connection, league, row.id) if league else None
    season_ref = league_game.result.season_ref if league_game else None
    return bool(season_ref and season_ref.fixture)


def _rematch_row(connection: Connection, game_id: GameId | None) -> store.GameRow | None:
    return unless_hidden(connection, store.whole_row(connection, game_id)) if game_id else None


def _check_table_kept(game: Game, rematch: Game) -> None:
    as_before = new_rematch(rematch.id, game, now())
    if not has_same_table(as_before.record.setup, rematch.record.setup):
        detail = "In a league, changing a rematch's players or rules needs a league's token."
        raise Refusal("forbidden", detail)


def _check_not_for_others(connection: Connection, row: store.GameRow, asked: Game) -> None:
    """Keep a game's own token out of a rematch that its league began for another table."""
    (creation,) = store.events_after(connection, row.id, most=1)
    began = store.from_log(row.id, [creation]).record.setup
    if creation.role in LEAGUE_RIGHTS and not has_same_table(began, asked.record.setup):
        raise Refusal("rematch_differs", _DIFFERS)


def _first_rematch(
    backend: Backend,
    connection: Connection,
    row: store.GameRow,
    asked: Game,
    request: RematchRequest,
) -> Game:
    """Return the rematch that was started already, if it has the table that is asked for.

    That is its table now, or as it began: a name may have been corrected since.
    """
    began = store.from_log(row.id, store.events_after(connection, row.id, most=1))
    for made in (began, load_game(backend, connection, row)):
        if fits_request(made.record.setup, asked.record.setup, request):
            return made
    raise Refusal("rematch_differs", _DIFFERS)
