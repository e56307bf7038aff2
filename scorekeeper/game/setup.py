"""Setting a game up, and changing its names, date, status, starting values or rules later."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from datetime import UTC, datetime

from msgspec import to_builtins
from msgspec.structs import replace

from scorekeeper.common.ids import GameId
from scorekeeper.common.pacing import paced
from scorekeeper.common.positions import by_position, position_of
from scorekeeper.common.refusal import Fault, Path, Refusal, check_choice, check_range, relocated
from scorekeeper.common.text import read_name
from scorekeeper.game.events import Change, Patch
from scorekeeper.game.game import (
    ABANDONED,
    FINISHED,
    IN_PROGRESS,
    Game,
    opening_state,
    score_remaining_hands,
)
from scorekeeper.game.hand_target import (
    HandTarget,
    check_hand_count,
    check_takes_hand,
    game_over,
    index_after,
    new_target,
)
from scorekeeper.game.hands import check_legal, check_not_empty, filled_in
from scorekeeper.game.record import Record, Setup, SideSetup
from scorekeeper.game.refereeing.consistency import check_rules_agree_with_cards
from scorekeeper.game.requests import Amendment, Details, NewGame, PlayedHand, SideDetails
from scorekeeper.game.rulings import with_ruling
from scorekeeper.rules.hand import Hand, Substitution
from scorekeeper.rules.house_rules import MAX_TOTAL, HouseRules
from scorekeeper.rules.legality import check_hand, new_objections
from scorekeeper.rules.presets import inherited_rules, overridden
from scorekeeper.rules.rulings import play_stopped
from scorekeeper.rules.settlement import DELETED, short_of_table_minimum
from scorekeeper.rules.variants import VARIANTS, choose_variant

MAX_STARTING_BAGS = 10_000
SERIES_LENGTHS = (1, 3, 5, 7)
YEARS = (1900, 2999)


def with_details(setup: Setup, details: Details) -> Setup:
    """Apply a request's names, starting values, rules and date to a setup."""
    players, sides = list(setup.players), list(setup.sides)
    for seat, player, at in by_position("players", "seat", details.players, len(players)):
        if player.name is not None:
            players[seat] = read_name(player.name, (*at, "name"))
    renamed = replace(setup, players=tuple(players))
    places: dict[int, Path] = {}
    for side, given, places[side] in by_position("sides", "side", details.sides, len(sides)):
        # A name that only repeats the shown one keeps following the players' names.
        shown = (setup.side_name(side), renamed.side_name(side))
        request = replace(given, name=None) if given.name in shown else given
        sides[side] = _side(sides[side], request, places[side])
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


def _side(side: SideSetup, given: SideDetails, at: Path) -> SideSetup:
    if given.name is not None:
        side = replace(side, name=given.name and read_name(given.name, (*at, "name")))
    if (total := given.starting_total) is not None:
        check_range("A starting total", total, -MAX_TOTAL, MAX_TOTAL, (*at, "starting_total"))
        side = replace(side, starting_total=total)
    if (bags := given.starting_bags) is not None:
        check_range("Starting bags", bags, 0, MAX_STARTING_BAGS, (*at, "starting_bags"))
        side = replace(side, starting_bags=bags)
    return side


def read_moment(moment: datetime) -> datetime:
    check_range("The year of played_at", moment.year, *YEARS, ("played_at",))
    return moment.astimezone(UTC).replace(microsecond=0)


def _starting_faults(setup: Setup) -> Iterator[tuple[int, str, str, str]]:
    rules, start = setup.rules, opening_state(setup)
    for side, bags in enumerate(start.bags):
        if 0 < rules.bag_limit <= bags:
            detail = f"Starting with {bags} bags would already have cost a penalty, at "
            yield side, "starting_bags", "bag_limit", f"{detail}{rules.bag_limit}."
    if start.winner is not None:
        side, rule = (start.lost[0], "floor") if start.lost else (start.winner, "target")
        detail = f"A starting total of {start.totals[side]} would already have ended the game, at "
        yield side, "starting_total", rule, f"{detail}the {rule} of {getattr(rules, rule)}."


def new_game(game_id: GameId, request: NewGame, now: datetime) -> Game:
    """Build a game from a request, scoring its hands once each in the order of play."""
    setup = _setup(request, now)
    check_hand_count(len(request.hands), ("hands",))
    # Hands copied from a game's document are in the order of play already, and all stand.
    hands = [
        played if played.status is None else replace(played, played_after=None, stands=True)
        for played in request.hands
    ]
    game, newest = Game(game_id, 1, 0, Record(setup)), 0
    for number in paced(_order_of_play(hands)):
        played, newest = hands[number - 1], max(newest, number)
        if number < newest:
            # Whatever a forgotten hand makes of the hands after it, they were really played.
            played = replace(played, stands=True)
        with _about_hand(number):
            hand = _read_hand(game, number, played)
        game = score_remaining_hands(
            replace(game, record=Record(setup, (*game.record.hands, hand)))
        )
    return game


def _setup(request: NewGame, now: datetime) -> Setup:
    variant = choose_variant(request.variant, len(request.players))
    last = variant.people - 1
    dealer = last if request.first_dealer is None else request.first_dealer
    check_range("The first dealer's seat", dealer, 0, last, ("first_dealer",))
    rules = inherited_rules(variant, request.preset)
    players, sides = ("",) * variant.people, (SideSetup(),) * len(variant.sides)
    setup = Setup(variant.name, request.preset, rules, players, sides, dealer, now)
    if request.best_of not in (None, *SERIES_LENGTHS):
        raise Refusal("out_of_range", "A series is the best of 1, 3, 5 or 7 games.", ("best_of",))
    return with_details(replace(setup, best_of=request.best_of), request)


def _order_of_play(hands: Sequence[PlayedHand]) -> list[int]:
    order: list[int] = []
    for number, played in enumerate(hands, 1):
        after = played.played_after
        with _about_hand(number):
            order.insert(len(order) if after is None else index_after(order, after), number)
    return order


def _read_hand(game: Game, number: int, played: PlayedHand) -> Hand:
    index = len(game.record.hands)
    if not played.stands:
        check_takes_hand(game, index)
    target = _with_substitutes(new_target(game, number, index, played.played_after), played)
    hand = replace(filled_in(target, played), deleted=played.status == DELETED)
    if not (played.rulings or played.substitutions):
        check_not_empty(hand, played)
    if not hand.deleted:
        check_legal(target, hand, played)
    table = target.table
    for position, ruling in enumerate(played.rulings):
        with _under("rulings", position):
            hand = with_ruling(table, hand, ruling)
    return hand


def _with_substitutes(target: HandTarget, played: PlayedHand) -> HandTarget:
    names: dict[int, str] = {}
    for position, given in enumerate(played.substitutions):
        with _under("substitutions", position):
            last = len(target.game.record.setup.players) - 1
            if check_range("A seat", given.seat, 0, last, ("seat",)) in names:
                raise Refusal("listed_twice", f"Seat {given.seat} is listed twice.", ("seat",))
            names[given.seat] = read_name(given.name, ("name",))
    substitutions = tuple(Substitution(seat, name) for seat, name in names.items())
    return replace(target, hand=replace(target.hand, substitutions=substitutions))


@contextmanager
def _about_hand(number: int) -> Iterator[None]:
    with _under("hands", number - 1):
        try:
            yield
        except Refusal as refusal:
            refusal.faults = refusal.faults or [Fault((), refusal.detail)]
            refusal.detail = f"Hand {number}: {refusal.detail}"
            raise


def _under(*parent: str | int) -> AbstractContextManager[None]:
    return relocated(lambda path: (*parent, *path))


def amend(game: Game, amendment: Amendment) -> Change | None:
    """Change a game's details, status or rules, unless a recorded hand forbids it."""
    old = game.record.setup
    _check_fixed(old, amendment)
    new = with_details(_with_status(game, amendment.status), amendment)
    if new == old:
        return None
    if new.rules != old.rules:
        for index, hand in enumerate(paced(game.record.hands)):
            if not hand.deleted:
                _check_still_legal(HandTarget(game, index, hand), new.rules)
    return Change(_kind(old, new), Patch(new), Patch(old), previous=game.undoable)


def rescores(game: Game, amendment: Amendment) -> bool:
    """Say whether it asks for other rules or starting values, which needs the current version."""
    setup = game.record.setup
    for name, value in amendment.rules.items():
        asked = tuple(value) if isinstance(value, list) else value
        if asked != to_builtins(getattr(setup.rules, name)):
            return True
    sides = dict(enumerate(setup.sides))
    return any(
        getattr(given, field) not in (None, getattr(sides.get(position_of(given, at)), field, None))
        for at, given in enumerate(amendment.sides)
        for field in ("starting_total", "starting_bags")
    )


def _check_fixed(setup: Setup, amendment: Amendment) -> None:
    for field, instead in (
        ("variant", "Start another game"),
        ("preset", 'Correct its "rules"'),
        ("first_dealer", 'Give hand 1 its "dealer"'),
        ("best_of", "Start another game"),
    ):
        if getattr(amendment, field) not in (None, getattr(setup, field)):
            detail = f"A game's {field} cannot be changed. {instead} instead."
            raise Refusal("out_of_range", detail, (field,))


def _with_status(game: Game, status: str | None) -> Setup:
    if status is None or status == game.status:
        return game.record.setup
    if game.status == FINISHED and status in (ABANDONED, IN_PROGRESS):
        raise game_over(game)
    check_choice("The status", status, (ABANDONED, IN_PROGRESS), ("status",))
    return replace(game.record.setup, abandoned=status == ABANDONED)


def _kind(old: Setup, new: Setup) -> str:
    if new.rules != old.rules:
        return "rules_changed"
    if new.abandoned != old.abandoned:
        return "abandoned" if new.abandoned else "resumed"
    return "details_changed"


def _check_still_legal(target: HandTarget, rules: HouseRules) -> None:
    """Refuse rules that a recorded hand breaks, judged on the totals as they were before."""
    hand, was, now = target.hand, target.table, replace(target.table, rules=rules)
    try:
        check_hand(now, hand)
        check_rules_agree_with_cards(target, now)
        for objection in new_objections((now, hand), (was, hand), target.before):
            raise objection
        played = (hand.has_tricks or play_stopped(hand)) and not short_of_table_minimum(was, hand)
        if played and short_of_table_minimum(now, hand):
            raise Refusal("illegal_bid", f"The table must bid at least {rules.min_table_bid}.")
    except Refusal as refusal:
        detail = f"Hand {hand.number} could not have been played by those rules. {refusal.detail}"
        raise target.conflict(detail) from None
