"""Whether a seat's cards entitle it to throw the hand in."""

from scorekeeper.referee.deal import Deal
from scorekeeper.referee.deck import Cards


def whole_hand(deal: Deal, seat: int) -> Cards:
    """The cards that the seat was dealt or drew, or none unless all of them are entered."""
    own = deal.entered[seat]
    cards = own.dealt | own.kept
    return cards if cards.bit_count() == deal.size else 0


def is_misdeal(deal: Deal, cards: Cards) -> bool:
    """Face cards are jacks, queens and kings. Jokers and promoted cards are spades."""
    no_spades, no_faces = not cards & deal.deck.spades, not cards & deal.deck.faces
    return {
        "never": False,
        "no_spades": no_spades,
        "no_spades_or_no_faces": no_spades or no_faces,
        "no_spades_and_no_faces": no_spades and no_faces,
    }[deal.table.rules.misdeal]
