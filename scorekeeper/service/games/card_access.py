"""Whose token may enter, play and see a seat's cards."""

from scorekeeper.common.ids import GameId
from scorekeeper.common.json import Json
from scorekeeper.common.refusal import Refusal
from scorekeeper.game.game import Game
from scorekeeper.game.refereeing.permissions import is_face_up, is_yet_to_play, played_by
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
    """Refuse a token that may not enter this seat's cards.

    Until the dummy is turned up, even the declarer may not try its cards against the record.
    """
    if not is_face_up(game, hand, seat):
        check_right(grant, Right.SEAT, seat)


def check_corrects_cards(game: Game, grant: Grant, hand: int, seat: int, stands: bool) -> None:
    """Refuse a token that may not correct this seat's cards.

    A seat may put its own cards, pass and draws right until it has played a card.
    """
    check_right(grant, Right.SCORE if stands else Right.SEAT, seat)
    if grant.right < Right.SCORE and not is_yet_to_play(game, hand, seat):
        detail = "A player can change their own cards only until they have played. Ask the scorer."
        raise Refusal("forbidden", detail)


def sender_for(
    game: Game, grant: Grant, hand: int, seat: int, stands: bool, queued: bool
) -> Sender:
    """Say who sends a card, refusing a token that may not act for the seat.

    Only the scorer can let a fault stand.
    """
    if grant.seat != played_by(game, hand, seat):
        check_right(grant, Right.SEAT, seat)
    if stands:
        check_right(grant, Right.SCORE)
    return Sender(grant.right >= Right.SCORE, queued)
