"""The two reads that go beyond the game's document: a hand's tricks, and a seat's own cards."""

from msgspec import json

from scorekeeper.game.ledger import Game
from scorekeeper.game.pages import Json, present
from scorekeeper.game.refereeing.pages import with_tricks
from scorekeeper.game.refereeing.slots import check_has_seat
from scorekeeper.game.slots import recorded_slot
from scorekeeper.referee.holdings import holding, seen_by
from scorekeeper.referee.legality import legal_cards
from scorekeeper.referee.log import progress_of
from scorekeeper.referee.misdeals import is_misdeal, whole_hand
from scorekeeper.rules.refusal import Refusal
from scorekeeper.rules.settlement import OPEN, PLAYING


def hand_view(game: Game, number: int) -> Json:
    slot = recorded_slot(game, number)
    return with_tricks(json.decode(game.pages[slot.index]), slot.table, slot.hand)


def cards_view(game: Game, number: int, seat: int) -> Json:
    """Private. It is drawn from nothing that the seat may not see."""
    check_has_seat(game, seat)
    slot = recorded_slot(game, number)
    if slot.hand.deleted:
        raise Refusal("not_found", f"Hand {number} was struck out.")
    progress = progress_of(slot.table, slot.hand)
    deal, held, listed = progress.deal, holding(progress, seat), progress.deal.deck.listed
    if not seen_by(deal, seat) | deal.received(seat):
        detail = f"No cards are entered for {slot.table.name(seat)} in hand {number}."
        raise Refusal("not_found", detail)
    dealt, is_person = whole_hand(deal, seat), seat < slot.table.variant.people
    in_time = slot.status in OPEN and not progress.plays
    return present(
        seat=seat,
        cards=listed(held.cards & ~progress.gone),
        legal=legal_cards(progress, seat) if slot.status == PLAYING else [],
        complete=not held.spare and (held.cards | progress.played[seat]).bit_count() == deal.size,
        dealt=listed(dealt) or None,
        passed=listed(deal.entered[seat].passed) or None,
        received=listed(deal.received(seat)) or None,
        discarded=listed(deal.entered[seat].discarded) or None,
        may_claim_misdeal=bool(dealt and is_person and in_time and is_misdeal(deal, dealt)),
    )
