"""What a league is called and how it plays. Stored: never rename or remove a field."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.common.refusal import Refusal, check_choice
from scorekeeper.common.text import read_name
from scorekeeper.game.requests import NewGame
from scorekeeper.league.standings import DEFAULT_ORDER, check_order
from scorekeeper.rules.compatibility import restrictions
from scorekeeper.rules.house_rules import RULES
from scorekeeper.rules.presets import inherited_rules, overridden
from scorekeeper.rules.variants import VARIANTS, Variant, choose_variant


class LeagueSettings(Struct, frozen=True):
    name: str = ""
    preset: str = "standard"
    rules: dict[str, Any] = {}  # laid over the preset
    tie_breaks: tuple[str, ...] = DEFAULT_ORDER
    simulated: bool = False


class LeagueSettingsChange(Struct, frozen=True):
    """A change as it was sent. A field is None if the request left it out."""

    name: str | None = None
    preset: str | None = None
    rules: Mapping[str, Any] | None = None
    tie_breaks: Sequence[str] | None = None


def amend_settings(old: LeagueSettings, request: LeagueSettingsChange) -> LeagueSettings:
    order = old.tie_breaks if request.tie_breaks is None else request.tie_breaks
    new = replace(
        old,
        name=read_name(old.name if request.name is None else request.name, ("name",)),
        preset=old.preset if request.preset is None else request.preset,
        rules=old.rules if request.rules is None else _plain(request.rules),
        tie_breaks=check_order(order, ("tie_breaks",)),
    )
    _check_playable(new)
    return new


def with_league_rules(settings: LeagueSettings, game: NewGame, preset: str | None) -> NewGame:
    """Give a new game the league's rules, unless the game names a preset of its own."""
    if preset is not None:
        return replace(game, preset=preset)
    variant = choose_variant(game.variant, len(game.players))
    return replace(game, preset=settings.preset, rules={**_usable(settings, variant), **game.rules})


def _plain(rules: Mapping[str, Any]) -> dict[str, Any]:
    for name in rules:
        check_choice("A house rule", name, RULES, ("rules",))
    return {name: list(v) if isinstance(v, tuple) else v for name, v in rules.items()}


def _usable(settings: LeagueSettings, variant: Variant) -> dict[str, Any]:
    """Return the league's rules without any that the variant cannot use."""
    rules = settings.rules
    unfit = {r for r, values, _ in restrictions(variant) if r in rules and rules[r] not in values}
    return {name: value for name, value in rules.items() if name not in unfit}


def _check_playable(settings: LeagueSettings) -> None:
    refusals = []
    for variant in VARIANTS.values():
        try:
            overridden(variant, inherited_rules(variant, settings.preset), settings.rules)
        except Refusal as refusal:
            refusals.append(refusal)
    if len(refusals) == len(VARIANTS):
        raise refusals[0]
