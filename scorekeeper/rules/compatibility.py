"""Which house rules suit a variant, and which cannot be played together."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from scorekeeper.common.refusal import Fault, Refusal
from scorekeeper.common.words import count, series
from scorekeeper.rules.cards import JOKERS, PACK, deck
from scorekeeper.rules.house_rules import MAX_REMOVED, HouseRules
from scorekeeper.rules.variants import Variant

# Rules that ask for a number of tricks, which a hand must have.
MINIMUM_TRICKS = ("min_side_bid", "min_table_bid", "blind_min_bid", "first_hand_min_tricks")
FULL_DECK = len(PACK) + len(JOKERS)


class Restriction(NamedTuple):
    """A variant allows a rule only these values. The first is the rule switched off."""

    rule: str
    values: tuple[Any, ...]
    because: str


class RuleConflict(NamedTuple):
    rules: tuple[str, ...]
    detail: str


def restrictions(variant: Variant) -> Iterator[Restriction]:
    """List the rules that a variant allows only some values of."""
    if variant.has_dummy:
        yield Restriction("nil_points", (0,), "has no nil")
        yield Restriction("blind_nil_points", (0,), "has no nil")
        yield Restriction("bid_style", ("free",), "has no nil")
        yield Restriction("first_hand_bids_itself", (False,), "needs bids to find a declarer")
        yield Restriction("bids_may_equal_tricks", (True,), "has bids that share their tricks")
    elif not variant.has_partners:
        yield Restriction("bid_style", ("free", "whiz", "mirror"), "has no partners")
    if not variant.has_partners:
        yield Restriction("bidding", ("each",), "has no fixed partners")
        yield Restriction("nil_pass", (0,), "has no fixed partners")
        yield Restriction("blind_nil_pass", (0,), "has no fixed partners")
    if variant.side_size > 2:
        yield Restriction("bid_style", ("free", "whiz", "mirror"), "has no pairs")
        yield Restriction("nil_pass", (0,), "has no pairs")
        yield Restriction("blind_nil_pass", (0,), "has no pairs")
        yield Restriction("double_nil", ("separate",), "has no pairs")
        yield Restriction("double_nil_points", (0,), "has no pairs")
    if variant.piles > variant.people:
        leads = ("dealers_left", "highest_bidder")
        yield Restriction("first_lead", leads, "may deal the lowest club to nobody")
    if len(variant.sides) > 2:
        penalties = ("three_tricks", "set", "game")
        yield Restriction("renege_penalty", penalties, "has more than two sides")
    if variant.decks == 1:
        yield Restriction("decks", (1,), "is played with one deck")
        yield Restriction("identical_cards", ("later",), "is played with one deck")
    if variant.people != 4:
        yield Restriction("kitty", ("none",), "is not for four players")


def tricks_in_hand(variant: Variant, rules: HouseRules) -> int:
    """Count the cards that each seat plays. A kitty's two are left over."""
    jokers = sum(map(rules.top_trumps.__contains__, JOKERS))
    return rules.decks * (len(PACK) + jokers - len(rules.removed_cards)) // variant.piles


def least_to_add(rules: HouseRules, bidders: int) -> int:
    """Return the fewest tricks that so many partners must still add to their side's bid."""
    # Blind nil is no way out: they may have looked at their cards already.
    if rules.nil_points or rules.plain_zero:
        return 0
    return 1 if rules.bidding == "side" else bidders


def check_playable(variant: Variant, rules: HouseRules) -> None:
    """Refuse rules that cannot be played together, and say what would work."""
    conflicts = [
        *_variant_conflicts(variant, rules),
        *_deck_conflicts(variant, rules),
        *_minimum_conflicts(variant, rules),
        *_style_conflicts(rules),
        *_highest_bid_conflicts(variant, rules),
    ]
    if conflicts:
        faults = (Fault(("rules", rule), text) for names, text in conflicts for rule in names)
        raise Refusal("unplayable_rules", conflicts[0].detail, faults=faults)


def _variant_conflicts(variant: Variant, rules: HouseRules) -> Iterator[RuleConflict]:
    for rule, values, because in restrictions(variant):
        if getattr(rules, rule) not in values:
            allowed = series(values, "or").lower()
            yield RuleConflict((rule,), f"{variant.name} {because}, so {rule} must be {allowed}.")


def _deck_conflicts(variant: Variant, rules: HouseRules) -> Iterator[RuleConflict]:
    both = ("top_trumps", "removed_cards")
    for card in rules.removed_cards:
        if card in rules.top_trumps:
            detail = f"{card} is in both top_trumps and removed_cards; keep it in one."
            yield RuleConflict(both, detail)
        elif card in JOKERS:
            detail = f"{card} is in the deck only if top_trumps has it; take it off removed_cards."
            yield RuleConflict(("removed_cards",), detail)
    if rules.decks > variant.decks or (rules.kitty != "none" and variant.people != 4):
        return  # the variant's restriction is the fault
    yield from (_uneven_deal if rules.kitty == "none" else _kitty_conflicts)(variant, rules)


def _uneven_deal(variant: Variant, rules: HouseRules) -> Iterator[RuleConflict]:
    size = rules.decks * len(deck(rules.top_trumps, rules.removed_cards))
    sizes = [fits for fits in variant.deck_sizes if (fits > FULL_DECK) == (rules.decks > 1)]
    if size not in sizes:
        whole = len(deck(rules.top_trumps, ()))
        *fewer, most = (n for n in range(MAX_REMOVED + 1) if rules.decks * (whole - n) in sizes)
        detail = (
            f"top_trumps and removed_cards make a deck of {size} cards, but {variant.name} needs "
            f"{series(sizes, 'or')}. "
            f"It works with {series([*fewer, count(most, 'card')], 'or')} in removed_cards."
        )
        yield RuleConflict(("top_trumps", "removed_cards"), detail)


def _kitty_conflicts(_: Variant, rules: HouseRules) -> Iterator[RuleConflict]:
    if len(deck(rules.top_trumps, rules.removed_cards)) != FULL_DECK:
        detail = (
            f"A kitty needs all {FULL_DECK} cards. "
            "It works with BJ and LJ in top_trumps, and no card in removed_cards."
        )
        yield RuleConflict(("kitty", "top_trumps", "removed_cards"), detail)
    if rules.first_lead == "lowest_club":
        detail = (
            "With a kitty the lowest club may be discarded, "
            "so first_lead must be dealers_left or highest_bidder."
        )
        yield RuleConflict(("kitty", "first_lead"), detail)


def _minimum_conflicts(variant: Variant, rules: HouseRules) -> Iterator[RuleConflict]:
    tricks = tricks_in_hand(variant, rules)
    for rule in MINIMUM_TRICKS:
        if getattr(rules, rule) > tricks:
            detail = f"A hand has {tricks} tricks, so {rule} can be {tricks} at most."
            yield RuleConflict((rule,), detail)
    if rules.min_hands > rules.max_hands > 0:
        detail = f"max_hands is {rules.max_hands}, so min_hands can be {rules.max_hands} at most."
        yield RuleConflict(("min_hands", "max_hands"), detail)


def _style_conflicts(rules: HouseRules) -> Iterator[RuleConflict]:
    style = rules.bid_style
    if style != "free" and not rules.nil_points:
        detail = f"bid_style {style} can force a nil, so nil_points must be above 0."
        yield RuleConflict(("bid_style", "nil_points"), detail)
    if style != "free" and not rules.bids_may_equal_tricks:
        detail = f"bid_style {style} can force the last bid, so bids_may_equal_tricks must be true."
        yield RuleConflict(("bid_style", "bids_may_equal_tricks"), detail)
    if style not in ("whiz", "mirror"):
        return
    for rule, conflicts, remedy in (
        ("bidding", rules.bidding == "side", "each"),
        ("min_side_bid", rules.min_side_bid > 1, "0"),
        ("blind_min_bid", rules.blind_min_bid > 0, "0"),
        ("max_side_bid", rules.max_side_bid > 0, "0"),
    ):
        if conflicts:
            detail = f"With bid_style {style} the cards decide each bid, so set {rule} to {remedy}."
            yield RuleConflict(("bid_style", rule), detail)


def _highest_bid_conflicts(variant: Variant, rules: HouseRules) -> Iterator[RuleConflict]:
    most, tricks = rules.max_side_bid, tricks_in_hand(variant, rules)
    if not most:
        return
    table_most = most * len(variant.sides)
    is_barred = table_most == tricks and not rules.bids_may_equal_tricks
    limits = {"min_side_bid": most, "blind_min_bid": most, "min_table_bid": table_most - is_barred}
    for rule, limit in limits.items():
        if getattr(rules, rule) > limit:
            detail = f"With max_side_bid {most}, {rule} can be {limit} at most."
            yield RuleConflict(("max_side_bid", rule), detail)
    least = least_to_add(rules, variant.side_size)
    if least > most:
        detail = f"Each partner must bid at least 1, so max_side_bid must be {least} or more."
        yield RuleConflict(("max_side_bid",), detail)
    if is_barred and not rules.nil_points and max(least, rules.min_side_bid) == most:
        detail = (
            f"Every side would have to bid {most}, which totals {tricks}. "
            "Raise max_side_bid, or set bids_may_equal_tricks to true."
        )
        yield RuleConflict(("max_side_bid", "bids_may_equal_tricks"), detail)
