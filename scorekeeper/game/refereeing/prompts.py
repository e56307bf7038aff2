"""What a refereed hand waits for."""

from scorekeeper.game.pages import Json, present
from scorekeeper.game.refereeing.pages import trick_page
from scorekeeper.referee.deal import opening_leader
from scorekeeper.referee.log import draw_numbers, drawer, progress_of
from scorekeeper.referee.tricks import Progress
from scorekeeper.rules.hand import Hand
from scorekeeper.rules.partnerships import declarer
from scorekeeper.rules.table import Table


def draw_step(table: Table, hand: Hand) -> Json | None:
    """Asked of a table only once it has begun to enter its draft, and of no seat that has not."""
    entered = draw_numbers(hand) if hand.cards and not (hand.has_bids or hand.cards.plays) else {}
    if not entered:
        return None
    seats = set(entered.values()) if max(entered) > 1 else (0, 1)
    for k in range(1, 2 * table.tricks + 1):
        if k not in entered and drawer(hand, k) in seats:
            return {"action": "draw", "seat": drawer(hand, k), "draw": k}
    return None


def play_step(table: Table, hand: Hand) -> Json:
    """Once the bids are in. Until a card is entered, the table may yet just count its tricks."""
    if not hand.cards:
        return present(action="tricks", leader=opening_leader(table, hand))
    progress = progress_of(table, hand)
    deal, turn = progress.deal, progress.turn
    if (seat := _next_to_pass(hand, progress)) is not None:
        return present(action="pass", seat=seat, cards_to_pass=deal.swaps[seat], leader=deal.leader)
    return present(
        action="play",
        seat=turn,
        played_by=declarer(table.variant, hand) if turn == table.variant.people else None,
        play=len(progress.plays) + 1,
        must_lead=deal.deck.lowest_club if turn is None else None,
        spades_broken=progress.broken_in is not None,
        trick=trick_page(progress, progress.trick),
        last_trick=trick_page(progress, progress.finished[-1]) if progress.finished else None,
    )


def _next_to_pass(hand: Hand, progress: Progress) -> int | None:
    """A nil bidder passes first. A seat whose cards are not entered is not waited for."""
    deal = progress.deal
    owing = [
        seat
        for seat, entered in enumerate(deal.entered)
        if deal.swaps[seat] and entered.dealt and not entered.passed and not progress.plays
    ]
    return min(owing, key=lambda seat: not hand.nils_among((seat,)), default=None)
