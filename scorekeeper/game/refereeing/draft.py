"""The two-player draft. Each seat enters its own turns in order, with or without the other's."""

from scorekeeper.common.refusal import Path, Refusal, check_range
from scorekeeper.common.words import printable
from scorekeeper.game.events import Change
from scorekeeper.game.game import Game
from scorekeeper.game.hand_target import HandTarget, target_for
from scorekeeper.game.refereeing.consistency import check_bid
from scorekeeper.game.refereeing.permissions import (
    check_not_struck_out,
    check_takes_cards,
    read_deck_card,
    target_to_correct,
)
from scorekeeper.game.refereeing.private_cards import check_entry, check_not_seen, dealt_twice
from scorekeeper.game.requests import DrawReport, Sender
from scorekeeper.referee.log import UNSEEN, Draw, deal_of, drawer, draws_of, pile_of, with_draws
from scorekeeper.rules.hand import Hand


def record_draw(
    game: Game, number: int, k: int, request: DrawReport, sender: Sender
) -> Change | None:
    """Record draw k, or add the discard to one that has only its kept card."""
    target = target_for(game, number, stands=sender.queued)
    draw, turn, draws = _read(target, k, request), (k - 1) // 2, draws_of(target.hand, request.seat)
    if turn < len(draws):
        if draw in (draws[turn], Draw(draws[turn].kept)):
            return None
        if draws[turn] != Draw(draw.kept):
            check_not_struck_out(target)
            raise target.conflict(f"Draw {k} of hand {number} is recorded with other cards.")
    elif turn > len(draws):
        name, following = target.table.name(request.seat), k - 2 * (turn - len(draws))
        raise Refusal("out_of_sequence", f"{name}'s next draw is {following}, not {k}.")
    check_takes_cards(target, sender)
    hand = _drawn(target, turn, draw, request)
    if sender.sees_all:
        check_not_seen(deal_of(target.table, hand), request.seat, _placed(draw))
    return target.change("draw_recorded", hand, seat=request.seat, draw=k)


def correct_draw(game: Game, number: int, k: int, request: DrawReport) -> Change | None:
    """Replace the cards of draw k."""
    target = target_to_correct(game, number)
    draw, turn, draws = _read(target, k, request), (k - 1) // 2, draws_of(target.hand, request.seat)
    if turn >= len(draws):
        raise Refusal("not_found", f"Hand {number} has no draw {k}.")
    if draw == draws[turn]:
        return None
    return target.change(
        "draw_corrected", _drawn(target, turn, draw, request), seat=request.seat, draw=k
    )


def rewind_draft(game: Game, number: int, k: int) -> Change | None:
    """Take back draw k and all after it."""
    target = target_to_correct(game, number)
    _check_number(target, k)
    hand = target.hand
    for first in (k, k + 1):
        seat = drawer(hand, first)
        if (draws := draws_of(hand, seat))[(first - 1) // 2 :]:
            hand = with_draws(hand, seat, draws[: (first - 1) // 2])
    return None if hand == target.hand else target.change("draws_rewound", hand, draw=k)


def _check_number(target: HandTarget, k: int) -> None:
    variant, most = target.table.variant, 2 * target.table.tricks
    if variant.piles == variant.seats:
        raise Refusal("no_draft", "Only the two-player game has a draft.")
    if not 1 <= k <= most:
        raise Refusal("not_found", f"The draft has draws 1 to {most}, not {printable(k)}.")


def _read(target: HandTarget, k: int, request: DrawReport) -> Draw:
    _check_number(target, k)
    table, due = target.table, drawer(target.hand, k)
    if check_range("A seat", request.seat, 0, 1, ("seat",)) != due:
        detail = f"Draw {k} is {table.name(due)}'s, not {table.name(request.seat)}'s."
        raise Refusal("out_of_turn", detail, ("seat",))
    kept = read_deck_card(table, request.kept, ("kept",))
    if request.discarded is None:
        return Draw(kept)
    if (discarded := read_deck_card(table, request.discarded, ("discarded",))) == kept:
        raise Refusal("listed_twice", "A card cannot be both kept and discarded.", ("discarded",))
    return Draw(kept, discarded)


def _placed(draw: Draw) -> dict[str, Path]:
    return {card: (field,) for field, card in draw._asdict().items() if card != UNSEEN}


def _drawn(target: HandTarget, turn: int, draw: Draw, request: DrawReport) -> Hand:
    table, seat = target.table, request.seat
    draws, dealt = draws_of(target.hand, seat), pile_of(target.hand, "dealt", seat)
    for card, at in _placed(draw).items():
        if any(card in other for other in draws[:turn] + draws[turn + 1 :]):
            raise dealt_twice(deal_of(table, target.hand), seat, at)
    if dealt and (draw.kept not in dealt or draw.discarded in dealt):
        raise target.conflict(f"That draw does not fit the cards entered for {table.name(seat)}.")
    hand = with_draws(target.hand, seat, [*draws[:turn], draw, *draws[turn + 1 :]])
    check_entry(target, hand, seat, _placed(draw))
    if not request.stands:
        check_bid(table, hand, seat)
    return hand
