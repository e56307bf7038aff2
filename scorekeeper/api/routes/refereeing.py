"""A hand, card by card."""

from flask import Response

from scorekeeper.api.game_writes import GAME, Write, game_write
from scorekeeper.api.request import backend, caller
from scorekeeper.api.responses import NO_STORE, answer
from scorekeeper.api.routes.hands import HAND
from scorekeeper.api.routing import Routes
from scorekeeper.api.schemas import cards as bodies
from scorekeeper.api.schemas.cards import SeatCards
from scorekeeper.common.ids import GameId
from scorekeeper.game.events import Change
from scorekeeper.game.refereeing import draft, misdeals, plays, private_cards
from scorekeeper.game.requests import Sender
from scorekeeper.rules.variants import VARIANTS
from scorekeeper.service.games.card_access import (
    check_corrects_cards,
    check_enters_cards,
    read_cards,
    sender_for,
)

routes = Routes("Refereeing")
PLAY, TRICK = f"{HAND}/plays/<number:play>", f"{HAND}/tricks/<number:trick>"
CARDS, PASS = f"{HAND}/cards/<number:seat>", f"{HAND}/passes/<number:seat>"
DRAW, MISDEAL = f"{HAND}/draws/<number:draw>", f"{HAND}/misdeals/<number:seat>"
# The one seat whose cards another may enter.
DUMMY = VARIANTS["three_player_dummy"].dummy_seat
_DEALT = ["AS", "KS", "7S", "QH", "9H", "4H", "AD", "8D", "3D", "JC", "TC", "6C", "2C"]


def _sender(write: Write, hand: int, seat: int) -> Sender:
    stands = getattr(write.body, "stands", False)
    return sender_for(write.game, write.grant, hand, seat, stands, write.stands)


def _check_corrects(write: Write, hand: int, seat: int) -> None:
    check_corrects_cards(write.game, write.grant, hand, seat, write.body.stands)


@game_write(
    routes, "PUT", PLAY, bodies.PlayInput, example={"seat": 0, "card": "AD"},
    correctable=True, by_seat=True,
)  # fmt: skip
def put_play(write: Write, hand: int, play: int) -> Change | None:
    """Record or correct one card of a hand.

    The last card scores the hand. The declarer's token plays the dummy's cards too. A correction
    replaces that card alone, or swaps it with another play's; if a later play no longer fits, it
    is 409 and `play` names it.
    """
    if write.correct:
        return plays.correct_play(write.game, hand, play, write.body)
    sender = _sender(write, hand, write.body.seat)
    return plays.record_play(write.game, hand, play, write.body, sender)


@game_write(routes, "DELETE", PLAY, overwrites=True)
def rewind_plays(write: Write, hand: int, play: int) -> Change | None:
    """Rewind a hand to before this card.

    A hand that was finished opens again. Needs `If-Match`.
    """
    return plays.rewind(write.game, hand, play)


@game_write(
    routes, "PUT", TRICK, bodies.TrickInput, example={"cards": ["AD", "2D", "5D", "9D"]},
    correctable=True,
)  # fmt: skip
def put_trick(write: Write, hand: int, trick: int) -> Change | None:
    """Record or correct a whole trick.

    It is taken whole or not at all. Cards of it that are recorded already must agree.
    """
    if write.correct:
        return plays.correct_trick(write.game, hand, trick, write.body)
    return plays.record_trick(write.game, hand, trick, write.body, Sender(queued=write.queued))


@routes.route(
    "GET", GAME + CARDS, answer=SeatCards,
    token="the score token or the seat's own; any, for the dummy after the opening lead",
)  # fmt: skip
def get_cards(game_id: GameId, hand: int, seat: int) -> Response:
    """Read a seat's cards, and which of them it may play.

    No other answer shows an unplayed card, but for the dummy's. 404 until some are entered.
    """
    return answer(read_cards(backend(), game_id, caller(), hand, seat), cache=NO_STORE)


@game_write(
    routes, "PUT", CARDS, bodies.CardsInput, example={"cards": _DEALT},
    correctable=True, by_seat=True, seat_corrects=True, lent_seat=DUMMY,
)  # fmt: skip
def put_cards(write: Write, hand: int, seat: int) -> Change | None:
    """Enter or correct a seat's cards, as dealt.

    Optional, and at any time until the hand is finished. The seat's illegal plays are then refused
    at once. The declarer's token may enter the dummy's after the opening lead. A seat may
    correct its own until it has played a card.
    """
    if write.correct:
        _check_corrects(write, hand, seat)
        return private_cards.correct_cards(write.game, hand, seat, write.body)
    check_enters_cards(write.game, write.grant, hand, seat)
    return private_cards.record_cards(
        write.game, hand, seat, write.body, _sender(write, hand, seat)
    )


@game_write(routes, "DELETE", CARDS, overwrites=True)
def delete_cards(write: Write, hand: int, seat: int) -> Change | None:
    """Forget a seat's cards, so that it can enter them again in private.

    Needs `If-Match`.
    """
    return private_cards.forget_cards(write.game, hand, seat)


@game_write(
    routes, "PUT", PASS, bodies.PassInput, example={"cards": ["AS", "KS"]},
    correctable=True, by_seat=True, seat_corrects=True,
)  # fmt: skip
def put_pass(write: Write, hand: int, seat: int) -> Change | None:
    """Enter or correct the cards that a seat passed to its partner after a nil.

    Play may begin without it. A seat may correct its own until it has played a card.
    """
    if write.correct:
        _check_corrects(write, hand, seat)
        return private_cards.correct_pass(write.game, hand, seat, write.body)
    return private_cards.record_pass(write.game, hand, seat, write.body, _sender(write, hand, seat))


@game_write(routes, "DELETE", PASS, overwrites=True)
def delete_pass(write: Write, hand: int, seat: int) -> Change | None:
    """Forget a seat's pass.

    Needs `If-Match`.
    """
    return private_cards.forget_pass(write.game, hand, seat)


@game_write(
    routes, "PUT", DRAW, bodies.DrawInput, example={"seat": 0, "kept": "AS", "discarded": "2C"},
    correctable=True, by_seat=True, seat_corrects=True,
)  # fmt: skip
def put_draw(write: Write, hand: int, draw: int) -> Change | None:
    """Enter or correct one turn of the two-player draft.

    Optional. Each seat enters its own turns in order, whether or not the other does, and may
    correct them until it has played a card.
    """
    if write.correct:
        _check_corrects(write, hand, write.body.seat)
        return draft.correct_draw(write.game, hand, draw, write.body)
    sender = _sender(write, hand, write.body.seat)
    return draft.record_draw(write.game, hand, draw, write.body, sender)


@game_write(routes, "DELETE", DRAW, overwrites=True)
def rewind_draws(write: Write, hand: int, draw: int) -> Change | None:
    """Rewind the draft to before this turn.

    Needs `If-Match`.
    """
    return draft.rewind_draft(write.game, hand, draw)


@game_write(routes, "PUT", MISDEAL, by_seat=True)
def claim_misdeal(write: Write, hand: int, seat: int) -> Change | None:
    """Claim a misdeal for a seat, before the first card.

    It throws the hand in, by a `redeal` ruling. The seat's cards must qualify if they are entered,
    and a seat's own token needs them entered.
    """
    return misdeals.claim_misdeal(write.game, hand, seat, _sender(write, hand, seat))
