"""Refereed hands in a scorer's notation, kept by the pure packages alone."""

from scorekeeper.game.refereeing import draft, misdeals, plays, private_cards, seat_view
from scorekeeper.game.requests import CardsReport, DrawReport, PlayReport, Sender, TrickReport
from tests.support.sheet import Sheet

SCORER, SEAT = Sender(), Sender(sees_all=False)

# Everyone holds every suit. TRICKS plays it out legally from seat 0's lead: 4, 3, 4 and 2 tricks.
DEAL = (
    "AS 7S 3S AH 7H 3H AD 7D 3D AC 9C 5C 2S",
    "KS 8S 4S KH 8H 4H KD 8D 4D KC 8C 4C 2H",
    "QS 9S 5S QH 9H 5H QD 9D 5D QC 7C 3C 2D",
    "JS TS 6S JH TH 6H JD TD 6D JC TC 6C 2C",
)
TRICKS = (
    "AH 2H 5H 6H",  # Ada
    "3H KH 9H TH",  # Ben
    "4H QH JH 7H",  # Cy
    "2D 6D AD 4D",  # Ada
    "3D KD 5D TD",  # Ben
    "8D QD JD 7D",  # Cy
    "3C 2C AC 4C",  # Ada
    "5C KC 7C 6C",  # Ben
    "8C QC TC 9C",  # Cy
    "9D 6S 2S 8H",  # Di, who trumps first
    "JC 3S 4S 5S",  # Cy
    "9S TS 7S 8S",  # Di
    "JS AS KS QS",  # Ada
)
WINNERS = (0, 1, 2, 0, 1, 2, 0, 1, 2, 3, 2, 3, 0)


class CardSheet(Sheet):
    """Cards go to hand `number`. Play goes on from wherever the hand stands."""

    number = 1

    def play(self, cards, seat=None, by=SCORER, stands=False):
        for card in cards.split():
            step = self.next
            due = step.get("seat", step.get("leader")) if seat is None else seat
            self.put(step.get("play", 1), due, card, by, stands)
        return self

    def put(self, k, seat, card, by=SCORER, stands=False):
        return self.write(plays.record_play, self.number, k, PlayReport(seat, card, stands), by)

    def correct_play(self, k, seat, card, stands=False):
        return self.write(plays.correct_play, self.number, k, PlayReport(seat, card, stands))

    def trick(self, t, cards, **more):
        said = TrickReport(cards.split(), **more)
        return self.write(plays.record_trick, self.number, t, said, SCORER)

    def tricks(self, *tricks):
        for cards in tricks:
            self.trick(self.next.get("trick", {"number": 1})["number"], cards)
        return self

    def correct_trick(self, t, cards, **more):
        return self.write(plays.correct_trick, self.number, t, TrickReport(cards.split(), **more))

    def rewind(self, k):
        return self.write(plays.rewind, self.number, k)

    def holds(self, seat, cards, by=SCORER, stands=False):
        said = CardsReport(cards.split(), stands)
        return self.write(private_cards.record_cards, self.number, seat, said, by)

    def dealt(self, *seats):
        for seat in seats or range(4):
            self.holds(seat, DEAL[seat])
        return self

    def correct_cards(self, seat, cards):
        return self.write(
            private_cards.correct_cards, self.number, seat, CardsReport(cards.split())
        )

    def forget_cards(self, seat):
        return self.write(private_cards.forget_cards, self.number, seat)

    def passes(self, seat, cards, by=SCORER):
        return self.write(
            private_cards.record_pass, self.number, seat, CardsReport(cards.split()), by
        )

    def correct_pass(self, seat, cards):
        return self.write(private_cards.correct_pass, self.number, seat, CardsReport(cards.split()))

    def forget_pass(self, seat):
        return self.write(private_cards.forget_pass, self.number, seat)

    def draws(self, k, seat, cards, by=SCORER, stands=False):
        said = DrawReport(seat, *cards.split(), stands=stands)
        return self.write(draft.record_draw, self.number, k, said, by)

    def correct_draw(self, k, seat, cards):
        return self.write(draft.correct_draw, self.number, k, DrawReport(seat, *cards.split()))

    def rewind_draft(self, k):
        return self.write(draft.rewind_draft, self.number, k)

    def claims_misdeal(self, seat, by=SCORER):
        return self.write(misdeals.claim_misdeal, self.number, seat, by)

    def cards(self, seat):
        return seat_view.cards_view(self.game, self.number, seat)

    @property
    def view(self):
        return seat_view.hand_with_tricks_view(self.game, self.number)

    @property
    def irregularities(self):
        return self.hand(self.number)["irregularities"]

    @property
    def faults(self):
        """Each irregularity's kind, seat, trick, and the trick that proved it."""
        fields = ("kind", "seat", "trick", "proved_by_trick")
        return [tuple(map(fault.get, fields)) for fault in self.irregularities]


def swapped(cards, old, new):
    assert old in cards
    return cards.replace(old, new)
