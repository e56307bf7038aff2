"""House rules and presets. The fields come from the rules' declarations."""

from typing import Any

from marshmallow.fields import Field

from scorekeeper.api.fields import Answer, Body, Query, flag, integer, many, one, text, word
from scorekeeper.rules.house_rules import RULES
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.rule_types import Bonuses, Choice, Number, Rule, Switch
from scorekeeper.rules.variants import VARIANTS


class Bonus(Answer):
    """One of a table's own bonuses."""

    name = text(required=True, example="Bemo")
    made = integer("Points won if it is made.", required=True, example=60)
    missed = integer("Points lost if it is missed.", required=True, example=60)


class BonusInput(Body):
    name = text(required=True, example="Bemo")
    made = integer("Points won if it is made.", load_default=0, example=60)
    missed = integer("Points lost if it is missed.", load_default=0, example=60)


def _field(rule: Rule, is_input: bool) -> Field[Any]:
    if isinstance(rule, Bonuses):
        return many(BonusInput if is_input else Bonus, rule.meaning)
    if isinstance(rule, Number):
        return integer(rule.meaning, minimum=rule.low, maximum=rule.high)
    if isinstance(rule, Choice):
        return word(rule.meaning, rule.phrases)
    return flag(rule.meaning) if isinstance(rule, Switch) else many(text(), rule.meaning)


def _with_rules(name: str, base: type, doc: str) -> Any:
    fields = {field: _field(rule, issubclass(base, Body)) for field, rule in RULES.items()}
    return type(name, (base,), {"__doc__": doc, **fields})


class _RulesBody(Body):
    def hint(self, unknown: str) -> str:
        """Suggest the rule that was meant, by its label too: "board" is min_side_bid."""
        labelled = (name for name, rule in RULES.items() if rule.label.lower() == unknown.lower())
        return super().hint(next(labelled, unknown)) or " GET /v1/rules lists the house rules."


Rules: type[Answer] = _with_rules("Rules", Answer, "House rules. A game has every one.")
RulesInput: type[Body] = _with_rules("RulesInput", _RulesBody, "The house rules to override.")


class Preset(Answer):
    name = text(required=True, example="tournament")
    label = text(required=True)
    description = text(required=True)
    rules = one(Rules, "Where it differs from the defaults.", required=True)


class PresetList(Answer):
    items = many(Preset, required=True)


class RuleChoice(Answer):
    value = text(required=True)
    text = text("What it means, in a player's words.", required=True)


class RuleDescription(Answer):
    """One control of a settings screen.

    Its `default` has the rule's own type, so it is not described here: a typed client reads the
    list's `defaults` instead.
    """

    name = text(required=True, example="bag_limit")
    group = word("", dict.fromkeys(rule.group for rule in RULES.values()), required=True)
    label = text(required=True, example="Bag limit")
    description = text(required=True)
    type = word("", dict.fromkeys(rule.type for rule in RULES.values()), required=True)
    default_text = text("The default, in a player's words.", required=True)
    minimum = integer("For an integer.")
    maximum = integer("For an integer.")
    zero_text = text("For an integer that 0 switches off: what 0 means.")
    choices = many(RuleChoice, "For a choice: those that the variant allows.")
    max_cards = integer("For cards.")
    max_bonuses = integer("For bonuses.")
    max_points = integer("For bonuses: the most that one can win or cost.")
    available = flag("False if the variant leaves no choice.", required=True)


class VariantDescription(Answer):
    name = text(required=True, example="partners")
    label = text(required=True)
    players = integer(required=True)
    sides = integer("A seat's side is its number modulo this.", required=True)


class RuleList(Answer):
    items = many(RuleDescription, required=True)
    defaults = one(Rules, "Every rule's value, for this variant and preset.", required=True)
    variants = many(VariantDescription, "The first for a size is its default.", required=True)


class RulesQuery(Query):
    variant = word("", VARIANTS, load_default="partners")
    preset = word("", PRESETS, load_default="standard")
