"""A hand's bids and tricks, and the table's rulings and substitutions."""

from flask import Response
from msgspec import json
from msgspec.structs import replace

from scorekeeper.api.game_writes import GAME, Write, game_write
from scorekeeper.api.request import backend, caller
from scorekeeper.api.responses import versioned
from scorekeeper.api.routing import Routes
from scorekeeper.api.schemas.hand import (
    BidInput,
    HandInput,
    HandWithTricks,
    RulingInput,
    SubstituteInput,
)
from scorekeeper.common.ids import GameId
from scorekeeper.game import hands, rulings
from scorekeeper.game.events import Change
from scorekeeper.game.refereeing.permissions import check_before_first_card
from scorekeeper.game.refereeing.seat_view import hand_with_tricks_view
from scorekeeper.service.games.lifecycle import Document, read_game

routes = Routes("Hands")
HAND = "/hands/<number:hand>"
_SEATS = [
    {"bid": 3, "tricks": 4},
    {"kind": "nil", "tricks": 0},
    {"bid": 3, "tricks": 4},
    {"bid": 5, "tricks": 5},
]


@routes.route(
    "GET", GAME + HAND, answer=HandWithTricks, token="any of the game's tokens", versioned=True
)
def get_hand(game_id: GameId, hand: int) -> Response:
    """Read one hand, with its tricks if it is refereed.

    The ETag is the game's, so the hand can be edited and sent back as a correction.
    """
    game, _ = read_game(backend(), game_id, caller())
    return versioned(Document(game.version, json.encode(hand_with_tricks_view(game, hand))))


@game_write(routes, "PUT", HAND, HandInput, example={"seats": _SEATS}, correctable=True)
def put_hand(write: Write, hand: int) -> Change | None:
    """Record or correct a hand's bids and tricks.

    What is recorded already changes nothing, more fills the hand in, and a contradiction is 409
    `hand_conflict`. A correction replaces the bids and tricks, and rescores what follows; one
    that gives only `dealer` or `played_after` keeps them.
    Counts no lower than the tricks already won finish a hand that is partly refereed.
    """
    report = replace(write.body, stands=True) if write.stands else write.body
    return (hands.correct_hand if write.correct else hands.record_hand)(write.game, hand, report)


@game_write(routes, "DELETE", HAND, overwrites=True)
def delete_hand(write: Write, hand: int) -> Change | None:
    """Strike out a hand.

    It keeps its number. Needs `If-Match`.
    """
    return hands.strike_out(write.game, hand)


@game_write(
    routes, "PUT", f"{HAND}/bids/<number:seat>", BidInput, example={"bid": 3},
    correctable=True, by_seat=True,
)  # fmt: skip
def put_bid(write: Write, hand: int, seat: int) -> Change | None:
    """Record or correct one bid.

    Bids may arrive in any order. Where a side gives one number, either partner enters it. Once
    a card has been played, only the score token can add a bid.
    """
    if write.correct:
        return hands.correct_bid(write.game, hand, seat, write.body)
    change = hands.record_bid(write.game, hand, seat, write.body, write.stands)
    if change and write.grant.seat is not None:
        check_before_first_card(write.game, hand)
    return change


ruling_routes = Routes("Rulings")
RULING = f"{HAND}/rulings/<number:ruling>"
SUBSTITUTION = f"{HAND}/substitutions/<number:seat>"


@game_write(
    ruling_routes,
    "PUT",
    RULING,
    RulingInput,
    example={"kind": "renege", "side": 1},
    correctable=True,
)
def put_ruling(write: Write, hand: int, ruling: int) -> Change | None:
    """Record or correct a ruling.

    Between hands, a ruling belongs to the next one.
    """
    if write.correct:
        return rulings.correct_ruling(write.game, hand, ruling, write.body)
    return rulings.make_ruling(write.game, hand, ruling, write.body, write.stands)


@game_write(ruling_routes, "DELETE", RULING)
def withdraw_ruling(write: Write, hand: int, ruling: int) -> Change | None:
    """Withdraw a ruling.

    It keeps its number.
    """
    return rulings.withdraw_ruling(write.game, hand, ruling)


@game_write(
    ruling_routes, "PUT", SUBSTITUTION, SubstituteInput, example={"name": "Eve"}, correctable=True
)
def put_substitution(write: Write, hand: int, seat: int) -> Change | None:
    """Seat someone else, from this hand on."""
    if write.correct:
        return rulings.correct_substitution(write.game, hand, seat, write.body["name"])
    return rulings.substitute(write.game, hand, seat, write.body["name"], write.stands)


@game_write(ruling_routes, "DELETE", SUBSTITUTION)
def withdraw_substitution(write: Write, hand: int, seat: int) -> Change | None:
    """Withdraw a substitution."""
    return rulings.withdraw_substitution(write.game, hand, seat)
