"""Which house rules suit a variant, and which cannot be played together."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from scorekeeper.common.refusal import Fault, Refusal
from scorekeeper.common.words import count, series
from scorekeeper.rules.cards import JOKERS, deck
from scorekeeper.rules.house_rules import HouseRules
from scorekeeper.rules.variants import Variant

MINIMUM_BIDS = ("min_side_bid", "min_table_bid", "blind_min_bid")


class Restriction(NamedTuple):
    """A variant allows a rule only these values. The first is the rule switched off."""

    rule: str
    values: tuple[Any, ...]
    because: str


class RuleConflict(NamedTuple):
    rules: tuple[str, ...]
    detail: str


def restrictions(variant: Variant) -> Iterator[Restriction]:
    if variant.has_dummy:
        yield Restriction("nil_points", (0,), "has no nil")
        yield Restriction("blind_nil_points", (0,), "has no nil")
        yield Restriction("bid_style", ("free",), "has no nil")
        yield Restriction("first_hand_bids_itself", (False,), "needs bids to find a declarer")
    elif not variant.has_partners:
        yield Restriction("bid_style", ("free", "whiz", "mirror"), "has no partners")
    if not variant.has_partners:
        yield Restriction("bidding", ("each",), "has no fixed partners")
        yield Restriction("nil_pass", (0,), "has no fixed partners")
        yield Restriction("blind_nil_pass", (0,), "has no fixed partners")
    if variant.piles > variant.people:
        yield Restriction("first_lead", ("dealers_left",), "may deal the lowest club to nobody")


def tricks_in_hand(variant: Variant, rules: HouseRules) -> int:
    jokers = sum(joker in rules.top_trumps for joker in JOKERS)
    return (52 + jokers - len(rules.removed_cards)) // variant.piles


def check_playable(variant: Variant, rules: HouseRules) -> None:
    clashes = [
        *_variant_clashes(variant, rules),
        *_deck_clashes(variant, rules),
        *_minimum_clashes(variant, rules),
        *_style_clashes(rules),
    ]
    if clashes:
        faults = (Fault(("rules", rule), text) for names, text in clashes for rule in names)
        raise Refusal("unplayable_rules", clashes[0].detail, faults=faults)


def _variant_clashes(variant: Variant, rules: HouseRules) -> Iterator[RuleConflict]:
    for rule, values, because in restrictions(variant):
        if getattr(rules, rule) not in values:
            allowed = series(values, "or").lower()
            yield RuleConflict((rule,), f"{variant.name} {because}, so {rule} must be {allowed}.")


def _deck_clashes(variant: Variant, rules: HouseRules) -> Iterator[RuleConflict]:
    both = ("top_trumps", "removed_cards")
    for card in rules.removed_cards:
        if card in rules.top_trumps:
            yield RuleConflict(
                both, f"{card} is in both top_trumps and removed_cards; keep it in one."
            )
        elif card in JOKERS:
            detail = f"{card} is in the deck only if top_trumps has it; take it off removed_cards."
            yield RuleConflict(("removed_cards",), detail)
    size = len(deck(rules.top_trumps, rules.removed_cards))
    if size not in variant.deck_sizes:
        whole = len(deck(rules.top_trumps, ()))
        *fewer, most = sorted(whole - fits for fits in variant.deck_sizes if fits <= whole)
        detail = (
            f"top_trumps and removed_cards make a deck of {size} cards, but {variant.name} needs "
            f"{series(variant.deck_sizes, 'or')}. "
            f"It works with {series([*fewer, count(most, 'card')], 'or')} in removed_cards."
        )
        yield RuleConflict(both, detail)


def _minimum_clashes(variant: Variant, rules: HouseRules) -> Iterator[RuleConflict]:
    tricks = tricks_in_hand(variant, rules)
    for rule in MINIMUM_BIDS:
        if getattr(rules, rule) > tricks:
            yield RuleConflict(
                (rule,), f"A hand has {tricks} tricks, so {rule} can be {tricks} at most."
            )


def _style_clashes(rules: HouseRules) -> Iterator[RuleConflict]:
    style = rules.bid_style
    if style != "free" and not rules.nil_points:
        detail = f"bid_style {style} can force a nil, so nil_points must be above 0."
        yield RuleConflict(("bid_style", "nil_points"), detail)
    if style not in ("whiz", "mirror"):
        return
    for rule, clashes, remedy in (
        ("bidding", rules.bidding == "side", "each"),
        ("min_side_bid", rules.min_side_bid > 1, "0"),
        ("blind_min_bid", rules.blind_min_bid > 0, "0"),
    ):
        if clashes:
            detail = f"With bid_style {style} the cards decide each bid, so set {rule} to {remedy}."
            yield RuleConflict(("bid_style", rule), detail)
