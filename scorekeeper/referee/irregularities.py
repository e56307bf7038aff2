"""Faults that the record proves. They are public, so none names a card that is still unplayed."""

from bisect import bisect_left
from collections.abc import Iterator

from msgspec import Struct

from scorekeeper.common.words import count, series
from scorekeeper.referee.counting import Claim, irreconcilable, some_deal_fits
from scorekeeper.referee.deal import Deal
from scorekeeper.referee.deck import Cards
from scorekeeper.referee.holdings import at_first_lead, seen_by, still_held, strangers_to
from scorekeeper.referee.tricks import EARLY_SPADE_LEAD, RENEGE, Denial, Play, Progress, history
from scorekeeper.rules.cards import SUIT_NAMES, card_name

WRONG_OPENING_LEAD, WRONG_BID = "wrong_opening_lead", "wrong_bid"
CARD_CLAIMED_TWICE, NO_DEAL_FITS = "card_claimed_twice", "no_deal_fits"
OFFENCES = (RENEGE, EARLY_SPADE_LEAD, WRONG_OPENING_LEAD, WRONG_BID)
IRREGULARITY_KINDS = (*OFFENCES, CARD_CLAIMED_TWICE, NO_DEAL_FITS)


class Irregularity(Struct, frozen=True):
    kind: str
    text: str
    seat: int | None = None
    play: Play | None = None
    proved_by: Play | None = None
    suspects: tuple[Play, ...] = ()


def irregularities(progress: Progress) -> list[Irregularity]:
    """List the faults that the cards prove, in the order in which they were proved."""
    found = [*_wrong_opening_lead(progress), *_cards_claimed_twice(progress)]
    trusted: dict[Claim, list[Play]] = {}
    for denial in progress.denials:
        if proved := _disproved(progress, denial):
            found.append(proved)
        else:
            trusted.setdefault(Claim(denial.play.seat, denial.cards), []).append(denial.play)
    for seat, spades in enumerate(progress.deal.spades_bid):
        if spades is None:
            continue
        if proved := _wrong_bid(progress, seat, spades):
            found.append(proved)
        else:
            trusted[Claim(seat)] = []
    found += _proofs_by_counting(progress, trusted)
    return sorted(found, key=lambda fault: fault.proved_by.number if fault.proved_by else 0)


def bid_belied_by_entries(deal: Deal, seat: int) -> bool:
    bid, own = deal.spades_bid[seat], deal.entered[seat]
    return bid is not None and _belies(deal, own.dealt | own.kept, bid)


def _wrong_bid(progress: Progress, seat: int, bid: int) -> Irregularity | None:
    """Report a whiz or mirror bid that the seat's own cards belie."""
    deal = progress.deal
    claim = f"The bid says that {deal.table.name(seat)} was dealt {count(bid, 'spade')}"
    if bid_belied_by_entries(deal, seat):
        return Irregularity(WRONG_BID, f"{claim}, but the cards entered say otherwise.", seat)
    # Any card played may have come from the partner, as far as the size of their swap.
    if not _belies(deal, progress.played[seat], bid, deal.swaps[seat]):
        return None
    shown = 0
    for play in progress.plays:  # pragma: no branch
        shown = deal.deck.plus(shown, deal.deck.bit[play.card] if play.seat == seat else 0)
        if _belies(deal, shown, bid, deal.swaps[seat]):
            break
    which = "more" if deal.deck.bit[play.card] & deal.deck.spades else "fewer"
    text = f"{claim}, but the {_card_in_trick(play)} shows that there were {which}."
    return Irregularity(WRONG_BID, text, seat, proved_by=play)


def _card_in_trick(play: Play) -> str:
    return f"{card_name(play.card)} in trick {play.trick}"


def _belies(deal: Deal, cards: Cards, bid: int, leeway: int = 0) -> bool:
    spades = (cards & deal.deck.spades).bit_count()
    return spades > bid + leeway or cards.bit_count() - spades > deal.size - bid + leeway


def _wrong_opening_lead(progress: Progress) -> Iterator[Irregularity]:
    deal = progress.deal
    for play in progress.plays[:1]:
        if deal.leader is None and play.card != deal.deck.lowest_club:
            name = deal.table.name(play.seat)
            text = f"The lowest club leads, but {name} led the {card_name(play.card)}."
            yield Irregularity(WRONG_OPENING_LEAD, text, play.seat, play, play)


def _cards_claimed_twice(progress: Progress) -> Iterator[Irregularity]:
    deal = progress.deal
    for seat in range(len(deal.order)) if deal.has_entries else ():
        plays = _plays_that_overlap(progress, seen_by(deal, seat), strangers_to(deal, seat))
        if deal.swaps[seat] and not (held := at_first_lead(deal, seat)).spare:
            plays += _plays_that_overlap(progress, held.cards, [deal.partner_of(seat)])
        for play in sorted(plays):
            text = (
                f"The {card_name(play.card)} that {deal.table.name(play.seat)} played in "
                f"trick {play.trick} was also entered for {deal.table.name(seat)}."
            )
            yield Irregularity(CARD_CLAIMED_TWICE, text, play.seat, play, play)


def _plays_that_overlap(progress: Progress, entered: Cards, seats: list[int]) -> list[Play]:
    """List these seats' plays of a card of which no copy was left beside those entered."""
    deck, found = progress.deal.deck, []
    if entered and deck.overlap(entered, progress.played_by(seats)):
        left = deck.rest(entered)
        for play in (play for play in progress.plays if play.seat in seats):
            if not left & deck.bit[play.card]:
                found.append(play)
            left = deck.minus(left, deck.bit[play.card])
    return found


def _disproved(progress: Progress, denial: Denial) -> Irregularity | None:
    """Report a play whose seat is known, or has since been shown, to have held what it denied."""
    deck, play = progress.deal.deck, denial.play
    held = progress.deal.has_entries and still_held(progress, play.seat, denial.already_played)
    if held and held.surely_has(denial.cards):
        proof, how = play, "had one" if denial.offence == RENEGE else "had another suit"
    elif shown := deck.minus(progress.played[play.seat], denial.already_played) & denial.cards:
        since = (later for later in progress.plays[play.number :] if later.seat == play.seat)
        proof = next(later for later in since if deck.bit[later.card] & shown)
        how = f"played the {_card_in_trick(proof)}"
    else:
        return None
    text = f"In trick {play.trick} {_deed(progress, denial)}, but {how}."
    return Irregularity(denial.offence, text, play.seat, play, proof)


def _deed(progress: Progress, denial: Denial) -> str:
    deck, name = progress.deal.deck, progress.deal.table.name(denial.play.seat)
    if denial.offence == EARLY_SPADE_LEAD:
        return f"{name} led a spade before spades were broken"
    suit = next(suit for suit, cards in deck.of_suit.items() if cards == denial.cards)
    return f"{name} did not follow a {SUIT_NAMES[suit]}"


def _proofs_by_counting(
    progress: Progress, trusted: dict[Claim, list[Play]]
) -> Iterator[Irregularity]:
    """Report claims that no deal fits, as the hand then stood: later cards reword no proof."""

    def made_by(stage: Progress) -> list[Claim]:
        played = len(stage.plays)
        return [claim for claim, plays in trusted.items() if not plays or plays[0].number <= played]

    def is_proved(stage: Progress) -> bool:
        return not some_deal_fits(stage, made_by(stage))

    # Where partners swapped unseen, a card that neither was dealt shows up only here.
    while (trusted or any(progress.deal.swaps)) and progress.plays and is_proved(progress):
        # A play only adds to what a deal must fit, so the first that proves it can be bisected.
        stages = history(progress)[1:]
        stage = stages[bisect_left(stages, True, key=is_proved)]
        claims = irreconcilable(stage, made_by(stage))
        if not claims:
            yield _no_deal_fits_the_entries(stage.plays[-1], stage.deal)
            return
        yield _no_deal_fits(stage, {claim: trusted.pop(claim) for claim in claims})


def _no_deal_fits(stage: Progress, claims: dict[Claim, list[Play]]) -> Irregularity:
    name, proof = stage.deal.table.name, stage.plays[-1]
    suspects = sorted(play for plays in claims.values() for play in plays if play in stage.plays)
    causes = [f"{name(play.seat)}'s {_card_in_trick(play)}" for play in suspects]
    causes += [f"{name(claim.seat)}'s bid" for claim in claims if not claim.lacks]
    text = (
        f"As of trick {proof.trick}, no deal of the cards fits this hand. "
        f"Unless a card was entered wrongly, the fault is {series(causes, 'or')}."
    )
    return Irregularity(NO_DEAL_FITS, text, proved_by=proof, suspects=tuple(suspects))


def _no_deal_fits_the_entries(play: Play, deal: Deal) -> Irregularity:
    text = (
        f"As of {deal.table.name(play.seat)}'s {_card_in_trick(play)}, no deal fits "
        "both the cards played and the cards entered. One of them was entered wrongly."
    )
    return Irregularity(NO_DEAL_FITS, text, proved_by=play, suspects=(play,))
