"""Entering a seat's private cards: those that it was dealt, and those that it passed."""

from scorekeeper.common.refusal import Path, Refusal
from scorekeeper.game.events import Change
from scorekeeper.game.game import Game
from scorekeeper.game.hand_target import HandTarget, target_for
from scorekeeper.game.refereeing.consistency import check_bid, check_plays
from scorekeeper.game.refereeing.permissions import (
    check_bids_are_in,
    check_has_seat,
    check_not_struck_out,
    check_takes_cards,
    read_pile,
    target_to_correct,
)
from scorekeeper.game.requests import CardsReport, Sender
from scorekeeper.referee.deal import Deal, cards_to_pass
from scorekeeper.referee.holdings import seen_by, seen_by_strangers, strangers_to
from scorekeeper.referee.legality import already_played, not_held
from scorekeeper.referee.log import Pile, deal_of, pile_of, progress_of, with_pile
from scorekeeper.rules.hand import Hand


def record_cards(
    game: Game, number: int, seat: int, request: CardsReport, sender: Sender
) -> Change | None:
    """Record the cards that a seat was dealt."""
    check_has_seat(game, seat)
    target = target_for(game, number, stands=sender.queued)
    cards = read_pile(
        target.table, request.cards, target.table.tricks, "A seat's share of the deck"
    )
    if _is_recorded(target, "dealt", seat, cards):
        return None
    check_takes_cards(target, sender)
    hand = _dealt(target, seat, cards, request.stands)
    if sender.sees_all:
        check_not_seen(deal_of(target.table, hand), seat, _placed(cards), were_dealt=True)
    return target.change("cards_entered", hand, seat=seat)


def correct_cards(game: Game, number: int, seat: int, request: CardsReport) -> Change | None:
    """Replace a seat's cards. They may overlap another's, so that two can exchange a pair."""
    check_has_seat(game, seat)
    target = target_to_correct(game, number)
    cards = read_pile(
        target.table, request.cards, target.table.tricks, "A seat's share of the deck"
    )
    if sorted(cards) == sorted(pile_of(target.hand, "dealt", seat)):
        return None
    return target.change("cards_corrected", _dealt(target, seat, cards, request.stands), seat=seat)


def forget_cards(game: Game, number: int, seat: int) -> Change | None:
    return _forgotten(game, number, seat, "dealt", "cards_deleted")


def record_pass(
    game: Game, number: int, seat: int, request: CardsReport, sender: Sender
) -> Change | None:
    """Record the cards that a seat passed to its partner."""
    check_has_seat(game, seat)
    target = target_for(game, number, stands=sender.queued)
    cards = _read_pass(target, seat, request)
    if _is_recorded(target, "passed", seat, cards):
        return None
    check_takes_cards(target, sender)
    hand = _passed(target, seat, cards)
    if sender.sees_all:
        check_not_seen(deal_of(target.table, hand), seat, _placed(cards))
    return target.change("pass_recorded", hand, seat=seat)


def correct_pass(game: Game, number: int, seat: int, request: CardsReport) -> Change | None:
    check_has_seat(game, seat)
    target = target_to_correct(game, number)
    cards = _read_pass(target, seat, request)
    if sorted(cards) == sorted(pile_of(target.hand, "passed", seat)):
        return None
    return target.change("pass_corrected", _passed(target, seat, cards), seat=seat)


def forget_pass(game: Game, number: int, seat: int) -> Change | None:
    return _forgotten(game, number, seat, "passed", "pass_deleted")


def check_entry(target: HandTarget, hand: Hand, seat: int, cards: dict[str, Path]) -> None:
    """Check that a seat's new cards fit the plays. A fault that they prove is only shown."""
    progress = progress_of(target.table, hand)
    deal = progress.deal
    gone = deal.deck.overlap(seen_by(deal, seat), progress.played_by(strangers_to(deal, seat)))
    for card, at in cards.items():
        if gone & deal.deck.bit[card]:
            raise already_played(progress, card, at)
    check_plays(target, target.table, hand, stands=True)


def check_not_seen(deal: Deal, seat: int, cards: dict[str, Path], were_dealt: bool = False) -> None:
    """Refuse a seat's new cards if others have every copy. The sender must see all seats' cards."""
    deck, elsewhere = deal.deck, seen_by_strangers(deal, seat)
    theirs = {other: seen_by(deal, other) for other in strangers_to(deal, seat)}
    if were_dealt and deal.swaps[seat]:
        partner = deal.partner_of(seat)
        theirs[partner] = deal.entered[partner].dealt
        elsewhere = deck.plus(elsewhere, theirs[partner])
    surplus = deck.overlap(
        deal.entered[seat].dealt if were_dealt else seen_by(deal, seat), elsewhere
    )
    for other, seen in theirs.items():
        for card, at in cards.items():
            if surplus & seen & deck.bit[card]:
                raise dealt_twice(deal, other, at)


def dealt_twice(deal: Deal, seat: int, at: Path) -> Refusal:
    detail = f"One of those cards is entered for {deal.table.name(seat)} already."
    return Refusal("card_dealt_twice", detail, at)


def _placed(cards: list[str]) -> dict[str, Path]:
    return {card: ("cards", at) for at, card in enumerate(cards)}


def _is_recorded(target: HandTarget, pile: Pile, seat: int, cards: list[str]) -> bool:
    stored = pile_of(target.hand, pile, seat)
    if stored and sorted(stored) != sorted(cards):
        check_not_struck_out(target)
        name = target.table.name(seat)
        did = f"{name} was dealt" if pile == "dealt" else f"{name} passed"
        raise target.conflict(f"Hand {target.hand.number} already says that {did} other cards.")
    return bool(stored)


def _dealt(target: HandTarget, seat: int, cards: list[str], stands: bool) -> Hand:
    hand = with_pile(target.hand, "dealt", seat, cards)
    deal = deal_of(target.table, hand)
    own = deal.entered[seat]
    must_have = own.kept | deal.deck.minus(own.passed, deal.received(seat))
    if deal.deck.minus(must_have, own.dealt) or own.discarded & own.dealt:
        did = "passed" if own.passed else "drew"
        raise target.conflict(
            f"Those cards do not fit the ones that {target.table.name(seat)} {did}."
        )
    check_entry(target, hand, seat, _placed(cards))
    if not stands:
        check_bid(target.table, hand, seat)
    return hand


def _read_pass(target: HandTarget, seat: int, request: CardsReport) -> list[str]:
    table = target.table
    check_bids_are_in(target)
    size = cards_to_pass(table, target.hand, seat)
    if not size:
        detail = f"By these bids and this game's rules, {table.name(seat)} passes no cards."
        raise Refusal("no_pass", detail)
    return read_pile(table, request.cards, size, "The pass")


def _passed(target: HandTarget, seat: int, cards: list[str]) -> Hand:
    hand = with_pile(target.hand, "passed", seat, cards)
    deal = deal_of(target.table, hand)
    own, deck = deal.entered[seat], deal.deck
    lacking = deck.minus(own.passed, deck.plus(own.dealt, deal.received(seat)))
    for card, at in _placed(cards).items():
        if own.dealt and lacking & deck.bit[card]:
            raise not_held(deal, seat, at)
    check_entry(target, hand, seat, _placed(cards))
    return hand


def _forgotten(game: Game, number: int, seat: int, pile: Pile, kind: str) -> Change | None:
    check_has_seat(game, seat)
    target = target_to_correct(game, number)
    if not pile_of(target.hand, pile, seat):
        return None
    hand = with_pile(target.hand, pile, seat, ())
    check_plays(target, target.table, hand, stands=True)
    return target.change(kind, hand, seat=seat)
