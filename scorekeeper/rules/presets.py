"""Presets, how a game's rules are laid over one, and the rules' summary in one line.

No preset is any organisation's official rules. The order is the defaults, a preset, the variant,
and then the request.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from scorekeeper.common.refusal import check_choice
from scorekeeper.rules.cards import RANKS, deck
from scorekeeper.rules.compatibility import check_playable, restrictions, tricks_in_hand
from scorekeeper.rules.house_rules import DEFAULTS, RULES, HouseRules
from scorekeeper.rules.variants import Variant


class Preset(NamedTuple):
    label: str
    description: str
    rules: Mapping[str, Any]


_EVENT = {"bidding": "side", "min_side_bid": 4, "nil_points": 0, "blind_nil_points": 0}
_JOKERS = {
    **_EVENT,
    "top_trumps": ("BJ", "LJ", "2S"),
    "removed_cards": ("2D", "2H"),
    "blind_min_bid": 6,
    "blind_min_deficit": 100,
    "ten_bid_made": 200,
    "ten_bid_set": 100,
    "first_hand_bids_itself": True,
}
_COMPOSITE = "A composite of the rule sheets of in-person events."

PRESETS = {
    "standard": Preset("Standard", "The base game.", {}),
    "pagat": Preset(
        "Pagat",
        "Blind nil as pagat.com describes it: only from behind, with a pass of two cards.",
        {"blind_min_deficit": 100, "blind_nil_pass": 2},
    ),
    "casual": Preset("Casual", "A missed contract costs nothing.", {"set_scoring": "zero"}),
    "jokers": Preset(
        "Joker, joker, deuce", f"Both jokers and the 2 of spades are high. {_COMPOSITE}", _JOKERS
    ),
    "jokers_deuces": Preset(
        "Joker, joker, deuce, deuce",
        f"Both jokers and the 2s of diamonds and spades are high. {_COMPOSITE}",
        {**_JOKERS, "top_trumps": ("BJ", "LJ", "2D", "2S"), "removed_cards": ("2C", "2H")},
    ),
    "tournament": Preset(
        "Tournament",
        f"A short game with a board and no nil. {_COMPOSITE}",
        {
            **_EVENT,
            "target": 350,
            "sets_to_lose": 2,
            "bag_limit": 0,
            "lead_spades": "any_time",
            "renege_penalty": "set",
        },
    ),
    "suicide": Preset(
        "Suicide",
        "One partner on each side must bid nil.",
        {"bid_style": "suicide", "blind_nil_points": 0},
    ),
    "whiz": Preset(
        "Whiz", "Bid the spades you hold, or nil.", {"bid_style": "whiz", "blind_nil_points": 0}
    ),
    "mirror": Preset(
        "Mirror",
        "Bid the spades you hold; none is nil.",
        {"bid_style": "mirror", "blind_nil_points": 0},
    ),
}


def inherited_rules(variant: Variant, preset: str = "standard") -> HouseRules:
    """Return a preset's rules, less whatever the variant cannot use, with a deck that it can."""
    check_choice("The preset", preset, PRESETS, ("preset",))
    rules = replace(DEFAULTS, **PRESETS[preset].rules, decks=variant.decks)
    switched_off = {
        rule: values[0]
        for rule, values, _ in restrictions(variant)
        if getattr(rules, rule) not in values
    }
    removed = _evened(variant, rules.top_trumps, rules.removed_cards, rules.decks)
    rules = replace(rules, removed_cards=removed, **switched_off)
    if variant.people <= 4:
        return rules
    # A board meant for two sides would ask five or six for far more tricks than there are.
    share = tricks_in_hand(variant, rules) // len(variant.sides)
    return replace(rules, min_side_bid=min(rules.min_side_bid, share))


def overridden(variant: Variant, rules: HouseRules, asked: Mapping[str, Any]) -> HouseRules:
    """Lay the rules that were asked for over others, and check the result."""
    checked = {name: RULES[name].check(name, asked[name]) for name in asked}
    decks = checked.get("decks", rules.decks)
    if decks != rules.decks and "removed_cards" not in asked:
        checked["removed_cards"] = _removed_for_decks(variant, rules, decks)
    rules = replace(rules, **checked)
    check_playable(variant, rules)
    return rules


def _evened(
    variant: Variant, top_trumps: tuple[str, ...], removed: tuple[str, ...], decks: int
) -> tuple[str, ...]:
    """Add the lowest cards to those removed, until the rest deal evenly."""
    cards = deck(top_trumps, removed)
    spare = next(n for n in range(variant.piles) if not decks * (len(cards) - n) % variant.piles)
    plain = (card for card in cards if card not in top_trumps)
    return (*removed, *sorted(plain, key=lambda card: RANKS.index(card[0]))[:spare])


def _removed_for_decks(variant: Variant, rules: HouseRules, decks: int) -> tuple[str, ...]:
    """Put back the cards that were out only to even the deal, and even it for other decks."""
    chosen = removed = rules.removed_cards
    for size in reversed(range(len(removed))):
        if _evened(variant, rules.top_trumps, removed[:size], rules.decks) == removed:
            chosen = removed[:size]
    return _evened(variant, rules.top_trumps, chosen, decks)


@lru_cache(maxsize=256)
def summarise(variant: Variant, rules: HouseRules) -> str:
    """Describe a game's rules in one line: the variant, the target, and whatever is unusual."""
    usual = inherited_rules(variant)
    unusual = [
        rule.say(getattr(rules, name))
        for name, rule in RULES.items()
        if name != "target" and getattr(rules, name) != getattr(usual, name)
    ]
    phrases = [RULES["target"].say(rules.target), *(unusual or ["standard rules"])]
    return f"{variant.title}: {'; '.join(phrases)}."
