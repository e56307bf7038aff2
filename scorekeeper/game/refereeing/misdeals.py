"""A claim of a misdeal. It throws the hand in by a ruling, which the scorer can withdraw."""

from scorekeeper.game.changes import Change
from scorekeeper.game.hands import check_seat
from scorekeeper.game.ledger import Game
from scorekeeper.game.refereeing.requests import Sender
from scorekeeper.game.refereeing.slots import check_takes_cards
from scorekeeper.game.rulings import with_ruling
from scorekeeper.game.slots import Slot, slot_for
from scorekeeper.referee.log import deal_of, plays_of
from scorekeeper.referee.misdeals import is_misdeal, whole_hand
from scorekeeper.rules.hand import Ruling
from scorekeeper.rules.house_rules import RULES
from scorekeeper.rules.refusal import Refusal
from scorekeeper.rules.rulings import in_force


def claim_misdeal(game: Game, number: int, seat: int, sender: Sender) -> Change | None:
    check_seat(game, seat)
    slot = slot_for(game, number, stands=sender.queued)
    if in_force(slot.table.rules, slot.hand, "redeal"):
        return None
    check_takes_cards(slot, sender)
    if _ruling(slot, seat, withdrawn=True) in slot.hand.rulings and not sender.sees_all:
        raise slot.conflict(f"The scorer has withdrawn that claim in hand {number}.")
    if plays_of(slot.hand):
        raise slot.conflict("It is too late to claim a misdeal: a card has been played.")
    _check_cards(slot, seat, sender)
    hand = with_ruling(slot.table, slot.hand, _ruling(slot, seat))
    return slot.change("misdeal_claimed", hand, seat=seat, ruling=len(hand.rulings))


def _ruling(slot: Slot, seat: int, withdrawn: bool = False) -> Ruling:
    note = f"Misdeal claimed by {slot.table.name(seat)}."
    return Ruling("redeal", note=note, withdrawn=withdrawn)


def _check_cards(slot: Slot, seat: int, sender: Sender) -> None:
    """Cards that are not entered were shown to the table, if the scorer says so."""
    deal, name, rule = (
        deal_of(slot.table, slot.hand),
        slot.table.name(seat),
        slot.table.rules.misdeal,
    )
    cards = whole_hand(deal, seat)
    if rule == "never":
        raise Refusal("no_misdeal", "This game is played without misdeals.")
    if cards and not is_misdeal(deal, cards):
        detail = f"In this game {RULES['misdeal'].say(rule)}, and {name}'s cards do not qualify."
        raise Refusal("no_misdeal", detail)
    if not cards and not sender.sees_all:
        detail = f"Enter {name}'s cards first, or show them and have the scorer make the claim."
        raise Refusal("no_misdeal", detail)
