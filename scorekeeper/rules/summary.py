"""A game's rules in one line: the variant, the target, and whatever is not the usual."""

from functools import lru_cache

from scorekeeper.rules.house_rules import RULES, HouseRules
from scorekeeper.rules.layers import inherited_rules
from scorekeeper.rules.variants import Variant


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
