"""Changing a game's names, date, status, starting values or rules."""

from msgspec.structs import replace

from scorekeeper.game.changes import Change, Patch
from scorekeeper.game.details import with_details
from scorekeeper.game.ledger import ABANDONED, FINISHED, IN_PROGRESS, Game
from scorekeeper.game.places import place_of
from scorekeeper.game.record import Setup
from scorekeeper.game.refereeing.agreement import check_rules_agree_with_cards
from scorekeeper.game.requests import Amendment
from scorekeeper.game.slots import Slot, game_over
from scorekeeper.rules.house_rules import HouseRules
from scorekeeper.rules.legality import check_hand, new_objections
from scorekeeper.rules.refusal import Refusal, check_choice
from scorekeeper.rules.rulings import play_stopped
from scorekeeper.rules.settlement import short_of_table_minimum


def amend(game: Game, amendment: Amendment) -> Change | None:
    old = game.record.setup
    _check_fixed(old, amendment)
    new = with_details(_with_status(game, amendment.status), amendment)
    if new == old:
        return None
    if new.rules != old.rules:
        for index, hand in enumerate(game.record.hands):
            if not hand.deleted:
                _check_still_legal(Slot(game, index, hand), new.rules)
    return Change(_kind(old, new), Patch(new), Patch(old), previous=game.undoable)


def rescores(game: Game, amendment: Amendment) -> bool:
    """Whether it asks for other rules or starting values, which needs the current version."""
    setup = game.record.setup
    for name, value in amendment.rules.items():
        if (tuple(value) if isinstance(value, list) else value) != getattr(setup.rules, name):
            return True
    sides = dict(enumerate(setup.sides))
    return any(
        getattr(given, field) not in (None, getattr(sides.get(place_of(given, at)), field, None))
        for at, given in enumerate(amendment.sides)
        for field in ("starting_total", "starting_bags")
    )


def _check_fixed(setup: Setup, amendment: Amendment) -> None:
    for field, instead in (
        ("variant", "Start another game"),
        ("preset", 'Correct its "rules"'),
        ("first_dealer", 'Give hand 1 its "dealer"'),
    ):
        if getattr(amendment, field) not in (None, getattr(setup, field)):
            detail = f"A game's {field} cannot be changed. {instead} instead."
            raise Refusal("out_of_range", detail, (field,))


def _with_status(game: Game, status: str | None) -> Setup:
    if status is None or status == game.status:
        return game.record.setup
    if game.status == FINISHED and status in (ABANDONED, IN_PROGRESS):
        raise game_over(game)
    check_choice("The status", status, (ABANDONED, IN_PROGRESS), ("status",))
    return replace(game.record.setup, abandoned=status == ABANDONED)


def _kind(old: Setup, new: Setup) -> str:
    if new.rules != old.rules:
        return "rules_changed"
    if new.abandoned != old.abandoned:
        return "abandoned" if new.abandoned else "resumed"
    return "details_changed"


def _check_still_legal(slot: Slot, rules: HouseRules) -> None:
    """Judged on the totals as they were: those that rescoring moves bring only warnings."""
    hand, was, now = slot.hand, slot.table, replace(slot.table, rules=rules)
    try:
        check_hand(now, hand)
        check_rules_agree_with_cards(slot, now)
        for objection in new_objections((now, hand), (was, hand), slot.before):
            raise objection
        played = (hand.has_tricks or play_stopped(hand)) and not short_of_table_minimum(was, hand)
        if played and short_of_table_minimum(now, hand):
            raise Refusal("illegal_bid", f"The table must bid at least {rules.min_table_bid}.")
    except Refusal as refusal:
        detail = f"Hand {hand.number} could not have been played by those rules. {refusal.detail}"
        raise slot.conflict(detail) from None
