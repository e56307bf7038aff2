"""What is settled before the first card: who sits where, who leads, and any cards entered."""

from typing import NamedTuple

from msgspec import Struct

from scorekeeper.referee.deck import Cards, Deck, deck_for
from scorekeeper.rules.hand import BLIND_NIL, NIL, PLAIN, Hand
from scorekeeper.rules.partnerships import declarer
from scorekeeper.rules.table import Table


class Entered(NamedTuple):
    """What has been entered of one seat's cards. All of it is private."""

    dealt: Cards = 0
    passed: Cards = 0
    kept: Cards = 0
    discarded: Cards = 0


class Deal(Struct, frozen=True, cache_hash=True):
    table: Table
    deck: Deck
    size: int  # cards to a seat
    order: tuple[int, ...]  # the seats, clockwise
    leader: int | None  # None: whoever holds the lowest club
    swaps: tuple[int, ...]  # by seat: how many cards it swaps with its partner
    spades_bid: tuple[int | None, ...]  # by seat: how many spades its bid says that it was dealt
    entered: tuple[Entered, ...]
    has_entries: bool  # whether any seat has entered any card

    def left_of(self, seat: int) -> int:
        return self.order[(self.order.index(seat) + 1) % len(self.order)]

    def partner_of(self, seat: int) -> int:
        return self.table.variant.partner_of(seat)

    def sharers(self, seat: int) -> tuple[int, ...]:
        """Return the seats among which this seat's cards can have moved, itself included."""
        return tuple(sorted((seat, self.partner_of(seat)))) if self.swaps[seat] else (seat,)

    @property
    def groups(self) -> list[tuple[int, ...]]:
        """The seats, each alone or with the partner that it swaps cards with."""
        return list(dict.fromkeys(map(self.sharers, range(len(self.order)))))

    def received(self, seat: int) -> Cards:
        return self.entered[self.partner_of(seat)].passed if self.swaps[seat] else 0


def deck_of(table: Table) -> Deck:
    return deck_for(table.rules.top_trumps, table.rules.removed_cards, table.rules.decks)


def deal_for(table: Table, hand: Hand, entered: tuple[Entered, ...]) -> Deal:
    """Work out all that is settled before the first card."""
    seats = range(table.variant.seats)
    return Deal(
        table,
        deck_of(table),
        table.tricks,
        _order(table, hand),
        opening_leader(table, hand),
        tuple(cards_to_pass(table, hand, seat) for seat in seats),
        tuple(_spades_bid(table, hand, seat) for seat in seats),
        entered,
        any(map(any, entered)),
    )


def opening_leader(table: Table, hand: Hand) -> int | None:
    """Return who leads to the first trick, or None if it is whoever holds the lowest club."""
    if table.rules.first_lead == "lowest_club":
        return None
    if table.rules.first_lead == "dealers_left":
        return table.variant.left_of(hand.dealer)
    return max(table.bidding_order(hand.dealer), key=lambda seat: _share_of_bid(table, hand, seat))


def _share_of_bid(table: Table, hand: Hand, seat: int) -> int:
    """Return what a seat bid. Where its side gave one number, that stands for it unless nil."""
    own, whole = hand.seat_bids[seat], hand.side_bids[table.variant.side_of(seat)]
    if own and (own.is_nil or table.rules.bidding == "each"):
        return own.tricks
    return whole.tricks if whole else 0


def cards_to_pass(table: Table, hand: Hand, seat: int) -> int:
    """Count the cards that a seat swaps. After two nils there is one swap, of the larger number."""
    sizes = {NIL: table.rules.nil_pass, BLIND_NIL: table.rules.blind_nil_pass}
    nils = hand.nils_among(table.variant.sides[table.variant.side_of(seat)])
    return max((sizes[bid.kind] for bid in nils.values()), default=0)


def _order(table: Table, hand: Hand) -> tuple[int, ...]:
    variant, chosen = table.variant, declarer(table.variant, hand)
    if chosen is None:
        return tuple(range(variant.seats))
    first, last, _ = variant.bidding_order(chosen)
    return chosen, first, variant.dummy_seat, last


def _spades_bid(table: Table, hand: Hand, seat: int) -> int | None:
    style = table.rules.bid_style
    if style not in ("whiz", "mirror"):
        return None
    side = table.variant.sides[table.variant.side_of(seat)]
    # Two decks can deal partners more spades than they may bid, and then one of them bids fewer.
    if table.rules.decks > 1 and sum(b.tricks for b in hand.bids_of(side) if b) == table.tricks:
        return None
    if bid := hand.seat_bids[seat]:
        return bid.tricks if bid.kind == PLAIN or (bid.kind, style) == (NIL, "mirror") else None
    whole = hand.side_bids[table.variant.side_of(seat)]
    partners = hand.bids_of(table.variant.partners_of(seat))
    if whole and partners and all(partners):
        return whole.tricks - sum(bid.tricks for bid in partners if bid)
    return None
