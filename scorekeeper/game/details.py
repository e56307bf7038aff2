"""Names, starting values and the date: what a new game and an amendment both may give."""

from collections.abc import Iterator
from datetime import UTC, datetime

from msgspec.structs import replace

from scorekeeper.game.ledger import opening
from scorekeeper.game.places import by_place
from scorekeeper.game.record import Setup, Side
from scorekeeper.game.requests import Details, SideDetails
from scorekeeper.game.text import read_name
from scorekeeper.rules.house_rules import MOST_TOTAL
from scorekeeper.rules.layers import overridden
from scorekeeper.rules.refusal import Path, Refusal, check_range
from scorekeeper.rules.variants import VARIANTS

MOST_STARTING_BAGS = 10_000
YEARS = (1900, 2999)


def with_details(setup: Setup, details: Details) -> Setup:
    players, sides = list(setup.players), list(setup.sides)
    for seat, player, at in by_place("players", "seat", details.players, len(players)):
        if player.name is not None:
            players[seat] = read_name(player.name, (*at, "name"))
    renamed = replace(setup, players=tuple(players))
    places: dict[int, Path] = {}
    for side, given, places[side] in by_place("sides", "side", details.sides, len(sides)):
        # A name that only repeats the shown one keeps following the players' names.
        shown = (setup.side_name(side), renamed.side_name(side))
        said = replace(given, name=None) if given.name in shown else given
        sides[side] = _side(sides[side], said, places[side])
    setup = replace(
        renamed,
        sides=tuple(sides),
        rules=overridden(VARIANTS[setup.variant], setup.rules, details.rules),
        played_at=read_moment(details.played_at) if details.played_at else setup.played_at,
    )
    for side, field, rule, detail in _starting_faults(setup):
        at = (*places[side], field) if side in places else ("rules", rule)
        raise Refusal("out_of_range", detail, at)
    return setup


def _side(side: Side, given: SideDetails, at: Path) -> Side:
    if given.name is not None:
        side = replace(side, name=given.name and read_name(given.name, (*at, "name")))
    if (total := given.starting_total) is not None:
        check_range("A starting total", total, -MOST_TOTAL, MOST_TOTAL, (*at, "starting_total"))
        side = replace(side, starting_total=total)
    if (bags := given.starting_bags) is not None:
        check_range("Starting bags", bags, 0, MOST_STARTING_BAGS, (*at, "starting_bags"))
        side = replace(side, starting_bags=bags)
    return side


def read_moment(moment: datetime) -> datetime:
    check_range("The year of played_at", moment.year, *YEARS, ("played_at",))
    return moment.astimezone(UTC).replace(microsecond=0)


def _starting_faults(setup: Setup) -> Iterator[tuple[int, str, str, str]]:
    rules, start = setup.rules, opening(setup)
    for side, bags in enumerate(start.bags):
        if 0 < rules.bag_limit <= bags:
            detail = f"Starting with {bags} bags would already have cost a penalty, at "
            yield side, "starting_bags", "bag_limit", f"{detail}{rules.bag_limit}."
    if start.winner is not None:
        side, rule = (start.lost[0], "floor") if start.lost else (start.winner, "target")
        detail = f"A starting total of {start.totals[side]} would already have ended the game, at "
        yield side, "starting_total", rule, f"{detail}the {rule} of {getattr(rules, rule)}."
