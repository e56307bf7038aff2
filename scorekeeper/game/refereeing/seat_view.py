"""The two reads that go beyond the game's document: a hand's tricks, and a seat's own cards."""

from msgspec import json

from scorekeeper.common.json import Json, without_none
from scorekeeper.common.refusal import Refusal
from scorekeeper.game.game import Game
from scorekeeper.game.hand_target import recorded_target
from scorekeeper.game.refereeing.permissions import check_has_seat
from scorekeeper.game.refereeing.views import with_tricks
from scorekeeper.referee.holdings import holding, seen_by, still_held
from scorekeeper.referee.legality import is_misdeal, legal_cards, whole_hand
from scorekeeper.referee.log import UNSEEN, draw_numbers, draws_of, progress_of
from scorekeeper.rules.hand import Hand
from scorekeeper.rules.settlement import OPEN, PLAYING


def hand_with_tricks_view(game: Game, number: int) -> Json:
    target = recorded_target(game, number)
    return with_tricks(json.decode(game.hand_views[target.index]), target.table, target.hand)


def cards_view(game: Game, number: int, seat: int) -> Json:
    """Show a seat its own cards, drawing on nothing that it may not see."""
    check_has_seat(game, seat)
    target = recorded_target(game, number)
    if target.hand.deleted:
        raise Refusal("not_found", f"Hand {number} was struck out.")
    progress = progress_of(target.table, target.hand)
    deal, held, listed = progress.deal, holding(progress, seat), progress.deal.deck.listed
    if not seen_by(deal, seat) | deal.received(seat):
        detail = f"No cards are entered for {target.table.name(seat)} in hand {number}."
        raise Refusal("not_found", detail)
    dealt, is_person = whole_hand(deal, seat), seat < target.table.variant.people
    in_time = target.status in OPEN and not progress.plays
    return without_none(
        seat=seat,
        cards=listed(still_held(progress, seat).cards),
        legal=legal_cards(progress, seat) if target.status == PLAYING else [],
        complete=not held.spare and (held.cards | progress.played[seat]).bit_count() == deal.size,
        dealt=listed(dealt) or None,
        passed=listed(deal.entered[seat].passed) or None,
        received=listed(deal.received(seat)) or None,
        discarded=listed(deal.entered[seat].discarded) or None,
        draws=_draws(target.hand, seat) or None,
        may_claim_misdeal=bool(dealt and is_person and in_time and is_misdeal(deal, dealt)),
    )


def _draws(hand: Hand, seat: int) -> list[Json]:
    numbers = [number for number, drawer in draw_numbers(hand).items() if drawer == seat]
    return [
        without_none(number=number, kept=kept, discarded=None if other == UNSEEN else other)
        for number, (kept, other) in zip(numbers, draws_of(hand, seat), strict=True)
    ]
