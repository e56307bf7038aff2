"""The next game at a table: who sits where, by which rules, and whose links follow."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from msgspec import to_builtins
from msgspec.structs import replace

from scorekeeper.common.ids import GameId
from scorekeeper.common.positions import position_of
from scorekeeper.common.refusal import Refusal, check_range
from scorekeeper.game.events import LINKS_CARRIED, Change, Patch
from scorekeeper.game.game import Game
from scorekeeper.game.record import CarriedLinks, Record, Setup, SideSetup
from scorekeeper.game.requests import Details, RematchRequest
from scorekeeper.game.setup import with_details
from scorekeeper.rules.house_rules import HouseRules
from scorekeeper.rules.presets import inherited_rules, overridden
from scorekeeper.rules.variants import VARIANTS, Variant, choose_variant

AS_BEFORE = RematchRequest()


def new_rematch(
    game_id: GameId, game: Game, now: datetime, request: RematchRequest = AS_BEFORE
) -> Game:
    """Seat those who finished the game, or those whom the request names, and pass the deal."""
    old, sitting = game.record.setup, sitting_names(game)
    people = len(sitting if request.players is None else request.players)
    same_size = old.variant if people == len(sitting) else None
    variant = choose_variant(request.variant or same_size, people)
    setup = replace(
        old,
        variant=variant.name,
        rules=_rules_for(variant, old),
        players=sitting if request.players is None else ("",) * people,
        sides=(SideSetup(),) * len(variant.sides),
        first_dealer=game.state.dealer % people,
        played_at=now,
        abandoned=False,
    )
    setup = with_details(
        setup, Details(request.players or (), (), request.rules, request.played_at)
    )
    # A side's name stays with its people.
    sides = (
        SideSetup("" if was is None else old.sides[was].name) for was in old_sides(game, setup)
    )
    return Game(game_id, 1, 0, Record(replace(setup, sides=tuple(sides))))


def sitting_names(game: Game) -> tuple[str, ...]:
    """Return who sits in each seat now, substitutes included."""
    return game.record.setup.table(game.state.substitutes).names


def old_sides(game: Game, rematch: Setup) -> list[int | None]:
    """Return, for each side of the rematch, the side that the same people were in `game`."""
    was = lineups(game.record.setup, sitting_names(game))
    now = lineups(rematch, rematch.players)
    if was == now:  # so that two sides with the same names each keep their own
        return list(range(len(now)))
    return [was.index(lineup) if was.count(lineup) == 1 else None for lineup in now]


def lineups(setup: Setup, names: Sequence[str]) -> list[tuple[str, ...]]:
    """Return each side's names, in a form that ignores their order and their case."""
    sides = VARIANTS[setup.variant].sides
    return [tuple(sorted(names[seat].casefold() for seat in seats)) for seats in sides]


def has_same_table(one: Setup, other: Setup) -> bool:
    return (one.variant, one.players, one.rules) == (other.variant, other.players, other.rules)


def fits_request(made: Setup, asked: Setup, request: RematchRequest) -> bool:
    """Say whether a rematch has the table that a request gives. What it leaves out is free."""
    return (
        (request.players is None or made.players == asked.players)
        and (request.variant is None or made.variant == asked.variant)
        and all(getattr(made.rules, rule) == getattr(asked.rules, rule) for rule in request.rules)
    )


def carried_links(game: Game, rematch: Game, request: RematchRequest) -> CarriedLinks:
    """Work out which old seat's link follows to each seat of the rematch."""
    sitting, seated = sitting_names(game), rematch.record.setup.players
    from_seats: list[int | None] = [None] * len(seated)
    if request.players is None and seated == sitting:
        from_seats = list(range(len(seated)))
    for at, player in enumerate(request.players or ()):
        if (seat := player.from_seat) is not None:
            path = ("players", at, "from_seat")
            check_range("A seat of the last game", seat, 0, len(sitting) - 1, path)
            if seat in from_seats:
                raise Refusal("listed_twice", f"Two players come from seat {seat}.", path)
            from_seats[position_of(player, at)] = seat
    return CarriedLinks(rematch.id, tuple(from_seats))


def carry(game: Game, links: CarriedLinks) -> Change | None:
    """Return the change that points a game at its rematch, or None if it does so already."""
    was = game.record.carried
    if was.rematch_id == links.rematch_id:
        return None
    return Change(LINKS_CARRIED, Patch(carried=links), Patch(carried=was), previous=game.undoable)


def _rules_for(variant: Variant, old: Setup) -> HouseRules:
    """Return the table's rules, less any of its own changes that another variant cannot use."""
    if variant.name == old.variant:
        return old.rules
    usual = to_builtins(inherited_rules(VARIANTS[old.variant], old.preset))
    own = {name: value for name, value in to_builtins(old.rules).items() if value != usual[name]}
    rules = inherited_rules(variant, old.preset)
    with suppress(Refusal):
        return overridden(variant, rules, own)
    # Twice, because one change may be playable only after another.
    for name in [*own, *own]:
        with suppress(Refusal):
            rules = overridden(variant, rules, {name: own[name]})
    return rules
