"""What an app needs for its settings screen."""

from flask import Response

from scorekeeper.api.request import read_query
from scorekeeper.api.responses import answer
from scorekeeper.api.routing import Routes
from scorekeeper.api.schemas.house_rules import PresetList, RuleList, RulesQuery
from scorekeeper.common.json import Json, without_none
from scorekeeper.common.refusal import check_choice
from scorekeeper.rules.compatibility import MINIMUM_TRICKS, restrictions
from scorekeeper.rules.house_rules import RULES, HouseRules
from scorekeeper.rules.presets import PRESETS, inherited_rules
from scorekeeper.rules.rule_types import Bonuses, Cards, Choice, Number
from scorekeeper.rules.variants import VARIANTS, Variant

routes = Routes("Rules")
PUBLIC = "public, max-age=300"


@routes.route("GET", "/v1/presets", answer=PresetList)
def list_presets() -> Response:
    """List the presets."""
    items = [{"name": name, **preset._asdict()} for name, preset in PRESETS.items()]
    return answer({"items": items}, cache=PUBLIC)


@routes.route("GET", "/v1/rules", query=RulesQuery, answer=RuleList)
def list_rules() -> Response:
    """List every house rule, with its type, range, default and wording."""
    query = read_query(RulesQuery)
    variant = VARIANTS[check_choice("The variant", query["variant"], VARIANTS)]
    defaults = inherited_rules(variant, check_choice("The preset", query["preset"], PRESETS))
    variants = [
        {"name": v.name, "label": v.title, "players": v.people, "sides": len(v.sides)}
        for v in VARIANTS.values()
    ]
    items = [_described(name, variant, defaults) for name in RULES]
    return answer({"items": items, "defaults": defaults, "variants": variants}, cache=PUBLIC)


def _described(name: str, variant: Variant, defaults: HouseRules) -> Json:
    rule, default = RULES[name], getattr(defaults, name)
    only = next((found.values for found in restrictions(variant) if found.rule == name), None)
    described = {
        "name": name,
        "group": rule.group,
        "label": rule.label,
        "description": rule.meaning,
        "type": rule.type,
        "default": default,
        "default_text": rule.say(default),
        "available": only is None or len(only) > 1,
    }
    if isinstance(rule, Number):
        most = max(variant.deck_sizes) // variant.piles if name in MINIMUM_TRICKS else rule.high
        ends = only or (rule.low, most)
        described |= without_none(minimum=min(ends), maximum=max(ends), zero_text=rule.zero or None)
    elif isinstance(rule, Choice):
        described["choices"] = [{"value": v, "text": rule.say(v)} for v in only or rule.phrases]
    elif isinstance(rule, Cards):
        described["max_cards"] = rule.most
    elif isinstance(rule, Bonuses):
        described |= {"max_bonuses": rule.most, "max_points": rule.high}
    return described
