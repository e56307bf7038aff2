"""The cards played so far: whose turn it is, who won what, and what each play implied."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec import Struct

from scorekeeper.referee.deal import Deal
from scorekeeper.referee.deck import SPADES, Cards

RENEGE, EARLY_SPADE_LEAD = "renege", "early_spade_lead"
REMEMBERED = 256  # deals, and states of play, that a process keeps for the next card


class Play(Struct, frozen=True, order=True):
    number: int
    trick: int
    seat: int
    card: str


class Trick(Struct, frozen=True):
    number: int
    leader: int | None
    plays: tuple[Play, ...] = ()
    best: Play | None = None


class Denial(Struct, frozen=True):
    """A play that was legal only if its seat then held none of `cards`."""

    play: Play
    offence: str
    cards: Cards
    already_played: Cards


class Progress(Struct, frozen=True):
    deal: Deal
    trick: Trick  # the one on the table
    turn: int | None  # None before a lead of the lowest club
    played: tuple[Cards, ...]  # by seat
    gone: Cards = 0
    plays: tuple[Play, ...] = ()
    finished: tuple[Trick, ...] = ()
    broken_in: int | None = None
    denials: tuple[Denial, ...] = ()

    @property
    def is_over(self) -> bool:
        return len(self.finished) == self.deal.size

    @property
    def winners(self) -> list[int]:
        return [trick.best.seat for trick in self.finished if trick.best]

    @property
    def won(self) -> tuple[int, ...]:
        return tuple(map(self.winners.count, range(len(self.played))))

    def played_by(self, seats: Iterable[int]) -> Cards:
        return self.deal.deck.total(self.played[seat] for seat in seats)

    def denied_by(self, card: str) -> tuple[str, Cards]:
        """Return the offence that playing this card now could be, and the cards that make it so."""
        deck = self.deal.deck
        if self.trick.plays:
            led = deck.suit[self.trick.plays[0].card]
            return RENEGE, 0 if deck.suit[card] == led else deck.of_suit[led]
        early = not self.broken_in and self.deal.table.rules.lead_spades == "once_broken"
        is_spade = deck.suit[card] == SPADES
        return EARLY_SPADE_LEAD, deck.whole ^ deck.spades if early and is_spade else 0

    def after(self, seat: int, card: str) -> "Progress":
        """Return the hand as it stands once this card is played, legally or not."""
        deal, deck, trick, finished = self.deal, self.deal.deck, self.trick, self.finished
        play = Play(len(self.plays) + 1, trick.number, seat, card)
        best = trick.best if trick.best and not self._takes_lead(card, trick.best.card) else play
        trick = Trick(
            trick.number, trick.leader if trick.plays else seat, (*trick.plays, play), best
        )
        turn = deal.left_of(seat)
        if len(trick.plays) == len(deal.order):
            finished, trick, turn = (
                (*finished, trick),
                Trick(trick.number + 1, best.seat),
                best.seat,
            )
        played = list(self.played)
        played[seat] = deck.plus(played[seat], deck.bit[card])
        offence, denied = self.denied_by(card)
        denials = (Denial(play, offence, denied, self.played[seat]),) if denied else ()
        return Progress(
            deal,
            trick,
            turn,
            tuple(played),
            deck.plus(self.gone, deck.bit[card]),
            (*self.plays, play),
            finished,
            self.broken_in or (play.trick if deck.suit[card] == SPADES else None),
            self.denials + denials,
        )

    def _takes_lead(self, card: str, best: str) -> bool:
        if card == best:
            return self.deal.table.rules.identical_cards == "later"
        return self.deal.deck.beats(card, best)


def played_out(deal: Deal, plays: Sequence[tuple[int, str]] = ()) -> Progress:
    """Return the hand as these plays, each a seat and a card, leave it."""
    return _played_out(deal, tuple(plays))


@lru_cache(maxsize=REMEMBERED)
def _played_out(deal: Deal, plays: tuple[tuple[int, str], ...]) -> Progress:
    """Play on from the end of the last whole trick, which an earlier request has often reached."""
    if not plays:
        return Progress(deal, Trick(1, deal.leader), deal.leader, (0,) * len(deal.order))
    in_earlier_tricks = (len(plays) - 1) // len(deal.order) * len(deal.order)
    progress = _played_out(deal, plays[:in_earlier_tricks])
    for seat, card in plays[in_earlier_tricks:]:
        progress = progress.after(seat, card)
    return progress


def history(progress: Progress) -> list[Progress]:
    """List the hand as it stood before each play, and as it stands."""
    stages = [played_out(progress.deal)]
    for play in progress.plays:
        stages.append(stages[-1].after(play.seat, play.card))
    return stages
