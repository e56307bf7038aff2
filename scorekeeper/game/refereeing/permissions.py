"""Whether a hand takes cards, and who may enter or see them."""

from collections.abc import Sequence

from scorekeeper.common.refusal import Path, Refusal
from scorekeeper.common.words import count, series
from scorekeeper.game.game import Game
from scorekeeper.game.hand_target import HandTarget, check_not_abandoned, game_over, recorded_target
from scorekeeper.game.requests import Sender
from scorekeeper.referee.deal import deck_of
from scorekeeper.referee.legality import check_in_deck
from scorekeeper.referee.log import plays_of
from scorekeeper.rules.bidding import next_bidder
from scorekeeper.rules.cards import read_card
from scorekeeper.rules.hand import Hand
from scorekeeper.rules.legality import bids_itself
from scorekeeper.rules.partnerships import declarer
from scorekeeper.rules.rulings import play_stopped
from scorekeeper.rules.settlement import THROWN_IN, VOID
from scorekeeper.rules.table import Table
from scorekeeper.rules.variants import VARIANTS


def played_by(game: Game, number: int, seat: int) -> int:
    """Return the seat whose token plays this seat's cards: the declarer's, for the dummy."""
    variant, hand = VARIANTS[game.record.setup.variant], _hand(game, number)
    chosen = declarer(variant, hand) if hand and seat == variant.dummy_seat else None
    return seat if chosen is None else chosen


def is_face_up(game: Game, number: int, seat: int) -> bool:
    """Say whether everyone may see a seat's cards: the dummy's, after the opening lead."""
    variant, hand = VARIANTS[game.record.setup.variant], _hand(game, number)
    is_dummy = variant.has_dummy and seat == variant.dummy_seat
    return bool(is_dummy and hand and hand.cards and hand.cards.plays)


def is_yet_to_play(game: Game, number: int, seat: int) -> bool:
    """Say whether a hand is still open, and the seat has played no card in it."""
    index = game.record.index_of(number)
    if index is None or index != game.open_index:
        return False
    return all(player != seat for player, _ in plays_of(game.record.hands[index]))


def _hand(game: Game, number: int) -> Hand | None:
    index = game.record.index_of(number)
    return None if index is None else game.record.hands[index]


def check_has_seat(game: Game, seat: int) -> None:
    seats = VARIANTS[game.record.setup.variant].seats
    if not 0 <= seat < seats:
        raise Refusal("not_found", f"The cards of this game go to seats 0 to {seats - 1}.")


def target_to_correct(game: Game, number: int) -> HandTarget:
    target = recorded_target(game, number)
    check_not_struck_out(target)
    return target


def check_not_struck_out(target: HandTarget) -> None:
    if target.hand.deleted:
        raise target.conflict(f"Hand {target.hand.number} was struck out.")


def check_takes_cards(target: HandTarget, sender: Sender) -> None:
    """Refuse cards for a hand that is struck out, thrown in, stopped or finished."""
    hand = target.hand
    check_not_struck_out(target)
    if target.status == THROWN_IN:
        raise target.conflict(f"Hand {hand.number} was thrown in.")
    if play_stopped(hand):
        raise target.conflict(f"A ruling stopped hand {hand.number}.")
    if hand.has_tricks:
        raise target.conflict(f"Hand {hand.number} is finished: its tricks are counted.")
    if not sender.queued:
        check_not_abandoned(target.game)
        if target.status == VOID and target.before.winner is None:
            raise game_over(target.game)  # by a forfeit in this very hand


def check_bids_are_in(target: HandTarget) -> None:
    table, hand = target.table, target.hand
    seat = next_bidder(table, hand)
    if seat is not None and (hand.has_bids or not bids_itself(table, target.before)):
        detail = f"The bidding comes first, and there is no bid from {table.name(seat)} yet."
        raise Refusal("out_of_sequence", detail)


def check_before_first_card(game: Game, number: int) -> None:
    """Refuse a seat's bid once play has begun, or it could add a nil that it knew was safe."""
    hand = _hand(game, number)
    if hand and plays_of(hand):
        detail = f"A card has been played in hand {number}, so only the scorer can add a bid."
        raise recorded_target(game, number).conflict(detail)


def read_deck_card(table: Table, text: str, at: Path) -> str:
    card = read_card(text, at)
    check_in_deck(deck_of(table), card, at)
    return card


def read_pile(table: Table, texts: Sequence[str], size: int, what: str) -> list[str]:
    """Read a list of exactly so many cards, with no more copies of any than the deck has."""
    check_card_count(texts, size, what)
    cards = [read_deck_card(table, text, ("cards", at)) for at, text in enumerate(texts)]
    for at, card in enumerate(cards):
        earlier = [place + 1 for place in range(at) if cards[place] == card]
        if len(earlier) == table.rules.decks:
            same = f"card{'s' * (len(earlier) > 1)} {series(earlier)}"
            detail = f"Card {at + 1} of the list is the same as {same}."
            raise Refusal("listed_twice", detail, ("cards", at))
    return cards


def check_card_count(texts: Sequence[str], size: int, what: str) -> None:
    if len(texts) != size:
        detail = f"{what} is {count(size, 'card')}, not {len(texts)}."
        raise Refusal("wrong_card_count", detail, ("cards",))
