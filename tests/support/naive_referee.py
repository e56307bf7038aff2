"""A second referee, written from the rules in the plainest way. It imports nothing of ours."""

from itertools import combinations

RANKS = "23456789TJQKA"


class NaiveReferee:
    def __init__(
        self, top_trumps=(), removed=(), any_time=False, lowest_club=False, decks=1, later_wins=True
    ):
        self.later_wins = later_wins
        self.top = list(top_trumps)
        self.any_time = any_time
        self.lowest_club = lowest_club
        pack = [rank + suit for rank in RANKS for suit in "CDHS"]
        jokers = [card for card in self.top if card in ("BJ", "LJ")]
        self.deck = [card for card in pack + jokers if card not in removed] * decks
        self.first_club = next(card for card in self.deck if self.suit(card) == "C")

    def suit(self, card):
        return "S" if card in self.top else card[1]

    def height(self, card):
        return 100 - self.top.index(card) if card in self.top else RANKS.index(card[0])

    def of_suit(self, cards, suit):
        return [card for card in cards if ("S" if card in self.top else card[1]) == suit]

    def legal(self, held, trick, earlier):
        """`trick` is the cards on the table; `earlier` is every card played, those included."""
        if trick:
            return self.of_suit(held, self.suit(trick[0])) or list(held)
        if self.lowest_club and not earlier:
            return [card for card in held if card == self.first_club]
        if self.any_time or self.of_suit(earlier, "S"):
            return list(held)
        return [card for card in held if self.suit(card) != "S"] or list(held)

    def winning_card(self, trick):
        contenders = self.of_suit(trick, "S") or self.of_suit(trick, self.suit(trick[0]))
        return max(contenders, key=self.height)

    def winning_place(self, trick):
        best = self.winning_card(trick)
        places = [at for at, card in enumerate(trick) if card == best]
        return places[-1] if self.later_wins else places[0]

    def illegal_plays(self, seat, hand, plays, seats):
        """The numbers of the seat's plays that were illegal, if it began with this hand."""
        held, cards, found = list(hand), [card for _, card in plays], []
        for at, (player, card) in enumerate(plays):
            if player == seat:
                if card not in self.legal(held, cards[at - at % seats : at], cards[:at]):
                    found.append(at + 1)
                held.remove(card)
        return found

    def lawful_deals(self, plays, seats, size):
        """Every set of hands from which these plays were all legal. For very small decks."""
        played = {card for _, card in plays}
        unplayed = [card for card in self.deck if card not in played]
        deals = [[]]
        for seat in range(seats):
            shown = [card for player, card in plays if player == seat]
            hands = [{*shown, *rest} for rest in combinations(unplayed, size - len(shown))]
            hands = [hand for hand in hands if not self.illegal_plays(seat, hand, plays, seats)]
            deals = _extended(deals, hands)
        return deals

    def suits_can_be_shared(self, plays, seats, size, known, spades_dealt):
        """The same question for a whole deck, asked of the suits' lengths. No passes."""
        placed = [card for seat, card in plays if seat not in known]
        placed += [card for hand in known.values() for card in hand]
        left = {s: len(self.of_suit(self.deck, s)) - len(self.of_suit(placed, s)) for s in "SHDC"}
        wants = []
        for seat in range(seats):
            hand = known.get(seat) or [card for player, card in plays if player == seat]
            if self.illegal_plays(seat, hand, plays, seats):
                return False
            # A suit is open to the seat if one more card of it would have made no play illegal.
            suits = [
                s for s in "SHDC" if not self.illegal_plays(seat, [*hand, "?" + s], plays, seats)
            ]
            room = size - len(hand)
            if seat in spades_dealt:
                spades = spades_dealt[seat] - len(self.of_suit(hand, "S"))
                if not 0 <= spades <= room:
                    return False
                wants += [[s for s in suits if s == "S"]] * spades
                room, suits = room - spades, [s for s in suits if s != "S"]
            wants += [suits] * room
        return _matched(wants, left)


def _extended(deals, hands):
    for deal in deals:
        taken = set().union(*deal)
        yield from ([*deal, hand] for hand in hands if taken.isdisjoint(hand))


def _matched(wants, left):
    """Gives each want a card of a suit that it accepts, moving earlier ones aside as needed."""
    given = {suit: [] for suit in left}

    def give(want, tried):
        for suit in want:
            if suit not in tried:
                tried.add(suit)
                if len(given[suit]) < left[suit]:
                    given[suit].append(want)
                    return True
                for other in given[suit]:
                    if give(other, tried):
                        given[suit].remove(other)
                        given[suit].append(want)
                        return True
        return False

    return all(give(want, set()) for want in wants)
