"""A claim of a misdeal. It throws the hand in by a ruling, which the scorer can withdraw."""

from scorekeeper.common.refusal import Refusal
from scorekeeper.game.events import Change
from scorekeeper.game.game import Game
from scorekeeper.game.hand_target import HandTarget, target_for
from scorekeeper.game.hands import check_seat
from scorekeeper.game.refereeing.permissions import check_takes_cards
from scorekeeper.game.requests import Sender
from scorekeeper.game.rulings import with_ruling
from scorekeeper.referee.legality import is_misdeal, whole_hand
from scorekeeper.referee.log import deal_of, plays_of
from scorekeeper.rules.hand import Ruling
from scorekeeper.rules.house_rules import RULES
from scorekeeper.rules.rulings import in_force


def claim_misdeal(game: Game, number: int, seat: int, sender: Sender) -> Change | None:
    """Throw the hand in for a seat whose cards qualify."""
    check_seat(game, seat)
    target = target_for(game, number, stands=sender.queued)
    if in_force(target.table.rules, target.hand, "redeal"):
        return None
    check_takes_cards(target, sender)
    if _ruling(target, seat, withdrawn=True) in target.hand.rulings and not sender.sees_all:
        raise target.conflict(f"The scorer has withdrawn that claim in hand {number}.")
    if plays_of(target.hand):
        raise target.conflict("It is too late to claim a misdeal: a card has been played.")
    _check_cards(target, seat, sender)
    hand = with_ruling(target.table, target.hand, _ruling(target, seat))
    return target.change("misdeal_claimed", hand, seat=seat, ruling=len(hand.rulings))


def _ruling(target: HandTarget, seat: int, withdrawn: bool = False) -> Ruling:
    note = f"Misdeal claimed by {target.table.name(seat)}."
    return Ruling("redeal", note=note, withdrawn=withdrawn)


def _check_cards(target: HandTarget, seat: int, sender: Sender) -> None:
    """Refuse a claim that the cards do not bear out. The scorer may vouch for unentered ones."""
    deal, name, rule = (
        deal_of(target.table, target.hand),
        target.table.name(seat),
        target.table.rules.misdeal,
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
