"""What a league is called and how it plays. Stored, on the terms of `rules.hand`."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.game.requests import NewGame
from scorekeeper.game.text import read_name
from scorekeeper.league.tie_breaks import DEFAULT_ORDER, check_order
from scorekeeper.rules.house_rules import RULES
from scorekeeper.rules.layers import inherited_rules, overridden
from scorekeeper.rules.playable import restrictions
from scorekeeper.rules.refusal import Refusal, check_choice
from scorekeeper.rules.variants import VARIANTS, Variant, choose_variant


class Charter(Struct, frozen=True):
    name: str = ""
    preset: str = "standard"
    rules: dict[str, Any] = {}  # laid over the preset
    tie_breaks: tuple[str, ...] = DEFAULT_ORDER
    simulated: bool = False


class CharterChange(Struct, frozen=True):
    """None means "not said"."""

    name: str | None = None
    preset: str | None = None
    rules: Mapping[str, Any] | None = None
    tie_breaks: Sequence[str] | None = None


def amended(old: Charter, said: CharterChange) -> Charter:
    order = old.tie_breaks if said.tie_breaks is None else said.tie_breaks
    new = replace(
        old,
        name=read_name(old.name if said.name is None else said.name, ("name",)),
        preset=old.preset if said.preset is None else said.preset,
        rules=old.rules if said.rules is None else _plain(said.rules),
        tie_breaks=check_order(order, ("tie_breaks",)),
    )
    _check_playable(new)
    return new


def under(charter: Charter, game: NewGame, preset: str | None) -> NewGame:
    """A game that names a preset starts from that alone, and any other from the league's rules."""
    if preset is not None:
        return replace(game, preset=preset)
    variant = choose_variant(game.variant, len(game.players))
    return replace(game, preset=charter.preset, rules={**_usable(charter, variant), **game.rules})


def _plain(rules: Mapping[str, Any]) -> dict[str, Any]:
    for name in rules:
        check_choice("A house rule", name, RULES, ("rules",))
    return {name: list(v) if isinstance(v, tuple) else v for name, v in rules.items()}


def _usable(charter: Charter, variant: Variant) -> dict[str, Any]:
    """As with a preset, a rule that the variant cannot use is left out."""
    rules = charter.rules
    unfit = {r for r, values, _ in restrictions(variant) if r in rules and rules[r] not in values}
    return {name: value for name, value in rules.items() if name not in unfit}


def _check_playable(charter: Charter) -> None:
    refusals = []
    for variant in VARIANTS.values():
        try:
            overridden(variant, inherited_rules(variant, charter.preset), charter.rules)
        except Refusal as refusal:
            refusals.append(refusal)
    if len(refusals) == len(VARIANTS):
        raise refusals[0]
