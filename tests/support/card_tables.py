"""Seeded hands of real cards, played by the naive referee, for ours to follow."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from scorekeeper.referee.deal import Entered, deal_for, deck_of
from scorekeeper.rules.hand import Bid, blank_hand
from scorekeeper.rules.presets import inherited_rules, overridden
from scorekeeper.rules.table import Table
from scorekeeper.rules.variants import VARIANTS
from tests.support.naive_referee import NaiveReferee
from tests.support.notation import NAMES

PROMOTED = {"top_trumps": ["BJ", "LJ", "2S"], "removed_cards": ["2D", "2H"]}
DEUCES = {"top_trumps": ["BJ", "LJ", "2D", "2S"], "removed_cards": ["2C", "2H"]}
DECKS = [{}, PROMOTED, DEUCES, {"top_trumps": ["2C", "AH"]}]
DECKS_FOR_THREE = [
    {},
    {"top_trumps": ["BJ", "LJ"], "removed_cards": []},
    {**DEUCES, "removed_cards": ["2C", "2H", "3C"]},
]
DECKS_FOR_FIVE = [{}, {**PROMOTED, "removed_cards": ["2D", "2H", "2C", "3C"]}]
DECKS_FOR_SIX = [
    {},
    {"identical_cards": "earlier"},
    {"top_trumps": ["BJ", "LJ", "2D"], "removed_cards": []},
    {"decks": 1},
]
KITTY = {"kitty": "dealer", "top_trumps": ["BJ", "LJ"]}
PAIRS = ("partners", "six_player_pairs")


def table_of(variant="partners", **rules):
    chosen = VARIANTS[variant]
    return Table(chosen, overridden(chosen, inherited_rules(chosen), rules), NAMES[: chosen.people])


def random_rules(rng, variant=None):
    variant = variant or rng.choice([*PAIRS, *VARIANTS])
    shape = VARIANTS[variant]
    decks = {3: DECKS_FOR_THREE, 5: DECKS_FOR_FIVE, 6: DECKS_FOR_SIX}.get(shape.piles, DECKS)
    rules = dict(rng.choice([*decks, KITTY] if shape.people == 4 else decks))
    rules["lead_spades"] = rng.choice(["once_broken", "once_broken", "any_time"])
    if shape.piles == shape.people and "kitty" not in rules and rng.random() < 0.25:
        rules["first_lead"] = "lowest_club"
    elif rng.random() < 0.2:
        rules["first_lead"] = "highest_bidder"
    if variant != "three_player_dummy":
        rules["bid_style"] = rng.choice(["free", "free", "free", "whiz", "mirror"])
    if variant in PAIRS and rng.random() < 0.5:
        rules.update(nil_pass=rng.choice([1, 2]), blind_nil_pass=2)
    return variant, rules


@dataclass
class RealHand:
    """Everything that happened before the first card, whether or not anybody entered it."""

    table: Table
    naive: NaiveReferee
    dealer: int
    dealt: list
    discards: list
    bids: list = field(default_factory=list)
    passed: dict = field(default_factory=dict)
    held: list = field(default_factory=list)

    @property
    def order(self):
        if not self.table.variant.has_dummy:
            return list(range(len(self.dealt)))
        bidders = [(self.dealer + step) % 3 for step in (1, 2, 3)]
        declarer = sorted(bidders, key=lambda seat: -self.bids[seat].tricks)[0]
        return [declarer, (declarer + 1) % 3, 3, (declarer + 2) % 3]

    @property
    def leader(self):
        if self.naive.lowest_club:
            return next(
                seat for seat, held in enumerate(self.held) if self.naive.first_club in held
            )
        people = self.table.variant.people
        bidders = [(self.dealer + step + 1) % people for step in range(people)]
        if self.table.rules.first_lead == "highest_bidder":
            bidders.sort(key=lambda seat: -self.bids[seat].tricks)
        return bidders[0]

    @property
    def spades_bid(self):
        style = self.table.rules.bid_style
        binding = {"whiz": ["plain"], "mirror": ["plain", "nil"]}.get(style, [])
        free = [
            seat
            for side in self.table.variant.sides
            if self.table.rules.decks == 2
            and sum(self.bids[s].tricks for s in side) == self.table.tricks
            for seat in side
        ]
        bids = enumerate(self.bids)
        return {seat: bid.tricks for seat, bid in bids if bid.kind in binding and seat not in free}

    def as_entered(self, known=(), passes=(), drawn=None):
        """Our deal, given these seats' cards and passes, and so many of each seat's draws."""
        hand = blank_hand(self.table.variant, 1, self.dealer)
        hand = replace(hand, seat_bids=(*self.bids, None)[: len(self.dealt)])
        cards = deck_of(self.table).set_of
        entered = tuple(
            Entered(
                cards(dealt if seat in known else ()),
                cards(self.passed.get(seat, ()) if seat in passes else ()),
                cards(dealt[: drawn[seat]] if drawn else ()),
                cards(self.discards[seat][: drawn[seat]] if drawn else ()),
            )
            for seat, dealt in enumerate(self.dealt)
        )
        return deal_for(self.table, hand, entered)


def real_hand(rng, table):
    rules, variant = table.rules, table.variant
    any_time, lowest = rules.lead_spades == "any_time", rules.first_lead == "lowest_club"
    naive = NaiveReferee(
        rules.top_trumps,
        rules.removed_cards,
        any_time,
        lowest,
        rules.decks,
        rules.identical_cards == "later",
    )
    cards = rng.sample(naive.deck, len(naive.deck))
    if rng.random() < 0.4:
        # A poor shuffle leaves long suits, and with them voids and hands of only spades.
        cards.sort(key=lambda card: "SHDC".index(naive.suit(card)) + rng.gauss(0, 1.2))
    if rules.kitty != "none":
        del cards[rng.randrange(54)], cards[rng.randrange(53)]
    size = len(cards) // variant.piles
    piles = [cards[at : at + size] for at in range(0, size * variant.piles, size)]
    rng.shuffle(piles)
    seats = variant.seats
    real = RealHand(table, naive, rng.randrange(variant.people), piles[:seats], piles[seats:])
    real.bids = [_bid(rng, real, seat) for seat in range(variant.people)]
    real.held = [list(pile) for pile in real.dealt]
    for side in variant.sides if variant.name in PAIRS else ():
        sizes = {"nil": rules.nil_pass, "blind_nil": rules.blind_nil_pass, "plain": 0}
        swap = max(sizes[real.bids[seat].kind] for seat in side)
        for seat in rng.sample(side, 2) if swap else ():
            real.passed[seat] = rng.sample(real.held[seat], swap)
            for card in real.passed[seat]:
                real.held[seat].remove(card)
                real.held[sum(side) - seat].append(card)
    return real


def _bid(rng, real, seat):
    style, spades = real.table.rules.bid_style, len(real.naive.of_suit(real.dealt[seat], "S"))
    if real.table.variant.has_dummy:
        return Bid("plain", rng.randint(4, 7))
    if rng.random() < 0.08:
        return Bid("blind_nil", 0)
    if style != "mirror" and rng.random() < 0.25:
        return Bid("nil", 0)
    number = rng.randint(1, 4) if style == "free" else spades
    return Bid("plain" if number else "nil", number)


def turns(real, choose):
    """Plays the hand. Yields the seat, its cards, its legal cards, the trick, and its choice."""
    order, seat, held = real.order, real.leader, [list(cards) for cards in real.held]
    earlier, trick = [], []
    while held[seat]:
        legal = real.naive.legal(held[seat], trick, earlier)
        card = choose(held[seat], legal)
        yield seat, list(held[seat]), legal, list(trick), card
        held[seat].remove(card)
        earlier.append(card)
        trick.append(card)
        steps = 1
        if len(trick) == len(order):
            steps, trick = 1 + real.naive.winning_place(trick), []
        seat = order[(order.index(seat) + steps) % len(order)]
