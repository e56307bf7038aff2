"""The tables of docs/rules.md, made from the declarations of the house rules and presets."""

from scorekeeper.rules.house_rules import DEFAULTS, RULES
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.rule_types import Bonuses, Cards, Choice, Number, Rule
from scripts.markdown import table


def tables() -> dict[str, str]:
    """Markdown, by the name of the marker that it fills."""
    groups = dict.fromkeys(rule.group for rule in RULES.values())
    return {**{f"{group}-rules": _rules(group) for group in groups}, "presets": _presets()}


def _rules(group: str) -> str:
    rows = (
        (f"`{name}`", _value(getattr(DEFAULTS, name)), _values(rule), rule.meaning)
        for name, rule in RULES.items()
        if rule.group == group
    )
    return table(("Rule", "Default", "Values", "Meaning"), rows)


def _values(rule: Rule) -> str:
    if isinstance(rule, Number):
        off = f"; 0 means {rule.zero}" if rule.zero else ""
        return f"{rule.low} to {rule.high}{off}"
    if isinstance(rule, Choice):
        return "<br>".join(f"`{choice}`: {phrase}" for choice, phrase in rule.phrases.items())
    if isinstance(rule, Bonuses):
        return f"up to {rule.most}, each for 0 to {rule.high} points"
    return f"up to {rule.most} cards" if isinstance(rule, Cards) else "true or false"


def _presets() -> str:
    rows = []
    for name, preset in PRESETS.items():
        changes = ", ".join(f"`{rule}` {_value(value)}" for rule, value in preset.rules.items())
        rows.append((f"`{name}`", preset.description, changes or "none"))
    return table(("Preset", "What it is", "Changes to the defaults"), rows)


def _value(value: object) -> str:
    if isinstance(value, tuple):
        return " ".join(value) or "none"
    return str(value).lower()
