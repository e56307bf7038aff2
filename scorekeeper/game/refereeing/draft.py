"""The two-player draft. Each seat enters its own turns in order, with or without the other's."""

from scorekeeper.game.changes import Change
from scorekeeper.game.ledger import Game
from scorekeeper.game.refereeing.agreement import check_bid
from scorekeeper.game.refereeing.piles import check_entry, check_not_seen, dealt_twice
from scorekeeper.game.refereeing.requests import DrawReport, Sender
from scorekeeper.game.refereeing.slots import (
    check_not_struck_out,
    check_takes_cards,
    read_deck_card,
    slot_to_correct,
)
from scorekeeper.game.slots import Slot, slot_for
from scorekeeper.referee.log import UNSEEN, Draw, deal_of, drawer, draws_of, pile_of, with_draws
from scorekeeper.rules.hand import Hand
from scorekeeper.rules.refusal import Path, Refusal, check_range
from scorekeeper.rules.words import printable


def record_draw(game: Game, number: int, k: int, said: DrawReport, sender: Sender) -> Change | None:
    slot = slot_for(game, number, stands=sender.queued)
    draw, turn, draws = _read(slot, k, said), (k - 1) // 2, draws_of(slot.hand, said.seat)
    if turn < len(draws):
        if draw in (draws[turn], Draw(draws[turn].kept)):
            return None
        if draws[turn] != Draw(draw.kept):
            check_not_struck_out(slot)
            raise slot.conflict(f"Draw {k} of hand {number} is recorded with other cards.")
    elif turn > len(draws):
        name, following = slot.table.name(said.seat), k - 2 * (turn - len(draws))
        raise Refusal("out_of_sequence", f"{name}'s next draw is {following}, not {k}.")
    check_takes_cards(slot, sender)
    hand = _drawn(slot, turn, draw, said)
    if sender.sees_all:
        check_not_seen(deal_of(slot.table, hand), [1 - said.seat], _placed(draw))
    return slot.change("draw_recorded", hand, seat=said.seat, draw=k)


def correct_draw(game: Game, number: int, k: int, said: DrawReport) -> Change | None:
    slot = slot_to_correct(game, number)
    draw, turn, draws = _read(slot, k, said), (k - 1) // 2, draws_of(slot.hand, said.seat)
    if turn >= len(draws):
        raise Refusal("not_found", f"Hand {number} has no draw {k}.")
    if draw == draws[turn]:
        return None
    return slot.change("draw_corrected", _drawn(slot, turn, draw, said), seat=said.seat, draw=k)


def rewind_draft(game: Game, number: int, k: int) -> Change | None:
    """Takes back draw k and all after it."""
    slot = slot_to_correct(game, number)
    _check_number(slot, k)
    hand = slot.hand
    for first in (k, k + 1):
        seat = drawer(hand, first)
        if (draws := draws_of(hand, seat))[(first - 1) // 2 :]:
            hand = with_draws(hand, seat, draws[: (first - 1) // 2])
    return None if hand == slot.hand else slot.change("draws_rewound", hand, draw=k)


def _check_number(slot: Slot, k: int) -> None:
    variant, most = slot.table.variant, 2 * slot.table.tricks
    if variant.piles == variant.seats:
        raise Refusal("no_draft", "Only the two-player game has a draft.")
    if not 1 <= k <= most:
        raise Refusal("not_found", f"The draft has draws 1 to {most}, not {printable(k)}.")


def _read(slot: Slot, k: int, said: DrawReport) -> Draw:
    _check_number(slot, k)
    table, due = slot.table, drawer(slot.hand, k)
    if check_range("A seat", said.seat, 0, 1, ("seat",)) != due:
        detail = f"Draw {k} is {table.name(due)}'s, not {table.name(said.seat)}'s."
        raise Refusal("out_of_turn", detail, ("seat",))
    kept = read_deck_card(table, said.kept, ("kept",))
    if said.discarded is None:
        return Draw(kept)
    if (discarded := read_deck_card(table, said.discarded, ("discarded",))) == kept:
        raise Refusal("listed_twice", "A card cannot be both kept and discarded.", ("discarded",))
    return Draw(kept, discarded)


def _placed(draw: Draw) -> dict[str, Path]:
    return {card: (field,) for field, card in draw._asdict().items() if card != UNSEEN}


def _drawn(slot: Slot, turn: int, draw: Draw, said: DrawReport) -> Hand:
    table, seat = slot.table, said.seat
    draws, dealt = draws_of(slot.hand, seat), pile_of(slot.hand, "dealt", seat)
    for card, at in _placed(draw).items():
        if any(card in other for other in draws[:turn] + draws[turn + 1 :]):
            raise dealt_twice(deal_of(table, slot.hand), seat, at)
    if dealt and (draw.kept not in dealt or draw.discarded in dealt):
        raise slot.conflict(f"That draw does not fit the cards entered for {table.name(seat)}.")
    hand = with_draws(slot.hand, seat, [*draws[:turn], draw, *draws[turn + 1 :]])
    check_entry(slot, hand, seat, _placed(draw))
    if not said.stands:
        check_bid(table, hand, seat)
    return hand
