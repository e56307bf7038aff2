"""Which cards a seat may play, and when it may claim a misdeal.

No refusal names a card that is still unplayed.
"""

from collections.abc import Iterable, Iterator

from scorekeeper.common.refusal import Path, Refusal
from scorekeeper.common.words import series
from scorekeeper.referee.deal import Deal
from scorekeeper.referee.deck import Cards, Deck
from scorekeeper.referee.holdings import Holding, given_up, holding, still_held
from scorekeeper.referee.tricks import RENEGE, Progress, played_out
from scorekeeper.rules.cards import SUIT_NAMES, card_name

# Faults that happen at real tables, and that the table may let stand.
MAY_STAND = ("must_follow_suit", "spades_not_broken", "must_lead_lowest_club")
CARD: Path = ("card",)


def legal_cards(progress: Progress, seat: int) -> list[str]:
    """List the seat's known cards that it may play now, each once."""
    if progress.turn not in (seat, None):
        return []
    held = still_held(progress, seat)
    cards = dict.fromkeys(progress.deal.deck.listed(held.cards))
    return [card for card in cards if not _offence(progress, held, card)]


def objection(progress: Progress, seat: int, card: str) -> Refusal | None:
    """Say why this cannot be the next play, judged by nothing that the seat may not see."""
    deal = progress.deal
    if progress.turn is not None and seat != progress.turn:
        due, name = deal.table.name(progress.turn), deal.table.name(seat)
        return Refusal("out_of_turn", f"It is {due}'s turn, not {name}'s.", ("seat",))
    if card not in deal.deck.bit:
        return not_in_deck(card, CARD)
    bit = deal.deck.bit[card]
    if not deal.deck.rest(progress.gone) & bit:
        return already_played(progress, card, CARD)
    held = still_held(progress, seat)
    if not (held.cards & bit or _may_hold_unlisted(progress, seat, bit)):
        return not_held(deal, seat, CARD)
    code = _offence(progress, held, card)
    return Refusal(code, _reason(progress, seat, code), CARD) if code else None


def objections(deal: Deal, plays: Iterable[tuple[int, str]]) -> Iterator[tuple[int, Refusal]]:
    """List each play that does not fit, by number, up to the first that cannot have happened."""
    progress = played_out(deal)
    for number, (seat, card) in enumerate(plays, 1):
        if refusal := objection(progress, seat, card):
            yield number, refusal
            if refusal.code not in MAY_STAND:
                return
        progress = progress.after(seat, card)


def check_in_deck(deck: Deck, card: str, at: Path) -> None:
    if card not in deck.bit:
        raise not_in_deck(card, at)


def not_in_deck(card: str, at: Path) -> Refusal:
    return Refusal("card_not_in_deck", f"This game's deck has no {card_name(card)}.", at)


def not_held(deal: Deal, seat: int, at: Path) -> Refusal:
    detail = f"By the cards entered, {deal.table.name(seat)} does not hold that card."
    return Refusal("card_not_held", detail, at)


def already_played(progress: Progress, card: str, at: Path) -> Refusal:
    """Build the refusal for a card of which no copy is left, saying who played it."""
    plays = [play for play in progress.plays if play.card == card]
    name = progress.deal.table.name
    when = series(f"by {name(play.seat)} in trick {play.trick}" for play in plays)
    refusal = Refusal(
        "card_already_played", f"The {card_name(card)} was already played, {when}.", at
    )
    refusal.members["play"] = plays[-1].number
    return refusal


def _may_hold_unlisted(progress: Progress, seat: int, card: Cards) -> bool:
    """Say whether the seat has room for a card beyond those that it is known to hold."""
    deal, deck, played = progress.deal, progress.deal.deck, progress.played[seat]
    held = holding(progress, seat)
    has_room = deck.minus(played, held.cards).bit_count() < held.unknown(deal.size)
    return has_room and bool(deck.rest(deck.plus(played, given_up(deal, seat))) & card)


def _offence(progress: Progress, held: Holding, card: str) -> str | None:
    if progress.turn is None:
        return None if card == progress.deal.deck.lowest_club else "must_lead_lowest_club"
    offence, denied = progress.denied_by(card)
    if not held.surely_has(denied):
        return None
    return "must_follow_suit" if offence == RENEGE else "spades_not_broken"


def _reason(progress: Progress, seat: int, code: str) -> str:
    name = progress.deal.table.name(seat)
    if code == "must_lead_lowest_club":
        return "The hand opens with the lowest club, led by whoever holds it."
    if code == "spades_not_broken":
        return f"Spades are not broken yet, and {name} has another suit to lead."
    led = SUIT_NAMES[progress.deal.deck.suit[progress.trick.plays[0].card]]
    return f"A {led} was led, and {name} has one and must follow suit."


def whole_hand(deal: Deal, seat: int) -> Cards:
    """Return the cards that the seat was dealt or drew, or none unless all of them are entered."""
    own = deal.entered[seat]
    cards = own.dealt | own.kept
    return cards if cards.bit_count() == deal.size else 0


def is_misdeal(deal: Deal, cards: Cards) -> bool:
    """Say whether these cards may be thrown in. Jokers and promoted cards are spades, not faces."""
    no_spades, no_faces = not cards & deal.deck.spades, not cards & deal.deck.faces
    return {
        "never": False,
        "no_spades": no_spades,
        "no_spades_or_no_faces": no_spades or no_faces,
        "no_spades_and_no_faces": no_spades and no_faces,
    }[deal.table.rules.misdeal]
