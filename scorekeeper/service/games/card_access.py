"""Whose token may enter, play and see a seat's cards."""

from scorekeeper.common.ids import GameId
from scorekeeper.common.json import Json
from scorekeeper.game.game import Game
from scorekeeper.game.refereeing.permissions import is_face_up, played_by
from scorekeeper.game.refereeing.seat_view import cards_view
from scorekeeper.game.requests import Sender
from scorekeeper.service.access import Caller, Grant, Right, check_right
from scorekeeper.service.backend import Backend
from scorekeeper.service.games.lifecycle import read_game


def read_cards(backend: Backend, game_id: GameId, caller: Caller, hand: int, seat: int) -> Json:
    game, grant = read_game(backend, game_id, caller)
    if not is_face_up(game, hand, seat):
        check_right(grant, Right.SEAT, seat)
    return cards_view(game, hand, seat)


def check_enters_cards(game: Game, grant: Grant, hand: int, seat: int) -> None:
    """Until the dummy is turned up, even the declarer may not try its cards against the record."""
    if not is_face_up(game, hand, seat):
        check_right(grant, Right.SEAT, seat)


def sender_for(
    game: Game, grant: Grant, hand: int, seat: int, stands: bool, queued: bool
) -> Sender:
    """Refuses a token that may not act for the seat. Only the scorer lets a fault stand."""
    if grant.seat != played_by(game, hand, seat):
        check_right(grant, Right.SEAT, seat)
    if stands:
        check_right(grant, Right.SCORE)
    return Sender(grant.right >= Right.SCORE, queued)
