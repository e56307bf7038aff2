"""A game's rules are laid down in order: the defaults, a preset, the variant, the request."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from scorekeeper.rules.cards import deck
from scorekeeper.rules.house_rules import DEFAULTS, RULES, HouseRules
from scorekeeper.rules.playable import check_playable, restrictions
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.refusal import check_choice
from scorekeeper.rules.variants import Variant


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
