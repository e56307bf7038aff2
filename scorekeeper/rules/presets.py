"""Presets, how a game's rules are laid over one, and the rules' summary in one line.

No preset is any organisation's official rules. The order is the defaults, a preset, the variant,
and then the request.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from scorekeeper.common.refusal import check_choice
from scorekeeper.rules.cards import deck
from scorekeeper.rules.compatibility import check_playable, restrictions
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
    """The preset, less whatever the variant cannot use."""
    check_choice("The preset", preset, PRESETS, ("preset",))
    rules = replace(DEFAULTS, **PRESETS[preset].rules)
    switched_off = {
        rule: values[0]
        for rule, values, _ in restrictions(variant)
        if getattr(rules, rule) not in values
    }
    cards = deck(rules.top_trumps, rules.removed_cards)
    lowest_clubs = cards[: len(cards) % variant.piles]
    return replace(rules, removed_cards=rules.removed_cards + lowest_clubs, **switched_off)


def overridden(variant: Variant, rules: HouseRules, asked: Mapping[str, Any]) -> HouseRules:
    rules = replace(rules, **{name: RULES[name].check(name, asked[name]) for name in asked})
    check_playable(variant, rules)
    return rules


@lru_cache(maxsize=256)
def summarise(variant: Variant, rules: HouseRules) -> str:
    usual = inherited_rules(variant)
    unusual = [
        rule.say(getattr(rules, name))
        for name, rule in RULES.items()
        if name != "target" and getattr(rules, name) != getattr(usual, name)
    ]
    phrases = [RULES["target"].say(rules.target), *(unusual or ["standard rules"])]
    return f"{variant.title}: {'; '.join(phrases)}."
